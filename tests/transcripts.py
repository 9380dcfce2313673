"""Worked examples, in `.txt` files beside the tests. Each is an expression, and what it prints or is refused with.

They are in doctest's format, but each stands alone, and all have the public names, the trusted ones, and these symbols.
"""

import doctest
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import symeig as s

MODULES = """core.building core.counts core.definitions core.existence core.formulas core.guards core.outcomes
    core.stacking core.substitution core.symbols core.term kernel.calculus kernel.windows
    operators.complex_parts.conjugates operators.complex_parts.meaning operators.complex_parts.real_form
    operators.gaussians.meaning operators.norms.meaning operators.probability.meaning
    operators.pseudoinverses.meaning operators.series.meaning""".split()  # noqa: SIM905

m, n, k = s.size("M"), s.size("N"), s.natural("K")
NAMES = {name: getattr(s, name) for name in s.__all__}
NAMES |= {name: value for module in MODULES for name, value in vars(import_module(f"symeig.{module}")).items()}
NAMES |= {"__name__": "example", "np": np, "Fraction": Fraction, "M": m, "N": n, "K": k}
NAMES |= {name: s.scalar(name) for name in "abcst"} | {name: s.vector(name, n) for name in "uvxy"}
NAMES |= {"A": s.matrix("A", n, n), "B": s.matrix("B", n, n), "X": s.matrix("X", n, m), "Y": s.matrix("Y", n, m)}
NAMES |= {"i": s.index("i", n), "j": s.index("j", n), "l": s.index("l", m), "r": s.index("r", k)}
NAMES |= {"z": s.scalar("z", complex=True), "w": s.vector("w", n, complex=True)}
NAMES |= {"W": s.matrix("W", n, n, complex=True), "Z": s.matrix("Z", n, m, complex=True)}
NAMES |= {"f": s.function("f", s.scalar("t")), "F": s.function("F", s.vector("x", n), rows=m)}
NAMES |= {"g": s.random_variable("g"), "h": s.random_variable("h"), "e": s.random_variable("e", n)}


def outcome(source, names):
    try:
        return str(eval(source, NAMES | names))
    except (s.SymeigError, TypeError, AttributeError) as error:
        return f"{type(error).__name__}: {error}"


def transcript(test_file, name, **names):
    """A test of each example in the file."""
    examples = doctest.DocTestParser().get_examples(Path(test_file).with_name(name).read_text("utf-8"))

    @pytest.mark.parametrize("example", examples, ids=lambda example: example.source.strip())
    def test(example):
        assert outcome(example.source, names) == example.want.strip()

    return test

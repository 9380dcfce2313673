"""Every operator is known to every engine, and nothing is added once the package has loaded."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import symeig
from symeig.core.definitions import DEFINITIONS
from symeig.core.signatures import SIGNATURES, declare
from symeig.core.term import subterms
from symeig.kernel import CITED, LAWS
from symeig.kernel.normal_form import FORMS
from symeig.notation.tables import LAYOUTS, OF_EXPLICIT, TO_SYMPY
from symeig.numeric.evaluation import NUMBERS
from symeig.numeric.truth import TRUTHS
from symeig.search.tables import TACTICS

PACKAGE = Path(symeig.__file__).parent


def strings(*files):
    trees = (ast.parse(file.read_text("utf-8")) for file in files)
    return {n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant) and type(n.value) is str}


RING = {word for text in strings(PACKAGE / "core" / "ring.py") if "\n" not in text for word in text.split()}
BEYOND_THE_RING = sorted(SIGNATURES.keys() - RING)
IN_LAWS = {t.op for t in subterms(*LAWS.values(), *(c.statement for c in CITED.values() if c.statement is not None))}


def test_the_families_hold_operators():
    assert {"det", "sin", "hadamard", "eigenvalue"} <= set(BEYOND_THE_RING)


@pytest.mark.parametrize("op", BEYOND_THE_RING)
def test_an_operator_fills_every_table(op):
    signature = SIGNATURES[op]
    has_laws = signature.is_formula and op in IN_LAWS

    assert op in FORMS or op in DEFINITIONS or has_laws or signature.complex == "makes", "the kernel cannot take it"
    assert op in (TRUTHS if signature.is_formula else NUMBERS), "it has no value at numbers"
    assert op in LAYOUTS, "it cannot be printed"
    assert op in TO_SYMPY or op in OF_EXPLICIT or signature.is_formula, "nothing says what it is in SymPy"


@pytest.mark.parametrize("engine", ["kernel", "search"])
def test_the_provers_name_no_operator_beyond_the_ring(engine):
    assert not strings(*(PACKAGE / engine).rglob("*.py")) & set(BEYOND_THE_RING)


@pytest.mark.parametrize("table", [LAWS, CITED, DEFINITIONS, FORMS, NUMBERS, LAYOUTS, TACTICS])
def test_a_table_is_closed(table):
    name, entry = next(iter(table.items()))

    for change in (lambda: table.add(new=entry), lambda: table.update(new=entry), lambda: table.pop(name)):
        with pytest.raises(TypeError, match="while symeig loads"):
            change()
    with pytest.raises(TypeError):
        table["new"] = entry
    assert "new" not in table and table[name] is entry


def test_no_operator_is_declared_later():
    with pytest.raises(TypeError, match="while symeig loads"):
        declare("new", lambda term: term.shape)


@pytest.mark.parametrize("first", ["operators.roots.meaning", "kernel.calculus", "numeric.exact", "search.facts"])
def test_the_tables_fill_whatever_is_imported_first(first):
    script = f"import symeig.{first}, symeig as s; assert s.prove(s.sqrt(4) * s.cos(0) > 1)"

    subprocess.run([sys.executable, "-c", script], check=True)

"""The term that each form of SymPy is read as, and the hypotheses that its symbols bring, in worked examples."""

from functools import reduce

import pytest
import sympy as sp
from sympy import stats
from sympy.matrices import expressions
from transcripts import NAMES, transcript

from symeig.core.errors import OutOfTime
from symeig.core.limits import time_limit
from symeig.notation.sympy_in import read_statements

N, M = sp.symbols("N M", integer=True, positive=True)
SYMBOLS = dict(zip("ijK", sp.symbols("i j K", integer=True, nonnegative=True), strict=True))
SYMBOLS |= {name: sp.Symbol(name, real=True) for name in "abt"} | {
    "p": sp.Symbol("p"),
    "z": sp.Symbol("z", complex=True),
}
SHAPES = {"A": (N, N), "B": (N, N), "X": (N, M), "x": (N, 1), "y": (N, 1), "u": (M, 1), "C": (2, 2)}
SYMBOLS |= {name: sp.MatrixSymbol(name, *shape) for name, shape in SHAPES.items()}
SYMBOLS |= {"N": N, "M": M, "f": sp.Function("f"), "stats": stats, "reduce": reduce, "ours": NAMES}


def read(*statements):
    formulas, declared = read_statements(statements)
    return "; ".join(map(str, formulas)) + (f" given {declared}" if declared else "")


def sorts(statement):
    (term,), _ = read_statements([statement])
    return sorted(f"{symbol.op} {symbol.name}{list(symbol.args) or ''}" for symbol in term.symbols)


def tree(expression):
    def nested(term):
        return f"{term.op}({', '.join(map(nested, term.args))})" if term.args and not term.is_symbol else str(term)

    return nested(read_statements([expression])[0][0])


def test_reading_stops_when_the_time_is_up():
    with pytest.raises(OutOfTime), time_limit(-1):
        read_statements([N + M])


def eq(left, right):
    return sp.Eq(left, right, evaluate=False)


test_reading = transcript(
    __file__, "sympy.txt", **vars(expressions) | vars(sp) | SYMBOLS, read=read, sorts=sorts, tree=tree, eq=eq
)

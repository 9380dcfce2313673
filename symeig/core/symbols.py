"""Declaring symbols. A `look` is LaTeX for the symbol, in which #1, #2, … stand for its arguments."""

from collections.abc import Collection
from itertools import count

from symeig.core.building import Operand, as_term, named
from symeig.core.counts import total
from symeig.core.errors import ShapeError, expect
from symeig.core.term import ONE, Term, make


def _symbol(op: str, name: str, look: str | None, *args: Term) -> Term:
    if not isinstance(name, str) or not name:
        raise ShapeError(f"a symbol's name must be a nonempty string, not {name!r}")
    expect(look, str | None, "a look", "a string of LaTeX")
    return make(op, args, (name, look))


def size(name: str, *, look: str | None = None) -> Term:
    """A size: any whole number from 1.

    >>> from symeig import size, vector
    >>> vector("x", size("n")).rows
    n
    """
    return _symbol("size", name, look)


def sizes(names: str) -> tuple[Term, ...]:
    """Several sizes, from names parted by spaces or commas.

    >>> from symeig import sizes
    >>> sizes("m n")
    (m, n)
    """
    expect(names, str, "the names", "one string")
    return tuple(map(size, names.replace(",", " ").split()))


def natural(name: str, *, look: str | None = None) -> Term:
    """A natural number: any whole number from 0.

    >>> from symeig import natural, scalar
    >>> scalar("r") ** natural("k")
    rᵏ
    """
    return _symbol("natural", name, look)


def index(name: str, length: Operand, *, look: str | None = None) -> Term:
    """An index that takes the values 0, …, length - 1.

    >>> from symeig import index, size, vector
    >>> n = size("n")
    >>> vector("x", n)[index("i", n)]
    xᵢ
    """
    return _symbol("index", name, look, total(as_term(length)))


def matrix(name: str, rows: Operand, columns: Operand, *, look: str | None = None, complex: bool = False) -> Term:
    """A real matrix or, with `complex=True`, a pair of them.

    >>> from symeig import matrix, sizes
    >>> X = matrix("X", *sizes("m n"))
    >>> X.T @ X
    XᵀX
    """
    if complex:
        pair = tuple(matrix(f"{part}({name})", rows, columns) for part in ("Re", "Im"))
        return named(name, make("complex", pair), look=look)
    return _symbol("real", name, look, total(as_term(rows)), total(as_term(columns)))


def vector(name: str, length: Operand, *, look: str | None = None, complex: bool = False) -> Term:
    """A column vector.

    >>> from symeig import size, vector
    >>> x = vector("x", size("n"))
    >>> x @ x.T
    xxᵀ
    """
    return matrix(name, length, ONE, look=look, complex=complex)


def scalar(name: str, *, look: str | None = None, complex: bool = False) -> Term:
    """A real number or, with `complex=True`, a complex one.

    >>> from symeig import scalar
    >>> 2 * scalar("lambda")
    2λ
    """
    return matrix(name, ONE, ONE, look=look, complex=complex)


def function(name: str, *parameters: Term, rows: Operand = 1, columns: Operand = 1, look: str | None = None) -> Term:
    """An unknown real function or sequence, whose arguments are of the same kinds as `parameters`.

    >>> from symeig import function, scalar
    >>> t = scalar("t")
    >>> y = function("y", t, rows=3)
    >>> y(2 * t)
    y(2t)
    """
    return _symbol("function", name, look, total(as_term(rows)), total(as_term(columns)), *map(as_term, parameters))


def fresh(symbol: Term, taken: Collection[Term]) -> Term:
    """A symbol of the same sort whose name none of `taken` has: the symbol itself, if it can be."""
    names = {other.name for other in taken}
    if symbol.name not in names:
        return symbol
    stem = symbol.name.rstrip("'")
    name = next(name for primes in count(1) if (name := stem + "'" * primes) not in names)
    return make(symbol.op, symbol.args, (name, None))

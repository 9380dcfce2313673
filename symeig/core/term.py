"""The one tree type. Equal trees are the same object, so comparing and hashing cost nothing."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from threading import RLock
from typing import Any, NoReturn, TypeAlias, final
from weakref import ref

from symeig import core
from symeig.core.errors import LimitExceeded, ShapeError
from symeig.core.limits import MAX_DEPTH
from symeig.core.syntax import Syntax
from symeig.core.tables import Table

SYMBOLS = frozenset({"real", "size", "natural", "index", "function"})
BINDERS = Table[int]("meaning")  # how many leading arguments an operator binds, in the next argument alone

Shape: TypeAlias = tuple["Term", "Term"]


class _Fields(Syntax):
    """A term while it is being made."""

    __slots__ = (
        *("__weakref__", "args", "bound", "columns", "data", "depth", "free", "is_complex", "is_formula"),
        *("is_scalar", "is_symbol", "op", "rows", "shape", "symbols"),
    )

    op: str
    args: tuple[Term, ...]
    data: Any  # a number's Fraction, a symbol's (name, look), a block's (rows, columns)
    bound: tuple[Term, ...]  # the variables of a binder; its body is the argument after them
    shape: Shape
    rows: Term
    columns: Term
    is_symbol: bool
    is_scalar: bool
    is_formula: bool
    is_complex: bool
    symbols: frozenset[Term]  # the free symbols, with the sizes that their shapes mention
    free: frozenset[Term]  # all of those but itself
    depth: int


@final
class Term(_Fields):
    """A scalar, vector or matrix expression, or a formula about such expressions.

    Terms are built from symbols with `+`, `-`, `@`, `*`, `/`, `**`, `.T`, `.I` and indexing,
    and print as they were written.

    >>> from symeig import matrix, size, vector
    >>> n = size("n")
    >>> A, x = matrix("A", n, n), vector("x", n)
    >>> (A @ x).T @ x
    (Ax)ᵀx
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("build terms from symbols, such as matrix('A', n, n)")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return make, (self.op, self.args, self.data)

    @property
    def name(self) -> str:
        """The name of a symbol or of a definition."""
        return str(self.data[0])


Formula: TypeAlias = Term

_recent: dict[Hashable, Term] = {}  # kept alive, since a search builds the same terms again and again
_older: dict[Hashable, ref[Term]] = {}
_MOST_RECENT = 30_000
_lock = RLock()
_NO_SYMBOLS = frozenset[Term]()


def _free(op: str, args: tuple[Term, ...], bound: tuple[Term, ...]) -> frozenset[Term]:
    if op == "function":  # its parameters only stand for their sorts
        return args[0].symbols.union(args[1].symbols, *(parameter.free for parameter in args[2:]))
    if not bound:
        found = args[0].symbols if args else _NO_SYMBOLS
        for arg in args[1:]:
            found = found if arg.symbols <= found else found | arg.symbols
        return found
    inside = args[len(bound)].symbols
    if any(not symbol.free.isdisjoint(bound) for symbol in (*inside, *bound)):
        raise ShapeError("a bound variable may not set the range of an index outside its scope")
    return inside.difference(bound).union(*(v.free for v in bound), *(arg.symbols for arg in args[len(bound) + 1 :]))


def _allocate(op: str, args: tuple[Term, ...], data: Hashable, shape: Shape | None, is_complex: bool) -> Term:
    term: Any = _Fields()
    term.op, term.args, term.data, term.is_complex = op, args, data, is_complex
    term.depth = 1 + max([arg.depth for arg in args]) if args else 1
    if term.depth > MAX_DEPTH:
        raise LimitExceeded(f"the term is nested more than {MAX_DEPTH} deep")
    term.shape = term.rows, term.columns = shape or SCALAR
    term.is_formula, term.is_scalar, term.is_symbol = shape is None, shape == SCALAR, op in SYMBOLS
    term.bound = args[: BINDERS.get(op, 0)]
    term.free = _free(op, args, term.bound)
    term.symbols = term.free | {term} if term.is_symbol else term.free
    term.__class__ = Term
    return term  # type: ignore[no-any-return]


def _age() -> None:
    """Let go of the recent terms. A key holds its arguments, so the dead are forgotten from the newest down."""
    _older.update(zip(_recent, map(ref, _recent.values()), strict=True))
    _recent.clear()
    keys = list(_older)
    while keys:
        if _older[key := keys.pop()]() is None:
            del _older[key]


def make(op: str, args: tuple[Term, ...] = (), data: Hashable = None) -> Term:
    """The term with this operator and these arguments. Raises unless they fit its signature."""
    key = (op, args, data)
    if (term := _recent.get(key)) is not None:
        return term
    if (old := _older.get(key)) is None or (term := old()) is None:
        term = _allocate(op, args, data, *core.signatures.sort_of(op, args, data))
    with _lock:
        if len(_recent) > _MOST_RECENT:
            _age()
        if (old := _older.get(key)) is not None and (other := old()) is not None:  # another thread may have been first
            term = other
        return _recent.setdefault(key, term)


def _first_number() -> Term:
    """The number 1 is its own shape, so it is made by hand."""
    one: Any = _Fields()
    one.op, one.data, one.depth, one.is_scalar = "number", Fraction(1), 1, True
    one.args = one.bound = ()
    one.shape = one.rows, one.columns = one, one
    one.is_formula = one.is_symbol = one.is_complex = False
    one.free = one.symbols = _NO_SYMBOLS
    one.__class__ = Term
    return _recent.setdefault(("number", (), one.data), one)


ONE = _first_number()
SCALAR: Shape = ONE.shape


def _parts(function: Term) -> Sequence[Term]:
    """A function's parameters only stand for their sorts."""
    return [*function.args[:2], *(s for p in function.args[2:] for s in p.args)]


@lru_cache(maxsize=2048)
def _walk(root: Term) -> tuple[Term, ...]:
    seen: dict[Term, None] = {}
    stack = [root]
    while stack:
        if (term := stack.pop()) not in seen:
            seen[term] = None
            stack += (_parts(term) if term.op == "function" else term.args)[::-1]
    return tuple(seen)


def subterms(*roots: Term) -> Iterator[Term]:
    """Every distinct subterm, each before its arguments, from left to right."""
    return iter(_walk(roots[0]) if len(roots) == 1 else dict.fromkeys(chain.from_iterable(map(_walk, roots))))


@lru_cache(maxsize=8192)
def _in_order(root: Term) -> tuple[Term, ...]:
    return tuple(filter(root.symbols.__contains__, _walk(root)))


def free_symbols(*roots: Term) -> list[Term]:
    """The free symbols in order of appearance. Unlike a set, the order is the same in every process."""
    return list(_in_order(roots[0]) if len(roots) == 1 else dict.fromkeys(chain.from_iterable(map(_in_order, roots))))

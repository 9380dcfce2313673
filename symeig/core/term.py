"""The one tree type. Equal trees are the same object, so comparing and hashing cost nothing."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from threading import RLock
from typing import Any, NoReturn, TypeAlias, final
from weakref import WeakValueDictionary

from symeig import core
from symeig.core.errors import LimitExceeded, ShapeError
from symeig.core.limits import MAX_DEPTH
from symeig.core.syntax import Syntax
from symeig.core.tables import Table

SYMBOLS = frozenset({"real", "size", "natural", "index", "function"})
BINDERS = Table[int]("meaning")  # how many leading arguments an operator binds, in the next argument alone

Shape: TypeAlias = tuple["Term", "Term"]


@final
class Term(Syntax):
    """A scalar, vector or matrix expression, or a formula about such expressions.

    Terms are built from symbols with `+`, `-`, `@`, `*`, `/`, `**`, `.T`, `.I` and indexing,
    and print as they were written.

    >>> from symeig import matrix, size, vector
    >>> n = size("n")
    >>> A, x = matrix("A", n, n), vector("x", n)
    >>> (A @ x).T @ x
    (Ax)ᵀx
    """

    __slots__ = ("__weakref__", "args", "data", "depth", "free", "is_complex", "is_formula", "op", "shape")

    op: str
    args: tuple[Term, ...]
    data: Any  # a number's Fraction, a symbol's (name, look), a block's (rows, columns)
    shape: Shape
    is_formula: bool
    is_complex: bool
    free: frozenset[Term]  # every free symbol but itself; `symbols` includes it
    depth: int

    def __init__(self) -> None:
        raise TypeError("build terms from symbols, such as matrix('A', n, n)")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return make, (self.op, self.args, self.data)

    @property
    def symbols(self) -> frozenset[Term]:
        """The free symbols, with the sizes that their shapes mention."""
        return self.free | {self} if self.op in SYMBOLS else self.free

    @property
    def bound(self) -> tuple[Term, ...]:
        """The variables of a binder. Its body is the argument after them."""
        return self.args[: BINDERS.get(self.op, 0)]

    @property
    def is_symbol(self) -> bool:
        return self.op in SYMBOLS

    @property
    def is_scalar(self) -> bool:
        return self.shape == SCALAR and not self.is_formula

    @property
    def name(self) -> str:
        """The name of a symbol or of a definition."""
        return str(self.data[0])

    @property
    def rows(self) -> Term:
        return self.shape[0]

    @property
    def columns(self) -> Term:
        return self.shape[1]


Formula: TypeAlias = Term

_interned: WeakValueDictionary[Hashable, Term] = WeakValueDictionary()
_recent: dict[Hashable, Term] = {}  # kept alive, since a search builds the same terms again and again
_MOST_RECENT = 30_000
_lock = RLock()


def _free(op: str, args: tuple[Term, ...]) -> frozenset[Term]:
    if op == "function":  # its parameters only stand for their sorts
        return args[0].symbols.union(args[1].symbols, *(parameter.free for parameter in args[2:]))
    count = BINDERS.get(op, 0)
    if not count:
        return (
            args[0].symbols.union(*[arg.symbols for arg in args[1:]])
            if len(args) > 1
            else args[0].symbols
            if args
            else frozenset()
        )
    bound, inside = args[:count], args[count].symbols
    if any(not symbol.free.isdisjoint(bound) for symbol in (*inside, *bound)):
        raise ShapeError("a bound variable may not set the range of an index outside its scope")
    return inside.difference(bound).union(*(v.free for v in bound), *(arg.symbols for arg in args[count + 1 :]))


def _allocate(op: str, args: tuple[Term, ...], data: Hashable, shape: Shape | None, is_complex: bool) -> Term:
    term = object.__new__(Term)
    depth = 1 + max([arg.depth for arg in args], default=0)
    if depth > MAX_DEPTH:
        raise LimitExceeded(f"the term is nested more than {MAX_DEPTH} deep")
    put = object.__setattr__
    put(term, "op", op)
    put(term, "args", args)
    put(term, "data", data)
    put(term, "shape", shape or SCALAR)
    put(term, "is_formula", shape is None)
    put(term, "is_complex", is_complex)
    put(term, "free", _free(op, args))
    put(term, "depth", depth)
    return term


def make(op: str, args: tuple[Term, ...] = (), data: Hashable = None) -> Term:
    """The term with this operator and these arguments. Raises unless they fit its signature."""
    key = (op, args, data)
    if (term := _recent.get(key)) is not None:
        return term
    if (term := _interned.get(key)) is None:
        term = _allocate(op, args, data, *core.signatures.sort_of(op, args, data))
        with _lock:
            term = _interned.setdefault(key, term)
    if len(_recent) > _MOST_RECENT:
        _recent.clear()
    _recent[key] = term
    return term


def _first_number() -> Term:
    """The number 1 is its own shape, so it is made by hand."""
    one = _allocate("number", (), Fraction(1), (None, None), False)  # type: ignore[arg-type]
    object.__setattr__(one, "shape", (one, one))
    _interned["number", (), Fraction(1)] = one
    return one


ONE = _first_number()
SCALAR: Shape = ONE.shape


def _parts(term: Term) -> Sequence[Term]:
    """A function's parameters only stand for their sorts."""
    return [*term.args[:2], *(s for p in term.args[2:] for s in p.args)] if term.op == "function" else term.args


@lru_cache(maxsize=2048)
def _walk(root: Term) -> tuple[Term, ...]:
    seen: dict[Term, None] = {}
    stack = [root]
    while stack:
        if (term := stack.pop()) not in seen:
            seen[term] = None
            stack += _parts(term)[::-1]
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

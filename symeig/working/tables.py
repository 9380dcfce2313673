"""What a named law is, what it may ask, and the tables that the families of operators fill."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import IntEnum
from functools import cache, wraps
from itertools import chain
from typing import NamedTuple, TypeAlias, TypeVar

from symeig.core.definitions import unfold
from symeig.core.existence import conditions
from symeig.core.formulas import eq, invertible, ne
from symeig.core.tables import Table
from symeig.core.term import Formula, Term, subterms
from symeig.kernel.normal_form import Normaliser
from symeig.working.words import key, mapped, tidy

SYMMETRIC = ("symmetric", "positive_definite", "positive_semidefinite", "diagonal")
_INVENTING = ("insert", "add and subtract", "multiply and divide", "split a term", "split the fraction", "write $I$")


class Rank(IntEnum):
    """The order in which a person reaches for the laws."""

    CANCEL = 10
    HYPOTHESIS = 20
    INWARD = 30  # an operator moves to the parts of its argument
    EXPAND = 40
    ARRANGE = 50
    UNFOLD = 60
    ASIDE = 100  # not a matter of course: it is tried when the rest has not sufficed


def _may_vanish(term: Term) -> bool:
    """Whether it is zero when its symbols are, so that only a hypothesis can make it invertible."""
    if term.op in ("mul", "kronecker", "pinv", "transpose", "adjoint"):
        return any(map(_may_vanish, term.args))
    return term.op == "real" or (
        term.op == "named" and term.args[0].op == "complex" and all(map(_may_vanish, term.args[0].args))
    )


class Setting:
    """What is known while one claim is worked."""

    def __init__(
        self,
        claim: Formula,
        given: Sequence[Formula],
        follows: Callable[..., bool],
        computed: Callable[[Term], Term],
        by_entries: bool = False,
    ) -> None:
        self.given, self.computed = given, computed
        known = [*given, *(c for formula in (claim, *given) if formula.op != "forall" for c in conditions(formula))]
        self.follows: Callable[[Formula], bool] = cache(lambda formula: follows(formula, known))
        inverted = [tidy(t.args[0]) for t in subterms(claim, *given) if t.op == "inverse"]
        inverted += (tidy(formula.args[0]) for formula in given if formula.op == "invertible")
        factors = (t.args for t in inverted if t.op == "mul" and all(factor.shape == t.shape for factor in t.args))
        self._inverted = set(map(key, chain(inverted, *factors)))
        self._spoken_of = {s for formula in known for s in formula.symbols if s.op != "size"}
        self._usual: dict[Hashable, Term] = {}
        self.by_entries = by_entries
        self.symmetric = {tidy(f.args[0]) for f in given if f.op in SYMMETRIC and not f.args[0].is_complex}
        self.space = Normaliser()
        self.sides = [tidy(side) for side in claim.args] if claim.op == "eq" else []
        self.stated = set(subterms(*given, *(meaning for f in given if f.bound and (meaning := unfold(f)) is not None)))
        self.formulas = (claim, *given)
        self.terms = list(subterms(claim, *given))

    def is_invertible(self, term: Term) -> bool:
        if term.rows is not term.columns:
            return False
        if term.op in ("inverse", "transpose") and self.is_invertible(term.args[0]):
            return True
        if term.symbols.isdisjoint(self._spoken_of) and _may_vanish(term):
            return False
        return key(term) in self._inverted or self.follows(ne(term, 0) if term.is_scalar else invertible(term))

    def is_claimed(self, term: Term, result: Term) -> bool:
        """Whether the claim is just that the two are equal."""
        return {key(term), key(tidy(result))} == set(map(key, self.sides))

    def commute(self, one: Term, other: Term) -> bool:
        return one.is_scalar or (one.shape == other.shape and self.follows(eq(one @ other, other @ one)))

    def symmetrised(self, term: Term) -> Term:
        """Without the transposes of the matrices that are given to be symmetric."""
        term = mapped(term, self.symmetrised)
        return term.args[0] if term.op == "transpose" and term.args[0] in self.symmetric else term

    def usual(self, term: Term, spellings: Hashable) -> Term:
        """Of the terms that a law takes to one another, the first that was met."""
        return self._usual.setdefault(spellings, term)


# A result, or for a law with a `preparation`, the untidied line that leads to it and the result.
Outcome: TypeAlias = Term | tuple[Term, Term]
Rewrite: TypeAlias = Callable[[Term, Setting], Iterable[Outcome]]
R = TypeVar("R", bound=Rewrite)


class Name(NamedTuple):
    """What a line is called, from the top down and from the bottom up."""

    forward: str
    backward: str
    is_reversed: bool = False

    @property
    def reversed(self) -> "Name":
        return Name(self.backward, self.forward, not self.is_reversed)

    @property
    def invents(self) -> bool:
        """Whether the line puts in what the law would cancel, which a reader cannot foresee."""
        return self.forward.startswith(_INVENTING)


def called(text: str) -> Name:
    """From "multiply out | factor", or from one name for both ways."""
    forward, _, backward = text.partition(" | ")
    return Name(forward, backward or forward)


class Law(NamedTuple):
    ops: tuple[str, ...]  # the outermost operators of the tidy terms to which it may apply; none for all
    rewrite: Rewrite
    name: Name
    rank: int
    preparation: Name | None = None


class Differential(NamedTuple):
    name: str
    rule: Callable[..., Term | None]  # from the map that takes a part to its differential, and the arguments


NAMED_LAWS = Table[Law]("working")
# Where the kernel's rule for an operator is not the one that a textbook would write, or has a name of its own.
DIFFERENTIALS = Table[Differential]("working")
ENTRIES = Table[Callable[..., Term | None]](
    "working"
)  # from the map that takes a matrix to that entry, and the arguments
# For a map that is linear in the argument that `moves`, the G′ and the X with tr(Gᵀ map(X)) = tr(G′ᵀX).
ADJOINTS = Table[Differential]("working")
# For a claim, statements from which it follows, with the reason why.
CRITERIA = Table[Callable[[Formula, Setting], Iterable[tuple[Sequence[Formula], str]]]]("working")
TRANSPOSES = Table[Callable[..., Term]]("working")  # from the map that transposes, and the arguments


def law(ops: str, name: str, rank: int, preparation: str | None = None) -> Callable[[R], R]:
    """Enter a generator of the ways in which a law rewrites a tidy term. The first is the natural one."""

    def enter(rewrite: R) -> R:
        entry = Law(tuple(ops.split()), rewrite, called(name), rank, called(preparation) if preparation else None)
        NAMED_LAWS.add(**{f"{rewrite.__module__}.{rewrite.__name__}: {name}": entry})
        return rewrite

    return enter


def theorem(ops: str, name: str, rank: int) -> Callable[[R], R]:
    """Like `law`, for a result that has a proof from the other laws. So it is never the reason for itself."""

    def enter(rewrite: R) -> R:
        @wraps(rewrite)
        def guarded(term: Term, setting: Setting) -> Iterable[Outcome]:
            return (r for r in rewrite(term, setting) if isinstance(r, tuple) or not setting.is_claimed(term, r))

        law(ops, name, rank)(guarded)
        return rewrite

    return enter


def nested(outer: str, inner: str, name: str, result: Callable[..., Term | None], rank: int = Rank.INWARD) -> None:
    """The law that outer(inner(*arguments)) is result(*arguments), unless that is None."""

    def rewrite(term: Term, _: Setting) -> Iterable[Term]:
        found = result(*term.args[0].args) if term.args[0].op == inner else None
        return () if found is None else (found,)

    rewrite.__name__ = f"{outer} of {inner}"
    law(outer, name, rank)(rewrite)

"""What the families tell the search: the facts about their atoms, and their tactics."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from symeig.core.tables import Table
from symeig.core.term import Term
from symeig.kernel.grids import Atom

if TYPE_CHECKING:
    from symeig.search.context import Solver
    from symeig.search.equation_set import EquationSet
    from symeig.search.facts import Fact, Known

Facts: TypeAlias = "Callable[[EquationSet, Term], Iterable[Known]]"
Source: TypeAlias = "Callable[[EquationSet], Iterable[Known]]"


class Atoms(NamedTuple):
    """How to treat the values of an operator that the normal form leaves whole."""

    equations: Facts | None = None
    bounds: Facts | None = None  # the inequalities that hold of one
    is_eager: bool = False  # whether it gets its equations even when its argument can be rewritten
    is_extremal: bool = False  # whether it is pinned down by its bounds, as a maximum is
    splits: bool = False  # whether it is to rewrite to products of other atoms of its operator
    weight: Callable[[Atom, int], int] = lambda _, size: 8 + size * size  # rewriting goes from heavier to lighter
    written: Callable[..., Term] | None = None  # from the readback, its arguments' forms, and the names of its labels


ATOMS = Table[Atoms]("search")
PLAIN_ATOM = Atoms()
# How the readback writes a product in a network that is no matrix product: "parallel", of factors on the same axes.
PRODUCTS = Table[Callable[[Term, Term], Term]]("search")
SIGNS = Table[Callable[..., Any]]("search")  # from `Signs` and the arguments: the `Sign` that the form shows, or None
CONSEQUENCES: Table[Callable[[Fact], Iterable[Fact]]] = Table(
    "search"
)  # of a statement that is kept beside its definition
LIMITS = Table[Callable[..., Any]]("search")  # from the context, the counter, a sequence and the effort: its limit


class Estimates(NamedTuple):
    """Of an operator such as a norm or a rank, which is known by its inequalities."""

    add: Callable[..., None]  # those of one term, from a `Survey`, the term and its arguments
    is_plain: bool  # whether squares serve it so well that they are tried first


ESTIMATES = Table[Estimates]("search")


def estimates(names: str, plain: str = "") -> Callable[[Callable[..., None]], None]:
    return lambda add: ESTIMATES.add(**{op: Estimates(add, op in plain.split()) for op in f"{names} {plain}".split()})


class Moment(Enum):
    """When the search asks for further facts."""

    BEFORE_ATOMS = auto()  # equations
    AFTER_ATOMS = auto()  # equations
    ORDER = auto()  # facts of any kind, before the first look for a certificate of an inequality
    BOUNDS = auto()  # inequalities for that certificate
    LAST_RESORT = auto()  # equations that recast the whole problem


SOURCES = Table[tuple[Moment, Source]]("search")


def source(moment: Moment) -> Callable[[Source], Source]:
    return lambda facts: SOURCES.of(facts.__name__)((moment, facts))[1]


def facts_at(moment: Moment, in_force: EquationSet) -> Iterator[Known]:
    return (fact for when, facts in SOURCES.values() if when is moment for fact in facts(in_force))


class Stage(IntEnum):
    """Tactics are tried stage by stage, and within a stage by their `order`."""

    AT_ONCE = 0  # no search
    RECAST = 1  # puts the goal in a better form
    DIRECT = 2
    FURTHER = 3
    LAST = 4  # adds facts and starts over


class Tactic(NamedTuple):
    stage: Stage
    order: int
    effort: int  # the least at which it is tried
    goals: Sequence[str]  # the outermost operators of its goals; none for all
    run: Solver
    work: int  # the most that it may spend at effort 1, and three times as much at each effort above; 0 for no limit


TACTICS = Table[Tactic]("search")


def tactic(
    goals: str, stage: Stage = Stage.FURTHER, order: int = 50, effort: int = 1, work: int = 0
) -> Callable[[Solver], Solver]:
    return lambda run: TACTICS.of(run.__name__)(Tactic(stage, order, effort, goals.split(), run, work)).run

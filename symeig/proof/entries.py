"""The entries of a derivation, as the writers see them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias

from symeig.core.errors import SymeigError
from symeig.core.signatures import RELATIONS
from symeig.core.term import Formula, Term
from symeig.proof.verdict import Status, Verdict


@dataclass(frozen=True)
class Place:
    """Where the author wrote something. Lines and columns count from 1."""

    file: str
    line: int
    column: int = 1
    cell: int | None = None  # in a notebook; `line` then counts within the cell
    source: str | None = None  # the text of the line, if it cannot be read back from `file`


@dataclass(frozen=True)
class Ground:
    """One part of the reading that a step of a document rests on, and where the text gives it."""

    text: str
    place: Place | None = None  # None for a convention


class Role(StrEnum):
    CLAIM = "claim"
    HYPOTHESIS = "hypothesis"  # holds from here on
    SUPPOSITION = "supposition"  # holds until its block ends
    DEFINITION = "definition"  # an equation whose left side is a new name
    WITNESS = "witness"  # `witnesses` are chosen so that the formula holds; proved if they were shown to exist
    SLIP = "slip"  # a tempting falsehood; proved if the kernel checked the counterexample in `verdict.refutation`


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One relation of a derivation, with its verdict. A proved step can serve as a lemma.

    >>> from symeig import Derivation, scalar
    >>> a, b = scalar("a"), scalar("b")
    >>> step = Derivation("Means").show(2 * a * b <= a**2 + b**2)
    >>> str(step.status), step.right
    ('proved', a² + b²)
    >>> Derivation("A case").use(step.at({b: 1})).claim
    2a·1 ≤ a² + 1²
    """

    verdict: Verdict
    place: Place
    role: Role = Role.CLAIM
    reason: str = ""  # the author's words; may hold $inline mathematics$
    text: str = ""  # the claim as the author wrote it, in a document or where it could not be built
    continues: bool = False  # a later link of a chain: its left side is the right side of the step before
    rests_on: tuple[Step, ...] = ()  # the hypotheses and lemmas used, which may belong to other derivations
    within: tuple[Step, ...] = ()  # the suppositions in force, outermost first
    witnesses: tuple[Term, ...] = ()
    carries: Step | None = None  # the earlier failed step that this one only carries forward
    origin: str = ""  # the title of its derivation
    links: tuple[Step, ...] = ()  # if it stands for a whole chain, and so is no entry itself
    reading: tuple[Ground, ...] = ()  # in a document: what its symbols were taken to be, and what was assumed of them
    premises: tuple[Step, ...] = ()  # in a document: the claims that are not proved, on which its proof rests
    mend: str = ""  # in a document: an edit under which a step whose shapes do not fit was proved
    remedy: str = ""  # in a document: a directive that would settle an open or unread step
    is_fault: bool = False  # in a document: it is no relation, but a directive or an input that could not be followed

    @property
    def claim(self) -> Formula | None:
        """The formula of the step. For witnesses, the one that they were chosen to meet."""
        formula = self.verdict.claim
        for _ in self.witnesses:
            formula = formula.args[1] if formula is not None else None
        return formula

    def _side(self, place: int) -> Term:
        if self.claim is None or self.claim.op not in RELATIONS:
            raise SymeigError(f"`{self.text or self.claim}` is not an equation or an inequality, so it has no sides")
        return self.claim.args[place]

    @property
    def left(self) -> Term:
        return self._side(0)

    @property
    def right(self) -> Term:
        return self._side(1)

    @property
    def status(self) -> Status:
        return self.verdict.status

    def __bool__(self) -> bool:
        return bool(self.verdict)

    def at(self, values: Mapping[Term, Any]) -> Lemma:
        """The step as a lemma about other terms. Sizes follow from their shapes; `{y(t): …}` replaces a function."""
        return Lemma(self, values)

    def __repr__(self) -> str:
        return repr(self.verdict)

    def _repr_latex_(self) -> str:
        return self.verdict._repr_latex_()


@dataclass(frozen=True)
class Lemma:
    step: Step
    values: Mapping[Term, Any]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Prose:
    text: str  # plain text with $inline mathematics$


@dataclass(frozen=True)
class Figure:
    caption: str
    draw: Callable[[Any], object]  # takes a matplotlib Figure; only rendering calls it
    place: Place


@dataclass(frozen=True)
class Example:
    """Both sides of a proved step, evaluated at the author's numbers when the derivation is rendered."""

    text: str
    step: Step
    values: Mapping[Term, Any]
    place: Place


@dataclass(frozen=True)
class Algorithm:
    caption: str
    function: Callable[..., Any]
    place: Place


Entry: TypeAlias = Step | Heading | Prose | Figure | Example | Algorithm

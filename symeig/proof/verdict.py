"""What symeig answers about one claim."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any

from symeig.terms.term import Formula

if TYPE_CHECKING:
    from symeig.kernel import Theorem
    from symeig.numeric import Counterexample, SpotCheck


class Status(StrEnum):
    """How a step stands. Each compares equal to its string, such as "proved"."""

    PROVED = "proved"
    REFUTED = "refuted"
    ILL_FORMED = "ill-formed"
    OPEN = "open"
    GIVEN = "given"
    UNREAD = "unread"


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """The answer about one claim. It is true only if the claim was proved."""

    status: Status
    claim: Formula | None  # None if it could not be built
    reason: str = ""  # one sentence, for every status but proved and given
    given: tuple[Formula, ...] = ()  # every hypothesis in force
    uses: tuple[Formula, ...] = ()  # the hypotheses and lemmas that the proof rests on
    conditions: tuple[Formula, ...] = ()  # what must hold for the sides to exist: inverses, divisions, roots
    cited: tuple[str, ...] = ()  # names of the cited theorems that the proof rests on
    spot_check: SpotCheck | None = None
    refutation: Counterexample | None = None
    theorem: Theorem | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.status is Status.PROVED

    @cached_property
    def counterexample(self) -> dict[str, Any] | None:
        """Exact SymPy values by name, sizes included, that meet every hypothesis and break the claim."""
        return self.refutation.values() if self.refutation else None

    @cached_property
    def hint(self) -> str | None:
        """A small edit under which a refuted claim was proved. It is looked for on first use."""
        return None

    def __repr__(self) -> str:
        from symeig.write.terminal import verdict_text

        return verdict_text(self)

    def _repr_latex_(self) -> str:
        from symeig.write.notebook import verdict_latex

        return verdict_latex(self)

"""What symeig answers about one claim."""

from __future__ import annotations

from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from typing import Any

from symeig.core.existence import as_hypothesis
from symeig.core.tables import hook
from symeig.core.term import Formula
from symeig.kernel import Rejected, Theorem, establishes, falsifies
from symeig.numeric import Counterexample, SpotCheck


class Status(StrEnum):
    """How a step stands. Each compares equal to its string, such as "proved".

    >>> from symeig import Status, prove
    >>> prove("(A^T)^T = A").status == Status.PROVED == "proved"
    True
    """

    PROVED = "proved"
    REFUTED = "refuted"
    ILL_FORMED = "ill-formed"
    OPEN = "open"
    GIVEN = "given"
    UNREAD = "unread"


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """The answer about one claim. It is true only if the claim was proved.

    >>> from symeig import eq, prove, scalar
    >>> x = scalar("x")
    >>> verdict = prove(eq((x + 1) ** 2, x**2 + 1))
    >>> bool(verdict), verdict.counterexample
    (False, {'x': 1})
    >>> prove(eq(x / x, 1)).conditions
    (x ≠ 0,)
    """

    status: Status
    claim: Formula | None  # None if it could not be built
    reason: str = ""  # one sentence, for every status but proved and given
    given: tuple[Formula, ...] = ()  # every hypothesis in force
    uses: tuple[Formula, ...] = ()  # the hypotheses and lemmas that the proof rests on
    conditions: tuple[Formula, ...] = ()  # what must hold for the sides to exist: inverses, divisions, roots
    cited: tuple[str, ...] = ()  # names of the cited theorems that the proof rests on
    spot_check: SpotCheck | None = None
    refutation: Counterexample | None = None
    theorem: Theorem | None = None
    timeout: float = 10.0  # the seconds that are left for the search for a hint

    def __post_init__(self) -> None:
        """The last gate: there is no way to make a proved verdict without a theorem that says so."""
        if self.status == Status.PROVED and not self._is_established():
            raise Rejected("a verdict is `proved` only with the kernel's theorem for its claim")

    def _is_established(self) -> bool:
        if self.theorem is None or self.claim is None:
            return False
        if self.refutation is not None:  # a slip: what is proved is that this instance breaks the claim
            return falsifies(self.theorem, self.claim, self.given, self.refutation.assignment)
        return establishes(self.theorem, self.claim, set(map(as_hypothesis, self.given)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, tuple(getattr(self, field.name) for field in fields(self))

    def __bool__(self) -> bool:
        return self.status is Status.PROVED

    @property
    def lacks_instance(self) -> bool:
        """Whether it may be about nothing: no values were found that meet the hypotheses and conditions."""
        return self.status in (Status.PROVED, Status.OPEN) and bool(self.spot_check and self.spot_check.unmet)

    @cached_property
    def counterexample(self) -> dict[str, Any] | None:
        """Exact SymPy values by name, sizes included, that meet every hypothesis and break the claim."""
        return self.refutation.values() if self.refutation else None

    @cached_property
    def hint(self) -> str | None:
        """A small edit under which a refuted claim was proved. It is looked for on first use."""
        from symeig.proof.hints import mended

        if self.status is not Status.REFUTED or self.claim is None:
            return None
        return repair.sentence if (repair := mended(self.claim, self.given, self.timeout)) else None

    def __repr__(self) -> str:
        return str(hook("verdict as text")(self))

    def _repr_latex_(self) -> str:
        return str(hook("verdict as LaTeX")(self))

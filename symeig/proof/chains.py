"""A calculation written as a chain of relations. Each link is a step of its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from symeig.core.building import Operand
from symeig.core.errors import SymeigError
from symeig.core.term import Formula, Term, make
from symeig.proof.entries import Lemma, Step
from symeig.proof.verdict import Verdict

Conclude = Callable[[Formula, Sequence[Step]], Verdict]  # proves a claim from some steps, where the last was made
Link = Callable[[Term, str, Operand, str, Any, bool], tuple[Step, Term, Conclude]]


def _composed(relations: set[str]) -> str | None:
    """The relation between the ends of a chain, unless it goes both up and down."""
    if relations <= {"eq"}:
        return "eq"
    for weak, strict in (("le", "lt"), ("ge", "gt")):
        if relations <= {"eq", weak, strict}:
            return strict if strict in relations else weak
    return None


class Chain:
    """Made by `Derivation.calc`. As a lemma or an example it relates its first term to its last."""

    def __init__(self, start: Term, link: Link) -> None:
        self.term = start  # the right side of the last link
        self.steps: list[Step] = []
        self._link = link
        self._conclude: Conclude | None = None
        self._whole: Step | None = None

    def then(self, sign: str, term: Operand, reason: str = "", using: Any = ()) -> Chain:
        """A link with one of the signs =, <=, <, >= and >."""
        step, self.term, self._conclude = self._link(self.term, sign, term, reason, using, bool(self.steps))
        self.steps.append(step)
        self._whole = None
        return self

    def eq(self, term: Operand, reason: str = "", *, using: Any = ()) -> Chain:
        """… = term"""
        return self.then("=", term, reason, using)

    def le(self, term: Operand, reason: str = "", *, using: Any = ()) -> Chain:
        """… ≤ term"""
        return self.then("<=", term, reason, using)

    def lt(self, term: Operand, reason: str = "", *, using: Any = ()) -> Chain:
        """… < term"""
        return self.then("<", term, reason, using)

    def ge(self, term: Operand, reason: str = "", *, using: Any = ()) -> Chain:
        """… ≥ term"""
        return self.then(">=", term, reason, using)

    def gt(self, term: Operand, reason: str = "", *, using: Any = ()) -> Chain:
        """… > term"""
        return self.then(">", term, reason, using)

    @property
    def step(self) -> Step:
        """The whole chain as one step, proved from its links on first use. If a link is not proved, that link."""
        if self._conclude is None:
            raise SymeigError(f"the chain from `{self.term}` has no link yet: go on with .eq, .le, .lt, .ge or .gt")
        if len(self.steps) == 1 or not self:
            return next((step for step in self.steps if not step), self.steps[0])
        if self._whole is None:
            if (claim := self.claim) is None:
                raise SymeigError("the chain goes both up and down, so it says nothing of its ends")
            links = tuple(self.steps)
            verdict = self._conclude(claim, links)
            self._whole = replace(links[-1], verdict=verdict, reason="", continues=False, rests_on=links, links=links)
        return self._whole

    @property
    def claim(self) -> Formula | None:
        """The relation between the ends, if the links compose to one."""
        claims = [step.claim for step in self.steps if step.claim is not None]
        relation = _composed({claim.op for claim in claims}) if 0 < len(claims) == len(self.steps) else None
        return None if relation is None else make(relation, (claims[0].args[0], self.term))

    @property
    def lemmas(self) -> list[Step]:
        """The whole chain if that is proved, and otherwise its links."""
        return [self.step] if self.claim is not None and self.step else self.steps

    @property
    def verdict(self) -> Verdict:
        return self.step.verdict

    def at(self, values: Mapping[Term, Any]) -> Lemma:
        """The chain as a lemma about other terms. See `Step.at`."""
        return self.step.at(values)

    def __bool__(self) -> bool:
        return bool(self.steps) and all(self.steps)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.steps)) or repr(self.term)

"""A calculation written as a chain of relations. Each link is a step of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from symeig.proof.steps import Step
from symeig.terms.operators import Operand, as_term
from symeig.terms.term import Term

Link = Callable[[Term, str, Operand, str, Iterable[Any], bool], Step]


class Chain:
    """Made by `Derivation.calc`. As a lemma it stands for all its links."""

    def __init__(self, start: Term, link: Link) -> None:
        self.term = start  # the right side of the last link
        self.steps: list[Step] = []
        self._link = link

    def _then(self, sign: str, term: Operand, reason: str, using: Iterable[Any]) -> Chain:
        self.steps.append(step := self._link(self.term, sign, term, reason, using, bool(self.steps)))
        self.term = step.claim.args[1] if step.claim is not None else as_term(term)
        return self

    def eq(self, term: Operand, reason: str = "", *, using: Iterable[Any] = ()) -> Chain:
        """… = term"""
        return self._then("=", term, reason, using)

    def le(self, term: Operand, reason: str = "", *, using: Iterable[Any] = ()) -> Chain:
        """… ≤ term"""
        return self._then("<=", term, reason, using)

    def lt(self, term: Operand, reason: str = "", *, using: Iterable[Any] = ()) -> Chain:
        """… < term"""
        return self._then("<", term, reason, using)

    def ge(self, term: Operand, reason: str = "", *, using: Iterable[Any] = ()) -> Chain:
        """… ≥ term"""
        return self._then(">=", term, reason, using)

    def gt(self, term: Operand, reason: str = "", *, using: Iterable[Any] = ()) -> Chain:
        """… > term"""
        return self._then(">", term, reason, using)

    def __bool__(self) -> bool:
        return bool(self.steps) and all(self.steps)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.steps)) or repr(self.term)

"""A claim that fails as read, and the small edit that would mend it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symeig.core.errors import SymeigError
from symeig.core.substitution import substitute
from symeig.read.context.facts import Fact, core
from symeig.read.context.knowledge import Knowledge
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Origin
from symeig.read.notation.names import Name
from symeig.read.steps.events import Link
from symeig.read.steps.memory import Memory
from symeig.read.steps.mends import Mend, Strength, find_mend, renaming
from symeig.read.steps.proving import Prover
from symeig.read.steps.roles import Form, Sides, differentiates

RECENT = 3  # relations since an equation was stated or used


def is_declared(read: Attempt) -> bool:
    """Whether directives say what all the symbols are, so that nothing is left to the prose."""
    return all(meaning.origin in (Origin.DIRECTIVE, Origin.DERIVED) for meaning in read.reading.used.values())


def _is_sibling(one: Name, other: Name) -> bool:
    """Whether two names differ in just one number of their subscripts."""
    if (one.base, one.above, len(one.below)) != (other.base, other.above, len(other.below)):
        return False
    return [a.kind for a, b in zip(one.below, other.below, strict=True) if a.text != b.text] == ["NUMBER"]


class Case:
    """One claim that fails as read, with the facts in force."""

    def __init__(
        self, memory: Memory, prover: Prover, link: Link, read: Attempt, form: Form, facts: Sequence[Fact]
    ) -> None:
        self.memory, self.prover, self.link, self.read, self.form, self.facts = memory, prover, link, read, form, facts
        self.knowledge: Knowledge = memory.knowledge
        self.claim = read.result()
        self.problem = prover.pose(self.claim, facts)
        self._mend: Mend | None = None
        self.sides = Sides(core(self.claim), self.knowledge.facts)

    @property
    def mend(self) -> Mend:
        if self._mend is None:
            # Under equations, an edit of a step that loses symbols is too often true by chance.
            loses = self.link.continues and self.sides.there < self.sides.here
            plain = [fact for fact in self.facts if fact.is_property or not (loses and fact.is_condition)]
            self._mend = find_mend(self.prover, self.prover.pose(self.claim, plain))
            general = [fact for fact in plain if fact.is_property or not fact.is_condition]
            if not self._mend.strength and len(general) < len(plain) and differentiates(self.link):  # at any point
                self._mend = find_mend(self.prover, self.prover.pose(self.claim, general))
            if self._mend.strength < Strength.STRONG:
                self._mend = next((mend for mend in self._renamings() if mend.strength), self._mend)
            if not self._mend.strength and len(plain) < len(self.facts):
                self._mend = mend if (mend := find_mend(self.prover, self.problem)).is_decisive else self._mend
        return self._mend

    def _renamings(self) -> Iterator[Mend]:
        """Each way to take a numbered name that the section has nowhere else, as x₀ among x₁ and x₂, for another."""
        scope, new = self.knowledge.scope, list(self.read.reading.introduced.values())
        if len(new) != 1 or self.claim.op != "eq" or (stray := new[0].symbol) is None or stray.op != "real":
            return
        name, stray = new[0].name, scope.sizes.settled(stray)
        if (
            not any(token.kind == "NUMBER" for token in name.below)
            or stray in self.sides.left.symbols - self.sides.right.symbols
        ):
            return
        for meaning in [m for m in scope.meanings.values() if _is_sibling(m.name, name) and m.whole.op == "real"][:4]:
            mark, mend = scope.sizes.mark(), Mend()
            with suppress(SymeigError):
                one, other = scope.sizes.alike(stray, meaning.whole)
                mended = substitute(scope.sizes.settled(self.claim), {one: other})
                posed = self.prover.pose(mended, [*self.facts, *self.knowledge.facts.about(other.name)])
                mend = renaming(self.prover, posed, posed.claim)
            scope.sizes.undo(mark)
            if mend.strength and self.memory.is_written_once(name):
                yield mend

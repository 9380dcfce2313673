"""How near a claim that fails is to one that holds, and whether that shows what its author meant."""

from contextlib import suppress

from symeig.core.building import literal
from symeig.core.errors import SymeigError
from symeig.core.substitution import substitute
from symeig.core.term import subterms
from symeig.proof.settling import PROOF_ONLY
from symeig.read.context.facts import core, symbol_names
from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.prose.cues import Role
from symeig.read.steps.bounds import is_wrong_bound
from symeig.read.steps.case import RECENT, Case, is_declared
from symeig.read.steps.events import Link
from symeig.read.steps.mends import Strength, find_mend, is_one_edit_apart
from symeig.read.steps.roles import Form, Sides, is_contrasted, is_zero, lone


class Nearness(Case):
    def is_told(self) -> bool:
        """Whether a true relation is so near that it must be what is meant, whatever the form and the cue."""
        link, role, left, right = self.link, self.link.cue.role, self.sides.left, self.sides.right
        if link.sign.text not in ("=", r"\equiv", *DISTRIBUTED):
            return is_wrong_bound(self)
        if link.continues and self.form in (Form.REWRITING, Form.EVALUATION, Form.BOUND):
            return self.mend.is_telling
        if role in (Role.USE, Role.NONE) and self._is_long_near_miss():
            return True
        if (
            role is Role.IF
            or (link.cue.purpose == "supposed" and role is not Role.CLAIM)
            or link.sign.text == r"\equiv"
        ):
            return False
        if link.sign.text in DISTRIBUTED:
            return (role is Role.CLAIM or link.cue.purpose == "quoted") and self.mend.is_telling
        is_law = all(map(symbol_names, (left, right))) and self.sides.are_alike and not (lone(left) or lone(right))
        if is_law and self._misquotes():
            return True
        is_value = any(lone(one) and not symbol_names(other) for one, other in ((left, right), (right, left)))
        is_value |= len(symbol_names(self.claim)) == 1 and any(fact.is_condition for fact in self.facts)
        is_composed = len(symbol_names(right)) > (1 if link.cue.purpose == "concluded" else 2)
        is_value |= bool(lone(left)) and not link.display.maths.is_display and not is_composed  # as x = −v would be
        is_value |= bool(lone(left)) and (is_contrasted(link) or self._may_be_variant())
        if (is_value or role is Role.CLAIM) and self._contradicts():
            return True
        if is_value or role is Role.CLAIM:
            return not is_value and self.mend.is_telling
        if role is not Role.NONE or (self._may_be_of_a_system() and any(fact.is_condition for fact in self.facts)):
            return False
        if link.adjoins:
            return self.mend.is_telling and not (self.mend.scale and self.form is Form.DEFINITION)
        return not lone(left) and self.mend.is_decisive

    @property
    def is_quoted_law(self) -> bool:
        """Whether it is called a property or a fact, of letters of which nothing else is known."""
        are_blank = not any(meaning.traits - {"constant"} for meaning in self.read.reading.used.values())
        return self.link.cue.words in ("property", "fact that", "rule", "identity") and are_blank and not self.facts

    def _is_of_any_letters(self) -> bool:
        """Whether nothing in the text hints that its symbols are special."""
        is_described = any(meaning.traits - {"constant"} for meaning in self.read.reading.used.values())
        return not (is_described or self.memory.section.stray_properties or self.memory.is_spoken_of(self.link))

    def _misquotes(self) -> bool:
        """Whether it is one edit from a law, which needs none of the equations in play."""
        cue, has_conditions = self.link.cue, any(fact.is_condition for fact in self.facts)
        if has_conditions and cue.purpose != "quoted":
            return False
        mend = self.mend
        if has_conditions:
            mend = find_mend(self.prover, self.prover.pose(self.claim, [f for f in self.facts if not f.is_condition]))
        if self.is_quoted_law and len(symbol_names(self.claim)) > 2:  # as tr(ABC) = tr(CBA)
            return mend.strength is Strength.STRONG
        is_quoted = cue.role in (Role.NONE, Role.CLAIM) or cue.purpose == "quoted"
        is_quoted |= cue.words in ("since", "because") and self._is_of_any_letters()
        is_quoted |= cue.purpose == "worked" and self.link.display.maths.is_display
        return mend.is_decisive or (is_quoted and mend.is_telling)

    def _is_long_near_miss(self) -> bool:
        """Whether a display is one sign or number from what follows already, and too long to be so by chance."""
        link, sides = self.link, self.sides
        is_supposed = link.cue.purpose == "supposed" and not link.cue.words.startswith(("equation", "system"))
        if not link.display.maths.is_display or self._may_be_of_a_system() or is_contrasted(link) or is_supposed:
            return False
        if link.sign.text != "=" or not (sides.are_alike or sides.are_tied or (sides.are_nested and sides.there)):
            return False
        if link.cue.role is Role.USE and not lone(sides.left) and link.cue.purpose != "supposed":
            return self.mend.is_telling
        if self.mend.scale or self._may_be_variant():
            return False
        return self.mend.is_decisive or (self.mend.is_telling and sides.are_tied and len(sides.there) > 2)

    def _contradicts(self) -> bool:
        """Whether a value is drawn from equations which are proved to give another."""
        cue, has_value = self.link.cue, literal(self.sides.right) is not None
        is_drawn = cue.role is Role.CLAIM and (cue.words == "⇒" or cue.purpose == "concluded")
        is_answer = cue.role is Role.CLAIM or (cue.role is Role.NONE and "solving" in self.link.moods)
        recent = [fact for fact in self.facts if fact.last_used >= self.link.order - RECENT and fact.is_condition]
        is_drawn |= is_answer and bool(recent) and self.link.moods.isdisjoint(("contrast", "anew", "circumstantial"))
        if not (is_drawn and has_value and self.form is Form.CONSEQUENCE and self.mend.is_decisive):
            return False
        assert self.mend.claim is not None
        return bool(self.prover.settle(self.problem.claiming(self.mend.claim), PROOF_ONLY).verdict)

    def is_wrong_answer(self) -> bool:
        """Whether it gives a symbol of the equation just before in terms of all the others, and does not solve it."""
        link, facts, name = self.link, self.knowledge.facts, lone(self.sides.left)
        is_drawn = link.cue.role is Role.CLAIM or (link.cue.role is Role.NONE and link.display.maths.is_display)
        is_drawn &= link.cue.role is Role.CLAIM or "solving" in link.moods or self.memory.is_arguing(link)
        if not name or self.claim.op != "eq" or link.continues or not is_drawn or is_contrasted(link):
            return False
        unknown, written = facts.reach([name]), symbol_names(self.sides.right)
        if len(self.sides.here) != 1 or len(unknown) > 2 or unknown & written or len(written) < 2:
            return False
        recent = [f for f in self.facts if f.formula.op == "eq" and f.last_used >= link.order - RECENT]
        recent = [
            f for f in recent if f.source and f.names & unknown and f.subject not in unknown and not f.is_property
        ]
        solved = [f for f in recent if f.names - unknown <= written | facts.reach(written - {f.subject})]
        solved = [f for f in solved if len(written) > 2 or f.is_stationary or any(map(is_zero, f.formula.args))]
        if not solved or not written <= frozenset().union(*(facts.reach(f.names) for f in recent)):
            return False
        with suppress(SymeigError):  # it may be one solution among many, as A⁺b is
            equation = self.knowledge.scope.sizes.settled(solved[-1].formula)
            answer = {symbol: self.sides.right for symbol in equation.symbols if symbol.name in unknown}
            return not self.prover.agrees(self.prover.pose(substitute(equation, answer), self.facts))
        return False

    def _may_be_variant(self) -> bool:
        """Whether it is an earlier definition but for one edit, and no word says that it only repeats that."""
        link, left, right = self.link, self.sides.left, self.sides.right
        old = self.knowledge.facts.definition(lone(left) or "")
        is_repeated = link.cue.purpose == "concluded" or (link.cue.role is Role.CLAIM and link.cue.purpose == "worked")
        if old is None or link.adjoins or is_repeated or is_declared(self.read):
            return False
        return (link.cue.is_guessed and bool(self.mend.scale)) or is_one_edit_apart(
            right, Sides(core(self.knowledge.scope.sizes.settled(old.formula)), self.knowledge.facts).right
        )

    def _may_be_of_a_system(self) -> bool:
        """Whether it is so simple that chance puts it one edit from another, as x − y = −1 is from x + y = 1."""
        has_product = any(len(symbol_names(part)) > 1 and part.op in ("mul", "div") for part in subterms(self.claim))
        return len(symbol_names(self.claim)) < 3 or not has_product

    def _rearranges(self) -> bool:
        """Whether the row above is an equation in just these symbols, of which there are too many for a system."""
        above = [
            f
            for f in self.facts
            if isinstance(f.source, Link)
            and f.source.order == self.link.order - 1
            and f.source.serial == self.link.serial
        ]
        return not self._may_be_of_a_system() and any(fact.names == symbol_names(self.claim) for fact in above)

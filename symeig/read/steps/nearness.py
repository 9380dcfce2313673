"""How near a claim that fails is to one that holds, and whether that shows what its author meant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symeig.core.building import literal
from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.substitution import rebuild, substitute
from symeig.core.term import ONE, Formula, free_symbols, subterms
from symeig.proof.settling import PROOF_ONLY
from symeig.read.context.facts import Fact, core, symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Origin
from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.notation.names import Name
from symeig.read.prose.cues import Role
from symeig.read.steps.events import Link
from symeig.read.steps.memory import Memory, letters
from symeig.read.steps.mends import Mend, Strength, find_mend, is_one_edit_apart, is_unknown_function, renaming
from symeig.read.steps.proving import Prover
from symeig.read.steps.roles import Form, Sides, differentiates, is_contrasted, is_zero, lone

_BOUNDS = ("le", "ge")
_RECENT = 3  # relations since an equation was stated or used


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

    def is_told(self) -> bool:
        """Whether a true relation is so near that it must be what is meant, whatever the form and the cue."""
        link, role, left, right = self.link, self.link.cue.role, self.sides.left, self.sides.right
        if link.sign.text not in ("=", r"\equiv", *DISTRIBUTED):
            is_bound = self.form is Form.BOUND or role is Role.NONE
            return is_bound and (self._is_reversed() or self._is_too_tight() or self._miscopies_bound())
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
        recent = [fact for fact in self.facts if fact.last_used >= self.link.order - _RECENT and fact.is_condition]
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
        recent = [f for f in self.facts if f.formula.op == "eq" and f.last_used >= link.order - _RECENT]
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

    def _is_reversed(self) -> bool:
        """Whether an inequality holds the other way round, with nothing but definitions and properties."""
        claim, sides = self.claim, self.sides
        is_explicit = not any(map(is_unknown_function, claim.symbols)) and not any(map(lone, claim.args))
        is_matched = sides.are_alike or (self.link.continues and sides.are_nested)
        if claim.op not in _BOUNDS or not (is_explicit and is_matched and sides.here and sides.there):
            return False
        plain = [fact for fact in self.facts if fact.subject or fact.is_property]
        return self.prover.seems_true(self.prover.pose(rebuild(claim, claim.args[::-1]), plain))

    def _is_too_tight(self) -> bool:
        """Whether an inequality is one sign or number from a sharp law, and nothing unread can narrow its symbols."""
        link, sides, names = self.link, self.sides, symbol_names(self.claim)
        if self.claim.op not in _BOUNDS or any(map(is_unknown_function, self.claim.symbols)):
            return False
        is_claimed = link.cue.role is Role.CLAIM or link.continues or not link.moods.isdisjoint(("every", "classical"))
        is_claimed |= link.display.maths.is_display and letters(*link.sides).isdisjoint(self.memory.seen)
        is_hedged = not link.moods.isdisjoint(("reasoned", "loose", "local", "somewhere", "momentary", "unreal"))
        is_hedged |= "every" not in link.moods and self.memory.is_spoken_of(link)
        if not is_claimed or is_hedged or not self.knowledge.clouds.keys().isdisjoint(names | sides.here):
            return False
        is_ranged = "every" in link.moods or any(
            fact.is_passing and fact.sentence == self.knowledge.sentence_start for fact in self.facts
        )
        has_value = is_ranged and len(names) == 1 and all(literal(side) != 0 for side in self.claim.args)
        if not (sides.are_alike or has_value) or (law := self.prover.sharpened(self.problem)) is None:
            return False
        return has_value or self._is_homogeneous(law)

    def _miscopies_bound(self) -> bool:
        """Whether an inequality is one sign or number from the one just above, rearranged or with values put in."""
        link, claim = self.link, self.problem.claim
        above = [
            formula
            for formula, fact in self.problem.hypotheses.items()
            if formula.op in _BOUNDS and len(fact.names) > 2 and fact.last_used >= link.order - _RECENT
        ]
        if claim.op not in _BOUNDS or not above or link.cue.role is not Role.CLAIM or link.continues:
            return False
        tight = {eq(*f.args) if f is above[-1] else f: fact for f, fact in self.problem.hypotheses.items()}
        mend = find_mend(self.prover, replace(self.problem, claim=eq(*claim.args), hypotheses=tight))
        is_hedged = not link.moods.isdisjoint(("reasoned", "loose"))
        if is_hedged or not mend.is_numeric or mend.claim is None or len(symbol_names(self.claim)) < 3:
            return False
        return self.prover.seems_true(self.problem, rebuild(claim, mend.claim.args))

    def _is_homogeneous(self, bound: Formula) -> bool:
        """Whether both sides grow alike with the vectors, or else with all symbols. Then no "small x" excuses it."""
        reals = [symbol for symbol in free_symbols(bound) if symbol.op == "real"]
        vectors = [symbol for symbol in reals if ONE in symbol.shape and not symbol.is_scalar]
        left, right = bound.args
        more_left, more_right = substitute(bound, {symbol: 2 * symbol for symbol in vectors or reals}).args
        return more_left is not left and self.prover.seems_true(self.problem, eq(more_left * right, left * more_right))

"""Whether the form, the cue and the mend of a claim that fails show that it was read as its author meant."""

from dataclasses import replace
from typing import NamedTuple

from symeig.core.term import ONE, subterms
from symeig.read.context.facts import symbol_names
from symeig.read.meaning.expressions import MAY_BE_ROUNDED
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.sums import ENDLESS
from symeig.read.notation.names import Name
from symeig.read.prose.cues import Role
from symeig.read.prose.tagging import head
from symeig.read.steps.case import is_declared
from symeig.read.steps.events import Link
from symeig.read.steps.memory import letters
from symeig.read.steps.mends import Strength
from symeig.read.steps.nearness import Nearness
from symeig.read.steps.roles import Form, differentiates, lone
from symeig.read.steps.rounding import after_rounding


class Doubt(NamedTuple):
    why: str
    remedy: str = ""


def spot(link: Link, *, exact: bool = False) -> str:
    place = link.place
    return "@" + ":".join(str(number) for number in (place.cell, place.line, place.column * exact) if number)


def misgiving(link: Link, read: Attempt, *, is_read_rightly: bool = False, is_of_shapes: bool = False) -> Doubt | None:
    """A reason, in the relation or in its sentence, to think that it does not say what was read."""
    doubts = () if is_read_rightly else read.reading.doubts.items()
    grave = [*link.doubts, *(why for why, is_slight in doubts if not is_slight)]
    if grave := grave or [read.reading.opaque] * bool(read.reading.opaque):
        return Doubt(grave[0])
    if "tested" in link.moods and not (is_declared(read) or is_read_rightly or is_of_shapes):
        return Doubt("it may hold under the null hypothesis")
    if "particular" in link.moods and not is_declared(read):
        return Doubt("its sentence gives a reason that was not read")
    is_negated = not link.moods.isdisjoint(("negated", "withheld")) and not link.continues and not differentiates(link)
    if ("denied" in link.moods or is_negated) and not (read.reading.used and is_declared(read)):
        return Doubt("its sentence may deny it")
    return None


class Evidence(Nearness):
    @property
    def is_general(self) -> bool:
        """Whether the text has said all there is to say of the symbols, or they are numbers."""
        meanings = self.read.reading.used.values()
        return self.link.cue.role is Role.CLAIM and all(
            m.origin is Origin.TEXT or m.traits or m.whole.is_scalar for m in meanings
        )

    def _cloud(self, *, counts_slight: bool) -> Doubt | None:
        names = symbol_names(self.claim) | self.knowledge.facts.sources(symbol_names(self.claim))
        for name in sorted(names.union(*(fact.names for fact in self.facts)) & self.knowledge.clouds.keys()):
            cloud = self.knowledge.clouds[name]
            if (counts_slight and name in names) or not cloud.is_slight:
                return Doubt(f"what line {cloud.place.line} says of `{name}` may not have been read as meant")
        return None

    def _is_plainly_claimed(self) -> bool:
        """Whether the relation would be a slip even if no strong edit mended it."""
        link, sides, is_certain = self.link, self.sides, is_declared(self.read)
        is_cued, is_display = link.cue.role is Role.CLAIM, link.display.maths.is_display
        if self.is_wrong_answer():
            return True
        match self.form:
            case Form.REWRITING:
                may_miss = sides.are_linked and not sides.there < sides.here
                return is_certain or sides.are_alike or (may_miss and self.mend.strength >= Strength.WEAK)
            case Form.EVALUATION:
                is_worked_out = differentiates(link) or not (sides.here | sides.there)
                if sides.are_alike and not lone(sides.right) and not is_worked_out:
                    is_expansion = sides.right.op == "add" and link.cue.role in (Role.NONE, Role.CLAIM)
                    is_worked_out = is_display and (is_expansion or self.mend.strength >= Strength.WEAK)
                    is_worked_out |= is_cued and len(sides.here) > 1
                is_worked_out &= sides.are_alike or self.mend.strength > Strength.NONE
                return is_certain or is_worked_out or self._is_moment()
            case Form.RESTATEMENT if is_certain or not sides.are_alike:
                return is_certain
            case Form.RESTATEMENT:
                is_near = link.adjoins and self.mend.strength > Strength.NONE
                is_cued &= not link.cue.is_guessed and "another" not in link.moods
                is_extended = self.mend.strength is Strength.FAINT  # by a term, which words may have asked for
                return is_display and (is_cued or ((self.memory.follows_proof(link) or is_near) and not is_extended))
            case Form.IDENTITY if is_certain:
                return sides.are_alike or is_display
            case Form.IDENTITY:
                has_matrix = any(symbol.op == "real" and not symbol.is_scalar for symbol in self.claim.symbols)
                return sides.are_alike and is_display and is_cued and len(sides.here) > 1 and has_matrix
            case Form.CONSEQUENCE | Form.BOUND:
                return is_certain and ((is_cued and self.form is Form.CONSEQUENCE) or is_display)
        return False

    def _is_near_miss(self) -> bool:
        """Whether a small edit mends it, where that shows a slip and not another equation."""
        link, is_cued, is_display = self.link, self.link.cue.role is Role.CLAIM, self.link.display.maths.is_display
        if self.is_told():
            return True
        match self.form:
            case Form.REWRITING | Form.EVALUATION:
                could_be = True
            case Form.IDENTITY:
                is_property = len(symbol_names(self.claim)) == 1 and not self.is_general
                could_be = (is_cued or is_display) and not is_property and not self._cloud(counts_slight=True)
                could_be = could_be and (is_cued or self.mend.is_telling or not self.mend.is_numeric)
            case Form.CONSEQUENCE:
                is_value = not symbol_names(self.sides.right) and (link.continues or not lone(self.sides.left))
                could_be = not is_value and (
                    is_cued or self.memory.is_arguing(link) or (self._rearranges() and self.mend.is_telling)
                )
            case Form.RESTATEMENT:
                could_be = (is_display or self.sides.left.op != "real") and (is_display or is_cued)
                could_be = could_be and (is_cued or self.memory.is_arguing(link) or not self.mend.scale)
                could_be = could_be and (self.mend.is_telling or not self.mend.is_numeric)
            case _:
                could_be = False
        return could_be and self.mend.strength is Strength.STRONG

    def _is_borne_out(self) -> bool:
        """Whether it works out a moment of a stated distribution, or a derivative just below one that was proved."""
        above = self.memory.last_proved
        if self.form is not Form.EVALUATION or not all(self.read.reading.doubts.values()):
            return False
        if above is None or above.serial != self.link.serial or not differentiates(above):
            return self._is_moment() and len(self.read.reading.doubts) < 2 and "reasoned" not in self.link.moods
        return differentiates(self.link)

    def _is_moment(self) -> bool:
        """Whether a display gives a moment of stated distributions, in terms of all else that is in it."""
        known, sides = self.sides.distributed, self.sides
        return self.link.display.maths.is_display and bool(known) and sides.here - known <= sides.there

    def _evidence(self) -> Doubt | None:
        is_borne_out = self._is_borne_out()
        close = None if self.sides.here and self.sides.there else after_rounding(self.link, self.problem.claim)
        if close is not None and self.prover.seems_true(self.problem, close):
            return Doubt("it holds after rounding")
        is_of_numbers = not (self.sides.here | self.sides.there)
        doubts = (why for why in self.read.reading.doubts if not (is_of_numbers and why == MAY_BE_ROUNDED))
        slight = None if is_borne_out else next(doubts, None)
        if "loose" in self.link.moods and not (self.read.reading.used and is_declared(self.read)):
            slight = "the text says that it is not meant exactly"
            if self.mend.scale == 2 or not self.mend.is_numeric or not symbol_names(self.claim):
                return Doubt(slight)
        is_borne_out |= "hinted" in self.link.moods and not slight and self.is_wrong_answer()
        if "reasoned" in self.link.moods and not is_declared(self.read) and not is_borne_out:
            slight = slight or "its sentence gives a reason that was not read"
            if self.form is Form.IDENTITY and not self.is_told():
                return Doubt(slight)
        if recalled := self.memory.recalled_for(self.read, self.facts):
            why = f"the definition of line {recalled.place.line} may not be the one that is meant"
            names, slight = {*symbol_names(self.sides.left), lone(self.sides.left) or ""}, slight or why
            if self.form is Form.RESTATEMENT and recalled.subject not in self.knowledge.facts.reach(names):
                return Doubt(why)  # a name from another argument comes in, so this may be another definition
        if (raised := self.mend.raised) is not None and raised.name in self.knowledge.clouds:
            return Doubt(f"it may be a property of `{raised}`, of which the text says more than was read")
        is_explained = not (self.link.continues or self.link.moods.isdisjoint(("wordy", "reasoned", "lawful")))
        is_explained |= ENDLESS in self.claim.symbols
        is_dropped = self.sides.drop_a_term and self.link.is_annotated
        if (is_dropped or (self.mend.is_shift and is_explained)) and not is_declared(self.read):
            return Doubt("the text may say that two terms are equal, or that one is zero")
        if untied := self._untied_parts():
            return Doubt(untied)
        doubt = (Doubt(slight) if slight else None) or self._cloud(
            counts_slight=not (is_declared(self.read) or is_borne_out)
        )
        left, right = self.link.sides
        new = letters(right) - letters(left, *(token.inner for token in left)) - self.memory.seen
        new -= {size.name for size in self.read.reading.scope.stated_sizes}
        if new and self.link.continues and not is_declared(self.read) and not self.is_told():
            return Doubt(f"`{min(new)}` is new here")
        is_conditional = not self.link.moods.isdisjoint(("conditional", "valued"))
        is_conditional &= not self.link.continues and not differentiates(self.link)
        is_conditional &= not (self.form is Form.CONSEQUENCE and "zero" in self.link.moods)  # "it vanishes when"
        is_conditional &= not is_declared(self.read) and not any(fact.is_passing for fact in self.facts)
        if is_conditional and not (self.is_told() and self.mend.is_decisive):
            return Doubt("its sentence has a condition that was not read")
        if (
            (self.link.cue.words == "use" or ("circumstantial" in self.link.moods and self._is_of_a_name()))
            and not self.link.continues
            and not is_declared(self.read)
            and self.mend.scale == 2
        ):
            return Doubt("it may be rescaled on purpose")
        is_damped = self.link.objective is not None and "answer" in self.link.moods and self.mend.scale == 2
        if (
            "optimum" in self.link.moods
            and self.form is Form.CONSEQUENCE
            and (is_damped or self.mend.strength < Strength.WEAK)
        ):
            return Doubt("it may be the best of fewer choices", f"{spot(self.link, exact=True)} given")
        if (self.form is Form.RESTATEMENT and self._may_be_variant()) or self._is_second_value():
            return Doubt("it may be another definition", f"{spot(self.link, exact=True)} given")
        if doubt and self.link.continues and self.sides.are_alike and self.mend.scale and self._needs_conditions():
            return doubt  # equations that were read in part can leave so few cases that a whole side seems negated
        if (is_declared(self.read) and not doubt and self._is_plainly_claimed()) or self._is_near_miss():
            return self._of_special_matrix()
        if self._is_plainly_claimed():
            return doubt
        if self.link.continues:
            return Doubt("it may use something that the text does not state")
        return Doubt("it may be a condition or a definition", f"{spot(self.link, exact=True)} given")

    def _is_second_value(self) -> bool:
        """Whether a name gets a value from elsewhere, or with no cue just after one was proved for it."""
        link, last = self.link, self.memory.last_proved
        if link.continues or link.adjoins or letters(link.sides[1]) or not head(link.sides[0]):
            return False
        is_again = last is not None and last.sides[0] == link.sides[0] and not letters(last.sides[1])
        return (is_again and link.cue.role is Role.NONE) or ("another" in link.moods and not is_declared(self.read))

    def _is_of_a_name(self) -> bool:
        """Whether the left side speaks of something that the text has defined."""
        return any(part.op == "named" for part in subterms(self.problem.claim.args[0]))

    def _untied_parts(self) -> str | None:
        """A wᵢ that was read as a symbol of its own, while the text gives w a value."""
        for part in self.read.reading.origins(Origin.INFERRED):
            whole = self.knowledge.scope.meanings.get(Name(part.name.base).key) if part.holes else None
            fact = self.knowledge.facts.definition(whole.symbol.name) if whole and whole.symbol else None
            if whole and fact and not fact.unfolds and fact not in self.facts:
                return f"`{part.name.shown}` may be a part of the `{whole.name.shown}` of line {fact.place.line}"
        return None

    def _of_special_matrix(self) -> Doubt | None:
        """An identity in one matrix, which the text calls something like "the Fourier matrix"."""
        meanings = self.read.reading.used.values()
        matrices = [m for m in meanings if ONE not in self.knowledge.scope.sizes.settled(m.whole).shape]
        is_special = len(matrices) == 1 and not matrices[0].traits.isdisjoint(("unfamiliar", "restricted"))
        is_law = self.form is Form.IDENTITY or (len(symbol_names(self.claim)) == 1 and not self.mend.is_numeric)
        if is_special and is_law and not (is_declared(self.read) or self.mend.is_decisive):
            return Doubt(f"it may be a property of `{matrices[0].name.shown}`, of which symeig knows nothing")
        return None

    def _needs_conditions(self) -> bool:
        plain = {formula: fact for formula, fact in self.problem.hypotheses.items() if not fact.is_condition}
        fewer = replace(self.problem, hypotheses=plain)
        return len(plain) < len(self.problem.hypotheses) and not self.prover.seems_true(fewer, self.mend.claim)

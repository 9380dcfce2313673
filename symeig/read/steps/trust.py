"""Whether a claim that fails as read is a slip, or may be true of something that was not taken in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from symeig.core.building import named
from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.outcomes import is_random_symbol
from symeig.core.substitution import substitute
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.proof.settling import BRIEF
from symeig.proof.verdict import Status
from symeig.read.context.facts import Fact, core, symbol_names
from symeig.read.context.properties import PROPERTIES
from symeig.read.context.randomness import speaks_of_chance, usual_suppositions
from symeig.read.meaning.expressions import MAY_BE_ROUNDED
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.notation.names import Name
from symeig.read.notation.tokens import letter_of
from symeig.read.prose.cues import Role
from symeig.read.prose.vocabulary import letters as usual_letters
from symeig.read.prose.vocabulary import unsaid_properties
from symeig.read.steps.circles import is_asserted, is_being_shown
from symeig.read.steps.events import Link
from symeig.read.steps.memory import letters
from symeig.read.steps.mends import Strength
from symeig.read.steps.nearness import Case, is_declared
from symeig.read.steps.proving import Finding, Problem
from symeig.read.steps.roles import Form, differentiates, is_zero, lone
from symeig.read.steps.rounding import after_rounding

_DROPPED = 8  # hypotheses that a counterexample is tried without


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


class Trial(Case):
    """The case against one claim, weighed against all that may excuse it."""

    @property
    def is_general(self) -> bool:
        """Whether the text has said all there is to say of the symbols, or they are numbers."""
        meanings = self.read.reading.used.values()
        return self.link.cue.role is Role.CLAIM and all(
            m.origin is Origin.TEXT or m.traits or m.whole.is_scalar for m in meanings
        )

    def refutation(self) -> Finding:
        """If it can, one at which the mended step exists too: X = 0 shows little of a lost inverse."""
        if self._mend and self._mend.conditions:
            finding = self.prover.settle(self.problem.under(self._mend.conditions), BRIEF)
            if finding.verdict.status is Status.REFUTED:
                return finding
        finding = self.prover.settle(self.problem)
        if finding.verdict.status is Status.OPEN and (mended := self.mend.claim) is not None:
            others = (self.prover.settle(problem, BRIEF) for problem in self._simpler(mended))
            return next((other for other in others if other.verdict.status is Status.REFUTED), finding)
        return finding

    def _simpler(self, mended: Formula) -> Iterator[Problem]:
        """Floats break the claim under all the hypotheses, but exact numbers may not meet them all.

        So try it without those that the mended claim does not need, and then with its left side worked out.
        """
        problem, claim = self.problem, self.problem.claim
        for formula in [formula for formula, fact in problem.hypotheses.items() if not fact.is_property][-_DROPPED:]:
            fewer = replace(problem, hypotheses={f: fact for f, fact in problem.hypotheses.items() if f is not formula})
            problem = fewer if self.prover.seems_true(fewer, mended) else problem
        yield from [problem] * (problem is not self.problem)
        if claim.op == mended.op == "eq" and (left := claim.args[0]) is mended.args[0]:
            proof = self.prover.settle(replace(problem, claim=mended), BRIEF)
            if proof.verdict:
                value = named(left.name, mended.args[1], look=left.data[1]) if left.op == "real" else mended.args[1]
                plain = {f: fact for f, fact in problem.hypotheses.items() if core(f).op != "eq"}
                yield replace(problem, claim=eq(value, claim.args[1]), hypotheses=plain, definitions=proof.used)

    def holds_with(self, *more: Fact, claim: Formula | None = None) -> bool:
        subjects = {fact.subject for fact in more} - {""}
        near = self.knowledge.facts.concerning(self.claim, *(fact.formula for fact in more))
        kept = [
            fact for fact in near if fact.subject not in subjects and (fact in self.facts or not self._is_spared(fact))
        ]
        return self.prover.seems_true(
            self.prover.pose(self.claim if claim is None else claim, [*kept, *more]), hunts=True
        )

    def _is_spared(self, fact: Fact) -> bool:
        """Whether the claim was posed without a fact on purpose."""
        is_shown = is_being_shown(fact, self.link, self.knowledge.facts)
        return is_shown or fact.is_stationary or fact.formula.op == "convex"

    def follows_from(self, slip: Fact) -> bool:
        """Whether it carries a slip forward. A false identity holds only in odd cases, where much else holds too."""
        if not self.holds_with(slip):
            return False
        if slip.formula.op != "eq" or any(map(lone, slip.formula.args)):
            return True
        left, right, claim = (set(subterms(term)) for term in (*slip.formula.args, self.claim))
        if any(len(symbol_names(part)) > 1 for part in (right - left) & claim):
            return True
        found = self.prover.prove_at_once(self.claim, [*self.facts, slip])
        return bool(found and found.verdict)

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
                is_cued &= not link.cue.is_guessed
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
        close = after_rounding(self.link, self.problem.claim)
        if close is not None and self.prover.seems_true(self.problem, close):
            return Doubt("it holds after rounding")
        is_of_numbers = not (self.sides.here | self.sides.there)
        doubts = (why for why in self.read.reading.doubts if not (is_of_numbers and why == MAY_BE_ROUNDED))
        slight = None if is_borne_out else next(doubts, None)
        if "loose" in self.link.moods and not (self.read.reading.used and is_declared(self.read)):
            slight = "the text says that it is not meant exactly"
            if self.mend.scale == 2 or not self.mend.is_numeric or not self.claim.symbols:
                return Doubt(slight)
        is_borne_out |= "hinted" in self.link.moods and not slight and self.is_wrong_answer()
        if "reasoned" in self.link.moods and not is_declared(self.read) and not is_borne_out:
            slight = slight or "its sentence gives a reason that was not read"
            if self.form is Form.IDENTITY and not self.is_told():
                return Doubt(slight)
        if recalled := self.memory.recalled_for(self.read, self.facts):
            why = f"the definition of line {recalled.place.line} may not be the one that is meant"
            left, slight = {*symbol_names(self.sides.left), lone(self.sides.left) or ""}, slight or why
            if self.form is Form.RESTATEMENT and recalled.subject not in self.knowledge.facts.reach(left):
                return Doubt(why)  # a name from another argument comes in, so this may be another definition
        if (raised := self.mend.raised) is not None and raised.name in self.knowledge.clouds:
            return Doubt(f"it may be a property of `{raised}`, of which the text says more than was read")
        if untied := self._untied_parts():
            return Doubt(untied)
        doubt = (Doubt(slight) if slight else None) or self._cloud(
            counts_slight=not (is_declared(self.read) or is_borne_out)
        )
        new = letters(self.link.sides[1]) - letters(self.link.sides[0]) - self.memory.seen
        new -= {size.name for size in self.read.reading.scope.stated_sizes}
        if new and self.link.continues and not is_declared(self.read) and not self.is_told():
            return Doubt(f"`{min(new)}` is new here")
        is_conditional = "conditional" in self.link.moods and not self.link.continues and not differentiates(self.link)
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
        if "optimum" in self.link.moods and self.form is Form.CONSEQUENCE and self.mend.strength < Strength.WEAK:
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
        """Whether a name gets a value, with no word that draws it from anything, just after one was proved for it."""
        link, last = self.link, self.memory.last_proved
        is_plain = link.cue.role is Role.NONE and not (link.continues or link.adjoins or letters(link.sides[1]))
        return is_plain and last is not None and last.sides[0] == link.sides[0] and not letters(last.sides[1])

    def _is_of_a_name(self) -> bool:
        """Whether the left side speaks of something that the text has defined."""
        return any(part.op == "named" for part in subterms(self.problem.claim.args[0]))

    def _untied_parts(self) -> str | None:
        """A wᵢ that was read as a symbol of its own, while the text sets w to zero."""
        for part in self.read.reading.origins(Origin.INFERRED):
            whole = self.knowledge.scope.meanings.get(Name(part.name.base).key) if part.holes else None
            fact = self.knowledge.facts.definition(whole.symbol.name) if whole and whole.symbol else None
            if whole and fact and fact not in self.facts and any(map(is_zero, fact.formula.args)):
                return f"`{part.name.shown}` may be a part of the `{whole.name.shown}` of line {fact.place.line}"
        return None

    def _of_special_matrix(self) -> Doubt | None:
        """An identity in one matrix, which the text calls something like "the Fourier matrix"."""
        meanings = self.read.reading.used.values()
        matrices = [m for m in meanings if ONE not in self.knowledge.scope.sizes.settled(m.whole).shape]
        is_special = len(matrices) == 1 and not matrices[0].traits.isdisjoint(("unfamiliar", "restricted"))
        if is_special and self.form is Form.IDENTITY and not (is_declared(self.read) or self.mend.is_decisive):
            return Doubt(f"it may be a property of `{matrices[0].name.shown}`, of which symeig knows nothing")
        return None

    def _needs_conditions(self) -> bool:
        plain = {formula: fact for formula, fact in self.problem.hypotheses.items() if not fact.is_condition}
        fewer = replace(self.problem, hypotheses=plain)
        return len(plain) < len(self.problem.hypotheses) and not self.prover.seems_true(fewer, self.mend.claim)

    def _other_way(self) -> Doubt | None:
        for way in self.read.other_ways:
            if self.prover.agrees(self.prover.pose(way.formula, self.knowledge.facts.concerning(way.formula))):
                found = way.what.partition("`notation ")[2]
                return Doubt(f"it may hold if read {way.what}", found and "notation " + found.rstrip("`"))
        counters = {symbol: symbol + 1 for symbol in free_symbols(self.problem.claim) if symbol.op == "natural"}
        if counters and self.prover.agrees(self.problem, substitute(self.problem.claim, counters)):
            return Doubt("it may fail only at 0, and the natural numbers may be meant to start from 1")
        return None

    def _unsaid_of(self, meaning: Meaning, symbol: Term) -> Iterator[str]:
        """The usual properties that a symbol may have though the text does not give it them."""
        is_described = meaning.origin is Origin.TEXT or bool(meaning.traits - {"restricted"})
        is_described &= "unfamiliar" not in meaning.traits
        parts = list(subterms(self.problem.claim, *self.problem.hypotheses))
        is_square, is_vector = symbol.rows is symbol.columns and not symbol.is_scalar, ONE in symbol.shape
        if symbol.name in self.memory.oblong:  # only this step makes it square
            is_square = False
        is_told_apart = self.knowledge.scope.sorts.is_used(meaning.name, "transposed")
        is_told_apart &= letter_of(meaning.name.base) not in usual_letters(
            "symmetric"
        ) and not self.memory.is_mentioned("symmetric")
        is_told_apart |= any(fact.formula.op == "orthogonal" for fact in self.knowledge.facts.about(symbol.name))
        is_known = any(fact.is_property for fact in self.knowledge.facts.about(symbol.name))
        fits = {
            "symmetric": is_square and not is_told_apart,
            "positive definite": is_square and not is_told_apart,
            "diagonal": is_square and not is_told_apart,
            "positive": symbol.is_scalar,
            "unit": is_vector and not symbol.is_scalar,
            "orthonormal columns": not is_vector and symbol.T in parts,
            "idempotent": is_square and symbol.I not in parts and not is_known,
            "skew symmetric": is_square and not is_known,
        }
        for words in unsaid_properties(letter_of(meaning.name.base)):
            if fits.get(words, is_square) and (not is_described or self.memory.is_mentioned(words)):
                yield words

    def unsaid(self) -> Doubt | None:
        """One usual property under which the claim is true: of one symbol, or of all that may have it."""
        if (self.is_quoted_law and self.is_told()) or not (self.sides.are_nested or self.sides.are_linked):
            return None
        free = {s.name: s for s in free_symbols(self.problem.claim, *self.problem.hypotheses) if s.op == "real"}
        options: dict[str, list[Meaning]] = {}
        for meaning in self.knowledge.scope.meanings.values():
            name = meaning.symbol.name if meaning.symbol else ""
            if name in free and meaning.origin in (Origin.TEXT, Origin.INFERRED) and not meaning.holes:
                for words in self._unsaid_of(meaning, free[name]):
                    options.setdefault(words, []).append(meaning)
        for words, meanings in options.items():
            more = [self._supposed(meaning, words) for meaning in meanings]
            singles = [([m], [fact]) for m, fact in zip(meanings, more, strict=True)][:6]
            is_shared = words in ("symmetric", "positive definite", "positive", "orthonormal columns") and len(more) > 1
            if is_shared and len(more) > 2 and not self.holds_with(*more):  # then no fewer would do
                continue
            for those, supposed in (*singles, *[(meanings, more)] * is_shared):
                if self._is_rescued_by(supposed) and not self._is_emptied(those[0], supposed):
                    names = ", ".join(meaning.name.look for meaning in those)
                    symbols = " and ".join(f"`{meaning.symbol}`" for meaning in those)
                    verb = ("have" if those[1:] else "has") if "columns" in words else ("are" if those[1:] else "is")
                    return Doubt(
                        f"it seems to hold if {symbols} {verb} {words}", f"{spot(self.link)} assume {names}: {words}"
                    )
        return None

    def _is_emptied(self, meaning: Meaning, more: Sequence[Fact]) -> bool:
        """Whether some facts leave a symbol no value but zero, as symmetry does the N of N² = 0."""
        symbol = self.knowledge.scope.sizes.settled(meaning.whole)
        return any(fact.is_condition for fact in self.facts) and self.holds_with(*more, claim=eq(symbol, 2 * symbol))

    def _supposed(self, meaning: Meaning, words: str) -> Fact:
        return Fact(
            self.link.place, "", PROPERTIES[words](self.knowledge.scope.sizes.settled(meaning.whole)), Origin.TEXT
        )

    def _elsewhere(self) -> Doubt | None:
        """Something that the text says, and that is not in force here, from which the claim may follow."""
        sizes, is_mended = self.knowledge.scope.sizes, self.mend.strength is Strength.STRONG
        names = symbol_names(self.claim).union(*(fact.names for fact in self.facts))
        left_out = [fact for fact in self.knowledge.facts.concerning(self.claim) if fact not in self.facts]
        for fact in (fact for fact in left_out if is_being_shown(fact, self.link, self.knowledge.facts)):
            if not is_asserted(fact) and self.holds_with(fact):
                return Doubt(f"it follows from what line {fact.place.line} says, though not from the definition there")
        left_out = [fact for fact in left_out if fact.is_stationary or not self._is_spared(fact)]
        if left_out and not is_mended and self.holds_with(*left_out):
            return Doubt(f"it holds where the derivative of line {left_out[-1].place.line} is zero")
        for fact in self.facts:
            if any(self._is_rescued_by([fact.in_form(form)]) for form in fact.forms[-3:]):
                return Doubt(f"it follows from another form of line {fact.place.line}")
        defined = {fact.subject for fact in self.facts} & symbol_names(self.claim)
        for sources in self.memory.possible(self.link, names, looks_ahead=not is_declared(self.read)):
            mark = sizes.mark()
            with suppress(SymeigError):
                kept = [
                    s
                    for s in sources
                    if not (isinstance(s, Link) and differentiates(s) and self.form is Form.EVALUATION)
                ]
                more = [fact for source in kept for fact in self.memory.reread(source)]
                more = [f for f in more if not self.mend.is_numeric or f.subject in defined or not _is_equation(f)]
                more = [fact for fact in more if not (is_mended and _fixes_a_value(fact.formula))]
                more = [fact for fact in more if not (self.mend.is_telling and _equates_names(fact.formula))]
                if more and self._is_rescued_by(more):
                    sizes.undo(mark)
                    remedy = f"{spot(self.link)} assume {_as_directive(more[0].text)}" if len(more) == 1 else ""
                    return Doubt(f"it may follow from line {more[-1].place.line}", remedy)
            sizes.undo(mark)
        return None

    def _is_rescued_by(self, more: Sequence[Fact]) -> bool:
        return self.holds_with(*more) and not (self.vanishes_with(more) and self.mend.is_telling)

    def vanishes_with(self, more: Sequence[Fact] = ()) -> bool:
        """Whether some facts make an equation true only by making both of its sides zero."""
        left, right = self.sides.left, self.sides.right
        is_explicit = self.claim.op == "eq" and symbol_names(left) and symbol_names(right)
        return bool(is_explicit) and self.holds_with(*more, claim=eq(left, 3 * right))

    def _of_chance(self) -> Doubt | None:
        """What authors leave unsaid of random symbols: that others are not random, and that they are independent."""
        problem, claim = self.problem, self.problem.claim
        if problem.question and self.prover.agrees(problem):
            return Doubt(problem.question[0], f"{spot(self.link)} {problem.question[1]}")
        symbols = [s for s in free_symbols(claim, *problem.hypotheses) if is_random_symbol(s)]
        for words, more in usual_suppositions(symbols, list(problem.hypotheses)) if not is_declared(self.read) else ():
            if self.prover.seems_true(problem.under(more)) and not self.mend.is_decisive:
                return Doubt(f"it seems to hold if {words}")
        return self._of_other_law()

    def _of_other_law(self) -> Doubt | None:
        meanings = self.read.reading.used.values() if speaks_of_chance(self.claim) and not self.link.continues else ()
        if meanings and "conditioned" in self.link.moods and not any(t.text == "|" for t in self.link.sides[0]):
            return Doubt("its mean may be a conditional one")
        named = (meaning.name.shown for meaning in meanings if "named law" in meaning.traits)
        return next((Doubt(f"it may follow from the distribution of `{name}`") for name in named), None)

    def doubt(self) -> Doubt | None:
        """None if the claim is a slip."""
        checks: Sequence[Callable[[], Doubt | None]]
        is_unfounded = self.form in (Form.UNSUPPORTED, Form.BOUND) and not is_declared(self.read)
        if len(symbol_names(self.claim)) > 1 and self.is_told() and self.mend.is_decisive:
            # No misreading, and no property that is left unsaid, comes down to one sign or number.
            misread = partial(misgiving, self.link, self.read, is_read_rightly=True)
            checks = (misread, self._of_other_law, self._other_way, self._evidence, self._elsewhere)
        elif is_unfounded and not (self.is_told() or self.is_wrong_answer()):
            checks = (self._of_chance, self._evidence)
        else:
            misread, clouded = partial(misgiving, self.link, self.read), partial(self._cloud, counts_slight=False)
            checks = (self._of_chance, misread, clouded, self._other_way, self.unsaid, self._evidence, self._elsewhere)
        return next(filter(None, (check() for check in checks)), None)


def _is_equation(fact: Fact) -> bool:
    """A property that words give, as "projector" gives P² = P, is none."""
    return fact.formula.op == "eq" and r"\text{ is " not in fact.text


def _fixes_a_value(formula: Formula) -> bool:
    """Whether it is like x = 0, under which too much is true."""
    return formula.op == "eq" and formula.args[0].is_symbol and not symbol_names(formula.args[1])


def _equates_names(formula: Formula) -> bool:
    """Whether it is like x = μ, which makes a term vanish and explains no slip in it."""
    return formula.op == "eq" and all(side.is_symbol and side.columns is ONE for side in formula.args)


def _as_directive(text: str) -> str:
    return text.replace(r" \text{ is ", ": ").removesuffix("}") if r"\text{ is " in text else text

"""Whether a claim that fails as read is a slip, or may be true of something that was not taken in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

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
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.notation.tokens import letter_of
from symeig.read.prose.vocabulary import letters as usual_letters
from symeig.read.prose.vocabulary import unsaid_properties
from symeig.read.steps.case import is_declared
from symeig.read.steps.circles import is_asserted, is_being_shown
from symeig.read.steps.events import Link
from symeig.read.steps.memory import letters
from symeig.read.steps.mends import Strength
from symeig.read.steps.proving import Finding, Problem
from symeig.read.steps.roles import Form, differentiates, lone
from symeig.read.steps.weighing import Doubt, Evidence, misgiving, spot

_DROPPED = 8  # hypotheses that a counterexample is tried without


class Trial(Evidence):
    """The case against one claim, weighed against all that may excuse it."""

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
            proof = self.prover.settle(problem.claiming(mended), BRIEF)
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
        usual = unsaid_properties(letter_of(meaning.name.base))
        for words in dict.fromkeys((*usual, *filter(self._is_hinted, ("diagonal", "unit")))):
            if fits.get(words, is_square) and (not is_described or self._is_hinted(words)):
                yield words

    def _is_hinted(self, words: str) -> bool:
        return self.memory.is_mentioned(words) or (words == "diagonal" and self._may_commute())

    def _may_commute(self) -> bool:
        """Whether the text says so, or gives a matrix a property that is beyond symeig. Diagonal ones stand for any."""
        if "commuting" in self.link.moods or len(letters(*self.link.sides) & self.memory.section.commuting) > 1:
            return True
        special = (meaning.whole for meaning in self.read.reading.used.values() if "restricted" in meaning.traits)
        return any(each.rows is each.columns is not ONE for each in map(self.knowledge.scope.sizes.settled, special))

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
            is_shared = words in ("symmetric", "positive definite", "positive", "orthonormal columns")
            is_shared = (is_shared or self._is_hinted(words)) and len(more) > 1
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
        if (
            meanings
            and "conditioned" in self.link.moods
            and not any(t.text == "|" for side in self.link.sides for t in side)
        ):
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

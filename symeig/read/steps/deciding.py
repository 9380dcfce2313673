"""What becomes of a relation that has been read: it is granted, proved, refuted, or left open with the reason."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from symeig.core.errors import SymeigError
from symeig.core.existence import is_atomic, stated_conditions
from symeig.core.formulas import eq
from symeig.core.term import Formula
from symeig.proof.entries import Ground, Step
from symeig.proof.verdict import Status
from symeig.read.context.facts import Fact, core, symbol_names
from symeig.read.context.moments import named_moments
from symeig.read.meaning.guards import constrain
from symeig.read.meaning.relations import Attempt, relation
from symeig.read.meaning.scope import Origin
from symeig.read.notation.names import look_of
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import STAR, letter_of
from symeig.read.prose.cues import Role
from symeig.read.steps.bridges import conventions, named_sizes
from symeig.read.steps.case import is_declared
from symeig.read.steps.circles import is_being_shown, masking
from symeig.read.steps.events import Link
from symeig.read.steps.granting import Granter
from symeig.read.steps.memory import letters
from symeig.read.steps.mends import Strength
from symeig.read.steps.next_terms import is_next_term
from symeig.read.steps.operands import operands
from symeig.read.steps.proving import Finding, with_family_names
from symeig.read.steps.reservations import reservation, stray_facts
from symeig.read.steps.roles import Form, Sides, differentiates, form_of, is_zero, lone
from symeig.read.steps.trust import Trial
from symeig.read.steps.weighing import Doubt, misgiving

_RECENT = 3  # how many earlier slips are tried as the cause of a failure


@lru_cache(maxsize=4096)
def _functions(formula: Formula) -> tuple[str, ...]:
    return tuple(symbol.name for symbol in formula.symbols if symbol.op == "function")


def _without_asides(claim: Formula, facts: Sequence[Fact]) -> list[Fact]:
    """An equation with a function of which nothing else speaks says nothing of the other symbols in it."""
    counts = Counter(chain.from_iterable(map(_functions, (claim, *(fact.formula for fact in facts)))))
    lonely = {name for name, count in counts.items() if count == 1} - symbol_names(claim)
    return [fact for fact in facts if not (lonely and fact.is_condition and fact.names & lonely) or fact.is_stationary]


def _is_likely(finding: Finding | None) -> bool:
    """Whether numbers bear a claim out. That two things differ at random numbers says little."""
    return bool(finding and finding.claim.op != "ne" and (check := finding.verdict.spot_check) and check.trials)


class Decider(Granter):
    _bound = frozenset[str]()  # the symbols that take every value in the claim at hand, whatever is said of them

    def facts_for(self, link: Link, claim: Formula) -> list[Fact]:
        """A derivative is worked out at every point, not only where it has been set to zero."""
        facts, bound = self.facts.concerning(claim), self._bound
        if bound:
            facts = [f for f in facts if f.names.isdisjoint(bound) or (f.subject and f.subject not in bound)]
        if core(claim).op == "eq":  # few functions are convex, and that would only cost it its counterexamples
            facts = [fact for fact in facts if fact.formula.op != "convex"]
        facts = [fact for fact in facts if not is_being_shown(fact, link, self.facts)]
        is_general = differentiates(link) and not any(map(is_zero, claim.args)) and link.cue.words != "⇒"
        return _without_asides(claim, [fact for fact in facts if not (is_general and fact.is_stationary)])

    def prove(self, link: Link, claim: Formula, *, hastily: bool = False) -> Finding | None:
        return self.prover.prove(claim, self.facts_for(link, claim), hastily=hastily)

    def _prove_some_way(self, link: Link, read: Attempt, *, hastily: bool) -> Finding | None:
        families = {
            (self.scope.sizes.settled(meaning.whole), int(meaning.holes == (1,))): look_of(meaning.name, [1])
            for meaning in read.reading.used.values()
            if meaning.holes in ((0,), (1,)) and not meaning.parameters
        }
        read.term = with_family_names(read.result(), families)
        for condition in stated_conditions(read.term) if is_atomic(read.term) else ():
            is_new = all(fact.formula is not condition for fact in self.facts.concerning(condition))
            if condition.op == "differentiable" and is_new:  # an author who writes c'(t) has said so
                self.knowledge.add(Fact(link.place, "", condition, Origin.TEXT))
        found = self.prove(link, read.term, hastily=hastily)
        for way in read.other_ways if not (found and found.verdict) else ():
            if way.is_fair and (other := self.prove(link, way.formula, hastily=hastily)) and other.verdict:
                return other
        conventional = chain(self._conventions(link, read.term), named_moments(self.knowledge, read.term, link.place))
        for bridges in conventional if not (found and found.verdict) else ():
            with self._under(bridges):
                other = self.prove(link, self.scope.sizes.settled(read.term), hastily=True)
            if other and other.verdict:
                for fact in other.used:
                    if fact in bridges:
                        self.knowledge.add(fact)
                return other
            found = found or other
        for _ in named_sizes(self.scope.sizes, read.term) if not (found and found.verdict) else ():
            if (other := self.prove(link, self.scope.sizes.settled(read.term), hastily=True)) and other.verdict:
                return other
        return found

    def _prove_by_leaning(self, link: Link, claim: Formula) -> Finding | None:
        """A proof from the relation above or from those that are cited, in the place of the other equations."""
        for sources in self.leaning.choices(link):
            mark = self.scope.sizes.mark()
            more = [
                replace(fact, step=self.leaning.steps[source], source=source)
                for source in sources
                for fact in self.memory.reread(source, if_sure=True)
            ]
            subjects = {fact.subject for fact in more} - {""}
            more = [replace(fact, subject="") if len(more) > 1 else fact for fact in more]
            near = self.facts.concerning(claim, *(fact.formula for fact in more))
            kept = [
                fact for fact in near if fact.subject not in subjects and (fact.is_property or not fact.is_condition)
            ]
            is_new = any(all(fact.formula is not other.formula for other in near) for fact in more)
            is_new &= all(map(self.leaning.reads_alike, sources))
            found = self.prover.prove_at_once(self.scope.sizes.settled(claim), [*kept, *more]) if is_new else None
            if found and found.verdict:
                return found
            self.scope.sizes.undo(mark)
        return None

    def _conventions(self, link: Link, claim: Formula) -> Iterator[Sequence[Fact]]:
        names = symbol_names(claim).union(*(fact.names for fact in self.facts.concerning(claim)))
        yield from conventions(self.knowledge, names, link.place)

    @contextmanager
    def _under(self, facts: Sequence[Fact]) -> Iterator[None]:
        for fact in facts:
            self.facts.add(fact)
        try:
            yield
        finally:
            for fact in facts:
                self.facts.remove(fact)

    def _judge(self, link: Link, read: Attempt, form: Form | None = None) -> None:
        last = self.last_stated(link)
        form = form or form_of(
            link, read.result(), self.facts, is_near=last is not None or is_next_term(self.facts, read)
        )
        if form.is_claim:
            self.knowledge.latest.clear()
            constrain(read, self.knowledge.constraints)
        finding = self._prove_some_way(link, read, hastily=not form.is_claim or not all(read.reading.doubts.values()))
        if finding and finding.verdict and (stray := stray_facts(self.knowledge, link, finding)):
            with self.facts.hiding(stray):
                general = self._prove_some_way(link, read, hastily=False)
            finding = general if general and general.verdict else finding
        leaning = None
        if not (finding and finding.verdict) and form not in (Form.UPDATE, Form.NAMING):
            finding = (leaning := self._prove_by_leaning(link, read.result())) or finding
        if finding and finding.verdict and (masks := masking(link, finding, self.prover)) and not leaning:
            with self.facts.hiding(masks):
                self._judge(link, read, form)
        elif finding and finding.verdict and (doubt := reservation(self.knowledge, link, read, finding)):
            self.leave_open(link, read, doubt, finding.problem)
        elif finding and finding.verdict:
            self.record(link, finding.verdict, read, finding)
            self.memory.last_proved = link
            self.note_proved(link, finding)
            if (
                leaning
                and not link.continues
                and link.sign.text == "="
                and any(fact not in self.facts for fact in leaning.used)
            ):
                self.keep_in_force(link, read)
        elif not form.is_claim and not _is_likely(finding):
            if finding or not self._is_disguised_slip(link, read, form):
                self.lay_down(link, read, form)
        elif finding:
            if not self._compare_with_last(link):
                self._undecided(link, read, form, finding)
        else:
            with self._on_trial(link, read, form) as trial:
                self._accuse(link, read, form, trial)

    @contextmanager
    def _on_trial(self, link: Link, read: Attempt, form: Form) -> Iterator[Trial]:
        """A symbol that may be random is constant meanwhile, unless that leaves nothing of a plain slip but 0 = 0."""
        claim = read.result()
        conventional = chain(self._conventions(link, claim), named_moments(self.knowledge, claim, link.place))
        with self._under(next(conventional, ())):
            new = partial(Trial, self.memory, self.prover, link, read, form, self.facts_for(link, claim))
            with self.prover.with_constants():
                trial = new()
                is_emptied = bool(trial.problem.question) and trial.vanishes_with()
            if is_emptied and (with_chance := new()).mend.is_decisive:
                yield with_chance
            else:
                with self.prover.with_constants():
                    yield trial

    def _is_disguised_slip(self, link: Link, read: Attempt, form: Form) -> bool:
        """Refute what looks like a condition or a new definition, if it is a small edit from what follows already."""
        claim = read.result()
        is_familiar = (letters(link.sides[0]) ^ letters(link.sides[1])) <= self.memory.seen or Sides(
            claim, self.facts
        ).are_alike
        if form in (Form.UPDATE, Form.NAMING) or not is_familiar:
            return False
        with self._on_trial(link, read, form) as trial:
            return (
                (trial.is_told() or trial.is_wrong_answer()) and not trial.doubt() and self._refute(link, read, trial)
            )

    def _refute(self, link: Link, read: Attempt, trial: Trial) -> bool:
        finding = trial.refutation()
        if finding.verdict.status is Status.REFUTED:
            self._fold(link, self.record(link, finding.verdict, read, finding), trial)
            self.suspects.add(link)
        return finding.verdict.status is Status.REFUTED

    def _undecided(self, link: Link, read: Attempt, form: Form, finding: Finding) -> None:
        verdict = finding.verdict
        is_sure = is_declared(read) and not verdict.reason.startswith("the hypotheses contradict")
        if verdict.status is Status.ILL_FORMED and is_sure and not read.reading.doubts and not link.doubts:
            self._fold(link, self.record(link, verdict, read, finding), None)
            return
        self.record(link, replace(verdict, status=Status.OPEN), read, finding)
        self.take_on_trust(link, read, form)

    def _accuse(self, link: Link, read: Attempt, form: Form, trial: Trial) -> None:
        """Judge a claim that floats break."""
        is_carried = self._is_off_alike(trial)
        doubt = None if is_carried and not misgiving(link, read) else trial.doubt()
        if doubt is None:
            if self._refute(link, read, trial):
                return
            doubt = Doubt("no exact counterexample was found")
        is_near_miss = (
            not link.continues and form not in (Form.UNSUPPORTED, Form.BOUND) and trial.mend.strength is Strength.STRONG
        )
        if (
            form in (Form.CONSEQUENCE, Form.IDENTITY)
            and link.cue.role is Role.NONE
            and doubt.remedy.endswith(" given")
            and not is_near_miss
        ):
            self.lay_down(link, read, Form.DEFINITION if lone(read.result().args[0]) else Form.CONDITION)
            return
        self.leave_open(link, read, Doubt(f"it does not follow as read, but {doubt.why}", doubt.remedy), trial.problem)
        is_suspect = is_near_miss or (doubt.why.startswith("it seems to hold") and form is not Form.CONSEQUENCE)
        self.suspects |= {link} if is_suspect or (link.continues and trial.is_told()) else set()
        if is_suspect:
            self.knowledge.possible.append(link)
        else:
            self.take_on_trust(link, read, form, is_false=True)

    def _is_off_alike(self, trial: Trial) -> Link | None:
        """The earlier slip by just as much as which a claim is off."""
        claim = self.scope.sizes.settled(trial.claim)
        for link, _, slip in self.slips[: -_RECENT - 1 : -1] if claim.op == "eq" else ():
            slip = self.scope.sizes.settled(slip) if slip is not None else None
            if (
                slip is not None
                and slip.op == "eq"
                and slip.args[0].shape == claim.args[0].shape
                and symbol_names(slip) & symbol_names(claim)
            ):
                (left, right), (one, other) = claim.args, slip.args
                alike = eq(left - right, other - one if link.sides[1] == trial.link.sides[0] else one - other)
                if self.prover.seems_true(self.prover.pose(alike, self.facts_for(trial.link, alike))):
                    return link
        return None

    def _fold(self, link: Link, step: "Step", trial: Trial | None) -> None:
        """Note a slip, and fold it under an earlier one that it only carries forward."""
        alike = self._is_off_alike(trial) if trial else None
        for earlier, cause, slip in self.slips[: -_RECENT - 1 : -1]:
            if trial and slip is not None:
                is_carried = earlier is alike or (
                    not alike and not link.continues and trial.follows_from(Fact(earlier.place, "", slip, Origin.TEXT))
                )
            else:
                is_carried = slip is None and (
                    link.before is earlier
                    or (cause.verdict.reason == step.verdict.reason and link.order - earlier.order < 4)
                )
            if is_carried:
                self.steps[-1] = step = replace(step, carries=cause.carries or cause)
                break
        self.slips.append((link, step, trial.claim if trial else None))

    def _prove_by_operands(self, link: Link) -> bool:
        """Prove "sup a = sup b" by a = b, for every value of what the operator binds. So too after "L = sup a"."""
        last = self.last_stated(link) if link.sign.text == "=" else None
        with suppress(SymeigError):
            for found in operands(link.with_sides(last.sides[1], link.sides[1]) if last else link):
                mark, self._bound = self.scope.sizes.mark(), self.knowledge.names_in(found.bound)
                try:
                    read = relation(self.scope, parse(found.link.sides[0]), link.sign.text, parse(found.link.sides[1]))
                    finding = self._prove_some_way(found.link, read, hastily=False) if read.is_sure else None
                finally:
                    self._bound = frozenset()
                if finding and finding.verdict:
                    self.knowledge.keep(read.reading)
                    note = Ground(f"both sides take the same `{found.operator}`, so what it acts on was compared")
                    self.record(link, finding.verdict, read, finding, after=last, notes=[note])
                    self.memory.last_proved = link
                    return True
                self.scope.sizes.undo(mark)
        return False

    def _compare_with_last(self, link: Link) -> bool:
        """Judge "L = c" by "b = c", where "L = b" came just before and L is beyond symeig."""
        if not link.given and self._prove_by_operands(link):
            return True
        if not (last := self.last_stated(link)) or link.sign.text != "=" or link.given:
            return False
        mark = self.scope.sizes.mark()
        with suppress(SymeigError):
            read = relation(self.scope, parse(last.sides[1]), "=", parse(link.sides[1]))
            if read.term is not None and not read.reading.is_narrowed and symbol_names(read.term):
                self._doubt_star(read, link)
                self.knowledge.keep(read.reading)
                if self._judge_rewriting(link, last, read):
                    return True
        self.scope.sizes.undo(mark)
        return False

    def _judge_rewriting(self, link: Link, last: Link, read: Attempt) -> bool:
        rewriting = link.with_sides(last.sides[1], link.sides[1], before=last)
        if finding := self._prove_some_way(rewriting, read, hastily=False):
            is_suspect = last in self.knowledge.possible[-3:] or any(slip is last for slip, *_ in self.slips[-_RECENT:])
            if finding.verdict and not is_suspect:
                self.record(link, finding.verdict, read, finding, after=last)
                self.memory.last_proved = link
            return bool(finding.verdict) and not is_suspect
        if link.serial != last.serial and link.cue.role is not Role.CLAIM:
            return False
        trial = Trial(self.memory, self.prover, rewriting, read, Form.RESTATEMENT, self.facts_for(link, read.result()))
        return not trial.problem.question and not trial.doubt() and self._refute(link, read, trial)

    def _answers(self, link: Link, read: Attempt, *, is_definition: bool) -> bool:
        """Judge "ŵ = …" or "XᵀXŵ = …" as a claim, where the derivative by w has just been set to zero."""
        if link.given or link.continues or link.sign.text != "=":
            return False
        formula = read.result()
        new = [m for m in read.reading.introduced.values() if m.symbol is not None and not m.holes]
        is_marked = len(new) == 1 and (new[0].name.base.startswith(r"\hat") or new[0].name.above == (STAR,))  # ŵ or w*
        is_definition |= len(new) == 1 and self.scope.sizes.settled(new[0].whole) is formula.args[0]
        if not (is_definition or is_marked):
            return False
        is_number = is_definition and self.memory.is_arguing(link) and not symbol_names(formula.args[-1])
        stationary = [
            fact for fact in (self.facts if is_number else self.facts.concerning(formula)) if fact.is_stationary
        ]
        answer = formula.args[0] if is_definition or not is_marked else self.scope.sizes.settled(new[0].whole)
        is_solved = not link.moods.isdisjoint(("zero", "optimum"))
        is_cued = link.cue.role in (Role.NONE, Role.CLAIM) or (link.cue.words in ("at", "when", "by") and is_solved)
        if not (stationary and is_cued) or answer.op != "real":
            return False
        base = next((m.name.base for m in read.reading.used.values() if m.symbol and m.symbol.name == answer.name), "")
        names = self.facts.sources(stationary[-1].names)
        for meaning in list(self.scope.meanings.values()):
            is_alike = letter_of(meaning.name.base) == letter_of(base) and not meaning.holes and not meaning.parameters
            is_alike &= is_definition or meaning.name.below == new[0].name.below
            if (
                is_alike
                and meaning.symbol
                and meaning.symbol.name in names - symbol_names(formula)
                and self.facts.sources(symbol_names(formula) - {answer.name}) <= names
            ):
                answer, variable = self.scope.sizes.alike(answer, meaning.symbol)
                if answer.shape == variable.shape:
                    same = self.knowledge.add(Fact(link.place, "", eq(answer, variable), Origin.TEXT, answer.name))
                    self.memory.last_drawn = link
                    self._judge_answer(link, read, [same, *stationary], answer.name)
                    return True
        return False

    def _judge_answer(self, link: Link, read: Attempt, equations: Sequence[Fact], name: str = "") -> None:
        """Afterwards the answer stands in the place of the equations that it solves."""
        self._judge(link, read, Form.CONSEQUENCE)
        for fact in (*equations, *self.facts.about(name or lone(read.result().args[0]) or "")):
            is_kept = fact.origin is Origin.DIRECTIVE or fact.is_property or (fact.unfolds and not name)
            if fact in self.facts and not is_kept:
                self.knowledge.retire(fact)
        self.assume(link, read)

    def _doubt_star(self, read: Attempt, link: Link) -> None:
        if "complex" in link.moods and any(meaning.name.above == (STAR,) for meaning in read.reading.used.values()):
            read.reading.doubt("a star may be a conjugate")

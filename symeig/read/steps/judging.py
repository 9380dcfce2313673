"""One relation to one step: it is granted, proved, refuted, or left open with the reason."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from symeig.core.counts import linear
from symeig.core.errors import ShapeError, SymeigError
from symeig.core.existence import is_atomic, stated_conditions
from symeig.core.formulas import eq
from symeig.core.term import ONE, Formula
from symeig.proof.entries import Step
from symeig.proof.verdict import Status, Verdict
from symeig.read.context.defining import definition, given_relation, subject
from symeig.read.context.directives import general_variables, restrict
from symeig.read.context.facts import Fact, next_serial, symbol_names
from symeig.read.errors import Reused, reason_of
from symeig.read.evidence.sorts import Weight
from symeig.read.evidence.usage import all_names
from symeig.read.meaning.guards import constrain
from symeig.read.meaning.relations import Attempt, attempt, relation, values
from symeig.read.meaning.scope import Key, Meaning, Origin
from symeig.read.notation.names import look_of
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import DEFINING, STAR, TOP, Token, letter_of
from symeig.read.prose.cues import Role
from symeig.read.steps.bridges import conventions, named_sizes
from symeig.read.steps.granting import Granter
from symeig.read.steps.mends import Strength, rewritings
from symeig.read.steps.outline import Link
from symeig.read.steps.proving import Finding, with_family_names
from symeig.read.steps.roles import Form, differentiates, form_of, is_zero, lone
from symeig.read.steps.trust import Doubt, Trial, is_declared, misgiving, spot

_TRIES = 3  # at reading a relation whose letters are reused
_RECENT = 3  # how many earlier slips are tried as the cause of a failure


def _only_counts(formula: Formula) -> bool:
    """Whether it only says which indices or sizes are meant, as i ≠ j and n > p do."""
    return bool(formula.symbols) and all(linear(side) is not None for side in formula.args)


class Judge(Granter):
    def take(self, link: Link) -> None:
        mark, before, start = self.scope.sizes.mark(), len(self.steps), next_serial()
        self.last_meanings = []
        try:
            self._take(link)
        except Exception as error:
            self.scope.sizes.undo(mark)
            try:
                if len(self.steps) == before and not self._compare_with_last(link):
                    self._unread(link, error)
            except Exception as second:
                self.scope.sizes.undo(mark)
                self._unread(link, second)
        if (
            len(self.steps) > before
            and self.steps[-1].status is Status.REFUTED
            and not self.facts.newest(lambda fact: fact.serial > start)
        ):
            self.scope.sizes.undo(mark)  # a slip must not make later matrices square
        self.go_on(link, self.steps[-1] if len(self.steps) > before else None)

    def _keys(self, *trees: Node) -> list[Key]:
        """The keys of the meanings that the text alone has given the names in some trees."""
        found = (meaning for tree in trees for name in all_names(tree) for meaning, _ in self.scope.find(name))
        return list(dict.fromkeys(meaning.name.key for meaning in found if meaning.origin is not Origin.DIRECTIVE))

    def _drop_reused(self, left: Node, right: Node) -> None:
        """A letter that was a number and is now plainly a vector, or the other way round, is a new symbol."""
        for key in self._keys(left, right):
            meaning = self.scope.meanings[key]
            is_old = meaning.depth < self.knowledge.depth
            if (
                meaning.origin is Origin.INFERRED
                and not meaning.holes
                and (is_old or (meaning.sort and not meaning.parameters))
            ):
                sort = self.scope.sorts.of(meaning.name)
                if sort.weight >= Weight.USE and sort.is_array == self.scope.sizes.settled(meaning.whole).is_scalar:
                    self.knowledge.forget(key)

    def _take(self, link: Link, tries: int = _TRIES) -> None:
        left, right = map(parse, link.sides)
        self.end_old_arguments(link)
        self._drop_reused(left, right)
        if tries == _TRIES:
            self.memory.recall(link)
        self.set_to_zero(link)
        known = [self.scope.meanings[key] for key in self._keys(left, right)]
        shapes = {m.symbol.name: self.scope.sizes.settled(m.whole).shape for m in known if m.symbol is not None}
        self.memory.oblong = {
            name for name, (rows, columns) in shapes.items() if rows is not columns and self.facts.mention(name)
        }
        read, is_granted = self._read(link, left, right)
        if isinstance(read.problem, Reused) and read.problem.key in self._keys(left, right) and tries:
            self.knowledge.forget(read.problem.key)
            return self._take(link, tries - 1)
        if isinstance(read.problem, ShapeError) or (read.reading.is_narrowed and not is_granted):
            if self._misfit(link, read, left, right):
                return None
            if tries and read.problem and not link.continues and self._rebind(link, left, right):
                return self._take(link, 0)
            if (
                read.problem
                or link.continues
                or symbol_names(read.result().args[0]) == symbol_names(read.result().args[-1])
            ):
                problem = read.problem or "a product fits only if a matrix in it is a vector"
                self.cloud_unread(link)
                return self.leave_open(link, read, Doubt(f"its shapes do not fit as read: {problem}"))
        restrict(read, link.chain.guards, link.given.whole if link.given else ())
        self._doubt_star(read, link)
        self.last_meanings = list(read.reading.used.values())
        if is_granted:
            if not self._answers(link, read):
                self.grant(link, read, general_variables(self.scope, link.given.whole) if link.given else ())
        elif not _only_counts(read.result()):
            self.knowledge.keep(read.reading)
            self._judge(link, read)
        return None

    def _read(self, link: Link, left: Node, right: Node) -> tuple[Attempt, bool]:
        """The reading, and whether the relation is granted whatever it says."""
        sign = link.sign.text
        if link.given:
            general_variables(self.scope, link.given.whole)
        if sign in DEFINING and not link.given and (subject(left) is None or link.continues) and subject(right):
            sign = "=:"
        if link.given or (sign in DEFINING and (not link.continues or sign == "=:")):
            return given_relation(self.knowledge, left, sign, right), True
        may_define = sign in ("=", r"\equiv") and not link.continues and not link.chain.listed and self._is_free(left)
        if may_define and (read := definition(self.knowledge, left, right, is_explicit=False)):
            return read, True
        return relation(self.scope, left, "=" if sign in DEFINING else sign, right), False

    def _is_free(self, side: Node) -> bool:
        """Whether no equation ties the name with which a side starts."""
        symbols = (self.scope.meanings[key].symbol for key in self._keys(*side.factors[:1]))
        return not any(fact.is_condition for symbol in symbols if symbol for fact in self.facts.about(symbol.name))

    def _doubt_star(self, read: Attempt, link: Link) -> None:
        if "complex" in link.moods and any(meaning.name.above == (STAR,) for meaning in read.reading.used.values()):
            read.reading.doubt("a star may be a conjugate")

    def _rebind(self, link: Link, left: Node, right: Node) -> bool:
        """Forget the fewest names that make the shapes fit: their letters may stand for new things."""
        keys = self._keys(left, right)
        meanings = {key: self.scope.meanings[key] for key in keys}
        inferred = [key for key, m in meanings.items() if m.origin is Origin.INFERRED or m.depth < self.knowledge.depth]
        own = self._keys(*left.factors[:1]) if subject(left) and link.cue.role is not Role.CLAIM else []
        for chosen in filter(None, (own, *([key] for key in inferred[:6]), inferred)):
            hidden, mark = {key: self.scope.meanings.pop(key) for key in chosen}, self.scope.sizes.mark()
            try:
                fits = self._read(link, left, right)[0].term is not None
            finally:
                self.scope.meanings |= hidden
                self.scope.sizes.undo(mark)
            if fits:
                for key in chosen:
                    self.knowledge.forget(key)
                return True
        return False

    def _misfit(self, link: Link, read: Attempt, left: Node, right: Node) -> bool:
        """Record shapes that do not fit, if that is sure to be a slip."""
        if doubt := misgiving(link, read):
            if is_declared(read):
                self.leave_open(link, read, Doubt(f"{read.problem}, but {doubt.why}"))
            return is_declared(read)
        if any("resized" in meaning.traits for meaning in read.reading.used.values()):
            return False
        for way in read.other_ways:
            if not is_declared(read) or self.prover.agrees(
                self.prover.pose(way.formula, self.facts.concerning(way.formula))
            ):
                remedy = way.what.partition("`notation ")[2].rstrip("`")
                self.leave_open(
                    link,
                    read,
                    Doubt(f"{read.problem}, but it may hold if read {way.what}", remedy and f"notation {remedy}"),
                )
                return True
        mend, fits = self._rewritten(link, read, left, right)
        is_sized = all(self._is_sure_of(meaning) for meaning in read.reading.used.values())
        is_sure = is_declared(read)
        is_written = all(
            m.origin is Origin.TEXT and m.depth == self.knowledge.depth for m in read.reading.used.values()
        )
        is_sure = (is_sure and not read.reading.doubts) or (
            is_written and differentiates(link) and "multiply" in str(read.problem)
        )
        is_sure |= (
            link.continues and all(read.reading.doubts.values()) and self._is_number_against_vector(read, left, right)
        )
        if not (mend or ((is_sure or (is_sized and fits and not read.reading.doubts)) and read.problem)):
            return False
        problem = str(read.problem or "the shapes fit only if a matrix is a vector")
        step = self.record(link, Verdict(Status.ILL_FORMED, None, problem), read, mend=mend)
        self._fold(link, step, None)
        return True

    def _is_sure_of(self, meaning: Meaning) -> bool:
        """Whether the text leaves no doubt that a symbol is a number, a column or a matrix."""
        if "complex" in meaning.traits or (meaning.origin is Origin.TEXT and meaning.depth < self.knowledge.depth):
            return False
        if meaning.origin is not Origin.INFERRED or meaning.sort is None or meaning.sort.shape == "scalar":
            return True
        is_column = meaning.sort.shape == "vector" and self.scope.sorts.is_column(meaning.name)
        return is_column or (meaning.sort.shape != "vector" and meaning.sort.weight >= Weight.USE)

    def _is_number_against_vector(self, read: Attempt, left: Node, right: Node) -> bool:
        """Whether one side is a number and the other a vector, though both are made of the same vector."""
        if read.reading.is_differentiating:
            return False
        mark = self.scope.sizes.mark()
        with suppress(SymeigError):
            (one, other), _ = values(self.scope, [left, right])
            self.scope.sizes.undo(mark)
            shared = {node.text for node in left.walk()} & {node.text for node in right.walk()}
            is_firm = any(
                m.name.base in shared
                and not m.name.below
                and m.sort
                and m.sort.shape == "vector"
                and m.sort.weight >= Weight.USE
                for m in read.reading.used.values()
            )
            return is_firm and one.is_scalar != other.is_scalar and ONE in one.shape and ONE in other.shape
        return False

    def _fits(self, side: Node) -> bool:
        mark = self.scope.sizes.mark()
        read = attempt(self.scope, lambda reading: reading.value(side))
        self.scope.sizes.undo(mark)
        return read.term is not None and not read.reading.is_narrowed

    def _rewritten(self, link: Link, read: Attempt, left: Node, right: Node) -> tuple[str, bool]:
        """A transposition or an order under which the step is proved, and whether any makes its shapes fit."""
        sizes, fits = self.scope.sizes, False
        mark = sizes.mark()
        if not is_declared(read) and relation(self.scope, left, link.sign.text, _transposed(right)).term is not None:
            sizes.undo(mark)
            return "", False  # few authors keep rows and columns apart at all times
        broken = [side for side in (left, right) if not self._fits(side)]
        for new_left, new_right in rewritings(left, right):
            fits |= any(
                old in broken and new is not old and self._fits(new)
                for old, new in ((left, new_left), (right, new_right))
            )
            other = relation(self.scope, new_left, link.sign.text, new_right)
            if other.term is not None and not other.reading.is_narrowed:
                fits = True
                if (finding := self.prove(link, other.term, hastily=True)) and finding.verdict:
                    sizes.undo(mark)
                    return f"the step holds as `{finding.verdict.claim}`", True
            sizes.undo(mark)
        return "", fits

    def facts_for(self, link: Link, claim: Formula) -> list[Fact]:
        """A derivative is worked out at every point, not only where it has been set to zero."""
        facts = self.facts.concerning(claim)
        is_general = differentiates(link) and not any(map(is_zero, claim.args)) and link.cue.words != "⇒"
        return [fact for fact in facts if not (is_general and fact.is_stationary)]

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
        for bridges in self._conventions(link, read.term) if not (found and found.verdict) else ():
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

    def _conventions(self, link: Link, claim: Formula) -> Iterator[Sequence[Fact]]:
        names = symbol_names(claim).union(*(fact.names for fact in self.facts.concerning(claim)))
        return conventions(self.knowledge, names, link.place)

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
        form = form or form_of(link, read.result(), self.facts, is_near=last is not None)
        if form.is_claim:
            self.knowledge.latest.clear()
            constrain(read, self.knowledge.constraints)
        finding = self._prove_some_way(link, read, hastily=not form.is_claim or not all(read.reading.doubts.values()))
        if finding and finding.verdict:
            self.record(link, finding.verdict, read, finding)
            self.memory.last_proved = link
            self.note_proved(link, finding)
        elif not form.is_claim and not (finding and finding.verdict.spot_check and finding.verdict.spot_check.trials):
            self.lay_down(link, read, form)
        elif finding:
            if not self._compare_with_last(link):
                self._undecided(link, read, form, finding)
        else:
            with self._under(next(self._conventions(link, read.result()), ())), self.prover.with_constants():
                self._accuse(link, read, form)

    def _undecided(self, link: Link, read: Attempt, form: Form, finding: Finding) -> None:
        verdict = finding.verdict
        is_sure = is_declared(read) and not verdict.reason.startswith("the hypotheses contradict")
        if verdict.status is Status.ILL_FORMED and is_sure and not read.reading.doubts and not link.doubts:
            self._fold(link, self.record(link, verdict, read, finding), None)
            return
        self.record(link, replace(verdict, status=Status.OPEN), read, finding)
        self.take_on_trust(link, read, form)

    def _accuse(self, link: Link, read: Attempt, form: Form) -> None:
        """Judge a claim that floats break."""
        trial = Trial(self.memory, self.prover, link, read, form, self.facts_for(link, read.result()))
        is_carried = self._is_off_alike(trial)
        doubt = None if is_carried and not misgiving(link, read) else trial.doubt()
        if doubt is None:
            finding = trial.refutation()
            if finding.verdict.status is Status.REFUTED:
                self._fold(link, self.record(link, finding.verdict, read, finding), trial)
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
        if is_near_miss or (doubt.why.startswith("it seems to hold") and form is not Form.CONSEQUENCE):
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
                    not alike and not link.continues and trial.holds_with(Fact(earlier.place, "", slip, Origin.TEXT))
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

    def _compare_with_last(self, link: Link) -> bool:
        """Judge "L = c" by "b = c", where "L = b" came just before and L is beyond symeig."""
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
                self.record(link, finding.verdict, read, finding)
                self.memory.last_proved = link
            return bool(finding.verdict) and not is_suspect
        if link.serial != last.serial and link.cue.role is not Role.CLAIM:
            return False
        trial = Trial(self.memory, self.prover, rewriting, read, Form.RESTATEMENT, self.facts_for(link, read.result()))
        if (
            trial.problem.question
            or trial.doubt()
            or (found := trial.refutation()).verdict.status is not Status.REFUTED
        ):
            return False
        self._fold(link, self.record(link, found.verdict, read, found), trial)
        return True

    def _answers(self, link: Link, read: Attempt) -> bool:
        """Judge "ŵ = …" as a claim, where the derivative by w has just been set to zero."""
        formula = read.result()
        stationary = [fact for fact in self.facts.concerning(formula) if fact.is_stationary]
        answer = formula.args[0]
        if (
            link.given
            or not stationary
            or answer.op != "real"
            or link.cue.role not in (Role.NONE, Role.CLAIM)
            or link.sign.text != "="
        ):
            return False
        base, names = link.sides[0][0].text, self.facts.sources(stationary[-1].names)
        for meaning in list(self.scope.meanings.values()):
            is_alike = letter_of(meaning.name.base) == letter_of(base) and not meaning.holes and not meaning.parameters
            if (
                is_alike
                and meaning.symbol
                and meaning.symbol.name in names - symbol_names(formula)
                and self.facts.sources(symbol_names(formula.args[1])) <= names
            ):
                answer, variable = self.scope.sizes.alike(answer, meaning.symbol)
                if answer.shape == variable.shape:
                    same = self.knowledge.add(Fact(link.place, "", eq(answer, variable), Origin.TEXT, answer.name))
                    self.memory.last_drawn = link
                    self._judge(link, read, Form.CONSEQUENCE)
                    for fact in (same, *stationary, *self.facts.about(answer.name)):
                        if fact in self.facts and fact.origin is not Origin.DIRECTIVE and not fact.is_property:
                            self.knowledge.retire(fact)
                    self.assume(link, read)
                    return True
        return False

    def _unread(self, link: Link, error: Exception) -> None:
        self.cloud_unread(link)
        remedy = getattr(error, "remedy", "")
        remedy = f"{spot(link)} {remedy}" if remedy.startswith("let") else remedy
        self.record(link, Verdict(Status.UNREAD, None, reason_of(error)), remedy=remedy)


def _transposed(side: Node) -> Node:

    return Node("sum", "", (Node("product", "", (Node("group", "(", (side,), (Token("SCRIPT", "^", (TOP,)),)),)),))

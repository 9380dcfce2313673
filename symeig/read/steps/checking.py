"""Checking the statements of a document, as steps of a derivation."""

from collections.abc import Sequence
from dataclasses import replace

from symeig.core.errors import SymeigError
from symeig.core.existence import is_atomic, stated_conditions
from symeig.core.formulas import eq
from symeig.core.substitution import substitute
from symeig.core.term import Formula, free_symbols
from symeig.proof.derivation import Derivation
from symeig.proof.entries import Role, Step
from symeig.proof.verdict import Status, Verdict
from symeig.read.context.statements import Forgetting, Kind, Statement
from symeig.read.errors import reason_of
from symeig.read.meaning.sizes import Lettering
from symeig.read.steps.abbreviations import Abbreviations, abbreviating, with_family_names
from symeig.read.steps.retiring import retirements
from symeig.read.steps.suspicion import Circumstances, names

_IF_A_CONDITION = "mark that `given` if it is a condition"
_FOLDING = (1,)  # efforts: folding changes no verdict, so it is not worth a long search
_RECENT = 3  # how many earlier slips, or possible conditions, are tried as the cause of a failure


class Checker:
    def __init__(self, derivation: Derivation, lettered: Lettering, *, text_says_more: bool) -> None:
        self.derivation, self.lettered, self.text_says_more = derivation, lettered, text_says_more
        self.circumstances, self.abbreviations = Circumstances(), Abbreviations()
        self._abbreviating: set[int] = set()
        self.conditions: list[Step] = []  # failed, but may be laid down by the author
        self._smooth: set[Formula] = set()
        self._impossibles: dict[str, Step] = {}  # the first step whose sides never exist, for each reason
        self.slips: list[tuple[Statement, Step]] = []

    def run(self, statements: Sequence[Statement | Forgetting]) -> None:
        said = [statement for statement in statements if isinstance(statement, Statement)]
        self._abbreviating = abbreviating(said)
        for each in said:
            if each.kind is Kind.HYPOTHESIS and each.formula is not None:
                self.lettered.keep(each.formula)
        retiring = retirements(statements)
        for number, statement in enumerate(statements):
            if isinstance(statement, Forgetting):
                self._forget(statement)
                continue
            try:
                self._check(statement)
            except Exception as error:
                self._record(statement, Status.UNREAD, reason_of(error))
                if statement.kind is Kind.HYPOTHESIS and statement.formula is not None:
                    statement.clouds = frozenset(names(statement.formula))
            self.circumstances.note(statement)
            self.derivation.forget(*map(self.lettered, retiring.get(number, ())))

    def _forget(self, forgetting: Forgetting) -> None:
        name = forgetting.symbol.name
        self.derivation.forget(self.lettered(forgetting.symbol))
        self._smooth = {condition for condition in self._smooth if name not in names(condition)}
        self.circumstances.forget(name)
        self.abbreviations.forget(name)
        self.conditions = [step for step in self.conditions if step.claim is not None and name not in names(step.claim)]
        self.slips = [
            (s, step) for s, step in self.slips[-_RECENT:] if step.claim is None or name not in names(step.claim)
        ]

    def _record(self, statement: Statement, status: Status, reason: str, claim: Formula | None = None) -> Step:
        role = Role.DEFINITION if status is Status.GIVEN else Role.CLAIM
        verdict = Verdict(status, claim, reason)
        step = Step(verdict, statement.place, role, text=statement.text, continues=statement.continues)
        return self.derivation.record(step)

    def _check(self, statement: Statement) -> None:
        formula = self.lettered(statement.formula) if statement.formula is not None else None
        if statement.kind is Kind.MISFIT:
            self._misfit(statement)
        elif formula is None:
            self._record(statement, Status.UNREAD, statement.problem)
        elif statement.kind is Kind.DEFINITION:
            self._record(statement, Status.GIVEN, "", formula)
        elif statement.kind is Kind.HYPOTHESIS:
            if id(statement) in self._abbreviating and self.abbreviations.define(formula):
                self._record(statement, Status.GIVEN, "", formula)
            else:
                self.derivation.assume(self._whole(formula), place=statement.place, text=statement.text)
            self.circumstances.assume(formula)
        else:
            self._claim(statement, formula)

    def _whole(self, formula: Formula) -> Formula:
        return self.abbreviations.written_out(self.lettered(formula))

    def _other_ways(self, statement: Statement) -> str | None:
        """Why the failure of the usual reading does not settle the matter."""
        for way in statement.other_ways:
            if (status := self.derivation.check(self._whole(way.formula)).status) is not Status.REFUTED:
                return f"it {'holds' if status is Status.PROVED else 'may hold'} if read {way.what}"
        return None

    def _doubt(self, statement: Statement) -> str | None:
        return next(iter(statement.doubts), None) or self._unsaid(statement)

    def _unsaid(self, statement: Statement) -> str | None:
        if statement.rests_on_text and self.text_says_more:
            return "the text may say more of these symbols than symeig took in; `let` would declare all of it"
        return None

    def _misfit(self, statement: Statement) -> None:
        if why := self._doubt(statement) or self._other_ways(statement):
            self._record(statement, Status.OPEN, f"suspect: {statement.problem}, but {why}")
        else:
            self._slip(statement, self._record(statement, Status.ILL_FORMED, statement.problem))

    def _claim(self, statement: Statement, formula: Formula) -> None:
        fair = [self._whole(way.formula) for way in statement.other_ways if way.is_fair]
        families = {(self.lettered(whole), axis): look for (whole, axis), look in statement.families.items()}
        claim = self._whole(with_family_names(formula, families))
        if fair and not self.derivation.check(claim):
            claim = next((other for other in fair if self.derivation.check(other)), claim)
        self._assume_smoothness(statement, claim)
        step = self.derivation.show(claim, place=statement.place, text=statement.text, continues=statement.continues)
        if step.status is Status.ILL_FORMED:
            self._impossible(statement, formula, step)
        if step.status not in (Status.REFUTED, Status.OPEN):
            return
        follows_condition = bool(self.conditions) and self.conditions[-1] is self.derivation.entries[-2]
        condition = self.circumstances.condition(statement, formula, follows_condition=follows_condition)
        if step.status is Status.REFUTED:
            why = next(iter(statement.doubts), None) or condition or self._reservation(statement, formula)
            if why is None:
                self._slip(statement, step)
                return
            step = self._opened(step, f"suspect: it fails as read, but {why}")
        if condition or step.verdict.reason.endswith(_IF_A_CONDITION):
            self.conditions.append(step)

    def _assume_smoothness(self, statement: Statement, claim: Formula) -> None:
        """An author who writes c'(t) has said that c is differentiable."""
        for condition in stated_conditions(claim) if is_atomic(claim) else ():
            if condition.op == "differentiable" and condition not in self._smooth:
                self._smooth.add(condition)
                self.derivation.assume(condition, place=statement.place)
                self.derivation.entries.pop()  # it is among the conditions of the step, and no relation of its own

    def _opened(self, step: Step, reason: str) -> Step:
        opened = replace(step, verdict=replace(step.verdict, status=Status.OPEN, reason=reason, refutation=None))
        self.derivation.replace(step, opened)
        return opened

    def _impossible(self, statement: Statement, formula: Formula, step: Step) -> None:
        """The sides of a step never exist, or the hypotheses contradict each other, which is no fault of the step."""
        reason = step.verdict.reason
        if reason.startswith("the hypotheses contradict"):
            self._opened(step, f"suspect: {reason}; `let` or `forget` drops one that no longer holds")
        elif why := self._doubt(statement) or self.circumstances.cloud(statement, formula):
            self._opened(step, f"suspect: {reason}, but {why}")
        elif (first := self._impossibles.setdefault(reason, step)) is not step:
            self.derivation.replace(step, replace(step, carries=first))

    def _status_with(self, formula: Formula, also: Sequence[Formula]) -> Status:
        try:
            return self.derivation.check(self._whole(formula), also=also).status
        except SymeigError:  # they contradict the hypotheses
            return Status.OPEN

    def _reservation(self, statement: Statement, formula: Formula) -> str | None:
        if why := self._unsaid(statement) or self.circumstances.cloud(statement, formula):
            return why
        reach = self.circumstances.reach(formula) if self.conditions else set()
        related = {s.claim: s.place.line for s in self.conditions if s.claim is not None and names(s.claim) & reach}
        if related and statement.rests_on_text and self._status_with(formula, [*related]) is not Status.REFUTED:
            return f"it may follow from line {max(related.values())}; mark that `given` if so"
        for condition in [*related][: -_RECENT - 1 : -1]:
            if condition.op == "eq" and self._status_with(formula, [condition]) is Status.PROVED:
                return f"it follows from line {related[condition]}; {_IF_A_CONDITION}"
        counters = {symbol: symbol + 1 for symbol in free_symbols(formula) if symbol.op == "natural"}
        if counters and self._status_with(substitute(self._whole(formula), counters), []) is not Status.REFUTED:
            return "it may fail only at 0, and the natural numbers may be meant to start from 1"
        return self._other_ways(statement)

    def _carries(self, claim: Formula, slip: Formula) -> bool:
        """Whether a claim is off by as much as an earlier slip, or else follows from it."""
        if names(claim).isdisjoint(names(slip)):
            return False
        if claim.op == slip.op == "eq" and claim.args[0].shape == slip.args[0].shape:
            (left, right), (one, other) = claim.args, slip.args
            if self.derivation.check(eq(left - right, other - one if left is other else one - other), efforts=_FOLDING):
                return True
        return bool(self.derivation.check(claim, also=[slip], efforts=_FOLDING))

    def _slip(self, statement: Statement, step: Step) -> None:
        """Note a mistake, and fold it under an earlier one that it only carries forward."""
        for earlier, cause in self.slips[: -_RECENT - 1 : -1]:
            if step.claim is not None and cause.claim is not None:
                is_carried = self._carries(step.claim, cause.claim)
            else:
                is_carried = statement.continues and earlier.sides[1] == statement.sides[0] and cause.claim is None
            if is_carried:
                self.derivation.replace(step, step := replace(step, carries=cause.carries or cause))
                break
        self.slips.append((statement, step))

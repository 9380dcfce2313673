"""One claim to a verdict: the search for a proof and the hunt for a counterexample, cheapest first."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.existence import as_claim, is_atomic, shown_conditions
from symeig.core.formulas import declared_symbols
from symeig.core.limits import time_left, time_limit, without_collecting
from symeig.core.outcomes import is_random_symbol, surely
from symeig.core.term import Formula, Term
from symeig.kernel import Rejected, Theorem
from symeig.kernel.logic import assume, choose, detach, discharge
from symeig.numeric import Counterexample, Instances, SpotCheck
from symeig.numeric.implications import goals
from symeig.numeric.refutation import THOROUGH_WORK
from symeig.proof.contradiction import contradiction
from symeig.proof.knowledge import Item, Knowledge
from symeig.proof.verdict import Status, Verdict
from symeig.search import WORK, Search


class Patience(NamedTuple):
    """How far a search goes. Few proofs need much, so nearly all of it is spent on claims that stay open."""

    effort: int
    work: int
    hunting: int  # the work on a counterexample that the spot-check did not show


FULL, USUAL, BRIEF = Patience(3, WORK, THOROUGH_WORK), Patience(2, 20_000, 30_000), Patience(2, 10_000, 14_000)
PROOF_ONLY = Patience(2, 5_000, 0)  # for a further try, of which nothing but a proof is of use

_FIRST_TRY = 5_000  # work that the search gets before the thorough hunt; more if an equation held in every trial
_CROSS_CHECK = 60  # work that it gets on a refuted claim, where a proof would show a fault of ours
_LONGEST_REMAINDER = 300  # characters


class InternalError(RuntimeError):
    """The kernel proved what exact evaluation refutes. One of them has a fault."""


def _opened(existence: Theorem, item: Item, theorem: Theorem) -> Theorem:
    """The theorem without the hypothesis that names witnesses, if it does not speak of them."""
    witnesses = item.step.witnesses if item.step else ()
    layers = [existence]
    for _ in witnesses[1:]:
        layers.append(assume(layers[-1].conclusion.args[1]))
    with suppress(Rejected):
        general = theorem
        for layer, witness in reversed(list(zip(layers, witnesses, strict=True))):
            general = choose(layer, witness, general)
        return general
    return theorem


def _on_hypotheses_alone(theorem: Theorem, used: Sequence[Item], knowledge: Knowledge) -> Theorem:
    for item in used:
        if item.proof:
            theorem = detach(discharge(item.formula, theorem), item.proof)
    for item in reversed(knowledge.hypotheses):
        if item.existence and item.assumed.conclusion in theorem.hypotheses:
            theorem = _opened(item.existence, item, theorem)
    return theorem


def _is_short(term: Term) -> bool:
    """Whether it is quick to print, which happens after the deadline."""
    parts = [term]
    for part in parts:
        if len(parts) > 2 * _LONGEST_REMAINDER:
            return False
        parts += () if part.is_symbol or part.op == "named" else part.args
    return True


def _why_open(search: Search, spot_check: SpotCheck | None, stopped: str | None) -> str:
    reason = stopped or (
        f"the search stopped at its budget of {search.ran_out}" if search.ran_out else "the search found no proof"
    )
    if obstacle := next(iter(search.budget.obstacles), None):
        reason += f" ({obstacle})"
    rest = search.budget.left_over
    if rest is not None and _is_short(rest) and len(text := str(rest)) < _LONGEST_REMAINDER:
        reason += f"; the right side minus the left comes down to `{text}`"
    reason += f"; {spot_check.trials if spot_check else 0} numeric trials agreed"
    return reason + (f" and {spot_check.doubtful} did not" if spot_check and spot_check.doubtful else "")


def _refuted(claim: Formula, diverges: bool) -> str:
    names = [
        f"`{symbol}`"
        for symbol in declared_symbols(surely(claim))
        if symbol.op in ("real", "natural", "named") or is_random_symbol(symbol)
    ]
    where = f" for some {' and '.join(filter(None, [', '.join(names[:-1]), names[-1]]))}" if 0 < len(names) < 5 else ""
    if diverges:
        return "the series diverges" + where
    return {"eq": "the two sides differ", "ne": "the two sides are equal"}.get(claim.op, "the claim fails") + where


def _holds_unaided(claim: Formula) -> bool:
    """Whether it is worth looking for a proof that uses no hypothesis. One trial in floats is cheaper than that."""
    with suppress(SymeigError):
        return not is_atomic(claim) or any(s.op == "function" for s in claim.symbols) or Instances().agrees(claim)
    return True


def _is_plausible(knowledge: Knowledge, goal: Formula, formula: Formula) -> bool:
    """Spares the search the side conditions that are plainly false. The claim itself gets a fair try."""
    with suppress(SymeigError):
        return formula is goal or knowledge.instances.agrees(formula)
    return True


class _Attempt:
    def __init__(self, knowledge: Knowledge, claim: Formula, using: Sequence[Item], patience: Patience) -> None:
        self.knowledge, self.claim, self.patience = knowledge, claim, patience
        self.spot_check: SpotCheck | None = None
        self.used: list[Item] = []
        self.verdict = partial(Verdict, claim=claim, given=knowledge.given)
        formulas = claim, *(item.formula for item in using)
        near, far = ([i for i in knowledge.connected(*formulas, loosely=w) if i not in using] for w in (False, True))
        lemmas = [item for item in knowledge.lemmas_for(claim) if item not in using]
        self.offered = [*far, *lemmas, *using]
        choices: Sequence[Sequence[Item]] = [], using, [*near, *using], self.offered
        needs_facts = bool(self.offered) and not _holds_unaided(claim)
        self.search = Search(
            goal := as_claim(claim),
            ([item.assumed for item in items] for items in choices if items or not needs_facts),
            cache(partial(_is_plausible, knowledge, goal)),
            patience.work,
        )

    def _refutation(self, thorough: bool) -> Counterexample | None:
        work, check = self.patience.hunting, self.spot_check
        if work and check and check.doubtful:
            work = THOROUGH_WORK
        elif check and not check.trials and self.patience is not FULL:  # evaluations that fail are the slowest
            work = 0
        with suppress(SymeigError):
            return self.knowledge.instances.refute(self.claim, thorough and work > 0, work)
        return None

    def run(self) -> Verdict:
        try:
            self.spot_check = self.knowledge.instances.spot_check(self.claim)
        except SymeigError:  # too large to evaluate
            self.spot_check = SpotCheck(0, 0.0, (), unmet=tuple(goals(self.claim, ())))
        found = self._refutation(thorough=False) if self.spot_check.failed else None
        if found:
            self.search.budget.watched = None
        theorem = self.search.run(0, work=_CROSS_CHECK if found else None)
        if theorem and self.spot_check.failed:
            raise InternalError(f"`{self.claim}` was both proved and refuted. Please report this")
        if not theorem and not found:
            hunt, efforts = cache(partial(self._refutation, thorough=True)), range(1, self.patience.effort + 1)
            is_identity = self.claim.op == "eq" and self.spot_check.trials and not self.spot_check.doubtful
            glance = self.patience.work // 16, partial(self._refutation, thorough=False)
            with self.search.budget.asking_after(glance, (_FIRST_TRY * (6 if is_identity else 1), hunt)):
                theorem = self.search.run(*efforts[:2])
            found = None if theorem else hunt()
            theorem = theorem or (None if found else self.search.run(*efforts[2:]))
        for goal in () if found else self.spot_check.unmet:
            if reason := contradiction(self.knowledge, goal, is_implication=self.claim.op != "iff"):
                return self.verdict(Status.ILL_FORMED, reason=reason, spot_check=self.spot_check)
        verdict = partial(self.verdict, conditions=shown_conditions(self.claim), spot_check=self.spot_check)
        if found:
            return verdict(
                Status.REFUTED, reason=_refuted(self.claim, found.diverges), refutation=found, timeout=time_left()
            )
        if not theorem:
            return verdict(Status.OPEN, reason=_why_open(self.search, self.spot_check, None))
        self.used = list(
            {i.assumed.conclusion: i for i in self.offered if i.assumed.conclusion in theorem.hypotheses}.values()
        )
        theorem = _on_hypotheses_alone(theorem, self.used, self.knowledge)
        uses = tuple(item.formula for item in self.used)
        return verdict(Status.PROVED, uses=uses, cited=tuple(sorted(theorem.cited)), theorem=theorem)


def settle(
    knowledge: Knowledge, claim: Formula, timeout: float, using: Sequence[Item] = (), patience: Patience = FULL
) -> tuple[Verdict, list[Item]]:
    """The verdict, and the hypotheses and lemmas that its proof used."""
    attempt = None
    try:
        with time_limit(timeout), without_collecting():
            attempt = _Attempt(knowledge, claim, using, patience)
            try:
                return attempt.run(), attempt.used
            finally:
                attempt.search.budget.release()
    except OutOfTime:
        stopped = f"the timeout of {timeout:g} s ran out"
    except SymeigError as error:
        stopped = str(error)
    spot_check = attempt.spot_check if attempt else None
    reason = _why_open(attempt.search, spot_check, stopped) if attempt else stopped
    return Verdict(Status.OPEN, claim, reason, knowledge.given, spot_check=spot_check), []

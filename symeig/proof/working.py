"""Putting an argument on the record, with each of its lines checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from symeig.compute.explaining import arguments
from symeig.compute.explaining.arguments import Arguer, Argument, Calculation, Conclusion, Prover, Supposing, cases_of
from symeig.compute.explaining.budget import one_allowance
from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.existence import as_claim, as_hypothesis
from symeig.core.formulas import for_all, implies
from symeig.core.limits import time_limit
from symeig.core.term import Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.logic import discharge, generalise, induct, specialise
from symeig.proof.entries import Prose, Step
from symeig.proof.knowledge import Item
from symeig.proof.lemmas import is_worth_keeping, lemma_item, one_or_many
from symeig.proof.prove import knowing
from symeig.proof.settling import USUAL, settle
from symeig.search import Search
from symeig.search.budget import OutOfWork

if TYPE_CHECKING:
    from symeig.proof.derivation import Derivation

_LONGEST_REPEATED = 40  # characters
_HYPOTHESIS = "the induction hypothesis"


class _Unproved(Exception):
    """A line that the explainer proposed was not proved."""


class Induction:
    """Made by `Derivation.induction`. Inside `with`, the claim at the counter is supposed."""

    step: Step  # the claim for every value of the counter, once the block has ended

    def __init__(self, derivation: Derivation, claim: Formula, counter: Term, base: Step) -> None:
        self.derivation, self.claim, self.counter, self.base = derivation, claim, counter, base
        self.following = cases_of(claim, counter)[1]

    def __enter__(self) -> Step:
        counter = self.counter.latex()
        self.derivation.say(f"The step, from ${counter}$ to ${counter} + 1$.")
        self._supposition = self.derivation.suppose(self.claim, reason=_HYPOTHESIS)
        return self._supposition.step

    def __exit__(self, error: object, *_: object) -> None:
        derivation = self.derivation
        own = [step for step in derivation.steps if self._supposition.step in step.within]
        if error is not None:
            self._supposition.__exit__()
        elif not own:
            self.end(work(derivation, self.following, "", ()))
        else:  # the author's lines are the working, so the claim that they come to is shown only if it is not proved
            following = derivation.show(self.following, using=own)
            self.end(replace(derivation.undo(), links=(own[-1],)) if following else following)

    def _theorem(self, base: Theorem, step: Theorem) -> Theorem | None:
        general, hypothesis = as_claim(self.claim), as_hypothesis(self.claim)
        first, following = cases_of(general, self.counter)
        start = Search(first, [[base]]).run(0, 1)
        onward = Search(implies(general, following), [[discharge(hypothesis, step)]]).run(0, 1, 2)
        if not (start and onward):
            return None
        return specialise(induct(for_all(self.counter, general), start, generalise(self.counter, onward)), self.counter)

    def end(self, following: Step) -> Step:
        """Close the block, and conclude by the kernel's rule of induction if the two cases fit it."""
        self._supposition.__exit__()
        derivation, base, cases = self.derivation, self.base, (self.base, following)
        lemmas = list(derivation._items(cases))
        with suppress(SymeigError):
            if base.verdict.theorem and following.verdict.theorem:
                theorem = self._theorem(base.verdict.theorem, following.verdict.theorem)
                lemmas = [Item(theorem.conclusion, None, theorem)] if theorem else lemmas
        self.step = derivation._settle(self.claim, lemmas, cases=cases, reason=f"induction on ${self.counter.latex()}$")
        return self.step


def begin_induction(derivation: Derivation, claim: Formula, counter: Term) -> Formula:
    """Announce the base, and give it."""
    derivation.say(f"By induction on ${counter.latex()}$. The base, ${counter.latex()} = 0$.")
    return cases_of(claim, counter)[0]


def _is_said(text: str, derivation: Derivation) -> bool:
    """A method is explained once, whatever symbols it is used on."""
    opening = text.partition("$")[0]
    earlier = (entry.text for entry in derivation.entries if isinstance(entry, Prose))
    return len(opening) > _LONGEST_REPEATED and opening != text and any(said.startswith(opening) for said in earlier)


def _enacted(derivation: Derivation, argument: Argument, using: Sequence[Step], is_whole: bool = False) -> list[Step]:
    """What each part shows."""
    shown: list[Step] = []
    for part in argument:
        match part:
            case str(text) if not _is_said(text, derivation):
                derivation.say(text)
            case Calculation(start, links):
                chain = derivation.calc(start)
                for link in links:
                    if not chain.then(*link, using=using).steps[-1]:
                        raise _Unproved
                is_closing = part is argument[-1] and is_whole  # then its claim is proved already
                shown.append(replace(chain.steps[-1], links=tuple(chain.steps)) if is_closing else chain.step)
            case Conclusion(claim, reason):
                shown.append(derivation.show(claim, reason, using=[*using, *shown]))
            case Supposing(hypothesis, parts):
                with derivation.suppose(hypothesis):
                    shown.append(_enacted(derivation, parts, using)[-1])
            case arguments.Induction(claim, counter, base, step):
                begin_induction(derivation, claim, counter)
                induction = Induction(derivation, claim, counter, _enacted(derivation, base, using)[-1])
                induction.__enter__()
                shown.append(induction.end(_enacted(derivation, step, using)[-1]))
        if not all(shown):
            raise _Unproved
    return shown


def _argument(derivation: Derivation, claim: Formula, theorem: Theorem, given: Sequence[Formula]) -> Argument | None:
    def proof_of(formula: Formula, hypotheses: Sequence[Formula]) -> Theorem | None:
        if formula is claim and is_direct:
            return theorem
        return settle(knowing(tuple(hypotheses)), formula, derivation.timeout, patience=USUAL)[0].theorem

    def seems_true(formula: Formula, hypotheses: Sequence[Formula]) -> bool:
        return knowing(tuple(hypotheses)).instances.agrees(formula)

    is_direct = all(formula in derivation._knowledge.given for formula in given)
    with suppress(SymeigError, OutOfTime, OutOfWork, RecursionError), time_limit(derivation.timeout), one_allowance():
        supposed = [step.claim for step in derivation._within if step.reason == _HYPOTHESIS]
        return Arguer(given, Prover(proof_of, seems_true), inductive=supposed[-1] if supposed else None).argue(claim)
    return None


def work(
    derivation: Derivation,
    claim: Formula,
    reason: str,
    using: Any,
    argument: Argument | None = None,
    on_success: Callable[[Argument], None] = lambda _: None,
) -> Step:
    """The worked proof of a claim or, if none is found or it is false, the one step."""
    items = list(derivation._items(using))
    verdict, used = settle(derivation._knowledge, claim, derivation.timeout, items)
    rests_on = tuple(dict.fromkeys(item.step for item in used if item.step is not None))
    if verdict.theorem is None:
        return derivation._append(verdict, reason=reason, rests_on=rests_on)
    knowledge, length, within = derivation._knowledge, len(derivation.entries), derivation._within
    derivation._knowledge = knowledge.without(lambda _: False)  # the lines of the working are no lemmas
    lemmas = [item.step.claim for item in items if item.proof and item.step and item.step.claim is not None]
    given = [*(item.formula for item in knowledge.connected(claim, *lemmas, loosely=True)), *lemmas]
    try:
        if not (argument := argument or _argument(derivation, claim, verdict.theorem, given)):
            raise _Unproved
        last = _enacted(derivation, [*[reason] * bool(reason), *argument], one_or_many(using), is_whole=True)[-1]
        whole = replace(last, verdict=verdict, continues=False, rests_on=rests_on, links=last.links or (last,))
        on_success(argument)
    except (_Unproved, SymeigError):
        del derivation.entries[length:]
        derivation._within = within
        whole = derivation._append(verdict, reason=reason, rests_on=rests_on)
    finally:
        derivation._knowledge = knowledge
    if is_worth_keeping(verdict.theorem):
        knowledge.add(lemma_item(verdict.theorem, (whole.links or (whole,))[-1]))
    return whole

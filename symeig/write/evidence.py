"""What stands behind verdicts, in sentences: counterexamples, conditions, cited theorems and spot-checks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from symeig.proof.steps import Role, Step
from symeig.proof.verdict import Status, Verdict
from symeig.terms.counts import total
from symeig.terms.printing import typeset
from symeig.terms.printing.page import Page
from symeig.terms.printing.statements import SIGNS
from symeig.terms.printing.survey import indices_in_positions
from symeig.terms.printing.tree import Row, Text
from symeig.terms.substitution import Lambda
from symeig.terms.term import ONE, Term
from symeig.write.outline import Math, Phrase, Span, Styled
from symeig.write.phrases import counted, decimal, listed, prose, sentence, separated
from symeig.write.terminal import NO_INSTANCE, printable

UNPROVED = (Status.REFUTED, Status.ILL_FORMED, Status.OPEN, Status.UNREAD)


def in_words(term: Term, page: Page) -> Phrase:
    """A term or formula in running text, where its words are words and can wrap."""
    spans: list[Span] = []
    run: Row = ()
    for node in typeset(term, page):
        if node == r"\quad" or (isinstance(node, Text) and node.font == r"\text" and node.text != node.text.strip()):
            spans += (*([Math(run)] if run else []), node.text if isinstance(node, Text) else " ")
            run = ()
        else:
            run += (node,)
    return (*spans, Math(run)) if run else tuple(spans)


def assigned(symbol: Term, value: Term | Lambda, claim: Term | None, page: Page) -> Phrase:
    """`symbol = value`, where an index counts from the number that it does in the claim."""
    name, body = (symbol(*value.parameters), value.body) if isinstance(value, Lambda) else (symbol, value)
    if claim is not None and symbol in indices_in_positions(claim):
        body = total(body, ONE)
    return (Math((*typeset(name, page), "=", *typeset(body, page, [name]))),)


def counterexample(verdict: Verdict, page: Page) -> Phrase:
    """The instance, and the value of each side at it."""
    if (refutation := verdict.refutation) is None:
        return ()
    values = sorted(refutation.assignment.items(), key=lambda item: item[0].op != "size")
    instance = listed(assigned(symbol, value, verdict.claim, page) for symbol, value in values)
    if not refutation.sides:
        return ("It fails for ", *instance, ".") if instance else ()
    left, right = (Math(typeset(side, page)) for side in refutation.sides)
    verb = "is about " if refutation.approximate else "is "
    opening = ("For ", *instance, ", the") if instance else ("The",)
    is_relation = verdict.claim is None or verdict.claim.op in SIGNS
    return (
        *opening,
        " left side " if is_relation else " left side of the failing relation ",
        verb,
        left,
        " and the right side ",
        verb,
        right,
        ".",
    )


def failure(verdict: Verdict, page: Page) -> Phrase:
    """Why a step is not proved, and what would mend it."""
    hint = ("Hint: ", *prose(verdict.hint)) if verdict.hint else ()
    parts = (sentence(prose(verdict.reason)), counterexample(verdict, page), sentence(hint))
    return separated(parts, " ")


def provided(conditions: Sequence[Term], page: Page) -> Phrase:
    return ("provided that ", *listed(in_words(condition, page) for condition in conditions)) if conditions else ()


def citations(names: Sequence[str]) -> Iterator[Phrase]:
    from symeig.kernel import CITED

    for citation in map(CITED.__getitem__, dict.fromkeys(names)):
        yield Styled(citation.title[:1].upper() + citation.title[1:] + ".", "bold"), " ", *prose(citation.words)


def spot_checks(verdicts: Sequence[Verdict]) -> Phrase:
    checks = [verdict.spot_check for verdict in verdicts if verdict.spot_check is not None]
    if not (tried := [check for check in checks if check.trials]):
        return sentence((NO_INSTANCE,)) if checks else ()
    trials, worst = sum(check.trials for check in tried), max(check.worst_residual for check in tried)
    residual = (" with a worst relative residual of ", Math(decimal(worst, 1))) if worst else (" exactly",)
    untried = f"; for {counted(len(checks) - len(tried), 'step')} {NO_INSTANCE}" if len(tried) < len(checks) else ""
    return f"A numerical spot-check on {counted(trials, 'instance')} agreed", *residual, untried + "."


def tally(steps: Sequence[Step]) -> Phrase:
    """How the steps stand, with the spot-check."""
    counts: Counter[Status] = Counter(step.status for step in steps if step.status is not Status.GIVEN)
    proved, claimed = counts[Status.PROVED], counts.total()
    if not claimed:
        return ("No step is claimed.",)
    if proved == claimed:
        standing = f"All {claimed} steps are proved" if claimed > 1 else "The step is proved"
        opening: Phrase = (f"{standing} by symeig.",)
    else:
        rest = listed((f"{counts[status]} {status}",) for status in UNPROVED if counts[status])
        opening = (Styled(f"{proved} of {counted(claimed, 'step')} proved", "bold"), " by symeig; ", *rest, ".")
    return separated([opening, spot_checks([s.verdict for s in steps if s and s.role is not Role.SLIP])], " ")


def stated(step: Step, page: Page) -> Phrase:
    """The claim of a step in running text or, if it could not be built, what the author wrote."""
    if step.claim is None:
        return (Styled(printable(" ".join(step.text.split())), "code"),) if step.text.strip() else ()
    return in_words(step.claim, page)


def grounds(step: Step, page: Page, reference: Callable[[Step], Phrase]) -> tuple[Phrase, ...]:
    """Everything that a step rests on or, as one phrase, why it is not proved."""
    if step.status in UNPROVED:
        carried = () if step.carries is None else ("It carries forward the slip at ", *reference(step.carries), ".")
        return (separated([failure(step.verdict, page), carried], " "),)
    if step.status is Status.GIVEN:
        return (("A definition: nothing is claimed." if step.role is Role.DEFINITION else "Taken as given.",),)
    used = [separated([reference(support), stated(support, page)], " ") for support in step.rests_on]
    facts = (
        ("Proved from:",) if used else ("Proved with no hypothesis or lemma.",),
        *used,
        sentence(provided(step.verdict.conditions, page)),
        *citations(step.verdict.cited),
        spot_checks([step.verdict]),
    )
    return tuple(filter(None, facts))

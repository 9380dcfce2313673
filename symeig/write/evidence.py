"""What stands behind verdicts, in sentences: counterexamples, conditions, cited theorems and spot-checks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from symeig.core.building import IMAGINARY_UNIT, block, zeros
from symeig.core.counts import total
from symeig.core.formulas import real_symbols
from symeig.core.substitution import Lambda
from symeig.core.term import ONE, Term, make
from symeig.notation import typeset
from symeig.notation.choices import chosen_notation
from symeig.notation.page import Page
from symeig.notation.parse import parse
from symeig.notation.statements import SIGNS
from symeig.notation.survey import indices_in_positions, shown_subterms
from symeig.notation.tree import Grid, Row, Text, bracketed, joined, scripted
from symeig.numeric.distributions import Distribution
from symeig.operators.gaussians.meaning import gaussian
from symeig.proof.entries import Role, Step
from symeig.proof.verdict import Status, Verdict
from symeig.write.outline import Math, Phrase, Span, Styled
from symeig.write.phrases import counted, decimal, listed, prose, sentence, separated
from symeig.write.terminal import NO_INSTANCE, printable, proviso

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


def compact(row: Row) -> Row:
    """A column of numbers as (1, 0)ᵀ, which does not push lines of text apart."""
    if len(row) != 1 or not isinstance(grid := row[0], Grid) or any(len(cells) > 1 for cells in grid.rows):
        return row
    return scripted(bracketed(joined((cells[0] for cells in grid.rows), ",")), sup=parse(chosen_notation().transpose))


def assigned(symbol: Term, value: Term | Lambda, claim: Term | None, page: Page) -> Row:
    """`symbol = value`, where an index counts from the number that it does in the claim."""
    name, body = (symbol(*value.parameters), value.body) if isinstance(value, Lambda) else (symbol, value)
    if claim is not None and symbol.op == "index" and (claim.is_formula or symbol in indices_in_positions(claim)):
        body = total(body, ONE)
    return *typeset(name, page), "=", *compact(typeset(body, page, [name]))


def _complex_symbols(*formulas: Term | None) -> dict[Term, Term]:
    """For each real symbol that is a part of a complex one, the complex one."""
    shown = shown_subterms(*(formula for formula in formulas if formula is not None))
    return {part: term for term in shown if len(parts := real_symbols(term)) == 2 for part in parts}


def _complex_value(real: Term, imaginary: Term) -> Term:
    """A number or a matrix of numbers from its two parts, entry by entry."""
    if real.op == imaginary.op == "block" and real.data == imaginary.data:
        return make("block", tuple(map(_complex_value, real.args, imaginary.args)), real.data)
    if imaginary is zeros(*imaginary.shape):
        return real
    size = imaginary.args[0] if imaginary.op == "neg" else imaginary
    part = IMAGINARY_UNIT if size is ONE else size * IMAGINARY_UNIT
    part = part if size is imaginary else -part
    return part if real is zeros(*real.shape) else real + part


def instance(verdict: Verdict, page: Page) -> list[Row]:
    """The values of a counterexample, sizes first."""
    found = verdict.refutation.relevant if verdict.refutation else {}
    wholes = _complex_symbols(*verdict.given, verdict.claim)
    values: dict[Term, Term | Lambda] = {}
    for symbol in sorted(found, key=lambda symbol: symbol.op != "size"):
        match [found.get(part) for part in real_symbols(wholes.get(symbol, symbol))]:
            case [Term() as real, Term() as imaginary]:
                values[wholes[symbol]] = _complex_value(real, imaginary)
            case _:
                values[symbol] = found[symbol]
    tables = verdict.refutation.distributions if verdict.refutation else ()
    rows = [(Text("independently "),) * bool(place) + _distributed(table, page) for place, table in enumerate(tables)]
    return [*(assigned(symbol, value, verdict.claim, page) for symbol, value in values.items()), *rows]


def _distributed(table: Distribution, page: Page) -> Row:
    if table.gaussian:
        stack = table.terms[0] if len(table.terms) == 1 else block([[term] for term in table.terms])
        return typeset(gaussian(stack, *table.gaussian), page)
    rows = [tuple(compact(typeset(term, page)) for term in row) for row in (table.terms, *table.outcomes)]
    return (Grid("bmatrix", (((Text("probability"),), *rows[0]), *rows[1:])),)


def outcome(verdict: Verdict, page: Page) -> Phrase:
    """How the claim fails at its counterexample, as a clause."""
    if (refutation := verdict.refutation) is None or not refutation.sides:
        return ("the claim fails",)
    left, right = (Math(compact(typeset(side, page))) for side in refutation.sides)
    verb = "is about " if refutation.approximate else "is "
    claim = verdict.claim
    if claim is not None and claim.op == "implies" and claim.args[1].op in SIGNS:
        subject = "the premise holds, but in the conclusion the left side "
    else:
        subject = "the left side " if claim is None or claim.op in SIGNS else "the left side of the failing relation "
    return subject, verb, left, " and the right side ", verb, right


def counterexample(verdict: Verdict, page: Page) -> Phrase:
    """The instance, and the value of each side at it."""
    if verdict.refutation is None:
        return ()
    values = listed((Math(row),) for row in instance(verdict, page))
    return sentence(("For ", *values, ", ", *outcome(verdict, page)) if values else outcome(verdict, page))


def names(step: Step, page: Page) -> list[Phrase]:
    """The witnesses of a step, a complex one under its own name."""
    wholes = _complex_symbols(step.claim)
    return [(Math(typeset(name, page)),) for name in dict.fromkeys(wholes.get(w, w) for w in step.witnesses)]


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
        sentence(prose(proviso(step))) if step.premises else (),
        sentence(provided(step.verdict.conditions, page)),
        *citations(step.verdict.cited),
        spot_checks([step.verdict]),
    )
    return tuple(filter(None, facts))

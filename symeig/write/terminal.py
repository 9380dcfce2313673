"""Verdicts, diagnostics and reports as text. Whatever a user wrote passes through `printable`."""

from __future__ import annotations

import linecache
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from click import style, unstyle

from symeig.core.formulas import declared_symbols, real_symbols
from symeig.core.substitution import Lambda
from symeig.core.term import Formula
from symeig.notation import unicode
from symeig.proof.entries import Ground, Heading, Place, Role, Step
from symeig.proof.verdict import Status, Verdict
from symeig.write.conditions import open_conditions
from symeig.write.values import code, side, table

if TYPE_CHECKING:
    from symeig.proof.derivation import Derivation

WRONG = (Status.REFUTED, Status.ILL_FORMED)
NO_INSTANCE = "no instance of the hypotheses and conditions was found"
_WINDOW = 100  # characters of a source line that a diagnostic shows
_COLOURS = {
    Status.PROVED: "green",
    Status.GIVEN: "cyan",
    Status.REFUTED: "red",
    Status.ILL_FORMED: "red",
    Status.OPEN: "yellow",
    Status.UNREAD: "magenta",
}
_LEAD_INS = {Role.SUPPOSITION: "suppose ", Role.DEFINITION: "define "}
# Control characters, line separators, marks that reorder text, and bytes of a file name that are not text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that cannot move the cursor or recolour the terminal. Each character stays one character."""
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def location(place: Place) -> str:
    cell = "" if place.cell is None else f"cell {place.cell}:"
    return printable(f"{place.file}:{cell}{place.line}:{place.column}")


def claim_text(verdict: Verdict) -> str:
    """What the status is about. For a slip, that is the falsehood of its formula."""
    if verdict.claim is None:
        return ""
    return "not in general: " * (bool(verdict) and verdict.refutation is not None) + unicode(verdict.claim)


def cited_titles(names: Iterable[str]) -> list[str]:
    from symeig.kernel import CITED

    return [CITED[name].title for name in dict.fromkeys(names)]


def headline(verdict: Verdict) -> str:
    """A sentence that makes sense alone."""
    return (verdict.reason or claim_text(verdict)) + _unmet(verdict)


def _unmet(verdict: Verdict) -> str:
    return f" ({NO_INSTANCE})" * verdict.lacks_instance


def notes(verdict: Verdict, *, hints: bool = True) -> Iterator[tuple[str, str]]:
    """The facts behind a verdict, and the remedy, each under its label."""
    if (refutation := verdict.refutation) is not None:
        if instance := _values(verdict, sizes=False):
            yield "counterexample", instance
        for place, distribution in enumerate(refutation.distributions):
            yield "independently" if place else "distribution", table(distribution)
        if refutation.sides:
            left, right = (side(value, refutation.approximate) for value in refutation.sides)
            yield "note", f"the left side is {left}, the right side is {right}"
    if verdict.conditions:
        yield "note", _provided(verdict.conditions)
    if verdict.cited:
        yield "note", f"cites {_listed(cited_titles(verdict.cited))}"
    is_doubtful = verdict.status is Status.OPEN and verdict.spot_check and verdict.spot_check.doubtful
    if (verdict or is_doubtful) and (trials := _spot_checks([verdict])):
        yield "note", trials
    if hints and verdict.hint:
        yield "help", verdict.hint


def proviso(step: Step, where: Callable[[Place], str] | None = None) -> str:
    """The unproved claims on which a proved step of a document rests."""
    where = where or (lambda place: _line(place, step.place))
    named = dict.fromkeys(f"{where(each.place)} ({each.status})" for each in step.premises)
    return f"only given the unproved step{'s' * (len(step.premises) > 1)} at {_listed(list(named))}" if named else ""


def verdict_text(verdict: Verdict, colour: bool = False) -> str:
    """A verdict on its own, as a prompt shows it."""
    claim = claim_text(verdict)
    lines = [f"{_status(verdict.status)}: {printable(claim or verdict.reason)}{_unmet(verdict)}"]
    if claim and verdict.reason:
        sizes = _values(verdict, sizes=True)
        lines.append(_note("  ", "note", f"{verdict.reason}, at {sizes}" if sizes else verdict.reason))
    text = "\n".join([*lines, *(_note("  ", *note) for note in notes(verdict))])
    return text if colour else unstyle(text)


def derivation_text(derivation: Derivation) -> str:
    """Each step with its verdict, numbered from 1."""
    numbers = {step: str(number) for number, step in enumerate(derivation.steps, 1)}
    counts = Counter(step.status for step in derivation.steps)
    return unstyle("\n".join([printable(derivation.title), *_listing(derivation, numbers), summary(counts)]))


def explanation(step: Step) -> str:
    """A step, with everything that it rests on."""
    facts = [("reason", step.reason)] if step.reason else []
    facts += [("supposing", claim_text(outer.verdict)) for outer in step.within]
    for support in (support for support in step.rests_on if support not in step.within):
        source = f" (from “{support.origin}”)" if support.origin not in ("", step.origin) else ""
        facts.append(("lemma" if support else "hypothesis", (claim_text(support.verdict) or support.text) + source))
    if step.premises:
        facts.append(("note", proviso(step)))
    elif step and not step.rests_on and not step.verdict.uses:
        facts.append(("note", "it needs no hypothesis"))
    head, *rest = verdict_text(step.verdict).split("\n")
    return unstyle("\n".join([head, *(_note("  ", *fact) for fact in facts), *rest]))


def report(
    derivation: Derivation, file: str, is_document: bool, failures_only: bool = False, lists: Collection[Status] = ()
) -> str:
    """What `symeig check` prints for one derivation. Of a document: its slips, and the steps that it `lists`."""
    steps = derivation.steps
    if failures_only:
        lines = []
    elif is_document:
        lines = [_linter_line(step) for step in steps if step.status in lists or step.is_fault]
    else:
        title = f"{style(printable(derivation.title), bold=True)} {style(f'({printable(file)})', dim=True)}"
        lines = [title, *_listing(derivation, {step: str(step.place.line) for step in steps})]
    if not failures_only and (Status.PROVED in lists or not is_document):
        lines += [style(f"  {printable(line)}", dim=True) for line in _evidence(steps)]
    followers = defaultdict(list)
    for step in steps:
        if (first := _first_slip(step)) is not step:
            followers[first].append(step)
    serious = WRONG if is_document else (*WRONG, Status.OPEN, Status.UNREAD)
    mistakes = [step for step in steps if step.carries is None and (step.status in serious or step in followers)]
    blocks = [diagnostic(step, derivation.sources, followers[step]) for step in mistakes]
    blocks.insert(len(blocks) * is_document, "\n".join(lines))
    return "\n\n".join(filter(None, blocks))


def diagnostic(step: Step, sources: Mapping[str, str | list[str]], followers: Sequence[Step] = ()) -> str:
    """The author's own line, a counterexample to check by hand, and the remedy."""
    facts = list(notes(step.verdict))
    if step.carries is not None:
        facts.append(("note", f"it carries forward the slip at {location(_first_slip(step).place)}"))
    if followers:
        places = _listed([location(later.place).removeprefix(f"{step.place.file}:") for later in followers])
        facts.append(("note", f"the slip is carried forward to {places}"))
    facts += [("reading", _ground(ground, step.place)) for ground in step.reading]
    facts += [("help", step.mend)] if step.mend else []
    facts.sort(key=lambda fact: fact[0] == "help")  # the remedy comes last
    sizes = _values(step.verdict, sizes=True)
    head = f"{_status(step.status)}: {style(printable(headline(step.verdict) or step.text), bold=True)}"
    line = _source_line(step.place, sources)
    return _framed(head, step.place, line, f"fails for {sizes}" if sizes else "", facts)


def error_text(message: str, place: Place | None = None) -> str:
    """Something that kept a file from being checked to its end."""
    head = f"{style('error', fg='red', bold=True)}: " + "\n  ".join(map(printable, message.splitlines()))
    if place is None:
        return head
    return _framed(head, place, _source_line(place, {}), "", [("note", "nothing after this line was checked")])


def not_run_text(file: str, lines: Sequence[int]) -> str:
    where = f"line{'s' * (len(lines) > 1)} {_listed([str(line) for line in lines])}"
    return style(printable(f"{file}: {where} did not run, for lack of a term that could not be built"), dim=True)


def summary(counts: Mapping[Status, int], unfinished: int = 0, provisional: int = 0) -> str:
    parts = [style(f"{counts[status]} {status}", fg=_COLOURS[status]) for status in Status if counts.get(status)]
    if provisional:
        parts[0] += f" ({provisional} of them from unproved steps)"
    text = f"{_count(sum(counts.values()), 'step')}: {', '.join(parts)}" if parts else "no steps"
    return f"{text}; {_count(unfinished, 'file')} could not be checked to the end" if unfinished else text


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _status(status: Status, width: int = 0) -> str:
    return style(status.ljust(width), fg=_COLOURS[status], bold=status in WRONG)


def _note(indent: str, label: str, text: str) -> str:
    lines = map(printable, text.split("\n") if label in ("distribution", "independently") else [text])
    return f"{indent}{style('=', fg='blue')} {style(label, bold=True)}: " + f"\n{indent}{' ' * (len(label) + 4)}".join(
        lines
    )


def _provided(conditions: Sequence[Formula]) -> str:
    return f"provided that {_listed(list(map(unicode, conditions)))}"


def _values(verdict: Verdict, sizes: bool) -> str:
    """The sizes of a counterexample, or all the rest of it."""
    found = verdict.refutation.relevant if verdict.refutation else {}
    stated = declared_symbols(*verdict.given, *[verdict.claim] if verdict.claim is not None else ())
    wholes = {part: s for s in stated for part in real_symbols(s) if found.keys() >= set(real_symbols(s))}
    shown = {wholes.get(symbol, symbol): value for symbol, value in found.items()}
    return ", ".join(
        f"{symbol.name}({', '.join(map(unicode, value.parameters))}) = {unicode(value.body)}"
        if isinstance(value, Lambda)
        else f"{symbol.name} = {code(verdict, symbol, flat_columns=True)}"
        for symbol, value in shown.items()
        if (symbol.op == "size") == sizes
    )


def _spot_checks(verdicts: Iterable[Verdict]) -> str:
    checks = [verdict.spot_check for verdict in verdicts if verdict.spot_check is not None]
    doubtful = sum(check.doubtful for check in checks)
    doubt = f"{_count(doubtful, 'trial')} disagreed in floating point alone" if doubtful else ""
    if not (trials := sum(check.trials for check in checks)):
        return doubt
    worst = max(check.worst_residual for check in checks if check.trials)
    return f"numpy agrees in {_count(trials, 'trial')}, worst relative residual {worst:.1g}; {doubt}".removesuffix("; ")


def _evidence(steps: Sequence[Step]) -> Iterator[str]:
    proved = [step.verdict for step in steps if step]
    if cited := cited_titles(name for verdict in proved for name in verdict.cited):
        yield f"cites {_listed(cited)}"
    if trials := _spot_checks(proved):
        yield trials


def _caveats(step: Step, conditions: Sequence[Formula]) -> list[str]:
    """What a reader must know before relying on a proved step."""
    provided = [_provided(conditions)] if step and conditions else []
    return [proviso(step)] * bool(step.premises) + provided + [NO_INSTANCE] * step.verdict.lacks_instance


def _statement(step: Step) -> str:
    text = claim_text(step.verdict) or step.text
    if step.continues and step.claim is not None and step.claim.args:
        text = "  " + text.removeprefix(unicode(step.claim.args[0])).lstrip()
    if step.role is Role.SLIP and not step:
        return f"not in general: {text}"
    if step.witnesses and step.claim is not None:
        return f"obtain {_listed([unicode(witness) for witness in step.witnesses])} with {unicode(step.claim)}"
    return _LEAD_INS.get(step.role, "") + text


def _listing(derivation: Derivation, labels: Mapping[Step, str]) -> Iterator[str]:
    label_width = max(map(len, labels.values()), default=0) + 2
    status_width = max((len(step.status) for step in labels), default=0)
    needs = dict(open_conditions(derivation.steps, may_search=False))
    for entry in derivation.entries:
        if isinstance(entry, Heading):
            yield f"  {style(printable(entry.text), underline=True)}"
        elif isinstance(entry, Step) and entry in labels:
            label = style(labels[entry].rjust(label_width), dim=True)
            statement = "│ " * len(entry.within) + printable(_statement(entry))
            yield f"{label}  {_status(entry.status, status_width)}  {statement}"
            for caveat in _caveats(entry, needs[entry]):
                yield " " * (label_width + status_width + 8) + style(printable(caveat), dim=True)


def _linter_line(step: Step) -> str:
    text = printable(" ".join((claim_text(step.verdict) or step.text).split()))
    if step.status is Status.UNREAD or not text:
        text, remarks = printable(step.verdict.reason), []
    else:
        text = text if len(text) <= _WINDOW else text[: _WINDOW - 1] + "…"
        remarks = [headline(step.verdict)] if step.status is Status.OPEN else _caveats(step, step.verdict.conditions)
    aside = style(f" ({printable('; '.join(remarks))})", dim=True) if any(remarks) else ""
    return f"{location(step.place)}: {_status(step.status)}: {text}{aside}"


def _ground(ground: Ground, here: Place) -> str:
    return f"{ground.text} ({_line(ground.place, here)})" if ground.place else ground.text


def _line(place: Place, here: Place) -> str:
    cell = "" if place.cell in (None, here.cell) else f"cell {place.cell}, "
    return f"{cell}{'line ' if place.file == here.file else f'{place.file}:'}{place.line}"


def _first_slip(step: Step) -> Step:
    while step.carries is not None:
        step = step.carries
    return step


def _source_line(place: Place, sources: Mapping[str, str | list[str]]) -> str:
    if place.source is not None:
        return place.source
    if (text := sources.get(place.file)) is None:
        return linecache.getline(place.file, place.line)
    lines = (text if isinstance(text, str) else text[(place.cell or 1) - 1]).split("\n")
    return "".join(lines[place.line - 1 : place.line])


def _framed(head: str, place: Place, line: str, label: str, facts: Sequence[tuple[str, str]]) -> str:
    from wcwidth import wcswidth

    number = str(place.line)
    margin = " " * len(number)
    bar = style(f"{margin} |", fg="blue")
    lines = [head, f"{margin}{style('-->', fg='blue')} {location(place)}"]
    if line := line.rstrip():
        start = max(0, min(place.column - _WINDOW // 2, len(line) - _WINDOW))
        before = "…" * (start > 0) + line[start : place.column - 1]
        after = line[place.column - 1 : start + _WINDOW] + "…" * (len(line) > start + _WINDOW)
        before, after = (printable(part.replace("\t", "    ")) for part in (before, after))
        caret = style(f"^ {printable(label)}".rstrip(), fg="red", bold=True)
        lines += [bar, f"{style(f'{number} |', fg='blue')} {before}{after}", f"{bar} {' ' * wcswidth(before)}{caret}"]
        lines += [bar] * bool(facts)
    return "\n".join([*lines, *(_note(f"{margin} ", *fact) for fact in facts)])

"""Steps for other programs: JSON records, and annotations for GitHub Actions."""

from collections.abc import Iterable, Iterator, Mapping
from math import isfinite
from typing import Any

from symeig.notation import unicode
from symeig.proof.entries import Place, Step
from symeig.proof.verdict import Status, Verdict
from symeig.write import terminal
from symeig.write.values import values


def _place_record(place: Place) -> dict[str, Any]:
    record = {"file": place.file, "line": place.line, "column": place.column}
    return record if place.cell is None else record | {"cell": place.cell}


def verdict_record(verdict: Verdict, text: str = "") -> dict[str, Any]:
    instance = {symbol.name: value for symbol, value in values(verdict).items()}
    for distribution in verdict.refutation.distributions if verdict.refutation else ():
        instance[distribution.name] = str(distribution.values())
    check = verdict.spot_check
    residual = check.worst_residual if check and isfinite(check.worst_residual) else None  # JSON has no infinity
    return {
        "claim": text or terminal.claim_text(verdict),
        "status": verdict.status.value,
        "counterexample": None if verdict.refutation is None else instance,
        "hint": verdict.hint,
        "reason": verdict.reason or None,
        "conditions": [unicode(condition) for condition in verdict.conditions],
        "lacks_instance": verdict.lacks_instance,
        "cited": terminal.cited_titles(verdict.cited),
        "spot_check": check and {"trials": check.trials, "worst_residual": residual, "sizes": check.sizes},
    }


def step_record(step: Step) -> dict[str, Any]:
    carries = None if step.carries is None else _place_record(step.carries.place)
    reading = [{"text": each.text} | (_place_record(each.place) if each.place else {}) for each in step.reading]
    extras = {"role": step.role.value, "carries": carries, "reading": reading, "remedy": step.remedy or None}
    extras |= {"premises": [_place_record(premise.place) for premise in step.premises]}
    extras |= {"hint": step.mend} if step.mend else {}
    return _place_record(step.place) | verdict_record(step.verdict, step.text) | extras


def error_record(message: str, file: str, place: Place | None) -> dict[str, Any]:
    return (_place_record(place) if place else {"file": file}) | {"message": message}


def annotations(steps: Iterable[Step], errors: Iterable[Mapping[str, Any]], strict: bool) -> Iterator[str]:
    """One workflow command for each step that needs attention, and for each error."""
    for step in steps:
        if step.status in (Status.PROVED, Status.GIVEN):
            continue
        if step.carries is not None:
            level, lines = "notice", [f"carries forward the slip at {terminal.location(step.carries.place)}"]
        else:
            doubt = "warning" if step.status is Status.OPEN else "notice"
            level = "error" if strict or step.status in terminal.WRONG else doubt
            notes = (line for note in terminal.notes(step.verdict) for line in ": ".join(note).split("\n"))
            lines = [terminal.headline(step.verdict), *notes, *[f"help: {step.mend}"] * bool(step.mend)]
        yield _command(level, _place_record(step.place), f"symeig: {step.status}", lines)
    for error in errors:
        yield _command("error", error, "symeig: error", [error["message"]])


_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def _command(level: str, place: Mapping[str, Any], title: str, lines: list[str]) -> str:
    properties = {"file": place["file"]}
    if "cell" in place:  # a line of a cell is no line of the file
        title += f" in cell {place['cell']}, line {place['line']}"
    elif "line" in place:
        properties |= {"line": place["line"], "col": place["column"]}
    properties["title"] = title
    head = ",".join(
        f"{key}={terminal.printable(str(value)).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    return f"::{level} {head}::" + "\n".join(map(terminal.printable, lines)).translate(_IN_MESSAGE)

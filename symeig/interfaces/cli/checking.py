"""What the commands that check do: load, report, and work out the exit status."""

import gc
import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from symeig.core.errors import SymeigError
from symeig.interfaces.cli import COLLECT_AFTER
from symeig.interfaces.load.emptiness import demanding_a_step
from symeig.interfaces.load.finding import find_files
from symeig.interfaces.load.loader import Loader
from symeig.interfaces.load.outcome import Failure, Outcome
from symeig.proof.derivation import Derivation
from symeig.proof.verdict import Status
from symeig.write import records, terminal
from symeig.write.remedies import Remedy, remedies, remedies_text

Read = Callable[..., Derivation]  # takes the arguments of `read_document`

_WORTH_SHARING = 30_000  # bytes of text, below which starting the workers takes longer than they save
_MOST_JOBS = 8  # each worker holds about 150 MB


@dataclass(frozen=True)
class Options:
    format: str = "text"
    strict: bool = False
    verbose: bool = False
    context: Path | None = None
    timeout: float | None = None
    folders: tuple[Path, ...] = ()  # the paths that were named, which bound a project that has no repository


@dataclass(frozen=True)
class Report:
    """An outcome as plain data, which a worker can send back cheaply."""

    counts: Counter[Status]
    provisional: int  # of the proved steps, those that rest on unproved ones
    text: str
    steps: list[dict[str, Any]]
    errors: list[dict[str, Any]]
    error_text: str
    remedies: list[Remedy]


def _read(jobs: int | None, *arguments: Any, **options: Any) -> Derivation:
    from symeig.interfaces.cli.reading import read  # scripts need no reader

    return read(jobs, *arguments, **options)


def check(paths: Sequence[str], options: Options, jobs: int | None = 1, read: Read | None = None) -> int:
    files, options = tuple(find_files(paths)), replace(options, folders=tuple(map(Path, paths)))
    return _publish(_reports(files, options, jobs or _usual_jobs(files), read or partial(_read, jobs)), options)


def render(paths: Sequence[str], options: Options, output: Path, title: str | None, force: bool) -> int:
    from symeig import write

    files, options = find_files(paths), replace(options, folders=tuple(map(Path, paths)))
    loader = Loader(files, options.context, options.timeout, options.folders, partial(_read, None))
    with _prints_to_stderr():
        outcomes = [loader.load(file) for file in files]
    # Prose, figures and algorithms are worth typesetting without a step.
    outcomes = [o if any(d.entries for d in o.derivations) else demanding_a_step(o, files) for o in outcomes]
    status = _publish((_report(outcome, options, failures_only=True) for outcome in outcomes), options)
    derivations = [derivation for outcome in outcomes for derivation in outcome.derivations]
    if any(outcome.failure for outcome in outcomes) or not derivations:
        raise SymeigError(
            f"{output} was not written, as {'the proofs are cut short' if derivations else 'it would be empty'}"
        )
    if options.context and output.exists() and output.samefile(options.context):
        raise SymeigError(f"{output} is the context file, and render never overwrites an input. Name another output")
    write.render(derivations, output, title=title, force=force)
    _echo(terminal.printable(f"wrote {output}"))
    return status


def prove(claim: str, given: Sequence[str], options: Options) -> int:
    from symeig.interfaces import claims

    verdict = claims.prove(claim, given, **({} if options.timeout is None else {"timeout": options.timeout}))
    if options.format == "json":
        _echo(json.dumps({"steps": [records.verdict_record(verdict, claim)]}))
    else:
        _echo(terminal.verdict_text(verdict, colour=True))
    return int(_fails([verdict.status], options))


def derive(
    claim: str, given: Sequence[str], options: Options, steps: bool, output: Path | None, title: str | None, force: bool
) -> int:
    from symeig import write
    from symeig.interfaces import results
    from symeig.write.board import worked_text

    proof = results.derive(claim, given, timeout=options.timeout or 10.0)
    if options.format == "json":
        lines = [
            {**records.verdict_record(step.verdict, step.text), "law": step.reason} for step in proof.written_steps
        ]
        _echo(json.dumps({"steps": [records.verdict_record(proof.verdict, claim)], "working": lines}))
    else:
        _echo(worked_text(proof, colour=True) if steps else terminal.verdict_text(proof.verdict, colour=True))
    if output:
        write.render(proof, output, title=title, force=force)
        _echo(terminal.printable(f"wrote {output}"), err=options.format == "json")
    return int(_fails([proof.verdict.status], options))


def _fails(statuses: Iterable[Status], options: Options) -> bool:
    failing = {Status.REFUTED, Status.ILL_FORMED} | ({Status.OPEN, Status.UNREAD} if options.strict else set())
    return not failing.isdisjoint(statuses)


def _echo(text: str, err: bool = False) -> None:
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def _publish(reports: Iterable[Report], options: Options) -> int:
    counts: Counter[Status] = Counter()
    steps, errors, wanted, provisional = [], [], [], 0
    for report in reports:
        counts += report.counts
        provisional += report.provisional
        steps += report.steps
        errors += report.errors
        wanted += report.remedies
        if report.text:
            _echo(report.text)
        if report.error_text:
            _echo(report.error_text, err=True)
    if options.format == "json":
        _echo(json.dumps({"steps": steps, "errors": errors}))
    elif counts or not errors:
        _echo(terminal.summary(counts, len(errors), provisional))
        if wanted:
            _echo(remedies_text(wanted))
    return 2 if errors else int(_fails(counts, options))


def _report(outcome: Outcome, options: Options, failures_only: bool = False) -> Report:
    steps, failure = outcome.steps, outcome.failure
    errors = [records.error_record(failure.message, outcome.file, failure.place)] if failure else []
    text = ""
    if options.format == "github":
        text = "\n".join(records.annotations(steps, errors, options.strict))
    elif options.format == "text":
        listed = list(Status) if options.verbose else [Status.OPEN, Status.UNREAD] if options.strict else []
        parts = [
            terminal.report(part, outcome.file, outcome.is_document, failures_only, listed)
            for part in outcome.derivations
        ]
        if outcome.not_run:
            parts.append(terminal.not_run_text(outcome.file, sorted(outcome.not_run)))
        text = "\n".join(f"{part}\n" for part in parts if part)
    return Report(
        Counter(step.status for step in steps),
        sum(bool(step.premises) for step in steps),
        text,
        [records.step_record(step) for step in steps] if options.format == "json" else [],
        errors,
        terminal.error_text(failure.message, failure.place) if failure else "",
        remedies(steps, outcome.file) if options.format == "text" and not failures_only else [],
    )


@contextmanager
def _prints_to_stderr() -> Iterator[None]:
    """Standard output is for the report alone, whatever a derivation or a program that it starts may print."""
    original = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(original, 1)
        os.close(original)


def _check_file(loader: Loader, options: Options, file: Path) -> Report:
    with _prints_to_stderr():
        return _report(demanding_a_step(loader.load(file), loader.files), options)


_loader_of_worker = cache(Loader)


def _check_in_worker(files: tuple[Path, ...], options: Options, file: Path) -> Report:
    gc.set_threshold(*COLLECT_AFTER)
    return _check_file(_loader_of_worker(files, options.context, options.timeout, options.folders), options, file)


def _usual_jobs(files: Sequence[Path]) -> int:
    """Scripts may depend on each other's effects, so only documents are checked side by side unasked."""
    if len(files) < 2 or any(file.suffix == ".py" for file in files):
        return 1
    if sum(file.stat().st_size for file in files if file.is_file()) < _WORTH_SHARING:
        return 1
    from loky import cpu_count

    return min(int(cpu_count()), _MOST_JOBS)


def _reports(files: tuple[Path, ...], options: Options, jobs: int, read: Read) -> Iterable[Report]:
    if jobs == 1 or len(files) < 2:
        loader = Loader(files, options.context, options.timeout, options.folders, read)
        return map(partial(_check_file, loader, options), files)
    from symeig.interfaces.pool import ordered_map

    def lost(file: Path, error: Exception) -> Report:
        failure = Failure(f"{file}: the process that was checking it died ({type(error).__name__})")
        return _report(Outcome(str(file), failure=failure), options)

    reports = ordered_map(partial(_check_in_worker, files, options), files, lost, workers=min(jobs, len(files)))
    bar = click.progressbar(
        reports, len(files), "checking", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with closing(reports), bar:
        return list(bar)

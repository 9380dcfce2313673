"""Reading a document for a command: with a progress bar, and with the help of other processes if it is long."""

import gc
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from symeig.interfaces.cli import COLLECT_AFTER
from symeig.interfaces.cli.progress import bar
from symeig.proof.derivation import Derivation
from symeig.read.ahead import Scout, count_relations
from symeig.read.keeping import Keep
from symeig.read.reader import CheckedDocument, open_document
from symeig.read.steps.walk import Walk
from symeig.read.text.files import Files

_WORTH_HELPING = 600  # relations
_USUAL_JOBS = 2  # a helper needs nearly as much memory as the reading itself
_STRETCHES = 6  # for each job


@cache
def _scout(path: Path, context: Path | None, timeout: float, folders: tuple[Path, ...]) -> Scout:
    gc.set_threshold(*COLLECT_AFTER)
    return Scout(open_document(Files(), path, context, folders), timeout)


def read(
    jobs: int | None, path: Path, context: Path | None = None, timeout: float = 10.0, folders: Sequence[Path] = ()
) -> Derivation:
    """As `read_document`. Helpers start from the end, so they and the reading meet wherever the work is halved."""
    document = open_document(Files(), path, context, folders)
    jobs = 1 if count_relations(document) < _WORTH_HELPING else jobs or _usual_jobs()
    with bar() as progress:
        if jobs == 1:
            return CheckedDocument(Walk(document, timeout), timeout, progress)
        from symeig.interfaces.pool import in_background

        keep, count = Keep(), _STRETCHES * jobs
        scout = partial(_scout, path, context, timeout, tuple(folders))
        helpers = in_background(lambda stretch: scout().answers(stretch, count), range(count - 1, 0, -1), jobs - 1)
        with helpers as finished, keep.in_use():

            def advance(path: Path, done: int, total: int) -> None:
                for packed in finished():
                    keep.take_in(packed)
                progress(path, done, total)

            return CheckedDocument(Walk(document, timeout), timeout, advance)


def _usual_jobs() -> int:
    from loky import cpu_count

    return min(int(cpu_count()), _USUAL_JOBS)

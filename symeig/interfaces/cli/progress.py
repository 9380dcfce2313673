"""A progress bar on a terminal, for a document that takes long enough to need one."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

import click

from symeig.write.terminal import printable

_PATIENCE = 0.5  # seconds before the bar shows


@contextmanager
def bar() -> Iterator[Callable[[Path, int, int], None]]:
    """A callback for the reader. The bar is wiped at the end, so that the report stands alone."""
    due, shown = monotonic() + _PATIENCE, list[Any]()

    def advance(path: Path, done: int, total: int) -> None:
        if shown:
            shown[0].update(1)
        elif monotonic() > due and sys.stderr.isatty():
            cleanup.callback(click.echo, "\x1b[F\x1b[K", nl=False, err=True)
            label = printable(path.name)[-24:]
            new = click.progressbar(length=total, label=label, show_pos=True, show_eta=False, width=0, file=sys.stderr)
            shown.append(cleanup.enter_context(new))
            new.update(done)

    with ExitStack() as cleanup:
        yield advance

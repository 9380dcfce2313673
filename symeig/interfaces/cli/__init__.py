"""The command line. Each command imports what it needs when it runs, so `--help` is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])

COLLECT_AFTER = 100_000, 1_000  # new objects, and collections of those. What outlives a proof is seldom garbage
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_timeout = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help="Time allowed for each step.  [default: 10]",
)
_strict = click.option("--strict", is_flag=True, help="Exit with 1 on open and unread steps too.")
_OUTPUT = click.Path(dir_okay=False, path_type=Path)
_title = click.option("--title", metavar="TEXT", help="The title of the page. It may hold $mathematics$.")
_force = click.option(
    "--force", is_flag=True, help="Replace a file that symeig did not write, or that was edited since."
)


def _format(*choices: str) -> Callable[[Command], Command]:
    return click.option("--format", type=click.Choice(choices), default="text", show_default=True)


def _inputs(command: Command) -> Command:
    context = click.option("--context", type=_FILE, help="Directives that say what a document's symbols are.")
    return click.argument("paths", metavar="PATH...", nargs=-1, required=True)(context(_strict(_timeout(command))))


class _Commands(click.Group):
    """Turns what can go wrong in any command into a message and an exit status."""

    def invoke(self, context: click.Context) -> Any:
        from symeig.core.errors import SymeigError

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(context)
        except KeyboardInterrupt:
            click.echo("\ninterrupted", err=True)
            sys.exit(130)
        except BrokenPipeError:
            raise  # click ends quietly
        except (OSError, SymeigError) as error:
            from symeig.write.terminal import error_text

            click.echo(error_text(str(error)), err=True)
            sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="symeig", message="symeig %(version)s")
def main() -> None:
    """A proof checker for everyday matrix mathematics."""
    gc.set_threshold(*COLLECT_AFTER)
    atexit.register(gc.freeze)  # or Python walks all the proofs several times as it leaves


@main.command()
@_inputs
@_format("text", "json", "github")
@click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    metavar="N",
    help="Use N processes. By default, one for each core for several documents, two for a long one, and else one.",
)
@click.option("--verbose", "-v", is_flag=True, help="List every step of a document, not only its slips.")
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved.")
def check(paths: tuple[str, ...], jobs: int | None, watch: bool, **options: Any) -> None:
    """Check each step of derivations and documents.

    A PATH is a .py derivation, a .tex, .md, .txt or .ipynb document, a folder of them, or the name of a derivation
    that ships, such as pca.

    Exits with 1 if a step is refuted or ill-formed, and with 2 if a file cannot be checked to its end, or a
    folder or a .py file has nothing to check.
    """
    from symeig.interfaces.cli import checking, watching

    chosen = checking.Options(**options)
    sys.exit(watching.check_on_save(paths, chosen, jobs or 1) if watch else checking.check(paths, chosen, jobs))


@main.command()
@_inputs
@click.option("--output", "-o", required=True, type=_OUTPUT, help="Ends in .tex, .pdf, .html or .md.")
@_title
@_force
def render(paths: tuple[str, ...], output: Path, title: str | None, force: bool, **options: Any) -> None:
    """Check, and typeset the proofs. PATH and the exit status are as for check."""
    from symeig.interfaces.cli import checking

    sys.exit(checking.render(paths, checking.Options(**options), output, title, force))


@main.command(context_settings={"ignore_unknown_options": True})  # a claim may start with a minus sign
@click.argument("claim")
@click.option("--given", multiple=True, metavar="LATEX", help="A hypothesis or a directive. May be repeated.")
@_strict
@_timeout
@_format("text", "json")
@click.option("--steps", is_flag=True, help="Print a worked proof, one named law a line.")
@click.option("--output", "-o", type=_OUTPUT, help="Typeset the worked proof. Ends in .tex, .pdf, .html or .md.")
@_title
@_force
def prove(
    claim: str, given: tuple[str, ...], steps: bool, output: Path | None, title: str | None, force: bool, **options: Any
) -> None:
    """Check one claim written in LaTeX, such as '(AB)^T = B^T A^T'. The exit status is as for check."""
    from symeig.interfaces.cli import checking

    if steps or output:
        sys.exit(checking.derive(claim, given, checking.Options(**options), steps, output, title, force))
    if title is not None or force:
        raise click.UsageError("--title and --force are for the file that --output names")
    sys.exit(checking.prove(claim, given, checking.Options(**options)))


@main.command()
@click.argument("file", type=_FILE)
def init(file: Path) -> None:
    """Write how a document was read to NAME.symeig, as directives for you to correct."""
    from symeig.core.errors import SymeigError
    from symeig.read import draft_context

    target, draft = file.with_suffix(".symeig"), draft_context(file)
    try:
        with target.open("x", encoding="utf-8") as stream:
            stream.write(draft)
    except FileExistsError:
        raise SymeigError(f"{target} exists already, and was left as it is") from None
    click.echo(f"wrote {click.format_filename(target)}")


@main.command()
@_timeout
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # clients of VS Code add it
def lsp(timeout: float | None) -> None:
    """Check documents as they are typed: a language server on standard input and output."""
    from symeig.interfaces.lsp import serve

    serve(timeout or 10.0)


@main.command()
def repl() -> None:
    """Explore in IPython, with symbols and the shipped derivations at hand."""
    from symeig.interfaces.repl import start

    start()

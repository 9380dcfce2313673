"""Running a Python derivation one top-level statement at a time, so that a bad step does not hide the others."""

import __future__

import ast
import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from traceback import extract_tb, walk_stack
from types import ModuleType
from typing import Any

from symeig.load.outcome import Failure, Outcome
from symeig.proof.derivation import Derivation
from symeig.proof.steps import Place, Step
from symeig.proof.verdict import Status, Verdict
from symeig.terms.errors import ShapeError, SymeigError


@contextmanager
def watching_derivations(file: str, timeout: float | None, found: Callable[[Derivation], None]) -> Iterator[None]:
    """Pass on each Derivation that running `file` makes, even in a function, but none that an import makes."""
    original = Derivation.__init__

    @wraps(original)
    def initialise(self: Derivation, *arguments: Any, **options: Any) -> None:
        if timeout is not None:
            options.setdefault("timeout", timeout)
        original(self, *arguments, **options)
        codes = (frame.f_code for frame, _ in walk_stack(sys._getframe()))
        if next((code.co_filename for code in codes if code.co_name == "<module>"), file) == file:
            found(self)

    Derivation.__init__ = initialise  # type: ignore[method-assign]
    try:
        yield
    finally:
        Derivation.__init__ = original  # type: ignore[method-assign]


def run_script(path: Path, module: ModuleType, outcome: Outcome, timeout: float | None) -> None:
    """Run the file in `module`, and put its derivations and what went wrong into `outcome`."""
    file = str(path)
    source = path.read_bytes()
    linecache.checkcache(file)
    try:
        tree = ast.parse(source, file)
        flags = compile(tree, file, "exec", dont_inherit=True).co_flags & __future__.annotations.compiler_flag
    except SyntaxError as error:
        place = Place(file, error.lineno or 1, max(error.offset or 1, 1))
        outcome.failure = Failure(f"invalid Python: {error.msg}", place)
        return

    names = vars(module)
    lost: set[str] = set()
    with watching_derivations(file, timeout, outcome.derivations.append):
        for statement in tree.body:
            try:
                exec(compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True), names)
                continue
            except ShapeError as error:
                _owner(statement, names, outcome).record(_ill_formed(error, file))
            except (Exception, SystemExit) as error:
                if not (isinstance(error, NameError) and error.name in lost):
                    outcome.failure = _failure(error, file)
                    break
                outcome.not_run.append(statement.lineno)
            for name in _assigned(statement):  # a later step must not pass on the strength of an older value
                lost.add(name)
                names.pop(name, None)
    for value in list(names.values()):  # an imported derivation that this file carries on
        is_foreign = isinstance(value, Derivation) and value not in outcome.derivations
        if is_foreign and any(step.place.file == file for step in value.steps):
            outcome.derivations.append(value)


def _assigned(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.Assign(targets=targets):
            nodes = [node for target in targets for node in ast.walk(target)]
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            nodes = [target]
        case _:
            return []
    return [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def _owner(statement: ast.stmt, names: dict[str, Any], outcome: Outcome) -> Derivation:
    """The derivation that the statement speaks of, or else the latest."""
    for node in ast.walk(statement):
        value = names.get(node.id) if isinstance(node, ast.Name) else None
        if isinstance(value, Derivation) and value in outcome.derivations:
            return value
    if not outcome.derivations:
        outcome.derivations.append(Derivation(Path(outcome.file).stem))
    return outcome.derivations[-1]


def _origin(error: BaseException, file: str) -> tuple[Place, str]:
    """The innermost place in the author's file that the error passed through, and the code there."""
    frame = [frame for frame in extract_tb(error.__traceback__) if frame.filename == file][-1]
    line = linecache.getline(file, frame.lineno or 1).encode()  # Python counts columns in bytes
    start, end = frame.colno or 0, frame.end_colno if frame.end_lineno == frame.lineno else None
    return Place(file, frame.lineno or 1, len(line[:start].decode()) + 1), line[start:end].decode().strip()


def _ill_formed(error: ShapeError, file: str) -> Step:
    place, code = _origin(error, file)
    return Step(Verdict(Status.ILL_FORMED, None, str(error)), place, text=code)


def _failure(error: BaseException, file: str) -> Failure | None:
    if isinstance(error, SystemExit) and not error.code:
        return None
    message = str(error) if isinstance(error, SymeigError) else f"{type(error).__name__}: {error}".removesuffix(": ")
    return Failure(message, _origin(error, file)[0])

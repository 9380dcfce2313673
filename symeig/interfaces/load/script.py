"""Running a Python derivation one statement at a time, so that a bad step does not hide the others."""

import __future__

import ast
import atexit
import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import wraps
from pathlib import Path
from traceback import extract_tb, walk_stack
from types import ModuleType
from typing import Any
from weakref import WeakSet

from symeig.core.errors import ShapeError, SymeigError
from symeig.interfaces.load.outcome import Failure, Outcome
from symeig.proof.derivation import Derivation
from symeig.proof.entries import Place, Step
from symeig.proof.prove import failed

_GUARD = "__symeig_guard__"
_guards: "WeakSet[_Guard]" = WeakSet()


@atexit.register
def _clear_scripts() -> None:
    """As Python does with modules, so that a file which a script has left open is written."""
    for guard in list(_guards):
        guard.names.clear()


@contextmanager
def watching_derivations(file: str, timeout: float | None, found: Callable[[Derivation], None]) -> Iterator[None]:
    """Pass on each Derivation that running `file` makes, even in a function, but none that an import makes."""
    original = Derivation.__init__

    @wraps(original)
    def initialise(self: Derivation, *arguments: Any, **options: Any) -> None:
        if timeout is not None:
            options.setdefault("timeout", timeout)
        original(self, *arguments, **options)
        author = sys._getframe(1)
        self.place = Place(author.f_code.co_filename, author.f_lineno)  # and not this wrapper
        codes = (frame.f_code for frame, _ in walk_stack(author))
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
    guard = names[_GUARD] = _Guard(names, outcome)
    _guards.add(guard)
    with watching_derivations(file, timeout, outcome.derivations.append):
        try:
            for statement in tree.body:  # compiled apart, since finding a step's column scans its code object
                code = compile(ast.Module([guard.within(statement)], []), file, "exec", flags, dont_inherit=True)
                with guard.round(statement):
                    exec(code, names)
        except (Exception, SystemExit) as error:
            outcome.failure = _failure(error, file)
    for value in list(names.values()):  # an imported derivation that this file carries on
        is_foreign = isinstance(value, Derivation) and value not in outcome.derivations
        if is_foreign and any(step.place.file == file for step in value.steps):
            outcome.derivations.append(value)


class _Guard:
    """Turns a ShapeError into an ill-formed step, and lets the run go on with the next statement."""

    def __init__(self, names: dict[str, Any], outcome: Outcome) -> None:
        self.names = names
        self._outcome = outcome
        self._lost: set[str] = set()
        self._inner: list[ast.stmt] = []

    def within(self, statement: ast.stmt) -> ast.stmt:
        """Guard each statement of a loop, a branch or a supposition. Other blocks may mean to catch the error."""
        match statement:
            case ast.For() | ast.If():
                statement.body = list(map(self._wrapped, statement.body))
            case ast.With(items=[ast.withitem(context_expr=ast.Call(func=ast.Attribute(attr="suppose")))]):
                statement.body = list(map(self._wrapped, statement.body))
        return statement

    def _wrapped(self, statement: ast.stmt) -> ast.stmt:
        self._inner.append(statement)
        call = ast.Call(ast.Name(_GUARD, ast.Load()), [ast.Constant(len(self._inner) - 1)], [])
        block = ast.With([ast.withitem(call)], [self.within(statement)])
        return ast.fix_missing_locations(ast.copy_location(block, statement))

    def __call__(self, number: int) -> AbstractContextManager[None]:
        return self.round(self._inner[number])

    @contextmanager
    def round(self, statement: ast.stmt) -> Iterator[None]:
        try:
            yield
            return
        except ShapeError as error:
            step = _owner(statement, self.names, self._outcome).record(_ill_formed(error, self._outcome.file))
            self._outcome.not_run.update(line for line in _link_lines(statement) if line > step.place.line)
        except NameError as error:
            if error.name not in self._lost:
                raise
            self._outcome.not_run.add(statement.lineno)
        for name in _assigned(statement):  # a later step must not pass on the strength of an older value
            self._lost.add(name)
            self.names.pop(name, None)


def _link_lines(statement: ast.stmt) -> Iterator[int]:
    """The line of each call in a chain such as `d.calc(a).eq(b).eq(c)`."""
    call = getattr(statement, "value", None)
    while isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
        yield call.func.end_lineno or call.lineno
        call = call.func.value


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
        stand_in = Derivation(Path(outcome.file).stem)
        stand_in.place = Place(outcome.file, statement.lineno)
        outcome.derivations[:] = [stand_in]
    return outcome.derivations[-1]


def _origin(error: BaseException, file: str) -> tuple[Place, str]:
    """The innermost place in the author's file that the error passed through, and the code there."""
    frame = [frame for frame in extract_tb(error.__traceback__) if frame.filename == file][-1]
    line = linecache.getline(file, frame.lineno or 1).encode()  # Python counts columns in bytes
    start, end = frame.colno or 0, frame.end_colno if frame.end_lineno == frame.lineno else None
    return Place(file, frame.lineno or 1, len(line[:start].decode()) + 1), line[start:end].decode().strip()


def _ill_formed(error: ShapeError, file: str) -> Step:
    place, code = _origin(error, file)
    return Step(failed(error), place, text=code)


def _failure(error: BaseException, file: str) -> Failure | None:
    if isinstance(error, SystemExit) and not error.code:
        return None
    message = str(error) if isinstance(error, SymeigError) else f"{type(error).__name__}: {error}".removesuffix(": ")
    return Failure(message, _origin(error, file)[0])

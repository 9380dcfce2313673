"""Checking nothing is not a pass: a Python file without a step fails, unless it is there to serve the others."""

import ast
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from symeig.interfaces.load.finding import has_tests, imported, syntax
from symeig.interfaces.load.outcome import Failure, Outcome


def _has_main_guard(file: Path) -> bool:
    return any(isinstance(node, ast.If) and "'__main__'" in ast.unparse(node.test) for node in syntax(file).body)


def _helpers(files: Collection[Path]) -> set[Path]:
    """Test modules, and the modules that one of the files imports."""
    names = {Path(*name[: end + 1]) for file in files for name in imported(syntax(file)) for end in range(len(name))}
    patterns = ["__init__.py", "conftest.py", *(f"{name}.py" for name in names)]
    modules = {file for file in files if any(map(file.absolute().match, patterns)) and not _has_main_guard(file)}
    return modules | set(filter(has_tests, files))


def demanding_a_step(outcome: Outcome, files: Collection[Path], tests_run: bool = False) -> Outcome:
    """The outcome of one of the files, with a failure that names the likely cause if it has no step."""
    if outcome.steps or outcome.failure or outcome.is_document:
        return outcome
    file, helpers = Path(outcome.file), _helpers(files)
    if file in helpers and (tests_run or len(helpers) < len(files)):
        return outcome
    if has_tests(file):
        cause = "only pytest runs its tests"
    elif _has_main_guard(file):
        cause = 'what stands under `if __name__ == "__main__":` does not run. Move the derivation out of that block'
    elif outcome.derivations:
        cause = "its derivation claims nothing. Add a step with `show` or `calc`"
    else:
        cause = "running it makes no `Derivation`. If a function makes one, call it. A bare `prove` is not a step"
    return replace(outcome, failure=Failure(f"{file} has no step to check: {cause}"))

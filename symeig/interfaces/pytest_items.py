"""The steps of derivations and documents as pytest items."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import Any

import pytest
from click import unstyle

from symeig.interfaces.load.emptiness import demanding_a_step
from symeig.interfaces.load.finding import find_files, has_tests, nothing_in, shipped
from symeig.interfaces.load.loader import Loader
from symeig.interfaces.load.outcome import Outcome
from symeig.interfaces.load.script import watching_derivations
from symeig.proof.entries import Step
from symeig.proof.verdict import Status
from symeig.write import terminal


class StepCollection:
    """The hooks that are active under `--symeig`."""

    def __init__(self, config: pytest.Config) -> None:
        ships = {name: str(file) for name, file in shipped().items() if not os.path.exists(name)}
        config.args[:] = [ships.get(argument, argument) for argument in config.args]
        files = find_files(_shortened(argument.partition("::")[0]) for argument in config.args)
        if empty := [file for file in files if file.is_dir() and not any(file.rglob("*.py"))]:
            raise pytest.UsageError(nothing_in(empty[0]))
        self._with_tests = {file.resolve() for file in files if has_tests(file)}
        self._files = {file.resolve(): file for file in files if file.name != "conftest.py"}
        own = (file for real, file in self._files.items() if real not in self._with_tests)
        self._loader = Loader(own, folders=[Path(argument) for argument in config.args])

    def _load(self, real: Path) -> Outcome:
        """Diagnostics repeat the path as the user gave it."""
        return demanding_a_step(self._loader.load(self._files[real]), self._files.values(), tests_run=True)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        with self._loader.serving_imports():  # a test module may import a derivation for its lemmas
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Generator[None, list[Any], list[Any]]:
        others = yield
        if (real := file_path.resolve()) not in self._files:
            return others
        if real not in self._with_tests:  # pytest's own collectors would run the file again, or a document's code
            return [StepFile.from_parent(parent, path=file_path, load=partial(self._load, real))]
        return [*(c for c in others if type(c) is not pytest.Module), TestsAndSteps.from_parent(parent, path=file_path)]


def _shortened(path: str) -> str:
    return os.path.relpath(path) if Path(path).is_relative_to(Path.cwd()) else path


class StepFile(pytest.File):
    def __init__(self, *, load: Callable[[], Outcome], **options: Any) -> None:
        super().__init__(**options)
        self._load = load

    def collect(self) -> Iterator[pytest.Item]:
        return _items(self, self._load())


class TestsAndSteps(pytest.Module):
    """An ordinary test module, with the steps of the derivations that importing it makes."""

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        outcome = Outcome(str(self.path))
        with watching_derivations(outcome.file, None, outcome.derivations.append):
            tests = list(super().collect())
        return [*_items(self, outcome), *tests]


class StepItem(pytest.Item):
    """A step that was checked when it was collected. `complaint` is empty if it passes."""

    def __init__(self, *, line: int, complaint: str, **options: Any) -> None:
        super().__init__(**options)
        self.funcargs: dict[str, object] = {}  # plugins such as pytest-lsp fail on an item without them
        self._line = line
        self._complaint = unstyle(complaint)

    def runtest(self) -> None:
        if self._complaint:
            pytest.fail(self._complaint, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line - 1, self.name


def _name(number: int, step: Step) -> str:
    claim = terminal.printable(terminal.claim_text(step.verdict) or step.text)
    cell = "" if step.place.cell is None else f"cell_{step.place.cell}_"
    return f"step_{number}_{cell}line_{step.place.line}[{shorten(claim, 60, placeholder='…').replace('::', ':')}]"


def _items(parent: pytest.Collector, outcome: Outcome) -> Iterator[pytest.Item]:
    steps = ((derivation, step) for derivation in outcome.derivations for step in derivation.steps)
    for number, (derivation, step) in enumerate(steps, 1):
        is_excused = outcome.is_document and step.status in (Status.OPEN, Status.UNREAD)
        passes = is_excused or step.status in (Status.PROVED, Status.GIVEN)
        complaint = "" if passes else terminal.diagnostic(step, derivation.sources)
        item = StepItem.from_parent(parent, name=_name(number, step), line=step.place.line, complaint=complaint)
        item.extra_keyword_matches.update(filter(None, (derivation.title, step.reason)))
        if is_excused:
            item.add_marker(pytest.mark.skip(reason=terminal.printable(f"{step.status}: {step.verdict.reason}")))
        yield item
    if failure := outcome.failure:
        line = failure.place.line if failure.place else 1
        complaint = terminal.error_text(failure.message, failure.place)
        yield StepItem.from_parent(parent, name="runs_to_its_end", line=line, complaint=complaint)

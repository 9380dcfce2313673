"""Checking a set of files, each once, however they import one another."""

import filecmp
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from difflib import get_close_matches
from importlib import abc
from importlib.machinery import ModuleSpec, PathFinder
from itertools import takewhile
from pathlib import Path
from stat import S_ISDIR
from types import ModuleType
from typing import Any

from symeig.core.errors import SymeigError
from symeig.interfaces.load.finding import SHIPPED_PACKAGE, is_document, nothing_in, shipped
from symeig.interfaces.load.outcome import Failure, Outcome
from symeig.interfaces.load.script import run_script
from symeig.proof.derivation import Derivation


class Loader(abc.MetaPathFinder, abc.Loader):
    """Loads files on request. While one runs, it also serves imports of the others, so that none is proved twice."""

    def __init__(
        self,
        files: Iterable[Path] = (),
        context: Path | None = None,
        timeout: float | None = None,
        folders: Sequence[Path] = (),
        read: Callable[..., Derivation] | None = None,
    ) -> None:
        """`read` takes the place of `read_document`."""
        self.files, self._folders, self._read = list(files), folders, read
        self._scripts = {os.path.realpath(file): file for file in self.files if file.suffix == ".py"}
        self._context = context
        self._timeout = timeout
        self._runs: dict[Path, tuple[ModuleType, Outcome]] = {}
        self._local_modules: dict[Path, dict[str, ModuleType]] = defaultdict(dict)

    def load(self, path: Path) -> Outcome:
        """The checked derivations of a file. What goes wrong is part of the outcome, not raised."""
        try:
            return self._load(path)
        except OSError as error:
            message = f"cannot open {error.filename or path}: {error.strerror}"
            if not path.suffix and (close := get_close_matches(path.name, shipped(), n=1)):
                message += f". Did you mean the derivation `{close[0]}`?"
        except SymeigError as error:
            if place := getattr(error, "place", None):
                return Outcome(str(path), failure=Failure(str(error), place))
            message = str(error) if path.name in str(error) else f"{path}: {error}"
        except Exception as error:
            message = f"{path}: symeig failed on this file with {error!r}. Please report it"
        return Outcome(str(path), failure=Failure(message))

    @contextmanager
    def serving_imports(self) -> Iterator[None]:
        """Make importing one of the files the same as loading it."""
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)

    def _load(self, path: Path) -> Outcome:
        if S_ISDIR(path.stat().st_mode):
            raise SymeigError(nothing_in(path))
        if path.suffix == ".py":
            path = self._scripts.setdefault(os.path.realpath(path), path)
            with self._imports_beside(path):
                return self._run(path)[1]
        from symeig.read import SUFFIXES, read_document

        if not is_document(path):
            raise SymeigError(f"cannot check {path}: its name ends in none of {', '.join(['.py', *sorted(SUFFIXES)])}")
        read = self._read or read_document
        options: dict[str, Any] = {} if self._timeout is None else {"timeout": self._timeout}
        return Outcome(str(path), True, [read(path, self._context, folders=self._folders, **options)])

    def _run(self, path: Path) -> tuple[ModuleType, Outcome]:
        if path not in self._runs:
            package = ".".join(folder.name for folder in reversed(_packages(path)))
            if (twin := shipped().get(path.stem)) and twin.samefile(path):
                package = SHIPPED_PACKAGE
            module = ModuleType(f"{package}.{path.stem}".lstrip("."))
            module.__file__, module.__package__ = os.path.abspath(path), package
            self._runs[path] = module, Outcome(str(path))
            if not package:
                sys.modules.setdefault(module.__name__, module)  # dataclasses and pickle look their module up
            with chdir("."):
                run_script(path, *self._runs[path], self._timeout)
        return self._runs[path]

    @contextmanager
    def _imports_beside(self, path: Path) -> Iterator[None]:
        """Let the script import its neighbours, and keep those from a script in another folder."""
        folder = path.absolute().parent
        roots = [folder, *(outermost.parent for outermost in _packages(path)[-1:])]
        search_path, known = sys.path[:], set(sys.modules)
        sys.modules.update({name: module for name, module in self._local_modules[folder].items() if name not in known})
        sys.path[:0] = map(str, roots)
        try:
            with self.serving_imports():
                yield
        finally:
            sys.path[:] = search_path
            new = sys.modules.keys() - known
            local = {name for name in new if "." not in name and _lives_in(sys.modules[name], name, roots)}
            for name in new:
                if name.partition(".")[0] in local:
                    self._local_modules[folder][name] = sys.modules.pop(name)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, stem = name.rpartition(".")
        namesakes = [script for script in self._scripts.values() if script.stem == stem]
        if not namesakes or not (spec := PathFinder.find_spec(name, path)) or not spec.origin:
            return None
        for script in namesakes:
            is_copy = package == SHIPPED_PACKAGE and filecmp.cmp(script, spec.origin, shallow=False)
            if is_copy or script.samefile(spec.origin):
                return ModuleSpec(name, self, origin=spec.origin, loader_state=script)
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module, outcome = self._run(spec.loader_state)
        if outcome.failure:
            raise ImportError(f"{outcome.file} did not run to its end: {outcome.failure.message}")
        return module

    def exec_module(self, module: ModuleType) -> None:
        """`create_module` has run it."""


def _packages(path: Path) -> list[Path]:
    """The packages round a file, innermost first."""
    return list(takewhile(lambda folder: (folder / "__init__.py").exists(), path.absolute().parents))


def _lives_in(module: ModuleType, name: str, roots: Sequence[Path]) -> bool:
    places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
    return any(os.path.abspath(root / entry) in places for root in roots for entry in (name, f"{name}.py"))

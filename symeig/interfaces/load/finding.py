"""Which files a path stands for. Nothing is run to find out."""

import ast
import os
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

SHIPPED_PACKAGE = "symeig.derivations"


def shipped() -> dict[str, Path]:
    """The file of each derivation that ships with symeig, by name."""
    spec = find_spec(SHIPPED_PACKAGE)
    folders = spec and spec.submodule_search_locations
    return {file.stem: file for folder in folders or () for file in sorted(Path(folder).glob("[!_]*.py"))}


def is_document(path: Path) -> bool:
    if path.suffix == ".py":  # a folder of derivations does not pay for loading the reader
        return False
    from symeig.read import SUFFIXES

    return path.suffix.lower() in SUFFIXES


def is_derivation(path: Path) -> bool:
    """Whether this is a Python file that imports symeig and names `Derivation`."""
    if path.suffix != ".py":
        return False
    try:
        source = path.read_bytes()
    except OSError:
        return True  # so that the failure to open it is reported
    if b"symeig" not in source or b"Derivation" not in source:
        return False
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return True  # a typing mistake must not make a derivation drop out of the check
    return any(map(_imports_symeig, nodes)) and any(map(_names_derivation, nodes))


def _imports_symeig(node: ast.AST) -> bool:
    match node:
        case ast.Import(names=aliases):
            return any(alias.name.partition(".")[0] == "symeig" for alias in aliases)
        case ast.ImportFrom(module=str(module), level=0):
            return module.partition(".")[0] == "symeig"
    return False


def _names_derivation(node: ast.AST) -> bool:
    match node:
        case ast.Name(id="Derivation") | ast.Attribute(attr="Derivation") | ast.alias(name="Derivation"):
            return True
    return False


def _is_foreign(folder: Path) -> bool:
    """Hidden folders, caches and installed packages are not the author's work."""
    if folder.name.startswith(".") or folder.name.endswith(".egg-info"):
        return True
    is_environment = any(os.path.exists(folder / mark) for mark in ("pyvenv.cfg", "conda-meta"))
    return is_environment or folder.name in ("__pycache__", "node_modules", "site-packages")


def _walk(top: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top, onerror=_refuse):
        subfolders[:] = sorted(name for name in subfolders if not _is_foreign(Path(folder, name)))
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if path.is_file() and (is_derivation(path) or is_document(path)):
                yield path


def _refuse(error: OSError) -> None:
    raise error


def find_files(paths: Iterable[str]) -> list[Path]:
    """Each file once, in order. A path that does not exist stays, for the loader to report."""
    found: dict[str, Path] = {}
    for given in paths:
        path = Path(given)
        if not os.path.isfile(path) and (ships := shipped().get(given)):
            files = (list(_walk(path)) if path.is_dir() else []) or [ships]
        else:
            files = list(_walk(path)) if os.path.isdir(path) else [path]
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())

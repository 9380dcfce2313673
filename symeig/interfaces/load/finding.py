"""Which files a path stands for. Nothing is run to find out."""

import ast
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from symeig.write.seals import is_sealed

SHIPPED_PACKAGE = "symeig.derivations"


def shipped() -> dict[str, Path]:
    """The file of each derivation that ships with symeig, by name."""
    (folder,) = import_module(SHIPPED_PACKAGE).__path__
    return {file.stem: file for file in sorted(Path(folder).glob("[!_]*.py"))}


def is_document(path: Path) -> bool:
    if path.suffix == ".py":  # a folder of derivations does not pay for loading the reader
        return False
    from symeig.read import SUFFIXES

    return path.suffix.lower() in SUFFIXES


def syntax(path: Path) -> ast.Module:
    """Empty for a document, and for a file whose fault the loader will report."""
    with suppress(OSError, SyntaxError, ValueError, RecursionError):
        if path.suffix == ".py":
            return ast.parse(path.read_bytes())
    return ast.Module([], [])


def imported(tree: ast.Module) -> Iterator[list[str]]:
    """The parts of each dotted name that is imported. The first part of a relative one is empty."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = f"{'.' * node.level}{node.module or ''}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((origin + alias.name).split(".") for alias in node.names)


def has_tests(path: Path) -> bool:
    definitions = (node for node in syntax(path).body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    return any(node.name.lower().startswith("test") for node in definitions)


def _is_to_check(path: Path) -> bool:
    """Whether this is a document other than symeig's own output, or Python that imports symeig and names Derivation."""
    if path.suffix != ".py" and not is_document(path):
        return False
    try:
        source = path.read_bytes()
    except OSError:
        return True  # so that the failure to open it is reported
    if path.suffix != ".py":
        return not is_sealed(source)
    if b"symeig" not in source or b"Derivation" not in source:
        return False
    if not (tree := syntax(path)).body:
        return True  # a typing mistake must not make a derivation drop out of the check
    return any(name[0] == "symeig" for name in imported(tree)) and any(map(_names_derivation, ast.walk(tree)))


def _names_derivation(node: ast.AST) -> bool:
    match node:
        case ast.Name(id="Derivation") | ast.Attribute(attr="Derivation") | ast.alias(name="Derivation"):
            return True
    return False


def nothing_in(folder: Path) -> str:
    return (
        f"there is nothing to check in {folder}: it has no document, and no .py file that imports symeig and names "
        "`Derivation`. Hidden folders, virtual environments and symeig's own output are passed over"
    )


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
            if path.is_file() and _is_to_check(path):
                yield path


def _documents_once(files: list[Path], top: Path) -> list[Path]:
    """The files without links out of the project, and without chapters, which are checked through their main file."""
    if not (documents := [file for file in files if file.suffix != ".py"]):
        return files
    from symeig.read.text.inputs import chapters
    from symeig.read.text.project import is_within, root_of

    roots = {file: root_of(file.parent, [top]) for file in documents}
    left_out = {file for file, root in roots.items() if not is_within(file, root)}
    parts = {part for file, root in roots.items() if file not in left_out for part in chapters(file, root)}
    left_out |= {file for file in documents if file.resolve() in parts and not file.with_suffix(".symeig").exists()}
    return [file for file in files if file not in left_out]


def _refuse(error: OSError) -> None:
    raise error


def find_files(paths: Iterable[str]) -> list[Path]:
    """Each file once, in order. A path that does not exist or holds nothing stays, for the loader to report."""
    found: dict[str, Path] = {}
    for given in paths:
        path = Path(given)
        files = _documents_once(list(_walk(path)), path) if os.path.isdir(path) else []
        for file in files or [path if os.path.isfile(path) else shipped().get(given, path)]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())

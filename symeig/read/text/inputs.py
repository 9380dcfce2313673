"""A document with the files that it inputs, as one sequence of what they hold."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from symeig.core.errors import SymeigError
from symeig.read.errors import MAX_INPUT_DEPTH, MAX_INPUT_FILES, Unread
from symeig.read.text.definitions import DEFINERS, Definition, Macro
from symeig.read.text.files import Files
from symeig.read.text.macros import Macros, definitions_in
from symeig.read.text.packages import PACKAGES, STANDARD, SYSTEM_FILES
from symeig.read.text.project import located
from symeig.read.text.scanning import Directive, Maths, Scanner, Spot
from symeig.read.text.source import Source, is_notebook, read_cells, read_text
from symeig.read.text.tex import Piece, pieces, text_of

Item: TypeAlias = Maths | Directive | Definition | Spot
_CLASS = re.compile(r"^[ \t]*\\documentclass", re.MULTILINE)
_MAIN_FILE = re.compile(r"^%\s*!\s*TeX\s+root\s*=\s*(.*\S)", re.IGNORECASE | re.MULTILINE)


class Manuscript:
    """`sources` has the text of each file that was read, and `live` has it with NULs for what is not typeset."""

    def __init__(self, path: Path, root: Path, files: Files | None = None) -> None:
        self.path, self.root, self.files = path, root, files or Files()
        self.sources: dict[str, str | list[str]] = {}
        self.live: dict[Source, str] = {}
        self.markdown: set[Source] = set()  # the others are TeX
        self.items: list[Item] = []
        self.directives: list[Directive] = []
        self.macros = Macros()
        self.matters: dict[str, bool] = {}  # what the scanners have found out about the macros in force
        self.groups: list[dict[str, Macro | None]] = []  # for each that is open, what its end restores
        self._open, self._inputs = [os.path.realpath(path)], 0
        self._packages: set[str] = set()
        self._only: list[str] | None = None
        self.is_whole = True  # whether every input was followed
        self.own = self._cells() if is_notebook(path) else [self.source(path)]
        for source in self.own:
            scanner = self._scanner(source, path.suffix.lower())
            main = _MAIN_FILE.search(source.text, 0, 2_000)
            if main and main[1] != path.name and not _CLASS.search(source.text):
                self.read(scanner, main.start(), main[1], part="preamble")
            scanner.scan()

    def source(self, path: Path) -> Source:
        self.sources[str(path)] = text = self.files.text(path)
        return Source(str(path), text)

    def _cells(self) -> list[Source]:
        file, cells = str(self.path), read_cells(self.path, self.files.text(self.path))
        self.sources[file] = [text for _, text in cells]
        texts = []
        for kind, text in cells:
            magic = re.match(r"\s*(%%latex|%%markdown)\b", text) if kind == "code" else None
            texts.append(
                text if kind == "markdown" else text.replace(magic[1], " " * len(magic[1]), 1) if magic else ""
            )
        return [Source(file, text, number) for number, text in enumerate(texts, 1)]

    def _scanner(self, source: Source, suffix: str, folders: tuple[Path, ...] = ()) -> Scanner:
        if suffix == ".tex" or (suffix == ".txt" and re.search(r"%\s*symeig:|\\documentclass", source.text)):
            return Scanner(self, source, folders)
        from symeig.read.text.markdown import MarkdownScanner

        self.markdown.add(source)
        return MarkdownScanner(self, source, folders)

    def in_order(self, placed: Iterable[Directive] = ()) -> Iterator[Item]:
        """The items, with each directive before the first that does not start ahead of it."""
        waiting: dict[Source, list[Directive]] = defaultdict(list)
        for directive in reversed(sorted([*placed, *self.directives], key=lambda each: each.start)):  # noqa: C413
            waiting[directive.target].append(directive)
        for item in self.items:
            if isinstance(item, Maths | Spot):
                while (due := waiting[item.source]) and due[-1].start <= item.start:
                    yield due.pop()
            yield item

    def define(self, definition: Definition, *, is_global: bool = False) -> None:
        if is_global:
            for group in self.groups:
                group.pop(definition.name, None)
        elif self.groups:
            self.groups[-1].setdefault(definition.name, self.macros.table.get(definition.name))
        self.macros.define(definition)
        self.matters.clear()
        self.items.append(definition)

    def end_group(self) -> None:
        for name, macro in (self.groups.pop() if self.groups else {}).items():
            self.macros.define(definition := Definition(r"\def", name, macro))
            self.matters.clear()
            self.items.append(definition)

    def _name(self, scanner: Scanner) -> str:
        """A file name, in braces or up to a space, with its macros expanded."""
        stream = scanner.stream
        run = stream.argument() if (is_braced := stream.peek() == "{") else []
        while not is_braced and stream and (piece := stream.pop()).text not in (" ", r"\relax"):
            if piece.text == "}":
                stream.push([piece])
                break
            run.append(piece)
        text = stream.text
        if run and not re.search(r"[\\%{}]", as_typed := text[run[0].at : stream.end_of(run[-1])]):
            return as_typed.strip(' \n"')  # pieces spell é and α as commands
        own = {r"\jobname": self.path.stem, r"\_": "_", r"\subfix": "", r"\string": "", "{": "", "}": ""}
        run = [piece for before, piece in zip([Piece("", 0), *run], run, strict=False) if not _is_eaten(before, piece)]
        return "".join(own.get(text, text) for text, _ in self.macros.expand(run)).strip(' "')

    def follow(self, scanner: Scanner, piece: Piece) -> None:
        """Obey a command that inputs a file or loads a package."""
        stream, command, at = scanner.stream, piece.text[1:], piece.at
        stream.accept("*")
        options = [option.strip() for option in text_of(stream.optional() or []).split(",")]
        name = self._name(scanner)
        names = [each.strip() for each in name.split(",")]
        if command == "includeonly":
            self._only = names
        elif command == "documentclass" and name == "subfiles":
            self.read(scanner, at, options[0], part="preamble")
        elif command.endswith(("ackage", "lass")):
            for package in (each for each in names if each not in self._packages):
                self._packages.add(package)
                file = package + (".cls" if command.endswith("lass") else ".sty")
                if not self.read(scanner, at, file, part="package", options=options, is_needed="/" in package):
                    for definition in definitions_in(pieces(PACKAGES.get(package, ""))):
                        self.define(definition)
        elif command.endswith("Exists"):
            then, otherwise = stream.argument(), stream.argument()
            if command == "IfFileExists":
                is_there = self._located(name, self._folders(scanner)) is not None
            else:
                is_there = self.read(scanner, at, name, is_needed=False)
            stream.push(then if is_there else otherwise)
        elif command.endswith(("import", "from")):
            base = scanner.folders[0] if command.startswith("sub") and scanner.folders else self.path.parent
            self.read(scanner, at, self._name(scanner), folder=base / name)
        elif command.startswith("subfile"):
            self.groups.append({})
            self.read(scanner, at, name, part="body")
            self.end_group()
        elif command == "input" or self._only is None or name in self._only:
            self.read(scanner, at, name, is_needed=not SYSTEM_FILES.fullmatch(name))

    def _located(self, name: str, folders: list[Path]) -> Path | None:
        return located([f"{name}.tex", name], folders, self.root, self.files.has)

    def _folders(self, scanner: Scanner) -> list[Path]:
        """TeX looks where it was started, which is most often beside the main file."""
        root = self.path.parent / os.path.relpath(self.root, os.path.realpath(self.path.parent))
        return [*scanner.folders, self.path.parent, Path(scanner.source.file).parent, root]

    def read(
        self,
        by: Scanner,
        at: int,
        name: str,
        *,
        part: str = "all",
        folder: Path | None = None,
        options: Iterable[str] = (),
        is_needed: bool = True,
        stretch: Callable[[Source], tuple[int, int]] = lambda source: (0, len(source.text)),
    ) -> bool:
        """Scan a file that another names, and tell whether it was there. One that is not followed is a failure."""
        self.items.append(Spot(by.source, at))
        try:
            path = self._located(name, [folder] if folder else self._folders(by))
            if path is None:
                if is_needed:
                    raise Unread(f"there is no file `{name}` in the project, so it was not read")
                return False
            self._inputs += 1
            if (real := os.path.realpath(path)) in self._open:
                raise Unread(f"{path} inputs itself")
            if len(self._open) > MAX_INPUT_DEPTH or self._inputs > MAX_INPUT_FILES:
                raise Unread(f"inputs are limited to {MAX_INPUT_FILES} files, nested {MAX_INPUT_DEPTH} deep")
            start, end = stretch(source := self.source(path))
        except SymeigError as error:
            self.is_whole = False
            text = by.source.text[at : at + 200].partition("\n")[0]
            self.items.append(Spot(by.source, at, "".join(text.partition("}")[:2]), str(error)))
            return False
        is_tex = type(by) is Scanner or path.suffix in (".tex", ".sty")
        first = [folder] if folder else [path.parent] if part in ("body", "preamble") else []
        scanner = self._scanner(source, ".tex" if is_tex else ".md", (*first, *by.folders))
        scanner.part = by.part if part == "all" and by.part != "body" else part
        scanner.options, scanner.stretch = list(options), (start, end)
        self._open.append(real)
        scanner.scan()
        self._open.pop()
        return True


def chapters(path: Path, root: Path) -> set[Path]:
    """The other files whose formulas a main LaTeX file takes in."""
    with suppress(SymeigError):
        text = read_text(path) if path.suffix.lower() == ".tex" else ""
        if _CLASS.search(text) and "{subfiles}" not in text:
            files = {Path(source.file).resolve(): source.text for source in Manuscript(path, root).live}
            return {file for file, text in files.items() if "{subfiles}" in text or not _CLASS.search(text)}
    return set()


def foreseen(items: Iterable[Item]) -> dict[str, Macro]:
    """The macros of the preamble, and the first lasting meaning of any later one that LaTeX does not define."""
    macros, found, is_preamble = Macros(), dict[str, Macro](), True
    for item in items:
        is_preamble = is_preamble and (not isinstance(item, Maths) or any(each.text in DEFINERS for each in item.body))
        if isinstance(item, Definition):
            macros.define(item)
            if (macro := macros.table.get(item.name)) is None:
                found.pop(item.name, None)
            elif is_preamble or not (item.name in found or item.name in STANDARD):
                found[item.name] = macro
    return found


def _is_eaten(before: Piece, piece: Piece) -> bool:
    return piece.text == " " and before.text.startswith("\\")

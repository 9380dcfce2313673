"""A document as one sequence of formulas and directives, with its inputs, macros and context file taken in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

from symeig.core.errors import SymeigError
from symeig.proof.entries import Place
from symeig.read.errors import MAX_FORMULA_TOKENS, MAX_INPUT_DEPTH, MAX_INPUT_FILES, Unread
from symeig.read.notation.brackets import split
from symeig.read.notation.layout import Chain, chains, guard
from symeig.read.notation.lexer import Lexer
from symeig.read.notation.tidying import tidied
from symeig.read.notation.tokens import Run, Token
from symeig.read.notation.words import Vocabulary
from symeig.read.text import prose
from symeig.read.text.macros import DEFINERS, Macro, Macros
from symeig.read.text.scanning import Definition, Directive, Input, Maths, Scanner
from symeig.read.text.source import Source, is_notebook, read_cells, read_text
from symeig.read.text.tex import Piece, pieces

_PLACED = re.compile(r"[ \t]*(?:@(\d{1,9}(?::\d{1,9}){0,2})[ \t]+)?(\S[^\n]*)")
_VERB = re.compile(r"(\\?[A-Za-z]*) ?(.*)")
_ATTRIBUTES = re.compile(r": ?(?=[A-Za-z]{3})")
_FOR_ALL = re.compile(r"(?:^|[ ,])(?:for (?:all|every|any|each)\b|\\forall\b|(?=(?:for|if|when|whenever) ))")
_SET_AS_TEXT = re.compile(r"\\(?:text|mbox)\{ ?(for(?: \w+)?|if|when|whenever|with|such that) ?\}")
_PARTING_WORDS = re.compile(r"(?:^| )(?:for|if|when|whenever|with|such that|and) ")
_PART = re.compile(r"(columns?|rows?|entry|entries|elements|components|same)\s+(?:of|as)\b\s*(.*)")


@dataclass(frozen=True)
class Command:
    """A directive taken apart: `verb subject: attributes`, where the attributes may be `columns of whole`.

    In `given` and `assume`, `whole` is what follows `for all`, or the conditions after a comma for `for` and `if`.
    """

    place: Place
    start: int
    text: str
    verb: str
    subject: Run = ()
    attributes: str = ""
    whole: Run = ()


@dataclass
class Display:
    """A formula of either kind, inline or displayed, with the directives placed inside it."""

    maths: Maths
    tokens: list[Token]
    chains: list[Chain] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)


@dataclass(frozen=True)
class Failure:
    place: Place
    text: str
    reason: str
    is_directive: bool = False


Part: TypeAlias = Command | Display | Failure
_Item: TypeAlias = Maths | Directive | Definition | Failure


class Typesetter:
    """Turns the text of formulas and directives into tokens."""

    def __init__(self) -> None:
        self.macros, self.vocabulary = Macros(), Vocabulary()

    def _lexed(self, run: list[Piece], *, fixed: bool = False) -> list[Token]:
        if len(run) > MAX_FORMULA_TOKENS:
            raise Unread(f"the formula is longer than the limit of {MAX_FORMULA_TOKENS} tokens")
        return Lexer(self.macros.expand(run, fixed=fixed), self.vocabulary.names).tokens()

    def tokens(self, run: list[Piece]) -> list[Token]:
        return self.vocabulary.named(tidied(self._lexed(run)))

    def command(self, directive: Directive) -> Command | Failure:
        place, text = directive.source.place(directive.at), directive.text.strip()
        try:
            if len(text) > MAX_FORMULA_TOKENS or not (match := _VERB.fullmatch(" ".join(text.split()))):
                raise Unread(f"the directive is longer than the limit of {MAX_FORMULA_TOKENS} characters")
            verb, (subject, attributes, *_) = match[1], (*_ATTRIBUTES.split(match[2], 1), "")
            if verb in DEFINERS or verb in (r"\global", r"\long"):
                self._lexed(pieces(text), fixed=True)
                return Command(place, directive.start, text, "macro")
            if verb == "notation":
                return Command(place, directive.start, text, verb, attributes=" ".join(text.lower().split()[1:]))
            if verb == "let":
                self._learn(subject)
            subject, whole, *_ = (*_FOR_ALL.split(_SET_AS_TEXT.sub(r" \1 ", subject), 1), "")
            whole = _PARTING_WORDS.sub(", ", whole)
            if part := _PART.match(attributes):
                attributes, whole = part[1], part[2]
                if tail := re.fullmatch(r"(.*?)\s*[:,]\s*([a-z][a-z ,-]{3,})", whole):
                    attributes, whole = f"{attributes},{tail[2]}", tail[1]
            subject_tokens, whole_tokens = (tuple(self.tokens(pieces(words))) for words in (subject, whole))
        except Unread as error:
            return Failure(place, text[:200], str(error), is_directive=True)
        return Command(place, directive.start, text, verb, subject_tokens, attributes, whole_tokens)

    def _learn(self, subject: str) -> None:
        for name in re.findall(r"(?:^|,)\s*(\\[A-Za-z]+)(?![A-Za-z{])", subject):
            self.macros.release(name)
        for name in split(split(self._lexed(pieces(subject)), r"\in")[0], ","):
            self.vocabulary.learn(name)


class Document:
    """`parts` in reading order, and `sources`: the text of every file that was read."""

    def __init__(self, path: Path, context: Path | None) -> None:
        self.path, self.root = path, path.parent.resolve()
        self.sources: dict[str, str | list[str]] = {}
        self._shorthands: dict[str, Macro] = {}
        self._inputs = 0
        self.texts: list[str] = []  # the author's own, without the context file
        self.parts: list[Part] = self._parts(list(self._items(context)))

    def _items(self, context: Path | None) -> Iterator[_Item]:
        file = str(self.path)
        if is_notebook(self.path):
            cells = read_cells(self.path)
            self.sources[file] = [text for _, text in cells]
            texts = [text if kind == "markdown" else "" for kind, text in cells]
            sources = [Source(file, text, number) for number, text in enumerate(texts, 1)]
        else:
            sources = [self._source(self.path)]
        placed = self._placed(context, sources) if context and sources else {}
        is_tex = self.path.suffix.lower() == ".tex"
        for source in sources:
            is_tex |= self.path.suffix.lower() == ".txt" and bool(
                re.search(r"%\s*symeig:|\\documentclass", source.text)
            )
            yield from self._scan(source, placed.get(source, []), (self.path.resolve(),), is_tex=is_tex)

    def _source(self, path: Path) -> Source:
        self.sources[str(path)] = text = read_text(path)
        return Source(str(path), text)

    def _placed(self, context: Path, sources: Sequence[Source]) -> dict[Source, list[Directive]]:
        """The directives of a context file. In a notebook, a place starts with the number of its cell."""
        written = self._source(context)
        placed: dict[Source, list[Directive]] = {}
        for match in _PLACED.finditer(written.text):
            if not match[2].startswith("#"):
                numbers = [int(number) for number in match[1].split(":")] if match[1] else []
                cell = numbers.pop(0) if numbers and sources[0].cell else 1
                source = sources[min(max(cell, 1), len(sources)) - 1]
                start = source.offset(*numbers[:2]) if numbers else -1
                placed.setdefault(source, []).append(Directive(written, match.start(2), match[2], source, start))
        return placed

    def _scan(self, source: Source, placed: list[Directive], within: tuple[Path, ...], is_tex: bool) -> Iterator[_Item]:
        self.texts.append(source.text)
        found = [*placed, *Scanner(source, is_tex=is_tex, shorthands=self._shorthands)]
        for item in sorted(found, key=lambda item: item.start):
            if not isinstance(item, Input):
                yield item
                continue
            try:
                if path := self._input(item.name, within):
                    yield from self._scan(self._source(path), [], (*within, path.resolve()), is_tex=True)
            except SymeigError as error:
                yield Failure(source.place(item.start), rf"\input{{{item.name}}}", str(error))

    def _input(self, name: str, within: tuple[Path, ...]) -> Path | None:
        """The file that is input. One that is missing or outside the document's folder tree is passed over."""
        folders = (self.path.parent, self.path.parent / within[-1].parent.relative_to(within[0].parent))
        for path in (folder / file for folder in folders for file in (f"{name}.tex", name)):
            try:
                if not (path.resolve().is_relative_to(self.root) and path.is_file()):
                    continue
            except (OSError, RuntimeError):  # a name too long, or a loop of links
                continue
            self._inputs += 1
            if path.resolve() in within:
                raise Unread(f"{path} inputs itself")
            if len(within) > MAX_INPUT_DEPTH or self._inputs > MAX_INPUT_FILES:
                raise Unread(f"inputs are limited to {MAX_INPUT_FILES} files, nested {MAX_INPUT_DEPTH} deep")
            return path
        return None

    def _parts(self, items: list[_Item]) -> list[Part]:
        typesetter = _prepared(items)
        self.vocabulary = typesetter.vocabulary
        parts: list[Part] = []
        for item in items:
            if isinstance(item, Definition):
                typesetter.macros.define(item.command, item.name, item.macro)
            elif isinstance(item, Directive):
                command = typesetter.command(item)
                last = parts[-1] if parts else None
                if isinstance(command, Command) and isinstance(last, Display) and _is_inside(item, last):
                    last.commands.append(command)
                else:
                    parts.append(command)
            elif isinstance(item, Failure):
                parts.append(item)
            else:
                try:
                    _add(parts, item, typesetter.tokens(item.body))
                except Unread as error:
                    parts.append(Failure(item.source.place(item.start), "", str(error)))
        parts = [laid for part in parts for laid in _laid_out(part)]
        _guard_across(part for part in parts if isinstance(part, Display))
        return parts


def _guard_across(displays: Iterable[Display]) -> None:
    """Apply the guard in "$aᵢⱼ = 0$ for $i ≠ j$", or else that in "for $i ≠ j$, $aᵢⱼ = 0$"."""
    trailing = None
    for first, second in pairwise(displays):
        if not prose.joins_guard(second.maths.prose):
            continue
        if all(chain.is_guard or not chain.signs for chain in second.chains):
            guard(first.chains, (trailing := second).chains)
        elif first is not trailing and all(chain.is_guard or not chain.signs for chain in first.chains):
            guard(second.chains, first.chains)


def _laid_out(part: Part) -> list[Part]:
    if isinstance(part, Display):
        try:
            part.chains = chains(part.tokens, is_one_equation=part.maths.environment.startswith("multline"))
        except Unread as error:
            return [*part.commands, Failure(part.maths.source.place(part.maths.start), "", str(error))]
    return [part]


def _is_inside(directive: Directive, display: Display) -> bool:
    return directive.target is display.maths.source and display.maths.start < directive.start < display.maths.end


def _add(parts: list[Part], maths: Maths, tokens: list[Token]) -> None:
    """Append a formula, or join it to the one just before if it finishes that one's last expression."""
    before = parts[-1] if parts else None
    first = next((token for token in tokens if token.kind not in ("AMP", "GAP", "VOID")), None)
    if isinstance(before, Display) and before.maths.source is maths.source and before.tokens and first:
        has_sign = any(token.kind == "REL" for token in tokens)
        finishes = (
            first.text == "+" or (first.text == "-" and not has_sign) or before.tokens[-1].kind in ("SIGN", "REL")
        )
        if finishes and not maths.prose.strip(" \t\n\\") and len(before.tokens) < MAX_FORMULA_TOKENS:
            before.tokens += [Token("ROW", "\\\\"), Token("AMP", "&"), *tokens]
            before.maths = replace(before.maths, end=maths.end)
            return
    parts.append(Display(maths, tokens))


def _prepared(items: list[_Item]) -> Typesetter:
    """A typesetter that knows every macro and declared name, since a context file comes before the preamble."""
    typesetter = Typesetter()
    for item in reversed(items):  # so that the first definition of each macro is in force at the start
        if isinstance(item, Definition):
            typesetter.macros.define(item.command.replace("provide", "new"), item.name, item.macro)
        elif isinstance(item, Maths) and any(piece.text in DEFINERS for piece in item.body):
            typesetter.macros.learn(item.body)
    directives = [item for item in items if isinstance(item, Directive)]
    for directive in directives:
        if directive.text.startswith("let") or (directive.text.startswith("\\") and directive.start < 0):
            typesetter.command(directive)
    return typesetter

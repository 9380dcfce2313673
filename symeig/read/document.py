"""A document as one sequence of formulas and directives, with its inputs, macros and context file taken in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

from symeig.proof.entries import Place
from symeig.read.errors import MAX_FORMULA_TOKENS, Unread, reason_of
from symeig.read.keeping import kept
from symeig.read.notation.brackets import split
from symeig.read.notation.layout import Chain, chains, guard
from symeig.read.notation.lexer import Lexer
from symeig.read.notation.spelling import Spelling
from symeig.read.notation.tidying import tidied
from symeig.read.notation.tokens import Run, Token
from symeig.read.notation.words import Vocabulary
from symeig.read.text.anchors import Anchors
from symeig.read.text.blocks import Blocks
from symeig.read.text.definitions import DEFINERS, Definition
from symeig.read.text.files import Files
from symeig.read.text.inputs import Item, Manuscript, foreseen
from symeig.read.text.macros import Macros
from symeig.read.text.project import root_of
from symeig.read.text.scanning import Directive, Maths, Spot
from symeig.read.text.source import Source
from symeig.read.text.tex import Piece, pieces

_VERB = re.compile(r"(\\?[A-Za-z]*) ?(.*)")
_ATTRIBUTES = re.compile(r": ?(?=[A-Za-z]{3}|i\.i\.d)")
_FOR_ALL = re.compile(r"(?:^|[ ,])(?:for (?:all|every|any|each)\b|\\forall\b|(?=(?:for|if|when|whenever) ))")
_SET_AS_TEXT = re.compile(r"\\(?:text|mbox)\{ ?(for(?: \w+)?|if|when|whenever|with|such that) ?\}")
_PARTING_WORDS = re.compile(r"(?:^| )(?:for|if|when|whenever|with|such that|and) ")
COMPLEX = re.compile(r"(?i:hermitian|unitary|conjugate transpose|complex (?:matri|vector|number))|bb\W*C|\\C\b|ℂ")
_JOINS_GUARD = re.compile(r"(for( all| each| every| any)?|if|when(ever)?|where|with|we have|then|and)?", re.IGNORECASE)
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

    def respelled(self, spelling: Spelling) -> "Command":
        return replace(self, subject=tuple(spelling(self.subject)), whole=tuple(spelling(self.whole)))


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
    is_given: bool = False


Part: TypeAlias = Command | Display | Failure | str  # the last is prose


class Typesetter:
    """Turns the text of formulas and directives into tokens."""

    def __init__(self) -> None:
        self.macros, self.vocabulary = Macros(), Vocabulary()

    def _expanded(self, run: list[Piece], *, fixed: bool = False) -> list[Piece]:
        if len(run) > MAX_FORMULA_TOKENS:
            raise Unread(f"the formula is longer than the limit of {MAX_FORMULA_TOKENS} tokens")
        return self.macros.expand(run, fixed=fixed)

    def _lexed(self, expanded: list[Piece]) -> list[Token]:
        return Lexer(expanded, self.vocabulary.names).tokens()

    def tokens(self, run: list[Piece]) -> list[Token]:
        if not (run := self._expanded(run)):
            return []
        start = min(at for _, at in run) - 1  # what is kept counts from there, since an edit moves the formula
        own = tuple([(text, at - start) for text, at in run])
        key = "tokens", own, self.vocabulary.state
        found = kept(key, lambda: self.vocabulary.named(tidied(self._lexed([Piece(*each) for each in own]))))
        return [token._replace(at=token.at + start) if token.at else token for token in found]

    def command(self, directive: Directive) -> Command | Failure:
        place, text = directive.source.place(directive.at), directive.text.strip()
        try:
            if len(text) > MAX_FORMULA_TOKENS or not (match := _VERB.fullmatch(" ".join(text.split()))):
                raise Unread(f"the directive is longer than the limit of {MAX_FORMULA_TOKENS} characters")
            verb, (subject, attributes, *_) = match[1], (*_ATTRIBUTES.split(match[2], 1), "")
            if verb in DEFINERS or verb in (r"\global", r"\long"):
                self._lexed(self._expanded(pieces(text), fixed=True))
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
        except Exception as error:
            return Failure(place, text[:200], reason_of(error), is_directive=True)
        return Command(place, directive.start, text, verb, subject_tokens, attributes, whole_tokens)

    def _learn(self, subject: str) -> None:
        for name in re.findall(r"(?:^|,)\s*(\\[A-Za-z]+)(?![A-Za-z{])", subject):
            self.macros.release(name)
        run = self._expanded(pieces(subject))
        key = "declared", tuple(run), self.vocabulary.state
        for name in kept(key, lambda: split(split(self._lexed(run), r"\in")[0], ",")):
            self.vocabulary.learn(name)


class Document:
    """`parts` in reading order, and `sources`: the text of every file that was read."""

    def __init__(
        self, path: Path, context: Path | None, folders: Iterable[Path] = (), files: Files | None = None
    ) -> None:
        """`folders` are those that the user named. Without a repository, one of them may be the project."""
        self.path = path
        self.manuscript = manuscript = Manuscript(path, root_of(path.parent, folders), files)
        placed = Anchors(manuscript).directives(manuscript.source(context)) if context else ()
        self.sources = manuscript.sources
        self.items = list(manuscript.in_order(placed))
        self.parts: list[Part] = self._parts(self.items)

    def _parts(self, items: list[Item]) -> list[Part]:
        self.typesetter = typesetter = _prepared(items)
        if not self.manuscript.is_whole:  # authors mean many norms by it, and the missing file may say which
            typesetter.macros.release(r"\norm")
        self.vocabulary = typesetter.vocabulary
        parts: list[Part] = []
        read_to: dict[Source, int] = {}
        blocks = Blocks()

        def take_prose(source: Source, start: int, end: int) -> None:
            words = blocks.marked(source.text, self.manuscript.live.get(source, ""), read_to.get(source, 0), start)
            parts.extend([words] if words.strip(" \t\n\\") or "\n\n" in words else [])
            read_to[source] = max(end, read_to.get(source, 0))

        for item in items:
            if isinstance(item, Maths | Spot):
                take_prose(item.source, item.start, item.end if isinstance(item, Maths) else item.start)
            if isinstance(item, Definition):
                typesetter.macros.define(item)
            elif isinstance(item, Directive):
                command = typesetter.command(item)
                last = parts[-1] if parts else None
                if isinstance(command, Command) and isinstance(last, Display) and _is_inside(item, last):
                    last.commands.append(command)
                else:
                    parts.append(command)
            elif isinstance(item, Spot):
                parts += [Failure(item.source.place(item.start), item.text, item.reason)] if item.reason else []
                parts += ["\n\n"] if item.start == len(item.source.text) else []
            else:
                try:
                    _add(parts, item, typesetter.tokens(item.body))
                except Exception as error:
                    parts.append(Failure(item.source.place(item.start), "", reason_of(error)))
        self._respell(parts)
        parts = [laid for part in parts for laid in _laid_out(part)]
        _guard_across(part for part in parts if isinstance(part, Display))
        return parts

    def _respell(self, parts: list[Part]) -> None:
        displays = [part for part in parts if isinstance(part, Display)]
        self.is_complex = is_complex = any(COMPLEX.search(text) for text in self.manuscript.live.values())
        commands = [part for part in parts if isinstance(part, Command)]
        is_complex |= any(COMPLEX.search(command.text) for command in commands)
        self.spelling = spelling = Spelling(
            [display.tokens for display in displays], self.vocabulary.names, is_complex=is_complex
        )
        parts[:] = [part.respelled(spelling) if isinstance(part, Command) else part for part in parts]
        for display in displays:
            display.tokens = spelling(display.tokens)
            display.commands = [command.respelled(spelling) for command in display.commands]


def _guard_across(displays: Iterable[Display]) -> None:
    """Apply the guard in "$aᵢⱼ = 0$ for $i ≠ j$", or else that in "for $i ≠ j$, $aᵢⱼ = 0$"."""
    trailing = None
    for first, second in pairwise(displays):
        if not _JOINS_GUARD.fullmatch(second.maths.prose.strip(" \t\n,~(")):
            continue
        if all(chain.is_guard or not chain.signs for chain in second.chains):
            guard(first.chains, (trailing := second).chains)
        elif first is not trailing and all(chain.is_guard or not chain.signs for chain in first.chains):
            guard(second.chains, first.chains)


def _laid_out(part: Part) -> list[Part]:
    if isinstance(part, Display):
        try:
            part.chains = chains(part.tokens, is_one_equation=part.maths.environment.startswith("multline"))
        except Exception as error:
            return [*part.commands, Failure(part.maths.source.place(part.maths.start), "", reason_of(error))]
    return [part]


def _is_inside(directive: Directive, display: Display) -> bool:
    return directive.target is display.maths.source and display.maths.start < directive.start < display.maths.end


def _add(parts: list[Part], maths: Maths, tokens: list[Token]) -> None:
    """Append a formula, or join it to the one just before if it finishes that one's last expression."""
    before = next((part for part in parts[:-3:-1] if not isinstance(part, str)), None)
    first = next((token for token in tokens if token.kind not in ("AMP", "GAP", "VOID")), None)
    if isinstance(before, Display) and before.maths.source is maths.source and before.tokens and first:
        has_sign = any(token.kind == "REL" for token in tokens)
        finishes = (
            first.text == "+" or (first.text == "-" and not has_sign) or before.tokens[-1].kind in ("SIGN", "REL")
        )
        if finishes and not maths.prose.strip(" \t\n\\") and len(before.tokens) < MAX_FORMULA_TOKENS:
            before.tokens += [Token("ROW", "\\\\"), Token("AMP", "&"), *tokens]
            before.maths = replace(before.maths, end=maths.end)
            parts[-1:] = [] if isinstance(parts[-1], str) else parts[-1:]
            return
    parts.append(Display(maths, tokens))


def _prepared(items: list[Item]) -> Typesetter:
    """A typesetter that knows every macro and declared name, since a context file comes before the preamble."""
    typesetter = Typesetter()
    typesetter.macros.ahead.update(foreseen(items))
    directives = [item for item in items if isinstance(item, Directive)]
    for directive in directives:
        if directive.text.startswith("let") or (directive.text.startswith("\\") and directive.start < 0):
            typesetter.command(directive)
    return typesetter

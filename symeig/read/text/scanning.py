"""Going through a text as TeX does, to find its formulas, definitions and inputs in order."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from symeig.read.errors import MAX_NESTING, Unread, reason_of
from symeig.read.text.conditionals import branch, chosen, holds, is_chooser, is_conditional
from symeig.read.text.definitions import DEFINERS, Definition, Macro, arguments, definitions, filled
from symeig.read.text.macros import definitions_in, name_of
from symeig.read.text.packages import DISPLAYS, STANDARD
from symeig.read.text.source import Source
from symeig.read.text.tex import Piece, TextStream, commands, text_of

if TYPE_CHECKING:
    from symeig.read.text.inputs import Manuscript

INPUTS = commands(
    """input include subfile subfileinclude import subimport inputfrom subinputfrom includefrom subincludefrom
    InputIfFileExists IfFileExists includeonly usepackage RequirePackage documentclass LoadClass"""
)
_VERBATIM = r"[BL]?[Vv]erbatim|lstlisting|minted|comment|tikzpicture|pgfpicture|filecontents|alltt|pycode|luacode"
_HIDDEN = re.compile(rf"\\begin\{{(?:{_VERBATIM}|Sinput|Soutput|sageblock|tcblisting|CCSXML)\*?\}}")
_HIDES = re.compile(rf"{_HIDDEN.pattern}|\\(?:comment|verbatim|iffalse|setbox)\b")
_INLINE_CODE = re.compile(
    r"\\(?:url|href|path|nolinkurl)\{[^}\n]{0,2000}\}|\\ExplSyntaxOn(?s:.*?)(?:\\ExplSyntaxOff|\Z)"
    r"|\\[sx]out\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}){0,2000}\}"  # struck out
    r"|\\(?:[vV]erb\*?|lstinline(?:\[[^]\n]{0,200}\])?|mint(?:inline)?(?:\[[^]\n]{0,200}\])?\{\w+\})"
    r"(?:\{(?:[^{}\n]|\{[^{}\n]*\})*\}|([^A-Za-z\s]).{0,500}?\1)"
)
_DISPLAY = re.compile(rf"\\begin\{{((?:{DISPLAYS})\*?)\}}")
_ACTS = re.compile(rf"\\(?:begin|end) ?\{{(?:{DISPLAYS})\*?\}}|(?<!\\)\\[\[\]]|\$\$|\$.*#\d.*\$|^ ?\$ ?$")
_ACTING = INPUTS | DEFINERS | commands("else fi endinput")
_PLAIN_ENVIRONMENT = re.compile(rf"\\(end)?({DISPLAYS})")  # \equation, as the definition of an environment has it
_NEXT = re.compile(r"[\\$%{}]")
_PARAGRAPH = re.compile(r"[ \t]*\n[ \t]*\n")
_DIRECTIVE = re.compile(r"(?:%+|<!--)\s*symeig:[ \t]*(.*?)\s*(?:-->)?$", re.DOTALL)
_CLOSING = {"$": "$", "$$": "$$", r"\[": r"\]", r"\(": r"\)"}
_DEAD, _COMMENT = b"\1", b"\2"


@dataclass(frozen=True)
class Maths:
    source: Source
    start: int  # of the opening delimiter
    end: int
    body: list[Piece]
    is_display: bool
    prose: str  # since the formula before
    environment: str = ""


@dataclass(frozen=True)
class Directive:
    source: Source  # where it is written
    at: int
    text: str
    target: Source  # where it takes effect
    start: int


@dataclass(frozen=True)
class Spot:
    """A place that the reading passes, such as an input. With a `reason`, what stands there could not be read."""

    source: Source
    start: int
    text: str = ""
    reason: str = ""


class Scanner:
    """Adds what one file or cell holds to its manuscript. Outside formulas, only macros that matter are expanded."""

    def __init__(self, manuscript: "Manuscript", source: Source, folders: tuple[Path, ...] = ()) -> None:
        self.manuscript, self.source, self.macros = manuscript, source, manuscript.macros
        self.folders = folders  # where its inputs are looked for first
        self.options: list[str] = []  # that a package was loaded with
        self.part = "all"  # or "preamble", "body", "package"
        self.stretch = 0, len(source.text)  # which is taken in
        self.stream = TextStream(source.text)
        self._unseen = bytearray(len(source.text))
        self._formulas: list[int] = []  # their places among the items
        self._conditionals: list[bool] = []  # whether each that is open was decided
        self._is_global = False
        self._expansions = self._expanded_at = 0

    def scan(self) -> None:
        stream, text = self.stream, self.stream.text
        self.hide(0, self.stretch[0])
        self._stop(self.stretch[1])
        if self.part == "body" and (start := re.search(r"^[^%\n]*?\\begin\s*\{document\}", text, re.MULTILINE)):
            self.hide(0, start.end())
        while piece := self._next():
            mark = stream.mark() if piece.text[0] in "\\$" else None
            try:
                self._take(piece)
            except Exception as error:
                self.fail(piece.at, reason_of(error))
                if mark:
                    stream.rewind(mark)
                stream.leap(piece.at, piece.at + 1)  # the rest of a macro that it came from
        self._finish()

    def fail(self, start: int, reason: str) -> None:
        if self.part != "package":  # its code may be beyond symeig, and the formulas that need it say so
            text = self.source.text[start : start + 80].partition("\n")[0].strip()
            self.manuscript.items.append(Spot(self.source, start, text, reason))

    def hide(self, start: int, end: int) -> None:
        self._unseen[start:end] = _DEAD * (end - start)
        self.stream.leap(start, end)

    def _bury(self, run: list[Piece]) -> None:
        for piece in run:
            end = self.stream.end_of(piece)
            self._unseen[piece.at : end] = _DEAD * (end - piece.at)

    def _next(self) -> Piece | None:
        stream = self.stream
        if not len(stream):
            stream.at = found.start() if (found := _NEXT.search(stream.text, stream.at)) else len(stream.text)
        return stream.pop() if stream else None

    def _finish(self) -> None:
        """Now that it is known which text is typeset, take in the directives and give each formula its prose."""
        source, text, items = self.source, self.stream.text, self.manuscript.items
        for start, end in self.stream.comments.items():
            if not self._unseen[start] and (directive := _DIRECTIVE.match(text, start, end)):
                for line in re.compile(r"\S[^\n]*").finditer(text, *directive.span(1)):
                    self.manuscript.directives.append(Directive(source, line.start(), line[0], source, start))
            self._unseen[start:end] = _COMMENT * (end - start)
        stretches = re.finditer(rb"(\0+)|[^\0]+", self._unseen)
        live = "".join(text[slice(*each.span())] if each[1] else "\0" * len(each[0]) for each in stretches)
        if self.part in ("all", "body"):
            self.manuscript.live[source] = live
        end = 0
        for number in self._formulas:
            maths = items[number]
            assert isinstance(maths, Maths)
            items[number], end = replace(maths, prose=live[end : maths.start].replace("\0", "")), maths.end
        items.append(Spot(source, len(text)))

    def _take(self, piece: Piece) -> None:
        stream, lookup, (name, at) = self.stream, self.macros.defined, piece
        if name in ("{", r"\begingroup", r"\bgroup"):
            self.manuscript.groups.append({})
        elif name in ("}", r"\endgroup", r"\egroup"):
            self.manuscript.end_group()
        elif name in _CLOSING:
            self._formula(at, "$$" if name == "$" and self._is_doubled() else name)
        elif name[0] != "\\":
            return
        elif code := _INLINE_CODE.match(stream.text, at):
            self.hide(*code.span())
        elif name in DEFINERS:
            self._define(name)
        elif name == r"\global":
            self._is_global = True
        elif name in INPUTS:
            self.manuscript.follow(self, piece)
        elif name in (r"\AtBeginDocument", r"\AtEndOfPackage", r"\AtEndPreamble", r"\DeclareOption"):
            is_run = name != r"\DeclareOption" or stream.word() in self.options
            code_run = stream.argument()  # its braces are no group
            stream.push(code_run if is_run else [])
        elif name == r"\endinput":
            if all(self._conditionals):  # else it may guard against being read twice
                self._stop(stream.text.find("\n", stream.at - 1))
        elif is_chooser(name):
            stream.push(chosen(name, stream, lookup, at))
        elif name == r"\unless" or is_conditional(name, stream, lookup):
            test = stream.word() if name == r"\unless" else name
            outcome = test != r"\ifmmode" and holds(test, stream, lookup)
            if outcome is not (name == r"\unless") or self._skip_branch() == r"\else":
                self._conditionals.append(outcome is not None)
        elif name in (r"\else", r"\fi"):
            if self._conditionals and (name == r"\fi" or (self._conditionals[-1] and self._skip_branch())):
                self._conditionals.pop()
        elif name in (r"\begin", r"\end"):
            self._environment(name_of(piece, stream), at)
        else:
            self._expand(name, at)

    def _stop(self, at: int) -> None:
        """Read nothing past a place."""
        if at >= 0:
            self._unseen[at:] = _DEAD * (len(self._unseen) - at)
            self.stream.text = self.stream.text[:at].ljust(len(self._unseen))

    def _skip_branch(self) -> str:
        self._bury(run := branch(self.stream, self.macros.defined))
        return run[-1].text

    def _is_doubled(self) -> bool:
        if not self.stream:
            return False
        if (following := self.stream.pop()).text != "$":
            self.stream.push([following])
        return following.text == "$"

    def _define(self, command: str) -> None:
        is_global, self._is_global = self._is_global or command in (r"\gdef", r"\xdef"), False
        for definition in definitions(command, self.stream):
            _, name, macro = definition
            assert macro
            is_internal = self.part == "package" and any("@" in text[1:] for text in macro.body)
            if _DISPLAY.match(name.replace(r"\end", r"\begin")) or (name in STANDARD and is_internal):
                continue  # it changes the layout, and not the meaning
            if name.startswith((r"\begin{", r"\end{")):
                body = _PLAIN_ENVIRONMENT.fullmatch("".join(macro.body).strip())
                macro = macro._replace(body=(r"\end" if body[1] else r"\begin", *f"{{{body[2]}}}")) if body else macro
            if not all(self._conditionals) and self.macros.table.get(name, macro) != macro and "rovide" not in command:
                command, macro = r"\def", Macro((), problem="depends on a conditional that only TeX can decide")
                definition = definition._replace(command=command)
            self.manuscript.define(definition._replace(macro=macro), is_global=is_global)

    def _environment(self, name: str, at: int) -> None:
        stream, own = self.stream, self.macros.defined(name)
        stream.argument()
        if name in (r"\end{document}", r"\begin{document}"):
            if self.part == "preamble" or (name == r"\end{document}" and all(self._conditionals)):
                self._stop(at)
        elif name.startswith(r"\end"):
            if not self._expand(name, at, then=r"\endgroup"):
                self.manuscript.end_group()
        elif _HIDES.search(_spelled(own)) if own else _HIDDEN.match(name):
            closing = name.replace("begin", "end", 1)
            if (end := stream.text.find(closing, at)) < 0:
                self.fail(at, f"its closing `{closing}` is missing, so the rest of the file was not read")
            self.hide(at, len(stream.text) if end < 0 else end + len(closing))
        elif display := _DISPLAY.match(name):
            self._formula(at, name, display[1])
        else:
            self.manuscript.groups.append({})
            self._expand(name, at)

    def _matters(self, name: str, depth: int = 0) -> bool:
        """Whether a macro in the text opens or closes a formula, defines, inputs, or may drop an argument."""
        macro, known = self.macros.defined(name), self.manuscript.matters
        if not macro or macro.problem or depth > MAX_NESTING:
            return False
        if name not in known:
            known[name], text = False, _spelled(macro)
            drops = not name.startswith(r"\begin{") and len(set(re.findall(r"#\d", text))) < len(macro.parameters)
            inner = {*macro.body, *re.findall(r"\\(?:begin|end)\{[^}]*\}", text)}
            known[name] = not re.search(r"\\\w*@|\\expandafter", text) and bool(
                drops
                or _ACTS.search(text)
                or not _ACTING.isdisjoint(inner)
                or any(is_chooser(each) or each == r"\iffalse" or self._matters(each, depth + 1) for each in inner)
            )
        return known[name]

    def _expand(self, name: str, at: int, then: str = "") -> bool:
        if not (macro := self.macros.defined(name)) or not self._matters(name):
            return False
        self._expansions, self._expanded_at = self._expansions + 1 if at == self._expanded_at else 0, at
        if self._expansions > 1_000:
            self.manuscript.matters[name] = False
            raise Unread(f"the macro `{name}` expands without end")
        given = arguments(name, macro, self.stream, at)
        for number, argument in enumerate(given, 1):
            if f"#{number}" not in "".join(macro.body):
                self._bury(argument)
        self.stream.push([*self.macros.spend(name, filled(macro, given, at)), *[Piece(then, at)] * bool(then)])
        return True

    def _closes(self, name: str, depth: int = 0) -> bool:
        """Whether a macro in a formula may end it."""
        if not self._matters(name) or not (macro := self.macros.defined(name)) or depth > 3:
            return False
        return bool(_ACTS.search(_spelled(macro))) or any(self._closes(text, depth + 1) for text in macro.body[:9])

    def _formula(self, start: int, opening: str, environment: str = "") -> None:
        stream, closing = self.stream, _CLOSING.get(opening) or opening.replace("begin", "end", 1)
        is_inline = opening in ("$", r"\(") or environment == "math"
        body: list[Piece] = []
        depth = 0  # of braces, which hide a dollar sign as in \text{if $x$}, or of environments of the same name
        while stream:
            name = name_of(piece := stream.pop(), stream)
            if name == closing[0] == "$" and depth <= 0 and (closing == "$" or self._is_doubled()):
                break
            if name == closing and closing[0] != "$" and (depth := depth - 1) < 0:
                if environment:
                    stream.argument()
                break
            if name == opening and closing[0] != "$" and environment not in ("aligned", "gathered", "split"):
                raise Unread(f"its closing `{closing}` is missing")
            if is_inline and name == " " and _PARAGRAPH.match(stream.text, piece.at):
                raise Unread(f"its closing `{closing}` is missing")
            if name[0] == "\\" and self._closes(name):
                if name != piece.text:
                    stream.argument()
                self._expand(name, piece.at, then=r"\endgroup" * name.startswith(r"\end{"))
                continue
            depth += (name == "{") - (name == "}") if closing[0] == "$" else name == opening
            body.append(piece)
        else:
            raise Unread(f"its closing `{closing}` is missing")
        end = stream.after(max(at for _, at in (piece, *body)) + len(closing) - 1)
        if opening == "$$" and self.is_in_sentence(start, end):
            is_inline = True
        self.add(Maths(self.source, start, end, _without_options(body, environment), not is_inline, "", environment))

    def is_in_sentence(self, start: int, end: int) -> bool:
        """Whether `$$…$$` stands among words on one line, as kramdown's inline formulas do."""
        text = self.stream.text
        before, after = text[max(start - 4, 0) : start], text[end : end + 3]
        is_short = end - start < 200 and "\n" not in text[start:end]
        return is_short and bool(re.search(r"\w[,(]? ?\Z", before) and re.match(r"[,.)]? ?\w", after))

    def add(self, maths: Maths) -> None:
        if self.part in ("all", "body"):
            self._formulas.append(len(self.manuscript.items))
            self.manuscript.items.append(maths)
        if any(piece.text in DEFINERS for piece in maths.body):
            self._defined_in_formula(definitions_in(maths.body))

    def _defined_in_formula(self, found: list[Definition]) -> None:
        """A formula is a group, so they end with it."""
        for command, name, _ in found:
            if command not in (r"\gdef", r"\xdef"):
                self.manuscript.items.append(Definition(r"\def", name, self.macros.table.get(name)))


def _spelled(macro: Macro) -> str:
    return "".join(macro.body)


def _without_options(body: list[Piece], environment: str) -> list[Piece]:
    """The body of an environment, less the arguments that only say how to lay it out."""
    start = text_of(body[:200])
    if re.match("alignat|IEEE|empheq", environment):
        options = re.match(r" *(\[.*?\])? *\{.*?\}", start)
    else:
        options = re.match(r"\[.*?\]" if "dmath" in environment else r" *\[[tbc]\]" * bool(environment), start)
    length, count = options.end() if options else 0, 0
    while length > 0:
        length, count = length - len(body[count].text), count + 1
    return body[count:]

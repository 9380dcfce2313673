"""Markdown as Pandoc, MyST, Quarto and Jupyter have it. markdown-it finds the blocks; the text between is scanned."""

import re
from copy import copy
from functools import cache, partial
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from symeig.read.errors import MAX_NESTING, Unread
from symeig.read.text.definitions import DEFINERS, Definition
from symeig.read.text.macros import definitions_in
from symeig.read.text.scanning import Maths, Scanner
from symeig.read.text.source import Source
from symeig.read.text.tex import Piece, pieces

YAML = re.compile(r"---[ \t]*\n(?:#.*\n)*[\w\"'-]+[\w \"'-]*:(?:\s|$)")
_YAML_LINE = re.compile(r"[\w\"'-][\w .\"'-]*:(\s.*)?|[\s#-].*|\.\.\.\s*|")
_YAML_MACRO = re.compile(r"""\s+['"]?\\?(\\[A-Za-z]+)['"]?:\s*(['"]?)(.+)\2\s*""")
_QUOTE_MARK = re.compile(r"^\s*>")
_OPTIONS = re.compile(r"(?:[ \t]*:[\w-]+:(?:[ \t].*)?\n)+|[ \t]*---\n(?:.*\n)*?[ \t]*---\n|")
_STRETCH = re.compile(r"""^[ \t]*:?((?:start|end)-\w+):[ \t]*(["']?)(.*\S)\2[ \t]*$""", re.MULTILINE)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_DIRECTIVE = re.compile(r"\{([\w:=-]+)[^}]*\}|(math)(?:\s|$)")
CODE = re.compile(
    r"code.*|.*code|literalinclude|raw|eval-rst|ipython\d?|jupyter.*|doctest|test.*|mermaid|graphviz|dot|tikz|glue.*"
    r"|r|rcpp|python\d?|pyodide|webr.*|julia|ojs|js|node|bash|sh|zsh|sql|stan|stata|sas|octave|matlab|c|cc|cpp|css"
    r"|perl|ruby|go|scala|haskell|fortran\d*|awk|cat|comment|verbatim|embed|text|bibliography|toctree|=(?!latex|tex).*",
    re.IGNORECASE,
)
_LAST_PRICE = re.compile(r"\d[\d.,]*[ \t]*\n\s*")  # at the end of a line
_MARK = re.compile(
    r"""(?P<block>\0)|(?P<comment><!--(?s:.*?)(?:-->|\Z)|^[ \t]*%[^\n]*)
    |(?P<tag><(?i:pre|code|script|style|del|strike)\b[^>\n]*>)
    |\{\{<\s*include\s+["']?(?P<include>[^>"'\n]+?)["']?\s*>\}\}|(?P<opening>\{math\}`|\$\$?|\\?\\[\[(])
    |(?P<code>(?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?![ \t]*\n)){1,500}?(?<!`)(?P=ticks)(?!`)
    |(?<![~\w])~~(?=[^\s~])(?:[^\n~]|\n(?![ \t]*\n)){1,2000}(?<=\S)~~(?!~)
    |(?<=\])\((?:https?://[^\s()]*|[^\s()]*\.[A-Za-z]{2,5}(?:\#[^\s()]*)?)\)|<https?://[^\s>]*>)|(?P<command>\\[A-Za-z]+)|\\.""",
    re.VERBOSE | re.MULTILINE,
)
_CLOSING = {"$": "$", "$$": "$$", r"\[": r"\]", r"\(": r"\)", r"\\[": r"\\]", r"\\(": r"\\)", "{math}`": "`"}
_PAIRS = (r"\\\[(?![-\d.]+\w\w\])", r"\]"), (r"\\\(", r"\)"), (r"\\begin\b", r"\end")  # \\[2pt] opens nothing
_ESCAPES = {r"\_": "_", r"\*": "*", "`": " "}
_PARAGRAPH = re.compile(r"\n[ \t]*\n")
_WORD = re.compile(r"\b(?:[A-Za-z][a-z]{2,}|is|or|to|of|in|if|so|we)\b(?!\()|[\u3040-\u9fff]")
_PRICE = re.compile(r"\d[^$]*\$\d|\d[\d.,]*\s+[A-Za-z]{2}[^$\\=]*\s\$")
_LONGEST = 200_000  # characters searched for a closing mark
_TALLEST = 100  # lines searched for an opening one


def _fenced(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The rule for a fence, which may stand at any depth, but is not closed by one that stands four spaces deeper."""
    own = copy(state)
    own.is_code_block = lambda line: state.sCount[line] - state.sCount[start] >= 4  # type: ignore[method-assign]
    is_found = fence(own, start, end, silent)
    state.line = own.line
    return is_found


@cache
def _parser(*, has_front_matter: bool) -> MarkdownIt:
    # Indented text is more often a formula or an admonition than code, and HTML may hold formulas.
    parser = MarkdownIt("zero").enable(["fence", "blockquote", "list"]).use(colon_fence_plugin).use(myst_block_plugin)
    parser.block.ruler.at("fence", _fenced, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    parser.use(dollarmath_plugin, allow_blank_lines=False).use(amsmath_plugin).disable("inline")
    return parser.use(front_matter_plugin) if has_front_matter else parser


@cache
def _closer(closing: str) -> re.Pattern[str]:
    return re.compile(rf"(?P<end>{re.escape(closing)})|(?P<gap>\n[ \t]*\n)|(?P<block>\0)|[{{}}]|\\.")


def _blank(text: str) -> str:
    return " " * len(text)


def _stretch(options: str, source: Source) -> tuple[int, int]:
    """The part of a file that MyST's `include` takes. Lines count from 0, and the last is left out."""
    said = {found[1]: found[3] for found in _STRETCH.finditer(options)}
    lines = (int(said[key]) if said.get(key, "").isdigit() else None for key in ("start-line", "end-line"))
    first, last, _ = slice(*lines).indices(source.text.count("\n") + 1)
    start, end = source.offset(first + 1), source.offset(last + 1)
    for key in (key for key in ("start-after", "end-before") if key in said):
        if (at := source.text.find(said[key], start, end)) < 0:
            raise Unread(f"{source.file} does not have the text of `{key}`, so it was not read")
        start, end = (at + len(said[key]), end) if key == "start-after" else (start, at)
    return start, end


def _is_prose(text: str) -> bool:
    return not re.search(r"[\\=^_<>+{}]", text) and _WORD.search(text) is not None


def _is_stray(opening: str, inside: str) -> bool:
    """Whether dollar signs are only words. Jupyter allows `$ a = b $`, so Pandoc's rule on spaces cannot decide."""
    if not inside.strip(" \t\n.,;:()") or (opening == "$" and _LAST_PRICE.fullmatch(inside)):
        return True
    if opening == "$":
        return inside != inside.strip() and (_is_prose(inside) or (inside[0] in ",.;)" and inside[-1].isspace()))
    return any(map(_is_prose, _PARAGRAPH.split(inside)))


def _is_left_open(lines: list[str]) -> bool:
    """Whether the last paragraph of these lines ends inside a formula, where a line may start with >."""
    text = _PARAGRAPH.split("\n".join(["", *lines, ""]))[-1].replace(r"\$", "")
    if any(len(re.findall(opening, text)) > text.count(closing) for opening, closing in _PAIRS):
        return True
    is_inline = text.count("$") % 2 and not re.match(r"[\d\s]", text.rpartition("$")[2])
    return bool(text.count("$$") % 2 or is_inline)


class MarkdownScanner(Scanner):
    def scan(self) -> None:
        self._lines = self.source.text.split("\n")
        self._blocks: dict[int, tuple[str, str, int, int]] = {}  # at each NUL: its kind, argument and stretch
        self._never_closed: set[str] = set()
        is_yaml = (self.source.cell or 1) == 1 and YAML.match(self.source.text) is not None
        self._mask(0, len(self._lines), depth=0, has_front_matter=is_yaml)
        self.stream.text = "\n".join(self._lines)
        for entity, sign in _ENTITIES.items():
            self.stream.text = self.stream.text.replace(entity, sign.ljust(len(entity)))
        super().scan()

    def _mask(self, first: int, last: int, depth: int, *, has_front_matter: bool = False) -> None:
        """Blank out what is not text in some lines, so that places stay as they are."""
        lines = self._lines
        for token in _parser(has_front_matter=has_front_matter).parse("\n".join(lines[first:last]) + "\n"):
            start, end = (min(first + number, last) for number in token.map or (0, 0))
            if token.type == "blockquote_open" and not _is_left_open(lines[max(first, start - _TALLEST) : start]):
                lines[start:end] = [_QUOTE_MARK.sub(lambda mark: _blank(mark[0]), line) for line in lines[start:end]]
            elif token.type == "front_matter":
                if not all(map(_YAML_LINE.fullmatch, lines[start:end])):  # text between two rules
                    return self._mask(first, last, depth)
                self._front_matter(lines[start:end])
                lines[start:end] = map(_blank, lines[start:end])
            elif token.type in ("fence", "colon_fence"):
                is_closed = end - 1 > start and lines[end - 1].strip(" \t>").startswith(token.markup)
                self._fence(token.markup, token.info.strip(), start, end - is_closed, depth)
                if is_closed:
                    lines[end - 1] = _blank(lines[end - 1])
        return None

    def _front_matter(self, lines: list[str]) -> None:
        """Take in the macros of Pandoc's `header-includes` and of MyST's `math`."""
        for found in filter(None, map(_YAML_MACRO.fullmatch, lines)):
            body = found[3].replace("\\\\", "\\") if found[2] == '"' else found[3]
            count = max(re.findall(r"#(\d)", body), default="0")
            lines.append(rf"\newcommand{found[1]}[{count}]{{{body}}}")
        self._defined_in_formula(definitions_in(pieces("\n".join(lines))))

    def _fence(self, markup: str, info: str, start: int, end: int, depth: int) -> None:
        lines, found, offset = self._lines, _DIRECTIVE.match(info), self.source.offset
        name, argument = (found[1] or found[2], info[found.end() :].strip()) if found else ("", "")
        head = len(lines[start].rstrip()) - len(argument)
        lines[start] = _blank(lines[start][:head]) + lines[start][head:]
        child = re.search(r"""\bchild\s*=\s*["']([^"']+)""", info)
        options = _OPTIONS.findall("\n".join([*lines[start + 1 : min(end, start + _TALLEST)], ""]))[0] if name else ""
        first = start + 1 + options.count("\n")
        if name == "math":
            if argument:  # the options stand in the middle of the formula
                lines[start + 1 : first] = map(_blank, lines[start + 1 : first])
            begins = offset(start + 1) + head if argument else offset(first + 1)
            self._blocks[offset(start + 1)] = "math" if found and found[1] else "one", "", begins, offset(end + 1)
        elif name == "include" and re.search(r"\b(literal|code):", options):
            lines[start:end] = map(_blank, lines[start:end])
        elif child or name == "include":
            place = offset(start + 1)
            self._blocks[place] = "include", child[1] if child else argument, place, offset(end + 1)
        elif (CODE.fullmatch(name) if name else markup[0] != ":") or depth >= MAX_NESTING:
            lines[start:end] = map(_blank, lines[start:end])
        else:
            self._mask(start + 1, end, depth + 1)
        if offset(start + 1) in self._blocks:
            lines[start] = "\0" + lines[start][1:]

    def _next(self) -> Piece | None:
        """The next command that TeX's rules apply to. Markdown's own marks are dealt with on the way."""
        stream = self.stream
        while not len(stream) and (match := _MARK.search(stream.text, stream.at)):
            start, stream.at = match.span()
            match match.lastgroup:
                case "block" if start in self._blocks:
                    self._block(start, *self._blocks[start])
                case "comment":
                    stream.comments[stream.at - len(match[0].lstrip())] = stream.at
                case "tag":
                    self._tag(match)
                case "include":
                    self._include(start, match["include"])
                case "opening":
                    self._delimited(start, match[0])
                case "code":
                    stream.comments[start] = stream.at
                case "command" if match[0] in (*DEFINERS, r"\begin") or self.macros.defined(match[0]):
                    return Piece(match[0], start)
        return stream.pop() if len(stream) else None

    def _environment(self, name: str, at: int) -> None:
        super()._environment(name, at)
        self.manuscript.groups.clear()  # in Markdown every definition lasts

    def _defined_in_formula(self, found: list[Definition]) -> None:
        for definition in found:
            self.macros.define(definition)  # expanding the formula defines it too, and a \let must not act twice
            self.manuscript.define(Definition(r"\def", definition.name, self.macros.table.get(definition.name)))

    def add(self, maths: Maths) -> None:
        maths.body[:] = [Piece(_ESCAPES[each.text], each.at) if each.text in _ESCAPES else each for each in maths.body]
        super().add(maths)

    def _include(self, start: int, name: str, options: str = "") -> None:
        folder = self.manuscript.root if name.startswith("/") else Path(self.source.file).parent
        self.manuscript.read(self, start, name.lstrip("/"), folder=folder, stretch=partial(_stretch, options))

    def _block(self, start: int, kind: str, argument: str, first: int, last: int) -> None:
        """An included file, or a fence of mathematics. In MyST's, a blank line parts two formulas."""
        text = self.stream.text
        if kind == "include":
            self._include(start, argument, self.source.text[first:last])
        else:
            for gap in _PARAGRAPH.finditer(text, first, last) if kind == "math" else ():
                if text.count(r"\begin", first, gap.start()) == text.count(r"\end", first, gap.start()):
                    self._add(start, gap.start(), first, gap.start(), is_display=True)
                    start = first = gap.end()
            self._add(start, last, first, last, is_display=True)
        self.stream.at = last

    def _tag(self, tag: re.Match[str]) -> None:
        """HTML that holds code, deleted text or, for old MathJax, a formula. A tag that is never closed is a word."""
        closing, text = "</" + re.split(r"\W", tag[0])[1], self.stream.text
        end = -1 if closing in self._never_closed else text.find(closing, tag.end())
        if end < 0:
            self._never_closed.add(closing)
        elif "math/tex" in tag[0]:
            self._add(tag.start(), end, tag.end(), end, is_display="display" in tag[0])
        elif text.find(closing.replace("/", ""), tag.end(), end) < 0:
            self.hide(tag.start(), end)

    def _end(self, closing: str, *, is_inline: bool) -> re.Match[str] | None:
        depth, stream = 0, self.stream
        if closing not in self._never_closed:
            for match in _closer(closing).finditer(stream.text, stream.at, stream.at + _LONGEST):
                if match["end"] and (depth <= 0 or closing != "$"):  # braces hide it, as in \text{if $x$}
                    return match
                if match["block"] or (match["gap"] and is_inline):
                    return None
                depth += (match[0] == "{") - (match[0] == "}")
            self._never_closed.add(closing)
        return None

    def _delimited(self, start: int, opening: str) -> None:
        text, first = self.stream.text, self.stream.at
        is_inline = opening[-1] != "[" and opening != "$$"
        if not (end := self._end(_CLOSING[opening], is_inline=is_inline)):
            return
        inside = text[first : end.start()]
        if opening[0] == "$" and _is_stray(opening, inside):
            return
        if opening == "$" and _PRICE.match(text, first, end.end() + 1):
            return
        is_inline |= opening == "$$" and self.is_in_sentence(start, end.end())
        self._add(start, end.end(), first, end.start(), is_display=not is_inline)

    def _add(self, start: int, end: int, first: int, last: int, *, is_display: bool) -> None:
        text = self.stream.text
        for comment in re.compile(r"\\.|(%[^\n]*|<!--.*?(?:-->|\Z))", re.DOTALL).finditer(text, first, last):
            if comment[1]:
                self.stream.comments[comment.start()] = comment.end()
        self.add(Maths(self.source, start, end, pieces(text, first, last), is_display, ""))
        self.stream.at = end

"""What a macro is, the commands that define one, and how a call fills it in."""

from collections.abc import Iterator
from typing import NamedTuple

from symeig.read.errors import MAX_FORMULA_TOKENS, Unread
from symeig.read.text.tex import Piece, Stream, commands, pieces, text_of

_LETS = commands("let LetLtxMacro NewCommandCopy RenewCommandCopy DeclareCommandCopy")
_DEFS = commands("def gdef edef xdef")
_HIDERS = commands("excludecomment excludeversion lstnewenvironment DefineVerbatimEnvironment newtcblisting")
_SWITCHES = commands("newboolean newbool newtoggle setboolean setbool settoggle booltrue boolfalse")
_SWITCHES |= commands("toggletrue togglefalse")
DEFINERS = _LETS | _DEFS | _HIDERS | _SWITCHES
DEFINERS |= commands(
    """newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd newif includecomment
    DeclareMathOperator DeclarePairedDelimiter DeclarePairedDelimiterX newenvironment renewenvironment NewEnviron"""
)
DEFINERS |= {
    rf"\{verb}{kind}"
    for verb in ("New", "Renew", "Provide", "Declare")
    for kind in ("DocumentCommand", "ExpandableDocumentCommand", "DocumentEnvironment")
}
NO_VALUE, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"


class Parameter(NamedTuple):
    opening: str = ""  # with no `closing`, a mark such as a star, which is there or not
    closing: tuple[str, ...] = ()
    default: str | None = None  # makes it optional


class Macro(NamedTuple):
    body: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()
    prefix: tuple[str, ...] = ()  # what must follow the name, as the bracket does in \def\pair(#1,#2)
    problem: str = ""  # why its meaning is not known


class Definition(NamedTuple):
    command: str
    name: str  # an environment is two macros, named \begin{…} and \end{…}
    macro: Macro | None  # None takes a definition back


def _texts(run: list[Piece] | str) -> tuple[str, ...]:
    return tuple(piece.text for piece in (pieces(run) if isinstance(run, str) else run))


def _source(run: list[Piece]) -> str:
    return "".join(text + " " * (text[0] == "\\") for text, _ in run)


def _counted(stream: Stream) -> Macro:
    """The parameters in `[2][default]`."""
    digits, default = text_of(stream.optional() or []).strip(), stream.optional()
    parameters = [Parameter()] * (int(digits) if digits in tuple("123456789") else 0)
    if parameters and default is not None:
        parameters[0] = Parameter("[", ("]",), _source(default))
    return Macro((), tuple(parameters))


def _delimited(stream: Stream) -> Macro:
    """The parameters in `(#1,#2)`, with the brace that opens the body."""
    stream.peek()
    parts: list[list[str]] = [[]]
    previous = ""
    for text in _texts(stream.until("{")):
        if text == "#":
            parts.append([])
        elif previous != "#" and not (text == " " and previous.startswith(("\\", " "))):
            parts[-1].append(text)
        previous = text
    return Macro((), tuple(Parameter("", tuple(part)) for part in parts[1:]), tuple(parts[0]))


def _specified(stream: Stream) -> Macro:
    """The parameters in `{s O{2} m}`."""
    letters, parameters = Stream(stream.argument()), []
    while letters.peek():
        letter = letters.pop().text
        if letter == "m":
            parameters.append(Parameter())
        elif letter in ("s", "t"):
            parameters.append(Parameter("*" if letter == "s" else letters.word(), (), FALSE))
        elif letter in "oOgGdDrR":
            opening, closing = {"o": ("[", "]"), "g": ("{", "}")}.get(letter.lower()) or (
                letters.word(),
                letters.word(),
            )
            default = _source(letters.argument()) if letter.isupper() else NO_VALUE
            parameters.append(Parameter(opening, (closing,), default))
        elif letter == "e":
            parameters += [Parameter(mark, ("",), NO_VALUE) for mark in letters.word()]
        elif letter not in "+!":
            return Macro((), problem=f"takes an argument of type `{letter}`, which symeig does not read")
    return Macro((), tuple(parameters))


def _switch(name: str, *, is_on: bool) -> tuple[str, Macro]:
    return rf"\if{name}", Macro((r"\iftrue" if is_on else r"\iffalse",))


def _defined(command: str, name: str, stream: Stream) -> Iterator[tuple[str, Macro]]:
    if command in _LETS:
        stream.accept("=")
        yield name, Macro((r"\primitive", stream.word() or r"\relax"))
    elif command == r"\newif":
        yield _switch(name[3:], is_on=False)
        for value in ("true", "false"):
            yield rf"\{name[3:]}{value}", Macro((r"\let", name, rf"\if{value}"))
    elif command in _SWITCHES:
        yield _switch(name, is_on=(stream.word() if "set" in command else command).endswith("true"))
    elif command in _HIDERS or command == r"\includecomment":
        yield rf"\begin{{{name}}}", Macro((r"\comment",) * (command in _HIDERS))
    elif command == r"\DeclareMathOperator":
        yield name, Macro((r"\operatorname", "{", *_texts(stream.argument()), "}"))
    elif command.startswith(r"\DeclarePaired"):
        parameters = _counted(stream).parameters if command.endswith("X") else (Parameter(),)
        left, right = _texts(stream.argument()), _texts(stream.argument())
        inside = _texts(stream.argument()) if command.endswith("X") else ("#", "1")
        body = (r"\left", *left, *(text for text in inside if text != r"\delimsize"), r"\right", *right)
        yield name, Macro(body, parameters, prefix=("*[",))
    elif command in _DEFS:
        yield name, _delimited(stream)._replace(body=_texts(stream.until("}")))
    else:
        macro = _specified(stream) if "Document" in command else _counted(stream)
        body = _texts(stream.argument())
        if "environ" not in command.lower():
            yield name, macro._replace(body=body)
            return
        if command != r"\NewEnviron":
            ending = _texts(stream.argument())
        elif r"\BODY" in body:
            body, ending = body[: body.index(r"\BODY")], body[body.index(r"\BODY") + 1 :]
        else:
            body, ending = (r"\comment",), ()
        yield rf"\begin{{{name}}}", macro._replace(body=body)
        yield rf"\end{{{name}}}", Macro(ending)


def definitions(command: str, stream: Stream) -> list[Definition]:
    """What a defining command defines. The stream is left after the definition."""
    stream.accept("*")
    if (name := stream.word()) == r"\csname":
        name = "\\" + text_of(stream.until(r"\endcsname")).strip()
    kind = r"\let" if command in _LETS else command
    return [Definition(kind, *found) for found in _defined(command, name, stream)]


def arguments(name: str, macro: Macro, stream: Stream, at: int) -> list[list[Piece]]:
    """The arguments of a call, taken from the stream."""
    if macro.problem:
        raise Unread(f"the macro `{name}` {macro.problem}")
    if macro.prefix == ("*[",):  # a star or a size, as in \norm*{x} and \norm[\big]{x}
        if not stream.accept("*"):
            stream.optional()
    elif not all(stream.accept(text) for text in macro.prefix if text != " "):
        raise Unread(f"the use of `{name}` does not match its definition")
    found = []
    for opening, closing, default in macro.parameters:
        if default is not None and not stream.accept(opening):
            found.append([Piece(text, at) for text in _texts(default)])
        elif opening and not closing:
            found.append([Piece(TRUE, at)])
        elif any(closing):
            stream.peek()
            found.append(stream.until(*closing))
        else:
            found.append(stream.argument())
    return found


def filled(macro: Macro, given: list[list[Piece]], at: int) -> list[Piece]:
    """The body of a macro with its arguments. What the macro adds has the place of its call."""
    by_digit = {str(number): argument for number, argument in enumerate(given, 1)}
    body: list[Piece] = []
    texts, limit = iter(macro.body), MAX_FORMULA_TOKENS + sum(map(len, given))
    for text in texts:
        if text == "#" and (text := next(texts, "#")) in by_digit:
            body += by_digit[text] if len(body) <= limit else []
        else:
            body.append(Piece(text, at))
    return body

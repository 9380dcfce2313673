"""The macros in force, and their expansion in formulas. Expansion only moves text about."""

from functools import cache

from symeig.read.errors import MAX_FORMULA_TOKENS, MAX_MACRO_TOKENS, Unread
from symeig.read.text.conditionals import branch, chosen, holds, is_chooser, is_conditional
from symeig.read.text.definitions import DEFINERS, Definition, Macro, arguments, definitions, filled
from symeig.read.text.packages import CUSTOMARY, STANDARD
from symeig.read.text.tex import Piece, Stream, pieces, text_of

_UNDEFINED = {(r"\relax",), (r"\undefined",), (r"\@undefined",)}  # what a name is \let to, to free it


def definitions_in(run: list[Piece]) -> list[Definition]:
    stream, found = Stream(run), []
    while stream:
        if (command := stream.pop().text) in DEFINERS:
            found += definitions(command, stream)
    return found


@cache
def _customary() -> dict[str, Macro]:
    macros = Macros(customary={})
    macros.expand(pieces(CUSTOMARY))
    return macros.table


def name_of(piece: Piece, stream: Stream) -> str:
    r"""The name under which a piece is looked up. That of \begin or \end has the environment, which stays unread."""
    if piece.text not in (r"\begin", r"\end") or stream.peek() != "{":
        return piece.text
    run = [stream.pop()]
    while stream and run[-1].text != "}" and len(run) < 50:
        run.append(stream.pop())
    stream.push(run)
    return piece.text + text_of(run).replace(" ", "")


class Macros:
    """A name means what a directive has fixed, or else what the document has defined, or will, or what is customary."""

    def __init__(self, customary: dict[str, Macro] | None = None) -> None:
        self.table: dict[str, Macro] = {}
        self.ahead: dict[str, Macro] = {}
        self._fixed: dict[str, Macro] = {}
        self._customary = dict(_customary() if customary is None else customary)
        self._spent = 0

    def meaning(self, name: str) -> Macro | None:
        found = self.defined(name) or self.ahead.get(name) or self._customary.get(name)
        return found if name.startswith("\\") else None

    def defined(self, name: str) -> Macro | None:
        return self._fixed.get(name) or self.table.get(name)

    def define(self, definition: Definition, *, fixed: bool = False) -> None:
        command, name, macro = definition
        if macro is None:
            self.table.pop(name, None)
            return
        is_taken = self.table[name].body[-1:] not in _UNDEFINED if name in self.table else name in STANDARD
        if is_taken and command.lower().startswith(r"\provide") and not fixed:
            return
        if command == r"\let":
            macro = self.defined(macro.body[-1]) or self._customary.get(macro.body[-1], macro)
        elif command in (r"\edef", r"\xdef"):
            try:
                body = self.expand([Piece(text, 0) for text in macro.body])
                macro = macro._replace(body=tuple(text for text, _ in body))
            except Unread as error:
                macro = Macro((), problem=f"cannot be expanded: {error}")
        (self._fixed if fixed else self.table)[name] = macro

    def release(self, name: str) -> None:
        """Take from a name the meaning that is only customary."""
        self._customary.pop(name, None)

    def spend(self, name: str, body: list[Piece]) -> list[Piece]:
        self._spent += len(body) + 1
        if self._spent > MAX_MACRO_TOKENS:
            raise Unread(f"the macro `{name}` expands without end, or past the limit on expansion")
        return body

    def expand(self, run: list[Piece], *, fixed: bool = False) -> list[Piece]:
        """The pieces of a formula with macros expanded, conditionals decided and definitions taken in."""
        plain = next((place for place, (name, _) in enumerate(run) if name[0] == "\\"), len(run))
        stream, done, start = Stream(run[plain:]), run[:plain], self._spent
        while stream:
            name, at = piece = stream.pop()
            if name[0] != "\\":
                done.append(piece)
            elif name in DEFINERS:
                for definition in definitions(name, stream):
                    self.define(definition, fixed=fixed)
            elif name == r"\primitive" and stream:
                done.append(stream.pop())
            elif name == r"\csname":
                stream.push([Piece("\\" + text_of(stream.until(r"\endcsname")).strip(), at)])
            elif is_chooser(name):
                stream.push(chosen(name, stream, self.defined, at))
            elif is_conditional(name, stream, self.defined):
                if (outcome := name == r"\ifmmode" or holds(name, stream, self.defined)) is None:
                    raise Unread("only TeX can tell which branch of a conditional in this formula is taken")
                first = branch(stream, self.defined)
                second = branch(stream, self.defined) if first[-1].text == r"\else" else []
                taken = [piece for piece in (first if outcome else second)[:-1] if piece.text != r"\relax"]
                stream.push(self.spend(name, taken))
            elif macro := self.meaning(name := name_of(piece, stream)):
                if name != piece.text:
                    stream.argument()
                stream.push(self.spend(name, filled(macro, arguments(name, macro, stream, at), at)))
            else:
                done.append(piece)
            if self._spent - start > MAX_FORMULA_TOKENS:
                raise Unread(f"the macro `{name}` expands without end, or past the limit on expansion")
        return done

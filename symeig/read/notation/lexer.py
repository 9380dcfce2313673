"""From TeX pieces to tokens. Noise goes, fonts and accents become part of names, and braces that only TeX sees go."""

import re
import string
from collections.abc import Collection
from decimal import Decimal

from symeig.notation.glyphs import ACCENTS, GREEK
from symeig.read.errors import MAX_NESTING, Unread
from symeig.read.notation.brackets import flat, paired
from symeig.read.notation.chance import IID
from symeig.read.notation.tokens import (
    ASKED,
    ENDS_OPERAND,
    EXPLAINED,
    FUNCTIONS,
    OF_MATRICES,
    PLAIN,
    PRIME,
    PRIMED,
    SET,
    SPACE,
    TOP,
    UNITS,
    Token,
    letter_of,
    spelled,
)
from symeig.read.notation.words import unknown_function
from symeig.read.text.tex import Piece, Stream, commands, text_of

_BOLD, _UPRIGHT = r"\mathbf", r"\mathrm"
_FONTS = dict.fromkeys(commands("mathbf bm boldsymbol pmb bold symbf mathbfit"), _BOLD)
_FONTS |= dict.fromkeys(commands("mathbb mathbbm mathds Bbb"), r"\mathbb")
_FONTS |= {font: font for font in commands("mathcal mathscr mathfrak mathsf mathtt")}
_FONTS |= dict.fromkeys(commands("mathit mathnormal"), "")
_SWITCHES = {r"\bf": _BOLD, r"\cal": r"\mathcal", r"\sf": r"\mathsf", r"\it": ""}
_TEXTS = commands("text textrm textit textsf texttt textnormal textup textsc emph mbox hbox")
_ACCENTS = {accent: accent.replace("wide", "") for accent in ACCENTS} | {r"\overline": r"\bar", r"\Vec": r"\vec"}
_SILENT = {" ", "~", "$"} | commands(
    """, ; : ! > / - displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag enspace
    thinspace medspace thickspace negthinspace allowbreak displaybreak pause small footnotesize scriptsize tiny large
    Large normalsize relax protect global long qed qedhere hline mathstrut strut xspace centering boldmath
    big Big bigg Bigg bigm Bigm middle blacksquare square Box checkmark numberthis MoveEqLeft IEEEnonumber"""
)
_WIDE_SPACES = {"~"} | commands("; : quad qquad enspace")
_DROPPED = commands("label tag eqref ref cref phantom hphantom vphantom vspace color footnote eqno leqno noalign cite")
_KEPT = commands(
    """boxed Aboxed fbox mathop mathrel mathbin mathord mathopen mathclose ensuremath smash cancel bcancel alert
    eqalign displaylines lefteqn shoveleft shoveright mathclap mathrlap mathllap substack uncover visible only
    onslide"""
)
_LEFT, _RIGHT = commands("left mleft bigl Bigl biggl Biggl"), commands("right mright bigr Bigr biggr Biggr")
_FRACTIONS = commands("frac dfrac tfrac cfrac nicefrac sfrac")
_TAG = re.compile(r"\((\d+(\.\d+)*[a-z]?|\*+)\)(?=[ .,]*(\n|$))")
_NUMBER = re.compile(r"([1-9][0-9]{0,2}((\{,\}|~)[0-9]{3})+(?![0-9])|[0-9]+)(\.[0-9]+)?")  # ~ stands for \,
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(?![0-9]|,[0-9])")
_POWER_OF_TEN = re.compile(r"e-?[0-9]{1,2}(?![0-9.^_])")  # as in 1e-3, with no space
_CAPITAL = r" *(\\[a-z]+\{)?[A-Z]"
_LOST_BRACES = re.compile(r"[-0-9][0-9]+")
_ONE_CHARACTER = {"\\\\": "\n", r"\end": "\n"}
_LENGTH = r"[-\d. ]*(pt|ex|em|mm|cm|in|\\jot|\\baselineskip|\\[a-z]+(width|amount))"
_LETTERS = frozenset(string.ascii_letters)
_LONGEST_TAG = _LONGEST_WORD = 16  # pieces
_IID = ("iid", "ind", "indep")
_LAYS_DOWN = re.compile("let|define|where|since|because|recall that|note that")
_PUTS_IN = re.compile(r"(substitut|plug|insert)\w*( in)?( the( (?!into|for)\w+){1,6})?|using|according to")
_SAYS_DEFINITION = re.compile(r"^\W*(def(n|inition)?|df|triangle|Delta|vartriangle)\W*$")


def _dressed(letter: str, font: str) -> str:
    if font == _BOLD and letter in GREEK:
        font = r"\boldsymbol"
    return f"{font}{{{letter}}}" if font else letter


class Lexer:
    def __init__(self, run: list[Piece], names: Collection[str] = ()) -> None:
        self.stream, self.in_script, self.depth = Stream(run), False, 0
        self._may_be_in_angle = False  # the > and = of "<x, y>= 0" are not one sign
        self._has_reason = False  # since the last relation sign, a note has given a term a value
        self.names = names  # unknown macros that are declared, and so take no argument

    def tokens(self) -> list[Token]:
        found: list[Token] = []
        while self.stream:
            found += self._group("", "}")
        return found

    def _group(self, font: str, closing: str) -> list[Token]:
        found: list[Token] = []
        brackets: list[str] = []
        letters, end = "", -1  # those that were last typed with no space between them, and where
        while (text := self.stream.peek()) and not self.stream.accept(closing):
            if text in _WIDE_SPACES and brackets[-1:] == ["["] and found[-1].kind in ENDS_OPERAND:
                self.stream.pop()
                found.append(SPACE)
            elif text in _WIDE_SPACES and not brackets and not self.in_script:
                found += self._spacing(after_number=bool(found) and found[-1].kind == "NUMBER")
            elif text in _SWITCHES:
                font = _SWITCHES[self.stream.pop().text]
            elif text == r"\rm":
                self.stream.pop()
                return found + self._upright(self.stream.until(closing), font, is_text=False)
            elif text == r"\over":
                self.stream.pop()
                return [Token("FRAC", r"\frac"), *_braced(found), *_braced(self._nested(font, closing))]
            elif text.isdigit() and text.isascii():
                found.append(self._number(font, may_be_listed=bool(brackets) or self.in_script))
            else:
                at = self.stream.place
                if text in ("(", r"\left") and at == end and not font and (word := unknown_function(letters)):
                    found[-len(word) :] = [Token("WORD", word)]
                letters, end = (letters[-_LONGEST_WORD:] * (at == end) + text, at + 1) if text in _LETTERS else ("", -1)
                found += (unit := self._unit(font))
                if len(unit) == 1 and unit[0].kind in ("OPEN", "BEGIN"):
                    brackets.append(unit[0].text)
                elif len(unit) == 1 and unit[0].kind in ("CLOSE", "END"):
                    del brackets[-1:]
        return found

    def _nested(self, font: str, closing: str | None = None) -> list[Token]:
        """The rest of a group, or with no `closing`, one argument."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Unread(f"the formula is nested more than {MAX_NESTING} deep")
        found = self._group(font, closing) if closing else self._unit(font)
        self.depth -= 1
        return found

    def _spacing(self, *, after_number: bool) -> list[Token]:
        """Several small spaces are a gap. A number in brackets after a space, at the end of a row, is a tag."""
        spaces = []
        while self.stream.peek() in _WIDE_SPACES:
            spaces.append(self.stream.pop().text)
        ahead = [self.stream.pop() for _ in range(min(len(self.stream), _LONGEST_TAG))]
        tag = _TAG.match("".join(_ONE_CHARACTER.get(piece.text, piece.text[0]) for piece in ahead))
        is_gap = len(spaces) > 2 or any("quad" in space for space in spaces)
        self.stream.push(ahead[tag.end() :] if tag and (is_gap or not after_number) else ahead)
        return [PLAIN[r"\quad"]] if is_gap else []

    def _number(self, font: str, *, may_be_listed: bool = True) -> Token:
        run, marks, commas = [self.stream.pop()], 0, 0
        while self.stream and marks < 4 and commas < 8:
            run.append(self.stream.pop())
            commas += run[-1].text == "," and run[-2].text != "{"
            marks = 0 if run[-1].text.isdigit() else marks + 1
            if run[-1].text not in "0123456789.{,}" and run[-1].text != r"\,":
                break
        typed = "".join("~" if text == r"\," else text[0] for text, _ in run)
        if not may_be_listed and (grouped := _GROUPED.match(typed)):
            if ",000" not in grouped[0]:
                raise Unread(f"`{grouped[0]}` may be one number or a list; write `{{,}}` or a space after the comma")
            typed = typed.replace(",", "~", grouped[0].count(","))
        digits = _NUMBER.match(typed)
        assert digits
        self.stream.push(run[digits.end() :])
        number = re.sub(r"\{,\}|~", "", digits[0])
        ahead = [self.stream.pop() for _ in range(min(len(self.stream), 5))]
        power = None if self.in_script else _POWER_OF_TEN.match("".join(piece.text[0] for piece in ahead))
        self.stream.push(ahead[power.end() if power else 0 :])
        return _digits(format(Decimal(number + power[0]), "f") if power else number, font)

    def _unit(self, font: str) -> list[Token]:
        if not self.stream.peek():
            return []
        text, at = self.stream.pop()
        if text in (r"\pm", r"\mp"):  # a factor that is 1 or −1
            return [PLAIN["+"], PLAIN[text]]
        if text in (r"\star", r"\bullet") and not self.in_script and re.match(_CAPITAL, self.stream.ahead(4)):
            return [Token("UNKNOWN", text)]  # between matrices, these are seldom the product
        if (token := PLAIN.get(text)) is not None:
            return [self._plain(token, font, at)]
        if text in _SILENT:
            return []
        if text == "{":
            if self.stream.peek() == "}":
                self.stream.pop()
                return [Token("UNKNOWN", "{}")] if self.stream.peek() == "_" else []
            return self._nested(font, "}")
        if text in ("^", "_"):
            if lost := _LOST_BRACES.match(self.stream.ahead(4)):
                raise Unread(f"`{text}{lost[0]}` prints with only `{lost[0][0]}` in the script; add braces or a space")
            outside, self.in_script = self.in_script, True
            inner, self.in_script = self._nested(""), outside
            inner = [token._replace(at=0) for token in flat(paired(inner)) if token.kind != "GAP"]
            if text == "_":  # an upright i is a label there, and no imaginary unit
                inner = [PLAIN[letter_of(token.text)] if token.text in UNITS[:2] else token for token in inner]
            return [Token("SCRIPT", text, tuple(inner))] if inner else []
        if text == "'":
            return [PRIME if self.in_script else PRIMED]
        if text.isdigit() and text.isascii():
            return [_digits(text, font)]
        if text == ".":
            if self.stream.accept("."):
                self.stream.accept(".")
                return [PLAIN[r"\dots"]]
            return self._dot(at, font)
        if text[0] == "\\":
            return self._command(text, at, font)
        return [Token("TEXT" if text.isalpha() else "UNKNOWN", text)]

    def _dot(self, at: int, font: str) -> list[Token]:
        """A full stop, unless an operand follows with no space, as in A.B."""
        if not self.stream.peek() or self.in_script:
            return [Token("COMMA", ".")]
        self.stream.push([following := self.stream.pop()])
        kind = PLAIN[following.text].kind if following.text in PLAIN else ""
        starts_operand = kind in ("NAME", "OPEN", "WORD") or following.text in (*_FONTS, *_ACCENTS, *_FRACTIONS, *_LEFT)
        if following.at == at + 1 and following.text.isdigit() and following.text.isascii():
            self.stream.push([Piece("0", at), Piece(".", at)])
            return [self._number(font)]
        return [PLAIN[r"\cdot"] if following.at == at + 1 and starts_operand else Token("COMMA", ".")]

    def _plain(self, token: Token, font: str, at: int) -> Token:
        if token.kind == "NAME":
            return Token("NAME", _dressed(token.text, font)) if font else token
        if token.kind == "ROW":
            self.stream.accept("*")
            self._option(_LENGTH)
        elif token.text == ":" and self.stream.accept("="):
            return Token("REL", ":=", at=at)
        elif token.text == "=" and self.stream.accept(":"):
            return Token("REL", "=:", at=at)
        elif token.text in ("<", ">") and self.stream.accept(token.text):
            return Token("REL", r"\ll" if token.text == "<" else r"\gg", at=at)
        elif token.text in ("<", ">") and not self._may_be_in_angle and self.stream.accept("="):
            return Token("REL", r"\le" if token.text == "<" else r"\ge", at=at)
        if token.kind == "REL":
            self._may_be_in_angle = token.text == "<"
            token = token._replace(at=at, inner=EXPLAINED * (self._has_reason and not self.in_script))
            self._has_reason &= self.in_script
        return token

    def _command(self, name: str, at: int, font: str) -> list[Token]:
        stream = self.stream
        if name in _FONTS or name == r"\textbf":
            word = text_of(run := stream.argument()).strip()
            if word in (*OF_MATRICES, "Var", "Cov"):
                return [Token("WORD", word)]
            if name == r"\textbf" and not re.fullmatch(r"[A-Z]{2,3}|[A-Z]{1,2}[b-eu-z]", word):
                return self._upright(run, _BOLD, is_text=True)
            stream.push([Piece("{", at), *run, Piece("}", at)])
            return self._nested(font if font == _BOLD and name != r"\mathcal" else _FONTS.get(name, _BOLD))
        if name in _TEXTS or name in (_UPRIGHT, r"\operatorname"):
            stream.accept("*")
            return self._upright(stream.argument(), font, is_text=name in _TEXTS)
        if name in _ACCENTS:
            return _accented(_ACCENTS[name], self._nested(font))
        if name in _FRACTIONS:
            if name == r"\cfrac":
                stream.optional()
            return [
                Token("FRAC", name if name == r"\tfrac" else r"\frac"),
                *_braced(self._nested(font)),
                *_braced(self._nested(font)),
            ]
        if name in _LEFT or name in _RIGHT:
            return self._delimiter(is_left=name in _LEFT)
        if name in _DROPPED or name in (r"\hspace", r"\intertext", r"\shortintertext"):
            stream.accept("*")
            if stream.accept("<"):
                stream.until(">")
            stream.optional()
            run = stream.argument()
            return self._between_rows(run) if "intertext" in name else [PLAIN[r"\quad"]] * (name == r"\hspace")
        self._has_reason |= "cancel" in name and not self.in_script
        if name in _KEPT or name in (r"\textcolor", r"\colorbox", r"\cancelto", r"\class", r"\bbox"):
            if stream.accept("<"):
                stream.until(">")
            if name not in _KEPT or name == r"\smash":
                stream.optional()
            if name not in _KEPT and name != r"\bbox":
                stream.argument()
            return self._nested(font) if stream.peek() == "{" else []
        return self._construct(name, at, font)

    def _between_rows(self, run: list[Piece]) -> list[Token]:
        """Of the words between two rows, what "let", "since" or "plugging in" lays down is kept as a row."""
        row, marks = PLAIN["\\\\"], [place for place, piece in enumerate(run) if piece.text == "$"]
        found, start = [row], 0
        for first, last in zip(marks[::2], marks[1::2], strict=False) if self.stream.peek() != "&" else ():
            words = " ".join(text_of(run[start:first]).strip(" ,~").lower().split())
            words = "since" if _PUTS_IN.fullmatch(words) else words
            if not (_LAYS_DOWN.fullmatch(words) or (words == "and" and len(found) > 1)):
                break
            cue, start = found[1].text if words == "and" else words, last + 1
            formula = Lexer(run[first + 1 : last], self.names).tokens()
            if any(token.kind == "REL" for token in formula) and formula[0].kind != "REL":
                found += [Token("TEXT", cue), *formula, row]
        return found

    def _construct(self, name: str, at: int, font: str) -> list[Token]:
        stream = self.stream
        match name[1:]:
            case "sqrt":
                order, inside = stream.optional(), self._nested(font)
                if order is None:
                    return [Token("SQRT", name), *_braced(inside)]
                power = (Token("FRAC", r"\frac"), *_braced([_digits("1", "")]), *_braced(Lexer(order).tokens()))
                return _bracketed([*_bracketed(inside), Token("SCRIPT", "^", power)])
            case "binom" | "dbinom" | "tbinom":
                return [Token("WORD", "binom"), *_bracketed([*self._nested(font), PLAIN[","], *self._nested(font)])]
            case "underbrace" | "overbrace":
                inside = self._nested(font)
                has_reason = self._has_reason
                note = self._nested("") if stream.accept("_") or stream.accept("^") else []
                self._has_reason = has_reason or _gives_value(note)
                return inside
            case "overset" | "stackrel" | "underset":
                return _annotated(self._nested(""), self._nested(font), is_below=name == r"\underset")
            case "xRightarrow" | "xrightarrow" | "xLeftrightarrow" | "xlongequal":
                stream.optional()
                stream.argument()
                return [Token("REL", "=", at=at) if name == r"\xlongequal" else PLAIN[r"\implies"]]
            case "iint" | "iiint":
                return [PLAIN[r"\int"]] * name.count("i")
            case "not":
                negated = self._nested(font)
                return [Token("REL", r"\ne" if spelled(negated) == "=" else rf"\not{spelled(negated)}", at=at)]
            case "begin" | "end":
                return self._environment(text_of(stream.argument()).strip(), is_start=name == r"\begin")
        if stream.peek() == "{" and name not in self.names:  # such as \mat{A}, which a directive may declare as a name
            inside = self._nested(font)
            if len(inside) == 1 and (inside[0].kind == "NAME" or inside[0].text in ("0", "1")):
                return [Token("MACRO", f"{name}{{{inside[0].text}}}")]
            return [Token("UNKNOWN", name), *_braced(inside)]
        return [Token("MACRO", _dressed(name, font))]

    def _environment(self, name: str, *, is_start: bool) -> list[Token]:
        if is_start and name.rstrip("*") in ("array", "alignedat", "alignat", "subarray"):
            self.stream.optional()
            self.stream.argument()
        elif is_start and name.endswith(("aligned", "gathered", "multlined", "matrix*")):
            self._option("[tbclr]")
            self._option(_LENGTH)
        if name.rstrip("*").endswith(("matrix", "array", "cases")) and "eqn" not in name and name != "subarray":
            name = "matrix" if name == "array" else name
            return [Token("BEGIN", rf"\begin{{{name}}}") if is_start else Token("END", rf"\end{{{name}}}")]
        return []

    def _option(self, pattern: str) -> None:
        """Pass over an argument in square brackets, unless they hold mathematics."""
        if self.stream.peek() == "[":
            opening, inside = self.stream.pop(), self.stream.until("]")
            if not re.fullmatch(pattern, text_of(inside).strip()):
                self.stream.push([opening, *inside, Piece("]", opening.at)])

    def _delimiter(self, *, is_left: bool) -> list[Token]:
        if self.stream.accept("."):
            return [Token("VOID", "")] if is_left else []
        found = [PLAIN[self.stream.pop().text]] if self.stream.peek() in ("<", ">") else self._nested("")
        if len(found) == 1 and found[0].text in ("|", r"\|", "<", ">"):
            text = {"<": r"\langle", ">": r"\rangle"}.get(found[0].text, found[0].text)
            return [Token("OPEN" if is_left else "CLOSE", text)]
        return found

    def _upright(self, run: list[Piece], font: str, *, is_text: bool) -> list[Token]:
        """A letter, a word or a remark, or else mathematics that is only set upright."""
        words = text_of(piece for piece in run if piece.text not in (r"\,", r"\!", r"\;", "{", "}"))
        word = words.strip(" ~")
        if re.fullmatch(r"[A-Za-z]", word) and (word == words or self.in_script or word in "dT"):
            return [Token("NAME", _dressed(word, font or _UPRIGHT * (word in "ij")))]
        if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]+\.?", word) or (self.in_script and word[:1].isalpha()):
            is_name = not is_text or self.in_script or word in FUNCTIONS or word.startswith("const")
            return [Token("WORD" if is_name else "LABEL", word.replace(" ", ""))]
        if (is_text and word not in PLAIN and not word.isdigit()) or " " in word:
            return [Token("TEXT", word)] if word else []
        self.stream.push([*run, Piece("}", 0)])
        return self._nested(font, "}")


def _digits(digits: str, font: str) -> Token:
    is_constant = font and digits in ("0", "1")
    return Token("NAME", _dressed(digits, _BOLD)) if is_constant else Token("NUMBER", digits)


def _braced(inside: list[Token]) -> list[Token]:
    return [Token("LBRACE", "{"), *inside, Token("RBRACE", "}")]


def _bracketed(inside: list[Token]) -> list[Token]:
    return [PLAIN["("], *inside, PLAIN[")"]]


def _accented(accent: str, inside: list[Token]) -> list[Token]:
    if inside and inside[0].kind in ("NAME", "MACRO", "WORD") and all(t.kind == "SCRIPT" for t in inside[1:]):
        is_raised = any(token.text == "^" for token in inside[1:])
        if not (accent == r"\bar" and is_raised) and letter_of(inside[0].text) not in ("0", "1"):  # the mean of x²
            kind = "MACRO" if inside[0].kind == "MACRO" else "NAME"
            return [Token(kind, f"{accent}{{{inside[0].text}}}"), *inside[1:]]
    if accent in (r"\vec", r"\bar", r"\underline") and len(inside) == 1 and letter_of(inside[0].text) in ("0", "1"):
        return [_digits(letter_of(inside[0].text), _BOLD)]
    if accent in (r"\dot", r"\ddot") and inside and (inside[0].kind, inside[-1].kind) == ("BEGIN", "END"):
        kinds = [token.kind for token in inside[1:-1] if token.text != "_"]
        if set(kinds[::2]) == {"NAME"} and set(kinds[1::2]) <= {"ROW", "AMP"}:  # the rate of each entry
            return [_accented(accent, [token])[0] if token.kind == "NAME" else token for token in inside]
    if accent == r"\underline":
        return inside
    return [Token("ACCENT", accent), *_braced(inside)]


def _gives_value(note: list[Token]) -> bool:
    """Whether a note at a brace is like "= λx", "≥ 0", "0" or "I", and no name or property."""
    return bool(note) and (note[0].kind == "REL" or letter_of(note[0].text) in ("0", "1", "I"))


def _annotated(note: list[Token], base: list[Token], *, is_below: bool) -> list[Token]:
    if len(base) == 1 and base[0].text == "=":
        words = "".join(token.text for token in note)
        if _SAYS_DEFINITION.match(words):
            return [base[0]._replace(text=":=")]
        if letter_of(words).rstrip(".") in ("d", "D", "L", "dist", "law"):  # in distribution
            return [base[0]._replace(text=r"\approx")]
        if words in ("!", "set", "?"):
            return [base[0]._replace(inner=ASKED if words == "?" else SET)]
        if any(token.kind == "REL" for token in note):
            return [base[0]._replace(inner=EXPLAINED)]
    if (
        len(base) == 1
        and base[0].text == r"\sim"
        and "".join(letter_of(t.text) for t in note if t.kind not in ("OP", "COMMA")).lower().replace(".", "") in _IID
    ):
        return [base[0]._replace(text=IID)]
    if base and base[0].kind not in ("REL", "ARROW") and base[0] != TOP:
        if (is_below and base[-1].kind in ("WORD", "OP")) or base[0].text in (r"\sum", r"\prod"):
            return [*base, Token("SCRIPT", "_" if is_below else "^", tuple(t._replace(at=0) for t in note))]
        return base if is_below else [Token("UNKNOWN", r"\overset"), *base]
    return base

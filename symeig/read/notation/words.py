"""Names of several tokens, such as RSS or Δw, and telling a word that is a name from a word of prose."""

import re
from collections.abc import Sequence
from itertools import accumulate, takewhile
from string import ascii_lowercase

from symeig.notation import glyphs
from symeig.notation.glyphs import ACCENTS
from symeig.notation.tables import FUNCTION_NAMES
from symeig.read.keeping import kept
from symeig.read.notation.chance import MATRIX_NORMAL
from symeig.read.notation.tokens import ENDS_OPERAND, FUNCTIONS, TOP, Run, Token, is_capital, spelled

_CONNECTING = re.compile(
    "and|or|iff?|where|with|for|so|then|since|because|by|thus|hence|when|whenever|otherwise|implies|as|is|are|gives"
    "|yields|provided|(min|max)imi[sz]e|therefore|else|let|given|st"
)
_BARE_FUNCTIONS = {tuple(name) for name in (*FUNCTIONS, "cov", "Cov", "var", "Var", "vec", "rank", "sign")}
_BARE_FUNCTIONS -= {tuple("Re"), tuple("Im")}
_UNMISTAKABLE = {tuple(name) for name in FUNCTION_NAMES if len(name) > 2 and "\\" + name in glyphs.FUNCTIONS}

_ABBREVIATIONS = frozenset(("SSE", "SSR", "SST", "RSS", "TSS", "ESS", "MSE", "MSR", "RMSE", "SNR", "NPV"))
_TALLIES = frozenset(("TP", "TN", "FP", "FN"))  # one alone may be a product

_LONGEST_PAIR = 80  # tokens
_BIG = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}
_ACCENTS = {accent + "{" for accent in ACCENTS}


def unknown_function(letters: str) -> str:
    """The end of some letters before a bracket, if it is a word such as eig. Letters in a row, as xyz, are not."""
    word = re.search("[A-Z]?([a-z]{3,})$", letters) if len(letters) > 2 else None
    if not word or word[1] in ascii_lowercase:
        return ""
    return "" if any(tuple(letters[start:]) in _BARE_FUNCTIONS for start in range(len(letters))) else word[0]


def _spelling(tokens: Sequence[Token]) -> Run:
    """The tokens without their kinds, which for a bar depend on what stands round it."""
    return tuple(token._replace(kind="") for token in tokens)


def _is_parted(tokens: Sequence[Token]) -> bool:
    """Whether the rest of a bracket has one double bar, as that of a divergence has."""
    depths = accumulate((token.text == "(") - (token.text == ")") for token in tokens)
    inside = takewhile(lambda pair: pair[1] >= 0, zip(tokens, depths, strict=True))
    return len(re.findall(r"\\\||\|\|", "".join(token.text for token, _ in inside))) == 1


def _abbreviations(tokens: Sequence[Token]) -> dict[int, str]:
    """The runs of capitals, such as SSE, that are no products, by where they start."""
    marks = "".join(token.text if token.kind == "NAME" and len(token.text) == 1 else " " for token in tokens)
    runs = {found.start(): found[0] for found in re.finditer(r"\b[A-Z]{2,4}\b", marks)}
    known = _ABBREVIATIONS | _TALLIES if len(_TALLIES.intersection(runs.values())) > 1 else _ABBREVIATIONS
    return {start: run for start, run in runs.items() if run in known}


class Vocabulary:
    def __init__(self) -> None:
        self.compounds: set[tuple[str, ...]] = set()
        self.names: set[str] = set()  # the words and unknown macros that directives declare
        self._phrases: dict[Run, Token] = {}  # such as ∇E, ∂L/∂z or p(y|x), declared as one symbol
        self._fonts: set[str] = set()  # unknown macros that a declaration shows to be fonts, as in \mat{A}
        self.scripts: dict[str, set[str]] = {}  # for a letter, the declared names that have it in a script or argument
        self._subjects: set[Run] = set()
        self.state: object = None  # equal for two vocabularies that have learnt the same

    def learn(self, subject: Sequence[Token]) -> None:
        """Take note of the name with which the subject of a `let` starts."""
        if (subject := tuple(subject)) in self._subjects:
            return
        self._subjects.add(subject)
        self.state = kept(("vocabulary", self.state, subject), object)
        if len(subject) > 1 and any(token.kind in ("OP", "FRAC", "ACCENT") for token in subject):
            self._phrases[_spelling(subject)] = Token("NAME", spelled(subject))
        letters = []
        for token in subject:
            if token.kind not in ("NAME", "MACRO", "WORD", "LABEL"):
                break
            letters.append(token.text)
            self.names.add(token.text)
            if token.kind == "MACRO":
                self._fonts.update(re.findall(r"\\\w+\{(?=\\?\w+\})", token.text))
        for script in subject[len(letters) :] if letters else ():
            for token in script.inner or (script,):
                self.scripts.setdefault(token.text, set()).add(letters[-1])
        if letters:
            self.compounds.add(tuple(letters))
            self.names.add("".join(letters))

    def _compound(self, tokens: Sequence[Token], start: int) -> int:
        """How many tokens from here on are one name."""
        if tokens[start].text == r"\Delta" and tokens[start + 1].kind == "NAME" and (r"\Delta",) not in self.compounds:
            return 2
        ahead = tuple(token.text for token in tokens[start : start + 12])
        if " ".join(ahead[:2]) == MATRIX_NORMAL:
            return 2
        if ahead[:3] == ("K", "L", "(") and _is_parted(tokens[start + 3 : start + _LONGEST_PAIR]):
            return 2
        if (
            ahead[:2] in (("t", "r"), ("T", "r"))
            and ahead[2:]
            and tokens[start + 2].kind == "NAME"
            and is_capital(ahead[2])
        ):
            return 2
        for length in range(len(ahead), 1, -1):
            is_call = ahead[length : length + 1] in (("(",), ("[",), (r"\{",))
            if ahead[:length] in self.compounds or ahead[:length] in (_BARE_FUNCTIONS if is_call else _UNMISTAKABLE):
                return length
        return 1

    def _label(self, word: str, before: Token | None, after: Token | None) -> Token:
        has_operator = (before and before.kind in ("SIGN", "REL", "OP", "LBRACE")) or (
            after and after.kind in ("SIGN", "REL", "SCRIPT", "OPEN")
        )
        is_name = word in self.names or (has_operator and not _CONNECTING.fullmatch(word.lower().rstrip(".")))
        return Token("WORD" if is_name else "TEXT", word)

    def named(self, tokens: Sequence[Token]) -> list[Token]:
        found: list[Token] = []
        place, abbreviations = 0, _abbreviations(tokens)
        while place < len(tokens):
            token, length = tokens[place], 1
            after = tokens[place + 1] if place + 1 < len(tokens) else None
            if phrase := next(
                (run for run in self._phrases if run == _spelling(tokens[place : place + len(run)])), None
            ):
                token, length = self._phrases[phrase], len(phrase)
            elif place in abbreviations and not self.names.issuperset(abbreviations[place]):
                token, length = Token("WORD", abbreviations[place]), len(abbreviations[place])
            elif token.kind == "SCRIPT" and found and found[-1].text == r"\lim":  # its variable may be a Δx
                token = token._replace(inner=tuple(self.named(token.inner)))
            elif token.kind in ("NAME", "MACRO") and after and (length := self._compound(tokens, place)) > 1:
                letters = [part.text for part in tokens[place : place + length]]
                word = "".join(letters)
                token = Token("WORD", word) if word.isalpha() else Token("NAME", " ".join(letters))
            elif token.kind == "LABEL" or (token.kind == "WORD" and _CONNECTING.fullmatch(token.text)):
                token = self._label(token.text, found[-1] if found else None, after)
            elif token.kind == "MACRO" and token.text.rpartition("{")[0] + "{" in self._fonts - _ACCENTS:
                token = token._replace(kind="NAME")
            elif token.text in _BIG and after and any(part.text == "=" for part in after.inner):
                token = Token("OP", _BIG[token.text])
            elif token == TOP and found and found[-1].kind in ENDS_OPERAND:  # a macro such as \T, with no ^
                token = Token("SCRIPT", "^", (TOP,))
            elif token.kind == "SCRIPT" and len(token.inner) == 1 and token.inner[0].text == token.text:
                token = token.inner[0]  # and one that brings its own ^ to another
            elif token.text == "^" and any(part.text == "(" for part in token.inner[2:]):  # e^{tr(A)}
                token = token._replace(inner=tuple(self.named(token.inner)))
            found.append(token)
            place += length
        return found

"""One spelling for what an author's habits leave in doubt: primes, stars, a small t, and macros from elsewhere."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from symeig.notation.glyphs import GREEK
from symeig.read.notation.brackets import flat, named_spans, paired, split
from symeig.read.notation.events import with_events, writes_probabilities
from symeig.read.notation.names import is_transposition
from symeig.read.notation.sequences import Sequences
from symeig.read.notation.tokens import COUNT, PLAIN, PRIME, STAR, TOP, Run, Token, is_bold, is_capital, letter_of
from symeig.read.text.tex import commands

_SMALL_T = Token("NAME", "t")
_TRANSPOSED = Token("SCRIPT", "^", (TOP,))
_END = Token("NAME", "T")
_AT_START, _AT_END = Token("SCRIPT", "_", (Token("NUMBER", "0"),)), Token("SCRIPT", "_", (_END,))
_BY_END, _COUNTED = Token("SCRIPT", "^", (_END,)), Token("SCRIPT", "^", (COUNT,))
_BAR = PLAIN["|"]
_SEMICOLON = PLAIN[";"]
_TAKE_BRACKETS = ("E", "P", r"\in", r"\notin", r"\subset", r"\subseteq", r"\times", r"\cup", r"\cap", r"\to", ":")
_DENSITIES = ("p", "q", "f", "L", r"\ell", r"\pi", r"\mathcal{L}")
_CORE = "|".join(sorted((letter[1:] for letter in GREEK), key=len, reverse=True)) + "|[A-Za-z]"
_ACCENTS = {"hat": r"\hat", "h": r"\hat", "bar": r"\bar", "tilde": r"\tilde", "dot": r"\dot"}
_TAIL = "(hat|h|bar|tilde|star|s)?"
_SPELLS_A_LETTER = (
    re.compile(rf"\\()({_CORE})(v|vec|mat|bf|b)?{_TAIL}"),
    re.compile(rf"\\(b|bf|bm|bs|v|vec|m|mat)({_CORE})(){_TAIL}"),
)
_FONT = re.compile(r"\\\w*(?i:mat|vec|bold|tens|bf)\w*\{(\\?\w+)\}")
_NO_NAMES = commands("E P V R N C Z Q S O L pm mp vee bf bm bs vs ds ts th sh ch ph mid mod max min bot ms Vb")


def _is_matrix(token: Token) -> bool:
    return token.kind == "END" or (token.kind in ("NAME", "MACRO") and (is_capital(token.text) or is_bold(token.text)))


def _as_letter(macro: str) -> Iterator[Run]:
    r"""The names that a macro such as \thetav, \bX or \Mat{A} may spell."""
    if macro in (r"\id", r"\eye", r"\Id"):
        yield (Token("NAME", "I"),)
    matches = [found.groups() for form in _SPELLS_A_LETTER if (found := form.fullmatch(macro))]
    if font := _FONT.fullmatch(macro):
        accents = re.findall("hat|bar|tilde|dot", macro.partition("{")[0])
        matches = [("b", font[1].lstrip("\\"), "", "".join(accents))] * ("".join(accents) in ("", *_ACCENTS))
    for before, core, after, tail in matches if macro not in _NO_NAMES else ():
        if before or after or tail or core.isupper():
            letter = core if len(core) == 1 else "\\" + core
            if before or after or not tail:
                letter = rf"\mathbf{{{letter}}}" if len(core) == 1 else rf"\boldsymbol{{{letter}}}"
            name = Token("NAME", f"{_ACCENTS[tail]}{{{letter}}}" if tail in _ACCENTS else letter)
            yield (name, Token("SCRIPT", "^", (STAR,))) if tail in ("s", "star") else (name,)


def _plain_arguments(tokens: Sequence[Token], start: int) -> Sequence[Token]:
    """What stands in the brackets of p(x, y | θ), if that is names alone."""
    if (
        tokens[start].kind != "NAME"
        or tokens[start].text not in _DENSITIES
        or tokens[start + 1 : start + 2] != [PLAIN["("]]
    ):
        return ()
    ahead = tokens[start + 2 : start + 24]
    inside = list(takewhile(lambda t: t.kind in ("NAME", "SCRIPT", "COMMA") or t == _BAR, ahead))
    has_product = any(a.kind in ("NAME", "SCRIPT") and b.kind == "NAME" for a, b in pairwise(inside))
    return inside if ahead[len(inside) : len(inside) + 1] == [PLAIN[")"]] and not has_product else ()


def _labels(formulas: Sequence[Sequence[Token]]) -> set[str]:
    """The letters like the a and the f of 𝐱ᵃ and 𝐏ᶠ, which stand nowhere but alone above a bold name."""
    found, others = set[str](), set[str]()
    for tokens in formulas:
        base = ""
        for token in tokens:
            if token.kind != "SCRIPT":
                others.add(base := token.text)
            elif token.text == "^" and len(token.inner) == 1 and is_bold(base):
                found.add(token.inner[0].text)
            elif token.text == "^":
                others.update(part.text for part in token.inner)
    return found.intersection("abcdefgo") - others


def _among_powers(tokens: list[Token]) -> list[Token]:
    """Each Aᵀ is a power if all stand beside an Aᵀ⁻¹, or beside an Aᵗ that is summed up to T."""
    raised = [(k, tokens[k - 1], token.inner) for k, token in enumerate(tokens) if k and token.text == "^"]
    is_summed = any(base.text == "_" and base.inner[:1] == (_SMALL_T,) and _END in up for _, base, up in raised)
    counted = {base for _, base, up in raised if (up[0] == _END and up[1:]) or (is_summed and up == (_SMALL_T,))}
    places = [k for k, base, up in raised if up == (_END,) and base.kind != "SCRIPT"]
    is_raised_again = any(base.kind == "CLOSE" and k - 2 in places for k, base, _ in raised)  # (Aᵀ)ᵗ
    if is_raised_again or not all(tokens[k - 1] in counted and tokens[k - 1].kind == "NAME" for k in places):
        return tokens
    return [_COUNTED if k in places else token for k, token in enumerate(tokens)]


def _with_last_power(tokens: list[Token]) -> list[Token]:
    """In x_T = Aᵀx₀ the T counts steps."""
    if _BY_END not in tokens:
        return tokens
    if _AT_END not in tokens or _AT_START not in tokens:
        return _among_powers(tokens)
    first, last = ({a for a, b in pairwise(tokens) if b == script} for script in (_AT_START, _AT_END))
    runs, members = paired(tokens), first & last
    for place, (base, script, after) in enumerate(zip(runs, runs[1:], runs[2:], strict=False), 1):
        is_map = any(map(_is_matrix, base)) and members.isdisjoint(base)
        if script == (_BY_END,) and is_map and not members.isdisjoint(after[:2]):
            runs[place] = (_COUNTED,)
    return list(flat(runs))


def _with_stacks(tokens: Sequence[Token]) -> list[Token]:
    """[A, B; C, D] as a matrix. After a sign of sets it is an interval, and after an operator its arguments."""
    found: list[Token] = []
    for run in paired(tokens) if _SEMICOLON in tokens else ():
        before = next((token for token in reversed(found) if token.kind != "SCRIPT"), Token("", ""))
        is_held = before.kind == "WORD" or letter_of(before.text) in _TAKE_BRACKETS
        if len(run) < 3:
            found += run
        elif (run[0].text, run[-1].text) == ("[", "]") and not is_held and len(rows := split(run[1:-1], ";")) > 1:
            found.append(Token("BEGIN", r"\begin{bmatrix}"))
            for row in rows:
                found += [token for cell in split(row, ",") for token in (*_with_stacks(cell), PLAIN["&"])]
                found[-1] = PLAIN["\\\\"]
            found[-1] = Token("END", r"\end{bmatrix}")
        else:
            found += [run[0], *_with_stacks(run[1:-1]), run[-1]]
    return found or list(tokens)


class Spelling:
    """`declared` are the names that directives have given a meaning, which stay as they are written."""

    def __init__(self, formulas: Sequence[Sequence[Token]], declared: Collection[str], *, is_complex: bool) -> None:
        self._declared = declared
        self._macros: dict[str, Run | None] = {}
        formulas = [self._without_macros(tokens) for tokens in formulas]
        self._called: set[str] = set()
        self._has_probabilities = writes_probabilities(formulas)
        self._sequences = Sequences(formulas, declared)
        formulas = list(map(self._sequences, formulas))
        self._labels = _labels(formulas)
        self._densities = {t[k].text for t in formulas for k in range(len(t)) if _BAR in _plain_arguments(t, k)}
        signs = dict.fromkeys((TOP, PRIME, STAR, _SMALL_T), 0)
        has_t = False
        for tokens in formulas:
            has_t |= any(t == _SMALL_T or (t.text == "_" and _SMALL_T in t.inner) for t in tokens)
            for start, end in named_spans(tokens):
                self._called |= {tokens[start].text} if tokens[end : end + 1] and tokens[end].text == "(" else set()
                for script in tokens[start + 1 : end]:
                    mark = TOP if is_transposition(script.inner) else script.inner[0]
                    if script.text == "^" and len(script.inner) == 1 and mark in signs:
                        signs[mark] += mark == TOP or self._shows_transposition(tokens, start, end, mark)
        self._marks = {mark for mark, count in signs.items() if count and 2 * count > signs[TOP]}
        self._marks -= {_SMALL_T} if has_t else set()
        self._marks -= {STAR} if is_complex else set()

    @staticmethod
    def _shows_transposition(tokens: Sequence[Token], start: int, end: int, mark: Token) -> bool:
        """Whether a mark stands as in X'X, x'Ax or (AB)', where nothing else is likely."""
        following = tokens[end] if end < len(tokens) else Token("", "")
        if tokens[start].kind in ("CLOSE", "END"):
            inside = [token for token in tokens[max(start - 4, 0) : start + 1] if token.kind != "SCRIPT"]
            return tokens[start].kind == "END" or (any(map(_is_matrix, inside)) and following.text != "(")
        is_again = any(token.text == tokens[start].text for token in tokens[end : end + 2])
        is_product = following.kind == "NAME" and (_is_matrix(tokens[start]) or _is_matrix(following))
        return is_product and (is_again or (mark == PRIME and _is_matrix(tokens[start]) and _is_matrix(following)))

    def _macro(self, macro: str) -> Run | None:
        accents, inner, closing = re.fullmatch(r"((?:\\(?:hat|bar|tilde|dot)\{)*)(.*?)(\}*)", macro).groups()  # type: ignore[union-attr]
        inner += closing[accents.count("{") :]
        if macro in self._declared or inner in self._declared:
            return None
        if inner not in self._macros:  # no two macros are one name
            self._macros[inner] = next((run for run in _as_letter(inner) if run not in self._macros.values()), None)
        run = self._macros[inner]
        return run and (Token("NAME", accents + run[0].text + "}" * accents.count("{")), *run[1:])

    def _without_macros(self, tokens: Sequence[Token]) -> list[Token]:
        found: list[Token] = []
        for token in tokens:
            if token.kind == "SCRIPT" and any(part.kind == "MACRO" for part in token.inner):
                token = token._replace(inner=tuple(self._without_macros(token.inner)))
            found += (token.kind == "MACRO" and self._macro(token.text)) or [token]
        return found

    def _is_transposition(self, tokens: Sequence[Token], start: int, end: int, script: Token) -> bool:
        if script.text != "^" or len(script.inner) != 1 or script.inner[0] not in self._marks:
            return False
        token, following = tokens[start], tokens[end] if end < len(tokens) else Token("", "")
        if token.kind in ("CLOSE", "END") or _is_matrix(token):
            return True
        if script.inner[0] == PRIME:
            return following.text != "(" or token.text not in "fghpq"
        return token.text != "e" and (following.kind == "NAME" or (start > 0 and tokens[start - 1].kind == "NAME"))

    def __call__(self, tokens: Sequence[Token]) -> list[Token]:
        found = _with_last_power(self._sequences(self._without_macros(tokens)))
        found = with_events(found, self._declared, has_plain=self._has_probabilities)
        for start in reversed(range(len(found))) if self._densities else ():
            inside = _plain_arguments(found, start) if found[start].text not in self._declared else ()
            if _BAR in inside or (inside and found[start].text in self._densities & {"p", "q"}):
                # p(x) and p(y | x) are two functions, so each gets its arguments as a subscript.
                label = "".join(letter_of(t.text) if t.kind == "NAME" else t.text for t in inside if t.kind != "SCRIPT")
                arguments = [PLAIN[","] if token == _BAR else token for token in inside]
                script = Token("SCRIPT", "_", (Token("LABEL", label),))
                found[start + 1 : start + 2 + len(inside)] = [script, PLAIN["("], *arguments]
        for start, end in reversed(list(named_spans(found))):
            if end == start + 1 or found[start].text in self._declared:
                continue
            scripts = [
                _TRANSPOSED if self._is_transposition(found, start, end, s) else s for s in found[start + 1 : end]
            ]
            for place, script in enumerate(scripts) if self._labels and is_bold(found[start].text) else ():
                if script.text == "^" and len(script.inner) == 1 and script.inner[0].text in self._labels:
                    scripts[place] = script._replace(inner=(Token("WORD", script.inner[0].text),))
            primes = [script for script in scripts if script.inner == (PRIME,)]
            if (
                0 < len(primes) < 4 and found[start].kind == "NAME" and found[start].text not in self._called
            ):  # part of the name
                found[start] = Token("NAME", found[start].text + "'" * len(primes))
                scripts = [script for script in scripts if script not in primes]
            found[start + 1 : end] = scripts
        return _with_stacks(found)  # last, since it pairs the bars

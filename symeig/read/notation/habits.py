"""What a whole document shows of its author's notation, before any formula is given a meaning."""

from collections.abc import Iterable, Sequence

from symeig.read.notation.names import is_tag, is_transposition, letters_in, slots
from symeig.read.notation.tokens import PRIME, Run, Token


class Habits:
    def __init__(self, formulas: Iterable[Sequence[Token]] = (), directives: Iterable[Sequence[Token]] = ()) -> None:
        self._tops = self._primes = 0
        self.arrays: set[str] = set()  # letters that are transposed, or whose norm is taken; x_ for xᵢ
        self.called: set[str] = set()  # letters written as in f(x)
        self.limits: set[str] = set()  # letters at which a sum ends
        self.summed: dict[str, set[str]] = {}  # for a letter that is summed over, the letters that it is a script of
        self.stepping: dict[str, set[str]] = {}  # for a letter, its indices that occur as in k+1, or are summed from 0
        self.summed_to: dict[str, set[str]] = {}  # for a letter, the limits of the sums in which it has an index
        primed: set[str] = set()
        for tokens in formulas:
            self._note_names(tokens, primed)
            self._note_sums(tokens)
        self.writes_top = self._tops > 0 and self._tops >= self._primes  # so a prime is seldom a transposition
        if not self.writes_top:
            self.arrays |= primed
        for tokens in directives:
            self._note_names(tokens, primed)
            self._note_sums(tokens)

    def _note_names(self, tokens: Sequence[Token], primed: set[str]) -> None:
        base = array = ""
        for place, token in enumerate(tokens):
            ahead = [following.text for following in tokens[place + 1 : place + 3]]
            if token.kind == "SCRIPT":
                if token.text == "^" and is_transposition(token.inner[-1:]) and base not in (r"\sum", r"\prod"):
                    self._tops += 1
                    self.arrays.add(array)
                elif token.inner == (PRIME,) and ahead[:1] != ["("]:
                    self._primes += 1
                    primed.add(array)
                elif token.text == "_" or token.inner[0].text == "(":
                    for slot in slots(token.inner):
                        self.stepping.setdefault(base, set()).update(letters_in(slot) if len(slot) > 2 else ())
                continue
            if token.text == "(" and _is_lone_argument(tokens, place + 1):
                self.called.add(base)
            elif token.text == r"\|" and token.kind != "CLOSE" and ahead[1:] == [r"\|"]:
                self.arrays.add(ahead[0])
            base = token.text
            array = base + "_" * any(script.text == "_" for script in _scripts(tokens, place))

    def _note_sums(self, tokens: Sequence[Token]) -> None:
        starts: dict[str, bool] = {}
        limits: set[str] = set()
        for place, token in enumerate(tokens):
            if token.text in (r"\sum", r"\prod"):
                for script in _scripts(tokens, place):
                    if script.text == "^":
                        limits.update(letters_in(script.inner))
                    else:
                        head = next((k for k, part in enumerate(script.inner) if part.kind == "REL"), len(script.inner))
                        from_zero = script.inner[-1].text == "0"
                        starts |= {part.text: from_zero for part in script.inner[:head] if part.kind == "NAME"}
        self.limits |= limits
        for place, token in enumerate(tokens if starts else ()):
            if token.kind in ("NAME", "MACRO", "WORD"):
                for letter in {part.text for script in _scripts(tokens, place) for part in script.inner} & set(starts):
                    self.summed.setdefault(letter, set()).add(token.text)
                    self.summed_to.setdefault(token.text, set()).update(limits)
                    if starts[letter]:
                        self.stepping.setdefault(token.text, set()).add(letter)


def _is_lone_argument(tokens: Sequence[Token], place: int) -> bool:
    scripts = _scripts(tokens, place)
    after = tokens[place + len(scripts) + 1 : place + len(scripts) + 2]
    is_name = all(script.text == "_" or is_tag(script.inner) for script in scripts)
    return bool(after) and after[0].text in (")", ",", ";") and tokens[place].kind != "OP" and is_name


def _scripts(tokens: Sequence[Token], place: int) -> Run:
    end = place + 1
    while end < len(tokens) and tokens[end].kind == "SCRIPT":
        end += 1
    return tuple(tokens[place + 1 : end])

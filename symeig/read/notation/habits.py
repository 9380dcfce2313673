"""What a whole document shows of its author's notation, before any formula is given a meaning."""

from collections.abc import Iterable, Sequence

from symeig.read.notation.names import is_transposition, letters_in, slots
from symeig.read.notation.tokens import PRIME, Run, Token


class Habits:
    def __init__(self, formulas: Iterable[Sequence[Token]] = (), directives: Iterable[Sequence[Token]] = ()) -> None:
        self._tops = self._primes = 0
        self.limits: set[str] = set()  # letters at which a sum ends
        self.summed: dict[str, set[str]] = {}  # for a letter that is summed over, the letters that it is a script of
        self.stepping: dict[str, set[str]] = {}  # for a letter, its indices that occur as in k+1, or are summed from 0
        self.summed_to: dict[str, set[str]] = {}  # for a letter, the limits of the sums in which it has an index
        self.subscripted: dict[str, set[str]] = {}  # for a letter, those of which it is the whole subscript
        self._fixed: dict[str, set[str]] = {}  # for a letter, the numbers in its scripts
        self._from_zero: set[str] = set()
        self._offsets: dict[tuple[str, str], set[Run]] = {}  # for a letter and its index, the like of k + 1
        for tokens in formulas:
            self._note_names(tokens)
            self._note_sums(tokens)
        self.writes_top = self._tops > 0 and self._tops >= self._primes  # so a prime is seldom a transposition
        for tokens in directives:
            self._note_names(tokens)
            self._note_sums(tokens)

    @property
    def counters(self) -> set[str]:
        """The letters that number a sequence of which the first members, a sum, or three in a row are written."""
        steps = [(base, letter) for base, found in self.stepping.items() for letter in found]
        found = {i for base, i in steps if base in self._fixed or i in self.summed or self._is_unrolled(base, i)}
        return found - {"i", "j"} | self._from_zero

    def _is_unrolled(self, base: str, letter: str) -> bool:
        offsets = self._offsets.get((base, letter), ())
        return any(slot[-1].text != "1" for slot in offsets) and len(offsets) > 1

    def is_sequence(self, base: str) -> bool:
        return "0" in self._fixed.get(base, ()) or bool(self.stepping.get(base, set()) - {"i", "j"})

    def _note_names(self, tokens: Sequence[Token]) -> None:
        base = ""
        for place, token in enumerate(tokens):
            if token.kind != "SCRIPT":
                base = token.text
            elif token.text == "^" and is_transposition(token.inner[-1:]) and base not in (r"\sum", r"\prod"):
                self._tops += 1
            elif token.inner == (PRIME,):
                self._primes += [following.text for following in tokens[place + 1 : place + 2]] != ["("]
            elif token.text == "_" or token.inner[0].text in ("(", "["):
                if token.text == "_" and [part.kind for part in token.inner] == ["NAME"]:
                    self.subscripted.setdefault(token.inner[0].text, set()).add(base)
                for slot in slots(token.inner) if base not in (r"\sum", r"\prod") else ():
                    self.stepping.setdefault(base, set()).update(letters_in(slot) if len(slot) > 2 else ())
                    if [part.kind for part in slot] == ["NAME", "SIGN", "NUMBER"]:
                        self._offsets.setdefault((base, slot[0].text), set()).add(slot)
                    if len(slot) == 1 and slot[0].kind == "NUMBER":
                        self._fixed.setdefault(base, set()).add(slot[0].text)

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
                        self._from_zero.add(letter)


def _scripts(tokens: Sequence[Token], place: int) -> Run:
    end = place + 1
    while end < len(tokens) and tokens[end].kind == "SCRIPT":
        end += 1
    return tuple(tokens[place + 1 : end])

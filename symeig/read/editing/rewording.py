"""Small edits of the source of a formula, in the author's own notation, the likeliest slips first."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import combinations, groupby, islice, pairwise
from typing import NamedTuple

from symeig.core.errors import SymeigError
from symeig.read.document import Display, Document
from symeig.read.editing.spans import Span, spans_of, tokens_of
from symeig.read.notation.names import is_transposition
from symeig.read.notation.tokens import spelled
from symeig.read.text.source import Source

_SAMPLE = 200  # formulas from which the author's habits are taken
_OTHER_SIGNS = {"<": (r"\le", ">"), ">": (r"\ge", "<"), r"\le": (r"\ge",), r"\ge": (r"\le",), "≤": ("≥",), "≥": ("≤",)}
_OTHER_SIGNS |= {r"\leq": (r"\geq",), r"\geq": (r"\leq",), r"\preceq": (r"\succeq",), r"\succeq": (r"\preceq",)}


class Change(NamedTuple):
    start: int
    end: int
    text: str

    def applied(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.end :]


class Summand(NamedTuple):
    sign: Span | None
    factors: list[Span]
    is_first: bool
    is_alone: bool


def summands_of(run: list[Span]) -> Iterator[Summand]:
    """Those of a run, and then those in its brackets and scripts."""
    groups = [list(group) for _, group in groupby(run, lambda span: span.kind in ("factor", "number", "operator"))]
    products = [number for number, group in enumerate(groups) if group[0].kind in ("factor", "number", "operator")]
    for number in products:
        sign = next((span for span in groups[number - 1][::-1] if span.kind == "sign"), None) if number else None
        yield Summand(sign, groups[number], number == products[0], len(products) == 1)
    for span in (span for span in run if span.kind != "break"):
        for inner in (*span.inner, *(inner for script in span.scripts for inner in script.inner if inner[1:])):
            if len(inner) > 1 or len(span.inner) > 1:
                yield from summands_of(inner)


class Rewording:
    def __init__(self, document: Document, source: Source) -> None:
        self._document, self._text, self._source = document, source.text, source

    def _of(self, span: Span) -> str:
        return self._text[span.start : span.end]

    def _meaning(self, script: str) -> str:
        """What a script does to a matrix, whichever macro spells it."""
        with suppress(SymeigError):
            for token in tokens_of(self._document, f"A {script}")[1:]:
                if token.text == "^":
                    return "T" if is_transposition(token.inner) else spelled(token.inner).replace(" ", "")
        return ""

    @cached_property
    def _habits(self) -> dict[str, str]:
        """The author's usual way to write each script."""
        displays = [part for part in self._document.parts if isinstance(part, Display)]
        own = islice((each.maths for each in displays if each.maths.source is self._source), _SAMPLE)
        spans = (part for maths in own for span in spans_of(self._document, maths) for part in span.walk())
        usual = Counter(self._of(span) for span in spans if span.kind == "script").most_common(30)
        return {"T": r"^\top", "-1": "^{-1}", "2": "^2"} | {self._meaning(text): text for text, _ in reversed(usual)}

    def _toggled(self, factor: Span, meaning: str) -> str:
        """The factor without the script that means this, or else with it."""
        raised = [(script, found) for script in factor.scripts if (found := self._meaning(self._of(script)))]
        for script, found in raised:
            if found == meaning:
                return self._text[factor.start : script.start] + self._text[script.end : factor.end]
        return (f"({self._of(factor)})" if raised else self._of(factor)) + self._habits[meaning]

    def _joined(self, factors: list[Span], texts: list[str]) -> Change:
        """Other texts in the places of some factors, with the author's spaces between them."""
        gaps = [*(self._text[one.end : other.start] for one, other in pairwise(factors)), ""]
        new = ""
        for text, gap in zip(texts, gaps, strict=True):
            new += " " * _would_fuse(new, text) + text + gap
        return Change(factors[0].start, factors[-1].end, new)

    def _signs(self, summand: Summand) -> Iterator[Change]:
        sign, start = summand.sign, summand.factors[0].start
        if sign is None:
            yield from (Change(start, start, new) for new in (("-",) if summand.is_first else ("+ ", "- ")))
        elif summand.is_first and self._of(sign) != "+":
            yield Change(sign.start, start, "")
        else:
            yield Change(sign.start, sign.end, "-" if self._of(sign) == "+" else "+")

    def _dropped(self, factors: list[Span], number: int) -> Change:
        if number + 1 < len(factors):
            return Change(factors[number].start, factors[number + 1].start, "")
        return Change(factors[number - 1].end, factors[number].end, "")

    def _numbers(self, summand: Summand) -> Iterator[Change]:
        factors, first = summand.factors, summand.factors[0]
        for number, factor in enumerate(factors):
            is_fraction = len(factor.inner) == 2 and all(span.kind == "number" for run in factor.inner for span in run)
            yield from (
                [self._dropped(factors, number)] if factors[1:] and (is_fraction or factor.kind == "number") else ()
            )
            if factor.kind == "number" and (digits := self._text[factor.start : factor.bare_end]).isdecimal():
                values = (
                    2 * (value := Fraction(digits[:50])),
                    value / 2,
                    value + 1,
                    value - 1,
                    *map(Fraction, (2, 3, 4)),
                )
                yield from (
                    Change(factor.start, factor.bare_end, str(v)) for v in values if v.denominator == 1 and v > 0
                )
        if first.kind != "number" and self._text[first.start - 1] not in "^_":
            yield from (Change(first.start, first.start, scale) for scale in ("2 ", r"\frac{1}{2} "))

    def _transposes(self, summand: Summand) -> Iterator[Change]:
        factors = [factor for factor in summand.factors if factor.kind == "factor"]
        yield from (Change(factor.start, factor.end, self._toggled(factor, "T")) for factor in factors)
        for pair in pairwise(factors):
            yield self._joined(list(pair), [self._toggled(factor, "T") for factor in pair])

    def _orders(self, summand: Summand) -> Iterator[Change]:
        factors = [factor for factor in summand.factors if factor.kind == "factor"][:8]
        texts = list(map(self._of, factors))
        for one, other in sorted(combinations(range(len(texts)), 2), key=lambda pair: pair[1] - pair[0]):
            yield self._joined(factors[one : other + 1], [texts[other], *texts[one + 1 : other], texts[one]])
        if len(texts) > 1:
            turned = (texts[start:] + texts[:start] for start in range(1, len(texts)))
            transposed = [self._toggled(factor, "T") for factor in reversed(factors)]
            yield from (self._joined(factors, each) for each in (texts[::-1], *turned, transposed))

    def _powers(self, summand: Summand) -> Iterator[Change]:
        for factor in (factor for factor in summand.factors if factor.kind == "factor"):
            yield from (Change(factor.start, factor.end, self._toggled(factor, power)) for power in ("-1", "2"))
            for script in factor.scripts:
                if (power := self._meaning(self._of(script))) in tuple("2345678"):
                    others = (str(int(power) + step) for step in (1, -1))
                    yield from (Change(script.start, script.end, self._of(script).replace(power, p)) for p in others)

    def _indices(self, summand: Summand) -> Iterator[Change]:
        scripts = (script for factor in summand.factors for script in factor.scripts if self._of(script)[0] == "_")
        for run in (run for script in scripts for run in script.inner):
            for span in (span for span in run if self._of(span) in tuple("012345678")):
                is_offset = len(run) == 3 and span is run[2] and self._of(run[1]) in ("+", "-")
                for other in (other for step in (1, -1) if (other := int(self._of(span)) + step) >= 0):
                    is_gone = is_offset and not other  # k, and not k + 0
                    yield Change(run[0].end, span.end, "") if is_gone else Change(span.start, span.end, str(other))

    def _joints(self, summand: Summand) -> Iterator[Change]:
        """A sign that went missing between two terms."""
        for one, other in pairwise(summand.factors):
            yield from (Change(one.end, one.end, sign + " " * (one.end == other.start)) for sign in (" +", " -"))

    def _factors(self, names: list[str], summand: Summand) -> Iterator[Change]:
        """One factor less, one in the place of another, or one more."""
        factors = summand.factors
        yield from (self._dropped(factors, number) for number in range(len(factors)) if factors[1:])
        for factor in (factor for factor in factors if factor.kind == "factor"):
            yield from (Change(factor.start, self._name_end(factor), name) for name in names)
        yield from (Change(factors[0].start, factors[0].start, f"{name} ") for name in names)
        yield from (Change(factors[-1].end, factors[-1].end, f" {name}") for name in names)

    def _name_end(self, factor: Span) -> int:
        return next((script.start for script in factor.scripts if self._meaning(self._of(script))), factor.end)

    def _without(self, summand: Summand) -> Iterator[Change]:
        if summand.sign and not summand.is_alone:
            yield Change(len(self._text[: summand.sign.start].rstrip(" ")), summand.factors[-1].end, "")

    def changes(self, sides: list[list[Span]], sign: Span) -> Iterator[Change]:
        """The right side comes first. The left says what the step is about, so less of it is up for change."""
        summands = [list(summands_of(side)) for side in sides]
        simple = (f for side in summands for each in side for f in each.factors if not any(r[1:] for r in f.inner))
        names = list(dict.fromkeys(self._text[f.start : self._name_end(f)] for f in simple if f.kind == "factor"))[:8]
        common: list[Callable[[Summand], Iterator[Change]]] = [
            self._signs,
            self._numbers,
            self._transposes,
            self._orders,
        ]
        rarer = [
            self._powers,
            self._indices,
            self._joints,
            lambda summand: self._factors(names, summand),
            self._without,
        ]
        for side, edits in zip(summands, ([*common, *rarer], [*common, *rarer[:2]]), strict=False):
            yield from (self._apart(change) for edit in edits for each in side for change in edit(each))
        yield from (self._apart(Change(sign.start, sign.end, other)) for other in _OTHER_SIGNS.get(self._of(sign), ()))

    def _apart(self, change: Change) -> Change:
        """The change with a space wherever a command would run into a letter."""
        before, after = self._text[max(change.start - 40, 0) : change.start], self._text[change.end : change.end + 1]
        text = " " * _would_fuse(before, change.text) + change.text
        return change._replace(text=text + " " * _would_fuse(before + text, after))


def _would_fuse(before: str, after: str) -> bool:
    return "\\" in before and before.rpartition("\\")[2].isalpha() and after[:1].isalpha()

"""How rows, gaps, commas and words part a formula into chains of relations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from symeig.read.notation.brackets import flat, paired, split
from symeig.read.notation.names import is_count
from symeig.read.notation.tokens import CHECKED, ENDS_OPERAND, PLAIN, Run, Token, spelled

_INFIX = ("+", "-", r"\cdot", r"\times", r"\odot", r"\otimes")
_INDICES = frozenset({*"ijklmnpqrst", r"\ell"})
_BRACKET = Token("GAP", "(")
_MOST_GUARDS = 8
_LABEL = re.compile(r"|m|(m|M|H|\\mathcal\{[HM]\})(_\w|[_^]\{[^ ]*\})+|\\mathcal\{M\}")  # A : B is a product
COMPARISONS = ("<", ">", r"\le", r"\ge", r"\ne")
_QUALIFIES = re.compile(r"\b(if|when|whenever|provided|assuming|otherwise|for(?! (all|any|every))|or|at)\b")


@dataclass
class Chain:
    """Sides with relation signs between them. A chain that goes on from an earlier display has no first side."""

    sides: list[Run] = field(default_factory=lambda: [()])
    signs: list[Token] = field(default_factory=list)
    cue: str = ""  # the words in the formula just before it
    doubts: dict[int, str] = field(default_factory=dict)  # by side: why it may not be what the author meant
    goes_on: bool = False
    is_aside: bool = False  # a remark beside a row
    is_bracketed: bool = False  # as such a remark may be
    is_conclusion: bool = False  # follows an arrow
    listed: list[Run] = field(default_factory=list)  # the a of "a, b > 0"
    is_enumeration: bool = False  # i = 1, …, n
    end: Run = ()  # the n of that
    guards: list["Chain"] = field(default_factory=list)  # the i ≠ j beside it

    @property
    def span(self) -> tuple[Run, Run] | None:
        """The ends of the range in "i = 2, …, n" or "i ∈ {2, …, n}"."""
        signs = [sign.text for sign in self.signs]
        items = split(self.sides[1][1:-1], ",") if signs == [r"\in"] else []
        if items and self.sides[1][:1] == (PLAIN[r"\{"],) and (PLAIN[r"\dots"],) in items:
            return items[0], items[-1]
        return (self.sides[1], self.end) if self.end and signs == ["="] else None

    @property
    def is_guard(self) -> bool:
        """Whether it only compares indices, or gives the range of one."""
        are_indices = [len(side) == 1 and side[0].text in _INDICES for side in self.sides]
        if span := self.span:
            return are_indices[0] and all(map(is_count, span))
        allowed = (*COMPARISONS, "=") if all(are_indices) or self.is_enumeration else COMPARISONS
        compares = bool(self.signs) and all(sign.text in allowed for sign in self.signs)
        return compares and any(are_indices) and all(map(is_count, self.sides))

    def extend(self, runs: Sequence[Run]) -> None:
        start = 0
        for place, run in enumerate(runs):
            if run[0].kind == "REL":
                self.sides[-1:] = [self.sides[-1] + flat(runs[start:place]), ()]
                self.signs.append(run[0])
                start = place + 1
        self.sides[-1] += flat(runs[start:])

    def doubt_last(self, why: str) -> None:
        self.doubts[len(self.sides) - 1] = why


@dataclass
class _Fragment:
    marks: list[Token]  # what parts it from the fragment before
    runs: list[Run]

    def after(self, kind: str) -> bool:
        return any(mark.kind == kind for mark in self.marks)

    @property
    def has_relation(self) -> bool:
        return any(run[0].kind == "REL" for run in self.runs)

    @property
    def words(self) -> str:
        return " ".join(mark.text for mark in self.marks if mark.kind == "TEXT")


def _holds_relation(run: Run) -> bool:
    return any(inner[0].kind == "REL" for inner in paired(run[1:-1]))


def _is_remark(runs: Sequence[Run]) -> bool:
    return len(runs) == 1 and runs[0][0].kind in ("OPEN", "NAME", "WORD", "MACRO")


def _unit(runs: list[Run], place: int) -> str:
    """The word between a number and a relation sign, as in 8 [km] = 8000 [m]."""
    words = [token.text for token in runs[place][:2] if token.kind == "TEXT" and " " not in token.text]
    if not words or [run[0].kind for run in runs[place + 1 : place + 2]] != ["REL"]:
        return ""
    before = [run[0].kind for run in runs[max(place - 2, 0) : place] if run[0].kind != "SCRIPT"]
    return words[0] if before[-1:] == ["NUMBER"] else ""


def _unwrapped(runs: list[Run]) -> list[Run]:
    """The runs with any table of equations, such as `cases` round a system, opened up."""
    opened: list[Run] = []
    for place, run in enumerate(runs):
        starts_row = not opened or opened[-1][0].kind in ("ROW", "ARROW", "TEXT", "GAP", "STRAY", "COMMA", "AMP")
        if run[0].kind == "BEGIN" and starts_row and _holds_relation(run):
            if opened and opened[-1][0].kind == "STRAY":
                opened.pop()
            opened += [*paired(run[1:-1]), (Token("ROW", "\\\\"),)]
        elif unit := _unit(runs, place):
            opened.append((Token("UNKNOWN", unit),))
        elif run[0].text == "(" and opened and opened[-1][0].kind in ("GAP", "AMP") and _holds_relation(run):
            opened += [(_BRACKET,), *paired(run[1:-1])]
        elif (
            run[0].kind == "OPEN"
            and len(run) > 2
            and run[1].kind == "TEXT"
            and not (opened and opened[-1][0].kind == "SIGN")
        ):
            opened.append((run[1],))
        elif run[0].kind == "STRAY" and run[0].text == r"\{" and not opened:
            continue
        else:
            opened.append(run)
    return opened


def _fragments(runs: list[Run]) -> list[_Fragment]:
    fragments = [_Fragment([], [])]
    previous, tabs = "", 0
    for run in runs:
        token = run[0]
        # & is the column mark until a row has a whole relation; after that it starts another column.
        last = fragments[-1].runs
        is_complete = fragments[-1].has_relation and last[-1][0].kind != "REL" if token.kind == "AMP" else False
        tabs = 0 if token.kind == "ROW" else tabs + (token.kind == "AMP")
        is_arrow = token.kind == "ARROW" or (token.text == r"\to" and (not last or fragments[-1].has_relation))
        if is_arrow:
            token = Token("ARROW", token.text)
        elif token.kind == "AMP" and last:
            if not ((is_complete and tabs > 1) or (previous == "AMP" and fragments[-1].has_relation)):
                previous = "AMP"
                continue
            token = Token("GAP", "&")
        if token.kind in ("ROW", "GAP", "COMMA", "TEXT", "ARROW", "AMP"):
            if last:
                fragments.append(_Fragment([], []))
            fragments[-1].marks.append(token)
        else:
            last.append(run)
        previous = token.kind
    return fragments


def _unlabel(chain: Chain) -> None:
    """Drop the name of a model or a hypothesis, as in "H₀: β = 0". A hypothesis holds only in passing."""
    label, *rest = split(chain.sides[0], ":")
    colons = sum(len(split(side, ":")) - 1 for side in chain.sides) if len(rest) == 1 and rest[0] else 0
    if colons == 1 and chain.signs and chain.signs[0].text in CHECKED and _LABEL.fullmatch(spelled(label)):
        chain.sides[0] = rest[0]
        chain.cue = "if" if label and "H" in label[0].text else chain.cue


class _Layout:
    def __init__(self, is_one_equation: bool) -> None:
        self.is_one_equation = is_one_equation
        self.chains: list[Chain] = []
        self.rows: list[list[Chain]] = [[]]  # the chains, by the row in which the first of them starts
        self.main: Chain | None = None  # the chain that the next row would go on with
        self.main_is_flush = False  # its first side follows the column mark

    def _goes_on(self, fragment: _Fragment, chain: Chain, following: _Fragment | None) -> bool:
        first, last = fragment.runs[0][0], chain.sides[-1][-1:]
        if first.kind == "REL":
            return not fragment.after("ARROW") or fragment.after("ROW")
        if fragment.after("ARROW") or fragment.after("COMMA"):
            return False
        if not last or (last[0].kind not in ENDS_OPERAND and last[0].kind != "STRAY"):
            return not fragment.words or fragment.after("ROW")
        if fragment.words and not fragment.after("ROW"):
            return False
        is_indented = fragment.after("AMP") or not fragment.after("ROW") or self.is_one_equation
        if first.text in _INFIX:
            if not fragment.has_relation or not chain.signs:
                return True
            return is_indented and fragment.after("ROW") and (first.text != "-" or not self.main_is_flush)
        if not fragment.after("ROW") or fragment.has_relation or fragment.words or not is_indented:
            return False
        if following and following.runs and following.runs[0][0].kind == "REL":
            if self.main_is_flush:
                return False
            chain.doubt_last("a row with no sign was read as finishing the row above")
        return True

    def _note_row(self, new: Chain, *, starts_row: bool) -> None:
        row = self.rows[-1]
        if len(row) > 1 and spelled(row[-1].sides[0]) == r"\dots" and not new.signs and is_count(new.sides[0]):
            next((chain for chain in reversed(row) if chain.signs), new).end = new.sides[0]
        if starts_row:
            self.rows.append([])
        self.rows[-1].append(new)

    def add(self, fragment: _Fragment, following: _Fragment | None) -> None:
        starts_row = fragment.after("ROW") or not self.chains
        latest = self.chains[-1] if self.chains else None
        is_range = any(run[0].text == r"\in" for run in fragment.runs) or bool(following and following.after("COMMA"))
        if (
            latest
            and _QUALIFIES.search(fragment.words)
            and not starts_row
            and not (is_range and "for" in fragment.words)
        ):
            latest.doubt_last(f'it is qualified by "{fragment.words}"')
        if not (runs := fragment.runs):
            return
        chain = self.main if starts_row else latest
        if chain and self._goes_on(fragment, chain, following):
            if (
                starts_row
                and latest is not chain
                and latest
                and latest.signs
                and not (latest.cue or latest.is_bracketed)
            ):
                chain.doubt_last("the row above holds several relations, and this one may go on from another")
            chain.extend(runs)
            return
        new = Chain(cue=fragment.words, is_conclusion=fragment.after("ARROW"), is_bracketed=_BRACKET in fragment.marks)
        new.extend(runs)
        _unlabel(new)
        if latest and not starts_row and not new.is_conclusion:
            new.is_aside = bool(self.main and self.main.signs)
            if fragment.after("COMMA") and not latest.signs:
                new.listed = [*latest.listed, latest.sides[0]]
            elif fragment.after("COMMA") and not new.signs and not fragment.words and not fragment.after("GAP"):
                latest.is_enumeration = runs[0][0].kind in ("NUMBER", "SIGN") or runs[0][0].text == r"\dots"
            elif fragment.words and not new.signs and not fragment.after("GAP"):
                latest.doubt_last(f'the words "{fragment.words}" may be part of it')
            elif not new.signs and [mark.text for mark in fragment.marks] == [r"\quad"] and not _is_remark(runs):
                latest.doubt_last(f"`{spelled(new.sides[0])}` after the gap may be part of it")
        self.chains.append(new)
        self._note_row(new, starts_row=starts_row)
        if not new.is_aside:
            self.main, self.main_is_flush = new, fragment.after("AMP") and runs[0][0].kind != "REL"


def chains(tokens: Sequence[Token], *, is_one_equation: bool = False) -> list[Chain]:
    """The chains of a formula in the order in which they start. One with no sign is a lone expression."""
    layout = _Layout(is_one_equation)
    fragments = _fragments(_unwrapped(paired(tokens)))
    for fragment, following in zip(fragments, [*fragments[1:], None], strict=True):
        layout.add(fragment, following)
    for row in layout.rows:
        guard([chain for chain in row if not chain.is_guard], row)
    return layout.chains


def guard(guarded: Sequence[Chain], others: Sequence[Chain]) -> None:
    """Let the guards among some other chains apply to these."""
    guards = [chain for chain in others if chain.is_guard]
    for chain in guarded if guards else ():
        chain.guards += guards[:_MOST_GUARDS]

"""Sums and products over an index, whether written with \\sum or with dots."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from symeig.core.building import ZERO, delta, named, node, sum_over
from symeig.core.counts import constant, difference, integer, is_dimension, is_natural, total
from symeig.core.errors import ShapeError
from symeig.core.existence import conditions
from symeig.core.symbols import function, natural, size, vector
from symeig.core.term import ONE, Term
from symeig.read.errors import Unread
from symeig.read.meaning.limits import closed_series
from symeig.read.meaning.members import count, new_index, position, shift_if_negative
from symeig.read.meaning.reading import Reading, unread
from symeig.read.notation.brackets import split
from symeig.read.notation.layout import Chain
from symeig.read.notation.names import Name, is_count, letters_in, slots
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import PLAIN, Run, Token, is_capital, spelled

RANGED = {r"\sum": "sum", r"\prod": "product", "max": "max", "min": "min"}
# What holds of all partial sums holds of their limits, so an unknown sequence is summed to this size: any size.
ENDLESS = size("infinity", look=r"\infty")
_MIRRORED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
_COUNTERS = "ijklmpqrs"


@dataclass
class Range:
    letter: str
    first: Run = ()
    last: Run = ()
    without: Run = ()
    among: Run = ()  # the name of a set


def _is_set(tokens: Run) -> bool:
    """Whether it is like S, Cₖ or S_train. ℕ is not finite."""
    name, *scripts = tokens or (PLAIN[","],)
    is_plain = all(each.text == "_" and (is_count(each.inner) or _is_label(each.inner)) for each in scripts)
    return name.kind == "NAME" and is_capital(name.text) and "mathbb" not in name.text and is_plain and not scripts[1:]


def _is_label(script: Run) -> bool:
    return len(script) == 1 and script[0].kind in ("LABEL", "WORD", "SIGN")


def _over_set(reading: Reading, span: Range, body: Callable[[], Term]) -> Term:
    """The terms of the whole sum that a set picks: those at which some vector is positive."""
    name, script, shown = span.among[0].text, span.among[-1].inner, spelled(span.among)
    if reading.scope.sorts.is_used(Name(name), "bare") and not reading.scope.has_prose:
        raise Unread(f"symeig reads the set `{shown}` only as the range of a sum")
    reading.doubt(f"nothing is known of the set `{shown}`")
    number = count(reading, script, "index") if script and not _is_label(script) else None
    counter, term = over(reading, span, body)
    label = Token("LABEL", "set" if number is None else "sets")
    word = reading.scope.identifier(Name(name, (label, *script * (number is None))))
    if number is None:
        marks, look, numbers = vector(word, counter.args[0]), rf"1_{{{shown}}}(#1)", []
    else:
        marks = function(word, natural("k"), rows=counter.args[0])(number)
        look, numbers = rf"1_{{{name}_{{#2}}}}(#1)", [number]
    is_in = (1 + node("sign", marks[counter])) / 2
    return sum_over(counter, named("member", is_in, counter, *numbers, look=look) * term)


def ranges_of(operator: Node, body: Sequence[Node]) -> list[Range]:
    ranges: list[Range] = []
    waiting = 0  # the letters of "i, j = 1" that the limit is for
    usual = tuple(Token("NAME", i) for i in "ij" if any(mentions(factor, i) for factor in body))
    below = operator.script("_") or usual
    if len(usual) == len(below) == 1 and below[0].kind == "NUMBER":
        below = (*usual, PLAIN["="], *below)
    for part in split(below, ",", "\\\\", ";") if below else ():
        sides = split(part, "=", r"\ne", r"\le", r"\in")
        signs = [token.text for token in part if token.kind == "REL"]
        if len(sides) != len(signs) + 1:
            raise Unread(f"symeig does not read the range `{spelled(below)}`")
        letters = [token.text for token in sides[len(signs) // 2] if token.kind == "NAME"]
        if len(letters) != len(sides[len(signs) // 2]) or not letters:
            raise Unread(f"symeig does not read the range `{spelled(below)}`")
        new = [Range(letter) for letter in letters if letter not in (known.letter for known in ranges)]
        ranges += new
        waiting += len(new)
        match signs:
            case []:
                continue
            case ["="]:
                ends = split(sides[1], ":", r"\dots")
                first, last = ends[0], ends[1] if len(ends) == 2 else ()
            case [r"\le", r"\le"]:
                first, last = sides[0], sides[2]
            case [r"\in"] if sides[1][:1] and sides[1][0].text == "[" and is_count(sides[1][1:-1]):
                first, last = (), sides[1][1:-1]
            case [r"\in"] if span := Chain(sides, [PLAIN[r"\in"]]).span:
                first, last = span
            case [r"\in"] if len(new) == 1 and operator.text == r"\sum" and _is_set(sides[1]):
                new[0].among, first, last = sides[1], (), ()
            case [r"\ne"] if len(letters) == 1:
                next(known for known in ranges if known.letter == letters[0]).without = sides[1]
                continue
            case _:
                raise Unread(f"symeig does not read the range `{spelled(below)}`")
        for known in ranges[len(ranges) - waiting :]:
            known.first, known.last = first, last
        waiting = 0
    lasts = split(operator.script("^"), ",")
    if not ranges or len(lasts) not in (1, len(ranges)):
        raise Unread(f"the index of `{operator.text}` is not clear")
    for known, last in zip(ranges, lasts * len(ranges), strict=False):
        known.last = known.last or split(last, "=")[-1]
    return ranges


def _ordered(reading: Reading, operator: Node, body: Sequence[Node]) -> list[Range] | None:
    """The ranges of a sum over i < j, or over 1 ≤ i < j ≤ n. The inner one ends where the outer index is."""
    below = operator.script("_")
    signs, sides = [token.text for token in below if token.kind == "REL"], split(below, "<", ">", r"\le", r"\ge")
    first, last = Run(), operator.script("^")
    if len(sides) == len(signs) + 1 == 4 and signs[::2] == [r"\le"] * 2:
        first, last, sides, signs = sides[0], sides[3], sides[1:3], signs[1:2]
    if len(sides) != 2 or len(signs) != 1 or any([token.kind for token in side] != ["NAME"] for side in sides):
        return None
    one, other = (side[0].text for side in sides)
    if one in reading.bound:
        one, other, signs = other, one, [_MIRRORED[signs[0]]]
    is_outside = other in reading.bound or other in reading.free or other in reading.lessons.unsummed
    if one in reading.bound or not (is_outside or any(is_subscript(factor, other) for factor in body)):
        return None
    is_below, gap = signs[0] in ("<", r"\le"), Token("NUMBER", str(int(signs[0] in "<>")))
    if is_outside:
        edge = (Token("NAME", other), PLAIN["-" if is_below else "+"], gap)
        return [Range(one, first, edge) if is_below else Range(one, edge, last)]
    reading.second_letters.add(other)
    small, large = (one, other) if is_below else (other, one)
    return [Range(large, first, last), Range(small, first, (Token("NAME", large), PLAIN["-"], gap))]


def is_subscript(tree: Node, letter: str) -> bool:
    scripts = (script for part in tree.walk() for script in part.scripts)
    lowered = (script.inner for script in scripts if script.text == "_" or script.inner[0].text == "(")
    return any(token.text == letter for inner in lowered for token in inner)


def mentions(tree: Node, letter: str) -> bool:
    """Whether a letter is an index somewhere in a tree that does not itself sum over it."""
    for part in tree.parts:
        if part.text in RANGED and any(token.text == letter for token in part.script("_")[:3]):
            return False
        if mentions(part, letter):
            return True
    return any(letter in letters_in(slot) for script in tree.scripts for slot in slots(script.inner))


def summed_letters(summand: Node) -> list[str]:
    """Of a range such as j < i, only the first letter is sure to be summed over."""
    scripts = (factor.script("_") for factor in summand.parts if factor.text == r"\sum")
    heads = (
        script[:1] if len(script) == 3 and script[1].kind == "REL" else split(script, "=", r"\ne")[0]
        for script in scripts
    )
    return [token.text for head in heads for token in head if token.kind == "NAME"]


def _least_of(reading: Reading, end: Run) -> list[Term]:
    """The two sizes of min(m, n), the last first: that is the one over which the singular values run."""
    if (
        len(end) < 6
        or end[0].text != "min"
        or end[1].text not in ("(", r"\{")
        or len(pair := split(end[2:-1], ",")) != 2
    ):
        return []
    return [count(reading, side, "size") for side in reversed(pair)]


def over(reading: Reading, span: Range, body: Callable[[], Term], *, is_series: bool = False) -> tuple[Term, Term]:
    """The index of a range, and the body with the range's letter bound."""
    first = count(reading, span.first, "index") if span.first else ONE
    ends = _least_of(reading, span.last) if is_series and first is ONE else []
    if ends:
        length = ends[0]
    elif any(token.text == r"\infty" for token in span.last):
        if not is_series or first.symbols:
            raise Unread("symeig does not read this infinite range")
        reading.doubt("an infinite sum was compared term by term", is_slight=True)
        length = ENDLESS if first is ONE else total(difference(ENDLESS, first), ONE)
        if not is_natural(length):
            raise Unread("symeig reads infinite sums from 0 or from 1")
    elif span.last:
        is_index = span.last[0].text in (*reading.free, *reading.lessons.unsummed)
        length = total(difference(count(reading, span.last, "index" if is_index else "size"), first), ONE)
        shift_if_negative(reading, length)
        if first is ONE and is_dimension(length):
            reading.scope.ranges[span.letter] = length
    elif len(outer := [symbol for symbol in first.symbols if symbol.op == "index"]) == 1:  # it ends where that does
        length = total(difference(outer[0].args[0], first), ONE)
    elif span.first and first is not ONE:
        raise Unread(f"the sum over `{span.letter}` has a start but no end")
    else:
        length = reading.sizes.unknown()
        reading.open_ranges.append((span.letter, length))
    counter = new_index(span.letter, length)
    if any(counter in reading.sizes.settled(value).symbols for value in (first, *reading.bound.values())):
        counter = new_index(span.letter + "'" * len(reading.bound), length)
    with reading.binding(span.letter, counter if first is ZERO else total(counter, first)):
        term = body()
    if ends:
        if any(counter in condition.symbols for condition in conditions(reading.sizes.settled(term))):
            raise Unread("symeig does not read a sum up to a minimum whose terms may not exist")
        term = node("below", counter, ends[1]) * term
    if span.without:
        left_out = position(reading, span.without, length)
        counter, term = reading.sizes.settled(counter), reading.sizes.settled(term)
        if first is not ONE or any(counter in condition.symbols for condition in conditions(term)):
            raise Unread("symeig does not read a sum that leaves out a term that may not exist")
        term = (1 - delta(counter, left_out)) * term
    return reading.sizes.settled(counter), reading.sizes.settled(term)


def ranged(reading: Reading, operator: Node, body: Sequence[Node]) -> Term:
    op, ranges = RANGED[operator.text], _ordered(reading, operator, body) or ranges_of(operator, body)
    other = spelled(ranges[0].without) if len(ranges) == 1 else ""
    may_be_summed = other not in reading.bound and any(mentions(factor, other) for factor in body)
    is_inside = may_be_summed and other not in reading.free and other not in reading.lessons.unsummed
    way = f"with no sum over `{other}`" if is_inside else f"with the sum over `{other}` too"
    if may_be_summed and reading.takes_other_way(way, is_fair=True) != is_inside:
        reading.second_letters.update([other] * is_inside)
        ranges.insert(0, Range(other, (), ranges[0].last))
    if op != "sum" and (
        any(span.without for span in ranges)
        or (op != "product" and not ranges[0].last and not mentions(Node("product", "", tuple(body)), ranges[0].letter))
    ):
        raise Unread(f"symeig reads `{operator.text}` only over a whole range of indices")
    if op == "product" and len(body) > 1 and not mentions(body[-1], ranges[0].letter):
        reading.doubt("it is not clear how far `\\prod` reaches")

    def within(depth: int) -> Term:
        if depth == len(ranges):
            term = reading.value(Node("product", "", tuple(body)))
            return term if op == "sum" else reading.sizes.scalar(term)
        span = ranges[depth]
        if span.among:
            if not any(is_subscript(factor, span.letter) for factor in body):
                raise Unread(f"symeig reads a sum over the set `{spelled(span.among)}` only if that holds indices")
            return _over_set(reading, span, lambda: within(depth + 1))
        is_endless = op == "sum" and span.first and any(token.text == r"\infty" for token in span.last)
        if is_endless and not span.without and not any(is_subscript(factor, span.letter) for factor in body):
            first = count(reading, span.first, "natural")
            if is_natural(first) and (whole := closed_series(reading, span.letter, first, lambda: within(depth + 1))):
                return whole
        counter, term = over(reading, ranges[depth], lambda: within(depth + 1), is_series=op == "sum")
        try:
            return node(op, counter, term)
        except ShapeError as error:
            unread(error)

    return within(0)


def _script_template(one: Run, other: Run, letter: Token, ends: set[tuple[Run, Run]]) -> Run:
    if one == other:
        return one
    if one[0].text == other[0].text == "(" and one[-1].text == other[-1].text == ")":
        return one[0], *_script_template(one[1:-1], other[1:-1], letter, ends), one[-1]
    width = max(len(slots(one)), len(slots(other)))
    these, those = slots(one, width), slots(other, width)
    if len(these) != len(those) or len(these) == 1:
        these, those = (one,), (other,)
    template: list[Token] = []
    for this, that in zip(these, those, strict=True):
        if this != that:
            ends.add((this, that))
        template += [*(this if this == that else (letter,)), Token("COMMA", ",")]
    return tuple(template[:-1])


def _template(one: Node, other: Node, letter: Token, ends: set[tuple[Run, Run]]) -> Node:
    """What two terms have in common, with `letter` wherever they differ. `ends` gets the pairs that differ."""
    if one.kind == "NUMBER" and other.kind in ("NAME", "NUMBER") and one.text != other.text:
        ends.add(((Token(one.kind, one.text),), (Token(other.kind, other.text),)))
        one = other = one._replace(kind="NAME", text=letter.text)
    is_alike = one[:2] == other[:2] and (len(one.parts), len(one.scripts)) == (len(other.parts), len(other.scripts))
    if not is_alike or any(a.text != b.text for a, b in zip(one.scripts, other.scripts, strict=True)):
        raise Unread("the terms before and after the dots have no pattern that symeig sees")
    parts = (_template(a, b, letter, ends) for a, b in zip(one.parts, other.parts, strict=True))
    pairs = zip(one.scripts, other.scripts, strict=True)
    scripts = (a._replace(inner=_script_template(a.inner, b.inner, letter, ends)) for a, b in pairs)
    return one._replace(parts=tuple(parts), scripts=tuple(scripts))


def _unused_letters(reading: Reading, tree: Node) -> Iterator[str]:
    used = {part.text for part in tree.walk()} | {t.text for p in tree.walk() for s in p.scripts for t in s.inner}
    return (letter for letter in _COUNTERS if letter not in used and letter not in reading.bound)


def is_dots(tree: Node) -> bool:
    while len(tree.parts) == 1:
        tree = tree.parts[0]
    return tree.text == r"\dots"


def pattern_of(reading: Reading, before: Sequence[Node], last: Node) -> tuple[Range, Node, int]:
    """The range and the general term of `a_1, a_2, …, a_n`, and how many of the terms before the dots it covers."""
    letter = Token("NAME", next(_unused_letters(reading, last), "ι"))
    if not before:
        raise Unread("no term stands before the dots")
    ends: set[tuple[Run, Run]] = set()
    general = _template(before[-1], last, letter, ends)
    start, end = ends.pop() if len(ends) == 1 else ((), ())
    if not is_count(end) or not is_count(start) or (first := constant(count(reading, start, "size"))) is None:
        raise Unread("the terms before and after the dots have no pattern that symeig sees")
    covered = 1
    for earlier in before[-2::-1]:
        if not _is_member(reading, earlier, general, letter.text, first - 1):
            if _has_pattern(earlier, last, letter, general):
                raise Unread("the terms before the dots do not count in steps of one")
            reading.doubt("the first terms do not follow the pattern of the dots")
            break
        first, covered = first - 1, covered + 1
    return Range(letter.text, (Token("NUMBER", str(first)),), end), general, covered


def _has_pattern(earlier: Node, last: Node, letter: Token, general: Node) -> bool:
    try:
        return _template(earlier, last, letter, set()) == general
    except Unread:
        return False


def _is_member(reading: Reading, earlier: Node, general: Node, letter: str, number: int) -> bool:
    """Whether a term is the general one at this number. The I and the A of I + A + A² + … are its powers."""
    if number < 0:
        return False
    with suppress(Unread):
        ends: set[tuple[Run, Run]] = set()
        is_alike = _template(earlier, general, Token("NAME", letter), ends) == general
        if is_alike and ends == {((Token("NUMBER", str(number)),), (Token("NAME", letter),))}:
            return True
    try:
        with reading.binding(letter, integer(number)):
            expected = reading.value(general)
        written = reading.value(earlier)
    except (Unread, ShapeError):
        return False
    expected, written = reading.sizes.alike(expected, written)
    if expected.op == "power" and number < 2 and expected.args[1] is integer(number):
        return written is expected.args[0] if number else written is ONE or written.op == "identity"
    return written is expected and earlier.text == general.text

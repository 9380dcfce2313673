"""Declaring names: as members of a set, as parts of a declared array, or as second spellings."""

from collections.abc import Sequence
from dataclasses import replace

from symeig.core.counts import is_dimension, total
from symeig.core.symbols import natural
from symeig.core.term import ONE, Shape, Term
from symeig.proof.entries import Place
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.properties import state_properties
from symeig.read.errors import Unread
from symeig.read.meaning.declaring import new_meaning
from symeig.read.meaning.dependence import is_square, square_symbol
from symeig.read.meaning.fields import is_variable
from symeig.read.meaning.relations import relation, values
from symeig.read.meaning.scope import Key, Meaning, Origin, Scope, own_look
from symeig.read.notation.brackets import split
from symeig.read.notation.names import Name, index_letters, pattern, readings
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import Run, letter_of, spelled

_SIGNED_SETS = {"++": "positive", ">0": "positive", "+": "nonnegative", r"\ge0": "nonnegative"}


def head_of(tokens: Run) -> tuple[Name, tuple[Node, ...]]:
    """The name that a directive is about, and its arguments."""
    head, *rest = parse(tokens).factors or (Node("none"),)
    if not head.is_name or len(rest) > 1 or (rest and not rest[0].is_bracket) or readings(head)[0][1]:
        raise Unread(f"`{spelled(tokens)}` is not a name")
    return readings(head)[0][0], rest[0].items if rest else ()


def family_of(scope: Scope, name: Name) -> tuple[Name, list[Run]]:
    return pattern(name, lambda letter: letter in scope.index_letters or scope.is_natural(letter))


def written_shape(knowledge: Knowledge, script: Run) -> Shape:
    scope = knowledge.scope
    for token in script:
        if scope.is_natural(token.text) and token.text not in scope.counters:
            knowledge.forget(Name(token.text).key)
    sides = values(scope, [parse(part) for part in split(script, r"\times", ",")], "size")[0] if script else []
    if len(sides) > 2 or not all(map(is_dimension, sides)):
        raise Unread(f"`{spelled(script)}` is not the size of a vector or a matrix")
    scope.stated_sizes.update(symbol for side in sides for symbol in side.symbols)
    rows, columns, *_ = (*map(total, sides), ONE, ONE)
    return rows, columns


def members_of(knowledge: Knowledge, tokens: Run) -> tuple[Shape | None, list[str]]:
    """The shape of the members of a set, or None for whole numbers, and what else the set says of them."""
    field = parse(tokens).lone or Node("none")
    letter, below, above = letter_of(field.text), field.script("_"), field.script("^")
    marks = "".join(token.text for token in below)
    if "".join(token.text for token in above) in _SIGNED_SETS:
        marks, above = "".join(token.text for token in above), ()
    if letter == "N" or (letter == "Z" and marks in _SIGNED_SETS):
        if not above:
            return None, []
    elif letter in ("R", "Re") and (not marks or marks in _SIGNED_SETS):
        return written_shape(knowledge, above), [_SIGNED_SETS[marks]] if marks else []
    elif letter == "C" and not marks and (r"\math" in field.text and r"\mathcal" not in field.text):
        return written_shape(knowledge, above), ["complex"]
    elif letter == "S" and r"\mathbb" in field.text and above and marks in ("", "+", "++") and len(above) == 1:
        side = written_shape(knowledge, above)[0]
        return (side, side), [{"": "symmetric", "+": "positive semidefinite", "++": "positive definite"}[marks]]
    raise Unread(
        f"symeig reads symbols in ℝ, ℝⁿ, ℝ^(m×n), the same with ℂ, ℕ and intervals, and not in `{spelled(tokens)}`"
    )


def bounds_of(subject: Run, members: Run) -> list[tuple[Run, str, Run]]:
    """The inequalities that say that a number is in an interval. Of any other set, none."""
    if not members[:1] or members[0].text not in ("(", "[") or len(ends := split(members[1:-1], ",")) != 2:
        return []
    signs = ["<" if members[place].text in "()" else r"\le" for place in (0, -1)]
    pairs = [(ends[0], signs[0], subject), (subject, signs[1], ends[1])]
    return [each for each, end in zip(pairs, ends, strict=True) if all(token.text != r"\infty" for token in end)]


def _put(knowledge: Knowledge, key: Key, meaning: Meaning) -> None:
    old = knowledge.forget(key)
    if old is not None and old is not meaning.symbol:
        knowledge.scope.drop_parts(old)
    knowledge.scope.meanings[key] = replace(meaning, depth=knowledge.depth)


def declare_natural(knowledge: Knowledge, name: Name, origin: Origin) -> None:
    scope = knowledge.scope
    if name.key in scope.size_symbols or (name.base in scope.habits.limits and name.base not in scope.script_letters):
        knowledge.forget(name.key)
        scope.stated_sizes.add(scope.size(name))
    else:
        symbol = natural(word := scope.identifier(name), look=own_look(name, word))
        _put(knowledge, name.key, Meaning(name, symbol, origin, symbol=symbol))


def _offsets(filling: Sequence[Run]) -> tuple[Run, ...]:
    return tuple(slot[1:] for slot in filling)


def _has_shape(scope: Scope, meaning: Meaning, shape: Shape) -> bool:
    sides = enumerate(zip(meaning.whole.shape, shape, strict=True))
    return all(scope.sizes.fit(*pair) for axis, pair in sides if axis not in meaning.holes)


def _parameters(knowledge: Knowledge, arguments: Sequence[Node], origin: Origin) -> list[Term]:
    scope = knowledge.scope
    written, reading = values(scope, arguments)
    parameters = [square_symbol(term) if is_square(term) else term for term in written]
    if len({parameter for parameter in parameters if is_variable(parameter) or parameter.op == "natural"}) < len(
        parameters
    ):
        raise Unread("the arguments of a function must be different symbols")
    for key, guess in reading.introduced.items():  # the t of y(t) needs no declaration
        own = origin if guess.whole.is_scalar else guess.origin
        scope.meanings[key] = replace(guess, origin=own, depth=knowledge.depth)
    return parameters


def declare_symbol(
    knowledge: Knowledge,
    tokens: Run,
    shape: Shape,
    origin: Origin,
    place: Place,
    *,
    is_fresh: bool = True,
    is_complex: bool = False,
) -> None:
    """Give a name a shape. One that is not `fresh` keeps what is known of it, if it can have that shape."""
    scope, (name, arguments) = knowledge.scope, head_of(tokens)
    family, filling = family_of(scope, name)
    if origin is Origin.TEXT and not filling:
        family, filling = scope.family(name, scope.is_natural)
    scope.sorts.is_complex |= is_complex
    if (old := scope.meanings.get(family.key)) and old.symbol and old.whole.is_complex == is_complex:
        is_other_member = origin is old.origin and _offsets(filling) != old.offsets  # P_{k|k} after P_{k|k-1}
        if (not is_fresh or is_other_member) and _has_shape(scope, old, shape):
            scope.meanings[family.key] = replace(old, origin=origin, place=place)
            return
    parameters = _parameters(knowledge, arguments, origin)
    if filling:
        knowledge.forget(name.key)
    meaning = new_meaning(scope, family, filling, shape, origin, parameters, arguments, is_complex=is_complex)
    _put(knowledge, family.key, replace(meaning, offsets=_offsets(filling), place=place))


def declare(knowledge: Knowledge, names: Sequence[Run], members: Run, place: Place) -> None:
    """Declare names as members of a set."""
    heads, bounds = [head_of(tokens) for tokens in names], [b for tokens in names for b in bounds_of(tokens, members)]
    shape, properties = ((ONE, ONE), []) if bounds else members_of(knowledge, members)
    for tokens, (name, _) in zip(names, heads, strict=True):
        if shape is None:
            declare_natural(knowledge, name, Origin.DIRECTIVE)
        else:
            declare_symbol(knowledge, tokens, shape, Origin.DIRECTIVE, place, is_complex="complex" in properties)
    state_properties(knowledge, names, [words for words in properties if words != "complex"], place)
    for left, sign, right in bounds:
        read = relation(knowledge.scope, parse(left), sign, parse(right))
        knowledge.assume(read, place, f"{spelled(left)} {sign} {spelled(right)}")


def _axes(kind: str, whole: Term) -> list[int]:
    if kind.startswith(("column", "row", "same")):
        return [] if kind == "same" else [int(kind.startswith("column"))]
    return [0, 1] if ONE not in whole.shape else [int(whole.rows is ONE)]


def declare_part(knowledge: Knowledge, tokens: Run, kind: str, of: Run, origin: Origin = Origin.DIRECTIVE) -> None:
    """`x_i: columns of X`, `w_{ij}: entries of W`, or `y: same as x`."""
    scope, (name, arguments), lone = knowledge.scope, head_of(tokens), parse(of).lone
    twin = scope.meanings.get(readings(lone)[0][0].key) if lone and lone.is_name else None
    if kind == "same" and twin and twin.parameters and not arguments:
        _put(knowledge, name.key, replace(twin, name=name, symbol=None))
        return
    (whole, *parameters), reading = values(scope, [parse(of), *arguments])
    if origin is not Origin.DIRECTIVE:
        knowledge.keep(reading)
    elif reading.introduced:
        raise Unread(f"`{next(iter(reading.introduced.values())).name.shown}` is not declared")
    shared, axes = reading.free, _axes(kind, whole)
    own = [letter for letter in index_letters(name) if letter not in shared]
    if len(own) > len(axes):
        own = sorted(own, key=lambda letter: letter not in scope.index_letters)[: len(axes)]
    family, filling = pattern(name, lambda letter: letter in shared or letter in own)
    if len(own) != len(axes) or any(len(slot) > 1 for slot in filling):
        raise Unread(f"`{spelled(tokens)}` needs {len(axes)} index letters to stand for {kind} of `{spelled(of)}`")
    roles: dict[str, Term | int] = dict(zip(own, axes, strict=True))
    roles |= {letter: scope.sizes.settled(symbol) for letter, symbol in shared.items()}
    holes = tuple(roles[slot[0].text] for slot in filling)
    scope.index_letters.update(own)
    _put(knowledge, family.key, Meaning(family, whole, origin, holes, tuple(parameters), arguments))

"""Relations with a side that is no single value: a distribution, a limit, a minimiser, cases, or a term with ±."""

from collections.abc import Callable
from functools import lru_cache

from symeig.core.building import node
from symeig.core.formulas import conjunction, for_all, implies
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import Formula, Term
from symeig.read.errors import Unread
from symeig.read.meaning.chance import distributed, same_distribution
from symeig.read.meaning.dependence import moved
from symeig.read.meaning.limits import limit
from symeig.read.meaning.reading import Reading
from symeig.read.notation.brackets import split
from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.notation.syntax import Node, parse_script
from symeig.read.notation.tokens import BLANK, CHECKED, OPTIMA, spelled

EITHER_SIGN = {r"\pm": 1, r"\mp": -1}
Relate = Callable[[Reading, Term, str, Term], Formula]


@lru_cache(maxsize=4096)
def _signs_in(side: Node) -> int:
    return sum(part.text in EITHER_SIGN for part in side.walk())


def _cases_in(side: Node) -> Node | None:
    return side.lone if side.lone and side.lone.kind == "matrix" and "cases" in side.lone.text else None


def _is_optimum(side: Node) -> bool:
    return side.kind == "sum" and not side.parts[0].text and side.parts[0].parts[0].text in OPTIMA


def is_no_value(side: Node) -> bool:
    return bool(_signs_in(side) or _cases_in(side) or _is_optimum(side))


def _with_each_sign(reading: Reading, left: Node, sign: str, right: Node, relate: Relate) -> Formula:
    """x = ±1 holds with one of the signs, and (a ± b)² = a² ± 2ab + b² with both."""
    is_either = sign == "=" and not (_signs_in(left) and _signs_in(right))
    if is_either and _signs_in(left) + _signs_in(right) > 1:
        raise Unread("it is not clear whether the signs `\\pm` go together")
    if reading.scope.has_prose and sign == "=":
        reading.doubt("`\\pm` may stand for a sign that depends on the values", is_slight=not is_either)
    ways = []
    for reading.sign in (1, -1):
        ways.append(relate(reading, reading.value(left), sign, reading.value(right)))
    return node("or" if is_either else "and", *map(reading.sizes.settled, ways))


def _condition(reading: Reading, cell: Node, relate: Relate) -> Formula:
    """Relations with commas between them. In 0 ≤ x, y ≤ 1 the bounds would be for both, so that is left alone."""
    items = cell.lone.items if cell.lone and cell.lone.is_bracket else (cell,)
    is_plain = all(item.kind == "relation" and CHECKED.issuperset(item.text.split()) for item in items)
    if not is_plain or (len(items) > 1 and items[0].parts[0].lone and items[0].parts[0].lone.kind == "NUMBER"):
        raise Unread("symeig reads `cases` only with equations and inequalities as their conditions")
    found = [
        relate(reading, reading.value(one), sign, reading.value(other))
        for item in items
        for one, sign, other in zip(item.parts, item.text.split(), item.parts[1:], strict=False)
    ]
    return conjunction([*map(reading.sizes.settled, found)])


def _by_cases(reading: Reading, left: Node, sign: str, table: Node, relate: Relate) -> Formula:
    if table.scripts or any(len(row.parts) != 2 for row in table.parts) or len(table.parts) < 2:
        raise Unread("each row of `cases` needs a value and a condition")
    *_, (_, last) = rows = [row.parts for row in table.parts]
    has_rest = last.lone is not None and last.lone.text == BLANK.text
    results = [relate(reading, reading.value(left), sign, reading.value(value)) for value, _ in rows]
    conditions = [_condition(reading, cell, relate) for _, cell in rows[: len(rows) - has_rest]]
    conditions = [*map(reading.sizes.settled, conditions)]
    conditions += [conjunction([~condition for condition in conditions])] if has_rest else []
    reading.is_passing = True
    return conjunction([implies(*map(reading.sizes.settled, pair)) for pair in zip(conditions, results, strict=True)])


def _optimal(reading: Reading, point: Node, side: Node) -> Formula:
    """ŵ = argmin f says that f is nowhere less than at ŵ. It need not be the only such point."""
    operator, *factors = side.parts[0].parts
    name, *members = split(operator.script("_"), r"\in")
    is_whole = all(spelled(each[:1]) == r"\mathbb{R}" and "+" not in spelled(each) for each in members)
    if not name or not is_whole or _is_optimum(point) or any(token.kind in ("REL", "COMMA") for token in name):
        raise Unread(f"symeig reads `{operator.text}` only as a point, and over all values of one symbol")
    if reading.speaks_of("constrain", "subject", "feasible") and reading.scope.has_prose:
        reading.doubt(f"`{operator.text}` may be under constraints")
    terms = [Node("product", "", tuple(factors))] * bool(factors) + [*side.parts[1:]]
    if not terms:
        raise Unread(f"`{operator.text}` has nothing to act on")
    body = reading.sizes.scalar(reading.value(Node("sum", "", tuple(terms))))
    variable, best = reading.sizes.alike(reading.value(parse_script(name)), reading.value(point))
    if (
        variable.op != "real"
        or variable not in (body := moved(reading, reading.sizes.settled(body), [variable])).symbols
    ):
        raise Unread(f"it is not clear how the objective depends on `{variable}`")
    other = fresh(variable, best.symbols)
    there, elsewhere = (substitute(body, {variable: value}) for value in (best, other))
    reading.is_passing = True
    return for_all(other, there <= elsewhere if operator.text == "argmin" else elsewhere <= there)


def whole_statement(reading: Reading, left: Node, sign: str, right: Node, relate: Relate) -> Formula | None:
    """What such a relation says. `relate` compares two values."""
    if sign in ("=", *DISTRIBUTED) and (same := same_distribution(reading, left, right)) is not None:
        return same
    if sign in DISTRIBUTED:
        return distributed(reading, left, sign, right)
    if table := _cases_in(right):
        return _by_cases(reading, left, sign, table, relate)
    if sign in ("=", ":=") and (_is_optimum(left) or _is_optimum(right)):
        return _optimal(reading, *((left, right) if _is_optimum(right) else (right, left)))
    if _signs_in(left) or _signs_in(right):
        return _with_each_sign(reading, left, sign, right, relate)
    return limit(reading, left, sign, right)

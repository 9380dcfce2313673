"""Limits of sequences and at a point, series with a closed term, and factorials."""

from collections.abc import Callable, Sequence

from symeig.core.building import derivative, literal, node
from symeig.core.counts import constant, linear, total
from symeig.core.existence import stated_conditions
from symeig.core.formulas import conjunction, eq
from symeig.core.limits import time_left
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh, natural
from symeig.core.term import Formula, Term, subterms
from symeig.numeric.instances import Instances
from symeig.operators.series.meaning import factorial, series
from symeig.proof.prove import knowing
from symeig.proof.settling import PROOF_ONLY, settle
from symeig.read.errors import Unread
from symeig.read.meaning.dependence import moved
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Meaning, Origin, own_look
from symeig.read.notation.brackets import split
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node, parse_script
from symeig.read.notation.tokens import spelled

_CONTINUOUS = frozenset(  # wherever they exist
    {"real", "named", "add", "neg", "mul", "div", "power", "inverse", "transpose", "trace", "det", "dot", "norm", "abs"}
    | {"exp", "log", "sqrt", "sin", "cos"}
)
_WHOLE_LETTERS = ("i", "j", "k", "l", "m", "n", "K", "N", r"\ell")


def factorial_of(reading: Reading, factor: Node) -> Term:
    with reading.letters_are(reading.counting or "natural"):
        count = reading.value(factor)
    if linear(count) is None:
        raise Unread(f"symeig reads `!` only after a whole number, and `{count}` is not known to be one")
    if constant(count) is not None:
        reading.doubt("`!` was read as a factorial", is_slight=True)
    return factorial(count)


def _counter(reading: Reading, letter: str) -> Term:
    name = Name(letter)
    taken = [symbol for value in reading.bound.values() for symbol in value.symbols]
    return fresh(natural(name.plain, look=own_look(name, name.plain)), taken)


def closed_series(reading: Reading, letter: str, first: Term, body: Callable[[], Term]) -> Term | None:
    """The series from a first value on, unless its terms are those of an unknown sequence."""
    counter, mark = fresh(_counter(reading, letter), first.symbols), reading.sizes.mark()
    with reading.binding(letter, total(counter, first)):
        term = reading.sizes.settled(body())
    if any(inner.op == "apply" and counter in inner.symbols for inner in subterms(term)):
        reading.sizes.undo(mark)
        return None
    return series(counter, term)


def _is_at_infinity(operator: Node) -> bool:
    return spelled(operator.script("_")[1:]).replace("+", "").split() == [r"\to", r"\infty"]


def _vanishes(term: Term) -> bool:
    claim = eq(term, 0 * term)
    return Instances().agrees(claim) and bool(settle(knowing([]), claim, min(time_left(), 1.0), patience=PROOF_ONLY)[0])


def _approach(reading: Reading, operator: Node) -> tuple[Term, Term]:
    """The variable of a limit, and the point to which it tends."""
    ends = split(operator.script("_"), r"\to")
    if len(ends) != 2 or not all(ends) or any(token.text == r"\infty" for token in ends[1]):
        raise Unread("symeig reads `\\lim` at a point, or as a whole side where a natural number tends to infinity")
    if ends[1][-1].text == "^" and ends[1][-1].inner[0].kind == "SIGN":
        reading.doubt("a limit from one side was read as one from both")
        ends[1] = ends[1][:-1]
    variable = reading.sizes.scalar(reading.value(parse_script(ends[0])))
    variable, point = reading.sizes.alike(variable, reading.value(parse_script(ends[1])))
    if variable.op != "real" or not variable.is_scalar or variable in point.symbols:
        raise Unread("symeig reads `\\lim` at a point only by one real number")
    return variable, point


def _may_move(reading: Reading, meaning: Meaning, letter: str) -> bool:
    """Whether a symbol depends on a variable in a way that its term does not show, as xₜ and ẋ do on t."""
    name = meaning.name
    is_scripted = any(token.text == letter for token in (*name.below, *name.above))
    is_varying = "dot{" in name.base or reading.scope.sorts.varies(name, Name(letter))
    return is_scripted or (is_varying and not meaning.parameters)


def with_limits_closed(summands: Sequence[Node]) -> Sequence[Node]:
    """The last limit of a sum also takes in the later terms, if they have its variable, as in lim 2x + h."""
    found = [(k, n) for k, each in enumerate(summands) for n, factor in enumerate(each.parts) if factor.text == r"\lim"]
    if not found:
        return summands
    place, start = found[-1]
    own, later = summands[place], summands[place + 1 :]
    letters = {token.text for token in own.parts[start].script("_")[:1]}
    if not own.parts[start + 1 :] or not any(node.text in letters for term in later for node in term.walk()):
        return summands
    inside = Node("sum", "", (Node("product", "", own.parts[start + 1 :]), *later))
    return [*summands[:place], own._replace(parts=(*own.parts[: start + 1], Node("group", "(", (inside,))))]


def at_a_point(reading: Reading, operator: Node, body: Node) -> Term:
    """The limit of what is continuous at the point, or of a 0/0, which is the quotient of the derivatives there."""
    variable, point = _approach(reading, operator)
    written = operator.script("_")[0].text
    reading.lessons.real.add(written)
    term = moved(reading, reading.sizes.settled(reading.value(body)), [variable], sees_all=True)
    is_hidden = any(_may_move(reading, meaning, written) for meaning in reading.used.values())
    if is_hidden or variable not in term.symbols or any(s.name == variable.name for s in term.symbols - {variable}):
        raise Unread(f"it is not known how `{term}` depends on `{variable}`")
    moving = (part for part in subterms(term) if variable in part.symbols)
    if term.op == "div" and all(_vanishes(substitute(part, {variable: point})) for part in term.args[::-1]):
        above, below = (derivative(part, variable, point) for part in term.args)
        if _vanishes(below):
            raise Unread(f"the derivative of `{term.args[1]}` vanishes too at the point of the limit")
        value = above if term.args[1] is variable else above / below
    elif all(part.op in _CONTINUOUS and (part.op != "power" or literal(part.args[1]) is not None) for part in moving):
        value = substitute(term, {variable: point})
    else:
        raise Unread(f"symeig does not know that `{term}` is continuous")
    needed = [condition for condition in stated_conditions(value) if condition.op != "differentiable"]
    if needed and Instances(needed).agrees(~conjunction(needed)):
        raise Unread(f"`{term}` has no value at the point of its limit")
    return value


def limit(reading: Reading, left: Node, sign: str, right: Node) -> Formula | None:
    """The statement of "lim s = L", with the limit as a whole side."""
    for side, other in ((left, right), (right, left)) if sign == "=" else ():
        operator, *factors = side.parts[0].parts if side.kind == "sum" and not side.parts[0].text else (side,)
        if operator.text == r"\lim" and factors:
            letter = (operator.script("_") or (operator,))[0]
            meaning = reading.scope.meanings.get(Name(letter.text).key)
            is_declared = meaning is not None and meaning.origin is Origin.DIRECTIVE
            is_whole = meaning.whole.op == "natural" if meaning and is_declared else letter.text in _WHOLE_LETTERS
            if not _is_at_infinity(operator):
                continue
            if not is_whole:
                raise Unread("symeig reads `\\lim` at infinity only for a natural number")
            if len(side.parts) > 1:
                reading.doubt("`\\lim` was read as taking in the whole side")
            counter, end = _counter(reading, letter.text), reading.value(other)
            with reading.binding(letter.text, counter):
                sequence = reading.value(side._replace(parts=(Node("product", "", tuple(factors)), *side.parts[1:])))
            if any(symbol.name == counter.name for symbol in (sequence.symbols - {counter}) | end.symbols):
                raise Unread(f"`{letter.text}` tends to infinity, and stands for something else too")
            return node("tends", counter, *reading.sizes.alike(sequence, end))
    return None

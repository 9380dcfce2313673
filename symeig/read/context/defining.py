"""Telling whether an equation defines the name on its left, and making the symbol if there is none yet."""

from collections.abc import Sequence

from symeig.core.term import Formula, Term
from symeig.operators.complex_parts.meaning import is_plainly_real
from symeig.read.context.facts import symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.errors import Unread, undefined
from symeig.read.meaning.calls import call, declared
from symeig.read.meaning.declaring import new_meaning
from symeig.read.meaning.dependence import is_square, moved, square_symbol
from symeig.read.meaning.fields import is_variable
from symeig.read.meaning.members import member
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.relations import Attempt, attempt, related, relation
from symeig.read.meaning.scope import Meaning, Origin, Scope
from symeig.read.meaning.statements import is_no_value
from symeig.read.meaning.symbols import is_operator, rate_of_defined
from symeig.read.meaning.undeclared import implied_value, is_index
from symeig.read.notation.chance import operator_name
from symeig.read.notation.events import is_event
from symeig.read.notation.names import Name, letters_in, undeclared_reading
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import DEFINING, FUNCTIONS, is_capital
from symeig.read.prose.vocabulary import letters


class _NoDefinition(Exception):
    pass


def subject(side: Node) -> tuple[Node, tuple[Node, ...]] | None:
    """The name and the arguments of a side that is a lone name, or a call whose arguments are lone names."""
    head, *rest = side.factors or (Node("none"),)
    if not head.is_name or head.text in FUNCTIONS or len(rest) > 1:
        return None
    if not rest:
        return head, ()
    is_call = (
        rest[0].is_bracket and not rest[0].scripts and all(item.lone and item.lone.is_name for item in rest[0].items)
    )
    return (head, rest[0].items) if is_call else None


def _introduced(reading: Reading, name: Name, value: Term, arguments: Sequence[Node]) -> Term:
    """A new symbol with the shape of its value. It is as certain as the least certain symbol in that value."""
    counted = {letter for letter, symbol in reading.free.items() if symbol in reading.steps}
    written = [reading.value(argument) for argument in arguments]
    parameters = [square_symbol(term) if is_square(term) else term for term in written]
    variables = [term.args[0] if is_square(term) else term for term in written]
    if not all(map(is_variable, parameters)) or len(set(parameters)) < len(parameters):
        raise _NoDefinition
    mentioned = symbol_names(moved(reading, reading.sizes.settled(value), variables)) if variables else frozenset()
    if variables and mentioned.isdisjoint(symbol_names(*variables)):
        raise _NoDefinition
    family, filling = reading.scope.family(name, lambda letter: is_index(reading, letter) or letter in counted)
    if family.key in reading.introduced:
        raise _NoDefinition
    shape = reading.sizes.settled(value).shape
    is_declared = reading.used and all(
        each.origin in (Origin.DIRECTIVE, Origin.DERIVED) for each in reading.used.values()
    )
    origin = Origin.DERIVED if is_declared else Origin.INFERRED
    is_complex = value.is_complex and not is_plainly_real(value)
    meaning = new_meaning(reading.scope, family, filling, shape, origin, parameters, arguments, is_complex=is_complex)
    reading.introduced[family.key] = reading.used[family.key] = meaning
    indices = {letter for slot in filling for letter in letters_in(slot)}
    if hidden := [i for i, s in reading.free.items() if i not in indices and (s.op == "index" or s in reading.steps)]:
        raise Unread(f"`{name.look}` depends on the index `{hidden[0]}`, which its name does not show")
    return member(reading, meaning, filling, written, meaning.whole)


def _is_implied(reading: Reading, name: Name, right: Node) -> bool:
    """Whether a name means something already. The gain K = PHᵀS⁻¹ does not, though a later sum may end at K."""
    if name.base in letters("size") and name.base not in reading.scope.habits.limits and not right.lone:
        return name.key in reading.scope.size_symbols and reading.scope.size(name) in reading.scope.stated_sizes
    is_later_size = name.base in reading.scope.habits.limits and name.key not in reading.scope.size_symbols
    return not (is_later_size and is_capital(name.base) and not right.lone) and implied_value(reading, name) is not None


def _is_settled(scope: Scope, meaning: Meaning) -> bool:
    return meaning.symbol is None or meaning.undefined is not None or meaning.symbol.name in scope.equations


def definition(knowledge: Knowledge, left: Node, right: Node, *, is_explicit: bool) -> Attempt | None:
    """The equation as a definition: with `:=`, or as the first one for a lone name that no directive declares."""
    if (parts := subject(left)) is None or is_no_value(right):
        return None
    (head, arguments), scope = parts, knowledge.scope
    if arguments and head == Node("NAME", "d") and head in right.walk():
        return None  # a differential
    if len(arguments) > 2 and operator_name(head, left.factors[1]) in ("N", "MN") and not is_explicit:
        return None  # the formula of a normal density is a claim

    def build(reading: Reading) -> Formula:
        if not (known := declared(reading, head)):
            name, scripts = undeclared_reading(head)
            if scripts or call(reading, [head]) or (not arguments and _is_implied(reading, name, right)):
                raise _NoDefinition
            if rate_of_defined(reading, head):
                raise _NoDefinition
            if arguments and (is_operator(name, left.factors[1]) or is_event(name)):
                raise _NoDefinition
            if head.kind == "MACRO":
                raise _NoDefinition if arguments and operator_name(head, left.factors[1]) else undefined(head.text)
            for argument in arguments:  # first, so that xᵢ is an entry of the x in f(x)
                whole, letter = reading.value(argument), argument.lone or argument
                uses = [node.script("_") for node in right.walk() if node.text == letter.text]
                if uses and all(uses) and not letter.scripts and reading.sizes.may_be_one(whole.rows):
                    reading.sizes.widen(whole.rows)
            value = reading.value(right)
            if value.op == "zeros" and not (arguments or is_explicit):  # it has no shape to give the name
                raise _NoDefinition
            return related(reading, _introduced(reading, name, value, arguments), "=", value)
        meaning, _, scripts = known
        if rate_of_defined(reading, head):
            raise _NoDefinition
        is_open = meaning.origin is not Origin.DIRECTIVE and not _is_settled(scope, meaning)
        if scripts or (arguments and not meaning.parameters) or not (is_open or is_explicit) or not meaning.symbol:
            raise _NoDefinition
        value = reading.value(right)
        if meaning.symbol.name in symbol_names(value) and is_explicit and not meaning.holes:
            raise Unread(f"this updates `{meaning.name.shown}`, and is no equation")
        if not is_explicit and scope.leads_to(value, meaning.symbol.name):
            raise _NoDefinition
        if not is_explicit and not meaning.holes and reading.free:
            raise _NoDefinition
        return related(reading, reading.value(left), "=", value)

    mark = scope.sizes.mark()
    try:
        return attempt(scope, build)
    except _NoDefinition:
        scope.sizes.undo(mark)
        return None


def given_relation(knowledge: Knowledge, left: Node, sign: str, right: Node) -> Attempt:
    """A relation that is to be assumed. A name that `:=` defines anew loses what was assumed of it."""
    if sign == "=:":
        left, right = right, left
    if sign in DEFINING and (parts := subject(left)):
        for meaning, _ in knowledge.scope.find(undeclared_reading(parts[0])[0]):
            is_update = parts[0].text in (node.text for node in right.walk())
            if meaning.symbol and _is_settled(knowledge.scope, meaning) and not is_update:
                knowledge.forget(meaning.name.key)
    is_equation = sign in DEFINING or sign in ("=", r"\equiv", r"\approx")
    read = definition(knowledge, left, right, is_explicit=sign in DEFINING) if is_equation else None
    return read or relation(knowledge.scope, left, sign, right)

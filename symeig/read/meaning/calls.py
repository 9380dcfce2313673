"""Finding the declared name with which some factors start, with its indices and its arguments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from symeig.core.building import derivative
from symeig.core.formulas import conjunction
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import ONE, Term
from symeig.notation.glyphs import GREEK
from symeig.numeric.instances import Instances
from symeig.read.errors import Reused, Unread
from symeig.read.meaning.dependence import moved
from symeig.read.meaning.entries import is_activation, is_array, on_entries
from symeig.read.meaning.losses import is_loss
from symeig.read.meaning.members import can_fill, member, step
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.notation.events import is_event
from symeig.read.notation.names import Name, index_letters, letters_in, patterns, readings, undeclared_reading
from symeig.read.notation.syntax import Node, arguments_in
from symeig.read.notation.tokens import PRIMED, Run

_DOTS = {r"\dot{": 1, r"\ddot{": 2}


def _refuse_outside(reading: Reading, meaning: Meaning, arguments: Sequence[Term]) -> None:
    """A call is meant where its function is defined, so there must be such a place."""
    if meaning.domain:
        settled = reading.sizes.settled
        domain = conjunction(list(map(settled, meaning.domain)))
        there = substitute(domain, {settled(a): settled(b) for a, b in zip(meaning.parameters, arguments, strict=True)})
        if there is not domain and Instances([domain, there]).agrees(~there):
            raise Unread(f"`{meaning.name.shown}` is defined only where {domain}")


def _is_word(name: str) -> bool:
    """Whether a function has a name such as erf, of which its reader knows more than the text says."""
    return len(name) > 1 and name.isalnum() and "\\" + name not in GREEK


def _doubt_definition(reading: Reading, meaning: Meaning, arguments: Sequence[Term]) -> None:
    for symbol in meaning.whole.symbols:
        if symbol.op == "function" and _is_word(symbol.name):
            reading.doubt(f"nothing is known of the function `{symbol.name}`")
    for parameter, argument in zip(meaning.parameters, arguments, strict=True):
        value = reading.scope.equations.get(argument.name, (None, None))[1] if argument.op == "real" else None
        is_reciprocal = isinstance(value, Term) and value.op in ("div", "inverse") and len(value.symbols) < 3
        if is_reciprocal and argument is not parameter and meaning.origin is Origin.INFERRED:  # L(σ²), then L(τ)
            reading.doubt(f"`{meaning.name.shown}` may be another function where its argument is `{argument}`")


@dataclass(slots=True)
class Call:
    """A name with its indices and arguments, and the scripts that then act on it."""

    meaning: Meaning
    filling: Sequence[Run]
    arguments: Sequence[Term]
    scripts: Run
    length: int  # how many factors it is written as
    order: int = 0  # of the derivative that primes or dots take

    def at(self, reading: Reading, arguments: Sequence[Term]) -> Term:
        whole, meaning = self.meaning.whole, self.meaning
        if is_event(meaning.name):
            reading.opaque = "of the probabilities of events, symeig follows only the algebra"
        if meaning.origin is Origin.INFERRED and meaning.parameters and not meaning.undefined:
            why = (
                "nothing is known of the function `{}`" if meaning.symbol else "`{}` was read as the logistic function"
            )
            reading.doubt(why.format(meaning.name.shown), is_slight=not _is_word(meaning.name.base))
            if _is_word(meaning.name.base):
                reading.opaque = f"of `{meaning.name.shown}`, symeig knows only what holds for every function"
        if meaning.undefined and meaning.parameters:
            _doubt_definition(reading, meaning, arguments)
            _refuse_outside(reading, meaning, arguments)
            whole = moved(reading, reading.sizes.settled(whole), list(map(reading.sizes.settled, meaning.parameters)))
            hides_them = (
                whole.op == "named" and not whole.is_complex and whole.args[0].symbols.isdisjoint(whole.args[1:])
            )
            is_elsewhere = any(a is not b for a, b in zip(arguments, whole.args[1:], strict=False))
            if hides_them and is_elsewhere and meaning.origin is Origin.INFERRED and not meaning.holes:
                whole = meaning.undefined  # BIC(m) = k log n says nothing of another model
        value = member(reading, meaning, self.filling, arguments, whole)
        is_row = meaning.holes == (0,) and meaning.symbol is None and value.rows is ONE and not value.is_scalar
        if is_row and reading.takes_other_way("with rows as column vectors", is_fair=True, is_lasting=True):
            return value.T
        return value

    def opened(self, reading: Reading, place: int) -> tuple[Term, Term]:
        """A variable for one argument, and the call at that variable."""
        others = [argument for k, argument in enumerate(self.arguments) if k != place]
        parameter = reading.sizes.settled(self.meaning.parameters[place])
        if parameter.op != "real":
            raise Unread(f"`{self.meaning.name.shown}` is a sequence, and has no derivative")
        variable = fresh(parameter, [symbol for other in others for symbol in other.symbols])
        return variable, self.at(reading, [*others[:place], variable, *others[place:]])

    def is_lifted(self, reading: Reading) -> bool:
        """Whether a function of one number is applied to each entry of an array."""
        return len(self.arguments) == 1 and _lifts(reading, self.meaning, self.arguments[0])

    def value(self, reading: Reading) -> Term:
        if self.is_lifted(reading):
            return on_entries(reading, lambda t: replace(self, arguments=[t]).value(reading), self.arguments[0])
        if not self.order:
            return self.at(reading, self.arguments)
        variable, body = self.opened(reading, 0)
        for _ in range(self.order - 1):
            body = derivative(body, variable)
        return derivative(body, variable, reading.sizes.settled(self.arguments[0]))


def declared(reading: Reading, node: Node) -> tuple[Meaning, list[Run], Run] | None:
    """What is known of the longest name that a factor starts with, its indices, and the scripts left over."""
    if not node.scripts:  # most names, which have one reading and are of no family
        meaning = reading.scope.meanings.get(key := (node.text, "", ""))
        if meaning is None and (new_one := reading.introduced.get(key)) and (new_one.parameters or new_one.holes):
            meaning = new_one
        return (meaning, [], ()) if meaning else None
    least = undeclared_reading(node)[0]
    for name, rest in readings(node):
        if name.below != least.below or len(name.above) < len(least.above):
            break
        keys = patterns(name) if reading.introduced else ()
        new = [(reading.introduced[key], filling) for key, filling in keys if key in reading.introduced]
        for meaning, filling in (
            *reading.scope.find(name),
            *(pair for pair in new if pair[0].parameters or pair[0].holes),
        ):
            plain = reading.scope.meanings.get(Name(name.base, name.below).key) if filling else None
            is_power = bool(filling) and name.above == filling[-1] and not letters_in(name.above)
            is_power &= plain is not None and plain.whole.rows is plain.whole.columns
            if can_fill(reading, filling) and not is_power:
                if filling or not reading.bound or reading.bound.keys().isdisjoint(index_letters(least)):
                    return meaning, filling, rest
                if meaning.origin is Origin.DIRECTIVE:
                    raise Unread(f"`{name.look}` is declared as one symbol, but its script is summed over here")
    return None


def _lifts(reading: Reading, meaning: Meaning, argument: Term) -> bool:
    """The text may instead have given the letter of such a function a new meaning."""
    parameter, *others = map(reading.sizes.settled, meaning.parameters)
    is_of_one_number = not others and parameter.op == "real" and parameter.is_scalar and is_array(reading, argument)
    is_sure = meaning.origin in (Origin.DIRECTIVE, Origin.DERIVED) or not meaning.symbol
    is_meant = is_sure or is_activation(reading, meaning.name)
    return is_of_one_number and is_meant and reading.sizes.settled(meaning.whole).is_scalar


def _arguments(reading: Reading, meaning: Meaning, written: Sequence[Node]) -> list[Term]:
    if len(written) != len(meaning.parameters):
        problem = f"`{meaning.name.shown}` is declared with {len(meaning.parameters)} arguments, not {len(written)}"
        raise Reused(problem, meaning.name.key)
    arguments = []
    for parameter, node in zip(meaning.parameters, written, strict=True):
        with reading.letters_are("natural" if parameter.op == "natural" else reading.counting):
            argument = reading.value(node)
        if _lifts(reading, meaning, argument):
            return [argument]
        arguments.append(
            step(reading, argument) if parameter.op == "natural" else reading.sizes.alike(parameter, argument)[1]
        )
        if meaning.origin is not Origin.DIRECTIVE and arguments[-1].shape != reading.sizes.settled(parameter).shape:
            raise Reused(f"`{meaning.name.shown}` was given an argument of another shape before", meaning.name.key)
    return arguments


def call(reading: Reading, factors: Sequence[Node]) -> Call | None:
    """The declared name with which the factors start."""
    node, order = factors[0], 0
    if not node.is_name or (node.text in reading.bound and not node.script("_")):
        return None
    found = declared(reading, node)
    dots = None if found else next((dots for dots in _DOTS if node.text.startswith(dots)), None)
    if dots and (found := declared(reading, node._replace(text=node.text[len(dots) : -1]))):
        found, order = found if found[0].parameters else None, _DOTS[dots]
    if not found:
        return None
    meaning, filling, scripts = found
    reading.used[meaning.name.key] = meaning
    if not meaning.parameters:
        return Call(meaning, filling, (), scripts, 1)
    has_group = len(factors) > 1 and factors[1].is_bracket
    is_of_one_number = len(meaning.parameters) == 1 and reading.sizes.settled(meaning.parameters[0]).is_scalar
    primes_transpose = not meaning.whole.is_scalar and not reading.scope.habits.writes_top
    while scripts[:1] == (PRIMED,) and (is_of_one_number or meaning.whole.is_scalar):
        if primes_transpose and reading.takes_other_way(
            "with a prime as a transposition", is_fallback=True, is_fair=True
        ):
            break
        scripts, order = scripts[1:], order + 1
    if order and len(meaning.parameters) > 1:
        raise Unread(f"`{meaning.name.shown}` has several arguments, so its derivative must name one")
    if has_group and (not scripts or len(factors[1].items) > 1 or factors[1].items[0].lone):
        written, after = arguments_in(factors[1]), factors[1].scripts
        if not _may_be_factor(reading, meaning, written):
            return Call(meaning, filling, _arguments(reading, meaning, written), (*scripts, *after), 2, order)
    is_loose = not meaning.undefined and not reading.scope.sorts.is_used(meaning.name, "call")
    is_loose &= not (reading.is_differentiating and is_loss(reading.scope, meaning.name))
    if meaning.origin is Origin.INFERRED and (
        is_loose or not all(item.lone and item.lone.is_name for item in meaning.arguments)
    ):
        raise Reused(f"`{meaning.name.shown}` is both a symbol and a function", meaning.name.key)
    return Call(meaning, filling, _arguments(reading, meaning, meaning.arguments), scripts, 1, order)


def _may_be_factor(reading: Reading, meaning: Meaning, written: Sequence[Node]) -> bool:
    """Whether the bracket in A(x + y) multiplies a bare A, which means A(t)."""
    if len(written) > 1 or written[0].lone or meaning.whole.is_scalar:
        return False
    what = f"with the bracket after `{meaning.name.shown}` as a factor"
    return reading.takes_other_way(what, is_fair=True, is_fallback=True)

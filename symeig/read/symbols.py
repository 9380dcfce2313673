"""The value of a name in a formula: a symbol, a member of a family, or a call of a function."""

from collections.abc import Sequence
from dataclasses import dataclass

from symeig.read.dependence import moved
from symeig.read.errors import Unread
from symeig.read.guessing import guessed, implied_value
from symeig.read.members import can_fill, free_index, member, step
from symeig.read.names import Name, index_letters, letters_in, readings, undeclared_reading
from symeig.read.reading import Reading
from symeig.read.scope import Meaning, Origin
from symeig.read.scripts import exponent
from symeig.read.syntax import Node
from symeig.read.tokens import PRIME, Run, Token, is_bold, letter_of
from symeig.terms.counts import constant, is_natural, linear, total
from symeig.terms.operators import conj, derivative, sqrt
from symeig.terms.symbols import fresh
from symeig.terms.term import ONE, Term

_PRIMED = Token("SCRIPT", "^", (PRIME,))
_SQUARED = (Token("NUMBER", "2"),)
_DOTS = {r"\dot{": 1, r"\ddot{": 2}
_USUALLY_FUNCTIONS = frozenset(
    {"f", "g", "h", "p", "q", r"\ell", r"\phi", r"\varphi", r"\psi", r"\sigma", r"\Delta", r"\delta"}
)


@dataclass(frozen=True)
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
        if meaning.undefined and meaning.parameters:
            whole = moved(reading, reading.sizes.settled(whole), list(map(reading.sizes.settled, meaning.parameters)))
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
            raise Unread(f"`{self.meaning.name.look}` is a sequence, and has no derivative")
        variable = fresh(parameter, [symbol for other in others for symbol in other.symbols])
        return variable, self.at(reading, [*others[:place], variable, *others[place:]])

    def value(self, reading: Reading) -> Term:
        if not self.order:
            return self.at(reading, self.arguments)
        variable, body = self.opened(reading, 0)
        for _ in range(self.order - 1):
            body = derivative(body, variable)
        return derivative(body, variable, reading.sizes.settled(self.arguments[0]))


def declared(reading: Reading, node: Node) -> tuple[Meaning, list[Run], Run] | None:
    """What is known of the longest name that a factor starts with, its indices, and the scripts left over."""
    least = undeclared_reading(node)[0]
    for name, rest in readings(node):
        if name.below != least.below or len(name.above) < len(least.above):
            break
        for meaning, filling in reading.scope.find(name):
            plain = reading.scope.meanings.get(Name(name.base, name.below).key)
            is_power = bool(filling) and name.above == filling[-1] and not letters_in(name.above)
            is_power &= plain is not None and plain.whole.rows is plain.whole.columns
            if can_fill(reading, filling) and not is_power:
                if filling or not any(letter in reading.bound for letter in index_letters(Name(*least))):
                    return meaning, filling, rest
                if meaning.origin is Origin.DIRECTIVE:
                    raise Unread(f"`{name.look}` is declared as one symbol, but its script is summed over here")
    return None


def _arguments(reading: Reading, meaning: Meaning, written: Sequence[Node]) -> list[Term]:
    if len(written) != len(meaning.parameters):
        raise Unread(f"`{meaning.name.look}` is declared with {len(meaning.parameters)} arguments, not {len(written)}")
    arguments = []
    for parameter, node in zip(meaning.parameters, written, strict=True):
        with reading.letters_are("natural" if parameter.op == "natural" else reading.counting):
            argument = reading.value(node)
        if parameter.op == "natural":
            argument = step(reading, _tokens(node)) if not is_natural(argument) else total(argument)
            reading.steps |= dict.fromkeys(symbol for symbol in reading.free.values() if symbol in argument.symbols)
        arguments.append(reading.sizes.alike(parameter, argument)[1])
    return arguments


def _tokens(node: Node) -> Run:
    """A sum of numbers and letters, as tokens again."""
    signed = ((Token("SIGN", term.text or "+"), *term.parts) for term in node.parts)
    return tuple(Token(part.kind, part.text) for term in signed for part in term)


def call(reading: Reading, factors: Sequence[Node]) -> Call | None:
    """The declared name with which the factors start."""
    node, order = factors[0], 0
    if not node.is_name or (node.text in reading.bound and not node.script("_")):
        return None
    found = declared(reading, node)
    dots = next((dots for dots in _DOTS if node.text.startswith(dots)), None)
    if not found and dots and (found := declared(reading, node._replace(text=node.text[len(dots) : -1]))):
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
    while scripts[:1] == (_PRIMED,) and (is_of_one_number or meaning.whole.is_scalar):
        if primes_transpose and reading.takes_other_way(
            "with a prime as a transposition", is_fallback=True, is_fair=True
        ):
            break
        scripts, order = scripts[1:], order + 1
    if order and len(meaning.parameters) > 1:
        raise Unread(f"`{meaning.name.look}` has several arguments, so its derivative must name one")
    if has_group and (not scripts or len(factors[1].items) > 1 or factors[1].items[0].lone):
        written, after = factors[1].items, factors[1].scripts
        if not _may_be_factor(reading, meaning, written):
            return Call(meaning, filling, _arguments(reading, meaning, written), (*scripts, *after), 2, order)
    return Call(meaning, filling, _arguments(reading, meaning, meaning.arguments), scripts, 1, order)


def _may_be_factor(reading: Reading, meaning: Meaning, written: Sequence[Node]) -> bool:
    """Whether the bracket in A(x + y) multiplies a bare A, which means A(t)."""
    if len(written) > 1 or written[0].lone or meaning.whole.is_scalar:
        return False
    what = f"with the bracket after `{meaning.name.look}` as a factor"
    return reading.takes_other_way(what, is_fair=True, is_fallback=True)


def is_operator(name: Name, bracket: Node) -> bool:
    """Whether this is an expectation, a variance or the like, which is no function of its argument's value."""
    letter = letter_of(name.base)
    return (
        r"\mathbb" in name.base or letter.lower() in ("var", "cov", "pr") or (letter in "EPV" and bracket.text != "(")
    )


def _refuse_unknown_function(reading: Reading, name: Name, rest: Run, factors: Sequence[Node]) -> None:
    following = factors[1] if len(factors) > 1 and factors[1].is_bracket else None
    if (
        following is None
        or set(rest) - {_PRIMED}
        or (rest and not reading.scope.habits.writes_top and is_bold(name.base))
    ):
        return
    is_usual = letter_of(name.base) in _USUALLY_FUNCTIONS or factors[0].kind == "WORD"
    is_called = name.base in reading.scope.habits.called or r"\mathcal" in name.base or len(following.items) > 1
    if is_operator(name, following) or is_usual or is_called:
        raise Unread(f"the function `{name.look}` is not declared")


def _is_power(scripts: Run) -> bool:
    return bool(scripts) and scripts[0].text == "^" and scripts[0].inner[-1].kind == "NUMBER"


def name_value(reading: Reading, factors: Sequence[Node]) -> tuple[Term, Run, int]:
    """The value of the name with which the factors start, the scripts that act on it, and how many factors it is."""
    node = factors[0]
    if node.text in reading.bound and not node.script("_"):
        return reading.sizes.settled(reading.bound[node.text]), node.scripts, 1
    for length in (2, 1) if reading.scope.calls else ():
        *front, last = factors[:length]
        for kept in range(len(last.scripts), -1, -1):
            if term := reading.scope.calls.get((*front, last._replace(scripts=last.scripts[:kept]))):
                return term, last.scripts[kept:], len(front) + 1
    found = call(reading, factors)
    if found and reading.counting and found.meaning.origin is Origin.GUESS and found.meaning.whole.op == "real":
        del reading.used[found.meaning.name.key]
        found = None
    if found and reading.counting == "size" and linear(found.meaning.whole) is None and not found.filling:
        reading.doubt(f"`{found.meaning.name.look}` is both a real symbol and a size")
        del reading.used[found.meaning.name.key]
        return reading.scope.size(found.meaning.name), found.scripts, 1
    if found:
        whole = found.meaning.whole
        if whole.op == "natural" and not found.meaning.name.below:
            return free_index(reading, node.text, whole), found.scripts, 1
        if found.length == 1 and not found.scripts and len(factors) > 1 and factors[1].is_bracket:
            if found.meaning.origin is not Origin.DIRECTIVE:
                _refuse_unknown_function(reading, found.meaning.name, (), factors)
            elif node.text in reading.scope.habits.called and not found.meaning.parameters:
                reading.doubt(f"`{found.meaning.name.look}(…)` was read as a product; `let` can declare a function")
        return found.value(reading), found.scripts, found.length
    name, rest = undeclared_reading(node)
    if node.text.startswith(r"\bar{"):
        unbarred = node._replace(text=node.text.removeprefix(r"\bar{")[:-1])
        if (known := declared(reading, unbarred)) and known[0].whole.is_complex:
            value, scripts, length = name_value(reading, [unbarred, *factors[1:]])
            return conj(value), scripts, length
    if node.kind == "MACRO":
        raise Unread(f"the macro `{node.text}` is not defined")
    if not name.above and (square := reading.scope.meanings.get(Name(name.base, name.below, _SQUARED).key)):
        reading.used[square.name.key] = square
        halved, odd = divmod(constant(exponent(reading, rest[0].inner)) or 1, 2) if _is_power(rest) else (0, 1)
        return (sqrt(square.whole), rest, 1) if odd else (square.whole**halved, rest[1:], 1)
    if (value := implied_value(reading, name)) is not None:
        return value, rest, 1
    _refuse_unknown_function(reading, name, rest, factors)
    meaning, filling = guessed(reading, name)
    reading.used[meaning.name.key] = meaning
    return member(reading, meaning, filling, (), meaning.whole), rest, 1

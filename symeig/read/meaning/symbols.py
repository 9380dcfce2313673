"""The value of a name in a formula: a symbol, a member of a family, or a call of a function."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from symeig.core.counts import constant
from symeig.core.symbols import matrix
from symeig.core.term import ONE, Term
from symeig.operators.complex_parts.meaning import conj
from symeig.operators.roots.meaning import sqrt
from symeig.read.errors import Reused, Unread, undefined
from symeig.read.evidence.sorts import Sort, Weight
from symeig.read.evidence.usage import is_bracketed_pair
from symeig.read.meaning.calls import Call, call, declared
from symeig.read.meaning.declaring import new_meaning
from symeig.read.meaning.entries import as_logistic, is_activation
from symeig.read.meaning.fields import DAGGER, is_conjugating, is_variable, may_be_complex
from symeig.read.meaning.losses import is_loss
from symeig.read.meaning.members import free_index, member
from symeig.read.meaning.rates import TIME, rate_in_time, total_derivative, undotted
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.scripts import PSEUDOINVERSE, exponent, marks_pseudoinverse, speaks_of_pseudoinverses
from symeig.read.meaning.undeclared import implied_value, inferred, is_index, shape_of
from symeig.read.notation.chance import PLAIN_LETTERS, operator_name
from symeig.read.notation.events import is_event
from symeig.read.notation.names import Name, pattern, slots, undeclared_reading
from symeig.read.notation.syntax import Node, arguments_in
from symeig.read.notation.tokens import OPERATOR_WORDS, PLAIN, PRIMED, STAR, TOP, Run, Token, is_capital, letter_of
from symeig.read.prose.vocabulary import letters

_OF_CHANCE = ("random", "probabilit", "expect", "variance", "distribut", "mean", "stochastic", "noise")
_SQUARED = (Token("NUMBER", "2"),)
_STARRED = Token("SCRIPT", "^", (STAR,))


class Named(NamedTuple):
    value: Term
    scripts: Run  # left to act on the value
    length: int = 1  # how many factors it is written as


def is_operator(name: Name, bracket: Node) -> bool:
    """Whether this is an expectation, a variance or the like, which is no function of its argument's value."""
    letter = letter_of(name.base)
    return (
        r"\mathbb" in name.base or letter.lower() in ("var", "cov", "pr") or (letter in "EPV" and bracket.text != "(")
    )


def _is_called(reading: Reading, name: Name, rest: Run, factors: Sequence[Node]) -> bool:
    """Whether the bracket after a name that is no known function holds its arguments, and is not a factor."""
    sorts, letter = reading.scope.sorts, letter_of(name.base)
    if len(factors) < 2 or not factors[1].is_bracket or set(rest) - {PRIMED}:
        return False
    if sorts.has_commutators and factors[0].kind == "NAME" and is_bracketed_pair(factors[1]):
        return False
    if factors[0].kind == "WORD" or is_event(name) or is_operator(name, factors[1]) or len(factors[1].items) > 1:
        return True
    if any(
        part.text == name.base and bool(part.script("_")) == bool(name.below) for part in factors[1].parts[0].walk()
    ):
        return sorts.is_used(name, "call") and not sorts.is_used(name, "factor")  # pᵢ(1 − pⱼ), but f(f(x))
    is_usual = (letter in letters("function") or r"\mathcal" in name.base) and not sorts.is_used(name, "factor")
    return (
        is_usual or sorts.is_used(name, "call") or (is_loss(reading.scope, name) and not sorts.is_used(name, "factor"))
    )


def _unknown_function(reading: Reading, name: Name, factors: Sequence[Node]) -> Named:
    """A function of which nothing is known, so that what is proved of it holds for any."""
    scope, bracket, letter = reading.scope, factors[1], letter_of(name.base)
    is_functional = (
        letter in "Oo" or r"\mathcal{N}" in name.base or (letter in "EPV" and reading.speaks_of(*_OF_CHANCE))
    )
    is_functional |= letter in (r"\lambda", r"\sigma") and "".join(t.text for t in name.below) in ("min", "max")
    is_functional |= factors[0].kind == "WORD" and (not scope.has_prose or letter.lower() in letters("no_value"))
    is_functional = (is_functional or is_operator(name, bracket)) and not (is_event(name) and scope.has_prose)
    if is_functional or name.key in scope.meanings or name.key in reading.introduced:
        arguments = ", ".join("xyzuvw"[: len(bracket.items)])
        raise Unread(f"the function `{name.look}` is not declared", rf"let {name.look}({arguments}) \in \mathbb{{R}}")
    if len(bracket.items) == 1 and (logistic := as_logistic(reading, name)):
        reading.introduced[name.key] = logistic
        return name_value(reading, factors)
    values = [reading.sizes.settled(reading.value(item)) for item in arguments_in(bracket)]
    if is_lifted := len(values) == 1 and is_activation(reading, name) and not values[0].is_scalar:
        values = [matrix("•t", ONE, ONE)]
    for value in values:
        if value.op == "zeros" or (reading.sizes.may_be_one(value.rows) and not scope.sorts.has_arrays):
            reading.sizes.scalar(value)
    values = list(map(reading.sizes.settled, values))
    parameters = [
        value
        if is_variable(value) and values.count(value) == 1
        else matrix(
            f"•a{k}", *value.shape, complex=value.is_complex, look=rf"\xi_{{{k + 1}}}" if values[1:] else r"\xi"
        )
        for k, value in enumerate(values)
    ]
    sort = Sort("scalar", Weight.USE) if is_event(name) else Sort("scalar") if is_lifted else scope.sorts.of(name)
    if sort.weight is Weight.CONVENTION and scope.has_prose and is_loss(scope, name):
        sort = Sort("scalar")
    elif sort.weight is Weight.CONVENTION and (sort.shape != "matrix" or r"\mathcal" in name.base):
        sort = Sort("scalar" if all(value.is_scalar for value in values) else "column")
    family, filling = pattern(name, lambda letter: is_index(reading, letter))
    shape, is_complex = shape_of(reading, sort), may_be_complex(scope, name, sort)
    meaning = new_meaning(
        scope, family, filling, shape, Origin.INFERRED, parameters, arguments_in(bracket), is_complex=is_complex
    )
    reading.introduced[family.key] = replace(meaning, sort=sort)
    return name_value(reading, factors)


def meet_function(reading: Reading, factors: Sequence[Node]) -> None:
    """Bring in the function with which the factors start, if they start with a call of one that is new."""
    if len(factors) > 1 and operator_name(factors[0], factors[1]) and factors[0].text not in PLAIN_LETTERS:
        return
    if factors[0].kind == "NAME" and not call(reading, factors):
        name, rest = undeclared_reading(factors[0])
        if _is_called(reading, name, rest, factors):
            _unknown_function(reading, name, factors)


def _printed_call(reading: Reading, factors: Sequence[Node]) -> Named | None:
    for length in (2, 1):
        *front, last = factors[:length]
        for kept in range(len(last.scripts), -1, -1):
            if term := reading.scope.calls.get((*front, last._replace(scripts=last.scripts[:kept]))):
                return Named(term, last.scripts[kept:], len(front) + 1)
    return None


def _declared_value(reading: Reading, found: Call, factors: Sequence[Node]) -> Named | None:
    meaning = found.meaning
    counts = reading.counting or (meaning.name.base in reading.lessons.whole and not meaning.name.below)
    if counts and meaning.whole.op == "real" and not found.filling:
        if meaning.origin is Origin.INFERRED:  # here the letter is an index or a size after all
            del reading.used[meaning.name.key]
            return None
        if reading.counting == "size":
            reading.doubt(f"`{meaning.name.shown}` is both a real symbol and a size")
            return Named(reading.scope.size(meaning.name), found.scripts)
    if meaning.whole.op == "natural" and not meaning.name.below:
        return Named(free_index(reading, factors[0].text, meaning.whole), found.scripts)
    if not meaning.parameters and not found.scripts and len(factors) > 1 and factors[1].is_bracket:
        if meaning.origin is not Origin.DIRECTIVE:
            is_product = not meaning.whole.is_scalar and meaning.whole.columns is not ONE and len(factors[1].items) == 1
            if _is_called(reading, meaning.name, (), factors):
                if not is_product or not (lone := factors[1].items[0].lone) or reading.value(lone).is_scalar:
                    raise Reused(f"`{meaning.name.shown}` is both a symbol and a function", meaning.name.key)
                reading.doubt(f"`{meaning.name.shown}(…)` was read as a product", is_slight=True)
        elif reading.scope.sorts.is_used(meaning.name, "call") and (
            meaning.whole.is_scalar or factors[1].items[0].lone
        ):
            reading.doubt(f"`{meaning.name.shown}(…)` was read as a product; `let` can declare a function")
    return Named(found.value(reading), found.scripts, found.length)


def _is_complex(reading: Reading, factor: Node) -> bool:
    if known := declared(reading, factor):
        return known[0].whole.is_complex
    name = undeclared_reading(factor)[0]
    return may_be_complex(reading.scope, name, reading.scope.sorts.of(name))


def _conjugate(reading: Reading, factors: Sequence[Node]) -> Named | None:
    """A complex symbol under a bar, or with a star or a dagger."""
    factor, *rest = factors
    unbarred = factor._replace(text=factor.text.removeprefix(r"\bar{")[:-1])
    if factor.text.startswith(r"\bar{") and _is_complex(reading, unbarred):
        plain = name_value(reading, [unbarred, *rest])
        return plain._replace(value=conj(plain.value))
    later = tuple(script for script in factor.scripts if script.text == "^" and script.inner[0] in (STAR, DAGGER))
    unmarked = factor._replace(scripts=tuple(script for script in factor.scripts if script not in later))
    if later and is_conjugating(reading, later[0].inner[:1]) and _is_complex(reading, unmarked):
        plain = name_value(reading, [unmarked, *rest])
        parts = (Token("SCRIPT", "^", run) for s in later for run in (s.inner[:1], s.inner[1:]) if run)
        return plain._replace(scripts=(*parts, *plain.scripts))
    return None


def _root_of_square(reading: Reading, name: Name, rest: Run) -> Named | None:
    """σ and σ⁴, where only σ² is declared."""
    if name.above or not (square := reading.scope.meanings.get(Name(name.base, name.below, _SQUARED).key)):
        return None
    reading.used[square.name.key] = square
    is_power = bool(rest) and rest[0].text == "^" and rest[0].inner[-1].kind == "NUMBER"
    halved, odd = divmod(constant(exponent(reading, rest[0].inner)) or 1, 2) if is_power else (0, 1)
    return Named(sqrt(square.whole), rest) if odd else Named(square.whole**halved, rest[1:])


def _plainly_written(reading: Reading, factor: Node) -> Node | None:
    """A declared name without a subscript that only shows its shape, or a declared matrix with its star as a T."""
    if PLAIN[r"\times"] in factor.script("_"):
        unshaped = factor._replace(scripts=tuple(script for script in factor.scripts if script.text != "_"))
        return unshaped if declared(reading, unshaped) else None
    unstarred = factor._replace(scripts=tuple(s._replace(inner=(TOP,)) if s == _STARRED else s for s in factor.scripts))
    found = declared(reading, unstarred) if _STARRED in factor.scripts else None
    if not found or found[0].origin is not Origin.DIRECTIVE or found[0].holes or ONE in found[0].whole.shape:
        return None
    reading.doubt(f"the star on `{factor.text}` was read as a transposition; `let` can make it part of a name")
    return unstarred


def _pseudoinverse(reading: Reading, factors: Sequence[Node]) -> Named | None:
    """A⁺ or A†, unless the mark is part of a name, as in the x⁺ of an iteration and the P⁺ of a filter."""
    factor, scope = factors[0], reading.scope
    if not factor.scripts:
        return None
    marked = next((k for k, script in enumerate(factor.scripts) if marks_pseudoinverse(script)), None)
    if marked is not None and is_conjugating(reading, factor.scripts[marked].inner):
        marked = None if _is_complex(reading, factor._replace(scripts=factor.scripts[:marked])) else marked
    if marked is None or ((own := declared(reading, factor)) and set(own[0].name.above) & set(PSEUDOINVERSE)):
        return None
    later = tuple(script for script in factor.scripts[marked:] if script.text == "^")
    plain = factor._replace(scripts=tuple(script for script in factor.scripts if script not in later))
    known = declared(reading, plain)
    is_array = bool(known and known[0].origin is Origin.DIRECTIVE and not known[0].whole.is_scalar)
    if not (is_array or is_capital(factor.text)) or scope.sorts.is_used(Name(factor.text), "minus"):
        return None
    if scope.has_prose and not speaks_of_pseudoinverses(reading) and not (is_array and is_capital(factor.text)):
        return None
    if reading.takes_other_way("with the mark of a pseudoinverse as part of a name", is_fair=True, is_fallback=True):
        return None
    found = name_value(reading, [plain])
    return Named(found.value, (*found.scripts, *later))


def _undeclared_value(reading: Reading, factors: Sequence[Node]) -> Named:
    if conjugate := _conjugate(reading, factors):
        return conjugate
    if plain := _plainly_written(reading, factors[0]):
        return name_value(reading, [plain, *factors[1:]])
    if factors[0].kind == "MACRO":
        raise undefined(factors[0].text)
    name, rest = undeclared_reading(factors[0])
    if factors[0].kind == "WORD" and name.base in OPERATOR_WORDS and not _is_called(reading, name, rest, factors):
        raise Unread(f"symeig does not read this use of `{name.base}`")
    is_word = len(name.above) > 2 and all(token.kind == "NAME" for token in name.above) and not reading.scope.has_prose
    if is_word and reading.takes_other_way("with the letters of a superscript as a power", is_fair=True):
        name, rest = name._replace(above=()), (Token("SCRIPT", "^", name.above), *rest)
    if derived := _root_of_square(reading, name, rest):
        return derived
    is_call = len(factors) > 1 and len(factors[1].items if factors[1].is_bracket else ()) > 1
    if not (is_call or is_event(name)) and (value := implied_value(reading, name)) is not None:
        return Named(value, rest)
    if letter_of(name.base) == "O" and not rest and not name.below and factors[1:2] and factors[1].is_bracket:
        raise Unread("symeig does not read orders of magnitude; if `O` is a matrix, declare it")
    if _is_called(reading, name, rest, factors):
        return _unknown_function(reading, name, factors)
    meaning, filling = inferred(reading, name)
    reading.used[meaning.name.key] = meaning
    return Named(member(reading, meaning, filling, (), meaning.whole), rest)


def rate_of_defined(reading: Reading, node: Node) -> Named | None:
    """V̇, where V has an equation in symbols that vary."""
    if not node.text.startswith((r"\dot{", r"\ddot{")):
        return None
    scope, (name, rest) = reading.scope, undeclared_reading(node)
    if (
        len(slots(name.below)) == 2
        and Name(name.base).key != name.key
        and (whole := rate_of_defined(reading, node.bare))
    ):
        return Named(whole.value, node.scripts)
    own, plain, order = scope.meanings.get(name.key), name, 0
    while inner := undotted(plain):
        plain, order = inner, order + 1
    meaning = scope.meanings.get(plain.key)
    if (
        (own and (own.origin is Origin.DIRECTIVE or own.whole.op != "real" or own.whole.name in scope.mentioned))
        or not meaning
        or meaning.whole.op != "real"
    ):
        return None
    if meaning.whole.name not in scope.equations:
        return None
    value: Term | None = reading.sizes.settled(meaning.whole)
    time = scope.meanings.get(TIME.key)
    variable = time.whole if time and time.whole.op == "real" and time.whole.is_scalar else None
    for _ in range(order):
        value = rate_in_time(reading, value, variable) if value is not None else None
    if value is None or (value.is_symbol and value.name == scope.identifier(name)):
        return None
    reading.used[plain.key] = meaning
    return Named(value, rest)


def _along_motion(reading: Reading, found: Call, node: Node) -> Named | None:
    """V̇(x), where x varies and is not the time."""
    time = reading.scope.meanings.get(TIME.key)
    if not (found.order and undotted(Name(node.text))) or (time and time.whole in found.arguments):
        return None
    value: Term | None = reading.sizes.settled(found.at(reading, found.arguments))
    for _ in range(found.order):
        value = total_derivative(reading, value, TIME, None) if value is not None else None
    return None if value is None else Named(value, found.scripts, found.length)


def name_value(reading: Reading, factors: Sequence[Node]) -> Named:
    """The value of the name with which the factors start."""
    node = factors[0]
    if node.text in reading.bound and not node.script("_"):
        return Named(reading.sizes.settled(reading.bound[node.text]), node.scripts)
    if (
        (
            reading.counting in ("index", "size")
            and not node.scripts
            and (known := reading.scope.meanings.get(Name(node.text).key))
        )
        and known.origin is not Origin.DIRECTIVE
        and known.whole.op != "natural"
    ):  # here it counts, after all
        return _undeclared_value(reading, factors)
    if derived := rate_of_defined(reading, node) or _pseudoinverse(reading, factors):
        return derived
    named = _printed_call(reading, factors) if reading.scope.calls else None
    if not named and (found := call(reading, factors)):
        named = _along_motion(reading, found, node) or _declared_value(reading, found, factors)
    return named or _undeclared_value(reading, factors)

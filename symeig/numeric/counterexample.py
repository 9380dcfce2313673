"""An exact instance that meets every hypothesis and breaks a claim."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from symeig.core.building import HALF, IMAGINARY_UNIT, add, block, delta, literal, multiply, number, power, zeros
from symeig.core.errors import Unsupported
from symeig.core.limits import check_time
from symeig.core.outcomes import is_random_symbol
from symeig.core.signatures import RELATIONS
from symeig.core.substitution import Lambda, rebuild, substitute
from symeig.core.symbols import fresh
from symeig.core.term import ONE, Formula, Term, make
from symeig.numeric.arithmetic import FALSE, NO_VALUE, Array
from symeig.numeric.degrees import inputs
from symeig.numeric.distributions import Distribution, distributions
from symeig.numeric.evaluation import NUMBERS, Scope
from symeig.numeric.exact import EXACT
from symeig.numeric.functions import HELPER, Recurrence
from symeig.numeric.recurrences import Diverges
from symeig.numeric.scalars import Complex, Interval, Scalar, Surd, Undefined, is_enclosure, sign
from symeig.numeric.truth import cases, truth


@dataclass(frozen=True, eq=False)
class Counterexample:
    """Values that meet every hypothesis and break a claim, confirmed without rounding.

    >>> from symeig import eq, scalar
    >>> from symeig.numeric import Instances
    >>> x = scalar("x")
    >>> Instances([x > 0]).refute(eq(x + x, x)).values()
    {'x': 1}
    >>> found = Instances([x > 0, scalar("y") > 2]).refute(eq(x + x, x))
    >>> list(found.assignment), list(found.relevant)
    ([x, y], [x])
    """

    assignment: Mapping[Term, Term | Lambda]  # closed and exact; a recursion with no closed form has its first terms
    sides: tuple[Term, Term] | None = None
    approximate: bool = False  # whether `sides` are rounded decimals
    bystanders: frozenset[str] = frozenset()  # the names of the symbols that nothing links to the claim
    diverges: bool = False  # whether the claim fails as a series has no sum
    distributions: tuple[Distribution, ...] = ()  # of the random symbols, which are not in the assignment

    @property
    def relevant(self) -> dict[Term, Term | Lambda]:
        """The assignment of the symbols in the claim, and in the hypotheses linked to it."""
        return {symbol: value for symbol, value in self.assignment.items() if symbol.name not in self.bystanders}

    def values(self) -> dict[str, Any]:
        """The assignment as exact SymPy values, by name. A function that SymPy has no form for stays as it is."""
        import sympy

        def exported(value: Term | Lambda, is_scalar: bool) -> Any:
            if isinstance(value, Lambda):
                try:
                    return sympy.Lambda(tuple(parameter.sympy() for parameter in value.parameters), value.body.sympy())
                except Unsupported:
                    return value
            if value.op == "block" and all(entry.is_scalar for entry in value.args):
                return sympy.ImmutableMatrix(*value.data, [exported(entry, True) for entry in value.args])
            result = value.sympy().doit()
            if isinstance(result, sympy.MatrixExpr):
                return result.as_explicit()
            return result if is_scalar or not value.is_scalar else sympy.ImmutableMatrix([[result]])

        found = {symbol.name: exported(value, symbol.is_scalar) for symbol, value in self.assignment.items()}
        found |= {distribution.name: distribution.values() for distribution in self.distributions}
        wholes = [name[3:-1] for name in found if name.startswith("Re(") and f"Im{name[2:]}" in found]
        return {name: found[f"Re({name})"] + sympy.I * found[f"Im({name})"] for name in wholes} | found


def _scalar_term(x: Scalar) -> Term:
    check_time()
    if type(x) is Complex:
        real, imaginary = _scalar_term(x.real), multiply(_scalar_term(x.imag), IMAGINARY_UNIT)
        return real if x.imag == 0 else imaginary if x.real == 0 else real + imaginary
    if type(x) is Surd:
        roots = ((number(w), power(d, HALF)) if d > 1 else (number(w),) for d, w in sorted(x.roots.items()))
        return add(
            *(multiply(*(factors[1:] if factors[1:] and factors[0] is number(1) else factors)) for factors in roots)
        )
    if type(x) is Interval:
        return number(Fraction(f"{float(x):.6g}") if sign(x) else 0)
    return number(x)


def _array_term(array: Array) -> Term:
    return _scalar_term(array.item()) if array.size == 1 else block([list(map(_scalar_term, row)) for row in array])


def _is_zero(term: Term) -> bool:
    return term.op == "zeros" or literal(term) == 0 or (term.op == "block" and all(map(_is_zero, term.args)))


def _tidied(term: Term) -> Term:
    """The term without the zeros and ones among its own arguments that change nothing."""
    match term.op, term.args:
        case "mul" | "dot", factors if any(map(_is_zero, factors)):
            return zeros(*term.shape)
        case "neg" | "part" | "transpose" | "div", (whole, *_) if _is_zero(whole):
            return zeros(*term.shape)
        case "add", summands:
            return add(*[x for x in summands if not _is_zero(x)] or summands[:1])
        case "mul", factors:
            weight = prod(value for x in factors if (value := literal(x)) is not None)
            rest = [x for x in factors if literal(x) is None and x.op != "identity"]
            if rest and (product := multiply(*rest)).shape == term.shape:
                return product if weight == 1 else -product if weight == -1 else multiply(number(weight), *rest)
        case op, (argument,) if _is_zero(argument) and (at_zero := NUMBERS[op].at_zero):
            return at_zero(argument)
        case "power", (base, _) if base is ONE:
            return ONE
    return term


def _plainly_named(function: Lambda) -> Lambda:
    """The function with a letter for each parameter whose name was made up."""
    parameters = list(function.parameters)
    for place, old in enumerate(parameters):
        if old.name.startswith(HELPER):
            letter = "k" if old.op != "real" else "t" if old.is_scalar else "z"
            parameters[place] = fresh(make(old.op, old.args, (letter, None)), parameters)
    return Lambda(tuple(parameters), substitute(function.body, dict(zip(function.parameters, parameters, strict=True))))


def _folded(term: Term) -> Term:
    """The term with each constant part that has an exact value replaced by it."""
    if term.is_symbol or not term.args:
        return term
    if not term.symbols:
        with suppress(*NO_VALUE):
            if not any(map(is_enclosure, (value := Scope(EXACT, {})(term)).flat)):
                return _array_term(value)
    return _tidied(rebuild(term, tuple(map(_folded, term.args))))


class _Writer:
    """Turns the values of a scope into closed terms."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.done: dict[Term, Term | Lambda] = {}

    def __call__(self, symbol: Term) -> Term | Lambda:
        if symbol not in self.done:
            self.done[symbol] = self._written(symbol)
        return self.done[symbol]

    def closed(self, term: Term, symbols: Sequence[Term]) -> Term:
        return _folded(substitute(term, {symbol: self(symbol) for symbol in symbols}))

    def _written(self, symbol: Term) -> Term | Lambda:
        meaning = self.scope.lookup(symbol)
        if isinstance(meaning, Recurrence):
            values = self.scope.outermost.known.get(meaning) or [meaning.value(self.scope.outermost, 0)]
            terms = (delta(meaning.step, k) * self.exact(x) for k, x in enumerate(values))
            return _plainly_named(Lambda((meaning.step,), _folded(add(*terms))))
        if isinstance(meaning, Lambda):
            parameters = tuple(self.closed(p, inputs(p)[1:]) for p in meaning.parameters)
            sizes = [size for p in meaning.parameters for size in inputs(p)[1:]]
            return _plainly_named(Lambda(parameters, self.closed(meaning.body, [*sizes, *inputs(meaning)])))
        value = self.scope(symbol)
        if type(meaning) is Term and any(map(is_enclosure, value.flat)):
            return self.closed(meaning, inputs(meaning))
        return self.exact(value)

    def exact(self, value: Array) -> Term:
        if any(map(is_enclosure, value.flat)):
            raise Undefined
        return _array_term(value)


def counterexample(
    scope: Scope, symbols: Sequence[Term], conclusion: Formula, linked: Sequence[Term]
) -> Counterexample:
    """The exact scope, in which the conclusion is false, written out. Raises `Undefined` if no terms express it."""
    write = _Writer(scope)
    ordered = sorted(symbols, key=lambda symbol: symbol.op != "size")
    assignment = {symbol: write(symbol) for symbol in ordered if not is_random_symbol(symbol)}
    chance = tuple(distributions(scope, [*filter(is_random_symbol, ordered)], write.exact))
    bystanders = frozenset(symbol.name for symbol in symbols) - {symbol.name for symbol in linked}
    for inner, atom in cases(scope, conclusion):
        if atom.op in RELATIONS and truth(inner, atom) == FALSE:
            try:
                left, right = map(inner, atom.args)
            except Diverges:
                return Counterexample(assignment, bystanders=bystanders, distributions=chance, diverges=True)
            is_rounded = any(map(is_enclosure, (*left.flat, *right.flat)))
            return Counterexample(
                assignment, (_array_term(left), _array_term(right)), is_rounded, bystanders, distributions=chance
            )
    return Counterexample(assignment, bystanders=bystanders, distributions=chance)

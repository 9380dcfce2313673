"""Products of densities, exponentials, roots and determinants, by their logarithms."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from symeig.core.building import ZERO, multiply, node
from symeig.core.definitions import exposed
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda, apart_from, rebuild
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Rejected, Theorem
from symeig.kernel.logic import detach, generalise, restate
from symeig.operators.determinants.meaning import det, is_determinant
from symeig.operators.exponentials.lemmas import exp_of_sum
from symeig.operators.exponentials.meaning import exp, log
from symeig.operators.exponentials.search import by_combining_logs
from symeig.operators.roots.meaning import sqrt
from symeig.search import Search
from symeig.search.context import Context
from symeig.search.derived import by_algebra, chained, congruent, flipped, instance, with_argument
from symeig.search.lemmas import a, b, lemma, proves_lemma
from symeig.search.tables import Stage, tactic

_PROPERTIES = ("positive_definite", "invertible", "ne")  # the only facts that the laws of determinants need
_ROUNDS = 3  # a density gives way to logarithms, which give way to others


def unfolded(x: Term, mean: Term, spread: Term) -> Theorem:
    return instance("normal_density", x=x, y=mean, A=spread)


def is_positive(*arguments: Term) -> Theorem:
    return _sign_of(unfolded(*arguments))


def _exponent(equation: Theorem) -> Term:
    return equation.conclusion.args[1].args[0]


def _sign_of(equation: Theorem) -> Theorem:
    """What is equal to an exponential is positive."""
    exponential = equation.conclusion.args[1]
    return with_argument(
        restate(instance("exp_tangent", 0, a=exponential.args[-1]), exponential > 0), 0, flipped(equation)
    )


def _searched(formula: Formula) -> Theorem:
    if (theorem := Search(formula, [()]).run(0, 1, 2)) is None:
        raise Rejected(f"no proof of `{formula}` was found")
    return theorem


@proves_lemma
def quotient_of_exponentials() -> Theorem:
    return _searched(eq(exp(a) / exp(b), exp(a - b)))


@proves_lemma
def root_of_exponential() -> Theorem:
    half = exp(a / 2)
    root = detach(instance(lemma("absolute_of_nonnegative"), a=half), _searched(half >= 0))
    return chained(congruent(sqrt, by_algebra(eq(exp(a), half.T * half), exp_of_sum(a / 2, a / 2))), root)


def _with_part(term: Term, k: int, part: Term) -> Term:
    return rebuild(term, (*term.args[:k], part, *term.args[k + 1 :]))


class Exponents:
    """Writes products of positive factors as exponentials, and keeps the signs of what it takes logarithms of."""

    def __init__(self, context: Context, effort: int) -> None:
        self.context, self.effort, self.signs = context, effort, list[Theorem]()
        self._found: dict[Term, Theorem | None] = {}

    def __call__(self, term: Term) -> Theorem | None:
        """term = exp(…)"""
        if term not in self._found:
            self._found[term] = self._written(term)
        return self._found[term]

    def _written(self, term: Term) -> Theorem | None:
        if found := self._by_form(exposed(term)):
            return restate(found, eq(term, found.conclusion.args[1]))
        if (sign := self.context.prove(term > 0, self.effort)) is None:
            return None
        self.signs.append(sign)
        return flipped(detach(instance("logarithm", 1, a=term), sign))

    def _inside(self, term: Term, places: int) -> tuple[Theorem, list[Term]] | None:
        """The term with its first arguments as exponentials, and their exponents."""
        equation, exponents = by_algebra(eq(term, term)), []
        for k in range(places):
            if (part := self(term.args[k])) is None:
                return None
            equation = chained(equation, congruent(partial(_with_part, equation.conclusion.args[1], k), part))
            exponents.append(_exponent(part))
        return equation, exponents

    def _as(self, term: Term, other: Term) -> Theorem | None:
        """By way of another form of the term."""
        if other is term or (rest := self(other)) is None:
            return None
        signs = [*self.signs, *(each for each in self.context.theorems if each.conclusion.op in _PROPERTIES)]
        equal = self.context.with_theorems(signs, "logarithms").prove(eq(term, other), 1)
        return equal and chained(equal, rest)

    def _by_form(self, term: Term) -> Theorem | None:
        match term.op, term.args:
            case "number", _ if term is ONE:
                return by_algebra(eq(ONE, exp(ZERO)), (-1, instance("exp_sum", 0, n=1)))
            case "density", _:
                return unfolded(*term.args)
            case "exp", _:
                return by_algebra(eq(term, term))
            case "mul", (first, *others) if all(factor.is_scalar for factor in term.args):
                pair = node("mul", first, multiply(*others))
                if found := self._inside(pair, 2):
                    return chained(by_algebra(eq(term, pair)), found[0], flipped(exp_of_sum(*found[1])))
            case "div", _ if found := self._inside(term, 2):
                return chained(found[0], instance(lemma("quotient_of_exponentials"), a=found[1][0], b=found[1][1]))
            case "product", _:
                return self._of_product(*apart_from(term, self.context.symbols).args)
            case "inverse", (inner,):
                return self._as(term, 1 / inner)
            case "sqrt", _ if found := self._inside(term, 1):
                return chained(found[0], instance(lemma("root_of_exponential"), a=found[1][0]))
            case "power", (_, exponent) if found := self._inside(term, 1):
                (inner,) = found[1]
                power = detach(instance("real_power", a=exp(inner), b=exponent), instance("exp_tangent", 0, a=inner))
                return chained(
                    found[0], power, congruent(lambda t: exp(multiply(exponent, t)), instance("logarithm", 0, a=inner))
                )
            case _, (square,) if is_determinant(term):
                if (inverse := exposed(square)).op == "inverse" and (other := self(det(inverse.args[0]))):
                    self.signs.append(_sign_of(other))
                return self._as(term, _drawn_out(exposed(square)))
        return None

    def _of_product(self, i: Term, factor: Term) -> Theorem | None:
        if (each := self(factor)) is None:
            return None
        each = chained(each, congruent(exp, self.opened(_exponent(each))))
        whole = congruent(partial(node, "product", i), generalise(i, each))
        return chained(whole, instance("finite_products", 1, f=Lambda((i,), _exponent(each))))

    def logarithm(self, term: Term) -> Theorem | None:
        """log(term) = …, if that takes it apart."""
        if (found := self(term)) is None or (exponent := _exponent(found)) is log(term):
            return None
        return chained(congruent(log, found), instance("logarithm", 0, a=exponent))

    def opened(self, term: Term) -> Theorem:
        """The term is equal to one with its logarithms taken apart."""
        equation = by_algebra(eq(term, term))
        for _ in range(_ROUNDS):
            before = equation.conclusion.args[1]
            for part in dict.fromkeys(_logs_in(before)):
                if apart := self.logarithm(part.args[0]):
                    equation = chained(equation, congruent(partial(_put, equation.conclusion.args[1], part), apart))
            if equation.conclusion.args[1] is before:
                break
        return equation


def _drawn_out(square: Term) -> Term:
    """The determinant of a multiple, an inverse or a Kronecker product, from those of its parts."""
    match square.op, square.args:
        case _ if square.is_scalar:
            return square
        case "inverse", (inner,):
            return 1 / det(inner)
        case "identity", _:
            return ONE
        case "kronecker", (left, right) if left.rows is left.columns:
            return det(left) ** right.rows * det(right) ** left.rows
        case "mul", factors if any(factor.is_scalar for factor in factors):
            scale, rest = (multiply(*(f for f in factors if f.is_scalar == is_so)) for is_so in (True, False))
            return scale**square.rows * det(rest)
    return det(square)


def _is_open(term: Term) -> bool:
    return term.op in ("add", "neg", "div", "mul") and all(arg.is_scalar for arg in term.args)


def _logs_in(term: Term) -> Iterator[Term]:
    """Those among the summands, and among their factors."""
    if (term := exposed(term)).op == "log":
        yield term
    for arg in term.args[: 1 if term.op == "div" else None] if _is_open(term) else ():
        yield from _logs_in(arg)


def _put(term: Term, old: Term | None, new: Term) -> Term:
    """One of those logarithms, or each, gives way to another term."""
    if next(_logs_in(term), None) is None:
        return term
    if (term := exposed(term)).op == "log":
        return new if old in (None, term) else term
    places = 1 if term.op == "div" else len(term.args)
    return rebuild(term, (*(_put(arg, old, new) for arg in term.args[:places]), *term.args[places:]))


def without_logs(term: Term) -> Term:
    return _put(term, None, ZERO)


def _equal_sums(exponents: Exponents, one: Term, other: Term, effort: int) -> Theorem | None:
    """Two sums are equal if their logarithms are, and their other terms."""
    left, right = map(exponents.opened, (one, other))
    gap, context = right.conclusion.args[1] - left.conclusion.args[1], exponents.context
    with suppress(Rejected):
        return by_algebra(eq(one, other), left, (-1, right))
    forms = without_logs(gap)
    logs, inner = eq(0, gap - forms), context.knowing(*exponents.signs, move="logarithms")
    second = context.with_theorems(()).prove(logs, 0) or inner.prove(logs, 0) or by_combining_logs(inner, logs, effort)
    first = second and (context.with_theorems(()).prove(eq(0, forms), 0) or inner.prove(eq(0, forms), effort))
    return first and second and by_algebra(eq(one, other), first, second, left, (-1, right))


def _factors(term: Term, exponents: Exponents) -> tuple[Term, Term]:
    """The part of a product that is not seen to be positive, and the part that is."""
    if exponents(term):
        return ONE, term
    if (term := exposed(term)).op in ("mul", "div") and _is_open(term):
        rest, positive = zip(*(_factors(arg, exponents) for arg in term.args), strict=True)
        return rebuild(term, rest), rebuild(term, positive)
    return term, ONE


def _is_like_a_density(goal: Formula) -> bool:
    ops = {"volume" if is_determinant(term) else term.op for term in subterms(goal)}
    is_written_out = not ops.isdisjoint(("volume", "pi")) and not ops.isdisjoint(("exp", "log"))
    is_written_out |= any(
        term.op == "log" and exposed(term.args[0]).op in ("div", "product") for term in subterms(goal)
    )
    return "integral" not in ops and ("density" in ops or is_written_out)


@tactic("eq", Stage.RECAST, 25)
def by_exponents(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Two products of densities are equal if their quadratic forms are, and their determinants."""
    if not goal.args[0].is_scalar or "logarithms" in context.done or not _is_like_a_density(goal):
        return None
    exponents = Exponents(context, effort - 1)
    if any(next(_logs_in(side), None) for side in goal.args):
        return _equal_sums(exponents, goal.args[0], goal.args[1], effort)
    (first, one), (second, other) = (_factors(side, exponents) for side in goal.args)
    if not ((left := exponents(one)) and (right := exponents(other))):
        return None
    alike = context.knowing(move="logarithms").prove(eq(first, second), effort - 1)
    equal = alike and _equal_sums(exponents, _exponent(left), _exponent(right), effort)
    if not (alike and equal):
        return None
    with suppress(Rejected):
        return by_algebra(goal, (first, chained(left, congruent(exp, equal), flipped(right))), (other, alike))
    return None

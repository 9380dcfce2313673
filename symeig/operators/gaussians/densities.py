"""Products of normal densities, by their logarithms, and integrals against them."""

from collections.abc import Iterator
from functools import partial

from symeig.core.building import ZERO, add, derivative, multiply, zeros
from symeig.core.definitions import exposed
from symeig.core.formulas import eq
from symeig.core.substitution import apart_from, rebuild
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Rejected, Theorem
from symeig.kernel.calculus import worked_out
from symeig.kernel.logic import conjunct, detach, generalise, restate
from symeig.operators.determinants.meaning import det
from symeig.operators.exponentials.lemmas import exp_of_sum
from symeig.operators.exponentials.meaning import exp, log
from symeig.operators.exponentials.search import by_combining_logs
from symeig.operators.gaussians.meaning import gaussian_density, log_density
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.moments import by_law
from symeig.operators.roots.meaning import sqrt
from symeig.search import Search
from symeig.search.context import Context
from symeig.search.derived import by_algebra, chained, congruent, flipped, instance, with_argument
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import a, b, lemma, proves_lemma
from symeig.search.tables import ATOMS, SIGNS, Atoms, Moment, Stage, source, tactic


def _unfolded(x: Term, mean: Term, spread: Term) -> Theorem:
    return instance("normal_density", x=x, y=mean, A=spread)


def _is_positive(*arguments: Term) -> Theorem:
    exponential = (unfolded := _unfolded(*arguments)).conclusion.args[1]
    return with_argument(
        restate(instance("exp_tangent", 0, a=exponential.args[-1]), exponential > 0), 0, flipped(unfolded)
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


class _Exponents:
    """Writes products of positive factors as exponentials, and keeps the signs of what it takes logarithms of."""

    def __init__(self, context: Context, effort: int) -> None:
        self.context, self.effort, self.signs = context, effort, list[Theorem]()

    def __call__(self, term: Term) -> Theorem | None:
        """term = exp(…)"""
        if found := self._by_form(exposed(term)) if term.symbols else None:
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
            exponents.append(part.conclusion.args[1].args[0])
        return equation, exponents

    def _by_form(self, term: Term) -> Theorem | None:
        match term.op, term.args:
            case "density", _:
                if (sign := self.context.prove(det(term.args[2]) > 0, self.effort)) is None:
                    return None
                self.signs.append(sign)
                return _unfolded(*term.args)
            case "exp", _:
                return by_algebra(eq(term, term))
            case "mul", factors if all(factor.is_scalar for factor in factors):
                fixed, others = ([f for f in factors if bool(f.symbols) == is_open] for is_open in (False, True))
                pair = multiply(*fixed or others[:1]), multiply(*others[not fixed :])
                if found := self._inside(multiply(*pair), 2):
                    return chained(by_algebra(eq(term, multiply(*pair))), found[0], flipped(exp_of_sum(*found[1])))
            case "div", _ if found := self._inside(term, 2):
                return chained(found[0], instance(lemma("quotient_of_exponentials"), a=found[1][0], b=found[1][1]))
            case "sqrt", _ if found := self._inside(term, 1):
                return chained(found[0], instance(lemma("root_of_exponential"), a=found[1][0]))
            case "power", (_, exponent) if found := self._inside(term, 1):
                (inner,) = found[1]
                power = detach(instance("real_power", a=exp(inner), b=exponent), instance("exp_tangent", 0, a=inner))
                return chained(
                    found[0], power, congruent(lambda t: exp(multiply(exponent, t)), instance("logarithm", 0, a=inner))
                )
            case _, (square,) if term is det(square) and square.op == "mul":
                scale, rest = (multiply(*(f for f in square.args if f.is_scalar == is_so)) for is_so in (True, False))
                drawn_out = multiply(scale**square.rows, det(rest))
                equal = rest is not square and self.context.with_theorems(()).prove(eq(term, drawn_out), 1)
                return chained(equal, rest_of) if equal and (rest_of := self(drawn_out)) else None
        return None


def _without_logs(term: Term) -> Term:
    """Logarithms among the summands, and among their factors, become zero."""
    if term.op == "log":
        return ZERO
    is_open = term.op in ("add", "neg", "div", "mul") and all(arg.is_scalar for arg in term.args)
    places = 1 if term.op == "div" else len(term.args)
    return rebuild(term, (*map(_without_logs, term.args[:places]), *term.args[places:])) if is_open else term


def _has_density(term: Term) -> bool:
    return any(part.op == "density" for part in subterms(term))


@tactic("eq", Stage.RECAST, 45)
def by_exponents(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Two products of densities are equal if their quadratic forms are, and their determinants."""
    if not goal.args[0].is_scalar or not _has_density(goal) or any(t.op == "integral" for t in subterms(goal)):
        return None
    exponents = _Exponents(context, effort - 1)
    if not ((left := exponents(goal.args[0])) and (right := exponents(goal.args[1]))):
        return None
    one, other = (side.conclusion.args[1].args[0] for side in (left, right))
    forms = _without_logs(other - one)
    logs, inner = eq(0, other - one - forms), context.knowing(*exponents.signs)
    if (second := context.with_theorems(()).prove(logs, 0) or by_combining_logs(inner, logs, effort)) is None:
        return None
    first = context.prove(eq(0, forms), effort)
    return first and chained(left, congruent(exp, by_algebra(eq(one, other), first, second)), flipped(right))


def _bell(context: Context, body: Term, x: Term, effort: int) -> tuple[Term, Term] | None:
    """The mean and the covariance of the density in x that the body is a multiple of."""
    factors = [f for f in (body.args if body.op == "mul" else (body,)) if x in f.symbols]
    if (
        not factors
        or any(factor.op not in ("density", "exp") for factor in factors)
        or (factors[0].args[0] is x and len(factors) == 1)
    ):
        return None
    if len(factors) == 1 and all(part.op == "block" for part in factors[0].args) and factors[0].op == "density":
        points, means, spreads = (part.args for part in factors[0].args)
        if x not in points or (len(points), len(means), len(spreads)) != (2, 2, 4):
            return None
        k = points.index(x)
        gain = multiply(spreads[k + 1], spreads[3 - 3 * k].I)
        return means[k] + multiply(gain, points[1 - k] - means[1 - k]), spreads[3 * k] - multiply(gain, spreads[2 - k])
    exponent = add(*(_without_logs(log_density(*f.args)) if f.op == "density" else f.args[0] for f in factors))
    origin, in_force = zeros(*x.shape), EquationSet(context, eq(x, x), 0)
    slope, curve = (worked_out(derivative(f, x, origin))[0] for f in (exponent, derivative(exponent, x)))
    spread = in_force.reduced(-curve).I
    return multiply(spread, in_force.reduced(slope)), spread


@tactic("eq", Stage.RECAST, 44)
def by_completing_the_square(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """∫ f dx = c, since f is c times a density."""
    for whole, value in (goal.args, goal.args[::-1]):
        if whole.op != "integral" or not whole.is_scalar:
            continue
        x, body = apart_from(whole, goal.symbols | context.symbols).args
        if x.columns is not ONE or (bell := _bell(context, body, x, effort)) is None:
            continue
        law = instance("gaussian_integral", y=bell[0], A=bell[1])
        product = eq(body, multiply(value, gaussian_density(x, *bell)))
        inner = context.knowing(definite) if (definite := context.prove(law.conclusion.args[0], effort)) else None
        if inner and definite and (equal := by_exponents(inner, product, effort)):
            scaled = congruent(partial(integral, variable=x), generalise(x, equal))
            sign = 1 if whole is goal.args[0] else -1
            return by_algebra(goal, (sign, scaled), (sign * value, conjunct(detach(law, definite), 0)))
    return None


@source(Moment.BEFORE_ATOMS)
def facts_of_densities(in_force: EquationSet) -> Iterator[Known]:
    """Their logarithms, and their first moments."""
    atoms = in_force.atoms
    for atom, ports in list(atoms) if any(atom.op == "density" for atom, _ in atoms) else ():
        if atom.op == "log" and atom.args[0].op == "density":
            exponent = log_density(*atom.args[0].args)
            logarithm = chained(congruent(log, _unfolded(*atom.args[0].args)), instance("logarithm", 0, a=exponent))
            yield known(logarithm, ports)
        variables = {term.args[0] for term, _ in atoms if term.op == "integral"}
        if atom.op == "density" and (moving := [k for k in (0, 1) if atom.args[k] in variables]):
            x, mean, spread = atom.args[moving[0]], atom.args[1 - moving[0]], atom.args[2]
            law = instance("gaussian_integral", y=mean, A=spread)
            if x not in law.conclusion.symbols and (found := by_law(in_force.context, law, in_force.effort)):
                yield from (known(conjunct(found, place), ports) for place in range(3))


def _density_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    """Its exponential splits into many atoms, so the formula is a last resort."""
    if in_force.effort > 1 and all(other.op != "integral" for other, _ in in_force.atoms):
        yield known(_unfolded(*atom.args))


ATOMS.add(density=Atoms(_density_facts, lambda _, atom: [known(_is_positive(*atom.args))]))
SIGNS.add(density=lambda _, *arguments: (True, lambda: _is_positive(*arguments)))

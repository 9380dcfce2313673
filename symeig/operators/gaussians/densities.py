"""What is known of normal densities, and integrals against them."""

from collections.abc import Iterator
from functools import partial

from symeig.core.building import add, derivative, multiply, zeros
from symeig.core.formulas import eq
from symeig.core.substitution import apart_from
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.calculus import worked_out
from symeig.kernel.logic import conjunct, detach, generalise
from symeig.operators.gaussians.exponents import Exponents, by_exponents, is_positive, unfolded, without_logs
from symeig.operators.gaussians.meaning import gaussian_density, log_density
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.moments import by_law
from symeig.search.context import Context
from symeig.search.derived import by_algebra, congruent, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.tables import ATOMS, SIGNS, Atoms, Moment, Stage, source, tactic


def _bell(context: Context, body: Term, x: Term, effort: int) -> tuple[Term, Term] | None:
    """The mean and the covariance of the density in x that the body is a multiple of."""
    factors = [f for f in (body.args if body.op == "mul" else (body,)) if x in f.symbols]
    factors = [each for f in factors for each in ([f.args[0]] * 2 if f.op == "power" and f is f.args[0] ** 2 else [f])]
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
    exponent = add(*(without_logs(log_density(*f.args)) if f.op == "density" else f.args[0] for f in factors))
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
        is_of_density = atom.op == "log" and any(part.op == "density" for part in subterms(atom))
        if is_of_density and (logarithm := Exponents(in_force.context, -1).logarithm(atom.args[0])):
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
        yield known(unfolded(*atom.args))


ATOMS.add(density=Atoms(_density_facts, lambda _, atom: [known(is_positive(*atom.args))]))
SIGNS.add(density=lambda _, *arguments: (True, lambda: is_positive(*arguments)))

"""What is known of exponentials and logarithms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import factorial, lcm

from symeig.core.building import ZERO, add, identity, number, sum_over, zeros
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda
from symeig.core.symbols import scalar
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import detach, generalise, specialise
from symeig.kernel.normal_form import Normaliser
from symeig.operators.exponentials import monotonicity  # noqa: F401
from symeig.operators.exponentials.lemmas import logarithm_of
from symeig.operators.exponentials.meaning import exp, log
from symeig.operators.exponentials.powers import commuting, through
from symeig.operators.exponentials.uniqueness import by_exponential_factor
from symeig.search.context import Context
from symeig.search.derived import applied, by_algebra, chained, congruent, flipped, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, by_lemma, known
from symeig.search.lemmas import lemma
from symeig.search.order import signs
from symeig.search.rewrite.cuts import cuts_for
from symeig.search.rewrite.words import halves_of
from symeig.search.tables import ATOMS, SIGNS, Atoms, tactic
from symeig.search.tactics.equations import by_rewriting
from symeig.search.tactics.sharing import expansion_size


def _nilpotent(in_force: EquationSet, argument: Term) -> Theorem | None:
    """If a power vanishes the series ends, as a differential equation shows."""
    context, zero = in_force.context, zeros(*argument.shape)
    if in_force.effort < 1 or "uniqueness" in context.done or expansion_size(argument) > 8:
        return None
    order = next((k for k in range(2, 6) if in_force.follows(argument**k, zero)), None)
    if order is None:
        return None
    t = context.fresh(scalar("t"), argument, in_force.goal)
    series = add(*((t * argument) ** k / factorial(k) for k in range(order)))
    general = by_exponential_factor(context, eq(exp(t * argument), series), in_force.effort, t)
    return general and specialise(generalise(t, general), ONE)


def exp_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (argument,) = atom.args
    size, words = argument.rows, in_force.words(argument)
    if in_force.follows(argument, zeros(*argument.shape)):
        yield from through(in_force, argument, exp, instance("exp_sum", 0, n=size))
    elif words and not argument.is_scalar and all(word.letters == (identity(size),) for word in words):
        scale = add(*(word.scale for word in words))
        yield from through(in_force, argument, exp, instance("exp_intertwines", 1, a=scale, n=size))
    elif not argument.is_scalar and (entries := in_force.diagonal_of(argument)) is not None:
        yield from through(in_force, argument, exp, instance(lemma("exp_of_diagonal"), x=entries))
    elif argument.op == "log" and (positive := in_force.side_condition(argument.args[0] > 0)):
        yield known(detach(instance("logarithm", 1, a=argument.args[0]), positive))
    elif not argument.is_scalar and (series := _nilpotent(in_force, argument)):
        yield known(series)
    elif words and (halves := halves_of(words, argument.shape)):
        for one, other in (halves,) if argument.is_scalar else (halves, halves[::-1]):
            if law := commuting(in_force, instance("exp_sum", 1, A=one, B=other)):
                yield known(law)
    elif argument.op == "sum" and argument.is_scalar:
        yield known(instance("finite_products", 1, f=Lambda(argument.args[:1], argument.args[1])))


def _cleared_logarithm(in_force: EquationSet, total: Term, factors: Sequence[Term]) -> Iterator[Known]:
    """A reciprocal or a falling exponential is drawn out of a sum: log(1 + e⁻ᵗ) = log e⁻ᵗ + log(eᵗ + 1)."""
    for factor in factors:
        if factor.op == "div":
            rest = in_force.reduced(total * factor.args[1])
        elif factor.op == "exp" and factor.args[0].op == "neg":
            rest = in_force.reduced(total * exp(*factor.args[0].args))
        else:
            continue
        product = in_force.follows(total, factor * rest)
        if product and (both := in_force.context.prove_all((factor > 0, rest > 0), in_force.effort - 1)):
            split = applied(instance(lemma("log_of_product"), a=factor, b=rest), *both)
            yield known(chained(congruent(log, product()), split))
            return


def log_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (argument,) = atom.args
    words = in_force.words(argument) or []
    if argument.op == "exp":
        yield known(instance("logarithm", 0, a=argument.args[0]))
    elif argument.op == "product":
        logs = sum_over(argument.args[0], log(argument.args[1]))
        if product := in_force.context.prove(eq(exp(logs), argument), in_force.effort - 1):
            yield known(logarithm_of(argument, logs, product))
    elif argument is ONE:
        yield known(lemma("log_of_one"))
    elif argument.op == "power" and (positive := in_force.side_condition(argument.args[0] > 0)):
        power = detach(instance("real_power", a=argument.args[0], b=argument.args[1]), positive)
        yield known(chained(congruent(log, power), instance("logarithm", 0, a=power.conclusion.args[1].args[0])))
    elif len(words) > 1:
        yield from _cleared_logarithm(in_force, argument, [factor for word in words for factor in word.scalars])
    elif len(words) == 1:
        scalars, c = words[0].scalars, words[0].coefficient
        prime = next((p for p in range(2, 100) if c.numerator % p == 0 and c != p), None)
        pair = None
        if len(scalars) + (c != 1) > 1:
            pair = scalars[0], replace(words[0], scalars=scalars[1:]).scale
        elif argument.op in ("div", "sqrt"):
            pair = argument, argument if argument.op == "sqrt" else argument.args[1]
        elif not scalars and (c.denominator > 1 or prime):
            pair = (number(c / prime), number(prime)) if prime else (argument, number(c.denominator))
        if pair and (signs := in_force.context.prove_all((pair[0] > 0, pair[1] > 0), in_force.effort - 1)):
            yield known(applied(instance(lemma("log_of_product"), a=pair[0], b=pair[1]), *signs))


_MOST_LOGS = 16


def _log_of_product(factors: Sequence[Theorem]) -> tuple[Theorem, list[Theorem]]:
    """From the signs of some factors: that of their product, and equations that add up to its logarithm."""
    product, equations = by_algebra(ZERO < ONE), []
    for factor in factors:
        law = instance(lemma("log_of_product"), a=signs.value_of(product), b=signs.value_of(factor))
        equations.append(applied(law, product, factor))
        product = signs.times(product, factor)
    return product, equations


@tactic("eq", order=45)
def by_combining_logs(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A sum of logarithms with small rational weights is zero if two products are equal."""
    logs = [term for term in subterms(goal) if term.op == "log" and term.symbols <= goal.symbols]
    if not logs or not goal.args[0].is_scalar or not (positive := context.prove_all((t.args[0] > 0 for t in logs), -1)):
        return None
    space = Normaliser(dict(cuts_for([goal])))
    gap = dict(space.form(gap_of(goal)[1]).scalar)
    weights = [gap.pop(next(iter(space.form(term).scalar)), 0) for term in logs]
    scale = lcm(*(weight.denominator for weight in weights))
    if gap or sum(max(weight, -weight) for weight in weights) * scale > _MOST_LOGS:
        return None
    (above, up), (below, down) = (
        _log_of_product(
            [proof for w, proof in zip(weights, positive, strict=True) for _ in range(int(side * w * scale))]
        )
        for side in (1, -1)
    )
    if not (equal := context.prove(eq(signs.value_of(below), signs.value_of(above)), effort)):
        return None
    part = Fraction(1, scale)
    return by_algebra(goal, (part, congruent(log, equal)), *((part, e) for e in up), *((-part, e) for e in down))


@tactic("eq", order=50)
def by_exponentiating(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The exponential is one to one, and turns sums of logarithms into products."""
    left, right = goal.args
    if not left.is_scalar or all(term.op != "log" for term in subterms(goal)):
        return None
    if not (equal := by_rewriting(context, eq(exp(left), exp(right)), effort)):
        return None
    return chained(flipped(instance("logarithm", 0, a=left)), congruent(log, equal), instance("logarithm", 0, a=right))


def _exp_bounds(_: EquationSet, atom: Term) -> Iterator[Known]:
    return (known(instance("exp_tangent", part, a=atom.args[0])) for part in (0, 1) if atom.is_scalar)


def _log_bounds(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    for name in ("log_tangent", "log_from_below"):
        yield from by_lemma(name, in_force.side_condition(atom.args[0] > 0), a=atom.args[0])


ATOMS.add(exp=Atoms(exp_facts, _exp_bounds), log=Atoms(log_facts, _log_bounds))
SIGNS.add(exp=lambda _, x: (True, lambda: instance("exp_tangent", 0, a=x)))

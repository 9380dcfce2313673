"""Ways to prove an equation."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from symeig.core.building import ZERO, exp, identity, log, multiply, norm, sqrt, zeros
from symeig.core.formulas import FALSE, eq, positive_semidefinite
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import by_contradiction, detach
from symeig.kernel.normal_form import Normaliser
from symeig.search.atoms.inverses import learn_cancellation
from symeig.search.atoms.saturation import saturate
from symeig.search.context import Context
from symeig.search.derived import applied, by_algebra, chained, congruent, flipped, instance
from symeig.search.equation_set import EquationSet
from symeig.search.lemmas import lemma, vanishes
from symeig.search.order import signs
from symeig.search.rewrite.cuts import cuts_for, has_fixed_sizes
from symeig.search.tactics.sharing import expansion_size

COMPLETION = (60, 500, 5_000, 40_000)  # the work allowed for completion at each effort
_MOST_LOGS = 16
_SMALL = 4  # terms in a gap whose square is cheap to look at


def _clearing(in_force: EquationSet) -> Iterator[tuple[Term, Term]]:
    """Invertible factors for the left and the right of the goal: its denominators, and perhaps one matrix."""
    found = in_force.denominators(in_force.gap.blocks.values())
    scale = multiply(*(d for d, times in found if in_force.follows(multiply(1 / d, d), ONE) for _ in range(times)))
    if scale is not ONE:
        yield scale, ONE
    heads = {
        head
        for poly in in_force.remainder(in_force.gap).blocks.values()
        for m in poly
        for head in in_force.order.flat(m).by_head
    }
    for atom, ports in reversed(in_force.atoms):
        if atom.op == "inverse" and not ports and not heads.isdisjoint(in_force.heads_of(atom)):
            if atom.rows is in_force.gap.shape[0]:
                yield atom.args[0], scale
            if atom.rows is in_force.gap.shape[1]:
                yield scale, atom.args[0]


def _after_clearing(in_force: EquationSet) -> Theorem | None:
    """With its inverses multiplied away, the goal may reduce to zero where it would otherwise need completion."""
    gap = gap_of(in_force.goal)[1]
    for L, R in _clearing(in_force):
        if cleared := in_force.follows(zeros(*gap.shape), multiply(L, gap, R)):
            before, after = (1 / factor if factor.is_scalar else factor.I for factor in (L, R))
            left = in_force.follows(multiply(before, L), identity(L.rows))
            right = in_force.follows(multiply(R, after), identity(R.rows))
            if left and right:
                uses = (before, cleared(), after), (1, left(), gap), (multiply(before, L, gap), right())
                return in_force.by_algebra(in_force.goal, *uses)
    return None


def _settle(in_force: EquationSet) -> Theorem | None:
    def attempt() -> Theorem | None:
        proof = in_force.follows(*in_force.goal.args)
        return proof() if proof else None

    def is_done() -> bool:
        return not any(in_force.reduce(poly)[0] for poly in in_force.gap.blocks.values())

    if theorem := attempt():
        return theorem
    saturate(in_force, is_done)
    if theorem := attempt() or _after_clearing(in_force):
        return theorem
    if in_force.effort > 0:
        if any(term.op in ("trace", "sum", "norm") for term in subterms(in_force.goal)):
            in_force.take_traces()
        learn_cancellation(in_force)
    for _ in range(2):
        in_force.complete(COMPLETION[in_force.effort] // 2, is_done)
        if theorem := attempt():
            return theorem
        saturate(in_force, is_done)
        if theorem := attempt() or _after_clearing(in_force):
            return theorem
    if in_force.goal is in_force.budget.watched:
        in_force.budget.left_over = in_force.read.term(in_force.remainder(in_force.gap))
    return None


def by_rewriting(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Rewriting and completion, for general sizes and then, if some are fixed, entry by entry."""
    theorem = _settle(EquationSet(context, goal, effort))
    if not theorem and has_fixed_sizes([goal, *(fact.body for fact in context.facts)]):
        return _settle(EquationSet(context, goal, effort, by_entries=True))
    return theorem


def by_zero_norm(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Over the reals, what has no positive norm is zero."""
    gap = gap_of(goal)[1]
    is_affordable = effort > 1 or expansion_size(gap) <= _SMALL
    if context.facts and is_affordable and (small := context.prove(norm(gap) ** 2 <= 0, effort - (effort == 1))):
        return by_algebra(goal, (-1, vanishes(gap, small)))
    return None


def by_antisymmetry(context: Context, goal: Formula, effort: int) -> Theorem | None:
    left, right = goal.args
    has_order = any(fact.body.op in ("le", "lt") for fact in context.facts)
    if (
        left.is_scalar
        and (has_order or any(term.op in ("sqrt", "abs", "norm", "max", "min") for term in subterms(goal)))
        and (both := context.prove_all((left <= right, right <= left), effort - (effort == 1)))
    ):
        return applied(instance("antisymmetry", a=left, b=right), *both)
    return None


def _log_of_product(factors: Sequence[Theorem]) -> tuple[Theorem, list[Theorem]]:
    """From the signs of some factors: that of their product, and equations that add up to its logarithm."""
    product, equations = by_algebra(ZERO < ONE), []
    for factor in factors:
        law = instance(lemma("log_of_product"), a=signs.value_of(product), b=signs.value_of(factor))
        equations.append(applied(law, product, factor))
        product = signs.times(product, factor)
    return product, equations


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


def by_exponentiating(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The exponential is one to one, and turns sums of logarithms into products."""
    left, right = goal.args
    if not left.is_scalar or all(term.op != "log" for term in subterms(goal)):
        return None
    if not (equal := by_rewriting(context, eq(exp(left), exp(right)), effort)):
        return None
    return chained(flipped(instance("logarithm", 0, a=left)), congruent(log, equal), instance("logarithm", 0, a=right))


def by_singularity(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A determinant is zero if an inverse leads to a contradiction."""
    determinants = [term for term in subterms(goal) if term.op == "det" and term.symbols <= goal.symbols]
    if len(determinants) != 1 or not goal.args[0].is_scalar:
        return None
    claim, space = eq(determinants[0], 0), Normaliser(dict(cuts_for([goal])))
    sign = next((s for s in (1, -1) if not space.form(gap_of(goal)[1] + s * determinants[0]).blocks), None)
    if sign is None or not (absurdity := context.assuming(~claim).prove(FALSE, effort)):
        return None
    return by_algebra(goal, (sign, by_contradiction(claim, absurdity)))


def by_unique_root(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Semidefinite matrices with equal squares are equal."""
    left, right = goal.args
    has_definite = any(fact.body.op == "positive_semidefinite" for fact in context.facts)
    if left.is_scalar or left.rows is not left.columns or not has_definite or "root" in context.done:
        return None
    needs = eq(left @ left, right @ right), positive_semidefinite(left), positive_semidefinite(right)
    if not (proofs := context.knowing(move="root").prove_all(needs, effort - 1)):
        return None
    one, other = (
        detach(instance("unique_root", A=side), proof) for side, proof in zip(goal.args, proofs[1:], strict=True)
    )
    return chained(flipped(one), congruent(sqrt, proofs[0]), other)

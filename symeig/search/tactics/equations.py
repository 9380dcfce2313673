"""Ways to prove an equation."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial

from symeig.core.building import identity, literal, multiply, zeros
from symeig.core.counts import constant
from symeig.core.definitions import core, squared_norm
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Rejected, Theorem
from symeig.kernel.algebra import gap_of
from symeig.search.context import Context
from symeig.search.derived import applied, by_algebra, instance
from symeig.search.equation_set import EquationSet, equation_sets
from symeig.search.inverses import learn_cancellation
from symeig.search.order.lemmas import vanishes
from symeig.search.rewrite.cuts import has_fixed_sizes
from symeig.search.saturation import completion, pursue, saturate
from symeig.search.scheduler import or_give_up
from symeig.search.tables import ATOMS, PLAIN_ATOM, Stage, tactic
from symeig.search.tactics.sharing import expansion_size

_SMALL = 4  # terms in a gap whose square is cheap to look at
_EXPANDED_AT_ONCE = 10_000  # terms
_POLYNOMIAL = frozenset({"add", "neg", "mul", "transpose", "trace", "dot", "block", "named"})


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
        return proof() if proof else _after_clearing(in_force) if in_force.treated else None

    def is_done() -> bool:
        return not any(in_force.reduce(poly)[0] for poly in in_force.gap.blocks.values())

    has_sums = in_force.effort > 0 and any(term.op in ("trace", "sum") for term in subterms(core(in_force.goal)))
    widen = [*[EquationSet.take_traces] * has_sums, learn_cancellation] if in_force.effort > 0 else []
    atoms, overlaps = partial(saturate, is_done=is_done), completion(in_force.effort, 2, is_done)
    theorem = pursue(in_force, attempt, [atoms], [*widen, overlaps], [atoms], [overlaps], [atoms])
    if not theorem and in_force.goal is in_force.budget.watched:
        in_force.budget.left_over = in_force.read.term(in_force.remainder(in_force.gap))
    return theorem


@lru_cache(maxsize=8192)
def _is_polynomial(term: Term) -> bool:
    """Whether its normal form has no atom, so that no fact could be learnt of it."""
    if term.is_symbol or term.op in ("number", "identity", "zeros", "ones"):
        return True
    if term.op == "power":
        return (constant(term.args[1]) or 0) > 0 and _is_polynomial(term.args[0])
    if term.op == "div":
        return bool(literal(term.args[1])) and _is_polynomial(term.args[0])
    return term.op in _POLYNOMIAL and not term.is_complex and all(map(_is_polynomial, term.args))


@tactic("eq", Stage.DIRECT, 40, effort=0)
def by_expanding(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """With no facts, the kernel's own normal form decides a polynomial identity, and the search needs none."""
    if effort or context.theorems or not all(map(_is_polynomial, goal.args)) or has_fixed_sizes([goal]):
        return None
    if (size := expansion_size(goal)) > _EXPANDED_AT_ONCE:
        return None
    context.budget.spend(10 + size // 8)
    with suppress(Rejected):
        return by_algebra(goal)
    return or_give_up(None)


@tactic("eq", Stage.DIRECT, effort=0)
def by_rewriting(context: Context, goal: Formula, effort: int) -> Theorem | None:
    return next(filter(None, map(_settle, equation_sets(context, goal, effort))), None)


@tactic("eq", order=70, work=1_000)
def by_zero_norm(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Over the reals, what has no positive norm is zero."""
    gap = gap_of(goal)[1]
    is_affordable = effort > 1 or expansion_size(gap) <= _SMALL
    if context.facts and is_affordable and (small := context.prove(squared_norm(gap) <= 0, effort - (effort == 1))):
        return by_algebra(goal, (-1, vanishes(gap, small)))
    return None


@tactic("eq", order=60, work=3_000)
def by_antisymmetry(context: Context, goal: Formula, effort: int) -> Theorem | None:
    left, right = goal.args
    has_order = any(fact.body.op in ("le", "lt") for fact in context.facts)
    if (
        left.is_scalar
        and (has_order or any(ATOMS.get(term.op, PLAIN_ATOM).is_extremal for term in subterms(core(goal))))
        and (both := context.prove_all((left <= right, right <= left), effort - (effort == 1)))
    ):
        return applied(instance("antisymmetry", a=left, b=right), *both)
    return None

"""Ways to prove an equation."""

from collections.abc import Iterator

from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import by_contradiction
from symeig.kernel.normal_form import Normaliser
from symeig.search.atoms.inverses import learn_cancellation
from symeig.search.atoms.saturation import saturate
from symeig.search.context import Context
from symeig.search.derived import applied, by_algebra, chained, congruent, flipped, instance
from symeig.search.lemmas import vanishes
from symeig.search.rewrite.cuts import cuts_for, has_fixed_sizes
from symeig.search.tactics.sharing import expansion_size
from symeig.search.workspace import Workspace
from symeig.terms.definitions import exposed
from symeig.terms.formulas import FALSE, eq
from symeig.terms.operators import ZERO, exp, identity, log, multiply, norm, zeros
from symeig.terms.term import ONE, Formula, Term, subterms

COMPLETION = (60, 500, 5_000, 40_000)  # the work allowed for completion at each effort
_SMALL = 4  # terms in a gap whose square is cheap to look at


def _clearing(workspace: Workspace) -> Iterator[tuple[Term, Term]]:
    """Invertible factors for the left and the right of the goal: its denominators, and perhaps one matrix."""
    found = workspace.denominators(workspace.gap.blocks.values())
    scale = multiply(*(d for d, times in found if workspace.follows(multiply(1 / d, d), ONE) for _ in range(times)))
    if scale is not ONE:
        yield scale, ONE
    heads = {
        head
        for poly in workspace.remainder(workspace.gap).blocks.values()
        for m in poly
        for head in workspace.order.flat(m).by_head
    }
    for atom, ports in reversed(workspace.atoms):
        if atom.op == "inverse" and not ports and not heads.isdisjoint(workspace.heads_of(atom)):
            if atom.rows is workspace.gap.shape[0]:
                yield atom.args[0], scale
            if atom.rows is workspace.gap.shape[1]:
                yield scale, atom.args[0]


def _after_clearing(workspace: Workspace) -> Theorem | None:
    """With its inverses multiplied away, the goal may reduce to zero where it would otherwise need completion."""
    gap = gap_of(workspace.goal)[1]
    for L, R in _clearing(workspace):
        if cleared := workspace.follows(zeros(*gap.shape), multiply(L, gap, R)):
            before, after = (1 / factor if factor.is_scalar else factor.I for factor in (L, R))
            left = workspace.follows(multiply(before, L), identity(L.rows))
            right = workspace.follows(multiply(R, after), identity(R.rows))
            if left and right:
                uses = (before, cleared(), after), (1, left(), gap), (multiply(before, L, gap), right())
                return workspace.by_algebra(workspace.goal, *uses)
    return None


def _settle(workspace: Workspace) -> Theorem | None:
    def attempt() -> Theorem | None:
        proof = workspace.follows(*workspace.goal.args)
        return proof() if proof else None

    def is_done() -> bool:
        return not any(workspace.reduce(poly)[0] for poly in workspace.gap.blocks.values())

    if theorem := attempt():
        return theorem
    saturate(workspace, is_done)
    if theorem := attempt() or _after_clearing(workspace):
        return theorem
    if workspace.effort > 0:
        if any(term.op in ("trace", "sum", "norm") for term in subterms(workspace.goal)):
            workspace.take_traces()
        learn_cancellation(workspace)
    for _ in range(2):
        workspace.complete(COMPLETION[workspace.effort] // 2, is_done)
        if theorem := attempt():
            return theorem
        saturate(workspace, is_done)
        if theorem := attempt() or _after_clearing(workspace):
            return theorem
    if workspace.goal is workspace.budget.watched:
        workspace.budget.left_over = workspace.read.term(workspace.remainder(workspace.gap))
    return None


def by_rewriting(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Rewriting and completion, for general sizes and then, if some are fixed, entry by entry."""
    theorem = _settle(Workspace(context, goal, effort))
    if not theorem and has_fixed_sizes([goal, *(fact.body for fact in context.facts)]):
        return _settle(Workspace(context, goal, effort, by_entries=True))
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


def by_vanishing_squares(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A fact may say that a sum of squares is zero. It would be positive if the goal failed."""
    for theorem in context.theorems if "vanishing" not in context.done else ():
        relation = exposed(theorem.conclusion)
        if relation.op == "eq" and relation.args[0].is_scalar and ZERO in relation.args:
            sign = 1 if relation.args[0] is ZERO else -1
            others = context.with_theorems((other for other in context.theorems if other is not theorem), "vanishing")
            if positive := others.assuming(~goal).prove(relation.args[sign > 0] > 0, effort - 1):
                return by_contradiction(goal, by_algebra(FALSE, positive, (-sign, theorem)))
    return None

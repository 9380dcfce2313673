"""A claim about complex matrices is tried with conjugates as symbols, in its real form, and last by its parts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from symeig.core.building import HALF, IMAGINARY_UNIT, multiply, node
from symeig.core.counts import total
from symeig.core.definitions import core, exposed, parts, squared_norm, unfold, whole_parts
from symeig.core.errors import Unsupported
from symeig.core.formulas import eq, ne, real_symbols
from symeig.core.signatures import SIGNATURES
from symeig.core.term import ONE, Formula, Term, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.grids import Grid
from symeig.kernel.logic import conjoin, conjunct, detach, restate
from symeig.kernel.transfer import TRANSFERS, transfer
from symeig.operators.complex_parts.laws import holds_over_complex_numbers
from symeig.operators.complex_parts.meaning import hermitian
from symeig.operators.exponentials.meaning import exp, log
from symeig.operators.trigonometry.meaning import PI
from symeig.search.context import Context
from symeig.search.derived import applied, by_algebra, congruent, instance, restored, reverted, unequal
from symeig.search.lemmas import lemma
from symeig.search.order.lemmas import difference_of, positive_norm
from symeig.search.rewrite.readback import Names, Readback
from symeig.search.scheduler import or_give_up, solve
from symeig.search.tables import ATOMS, Atoms, Stage, tactic
from symeig.search.tactics.sharing import expansion_size

_FEW_TERMS, _MOST_TERMS = 30, 3_000  # in the real and imaginary parts: to be tried first, and to be tried at all
_PROPERTIES = ("invertible", "hermitian", "unitary", "positive_definite", "positive_semidefinite", "full_rank")


@lru_cache(maxsize=8192)
def _hides_parts(term: Term) -> bool:
    """Whether it has a complex symbol, or parts that are atoms or long. Short parts are best taken as they are."""
    if term.is_symbol or any(map(_hides_parts, term.args)):
        return not term.is_symbol
    if not any(arg.is_complex for arg in term.args) or not term.is_complex:
        return (term.op in _PROPERTIES or SIGNATURES[term.op].real_form > 0) and term.args[0].is_complex
    if term.op == "named":
        return all(part.is_symbol for part in real_symbols(term))
    return term.op == "product" or parts(term) == whole_parts(term) or expansion_size(parts(term)[0]) > _FEW_TERMS


def _translatable(theorem: Theorem, name: str) -> Iterator[Theorem]:
    """The parts of a theorem that have a translation."""
    formula = theorem.conclusion
    if formula.op == "and":
        for place in range(len(formula.args)):
            yield from _translatable(conjunct(theorem, place), name)
    elif name == "any_field" and formula.op == "ne" and not formula.args[0].is_scalar:
        yield unequal(positive_norm(theorem), ne(squared_norm(difference_of(formula)), 0))
    else:
        try:
            TRANSFERS[name].translate(formula)
            yield theorem
        except Unsupported:
            if (meaning := unfold(formula)) is not None:
                yield from _translatable(restate(theorem, meaning), name)


def _roots(context: Context, goal: Formula) -> Iterator[Theorem]:
    """All that algebra needs of a norm or a root is its square."""
    for term in subterms(goal):
        is_root = term.op in ("sqrt", "norm", "abs") and term.is_scalar and term.symbols <= goal.symbols
        if is_root and (sign := context.prove((square := exposed(term).args[0]) >= 0, -1)):
            yield conjunct(detach(instance("root", a=square), sign), 1)


def _penrose(context: Context, goal: Formula) -> Iterator[Theorem]:
    """And of a pseudoinverse, its four equations."""
    for G in subterms(goal):
        if G.op == "pinv" and G.is_complex and G.symbols <= goal.symbols:
            A = G.args[0]
            laws = eq(A @ G @ A, A) & eq(G @ A @ G, G) & hermitian(A @ G) & hermitian(G @ A)
            yield from filter(None, [carried_over("real_form", context.with_theorems(()), laws, 1)])


def _quarter_turn(context: Context, *terms: Term) -> Iterator[Theorem]:
    """The same for π in a complex exponent."""
    if any(term.op == "exp" and term.is_complex and PI in subterms(term) for term in subterms(*terms)):
        turn = eq(exp(IMAGINARY_UNIT * PI / 2), IMAGINARY_UNIT)
        yield from filter(None, [Context((), context.budget, solve).knowing(move="complex").prove(turn, 1)])


def _cauchy_schwarz(goal: Formula) -> Iterator[Theorem]:
    """For each |uᴴv| in the goal, from the squared norm of uvᵀ − vuᵀ."""
    for term in subterms(goal):
        if (
            term.op == "abs"
            and (inner := term.args[0]).op == "mul"
            and inner.is_complex
            and term.symbols <= goal.symbols
        ):
            for k in range(1, len(inner.args)):
                u, v = multiply(*inner.args[:k]).H, multiply(*inner.args[k:])
                if not v.is_scalar and v.columns is ONE:
                    squares = (instance(lemma("nonnegative_norm"), X=part) for part in parts(u @ v.T - v @ u.T))
                    bound = squared_norm(inner) <= squared_norm(u) * squared_norm(v)
                    yield by_algebra(bound, *((HALF, square) for square in squares))


def _without_order(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Over the reals, i² = −1 would prove anything. The kernel accepts no such proof, so none is kept."""
    theorem = solve(context, goal, -1 if exposed(goal).op in ("le", "lt") else effort)
    return theorem if theorem and holds_over_complex_numbers(theorem) else None


def carried_over(name: str, context: Context, goal: Formula, effort: int) -> Theorem | None:
    is_algebra = name == "any_field"
    with suppress(Unsupported):
        facts = list(context.theorems)
        if is_algebra:
            facts += [
                *_roots(context, goal),
                *_penrose(context, goal),
                *_quarter_turn(context, goal, *(fact.conclusion for fact in facts)),
            ]
        premises = [part for fact in facts for part in _translatable(fact, name)]
        whole, real = reverted(premises, goal), Context((), context.budget, _without_order if is_algebra else solve)
        if theorem := real.prove(TRANSFERS[name].translate(whole), effort):
            return restored(transfer(name, whole, theorem), premises)
    return None


def _by_squares(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Moduli and norms are equal if their squares are."""
    left, right = goal.args
    if left.is_complex or right.is_complex or not left.is_scalar or not any(_roots(context, goal)):
        return None
    signs = context.prove_all((left >= 0, right >= 0), -1)
    if not signs or not (squares := carried_over("any_field", context, eq(left * left, right * right), effort)):
        return None
    return applied(instance(lemma("equal_by_squares"), a=left, b=right), *signs, squares)


def _by_real_part(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The real form keeps the real part of a scalar. The imaginary part is often zero by algebra."""
    if not goal.args[0].is_scalar or not any(side.is_complex for side in goal.args):
        return None
    real, imaginary = map(eq, *(whole_parts(side) if side.is_complex else parts(side) for side in goal.args))
    first = carried_over("real_form", context, real, effort)
    second = first and carried_over("any_field", context, imaginary, effort)
    return conjoin(first, second) if first and second else None


@tactic(" ".join(("eq le lt false", *_PROPERTIES)), Stage.RECAST, 5, effort=0)
def by_real_matrices(context: Context, goal: Formula, effort: int) -> Theorem | None:
    about = [theorem.conclusion for theorem in context.theorems] if goal.op == "false" else [goal]
    if "complex" in context.done or not any(map(_hides_parts, about)):
        return None
    if goal.op in ("le", "lt") and unfold(goal) is not None:
        return None
    for name in ("any_field", "real_form") if goal.op in ("eq", "false", "invertible") else ("real_form",):
        if theorem := carried_over(name, context, goal, effort):
            return theorem
    if goal.op in _PROPERTIES:
        return or_give_up(context.prove(exposed(goal), effort))
    if goal.op == "eq" and (theorem := _by_squares(context, goal, effort) or _by_real_part(context, goal, effort)):
        return theorem
    if expansion_size(core(goal)) > _MOST_TERMS:
        return or_give_up(None)
    bounds = _cauchy_schwarz(goal) if goal.op in ("le", "lt") and effort > 0 else ()
    return or_give_up(context.knowing(*bounds, move="complex").prove(exposed(goal), effort))


def _written(part: str, op: str, read: Readback, grids: Sequence[Grid], names: Names) -> Term:
    real, imaginary, *others = (read.term(grid, names) for grid in grids)
    return node(part, make(op, (node("complex", real, imaginary), *map(total, others))))


for _op in (op for op, signature in SIGNATURES.items() if signature.complex == "keeps" and not signature.linear):
    ATOMS.add(**{f"{part}_{_op}": Atoms(written=partial(_written, part, _op)) for part in ("re", "im")})


@tactic("eq", Stage.RECAST, 4)
def by_equal_arguments(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The logarithms of two complex numbers that are real are equal if those numbers are."""
    left, right = goal.args
    if left.op != "log" or right.op != "log" or left.args[0].op != "re" or right.args[0].op != "re":
        return None
    equal = context.prove(eq(left.args[0].args[0], right.args[0].args[0]), effort)
    return equal and congruent(log, by_algebra(eq(left.args[0], right.args[0]), conjunct(equal, 0)))

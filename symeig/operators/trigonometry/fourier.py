"""The roots of unity add up to zero, so the columns of the Fourier matrix are orthogonal."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from symeig.core.building import ZERO, delta, from_entries, identity, sum_over
from symeig.core.definitions import exposed, parts
from symeig.core.formulas import conjunction, eq, for_all, implies, invertible, ne
from symeig.core.symbols import index, scalar
from symeig.core.term import Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, conjoin, conjunct, detach, generalise, induct, restate, specialise
from symeig.operators.complex_parts.meaning import conj
from symeig.operators.trigonometry.meaning import PI, cos, sin
from symeig.search.context import Context
from symeig.search.derived import adapted, applied, by_algebra, by_cases, congruent, generalised, instance
from symeig.search.lemmas import A, B, I_n, a, b, i, inverse_law, k, lemma, n, proves_lemma
from symeig.search.order.lemmas import nonzero_as
from symeig.search.outlines import Steps, outlined, searched
from symeig.search.tables import Stage, tactic

j, r = index("j", n), index("r", n)
C, S, c, s = map(scalar, "CScs")


def _sums(count: Term, angle: Term) -> tuple[Term, Term]:
    place = index("r", count)
    return sum_over(place, cos(place * angle)), sum_over(place, sin(place * angle))


def _is_whole_turn(angle: Term) -> Formula:
    return eq(cos(angle), 1) & eq(sin(angle), 0)


def _are_zero(count: Term, angle: Term) -> Formula:
    return conjunction([eq(total, 0) for total in _sums(count, angle)])


def _turned(C: Term, S: Term, c: Term, s: Term, end: tuple[Term | int, Term | int]) -> Formula:
    return eq(C * c - S * s, C - 1 + end[0]) & eq(S * c + C * s, S + end[1])


def _telescopes(count: Term) -> Formula:
    return _turned(*_sums(count, a), cos(a), sin(a), (cos(count * a), sin(count * a)))


def _angle(i: Term, j: Term) -> Term:
    return 2 * PI * i * j / n


_step = 2 * PI * (i - j) / n
turned_sums = searched("turned_sums", _telescopes(k))
no_turn = searched("no_turn", _is_whole_turn(2 * PI * ZERO))
turns_apart = searched("turns_apart", implies(_is_whole_turn(a) & _is_whole_turn(b), _is_whole_turn(a - b)))
angles_apart = searched(
    "angles_apart",
    eq(cos(a) * cos(b) + sin(a) * sin(b), cos(a - b)) & eq(sin(a) * cos(b) - cos(a) * sin(b), sin(a - b)),
)


@outlined(implies(_is_whole_turn(2 * PI * k), _is_whole_turn(2 * PI * (k + 1))))
def one_more_turn() -> Steps:
    yield _is_whole_turn(2 * PI)


@outlined(_is_whole_turn(2 * PI * k))
def whole_turns() -> Steps:
    yield specialise(induct(for_all(k, whole_turns.statement), no_turn(), generalise(k, one_more_turn())), k)


@outlined(implies(conjunction([_turned(C, S, c, s, (1, 0)), eq(c * c + s * s, 1), c < 1]), eq(C, 0) & eq(S, 0)))
def only_zero_is_unturned() -> Steps:
    yield from (eq((1 - c) * C, 0), eq((1 - c) * S, 0), ne(1 - c, 0))


@outlined(implies(conjunction([*_is_whole_turn(n * a).args, cos(a) < 1]), _are_zero(n, a)))
def roots_cancel() -> Steps:
    yield turned_sums(k=n)
    yield only_zero_is_unturned(**dict(zip("CScs", (*_sums(n, a), cos(a), sin(a)), strict=True)))


@outlined(implies((a > 0) & (a < n), cos(2 * PI * a / n) < 1))
def part_of_a_turn() -> Steps:
    yield from (PI > 0, a / n > 0, a / n < 1)
    yield instance("full_turn", a=2 * PI * a / n)


@outlined(implies(ne(i, j), cos(_step) < 1))
def different_roots() -> Steps:
    yield conjoin(part_of_a_turn(a=i - j), part_of_a_turn(a=j - i))
    yield eq(cos(2 * PI * (j - i) / n), cos(_step))
    yield j < i, cos(_step) < 1


@outlined(_is_whole_turn(n * _step))
def steps_close_up() -> Steps:
    yield from (whole_turns(k=i), whole_turns(k=j), turns_apart(a=2 * PI * i, b=2 * PI * j))


no_angle = searched("no_angle", implies(eq(a, 0), eq(_sums(n, a)[0], n) & eq(_sums(n, a)[1], 0)))
on_the_diagonal = searched("on_the_diagonal", implies(eq(i, j), eq(_step, 0)))


@outlined(implies(ne(i, j), eq(delta(i, j), 0)))
def off_the_diagonal() -> Steps:
    cancelling = inverse_law(i - j, restate(nonzero_as(assume(ne(i, j)), ne(i - j, 0)), invertible(i - j)))
    yield by_algebra(eq(delta(i, j), 0), (-delta(i, j), cancelling))


@proves_lemma
def orthogonal_roots() -> Theorem:
    equal, (cosines, sines) = assume(eq(i, j)), _sums(n, _step)
    unequal = restate(assume(~eq(i, j)), ne(i, j))

    def concluded(sums: Theorem, tie: Theorem) -> Theorem:
        first = by_algebra(eq(cosines, n * delta(i, j)), conjunct(sums, 0), (-n, tie))
        return conjoin(first, adapted(conjunct(sums, 1), eq(sines, 0)))

    ones = detach(no_angle(a=_step), detach(on_the_diagonal(), equal))
    closing = (conjunct(steps_close_up(), part) for part in (0, 1))
    cancelled = applied(roots_cancel(a=_step), *closing, detach(different_roots(), unequal))
    if_so = concluded(ones, detach(instance("delta", i=i, j=j), equal))
    return by_cases(eq(i, j), if_so, concluded(cancelled, detach(off_the_diagonal(), unequal)))


_cosines, _sines = (from_entries((i, j), wave(_angle(i, j))) for wave in (cos, sin))


@outlined(implies(eq(A, _cosines) & eq(B, _sines), eq(A @ A + B @ B, n * I_n) & eq(B @ A, A @ B)))
def orthogonal_columns() -> Steps:
    for part, (whole, value) in enumerate(
        ((_cosines @ _cosines + _sines @ _sines, n * I_n), (_sines @ _cosines - _cosines @ _sines, 0 * I_n))
    ):
        each = conjunct(angles_apart(a=_angle(i, r), b=_angle(j, r)), part)
        summed = congruent(partial(sum_over, r), generalise(r, each))
        entry = by_algebra(eq(whole[i, j], value[i, j]), summed, conjunct(lemma("orthogonal_roots"), part))
        yield by_algebra(eq(whole, value), congruent(partial(from_entries, (i, j)), generalised((i, j), entry)))


def _given_by_powers(context: Context) -> Iterator[Term]:
    """The complex square matrices whose entries a hypothesis gives with π in them."""
    for formula in (theorem.conclusion for theorem in context.theorems if theorem.conclusion.op == "forall"):
        terms = list(subterms(formula))
        wholes = (term.args[0] for term in terms if term.op == "part" and term.is_complex) if PI in terms else ()
        yield from (W for W in wholes if W.rows is W.columns and W.symbols <= formula.symbols)


@tactic("eq invertible", Stage.RECAST, 2)
def by_orthogonal_roots(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if "fourier" in context.done:
        return None
    for W, sign in product(_given_by_powers(context), (-1, 1)):
        inner, (real, imaginary) = context.knowing(move="fourier"), parts(W)
        law = orthogonal_columns.at(A=real, B=sign * imaginary)
        if premise := inner.prove(law.formula.args[0], 1):
            orthogonal = inner.with_theorems([detach(law.theorem, premise)], "complex")
            whole = eq(W @ conj(W), W.rows * identity(W.rows))
            inverse = orthogonal.prove(exposed(whole), 0)
            return inverse and inner.knowing(restate(inverse, whole)).prove(goal, effort)
    return None

"""Each rule draws the conclusion that it should, and refuses where a side condition fails."""

import pickle

import pytest

import symeig as s
from symeig import SymeigError, derivative, eq, exists, for_all, implies, ne, sum_over, tends_to
from symeig.core.building import node
from symeig.core.errors import OutOfTime
from symeig.core.formulas import FALSE
from symeig.core.limits import time_limit
from symeig.kernel import Rejected, Theorem, counterinstance, establishes, falsifies
from symeig.kernel.algebra import combine
from symeig.kernel.calculus import compose_differentiable, differentiate, pass_to_limit
from symeig.kernel.cited import cite
from symeig.kernel.logic import (
    assume,
    by_contradiction,
    choose,
    conjoin,
    conjunct,
    detach,
    discharge,
    exhaust,
    exhibit,
    fix_count,
    generalise,
    induct,
    induct_on_size,
    instantiate,
    restate,
    rewrite,
    specialise,
)
from symeig.kernel.theorem import _RULES, certificate, replay
from symeig.kernel.transfer import transfer

n, m = s.sizes("n m")
k, r = s.natural("k"), s.natural("r")
i, j, empty, bit = s.index("i", n), s.index("j", n), s.index("e", k), s.index("c", 2)
a, b, t, hole = map(s.scalar, ["a", "b", "t", "hole"])
A, H, x, y = s.matrix("A", n, n), s.matrix("H", n, n), s.vector("x", n), s.vector("y", n)
f, g, at_index = s.function("f", t), s.function("g", t), s.function("at", i)
at_empty = s.function("at", empty)
zero, one = s.as_term(0), s.as_term(1)
p, q, z = a > 0, b > 0, s.scalar("z", complex=True)


def algebra(goal, context=None, equations=(), inequalities=(), properties=(), cuts=()):
    context = context or (zero if goal is FALSE else s.zeros(*goal.args[0].shape))
    return combine(goal, context, tuple(equations), tuple(inequalities), tuple(properties), tuple(cuts))


def from_order(goal, *weighted):
    return algebra(goal, inequalities=[(s.as_term(weight), assume(formula)) for weight, formula in weighted])


def step_of(body, successor):
    return assume(for_all(k, implies(body, successor)))


SOME, ALL = exists(t, t > a), for_all(t, eq(f(t), g(t)))
STEP = for_all(k, implies(k < a, k + 1 < a))
LIMIT = tends_to(f(k), a, k)
# A use of a rule, the conclusion, and the hypotheses.
ACCEPTED = {
    "transfer": (lambda: transfer("any_field", k >= 0, cite("natural")), k >= 0, []),
    "assume": (lambda: assume(p), p, [p]),
    "assume marks an index that may have no value": (lambda: assume(empty > a), empty > a, [empty > a, empty < k]),
    "assume marks no other index": (lambda: assume(i > a), i > a, [i > a]),
    "restate": (lambda: restate(assume(p), node("lt", 0, a)), node("lt", 0, a), [p]),
    "discharge": (lambda: discharge(p, conjoin(assume(p), assume(q))), implies(p, p & q), [q]),
    "discharge keeps a marker": (lambda: discharge(empty < k, assume(q)), implies(empty < k, q), [q, empty < k]),
    "detach": (lambda: detach(assume(implies(p, q)), assume(p)), q, [implies(p, q), p]),
    "conjunct": (lambda: conjunct(assume(p & q), 1), q, [p & q]),
    "by_contradiction": (lambda: by_contradiction(p, detach(assume(~p), assume(p))), p, [p]),
    "generalise": (lambda: generalise(b, assume(p)), for_all(b, p), [p]),
    "generalise drops the marker": (
        lambda: generalise(empty, algebra(eq(empty, empty))),
        for_all(empty, eq(empty, empty)),
        [],
    ),
    "specialise": (lambda: specialise(assume(ALL), a), eq(f(a), g(a)), [ALL]),
    "specialise marks an unused index": (
        lambda: specialise(assume(for_all(empty, FALSE)), empty),
        FALSE,
        [for_all(empty, FALSE), empty < k],
    ),
    "specialise does not capture": (
        lambda: specialise(assume(for_all(a, SOME)), t),
        exists(s.scalar("t'"), s.scalar("t'") > t),
        [for_all(a, SOME)],
    ),
    "exhibit": (lambda: exhibit(SOME, b, assume(b > a)), SOME, [b > a]),
    "exhibit marks an unused index": (
        lambda: exhibit(exists(empty, p), empty, assume(p)),
        exists(empty, p),
        [p, empty < k],
    ),
    "choose": (
        lambda: choose(assume(exists(t, (t > 0) & p)), b, conjoin(conjunct(assume(q & p), 1), assume(a < 1))),
        p & (a < 1),
        [exists(t, (t > 0) & p), a < 1],
    ),
    "instantiate": (lambda: instantiate(discharge(q, assume(p)), ((a, b), (b, t))), implies(t > 0, q), [q]),
    "instantiate a function": (lambda: instantiate(assume(f(a) > 0), ((f, (t,), t * b),)), a * b > 0, [a * b > 0]),
    "instantiate marks an index in a hypothesis": (
        lambda: instantiate(conjunct(assume(p & q), 0), ((b, empty),)),
        p,
        [p & (empty > 0), empty < k],
    ),
    "instantiate keeps a Jacobian a row": (
        lambda: instantiate(assume(eq(derivative(s.vector("u", m), x), s.matrix("J", m, n))), ((m, one),)),
        row := eq(derivative(s.scalar("u"), x).T, s.matrix("J", 1, n)),
        [row],
    ),
    "rewrite": (lambda: rewrite(assume(eq(a, b)), hole, hole > 0, assume(p)), q, [eq(a, b), p]),
    "rewrite under a derivative": (
        lambda: rewrite(assume(ALL), f, derivative(f(t), t) > 0, assume(derivative(f(t), t) > 0)),
        derivative(g(t), t) > 0,
        [ALL, derivative(f(t), t) > 0],
    ),
    "rewrite marks an index that only the context has": (
        lambda: rewrite(assume(for_all(empty, eq(a, b))), at_empty, at_empty(empty) > 0, assume(p)),
        q,
        [for_all(empty, eq(a, b)), p, empty < k],
    ),
    "fix_count": (
        lambda: fix_count(assume(eq(n, 1)), eq(A.T, A), algebra(eq(s.scalar("A").T, s.scalar("A")))),
        eq(A.T, A),
        [eq(n, 1)],
    ),
    "fix_count of a natural": (lambda: fix_count(assume(eq(k, 1)), k > 0, algebra(one > 0)), k > 0, [eq(k, 1)]),
    "exhaust": (
        lambda: exhaust(for_all(bit, bit < a), assume(zero < a), assume(one < a)),
        for_all(bit, bit < a),
        [zero < a, one < a],
    ),
    "induct": (lambda: induct(for_all(k, k < a), assume(zero < a), assume(STEP)), for_all(k, k < a), [zero < a, STEP]),
    "induct_on_size": (
        lambda: induct_on_size(n, n > 0, algebra(one > 0), discharge(n > 0, from_order(n + 1 > 0, (1, n > 0)))),
        n > 0,
        [],
    ),
    "combine an equation": (
        lambda: algebra(eq(A @ x, A @ y), A @ s.vector("hole", n), [(s.vector("hole", n), assume(eq(x, y)))]),
        eq(A @ x, A @ y),
        [eq(x, y)],
    ),
    "combine under a sum": (
        lambda: algebra(
            eq(s.ones(n).T @ x, n), sum_over(j, at_index(j)), [(at_index, assume(for_all(i, eq(x[i], 1))))]
        ),
        eq(s.ones(n).T @ x, n),
        [for_all(i, eq(x[i], 1))],
    ),
    "combine ignores what the context has besides": (lambda: algebra(eq(a, a), b), eq(a, a), []),
    "combine marks an index in the context": (lambda: algebra(eq(a, a), empty), eq(a, a), [empty < k]),
    "combine with symmetry": (
        lambda: algebra(eq(A.T, A), properties=[assume(s.symmetric(A))]),
        eq(A.T, A),
        [s.symmetric(A)],
    ),
    "combine with a diagonal": (
        lambda: algebra(eq(A @ s.ones(n), A.T @ s.ones(n)), properties=[assume(s.diagonal(A))]),
        eq(A @ s.ones(n), A.T @ s.ones(n)),
        [s.diagonal(A)],
    ),
    "combine strictly": (lambda: from_order(a + b / 2 > 0, (1, p), (0.5, b >= 0)), a + b / 2 > 0, [p, b >= 0]),
    "combine with room": (lambda: from_order(a + s.HALF > 0, (1, a >= 0)), a + s.HALF > 0, [a >= 0]),
    "combine weakly": (lambda: from_order(2 * a >= 0, (2, a >= 0)), 2 * a >= 0, [a >= 0]),
    "combine to a contradiction": (lambda: from_order(FALSE, (1, p), (1, a <= 0)), FALSE, [p, a <= 0]),
    "combine from a contradiction": (lambda: from_order(a < a, (1, FALSE)), a < a, [FALSE]),
    "cite": (lambda: cite("square"), a * a >= 0, []),
    "pass_to_limit": (
        lambda: pass_to_limit(k, 1 / hole, ((hole, assume(LIMIT)),)),
        implies(ne(a, 0), tends_to(1 / f(k), 1 / a, k)),
        [LIMIT],
    ),
    "compose_differentiable": (
        lambda: compose_differentiable(t, 1 / (t - a)),
        implies(for_all(t, ne(t - a, 0)), node("differentiable", t, 1 / (t - a))),
        [],
    ),
    "differentiate": (lambda: differentiate(derivative(f(t), t)), eq(derivative(f(t), t), derivative(f(t), t)), []),
}
REFUSED = {
    "assume a term": lambda: assume(a),
    "assume a list": lambda: assume([p]),
    "assume by keyword": lambda: assume(formula=p),
    "restate as another formula": lambda: restate(assume(p), a >= 0),
    "restate with a captured variable": lambda: restate(assume(SOME), exists(a, a > a)),
    "detach from a conjunction": lambda: detach(assume(p & q), assume(p)),
    "detach the converse": lambda: detach(assume(implies(p, q)), assume(q)),
    "conjoin an impostor": lambda: conjoin(assume(p), type("Theorem", (), {"conclusion": FALSE})()),
    "conjunct of a disjunction": lambda: conjunct(assume(p | q), 0),
    "by_contradiction without one": lambda: by_contradiction(p, assume(~p)),
    "generalise what is assumed": lambda: generalise(a, assume(p)),
    "generalise a range in use": lambda: generalise(k, specialise(assume(for_all(t, p)), empty)),
    "generalise an index that is assumed": lambda: generalise(i, assume(x[i] > 0)),
    "generalise a size": lambda: generalise(n, algebra(eq(x, x))),
    "specialise an existence": lambda: specialise(assume(SOME), b),
    "specialise to another shape": lambda: specialise(assume(ALL), x),
    "specialise to a complex number": lambda: specialise(assume(ALL), z),
    "specialise a natural to a real": lambda: specialise(assume(for_all(k, k >= 0)), a),
    "specialise a natural below zero": lambda: specialise(assume(for_all(k, k >= 0)), r - 1),
    "specialise an index past its range": lambda: specialise(assume(for_all(i, x[i] > 0)), j + 1),
    "specialise over a range that may be empty": lambda: specialise(assume(for_all(empty, FALSE)), zero),
    "exhibit a wrong witness": lambda: exhibit(SOME, a, assume(b > a)),
    "exhibit for all": lambda: exhibit(for_all(t, t > a), b, assume(b > a)),
    "choose from for all": lambda: choose(assume(for_all(empty, FALSE)), empty, assume(FALSE)),
    "choose a term": lambda: choose(assume(SOME), a + 1, assume(q)),
    "choose another sort": lambda: choose(assume(SOME), k, assume(q)),
    "choose a witness that escapes": lambda: choose(assume(SOME), b, assume(b > a)),
    "choose a witness that is assumed": lambda: choose(assume(SOME), b, conjunct(assume(p & q), 0)),
    "choose a symbol of the existence": lambda: choose(assume(SOME), a, from_order(FALSE, (1, a > a))),
    "instantiate a size with zero": lambda: instantiate(assume(n > 0), ((n, zero),)),
    "instantiate a size with a natural": lambda: instantiate(assume(n > 0), ((n, k),)),
    "instantiate a term": lambda: instantiate(assume(a + b > 0), ((a + b, a),)),
    "instantiate a function of another sort": lambda: instantiate(assume(f(a) > 0), ((f, (k,), k),)),
    "rewrite with an inequality": lambda: rewrite(assume(a <= b), hole, hole > 0, assume(p)),
    "rewrite backwards": lambda: rewrite(assume(eq(b, a)), hole, hole > 0, assume(p)),
    "rewrite a size": lambda: rewrite(assume(eq(n, m)), n, eq(x, x), algebra(eq(x, x))),
    "rewrite under a derivative at one point": lambda: rewrite(
        assume(eq(t, 0)), hole, derivative(hole, t) > 0, assume(derivative(t, t) > 0)
    ),
    "rewrite under a sum at one index": lambda: rewrite(
        assume(eq(x[i], 0)), hole, sum_over(i, hole) > 0, assume(sum_over(i, x[i]) > 0)
    ),
    "fix_count of a real": lambda: fix_count(assume(eq(a, 1)), p, algebra(one > 0)),
    "fix_count by an inequality": lambda: fix_count(assume(k <= 1), k > 0, algebra(one > 0)),
    "fix_count with hypotheses": lambda: fix_count(assume(eq(k, 1)), k > a, assume(one > a)),
    "fix_count of another case": lambda: fix_count(assume(eq(k, 0)), k > 0, algebra(one > 0)),
    "fix_count that merges symbols": lambda: fix_count(
        assume(eq(n, m)), eq(s.norm(x), s.norm(v := s.vector("x", m))), algebra(eq(s.norm(v), s.norm(v)))
    ),
    "exhaust too few": lambda: exhaust(for_all(bit, bit < a), assume(zero < a)),
    "exhaust a symbolic range": lambda: exhaust(for_all(i, i < a), assume(zero < a)),
    "exhaust the reals": lambda: exhaust(for_all(t, t < a), assume(zero < a)),
    "exhaust one case twice": lambda: exhaust(for_all(bit, bit < a), assume(zero < a), assume(zero < a)),
    "induct over the reals": lambda: induct(
        for_all(t, t < a), assume(zero < a), assume(for_all(t, implies(t < a, t + 1 < a)))
    ),
    "induct_on_size with an assumed step": lambda: induct_on_size(
        n, n < 2, algebra(one < 2), assume(implies(n < 2, n + 1 < 2))
    ),
    "induct_on_size without a base": lambda: induct_on_size(
        n, n > 1, algebra(one > 0), discharge(n > 1, from_order(n + 1 > 1, (1, n > 1)))
    ),
    "induct_on_size that stays": lambda: induct_on_size(n, n < 2, algebra(one < 2), discharge(n < 2, assume(n < 2))),
    "induct_on_size of a symbol": lambda: induct_on_size(
        n, eq(x, x), algebra(eq(u := s.scalar("x"), u)), discharge(eq(x, x), algebra(eq(v := s.vector("x", n + 1), v)))
    ),
    "induct_on_size of a natural": lambda: induct_on_size(
        k, k > 0, algebra(one > 0), discharge(k > 0, from_order(k + 1 > 0, (1, k > 0)))
    ),
    "induct from one": lambda: induct(for_all(k, k < a), assume(one < a), assume(STEP)),
    "induct by twos": lambda: induct(for_all(k, k < a), assume(zero < a), step_of(k < a, k + 2 < a)),
    "combine with something left": lambda: algebra(eq(a, b)),
    "combine with a constant left": lambda: algebra(eq(a, a + 1)),
    "combine a conjunction": lambda: combine(eq(a, a) & p, zero, (), (), (), ()),
    "combine an implication": lambda: combine(implies(p, p), zero, (), (), (), ()),
    "combine complex sides": lambda: algebra(eq(z, s.conj(z))),
    "combine a context without its equation": lambda: algebra(eq(a, b), b - a),
    "combine through a natural hole": lambda: algebra(eq(0, r), k, [(k, assume(eq(0, r)))]),
    "combine by dividing": lambda: algebra(eq(b, t), hole / a, [(hole, assume(eq(a * b, a * t)))]),
    "combine an inequality as an equation": lambda: algebra(eq(a, b), hole, [(hole, assume(a <= b))]),
    "combine an equation from an inequality": lambda: from_order(eq(a, b), (1, a <= b)),
    "combine an equation as an inequality": lambda: from_order(a <= b, (1, eq(a, b))),
    "combine a limit as an inequality": lambda: from_order(k <= f(k), (1, LIMIT)),
    "combine a negative multiple": lambda: from_order(a <= 0, (-1, a >= 0)),
    "combine a multiple by zero": lambda: from_order(FALSE, (0, p)),
    "combine a multiple by a symbol": lambda: from_order(a * b >= 0, (b, a >= 0)),
    "combine a negative constant": lambda: from_order(a - s.HALF >= 0, (1, a >= 0)),
    "combine a symbol left over": lambda: algebra(a >= 0),
    "combine strictly from weak": lambda: from_order(p, (1, a >= 0)),
    "combine false from nothing": lambda: algebra(FALSE),
    "combine with the symmetry of a term": lambda: algebra(eq(A, A), properties=[assume(s.symmetric(A + H))]),
    "combine with another property": lambda: algebra(eq(A.T, A), properties=[assume(s.orthogonal(A))]),
    "combine symmetric as diagonal": lambda: algebra(
        eq(A, s.hadamard(A, s.identity(n))), properties=[assume(s.symmetric(A))]
    ),
    "cite an unknown name": lambda: cite("riemann"),
    "cite a rule": lambda: cite("derivatives"),
    "differentiate a formula": lambda: differentiate(p),
    "transfer from a hypothesis": lambda: transfer("real_form", eq(k, 0), assume(eq(k, 0))),
    "differentiate a maximum": lambda: differentiate(derivative(s.max_over(i, x[i]), x)),
    "differentiate a matrix root": lambda: differentiate(derivative(s.sqrt(t * A), t)),
    "differentiate a matrix exponential by a matrix": lambda: differentiate(derivative(s.trace(H @ s.exp(A)), A)),
    "differentiate a matrix exponential twice": lambda: differentiate(derivative(derivative(s.exp(t * a * A), t), a)),
    "differentiate a power that may be negative": lambda: differentiate(derivative((t * A) ** (k - 1), t)),
    "differentiate a huge power": lambda: differentiate(derivative((t * A) ** 1001, t)),
    "differentiate a function in two places": lambda: differentiate(derivative(s.function("w", a, b)(t, t), t)),
    "compose_differentiable of a complex term": lambda: compose_differentiable(t, z * t),
    "pass_to_limit in a moving context": lambda: pass_to_limit(k, k * hole, ((hole, assume(LIMIT)),)),
    "pass_to_limit in another counter": lambda: pass_to_limit(r, hole, ((hole, assume(LIMIT)),)),
    "pass_to_limit without a limit": lambda: pass_to_limit(k, hole, ((hole, assume(p)),)),
    "pass_to_limit in a natural hole": lambda: pass_to_limit(k, r, ((r, assume(tends_to(k, one, k))),)),
    "pass_to_limit in an unknown function": lambda: pass_to_limit(k, g(hole), ((hole, assume(LIMIT)),)),
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_a_rule_draws_its_conclusion_and_keeps_its_hypotheses(name):
    use, conclusion, hypotheses = ACCEPTED[name]

    for theorem in (use(), replay(certificate(use())), pickle.loads(pickle.dumps(use()))):
        assert theorem.conclusion is conclusion
        assert theorem.hypotheses == set(hypotheses)


@pytest.mark.parametrize("name", REFUSED)
def test_a_rule_refuses_where_a_side_condition_fails(name):
    with pytest.raises(SymeigError):
        REFUSED[name]()


def test_every_rule_is_tried_both_ways():
    unconditional = {"discharge", "conjoin"}

    assert {name.split()[0] for name in ACCEPTED} | unconditional == set(_RULES)
    assert {name.split()[0] for name in REFUSED} | unconditional == set(_RULES)


def test_a_theorem_names_the_cited_theorems_behind_it_but_no_law():
    limit = pass_to_limit(k, hole, ((hole, assume(LIMIT)),))

    assert conjoin(cite("square"), cite("spectral"), limit).cited == {"spectral", "limit_of_continuous"}
    assert differentiate(a).cited == compose_differentiable(t, t).cited == {"derivatives"}


def test_differentiating_stops_when_the_time_is_up():
    with pytest.raises(OutOfTime), time_limit(-1):
        compose_differentiable(t, t * a)


def test_a_theorem_cannot_be_made_or_changed_by_hand():
    theorem = assume(p)

    with pytest.raises(TypeError):
        Theorem()
    with pytest.raises(AttributeError):
        theorem.hypotheses = frozenset()
    with pytest.raises(AttributeError):
        del theorem.hypotheses
    assert repr(theorem) == "a > 0 ⊢ a > 0"


def test_a_certificate_lists_a_shared_premise_once():
    shared = assume(p)

    assert certificate(conjoin(shared, shared)) == [("assume", (p,)), ("conjoin", ([0], [0]))]


@pytest.mark.parametrize(
    "lines",
    [[], [("axiom", (FALSE,))], [("conjoin", ([0], [1]))], [("assume", ())], [("assume",)], [("detach", (p, p))], None],
    ids=str,
)
def test_a_malformed_certificate_is_rejected(lines):
    with pytest.raises(Rejected):
        replay(lines)


def test_the_gate_wants_the_claim_itself_under_the_hypotheses_granted():
    quotient = eq(a / a, 1)

    assert establishes(assume(p), p, [p])
    assert establishes(algebra(eq(empty, empty)), eq(empty, empty), [])
    assert establishes(discharge(ne(a, 0), assume(quotient)), quotient, [quotient])
    assert not establishes(assume(p), p, [q])
    assert not establishes(assume(p), q, [p])
    assert not establishes(conjunct(conjoin(assume(p), assume(q)), 0), p, [p])
    assert not establishes(specialise(assume(for_all(empty, FALSE)), empty), FALSE, [for_all(empty, FALSE)])
    assert not establishes(type("Theorem", (), {"conclusion": p, "hypotheses": ()})(), p, [])


def test_the_gate_wants_a_counterexample_to_meet_the_hypotheses_and_break_the_claim():
    claim, given, values = a > 2, [a > 0], {a: one}
    instance = counterinstance(claim, given, values)
    theorem = conjoin(algebra(one > 0), discharge(one > 2, from_order(FALSE, (1, one > 2))))

    assert instance is (one > 0) & ~(one > 2)
    assert falsifies(theorem, claim, given, values)
    assert not falsifies(theorem, claim, [a > 1], values)
    assert not falsifies(assume(instance), claim, given, values)
    assert not falsifies(type("Theorem", (), {"conclusion": instance, "hypotheses": ()})(), claim, given, values)

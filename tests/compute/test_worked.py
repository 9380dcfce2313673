"""Worked proofs: one chain, each link by a named law and proved on its own."""

import json
from itertools import pairwise

import numpy as np
import pytest
from click.testing import CliRunner

import symeig as s
from symeig import Derivation, derivative, derive, det, eq, exp, kron, norm, pinv, prove, trace, vec
from symeig.compute.explaining import arguments
from symeig.interfaces.cli import main

n, m = s.sizes("n m")
k, i, j = s.natural("k"), s.index("i", n), s.index("j", n)
A, B, C, P, U = (s.matrix(name, n, n) for name in "ABCPU")
X, K, R = s.matrix("X", m, n), s.matrix("K", n, m), s.matrix("R", m, m)
u, v, w, y = s.vector("u", n), s.vector("v", n), s.vector("w", n), s.vector("y", m)
t, lam, one = s.scalar("t"), s.scalar("lambda"), s.identity(n)
Z, x = s.matrix("Z", n, n, complex=True), s.random_variable("x", n)
S2 = s.matrix("S", 2, 2)
JOSEPH = (one - K @ X) @ P @ (one - K @ X).T + K @ R @ K.T
KALMAN = [s.positive_definite(P), s.positive_definite(R), eq(K, P @ X.T @ (X @ P @ X.T + R).I)]

EQUATIONS = {
    "the trace is cyclic": (eq(trace(A @ (B @ C - C @ B)), trace((A @ B - B @ A) @ C)), []),
    "a scalar is its own transpose": (eq(norm(u - v) ** 2, u.T @ u - 2 * u.T @ v + v.T @ v), []),
    r"since $U^{\top} U = I$": (eq(norm(U @ v) ** 2, norm(v) ** 2), [s.orthogonal(U)]),
    "their product is $I$": (
        eq((A + K @ X).I, A.I - A.I @ K @ (s.identity(m) + X @ A.I @ K).I @ X @ A.I),
        [],
    ),
    "opposite terms cancel": (eq(JOSEPH, (one - K @ X) @ P), KALMAN),
    "determinant of a product": (eq(det(A + u @ v.T), det(A) * (1 + v.T @ A.I @ u)), []),
    "multiply block by block": (eq(s.block([[A, B]]) @ s.block([[u], [v]]), B @ v + A @ u), []),
    "the trace is the sum of the diagonal": (eq(trace(A.T @ B), s.sum_over((i, j), A[i, j] * B[i, j])), []),
    "only zero is its own negative": (eq(v.T @ A @ v, 0), [s.skew_symmetric(A)]),
    "exponents that commute add": (eq(exp(t * A) @ exp(-t * A), one), []),
    "the mixed-product rule": (eq(kron(A, B) @ kron(A.I, B), kron(one, B @ B)), []),
    "vec is linear": (eq(vec(A @ B + B), (kron(one, A) + kron(one, one)) @ vec(B)), []),
    "$M M^+ M = M$": (eq((X @ pinv(X)) ** 2, X @ pinv(X)), []),
    "conjugate transpose of a product": (eq((Z.H @ Z).H, Z.H @ Z), []),
    "expectation is linear": (eq(s.covariance(x), s.expectation(x @ x.T) - s.expectation(x) @ s.expectation(x).T), []),
    "product rule": (eq(derivative(trace(A @ A @ B), A), (A @ B + B @ A).T), []),
    "derivative of an inverse": (eq(derivative(u.T @ A.I @ v, A), -A.I.T @ u @ v.T @ A.I.T), []),
    r"read off the coefficient of $\mathrm{d} Z$": (eq(derivative(trace(Z @ Z.H), Z), s.conj(Z)), []),
    "take constant factors out of the sum": (eq(s.sum_over(i, A @ B[:, i]), A @ s.sum_over(i, B[:, i])), []),
    r"divide by $v^{\top} v$, not zero": (eq(lam**2, 1), [s.orthogonal(U), eq(U @ v, lam * v), s.ne(v, 0)]),
    "expand along the first row": (eq(det(s.identity(2) + S2), 1 + trace(S2) + det(S2)), []),
    "the exponential series": (eq(exp(-A), s.series(k, (-A) ** k / s.factorial(k))), []),
    "the second moment of a Gaussian": (
        eq(s.integral(s.gaussian_density(u, v, P) * ((u - v).T @ P.I @ (u - v)), u), n),
        [s.positive_definite(P)],
    ),
    "the mean of a square is its variance plus the square of the mean": (
        eq(s.expectation(norm(x - u) ** 2), trace(P) + norm(v - u) ** 2),
        [s.gaussian(x, v, P)],
    ),
    "write out the real and the imaginary part": (eq(derivative(trace(A @ Z.H), s.re(Z)), A), []),
    "pseudoinverse of a Kronecker product": (eq(s.rank(kron(A, X)), s.rank(A) * s.rank(X)), []),
    "induction on $k$": (eq((P @ A @ P.I) ** k, P @ A**k @ P.I), []),
    "only zero has the norm 0": (eq(X @ v, 0), [eq(X.T @ X @ v, 0)]),
}


def links(proof):
    return [step for step in proof.steps if step.status != "given"]


def reasons(proof):
    return [step.reason for step in proof.written_steps]


@pytest.mark.parametrize("law", EQUATIONS)
def test_an_equation_is_one_chain_of_named_laws(law):
    claim, given = EQUATIONS[law]

    proof = derive(claim, given, timeout=60)

    chain = links(proof)
    assert proof and [step.claim for step in proof.steps[: len(given)]] == given
    assert eq(chain[0].left, chain[-1].right) is claim
    assert all(earlier.right is later.left and earlier.reason != later.reason for earlier, later in pairwise(chain))
    assert all(link.reason and prove(link.claim, given) for link in chain)
    assert len({link.right for link in chain}) == len(chain) <= 10
    assert law in reasons(proof)


def test_an_inverse_is_checked_by_multiplying_out():
    written = reasons(derive(*EQUATIONS["their product is $I$"], timeout=60))

    assert written[0] == "multiply out" and not any(reason.startswith(("insert", "add and")) for reason in written)


def test_an_inverse_is_shown_to_exist_before_it_is_used():
    claims = [step.claim for step in derive(eq(B @ A, one), eq(A @ B, one)).written_steps]

    uses = [place for place, claim in enumerate(claims) if "⁻¹" in str(claim)]
    assert claims.index(s.invertible(A)) < uses[0] and len(uses) == 3 and "B⁻¹" not in str(claims)


def test_entries_are_compared_without_sums_or_deltas():
    proof = derive(eq(s.hadamard(A, u @ v.T), s.diag(u) @ A @ s.diag(v)))

    assert "Aᵢⱼuᵢvⱼ" in repr(proof) and not {"Σ", "δ", "["} & set(repr(proof))


def test_a_gradient_is_written_as_a_differential():
    text = repr(s.gradient(w.T @ A @ w, w, worked=True))

    assert "d(wᵀAw) = (dw)ᵀAw + wᵀA dw" in text and "∇_{dw}" not in text


def test_a_chain_starts_from_the_side_that_simplifies():
    proof = derive(eq(A @ A - B @ B, (A - B) @ (A + B)), eq(A @ B, B @ A))

    assert proof.written_steps[1].left is (A - B) @ (A + B) and links(proof)[0].left is A @ A - B @ B


def test_a_result_is_no_reason_for_itself():
    own = reasons(derive(eq(s.covariance(A @ x), A @ s.covariance(x) @ A.T)))
    other = reasons(derive(eq(s.covariance(A @ x + v), A @ s.covariance(x) @ A.T)))

    assert own[0].startswith("definition of") and len(other) == 2


def test_a_false_claim_gives_its_refutation():
    proof = derive("AB = BA")

    assert not proof and proof.verdict.counterexample["n"] == 2
    assert [step.status for step in proof.steps] == ["refuted"] and repr(proof) == repr(proof.verdict)


def test_what_cannot_be_read_says_so():
    assert derive("A + = B").verdict.status == "unread"
    with pytest.raises(s.ArgumentError):
        derive(A)


def test_without_a_working_no_reason_is_made_up():
    proof = derive(eq(det(kron(A, B) + kron(one, one)), det(kron(B, A) + kron(one, one))))

    assert proof and [(step.status, step.reason) for step in links(proof)] == [("proved", "")]


def test_a_wrong_line_of_the_explainer_is_never_shown(monkeypatch):
    claim = eq((A @ B).T, B.T @ A.T)
    wrong = [arguments.Link("=", A.T @ B.T, "a slip"), arguments.Link("=", claim.args[1], "another")]
    monkeypatch.setattr(arguments.Arguer, "argue", lambda *_: [arguments.Calculation(claim.args[0], wrong)])

    assert [(step.claim, step.reason) for step in derive(claim).written_steps] == [(claim, "")]


def test_an_induction_shows_its_base_and_its_step():
    proof = derive(eq(A**k @ v, lam**k * v), eq(A @ v, lam * v))

    assert eq(A**0 @ v, lam**0 * v) in [step.claim for step in proof.written_steps]
    assert "by the induction hypothesis" in repr(proof)


@pytest.mark.parametrize(
    ("claim", "given", "line"),
    [
        (2 * u.T @ v <= u.T @ u + v.T @ v, [], "a square is nonnegative"),
        (s.positive_definite(X.T @ X + lam * one), [lam > 0], "‖Xx‖² + λ‖x‖²"),
        (s.orthogonal(one - 2 * v @ v.T), [s.unit(v)], "since v is a unit vector"),
        (s.invertible(one - A), [eq(A @ A, 0)], "(I − A)(I + A)"),
        (s.convex(norm(X @ w - y) ** 2, w), [], "its Hessian is positive semidefinite"),
        (lam > 0, [eq(A @ v, lam * v), s.positive_definite(A), s.ne(v, 0)], "divide by vᵀv"),
    ],
)
def test_an_inequality_or_a_property_gets_its_argument(claim, given, line):
    proof = derive(claim, given, timeout=60)

    assert proof and all(links(proof)) and line in repr(proof)


@pytest.mark.parametrize(
    ("compute", "operands", "law"),
    [
        (s.gradient, (norm(X @ w - y) ** 2 + lam * norm(w) ** 2, w), "derivative of a squared norm"),
        (s.hessian, (w.T @ A @ w, w), "product rule"),
        (s.jacobian, (s.tanh(X @ w), w), "chain rule, entry by entry"),
        (s.simplify, (JOSEPH, KALMAN), "multiply out"),
        (s.solve, (eq(A @ w + w, v), w), "collect the terms in $w$"),
        (s.solve, (eq(A @ P + P @ B, C), P), "stack the columns"),
        (s.stationary, (norm(X @ w - y) ** 2, w), "set the gradient to zero"),
    ],
)
def test_a_computation_shows_its_working(compute, operands, law):
    plain, worked = compute(*operands), compute(*operands, worked=True)

    assert worked and worked.term is plain.term and worked.verdict.claim is plain.verdict.claim
    assert all(links(worked)) and law in reasons(worked)


def test_results_have_the_form_of_a_textbook():
    assert str(s.simplify(JOSEPH, KALMAN).term) == "(I − KX)P"
    assert str(s.solve(derivative(trace(JOSEPH), K), K, KALMAN[:2]).term) == "PXᵀ(XPXᵀ + R)⁻¹"


def test_a_derivation_reads_latex_in_its_own_symbols():
    d = Derivation("Strings")
    d.assume(r"A \in \mathbb{R}^{n \times n}")
    d.assume(r"k \in \mathbb{N}")
    d.assume(r"A v = \lambda v")

    assert d.show("A = A") and d.show(r"A^k v = \lambda^k v") and d.calc("A A v - A^2 v").eq("0")
    assert d.show(eq(A @ A @ v, lam**2 * v)), "the symbols are those that Python makes"
    assert d.show("A = A^T").status == "refuted" and d.show("A +").status == "unread"
    assert str(d.gradient("v^T B v", "B").right) == "vvᵀ"


def test_a_declaration_overrides_the_shape_that_a_name_was_first_given():
    d = Derivation("Again")
    d.show("A = A")
    d.assume(r"A \in \mathbb{R}^{n \times n}")

    assert d.show(r"\operatorname{tr}(A) = \operatorname{tr}(A^T)")


def test_a_derivative_by_a_name_holds_the_rest_fixed():
    d = Derivation("A layer")
    z = d.define("z", X @ w)
    loss = d.define("L", norm(z - y) ** 2 + w.T @ w)

    slope = d.gradient(loss, z)

    assert slope and str(slope.claim) == "∇_z L = 2(z − y)"
    values = {X: np.eye(2), w: [1, 2], y: [0, 5]}
    assert list(s.evaluate(slope.left, values)) == [2, -6]
    assert d.show(r"\nabla_z L = 2(z - y)") and d.show(r"\nabla_X L = 2(z - y) w^T") and d.show("z = X w")
    assert not d.show(eq(derivative(loss, w), X.T @ slope.left))
    with pytest.raises(s.ShapeError, match="not written in terms of `z`"):
        derivative(norm(X @ w) ** 2, z)


def test_an_induction_with_a_false_base_or_step_concludes_nothing():
    for claim in (eq(t**k, 0), eq(t**k, 1)):
        induction = Derivation("False").induction(claim, on=k)
        with induction:
            pass
        assert induction.step.status == "refuted"
    with pytest.raises(s.ArgumentError, match="natural number"):
        Derivation("Wrong").induction(eq(t, t), on=t)


def test_the_author_directs_an_induction():
    d = Derivation("Bernoulli")
    d.assume(t >= 0)
    induction = d.induction((1 + t) ** k >= 1 + k * t, on=k)
    with induction as hypothesis:
        d.calc((1 + t) ** (k + 1)).ge((1 + t) * (1 + k * t), using=hypothesis).ge(1 + (k + 1) * t)

    assert induction.step and all(step or step.status == "given" for step in d.steps)
    assert hypothesis.claim not in induction.step.verdict.given


def test_convexity_comes_from_the_hessian_and_gives_a_minimum():
    f = s.function("f", w)
    flat = eq(derivative(f(w), w), 0)

    assert prove(s.convex(s.log(1 + exp(w.T @ v)), w))
    assert prove(s.convex(w.T @ A @ w, w)).status == prove(s.convex(t**3, t)).status == "refuted"
    assert not prove(s.convex(-s.log(t), t)) and not prove(s.convex(1 / t**2, t))
    assert prove(f(w) <= f(v), [s.convex(f(w), w), flat])
    assert not prove(f(w) <= f(v), [flat]) and not prove(f(w) <= f(v), [s.convex(f(w), w)])


def test_the_page_says_what_each_symbol_is_under_the_title_given(tmp_path):
    s.render(derive(*EQUATIONS[r"since $U^{\top} U = I$"]), out := tmp_path / "proof.md", title="Lengths are kept")

    page = out.read_text("utf-8")
    assert page.startswith("# Lengths are kept")
    assert page.index(r"U \in \mathbb{R}^{n \times n}") < page.index("is orthogonal") < page.index("We show that")


def test_the_command_prints_and_typesets_the_working(tmp_path):
    claim, out = "(A + I)^2 = A^2 + 2A + I", tmp_path / "proof.html"

    text = CliRunner().invoke(main, ["prove", "--steps", claim, "-o", str(out), "--title", "A square"])
    data = CliRunner().invoke(main, ["prove", "--steps", claim, "--format", "json"])

    assert text.exit_code == 0 and "collect like terms" in text.output
    assert "<title>A square</title>" in out.read_text("utf-8") and "multiply out" in out.read_text("utf-8")
    assert [line["law"] for line in json.loads(data.output)["working"]] == ["multiply out", "collect like terms"]
    assert CliRunner().invoke(main, ["prove", "--steps", "AB = BA"]).exit_code == 1
    assert "multiply out" in derive(claim)._repr_html_()

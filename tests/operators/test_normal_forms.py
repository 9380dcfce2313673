"""Which means, integrals, products and series the normal form takes for equal, and which it keeps apart."""

import pytest
from transcripts import NAMES

from symeig.kernel.normal_form import Normaliser

NAMES = NAMES | {"Q": NAMES["random_variable"]("Q", NAMES["N"], NAMES["N"])}
NAMES["G"] = eval('function("G", a, b, c)', NAMES)
NAMES["moving"] = eval('node("conditional", OUTCOME, g, h, OUTCOME)', NAMES)  # what is given depends on the outcome

EQUAL = """
expectation(a * g + b) == a * expectation(g) + b
expectation(g * h) == expectation(h * g)
expectation(e.T @ A @ e) == trace(A @ expectation(e @ e.T))
expectation(e @ e.T).T == expectation(e @ e.T)
expectation(e * g) == from_entries(i, expectation(g * e[i]))
expectation((x.T @ e) ** 3) == sum_over((i, j), x[i] * x[j] * x.T @ expectation(e[i] * e[j] * e))
expectation((e.T @ e) * (x.T @ e) * y[j]) == y[j] * x.T @ expectation(e * (e.T @ e))
expectation(sum_over(r, f(r) * exp(r * g))) == sum_over(r, f(r) * expectation(exp(r * g)))
expectation(expectation(g) * exp(a) * h) == expectation(g) * exp(a) * expectation(h)
expectation((x.T @ e) * (A @ e)) == A @ expectation(e @ e.T) @ x
expectation((A @ e) * (x.T @ e) * (y.T @ y)) == A @ expectation(e @ e.T) @ x * (y.T @ y)
expectation((x.T @ y) * g * e) == (x.T @ y) * expectation(g * e)
expectation(OUTCOME * a) == a * node("expectation", t, t)
node("tail", OUTCOME, a + b * g, t) == b * node("tail", OUTCOME, g, t)
expectation(g * h + a, given=h) == h * expectation(g, given=h) + a
expectation(e * g * exp(h), given=[e, h]) == e * exp(h) * expectation(g, given=[e, h])
expectation(g * h, given=2 * h) == h * expectation(g, given=2 * h)
expectation(expectation(g, given=h), given=h) == expectation(g, given=h)
knowledge(g + h) == node("knowledge", t, h.args[0](t) + g.args[0](t))
integral(a * f(t) + t, t) == a * integral(f(s), s) + integral(s, s)
integral(A @ x * F(x)[0], x) == A @ integral(y * F(y)[0], y)
integral(a, t) == a * integral(1, t)
product_over(index("p", i), f(index("p", i))) == product_over(j, 1 + node("below", j, i) * (f(j) - 1))
product_over(i, product_over(index("p", i), a)) == product_over(i, product_over(j, 1 + node("below", j, i) * (a - 1)))
product_over(index("i", i), i) == product_over(j, 1 + node("below", j, i) * (i - 1))
product_over(index("p", i), index("p", N)) == product_over(j, 1 + node("below", j, i) * (index("p", N) - 1))
product_over(i, x[i]) == product_over(j, x[j])
series(K, A**K).T == series(natural("q"), A.T ** natural("q"))
factorial(0) + factorial(3) + factorial(1000) == 7 + 1000 * factorial(999)
det(A.T) * adjugate(A.T) == det(A) * adjugate(A).T
re(W.I) + im(W**K) == re((W + 0 * W).I) + im((1 * W) ** K)
""".strip().splitlines()
APART = """
expectation(g * h) == expectation(g) * expectation(h)
expectation(exp(g)) == exp(g)
expectation(OUTCOME) == OUTCOME
expectation(e @ (A @ e).T) == expectation(e @ (A @ e).T).T
expectation(e @ random_variable("q", N).T) == expectation(random_variable("q", N) @ e.T)
expectation((x.T @ e) * (y.T @ e)) == expectation(sum_over(i, x[i] * y[i] * e[i] ** 2))
expectation(e[i] * e[j] * e[0]) == expectation(e[i] ** 2 * e[0])
expectation(expectation(g, given=h)) == expectation(g, given=h)
node("expectation", t, g * t) == expectation(g * OUTCOME)
node("tail", OUTCOME, a, t) == a
node("tail", OUTCOME, g, t) == node("tail", OUTCOME, g, s)
expectation(g, given=h) == expectation(g, given=e)
expectation(g, given=g * g) == g
expectation(g, given=g + h) == g
expectation(g, given=a * g) == g
expectation(e, given=e[0]) == e
expectation(e, given=e[i]) == e
expectation(e, given=ones(N).T @ e) == e
expectation(Q, given=hadamard(identity(N), Q) @ ones(N)) == Q
node("conditional", OUTCOME, g, knowledge(g), t) == g
expectation(expectation(g, given=h), given=e) == expectation(g, given=h)
expectation(sum_over(i, expectation(g, given=e[i])), given=e[i]) == sum_over(i, expectation(g, given=e[i]))
node("conditional", OUTCOME, moving, h, OUTCOME) == moving
expectation(node("tail", OUTCOME, g, OUTCOME), given=h) == node("tail", OUTCOME, g, OUTCOME)
expectation(G(g, knowledge(h), OUTCOME), given=h) == G(g, knowledge(h), OUTCOME)
product_over(j, product_over(index("p", i), index("p", N))) == product_over(j, product_over(index("p", i), j))
knowledge(g) == knowledge(h)
integral(a, t) == a
integral(t, t) == t * integral(1, t)
integral(t * scalar("•x"), t) == integral(t * t, t)
product_over(i, x[i]) == product_over(i, y[i])
product_over(index("p", i), a) == product_over(j, a)
product_over(i, a) == a
max_over(i, x[i]) == product_over(i, x[i])
series(K, A**K).T == series(K, A**K)
series(K, K * X) == series(K, K * Y)
factorial(-1) == as_term(1)
factorial(K) == factorial(K + 1)
re(W**K) == re(W ** (K + 1))
re(W.I) == re(conj(W).I * 2) / 2
re(W.I) == im(W.I)
re(W.I) == re(exp(W))
pinv(A).T == pinv(A)
""".strip().splitlines()


@pytest.mark.parametrize("line", EQUAL + APART)
def test_two_terms_share_a_normal_form_only_if_they_are_equal(line):
    normaliser = Normaliser()
    left, right = (normaliser.form(eval(side, dict(NAMES))) for side in line.split(" == "))

    assert (left == right) is (line in EQUAL)

"""Writing a derivation: what each step may use, and what it may not."""

import pytest

from symeig import (
    HALF,
    Derivation,
    ShapeError,
    SymeigError,
    diag,
    eq,
    exists,
    gradient,
    identity,
    implies,
    index,
    invertible,
    matrix,
    ne,
    norm,
    positive_definite,
    prove,
    scalar,
    sizes,
    symmetric,
    trace,
    vector,
)

m, n = sizes("m n")
A, B, U, X = matrix("A", n, n), matrix("B", n, n), matrix("U", n, n), matrix("X", m, n)
x, y, lam = vector("x", n), vector("y", n), vector("lambda", n)
a, b, c = map(scalar, "abc")


@pytest.fixture
def d():
    return Derivation("Test")


def test_a_hypothesis_holds_only_for_later_steps(d):
    before = d.show(eq(A.T @ x, A @ x))
    hypothesis = d.assume(symmetric(A))
    after = d.show(eq(A.T @ x, A @ x))

    assert (before.status, hypothesis.status, after.status) == ("refuted", "given", "proved")
    assert after.rests_on == (hypothesis,)
    assert (after.place.file, after.place.line) == (__file__, before.place.line + 2)


def test_a_free_index_in_a_hypothesis_stands_for_all_its_values(d):
    d.assume(eq(x[index("i", n)], 0))

    assert d.show(eq(x, 0))


def test_a_supposition_ends_with_its_block(d):
    with d.suppose(a > 1) as supposition:
        inside = d.show(a**2 > 1)

    assert inside and inside.within == (supposition,)
    assert d.show(a**2 > 1, using=[inside, supposition]).status == "refuted"
    assert d.show(implies(a > 1, a**2 > 1), using=inside)


def test_a_supposition_ends_when_its_block_raises(d):
    with pytest.raises(ShapeError), d.suppose(a > 1):
        X @ X

    assert d.check(a > 1).status == "refuted"


def test_a_refuted_step_is_no_lemma(d):
    wrong = d.show(eq(A @ B, B @ A))

    assert d.show(eq(A @ B @ x, B @ A @ x), using=wrong).status == "refuted"
    assert d.use(wrong).status == "refuted"


def test_an_open_step_is_no_lemma(d):
    d.timeout = 1e-9
    unproved = d.show(eq(A @ B, B @ A))
    d.timeout = 10

    assert unproved.status == "open"
    assert d.show(eq(A @ B @ x, B @ A @ x), using=unproved).status == "refuted"


def test_a_hypothesis_of_another_derivation_is_no_lemma(d):
    other = Derivation("Other")
    hypothesis = other.assume(a > 1)
    lemma = other.show(a**2 > 1)

    assert d.show(a**2 > 1, using=[hypothesis, lemma]).status == "refuted"
    d.assume(b > 2)
    assert d.use(lemma.at({a: b})).status == "proved"
    assert d.use(lemma.at({a: b - 2})).status == "refuted"


def test_a_witness_meets_its_formula(d):
    witness = d.obtain(b, eq(b, a / 2))

    assert witness and witness.claim is eq(b, a / 2)
    assert d.show(eq(4 * b**2, a**2)).rests_on == (witness,)


def test_a_witness_that_was_not_shown_to_exist_is_never_used(d):
    witness = d.obtain(b, eq(b**2, a))
    follower = d.show(a >= 0, using=witness)
    chain = d.calc(a).eq(b**2, using=witness).ge(0)

    assert not witness and not follower and not chain and not chain.verdict
    other = Derivation("Other")
    other.assume(eq(b**2, a))
    assert not d.show(a >= 0, using=other.show(a >= 0))


def test_a_witness_must_be_a_fresh_symbol(d):
    d.assume(b < a)

    with pytest.raises(SymeigError, match="no hypothesis mentions"):
        d.obtain(b, b > a)


def test_a_witness_does_not_outlive_its_supposition(d):
    with d.suppose(exists(c, eq(a, c**2))):
        assert d.obtain(b, eq(a, b**2)) and d.show(a >= 0)

    assert d.show(a >= 0).status == d.show(eq(a, b**2)).status == "refuted"


def test_only_a_symmetric_matrix_is_diagonalised(d):
    assert not d.diagonalise(A, U, lam)
    d.undo()
    d.assume(symmetric(A))

    assert d.diagonalise(A, U, lam).verdict.cited == ("spectral",)
    assert d.show(eq(A @ U, U @ diag(lam)))


def test_a_chain_checks_each_link_alone_and_relates_its_ends(d):
    chain = d.calc(2 * a * b).eq(a**2 + b**2 - (a - b) ** 2).le(a**2 + b**2).lt(a**2 + b**2 + 1)

    assert chain.verdict and chain.claim is (2 * a * b < a**2 + b**2 + 1)
    assert len(d.steps) == 3
    assert Derivation("Other").use(chain.at({b: c}))


def test_a_chain_with_a_bad_link_goes_on_and_proves_nothing(d):
    chain = d.calc(a).le(a + 1).eq(a + 2).eq(x).eq(x + 0 * y)

    assert [step.status for step in chain.steps] == ["proved", "refuted", "ill-formed", "proved"]
    assert not chain and chain.verdict.status == "refuted"


def test_a_chain_keeps_the_suppositions_under_which_it_was_made(d):
    with d.suppose(a > 1):
        chain = d.calc(a**2).gt(a).gt(1)
    d.assume(a < 0)

    assert chain.verdict and chain.verdict.given == (a > 1,)
    assert d.use(chain).status == "refuted"


def test_a_chain_up_and_down_says_nothing_of_its_ends(d):
    chain = d.calc(a).le(a + 2).ge(a + 1)

    with pytest.raises(SymeigError, match="both up and down"):
        d.use(chain)
    assert d.show(a < a + 3, using=chain)


def test_a_definition_unfolds_and_takes_arguments(d):
    f = d.define("f", x.T @ A @ x, of=x)

    assert str(f(2 * y)) == "f(2y)" and d.show(eq(f(2 * y), 4 * f(y)))
    with pytest.raises(ShapeError, match="takes 1 argument"):
        f(x, y)


def test_computed_steps_use_the_hypotheses(d):
    d.assume(positive_definite(A))
    f = HALF * x.T @ A @ x - y.T @ x

    steps = [d.gradient(f, x), d.hessian(f, x), d.simplify(A.T @ A.I @ x)]
    with d.stationary(f, x) as equation:
        steps.append(d.solve(equation, x))

    assert all(steps) and [str(step.right) for step in steps] == ["Ax − y", "A", "x", "A⁻¹y"]
    assert d.check(equation).status == "refuted"


def test_a_computed_result_or_a_verdict_is_a_lemma(d):
    slope = gradient(x.T @ A @ x, x)

    assert d.show(slope.verdict.claim, using=slope)
    assert d.show(a**2 >= 0, using=prove(a**2 >= 0))


def test_undo_drops_a_step_and_what_it_put_in_force(d):
    kept = d.show(a**2 >= 0)
    hypothesis = d.assume(a > 0)
    d.say("So")

    assert d.undo() is hypothesis and d.entries == [kept]
    assert d.check(a > 0).status == "refuted"
    d.undo()
    with pytest.raises(SymeigError, match="no step"):
        d.undo()


def test_forget_drops_what_was_known_of_a_symbol_and_what_followed(d):
    d.assume(a > 1), d.assume(b > a), d.assume(c > 0)
    lemma = d.show(b > 1)
    d.forget(a)

    assert d.show(b > 1, using=lemma).status == "refuted"
    assert d.show(c >= 0)


def test_explain_names_what_a_step_rests_on(d, capsys):
    d.assume(invertible(B)), d.assume(symmetric(A))
    d.show(eq(A.T @ x, A @ x), "by symmetry")

    d.explain()

    text = capsys.readouterr().out
    assert "hypothesis: A is symmetric" in text and "by symmetry" in text and "invertible" not in text
    with pytest.raises(SymeigError, match="there is no step 7"):
        d.explain(7)


def test_a_slip_is_proved_by_its_instance_and_is_no_lemma(d):
    slip = d.slip(eq(A @ B, B @ A), at={A: [[0, 1], [0, 0]]})

    values = slip.verdict.counterexample
    assert slip and values["A"].tolist() == [[0, 1], [0, 0]]
    assert values["A"] * values["B"] != values["B"] * values["A"]
    assert d.use(slip).status == "refuted"


def test_a_slip_must_be_false_under_the_hypotheses(d):
    d.assume(symmetric(A))

    assert d.slip(eq(A.T, A)).status == "open"
    assert d.slip(eq(A @ A, A), at={A: [[0, 1], [0, 0]]}).status == "open"
    assert d.slip(eq(A @ A, A), at={A: identity(2)}).status == "open"


def test_a_condition_is_shown_only_while_nothing_meets_it(d):
    d.show(eq(A @ A.I @ x, x))
    assert "provided that" in repr(d) and "provided that" in d.latex()

    met = Derivation("Met")
    met.assume(ne(x, 0))
    met.show(eq(norm(x / norm(x)) ** 2, 1))
    assert "provided that" not in met.latex()


def test_a_shipped_result_is_a_lemma_about_other_terms(d):
    from symeig.derivations import laplacian_embedding, pca, rayleigh_quotient

    W, v = matrix("S", m, m), vector("p", m)
    d.assume(symmetric(W)), d.assume(eq(x.T @ x, 1))
    spectral = d.diagonalise(X.T @ X, U, lam)
    upper = rayleigh_quotient.upper.at({rayleigh_quotient.A: X.T @ X})

    bound = d.show(norm(X @ x) ** 2 <= lam[n - 1], using=upper)

    assert bound and {step.origin for step in bound.rests_on} == {"Test", "The Rayleigh quotient"}
    assert spectral in bound.rests_on
    assert d.use(laplacian_embedding.energy.at({laplacian_embedding.W: W, laplacian_embedding.x: v}))
    assert d.use(laplacian_embedding.energy.at({laplacian_embedding.W: A})).status == "refuted"
    assert d.use(pca.expansion.at({pca.X: X.T, pca.v: x}))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda d: d.assume(trace(A)), "is not a statement"),
        (lambda d: d.assume(a == b), "write eq"),
        (lambda d: d.slip(eq(A, B), given=symmetric(A), at={A: B.T}), "`at` takes numbers"),
        (lambda d: d.forget(None), "is not a term"),
        (lambda d: d.suppose(), "at least one formula"),
        (lambda d: d.define("f", a, of=2 * a), "must be a symbol"),
        (lambda d: d.use(a > 0), "a step or a chain"),
        (lambda d: d.use(d.calc(a)), "no link yet"),
        (lambda d: d.stationary(A @ x, x), "must be a scalar"),
        (lambda d: d.stationary(x.T @ x, x, {a: eq(A @ x, y)}), "the multiplier `a` must be n×1"),
        (lambda d: d.assume(symmetric(A)).right, "has no sides"),
    ],
)
def test_a_mistake_in_the_call_gets_a_clear_error(d, mistake, message):
    with pytest.raises(SymeigError, match=message):
        mistake(d)


def test_a_formula_in_using_is_not_assumed(d):
    with pytest.raises(SymeigError, match="call assume"):
        d.show(a > 0, using=a > 0)
    assert not d.steps

"""cosh and sinh, through each engine."""

import numpy as np
import pytest
import sympy as sp

from symeig import block, cosh, eq, evaluate, exp, gradient, prove, scalar, sinh

s, t = scalar("s"), scalar("t")


@pytest.mark.parametrize(
    "claim",
    [
        eq(cosh(t) ** 2 - sinh(t) ** 2, 1),
        eq(cosh(t) + sinh(t), exp(t)),
        eq(sinh(s + t), sinh(s) * cosh(t) + cosh(s) * sinh(t)),
        cosh(t) >= 1,
        r"\sinh(2x) = 2 \sinh(x) \cosh(x)",
        r"\tanh(x) = \sinh(x) / \cosh(x)",
    ],
    ids=str,
)
def test_an_identity_is_proved(claim):
    assert prove(claim).status == "proved"


def test_a_wrong_sign_is_refuted_by_a_true_counterexample():
    verdict = prove(eq(cosh(t) ** 2 + sinh(t) ** 2, 1))

    assert verdict.status == "refuted"
    assert np.cosh(2 * float(verdict.counterexample["t"])) > 1


def test_each_is_the_derivative_of_the_other():
    assert str(gradient(cosh(2 * t), t).term) == "2 sinh(2t)"
    assert gradient(sinh(t), t).term is cosh(t)


def test_the_values_are_numpys():
    assert evaluate(cosh(t) - 2 * sinh(t), {t: 0.75}) == pytest.approx(np.cosh(0.75) - 2 * np.sinh(0.75))


def test_they_are_printed_and_go_to_sympy_and_back():
    x = sp.Symbol("t", real=True)

    assert (cosh(t) * sinh(t)).latex() == r"\cosh (t) \sinh (t)"
    assert cosh(t).sympy() == sp.cosh(x)
    assert prove(sp.Ge(sp.cosh(x), sp.sinh(x))).claim is (cosh(t) >= sinh(t))


def test_a_square_matrix_goes_into_the_power_series():
    assert np.allclose(evaluate(sinh(block([[0, t], [0, 0]])), {t: 2}), [[0, 2], [0, 0]])

import math

import pytest

from symeig import arctan, derivative, eq, matrix, prove, scalar
from symeig.numeric import evaluate

t = scalar("t")


@pytest.mark.parametrize("inner", [t, 3 * t, t**2 + 1])
def test_the_slope_of_an_arctangent(inner):
    slope = derivative(arctan(inner), t)
    assert prove(eq(slope, derivative(inner, t) / (1 + inner**2))).status == "proved"
    assert prove(eq(slope, derivative(inner, t) / (2 + inner**2))).status == "refuted"


def test_the_value_of_an_arctangent():
    assert float(evaluate(arctan(t), {t: 1})) == pytest.approx(math.pi / 4)


def test_that_of_a_square_matrix_is_taken_entry_by_entry():
    A = matrix("A", 2, 2)
    assert prove(eq(arctan(A)[0, 1], arctan(A[0, 1]))).status == "proved"

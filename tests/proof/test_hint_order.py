"""Of the edits that mend a claim, the hint gives the one that undoes the slip."""

import pytest

from symeig import prove


@pytest.mark.parametrize(
    ("claim", "given", "hint"),
    [
        (r"\frac{a}{b} c + c = \frac{ac}{-b} + c", [r"a, b, c \in \mathbb{R}"], "with `b` in place of `−b`"),
        (r"\operatorname{tr}(AB) = \operatorname{tr}(2BA)", [], "with `BA` in place of `2BA`"),
        (r"u^T (v - v) = 3", [], "if the right side is `0`"),
        (r"A^{-1} (B + C) = A^{-1} B + A C", [], "`A⁻¹B + A⁻¹C`"),
        (r"c (r_1 + r_2) = c r_1 + c r_3", [r"c, r_1, r_2, r_3 \in \mathbb{R}"], "with `r₂` in place of `r₃`"),
        (r"(x + y)^T A (x + y) = x^T A x + 7 x^T A y + y^T A y", ["A^T = A"], "with `2` in place of `7`"),
    ],
)
def test_a_hint_takes_the_slip_out(claim, given, hint):
    assert prove(claim, given).hint.endswith(hint)


def test_no_hint_makes_a_matrix_zero():
    assert prove(r"x^T A x + x^T A y = 7 y^T A y + 9 x^T A x", ["A^T = A"]).hint is None

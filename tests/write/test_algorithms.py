"""A numpy function prints as the mathematics that it computes, or else as its source."""

import runpy
import sys

import pytest

from symeig import Derivation, render

needs_latexify = pytest.mark.skipif(sys.version_info >= (3, 14), reason="latexify-py does not install")


@pytest.fixture
def shown(tmp_path):
    def markdown(body, parameters="A, B, C, x, rho: float"):
        script = tmp_path / "code.py"
        script.write_text(f"def f({parameters}):\n    {body}\n")
        d = Derivation("Code")
        d.algorithm("The method", runpy.run_path(str(script))["f"])
        render(d, tmp_path / "out.md")
        return (tmp_path / "out.md").read_text(encoding="utf-8")

    return markdown


@needs_latexify
@pytest.mark.parametrize(
    ("code", "latex"),
    [
        ("(A + B).T", r"(A + B)^{\top}"),
        ("np.linalg.inv(A).T", r"(A^{-1})^{\top}"),
        ("A @ (B * C) - (A @ B) * C", r"A (B \odot C) - (A B) \odot C"),
        ("np.sum(A, axis=0)", r"\mathop{\mathrm{sum}}(A, \text{axis} = 0)"),
        ("np.linalg.inv(A) @ A", "A^{-1} A"),
        ("np.linalg.inv(A @ B)", "(A B)^{-1}"),
        ("np.linalg.solve(A + B, x - 1)", "(A + B)^{-1} (x - 1)"),
        ("np.trace(A) * np.linalg.norm(x) ** 2", r"\mathop{\mathrm{tr}}(A) \|x\|^2"),
        ("rho + lambda_ + lambda_j", r"\rho + \lambda + \lambda_j"),
        ("x - rho * A @ x", r"x - \rho A x"),
        ("A**2 - np.linalg.matrix_power(A, 2)", r"A^{\odot 2} - A^2"),
        ("np.exp(A) + np.exp(rho)", r"\mathop{\mathrm{exp}}_{\odot} (A) + \mathop{\mathrm{exp}}(\rho)"),
        ("x / x + x / rho", r"x \oslash x + \frac{x}{\rho}"),
        ("(A @ B)[:, 0] @ -x", "(A B)_{:, 0} (-x)"),
    ],
)
def test_an_expression_keeps_its_meaning(shown, code, latex):
    assert f"**return** $`{latex}`$" in shown(f"return {code}")


@needs_latexify
def test_loops_and_branches_are_indented(shown):
    text = shown("for k in range(n):\n        if k > 1:\n            x -= A @ x - x", "A, x, n: int")
    assert r"**for** $`k = 0, \dots, n - 1`$ **do**" in text
    assert "&emsp;" * 4 + r"$`x \gets x - (A x - x)`$" in text


@needs_latexify
def test_a_name_that_later_holds_an_array_is_not_taken_for_a_scalar(shown):
    assert r"s \odot x" in shown("s = 1\n    s = s + A\n    return s * x")


def test_code_without_a_notation_is_shown_as_source(shown):
    assert "```python\ndef f(x):\n    with x: pass\n```" in shown("with x: pass", "x")


def test_without_latexify_the_source_is_shown(shown, monkeypatch):
    monkeypatch.setitem(sys.modules, "latexify", None)
    assert "    return (A + B).T" in shown("return (A + B).T")


def test_a_function_without_source_is_named(tmp_path):
    d = Derivation("Code")
    d.algorithm("Length", len)
    render(d, tmp_path / "out.md")
    assert "The source of `len` is not available." in (tmp_path / "out.md").read_text(encoding="utf-8")

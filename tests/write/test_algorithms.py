"""A numpy function prints as the mathematics that it computes, or else as its source."""

import runpy
import sys
from importlib import import_module

import pytest

from symeig import Derivation, eq, render, size, vector

needs_latexify = pytest.mark.skipif(sys.version_info >= (3, 14), reason="latexify-py does not install")


@pytest.fixture
def shown(tmp_path):
    def markdown(body, parameters="A, B, C, x, rho: float"):
        script = tmp_path / "code.py"
        script.write_text(f"def f({parameters}):\n    {body}\n")
        d = Derivation("Code")
        d.assume(eq(vector("p", size("n")), vector("r", size("n"))))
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
        ("(A @ B)[:, 0] @ -p", r"(A B)_{:, 0}^{\top} (-p)"),
        ("r @ r / (p @ A @ p)", r"\frac{r^{\top} r}{p^{\top} A p}"),
        ("np.dot(p, r) + p.dot(A).dot(r) + np.inner(p, r)", r"p^{\top} r + p^{\top} A r + p^{\top} r"),
        ("p.T @ A @ p", r"p^{\top} A p"),
        ("x.T @ A @ x", r"x^{\top} A x"),
        ("0.5 * x.T @ A @ x", r"0.5 x^{\top} A x"),
        ("-p.T @ x", r"-p^{\top} x"),
        ("p @ A + r", r"A^{\top} p + r"),
        ("(A @ p) @ r", r"(A p)^{\top} r"),
        ("(p @ r) * A", r"(p^{\top} r) A"),
        ("np.dot(rho, p)", r"\rho p"),
        ("np.inner(A, B)", r"A B^{\top}"),
        ("np.outer(p, r) + np.outer(x, x)", r"p r^{\top} + x x^{\top}"),
        ("np.kron(A, B + C) @ p", r"(A \otimes (B + C)) p"),
        ("np.kron(A @ B, C).T", r"((A B) \otimes C)^{\top}"),
        ("A[0] @ p", "A_{0, :} p"),
        ("A[0, :] + p", r"A_{0, :}^{\top} + p"),
        ("np.linalg.norm(A) + np.linalg.norm(p)", r"\|A\|_F + \|p\|"),
        ("abs(A)", r"\mathop{\mathrm{abs}}_{\odot} (A)"),
        ("A @ np.array([1, 2])", r"A \begin{bmatrix} 1 \\ 2 \end{bmatrix}"),
        ("p.copy().T", "p"),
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


@needs_latexify
def test_ranks_follow_assignments_round_a_loop(shown):
    text = shown("q = A @ p\n    while q @ q > 1:\n        s = q @ p\n        q -= s * p", "A, p")
    assert r"q^{\top} q \gt 1" in text and r"q \gets q - s p" in text


@pytest.mark.parametrize(
    "body",
    [
        "return x @ x / (x @ A @ x)",
        "return np.dot(x, y)",
        "return np.inner(x, y)",
        "return p @ x",
        "return p @ r.T",
        "return np.kron(A, p)",
        "return np.outer(A, p)",
        "return A * p",
        "return A - A.mean(axis=0)",
        "return p[:, None] * r",
        "Y = A @ x\n    return Y @ Y",
        "q = p\n    while x:\n        y = q @ p\n        q = A",
    ],
)
def test_code_whose_meaning_depends_on_unknown_shapes_or_broadcasts_is_shown_as_source(shown, body):
    assert f"    {body}\n```" in shown(body)


@needs_latexify
def test_a_defined_name_gives_its_shape_to_a_parameter(tmp_path):
    def squared_length(y):
        return y @ y

    d = Derivation("Code")
    d.define("y", 2 * vector("p", size("n")))
    d.algorithm("The method", squared_length)
    render(d, tmp_path / "out.md")
    assert r"y^{\top} y" in (tmp_path / "out.md").read_text(encoding="utf-8")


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


@needs_latexify
def test_a_size_that_only_fits_is_not_shown(shown):
    assert "len" not in shown("return np.eye(len(x)) - A + np.zeros(A.shape)")


@needs_latexify
@pytest.mark.parametrize("name", ["conjugate_gradient", "kalman_filter", "low_rank"])
def test_the_algorithms_that_ship_are_typeset(name, tmp_path):
    render(import_module(f"symeig.derivations.{name}").derivation, tmp_path / "out.md")

    assert "def " not in (tmp_path / "out.md").read_text(encoding="utf-8")

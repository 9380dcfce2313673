"""Computing with terms, SymPy or LaTeX. Each result comes with the verdict on the claim that it is right."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from symeig import numeric
from symeig.compute.entries import by_entries
from symeig.compute.explaining.arguments import Argument, solving
from symeig.compute.stationarity import VANISHING, gap_of, lagrangian, vanishing
from symeig.compute.textbook import computed, simplest, solved
from symeig.compute.tidying import expanded
from symeig.core import substitution
from symeig.core.building import Operand, derivative, steepest
from symeig.core.errors import ShapeError, SymeigError, Unsupported, expect
from symeig.core.existence import conditions
from symeig.core.formulas import conjunction, eq, iff, implies
from symeig.core.term import Formula, Term
from symeig.interfaces.arguments import Arguments
from symeig.interfaces.claims import as_statements
from symeig.proof.dependence import refuse_hidden_dependence
from symeig.proof.lemmas import one_or_many
from symeig.proof.prove import failed, prove
from symeig.proof.values import with_values
from symeig.proof.verdict import Verdict
from symeig.proof.worked import Worked

Computation = Callable[[Term, Sequence[Formula]], Term]


@dataclass(frozen=True, repr=False)
class Result:
    """A computed `term` or formula, and the `verdict` on the claim that it is right. It is true only if proved.

    It can stand wherever a term can, and in `using` it is a lemma.

    >>> from symeig import expand, scalar
    >>> a, b = scalar("a"), scalar("b")
    >>> result = expand((a + b) * (a - b))
    >>> result.term, str(result.verdict.status)
    (a² − b², 'proved')
    """

    term: Term
    verdict: Verdict

    def __bool__(self) -> bool:
        return bool(self.verdict)

    def __repr__(self) -> str:
        return repr(self.verdict)

    def _repr_latex_(self) -> str:
        return self.verdict._repr_latex_()


def derive(claim: Operand, given: Operand = (), *, title: str = "A worked proof", timeout: float = 10.0) -> Worked:
    """A worked proof, in which each line applies one named law or one hypothesis, and is checked by the kernel.

    The arguments are as for `prove`. If the claim is not proved, or no working is found, there is just the one step.

    >>> from symeig import derive
    >>> derive("(Ux)^T (Ux) = x^T x", given="U: orthogonal")  # doctest: +ELLIPSIS
    proved: (Ux)ᵀ(Ux) = xᵀx
    <BLANKLINE>
      given U is orthogonal
      (Ux)ᵀ(Ux) = xᵀUᵀUx       transpose of a product
                = xᵀx          since UᵀU = I
    ...
    """
    statements = [claim, *one_or_many(given)]
    try:
        formula, *hypotheses = as_statements(statements, is_claimed=True)
    except SymeigError as error:
        proof = Worked(title, (), timeout)
        proof.fail(failed(error, any(isinstance(each, str) for each in statements)), str(claim))
        return proof
    proof = Worked(title, hypotheses, timeout)
    proof.conclude(formula)
    return proof


def _worked(
    title: str, result: Result, given: Sequence[Formula], claim: Formula, argument: Argument | None = None
) -> Worked:
    proof = Worked(title, given)
    proof.conclude(claim, argument)
    proof.term, proof.verdict = result.term, result.verdict
    return proof


def _computed(title: str, term: Term, given: Sequence[Formula], compute: Computation, worked: bool) -> Result | Worked:
    result = _result(term, given, compute)
    return _worked(title, result, given, eq(term, result.term)) if worked else result


def _result(term: Term, given: Sequence[Formula], compute: Computation) -> Result:
    if term.is_formula:
        raise ShapeError(f"`{term}` is a statement: compute with one of its sides")
    refuse_hidden_dependence(term, given)
    value = compute(term, given)
    return Result(value, prove(eq(term, value), given))


def expand(term: Operand) -> Result:
    """Multiply out and collect.

    >>> from symeig import expand, matrix, size
    >>> A, B = matrix("A", size("n"), size("n")), matrix("B", size("n"), size("n"))
    >>> expand((A + B) @ (A - B)).term
    A² − AB + BA − B²
    """
    operands = Arguments(term)
    return _result(operands.subject, operands.given, lambda subject, _: expanded(subject))


def simplify(term: Operand, given: Operand = (), *, worked: bool = False) -> Result | Worked:
    """The shortest form found, under the hypotheses.

    >>> from symeig import simplify
    >>> simplify("(Ux)^T (Ux)", given="U: orthogonal").term
    xᵀx
    """
    operands = Arguments(term, given)
    return _computed("A simplification", operands.subject, operands.given, simplest, worked)


def matrix_form(term: Operand, given: Operand = ()) -> Result:
    """Sums over entries as products of matrices.

    >>> from symeig import index, matrix, matrix_form, size, sum_over, vector
    >>> n = size("n")
    >>> A, x, i, j = matrix("A", n, n), vector("x", n), index("i", n), index("j", n)
    >>> matrix_form(sum_over((i, j), x[i] * A[i, j] * x[j])).term
    xᵀAx
    """
    operands = Arguments(term, given)
    return _result(operands.subject, operands.given, computed)


def entry_form(term: Operand) -> Result:
    """Products of matrices as sums over entries.

    >>> from symeig import entry_form, size, vector
    >>> x, y = vector("x", size("n")), vector("y", size("n"))
    >>> entry_form(x.T @ y).term
    Σ_{i=1}^n xᵢyᵢ
    """
    operands = Arguments(term)
    return _result(operands.subject, operands.given, lambda subject, _: by_entries(subject))


def gradient(term: Operand, wrt: Operand, given: Operand = (), *, worked: bool = False) -> Result | Worked:
    """The derivative of a scalar by a scalar, vector or matrix symbol, or of any term by a scalar.

    By a complex symbol it is twice the derivative by the conjugate, along which a real function grows fastest.

    >>> from symeig import gradient, matrix, norm, sizes, vector
    >>> n, m = sizes("n m")
    >>> X, w, y = matrix("X", n, m), vector("w", m), vector("y", n)
    >>> gradient(norm(X @ w - y) ** 2, w).term
    2Xᵀ(Xw − y)
    """
    operands = Arguments(term, given, wrt)
    return _computed("A gradient", steepest(operands.subject, operands.symbol(wrt)), operands.given, computed, worked)


def jacobian(term: Operand, wrt: Operand, given: Operand = (), *, worked: bool = False) -> Result | Worked:
    """The matrix of the derivatives of each entry of a column by each entry of a vector symbol.

    >>> from symeig import jacobian, matrix, sizes, vector
    >>> n, m = sizes("n m")
    >>> jacobian(matrix("A", n, m) @ vector("x", m), vector("x", m)).term
    A
    """
    operands = Arguments(term, given, wrt)
    whole = derivative(operands.subject, operands.symbol(wrt))
    return _computed("A Jacobian", whole.T if operands.subject.is_scalar else whole, operands.given, computed, worked)


def hessian(term: Operand, wrt: Operand, given: Operand = (), *, worked: bool = False) -> Result | Worked:
    """The matrix of second derivatives of a scalar by a vector symbol.

    >>> from symeig import hessian
    >>> hessian("x^T A x", "x").term
    A + Aᵀ
    """
    operands = Arguments(term, given, wrt)
    variable = operands.symbol(wrt)
    if variable.is_complex:
        raise Unsupported(f"there are several Hessians by the complex `{variable}`: take `derivative` twice")
    if not (operands.subject.is_scalar or variable.is_scalar):
        raise ShapeError(f"only a scalar has a Hessian, and `{operands.subject}` is not one")
    return _computed(
        "A Hessian", derivative(derivative(operands.subject, variable), variable), operands.given, computed, worked
    )


def stationary(
    objective: Operand,
    wrt: Operand,
    subject_to: Mapping[Operand, Operand] = {},
    given: Operand = (),
    *,
    worked: bool = False,
) -> Result | Worked:
    """The equation that holds exactly where the gradient of the Lagrangian vanishes. It claims no optimum.

    `subject_to` maps each multiplier to its constraint.

    >>> from symeig import eq, matrix, scalar, size, stationary, symmetric, vector
    >>> A, x = matrix("A", size("n"), size("n")), vector("x", size("n"))
    >>> stationary(x.T @ A @ x, x, {scalar("lambda"): eq(x.T @ x, 1)}, given=symmetric(A)).term
    Ax = λx
    """
    expect(subject_to, Mapping, "`subject_to`", "a dict from multipliers to constraints")
    operands = Arguments(objective, given, wrt, *subject_to.values())
    formulas = {multiplier: operands.formula(constraint) for multiplier, constraint in subject_to.items()}
    constraints = {operands.symbol(key, gap_of(formula).shape): formula for key, formula in formulas.items()}
    slope = steepest(lagrangian(operands.subject, constraints), operands.symbol(wrt))
    refuse_hidden_dependence(slope, operands.given)
    equation = vanishing(value := computed(slope, operands.given), operands.given)
    result = Result(equation, prove(claim := iff(eq(slope, 0), equation), operands.given))
    if not worked:
        return result
    proof = _worked("The stationary points", result, operands.given, eq(slope, value))
    proof.step = proof.show(claim, VANISHING, using=proof.step)
    return proof


def _with_square_coefficient(equation: Term, unknown: Term) -> Term:
    """The reader gives the A of Ax = b any shape. To solve, a square one is what people mean."""
    own, other = list(unknown.shape), list((equation.args[0] if equation.is_formula else equation).shape)
    for side in unknown.shape:
        if side in other:
            own.remove(side)
            other.remove(side)
    pairs = zip(own, other, strict=True)
    return substitution.substitute(equation, {old: new for old, new in pairs if old.op == new.op == "size"})


def solve(equation: Operand, unknown: Operand, given: Operand = (), *, worked: bool = False) -> Result | Worked:
    """The solution of a linear equation, such as L X R = C or AX + XB = C, for the symbol X, proved to be the only one.

    A term stands for `term = 0`. The inverses that the solution needs are premises of the verdict's claim.

    >>> from symeig import solve
    >>> solve("Ax + x = b", "x").term
    (A + I)⁻¹b
    >>> solve("AXB = C", "X").term
    A⁻¹CB⁻¹
    """
    operands = Arguments(equation, given, unknown)
    if isinstance(equation, str) and isinstance(unknown, str) and not one_or_many(given):
        operands = Arguments(_with_square_coefficient(operands.subject, operands.symbol(unknown)))
    formula = operands.subject if operands.subject.is_formula else eq(operands.subject, 0)
    value = solved(formula, symbol := operands.symbol(unknown), operands.given)
    needs = [condition for condition in conditions(value) if not prove(condition, operands.given)]
    claim = iff(formula, eq(symbol, value))
    result = Result(value, prove(implies(conjunction(needs), claim) if needs else claim, operands.given))
    if not worked:
        return result
    argument = solving(formula, symbol, value, operands.given)
    return _worked("Solving an equation", result, [*operands.given, *needs, formula], eq(symbol, value), argument)


def substitute(term: Operand, values: Mapping[Operand, Any]) -> Term:
    """The term or formula with values for its symbols. Sizes follow from their shapes.

    >>> from symeig import matrix, size, substitute, vector
    >>> U, x, v = matrix("U", size("n"), size("n")), vector("x", size("n")), vector("v", size("n"))
    >>> substitute(x.T @ x, {x: U @ v})
    (Uv)ᵀ(Uv)
    """
    expect(values, Mapping, "the values", "a dict by symbol")
    operands = Arguments(term, (), *values)
    replacements = {operands.symbol(key): operands.term(value) for key, value in values.items()}
    return with_values(operands.subject, replacements)


def evaluate(term: Operand, values: Mapping[Operand, Any]) -> Any:
    """The value of a term in floats. Sizes are read off the values, and a column vector is a 1-D array.

    >>> from symeig import evaluate
    >>> evaluate("x^T A x", {"A": [[2, 0], [0, 1]], "x": [1, 3]})
    11.0
    """
    expect(values, Mapping, "the values", "a dict by symbol")
    operands = Arguments(term, (), *values)
    return numeric.evaluate(operands.subject, {operands.symbol(key): value for key, value in values.items()})

"""Computing as well as checking. The search proposes a result, which is then proved like any other claim."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from symeig.kernel.calculus import worked_out
from symeig.kernel.logic import assume
from symeig.proof.lemmas import substitution
from symeig.proof.prove import as_formula, as_formulas, knowing, prove
from symeig.proof.tidying import common_scale, divided, factored, length
from symeig.proof.verdict import Verdict
from symeig.search import WORK
from symeig.search.atoms import saturate
from symeig.search.budget import Budget, OutOfWork
from symeig.search.context import Context
from symeig.search.derived import with_sizes
from symeig.search.goals import solve as solver
from symeig.search.inverses import learn_cancellation
from symeig.search.readback import Readback
from symeig.search.words import Word, sum_of_words
from symeig.search.workspace import Workspace
from symeig.terms import substitution as terms
from symeig.terms.definitions import exposed, parts
from symeig.terms.errors import LimitExceeded, OutOfTime, Unsupported
from symeig.terms.existence import conditions
from symeig.terms.formulas import conjunction, eq, iff
from symeig.terms.limits import time_limit
from symeig.terms.operators import IMAGINARY_UNIT, Operand, add, as_term, derivative, dot, multiply, zeros
from symeig.terms.symbols import matrix
from symeig.terms.term import SCALAR, Formula, Term, subterms

TIMEOUT = 10.0


@dataclass(frozen=True, repr=False)
class Result:
    """A computed term or formula, and the verdict on the claim that it is right. It is true only if proved.

    It can stand wherever a term can.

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


def _hypotheses(given: Operand) -> list[Formula]:
    return as_formulas([given] if isinstance(given, Term) or not isinstance(given, Iterable) else list(given))


def _workspace(term: Term, given: Sequence[Formula]) -> Workspace:
    facts = [*(item.assumed for item in knowing(given).hypotheses), *map(assume, conditions(term))]
    workspace = Workspace(Context(tuple(facts), Budget(WORK), solver), eq(zeros(*term.shape), term), 1)
    saturate(workspace)
    return workspace


def _written(term: Term, given: Sequence[Formula], write: Callable[[Workspace, Term], Term]) -> Term:
    """The term as `write` gives it, once its derivatives are computed."""
    if term.is_complex:
        real, imaginary = (_written(part, given, write) for part in parts(term))
        return real + IMAGINARY_UNIT * imaginary
    try:
        with time_limit(TIMEOUT):
            term = worked_out(term)[0]
            return write(_workspace(term, given), term)
    except (OutOfTime, OutOfWork):
        raise LimitExceeded("the term is too large to rewrite within the budget") from None


def _tidy(workspace: Workspace, term: Term) -> Term:
    """The shortest of the factored forms before and after rewriting, with known parts as they were written."""
    known = {}
    for part in reversed(list(subterms(term))):
        if (
            part.op in ("inverse", "norm", "sqrt", "log", "exp", "det")
            and part.symbols <= term.symbols
            and not part.is_complex
        ):
            known[workspace.read.term(workspace.space.form(part))] = part
    plain = workspace.space.form(term)
    learn_cancellation(workspace)
    workspace.complete(300)
    options = []
    for grid in (workspace.remainder(plain), plain):
        is_whole = all(len(workspace.space.pieces(side)) == 1 for side in term.shape)
        option = (
            factored(workspace.read.words(grid.scalar, term.shape), term.shape)
            if is_whole
            else workspace.read.term(grid)
        )
        options.append(_replaced(option, {old: new for old, new in known.items() if length(new) < length(old)}))
    return min(options, key=length)


def _replaced(term: Term, values: Mapping[Term, Term]) -> Term:
    if term in values or term.is_symbol or term.op == "derivative":
        return values.get(term, term)
    return terms.rebuild(term, tuple(_replaced(arg, values) for arg in term.args))


def _keeping_names(
    term: Term, given: Sequence[Formula], moving: Term | None, change: Callable[[Term, Sequence[Formula]], Term]
) -> Term:
    """Treat definitions that do not depend on the variable as symbols, so that they stay in the result."""
    names: dict[Term, Term] = {}

    def hidden(part: Term) -> Term:
        if part.is_symbol:
            return part
        if part.op == "named" and not part.is_complex and moving not in part.symbols and part.symbols <= term.symbols:
            return names.setdefault(part, matrix(f"◦name{len(names)}", *part.shape))
        return terms.rebuild(part, tuple(map(hidden, part.args)))

    general = hidden(term)
    properties = [_replaced(formula, names) for formula in given]
    for name, symbol in names.items():
        if name.rows is name.columns and not name.is_scalar and prove(eq(name.T, name), given):
            properties.append(terms.make("symmetric", (symbol,)))
    return terms.substitute(change(general, properties), {symbol: name for name, symbol in names.items()})


def _result(term: Term, value: Term, given: Sequence[Formula]) -> Result:
    return Result(value, prove(eq(term, value), given, TIMEOUT))


def expand(term: Operand) -> Result:
    """Multiply out and collect. Sums over entries become matrix products where they can.

    >>> from symeig import expand, matrix, size
    >>> A, B = matrix("A", size("n"), size("n")), matrix("B", size("n"), size("n"))
    >>> expand((A + B) @ (A - B)).term
    AA − AB + BA − BB
    """
    term = as_term(term)
    return _result(term, _written(term, (), lambda workspace, t: workspace.read.term(workspace.space.form(t))), ())


def simplify(term: Operand, given: Operand = ()) -> Result:
    """The shortest form found, under the hypotheses.

    >>> from symeig import matrix, orthogonal, simplify, size, vector
    >>> U, x = matrix("U", size("n"), size("n")), vector("x", size("n"))
    >>> simplify((U @ x).T @ (U @ x), given=orthogonal(U)).term
    xᵀx
    """
    term, hypotheses = as_term(term), _hypotheses(given)
    is_plain = all(part.op != "derivative" for part in subterms(term))
    return _result(term, min([_written(term, hypotheses, _tidy), *[term] * is_plain], key=length), hypotheses)


def matrix_form(term: Operand, given: Operand = ()) -> Result:
    """A sum over entries as a product of matrices.

    >>> from symeig import index, matrix, matrix_form, size, sum_over, vector
    >>> n = size("n")
    >>> A, x, i, j = matrix("A", n, n), vector("x", n), index("i", n), index("j", n)
    >>> matrix_form(sum_over((i, j), x[i] * A[i, j] * x[j])).term
    xᵀAx
    """
    term, hypotheses = as_term(term), _hypotheses(given)
    return _result(term, _written(term, hypotheses, _tidy), hypotheses)


def entry_form(term: Operand) -> Result:
    """Matrix products as sums over entries.

    >>> from symeig import entry_form, size, vector
    >>> x, y = vector("x", size("n")), vector("y", size("n"))
    >>> entry_form(x.T @ y).term
    Σᵢ₌₁ⁿ xᵢyᵢ
    """
    term = as_term(term)
    return _result(term, _written(term, (), lambda w, t: Readback(w.space, by_entries=True).term(w.space.form(t))), ())


def _derivative(term: Term, variable: Term, given: Operand) -> Result:
    hypotheses = _hypotheses(given)
    value = _keeping_names(term, hypotheses, variable, lambda general, known: _written(general, known, _tidy))
    return _result(term, value, hypotheses)


def gradient(term: Operand, wrt: Operand, given: Operand = ()) -> Result:
    """The derivative of a scalar by a scalar, vector or matrix symbol, or of any term by a scalar.

    >>> from symeig import gradient, matrix, norm, sizes, vector
    >>> n, m = sizes("n m")
    >>> X, w, y = matrix("X", n, m), vector("w", m), vector("y", n)
    >>> gradient(norm(X @ w - y) ** 2, w).term
    2Xᵀ(Xw − y)
    """
    return _derivative(derivative(term, wrt), as_term(wrt), given)


def jacobian(term: Operand, wrt: Operand, given: Operand = ()) -> Result:
    """The matrix of the derivatives of each entry of a column by each entry of a vector symbol.

    >>> from symeig import jacobian, matrix, sizes, vector
    >>> n, m = sizes("n m")
    >>> jacobian(matrix("A", n, m) @ vector("x", m), vector("x", m)).term
    A
    """
    whole = derivative(term, wrt)
    return _derivative(whole.T if as_term(term).is_scalar else whole, as_term(wrt), given)


def hessian(term: Operand, wrt: Operand, given: Operand = ()) -> Result:
    """The matrix of second derivatives of a scalar by a vector symbol.

    >>> from symeig import hessian, matrix, size, vector
    >>> A, x = matrix("A", size("n"), size("n")), vector("x", size("n"))
    >>> hessian(x.T @ A @ x, x).term
    A + Aᵀ
    """
    return _derivative(derivative(derivative(term, wrt), wrt), as_term(wrt), given)


def lagrangian(objective: Operand, constraints: Mapping[Term, Formula]) -> Term:
    total = as_term(objective)
    for multiplier, constraint in constraints.items():
        equation = exposed(constraint)
        if equation.op != "eq":
            raise Unsupported(f"a constraint must be a real equation, and `{constraint}` is not")
        left, right = equation.args
        gap = left if right is zeros(*right.shape) else left - right
        total = total - (multiply(multiplier, gap) if gap.is_scalar else dot(multiplier, gap))
    return total


def _words(workspace: Workspace, term: Term) -> list[Word]:
    if any(len(workspace.space.pieces(side)) > 1 for side in term.shape):
        raise Unsupported("an equation between block matrices is not supported here; take it block by block")
    return workspace.read.words(workspace.space.form(term).scalar, term.shape)


def stationarity_equation(slope: Term, given: Sequence[Formula]) -> Formula:
    """slope = 0 without its numerical factor, and with its negative summands on the right."""

    def balanced(workspace: Workspace, term: Term) -> Term:
        words = _words(workspace, term)
        scale = replace(common_scale(words), scalars=()) if words else Word(Fraction(1), (), ())
        whole = factored([divided(word, scale) for word in words], term.shape)
        if whole.op != "add" or all(summand.op != "neg" for summand in whole.args):
            whole = sum_of_words([divided(word, scale) for word in words], term.shape)
        summands = whole.args if whole.op == "add" else (whole,)
        left, right = [s for s in summands if s.op != "neg"], [s.args[0] for s in summands if s.op == "neg"]
        return eq(add(*left), add(*right))

    return _keeping_names(slope, given, None, lambda general, known: _written(general, known, balanced))


def stationary(
    objective: Operand, wrt: Operand, subject_to: Mapping[Term, Operand] = {}, given: Operand = ()
) -> Result:
    """The equation that holds exactly where the gradient of the Lagrangian vanishes.

    `subject_to` maps each multiplier to its constraint.

    >>> from symeig import eq, matrix, scalar, size, stationary, symmetric, vector
    >>> A, x = matrix("A", size("n"), size("n")), vector("x", size("n"))
    >>> stationary(x.T @ A @ x, x, {scalar("lambda"): eq(x.T @ x, 1)}, given=symmetric(A)).term
    Ax = λx
    """
    hypotheses = _hypotheses(given)
    function = lagrangian(objective, {as_term(key): as_formula(value) for key, value in subject_to.items()})
    equation = stationarity_equation(gradient(function, wrt, hypotheses).term, hypotheses)
    return Result(equation, prove(iff(eq(derivative(function, wrt), 0), equation), hypotheses, TIMEOUT))


def _solution(workspace: Workspace, gap: Term, unknown: Term) -> Term:
    words = _words(workspace, gap)
    moving = [word for word in words if unknown in word.term(gap.shape).symbols]
    rest = [replace(word, coefficient=-word.coefficient) for word in words if word not in moving]
    if unknown.is_scalar and gap.is_scalar and moving and all(word.scalars.count(unknown) == 1 for word in moving):
        weight = factored([divided(word, Word(Fraction(1), (unknown,), ())) for word in moving], SCALAR)
        if unknown not in weight.symbols:
            return factored(rest, SCALAR) / weight
    if not moving or any(word.letters.count(unknown) != 1 for word in moving):
        if unknown.T in {letter for word in moving for letter in word.letters} and gap.op != "transpose":
            return _solution(workspace, gap.T, unknown)
        raise Unsupported(f"the equation is not of the form L {unknown} R = C")
    scale = replace(common_scale(moving), scalars=())
    moving, rest = ([divided(word, scale) for word in side] for side in (moving, rest))
    sides = [(w.letters[: w.letters.index(unknown)], w.letters[w.letters.index(unknown) + 1 :]) for w in moving]
    varies = (
        0
        if len({after for _, after in sides}) == 1 and (unknown.columns.op == "number" or any(s[0] for s in sides))
        else 1
    )
    shapes = (gap.rows, unknown.rows), (unknown.columns, gap.columns)
    if len({side[1 - varies] for side in sides}) > 1 or gap.shape != unknown.shape:
        raise Unsupported(f"the equation is not of the form L {unknown} R = C with square L and R")
    pair = [[Word(Fraction(1), (), sides[0][1 - varies])]] * 2
    pair[varies] = [replace(word, letters=side[varies]) for word, side in zip(moving, sides, strict=True)]
    value = factored(rest, gap.shape)
    factors = list(value.args) if value.op == "mul" else [value]
    for place, coefficient in enumerate(pair):
        if not any(word.letters for word in coefficient):
            divisor = factored(coefficient, SCALAR)
            factors = factors if divisor is as_term(1) else [multiply(*factors) / divisor]
        else:
            factors.insert(len(factors) * place, factored(coefficient, shapes[place]).I)
    if unknown in (solution := multiply(*factors)).symbols:
        raise Unsupported(f"the equation is not linear in {unknown}")
    return solution


def solve(equation: Operand, unknown: Operand, given: Operand = ()) -> Result:
    """The solution of a linear equation L X R = C for the symbol X, proved to be the only one.

    The inverses that it needs are among the verdict's conditions.

    >>> from symeig import eq, matrix, size, solve, vector
    >>> A, x, b = matrix("A", size("n"), size("n")), vector("x", size("n")), vector("b", size("n"))
    >>> solve(eq(A @ x + x, b), x).term
    (A + I)⁻¹b
    """
    formula, symbol, hypotheses = as_formula(equation), as_term(unknown), _hypotheses(given)
    if formula.op != "eq" or symbol.op != "real" or any(side.is_complex for side in formula.args):
        raise Unsupported("solve takes a real equation and a real symbol")
    gap = formula.args[0] - formula.args[1]
    value = _keeping_names(
        gap, hypotheses, symbol, lambda g, known: _written(g, known, lambda w, t: _solution(w, t, symbol))
    )
    needs = [condition for condition in conditions(value) if not prove(condition, hypotheses, TIMEOUT)]
    claim = iff(formula, eq(symbol, value))
    return Result(
        value, prove(terms.make("implies", (conjunction(needs), claim)) if needs else claim, hypotheses, TIMEOUT)
    )


def substitute(term: Operand, values: Mapping[Term, Any]) -> Term:
    """The term or formula with values for its symbols. Sizes follow from their shapes.

    >>> from symeig import matrix, size, substitute, vector
    >>> U, x, v = matrix("U", size("n"), size("n")), vector("x", size("n")), vector("v", size("n"))
    >>> substitute(x.T @ x, {x: U @ v})
    (Uv)ᵀ(Uv)
    """
    return terms.substitute(as_term(term), with_sizes(substitution(values)))

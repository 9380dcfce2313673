"""Building formulas: relations, connectives and properties."""

from collections.abc import Sequence

from symeig.core.building import ZERO, Operand, as_term, node, zeros
from symeig.core.errors import ShapeError
from symeig.core.term import Formula, Term, free_symbols, make, subterms

SIGNS = {"=": "eq", "!=": "ne", "<=": "le", "<": "lt", ">=": "ge", ">": "gt"}
FALSE = make("false")


def relation(left: Operand, sign: str, right: Operand) -> Formula:
    """`left sign right`. In an equation a plain 0 takes the shape of the other side."""
    if sign not in SIGNS:
        raise ShapeError(f"{sign!r} is not one of {', '.join(SIGNS)}")
    left, right = as_term(left), as_term(right)
    if sign in ("=", "!="):
        left, right = zeros(*right.shape) if left is ZERO else left, zeros(*left.shape) if right is ZERO else right
    return make(SIGNS[sign], (left, right))


def eq(left: Operand, right: Operand) -> Formula:
    """The two sides are equal.

    >>> from symeig import eq, matrix, vector
    >>> eq(matrix("A", 2, 2) @ vector("x", 2), 0)
    Ax = 0
    """
    return relation(left, "=", right)


def ne(left: Operand, right: Operand) -> Formula:
    """The two sides differ in some entry.

    >>> from symeig import ne, vector
    >>> ne(vector("x", 3), 0)
    x ≠ 0
    """
    return relation(left, "!=", right)


def conjunction(formulas: Sequence[Formula]) -> Formula:
    return formulas[0] if len(formulas) == 1 else make("and", tuple(formulas))


def implies(premise: Operand, conclusion: Operand) -> Formula:
    """If the premise holds, so does the conclusion.

    >>> from symeig import implies, scalar
    >>> t = scalar("t")
    >>> implies(t > 1, t**2 > 1)
    t > 1 ⟹ t² > 1
    """
    return node("implies", premise, conclusion)


def iff(left: Operand, right: Operand) -> Formula:
    """One holds exactly when the other does.

    >>> from symeig import iff, scalar
    >>> t = scalar("t")
    >>> iff(t > 0, -t < 0)
    t > 0 ⟺ −t < 0
    """
    return node("iff", left, right)


def _quantified(op: str, variables: Term | Sequence[Term], body: Operand) -> Formula:
    formula = as_term(body)
    for variable in reversed(variables if isinstance(variables, Sequence) else [variables]):
        for symbol in reversed(real_symbols(as_term(variable))):
            formula = make(op, (symbol, formula))
    return formula


def real_symbols(symbol: Term) -> tuple[Term, ...]:
    """The two symbols behind a complex one. Any other term stands for itself."""
    is_pair = symbol.op == "named" and symbol.args[0].op == "complex"
    return symbol.args[0].args if is_pair else (symbol,)


def declared_symbols(*roots: Term) -> list[Term]:
    """The free symbols in order of appearance, with each complex one in the place of its parts."""
    pairs = (term for term in subterms(*roots) if term.is_complex and all(p.is_symbol for p in real_symbols(term)))
    wholes = {part: term for term in pairs for part in real_symbols(term)}
    return list(dict.fromkeys(wholes.get(symbol, symbol) for symbol in free_symbols(*roots)))


def for_all(variables: Term | Sequence[Term], body: Operand) -> Formula:
    """The body holds for every value of one symbol or of several.

    >>> from symeig import for_all, scalar
    >>> t = scalar("t")
    >>> for_all(t, t**2 >= 0)
    t² ≥ 0 for all t ∈ ℝ
    """
    return _quantified("forall", variables, body)


def exists(variables: Term | Sequence[Term], body: Operand) -> Formula:
    """The body holds for some value of one symbol or of several.

    >>> from symeig import exists, scalar
    >>> t = scalar("t")
    >>> exists(t, t**2 > 4)
    there is t ∈ ℝ such that t² > 4
    """
    return _quantified("exists", variables, body)


def tends_to(sequence: Operand, limit: Operand, variable: Term) -> Formula:
    """The sequence converges to the limit as the natural number `variable` grows.

    >>> from symeig import natural, scalar, tends_to
    >>> k = natural("k")
    >>> tends_to(scalar("r") ** k, 0, k)
    rᵏ → 0 as k → ∞
    """
    sequence, limit = as_term(sequence), as_term(limit)
    return node("tends", variable, sequence, zeros(*sequence.shape) if limit is ZERO else limit)


def symmetric(matrix: Operand) -> Formula:
    """Aᵀ = A.

    >>> from symeig import matrix, symmetric
    >>> symmetric(matrix("A", 2, 2))
    A is symmetric
    """
    return node("symmetric", matrix)


def skew_symmetric(matrix: Operand) -> Formula:
    """Aᵀ = −A.

    >>> from symeig import matrix, skew_symmetric
    >>> skew_symmetric(matrix("A", 2, 2))
    A is skew-symmetric
    """
    return node("skew_symmetric", matrix)


def diagonal(matrix: Operand) -> Formula:
    """Every entry off the diagonal is zero.

    >>> from symeig import diagonal, matrix
    >>> diagonal(matrix("A", 2, 2))
    A is diagonal
    """
    return node("diagonal", matrix)


def orthogonal(matrix: Operand) -> Formula:
    """A is square and AᵀA = AAᵀ = I.

    >>> from symeig import matrix, orthogonal
    >>> orthogonal(matrix("A", 2, 2))
    A is orthogonal
    """
    return node("orthogonal", matrix)


def invertible(matrix: Operand) -> Formula:
    """det A ≠ 0.

    >>> from symeig import invertible, matrix
    >>> invertible(matrix("A", 2, 2))
    A is invertible
    """
    return node("invertible", matrix)


def positive_definite(matrix: Operand) -> Formula:
    """A is symmetric, and xᵀAx > 0 for every x ≠ 0.

    >>> from symeig import matrix, positive_definite
    >>> positive_definite(matrix("A", 2, 2))
    A is positive definite
    """
    return node("positive_definite", matrix)


def positive_semidefinite(matrix: Operand) -> Formula:
    """A is symmetric, and xᵀAx ≥ 0 for every x.

    >>> from symeig import matrix, positive_semidefinite
    >>> positive_semidefinite(matrix("A", 2, 2))
    A is positive semidefinite
    """
    return node("positive_semidefinite", matrix)


def full_rank(matrix: Operand) -> Formula:
    """The columns of a tall matrix are independent, and the rows of a wide one.

    >>> from symeig import full_rank, matrix
    >>> full_rank(matrix("A", 2, 2))
    A has full rank
    """
    return node("full_rank", matrix)


def unit(vector: Operand) -> Formula:
    """‖v‖ = 1.

    >>> from symeig import unit, vector
    >>> unit(vector("x", 3))
    x is a unit vector
    """
    return node("unit", vector)


def nonnegative(term: Operand) -> Formula:
    """Every entry is at least 0.

    >>> from symeig import nonnegative, vector
    >>> nonnegative(vector("x", 3))
    x has nonnegative entries
    """
    return node("nonnegative", term)


def positive(term: Operand) -> Formula:
    """Every entry is above 0.

    >>> from symeig import positive, vector
    >>> positive(vector("x", 3))
    x has positive entries
    """
    return node("positive", term)

"""Instances of hypotheses about complex matrices, whose unknowns are their real and imaginary parts."""

from collections.abc import Callable

from symeig.core.building import IMAGINARY_UNIT, identity, multiply, node
from symeig.core.formulas import eq, for_all, invertible, real_symbols, skew_symmetric, symmetric
from symeig.core.substitution import rebuild
from symeig.core.term import Formula, Term


def _split(variables: list[Term], side: Term, value: Term) -> list[Formula]:
    """An equation that gives a complex symbol, or its entries, a value: one for each part."""
    pair = real_symbols(side.args[0] if side.op == "part" else side)
    if len(pair) < 2 or any(part.op != "real" or part in value.symbols for part in pair):
        return []
    sides = [rebuild(side, (part, *side.args[1:])) if side.op == "part" else part for part in pair]
    return [for_all(variables, eq(each, node(op, value))) for each, op in zip(sides, ("re", "im"), strict=True)]


def stronger(formula: Formula, witness: Callable[[Term], Term], is_built: bool) -> list[Formula]:
    """Formulas that imply one about a complex matrix, and are easier to meet. `witness` makes a real matrix."""
    variables, atom = list[Term](), formula
    while atom.op == "forall":
        variables, atom = [*variables, atom.args[0]], atom.args[1]
    if atom.op == "eq":
        return _split(variables, *atom.args) or _split(variables, *atom.args[::-1])
    if variables or atom.op not in ("hermitian", "unitary", "positive_definite", "positive_semidefinite"):
        return []
    (A,) = atom.args
    if not A.is_complex:
        return {"hermitian": [symmetric(A)], "unitary": [node("orthogonal", A)]}.get(atom.op, [])
    one, is_symbol = identity(A.rows), all(part.op == "real" for part in real_symbols(A))
    if atom.op == "hermitian":
        return [symmetric(real_symbols(A)[0]), skew_symmetric(real_symbols(A)[1])] if is_symbol else [eq(A.H, A)]
    if not (is_symbol and is_built):
        return [eq(multiply(A.H, A), one)] if atom.op == "unitary" else []
    P, Q = witness(A), witness(A)
    B = P + IMAGINARY_UNIT * Q
    if atom.op == "unitary":  # Cayley's transform
        return [skew_symmetric(P), symmetric(Q), eq(A, multiply(one - B, (one + B).I))]
    return [eq(A, multiply(B, B.H)), *[invertible(B)] * (atom.op == "positive_definite")]

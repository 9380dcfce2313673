"""The cited theorems on eigenvalues, brought in where a goal calls for them."""

from collections.abc import Sequence
from functools import partial

from symeig.core.building import multiply, node, trace
from symeig.core.definitions import parts
from symeig.core.formulas import eq, positive_definite, symmetric
from symeig.core.substitution import substitute
from symeig.core.symbols import index
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.kernel import Theorem
from symeig.kernel.grids import Grid
from symeig.kernel.logic import assume, choose, conjunct, detach, generalise
from symeig.operators.determinants.meaning import det
from symeig.operators.spectra import distinct, extremes, mapping, pairs, planar, polynomial, volumes  # noqa: F401
from symeig.operators.spectra.meaning import spectrum
from symeig.search.context import Context
from symeig.search.derived import instance, with_argument
from symeig.search.rewrite.readback import Names, Readback
from symeig.search.tables import ATOMS, CONSEQUENCES, Atoms, Stage, tactic


def _is_invariant(term: Term) -> bool:
    is_of_square = len(term.args) == 1 and term.args[0].rows is term.args[0].columns and not term.args[0].is_complex
    return is_of_square and not term.args[0].is_formula and term in (trace(*term.args), det(*term.args))


@tactic("eq le lt", order=90, effort=2)
def by_diagonalising(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A claim about one symmetric matrix is one about its eigenvalues."""
    matrices = [symbol for symbol in free_symbols(goal) if symbol.op == "real" and ONE not in symbol.shape]
    if len(matrices) != 1 or (A := matrices[0]).rows is not A.columns or "spectral" in context.done:
        return None
    is_symmetric = context.prove(symmetric(A), -1)
    if not is_symmetric or not any(map(_is_invariant, subterms(goal))):
        return None
    existence, layers = detach(instance("spectral", A=A), is_symmetric), []
    for _ in range(2):
        variable, body = existence.conclusion.args
        layers.append((existence, witness := context.fresh(variable, goal, existence.conclusion)))
        existence = assume(substitute(body, {variable: witness}))
    inner = context.knowing(conjunct(existence, 0), conjunct(existence, 1), move="spectral")
    (_, U), (_, values) = layers
    i = inner.fresh(index("i", A.rows), goal)
    form = multiply(U[:, i].T, A, U[:, i])
    sign = inner.prove(form > 0, 1) if context.prove(positive_definite(A), -1) else inner.prove(form >= 0, 0)
    if sign and (equal := inner.prove(eq(form, values[i]), 1)):
        inner = inner.knowing(generalise(i, with_argument(sign, 0, equal)))
    theorem = inner.prove(goal, effort - 1)
    for premise, witness in reversed(layers):
        theorem = theorem and choose(premise, witness, theorem)
    return theorem


@tactic("", Stage.LAST, effort=0)
def by_listing_eigenvalues(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Where the spectrum is spoken of, cite that it holds exactly the eigenvalues."""
    formulas = [goal, *(fact.body for fact in context.facts)]
    if "spectrum" in context.done or all(t.op not in ("spectrum", "spectral_radius") for t in subterms(*formulas)):
        return None
    laws = []
    for value, matrix in {term.args: None for term in subterms(*formulas) if term.op == "eigenvalue"}:
        laws.append(instance("spectrum", A=matrix, **dict(zip(("Re(z)", "Im(z)"), parts(value), strict=True))))
    return context.knowing(*laws, move="spectrum").prove(goal, effort) if laws else None


def _written(part: str, read: Readback, grids: Sequence[Grid], names: Names) -> Term:
    return node(part, spectrum(read.term(grids[0], names)))


ATOMS.add(re=Atoms(written=partial(_written, "re")), im=Atoms(written=partial(_written, "im")))
CONSEQUENCES.add(eigenvalue=lambda _: ())

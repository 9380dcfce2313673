"""Each eigenvalue of a symmetric matrix is the value of its form at a unit vector, and the extremes bound the form."""

from collections.abc import Iterator
from functools import lru_cache, partial

from symeig.core.building import identity, multiply
from symeig.core.counts import fits, total
from symeig.core.definitions import core
from symeig.core.formulas import positive_semidefinite, symmetric
from symeig.core.substitution import substitute
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel.logic import conjunct, specialise
from symeig.operators.spectra import lemmas
from symeig.search.facts import Known, known
from symeig.search.order.estimates import Survey
from symeig.search.tables import estimates

OPERATORS = ("eigenvalues", "largest_eigenvalue", "smallest_eigenvalue")
MAX_VECTORS = 4  # of the problem's own, at which the forms are bounded


@lru_cache(maxsize=4096)
def entries_in(formula: Formula) -> list[tuple[Term, Term]]:
    """Each matrix of which one eigenvalue is spoken of, with its position."""
    found = []
    for part in (term for term in subterms(core(formula)) if term.op == "part" and term.is_scalar):
        whole, row, _, column, _ = part.args
        whole = whole.args[0] if whole.op == "neg" else whole
        if whole.op == "eigenvalues":
            found.append((whole.args[0], total(row)))
        elif whole.op == "build" and fits(whole.args[0], row) and fits(whole.args[1], column):
            found += entries_in(substitute(whole.args[2], dict(zip(whole.bound, (row, column), strict=True))))
    return found


def _vectors(survey: Survey, size: Term) -> list[Term]:
    """What may stand on both sides of a matrix in the problem."""
    terms = [term for term in subterms(*survey.formulas) if term.symbols <= survey.fixed]
    found = [t.args[-1] for t in terms if t.op == "mul" and t.args[0] is t.args[-1].T]
    found += [t for t in terms if t.op == "real" and t.columns is ONE]
    found += [identity(size)] * any(t.op == "trace" for t in terms)
    return [term for term in dict.fromkeys(found) if term.rows is size][:MAX_VECTORS]


def _at_witness(survey: Survey, A: Term, v: Term) -> Iterator[Known]:
    """What is known of every vector, and the sign of each summand of A that is plainly semidefinite."""
    for summand in A.args if A.op == "add" else ():
        if sign := survey.context.prove(positive_semidefinite(summand), -1):
            yield known(specialise(conjunct(sign, 1), v))
    for fact in survey.context.facts:
        if len(fact.variables) == 1 and not fact.premises and fits(fact.variables[0], v):
            values = {fact.variables[0]: v}
            yield Known(substitute(fact.body, values), partial(fact.derive, values, ()))


@estimates(" ".join(OPERATORS))
def _estimates(survey: Survey, term: Term, A: Term) -> None:
    if A.is_scalar or not survey.context.prove(symmetric(A), survey.in_force.effort - 1):
        return
    entries = entries_in(term) if term.is_scalar else [e for f in survey.formulas for e in entries_in(f)]
    effort = survey.in_force.effort - 1 if term.op in survey.stated else -1
    has_trace = any(inner.op == "trace" for inner in subterms(*survey.formulas))
    for position in dict.fromkeys(at for square, at in entries if square is core(A) and at.symbols <= survey.fixed):
        if not survey.add(lemmas.definite_spectrum.facts(survey.context, effort, A=A, i=position)):
            survey.take(lemmas.semidefinite_spectrum, A=A, i=position)
        survey.take(lemmas.eigenvalue_below_trace, A=A, i=position) if has_trace else None
        if (v := survey.witness(lemmas.eigenvector, A=A, i=position)) is not None:
            survey.add(_at_witness(survey, A, v))
    subjects = list(dict.fromkeys(t.args[0] for t in survey.terms if t.op in OPERATORS))
    factors = [square.args[-1] for square in subjects if square.op == "mul" and square.args[0] is square.args[-1].T]
    images = [multiply(W, v) for W in factors for v in survey.witnesses if W.columns is v.rows]
    for square in subjects:
        for v in [*survey.witnesses, *images, *_vectors(survey, square.rows)]:
            if v.rows is square.rows is not ONE:
                survey.take(lemmas.forms_between_extremes, A=square, X=v)
    survey.take(lemmas.rayleigh, A=A)
    for fact in survey.in_force.stated("positive_semidefinite"):
        if (other := fact.formula.args[0]).shape == A.shape and not fact.ports:
            survey.take(lemmas.traces_between_extremes, A=A, B=other)

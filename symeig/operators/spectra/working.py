"""What the eigenvalues add up to, and multiply to."""

from collections.abc import Iterator

from symeig.core.building import ZERO
from symeig.core.formulas import eq, positive_definite
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, Formula, Term
from symeig.operators.spectra.meaning import largest_eigenvalue, smallest_eigenvalue
from symeig.working.ring import recognising_law
from symeig.working.tables import CRITERIA, Rank, Setting, nested, theorem
from symeig.working.words import parts, product, tidy, word_of


def has_eigenvalues(term: Term) -> bool:
    return any(part.op in ("spectrum", "eigenvalues") for part in parts(term))


recognising_law("sum", "trace", "the trace is the sum of the eigenvalues", has_eigenvalues)
recognising_law("part", "add mul inverse", "a function of a matrix acts on each eigenvalue", has_eigenvalues)
nested("largest_eigenvalue", "identity", "each eigenvalue of $I$ is 1", lambda _: ONE, Rank.CANCEL)
nested("smallest_eigenvalue", "identity", "each eigenvalue of $I$ is 1", lambda _: ONE, Rank.CANCEL)


@theorem("largest_eigenvalue smallest_eigenvalue", "an inverse has the reciprocal eigenvalues", Rank.INWARD)
def _of_inverse(term: Term, setting: Setting) -> Iterator[Term]:
    if term.args[0].op == "inverse" and setting.follows(positive_definite(A := term.args[0].args[0])):
        yield 1 / (smallest_eigenvalue(A) if term.op == "largest_eigenvalue" else largest_eigenvalue(A))


@CRITERIA.of("sign_of_eigenvalue")
def _by_quadratic_form(claim: Formula, setting: Setting) -> Iterator[tuple[list[Formula], str]]:
    """λvᵀv = vᵀAv, so λ has the sign of the form."""
    for formula in setting.given if claim.op in ("le", "lt", "ge", "gt") and claim.args[1] is ZERO else ():
        image = word_of(tidy(formula.args[1])) if formula.op == "eq" else None
        if image and image.scale is claim.args[0] and len(image.letters) == 1 and image.shape[1] is ONE:
            v, form = image.letters[0], product(image.letters[0].T, formula.args[0])
            premises = [eq(product(image.scale, v.T, v), form), rebuild(claim, (form, ZERO)), v.T @ v > 0]
            yield premises, f"divide by ${(v.T @ v).latex()}$"

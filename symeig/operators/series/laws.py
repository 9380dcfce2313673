"""What a series and a factorial are, the functions that are power series, and when powers vanish."""

from math import factorial as whole_factorial

from symeig.core.counts import constant
from symeig.core.formulas import eq, implies, tends_to
from symeig.core.substitution import with_standard_variables
from symeig.core.term import Term
from symeig.kernel.cited import CITED, LAWS, A, C, Citation, S, a, k
from symeig.kernel.grids import Grid, scalar_grid
from symeig.kernel.normal_form import FORMS, Normaliser, as_atom
from symeig.kernel.polynomials import constant_poly
from symeig.operators.exponentials.meaning import exp
from symeig.operators.series.meaning import converges, factorial, series
from symeig.operators.spectra.meaning import spectral_radius
from symeig.operators.trigonometry.meaning import cos, sin

_LARGEST = 1000  # whose factorial is written out


@FORMS.of("series")
def _series(space: Normaliser, term: Term, *_: Term) -> Grid:
    counter, body = with_standard_variables(term).args
    return space.atom("series", [space.form(body)], term.shape, counter, transposable=term.rows is term.columns)


@FORMS.of("factorial")
def _factorial(space: Normaliser, term: Term, count: Term) -> Grid:
    if (value := constant(count)) is not None and 0 <= value <= _LARGEST:
        return scalar_grid(constant_poly(whole_factorial(value)))
    return as_atom(space, term, count)


LAWS.add(
    series=implies(converges(k, S(k), C), eq(series(k, S(k)), C)),
    factorial=eq(factorial(k + 1), (k + 1) * factorial(k)),
)
CITED.add(
    power_series=Citation(
        "the definitions of exp, sin and cos",
        "The power series that define the exponential, the cosine and the sine converge for every square matrix.",
        converges(k, A**k / factorial(k), exp(A))
        & converges(k, (-1) ** k * A ** (2 * k) / factorial(2 * k), cos(A))
        & converges(k, (-1) ** k * A ** (2 * k + 1) / factorial(2 * k + 1), sin(A)),
    ),
    gelfand=Citation(
        "Gelfand's formula",
        r"Powers grow at the rate of the spectral radius, so $(aA)^k \to 0$ if $|a| \rho(A) < 1$.",
        implies(abs(a) * spectral_radius(A) < 1, tends_to((a * A) ** k, 0, k)),
    ),
)

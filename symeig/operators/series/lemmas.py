"""Lemmas on limits and series."""

from collections.abc import Callable

from symeig.core.building import ZERO, from_entries, multiply, sum_over
from symeig.core.formulas import eq, for_all, tends_to
from symeig.core.substitution import Lambda, substitute
from symeig.core.symbols import function, index, matrix
from symeig.core.term import Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.calculus import pass_to_limit
from symeig.kernel.cited import S
from symeig.kernel.logic import assume, choose, conjoin, conjunct, detach, generalise, specialise
from symeig.operators.determinants.lemmas import in_kernel, invertible_by_kernel
from symeig.operators.series.meaning import converges, factorial, partial_sum
from symeig.operators.spectra.meaning import spectral_radius, spectrum
from symeig.search.derived import by_algebra, congruent, instance, with_argument
from symeig.search.lemmas import A, C, D, I_n, a, by_induction, given, i, inverse_law, k, lemma, m, n, proves_lemma, x
from symeig.search.order import signs
from symeig.search.order.positivity import positive_count
from symeig.search.tactics.limits import with_sequence

Map = Callable[..., Term]


def mapped_limit(function: Map, *limits: Theorem) -> Theorem:
    """From sequences in one counter that converge, that a polynomial in them does."""
    holes = [matrix(f"◦term{place}", *limit.conclusion.args[1].shape) for place, limit in enumerate(limits)]
    return pass_to_limit(limits[0].conclusion.args[0], function(*holes), tuple(zip(holes, limits, strict=True)))


def as_limit(limit: Theorem, sequence: Term, *uses: Theorem) -> Theorem:
    """The same limit, of a sequence that is equal by algebra."""
    return with_sequence(limit, by_algebra(eq(limit.conclusion.args[1], sequence), *uses))


def with_terms(limit: Theorem, termwise: Theorem) -> Theorem:
    """From s(k) = t(k) for an arbitrary k, and a limit that by algebra is that of Σ s: that Σ t has it too."""
    counter, (old, _) = limit.conclusion.args[0], termwise.conclusion.args
    i = partial_sum(counter, termwise.conclusion.args[0] - termwise.conclusion.args[1]).args[0]
    sums = congruent(lambda term: sum_over(i, term), generalise(i, specialise(generalise(counter, termwise), i)))
    return with_sequence(as_limit(limit, sum_over(i, substitute(old, {counter: i}))), sums)


def same_limit(one: Theorem, other: Theorem) -> Theorem:
    counter, sequence, end = one.conclusion.args
    law = instance("limits", 0, S=Lambda((counter,), sequence), C=end, E=other.conclusion.args[2])
    return detach(law, conjoin(one, other))


@proves_lemma
def without_first_term() -> Theorem:
    def proof(limit: Theorem) -> Theorem:
        later = detach(instance("limits", 1, S=Lambda((k,), partial_sum(k, S(k))), C=C), limit)
        rest = mapped_limit(lambda total: total - S(0), later)
        claim = eq(rest.conclusion.args[1], partial_sum(k, S(k + 1)))
        return with_sequence(rest, by_induction(claim, by_algebra, by_algebra))

    return given(converges(k, S(k), C), proof)


@proves_lemma
def neumann_sum() -> Theorem:
    def step(goal: Formula, hypothesis: Theorem) -> Theorem:
        return by_algebra(goal, hypothesis, instance("power_of_sum", A=A, k=k, r=1))

    return by_induction(eq(partial_sum(k, A**k) @ (I_n - A), I_n - A**k), by_algebra, step)


@proves_lemma
def neumann_inverse() -> Theorem:
    """A vector that A fixes is fixed by its powers, which take it to zero."""

    def proof(vanishing: Theorem) -> Theorem:
        kernel = assume(in_kernel(I_n - A, x))
        fixed = by_algebra(eq(A**k @ x, x), (1, lemma("neumann_sum"), x), (-partial_sum(k, A**k), conjunct(kernel, 1)))
        fixed_limit = with_sequence(mapped_limit(lambda power: power @ x, vanishing), fixed)
        zero = by_algebra(eq(x, 0), same_limit(pass_to_limit(k, x, ()), fixed_limit))
        return invertible_by_kernel(I_n - A, x, detach(conjunct(kernel, 0), zero))

    return given(tends_to(A**k, 0, k), proof)


@proves_lemma
def neumann_series() -> Theorem:
    def proof(vanishing: Theorem) -> Theorem:
        inverse, total = (I_n - A).I, partial_sum(k, A**k)
        unit = inverse_law(I_n - A, detach(lemma("neumann_inverse"), vanishing))
        limit = mapped_limit(lambda power: inverse - power @ inverse, vanishing)
        sums = by_algebra(eq(limit.conclusion.args[1], total), (-1, lemma("neumann_sum"), inverse), (total, unit))
        return with_argument(with_sequence(limit, sums), 2, by_algebra(eq(limit.conclusion.args[2], inverse)))

    return given(tends_to(A**k, 0, k), proof)


@proves_lemma
def radius_below() -> Theorem:
    """The spectral radius is the modulus of one of the eigenvalues."""

    def proof(each: Theorem) -> Theorem:
        attained = instance("finite_maximum", x=from_entries(i, abs(spectrum(A)[i])))
        j, equation = attained.conclusion.args
        return choose(attained, j, by_algebra(spectral_radius(A) < a, specialise(each, j), assume(equation)))

    return given(for_all(i, abs(spectrum(A)[i]) < a), proof)


@proves_lemma
def positive_factorial() -> Theorem:
    def step(goal: Formula, hypothesis: Theorem) -> Theorem:
        return by_algebra(goal, signs.times(positive_count(k + 1), hypothesis), (-1, instance("factorial")))

    return by_induction(factorial(k) > ZERO, by_algebra, step)


@proves_lemma
def reversed_sum() -> Theorem:
    i = index("i", k)
    term = function("T", i, rows=n, columns=m)
    return by_algebra(eq(sum_over(i, term(i)), sum_over(i, term(k - 1 - i))))


def _intertwines(part: int, exponent: Term) -> Theorem:
    """What holds of each power holds of their series."""

    def proof(premise: Theorem) -> Theorem:
        powers = detach(instance(lemma("power_intertwines"), k=exponent), premise)
        weight = (-1) ** k / factorial(exponent)
        left = mapped_limit(lambda total: total @ C, instance("power_series", part))
        right = mapped_limit(lambda total: C @ total, instance("power_series", part, A=D))
        left = with_terms(left, congruent(lambda term: multiply(weight, term), powers))
        return same_limit(left, as_limit(right, left.conclusion.args[1]))

    return given(eq(A @ C, C @ D), proof)


@proves_lemma
def cos_intertwines() -> Theorem:
    return _intertwines(1, 2 * k)


@proves_lemma
def sin_intertwines() -> Theorem:
    return _intertwines(2, 2 * k + 1)

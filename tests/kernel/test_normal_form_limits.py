"""The normal form does its work up to each limit, and refuses past it."""

from fractions import Fraction
from unittest.mock import patch

import pytest

from symeig import LimitExceeded, as_term, scalar
from symeig.core.building import add
from symeig.core.errors import OutOfTime
from symeig.core.limits import MAX_EXPONENT, MAX_FACTORS, MAX_NUMBER_BITS, time_limit
from symeig.kernel.normal_form import Normaliser

a = scalar("a")
QUARTER = MAX_NUMBER_BITS // 2  # of the bits that two factors may have between them


def series(count):
    return add(*(a**k for k in range(count)))


def product_of_fractions(extra):
    left, right = Fraction(2**QUARTER + 1, 2**QUARTER), Fraction(2**QUARTER + 1, 2 ** (QUARTER - 1 + extra))
    return Normaliser().multiply({(): left}, {(): right})


# Each is at its limit for 0, and past it for 1.
AT_THE_LIMIT = {
    "exponent": lambda extra: Normaliser().form(a ** (MAX_EXPONENT + extra)),
    "factors": lambda extra: Normaliser().form((a**1000) ** (MAX_FACTORS // 1000) * a**extra),
    "factors with indices": lambda extra: Normaliser().product([], closed=[0] * (MAX_FACTORS + extra)),
    "terms": lambda extra: Normaliser().form(series(20 + extra)),
    "pairs of terms": lambda extra: Normaliser().form(series(10) * series(8 + extra)),
    "bits": product_of_fractions,
}


@pytest.mark.parametrize("name", AT_THE_LIMIT)
@patch("symeig.kernel.polynomials.MAX_MONOMIALS", 20)
def test_an_expansion_is_made_up_to_a_limit_and_refused_past_it(name):
    assert AT_THE_LIMIT[name](0)
    with pytest.raises(LimitExceeded):
        AT_THE_LIMIT[name](1)


def test_a_tower_of_powers_is_refused():
    with pytest.raises(LimitExceeded):
        Normaliser().form((as_term(9) ** 999) ** 999)


@pytest.mark.parametrize(
    "work", [lambda: Normaliser().form(as_term(2)), lambda: Normaliser().multiply({(): 2}, {(): 3})]
)
def test_normalising_stops_when_the_time_is_up(work):
    with pytest.raises(OutOfTime), time_limit(-1):
        work()

"""Equations between numbers that are only meant to the digits that they show, as 10/3 = 3.3 is."""

from fractions import Fraction

from symeig.core.building import dot, number
from symeig.core.term import Formula
from symeig.read.steps.events import Link

_LONGEST = 20  # digits
_CARRIED = Fraction(1, 50)  # the relative error of a result that is worked out from rounded numbers


def _last_place(numeral: str) -> Fraction:
    """Zeros at the end of a whole number may be rounding too, after two digits."""
    if "." in numeral:
        return Fraction(1, 10 ** len(numeral.partition(".")[2]))
    return Fraction(10 ** (len(numeral) - max(len(numeral.rstrip("0")), 2)))


def after_rounding(link: Link, claim: Formula) -> Formula | None:
    """That the sides differ by no more than rounding explains. None if no number in it can be rounded."""
    numerals = [token.text for side in link.sides for token in side if token.kind == "NUMBER"]
    decimals = [numeral for numeral in numerals if "." in numeral]
    alone = [side[-1].text for side in link.sides if [t.kind for t in side if t.kind != "SIGN"] == ["NUMBER"]]
    rounded = [each for each in decimals or alone if 1 < len(each) < _LONGEST]
    if claim.op != "eq" or claim.args[0].is_complex or claim.args[1].is_complex or not rounded:
        return None
    left, right = claim.args
    slack = max(map(_last_place, rounded)) * Fraction(99 if decimals else 50, 100)  # decimals may be cut off
    carried = _CARRIED * (len(decimals) > 1)
    return dot(left - right, left - right) <= number(slack**2) + number(carried**2) * dot(right, right)

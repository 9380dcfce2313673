"""The errors that symeig reports to its users."""

from types import UnionType


class SymeigError(Exception):
    """Something in the user's input that symeig can explain in a sentence.

    >>> from symeig import SymeigError, matrix
    >>> try:
    ...     matrix("A", 2, 3).I
    ... except SymeigError as error:
    ...     print(error)
    an inverse needs a square matrix, but `A` is 2×3
    """


class ShapeError(SymeigError, ValueError):
    """The parts of a term or formula do not fit together.

    >>> from symeig import vector
    >>> vector("x", 2) + vector("y", 3)
    Traceback (most recent call last):
    symeig.core.errors.ShapeError: cannot add: `x` is 2×1, but `y` is 3×1
    """


class Unsupported(SymeigError, ValueError):
    """Meaningful mathematics that symeig cannot express or handle.

    >>> from symeig import vector
    >>> vector("x", 4)[::2]
    Traceback (most recent call last):
    symeig.core.errors.Unsupported: a slice with a step is not supported
    """


class ArgumentError(SymeigError, TypeError, ValueError):
    """A mistake in the call. It says nothing of the mathematics, so it never becomes a verdict.

    >>> from symeig import prove
    >>> prove(None)
    Traceback (most recent call last):
    symeig.core.errors.ArgumentError: None is not a term, a finite number or a SymPy expression
    """


def expect(value: object, kind: type | UnionType, name: str, wanted: str) -> None:
    if not isinstance(value, kind):
        raise ArgumentError(f"{name} must be {wanted}, not {value!r}")


class LimitExceeded(SymeigError):
    """The input is past one of the limits in `symeig.core.limits`, or a budget ran out.

    >>> from symeig import scalar, sin
    >>> term = scalar("t")
    >>> for _ in range(1000):
    ...     term = sin(term)
    Traceback (most recent call last):
    symeig.core.errors.LimitExceeded: the term is nested more than 120 deep
    """


class OutOfTime(Exception):
    """The timeout fired. Not a `SymeigError`, so that trying another route does not swallow it."""

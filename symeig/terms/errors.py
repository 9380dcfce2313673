"""The errors that symeig reports to its users."""


class SymeigError(Exception):
    """Something in the user's input that symeig can explain in a sentence."""


class ShapeError(SymeigError, ValueError):
    """The parts of a term or formula do not fit together."""


class Unsupported(SymeigError, ValueError):
    """Meaningful mathematics that symeig cannot express or handle."""


class LimitExceeded(SymeigError):
    """The input is past one of the limits in `symeig.terms.limits`, or a budget ran out."""


class OutOfTime(Exception):
    """The timeout fired. Not a `SymeigError`, so that trying another route does not swallow it."""

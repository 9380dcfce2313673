"""Why something could not be read, and the limits on what is read at all."""

import logging

from symeig.core.errors import SymeigError

MAX_FILE_BYTES = 20_000_000  # a notebook carries its pictures
MAX_INPUT_FILES = 1_000
MAX_INPUT_DEPTH = 20
MAX_NESTING = 40
MAX_SCRIPTS = 8  # on one factor
MAX_FACTORS = 400  # in one product
MAX_FORMULA_TOKENS = 20_000  # after macros are expanded
MAX_MACRO_TOKENS = 2_000_000  # in a whole document
MAX_REREAD = 1_000_000  # characters of a file that are read again, after marks that are never closed


class Unread(SymeigError):
    """Notation or a symbol that symeig does not understand. `remedy` is a directive that would settle it."""

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message)
        self.remedy = remedy


class Reused(Unread):
    """A name is written in a way that its present meaning does not allow, so its author may have given it another."""

    def __init__(self, message: str, key: tuple[str, ...]) -> None:
        super().__init__(message)
        self.key = key


def reason_of(error: Exception) -> str:
    """Why a step is unread. A fault of symeig's own costs that step alone."""
    if isinstance(error, SymeigError):
        return str(error)
    logging.getLogger("symeig.read").debug("a step is unread", exc_info=error)
    return f"symeig failed here with {error!r}. Please report it"


def undefined(macro: str) -> Unread:
    return Unread(f"the macro `{macro}` is not defined", rf"\newcommand{{{macro.partition('{')[0]}}}{{…}}")

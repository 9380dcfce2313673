"""Terms and formulas: immutable trees that keep what was written and check shapes as they are built."""

# A term's operators build terms, so these modules refer to one another. This order loads them all.
from symeig.core import term, signatures, building, infix, formulas  # noqa: I001

__all__ = ["building", "formulas", "infix", "signatures", "term"]

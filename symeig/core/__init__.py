"""Terms and formulas: immutable trees that keep what was written and check shapes as they are built."""

# A term's operators build terms, so these modules refer to one another. This order loads them all.
from symeig.core import term, signatures, ring, building, infix, formulas, definitions, existence  # noqa: I001
from symeig.core.tables import load_families

__all__ = ["building", "definitions", "existence", "formulas", "infix", "ring", "signatures", "term"]

load_families("meaning")

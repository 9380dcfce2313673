"""The named laws of matrix algebra, as rewrites of a term as it is written. They are trusted with nothing."""

from symeig.core.tables import load_families
from symeig.working import blocks, indices, inverses, powers, ring, stacking

__all__ = ["blocks", "indices", "inverses", "powers", "ring", "stacking"]

load_families("working")

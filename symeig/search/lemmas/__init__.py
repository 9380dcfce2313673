"""General lemmas that the search leans on. Each is proved through the kernel on first use."""

from symeig.search.lemmas import definite, powers
from symeig.search.lemmas.base import PROOFS, lemma
from symeig.search.lemmas.inverses import det_from, in_kernel, invertible_by_kernel
from symeig.search.lemmas.powers import exp_of_sum, logarithm_of
from symeig.search.lemmas.scalars import difference_of, nonzero_as, positive_norm, vanishes

__all__ = [
    "PROOFS",
    "definite",
    "det_from",
    "difference_of",
    "exp_of_sum",
    "in_kernel",
    "invertible_by_kernel",
    "lemma",
    "logarithm_of",
    "nonzero_as",
    "positive_norm",
    "powers",
    "vanishes",
]

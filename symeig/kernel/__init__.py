"""All that decides what is true. Only the rules in this package can make a `Theorem`."""

from symeig.core.tables import load_families
from symeig.kernel import calculus, normal_form, transfer
from symeig.kernel.cited import CITED, LAWS, Citation
from symeig.kernel.gate import counterinstance, establishes, falsifies
from symeig.kernel.theorem import Rejected, Theorem

__all__ = [
    "CITED",
    "LAWS",
    "Citation",
    "Rejected",
    "Theorem",
    "calculus",
    "counterinstance",
    "establishes",
    "falsifies",
    "normal_form",
    "transfer",
]

load_families("laws")

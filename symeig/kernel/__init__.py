"""All that decides what is true. Only the rules in this package can make a `Theorem`."""

from symeig.kernel.cited import CITED, LAWS, Citation
from symeig.kernel.gate import counterinstance, establishes, falsifies
from symeig.kernel.theorem import Rejected, Theorem

__all__ = ["CITED", "LAWS", "Citation", "Rejected", "Theorem", "counterinstance", "establishes", "falsifies"]

"""What the eigenvalues add up to, and multiply to."""

from symeig.core.term import Term
from symeig.working.ring import recognising_law
from symeig.working.words import parts


def has_eigenvalues(term: Term) -> bool:
    return any(part.op in ("spectrum", "eigenvalues") for part in parts(term))


recognising_law("sum", "trace", "the trace is the sum of the eigenvalues", has_eigenvalues)
recognising_law("part", "add mul inverse", "a function of a matrix acts on each eigenvalue", has_eigenvalues)

"""The register of lemmas, and the symbols in which they are stated. Each is proved through the kernel on first use."""

from collections.abc import Callable
from functools import cache

from symeig.core.building import ZERO, identity
from symeig.core.formulas import for_all
from symeig.core.substitution import substitute
from symeig.core.symbols import index, matrix, natural, scalar, sizes, vector
from symeig.core.tables import Table
from symeig.core.term import Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, conjunct, detach, discharge, generalise, induct, specialise
from symeig.search.derived import instance

n, m = sizes("n m")
k, i, j = natural("k"), index("i", n), index("j", m)
a, b, x = scalar("a"), scalar("b"), vector("x", n)
A, B, D = matrix("A", n, n), matrix("B", n, n), matrix("D", m, m)
C, X, Y = matrix("C", n, m), matrix("X", n, m), matrix("Y", m, n)
I_n, I_m = identity(n), identity(m)

PROOFS = Table[Callable[[], Theorem]]("search")


@cache
def lemma(name: str) -> Theorem:
    return PROOFS[name]()


def proves_lemma(proof: Callable[[], Theorem]) -> Callable[[], Theorem]:
    return PROOFS.of(proof.__name__)(proof)


def given(formula: Formula, proof: Callable[[Theorem], Theorem]) -> Theorem:
    return discharge(formula, proof(assume(formula)))


def by_induction(
    claim: Formula, base: Callable[[Formula], Theorem], step: Callable[[Formula, Theorem], Theorem]
) -> Theorem:
    successor = given(claim, lambda hypothesis: step(substitute(claim, {k: k + 1}), hypothesis))
    return specialise(induct(for_all(k, claim), base(substitute(claim, {k: ZERO})), generalise(k, successor)), k)


def inverse_law(term: Term, nonsingular: Theorem, side: int = 0) -> Theorem:
    return conjunct(detach(instance("inverse", A=term), nonsingular), side)

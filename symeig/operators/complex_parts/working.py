"""The laws by which conjugates and conjugate transposes are worked."""

from collections.abc import Iterator
from itertools import combinations

from symeig.core.building import IMAGINARY_UNIT, identity, multiply, trace
from symeig.core.term import ONE, Term
from symeig.operators.complex_parts.meaning import conj, im, re
from symeig.working.ring import transposed, transposing_law
from symeig.working.tables import Rank, Setting, law, nested
from symeig.working.words import is_inner_product, mapped, product, tidy, word_of

_COMMUTING = ("add", "neg", "mul", "inverse", "power", "trace", "diag", "block", "kronecker", "vec")  # with conjugating


def conjugated(term: Term) -> Term:
    """The conjugate of a tidy term, moved in as far as it goes."""
    if not term.is_complex or term is IMAGINARY_UNIT:
        return -term if term.is_complex else term
    if term.op in ("conj", "adjoint", "transpose"):
        inner = term.args[0]
        return inner if term.op == "conj" else transposed(inner) if term.op == "adjoint" else adjoined(inner)
    return tidy(mapped(term, conjugated)) if term.op in _COMMUTING else conj(term)


def adjoined(term: Term) -> Term:
    """Likewise for the conjugate transpose."""
    if term.is_scalar or not term.is_complex:
        return conjugated(term) if term.is_scalar else transposed(term)
    if term.op in ("add", "neg", "inverse", "power", "kronecker"):
        return tidy(mapped(term, adjoined))
    if term.op == "mul":
        word = word_of(term)
        return product(conjugated(word.scale), identity(term.columns), *map(adjoined, reversed(word.letters)))
    if term.op in ("conj", "adjoint", "transpose"):
        inner = term.args[0]
        return inner if term.op == "adjoint" else transposed(inner) if term.op == "conj" else conjugated(inner)
    return term.H


def _inward(outer: str, inner: str, name: str) -> None:
    def rewrite(term: Term, _: Setting) -> Iterator[Term]:
        if term.args[0].op in inner.split() and term.is_complex:
            yield (conjugated if outer == "conj" else adjoined)(term.args[0])

    law(outer, name, Rank.INWARD)(rewrite)


_inward("adjoint", "mul neg power", "conjugate transpose of a product")
_inward("adjoint", "add", "conjugate transpose of a sum")
_inward("adjoint", "inverse", "conjugate transpose of an inverse")
_inward("adjoint", "kronecker", "conjugate transpose of a Kronecker product")
_inward("adjoint", "adjoint conj transpose", "conjugating or transposing twice changes nothing")
_inward("conj", " ".join(_COMMUTING), "conjugate each part")
_inward("conj", "adjoint conj transpose named", "definition of the conjugate and the conjugate transpose")
transposing_law("conj", "definition of the conjugate transpose", lambda _, inner: adjoined(inner))
transposing_law("adjoint", "transposing twice changes nothing", lambda _, inner: conjugated(inner))
nested("trace", "adjoint", "a transpose has the same trace", lambda inner: trace(conj(inner)), Rank.ARRANGE)


@law("conj adjoint re im", "a real term is its own conjugate", Rank.CANCEL)
def _of_real(term: Term, _: Setting) -> Iterator[Term]:
    if not (inner := term.args[0]).is_complex:
        yield inner.T if term.op == "adjoint" else 0 * inner if term.op == "im" else inner


@law("adjoint", "a scalar is its own transpose", Rank.CANCEL)
def _of_scalar(term: Term, _: Setting) -> Iterator[Term]:
    if (inner := term.args[0]).is_scalar:
        yield multiply(*map(adjoined, reversed(inner.args))) if is_inner_product(inner) else conj(inner)


@law("mul", r"$\mathrm{i}^2 = -1$", Rank.CANCEL)
def _unit_squared(term: Term, _: Setting) -> Iterator[Term]:
    for j, k in combinations((k for k, factor in enumerate(term.args) if factor is IMAGINARY_UNIT), 2):
        yield multiply(-ONE, *(factor for place, factor in enumerate(term.args) if place not in (j, k)))


@law("re im", "real and imaginary parts of a product", Rank.UNFOLD + 2)
def _of_product(term: Term, setting: Setting) -> Iterator[Term]:
    """Where the claim speaks of those of the factors."""
    factors = term.args[0].args if term.args[0].op == "mul" else ()
    if len(factors) == 2 and all(re(factor) in setting.terms for factor in factors):
        (a, b), (c, d) = ((re(factor), im(factor)) for factor in factors)
        yield multiply(a, c) - multiply(b, d) if term.op == "re" else multiply(a, d) + multiply(b, c)


@law("re im", "real and imaginary parts by the conjugate", Rank.UNFOLD + 4)
def _by_conjugate(term: Term, _: Setting) -> Iterator[Term]:
    inner = term.args[0]
    yield (inner + conj(inner)) / 2 if term.op == "re" else -IMAGINARY_UNIT * (inner - conj(inner)) / 2

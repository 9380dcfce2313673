"""Inverses and quotients."""

from collections.abc import Iterator, Sequence

from symeig.core.building import add, identity, multiply
from symeig.core.term import ONE, Term
from symeig.working.tables import Outcome, Rank, Setting, law, nested
from symeig.working.words import (
    alike,
    gathered,
    inverted,
    key,
    negated,
    occurrences,
    parts,
    product,
    summands,
    tidy,
    without,
    word_of,
)

CANCELLING = "a matrix times its inverse is $I$ | insert a matrix times its inverse"
CANCELLING_SCALARS = "cancel a common factor | multiply and divide by the same scalar"


def _cancellations(letters: Sequence[Term]) -> Iterator[tuple[int, int]]:
    """Each run of letters that is a product beside its inverse."""
    for k, letter in enumerate(letters):
        if letter.op == "inverse" and (inner := word_of(letter.args[0])).scale is ONE:
            wanted, length = list(map(key, inner.letters)), len(inner.letters)
            if list(map(key, letters[k + 1 : k + 1 + length])) == wanted:
                yield k, k + 1 + length
            if k >= length and list(map(key, letters[k - length : k])) == wanted:
                yield k - length, k + 1


@law("mul", CANCELLING, Rank.CANCEL)
def cancelled(term: Term, _: object = None) -> Iterator[Term]:
    for start, end in _cancellations(term.args) if any(arg.op == "inverse" for arg in term.args) else ():
        if not term.args[start].is_scalar:
            yield multiply(*term.args[:start], identity(term.args[start].rows), *term.args[end:])


@law("mul", CANCELLING_SCALARS, Rank.CANCEL)
def _cancelled_scalar(term: Term, _: Setting) -> Iterator[Term]:
    for factor in term.args:
        if (
            factor.op == "inverse"
            and factor.is_scalar
            and (rest := without(term.args, (factor, factor.args[0]))) is not None
        ):
            yield multiply(*rest)


nested("inverse", "inverse", "the inverse of an inverse", lambda inner: inner, Rank.CANCEL)
nested("transpose", "inverse", "transposing and inverting commute", lambda inner: inner.T.I)


@law("inverse", "inverse of a product", Rank.UNFOLD - 2)
def _inverse_of_product(term: Term, setting: Setting) -> Iterator[Term]:
    word = word_of(term.args[0])
    if term.args[0].op in ("mul", "neg") and not term.is_scalar:
        if len(word.letters) < 2 or all(map(setting.is_invertible, word.letters)):
            yield multiply(inverted(word.scale), identity(term.rows), *map(inverted, reversed(word.letters)))
        elif word.scale is not ONE:
            yield multiply(inverted(word.scale), multiply(*word.letters).I)


def _inverted_sums(term: Term, is_scalar: bool) -> list[Term]:
    found = (part for part in parts(term) if part.op == "inverse" and part.args[0].op == "add")
    return list({key(part): part for part in found if part.is_scalar == is_scalar}.values())


def _sides(inverse: Term) -> list[bool]:
    return [True] if inverse.is_scalar else [True, False]


def _beside(inverse: Term, term: Term, on_left: bool) -> Term:
    return multiply(term, inverse) if on_left else multiply(inverse, term)


def _settled(term: Term) -> Term:
    """With its inverses cancelled, so that a sum is also seen where one of its terms has lost a factor."""
    term = tidy(term)
    while (inner := term.args[0] if term.op == "neg" else term).op == "mul" and (fewer := next(cancelled(inner), None)):
        term = tidy(fewer if inner is term else -fewer)
    return term


def _absorbed(term: Term, is_scalar: bool) -> Iterator[Outcome]:
    for inverse in _inverted_sums(term, is_scalar):
        whole = inverse.args[0]
        for on_left in _sides(inverse):
            for put in gathered([tidy(_beside(inverse, summand, on_left)) for summand in whole.args], term, _settled):
                yield tidy(put(_beside(inverse, whole, on_left))), put(identity(whole.rows))


@law("add", CANCELLING, Rank.CANCEL + 4, "factor | multiply out")
def _absorbed_matrix(term: Term, _: Setting) -> Iterator[Outcome]:
    return _absorbed(term, is_scalar=False)


@law("add", CANCELLING_SCALARS, Rank.CANCEL + 4, "add the fractions | split the fraction")
def _absorbed_scalar(term: Term, _: Setting) -> Iterator[Outcome]:
    return _absorbed(term, is_scalar=True)


@law(
    "mul",
    "multiply out, and cancel the inverse | insert a matrix times its inverse, and factor",
    Rank.ASIDE,
    "add and subtract, to match the inverse | opposite terms cancel",
)
def _completed(term: Term, _: Setting) -> Iterator[Outcome]:
    """A(A + B)⁻¹ is ((A + B) − B)(A + B)⁻¹, which is I − B(A + B)⁻¹."""
    for inverse in _inverted_sums(term, is_scalar=False):
        whole = inverse.args[0]
        for summand in whole.args if inverse in term.args else ():
            lacking = summands(negated(add(*(other for other in whole.args if other is not summand))))
            for on_left in _sides(inverse) if word_of(summand).letters else ():
                for put in occurrences(word_of(tidy(_beside(inverse, summand, on_left))), term):
                    rest = (put(_beside(inverse, other, on_left)) for other in lacking)
                    line = put(_beside(inverse, add(whole, *lacking), on_left))
                    yield flattened(line), add(put(identity(whole.rows)), *rest)


def flattened(term: Term) -> Term:
    """A product without the brackets round its products of matrices. Those round its sums stay."""
    if term.op != "mul":
        return term
    return multiply(*(f for arg in term.args for f in (arg.args if arg.op == "mul" and not arg.is_scalar else [arg])))


def over(factor: Term, term: Term, on_left: bool) -> Term:
    """The term with a factor taken off one side of each summand, whose inverse stands in where it is missing."""
    inverse = factor.args[0] if factor.op == "inverse" else factor.I
    words = []
    for word in map(word_of, summands(term)):
        letters = word.letters if on_left else word.letters[::-1]
        letters = letters[1:] if letters and alike(letters[0], factor) else (inverse, *letters)
        words.append(product(word.scale, *(letters if on_left else letters[::-1]) or [identity(factor.rows)]))
    return add(*words)


def factorings(term: Term, setting: Setting) -> Iterator[Term]:
    """A sum as a product, with an invertible letter of one summand drawn out. A whole summand comes first."""
    words = sorted((word for word in map(word_of, term.args) if word.letters), key=lambda word: len(word.letters))
    for factor, on_left in dict.fromkeys((word.letters[end], end == 0) for word in words for end in (0, -1)):
        if factor.op == "inverse" or setting.is_invertible(factor):
            yield _beside(factor, over(factor, term, on_left), not on_left)


@law("inverse", "factor | multiply out", Rank.ASIDE)
def _factored_under_inverse(term: Term, setting: Setting) -> Iterator[Term]:
    if term.args[0].op == "add" and not term.is_scalar:
        yield from (factored.I for factored in factorings(term.args[0], setting))

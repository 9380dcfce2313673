"""Linear equations: by inverses where they come down to L X R = C, and else through vec."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from symeig.compute.conjugates import with_conjugates_apart
from symeig.compute.factoring import UNIT, common_scale, divided, factored
from symeig.compute.rewriting import budgeted, is_measure, rewritten, words_of
from symeig.compute.tidying import simplified
from symeig.core.building import derivative, multiply, vec
from symeig.core.counts import product
from symeig.core.errors import Unsupported
from symeig.core.formulas import real_symbols
from symeig.core.stacking import unvec
from symeig.core.term import ONE, SCALAR, Formula, Shape, Term
from symeig.kernel.calculus import worked_out
from symeig.search.equation_set import EquationSet
from symeig.search.rewrite.words import Word, sum_of_words


def _occurrences(word: Word, unknown: Term) -> list[Term]:
    return [factor for factor in (*word.scalars, *word.letters) if unknown in factor.symbols]


def _coefficients(words: list[Word], unknown: Term) -> tuple[list[Word], list[Word]] | None:
    """The L and the R for which the words add up to L X R, if there are such."""
    if unknown.is_scalar:
        return divided(words, replace(UNIT, scalars=(unknown,))), [UNIT]
    places = [word.letters.index(unknown) for word in words]
    before = [replace(word, letters=word.letters[:k]) for word, k in zip(words, places, strict=True)]
    after = [replace(word, letters=word.letters[k + 1 :]) for word, k in zip(words, places, strict=True)]
    if len({word.letters for word in after}) == 1:
        return before, [replace(UNIT, letters=after[0].letters)]
    if len({word.letters for word in before}) == 1:
        return [replace(UNIT, letters=before[0].letters)], after
    return None


def _undone(value: Term, words: list[Word], shape: Shape, on_left: bool) -> Term:
    """The value, with the inverse of a coefficient on one side."""
    if not any(word.letters for word in words):
        return value if (divisor := factored(words, SCALAR)) is ONE else value / divisor
    factors = value.args if value.op == "mul" else (value,)
    inverse = factored(words, shape).I
    return multiply(inverse, *factors) if on_left else multiply(*factors, inverse)


def _through_vec(unknown: Term, in_force: EquationSet, moving: Term, rest: Term) -> Term:
    """The coefficient of vec(X) is the Jacobian of the side that has X."""
    slope = worked_out(derivative(vec(moving), vec(unknown)))[0]
    coefficient = in_force.read.term(in_force.space.form(slope.T if moving.is_scalar else slope))
    if unknown in coefficient.symbols:
        raise Unsupported(f"the equation is not linear in `{unknown}`")
    column = multiply(coefficient.I, rest if rest.columns is ONE else vec(rest))
    return column if unknown.columns is ONE else unvec(column, *unknown.shape)


def _root(unknown: Term, in_force: EquationSet, gap: Term) -> Term:
    words = words_of(in_force, gap)
    if not (moving := [word for word in words if _occurrences(word, unknown)]):
        raise Unsupported(f"the equation does not depend on `{unknown}`")
    if all(_occurrences(word, unknown) == [unknown.T] for word in moving) and gap.op != "transpose":
        return _root(unknown, in_force, gap.T)
    is_plain = all(_occurrences(word, unknown) == [unknown] for word in moving)
    if product(*gap.shape) is not product(*unknown.shape):
        raise Unsupported(
            f"the equation is {gap.rows}×{gap.columns} and `{unknown}` is {unknown.rows}×{unknown.columns}, "
            "so its coefficient is not square and has no inverse"
        )
    scale = replace(common_scale(moving), scalars=())
    rest = divided([word for word in words if word not in moving], replace(scale, coefficient=-scale.coefficient))
    if not (is_plain and gap.shape == unknown.shape and (sides := _coefficients(divided(moving, scale), unknown))):
        return _through_vec(
            unknown, in_force, sum_of_words(divided(moving, scale), gap.shape), factored(rest, gap.shape)
        )
    left, right = sides
    value = _undone(factored(rest, gap.shape), left, (gap.rows, gap.rows), on_left=True)
    return _undone(value, right, (gap.columns, gap.columns), on_left=False)


def _complex_solution(equation: Formula, unknown: Term, given: Sequence[Formula]) -> Term:
    with suppress(Unsupported):
        value = with_conjugates_apart(solution, [equation, unknown], given)
        if value.symbols.isdisjoint(real_symbols(unknown)):
            return value
    raise Unsupported(
        f"the equation is not of the form L·{unknown}·R = C, with neither `{unknown}` nor its conjugate elsewhere"
    )


def solution(equation: Formula, unknown: Term, given: Sequence[Formula]) -> Term:
    if equation.op != "eq":
        raise Unsupported(f"only an equation can be solved, and `{equation}` is not one")
    if any(part.op != "real" for part in real_symbols(unknown)):
        raise Unsupported(f"the unknown must be a real or complex symbol, and `{unknown}` is not one")
    if any(side.is_complex for side in equation.args):
        return _complex_solution(equation, unknown, given)
    others = [formula for formula in given if unknown not in formula.symbols]
    with budgeted():
        value = rewritten(
            equation.args[0] - equation.args[1],
            others,
            partial(_root, unknown),
            lambda part: (
                (part.op in ("named", "block") or is_measure(part))
                and not part.is_complex
                and unknown not in part.symbols
            ),
        )
    return value if value.op == "named" and value.name == "unvec" else simplified(value, others)

"""From the weights that the linear program found to the kernel's theorems."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from symeig.core.building import ZERO, number
from symeig.core.formulas import FALSE, invertible
from symeig.core.term import ONE, Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.logic import conjunct, specialise
from symeig.search.derived import applied, by_algebra, generalised, instance
from symeig.search.equation_set import EquationSet
from symeig.search.lemmas import lemma
from symeig.search.order import signs
from symeig.search.order.squares import Candidate
from symeig.search.rewrite.rules import Combination

Solution = Sequence[tuple[Fraction, Candidate, Combination]]  # with the rows that reduced each candidate


class _Part:
    """The theorems about one candidate."""

    def __init__(self, in_force: EquationSet, candidate: Candidate) -> None:
        self.candidate, self.names = candidate, in_force.read.names()
        self.indices = [self.names[label] for label, _ in candidate.summed]
        self.weights = [g.at([self.names[label] for label in labels]) for g, labels in candidate.weights]
        self.root = in_force.read.term(candidate.root) if candidate.root else ONE
        squares = [signs.square(self.root)] if candidate.root and not candidate.form else []
        if candidate.form:
            squares.append(specialise(conjunct(candidate.form.theorem, 1), self.root))
        self.term = _product([*self.weights, *squares])  # the sign of one term of the sum

    def bounds(self, at: Sequence[Term]) -> list[Theorem]:
        """Inequalities that add up to: the term at these positions is at most the whole sum."""
        found, term = [], self.term
        for place, (i, position) in enumerate(zip(self.indices, at, strict=True)):
            inner = reduce(lambda sign, j: signs.summed(j, sign), reversed(self.indices[place + 1 :]), term)
            found.append(signs.above_term(i, inner, position))
            term = specialise(generalised([i], term), position)
        return found

    def theorems(self) -> list[Theorem]:
        if self.candidate.less:
            return self.bounds([self.names[label] for label in self.candidate.less])
        return [
            reduce(lambda sign, i: signs.summed(i, sign, self.candidate.is_strict), reversed(self.indices), self.term)
        ]


def _product(factors: Sequence[Theorem]) -> Theorem:
    return reduce(signs.times, factors) if factors else by_algebra(ZERO < ONE)


def _certified(
    in_force: EquationSet,
    goal: Formula,
    solution: Solution,
    scale: Fraction,
    parts: Sequence[tuple[Fraction, Theorem]],
) -> Theorem:
    combination: Combination = [(-weight * part / scale, row) for weight, _, taken in solution for part, row in taken]
    return in_force.certify(goal, {(0, 0): combination}, [(number(w / scale), theorem) for w, theorem in parts])


def contradiction(in_force: EquationSet, solution: Solution) -> Theorem:
    parts = [(weight, theorem) for weight, c, _ in solution for theorem in _Part(in_force, c).theorems()]
    return _certified(in_force, FALSE, solution, Fraction(1), parts)


def forced_zeros(in_force: EquationSet, solution: Solution) -> list[Theorem]:
    """Where nonnegative parts add up to zero, the root z of each square with positive weights is zero, or Mz is."""
    parts = [(weight, _Part(in_force, candidate)) for weight, candidate, _ in solution]
    theorems = [(weight, part, theorem) for weight, part in parts for theorem in part.theorems()]
    zeros = []
    for weight, part in parts:
        form = part.candidate.form
        if not part.candidate.root or not part.candidate.has_positive_weights:
            continue
        others = [(w, theorem) for w, owner, theorem in theorems if owner is not part]
        others += [(weight, bound) for bound in part.bounds(part.indices)]
        small = _certified(in_force, signs.value_of(part.term) <= 0, solution, weight, others)
        scale = _product(part.weights)
        if form:
            law = instance(lemma("zero_form"), A=form.formula.args[0], x=part.root, a=signs.value_of(scale))
            zero, square = applied(law, form.theorem, scale, small), form.formula.args[0]
            if regular := in_force.context.prove(invertible(square), -1):
                zero = applied(instance(lemma("zero_image"), A=square, x=part.root), regular, zero)
            zeros.append(generalised(part.indices, zero))
        else:
            law = instance(lemma("zero_weighted_square"), a=signs.value_of(scale), b=part.root)
            zeros.append(generalised(part.indices, applied(law, scale, small)))
    return zeros

"""Small compounds of the kernel's rules."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from symeig.core.building import Operand, add, as_term, multiply, zeros
from symeig.core.counts import total
from symeig.core.definitions import exposed, parts, same
from symeig.core.formulas import FALSE, conjunction, implies
from symeig.core.substitution import Lambda, rebuild
from symeig.core.symbols import function, matrix
from symeig.core.term import Formula, Term, free_symbols, make
from symeig.kernel import Theorem
from symeig.kernel.algebra import combine, gap_of
from symeig.kernel.cited import cite
from symeig.kernel.logic import (
    assume,
    by_contradiction,
    conjoin,
    conjunct,
    detach,
    discharge,
    generalise,
    instantiate,
    parts_of,
    restate,
    rewrite,
    sides_of,
    specialise,
)
from symeig.search.rewrite.cuts import CutList, cuts_for

Use = Theorem | tuple[Operand, Theorem] | tuple[Operand, Theorem, Operand]


def hole_for(variables: Sequence[Term], like: Term, number: int = 0) -> Term:
    """A symbol that stands for a term of the variables. Its name is one that nothing else has."""
    name = f"◦{number}"
    return function(name, *variables, rows=like.rows, columns=like.columns) if variables else matrix(name, *like.shape)


def by_algebra(goal: Formula, *uses: Use, properties: tuple[Theorem, ...] = (), cuts: CutList | None = None) -> Theorem:
    """A relation whose gap is the sum of those of the theorems, each times the factors written beside it."""
    summands: list[Term] = []
    equations: list[tuple[Term, Theorem]] = []
    inequalities: list[tuple[Term, Theorem]] = []
    for use in uses:
        left, theorem, right = (1, use, 1) if isinstance(use, Theorem) else (*use, 1) if len(use) == 2 else use
        kind, gap = gap_of(theorem.conclusion)
        if kind == "eq":
            equations.append((hole_for((), gap, len(equations)), theorem))
            summands.append(multiply(left, equations[-1][0], right))
        else:
            inequalities.append((as_term(left), theorem))
    context = add(*summands) if summands else zeros(*gap_of(goal)[1].shape)
    if cuts is None:
        cuts = cuts_for([goal, context, *(theorem.conclusion for _, theorem in equations + inequalities)])
    return combine(goal, context, tuple(equations), tuple(inequalities), properties, cuts)


def adapted(theorem: Theorem, goal: Formula) -> Theorem:
    """The theorem as a formula that is the same, or is a relation with the same gap."""
    if theorem.conclusion is goal:
        return theorem
    return restate(theorem, goal) if same(theorem.conclusion, goal) else by_algebra(goal, theorem)


def with_sizes(values: Mapping[Term, Term | Lambda]) -> dict[Term, Term | Lambda]:
    """The values, and the sizes that their shapes imply."""
    found = dict(values)
    for symbol, value in values.items():
        if isinstance(value, Lambda):
            ranges = zip(symbol.args[2:], value.parameters, strict=False)
            pairs = [*zip(symbol.shape, value.body.shape, strict=True)]
            pairs += [(old.args[0], new.args[0]) for old, new in ranges if old.op == new.op == "index"]
        else:
            pairs = [*zip(symbol.shape, value.shape, strict=True)]
        for side, length in pairs:
            if side.is_symbol:
                found.setdefault(side, total(length))
    return found


def instantiated(theorem: Theorem, values: Mapping[Term, Term | Lambda]) -> Theorem:
    entries = ((s, v.parameters, v.body) if isinstance(v, Lambda) else (s, v) for s, v in with_sizes(values).items())
    return instantiate(theorem, tuple(entries))


@cache
def _law(name: str, part: int | None) -> Theorem:
    return cite(name) if part is None else conjunct(cite(name), part)


def instance(lemma: Theorem | str, part: int | None = None, /, **values: Operand) -> Theorem:
    """A lemma, law or cited theorem, or one of its conjuncts, with values for its symbols by name."""
    theorem = _law(lemma, part) if isinstance(lemma, str) else lemma
    symbols = {symbol.name: symbol for symbol in free_symbols(theorem.conclusion)}
    return instantiated(theorem, {symbols[k]: v if isinstance(v, Lambda) else as_term(v) for k, v in values.items()})


def applied(implication: Theorem, *premises: Theorem) -> Theorem:
    """The conclusion of `p → q` or of `p and … → q`. A relation may be given in any form with the same gap."""
    needed = parts_of(implication.conclusion, "implies")[0]
    if len(premises) == 1:
        return detach(implication, adapted(premises[0], needed))
    return detach(implication, conjoin(*map(adapted, premises, parts_of(needed, "and"))))


def generalised(variables: Sequence[Term], theorem: Theorem) -> Theorem:
    for variable in reversed(variables):
        theorem = generalise(variable, theorem)
    return theorem


def specialised(theorem: Theorem, values: Sequence[Term]) -> Theorem:
    for value in values:
        theorem = specialise(theorem, value)
    return theorem


def flipped(equation: Theorem) -> Theorem:
    """From a = b, perhaps for all values of some variables, b = a."""
    if exposed(formula := equation.conclusion).op == "and":  # of complex terms
        return restate(conjoin(*(flipped(conjunct(equation, k)) for k in (0, 1))), make("eq", formula.args[::-1]))
    variables, left, _ = sides_of(equation.conclusion)
    hole = hole_for(variables, left)
    context = make("eq", (hole(*variables) if variables else hole, left))
    for variable in reversed(variables):
        context = make("forall", (variable, context))
    return rewrite(equation, hole, context, generalised(variables, reflexive(left)))


@cache
def _reflexive() -> Theorem:
    A = matrix("A", *(make("size", (), (name, None)) for name in "nm"))
    return by_algebra(make("eq", (A, A)))


def reflexive(term: Term) -> Theorem:
    return instance(_reflexive(), A=term)


def congruent(around: Callable[[Term], Term], equation: Theorem) -> Theorem:
    """From a = b, around(a) = around(b). For an equation with variables, `around` gets a term in them."""
    variables, left, _ = sides_of(equation.conclusion)
    hole = hole_for(variables, left)
    context = make("eq", (around(left), around(hole(*variables) if variables else hole)))
    return rewrite(equation, hole, context, reflexive(around(left)))


def with_argument(theorem: Theorem, place: int, equation: Theorem) -> Theorem:
    """From p(…, a, …) and a = b, p(…, b, …)."""
    formula = theorem.conclusion

    def around(term: Term) -> Formula:
        return rebuild(formula, (*formula.args[:place], term, *formula.args[place + 1 :]))

    if exposed(equation.conclusion).op != "and":
        return rewrite(equation, hole := hole_for((), sides_of(equation.conclusion)[1]), around(hole), theorem)
    old, new = equation.conclusion.args  # complex terms are replaced part by part
    hole = hole_for((), old)
    theorem = rewrite(conjunct(equation, 0), hole, around(make("complex", (hole, parts(old)[1]))), theorem)
    theorem = rewrite(conjunct(equation, 1), hole, around(make("complex", (parts(new)[0], hole))), theorem)
    return restate(theorem, around(new))


def chained(first: Theorem, *others: Theorem) -> Theorem:
    """From a = b, b = c, …, the equation of the ends."""
    for other in others:
        first = with_argument(restate(first, exposed(first.conclusion)), 1, other)
    return first


def by_cases(case: Formula, if_so: Theorem, if_not: Theorem) -> Theorem:
    """From case ⊢ q and not case ⊢ q, conclude q."""
    goal = if_so.conclusion
    denied = assume(~goal)
    not_case = discharge(case, detach(denied, if_so))
    return by_contradiction(goal, detach(denied, detach(discharge(~case, if_not), not_case)))


def opposite(negation: Theorem) -> Theorem:
    """From not a < b, b ≤ a; from not a ≤ b, b < a."""
    denied = exposed(parts_of(negation.conclusion, "implies")[0])
    small, large = denied.args
    if denied.op == "lt":
        return detach(instance("total_order", a=small, b=large), negation)
    goal = make("lt", (large, small))
    return by_contradiction(goal, detach(negation, opposite(assume(~goal))))


def unequal(strict: Theorem, goal: Formula) -> Theorem:
    """From a < b, a `ne` whose sides differ as these do, either way round."""
    equation = parts_of(goal, "implies")[0]
    large = exposed(strict.conclusion).args[1]
    sign = 1 if same(equation.args[0], large) else -1
    return restate(discharge(equation, by_algebra(FALSE, strict, (sign, assume(equation)))), goal)


def reverted(theorems: Sequence[Theorem], goal: Formula) -> Formula:
    """The goal with what these theorems say as its premise."""
    return implies(conjunction([theorem.conclusion for theorem in theorems]), goal) if theorems else goal


def restored(theorem: Theorem, premises: Sequence[Theorem]) -> Theorem:
    return detach(theorem, conjoin(*premises) if len(premises) > 1 else premises[0]) if premises else theorem

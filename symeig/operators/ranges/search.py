"""What is known of products and maxima."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from symeig.core.building import ZERO, from_entries
from symeig.core.definitions import core
from symeig.core.formulas import eq, implies
from symeig.core.substitution import Lambda, substitute
from symeig.core.symbols import index
from symeig.core.term import SCALAR, Formula, Term, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.grids import FIRST_LABEL, Grid
from symeig.kernel.logic import assume, choose
from symeig.kernel.polynomials import ROW
from symeig.operators.ranges.meaning import max_over, maximum, minimum, product_over
from symeig.search.context import Context
from symeig.search.derived import adapted, applied, by_algebra, by_cases, flipped, instance, opposite, with_argument
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import a, b, lemma
from symeig.search.order.positivity import Sign, Signs
from symeig.search.outlines import Steps, outlined
from symeig.search.rewrite.readback import Names, Readback, new_index
from symeig.search.scheduler import or_give_up
from symeig.search.tables import ATOMS, SIGNS, Atoms, Stage, tactic


def product_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    i, body = atom.args
    words = in_force.words(body) or []
    if i not in body.symbols:
        yield known(instance("finite_products", 2, a=body, k=i.args[0]))
    elif body.op == "exp":
        yield known(instance("finite_products", 1, f=Lambda((i,), body.args[0])))
    elif len(words) == 1 and len(words[0].scalars) + (words[0].coefficient != 1) > 1:
        first, rest = words[0].scalars[0], replace(words[0], scalars=words[0].scalars[1:]).scale
        yield known(instance("finite_products", 0, f=Lambda((i,), first), g=Lambda((i,), rest)))
    elif body.op == "div":
        yield known(instance("finite_products", 0, f=Lambda((i,), body), g=Lambda((i,), body.args[1])))


def _below(largest: Term, position: Term) -> Known:
    bound = substitute(largest.args[1], {largest.args[0]: position}) <= largest
    return Known(bound, lambda: adapted(instance("maximum", x=from_entries(*largest.args), j=position), bound))


def _above_each_term(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    ports: tuple[Term, ...] = ()
    while atom.op == "max":
        ports += (in_force.context.fresh(index(f"◦m{len(ports)}", atom.args[0].args[0]), in_force.goal, atom),)
        bound = _below(atom, ports[-1])
        yield Known(bound.formula, bound.prove, ports)
        atom = bound.formula.args[0]


@SIGNS.of("max")
def _sign(sign_of: Signs, variable: Term, body: Term) -> Sign | None:
    largest = max_over(variable, body)
    bound = _below(largest, ZERO)
    if (sign := sign_of(bound.formula.args[0])) is None:
        return None
    return sign[0], lambda: by_algebra(largest > 0 if sign[0] else largest >= 0, sign[1](), bound.theorem)


@lru_cache(maxsize=4096)
def _maxima(formula: Formula) -> list[Term]:
    return [term for term in subterms(core(formula)) if term.op == "max"]


@tactic("le lt", Stage.RECAST, 45)
def by_bounding_each_term(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A maximum is below a bound that the term is below at which it is attained."""
    largest, bound = goal.args
    if largest.op != "max":
        return None
    existence = instance("finite_maximum", x=from_entries(*largest.args))
    j = context.fresh(existence.conclusion.args[0], goal)
    chosen = assume(substitute(existence.conclusion.args[1], {existence.conclusion.args[0]: j}))
    term = _below(largest, j).formula.args[0]
    each = context.prove(make(goal.op, (term, bound)), effort)
    return each and choose(existence, j, with_argument(each, 0, flipped(adapted(chosen, eq(largest, term)))))


@tactic("le lt false", order=30)
def by_attained_maximum(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Each maximum is one of its terms."""
    formulas, fixed = (goal, *(f.body for f in context.facts if not f.variables)), goal.symbols | context.symbols
    maxima = dict.fromkeys(t for formula in formulas for t in _maxima(formula) if t.symbols <= fixed)
    inner, opened = context, []
    for term in (term for term in maxima if term not in context.done):
        existence = instance("finite_maximum", x=from_entries(*term.args))
        j = inner.fresh(existence.conclusion.args[0], goal)
        chosen = assume(substitute(existence.conclusion.args[1], {existence.conclusion.args[0]: j}))
        inner = inner.knowing(adapted(chosen, eq(term, _below(term, j).formula.args[0])), move=term)
        opened.append((existence, j))
    theorem = inner.prove(goal, effort) if opened else None
    for existence, j in reversed(opened):
        theorem = theorem and choose(existence, j, theorem)
    return theorem


@outlined(implies(a <= b, eq(minimum(a, b), a) & eq(maximum(a, b), b)))
def ordered_pair() -> Steps:
    yield instance(lemma("absolute_of_nonnegative"), a=b - a)


@lru_cache(maxsize=4096)
def _pairs(formula: Formula) -> list[tuple[Term, ...]]:
    return [term.args for term in subterms(formula) if term.op in ("maximum", "minimum")]


@tactic("eq le lt false", Stage.RECAST, 50)
def by_which_is_larger(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The larger of two is the first or the second."""
    formulas = () if "outline" in context.done else (goal, *(theorem.conclusion for theorem in context.theorems))
    for one, other in (pair for formula in formulas for pair in _pairs(formula)):
        case = one <= other
        if case not in context.done and case.symbols <= goal.symbols | context.symbols:
            proofs = []
            for small, large, order in ((one, other, assume(case)), (other, one, opposite(assume(~case)))):
                branch = context.knowing(order, applied(ordered_pair(a=small, b=large), order), move=case)
                proofs.append(or_give_up(branch.prove(goal, effort)))
            return by_cases(case, *proofs)
    return None


def _written_maximum(read: Readback, grids: Sequence[Grid], names: Names) -> Term:
    i = new_index(grids[0].shape[0], [*names.values(), *read.taken])
    return max_over(i, read.term(grids[0], names)[i, 0])


def _written_product(read: Readback, grids: Sequence[Grid], names: Names) -> Term:
    i, label = new_index(grids[0].shape[0], [*names.values(), *read.taken]), FIRST_LABEL + len(names)
    return product_over(i, read.poly(read.space.renamed(grids[0].scalar, {ROW: label}), SCALAR, {**names, label: i}))


ATOMS.add(
    product=Atoms(product_facts, written=_written_product),
    max=Atoms(bounds=_above_each_term, is_extremal=True, written=_written_maximum),
)

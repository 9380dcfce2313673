"""Moves that change the whole problem: putting in definitions, fixing sizes, naming shared parts, induction."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from math import prod

from symeig.kernel import Rejected, Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import (
    assume,
    choose,
    conjoin,
    conjunct,
    detach,
    discharge,
    fix_count,
    generalise,
    induct,
    rewrite,
    sides_of,
    specialise,
)
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import weighted_sum
from symeig.search.context import Context
from symeig.search.derived import (
    adapted,
    by_algebra,
    flipped,
    generalised,
    instance,
    instantiated,
    specialised,
    with_argument,
)
from symeig.search.facts import Fact
from symeig.search.readback import Readback
from symeig.search.rules import quotient
from symeig.terms.counts import constant, fits, linear
from symeig.terms.definitions import exposed
from symeig.terms.errors import SymeigError
from symeig.terms.formulas import conjunction, eq, for_all, implies, positive_definite, symmetric
from symeig.terms.operators import ZERO, multiply, number
from symeig.terms.substitution import Lambda, rebuild, substitute
from symeig.terms.symbols import index, matrix, natural
from symeig.terms.term import BINDERS, ONE, Formula, Term, free_symbols, subterms

LARGE = 300  # terms in an expansion, from which shared parts are first tried unexpanded


def _solved(fact: Fact, theorem: Theorem) -> Theorem | None:
    """The equation solved for a symbol that is alone on one side, or is a lone summand."""
    left, right = fact.body.args
    for side, other in ((left, right), (right, left)):
        head, arguments = (side.args[0], side.args[1:]) if side.op == "apply" else (side, ())
        is_general = len(arguments) == len(fact.variables) and set(arguments) == set(fact.variables)
        if head.op in ("real", "function") and is_general and head not in other.symbols:
            if [(p.op, p.args) for p in head.args[2:]] == [(v.op, v.args) for v in arguments]:
                return generalised(arguments, theorem if side is left else flipped(theorem))
    if fact.variables or not any(exposed(side).op == "add" for side in (left, right)):
        return None
    space = Normaliser()
    gap = space.form(gap_of(fact.body)[1]).scalar
    for symbol in free_symbols(fact.body):
        if (
            symbol.op == "real"
            and symbol.shape == left.shape
            and (weight := gap.get(next(iter(alone := space.form(symbol).scalar))))
        ):
            value = Readback(space).poly(weighted_sum((1, alone), (-quotient(1, weight), gap)), symbol.shape)
            if symbol not in value.symbols:
                return by_algebra(eq(symbol, value), (number(-quotient(1, weight)), theorem))
    return None


@lru_cache(maxsize=4096)
def definition_in(fact: Fact) -> Theorem | None:
    if fact.body.op != "eq" or fact.premises:
        return None
    with suppress(SymeigError):
        return _solved(fact, fact.derive({variable: variable for variable in fact.variables}, ()))
    return None


def defined_symbol(definition: Theorem) -> Term:
    left = sides_of(definition.conclusion)[1]
    return left.args[0] if left.op == "apply" else left


def by_definitions(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Replace every symbol that an equation defines, in the goal and in all the facts."""
    theorems, undo = list(context.theorems), []
    for _ in range(100):
        facts = context.with_theorems(theorems).facts
        definition = next(filter(None, map(definition_in, reversed(facts))), None)
        if definition is None:
            break
        context.budget.spend(len(theorems))
        symbol = defined_symbol(definition)
        variables, _, value = sides_of(definition.conclusion)
        theorems = [
            rewrite(definition, symbol, t.conclusion, t) if symbol in t.conclusion.symbols else t for t in theorems
        ]
        if symbol in goal.symbols:
            undo.append((flipped(definition), symbol, goal))
            goal = substitute(goal, {symbol: Lambda(variables, value) if variables else value})
    theorem = context.with_theorems(theorems, "definitions").prove(goal, effort)
    for equation, symbol, formula in reversed(undo):
        theorem = theorem and rewrite(equation, symbol, formula, theorem)
    return theorem


def _reverted(theorems: Sequence[Theorem], goal: Formula) -> Formula:
    return implies(conjunction([theorem.conclusion for theorem in theorems]), goal) if theorems else goal


def _restored(theorem: Theorem, premises: Sequence[Theorem]) -> Theorem:
    return detach(theorem, conjoin(*premises) if len(premises) > 1 else premises[0]) if premises else theorem


def count_equation(context: Context) -> Theorem | None:
    """A fact n = c that fixes a size or a natural number."""
    for fact in context.facts:
        if fact.body.op == "eq" and not fact.variables and not fact.premises:
            for side, other in (fact.body.args, fact.body.args[::-1]):
                if side.op in ("size", "natural") and fits(side, other) and side not in other.symbols:
                    theorem = fact.derive({}, ())
                    return theorem if side is fact.body.args[0] else flipped(theorem)
    return None


def by_fixing(context: Context, goal: Formula, effort: int, equation: Theorem) -> Theorem | None:
    whole = _reverted(context.theorems, goal)
    symbol, value = exposed(equation.conclusion).args
    special = context.with_theorems(()).prove(substitute(whole, {symbol: value}), effort)
    return special and _restored(fix_count(equation, whole, special), context.theorems)


def _counters(goal: Formula) -> Iterator[Term]:
    """The counts that are an exponent, a range or an argument in the goal, but no dimension."""
    dimensions = {s for term in subterms(goal) for side in term.shape for s in side.symbols}
    for term in subterms(goal):
        places = {"power": term.args[1:], "index": term.args, "apply": term.args[1:]}.get(term.op, ())
        for symbol in free_symbols(*places):
            if symbol.op in ("natural", "size") and symbol in goal.symbols and symbol not in dimensions:
                yield symbol


def _with_count(term: Term, counter: Term, value: Term) -> Term:
    """Unlike `substitute`, this lets a natural number stand for a size that shapes nothing."""
    if term is counter or (counter not in term.free):
        return value if term is counter else term
    return rebuild(term, tuple(_with_count(arg, counter, value) for arg in term.args))


def by_induction(context: Context, goal: Formula, effort: int) -> Theorem | None:
    for counter in dict.fromkeys(_counters(goal)) if "induction" not in context.done else ():
        about = [theorem for theorem in context.theorems if counter in theorem.conclusion.symbols]
        rest = context.with_theorems((t for t in context.theorems if t not in about), "induction")
        k = context.fresh(natural("k"), goal)
        whole = _reverted(about, goal)
        loose = [s for s in free_symbols(whole) if s.op == "index" and s not in context.symbols and counter in s.free]
        try:
            claim = _with_count(for_all(loose, whole), counter, k if counter.op == "natural" else k + 1)
        except SymeigError:
            continue
        if base := rest.prove(substitute(claim, {k: ZERO}), effort):
            if step := rest.assuming(claim).prove(substitute(claim, {k: k + 1}), effort):
                general = induct(for_all(k, claim), base, generalise(k, discharge(claim, step)))
                theorem = specialise(general, counter if counter.op == "natural" else counter - 1)
                return adapted(_restored(specialised(theorem, loose), about), goal)
    return None


@lru_cache(maxsize=16384)
def expansion_size(term: Term) -> int:
    """Roughly how many terms the normal form has, if nothing cancels."""
    if term.is_symbol:
        return 1
    sizes = [expansion_size(arg) for arg in term.args]
    if term.op == "power" and (exponent := constant(term.args[1])) is not None:
        return min(sizes[0] ** min(abs(exponent), 64), 10**12)
    if term.op in ("mul", "hadamard", "dot", "norm"):
        return min(prod(sizes) ** (2 if term.op == "norm" else 1), 10**12)
    return sum(sizes) if term.op == "add" else max(sizes, default=1)


def by_naming_shared_parts(context: Context, goal: Formula) -> Theorem | None:
    """Put symbols for the subterms that both sides share, so that the cost follows what changed."""
    left, right = (set(subterms(side)) for side in goal.args)
    for is_wanted in (lambda term: expansion_size(term) > 1, lambda term: term.op == "add"):
        names: dict[Term, Term] = {}

        def renamed(term: Term, is_wanted=is_wanted, names=names) -> Term:  # type: ignore[no-untyped-def]
            if term.is_symbol or term.op in BINDERS or term.is_complex or linear(term) is not None:
                return term
            if term in left and term in right and is_wanted(term):
                return names.setdefault(term, matrix(f"◦shared{len(names)}", *term.shape))
            return rebuild(term, tuple(map(renamed, term.args)))

        general = renamed(goal)
        if names and expansion_size(general) < expansion_size(goal):
            with suppress(Rejected):
                return instantiated(by_algebra(general), {name: term for term, name in names.items()})
    return None


def by_diagonalising(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A claim about one symmetric matrix is one about its eigenvalues."""
    matrices = [symbol for symbol in free_symbols(goal) if symbol.op == "real" and ONE not in symbol.shape]
    if len(matrices) != 1 or (A := matrices[0]).rows is not A.columns or "spectral" in context.done:
        return None
    if all(term.op not in ("trace", "det") for term in subterms(goal)) or not (
        is_symmetric := context.prove(symmetric(A), -1)
    ):
        return None
    existence, layers = detach(instance("spectral", A=A), is_symmetric), []
    for _ in range(2):
        variable, body = existence.conclusion.args
        layers.append((existence, witness := context.fresh(variable, goal, existence.conclusion)))
        existence = assume(substitute(body, {variable: witness}))
    inner = context.knowing(conjunct(existence, 0), conjunct(existence, 1), move="spectral")
    (_, U), (_, values) = layers
    i = inner.fresh(index("i", A.rows), goal)
    form = multiply(U[:, i].T, A, U[:, i])
    sign = inner.prove(form > 0, 1) if context.prove(positive_definite(A), -1) else inner.prove(form >= 0, 0)
    if sign and (equal := inner.prove(eq(form, values[i]), 1)):
        inner = inner.knowing(generalise(i, with_argument(sign, 0, equal)))
    theorem = inner.prove(goal, effort - 1)
    for premise, witness in reversed(layers):
        theorem = theorem and choose(premise, witness, theorem)
    return theorem

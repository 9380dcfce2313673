"""Moves that change the whole problem: putting in definitions, fixing sizes, naming shared parts, induction."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from math import prod

from symeig.kernel import Rejected, Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import conjoin, detach, discharge, fix_count, generalise, induct, rewrite, sides_of, specialise
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import weighted_sum
from symeig.search.context import Context
from symeig.search.derived import adapted, by_algebra, flipped, generalised, instantiated
from symeig.search.facts import Fact
from symeig.search.readback import Readback
from symeig.search.rules import quotient
from symeig.terms.counts import constant, fits, linear
from symeig.terms.definitions import exposed
from symeig.terms.errors import SymeigError
from symeig.terms.formulas import conjunction, eq, for_all, implies
from symeig.terms.operators import ZERO, number
from symeig.terms.substitution import Lambda, rebuild, substitute
from symeig.terms.symbols import matrix, natural
from symeig.terms.term import BINDERS, Formula, Term, free_symbols, subterms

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


def by_induction(context: Context, goal: Formula, effort: int) -> Theorem | None:
    for counter in dict.fromkeys(_counters(goal)) if "induction" not in context.done else ():
        about = [theorem for theorem in context.theorems if counter in theorem.conclusion.symbols]
        rest = context.with_theorems((t for t in context.theorems if t not in about), "induction")
        k = context.fresh(natural("k"), goal)
        try:
            claim = substitute(_reverted(about, goal), {counter: k if counter.op == "natural" else k + 1})
            loose = [s for s in free_symbols(claim) if s.op == "index" and s not in context.symbols and k in s.free]
            claim = for_all(loose, claim)
        except SymeigError:
            continue
        if base := rest.prove(substitute(claim, {k: ZERO}), effort):
            if step := rest.assuming(claim).prove(substitute(claim, {k: k + 1}), effort):
                general = induct(for_all(k, claim), base, generalise(k, discharge(claim, step)))
                theorem = specialise(general, counter if counter.op == "natural" else counter - 1)
                for variable in free_symbols(goal):
                    if variable.op == "index" and counter in variable.free and variable not in context.symbols:
                        theorem = specialise(theorem, variable)
                return adapted(_restored(theorem, about), goal)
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

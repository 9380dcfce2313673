"""Taking a theorem apart into facts of the form: for all variables, if the premises hold, then the body."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

from symeig.core.building import ZERO, delta, derivative, multiply, node
from symeig.core.counts import constant
from symeig.core.definitions import exposed, squared_norm, unfold
from symeig.core.formulas import eq, ne
from symeig.core.signatures import PROPERTIES, RELATIONS
from symeig.core.substitution import apart_from, substitute
from symeig.core.symbols import fresh
from symeig.core.term import Formula, Term, make
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, by_contradiction, conjunct, detach, discharge, restate, specialise
from symeig.search.derived import (
    applied,
    by_algebra,
    by_cases,
    congruent,
    flipped,
    generalised,
    instance,
    opposite,
    specialised,
)
from symeig.search.lemmas import lemma
from symeig.search.order.lemmas import difference_of, nonzero_as, positive_norm
from symeig.search.tables import CONSEQUENCES

Values = Mapping[Term, Term]


@dataclass(frozen=True, eq=False)
class Fact:
    variables: tuple[Term, ...]
    premises: tuple[Formula, ...]
    body: Formula
    derive: Callable[[Values, Sequence[Theorem]], Theorem]  # from values and proofs of the premises
    is_form: bool = False  # the sign of xᵀAx for a semidefinite A

    def then(self, body: Formula, step: Callable[..., Theorem], *arguments: object) -> "Fact":
        """What `step(theorem, *arguments)` proves."""
        return replace(self, body=body, derive=lambda values, proofs: step(self.derive(values, proofs), *arguments))

    def restated(self, body: Formula) -> "Fact":
        def derive(values: Values, proofs: Sequence[Theorem]) -> Theorem:
            return restate(self.derive(values, proofs), substitute(body, {v: values[v] for v in self.variables}))

        return replace(self, body=body, derive=derive)


@dataclass(eq=False)
class Known:
    """An instance of a fact that holds for all values of its ports, which are index symbols."""

    formula: Formula
    prove: Callable[[], Theorem]
    ports: tuple[Term, ...] = ()

    @cached_property
    def theorem(self) -> Theorem:
        return self.prove()

    def then(self, formula: Formula, step: Callable[..., Theorem], *arguments: object) -> "Known":
        """What `step(theorem, *arguments)` proves."""
        return Known(formula, lambda: step(self.theorem, *arguments), self.ports)


def known(theorem: Theorem, ports: tuple[Term, ...] = ()) -> Known:
    return Known(theorem.conclusion, lambda: theorem, ports)


def by_lemma(name: str, premise: Theorem | None, **values: Term) -> Iterator[Known]:
    """What a lemma concludes, if its premise was proved."""
    if premise:
        yield known(applied(instance(lemma(name), **values), premise))


def of_property(name: str) -> Callable[[Theorem], Theorem]:
    """The step from a property of A to what a lemma concludes from it."""
    return lambda theorem: detach(instance(lemma(name), A=theorem.conclusion.args[0]), theorem)


@CONSEQUENCES.of("ne")
def _of_difference(fact: Fact) -> Iterator[Fact]:
    body = fact.body
    if not body.args[0].is_scalar or difference_of(body).is_complex:
        yield fact.then(make("lt", (ZERO, squared_norm(difference_of(body)))), positive_norm)
    elif body.args[1] is ZERO:
        for factor, cofactor in _factors(exposed(body.args[0])):
            yield Fact(fact.variables, fact.premises, ne(factor, 0), partial(_nonzero, fact, factor, cofactor))


CONSEQUENCES.of("symmetric diagonal invertible positive_semidefinite")(lambda _: ())


def _factors(term: Term) -> Iterator[tuple[Term, Term]]:
    """The scalar factors of a product or a power, each with the product of the others."""
    if term.op == "mul" and all(factor.is_scalar for factor in term.args):
        yield from ((f, multiply(*term.args[:k], *term.args[k + 1 :])) for k, f in enumerate(term.args) if f.symbols)
    elif term.op == "power" and (times := constant(term.args[1]) or 0) > 0:
        yield term.args[0], term.args[0] ** (times - 1)


def _nonzero(fact: Fact, factor: Term, cofactor: Term, values: Values, proofs: Sequence[Theorem]) -> Theorem:
    a, b = (substitute(term, {v: values[v] for v in fact.variables}) for term in (factor, cofactor))
    law = instance(lemma("nonzero_factor"), a=a, b=b)
    return detach(law, nonzero_as(fact.derive(values, proofs), law.conclusion.args[0]))


def _digest(fact: Fact, taken: frozenset[Term]) -> Iterator[Fact]:
    body = fact.body
    if body.op in CONSEQUENCES and not (body.op in PROPERTIES and body.args[0].is_complex):
        yield fact
        for consequence in CONSEQUENCES[body.op](fact):
            yield from _digest(consequence, taken)
        if body.op == "ne":
            return
    if (meaning := unfold(body)) is not None:
        parts = _digest(fact.restated(meaning), taken)
        yield from (replace(f, is_form=f.body.op == "le") if body.op == "positive_semidefinite" else f for f in parts)
    elif body.op == "and":
        for place, part in enumerate(body.args):
            yield from _digest(fact.then(part, conjunct, place), taken)
    elif body.op == "forall":
        variable, claim = (apart_from(body, taken) if body.args[0] in taken else body).args
        inner = Fact(
            (*fact.variables, variable),
            fact.premises,
            claim,
            lambda values, proofs: specialise(fact.derive(values, proofs), values[variable]),
        )
        yield from _digest(inner, taken | {variable})
    elif body.op == "implies" and body.args[1].op != "false":
        inner = Fact(
            fact.variables,
            (*fact.premises, body.args[0]),
            body.args[1],
            lambda values, proofs: detach(fact.derive(values, proofs[:-1]), proofs[-1]),
        )
        yield from _digest(inner, taken)
    elif body.op == "implies" and (denied := exposed(body.args[0])).op in ("le", "lt"):
        yield fact.then(make("lt" if denied.op == "le" else "le", denied.args[::-1]), opposite)
    elif body.op == "implies" and body.args[0].op == "eq":
        yield from _digest(fact.restated(make("ne", body.args[0].args)), taken)
    else:
        yield fact


def _indicator(guard: Formula, denial: Theorem) -> tuple[Term, Theorem]:
    """What is 1 where a relation of two indices holds; and, from its denial, an equation whose gap that is."""
    one, other = exposed(guard).args if guard.op != "ne" else guard.args
    if guard.op == "ne":
        equal = by_contradiction(eq(one, other), detach(denial, restate(assume(~eq(one, other)), guard)))
        return 1 - delta(one, other), detach(instance("delta", i=one, j=other, n=one.args[0]), equal)
    if exposed(guard).op == "le":
        return 1 - node("below", other, one), detach(instance("below", 0, k=other, r=one), opposite(denial))
    return node("below", one, other), flipped(detach(instance("below", 1, k=one, r=other), opposite(denial)))


def unguarded(fact: Fact) -> Fact | None:
    """An equation for i ≠ j, or for i < j, holds for all i and j once it is multiplied by 0 where they are not."""
    guard = fact.premises[0] if len(fact.premises) == 1 and fact.body.op == "eq" else None
    if guard is None or guard.op not in RELATIONS or guard.op == "eq":
        return None
    if not all(side in fact.variables and side.op == "index" for side in guard.args):
        return None
    if guard.op == "ne" and guard.args[0].args != guard.args[1].args:
        return None
    (weight, vanishes), gap = _indicator(guard, assume(~guard)), fact.body.args[1] - fact.body.args[0]
    body, otherwise = eq(0, multiply(weight, gap)), discharge(~guard, vanishes)

    def derive(values: Values, _: Sequence[Theorem]) -> Theorem:
        goal, case, factor, rest = (substitute(term, values) for term in (body, guard, weight, gap))
        zero = detach(specialised(generalised(guard.args, otherwise), [values[i] for i in guard.args]), assume(~case))
        return by_cases(
            case, by_algebra(goal, (factor, fact.derive(values, [assume(case)]))), by_algebra(goal, (rest, zero))
        )

    return Fact(fact.variables, (), body, derive)


@lru_cache(maxsize=4096)
def facts_of(theorem: Theorem) -> tuple[Fact, ...]:
    facts = list(_digest(Fact((), (), theorem.conclusion, lambda _, __: theorem), theorem.conclusion.symbols))
    facts += filter(None, map(unguarded, facts[:]))
    return tuple({(fact.variables, fact.premises, fact.body): fact for fact in facts}.values())


def differentiated(fact: Fact, taken: frozenset[Term]) -> Fact | None:
    """Both sides of an equation that holds for every t have the same derivative by t."""
    moving = [variable for variable in fact.variables if variable.op == "real"]
    if fact.premises or fact.body.op != "eq" or len(moving) != 1:
        return None
    (variable,) = moving
    if not variable.is_scalar and not fact.body.args[0].is_scalar:
        return None

    def derive(values: Values, _: Sequence[Theorem]) -> Theorem:
        t = fresh(variable, taken.union(*(value.symbols for value in values.values())))
        everywhere = generalised([t], fact.derive({**values, variable: t}, ()))
        return congruent(lambda side: derivative(side, t, values[variable]), everywhere)

    return Fact(fact.variables, (), make("eq", tuple(derivative(side, variable) for side in fact.body.args)), derive)

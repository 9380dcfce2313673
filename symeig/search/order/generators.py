"""The quantities known to be nonnegative, from which the order search builds its certificates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from symeig.core.building import ZERO, from_entries
from symeig.core.counts import difference, is_natural
from symeig.core.definitions import exposed
from symeig.core.errors import SymeigError
from symeig.core.formulas import positive_semidefinite
from symeig.core.substitution import substitute
from symeig.core.symbols import index
from symeig.core.term import ONE, Term, free_symbols, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import conjunct, detach
from symeig.kernel.polynomials import Poly
from symeig.search.atoms.inverses import nonsingular
from symeig.search.derived import adapted, applied, generalised, instance, specialised
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import lemma
from symeig.search.order import signs
from symeig.search.order.positivity import positive_count
from symeig.search.rewrite.matching import Pattern


@dataclass(eq=False)
class Generator:
    """A polynomial that is at least 0, or above 0, for all values of its ports."""

    source: Known
    symbols: tuple[Term, ...]
    arguments: tuple[Term, ...]  # the ports of the source, in those symbols
    ports: dict[int, Term]
    poly: Poly
    patterns: list[Pattern] = field(default_factory=list)

    @property
    def is_strict(self) -> bool:
        return exposed(self.source.formula).op == "lt"

    def at(self, positions: Sequence[Term]) -> Theorem:
        values = dict(zip(self.symbols, positions, strict=True))
        general = generalised(self.source.ports, self.source.theorem)
        return signs.signed(specialised(general, [substitute(argument, values) for argument in self.arguments]))


def generators_of(in_force: EquationSet, fact: Known) -> Iterator[Generator]:
    space, gap = in_force.space, gap_of(fact.formula)[1]
    for symbols, arguments in in_force.by_pieces(fact.ports):
        poly = space.form(substitute(gap, dict(zip(fact.ports, arguments, strict=True)))).scalar
        ports = {space.label(symbol, symbol.args[0]): symbol.args[0] for symbol in symbols}
        yield Generator(fact, symbols, arguments, ports, poly)


def _by_lemma(name: str, premise: Theorem | None, **values: Term) -> Iterator[Known]:
    if premise:
        yield known(applied(instance(lemma(name), **values), premise))


def _signs_of(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    prove = in_force.side_condition
    match atom.op, atom.args:
        case "div", (_, inner):
            yield from _by_lemma("positive_reciprocal", prove(inner > 0), a=inner)
        case "sqrt", (inner,) if inner.is_scalar:
            if proof := prove(inner >= 0):
                yield known(conjunct(detach(instance("root", a=inner), proof), 0))
        case "exp", (inner,) if inner.is_scalar:
            yield from (known(instance("exp_tangent", part, a=inner)) for part in (0, 1))
        case "log", (inner,):
            for name in ("log_tangent", "log_from_below"):
                yield from _by_lemma(name, prove(inner > 0), a=inner)
        case "power", (base, k) if base.is_scalar and is_natural(k):
            if proof := prove(base > 0):
                yield from _by_lemma("positive_power", proof, a=base, k=k)
            else:
                yield from _by_lemma("nonnegative_power", prove(base >= 0), a=base, k=k)
        case "det", (inner,):
            if proof := prove(positive_semidefinite(inner)):
                weak = detach(instance(lemma("semidefinite_determinant"), A=inner), proof)
                nonzero = nonsingular(in_force, inner)
                yield known(
                    applied(instance(lemma("nonzero_is_positive"), a=atom), weak, nonzero.theorem) if nonzero else weak
                )
        case "max", (i, body):
            j = in_force.context.fresh(index("◦m", i.args[0]), in_force.goal, atom)
            law = instance("maximum", x=from_entries(i, body), j=j)
            yield Known(substitute(body, {i: j}) <= atom, lambda: adapted(law, substitute(body, {i: j}) <= atom), (j,))
        case "pi", _:
            yield from (known(instance("pi", part)) for part in (0, 1))


def _around_absolute_values(in_force: EquationSet) -> Iterator[Known]:
    fixed = in_force.goal.symbols | in_force.context.symbols
    for term in subterms(in_force.goal, *(fact.formula for fact in in_force.knowns)):
        if term.op == "abs" and not term.args[0].is_complex:
            loose = [symbol for symbol in free_symbols(term) if symbol not in fixed]
            if all(symbol.op == "index" for symbol in loose):
                for inner in (term.args[0], -term.args[0]):
                    formula = inner <= term
                    law = instance(lemma("below_absolute"), a=inner)
                    yield Known(formula, partial(adapted, law, formula), tuple(loose))


def _squared_bounds(in_force: EquationSet) -> Iterator[Known]:
    """A bound on a root is one on its square, in which the root no longer shows."""
    for fact in in_force.stated("le", "lt"):
        small, large = fact.formula.args
        if exposed(small).op == "sqrt" and (sign := in_force.context.prove(small >= 0, -1)):
            law = instance(lemma("ordered_squares"), a=small, b=large)
            yield fact.then(law.conclusion.args[1], lambda bound, law, sign: applied(law, sign, bound), law, sign)


def _of_counts(in_force: EquationSet) -> Iterator[Known]:
    for symbol in free_symbols(in_force.goal, *(fact.formula for fact in in_force.knowns)):
        if symbol.op in ("size", "natural", "index") and symbol in in_force.goal.symbols | in_force.context.symbols:
            bounds = [difference(symbol, ONE) if symbol.op == "size" else symbol]
            bounds += [difference(symbol.args[0], symbol + 1)] if symbol.op == "index" else []
            for bound in bounds:
                yield Known(bound >= 0, partial(instance, "natural", None, k=bound))
            if symbol.op == "size":
                yield Known(make("lt", (ZERO, symbol)), partial(positive_count, symbol))


def known_signs(in_force: EquationSet, heads: set[int]) -> Iterator[Known]:
    """The inequalities that hold of the counts that occur, and of the atoms with these heads."""
    yield from _of_counts(in_force)
    yield from _squared_bounds(in_force)
    yield from _around_absolute_values(in_force)
    for atom, ports in list(in_force.atoms):
        if heads.isdisjoint(in_force.heads_of(atom)):
            continue
        try:
            yield from (Known(fact.formula, fact.prove, ports + fact.ports) for fact in _signs_of(in_force, atom))
        except SymeigError as obstacle:
            in_force.budget.obstacles[str(obstacle)] = None

"""Equations between eigenvalues: those of a function of a symmetric matrix, and of matrices with one polynomial."""

from collections.abc import Iterator
from itertools import combinations

from symeig.core.building import ZERO, diag, from_entries, multiply
from symeig.core.counts import difference, is_natural
from symeig.core.definitions import core
from symeig.core.formulas import conjunction, eq, implies, symmetric
from symeig.core.substitution import Lambda, rebuild, substitute
from symeig.core.symbols import index, scalar, vector
from symeig.core.term import ONE, Formula, Term, free_symbols, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, conjoin, conjunct, detach, discharge, specialise
from symeig.operators.determinants.meaning import is_determinant
from symeig.operators.spectra import lemmas
from symeig.operators.spectra.extremes import entries_in
from symeig.operators.spectra.meaning import eigenvalues
from symeig.search.derived import by_algebra, chained, congruent, generalised, instance, specialised
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import given
from symeig.search.tables import Moment, source

_SCALES = {
    "inverse": lemmas.inverse_scales,
    "pinv": lemmas.pseudoinverse_scales,
    "power": lemmas.power_scales,
    "exp": lemmas.exponential_scales,
    "sqrt": lemmas.root_scales,
}


class _Functions:
    """The matrices that are functions of one symmetric matrix, as seen on an eigenvector v with eigenvalue t."""

    def __init__(self, in_force: EquationSet, base: Term, is_symmetric: Theorem) -> None:
        self.in_force, self.base, self.is_symmetric = in_force, base, is_symmetric
        self.outer, self.effort = in_force.context.knowing(move="mapping"), in_force.effort
        symbols = scalar("◦s"), scalar("◦t"), vector("◦v", base.rows), index("◦i", base.rows), index("◦j", base.rows)
        self.s, self.t, self.v, self.i, self.j = symbols
        self.value = eigenvalues(base)[self.i]
        laws = lemmas.definite_spectrum, lemmas.semidefinite_spectrum, lemmas.negative_spectrum
        signs = (fact for law in laws for fact in law.facts(self.outer, self.effort - 1, A=base, i=self.i))
        self.sign = next(signs, None) or known(by_algebra(ZERO <= ZERO))
        self.bound = make(self.sign.formula.op, (self.t, ZERO)) if self.sign.formula.symbols else self.sign.formula
        self.premise = self.is_signed(self.t) & eq(multiply(base, self.v), self.t * self.v)
        self.context = self.outer.assuming(self.premise)

    def is_signed(self, t: Term) -> Formula:
        """What is known of the sign of every eigenvalue."""
        return substitute(self.bound, {self.t: t})

    def function(self, term: Term) -> Term | None:
        """What it does to t. That is proved for the inverses, roots and the like that it is made of."""
        form = self.in_force.space.form
        if term.is_scalar or term.op == "identity":
            return term if term.is_scalar else ONE
        if term.shape != self.base.shape or term.op not in (*_SCALES, "add", "mul", "neg", "div", "transpose", "real"):
            return None
        if form(term) == form(self.base):
            return self.t
        if (scale := self.in_force.multiple(term, self.base)) is not None:
            return multiply(scale, self.t)
        args = list(term.args)
        inner = [g for arg in args if (g := self.function(arg)) is not None]
        if term.op == "real" or len(inner) < len(args):
            return None
        if term.op not in _SCALES:
            return inner[0] if term.op == "transpose" else rebuild(term, tuple(inner))
        if term.op == "power" and not is_natural(term.args[1]):
            return (
                self.function(term.args[0].I ** difference(ZERO, term.args[1])) if is_natural(-term.args[1]) else None
            )
        more = {"k": term.args[1]} if term.op == "power" else {}
        for fact in _SCALES[term.op].facts(self.context, self.effort, A=args[0], v=self.v, a=inner[0], **more):
            self.context = self.context.knowing(fact.theorem)
            return 1 / inner[0] if term.op in ("inverse", "pinv") else rebuild(term, tuple(inner))
        return None

    def at(self, g: Term, position: Term) -> Term:
        return substitute(g, {self.t: eigenvalues(self.base)[position]})

    def invariants(self, square: Term, g: Term) -> Known | None:
        """Its trace, its determinant, and that its eigenvalues are those of a diagonal matrix."""
        if (scales := self.context.prove(eq(multiply(square, self.v), multiply(g, self.v)), self.effort)) is None:
            return None
        law = lemmas.spectral_mapping.at(A=self.base, B=square, f=Lambda((self.i,), self.at(g, self.i)))

        def prove() -> Theorem:
            general = specialise(generalised([self.t], discharge(self.premise, scales)), self.value)
            each = given(general.conclusion.args[0].args[1], lambda h: detach(general, conjoin(self.sign.theorem, h)))
            return detach(law.theorem, conjoin(self.is_symmetric, generalised((self.i, self.v), each)))

        return Known(law.formula.args[1], prove)

    def order(self, g: Term, relation: str) -> Theorem | None:
        """That g keeps the order of the eigenvalues, or reverses it."""
        s, t, i, j = self.s, self.t, self.i, self.j
        premise = conjunction([self.is_signed(s), self.is_signed(t), s <= t])
        if not (ordered := self.outer.prove(implies(premise, make(relation, (substitute(g, {t: s}), g))), self.effort)):
            return None
        E, sign = eigenvalues(self.base), generalised([i], self.sign.theorem)
        ascending = specialised(conjunct(detach(lemmas.diagonalisation(A=self.base), self.is_symmetric), 1), (i, j))
        needs = conjoin(specialise(sign, i), specialise(sign, j), detach(ascending, assume(i <= j)))
        return generalised(
            (i, j), discharge(i <= j, detach(specialised(generalised((s, t), ordered), (E[i], E[j])), needs))
        )


def _sorted(
    in_force: EquationSet, same: Known, entry: Lambda, part: int, order: Theorem, positions: list[Term]
) -> Iterator[Known]:
    """From the eigenvalues being those of a diagonal matrix whose entries are in order, each one of them."""
    for position in positions:
        loose = [s for s in free_symbols(position) if s not in in_force.goal.symbols | in_force.context.symbols]
        ports = {s: index(f"◦e{k}", s.args[0]) for k, s in enumerate(loose) if s.op == "index"}
        if not loose or (len(ports) == len(loose) and not part):
            at = substitute(position, ports)
            value = detach(instance("diagonal_spectrum", part, f=entry, j=at), order)
            fact = same.then(eq(same.formula.args[0][at], value.conclusion.args[1]), _at_position, at, value)
            yield Known(fact.formula, fact.prove, tuple(ports.values()))


def _at_position(same: Theorem, position: Term, value: Theorem) -> Theorem:
    return chained(congruent(lambda values: values[position], same), value)


def _mapped(functions: _Functions, square: Term, positions: list[Term]) -> Iterator[Known]:
    if (g := functions.function(square)) is None or not (invariants := functions.invariants(square, g)):
        return
    trace, determinant, same = (invariants.then(part, conjunct, k) for k, part in enumerate(invariants.formula.args))
    yield from (trace, determinant)
    for part, relation in enumerate(("le", "ge")) if positions and g is not functions.t else ():
        if order := functions.order(g, relation):
            entry = Lambda((functions.i,), functions.at(g, functions.i))
            yield from _sorted(functions.in_force, same, entry, part, order, positions)
            return


def _of_constant(in_force: EquationSet, square: Term, positions: list[Term]) -> Iterator[Known]:
    """A multiple of the identity."""
    i, j = index("◦i", square.rows), index("◦j", square.rows)
    value = in_force.reduced(square[0, 0])
    if equation := in_force.follows(square, diag(from_entries(i, value))):
        order = generalised((i, j), discharge(i <= j, in_force.by_algebra(value <= value)))
        same = known(congruent(eigenvalues, equation()))
        yield from _sorted(in_force, same, Lambda((i,), value), 0, order, positions)


@source(Moment.AFTER_ATOMS)
def equations_of_eigenvalues(in_force: EquationSet) -> Iterator[Known]:
    context, effort = in_force.context, in_force.effort
    if all(atom.op != "eigenvalues" for atom, _ in in_force.atoms) or {"mapping", "outline"} & context.done:
        return
    formulas = [in_force.goal, *(fact.body for fact in context.facts if fact.body.op in ("eq", "le", "lt", "ge", "gt"))]
    fixed = in_force.goal.symbols | context.symbols
    places: dict[Term, list[Term]] = {}
    for square, position in (entry for formula in formulas for entry in entries_in(formula)):
        if square.symbols <= fixed:
            places.setdefault(square, []).append(position)
    for square, positions in places.items():
        yield from _of_constant(in_force, square, positions)
        for position in positions if any(is_determinant(atom) for atom, _ in in_force.atoms) else ():
            if position.symbols <= fixed:
                yield from lemmas.eigenvalue_is_root.facts(context, effort - 1, A=square, i=position)
    if not effort:
        return
    for one, other in combinations(places, 2):
        if one.shape == other.shape and not context.is_hopeless(eq(eigenvalues(one), eigenvalues(other))):
            yield from lemmas.equal_eigenvalues.facts(context.knowing(move="mapping"), effort, A=one, B=other)
    measured = [
        t.args[0]
        for t in subterms(*map(core, formulas))
        if (t.op == "trace" or is_determinant(t)) and t.symbols <= fixed
    ]
    symbols = [s for s in free_symbols(*places) if s.op == "real" and s.rows is s.columns is not ONE]
    for base in dict.fromkeys([*symbols, *places]):
        if is_symmetric := context.prove(symmetric(base), effort - 1):
            functions = _Functions(in_force, base, is_symmetric)
            for square in dict.fromkeys([base, *places, *measured]):
                if square.shape == base.shape:
                    yield from _mapped(functions, square, places.get(square, []))

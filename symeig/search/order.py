"""Refuting a set of inequalities: a nonnegative combination of them, and of squares, that says 0 < 0."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations_with_replacement

from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import conjunct, detach, specialise
from symeig.kernel.polynomials import UNIT, weighted_sum
from symeig.search import signs
from symeig.search.atoms import saturate
from symeig.search.derived import applied, by_algebra, generalised, instance
from symeig.search.facts import Known, known
from symeig.search.generators import Generator, generators_of, known_signs
from symeig.search.inverses import inverse_rules, nonsingular
from symeig.search.lemmas import lemma
from symeig.search.matching import Pattern
from symeig.search.rules import Combination
from symeig.search.simplex import nonnegative_solution
from symeig.search.squares import Candidate, Squares
from symeig.search.workspace import Workspace
from symeig.terms.counts import is_dimension
from symeig.terms.errors import Unsupported
from symeig.terms.formulas import FALSE, eq, positive_semidefinite
from symeig.terms.operators import ZERO, identity, multiply, number, sqrt
from symeig.terms.substitution import substitute
from symeig.terms.term import Formula, Term, make

MAX_CANDIDATES = 600


def take_roots(workspace: Workspace) -> bool:
    """Write each semidefinite matrix as the square of its root, so that its forms become plain squares."""
    facts = [fact for fact in workspace.stated("positive_semidefinite") if not fact.ports]
    for atom, ports in list(workspace.atoms):
        is_new = atom.op == "inverse" and not ports and all(f.formula.args[0] is not atom.args[0] for f in facts)
        if is_new and (proof := workspace.side_condition(positive_semidefinite(atom.args[0]))):
            facts.append(known(proof))
    inverses = [workspace.heads_of(atom) for atom, _ in workspace.atoms if atom.op == "inverse"]
    for fact in facts:
        A = fact.formula.args[0]
        root = fact.then(fact.formula, lambda theorem, A=A: detach(instance("matrix_root", A=A), theorem))  # type: ignore[misc]
        workspace.learn(root.then(eq(sqrt(A).T, sqrt(A)), lambda theorem: conjunct(conjunct(theorem, 0), 0)))
        workspace.learn(root.then(eq(sqrt(A) @ sqrt(A), A), lambda theorem: conjunct(theorem, 1)))
        if workspace.heads_of(A.I) in inverses and (proof := nonsingular(workspace, A)):
            both = applied(instance(lemma("root_is_invertible"), A=A), fact.theorem, proof.theorem)
            for rule in inverse_rules(sqrt(A), known(both)):
                workspace.learn(rule)
            inverse = sqrt(A).I @ sqrt(A).I
            if product := workspace.follows(multiply(A, inverse), identity(A.rows)):
                workspace.learn(known(detach(instance(lemma("inverse_is_unique"), A=A, B=inverse), product())))
    workspace.treated = len(workspace.atoms)
    return bool(facts)


class Refuter:
    """`focus` is the newest assumption: the denied goal, or an equation that should be impossible."""

    def __init__(self, workspace: Workspace, denied: Known | None, focus: Sequence[Formula] = ()) -> None:
        self.workspace = workspace
        stated = [*workspace.stated("le", "lt"), *filter(None, [denied])]
        self.stated, self.generators = stated, self._generators(stated)
        workspace.notice(generator.poly for generator in self.generators)
        saturate(workspace)
        self.denied = self.generators[-1] if denied else None
        self.focus = [workspace.space.form(gap_of(formula)[1]).scalar for formula in focus]
        self.focus += [g.poly for g in ([self.denied] if self.denied else self.generators[-6:]) if not g.ports]
        polys = [*self.focus, *(generator.poly for generator in self.generators)]
        monomials = (monomial for poly in polys for monomial in (*poly, *workspace.reduce(poly)[0]))
        heads = {head for monomial in monomials for head in workspace.order.flat(monomial).by_head}
        self.generators += self._generators(known_signs(workspace, heads))

    def _generators(self, facts: Sequence[Known] | Iterator[Known]) -> list[Generator]:
        found: list[Generator] = []
        for fact in facts:
            try:
                found += generators_of(self.workspace, fact)
            except Unsupported as obstacle:
                self.workspace.budget.obstacles[str(obstacle)] = None
        return found

    def _at_fixed_positions(self, plain: list[Generator]) -> list[Generator]:
        """The generators with one port, at each position that the others speak of, or else at the first."""
        workspace, found = self.workspace, []
        names, spoken = (
            workspace.read.names(),
            workspace.space.free_ranges(g.poly for g in plain if g.source in self.stated),
        )
        for generator in (generator for generator in self.generators if len(generator.ports) == 1):
            ((port, length),) = generator.ports.items()
            positions = [names[label] for label, other in spoken.items() if other is length][:4]
            for position in positions or [ZERO] * is_dimension(length):
                poly = workspace.space.renamed(generator.poly, {port: workspace.space.label(position, length)})
                arguments = tuple(substitute(a, {generator.symbols[0]: position}) for a in generator.arguments)
                found.append(Generator(generator.source, (), arguments, {}, poly))
        return found

    def _cleared(self, generator: Generator) -> Generator | None:
        """The generator times its denominators, where they are positive."""
        workspace, fact = self.workspace, generator.source
        if fact.ports:
            return None
        flats = list(map(workspace.order.flat, workspace.reduce(generator.poly)[0]))
        for atom, ports in workspace.atoms:
            heads = workspace.heads_of(atom) if atom.op == "div" and not ports else ()
            times = max((len(flat.by_head.get(head, ())) for flat in flats for head in heads), default=0)
            if times and (positive := workspace.side_condition(atom.args[1] > 0)):
                scale = reduce(signs.times, [positive] * times)
                op, gap = gap_of(fact.formula)
                formula = make(op, (ZERO, multiply(gap, signs.value_of(scale))))
                fact = fact.then(formula, lambda theorem, by=scale: signs.times(signs.signed(theorem), by))  # type: ignore[misc]
        return next(generators_of(workspace, fact)) if fact is not generator.source else None

    def _candidates(self, depth: int) -> Iterator[list[Candidate]]:
        """Ever larger sets of candidates."""
        workspace, order = self.workspace, self.workspace.order
        plain = [generator for generator in self.generators if not generator.ports]
        plain += self._at_fixed_positions(plain)
        cleared = {g: new for g in plain if workspace.effort > 0 and (new := self._cleared(g))}
        generators = [*self.generators, *cleared.values()]
        stated = [g for g in plain if g.source in self.stated or g not in self.generators]
        for generator in generators:
            monomials = dict.fromkeys([*generator.poly, *workspace.reduce(generator.poly)[0]])
            generator.patterns = [Pattern(order.flat(m), generator.ports) for m in monomials if m]
        denied = cleared.get(self.denied, self.denied) if self.denied else None
        weights = [g for g in generators if workspace.effort > 1 or g not in (self.denied, denied)]
        squares = Squares(workspace, weights, depth)
        plain += cleared.values()
        found = [Candidate((), (), UNIT, UNIT), *(Candidate(((g, ()),), (), UNIT, g.poly) for g in plain)]
        yield found
        target = weighted_sum((-1, workspace.reduce(denied.poly)[0])) if denied else {}
        waiting = [*self.focus, *([denied.poly] if denied else [])]
        for _ in range(1 + min(workspace.effort, 2)):
            for monomial in {m: None for poly in waiting for m in (*poly, *workspace.reduce(poly)[0])}:
                squares.account_for(monomial)
            more = [candidate for candidate, _ in zip(squares.candidates(target), range(MAX_CANDIDATES), strict=False)]
            yield found + more
            if workspace.effort > 0:
                few = next((group for group in (plain, stated) if len(group) <= 12), [])
                pairs = [*combinations_with_replacement(few, 2), *((denied, g) for g in plain[:40] if denied)]
                for both in dict.fromkeys(tuple((generator, ()) for generator in pair) for pair in pairs):
                    more.append(Candidate(both, (), UNIT, squares.value(both, (), UNIT)))
                yield found + more
            waiting = [c.poly for c in found + more if c.root == UNIT and len(c.weights) == 1]

    def _solve(self, candidates: list[Candidate], weakly: bool) -> list[tuple[Fraction, Candidate, Combination]] | None:
        usable, columns = [], list[dict[Hashable, Fraction | int]]()
        seen = set()
        for candidate in candidates:
            rest, taken = self.workspace.reduce(candidate.poly)
            counts = (
                candidate.weights == ((self.denied, ()),) and candidate.root == UNIT if weakly else candidate.is_strict
            )
            if (key := (frozenset(rest.items()), counts)) not in seen:
                seen.add(key)
                usable.append((candidate, taken))
                columns.append({**rest, "strict": 1} if counts else {**rest})  # type: ignore[dict-item]
        solution = nonnegative_solution(columns, "strict", self.workspace.budget)
        return solution and [(weight, *usable[k]) for k, weight in sorted(solution.items())]  # type: ignore[return-value]

    def _term(self, candidate: Candidate) -> tuple[list[Term], Theorem, list[Theorem]]:
        """The indices that are summed, the sign of one term of the sum, and the signs of its factors."""
        names = self.workspace.read.names()
        factors = [generator.at([names[label] for label in labels]) for generator, labels in candidate.weights]
        if candidate.root != UNIT:
            factors.append(signs.square(self.workspace.read.poly(candidate.root)))
        term = reduce(signs.times, factors) if factors else by_algebra(make("lt", (ZERO, number(1))))
        return [names[label] for label, _ in candidate.summed], term, factors

    def _bounds(self, indices: Sequence[Term], term: Theorem, at: Sequence[Term]) -> list[Theorem]:
        """Inequalities that add up to: the term at these positions is at most the whole sum."""
        if not indices:
            return []
        inner = term
        for i in reversed(indices[1:]):
            inner = signs.summed(i, inner)
        fixed = specialise(generalised(indices[:1], term), at[0])
        return [signs.above_term(indices[0], inner, at[0]), *self._bounds(indices[1:], fixed, at[1:])]

    def _theorems(self, candidate: Candidate) -> list[Theorem]:
        indices, term, _ = self._term(candidate)
        if candidate.less:
            return self._bounds(indices, term, [self.workspace.read.names()[label] for label in candidate.less])
        for i in reversed(indices):
            term = signs.summed(i, term, candidate.is_strict)
        return [term]

    def _certify(self, solution: Sequence[tuple[Fraction, Candidate, Combination]]) -> Theorem:
        combination = [(-weight * part, row) for weight, _, taken in solution for part, row in taken]
        inequalities = [(number(w), theorem) for w, candidate, _ in solution for theorem in self._theorems(candidate)]
        return self.workspace.certify(FALSE, {(0, 0): combination}, inequalities)

    def refute(self) -> Theorem | None:
        depth = 2 + min(self.workspace.effort, 2)
        candidates: list[Candidate] = []
        for candidates in self._candidates(depth):
            if solution := self._solve(candidates, weakly=False):
                return self._certify(solution)
        if self.denied and not self.denied.is_strict and self.workspace.effort > 0:
            return self._force_zero(self._solve(candidates, weakly=True) or [])
        return None

    def _force_zero(self, solution: list[tuple[Fraction, Candidate, Combination]]) -> Theorem | None:
        """Where nonnegative parts add up to zero, the root of each square with positive weights is zero."""
        zeros = []
        combination = [(-weight * part, row) for weight, _, taken in solution for part, row in taken]
        proofs = [(weight, candidate, self._theorems(candidate)) for weight, candidate, _ in solution]
        for weight, candidate, _ in proofs:
            if candidate.root == UNIT or candidate.less or not all(g.is_strict for g, _ in candidate.weights):
                continue
            if not all(is_dimension(length) for _, length in candidate.summed):
                continue
            indices, term, factors = self._term(candidate)
            others = [(number(w / weight), t) for w, c, theorems in proofs if c is not candidate for t in theorems]
            others += [(number(1), bound) for bound in self._bounds(indices, term, indices)]
            scaled = [(part / weight, row) for part, row in combination]
            small = self.workspace.certify(signs.value_of(term) <= 0, {(0, 0): scaled}, others)
            scale = reduce(signs.times, factors[:-1], by_algebra(make("lt", (ZERO, number(1)))))
            root = signs.value_of(factors[-1]).args[0]
            zero = applied(instance(lemma("zero_weighted_square"), a=signs.value_of(scale), b=root), scale, small)
            zeros.append(generalised(indices, zero))
        context = self.workspace.context
        if not zeros or "force zero" in context.done:
            return None
        return context.knowing(*zeros, move="force zero").prove(FALSE, self.workspace.effort)

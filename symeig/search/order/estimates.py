"""Inequalities between norms, ranks, eigenvalues and the like, from their laws and without looking inside them.

The families list the laws that concern each such term. A certificate is a sum of those, each times some of the terms.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial, reduce
from itertools import combinations

from symeig.core.building import Operand, multiply, node
from symeig.core.definitions import exposed
from symeig.core.errors import Unsupported
from symeig.core.formulas import FALSE
from symeig.core.signatures import RELATIONS
from symeig.core.substitution import apart_from, substitute
from symeig.core.term import Formula, Term, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, by_contradiction, choose, conjunct, restate
from symeig.kernel.polynomials import UNIT, Monomial, Poly
from symeig.search.budget import AT_EFFORT
from symeig.search.context import Context
from symeig.search.derived import applied, by_algebra, instance, opposite
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.order.generators import Generator
from symeig.search.order.refuter import Refuter
from symeig.search.order.squares import Candidate
from symeig.search.outlines import Lemma
from symeig.search.rewrite.words import factorisations
from symeig.search.tables import ESTIMATES, Stage, tactic

MAX_TERMS = 40  # whose laws are listed
MAX_FACTORS = 4  # that one inequality is multiplied by
ROUNDS = 6


@lru_cache(maxsize=4096)
def estimated_in(formula: Formula) -> tuple[Term, ...]:
    return tuple(term for term in subterms(formula) if term.op in ESTIMATES and not term.args[0].is_complex)


class Survey:
    """The terms of one problem that have estimates, and the inequalities found for them so far."""

    def __init__(self, in_force: EquationSet) -> None:
        self.in_force, self.context = in_force, in_force.context
        self.formulas = [in_force.goal, *(fact.formula for fact in in_force.knowns)]
        self.fixed = set(in_force.goal.symbols | self.context.symbols)
        self.terms: list[Term] = []
        self.facts: dict[Formula, Known] = {}
        self.witnesses: dict[Term, Known] = {}  # each with the fact that says it exists
        self.visit(*self.formulas)
        self.stated = {term.op for term in self.terms}
        if self.stated:  # an inner product is bounded through its absolute value
            self.visit(*(abs(term) for term in subterms(in_force.goal) if _is_inner_product(term)))

    def visit(self, *terms: Term) -> None:
        for term in (inner for outer in terms for inner in estimated_in(outer)):
            if term not in self.terms and term.symbols <= self.fixed and len(self.terms) < MAX_TERMS:
                self.terms.append(term)

    def add(self, facts: Iterable[Known]) -> bool:
        """An equation counts as two inequalities. Says whether there was any fact."""
        facts = list(facts)
        for fact in facts:
            if (formula := fact.formula).op == "eq" and formula.args[0].is_scalar:
                for sign, sides in ((1, formula.args), (-1, formula.args[::-1])):
                    self.facts.setdefault(half := make("le", sides), fact.then(half, partial(_half, half, sign)))
            elif formula.op == "eq":
                self.in_force.learn(fact)
            else:
                formula = exposed(formula) if formula.op in RELATIONS else formula
                self.facts.setdefault(formula, fact.then(formula, restate, formula))
        return bool(facts)

    def take(self, law: Lemma, /, **values: Operand) -> bool:
        return self.add(law.facts(self.context, self.in_force.effort - 1, **values))

    def follow(self, law: Lemma, /, **values: Operand) -> None:
        """Take a law, and go on to the terms that it speaks of."""
        facts = list(law.facts(self.context, self.in_force.effort - 1, **values))
        self.add(facts)
        self.visit(*(fact.formula for fact in facts))

    def witness(self, law: Lemma, /, **values: Operand) -> Term | None:
        """A name for what the law says exists."""
        for existence in law.facts(self.context, self.in_force.effort - 1, **values):
            symbol, body = apart_from(existence.formula, self.fixed).args
            self.fixed.add(symbol)
            self.witnesses[symbol] = existence
            self.add(known(conjunct(assume(body), place)) for place in range(len(body.args)))
            return symbol
        return None

    def alike(self, term: Term) -> list[Term]:
        """The arguments of the earlier terms of the same operator and shape."""
        earlier = self.terms[: self.terms.index(term)]
        return [t.args[0] for t in earlier if t.op == term.op and t.args[0].shape == term.args[0].shape]

    def products(self, term: Term) -> Iterator[tuple[Term, Term]]:
        """Ways to write it as a product of two matrices: as it is written, or once it is multiplied out."""
        factors = exposed(term).args if exposed(term).op == "mul" else ()
        if factors and not any(factor.is_scalar for factor in factors):
            yield from ((multiply(*factors[:k]), multiply(*factors[k:])) for k in range(1, len(factors)))
        elif len(self.in_force.space.pieces(term.rows)) == len(self.in_force.space.pieces(term.columns)) == 1:
            words = self.in_force.read.words(self.in_force.space.form(term).scalar, term.shape)
            yield from dict.fromkeys(factorisations(words, term.shape))

    def sums(self, term: Term) -> Iterator[tuple[Term, Term]]:
        """Pairs among its argument and those alike, or their negatives, that add up to a third."""
        whole, form = term.args[0], self.in_force.space.form
        if (written := exposed(whole)).op == "add":
            first, last = written.args[0], written.args[-1]
            rests = (_unsigned(t[0]) if len(t) == 1 else make("add", t) for t in (written.args[1:], written.args[:-1]))
            self.visit(*(node(term.op, part) for part in (_unsigned(first), _unsigned(last), *rests)))
        for one, other in combinations(self.alike(term), 2):
            for x, y in ((one, other), (one, -other), (-one, other), (-one, -other)):
                if form(x + y) == form(whole):
                    yield from ((x, y), (whole, -x), (whole, -y))

    def sides(self) -> Iterator[Term]:
        """The terms of the equations between matrices that are known."""
        for fact in self.in_force.stated("eq"):
            left, right = fact.formula.args
            if not left.is_scalar and not fact.ports and len(self.in_force.space.pieces(left.rows)) == 1:
                words = self.in_force.read.words(self.in_force.space.form(left - right).scalar, left.shape)
                yield from (_unsigned(word.term(left.shape)) for word in words[:3])

    def run(self) -> None:
        self.add(fact for fact in self.in_force.stated("eq") if fact.formula.args[0].is_scalar and not fact.ports)
        for term in self.terms:
            if term.is_scalar and (positive := self.context.prove(term > 0, -1)):
                self.add([known(positive)])
            try:
                ESTIMATES[term.op].add(self, term, *term.args)
            except Unsupported as obstacle:
                self.in_force.budget.obstacles[str(obstacle)] = None


def _is_inner_product(term: Term) -> bool:
    return term.is_scalar and term.op in ("mul", "dot", "trace") and not any(arg.is_scalar for arg in term.args)


def _unsigned(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else term


def _half(inequality: Formula, sign: int, equation: Theorem) -> Theorem:
    return by_algebra(inequality, (sign, equation))


class _Multiples(Refuter):
    """Each round cancels the monomials of the last, by facts times products of what is known to be nonnegative."""

    def _signed(self, generators: Iterable[Generator]) -> dict[int, Generator]:
        """The sign of each single factor that has one, strict if that is known."""
        found: dict[int, Generator] = {}
        for generator in sorted(generators, key=lambda g: g.is_strict):
            if len(generator.poly) == 1 and len(monomial := next(iter(generator.poly))) == 1:
                found[monomial[0]] = generator
        return found

    def _candidates(self) -> Iterator[list[Candidate]]:
        in_force, space = self.in_force, self.in_force.space
        plain = list({(frozenset(g.poly.items()), g.is_strict): g for g in self.generators if not g.ports}.values())
        cleared = self._cleared(self.denied) if self.denied and in_force.treated else None
        plain += filter(None, [cleared])
        factors, most = self._signed(plain), len(plain) + AT_EFFORT[in_force.effort].candidates
        found: dict[tuple[Generator, Monomial], Candidate] = {(g, ()): Candidate(g.poly, ((g, ()),)) for g in plain}
        yield [Candidate(UNIT), *found.values()]

        def forms(poly: Poly) -> list[tuple[Monomial, bool]]:
            return [(m, c > 0) for each in (poly, in_force.reduce(poly)[0]) for m, c in each.items()]

        offers = [(g, Counter(m), is_positive) for g in plain for m, is_positive in dict.fromkeys(forms(g.poly))]
        starts = filter(None, [self.denied, cleared]) if self.denied else [g for g in plain if g.is_strict]
        waiting = [g.poly for g in starts]
        degree = max((len(m) for g in plain for m in g.poly), default=0) + 2
        seen: set[tuple[Monomial, bool]] = set()
        for _ in range(ROUNDS):
            wanted = [key for key in dict.fromkeys(key for poly in waiting for key in forms(poly)) if key not in seen]
            seen.update(wanted)
            waiting, count = [], len(found)
            for monomial, is_positive in wanted:
                have = Counter(monomial)
                for generator, part, has_sign in offers if len(found) < most else ():
                    if not part <= have or (not part and len(generator.poly) == 1):
                        continue
                    rest = tuple(sorted((have - part).elements()))
                    if len(rest) <= MAX_FACTORS and all(network in factors for network in rest):
                        polys = generator.poly, *(factors[network].poly for network in rest)
                        flips = sum(min(poly.values()) < 0 for poly in polys[1:]) % 2
                        if (has_sign != is_positive) != flips and len(rest) + max(map(len, polys[0])) <= degree:
                            weights = tuple((g, ()) for g in (generator, *(factors[network] for network in rest)))
                            new = found.setdefault((generator, rest), Candidate(reduce(space.multiply, polys), weights))
                            waiting.append(new.poly)
            in_force.budget.spend(len(wanted) + len(found) - count)
            if len(found) > count:
                yield [Candidate(UNIT), *found.values()]


class _Opaque(_Multiples):
    """A first try, which does not look into any atom."""

    def _saturate(self) -> None:
        pass


def _estimate(context: Context, goal: Formula, effort: int, is_quick: bool = False) -> Theorem | None:
    if goal.op == "eq":
        left, right = goal.args
        below = _estimate(context, left <= right, effort) if left.is_scalar else None
        above = below and _estimate(context, right <= left, effort)
        return below and above and applied(instance("antisymmetry", a=left, b=right), below, above)
    in_force, denied = EquationSet(context, goal, effort), None
    if goal is not FALSE:
        denied = Known(make("lt" if goal.op == "le" else "le", goal.args[::-1]), lambda: opposite(assume(~goal)))
    survey = Survey(in_force)
    survey.run()
    in_force.knowns += survey.facts.values()
    kinds = (_Opaque, _Multiples, Refuter)[: 1 if is_quick else effort + 1] if survey.facts else ()
    if not (theorem := next(filter(None, (kind(in_force, denied).refute() for kind in kinds)), None)):
        return None
    for symbol, existence in reversed(survey.witnesses.items()):
        if substitute(existence.formula.args[1], {existence.formula.args[0]: symbol}) in theorem.hypotheses:
            theorem = choose(existence.theorem, symbol, theorem)
    return theorem if goal is FALSE else by_contradiction(goal, theorem)


def has_estimates(*formulas: Formula) -> bool:
    """Plain norms and absolute values do not count, since squares serve them better."""
    return any(not ESTIMATES[term.op].is_plain for formula in formulas for term in estimated_in(formula))


@tactic("le lt", Stage.DIRECT, 10)
def by_estimates(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Where only the facts speak of such terms, this is but a quick look before squares are tried."""
    is_apt = has_estimates(goal, *(theorem.conclusion for theorem in context.theorems))
    return _estimate(context, goal, effort, is_quick=not has_estimates(goal)) if is_apt else None


@tactic("eq le lt false", Stage.DIRECT, 60)
def by_later_estimates(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """For an equation, which rewriting has had its turn at; or where only the facts speak of such terms."""
    if goal.op != "eq" and has_estimates(goal):
        return None
    if has_estimates(goal, *(theorem.conclusion for theorem in context.theorems)):
        return _estimate(context, goal, effort)
    return _estimate(context, goal, 1) if effort == 2 and goal.op != "eq" and estimated_in(goal) else None

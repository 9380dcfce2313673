"""One claim to a verdict, from the facts that concern it and no others."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice

from symeig.core.building import named
from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.guards import for_all_indices
from symeig.core.limits import time_limit
from symeig.core.outcomes import surely
from symeig.core.substitution import rebuild, substitute
from symeig.core.term import ONE, Formula, Term
from symeig.kernel import Theorem
from symeig.proof.entries import Place
from symeig.proof.hints import sharpened
from symeig.proof.knowledge import Item, Knowledge
from symeig.proof.lemmas import is_worth_keeping, lemma_item, variables_of
from symeig.proof.settling import BRIEF, FULL, PROOF_ONLY, USUAL, Patience, settle
from symeig.proof.verdict import Status, Verdict
from symeig.read.context.facts import Fact, symbol_names
from symeig.read.context.randomness import (
    Randomness,
    has_random_parameter,
    is_distribution,
    outside_means,
    speaks_of_chance,
)
from symeig.read.errors import Unread
from symeig.read.keeping import kept
from symeig.read.meaning.scope import Origin, Scope
from symeig.read.meaning.sizes import Lettering

_DEEPEST = 25  # past this, a definition in terms of others is assumed as an equation
_REMEMBERED = 64  # sets of hypotheses whose numeric instances are kept
_FEW = 12  # facts; among more, those about the symbols of the claim alone are tried first
_LEMMAS = 12
_FORMS = 4  # other forms of a definition that are tried


@dataclass
class Problem:
    """A claim and its hypotheses as the prover sees them: with letters for sizes, and definitions written in."""

    claim: Formula
    hypotheses: dict[Formula, Fact]
    definitions: list[Fact]
    lettered: Lettering
    original: Formula
    question: tuple[str, str] | None = None  # what would settle the symbols that may be random, and its directive
    coefficients: Sequence[Term] = ()  # the symbols under a mean that only convention makes constant

    def claiming(self, claim: Formula) -> "Problem":
        return replace(self, claim=claim)

    def under(self, more: Sequence[Formula]) -> "Problem":
        facts = {formula: Fact(Place("", 0), "", formula, Origin.TEXT) for formula in more}
        return replace(self, hypotheses=self.hypotheses | facts)


@dataclass
class Finding:
    verdict: Verdict
    problem: Problem
    used: list[Fact]

    @property
    def claim(self) -> Formula:
        return self.problem.original


def _abbreviations(facts: Sequence[Fact]) -> dict[str, Fact]:
    """The definitions of lone symbols that no hypothesis needs, so that they can be written into the claim."""
    found = {f.subject: f for f in facts if f.subject and f.formula.op == "eq" and f.formula.args[0].op == "real"}
    needed = [name for fact in facts if found.get(fact.subject) is not fact for name in fact.names]
    for name in needed:
        if fact := found.pop(name, None):
            needed += fact.names
    return found


def _order(fact: Fact) -> tuple[int, int, int]:
    return fact.place.cell or 0, fact.place.line, fact.place.column or 0


class Prover:
    def __init__(self, scope: Scope, timeout: float) -> None:
        self.scope, self.timeout = scope, timeout
        self._known: dict[tuple[Formula, ...], Knowledge] = {}
        self.takes_constants = False
        self._lemmas: list[Theorem] = []

    def pose(self, claim: Formula, facts: Sequence[Fact]) -> Problem:
        lettered, waiting = Lettering(self.scope.sizes, self.scope.taken), _abbreviations(facts)
        values: dict[Term, Term] = {}
        written: list[Fact] = []
        assumed = [fact for fact in facts if waiting.get(fact.subject) is not fact]

        def through(term: Term, depth: int) -> Term:
            if not (waiting or values):
                return term
            for symbol in sorted(term.symbols, key=lambda symbol: symbol.name):
                if fact := waiting.pop(symbol.name, None):
                    own, meaning = lettered(fact.formula).args
                    meaning = through(meaning, depth + 1) if depth < _DEEPEST else meaning
                    if depth < _DEEPEST and meaning.depth <= _DEEPEST and own not in meaning.symbols:
                        values[own] = named(own.name, meaning, look=own.data[1])
                        written.append(fact)
                    else:
                        assumed.append(fact)
            known = {symbol: values[symbol] for symbol in term.symbols if symbol in values}
            return substitute(term, known) if known else term

        posed = through(lettered(claim), 0)
        hypotheses = {through(lettered(fact.formula), 0): fact for fact in assumed}  # which may add to `assumed`
        return self._with_outcomes(Problem(posed, hypotheses, written, lettered, claim))

    def _with_outcomes(self, problem: Problem) -> Problem:
        """A claim with no mean in it needs only the hypotheses with one that give a value to some symbol of its own.

        Of two distributions for one term, the later holds.
        """
        claim, hypotheses = problem.claim, problem.hypotheses
        if not speaks_of_chance(claim):
            hypotheses = {
                formula: fact
                for formula, fact in hypotheses.items()
                if not speaks_of_chance(formula) or (formula.op == "eq" and outside_means(formula) & claim.symbols)
            }
        stated = sorted(filter(is_distribution, hypotheses), key=lambda formula: _order(hypotheses[formula]))
        replaced = set(stated).difference({formula.args[1]: formula for formula in stated}.values())
        hypotheses = {formula: fact for formula, fact in hypotheses.items() if formula not in replaced}
        if not speaks_of_chance(claim, *hypotheses):
            return replace(problem, hypotheses=hypotheses)
        randomness = Randomness(self.scope, claim, list(hypotheses))
        claim, *formulas = randomness.written([claim, *hypotheses], are_unsettled_random=not self.takes_constants)
        if has_random_parameter(claim):
            raise Unread("the parameters of a distribution must be constant")
        facts = zip(formulas, hypotheses.values(), strict=True)
        sure = {surely(formula): fact for formula, fact in facts if not has_random_parameter(formula)}
        question = randomness.question() if randomness.unsettled else None
        return replace(problem, claim=claim, hypotheses=sure, question=question, coefficients=randomness.coefficients)

    @contextmanager
    def with_constants(self) -> Iterator[None]:
        """Meanwhile, a symbol that may be random is not, as a counterexample needs."""
        before, self.takes_constants = self.takes_constants, True
        try:
            yield
        finally:
            self.takes_constants = before

    def _knowing(self, problem: Problem) -> Knowledge:
        given = tuple(problem.hypotheses)
        key = kept(("closed", given), lambda: tuple(for_all_indices(formula, beside=given) for formula in given))
        if key not in self._known:
            if len(self._known) > _REMEMBERED:
                del self._known[next(iter(self._known))]
            if shorter := self._known.get(key[:-1]) if key else None:  # it has instances of all but the last
                (new := shorter.without(lambda _: False)).add(Item(key[-1]))
            else:
                new = Knowledge(map(Item, key))
            new.take_instances(kept(("instances", key), lambda: new.instances))
            self._known[key] = new
        return self._known[key]

    def agrees(self, problem: Problem, claim: Formula | None = None) -> bool:
        """False if floats break the claim."""
        claim = problem.claim if claim is None else claim
        return kept(("agrees", claim, *problem.hypotheses), lambda: self._agrees(problem, claim), travels=True)

    def _agrees(self, problem: Problem, claim: Formula) -> bool:
        with suppress(OutOfTime, SymeigError), time_limit(self.timeout):
            return self._knowing(problem).instances.agrees(claim)
        return True

    def seems_true(self, problem: Problem, claim: Formula | None = None, *, hunts: bool = False) -> bool:
        """Whether the hypotheses have instances, and the claim holds in floats at all that are tried."""
        claim = problem.claim if claim is None else claim
        key = "seems true", hunts, claim, *problem.hypotheses
        return kept(key, lambda: self._seems_true(problem, claim, hunts), travels=True)

    def _seems_true(self, problem: Problem, claim: Formula, hunts: bool) -> bool:
        with suppress(OutOfTime, SymeigError), time_limit(self.timeout):
            instances = self._knowing(problem).instances
            return instances.bears_out(claim) and not (hunts and instances.refute(claim, thorough=False))
        return False

    def sharpened(self, problem: Problem) -> Formula | None:
        """The proved law, with no slack, from which an inequality is one edit away."""
        return kept(("sharpened", problem.claim, *problem.hypotheses), lambda: self._sharpened(problem), travels=True)

    def _sharpened(self, problem: Problem) -> Formula | None:
        with suppress(OutOfTime, SymeigError), time_limit(self.timeout):
            for law, *_ in islice(sharpened(self._knowing(problem).instances, problem.claim), 3):
                if self._verdict(problem.claiming(law), (), PROOF_ONLY):
                    return law
        return None

    def sieve(self, problem: Problem) -> Callable[[Formula], bool]:
        """A quick test that most edits of a false claim fail."""
        with suppress(SymeigError):
            return self._knowing(problem).instances.sieve(problem.claim)
        return lambda _: True

    def _verdict(self, problem: Problem, lemmas: Sequence[Theorem], patience: Patience) -> Verdict:
        knowledge = self._knowing(problem)
        if lemmas:
            knowledge.instances  # noqa: B018  so that the copy shares them
            knowledge = knowledge.without(lambda _: False)
            for theorem in lemmas:
                knowledge.add(lemma_item(theorem, None))
        return settle(knowledge, problem.claim, self.timeout, patience=patience)[0]

    def settle(self, problem: Problem, patience: Patience = USUAL) -> Finding:
        granted = kept(
            ("granted", *problem.hypotheses),
            lambda: {item.assumed.conclusion: item.formula for item in self._knowing(problem).hypotheses},
        )
        lemmas = [each for each in self._lemmas if granted.keys() >= each.hypotheses and _bears_on(each, problem)]
        stated = tuple((lemma.conclusion, lemma.hypotheses, lemma.cited) for lemma in lemmas)
        key = "verdict", patience, stated, problem.claim, *problem.hypotheses
        verdict = kept(key, lambda: self._verdict(problem, lemmas, patience), travels=True)
        used = list(problem.hypotheses.values())
        if verdict.theorem:
            needed = {granted.get(hypothesis) for hypothesis in verdict.theorem.hypotheses}
            used = [fact for formula, fact in problem.hypotheses.items() if formula in needed]
            if is_worth_keeping(verdict.theorem):
                self._lemmas = [*self._lemmas[-_LEMMAS:], verdict.theorem]
        is_vacuous = verdict and verdict.spot_check and not verdict.spot_check.trials
        if is_vacuous and any(fact.origin is not Origin.DIRECTIVE and fact.is_condition for fact in used):
            verdict = Verdict(Status.OPEN, verdict.claim, "no instance was found of what the text says before it")
        return Finding(verdict, problem, sorted([*used, *problem.definitions], key=lambda fact: fact.serial))

    def prove(self, claim: Formula, facts: Sequence[Fact], *, hastily: bool = False) -> Finding | None:
        """A proof from as few facts as will do, or why none was found. None if floats break the claim."""
        found, posed = None, set[tuple[Formula, ...]]()
        is_law = claim.op in ("le", "ge") and bool(facts) and self.seems_true(self.pose(claim, []), hunts=True)
        for chosen in (*[()] * is_law, *_choices(claim, facts)):  # facts that a bound does not need only mislead
            problem = self.pose(claim, chosen)
            if (key := (problem.claim, *problem.hypotheses)) in posed:
                continue
            is_trusted = (not posed and not hastily) or all(fact.origin is Origin.DIRECTIVE for fact in chosen)
            posed.add(key)
            if self.agrees(problem) if is_trusted else self.seems_true(problem):
                finding = self.settle(problem, PROOF_ONLY if found else BRIEF if hastily else self._patience())
                if finding.verdict or "timeout" in finding.verdict.reason:
                    return finding
                found = found or (finding if finding.verdict.status is not Status.REFUTED else None)
        if found and found.verdict.status is Status.OPEN and not hastily:
            return self._without_needless(found, facts) or found
        return found

    def prove_at_once(self, claim: Formula, facts: Sequence[Fact]) -> Finding | None:
        """A proof from just these facts, if it is as short as that of one row from another."""
        problem = self.pose(claim, facts)
        return self.settle(problem, PROOF_ONLY) if self.seems_true(problem) else None

    def _patience(self) -> Patience:
        """Untouched text has many steps that no search would prove. An author who writes directives wants each one."""
        return FULL if any(meaning.origin is Origin.DIRECTIVE for meaning in self.scope.meanings.values()) else USUAL

    def _without_needless(self, found: Finding, facts: Sequence[Fact]) -> Finding | None:
        """A proof without the facts that floats show to play no part, which only lead the search astray."""
        rest = [fact for fact in facts if fact in found.used]
        is_quick = sum(fact.is_condition for fact in rest) < 3
        for fact in [fact for fact in rest if is_quick and not fact.is_property][-8:]:
            fewer = [other for other in rest if other is not fact]
            rest = fewer if self.seems_true(self.pose(found.claim, fewer)) else rest
        finding = self.settle(self.pose(found.claim, rest), PROOF_ONLY) if len(rest) < len(found.used) else None
        return finding if finding and finding.verdict else None


def _bears_on(lemma: Theorem, problem: Problem) -> bool:
    """Whether it is about the claim, and about no stranger. A verdict that is kept depends on no other lemma."""
    symbols = lemma.conclusion.symbols
    for symbol in symbols.difference(problem.claim.symbols, variables_of(lemma)):
        if symbol.op in ("real", "function") and not any(symbol in each.symbols for each in problem.hypotheses):
            return False
    return any(s.op != "size" for s in symbols & problem.claim.symbols) or all(s.op == "size" for s in symbols)


def _choices(claim: Formula, facts: Sequence[Fact]) -> Iterator[Sequence[Fact]]:
    """Sets of facts to prove a claim from. Equations that pile up may say more together than their author meant."""
    defined = {fact.subject for fact in facts}
    plain = [
        fact
        for fact in facts
        if fact.subject or fact.origin is Origin.DIRECTIVE or (fact.is_property and fact.names.isdisjoint(defined))
    ]
    near = set(symbol_names(claim))
    for fact in reversed(plain):
        near |= fact.names if fact.subject in near else set()
    if len(plain) > _FEW:
        yield [fact for fact in plain if fact.names <= near]
    yield [fact for fact in plain if fact.formula.op != "convex"]
    yield plain

    conditions = [fact for fact in facts if fact not in plain and fact.is_condition]
    yield [fact for fact in facts if fact not in conditions[:-1]]
    yield facts
    others = [(fact, form) for fact in facts if fact.subject in symbol_names(claim) for form in fact.forms[::-1]]
    for fact, form in others[:_FORMS]:
        for some in (plain, facts):
            yield [fact.in_form(form) if each is fact else each for each in some]


def with_family_names(formula: Formula, families: Mapping[tuple[Term, int], str]) -> Formula:
    """The formula with each row or column that the author has a name for, such as xᵢ, shown by that name."""
    done: dict[Term, Term] = {}

    def renamed(term: Term) -> Term:
        if term.is_symbol or term.op == "named":
            return term
        if term not in done:
            done[term] = rebuild(term, tuple(map(renamed, term.args)))
            for axis in (0, 1) if term.op == "part" and not term.is_scalar else ():
                whole, position = term.args[0], term.args[1 + 2 * axis]
                is_one = term.shape[axis] is ONE and term.shape[1 - axis] is whole.shape[1 - axis]
                if is_one and (look := families.get((whole, axis))):
                    done[term] = named(look, term, position, look=look)
        return done[term]

    return renamed(formula) if families else formula

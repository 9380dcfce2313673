"""Choosing the values at which facts that hold for all values are used."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, islice, product

from symeig.core.building import identity
from symeig.core.counts import difference, fits, linear, total
from symeig.core.definitions import core, exposed, same
from symeig.core.errors import SymeigError, Unsupported
from symeig.core.substitution import apart_from, rebuild, renamed, substitute
from symeig.core.symbols import index
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.kernel import Theorem
from symeig.kernel.calculus import differentiate, worked_out
from symeig.kernel.logic import detach, restate
from symeig.search.budget import MAX_INSTANCES
from symeig.search.context import Context
from symeig.search.derived import with_argument
from symeig.search.facts import Fact, Known, differentiated, facts_of
from symeig.search.tables import Stage, tactic

ROUNDS = 3
Values = dict[Term, Term]


def match(pattern: Term, term: Term, variables: Collection[Term], found: Values) -> bool:
    """Extend `found` so that the pattern becomes the term."""
    if pattern.symbols.isdisjoint(variables):
        return pattern is term or (pattern.is_formula == term.is_formula and same(pattern, term))
    if pattern in variables:
        return fits(pattern, term) and found.setdefault(pattern, term) is term
    if (form := linear(pattern)) is not None and linear(term) is not None:
        unknown = [symbol for symbol in form if symbol in variables]
        if len(unknown) == 1 and form[unknown[0]] == 1:
            return match(unknown[0], difference(term, difference(pattern, unknown[0])), variables, found)
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return False
    if pattern.bound:  # the term's variables take the names of the pattern's, and may not escape in a value
        pattern = apart_from(pattern, [*term.symbols, *variables])
        if [(v.op, v.args) for v in pattern.bound] != [(v.op, v.args) for v in term.bound]:
            return False
        term = renamed(term, pattern.bound)
    is_alike = all(match(mine, theirs, variables, found) for mine, theirs in zip(pattern.args, term.args, strict=True))
    return is_alike and all(value.symbols.isdisjoint(pattern.bound) for value in found.values())


@tactic("", Stage.AT_ONCE, 0, effort=-1)
def lookup(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The goal as an instance of a fact."""
    if not context.theorems:
        return None
    for theorem in context.theorems:
        if theorem.conclusion is goal:
            return theorem
    wanted = core(goal)
    for fact in reversed(context.by_form.get(wanted.op, ())):
        body = core(fact.body)
        values: Values = {}
        if body is wanted or (fact.variables and match(body, wanted, fact.variables, values)):
            values = {variable: values.get(variable, variable) for variable in fact.variables}
            if same(substitute(fact.body, values), goal):
                proofs = context.prove_all((substitute(p, values) for p in fact.premises), effort - (effort > 0))
                if proofs is not None:
                    return restate(fact.derive(values, proofs), goal)
    return None


@lru_cache(maxsize=4096)
def has_derivative(formula: Formula) -> bool:
    return any(term.op == "derivative" for term in subterms(formula))


def _computed(context: Context, side: Term, effort: int) -> Theorem | None:
    """By the usual rules if their requirements are plain, and else by those that ask less."""
    for general, level in ((0, min(effort, 0)), (1, effort), (0, effort)):
        with suppress(*[Unsupported] * general):
            if (theorem := differentiate(side, general)).conclusion.op != "implies":
                return theorem
            if needs := context.prove(theorem.conclusion.args[0], level):
                return detach(theorem, needs)
    context.budget.obstacles[f"a derivative needs {theorem.conclusion.args[0]}"] = None
    return None


def computed_sides(context: Context, formula: Formula, effort: int) -> tuple[Formula, dict[int, Theorem]] | None:
    """The formula with its derivatives computed, and the equation for each side that changed."""
    equations = {}
    for place, side in enumerate(formula.args):
        if not side.is_formula and has_derivative(side) and not same(worked_out(side)[0], side):
            if (theorem := _computed(context, side, effort)) is None:
                return None
            equations[place] = theorem
    sides = (equations[k].conclusion.args[1] if k in equations else side for k, side in enumerate(formula.args))
    return rebuild(formula, tuple(sides)), equations


@lru_cache(maxsize=8192)
def _calls_in(term: Term) -> tuple[Term, ...]:
    if all(symbol.op != "function" for symbol in term.free):
        return ()
    if term.op == "derivative":
        return _calls_in(substitute(term.args[1], {term.args[0]: term.args[2]}))
    inner = _calls(*term.args[:1] if term.op == "named" else term.args)
    return (term, *inner) if term.op == "apply" else tuple(inner)


def _calls(*terms: Term) -> list[Term]:
    """The uses of unknown functions, with each derivative replaced by a use at its point."""
    return list(dict.fromkeys(chain.from_iterable(map(_calls_in, terms))))


def positions_in(goal: Formula, variable: Term) -> list[Term]:
    """The fixed positions in the goal that an index could take."""
    parts = (term for term in subterms(goal) if term.op == "part")
    places = [
        total(term.args[k])
        for term in parts
        for k in (1, 3)
        if term.args[k + 1] is ONE is not term.args[0].shape[k // 2]
    ]
    options = [*(symbol for symbol in free_symbols(goal) if symbol.op == "index"), *places]
    return [p for p in dict.fromkeys(options) if p.symbols <= goal.symbols and fits(variable, p)]


class _Chooser:
    def __init__(self, context: Context, goal: Formula, effort: int) -> None:
        self.context, self.goal, self.effort = context, goal, effort
        self.fixed = context.symbols | goal.symbols
        plain = [fact.body for fact in context.facts if not fact.variables]
        conditional = [facts for facts in map(facts_of, context.theorems) if any(fact.premises for fact in facts)]
        self.latest = {fact for facts in conditional[-2:] for fact in facts}  # only their premises get a search at once
        self.calls = _calls(goal, *plain)
        self._problem = goal, *plain[-1:]

    @cached_property
    def subterms(self) -> list[Term]:
        return [
            term
            for term in subterms(*self._problem)
            if not term.is_formula and term.op != "function" and term.symbols <= self.fixed and term.free
        ]

    def _triggered(self, fact: Fact, variables: Sequence[Term]) -> Iterator[Values]:
        """Values that make a call in the fact, or one of its sides, occur in the problem."""
        sides = [side for side in fact.body.args if not side.is_symbol and not side.is_formula]
        defined = _calls(fact.body.args[0]) if fact.body.op == "eq" and self.effort < 2 else []
        for patterns, targets in ((defined[:1] or _calls(fact.body), self.calls), (sides, self.subterms)):
            for pattern, target in product((p for p in patterns if not p.symbols.isdisjoint(variables)), targets):
                values: Values = {}
                if pattern.op == target.op and match(pattern, target, fact.variables, values):
                    yield {variable: value for variable, value in values.items() if variable in variables}

    def _shifted(self, fact: Fact, variable: Term) -> Iterator[Term]:
        """The values of i at which an entry of the fact, such as x[i + 1], occurs in the problem."""
        entries = [term for term in subterms(fact.body) if term.op == "part" and variable in term.symbols]
        for entry, target in product(entries, [term for term in self.subterms if term.op == "part"] if entries else ()):
            values: Values = {}
            if match(entry, target, fact.variables, values) and variable in values:
                yield values[variable]

    def _guesses(self, fact: Fact, variable: Term) -> list[Term]:
        if variable.op == "index":
            if not fact.premises:
                return [variable]
            return list(dict.fromkeys([variable, *positions_in(self.goal, variable), *self._shifted(fact, variable)]))
        if fact.is_form:  # the search for squares finds the other vectors, but not those that an equation hides
            equations = (f.body for f in self.context.facts if f.body.op == "eq" and not f.variables)
            related = [
                equation for equation in equations if not equation.symbols.isdisjoint(fact.body.symbols - variable.free)
            ]
            return [symbol for symbol in free_symbols(*related) if symbol.op == "real" and fits(variable, symbol)][:3]
        if _calls(fact.body):
            return [variable] if variable in self.goal.symbols else []
        itself = [variable] if variable in self.fixed else []
        options = [term for term in self.subterms if fits(variable, term) and term.op not in ("zeros", "neg")]
        if variable.is_scalar or fact.body.op == "eq":
            options = [term for term in options if term.is_symbol]
        return list(dict.fromkeys(itself + options))[:8] + self._unit_vectors(fact, variable)

    def _unit_vectors(self, fact: Fact, variable: Term) -> list[Term]:
        """What holds for every vector says something about each entry."""
        if self.effort < 1 or fact.premises or variable.columns is not ONE or variable.rows is ONE:
            return []
        one, other = (
            identity(variable.rows)[:, self.context.fresh(index(name, variable.rows), self.goal)] for name in "pq"
        )
        return [one, one + other] if fact.body.op == "eq" and self.effort > 1 else [one]

    def values_for(self, fact: Fact) -> list[tuple[Term, ...]]:
        if not fact.variables:
            return [()]
        unknown = [variable for variable in fact.variables if variable.op != "index"]
        partial = [*self._triggered(fact, unknown), {}] if unknown else [{}]
        choices = (
            choice
            for values in partial
            for choice in product(*([values[v]] if v in values else self._guesses(fact, v) for v in fact.variables))
        )
        return list(dict.fromkeys(islice(choices, MAX_INSTANCES)))

    def known(self, fact: Fact, choice: tuple[Term, ...]) -> Known | None:
        """Indices that stay open, or that are bound where a value was found, become ports."""
        ports: Values = {}
        for variable, value in zip(fact.variables, choice, strict=True):
            for symbol in free_symbols(value):
                if (
                    symbol.op == "index"
                    and (symbol is variable is value or symbol not in self.fixed)
                    and symbol not in ports
                ):
                    ports[symbol] = self.context.fresh(index(f"◦v{len(ports)}", symbol.args[0]), self.goal)
        values = {v: substitute(value, ports) for v, value in zip(fact.variables, choice, strict=True)}
        is_keen = fact in self.latest and all(variable.op == "index" for variable in fact.variables)
        is_about_positions = all(symbol.op in ("index", "size") for p in fact.premises for symbol in p.symbols)
        effort = self.effort - 2 + is_keen
        if is_about_positions and fact.variables:
            effort = -1 if ports else min(self.effort - 1, 0)
        proofs = self.context.prove_all((substitute(p, values) for p in fact.premises), effort)
        if proofs is None:
            return None
        known = Known(substitute(fact.body, values), lambda: fact.derive(values, proofs), tuple(ports.values()))
        if known.formula.bound or not has_derivative(known.formula):
            return known
        if (computed := computed_sides(self.context, known.formula, self.effort - 1)) is None:
            return None

        def rewritten(theorem: Theorem) -> Theorem:
            theorem = restate(theorem, known.formula)
            for place, equation in computed[1].items():
                theorem = with_argument(theorem, place, equation)
            return theorem

        return known.then(computed[0], rewritten)


@lru_cache(maxsize=4096)
def _derivative_order(term: Term) -> int:
    return (term.op == "derivative") + max(map(_derivative_order, term.args), default=0) if has_derivative(term) else 0


def instances(context: Context, goal: Formula, effort: int, is_equation: bool) -> list[Known]:
    """The facts at the values that the goal suggests, with their premises proved and derivatives computed."""
    facts = [fact for fact in context.facts if exposed(fact.body).op not in ("exists", "tends", "differentiable")]
    facts = [fact for fact in facts if effort > 0 or not fact.is_form]
    if is_equation and effort < 2:
        facts = [f for f in facts if f.body.op not in ("le", "lt") or all(v.op == "index" for v in f.variables)]
    moving = [fact for fact in facts if fact.variables and _calls(fact.body)]
    if not facts:
        return []
    chooser = _Chooser(context, goal, effort)
    if moving:
        order = max(map(_derivative_order, [goal, *(fact.body for fact in facts)]))
        for _ in range(order):
            lower = (fact for fact in moving if _derivative_order(fact.body) < order)
            moving = list(filter(None, (differentiated(fact, chooser.fixed) for fact in lower)))
            facts += moving
    found: dict[tuple[Fact, tuple[Term, ...]], Known | None] = {}
    for _ in range(ROUNDS):
        for fact in facts:
            for choice in chooser.values_for(fact):
                if (fact, choice) not in found:
                    try:
                        found[fact, choice] = chooser.known(fact, choice)
                    except SymeigError as obstacle:
                        found[fact, choice] = None
                        context.budget.obstacles[str(obstacle)] = None
        calls = _calls(goal, *(known.formula for known in found.values() if known)) if chooser.calls else []
        if set(calls) <= set(chooser.calls):
            break
        chooser.calls = list(dict.fromkeys(chooser.calls + calls))
    return list({known.formula: known for known in found.values() if known}.values())

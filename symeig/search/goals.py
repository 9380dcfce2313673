"""Taking a goal apart by its logical form, and choosing what to try on each part."""

from collections.abc import Iterator

from symeig.kernel import Theorem
from symeig.kernel.calculus import compose_differentiable
from symeig.kernel.logic import (
    assume,
    choose,
    conjoin,
    conjunct,
    detach,
    discharge,
    exhaust,
    exhibit,
    generalise,
    restate,
)
from symeig.search import equations, inequalities, substitutions
from symeig.search.context import Context, Solver
from symeig.search.cuts import MAX_ENTRIES
from symeig.search.derived import by_algebra, by_cases, flipped, instance, with_argument
from symeig.search.differential import by_uniqueness
from symeig.search.instances import computed_sides, has_derivative, lookup
from symeig.search.lemmas import in_kernel, invertible_by_kernel, lemma
from symeig.search.limits import by_limits
from symeig.search.positivity import by_positivity
from symeig.terms.counts import constant, fits, integer, is_natural
from symeig.terms.definitions import exposed, parts, unfold
from symeig.terms.errors import SymeigError
from symeig.terms.formulas import FALSE, eq, invertible
from symeig.terms.operators import multiply, zeros
from symeig.terms.substitution import substitute
from symeig.terms.symbols import vector
from symeig.terms.term import BINDERS, Formula, Term, free_symbols, subterms

MAX_WITNESSES = 8


def _first(context: Context, goal: Formula, effort: int, *tactics: Solver) -> Theorem | None:
    for tactic in tactics:
        try:
            if theorem := tactic(context, goal, effort):
                return theorem if theorem.conclusion is goal else restate(theorem, goal)
        except SymeigError as obstacle:
            context.budget.obstacles[str(obstacle)] = None
    return None


def _by_computing_derivatives(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if (computed := computed_sides(context, goal, max(effort - 1, 0))) is None:
        return None
    if context.budget.watched is goal:
        context.budget.watched = computed[0]
    theorem = _by_form(context, computed[0], effort)
    for place, equation in computed[1].items():
        theorem = theorem and with_argument(restate(theorem, theorem.conclusion), place, flipped(equation))
    return theorem


def _by_witness_of_fact(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Name what a fact says exists, and go on with it."""
    for fact in context.facts:
        if fact.body.op == "exists" and not fact.variables and fact.body not in context.done:
            if (proofs := context.prove_all(fact.premises, effort - 1)) is not None:
                witness = context.fresh(fact.body.args[0], goal)
                chosen = substitute(fact.body.args[1], {fact.body.args[0]: witness})
                theorem = context.assuming(chosen, move=fact.body).prove(goal, effort)
                is_used = theorem and chosen in theorem.hypotheses
                return choose(fact.derive({}, proofs), witness, theorem) if theorem and is_used else theorem
    return None


def _by_cases(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """On the premise of a fact, or on whether a scalar inside a determinant is zero."""
    premises = [fact.premises[0] for fact in context.facts if fact.premises and not fact.variables]
    inside = free_symbols(*(term for term in subterms(goal) if term.op == "det"))
    zeros = [eq(s, 0) for s in inside if s.op == "real" and s.is_scalar and not context.prove(~eq(s, 0), 0)]
    for case in dict.fromkeys(premises + zeros) if "cases" not in context.done else ():
        if not context.prove(case, 0) and (if_not := context.assuming(~case, "cases").prove(goal, effort - 1)):
            if if_so := context.assuming(case, "cases").prove(goal, effort - 1):
                return by_cases(case, if_so, if_not)
    return None


def _by_denied_formula(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A contradiction, by proving what a fact denies."""
    for fact in reversed(context.facts):
        body = exposed(fact.body)
        if (body is FALSE or body.op == "implies") and not fact.variables and fact.body not in context.done:
            if fact.body.op == "invertible" or (
                fact.body.op == "ne" and exposed(body.args[0]).op == "eq" and effort < 2
            ):
                continue
            inner = context.knowing(move=fact.body)
            if (proofs := inner.prove_all(fact.premises + body.args[:1], effort - 1)) is not None:
                denial = fact.derive({}, proofs[: len(fact.premises)])
                return denial if body is FALSE else detach(denial, proofs[-1])
    return None


def _relation(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """An equation, an inequality, or false."""
    is_equation = goal.op == "eq"
    if goal.args and substitutions.expansion_size(goal) > substitutions.LARGE:
        if theorem := substitutions.by_naming_shared_parts(context, goal):
            return theorem
    direct = equations.by_rewriting if is_equation else inequalities.by_squares
    if effort < 1:
        return _first(context, goal, effort, direct)
    if fixed := substitutions.count_equation(context):
        return substitutions.by_fixing(context, goal, effort, fixed)
    if "definitions" not in context.done and any(map(substitutions.definition_in, context.facts)):
        return _first(context, goal, 1, direct) or substitutions.by_definitions(context, goal, effort)
    tactics: list[Solver] = [direct, _by_witness_of_fact]
    if is_equation:
        tactics += [equations.by_singularity, by_uniqueness, substitutions.by_induction, equations.by_exponentiating]
        tactics += [equations.by_antisymmetry, equations.by_zero_norm]
        tactics[-1:-1] = [equations.by_vanishing_squares] if effort > 1 else []
    elif goal is FALSE:
        tactics += [_by_denied_formula, inequalities.by_attained_maximum]
    else:
        tactics += [
            inequalities.by_difference,
            inequalities.by_sign_cases,
            inequalities.by_squaring,
            inequalities.by_attained_maximum,
            substitutions.by_induction,
        ]
    return _first(context, goal, effort, *tactics, *([_by_cases, substitutions.by_diagonalising] if effort > 1 else []))


def _witnesses(context: Context, goal: Formula) -> Iterator[Term]:
    variable = goal.args[0]
    terms = [t for t in subterms(goal, *(fact.body for fact in reversed(context.facts))) if not t.is_formula]
    fixed = context.symbols | goal.symbols
    options = (part for term in terms if term.op != "function" for part in (parts(term) if term.is_complex else [term]))
    fitting = [term for term in dict.fromkeys(options) if term.symbols <= fixed and fits(variable, term)]
    yield from sorted(fitting, key=lambda term: not term.is_symbol)[:MAX_WITNESSES]
    yield zeros(*variable.shape)
    yield from (term + step for term in fitting[:2] if term.is_scalar for step in (1, -1))


def _exists(context: Context, goal: Formula, effort: int) -> Theorem | None:
    variable, body = goal.args
    if theorem := _by_witness_of_fact(context, goal, effort):
        return theorem
    for witness in _witnesses(context, goal) if effort > 0 else ():
        if fits(variable, witness) and (theorem := context.prove(substitute(body, {variable: witness}), effort)):
            return exhibit(goal, witness, theorem)
    return None


def _by_empty_kernel(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A matrix is invertible if no nonzero vector is in its kernel."""
    square = goal.args[0]
    x = context.fresh(vector("x", square.rows), goal)

    kernel = assume(in_kernel(square, x))
    form = by_algebra(eq(multiply(x.T, square, x), 0), (x.T, conjunct(kernel, 1)))
    absurdity = context.knowing(kernel, form).prove(FALSE, effort)
    return absurdity and invertible_by_kernel(square, x, absurdity)


def _by_semidefinite_and_invertible(context: Context, goal: Formula, effort: int) -> Theorem | None:
    law = instance(lemma("definite_if_invertible"), A=goal.args[0])
    both = context.prove(law.conclusion.args[0], effort)
    return both and detach(law, both)


def _by_form(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if goal.op == "positive_definite" and effort > 0:
        is_series = goal.args[0].op in ("exp", "power")
        return _first(context, goal, effort, *(_unfolded, _by_semidefinite_and_invertible)[:: -1 if is_series else 1])
    if goal.op == "invertible" and goal.args[0].op == "exp":
        return instance(lemma("invertible_exponential"), A=goal.args[0].args[0])
    if goal.op == "invertible" and (power := goal.args[0]).op == "power" and is_natural(power.args[1]):
        if regular := context.prove(invertible(power.args[0]), effort):
            return detach(instance(lemma("invertible_power"), A=power.args[0], k=power.args[1]), regular)
    if goal.op == "invertible" and not goal.args[0].is_scalar:
        return _first(context, goal, effort, _by_empty_kernel, *([_unfolded] if effort > 0 else []))
    if unfold(goal) is not None:
        return _first(context, goal, effort, _unfolded)
    match goal.op, goal.args:
        case "and", conjuncts:
            proofs = context.prove_all(conjuncts, effort)
            return conjoin(*proofs) if proofs else None
        case "implies", (premise, conclusion):
            theorem = context.assuming(premise).prove(conclusion, effort)
            return theorem and discharge(premise, theorem)
        case "forall", (variable, body):
            arbitrary = context.fresh(variable, goal) if variable in context.symbols else variable
            theorem = context.prove(substitute(body, {variable: arbitrary}), effort)
            if (
                theorem
                or variable.op != "index"
                or (count := constant(variable.args[0]) or 0) not in range(1, MAX_ENTRIES + 1)
            ):
                return theorem and restate(generalise(arbitrary, theorem), goal)
            cases = context.prove_all((substitute(body, {variable: integer(k)}) for k in range(count)), effort)
            return exhaust(goal, *cases) if cases else None
        case "exists", _:
            return _exists(context, goal, effort)
        case "tends", _:
            return by_limits(context, goal, effort)
        case "differentiable", (variable, body):
            if body.op not in ("apply", "derivative") or body.args[-1] is not variable:
                theorem = compose_differentiable(variable, body)
                if theorem.conclusion.op != "implies":
                    return theorem
                return (needs := context.prove(theorem.conclusion.args[0], effort)) and detach(theorem, needs)
            return _by_definitions_only(context, goal, effort)
    return _relation(context, goal, effort)


def _by_definitions_only(context: Context, goal: Formula, effort: int) -> Theorem | None:
    return substitutions.by_definitions(context, goal, effort) if "definitions" not in context.done else None


def _unfolded(context: Context, goal: Formula, effort: int) -> Theorem | None:
    return context.prove(goal if (meaning := unfold(goal)) is None else meaning, effort)


def solve(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if effort < 0:
        if goal.op == "and" and (proofs := context.prove_all(goal.args, effort)):
            return conjoin(*proofs)
        return _first(context, goal, effort, lookup, by_positivity)
    is_atomic = goal.op not in BINDERS and not any(arg.is_formula or arg.is_complex for arg in goal.args)
    main = _by_computing_derivatives if is_atomic and has_derivative(goal) else _by_form
    if (theorem := _first(context, goal, effort, lookup, by_positivity)) or (effort < 3 and context.is_hopeless(goal)):
        return theorem
    return _first(context, goal, effort, main, _by_listing_eigenvalues)


def _by_listing_eigenvalues(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Where the spectrum is spoken of, cite that it holds exactly the eigenvalues."""
    formulas = [goal, *(fact.body for fact in context.facts)]
    if "spectrum" in context.done or all(t.op not in ("spectrum", "spectral_radius") for t in subterms(*formulas)):
        return None
    laws = []
    for value, matrix in {term.args: None for term in subterms(*formulas) if term.op == "eigenvalue"}:
        laws.append(instance("spectrum", A=matrix, **dict(zip(("Re(z)", "Im(z)"), parts(value), strict=True))))
    return context.knowing(*laws, move="spectrum").prove(goal, effort) if laws else None

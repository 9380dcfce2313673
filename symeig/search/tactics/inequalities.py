"""Ways to prove an inequality, or to derive a contradiction."""

from collections.abc import Sequence

from symeig.core.building import ZERO, from_entries
from symeig.core.definitions import exposed
from symeig.core.formulas import FALSE, eq, ne
from symeig.core.term import ONE, SCALAR, Formula, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import assume, by_contradiction, detach
from symeig.kernel.polynomials import Poly
from symeig.search.atoms.definiteness import learn_definiteness, take_roots
from symeig.search.atoms.inverses import learn_cancellation, rank_bounds
from symeig.search.atoms.saturation import saturate
from symeig.search.context import Context
from symeig.search.derived import adapted, applied, by_algebra, by_cases, instance, opposite
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known
from symeig.search.lemmas import lemma
from symeig.search.order.refuter import Refuter
from symeig.search.rewrite.cuts import has_fixed_sizes
from symeig.search.rewrite.words import sum_of_words
from symeig.search.tactics.equations import COMPLETION


def _broken_denial(in_force: EquationSet) -> Theorem | None:
    """A contradiction from the equations alone: they give 1 = 0, or what some fact denies."""
    if absurd := in_force.follows(ZERO, ONE):
        return by_algebra(FALSE, (-1, absurd()))
    for denial in in_force.denials():
        denied = exposed(denial.formula.args[0])
        if denied.op == "eq" and not denial.ports and (proof := in_force.follows(*denied.args)):
            return detach(denial.theorem, proof())
    return None


def _from_equations(in_force: EquationSet) -> Theorem | None:
    """A contradiction that needs no order."""
    if theorem := _broken_denial(in_force):
        return theorem
    saturate(in_force)
    in_force.take_traces()
    learn_cancellation(in_force)
    in_force.complete(COMPLETION[min(in_force.effort, 1)], lambda: bool(_broken_denial(in_force)))
    if (theorem := _broken_denial(in_force)) or in_force.effort < 1:
        return theorem
    denials = in_force.stated("ne", "invertible")[-4:]
    in_force.notice(poly for denial in denials for poly in _denied_polys(in_force, denial))
    saturate(in_force)
    return _broken_denial(in_force)


def _refute(in_force: EquationSet, denied: Known | None, focus: Sequence[Formula]) -> Theorem | None:
    if theorem := None if denied else _from_equations(in_force):
        return theorem
    bounds = [fact.formula for fact in (*in_force.stated("le", "lt"), denied) if fact]
    if in_force.effort > 0 and any({symbol.op for symbol in bound.symbols} == {"size"} for bound in bounds):
        in_force.knowns += rank_bounds(in_force)
    refuter, effort = Refuter(in_force, denied, focus), in_force.effort
    learn_definiteness(in_force)
    if theorem := refuter.refute():
        return theorem
    if effort > 0:
        learn_cancellation(in_force)
        known_rules = len(in_force.rules)
        in_force.complete(COMPLETION[effort] // 4, lambda: not denied and bool(in_force.follows(ZERO, ONE)))
        if theorem := _broken_denial(in_force) or (refuter.refute() if len(in_force.rules) > known_rules else None):
            return theorem
    if effort > 0 and take_roots(in_force):
        in_force.complete(COMPLETION[min(effort, 1)] // 4)
        return refuter.refute()
    return None


def by_difference(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """a < b if a ≤ b and some fact keeps them apart."""
    if goal.op != "lt" or all(fact.body.op not in ("ne", "invertible") for fact in context.facts):
        return None
    gap = gap_of(goal)[1]
    both = context.prove_all((gap >= 0, ne(gap, 0)), effort)
    return (both and adapted(applied(instance(lemma("nonzero_is_positive"), a=gap), *both), goal)) or None


def _denied_polys(in_force: EquationSet, denial: Known) -> list[Poly]:
    equation = exposed(exposed(denial.formula).args[0])
    return list(in_force.space.form(gap_of(equation)[1]).blocks.values()) if equation.op == "eq" else []


def by_squares(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A certificate from the facts, the denied goal and sums of squares."""
    equations = [fact.body for fact in context.facts if fact.body.op == "eq" and not fact.variables]
    focus = [equation for equation in equations[-4:] if equation.args[0].is_scalar and (effort > 1 or goal is FALSE)]
    denied = None
    if goal is not FALSE:
        denied = Known(make("lt" if goal.op == "le" else "le", goal.args[::-1]), lambda: opposite(assume(~goal)))
    for by_entries in (False, True) if has_fixed_sizes([goal, *(fact.body for fact in context.facts)]) else (False,):
        if absurdity := _refute(EquationSet(context, goal, effort, by_entries), denied, focus):
            return absurdity if goal is FALSE else by_contradiction(goal, absurdity)
    return None


def by_squaring(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """With roots about, compare the squares of the two sides."""
    rounds = sum(("squared", k) in context.done for k in range(2))
    if rounds == 2 or all(term.op not in ("sqrt", "abs", "norm") for term in subterms(goal)):
        return None
    in_force = EquationSet(context, goal, effort)
    saturate(in_force)
    words = in_force.words(gap_of(goal)[1]) or []
    rooted = [word for word in words if any(scalar.op == "sqrt" for scalar in word.scalars)]
    positive = [word for word in words if word.coefficient > 0]
    inner = context.knowing(move=("squared", rounds))
    for large in (rooted, [word for word in words if word not in rooted], positive) if rooted else ():
        b, a = sum_of_words(large, SCALAR), -sum_of_words([word for word in words if word not in large], SCALAR)
        if (
            large
            and (sign := context.prove(b >= 0, effort - 1))
            and (squares := inner.prove(make(goal.op, (a * a, b * b)), effort))
        ):
            compared = applied(instance(lemma(f"{goal.op}_by_squares"), a=a, b=b), sign, squares)
            if same_gap := in_force.follows(b - a, gap_of(goal)[1]):
                return in_force.by_algebra(goal, compared, same_gap())
    return None


def by_sign_cases(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """An absolute value is its argument or the negative of it."""
    for term in subterms(goal):
        if (
            term.op == "abs"
            and not term.args[0].is_complex
            and term.symbols <= goal.symbols
            and term not in context.done
        ):
            inner, proofs = term.args[0], []
            case = inner >= 0
            for value, sign in ((inner, assume(case)), (-inner, opposite(assume(~case)))):
                equation = applied(instance(lemma("absolute_of_nonnegative"), a=value), sign)
                branch = context.knowing(sign, adapted(equation, eq(term, value)), move=term)
                if (proof := branch.prove(goal, effort)) is None:
                    return None
                proofs.append(proof)
            return by_cases(case, *proofs)
    return None


def by_attained_maximum(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Each maximum is one of its terms."""
    laws = {}
    for term in subterms(goal, *(fact.body for fact in context.facts if not fact.variables)):
        term = exposed(term) if term.op in ("min", "spectral_radius") else term
        term = term.args[0] if term.op == "neg" else term
        if term.op == "max" and term.symbols <= goal.symbols | context.symbols and "maxima" not in context.done:
            laws[term] = instance("finite_maximum", x=from_entries(*term.args))
    return context.knowing(*laws.values(), move="maxima").prove(goal, effort) if laws else None

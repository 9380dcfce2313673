"""Where terms exist, and so what a claim and a hypothesis that contain them mean.

A claim says nothing where one of its sides does not exist. A hypothesis says that its sides exist, but one
about all t, or all i, speaks only of the t at which they do, and of the i at which its entries are in range.
Each condition here follows from existence, so assuming it never weakens a claim.
"""

from collections.abc import Callable
from functools import lru_cache

from symeig.core.building import ZERO, literal, node, zeros
from symeig.core.counts import at_most, constant, is_natural, linear, total
from symeig.core.definitions import core, exposed
from symeig.core.formulas import FALSE, conjunction, for_all, implies, invertible, ne
from symeig.core.limits import check_time
from symeig.core.signatures import CONNECTIVES, SIGNATURES
from symeig.core.substitution import rebuild, substitute
from symeig.core.symbols import fresh, matrix
from symeig.core.tables import Table
from symeig.core.term import ONE, Formula, Term, make, subterms

CONDITIONS = Table[Callable[..., list[Formula]]]("meaning")  # what an operator needs of its arguments
UNSTATED = Table[Callable[..., list[Formula]]]("meaning")  # what more is enough: never assumed, but owed of a witness


def _nonsingular(term: Term) -> list[Formula]:
    if literal(term) or at_most(ZERO, term, 1) or SIGNATURES[term.op].is_positive:
        return []
    return [ne(term, 0) if term.is_scalar else invertible(term)]


@CONDITIONS.of("power")
def _of_power(base: Term, exponent: Term) -> list[Formula]:
    if is_natural(exponent):
        return []
    if constant(exponent) is not None:
        return _nonsingular(base)
    if (value := literal(exponent)) is not None and value.denominator > 1:
        return [base > 0 if value < 0 else base >= 0]
    return [implies(exponent < 0, condition) for condition in _nonsingular(base)]


@CONDITIONS.of("part")
def _of_part(whole: Term, top: Term, rows: Term, left: Term, columns: Term) -> list[Formula]:
    ends = ((ZERO, top), (ZERO, left), (total(top, rows), whole.rows), (total(left, columns), whole.columns))
    return [node("le", low, high) for low, high in ends if not at_most(low, high)]


def _may_have_kink(body: Term, variable: Term) -> bool:
    """Whether it may exist at a point and have no derivative there."""

    def is_smooth(term: Term) -> bool:
        if term.op == "power":
            return linear(term.args[1]) is not None
        signature = SIGNATURES[term.op]
        return bool(signature.is_analytic or signature.linear) or term.op in ("apply", "named", "log")

    return not all(is_smooth(term) for term in subterms(core(body)) if variable in term.free)


CONDITIONS.add(div=lambda _, divisor: _nonsingular(divisor), inverse=_nonsingular)
UNSTATED.add(
    power=lambda a, b: [] if linear(b) is not None or literal(b) is not None else [(a >= 0) | node("integer", b)],
    derivative=lambda x, body, _: [make("differentiable", (x, body))] if _may_have_kink(body, x) else [],
)


def as_function_of(call: Term, variable: Term) -> tuple[Term, Term, Term] | None:
    """Split a call, or a derivative of one, whose only use of the variable is in one argument.

    Gives a fresh parameter, the call at that parameter, and the argument.
    """
    first = 1 if call.op == "apply" else 2
    moving = [k for k in range(first, len(call.args)) if variable in call.args[k].symbols]
    if len(moving) != 1:
        return None
    argument = call.args[moving[0]]
    parameter = fresh(matrix("s", *argument.shape), call.symbols)
    general = rebuild(call, (*call.args[: moving[0]], parameter, *call.args[moving[0] + 1 :]))
    return None if variable in general.symbols else (parameter, general, argument)


def _differentiable(variable: Term, body: Term) -> list[Formula]:
    """Writing the derivative of an unknown function says that it has one."""
    found = []
    for call in subterms(body):
        if SIGNATURES[call.op].is_shorthand and any(symbol.op == "function" for symbol in call.free):
            found += _differentiable(variable, exposed(call))
        is_unknown = call.op == "apply" or (call.op == "derivative" and call.args[1].op in ("apply", "derivative"))
        if is_unknown and any(symbol.op == "function" for symbol in call.free):
            split = as_function_of(call, variable)
            if split and split[1].symbols - {split[0]} <= body.symbols:
                found.append(make("differentiable", split[:2]))
    return found


@lru_cache(maxsize=16384)
def conditions(term: Term) -> tuple[Formula, ...]:
    """What must hold for a term, or for both sides of a relation or property, to exist."""
    check_time()
    if term.is_symbol or term.op == "differentiable":
        return ()
    if SIGNATURES[term.op].is_shorthand:
        return conditions(exposed(term))
    if term.op == "tends":  # a sequence need only exist in the end
        counter, sequence, limit = term.args
        found = [*(c for c in conditions(sequence) if counter not in c.symbols), *conditions(limit)]
    elif term.op == "derivative":
        variable, body, point = term.args
        inside = [substitute(condition, {variable: point}) for condition in conditions(body)]
        found = [*conditions(point), *inside, *_differentiable(variable, body)]
    elif SIGNATURES[term.op].is_global:
        found = [condition for condition in conditions(term.args[1]) if term.args[0] not in condition.symbols]
    elif indices := term.bound:
        found = [
            for_all([i for i in indices if i in c.symbols or (i.op == "index" and not at_most(ONE, i.args[0]))], c)
            for c in conditions(term.args[len(indices)])
        ]
    else:
        inner = term.args[:1] if term.op == "named" else term.args
        found = [condition for arg in inner for condition in conditions(arg)]
    found += CONDITIONS[term.op](*term.args) if term.op in CONDITIONS else ()
    return tuple(dict.fromkeys(found))


def is_atomic(formula: Formula) -> bool:
    return formula.op not in CONNECTIVES and formula.op not in ("forall", "exists")


def _as_directions(formula: Formula) -> Formula:
    """`iff` and `not` through `implies`, if existence matters to them."""
    if formula.op == "not":
        return implies(formula.args[0], FALSE)
    left, right = formula.args
    return conjunction([implies(left, right), implies(right, left)])


def stated_conditions(formula: Formula) -> tuple[Formula, ...]:
    """The conditions of every relation in a formula."""
    if is_atomic(formula):
        return conditions(formula)
    return tuple(dict.fromkeys(c for arg in formula.args if arg.is_formula for c in stated_conditions(arg)))


def _sign(term: Term) -> int:
    """2 if its form shows a term to be positive, 1 if nonnegative, and else 0."""
    if (value := literal(term)) is not None:
        return (value > 0) + (value >= 0)
    if not term.is_scalar or term.is_complex:
        return 0
    if SIGNATURES[term.op].is_positive or term.op == "exp" or at_most(ONE, term):
        return 2
    if term.op == "power" and (constant(term.args[1]) or 1) % 2 == 0:
        return max(_sign(term.args[0]), 1)
    if term.op == "mul" and len(term.args) == 2 and term.args[0] is term.args[1].T:
        return 1
    if term.op in ("add", "mul", "div"):
        signs = list(map(_sign, term.args))
        return max(signs) if term.op == "add" and min(signs) else min(signs)
    if term.op == "sum":
        return min(_sign(term.args[1]), 1 + at_most(ONE, term.args[0].args[0]))
    return 0 if term.is_symbol or (meaning := exposed(term)) is term else _sign(meaning)


def _always_holds(condition: Formula) -> bool:
    while condition.op == "forall":
        condition = condition.args[1]
    is_sign = condition.op in ("ne", "gt", "ge") and literal(condition.args[1]) == 0
    return is_sign and _sign(condition.args[0]) > (condition.op != "ge")


@lru_cache(maxsize=4096)
def _without_zeros(term: Term) -> Term:
    """A derivative along a line is taken where its step is zero, which leaves summands such as 0·E."""
    if term.is_symbol or term.op == "named":
        return term
    args = tuple(map(_without_zeros, term.args))
    if term.op == "add":
        args = tuple(a for a in args if a.op != "mul" or all(f is not zeros(*f.shape) for f in a.args)) or args
    return args[0] if term.op == "add" and len(args) == 1 else rebuild(term, args)


def shown_conditions(formula: Formula) -> tuple[Formula, ...]:
    """Those that are worth a reader's attention: 1 + eᵗ > 0 is not."""
    powers = (t for t in subterms(formula) if t.op == "power" and not _sign(t.args[0]) and t.symbols <= formula.symbols)
    owed = (condition for power in powers for condition in UNSTATED["power"](*power.args))
    stated = map(_without_zeros, (*stated_conditions(formula), *owed))
    return tuple(dict.fromkeys(condition for condition in stated if not _always_holds(condition)))


@lru_cache(maxsize=4096)
def _with_existence(formula: Formula) -> Formula:
    """The formula, and that its sides exist."""
    if not stated_conditions(formula):
        return formula
    if is_atomic(formula):
        return conjunction([*conditions(formula), formula])
    if formula.op == "not" and is_atomic(formula.args[0]):
        return conjunction([*conditions(formula.args[0]), formula])
    if formula.op in ("iff", "not"):
        return _with_existence(_as_directions(formula))
    return rebuild(formula, tuple(_with_existence(arg) if arg.is_formula else arg for arg in formula.args))


def _witnessed(formula: Formula, is_claimed: bool) -> Formula:
    """With what is `UNSTATED` under each `exists` that is to be proved, or every series would have a sum."""
    if is_atomic(formula) or all(term.op != "exists" for term in subterms(formula)):
        return formula
    owed = [each for term in subterms(formula) if term.op in UNSTATED for each in UNSTATED[term.op](*term.args)]
    if not owed:
        return formula
    formula = _as_directions(formula) if formula.op in ("iff", "not") else formula
    sides = (not is_claimed, is_claimed) if formula.op == "implies" else (is_claimed,) * len(formula.args)
    args = [_witnessed(arg, side) if arg.is_formula else arg for arg, side in zip(formula.args, sides, strict=True)]
    if formula.op == "exists" and is_claimed and args[1].op != "exists":
        inner = dict.fromkeys(variable for term in subterms(args[1]) for variable in term.bound)
        closed = (for_all(sorted((v for v in inner if v in c.symbols), key=lambda v: v.depth), c) for c in owed)
        args[1] = conjunction([*closed, args[1]])
    return rebuild(formula, tuple(args))


def _restricts(condition: Formula, variables: tuple[Term, ...]) -> bool:
    """Whether a condition picks out values of the variables, rather than saying something of other symbols."""
    if not (met := [variable for variable in variables if variable in condition.symbols]):
        return False
    return any(v.op != "index" for v in met) or all(s.op not in ("real", "function") for s in condition.symbols)


def _assumed(formula: Formula, variables: tuple[Term, ...] = ()) -> Formula:
    """For all values of `variables`. If `f(t) = 1/t for all t` said that 1/t exists, everything would follow."""
    if not stated_conditions(formula):
        return formula
    match formula.op, formula.args:
        case "forall", (variable, body):
            return rebuild(formula, (variable, _assumed(body, (*variables, variable))))
        case "and", args:
            return rebuild(formula, tuple(_assumed(arg, variables) for arg in args))
        case "implies", (premise, conclusion):
            return implies(_with_existence(premise), _assumed(conclusion, variables))
        case "iff", _:
            return _assumed(_as_directions(formula), variables)
    domain = [c for c in stated_conditions(formula) if c.symbols <= formula.symbols and _restricts(c, variables)]
    if is_atomic(formula):
        whole = conjunction([*(c for c in conditions(formula) if c not in domain), formula])
    else:
        whole = _with_existence(formula)
    return implies(conjunction(domain), whole) if domain else whole


def _claimed(formula: Formula) -> Formula:
    if not stated_conditions(formula):
        return formula
    if is_atomic(formula):
        return implies(conjunction(conditions(formula)), formula)
    match formula.op:
        case "iff" | "not":
            return _claimed(_as_directions(formula))
        case "implies":
            return implies(_assumed(formula.args[0]), _claimed(formula.args[1]))
        case "exists":  # a witness at which a side does not exist is no witness
            return _with_existence(formula)
    return rebuild(formula, tuple(_claimed(arg) if arg.is_formula else arg for arg in formula.args))


@lru_cache(maxsize=4096)
def as_hypothesis(formula: Formula) -> Formula:
    """The formula in full when it is assumed."""
    return _assumed(_witnessed(formula, False))


@lru_cache(maxsize=4096)
def as_claim(formula: Formula) -> Formula:
    """The formula in full when it is claimed: it holds wherever its sides exist."""
    return _claimed(_witnessed(formula, True))

"""The sums of series whose terms are powers, perhaps over a factorial, between constant factors."""

from collections.abc import Iterator

from symeig.core.building import ZERO, identity, kron, literal, multiply, node, vec
from symeig.core.counts import constant, difference, integer, linear, total
from symeig.core.definitions import exposed
from symeig.core.formulas import eq, tends_to
from symeig.core.signatures import EVERY, SIGNATURES
from symeig.core.stacking import unvec
from symeig.core.substitution import Lambda, rebuild, renamed, shifted, substitute
from symeig.core.term import ONE, Term
from symeig.kernel import Theorem
from symeig.kernel.logic import detach, restate
from symeig.operators.series.lemmas import as_limit, mapped_limit, with_terms
from symeig.operators.series.meaning import partial_sum
from symeig.search.context import Context
from symeig.search.derived import adapted, by_algebra, flipped, instance, with_argument
from symeig.search.lemmas import lemma
from symeig.search.tactics.limits import limit_of, with_sequence

_MOST_DROPPED = 4  # first terms


def _in_counter(limit: Theorem, counter: Term) -> Theorem:
    return restate(limit, renamed(limit.conclusion, [counter]))


def _factors(term: Term, counter: Term, is_inverted: bool = False) -> Iterator[tuple[Term, bool]]:
    """The factors of a product, each with whether it divides."""
    inner = exposed(term) if counter in term.symbols else term
    if counter not in term.symbols or inner.op not in ("mul", "div", "neg"):
        if inner.op == "transpose" and inner.args[0].op == "power":
            inner = node("power", inner.args[0].args[0].T, inner.args[0].args[1])
        yield inner, is_inverted
    else:
        yield from [(-ONE, False)] * (inner.op == "neg")
        for place, arg in enumerate(inner.args):
            yield from _factors(arg, counter, is_inverted ^ (inner.op == "div" and place == 1))


def _slope(count: Term, counter: Term) -> int:
    return (linear(count) or {}).get(counter, 0)


def _raised(base: Term, exponent: Term) -> list[Term]:
    return [] if exponent is ZERO else [base if exponent is ONE else node("power", base, exponent)]


def _by_radius(context: Context, base: Term, effort: int) -> Theorem | None:
    """The spectral radius that is known to be small may be that of the matrix without its sign or its scalars."""
    negated, weights = base.op == "neg", [-ONE] * (base.op == "neg")
    factors = inner.args if (inner := base.args[0] if negated else base).op == "mul" else (inner,)
    factors = tuple(factor for factor in factors if factor.op != "identity") or factors
    splits = [(multiply(*weights), multiply(*factors)), (ONE, base)]
    splits.append(
        (multiply(*weights, *(f for f in factors if f.is_scalar)), multiply(*(f for f in factors if not f.is_scalar)))
    )
    laws = [instance("gelfand", a=a, A=A) for a, A in dict.fromkeys(splits) if A.shape == base.shape]
    for law in laws:
        bound = instance(lemma("radius_below"), A=law.conclusion.args[0].args[0].args[1].args[0], a=1)
        if each := context.prove(bound.conclusion.args[0], 0):
            context = context.with_theorems([detach(bound, each), *(t for t in context.theorems if t is not each)])
    for level, law in ((level, law) for level in range(effort + 1) for law in laws):
        if small := context.prove(law.conclusion.args[0], level):
            return detach(law, small)
    return None


def vanishing(context: Context, counter: Term, base: Term, effort: int) -> Theorem | None:
    """That the powers of a scalar or a square matrix tend to zero."""
    goal = tends_to(base**counter, 0, counter)
    if known := context.prove(goal, -1):
        return known
    if base.is_scalar:
        law = instance("geometric_limit", a=base)
        small = context.prove(law.conclusion.args[0], max(effort, 1))
        return small and _in_counter(detach(law, small), counter)
    if base.op == "transpose":
        equal = by_algebra(eq(base**counter, (base.args[0] ** counter).T))
    elif base.op == "kronecker" and all(factor.rows is factor.columns for factor in base.args):
        equal = instance(lemma("power_of_kron"), A=base.args[0], D=base.args[1], k=counter)
    elif limit := _by_radius(context, base, effort):
        return as_limit(_in_counter(limit, counter), base**counter)
    elif base.op == "power" and constant(base.args[1]) == 2:
        law = instance(lemma("power_of_product"), A=base.args[0], B=base.args[0], k=counter)
        equal = adapted(
            detach(law, by_algebra(law.conclusion.args[0])), eq(base**counter, (base.args[0] ** counter) ** 2)
        )
    else:
        return None
    if limit := limit_of(context, counter, equal.conclusion.args[1], effort):
        ends = by_algebra(eq(limit.conclusion.args[2], goal.args[2]))
        return with_argument(with_sequence(limit, flipped(equal)), 2, ends)
    return None


def _standard(context: Context, counter: Term, base: Term, kind: tuple[int, int], effort: int) -> Theorem | None:
    """The series in this base whose factorial is of (step · k + start), or that has none if the step is 0."""
    step, start = kind
    if not step:
        small = vanishing(context, counter, base, effort)
        return small and _in_counter(detach(instance(lemma("neumann_series"), A=base), small), counter)
    limit = _in_counter(instance("power_series", step - 1 + start % step, A=base), counter)
    for _ in range(start // step):
        i, term = limit.conclusion.args[1].args
        law = instance(
            lemma("without_first_term"), S=Lambda((counter,), shifted(term, i, counter)), C=limit.conclusion.args[2]
        )
        limit = _in_counter(detach(law, limit), counter)
    return limit


def _of_product(context: Context, counter: Term, body: Term, effort: int) -> Theorem | None:
    factors = list(_factors(body, counter))
    divisors = [f.args[0] for f, divides in factors if f.op == "factorial" and divides and counter in f.symbols]
    step, start = (_slope(divisors[0], counter), _slope(divisors[0], ONE)) if divisors else (0, 0)
    if len(divisors) > 1 or step > 2 or not 0 <= start <= _MOST_DROPPED:
        return None
    ratios: list[Term] = []
    bases: list[Term] = []
    runs: list[list[Term]] = [[]]  # the constant factors before, between and after the matrix powers
    for factor, divides in factors:
        if counter not in factor.symbols:
            runs[-1].append(1 / factor if divides else factor)
        elif factor.op == "power" and counter not in factor.args[0].symbols and _slope(factor.args[1], counter) > 0:
            base, slope = 1 / factor.args[0] if divides else factor.args[0], _slope(factor.args[1], counter)
            first = total(substitute(factor.args[1], {counter: ZERO}))
            if step == 2 and literal(base) == -1:  # the sign of a sine or a cosine
                runs[-1] += _raised(base, difference(first, integer(start // 2)))
                continue
            each = slope // max(step, 1)
            runs[-1] += _raised(base, difference(first, integer(each * start)))
            (ratios if base.is_scalar else bases).extend(_raised(base, integer(each)))
            runs += [] if base.is_scalar or not each else [[]]
        elif not (divisors and factor.op == "factorial" and divides):
            return None
    if len(bases) > (1 if step else 2):
        return None
    base = multiply(*ratios, *bases[:1])
    if len(bases) == 2:  # on both sides of M, powers act on vec(M) as those of a Kronecker product do
        middle = multiply(*runs[1], identity(bases[1].rows))
        base = kron(bases[1].T, base)

    def around(term: Term) -> Term:
        inner = unvec(multiply(term, vec(middle)), *middle.shape) if len(bases) == 2 else term
        return multiply(*runs[0], inner, *runs[-1] if bases else ())

    if (limit := _standard(context, counter, base, (step, start), effort)) is None:
        return None
    i, term = limit.conclusion.args[1].args
    termwise = context.prove(eq(around(shifted(term, i, counter)), body), max(effort, 1))
    return termwise and with_terms(mapped_limit(around, limit), termwise)


def summed(context: Context, counter: Term, body: Term, effort: int) -> Theorem | None:
    """That the partial sums tend to something. The counter must be in no fact."""
    whole, inner = partial_sum(counter, body), exposed(body)
    for fact in context.by_form.get("tends", ()):
        if not fact.variables and (
            found := context.prove(tends_to(whole, fact.body.args[2], counter), -1)
            if fact.body.args[2].shape == body.shape
            else None
        ):
            return found
    if SIGNATURES[inner.op].linear != EVERY or (inner.op == "transpose" and inner.args[0].op == "power"):
        return _of_product(context, counter, body, effort)
    limits = [summed(context, counter, arg, effort) for arg in inner.args]
    if len(found_limits := list(filter(None, limits))) < len(limits):
        return None
    return as_limit(mapped_limit(lambda *args: rebuild(inner, args), *found_limits), whole)

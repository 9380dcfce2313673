"""What is known of series, factorials, the order of two indices, and sums that run both ways."""

from collections.abc import Iterator

from symeig.core.building import ZERO, sum_over
from symeig.core.counts import difference, is_dimension, is_natural, linear
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda, apart_from, shifted
from symeig.core.symbols import index, natural
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import detach
from symeig.operators.series.summing import summed, vanishing
from symeig.search.context import Context
from symeig.search.derived import by_algebra, instance, with_argument
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.inverses import inverse_rules
from symeig.search.lemmas import A, I_n, k, lemma
from symeig.search.outlines import searched
from symeig.search.tables import ATOMS, LIMITS, SIGNS, Atoms, Moment, Stage, source, tactic


def _has_series(theorem: Theorem) -> bool:
    """Such a fact would set off the search for a sum again."""
    return any(term.op == "series" for term in subterms(theorem.conclusion))


def _value(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    counter, body = apart_from(atom, in_force.context.symbols | in_force.goal.symbols).args
    context = in_force.context.with_theorems(t for t in in_force.context.theorems if not _has_series(t))
    if limit := summed(context, counter, body, in_force.effort):
        for term in subterms(limit.conclusion.args[2]):  # the inverses in the sum exist for the same reason
            if term.op == "inverse" and (regular := _one_less(context, term.args[0], in_force.effort)):
                yield from inverse_rules(term.args[0], known(regular))
        yield known(detach(instance("series", S=Lambda((counter,), body), C=limit.conclusion.args[2]), limit))


@LIMITS.of("sum")
def _of_partial_sums(context: Context, counter: Term, sequence: Term, effort: int) -> Theorem | None:
    i, body = sequence.args
    if counter in shifted(body, i, ZERO).symbols or i.args[0] is not counter:
        return None
    return summed(context, counter, shifted(body, i, counter), effort)


@LIMITS.of("power")
def _of_powers(context: Context, counter: Term, sequence: Term, effort: int) -> Theorem | None:
    base, exponent = sequence.args
    return vanishing(context, counter, base, effort) if exponent is counter and counter not in base.symbols else None


def _one_less(context: Context, square: Term, effort: int) -> Theorem | None:
    """I − A is invertible if the powers of A vanish."""
    counter, summands = context.fresh(natural("k"), square), square.args if square.op == "add" else ()
    for one, other in (summands, summands[::-1]) if len(summands) == 2 else ():
        base = other.args[0] if other.op == "neg" else -other
        if one.op == "identity" and (small := vanishing(context, counter, base, effort)):
            regular = detach(instance(lemma("neumann_inverse"), A=base), small)
            return with_argument(regular, 0, by_algebra(eq(regular.conclusion.args[0], square)))
    return None


@tactic("invertible", Stage.RECAST, 9)
def by_vanishing_powers(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Worth a try where a fact bounds one of the matrices."""
    facts = (fact for op in ("tends", "lt", "le") for fact in context.by_form.get(op, ()))
    bounded = (s for fact in facts if all(v.op == "index" for v in fact.variables) for s in fact.body.symbols)
    return (
        _one_less(context, goal.args[0], effort)
        if any(not s.is_scalar and s in goal.symbols for s in bounded)
        else None
    )


def _next_factorial(_: EquationSet, atom: Term) -> Iterator[Known]:
    if (linear(count := atom.args[0]) or {}).get(ONE, 0) >= 0 and is_natural(before := difference(count, ONE)):
        yield known(instance("factorial", k=before))


def _trichotomy(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    one, other = atom.args
    whole, tie, opposite = (instance("trichotomy", part, k=one, r=other) for part in range(3))
    square = by_algebra(eq(atom * atom, atom), (atom, whole), (-1, tie), (-1, opposite))
    yield from map(known, (tie, opposite, square, whole))
    if one.op == other.op == "index" and one.args == other.args and is_dimension(length := one.args[0]):
        yield Known(
            (law := instance("counting", i=other, n=length)).conclusion,
            lambda: law,
            (other,) * (other not in in_force.goal.symbols),
        )


@source(Moment.AFTER_ATOMS)
def sums_backwards(in_force: EquationSet) -> Iterator[Known]:
    """A sum in which a count falls as the index grows is also taken in the other order."""
    for term in subterms(in_force.goal):
        if term.op == "sum" and term.symbols <= in_force.goal.symbols and is_natural(length := term.args[0].args[0]):
            i, body = term.args
            counts = (arg for inner in subterms(body) if inner.op != "add" for arg in inner.args)
            if any((linear(count) or {}).get(i, 0) < 0 for count in counts):
                yield known(instance(lemma("reversed_sum"), T=Lambda((i,), body), k=length))


geometric_sum = searched("geometric_sum", eq((I_n - A) @ sum_over(_r := index("r", k), A**_r), I_n - A**k))


@source(Moment.AFTER_ATOMS)
def telescoped_powers(in_force: EquationSet) -> Iterator[Known]:
    """Where something is assumed of the number of terms, an induction on it would lose that."""
    for term in subterms(in_force.goal) if in_force.effort > 0 else ():
        if term.op == "sum" and term.args[1].op == "power" and term.symbols <= in_force.goal.symbols:
            i, (base, exponent), length = term.args[0], term.args[1].args, term.args[0].args[0]
            if exponent is i and i not in base.symbols and length.is_symbol and length in in_force.context.symbols:
                yield from geometric_sum.facts(in_force.context, A=base, k=length)


ATOMS.add(
    series=Atoms(_value, is_eager=True, weight=lambda _, size: 1000 + 40 * size * size),
    factorial=Atoms(_next_factorial, lambda _, atom: [known(instance(lemma("positive_factorial"), k=atom.args[0]))]),
    below=Atoms(_trichotomy),
)
SIGNS.add(factorial=lambda _, k: (True, lambda: instance(lemma("positive_factorial"), k=k)) if is_natural(k) else None)

"""A moment in the search: the mean of a product of random scalars, and what the facts say about such factors."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from symeig.core.building import multiply
from symeig.core.definitions import exposed
from symeig.core.outcomes import OUTCOME
from symeig.core.substitution import Lambda, apart_from, rebuild, renamed
from symeig.core.symbols import index
from symeig.core.tables import Table
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import conjoin, conjunct, detach, restate, specialise
from symeig.operators.probability.meaning import TRUE, determined
from symeig.search.context import Context
from symeig.search.derived import by_algebra, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known


class Moment(NamedTuple):
    """One entry of an atom. If that is a `tail`, it is enough to know that the mean exists."""

    factors: list[Term]
    ports: tuple[Term, ...]
    at: Term | None  # the last argument of a tail

    @property
    def product(self) -> Term:
        return multiply(*self.factors)


# Each gives theorems that say: the mean of the product exists, and it is equal to something.
MOMENT_RULES = Table[Callable[[EquationSet, Moment], Iterator[Known]]]("search")


def as_function(term: Term) -> Lambda:
    return Lambda((OUTCOME,), term)


def moment_of(in_force: EquationSet, atom: Term) -> Moment | None:
    if OUTCOME in atom.args[1].symbols - {atom.args[0]}:
        return None
    body, ports = renamed(atom, [OUTCOME]).args[1], list[Term]()
    for side in body.shape:
        ports += [] if side is ONE else [in_force.context.fresh(index("◦e", side), in_force.goal, atom, *ports)]
    space, entry = in_force.space, body[tuple(ports) if len(ports) == 2 else ports[0]] if ports else body
    if len(poly := space.form(entry).scalar) != 1 or not (monomial := next(iter(poly))):
        return None
    loose = [s for s in subterms(atom) if s.op == "index" and s in atom.symbols and s not in in_force.read.taken]
    factors = [in_force.read.poly({(network,): 1}) for network in monomial]
    return Moment(factors, (*loose, *ports), atom.args[2] if atom.op == "tail" else None)


def no_tail(theorem: Theorem, at: Term) -> Theorem:
    """From the existence of a mean."""
    body = renamed(exposed(theorem.conclusion), [OUTCOME]).args[1]
    return specialise(detach(conjunct(instance("integrable", F=as_function(body)), 0), theorem), at)


def concluded(moment: Moment, both: Theorem) -> Theorem:
    """The equation that the atom needs, from: the mean exists, and it is equal to something."""
    return conjunct(both, 1) if moment.at is None else no_tail(conjunct(both, 0), moment.at)


def plainly(formula: Formula) -> Theorem | None:
    """A statement that its form makes true."""
    return restate(by_algebra(TRUE), formula) if exposed(formula) is TRUE else None


def is_determined(term: Term, code: Term) -> bool:
    return exposed(determined(term, code)) is TRUE


def by_law(context: Context, law: Theorem, effort: int, *first: Theorem) -> Theorem | None:
    """Its conclusion, if the premises after the `first` can be proved."""
    premise = law.conclusion.args[0]
    rest = (premise.args if premise.op == "and" else (premise,))[len(first) :]
    proofs = context.prove_all(rest, effort)
    return None if proofs is None else detach(law, together([*first, *proofs]))


def together(proofs: Sequence[Theorem]) -> Theorem:
    return conjoin(*proofs) if len(proofs) > 1 else proofs[0]


def separations(context: Context) -> Iterator[tuple[Term, Term, Callable[[], Theorem]]]:
    """Pairs of independent codes, either way round, among the facts that hold outright."""
    for fact in context.by_form.get("apart", ()):
        if not fact.variables and not fact.premises:
            one, other = fact.body.args
            yield one, other, partial(fact.derive, {}, ())
            yield other, one, partial(turned, partial(fact.derive, {}, ()))


def turned(prove: Callable[[], Theorem]) -> Theorem:
    one, other = (theorem := prove()).conclusion.args
    return detach(instance("independence_is_mutual", a=one, b=other), theorem)


def replaced(term: Term, new: dict[Term, Term]) -> Term:
    """Random subterms give way to others, but not under a mean, where they stand for other outcomes."""
    if term in new:
        return new[term]
    if term.is_symbol or OUTCOME not in term.free or OUTCOME in term.bound:
        return term
    if term.op == "named":
        return replaced(term.args[0], new)
    if term.bound:
        term = apart_from(term, frozenset().union(*(old.symbols for pair in new.items() for old in pair)))
    return rebuild(term, tuple(replaced(arg, new) for arg in term.args))


def random_calls(term: Term) -> list[Term]:
    """The uses of random symbols that make the term random."""
    if OUTCOME not in term.free or OUTCOME in term.bound:
        return []
    if term.op == "apply" and term.args[1] is OUTCOME:
        return [term]
    parts = term.args[:1] if term.op == "named" else term.args
    return list(dict.fromkeys(call for part in parts for call in random_calls(part)))

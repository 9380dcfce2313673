"""What is known of semidefinite matrices: which they are, and that each is the square of its root."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from symeig.core.building import identity, multiply, trace
from symeig.core.counts import is_natural
from symeig.core.definitions import exposed
from symeig.core.formulas import eq, implies, invertible, positive_definite, positive_semidefinite, symmetric
from symeig.core.term import Formula, Term
from symeig.kernel import Rejected, Theorem
from symeig.kernel.logic import conjunct, detach
from symeig.operators.definiteness import lemmas  # noqa: F401
from symeig.operators.pseudoinverses.lemmas import semidefinite_pseudoinverse
from symeig.operators.roots.meaning import sqrt
from symeig.search.context import Context
from symeig.search.derived import adapted, applied, by_algebra, chained, congruent, flipped, instance, with_argument
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Fact, Known, known, of_property
from symeig.search.inverses import inverse_rules, nonsingular
from symeig.search.lemmas import A, I_n, X, lemma
from symeig.search.outlines import Steps, outlined, searched
from symeig.search.tables import CONSEQUENCES, Moment, Stage, source, tactic


@source(Moment.ORDER)
def semidefinite_atoms(in_force: EquationSet) -> Iterator[Known]:
    """Which roots, exponentials, powers and inverses are semidefinite."""
    stated = [in_force.heads_of(fact.formula.args[0]) for fact in in_force.stated("positive_semidefinite")]
    for atom, ports in list(in_force.atoms):
        if atom.is_scalar or ports or atom.op not in ("exp", "inverse", "pinv", "sqrt", "power"):
            continue
        inner = atom.args[0]
        if atom.op == "exp" and (proof := in_force.side_condition(symmetric(inner))):
            yield known(detach(instance(lemma("semidefinite_exponential"), A=inner), proof))
        elif atom.op == "sqrt" and (proof := in_force.side_condition(positive_semidefinite(inner))):
            yield known(conjunct(detach(instance("matrix_root", A=inner), proof), 0))
        elif atom.op == "pinv" and atom.rows is atom.columns:
            yield from semidefinite_pseudoinverse.facts(in_force.context, in_force.effort - 1, A=inner)
        elif atom.op == "power" and is_natural(k := atom.args[1]):
            if proof := in_force.side_condition(positive_semidefinite(inner)):
                yield known(detach(instance(lemma("semidefinite_power"), A=inner, k=k), proof))
        elif (
            atom.op == "inverse"
            and in_force.heads_of(inner) not in stated
            and in_force.effort > 0
            and (proof := in_force.side_condition(positive_semidefinite(inner)))
        ):
            yield known(proof)
    for fact in in_force.stated("positive_semidefinite"):
        A = fact.formula.args[0]
        if not fact.ports and _has_inverse_atom(in_force, A) and (regular := nonsingular(in_force, A)):
            law = instance(lemma("semidefinite_inverse"), A=A)
            yield fact.then(positive_semidefinite(A.I), partial(_with_second, law, regular.theorem))


def _with_second(law: Theorem, second: Theorem, first: Theorem) -> Theorem:
    return applied(law, first, second)


def _has_inverse_atom(in_force: EquationSet, square: Term) -> bool:
    inverses = [in_force.heads_of(atom) for atom, _ in in_force.atoms if atom.op == "inverse"]
    return bool(inverses) and in_force.heads_of(square.I) in inverses


def _root_part(square: Term, *path: int) -> Callable[[Theorem], Theorem]:
    def part(theorem: Theorem) -> Theorem:
        theorem = detach(instance("matrix_root", A=square), theorem)
        for place in path:
            theorem = conjunct(theorem, place)
        return theorem

    return part


@source(Moment.LAST_RESORT)
def roots_of_semidefinite(in_force: EquationSet) -> Iterator[Known]:
    """Write each semidefinite matrix as the square of its root, so that its forms become plain squares."""
    facts = [fact for fact in in_force.stated("positive_semidefinite") if not fact.ports]
    inverted = {fact.formula.args[0].I for fact in facts}
    for fact in (fact for fact in facts if fact.formula.args[0] not in inverted and fact.formula.args[0].op != "sqrt"):
        A = fact.formula.args[0]
        root, has_inverse = sqrt(A), _has_inverse_atom(in_force, A)
        yield fact.then(eq(root.T, root), _root_part(A, 0, 0))
        yield fact.then(eq(root @ root, A), _root_part(A, 1))
        if has_inverse and (regular := nonsingular(in_force, A)):
            both = applied(instance(lemma("root_is_invertible"), A=A), fact.theorem, regular.theorem)
            yield from inverse_rules(root, known(both))
            if product := in_force.follows(multiply(A, root.I, root.I), identity(A.rows)):
                yield known(applied(instance(lemma("inverse_is_unique"), A=A, B=root.I @ root.I), product()))
            in_force.roots.append(root)
    if facts:
        in_force.treated, in_force.has_roots = len(in_force.atoms), True


@CONSEQUENCES.of("positive_definite")
def _of_definite(fact: Fact) -> Iterator[Fact]:
    yield fact.then(invertible(fact.body.args[0]), of_property("definite_is_invertible"))
    yield fact.then(positive_semidefinite(fact.body.args[0]), of_property("definite_is_semidefinite"))


@tactic("positive_definite positive_semidefinite", Stage.RECAST, 8, effort=0)
def by_same_matrix(context: Context, goal: Formula, _: int) -> Theorem | None:
    """A sum may be a matrix of a hypothesis once its terms have cancelled."""
    whole = goal.args[0]
    for fact in context.facts if whole.op == "add" and not whole.is_complex else ():
        if fact.body.op == goal.op and not (fact.variables or fact.premises) and fact.body.args[0].shape == whole.shape:
            with suppress(Rejected):
                return with_argument(fact.derive({}, ()), 0, by_algebra(eq(fact.body.args[0], whole)))
    return None


ridge = searched("ridge", implies(positive_semidefinite(A), positive_definite(I_n + A)))


@tactic("positive_definite", Stage.RECAST, 9)
def by_ridge(context: Context, goal: Formula, _: int) -> Theorem | None:
    whole = goal.args[0]
    others = [summand for summand in whole.args if summand.op != "identity"] if whole.op == "add" else []
    for fact in (
        ridge.facts(context, -1, A=others[0])
        if len(others) == 1 == len(whole.args) - 1 and not whole.is_complex
        else ()
    ):
        return with_argument(fact.theorem, 0, by_algebra(eq(fact.formula.args[0], whole)))
    return None


@tactic("positive_definite", Stage.RECAST, 10)
def by_semidefinite_and_invertible(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """An exponential or a power shows both by its form. For any other matrix the definition comes first."""
    law, meaning = instance(lemma("definite_if_invertible"), A=goal.args[0]), exposed(goal)
    if goal.args[0].op not in ("exp", "power") and (theorem := context.prove(meaning, effort)):
        return theorem
    both = context.prove(law.conclusion.args[0], effort)
    return both and detach(law, both)


@tactic("eq", order=65, effort=2)
def by_unique_root(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Semidefinite matrices with equal squares are equal."""
    left, right = goal.args
    has_definite = any(fact.body.op == "positive_semidefinite" for fact in context.facts)
    if left.is_scalar or left.rows is not left.columns or not has_definite or "root" in context.done:
        return None
    needs = eq(multiply(left, left), multiply(right, right)), positive_semidefinite(left), positive_semidefinite(right)
    if not (proofs := context.knowing(move="root").prove_all(needs, effort - 1)):
        return None
    one, other = (
        detach(instance("unique_root", A=side), proof) for side, proof in zip(goal.args, proofs[1:], strict=True)
    )
    return chained(flipped(one), congruent(sqrt, proofs[0]), other)


@outlined(implies(positive_semidefinite(A) & eq(trace(X.T @ A @ X), 0), eq(A @ X, 0)))
def null_form() -> Steps:
    yield instance("matrix_root")
    yield eq(sqrt(A) @ X, 0)
    yield eq(sqrt(A) @ sqrt(A) @ X, 0)


@tactic("eq", order=66)
def by_null_form(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A semidefinite matrix annihilates what its form does."""
    product, zero = goal.args
    if product.op != "mul" or product.is_complex or exposed(zero).op != "zeros" or product.args[0].is_scalar:
        return None
    square, rest = product.args[0], multiply(*product.args[1:])
    if square.rows is not square.columns or not context.prove(positive_semidefinite(square), -1):
        return None
    return next((adapted(fact.theorem, goal) for fact in null_form.facts(context, effort - 1, A=square, X=rest)), None)


@tactic("positive_semidefinite", Stage.AT_ONCE, 60, effort=-1)
def by_being_gram(_: Context, goal: Formula, __: int) -> Theorem | None:
    factors = goal.args[0].args if goal.args[0].op == "mul" and not goal.args[0].is_complex else ()
    is_gram = len(factors) == 2 and factors[0] is factors[1].T
    return instance(lemma("semidefinite_gram"), X=factors[1]) if is_gram else None

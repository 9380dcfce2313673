"""What is known of semidefinite matrices: which they are, and that each is the square of its root."""

from collections.abc import Callable
from functools import partial

from symeig.core.building import identity, multiply, sqrt
from symeig.core.counts import is_natural
from symeig.core.formulas import eq, positive_semidefinite, symmetric
from symeig.core.term import Term
from symeig.kernel import Theorem
from symeig.kernel.logic import conjunct, detach
from symeig.search.atoms.inverses import inverse_rules, nonsingular
from symeig.search.derived import applied, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import known
from symeig.search.lemmas import lemma


def learn_definiteness(in_force: EquationSet) -> None:
    """Add which roots, exponentials, powers and inverses are semidefinite."""
    stated = [in_force.heads_of(fact.formula.args[0]) for fact in in_force.stated("positive_semidefinite")]
    for atom, ports in list(in_force.atoms):
        if atom.is_scalar or ports or atom.op not in ("exp", "inverse", "sqrt", "power"):
            continue
        inner = atom.args[0]
        if atom.op == "exp" and (proof := in_force.side_condition(symmetric(inner))):
            in_force.knowns.append(known(detach(instance(lemma("semidefinite_exponential"), A=inner), proof)))
        elif atom.op == "sqrt" and (proof := in_force.side_condition(positive_semidefinite(inner))):
            in_force.knowns.append(known(conjunct(detach(instance("matrix_root", A=inner), proof), 0)))
        elif atom.op == "power" and is_natural(k := atom.args[1]):
            if proof := in_force.side_condition(positive_semidefinite(inner)):
                in_force.knowns.append(known(detach(instance(lemma("semidefinite_power"), A=inner, k=k), proof)))
        elif (
            atom.op == "inverse"
            and in_force.heads_of(inner) not in stated
            and in_force.effort > 0
            and (proof := in_force.side_condition(positive_semidefinite(inner)))
        ):
            in_force.knowns.append(known(proof))
    for fact in in_force.stated("positive_semidefinite"):
        A = fact.formula.args[0]
        if not fact.ports and _has_inverse_atom(in_force, A) and (regular := nonsingular(in_force, A)):
            law = instance(lemma("semidefinite_inverse"), A=A)
            in_force.knowns.append(fact.then(positive_semidefinite(A.I), partial(_with_second, law, regular.theorem)))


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


def take_roots(in_force: EquationSet) -> bool:
    """Write each semidefinite matrix as the square of its root, so that its forms become plain squares."""
    facts = [fact for fact in in_force.stated("positive_semidefinite") if not fact.ports]
    inverted = {fact.formula.args[0].I for fact in facts}
    for fact in (fact for fact in facts if fact.formula.args[0] not in inverted and fact.formula.args[0].op != "sqrt"):
        A = fact.formula.args[0]
        root, has_inverse = sqrt(A), _has_inverse_atom(in_force, A)
        in_force.learn(fact.then(eq(root.T, root), _root_part(A, 0, 0)))
        in_force.learn(fact.then(eq(root @ root, A), _root_part(A, 1)))
        if has_inverse and (regular := nonsingular(in_force, A)):
            both = applied(instance(lemma("root_is_invertible"), A=A), fact.theorem, regular.theorem)
            for rule in inverse_rules(root, known(both)):
                in_force.learn(rule)
            if product := in_force.follows(multiply(A, root.I, root.I), identity(A.rows)):
                in_force.learn(known(applied(instance(lemma("inverse_is_unique"), A=A, B=root.I @ root.I), product())))
            in_force.roots.append(root)
    in_force.treated, in_force.has_roots = len(in_force.atoms), True
    return bool(facts)

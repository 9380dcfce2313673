"""What is known of semidefinite matrices: which they are, and that each is the square of its root."""

from collections.abc import Callable
from functools import partial

from symeig.kernel import Theorem
from symeig.kernel.logic import conjunct, detach
from symeig.search.atoms.inverses import inverse_rules, nonsingular
from symeig.search.derived import applied, instance
from symeig.search.facts import known
from symeig.search.lemmas import lemma
from symeig.search.workspace import Workspace
from symeig.terms.counts import is_natural
from symeig.terms.formulas import eq, positive_semidefinite, symmetric
from symeig.terms.operators import identity, multiply, sqrt
from symeig.terms.term import Term


def learn_definiteness(workspace: Workspace) -> None:
    """Add which roots, exponentials, powers and inverses are semidefinite."""
    stated = [workspace.heads_of(fact.formula.args[0]) for fact in workspace.stated("positive_semidefinite")]
    for atom, ports in list(workspace.atoms):
        if atom.is_scalar or ports or atom.op not in ("exp", "inverse", "sqrt", "power"):
            continue
        inner = atom.args[0]
        if atom.op == "exp" and (proof := workspace.side_condition(symmetric(inner))):
            workspace.knowns.append(known(detach(instance(lemma("semidefinite_exponential"), A=inner), proof)))
        elif atom.op == "sqrt" and (proof := workspace.side_condition(positive_semidefinite(inner))):
            workspace.knowns.append(known(conjunct(detach(instance("matrix_root", A=inner), proof), 0)))
        elif atom.op == "power" and is_natural(k := atom.args[1]):
            if proof := workspace.side_condition(positive_semidefinite(inner)):
                workspace.knowns.append(known(detach(instance(lemma("semidefinite_power"), A=inner, k=k), proof)))
        elif (
            atom.op == "inverse"
            and workspace.heads_of(inner) not in stated
            and workspace.effort > 0
            and (proof := workspace.side_condition(positive_semidefinite(inner)))
        ):
            workspace.knowns.append(known(proof))
    for fact in workspace.stated("positive_semidefinite"):
        A = fact.formula.args[0]
        if not fact.ports and _has_inverse_atom(workspace, A) and (regular := nonsingular(workspace, A)):
            law = instance(lemma("semidefinite_inverse"), A=A)
            workspace.knowns.append(fact.then(positive_semidefinite(A.I), partial(_with_second, law, regular.theorem)))


def _with_second(law: Theorem, second: Theorem, first: Theorem) -> Theorem:
    return applied(law, first, second)


def _has_inverse_atom(workspace: Workspace, square: Term) -> bool:
    inverses = [workspace.heads_of(atom) for atom, _ in workspace.atoms if atom.op == "inverse"]
    return bool(inverses) and workspace.heads_of(square.I) in inverses


def _root_part(square: Term, *path: int) -> Callable[[Theorem], Theorem]:
    def part(theorem: Theorem) -> Theorem:
        theorem = detach(instance("matrix_root", A=square), theorem)
        for place in path:
            theorem = conjunct(theorem, place)
        return theorem

    return part


def take_roots(workspace: Workspace) -> bool:
    """Write each semidefinite matrix as the square of its root, so that its forms become plain squares."""
    facts = [fact for fact in workspace.stated("positive_semidefinite") if not fact.ports]
    inverted = {fact.formula.args[0].I for fact in facts}
    for fact in (fact for fact in facts if fact.formula.args[0] not in inverted and fact.formula.args[0].op != "sqrt"):
        A = fact.formula.args[0]
        root, has_inverse = sqrt(A), _has_inverse_atom(workspace, A)
        workspace.learn(fact.then(eq(root.T, root), _root_part(A, 0, 0)))
        workspace.learn(fact.then(eq(root @ root, A), _root_part(A, 1)))
        if has_inverse and (regular := nonsingular(workspace, A)):
            both = applied(instance(lemma("root_is_invertible"), A=A), fact.theorem, regular.theorem)
            for rule in inverse_rules(root, known(both)):
                workspace.learn(rule)
            if product := workspace.follows(multiply(A, root.I, root.I), identity(A.rows)):
                workspace.learn(known(applied(instance(lemma("inverse_is_unique"), A=A, B=root.I @ root.I), product())))
            workspace.roots.append(root)
    workspace.treated, workspace.has_roots = len(workspace.atoms), True
    return bool(facts)

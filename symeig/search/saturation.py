"""Adding to the equations in force, by what is known of each atom and by completion, until a goal follows."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, Term
from symeig.kernel import Theorem
from symeig.search.budget import AT_EFFORT
from symeig.search.derived import congruent, generalised
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known
from symeig.search.tables import ATOMS, PLAIN_ATOM, Moment, facts_at


def _equal_arguments(in_force: EquationSet, atom: Term) -> Known | None:
    """The atom equals the one on the reduced form of an argument."""
    bound = () if atom.op == "derivative" else atom.bound
    for place, argument in enumerate(atom.args):
        is_real = atom.op != "apply" or (place > 0 and atom.args[0].args[place + 1].op == "real")
        is_open = {"derivative": place == 2, "power": not place or atom.args[0].is_scalar, "div": place == 1}
        if (
            is_real
            and is_open.get(atom.op, place >= len(bound))
            and atom.op not in ("delta", "below")
            and not argument.is_complex
        ):
            if in_force.is_reduced(argument):
                continue

            def around(term: Term, place: int = place) -> Term:
                return rebuild(atom, (*atom.args[:place], term, *atom.args[place + 1 :]))

            if equation := in_force.follows(argument, reduced := in_force.reduced(argument)):
                return Known(eq(atom, around(reduced)), lambda: congruent(around, generalised(bound, equation())))
    return None


def _mirrored(in_force: EquationSet, atom: Term) -> Known | None:
    """The same for the transpose of a matrix function, whose argument may rewrite where its own does not."""
    is_function = ATOMS.get(atom.op, PLAIN_ATOM).equations and atom.args[0].rows is atom.args[0].columns is not ONE
    return _equal_arguments(in_force, rebuild(atom, (atom.args[0].T, *atom.args[1:]))) if is_function else None


def learn_all(in_force: EquationSet, facts: Iterable[Known], ports: tuple[Term, ...] = ()) -> bool:
    """Says whether there was any. What a family cannot state is left out."""
    is_any = False
    try:
        for fact in facts:
            in_force.learn(Known(fact.formula, fact.prove, fact.ports or ports))
            is_any = True
    except SymeigError as obstacle:
        in_force.budget.obstacles[str(obstacle)] = None
    return is_any


def _facts_of(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    equal, rules = _equal_arguments(in_force, atom), ATOMS.get(atom.op, PLAIN_ATOM)
    if rules.equations and (rules.is_eager or not equal):
        yield from rules.equations(in_force, atom)
    yield from filter(None, [equal or _mirrored(in_force, atom)])


def _treat_new(in_force: EquationSet, is_done: Callable[[], bool]) -> bool:
    while in_force.treated < len(in_force.atoms):
        atom, ports = in_force.atoms[in_force.treated]
        in_force.treated += 1
        with in_force.order.lighter_than(in_force.heads_of(atom) if ATOMS.get(atom.op, PLAIN_ATOM).splits else ()):
            learn_all(in_force, _facts_of(in_force, atom), ports)
        if is_done():
            return True
    return False


def saturate(in_force: EquationSet, is_done: Callable[[], bool] = lambda: False) -> None:
    if in_force.atoms and not in_force.treated:
        learn_all(in_force, facts_at(Moment.BEFORE_ATOMS, in_force))
    if _treat_new(in_force, is_done):
        return
    for _ in range(2):  # atoms that were added since may have made older arguments reducible
        for atom, ports in list(in_force.atoms):
            learn_all(in_force, filter(None, [_equal_arguments(in_force, atom)]), ports)
        if in_force.treated == len(in_force.atoms):
            break
        if _treat_new(in_force, is_done):
            return
    if learn_all(in_force, facts_at(Moment.AFTER_ATOMS, in_force)):
        _treat_new(in_force, is_done)


Move = Callable[[EquationSet], object]


def completion(effort: int, parts: int, is_done: Callable[[], bool] = lambda: False) -> Move:
    """One of so many parts of the completion that an effort allows."""
    return lambda in_force: in_force.complete(AT_EFFORT[effort].completion // parts, is_done)


def pursue(in_force: EquationSet, attempt: Callable[[], Theorem | None], *rounds: Sequence[Move]) -> Theorem | None:
    """Make an attempt, and another after each round of moves that adds to what is in force."""
    theorem = attempt()
    for moves in rounds:
        if theorem:
            break
        before = len(in_force.rules), in_force.treated
        for move in moves:
            move(in_force)
        theorem = attempt() if (len(in_force.rules), in_force.treated) != before else None
    return theorem

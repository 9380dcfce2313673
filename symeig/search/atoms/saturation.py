"""Adding, for each atom that occurs, the equations that its operator satisfies."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import isqrt

from symeig.core.building import identity, literal, multiply
from symeig.core.errors import SymeigError
from symeig.core.formulas import eq, positive_semidefinite
from symeig.core.substitution import rebuild
from symeig.core.term import Term, subterms
from symeig.kernel.logic import conjunct, detach
from symeig.search.atoms import determinants, exponents, inverses
from symeig.search.derived import by_algebra, congruent, generalised, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import lemma


def _equal_arguments(in_force: EquationSet, atom: Term) -> Known | None:
    """The atom equals the one on the reduced form of an argument."""
    bound = atom.args[:1] if atom.op in ("product", "max") else ()
    for place, argument in enumerate(atom.args):
        is_real = atom.op != "apply" or (place > 0 and atom.args[0].args[place + 1].op == "real")
        is_open = {"derivative": place == 2, "power": not place or atom.args[0].is_scalar, "div": place == 1}
        if is_real and is_open.get(atom.op, place >= len(bound)) and atom.op not in ("delta", "re", "im"):
            if in_force.is_reduced(argument):
                continue

            def around(term: Term, place: int = place) -> Term:
                return rebuild(atom, (*atom.args[:place], term, *atom.args[place + 1 :]))

            if equation := in_force.follows(argument, reduced := in_force.reduced(argument)):
                return Known(eq(atom, around(reduced)), lambda: congruent(around, generalised(bound, equation())))
    return None


def _mirrored(in_force: EquationSet, atom: Term) -> Known | None:
    """The same for the transpose of a matrix function, whose argument may rewrite where its own does not."""
    is_function = atom.op in ("inverse", "exp", "power", "sqrt", "det") and not atom.args[0].is_scalar
    return _equal_arguments(in_force, rebuild(atom, (atom.args[0].T, *atom.args[1:]))) if is_function else None


def _root_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (argument,) = atom.args
    if not argument.is_scalar:
        if proof := in_force.side_condition(positive_semidefinite(argument)):
            root = detach(instance("matrix_root", A=argument), proof)
            yield known(conjunct(root, 1))
            yield Known(eq(atom.T, atom), lambda: conjunct(conjunct(root, 0), 0))
    elif (value := literal(argument)) is not None and value >= 0:
        if (whole := Fraction(isqrt(value.numerator), isqrt(value.denominator))) ** 2 == value:
            law = instance(lemma("absolute_of_nonnegative"), a=whole)
            yield known(detach(law, by_algebra(law.conclusion.args[0])))
        else:
            yield known(conjunct(detach(instance("root", a=argument), by_algebra(argument >= 0)), 1))
    elif proof := in_force.side_condition(argument >= 0):
        yield known(conjunct(detach(instance("root", a=argument), proof), 1))


_FACTS: dict[str, Callable[[EquationSet, Term], Iterable[Known]]] = {
    "div": inverses.inverse_facts,
    "inverse": inverses.inverse_facts,
    "det": determinants.determinant_facts,
    "sqrt": _root_facts,
    "power": exponents.power_facts,
    "exp": exponents.exp_facts,
    "log": exponents.log_facts,
    "product": exponents.product_facts,
    "sin": exponents.angle_facts,
    "cos": exponents.angle_facts,
}


def _learn_all(in_force: EquationSet, facts: Iterable[Known], ports: tuple[Term, ...]) -> None:
    try:
        for fact in facts:
            in_force.learn(Known(fact.formula, fact.prove, fact.ports or ports))
    except SymeigError as obstacle:
        in_force.budget.obstacles[str(obstacle)] = None


def _facts_of(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    equal = _equal_arguments(in_force, atom)
    if atom.op in _FACTS and (not equal or atom.op in ("div", "inverse", "sqrt")):
        yield from _FACTS[atom.op](in_force, atom)
    yield from filter(None, [equal or _mirrored(in_force, atom)])


def _treat_new(in_force: EquationSet, is_done: Callable[[], bool]) -> bool:
    while in_force.treated < len(in_force.atoms):
        atom, ports = in_force.atoms[in_force.treated]
        in_force.treated += 1
        with in_force.order.lighter_than(in_force.heads_of(atom) if atom.op == "det" else ()):
            _learn_all(in_force, _facts_of(in_force, atom), ports)
        if is_done():
            return True
    return False


def _letters(in_force: EquationSet) -> list[Term]:
    """The matrices and vectors that a power could stand next to, and the complements of projections."""
    terms = [term for term in subterms(in_force.goal, *(atom for atom, _ in in_force.atoms)) if not term.is_scalar]
    fixed = in_force.goal.symbols
    letters = [t for t in terms if t.op in ("real", "apply", "part", "ones", "block") and t.symbols <= fixed]
    letters = list(dict.fromkeys(letter for t in letters for letter in (t, *in_force.read.transposed([t]))))
    bases = [atom.args[0] for atom, ports in in_force.atoms if atom.op in ("exp", "power") and not ports]
    for P in dict.fromkeys([*letters, *bases]):
        if P.rows is P.columns and not P.is_scalar and (c := in_force.multiple(multiply(P, P), P)) is not None:
            letters += [P, c * identity(P.rows) - P]
    return list(dict.fromkeys(letters))


def saturate(in_force: EquationSet, is_done: Callable[[], bool] = lambda: False) -> None:
    if any(atom.op == "det" for atom, _ in in_force.atoms) and not in_force.treated:
        _learn_all(in_force, determinants.determinants_of_equations(in_force), ())
    if _treat_new(in_force, is_done):
        return
    for _ in range(2):  # atoms that were added since may have made older arguments reducible
        for atom, ports in list(in_force.atoms):
            _learn_all(in_force, filter(None, [_equal_arguments(in_force, atom)]), ports)
        if in_force.treated == len(in_force.atoms):
            break
        if _treat_new(in_force, is_done):
            return
    series = [
        (atom, ports)
        for atom, ports in in_force.atoms
        if not atom.is_scalar and (atom.op == "exp" or (atom.op == "power" and atom.args[1].is_symbol))
    ]
    if series:
        bases = [atom.args[0] for atom, _ in series]
        for letters in (_letters(in_force), [atom for atom, ports in series if not ports]):
            for atom, ports in series:
                _learn_all(in_force, exponents.intertwined(in_force, atom, letters, bases), ports)
        _treat_new(in_force, is_done)

"""What is known of sines and cosines, and of π."""

from collections.abc import Iterator

from symeig.core.building import zeros
from symeig.core.term import Term
from symeig.operators.exponentials.powers import commuting
from symeig.operators.trigonometry import fourier  # noqa: F401
from symeig.operators.trigonometry.meaning import PI
from symeig.search.derived import instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.rewrite.words import halves_of
from symeig.search.tables import ATOMS, SIGNS, Atoms


def angle_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (angle,) = atom.args
    words, is_cosine = in_force.words(angle), atom.op == "cos"
    sums = []
    if in_force.follows(angle, zeros(*angle.shape)):
        yield known(instance("angle_sum", 4 + is_cosine, n=angle.rows))
    elif angle.is_scalar and in_force.follows(angle, PI / 2):
        yield known(instance("pi", 2 + is_cosine))
    elif angle is PI:
        sums.append(instance("angle_sum", int(is_cosine), A=PI / 2, B=PI / 2))
    elif words and len(words) == 1 and words[0].coefficient < 0:
        yield known(instance("angle_sum", 2 + is_cosine, A=-angle))
    elif words and (halves := halves_of(words, angle.shape)):
        sums.append(instance("angle_sum", int(is_cosine), A=halves[0], B=halves[1]))
    if not is_cosine and words:  # cos(a − a) = 1 gives sin² + cos² = 1
        sums.append(instance("angle_sum", 1, A=angle, B=-angle))
    yield from map(known, filter(None, (commuting(in_force, law) for law in sums)))


def _as_exponentials(_: EquationSet, atom: Term) -> list[Known]:
    return [known(instance("hyperbolic", int(atom.op == "cosh"), A=atom.args[0]))]


def _of_arctangent(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    words = in_force.words(tangent := atom.args[0])
    yield known(instance("arctangent", 0, a=tangent))
    if not words or words[0].coefficient < 0:
        yield known(instance("arctangent", 3, a=-tangent))


def _arctangent_bounds(_: EquationSet, atom: Term) -> list[Known]:
    (tangent,) = atom.args
    return [known(instance("arctangent", part, a=a)) for part, a in ((1, tangent), (2, tangent), (2, -tangent))]


ATOMS.add(arctan=Atoms(_of_arctangent, bounds=_arctangent_bounds))
ATOMS.of("sin cos")(Atoms(angle_facts))
ATOMS.of("sinh cosh")(Atoms(_as_exponentials, weight=lambda _, size: 32 + 4 * size * size))
ATOMS.add(pi=Atoms(bounds=lambda *_: [known(instance("pi", part)) for part in (0, 1)]))
SIGNS.add(pi=lambda _: (True, lambda: instance("pi", 0)))

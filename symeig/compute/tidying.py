"""The forms of a term: multiplied out, or as short as we can find."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from symeig.compute.arrays import Arrays
from symeig.compute.conjugates import with_conjugates_apart
from symeig.compute.factoring import factored, length
from symeig.compute.polishing import mapped, polished
from symeig.compute.rewriting import Writer, budgeted, is_in_blocks, is_measure, rewritten
from symeig.compute.squares import with_squares
from symeig.core.building import IMAGINARY_UNIT, add, multiply, zeros
from symeig.core.definitions import parts
from symeig.core.term import Formula, Term, subterms
from symeig.kernel.calculus import worked_out
from symeig.operators.exponentials.meaning import exp
from symeig.operators.probability.expanding import multiplied_out
from symeig.search.equation_set import EquationSet
from symeig.search.inverses import learn_cancellation
from symeig.search.tables import ATOMS

_ROUNDS = 300  # of completion


def _written(term: Term, given: Sequence[Formula], write: Writer, keeps: Callable[[Term], bool]) -> Term:
    if term.is_complex:
        return with_conjugates_apart(partial(rewritten, write=write, keeps=keeps), [term], given)
    return rewritten(term, given, write, lambda part: not part.is_complex and keeps(part))


def _is_call(term: Term) -> bool:
    return is_measure(term) or term.op in ("entrywise", "logistic", "tanh", "softmax", "row_softmax", "log_sum_exp")


def expanded(term: Term) -> Term:
    """If the imaginary unit occurs, the real and the imaginary part come out apart."""
    if term.is_complex and IMAGINARY_UNIT in subterms(term):
        real, imaginary = map(expanded, parts(term))
        nothing, turned = zeros(*term.shape), IMAGINARY_UNIT * imaginary
        return real if imaginary is nothing else turned if real is nothing else real + turned
    with budgeted():
        return _written(worked_out(term)[0], (), lambda w, t: w.read.term(w.space.form(t)), _is_call)


def _with_one_exponential(term: Term) -> Term:
    exponents = [f.args[0] for f in term.args if f.op == "exp" and f.is_scalar] if term.op == "mul" else []
    if len(exponents) < 2:
        return term
    return multiply(exp(add(*exponents)), *(f for f in term.args if not (f.op == "exp" and f.is_scalar)))


def _shortest(written: Collection[str], in_force: EquationSet, term: Term) -> Term:
    """Of the factored forms after and before rewriting, with inverses, roots and the like as they were written."""
    space, read = in_force.space, in_force.read
    atoms = [
        part
        for part in subterms(term)
        if len(part.args) == 1 and (part.op in ATOMS or part.op == "norm") and part.symbols <= term.symbols
    ]
    spellings = {read.term(space.form(atom)): atom for atom in reversed(atoms) if not atom.is_complex}
    plain = space.form(term)
    learn_cancellation(in_force)
    in_force.complete(_ROUNDS)
    rest = in_force.remainder(plain)
    only_spreads = sum(map(len, rest.blocks.values())) > sum(map(len, plain.blocks.values()))
    grids = [plain] if only_spreads else [rest, plain]
    if (arrays := Arrays(in_force, written)).spellings:
        grids = [in_force.remainder(rest)]
        for slope in arrays.slopes:
            arrays.name(*slope)
        grids += [in_force.remainder(grids[0])] if arrays.slopes else []
    options = []
    for grid in grids:
        if is_in_blocks(in_force, term):
            option = read.term(grid)
        else:
            words = read.words(grid.scalar, term.shape)
            option = with_squares(in_force, words) if term.is_scalar else factored(words, term.shape)
        option = mapped(option, lambda part: min(part, spellings.get(part, part), key=length))
        options.append(polished(mapped(option, _with_one_exponential)))
    return arrays.spelled(min(options, key=length))


def _inverted_by_factors(term: Term) -> Term:
    if term.op != "inverse" or term.args[0].op != "mul" or any(f.rows is not f.columns for f in term.args[0].args):
        return term
    return multiply(*(factor.I for factor in reversed(term.args[0].args)))


def _attempts(term: Term, given: Sequence[Formula]) -> Iterator[Term]:
    """With every name unfolded, with the names kept, and with the author's brackets kept too."""
    value = worked_out(term)[0]
    met = set(subterms(value))
    own = [part for part in subterms(term) if part in met and part is not value and part is not IMAGINARY_UNIT]
    names = frozenset(part for part in own if part.op == "named" or is_measure(part))
    brackets = names.union(part for part in own if part.op in ("add", "norm"))
    shortest = partial(_shortest, {part.op for part in subterms(term)})
    for kept in dict.fromkeys([names, frozenset(), brackets]):
        yield _written(value, given, shortest, kept.__contains__)
    if (split := mapped(value, _inverted_by_factors)) is not value:
        yield _written(split, given, shortest, names.__contains__)


def tidied(term: Term, given: Sequence[Formula]) -> Term:
    """The shortest form found by way of the normal form. Derivatives are computed, and sums become products."""
    with budgeted():
        return min(_attempts(term, given), key=length)


def simplified(term: Term, given: Sequence[Formula]) -> Term:
    """Like `tidied`, but a term with nothing to compute never grows."""
    term = multiplied_out(term, given)
    tidy = multiplied_out(tidied(term, given), given)
    return tidy if any(part.op == "derivative" for part in subterms(term)) else min(tidy, polished(term), key=length)

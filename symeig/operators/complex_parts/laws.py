"""Parts that stay whole, and the two ways in which a theorem about real matrices holds of complex ones."""

from functools import lru_cache

from symeig.core.definitions import parts, unfold
from symeig.core.signatures import SIGNATURES
from symeig.core.term import Term
from symeig.kernel.cited import CITED, Citation
from symeig.kernel.grids import Grid
from symeig.kernel.normal_form import FORMS, Normaliser, as_atom
from symeig.kernel.theorem import Theorem, premises_of
from symeig.kernel.transfer import TRANSFERS, Transfer
from symeig.operators.complex_parts.conjugates import with_conjugates
from symeig.operators.complex_parts.real_form import real_form

_RULES = """assume restate discharge detach conjoin conjunct by_contradiction generalise specialise exhibit choose
    instantiate rewrite fix_count exhaust induct induct_on_size combine""".split()  # noqa: SIM905
FIELD_LAWS = """antisymmetry nonnegative_product positive_product natural delta inverse power_of_sum power_of_difference
    det_product det_diagonal det_triangular singular finite_products exp_sum exp_intertwines
    exp_determinant angle_sum""".split()  # noqa: SIM905


@FORMS.of("re im")
def _part_of_whole(space: Normaliser, term: Term, whole: Term) -> Grid:
    """The parts of a complex inverse, a spectrum and the like are atoms. Those of other terms are definitions."""
    first, *others = whole.args
    if not first.is_complex:
        return as_atom(space, term, *whole.args)
    return space.atom(f"{term.op}_{whole.op}", list(map(space.form, (*parts(first), *others))), term.shape)


@lru_cache(maxsize=8192)
def _operators(term: Term) -> frozenset[str]:
    meaning = None if term.is_symbol else unfold(term)
    return frozenset({term.op}).union(*map(_operators, term.args)) if meaning is None else _operators(meaning)


def _is_algebra(term: Term) -> bool:
    return all(SIGNATURES[op].is_analytic or op not in FORMS for op in _operators(term))


def holds_over_complex_numbers(theorem: Theorem) -> bool:
    """Whether its proof stays true. What speaks of counts alone needs no look at its proof."""
    waiting, seen = [theorem], {theorem}
    for step in waiting:
        formulas = step.conclusion, *step.hypotheses
        if all(_operators(formula).isdisjoint(("real", "function")) for formula in formulas):
            continue
        if not (step.rule in _RULES or (step.rule == "cite" and step.arguments[0] in FIELD_LAWS)):
            return False
        if step.rule == "combine" and not all(map(_is_algebra, step.arguments[:2])):
            return False
        if not _is_algebra(step.conclusion):
            return False
        new = set(premises_of(step.arguments)) - seen
        seen |= new
        waiting += new
    return True


TRANSFERS.add(any_field=Transfer(with_conjugates, holds_over_complex_numbers), real_form=Transfer(real_form))
CITED.add(
    any_field=Citation(
        "the permanence of algebraic identities",
        "What is proved without the order of the real numbers holds of complex matrices, and of their conjugates.",
    ),
    real_form=Citation(
        "the real form of a complex matrix",
        r"Writing $a + \mathrm{i} b$ as a real $2 \times 2$ matrix keeps sums and products, and turns adjoints into "
        "transposes.",
    ),
)

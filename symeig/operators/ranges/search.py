"""What is known of products and maxima."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symeig.core.building import from_entries
from symeig.core.definitions import exposed
from symeig.core.substitution import Lambda, renamed
from symeig.core.symbols import index
from symeig.core.term import SCALAR, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.grids import FIRST_LABEL, Grid
from symeig.kernel.polynomials import ROW
from symeig.operators.ranges.meaning import max_over, product_over
from symeig.search.context import Context
from symeig.search.derived import adapted, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.rewrite.readback import Names, Readback, new_index
from symeig.search.tables import ATOMS, Atoms, tactic


def product_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    i, body = atom.args
    words = in_force.words(body) or []
    if i not in body.symbols:
        yield known(instance("finite_products", 2, a=body, k=i.args[0]))
    elif body.op == "exp":
        yield known(instance("finite_products", 1, f=Lambda((i,), body.args[0])))
    elif len(words) == 1 and len(words[0].scalars) + (words[0].coefficient != 1) > 1:
        first, rest = words[0].scalars[0], replace(words[0], scalars=words[0].scalars[1:]).scale
        yield known(instance("finite_products", 0, f=Lambda((i,), first), g=Lambda((i,), rest)))
    elif body.op == "div":
        yield known(instance("finite_products", 0, f=Lambda((i,), body), g=Lambda((i,), body.args[1])))


def _above_each_term(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    j = in_force.context.fresh(index("◦m", atom.args[0].args[0]), in_force.goal, atom)
    law, bound = instance("maximum", x=from_entries(*atom.args), j=j), renamed(atom, [j]).args[1] <= atom
    yield Known(bound, lambda: adapted(law, bound), (j,))


@tactic("le lt false", order=30)
def by_attained_maximum(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Each maximum is one of its terms."""
    laws = {}
    for term in subterms(goal, *(fact.body for fact in context.facts if not fact.variables)):
        term = exposed(term) if term.op in ("min", "spectral_radius") else term
        term = term.args[0] if term.op == "neg" else term
        if term.op == "max" and term.symbols <= goal.symbols | context.symbols and "maxima" not in context.done:
            laws[term] = instance("finite_maximum", x=from_entries(*term.args))
    return context.knowing(*laws.values(), move="maxima").prove(goal, effort) if laws else None


def _written_maximum(read: Readback, grids: Sequence[Grid], names: Names) -> Term:
    i = new_index(grids[0].shape[0], [*names.values(), *read.taken])
    return max_over(i, read.term(grids[0], names)[i, 0])


def _written_product(read: Readback, grids: Sequence[Grid], names: Names) -> Term:
    i, label = new_index(grids[0].shape[0], [*names.values(), *read.taken]), FIRST_LABEL + len(names)
    return product_over(i, read.poly(read.space.renamed(grids[0].scalar, {ROW: label}), SCALAR, {**names, label: i}))


ATOMS.add(
    product=Atoms(product_facts, written=_written_product),
    max=Atoms(bounds=_above_each_term, is_extremal=True, written=_written_maximum),
)

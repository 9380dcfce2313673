"""A product or a maximum is an atom of the column of its terms."""

from symeig.core.building import node, sum_over, vec
from symeig.core.formulas import eq, exists
from symeig.core.substitution import shifted
from symeig.core.symbols import fresh, index
from symeig.core.term import ONE, SCALAR, Term
from symeig.kernel.cited import CITED, LAWS, C, Citation, a, counter, f, g, i, j, k, x
from symeig.kernel.grids import Grid, scalar_grid
from symeig.kernel.normal_form import FORMS, Normaliser
from symeig.kernel.polynomials import ROW, UNIT
from symeig.kernel.windows import has_index, longest
from symeig.operators.exponentials.meaning import exp
from symeig.operators.ranges.meaning import max_over, product_over


def _over_whole_range(term: Term) -> Term:
    """A product whose range ends at another index, as one over a longer range in which the further factors are 1."""
    if term.op != "product":
        return term
    variable, body = term.args[0], _over_whole_range(term.args[1])
    if not has_index(length := variable.args[0]):
        return term if body is term.args[1] else product_over(variable, body)
    whole = fresh(index(variable.name, longest(length)), body.symbols | length.symbols)
    return product_over(whole, 1 + node("below", whole, length) * (shifted(body, variable, whole) - 1))


@FORMS.of("product")
def _product(space: Normaliser, term: Term, variable: Term, body: Term) -> Grid:
    if (whole := _over_whole_range(term)) is not term:
        return space.form(whole)
    value = UNIT
    for piece, label, length in space.by_pieces(variable, body):
        factor = space.form(piece)
        if length is not ONE:
            column = {place: space.renamed(poly, {label: ROW}) for place, poly in factor.blocks.items()}
            factor = space.atom("product", [Grid((length, ONE), column)], SCALAR)
        value = space.multiply(value, factor.scalar)
    return scalar_grid(value)


FORMS.add(max=lambda space, _, variable, body: space.atom("max", [space.table(variable, body, space.form)], SCALAR))

_column, _place = index("l", C.columns), index("p", vec(C).rows)
LAWS.add(
    maximum=x[j] <= max_over(i, x[i]),
    product_by_columns=eq(product_over(_place, vec(C)[_place]), product_over(_column, product_over(i, C[i, _column]))),
)
CITED.add(
    finite_maximum=Citation(
        "the existence of finite maxima",
        "The maximum of finitely many numbers is one of them.",
        exists(j, eq(max_over(i, x[i]), x[j])),
    ),
    finite_products=Citation(
        "the rules for finite products",
        "Factors may be regrouped, and the exponential turns a sum into a product.",
        eq(
            product_over(counter, f(counter) * g(counter)),
            product_over(counter, f(counter)) * product_over(counter, g(counter)),
        )
        & eq(product_over(counter, exp(f(counter))), exp(sum_over(counter, f(counter))))
        & eq(product_over(counter, a), a**k),
    ),
)

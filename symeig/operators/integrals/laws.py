"""The normal form of an integral, and the fundamental theorem."""

from symeig.core.building import derivative, node
from symeig.core.formulas import eq, implies
from symeig.core.substitution import renamed
from symeig.core.symbols import fresh, function, matrix
from symeig.core.term import Term
from symeig.kernel.calculus import SLOPES
from symeig.kernel.cited import CITED, Citation, a, b, m, n, t
from symeig.kernel.grids import Grid
from symeig.kernel.normal_form import FORMS, Normaliser, as_atom
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.averaging import averaged, mover, termwise


@FORMS.of("integral")
def _form(space: Normaliser, term: Term, variable: Term, _: Term) -> Grid:
    variable, body = renamed(term, [fresh(matrix("•x", *variable.shape, look="x"), term.free)]).args
    return averaged(space, term.op, variable, space.form(body), mover(space, variable), of_one=None)


FORMS.add(sign=as_atom)
SLOPES.add(integral=termwise)
F = function("F", t, rows=n, columns=m)
_change = integral(derivative(F(t), t), t, a, b)
CITED.add(
    fundamental_theorem=Citation(
        "the fundamental theorem of calculus",
        "If a function is differentiable everywhere and its derivative has an integral, that is the function's change.",
        implies(node("differentiable", t, F(t)) & node("converges", *_change.args), eq(_change, F(b) - F(a))),
    )
)

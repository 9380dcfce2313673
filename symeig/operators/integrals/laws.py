"""The normal form of an integral."""

from symeig.core.substitution import renamed
from symeig.core.symbols import fresh, matrix
from symeig.core.term import Term
from symeig.kernel.calculus import SLOPES
from symeig.kernel.grids import Grid
from symeig.kernel.normal_form import FORMS, Normaliser
from symeig.operators.probability.averaging import averaged, mover, termwise


@FORMS.of("integral")
def _form(space: Normaliser, term: Term, variable: Term, _: Term) -> Grid:
    variable, body = renamed(term, [fresh(matrix("•x", *variable.shape, look="x"), term.free)]).args
    return averaged(space, term.op, variable, space.form(body), mover(space, variable), of_one=None)


SLOPES.add(integral=termwise)

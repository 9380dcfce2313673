"""σ(x), tanh x, softmax(x) and logsumexp(x)."""

from symeig.core.building import named, node, ones
from symeig.core.definitions import exposed
from symeig.core.term import ONE, Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box
from symeig.notation.tables import FUNCTION_NAMES, LAYOUTS, TO_SYMPY, Function, called, in_sympy, written_as
from symeig.operators.activations.meaning import logistic, softmax, tanh
from symeig.operators.entrywise.meaning import entrywise, hadamard_quotient
from symeig.operators.exponentials.meaning import exp, log
from symeig.operators.ranges.meaning import maximum


@LAYOUTS.of("logistic")
def _logistic(layout: Layout, term: Term) -> Box:
    box = called("logistic", layout.box(term).row)
    return box if "σ" in layout.page.stems else box._replace(head=(r"\sigma",))


FUNCTION_NAMES.of("logistic sigmoid expit")(Function(logistic, "entries"))
FUNCTION_NAMES.add(tanh=Function(tanh, "entries"), softmax=Function(softmax, "vector"))
FUNCTION_NAMES.of("relu ReLU")(
    Function(lambda t: named("ReLU", maximum(t, 0), t, look=r"\operatorname{ReLU}(#1)"), "entries")
)
FUNCTION_NAMES.add(softplus=Function(lambda t: log(1 + exp(t)), "entries"))
written_as("log_sum_exp", "logsumexp LogSumExp lse LSE", "vector")
LAYOUTS.add(
    tanh=lambda layout, x: called("tanh", layout.box(x).row),
    softmax=lambda layout, x: called("softmax", layout.box(x).row),
    row_softmax=lambda layout, x: called("rowsoftmax" if x.columns is ONE else "softmax", layout.box(x).row),
)
in_sympy("tanh", "tanh")
TO_SYMPY.add(
    row_softmax=lambda write, x: write(hadamard_quotient(e := entrywise(exp, x), e @ ones(x.columns, x.columns)))
)
for _name in ("logistic", "softmax", "log_sum_exp"):
    TO_SYMPY.of(_name)(lambda write, x, op=_name: write(exposed(node(op, x))))

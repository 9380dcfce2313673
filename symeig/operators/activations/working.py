"""The laws by which activation functions are worked."""

from collections.abc import Callable, Iterator

from symeig.core.building import diag, dot, ones
from symeig.core.term import Term
from symeig.operators.activations.meaning import logistic, softmax, tanh
from symeig.working.ring import defining_law
from symeig.working.tables import DIFFERENTIALS, Differential, Rank, Setting, theorem

defining_law("logistic", "definition of the logistic function")
defining_law("tanh", "tanh by exponentials")
defining_law("softmax", "definition of the softmax", Rank.ASIDE)
defining_law("log_sum_exp", "definition of logsumexp", Rank.ASIDE)


@theorem("logistic", r"$\sigma(-t) = 1 - \sigma(t)$", Rank.INWARD)
def _reflected(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].op == "neg":
        yield 1 - logistic(term.args[0].args[0])


def _of_logarithm(d: Callable[[Term], Term], t: Term, body: Term, whole: Term) -> Term | None:
    return d(x := whole.args[0]) - ones(x.rows) * dot(whole, d(x)) if (body.op, body.args) == ("log", (t,)) else None


DIFFERENTIALS.add(
    entrywise_softmax=Differential("derivative of the logarithm of the softmax", _of_logarithm),
    logistic=Differential(r"$\sigma' = \sigma (1 - \sigma)$", lambda d, t: logistic(t) * (1 - logistic(t)) * d(t)),
    tanh=Differential(r"$\tanh' = 1 - \tanh^2$", lambda d, t: (1 - tanh(t) ** 2) * d(t)),
    softmax=Differential("derivative of the softmax", lambda d, x: (diag(s := softmax(x)) - s @ s.T) @ d(x)),
    log_sum_exp=Differential(
        "the gradient of logsumexp is the softmax", lambda d, x: dot(softmax(x), d(x)) if x.columns.data == 1 else None
    ),
)

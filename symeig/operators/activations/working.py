"""The laws by which activation functions are worked."""

from symeig.core.building import diag, dot
from symeig.operators.activations.meaning import logistic, softmax, tanh
from symeig.working.ring import defining_law
from symeig.working.tables import DIFFERENTIALS, Differential, Rank

defining_law("logistic", "definition of the logistic function")
defining_law("tanh", "tanh by exponentials")
defining_law("softmax", "definition of the softmax", Rank.ASIDE)
defining_law("log_sum_exp", "definition of logsumexp", Rank.ASIDE)

DIFFERENTIALS.add(
    logistic=Differential(r"$\sigma' = \sigma (1 - \sigma)$", lambda d, t: logistic(t) * (1 - logistic(t)) * d(t)),
    tanh=Differential(r"$\tanh' = 1 - \tanh^2$", lambda d, t: (1 - tanh(t) ** 2) * d(t)),
    softmax=Differential("derivative of the softmax", lambda d, x: (diag(s := softmax(x)) - s @ s.T) @ d(x)),
    log_sum_exp=Differential(
        "the gradient of logsumexp is the softmax", lambda d, x: dot(softmax(x), d(x)) if x.columns.data == 1 else None
    ),
)

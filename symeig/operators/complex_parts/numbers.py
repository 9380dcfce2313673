"""Parts and conjugates at numbers."""

from symeig.numeric import duals
from symeig.numeric.evaluation import NUMBERS, Numbers, by_entries
from symeig.numeric.truth import TRUTHS

NUMBERS.of("re im")(Numbers(by_entries))
NUMBERS.add(
    conj=Numbers(lambda scope, _, z: scope.conjugate(z)),
    adjoint=Numbers(lambda scope, _, z: duals.transpose(scope.conjugate(z))),
)
TRUTHS.add(
    hermitian=lambda scope, A: scope.arithmetic.equal(scope(A), scope(A.H)),
    unitary=lambda scope, A: scope.arithmetic.equal(scope(A.H @ A), scope.arithmetic.identity(scope.side(A.rows))),
)

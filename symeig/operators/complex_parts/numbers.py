"""Parts and conjugates at numbers."""

from symeig.numeric import duals
from symeig.numeric.evaluation import NUMBERS, Numbers, by_entries

NUMBERS.of("re im")(Numbers(by_entries))
NUMBERS.add(
    conj=Numbers(lambda scope, _, z: scope.conjugate(z)),
    adjoint=Numbers(lambda scope, _, z: duals.transpose(scope.conjugate(z))),
)

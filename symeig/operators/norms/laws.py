"""The singular value decomposition."""

from symeig.core.formulas import exists, implies
from symeig.core.symbols import matrix, vector
from symeig.kernel.cited import CITED, C, Citation, m, n
from symeig.operators.norms.meaning import is_svd

_factors = matrix("U", n, m), vector("sigma", m), matrix("V", m, m)

CITED.add(
    svd=Citation(
        "the singular value decomposition",
        r"A tall or square matrix is $U \Sigma V^\top$, where $U$ has orthonormal columns, $V$ is orthogonal, and "
        r"$\Sigma$ is diagonal with nonnegative entries in decreasing order.",
        implies(m <= n, exists(_factors, is_svd(C, *_factors))),
    )
)

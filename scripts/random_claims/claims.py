"""Claims that are true by construction, and the slips that may spoil them."""

import symeig as s
from scripts.random_claims.terms import KINDS, POLYNOMIAL, Terms, k, m, n
from symeig import derivative as d
from symeig import det, eq, exp, log, norm, sqrt, sum_over, trace
from symeig.core.substitution import rebuild
from symeig.core.term import BINDERS, ONE, make

S, Q, P, D = (s.matrix(name, n, n) for name in "SQPD")
w, p, t = s.vector("w", n), s.scalar("p"), s.scalar("t")
Z = s.matrix("Z", n, n, complex=True)
i, j, one = s.index("i", n), s.index("j", n), s.identity(n)
before, short = s.index("l", i), s.index("h", n - 1)
# The arguments of each are random terms: A, B, C are n×n, X and Y are n×m, x and y are n×1, and a and b are scalars.
# After the claim come its hypotheses.
FAMILIES = {
    "algebra": [
        lambda A, B: [eq((A @ B).T, B.T @ A.T)],
        lambda A, B, C: [eq(A @ (B + C), A @ B + A @ C)],
        lambda X, Y: [eq(trace(X @ Y.T), trace(X.T @ Y))],
        lambda x, y: [eq(norm(x - y) ** 2, x.T @ x - 2 * (x.T @ y) + y.T @ y)],
        lambda A, x: [eq(x.T @ A @ x, trace(A @ (x @ x.T)))],
        lambda a, b: [eq((a + b) * (a - b), a**2 - b**2)],
        lambda x, y: [eq(x.T @ S @ y, y.T @ S @ x), s.symmetric(S)],
        lambda x, y: [eq((Q @ x).T @ (Q @ y), x.T @ y), s.orthogonal(Q)],
        lambda x: [eq(x.T @ S @ x, 0), s.skew_symmetric(S)],
        lambda x: [eq(D @ s.diag(x), s.diag(x) @ D), s.diagonal(D)],
        lambda x: [eq(w.T @ (x - (w.T @ x) * w), 0), s.unit(w)],
        lambda A, B, x: [eq(B @ w, B @ A @ x), eq(w, A @ x)],
    ],
    "sums": [
        lambda A, B: [eq((A @ B)[i, i], sum_over(j, A[i, j] * B[j, i]))],
        lambda A, x: [eq(sum_over((i, j), x[i] * A[i, j] * x[j]), x.T @ A @ x)],
        lambda A: [eq(sum_over(j, s.delta(i, j) * A[j, i]), A[i, i])],
        lambda x, a: [eq(sum_over(i, x[i] + a), s.ones(n).T @ x + n * a)],
        lambda A, x, y: [eq(s.hadamard(A, x @ y.T), s.diag(x) @ A @ s.diag(y))],
        lambda X: [eq(sum_over(i, X[i, :].T @ X[i, :]), X.T @ X)],
        lambda x: [eq(sum_over(i, w[i] * x[i]), 0), eq(w, 0)],
    ],
    "series": [
        lambda A: [eq(sum_over((i, before), A[i, before] + A[before, i]) + trace(A), sum_over((i, j), A[i, j]))],
        lambda x: [eq(sum_over(short, x[short + 1] - x[short]), x[n - 1] - x[0])],
        lambda x, y: [eq(sum_over(i, x[i] * y[n - 1 - i]), sum_over(i, x[n - 1 - i] * y[i]))],
        lambda a: [eq(s.series(k, a * S**k / s.factorial(k)), a * exp(S))],
        lambda x: [eq(s.series(k, (S @ x) / 4 ** (k + 1)), S @ x / 3)],
        lambda x: [eq(s.sin(S) @ S @ x, S @ s.sin(S) @ x)],
    ],
    "inverses": [
        lambda A, x: [eq(A.I @ A @ x, x)],
        lambda A: [eq(A.I.T, A.T.I)],
        lambda A: [eq((A @ S).I, S.I @ A.I)],
        lambda a, b: [eq(a / b + 1, (a + b) / b)],
        lambda A: [eq(A @ Q.I, A @ Q.T), s.orthogonal(Q)],
        lambda a: [eq(p * a / p, a), p > 0],
    ],
    "determinants": [
        lambda A: [eq(det(A @ S), det(A) * det(S))],
        lambda A: [eq(det(A.T), det(A))],
        lambda a: [eq(det(a * S), a**n * det(S))],
        lambda a, b: [eq(det(s.block([[a, b], [p, t]])), a * t - b * p)],
    ],
    "blocks": [
        lambda A, X, x, Y: [eq(s.block([[A, X]]) @ s.block([[x], [Y.T @ x]]), A @ x + X @ Y.T @ x)],
        lambda A, X, Y: [eq(s.block([[A, X], [Y.T, 0]]).T, s.block([[A.T, Y], [X.T, 0]]))],
        lambda x, a: [eq(norm(s.block([[x], [a]])) ** 2, x.T @ x + a**2)],
    ],
    "kronecker": [
        lambda A, X, Y: [eq(s.kron(A, X) @ s.kron(X, Y.T), s.kron(A @ X, X @ Y.T))],
        lambda A, X, Y: [eq(s.vec(A @ X @ Y.T), s.kron(Y, A) @ s.vec(X))],
        lambda X, Y: [eq(s.vec(X).T @ s.vec(Y), trace(X.T @ Y))],
        lambda x, y, X: [eq(s.kron(s.kron(x, X), y.T), s.kron(x, s.kron(X, y.T)))],
        lambda X: [eq(s.commutation(n, m) @ s.vec(X), s.vec(X.T))],
        lambda A: [eq(det(s.kron(A, S)), det(A) ** n * det(S) ** n)],
        lambda A: [eq(s.kron(A, Q).I, s.kron(A.I, Q.T)), s.orthogonal(Q)],
    ],
    "derivatives": [
        lambda A: [eq(d(w.T @ A @ w, w), (A + A.T) @ w)],
        lambda A: [eq(d(trace(A @ S), S), A.T)],
        lambda A: [eq(d(A @ w, w), A)],
        lambda X, y: [eq(d((y.T @ w) * (X.T @ w), w), (X.T @ w) @ y.T + (y.T @ w) * X.T)],
        lambda a, b: [eq(d(a * b, t), d(a, t) * b + a * d(b, t))],
        lambda a: [eq(d(a * log(p), p), a / p)],
        lambda x: [eq(d(w.T @ S @ w + x.T @ w, w), 2 * S @ w + x), s.symmetric(S)],
    ],
    "powers": [
        lambda A: [eq(A**2 @ A, A**3)],
        lambda x: [eq(S ** (k + 1) @ x, S @ (S**k @ x))],
        lambda A: [eq((A**k).T, A.T**k)],
        lambda a: [eq(a**-2 * a, 1 / a)],
    ],
    "functions": [
        lambda a, b: [eq(exp(a + b), exp(a) * exp(b))],
        lambda a: [eq(log(exp(a)), a)],
        lambda a: [eq(sqrt(a) ** 2, a)],
        lambda a: [eq(abs(a) ** 2, a * a)],
        lambda a: [eq(sqrt(p**2) * a, p * a), p >= 0],
    ],
    "entrywise": [
        lambda x: [eq(s.logistic(-x), s.ones(n) - s.logistic(x))],
        lambda X: [eq(s.softmax(X) @ s.ones(m), s.ones(n))],
        lambda x, a: [eq(s.softmax(x + a * s.ones(n)), s.softmax(x))],
        lambda x, y: [eq(exp(x + y), s.hadamard(exp(x), exp(y)))],
        lambda x, y: [eq(s.hadamard(s.hadamard_quotient(x, y), y), x)],
        lambda x, A: [eq(d(x.T @ s.tanh(A @ w), w), A.T @ (x - s.hadamard(x, s.hadamard_power(s.tanh(A @ w), 2))))],
        lambda x: [eq(d(s.log_sum_exp(w + x), w), s.softmax(w + x))],
        lambda x: [x[i] <= s.log_sum_exp(x)],
        lambda a: [s.logistic(a) < 1],
    ],
    "pseudoinverses": [
        lambda X: [eq(X @ s.pinv(X) @ X, X)],
        lambda X: [eq(s.pinv(X.T @ X) @ X.T, s.pinv(X))],
        lambda X, a: [eq(s.pinv(a * X), s.pinv(X) / a)],
        lambda X: [eq(s.pinv(Q @ X), s.pinv(X) @ Q.T), s.orthogonal(Q)],
        lambda X: [eq(s.rank(X @ X.T), s.rank(X))],
        lambda A, X: [s.rank(A @ X) <= s.minimum(s.rank(A), s.rank(X))],
        lambda X, Y: [s.rank(X + Y) <= s.rank(X) + s.rank(Y)],
        lambda A: [eq(A @ s.adjugate(A), det(A) * one)],
    ],
    "spectra": [
        lambda X, x: [norm(X.T @ x) <= norm(X, 2) * norm(x)],
        lambda X, Y: [norm(X + Y, "inf") <= norm(X, "inf") + norm(Y, "inf")],
        lambda A, X: [norm(A @ X, 1) <= norm(A, 1) * norm(X, 1)],
        lambda X: [norm(X, "max") <= norm(X, 2)],
        lambda X: [norm(X) <= norm(X, "nuc")],
        lambda A, x: [s.smallest_singular_value(A) * norm(x) <= norm(A @ x)],
        lambda x: [x.T @ S @ x <= s.largest_eigenvalue(S) * (x.T @ x), s.symmetric(S)],
        lambda X: [s.smallest_eigenvalue(X.T @ X) >= 0],
        lambda a: [eq(s.eigenvalues(S + a * one)[i], s.eigenvalues(S)[i] + a), s.symmetric(S)],
        lambda A: [eq(sum_over(i, s.singular_values(A)[i] ** 2), norm(A) ** 2)],
    ],
    "inequalities": [
        lambda a, b: [2 * a * b <= a**2 + b**2],
        lambda x: [x.T @ x >= 0],
        lambda a: [a**2 + 1 > 0],
        lambda a: [p * exp(a) > 0, p > 0],
        lambda a: [a + p >= a, p >= 0],
        lambda x: [x.T @ P @ x >= 0, s.positive_semidefinite(P)],
        lambda A: [s.symmetric(A + A.T)],
    ],
    "complex": [
        lambda A, x: [eq((A @ x).H, x.H @ A.H)],
        lambda a, b: [eq(s.conj(a * b), s.conj(a) * s.conj(b))],
        lambda x: [eq(x.H @ x, norm(x) ** 2)],
        lambda a: [eq(a + s.conj(a), 2 * s.re(a))],
        lambda A: [eq((A + Z).H.I, (A + Z).I.H)],
        lambda A: [eq(det(A.H @ Z), s.conj(det(A)) * det(Z))],
        lambda A, x: [(Z @ x).H @ A.H @ A @ Z @ x >= 0],
        lambda A: [s.positive_semidefinite(A @ Z @ Z.H @ A.H)],
        lambda A: [s.hermitian(A @ Z + Z.H @ A.H)],
        lambda x, y: [2 * s.re(x.H @ Z @ y) <= norm(x) ** 2 + norm(Z @ y) ** 2],
        lambda A: [eq(norm(A @ Z) ** 2, s.re(trace(Z.H @ A.H @ A @ Z)))],
        lambda A: [eq(d(trace(A @ Z @ Z.H), s.conj(Z)), A @ Z)],
        lambda A: [eq(d(trace(A @ Z.I), Z), -(Z.I @ A @ Z.I).T)],
        lambda A: [eq((A @ Z) ** (k + 1), A @ Z @ (A @ Z) ** k)],
    ],
}
SHAPES = dict.fromkeys("ABC", (n, n)) | dict.fromkeys("XY", (n, m)) | dict.fromkeys("xy", (n, ONE))
DEPTHS = (0, 0, 0, 1, 1, 2)
_CONFUSED = {"le": "lt", "ge": "gt", "lt": "gt", "gt": "lt", "adjoint": "transpose", "re": "im", "trace": "det"}
_CONFUSED |= {"sin": "cos", "hadamard": "mul", "add": "hadamard", "positive_semidefinite": "symmetric"}


def _spoiled(rng, term):
    """One small edit at the root, which may not fit."""
    edits = [lambda: make(_CONFUSED.get(term.op, term.op), term.args, term.data)]
    if term.op in ("transpose", "neg", "inverse", "conj", "abs", "sqrt", "mul", "add"):
        edits += [lambda: term.args[0], lambda: rebuild(term, term.args[::-1])]
    if term.op == "index":
        edits += [lambda: j if term is i else i]
    elif not term.is_formula:
        edits += [lambda: term.T, lambda: -term, lambda: 2 * term, lambda: term + s.ones(*term.shape)]
    return rng.choice(edits)()


def _slipped(rng, term):
    places = [] if term.is_symbol else range(BINDERS.get(term.op, 0), 1 if term.op == "named" else len(term.args))
    if not places or rng.random() < (0.15 if term.is_formula else 0.4):
        return _spoiled(rng, term)
    args, place = list(term.args), rng.choice(places)
    args[place] = _slipped(rng, args[place])
    return rebuild(term, tuple(args))


def random_claim(rng, is_true):
    """The family, the claim and its hypotheses. One that is not `is_true` is one slip away, and may still be true."""
    family = rng.choice(list(FAMILIES))
    while True:
        template = rng.choice(FAMILIES[family])
        other = "complex" if family == "complex" else rng.choice([kind for kind in KINDS if kind != "complex"])
        term = Terms(rng, (rng.choice(POLYNOMIAL), other))
        names = template.__code__.co_varnames[: template.__code__.co_argcount]
        try:
            claim, *given = template(*(term(*SHAPES.get(name, ()), depth=rng.choice(DEPTHS)) for name in names))
            if is_true:
                return family, claim, given
            if given and rng.random() < 0.4:
                return family, claim, []
            if (slip := _slipped(rng, claim)) is not claim:
                return family, slip, given
        except s.SymeigError:  # the slip does not fit the shapes
            continue

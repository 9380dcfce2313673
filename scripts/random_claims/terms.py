"""Random well-shaped terms over a small stock of symbols."""

import symeig as s
from symeig.core.counts import factors, linear, product
from symeig.core.term import ONE, SCALAR

n, m = s.sizes("n m")
k = s.natural("k")
POLYNOMIAL = ("algebra", "entries")
KINDS = (*POLYNOMIAL, "positions", "quotients", "powers", "blocks", "functions", "derivatives", "complex", "unknowns")
KINDS += ("entrywise",)
KINDS += ("spectra",)
KINDS += ("kronecker", "windows")
NAMES = {(n, n): "ABC", (n, m): "XY", (m, m): "MN", (n, ONE): "xy", (m, ONE): "uv", SCALAR: "abt"}


class Terms:
    """Terms whose operators are of the given kinds, and whose inner lengths are among `lengths`."""

    def __init__(self, rng, kinds=KINDS, lengths=(n, n, m, ONE)):
        self.rng, self.kinds, self.lengths = rng, kinds, lengths
        self.indices = []  # those that are bound around the term being built

    def symbol(self, rows, columns):
        if (rows, columns) not in NAMES and (columns, rows) in NAMES:
            return self.symbol(columns, rows).T
        names = NAMES.get((rows, columns)) or [f"{name}[{rows},{columns}]" for name in "GH"]
        return s.matrix(self.rng.choice(names), rows, columns)

    def length(self):
        return self.rng.choice(self.lengths)

    def __call__(self, rows=ONE, columns=ONE, depth=1):
        if depth <= 0:
            if self.indices and ONE in (rows, columns) and self.rng.random() < 0.7:
                return self._indexed(rows, columns, self.rng.choice(self.indices))
            return self.symbol(rows, columns)
        rng = self.rng

        def part(r=rows, c=columns):
            return self(r, c, depth - rng.choice((1, 1, 2)))

        options = getattr(self, "_" + rng.choice(self.kinds))(rows, columns, part)
        fitting = [build for applies, build in options if applies]
        return rng.choice(fitting)() if fitting else part()

    def _indexed(self, rows, columns, i):
        if rows is not ONE or columns is not ONE:
            return self.symbol(i.args[0], columns)[i, :] if rows is ONE else self.symbol(rows, i.args[0])[:, i]
        j = self.rng.choice([None, *self.indices])
        return self.symbol(i.args[0], ONE)[i] if j is None else self.symbol(i.args[0], j.args[0])[i, j]

    def binding(self, length, build):
        """`build` of a new index. Names repeat, so that inner indices shadow outer ones."""
        self.indices.append(i := s.index(self.rng.choice("ijl"), length))
        term = build(i)
        self.indices.pop()
        return term

    def real(self, term):
        return self.rng.choice((s.re, s.im))(term) if term.is_complex else term

    def _algebra(self, r, c, part):
        q, is_scalar = self.length(), (r, c) == SCALAR
        return [
            (True, lambda: part() + part()),
            (True, lambda: part() - part()),
            (True, lambda: part(r, q) @ part(q, c)),
            (True, lambda: part(r, c) @ part(c, c)),
            (True, lambda: part(c, r).T),
            (True, lambda: self.rng.choice((2, -1, s.HALF, part(*SCALAR))) * part()),
            (r is c, lambda: part() + s.identity(r)),
            (is_scalar, lambda: s.trace(part(q, q))),
            (is_scalar, lambda: s.dot(self.real(part(q, ONE)), self.real(part(q, ONE)))),
            (is_scalar, lambda: s.norm(part(q, self.length())) ** 2),
        ]

    def _entries(self, r, c, part):
        q, scalar = self.length(), lambda: part(*SCALAR)
        pairs = [(i, j) for i in self.indices for j in self.indices if i.args == j.args]

        def table(i):
            j = s.index("q", c)
            self.indices.append(j)
            return s.from_entries((i, j), (scalar(), self.indices.pop())[0])

        return [
            (True, lambda: self.binding(q, lambda i: s.sum_over(i, part()))),
            (True, lambda: self.binding(q, lambda i: s.sum_over(i, part(r, q)[:, i] @ part(q, c)[i, :]))),
            (True, lambda: self.binding(r, table)),
            (True, lambda: s.hadamard(part(), part())),
            (True, lambda: part(r, q) @ s.ones(q, c)),
            (r is c, lambda: s.diag(part(r, ONE))),
            (pairs, lambda: s.delta(*self.rng.choice(pairs)) * part()),
        ]

    def _positions(self, r, c, part):
        q, rng = self.length(), self.rng
        anywhere = [0, q - 1, k, *self.indices, *(i + 1 for i in self.indices), *(q - 1 - i for i in self.indices)]
        return [
            (r is ONE, lambda: part(q, c)[rng.choice(anywhere[:2] if q is ONE else anywhere), :]),
            (True, lambda: s.delta(rng.choice(anywhere), rng.choice(anywhere)) * part()),
            (True, lambda: rng.choice(anywhere) * part()),
            (True, lambda: self.binding(rng.choice((k, k + 1)), lambda i: s.sum_over(i, i * self.symbol(r, c)))),
            (True, lambda: s.zeros(r, c) + part()),
        ]

    def _quotients(self, r, c, part):
        q = self.length()
        return [
            (True, lambda: part() / part(*SCALAR)),
            (True, lambda: self.real(part(r, r)).I @ part()),
            (r is c, lambda: self.real(part()).I),
            ((r, c) == SCALAR, lambda: s.det(self.real(part(q, q)))),
        ]

    def _powers(self, r, c, part):
        return [
            (r is c, lambda: self.real(part()) ** self.rng.choice((0, 2, 3, -1, -2, k, k + 1))),
            ((r, c) == SCALAR, lambda: self.binding(self.length(), lambda i: s.product_over(i, self.real(part())))),
        ]

    def _blocks(self, r, c, part):
        return [
            (True, lambda: s.block([[part(r, n), part(r, m)]]) @ s.block([[part(n, c)], [part(m, c)]])),
            (r is n, lambda: s.block([[part()], [part(m, c)]])[:n, :]),
            (r is m, lambda: s.block([[part(n, c)], [part()]])[n:, :]),
            ((r, c) == SCALAR, lambda: s.det(self.real(s.block([[part(), part()], [part(), part()]])))),
        ]

    def _windows(self, r, c, part):
        rng = self.rng
        q = rng.choice([length for length in (*self.lengths, n) if length.symbols or length.data > 2])
        outer = [i for i in self.indices if i.args[0] is q]
        spans = [(0, q - 1), (1, q - 1), (1, q - 2), (0, k), (0, q)]
        spans += [span for i in outer for span in [(0, i), (0, i + 1), (i, q - i), (i + 1, q - 1 - i)] * 2]
        start, length = rng.choice(spans)
        j = s.index("w", length)

        def entry(matrix):
            return matrix[rng.choice([j + start, j + start, q - 1 - j, j, *outer]), rng.choice([0, j + start])]

        return [
            (True, lambda: s.sum_over(j, entry(self.symbol(q, q)) * (entry(self.symbol(q, q)) + j) * part())),
            (True, lambda: s.sum_over(j, self.binding(j + 1, lambda i: s.sum_over(i, i * self.symbol(r, c))))),
            (not outer, lambda: self.binding(q, lambda i: s.sum_over(i, part()))),
            (self.indices, lambda: s.factorial(rng.choice(self.indices)) * part()),
        ]

    def _halves(self, length):
        """Two lengths with this product, in either order."""
        sizes = factors(length) if linear(length) == {length: 1} else [length]
        self.rng.shuffle(sizes)
        cut = self.rng.randint(0, len(sizes)) if len(sizes) < 2 else self.rng.randint(1, len(sizes) - 1)
        return product(*sizes[:cut]), product(*sizes[cut:])

    def _kronecker(self, r, c, part):
        inner = product(self.length(), self.length())

        def paired(rows, columns):
            return s.kron(*map(part, self._halves(rows), self._halves(columns)))

        return [
            (True, lambda: paired(r, c)),
            (True, lambda: paired(r, inner) @ paired(inner, c)),
            (True, lambda: part(r, inner) @ paired(inner, c)),
            (True, lambda: part(r, inner) @ s.commutation(*self._halves(inner)) @ paired(inner, c)),
            (True, lambda: s.trace(paired(inner, inner) @ part(inner, inner)) * part()),
            (True, lambda: s.unvec(part(product(r, c), ONE), r, c)),
            (c is ONE, lambda: s.vec(part(*self._halves(r)))),
        ]

    def _functions(self, r, c, part):
        rng, is_scalar = self.rng, (r, c) == SCALAR
        extreme = rng.choice((s.max_over, s.min_over))
        return [
            (
                is_scalar,
                lambda: rng.choice((s.exp, s.log, s.sqrt, s.sin, s.cos, s.sinh, s.cosh, s.arctan, abs))(
                    self.real(part())
                ),
            ),
            (is_scalar, lambda: s.norm(part(self.length(), ONE))),
            (is_scalar, lambda: self.binding(self.length(), lambda i: extreme(i, self.real(part())))),
            (is_scalar, lambda: s.PI * part()),
            (r is c and rng.random() < 0.2, lambda: s.exp(self.real(part()))),
            (not is_scalar, lambda: rng.choice((s.exp, s.sin, abs))(self.real(part(*SCALAR))) * part()),
        ]

    def _entrywise(self, r, c, part):
        def real(*shape):
            return self.real(part(*shape))

        functions = (s.exp, s.log, s.sin, abs, s.tanh, s.logistic, lambda t: t * real(*SCALAR), lambda t: t**-2)
        return [
            (True, lambda: s.entrywise(self.rng.choice(functions), real())),
            (True, lambda: s.hadamard_quotient(real(), real())),
            (True, lambda: s.softmax(real())),
            ((r, c) == SCALAR, lambda: s.log_sum_exp(real(self.length(), self.length()))),
        ]

    def _spectra(self, r, c, part):
        rng, q = self.rng, self.length()

        def real(*shape):
            return self.real(part(*shape))

        def symmetric(side):
            return (square := real(side, side)) + square.T

        measures = [s.rank, s.largest_singular_value, s.smallest_singular_value]
        measures += [lambda X, order=order: s.norm(X, order) for order in (1, 2, "inf", "max", "nuc")]
        return [
            (True, lambda: s.pinv(real(c, r))),
            (True, lambda: s.pinv(real(q, r)) @ part(q, c)),
            (True, lambda: rng.choice(measures)(real(q, self.length())) * part()),
            (True, lambda: rng.choice((s.largest_eigenvalue, s.smallest_eigenvalue))(symmetric(q)) * part()),
            (True, lambda: rng.choice((s.maximum, s.minimum))(real(*SCALAR), real(*SCALAR)) * part()),
            (r is c, lambda: s.adjugate(real())),
            (c is ONE, lambda: rng.choice((s.eigenvalues(symmetric(r)), s.singular_values(real(q, r))))),
        ]

    def _derivatives(self, r, c, part):
        variable = self.symbol(r, c)
        return [
            (True, lambda: s.derivative(part(), self.symbol(*SCALAR))),
            (variable.is_symbol, lambda: s.derivative(part(*SCALAR), variable)),
            (ONE not in (r, c), lambda: s.derivative(part(r, ONE), self.symbol(c, ONE))),
        ]

    def _complex(self, r, c, part):
        return [
            (True, lambda: part() + s.IMAGINARY_UNIT * part()),
            (True, lambda: s.scalar("z", complex=True) * part()),
            (True, lambda: s.conj(part())),
            (True, lambda: part(c, r).H),
        ]

    def _unknowns(self, r, c, part):
        function = s.function(f"f[{r},{c}]", s.scalar("t"), rows=r, columns=c)
        return [(True, lambda: function(self.real(part(*SCALAR)))), (True, lambda: s.named("F", part()))]

"""Random values for the symbols of some terms. Zeros, ties and sizes of 1 are common, since faults hide there."""

from fractions import Fraction

from scripts.random_claims import values as v
from scripts.random_claims.oracle import Oracle, Undefined
from symeig.core.term import free_symbols

ENTRIES = (0, 0, 1, 1, -1, 2, -2, 3, -3, Fraction(1, 2), Fraction(-2, 3))


def draw(rng, rows, columns, kind=None):
    """A matrix that has the property `kind`, or is likely to."""
    a = v.table(rows, columns, lambda *_: rng.choice(ENTRIES))
    match kind:
        case "symmetric":
            return a + a.T
        case "skew_symmetric":
            return a - a.T
        case "diagonal":
            return a * v.eye(rows)
        case "positive_semidefinite":
            return a.T @ a
        case "positive_definite":
            return a.T @ a + v.eye(rows)
        case "orthogonal" | "unit":
            skew = draw(rng, rows, rows, "skew_symmetric")
            turn = v.eliminated(v.eye(rows) + skew)[1] @ (v.eye(rows) - skew)
            return (turn * v.table(1, rows, lambda *_: rng.choice((1, -1))))[:, :columns]
        case "nonnegative" | "ge":
            return abs(a)
        case "positive" | "gt":
            return abs(a) + Fraction(1, 3)
    return a


def _polynomial(rng, shape):
    coefficients = [draw(rng, *shape) for _ in range(4)]

    def function(*arguments):
        x = sum((k + 1) * entry for k, entry in enumerate(entry for a in arguments for entry in a.flat))
        return sum(coefficient * x**k for k, coefficient in enumerate(coefficients))

    return function


def random_point(rng, terms, given=(), largest=3):
    """Values for all free symbols, built to meet those of `given` that are a property or a definition of a symbol."""
    oracle, point = Oracle(), {}
    kinds = {formula.args[0]: formula.op for formula in given if formula.args}
    for symbol in sorted(free_symbols(*terms, *given), key=lambda symbol: symbol.depth):
        match symbol.op:
            case "size" | "natural":
                point[symbol] = v.array([[rng.randint(symbol.op == "size", largest)]])
            case "index":
                if (length := oracle.count(symbol.args[0], point)) < 1:
                    raise Undefined
                point[symbol] = v.array([[rng.randrange(length)]])
            case "function":
                point[symbol] = _polynomial(rng, oracle.shape(symbol, point))
            case _:
                point[symbol] = draw(rng, *oracle.shape(symbol, point), kinds.get(symbol))
    for formula in given:
        if formula.op == "eq" and formula.args[0].op == "real":
            point[formula.args[0]] = oracle.value(formula.args[1], point)
    return point

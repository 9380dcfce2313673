"""Identities of complex matrices, with each symbol and its conjugate as two unrelated real symbols. It is trusted.

Let every real symbol take complex values, and let a ≤ b mean that b − a is real and not negative. The rules of logic,
the normal forms of the analytic operators and the `FIELD_LAWS` all stay true, and so does what is proved from them
alone. Now give each new symbol the value that it stands for: the translation then says what the formula says.
"""

from functools import cache

from symeig.core.building import IMAGINARY_UNIT, ZERO, multiply, trace
from symeig.core.counts import linear
from symeig.core.definitions import norm_argument, unfold
from symeig.core.errors import Unsupported
from symeig.core.formulas import conjunction, eq, implies
from symeig.core.signatures import CONNECTIVES, RELATIONS, SIGNATURES
from symeig.core.substitution import rebuild
from symeig.core.symbols import fresh, function, matrix
from symeig.core.term import Formula, Term, free_symbols, subterms

_STATEMENTS = RELATIONS | CONNECTIVES | {"false", "invertible", "symmetric", "skew_symmetric", "diagonal"}


class Conjugates:
    """The translation of terms and formulas in the symbols of `roots`."""

    def __init__(self, *roots: Term) -> None:
        self._taken = {term for term in subterms(*roots) if term.is_symbol}
        self.meanings: dict[Term, tuple[Term, bool]] = {}  # of each new symbol: a term, and whether it is conjugated
        self._names: dict[tuple[Term, bool], Term] = {}
        self._pairs: dict[Term, Term] = {}  # the complex symbol of which a real one is a part
        self.unit = self._name(IMAGINARY_UNIT, False)
        for term in subterms(*roots):
            is_pair = term.op == "complex" and len({part for part in term.args if part.op == "real"}) == 2
            if is_pair and self._pairs.keys().isdisjoint(term.args):
                self._pairs |= dict.fromkeys(term.args, term)
        self.of = cache(self._of)

    def _name(self, term: Term, is_conjugated: bool) -> Term:
        """What is not looked into is a new symbol, or a function of its indices, which may be bound."""
        if (key := (term, is_conjugated and term.is_complex)) not in self._names:
            name, indices = f"◦z{len(self._names)}", [s for s in free_symbols(term) if s.op == "index"]
            shaped = function(name, *indices, rows=term.rows, columns=term.columns) if indices else None
            self._taken.add(symbol := fresh(shaped or matrix(name, *term.shape), self._taken))
            self._names[key], self.meanings[symbol] = symbol(*indices) if indices else symbol, key
        return self._names[key]

    def _part(self, whole: Term, is_imaginary: bool) -> Term:
        plain, conjugated = self.of(whole, False), self.of(whole, True)
        return self.unit * (conjugated - plain) / 2 if is_imaginary else (plain + conjugated) / 2

    def _of(self, term: Term, bar: bool) -> Term:
        """The term or, with `bar`, its conjugate. A formula is as true with all its terms conjugated."""
        of = self.of
        match term.op, term.args:
            case "real", _:
                return self._part(pair, term is pair.args[1]) if (pair := self._pairs.get(term)) else term
            case "named", (meaning, *_):
                return of(meaning, bar)
            case "complex", (real, imaginary):
                if self._pairs.get(real) is term:
                    return self._name(term, bar)
                turned = multiply(-self.unit if bar else self.unit, of(imaginary, bar))
                return turned if real is ZERO else of(real, bar) + turned
            case "conj" | "adjoint", (inner,):
                return of(inner, not bar) if term.op == "conj" else of(inner, not bar).T
            case "re" | "im", (inner,) if inner.is_complex:
                return self._part(inner, term.op == "im")
            case "power", (_, exponent) if linear(exponent) is None:
                return self._name(term, bar)
        if linear(term) is not None or term.op in ("number", "zeros", "ones", "identity", "delta"):
            return term
        if (whole := norm_argument(term)) is not None:
            return trace(multiply(of(whole, not bar).T, of(whole, bar)))
        if term.op not in _STATEMENTS and (unfolded := unfold(term)) is not None:
            return of(unfolded, bar)
        is_over_indices = term.op in ("forall", "exists") and term.args[0].op == "index"
        if term.op in _STATEMENTS or is_over_indices or SIGNATURES[term.op].is_analytic:
            return rebuild(term, tuple(of(arg, bar) for arg in term.args))
        if term.is_formula:
            raise Unsupported(f"`{term}` is no matter of algebra")
        return self._name(term, bar)


def with_conjugates(formula: Formula) -> Formula:
    """Each premise comes with its conjugate, and with i² = −1 if the unit occurs."""
    twins = Conjugates(formula)
    premises, goal = (formula.args[:1], formula.args[1]) if formula.op == "implies" else ((), formula)
    known = [twins.of(premise, bar) for premise in premises for bar in (False, True)]
    wanted = twins.of(goal, False)
    known += [eq(twins.unit * twins.unit, -1)] * any(twins.unit in each.symbols for each in (*known, wanted))
    return implies(conjunction(list(dict.fromkeys(known))), wanted) if known else wanted

"""Matrix products written out as sums over entries, in the order in which they were written."""

from collections.abc import Iterator
from itertools import count

from symeig.compute.tidying import tidied
from symeig.core.building import ZERO, delta, from_entries, multiply, node, sum_over
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild, substitute
from symeig.core.symbols import index
from symeig.core.term import ONE, Term, subterms
from symeig.kernel.calculus import worked_out
from symeig.operators.roots.meaning import sqrt

_WHOLE = ("named", "apply", "derivative", "delta", "below")


class _Spelling:
    """One scope of a formula, which knows the names of indices that are taken there."""

    def __init__(self, taken: frozenset[str]) -> None:
        self.taken = taken

    def _names(self) -> Iterator[str]:
        return (name for primes in count() for letter in "ijkl" if (name := letter + "'" * primes) not in self.taken)

    def indices(self, *lengths: Term) -> tuple["_Spelling", list[Term]]:
        """An inner scope, and in it a position along each length. One of length 1 needs no index."""
        names = self._names()
        positions = [ZERO if length is ONE else index(next(names), length) for length in lengths]
        return _Spelling(self.taken.union(p.name for p in positions if p.is_symbol)), positions

    def _product(self, factors: tuple[Term, ...], i: Term, j: Term) -> Term:
        matrices = [factor for factor in factors if not factor.is_scalar]
        inner, links = self.indices(*(factor.columns for factor in matrices[:-1]))
        stops = [i, *links, j]
        entries = [inner.entry(factor, stops[k], stops[k + 1]) for k, factor in enumerate(matrices)]
        scalars = [self.entry(factor) for factor in factors if factor.is_scalar]
        summed = _summed(links, multiply(*(entry for entry in entries if entry is not ONE)))
        return multiply(*scalars, *([summed] if summed is not ONE else []))

    def _sum_of_squares(self, term: Term) -> Term:
        inner, place = self.indices(*term.shape)
        entry = inner.entry(term, *place)
        return _summed(place, (abs(entry) if entry.is_complex else entry) ** 2)

    def entry(self, term: Term, i: Term = ZERO, j: Term = ZERO) -> Term:
        args = term.args
        match term.op:
            case "add" | "neg" | "conj":
                return node(term.op, *(self.entry(arg, i, j) for arg in args))
            case "mul":
                return self._product(args, i, j)
            case "transpose":
                return self.entry(args[0], j, i)
            case "adjoint":
                return node("conj", self.entry(args[0], j, i))
            case "identity":
                return delta(i, j)
            case "diag":
                return self.entry(args[0], i) * delta(i, j)
            case "ones" | "zeros":
                return ONE if term.op == "ones" else ZERO
            case "part":
                top, left = (a if b is ZERO else b if a is ZERO else a + b for a, b in ((args[1], i), (args[3], j)))
                return self.entry(args[0], top, left)
            case "trace":
                inner, (k,) = self.indices(args[0].rows)
                return _summed([k], inner.entry(args[0], k, k))
            case "dot":
                inner, place = self.indices(*args[0].shape)
                return _summed(place, multiply(*(inner.entry(arg, *place) for arg in args)))
            case "norm":
                return sqrt(self._sum_of_squares(args[0]))
            case "power" if args[0].op == "norm" and args[1].data == 2:
                return self._sum_of_squares(args[0].args[0])
            case "power" if not term.is_scalar and args[1].op == "number" and args[1].data in (2, 3, 4):
                return self._product((args[0],) * int(args[1].data), i, j)
            case "div":
                return self.entry(args[0], i, j) / self.entry(args[1])
            case "hadamard_quotient":
                return self.entry(args[0], i, j) / self.entry(args[1], i, j)
            case "entrywise":
                return substitute(args[1], {args[0]: self.entry(args[2], i, j)})
            case "sum":
                return sum_over(args[0], self.entry(args[1], i, j))
            case op if SIGNATURES[op].is_product and all(arg.shape == term.shape for arg in args):
                return multiply(*(self.entry(arg, i, j) for arg in args))
            case op if (
                term.is_scalar and op not in _WHOLE and not term.is_symbol and all(arg.is_scalar for arg in args)
            ):
                return rebuild(term, tuple(map(self.entry, args)))
        return term if term.is_scalar else term[i, j]


def _summed(positions: list[Term], body: Term) -> Term:
    return sum_over([position for position in positions if position.is_symbol], body)


def by_entries(term: Term) -> Term:
    if worked_out(term)[0] is not term:
        term = tidied(term, ())
    scope = _Spelling(frozenset(part.name for part in subterms(term) if part.is_symbol))
    inner, (i, j) = scope.indices(*term.shape)
    entry = inner.entry(term, i, j)
    if i is ZERO:
        return entry if j is ZERO else from_entries(j, entry).T
    return from_entries(i if j is ZERO else (i, j), entry)

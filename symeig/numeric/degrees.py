"""How a term depends on its symbols, seen through the definitions of those that have one."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from symeig.core.counts import constant, is_natural
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import Lambda
from symeig.core.term import Term, free_symbols, subterms
from symeig.numeric.evaluation import NUMBERS, Point, Rule

NONLINEAR = 99  # the degree of anything that is no polynomial
_LINEAR_STATEMENTS = frozenset({"eq", "symmetric", "skew_symmetric", "diagonal", "forall", "implies", "and"})


def inputs(meaning: object) -> tuple[Term, ...]:
    """The symbols that a definition mentions."""
    if type(meaning) is Lambda:
        return _symbols_but(meaning.parameters, meaning.body)
    return _symbols_but((), *[meaning] if type(meaning) is Term else meaning.terms if isinstance(meaning, Rule) else [])


@lru_cache(maxsize=4096)
def _symbols_but(parameters: tuple[Term, ...], *terms: Term) -> tuple[Term, ...]:
    return tuple(symbol for symbol in free_symbols(*terms) if symbol not in parameters)


def closure(symbols: Collection[Term], neighbours: Callable[[Term], Iterable[Term]]) -> list[Term]:
    found = list(seen := dict.fromkeys(symbols))
    for symbol in found:
        for other in neighbours(symbol):
            if other not in seen:
                seen[other] = None
                found.append(other)
    return found


def reach(symbols: Collection[Term], definitions: Point) -> list[Term]:
    """These symbols, and all that their definitions lead to."""
    return closure(symbols, lambda symbol: inputs(definitions[symbol]) if symbol in definitions else ())


def is_root_of_squares(term: Term) -> bool:
    return not term.is_symbol and NUMBERS[term.op].is_root_of_squares


class _Degrees(dict[Term, int]):
    def __init__(self, unknowns: Collection[Term], definitions: Point) -> None:
        self._unknowns, self._definitions, self._moving = unknowns, definitions, {*unknowns, *definitions}

    def __missing__(self, term: Term) -> int:
        found = self[term] = 0 if self._moving.isdisjoint(term.symbols) else min(NONLINEAR, self._of(term))
        return found

    def _of(self, term: Term) -> int:
        unknowns, definitions = self._unknowns, self._definitions
        if term.is_symbol:
            meaning = definitions.get(term)
            if meaning is None or type(meaning) is Term:
                return int(term in unknowns) if meaning is None else self[meaning]
            moving = [symbol for symbol in reach([term], definitions) if symbol in unknowns]
            are_starts = isinstance(meaning, Rule) and set(moving) <= set(meaning.starts)
            return 0 if not moving else 1 if are_starts else NONLINEAR
        degrees = [self[arg] for arg in term.args]
        if not any(degrees):
            return 0
        match term.op:
            case "named":
                return degrees[0]
            case "div" | "apply" if not any(degrees[1:]):
                return degrees[0]
            case "orthogonal" | "unit":
                return 2 * degrees[0]
            case "power" if (exponent := constant(term.args[1]) or 0) > 0:
                is_smooth = is_root_of_squares(base := term.args[0]) and exponent % 2 == 0
                return exponent * self[base.args[0] if is_smooth else base]
            case "derivative":
                variable, body, _ = term.args
                fixed = degree(body, [u for u in unknowns if u is not variable], definitions)
                if not degrees[2]:
                    return fixed
                own = degree(body, [variable], definitions)
                return NONLINEAR if own == NONLINEAR else fixed + max(0, own - 1) * degrees[2]
            case op if SIGNATURES[op].linear or op in _LINEAR_STATEMENTS:
                return max(degrees)
            case op if SIGNATURES[op].is_product:
                return sum(degrees)
        return NONLINEAR


def degree(root: Term, unknowns: Collection[Term], definitions: Point) -> int:
    """The degree in all the unknowns together, or more."""
    return _Degrees(unknowns, definitions)[root]


def is_entire(body: Term, variable: Term, definitions: Point) -> bool:
    """Whether the term is plainly smooth in the variable, everywhere."""
    for term in subterms(body):
        if variable not in term.symbols:
            continue
        if term.op == "apply":
            meaning = definitions.get(term.args[0])
            if not isinstance(meaning, Lambda):
                return False
            if not all(is_entire(meaning.body, p, definitions) for p in meaning.parameters if p.op == "real"):
                return False
        if term.op == "derivative" and not is_entire(term.args[1], term.args[0], definitions):
            return False
        signature = SIGNATURES[term.op]
        is_polynomial = signature.linear or signature.is_product or (term.op == "power" and is_natural(term.args[1]))
        if not (
            is_polynomial or NUMBERS[term.op].is_entire or (term.op == "div" and variable not in term.args[1].symbols)
        ):
            return False
    return True

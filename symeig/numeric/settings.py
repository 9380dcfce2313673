"""Values for sizes, naturals and free indices that meet what is assumed of them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice, product
from operator import or_
from random import Random

from symeig.core.building import literal, multiply, node
from symeig.core.counts import at_most, total
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.numeric.arithmetic import FLOATS, LIKELY
from symeig.numeric.evaluation import COUNTS, NUMBERS, Scope
from symeig.numeric.system import bare
from symeig.numeric.truth import truth

Setting = dict[Term, int]

# Sizes differ within a trial, and the first two come in both orders.
_TRIALS = {
    "size": ((3, 2, 4, 5), (2, 4, 3, 1), (4, 3, 1, 2), (1, 2, 3, 4), (3,), (5, 3, 2, 4), (2,), (1,)),
    "natural": ((2, 3, 1), (0, 2, 1), (4, 1, 0), (1, 0, 3), (3,), (1,), (2,), (0,)),
    "index": ((0, 1, 2), (1, 0, 0), (2, 2, 1), (0,), (1, 2, 0), (2, 0, 1), (0, 1), (0,)),
}
_FAR = {"size": (8, 11), "natural": (11, 40), "index": ()}
_REPAIRS = 300
_MOST_BOUNDS = 16  # on the rank of one sum


def counts_in(*terms: Term) -> list[Term]:
    return [symbol for symbol in free_symbols(*terms) if symbol.op in COUNTS]


@lru_cache(maxsize=4096)
def _rank_bounds(term: Term) -> tuple[Term, ...]:
    """Counts that the rank cannot exceed. Ranks add up in a sum, and the least of them bounds a product."""
    term = bare(term)
    found = list(term.shape)
    match term.op, term.args:
        case "neg" | "transpose" | "div", (inner, *_):
            found += _rank_bounds(inner)
        case "mul", (*rest, last):
            found += (bound for part in (multiply(*rest), last) if not part.is_scalar for bound in _rank_bounds(part))
        case "add", summands:
            found += (total(*bounds) for bounds in islice(product(*map(_rank_bounds, summands)), _MOST_BOUNDS))
        case "sum", (counter, body) if ONE in _rank_bounds(body):
            found.append(counter.args[0])
    return tuple(dict.fromkeys(reversed(found)))


def _is_regular(term: Term) -> bool:
    """Whether it is the identity, or a plain multiple of it."""
    if term.op in ("neg", "mul"):
        return all(literal(factor) or _is_regular(factor) for factor in term.args)
    return term.op == "identity"


def _shows_full_rank(term: Term) -> bool:
    return term.op in NUMBERS and NUMBERS[term.op].shows_full_rank


def size_bounds(hypothesis: Formula) -> Iterator[Formula]:
    """What a matrix of full rank needs of the sizes that it is made from."""
    matrices = list(map(bare, hypothesis.args))
    match hypothesis.op, matrices:
        case "eq", sides if any(map(_is_regular, sides)):
            pass
        case "ne" | "gt", (side, other) if _shows_full_rank(side) and literal(other) == 0:
            matrices = [side.args[0]]
        case "eq", (side, other) if _shows_full_rank(side) and literal(other):
            matrices = [side.args[0]]
        case op, _ if op not in ("invertible", "positive_definite", "orthogonal", "full_rank"):
            return
    for matrix in matrices:
        sides = [matrix.rows] if matrix.rows is matrix.columns else list(matrix.shape)
        for bound in () if matrix.is_scalar else _rank_bounds(matrix):
            if not any(at_most(side, bound) for side in sides):
                yield reduce(or_, (node("le", side, bound) for side in sides))


@lru_cache(maxsize=4096)
def _settled(wish: tuple[tuple[Term, int], ...], rules: tuple[Formula, ...]) -> Setting | None:
    setting = dict.fromkeys(counts_in(*rules), 1) | dict(wish)
    ranges = [node("lt", index, index.args[0]) for index in setting if index.op == "index"]
    rng = Random(repr([value for _, value in wish]))
    for attempt in range(_REPAIRS):
        scope = Scope(FLOATS, setting)
        if (broken := next((rule for rule in (*ranges, *rules) if truth(scope, rule) < LIKELY), None)) is None:
            return setting
        if not (suspects := counts_in(broken)):
            break
        symbol = suspects[0] if broken in ranges and attempt % 4 < 3 else rng.choice(suspects)
        named = [int(t.data) + shift for t in subterms(broken) if t.op == "number" for shift in (-1, 0, 1)]
        values = [*range(5 + attempt // 15), *(value for value in named if value < 10**6)]
        setting[symbol] = rng.choice([value for value in values if value >= (symbol.op == "size")])
    return None


def settle(wish: Setting, rules: tuple[Formula, ...]) -> Setting | None:
    """The wish, changed where the rules demand it."""
    if not rules and all(symbol.op != "index" for symbol in wish):
        return wish
    return _settled(tuple(wish.items()), rules)


def _distinct(wishes: Iterator[Setting], rules: tuple[Formula, ...]) -> Iterator[Setting]:
    seen = []
    for wish in wishes:
        if (setting := settle(wish, rules)) is None:
            return
        if setting not in seen:
            seen.append(setting)
            yield setting


def trial_settings(counts: Sequence[Term], rules: tuple[Formula, ...]) -> Iterator[Setting]:
    """The settings for a spot-check, with some spare ones."""
    places = {symbol: [s for s in counts if s.op == symbol.op].index(symbol) for symbol in counts}
    for trial in range(len(_TRIALS["size"])):
        wish = {s: (values := _TRIALS[s.op][trial])[place % len(values)] for s, place in places.items()}
        if (setting := settle(wish, rules)) is None:
            return
        yield setting


def uniform(counts: Sequence[Term], level: int) -> Setting:
    return {s: level if s.op == "size" else level - 1 if s.op == "natural" else 0 for s in counts}


def search_settings(counts: Sequence[Term], rules: tuple[Formula, ...], thorough: bool) -> Iterator[Setting]:
    """The settings in which to look for a counterexample, likeliest first."""

    def wishes() -> Iterator[Setting]:
        yield from (uniform(counts, level) for level in (1, 2))
        yield from trial_settings(counts, rules)
        if thorough:
            yield from (uniform(counts, level) for level in (3, 4, 5, 6))
            yield from (uniform(counts, 1) | {s: far} for s in counts[:4] for far in _FAR[s.op])
            least = uniform(counts, 1)
            for steps in product(range(2), repeat=min(len(counts), 4)):
                yield least | {s: least[s] + step for s, step in zip(counts, steps, strict=False)}
            rng = Random(0)
            for spread in (3, 3, 4, 6) * 5:
                yield {symbol: least[symbol] + rng.randrange(spread) for symbol in counts}

    return _distinct(wishes(), rules)


def smaller_settings(setting: Setting, rules: tuple[Formula, ...]) -> Iterator[Setting]:
    """Settings below this one: all counts capped together, and then each lowered alone."""
    caps = (uniform(list(setting), level) for level in range(1, min(7, max(setting.values(), default=0) + 1)))
    wishes = [{s: min(value, cap[s]) for s, value in setting.items()} for cap in caps]
    wishes += [setting | {s: low} for s, value in setting.items() for low in range(s.op == "size", min(value, 12))]
    return (found for found in _distinct(iter(wishes), rules) if sum(found.values()) < sum(setting.values()))

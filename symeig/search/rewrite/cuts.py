"""Choosing how each length in a problem is cut into pieces."""

from collections.abc import Iterable
from functools import lru_cache

from symeig.core.counts import constant, difference, integer, is_natural, linear, product, total
from symeig.core.term import ONE, Shape, Term, subterms

CutList = tuple[tuple[Term, tuple[Term, ...]], ...]
MAX_ENTRIES = 12  # the largest fixed size that is written out entry by entry, unless the author did


@lru_cache(maxsize=4096)
def _wishes(root: Term) -> tuple[CutList, tuple[Term, ...], tuple[Shape, ...]]:
    """The cuts that a term asks for, its fixed lengths, and the pairs of lengths that it multiplies."""
    wanted: list[tuple[Term, tuple[Term, ...]]] = []
    ranges: list[tuple[Term, tuple[Term, ...]]] = []
    fixed: dict[Term, None] = {}
    pairs: list[Shape] = []
    for term in subterms(root):
        lengths = [*term.shape, *term.args[:1]] if term.op == "index" else term.shape
        fixed.update((length, None) for length in lengths if length.op == "number" and length.data > 1)
        if term.op == "block":
            width = term.data[1]
            wanted.append((term.rows, tuple(block.rows for block in term.args[::width])))
            wanted.append((term.columns, tuple(block.columns for block in term.args[:width])))
        elif term.op == "kronecker":
            pairs += zip(*(factor.shape for factor in term.args), strict=True)
        elif term.op == "vec":
            pairs.append((term.args[0].columns, term.args[0].rows))
        elif term.op == "part":
            whole, top, rows, left, columns = term.args
            for side, first, count in ((whole.rows, top, rows), (whole.columns, left, columns)):
                first, count = _swept(first) if count is ONE else (first, count)
                around = (total(first), total(count), difference(side, total(first, count)))
                if count is not ONE and all(map(_is_piece, around)):
                    wanted.append((side, tuple(piece for piece in around if constant(piece) != 0)))
        elif (
            len(term.bound) == 1
            and term.args[0].op == "index"
            and not term.is_formula
            and _is_piece(length := term.args[0].args[0])
        ):
            extra = (linear(length) or {}).get(ONE, 0)
            if 0 < extra <= MAX_ENTRIES and constant(length) is None:  # sets the last terms apart, for induction
                ranges.append((length, (difference(length, integer(extra)), *[ONE] * extra)))
    return (
        tuple(cut for cut in wanted + ranges if len(cut[1]) > 1),
        tuple(fixed),
        tuple(p for p in pairs if ONE not in p),
    )


def _swept(position: Term) -> tuple[Term, Term]:
    """The slice that a position such as k + i runs through, if that starts and ends at whole sizes."""
    indices = [symbol for symbol in position.symbols if symbol.op == "index"]
    if len(indices) == 1:
        span = difference(position, indices[0]), indices[0].args[0]
        if all(key.op == "size" for count in span for key in linear(count) or {}):
            return span
    return position, ONE


def _is_piece(length: Term) -> bool:
    return is_natural(length) and all(symbol.op != "index" for symbol in length.symbols)


def has_fixed_sizes(terms: Iterable[Term]) -> bool:
    return any(length.data <= MAX_ENTRIES for term in terms for length in _wishes(term)[1])


def cuts_for(terms: Iterable[Term], by_entries: bool = False) -> CutList:
    """Blocks are cut as they are written, and with `by_entries` small fixed sizes are cut into entries."""
    cuts: dict[Term, tuple[Term, ...]] = {}
    pairs: dict[Shape, None] = {}
    for term in terms:
        wanted, fixed, multiplied = _wishes(term)
        pairs |= dict.fromkeys(multiplied)
        singles = [length for length in fixed if by_entries and length.data <= MAX_ENTRIES]
        for length, pieces in wanted:
            if length.op == "number":
                singles += [piece for piece in (length, *pieces) if piece is not ONE]
            elif len(pieces) > len(cuts.get(length, ())):
                cuts[length] = pieces
        cuts.update((length, (ONE,) * int(length.data)) for length in singles)
    while any(_line_up(cuts, *pair) for pair in pairs):
        pass
    return tuple(cuts.items())


def _line_up(cuts: dict[Term, tuple[Term, ...]], outer: Term, inner: Term) -> bool:
    """Add one cut that a product of two lengths needs, if there is one. Its blocks are pairs of theirs."""
    whole = product(outer, inner)
    if cuts.keys().isdisjoint((outer, inner, whole)):
        return False
    if whole not in cuts and (outer in cuts or constant(outer) is None):
        if inner not in cuts or set(cuts.get(outer, ())) == {ONE}:
            cuts[whole] = tuple(product(a, b) for a in cuts[outer] for b in cuts.get(inner, (inner,)))
        return whole in cuts
    uncut = [n for n in (outer, inner)[: 1 + (constant(whole) is not None)] if n not in cuts and constant(n)]
    cuts.update((length, (ONE,) * int(length.data)) for length in uncut)
    return bool(uncut)

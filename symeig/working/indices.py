"""Entries, and sums over an index."""

from collections.abc import Iterable, Iterator
from itertools import count

from symeig.core.building import ZERO, add, delta, multiply, sum_over, zeros
from symeig.core.counts import constant, difference, integer, is_natural, total
from symeig.core.substitution import apart_from, renamed, substitute
from symeig.core.symbols import index
from symeig.core.term import ONE, Term, make, subterms
from symeig.working.blocks import from_grid, grid_of
from symeig.working.ring import AS_TRACE, as_trace, constants_outside, linear_law, transposed
from symeig.working.tables import ENTRIES, Rank, Setting, law
from symeig.working.words import is_inner_product, parts, without, word_of

_LONGEST_WRITTEN_OUT = 4  # of a sum with a fixed number of terms


def new_indices(lengths: Iterable[Term], *avoided: Term) -> list[Term]:
    """A position along each length. One of length 1 needs no index."""
    taken = {term.name for term in subterms(*avoided) if term.is_symbol}
    names = (name for primes in count() for letter in "ijklrs" if (name := letter + "'" * primes) not in taken)
    return [ZERO if length is ONE else index(next(names), length) for length in lengths]


def entry(term: Term, i: Term, j: Term) -> Term:
    return term if term.is_scalar else make("part", (term, i, ONE, j, ONE))


def _summed(positions: Iterable[Term], body: Term) -> Term:
    return sum_over([position for position in positions if position.is_symbol], body)


def picked(term: Term) -> Term | None:
    """The position of the 1 in a unit column or row."""
    inner = term.args[0] if term.op == "transpose" else term
    if inner.op == "part" and inner.args[0].op == "identity" and inner.shape == (inner.args[0].rows, ONE):
        return inner.args[3]
    return None


def _entry_of_letters(letters: tuple[Term, ...], i: Term, j: Term, setting: Setting) -> Term:
    """A diagonal matrix or a unit vector fixes the index beside it, so no sum runs over that."""
    free = (term for formula in setting.formulas for term in formula.symbols)
    stops = [i, *new_indices((letter.columns for letter in letters[:-1]), i, j, *letters, *free), j]
    summed, silent = set(stops[1:-1]) - {ZERO}, set()
    for k, letter in enumerate(letters):
        ends = stops[k : k + 2]
        if (position := picked(letter)) is not None:
            ends = [position, ends[letter.columns is not ONE]]
        if (position is not None or letter.op == "diag") and not summed.isdisjoint(ends):
            kept, gone = ends if ends[1] in summed else ends[::-1]
            stops, summed = [kept if stop is gone else stop for stop in stops], summed - {gone}
            silent.add(k)
    factors = (
        _plain_entry(x, *stops[k : k + 2]) if k not in silent else _plain_entry(x.args[0], stops[k], ZERO)
        for k, x in enumerate(letters)
        if k not in silent or x.op == "diag"
    )
    return _summed((stop for stop in dict.fromkeys(stops) if stop in summed), multiply(*factors))


def _plain_entry(term: Term, i: Term, j: Term) -> Term:
    """The entries that need no line of their own."""
    if term.op == "transpose":
        return _plain_entry(term.args[0], j, i)
    if (position := picked(term)) is not None:
        return delta(i, position)
    if term.op in ("ones", "zeros", "identity"):
        return delta(i, j) if term.op == "identity" else ONE if term.op == "ones" else ZERO
    return entry(term, i, j)


def _place(term: Term) -> tuple[Term, Term, Term]:
    return term.args[0], term.args[1], term.args[3]


@law("part", "take each entry | gather the entries", Rank.INWARD)
def _entry_by_entry(term: Term, _: Setting) -> Iterator[Term]:
    whole, i, j = _place(term)
    word = word_of(whole)
    if not term.is_scalar:
        return
    if whole.op == "add":
        yield add(*(entry(summand, i, j) for summand in whole.args))
    elif whole.op in ("mul", "neg") and word.scale is not ONE:
        yield multiply(word.scale, _plain_entry(word._replace(weight=ONE.data, scalars=()).term, i, j))
    elif whole.op == "part":
        yield entry(whole.args[0], total(i, whole.args[1]), total(j, whole.args[3]))
    elif whole.op == "build":
        yield substitute(whole.args[2], {whole.args[0]: i, whole.args[1]: j})
    elif whole.op == "sum":
        counter, body = apart_from(whole, term.symbols).args
        yield sum_over(counter, entry(body, i, j))
    elif whole.op == "diag":
        yield multiply(entry(whole.args[0], i, ZERO), delta(i, j))
    elif whole.op in ENTRIES:
        yield from filter(None, [ENTRIES[whole.op](lambda matrix: _plain_entry(matrix, i, j), *whole.args)])
    else:
        yield _plain_entry(whole, i, j)


def _product_by_entries(term: Term, setting: Setting, kind: str) -> Iterator[Term]:
    if not setting.by_entries or not term.is_scalar:
        return
    if is_inner_product(term):
        letters, i, j = term.args, ZERO, ZERO
    elif term.op == "part" and term.args[0].op == "mul" and (word := word_of(term.args[0])).scale is ONE:
        letters, (_, i, j) = word.letters, _place(term)
    else:
        return
    result = _entry_of_letters(letters, i, j, setting)
    if kind == ("sum" if result.op == "sum" else "diag" if any(x.op == "diag" for x in letters) else "outer"):
        yield result


@law("part mul", "a matrix product by entries | this sum is a matrix product", Rank.EXPAND + 4)
def _as_sum(term: Term, setting: Setting) -> Iterator[Term]:
    return _product_by_entries(term, setting, "sum")


@law("part mul", "an entry of a column times a row", Rank.EXPAND + 4)
def _as_one_term(term: Term, setting: Setting) -> Iterator[Term]:
    return _product_by_entries(term, setting, "outer")


@law("part mul", "a diagonal factor scales each row or column", Rank.EXPAND + 4)
def _as_scaled_entry(term: Term, setting: Setting) -> Iterator[Term]:
    return _product_by_entries(term, setting, "diag")


@law("mul", "a unit vector picks out a row or a column", Rank.INWARD + 4)
def _picked_out(term: Term, _: Setting) -> Iterator[Term]:
    if is_inner_product(term):
        i, j = picked(term.args[0]), picked(term.args[-1])
        middle = term.args[i is not None : len(term.args) - (j is not None)]
        if i is not None or j is not None:
            yield (
                entry(multiply(*middle), ZERO if i is None else i, ZERO if j is None else j) if middle else delta(i, j)
            )
    for one, other in [term.args] if len(term.args) == 2 and not term.is_scalar else ():
        if one.op == "real" and other.columns is ONE and (j := picked(other)) is not None:
            yield one[:, j]
        if other.op == "real" and one.rows is ONE and (i := picked(one)) is not None:
            yield other[i, :]


@law("trace", "the trace is the sum of the diagonal", Rank.EXPAND + 4)
def _trace_by_entries(term: Term, setting: Setting) -> Iterator[Term]:
    if setting.by_entries:
        (i,) = new_indices([term.args[0].rows], term, *(s for f in setting.formulas for s in f.symbols))
        yield sum_over(i, entry(term.args[0], i, i))


@law("mul", "a row times a column is an entry of the product", Rank.ARRANGE - 2)
def _row_times_column(term: Term, _: Setting) -> Iterator[Term]:
    if is_inner_product(term) and (row := term.args[0]).op == "part" and row.columns is row.args[0].columns:
        yield entry(multiply(row.args[0], *term.args[1:]), row.args[1], ZERO)


linear_law("sum", "sums are linear", Rank.EXPAND + 2)


@law("sum", r"only one term survives the $\delta$ | insert a $\delta$", Rank.CANCEL)
def _sifted(term: Term, _: Setting) -> Iterator[Term]:
    counters, body = [], term
    while body.op == "sum":
        counters.append(body.args[0])
        body = body.args[1]
    word = word_of(body)
    for tie in (scalar for scalar in word.scalars if scalar.op == "delta"):
        for one, other in (tie.args, tie.args[::-1]):
            if one is term.args[0] and other is not one and other.op == "index" and other.args == one.args:
                rest = word._replace(scalars=without(word.scalars, [tie]) or ()).term
                yield sum_over(counters[1:], substitute(rest, {one: other}))


@law("delta", r"$\delta_{ii} = 1$", Rank.CANCEL)
def _same_index(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0] is term.args[1]:
        yield ONE


@law("sum", "a sum of equal terms", Rank.INWARD)
def _constant_sum(term: Term, _: Setting) -> Iterator[Term]:
    counter, body = term.args
    if counter not in body.symbols:
        yield multiply(counter.args[0], body)


@law("sum", "an empty sum is zero", Rank.CANCEL)
def _empty(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].args[0] is ZERO:
        yield zeros(*term.shape)


@law("sum", "write out the sum", Rank.INWARD)
def _written_out(term: Term, _: Setting) -> Iterator[Term]:
    counter, body = term.args
    if (length := constant(counter.args[0])) and length <= _LONGEST_WRITTEN_OUT:
        yield add(*(substitute(body, {counter: integer(k)}) for k in range(length)))


@law("sum", "split off the last term | take the last term into the sum", Rank.INWARD)
def _last_term(term: Term, _: Setting) -> Iterator[Term]:
    counter, body = term.args
    fewer = difference(counter.args[0], ONE)
    if is_natural(fewer) and any(symbol.op == "natural" for symbol in fewer.symbols):
        shorter = make("index", (fewer,), counter.data)
        yield sum_over(shorter, substitute(body, {counter: shorter})) + substitute(body, {counter: fewer})


@law("sum", "take constant factors out of the sum | take the factors into the sum", Rank.EXPAND + 3)
def _out_of_sum(term: Term, setting: Setting) -> Iterator[Term]:
    return iter(()) if setting.by_entries else constants_outside(term)


@law("sum", "run through the sum from its other end", Rank.ASIDE)
def _reversed(term: Term, _: Setting) -> Iterator[Term]:
    counter, body = term.args
    if any(part.op == "power" and counter in part.args[1].symbols for part in parts(body)):
        yield sum_over(counter, substitute(body, {counter: difference(counter.args[0], total(counter, ONE))}))


@law("sum", AS_TRACE, Rank.ASIDE)
def _sum_of_forms(term: Term, _: Setting) -> Iterator[Term]:
    return as_trace(term)


@law("mul", "take the factors into the sum | take constant factors out of the sum", Rank.ARRANGE - 4)
def _into_sum(term: Term, setting: Setting) -> Iterator[Term]:
    """By entries, each term comes to one product under all its sums."""
    for place, factor in enumerate(term.args if setting.by_entries else ()):
        others = (*term.args[:place], *term.args[place + 1 :])
        inside = [other for other in others if any(part.op in ("part", "delta") for part in parts(other))]
        if factor.op == "sum" and term.is_scalar and inside:
            if factor.args[0] in subterms(*others):
                factor = renamed(factor, new_indices(factor.args[0].args, term))
            outside = (other for other in others if other not in inside)
            yield multiply(*outside, sum_over(factor.args[0], multiply(*inside, factor.args[1])))


def is_one_product(term: Term) -> bool:
    """Whether a scalar is a product of entries of symbols, summed over some of their indices."""
    inside = (part for part in parts(term) if not part.is_symbol)
    return all(part.is_scalar and part.op in ("sum", "mul", "part", "delta") for part in inside)


def as_entry_of_product(term: Term) -> Term | None:
    """Σₖ MᵢₖNₖⱼ is (MN)ᵢⱼ, whichever way round the indices of each stand."""
    counter, body = term.args
    word, sides = word_of(body), []
    varying = [factor for factor in word.scalars if counter in factor.symbols]
    for factor in varying if len(varying) == 2 and term.is_scalar else ():
        whole, i, j = _place(factor) if factor.op == "part" else (factor, ZERO, ZERO)
        whole, other, own = (whole, i, j) if j is counter else (transposed(whole), j, i)
        if own is counter and counter not in whole.symbols | other.symbols and whole.columns is counter.args[0]:
            sides.append((whole, other))
    if len(sides) != 2:
        return None
    (left, i), (right, j) = sides
    rest = word._replace(scalars=without(word.scalars, varying) or ()).term
    return multiply(rest, entry(multiply(left, transposed(right)), i, j))


@law("mul", "each column of a product combines the columns of the first factor", Rank.EXPAND + 4)
def _by_columns(term: Term, _: Setting) -> Iterator[Term]:
    if len(term.args) == 2 and term.args[0].op == "real" and (weights := _numbers_in(term.args[1])):
        columns = ([w * term.args[0][:, k] for k, w in enumerate(column)] for column in zip(*weights, strict=True))
        yield from_grid([[add(*column) for column in columns]])


@law("mul", "each row of a product combines the rows of the second factor", Rank.EXPAND + 4)
def _by_rows(term: Term, _: Setting) -> Iterator[Term]:
    if len(term.args) == 2 and term.args[1].op == "real" and (weights := _numbers_in(term.args[0])):
        yield from_grid([[add(*(w * term.args[1][k, :] for k, w in enumerate(row)))] for row in weights])


def _numbers_in(term: Term) -> list[list[Term]]:
    is_written_out = term.op == "block" and not term.symbols and ONE not in term.shape
    grid = [list(row) for row in grid_of(term)] if is_written_out else []
    return grid if all(cell.is_scalar for row in grid for cell in row) else []


@law("sum", "rename the indices and reorder the sums", Rank.ARRANGE + 4)
def _usual_sum(term: Term, setting: Setting) -> Iterator[Term]:
    if is_one_product(term):
        yield setting.usual(term, frozenset(setting.space.form(term).scalar.items()))

"""What convention says of names that are alike: xᵢ is a row or a column of X, and x is 𝐱 in another font."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import permutations

from symeig.core.building import diag, sum_over
from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.symbols import fresh, index
from symeig.core.term import ONE, Formula, Term
from symeig.proof.entries import Place
from symeig.read.context.facts import Fact
from symeig.read.context.knowledge import Knowledge
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.meaning.sizes import Sizes, is_unknown, unknowns
from symeig.read.meaning.sums import ENDLESS
from symeig.read.notation.names import slots
from symeig.read.notation.tokens import is_bold, is_capital, letter_of

_COVARIANCES = ("K", r"\Sigma")  # K_uf is the transpose of K_fu
_SPECTRA = {(r"\lambda", "D"), ("w", "W")}  # besides a letter and its own capital


def _accents(meaning: Meaning) -> list[str]:
    return [part for part in meaning.name.base.split("{")[:-1] if "math" not in part and "bold" not in part]


@lru_cache(maxsize=4096)
def _are_alike(one: str, other: str) -> bool:
    return letter_of(one).lower() == letter_of(other).lower() or (letter_of(one), letter_of(other)) in _SPECTRA


def _mean(members: Term, are_columns: bool) -> Term:
    i = fresh(index("i", members.shape[are_columns]), members.symbols)
    return sum_over(i, members[:, i] if are_columns else members[i, 0]) / members.shape[are_columns]


def _equation(knowledge: Knowledge, part: Meaning, whole: Meaning, *, as_rows: bool) -> tuple[Term, Term] | None:
    """The symbol that would be defined, and its value."""
    assert part.symbol is not None and whole.symbol is not None
    sizes, letter, other = knowledge.scope.sizes, letter_of(part.name.base), letter_of(whole.name.base)
    one, two = sizes.settled(part.symbol), sizes.settled(whole.symbol)
    is_same = letter.lower() == other.lower()
    is_mean = _accents(part) == [r"\bar"] and not _accents(whole) and letter == other and not part.name.below
    is_mean &= not knowledge.scope.sorts.is_used(part.name, "otherwise")
    if (
        is_mean
        and not part.holes
        and (whole.holes in ((0,), (1,)) or (two.columns is ONE and one.is_scalar and not two.is_scalar))
    ):
        return one, _mean(two, whole.holes == (1,))
    if whole.holes or two.is_scalar or _accents(part) != _accents(whole) or whole.name.above:
        return None
    if not part.holes and part.name.base == whole.name.base and letter in _COVARIANCES:
        pair = slots(part.name.below, 2)
        is_mirrored = len(pair) == 2 and pair[::-1] == slots(whole.name.below, 2) and part.name.key < whole.name.key
        return (one, two.T) if is_mirrored and (letter != "K" or pair[0][0].kind != "NUMBER") else None
    if not part.holes:
        is_twin = letter == other and is_bold(whole.name.base) and part.name[1:] == whole.name[1:]
        return (one, two) if is_twin and not is_bold(part.name.base) and not one.is_scalar else None
    if whole.name.below or not all(isinstance(hole, int) for hole in part.holes):
        return None
    is_diagonal = "diagonal" in whole.traits
    if part.holes == (0,) and one.columns is ONE and is_diagonal and (is_same or (letter, other) in _SPECTRA):
        return two, diag(one)
    if not is_same or (is_capital(part.name.base) and letter != other):
        return None
    if part.holes == (1,) and ONE not in two.shape:
        return one, two.T if as_rows else two
    return (one, two) if (len(part.holes) == 2) == (ONE not in two.shape) and part.holes != (1,) else None


def bridge(knowledge: Knowledge, part: Meaning, whole: Meaning, place: Place, *, as_rows: bool) -> Fact | None:
    """That a family is the parts of a matrix or a vector, if their shapes allow it without making that square."""
    sizes = knowledge.scope.sizes
    if part.symbol is None or whole.symbol is None or part.symbol.op != "real" or whole.symbol.op != "real":
        return None
    if (found := _equation(knowledge, part, whole, as_rows=as_rows)) is None:
        return None
    mark, was_square = sizes.mark(), len(set(sizes.settled(whole.symbol).shape)) == 1
    with suppress(SymeigError):
        formula = eq(*sizes.alike(*found))
        if was_square or len(set(sizes.settled(whole.symbol).shape)) > 1 or part.holes != (1,):
            name = found[0].name
            return Fact(place, "convention", formula, Origin.INFERRED, "" if knowledge.facts.definition(name) else name)
    sizes.undo(mark)
    return None


def conventions(knowledge: Knowledge, names: frozenset[str], place: Place) -> Iterator[Sequence[Fact]]:
    """Each way to tie the alike among some symbols. The sizes that one needs hold until the next is asked for."""
    sizes = knowledge.scope.sizes
    meanings = [m for m in knowledge.scope.meanings.values() if m.symbol is not None and m.symbol.name in names]
    twins = [
        m
        for m in knowledge.scope.meanings.values()
        if m.symbol is not None and not m.holes and knowledge.facts.mention(m.symbol.name)
    ]
    near = {letter_of(meaning.name.base) for meaning in meanings}
    meanings += [m for m in twins[-60:] if m.symbol.name not in names and letter_of(m.name.base) in near]  # type: ignore[union-attr]
    parts = [
        m
        for m in meanings
        if m.origin in (Origin.INFERRED, Origin.TEXT) and m.symbol is not None and not _is_bridged(knowledge, m.symbol)
    ]
    for as_rows in (True, False) if any(part.holes == (1,) for part in parts) else (True,):
        mark = sizes.mark()
        found = []
        for part in parts:
            wholes = (whole for whole in meanings if whole is not part and _are_alike(part.name.base, whole.name.base))
            bridges = (bridge(knowledge, part, whole, place, as_rows=as_rows) for whole in wholes)
            found += [fact] if (fact := next(filter(None, bridges), None)) else []
        if found:
            yield found
        sizes.undo(mark)


def named_sizes(sizes: Sizes, claim: Formula) -> Iterator[None]:
    """Each way to take a size that is the size of nothing in a claim for one that the text leaves out."""
    claim = sizes.settled(claim)
    shaping = {size for symbol in claim.symbols if symbol.op in ("real", "function") for size in symbol.free}
    idle = [
        symbol for symbol in claim.symbols if symbol.op == "size" and not is_unknown(symbol) and symbol not in shaping
    ]
    idle.sort(key=lambda symbol: symbol.name)
    for chosen in permutations(unknowns(claim)[:4], len(idle)) if len(idle) in (1, 2) and ENDLESS not in idle else ():
        mark = sizes.mark()
        if all(sizes.is_wide(unknown) and sizes.fit(unknown, own) for unknown, own in zip(chosen, idle, strict=True)):
            yield
        sizes.undo(mark)
    loose = [unknown for unknown in unknowns(claim) if unknown not in shaping]  # that of an I which stands alone
    for size in sorted(shaping, key=str)[:4] if len(loose) == 1 else ():
        mark = sizes.mark()
        if sizes.fit(loose[0], size):
            yield
        sizes.undo(mark)


def _is_bridged(knowledge: Knowledge, symbol: Term) -> bool:
    return any(fact.origin is Origin.INFERRED for fact in knowledge.facts.about(symbol.name))

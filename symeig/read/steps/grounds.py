"""The reading that a verdict rests on, in words, with the place where the text gives each part."""

from collections.abc import Iterable, Iterator

from symeig.core.term import ONE
from symeig.notation import unicode
from symeig.proof.entries import Ground
from symeig.read.context.facts import Fact
from symeig.read.evidence.sorts import Weight
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.meaning.sizes import Lettering

_MOST = 24


def _shape(meaning: Meaning, lettered: Lettering) -> str:
    rows, columns = (ONE if axis in meaning.holes else side for axis, side in enumerate(lettered(meaning.whole).shape))
    a = "a complex" if meaning.whole.is_complex else "a"
    if rows is ONE and columns is ONE:
        return f"{a} number"
    if ONE in (rows, columns):
        return f"{a} {'row' if rows is ONE else 'vector'} of length {columns if rows is ONE else rows}"
    return f"{a} matrix of size {rows} × {columns}"


def _of_meanings(meanings: Iterable[Meaning], lettered: Lettering) -> Iterator[Ground]:
    for meaning in meanings:
        sort = meaning.sort if meaning.origin is Origin.INFERRED else None
        if meaning.symbol is None or meaning.undefined or meaning.whole.op == "natural":
            continue
        name = (
            unicode(lettered(meaning.whole))
            if meaning.parameters
            else unicode(meaning.symbol)
            if not meaning.holes
            else meaning.name.shown
        )
        text = f"`{name}` is {_shape(meaning, lettered)}"
        if sort is None:
            yield from [Ground(text, meaning.place)] * bool(meaning.place)
        elif sort.weight is Weight.CONVENTION:
            yield Ground(f"{text}, by convention")
        else:
            yield Ground(f"{text}, as it is {sort.why}" if sort.why else text, sort.place)


def _of_fact(fact: Fact, lettered: Lettering) -> Ground:
    text = f"`{unicode(lettered(fact.formula))}`"
    return Ground(f"{text}, by convention") if fact.origin is Origin.INFERRED else Ground(text, fact.place)


def grounds(meanings: Iterable[Meaning], facts: Iterable[Fact], lettered: Lettering) -> tuple[Ground, ...]:
    shapes = list(_of_meanings(meanings, lettered))
    return (*shapes[:_MOST], *(_of_fact(fact, lettered) for fact in list(facts)[-_MOST:]))

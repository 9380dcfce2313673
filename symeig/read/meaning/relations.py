"""A relation as a formula: every way to read it, with the sizes that it leaves open settled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from symeig.core import formulas
from symeig.core.building import ZERO
from symeig.core.counts import difference, linear
from symeig.core.errors import ShapeError, SymeigError
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.read.errors import Unread
from symeig.read.evidence.sorts import Weight
from symeig.read.meaning.dependence import refuse_described_constants
from symeig.read.meaning.derivatives import refuse_constants
from symeig.read.meaning.entries import broadcast
from symeig.read.meaning.expressions import evaluate
from symeig.read.meaning.fields import doubt_fields
from symeig.read.meaning.reading import Again, Lessons, Reading
from symeig.read.meaning.scope import Meaning, Origin, Scope
from symeig.read.meaning.sizes import is_unknown, lettered_text, unknowns
from symeig.read.meaning.spectra import refuse_unstated_order
from symeig.read.meaning.statements import whole_statement
from symeig.read.meaning.sums import ENDLESS
from symeig.read.notation.names import Name, letters_in, slots
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import letter_of

_SIGNS = {r"\ne": "!=", r"\le": "<=", r"\ge": ">=", "<": "<", ">": ">"}
_DEFINITE = {r"\succ": (1, True), r"\succeq": (1, False), r"\prec": (-1, True), r"\preceq": (-1, False)}
_ENTRYWISE = {">": r"\succ", r"\ge": r"\succeq", "<": r"\prec", r"\le": r"\preceq"}
_MOST_WAYS = 6

Builder = Callable[[Reading], Term]


@dataclass(frozen=True)
class OtherWay:
    what: str
    formula: Formula
    is_fair: bool  # as good as the usual way, so that a proof of it counts


@dataclass
class Attempt:
    reading: Reading
    term: Term | None
    problem: SymeigError | None = None
    other_ways: list[OtherWay] = field(default_factory=list)

    @property
    def is_sure(self) -> bool:
        """Whether it was read, with no grave doubt."""
        return self.term is not None and not self.reading.is_narrowed and all(self.reading.doubts.values())

    def result(self) -> Term:
        if self.term is None:
            raise self.problem or AssertionError("an attempt has a term or a problem")
        return self.term


def _shaping(term: Term) -> set[Term]:
    """The sizes that the shapes of symbols mention."""
    return {size for symbol in term.symbols if symbol.op in ("real", "function") for size in symbol.free}


def _settle_leftovers(reading: Reading, term: Term) -> Term:
    sizes, ranges = reading.sizes, dict[str, Term]()
    for letter, length in reading.open_ranges:
        if is_unknown(length := sizes.settled(length)):
            if length not in _shaping(sizes.settled(term)) and letter not in ranges:
                sizes.fit(length, reading.scope.ranges.setdefault(letter, length))
            sizes.fit(length, ranges.setdefault(letter, length))
    if collapsed := next((letter for letter, length in reading.open_ranges if sizes.settled(length) is ONE), None):
        raise Unread(f"the shapes leave the sum over `{collapsed}` only one term; `let` can declare them")
    for sides in reading.constant_sizes.values():  # 𝟏ᵀ𝟏 is as long as every other 𝟏 in the relation
        found = {sizes.settled(side) for side in sides}
        shaping = _shaping(sizes.settled(term))
        known = {side for side in found if not is_unknown(side) or side in shaping} or reading.scope.stated_sizes
        for side in sides if len(known) == 1 else ():
            if is_unknown(side := sizes.settled(side)) and side not in _shaping(sizes.settled(term)):
                sizes.fit(side, next(iter(known)))
                reading.doubt("nothing gives the size of a constant", is_slight=True)
    shaping = _shaping(sizes.settled(term)) if reading.zero_sizes else set()
    for side in map(sizes.settled, reading.zero_sizes):
        if sizes.may_be_one(side) and side not in shaping:
            sizes.fit(side, ONE)
    term = sizes.settled(term)
    if (left_open := unknowns(term)) and not _shaping(term).issuperset(left_open):
        reading.doubt("nothing gives the size of a constant or the range of a sum", is_slight=True)
    return _with_usual_size(reading, term)


def _with_usual_size(reading: Reading, term: Term) -> Term:
    """An n that is the size of nothing is that of the one matrix, or the length of the one sum, that lacks a size."""
    if not (reading.usual_sizes or unknowns(term)):
        return term
    sizes, shaping = reading.sizes, _shaping(term)
    idle = [size for size in reading.usual_sizes if size not in shaping and size not in reading.scope.stated_sizes]
    ranges = [length for _, length in reading.open_ranges if is_unknown(sizes.settled(length))]
    open_sizes = {sizes.settled(side) for side in ranges} or set(filter(sizes.is_wide, unknowns(term)))
    if len(idle) == len(open_sizes) == 1:
        sizes.fit(open_sizes.pop(), idle[0])
    is_exponent = any(part.op == "power" and part.args[1].op == "size" for part in subterms(term))
    if is_exponent and any(map(sizes.is_wide, unknowns(sizes.settled(term)))):
        reading.doubt("the size in an exponent may be that of an undeclared matrix")
    if idle:
        reading.doubt(f"nothing says what `{idle[0]}` counts", is_slight=True)
    return sizes.settled(term)


def _is_array(meaning: Meaning) -> bool:
    return meaning.sort is not None and meaning.sort.is_array and meaning.sort.weight >= Weight.USE


def _refuse_collapse(reading: Reading) -> None:
    """Any shapes fit if all are 1×1, but that is not what the author of xᵀ or 𝐀 meant."""
    for matrix in reading.matrices:
        if reading.sizes.settled(matrix).is_scalar:
            raise ShapeError(f"the shapes fit only if `{matrix}` is a scalar")
    for letter, symbol in reading.free.items():
        if symbol.op == "index" and reading.sizes.settled(symbol.args[0]) is ONE:
            raise Unread(f"the shapes leave the index `{letter}` only one value; `let` can declare them")
    for meaning in reading.origins(Origin.INFERRED):
        shape = [
            reading.sizes.settled(side) for axis, side in enumerate(meaning.whole.shape) if axis not in meaning.holes
        ]
        if all(side is ONE for side in shape) and _is_array(meaning) and not meaning.parameters:
            raise ShapeError(f"the shapes fit only if `{meaning.name.shown}` is a scalar")


def _mind_other_senses(reading: Reading) -> None:
    for meaning in (meaning for meaning in reading.used.values() if meaning.origin is not Origin.DIRECTIVE):
        if reading.scope.sorts.is_used(meaning.name, "foreign") and not meaning.parameters:
            raise Unread(f"the text says that `{meaning.name.shown}` is something else than a number or a matrix")
        if letter_of(meaning.name.base) == "I" and reading.scope.sorts.is_used(meaning.name, "otherwise"):
            reading.opaque = "the text gives `I` another sense, and may still use it for the identity"


def _once(scope: Scope, build: Builder, way: str = "") -> Attempt:
    lessons, mark = Lessons(), scope.sizes.mark()
    while True:
        reading = Reading(scope, evaluate, lessons, way)
        try:
            term = _settle_leftovers(reading, build(reading))
            _refuse_collapse(reading)
            doubt_fields(reading)
            _mind_other_senses(reading)
            refuse_unstated_order(reading, term)
            refuse_constants(reading, term)
            refuse_described_constants(reading, term)
            reals = {symbol.name for symbol in term.symbols if symbol.op in ("real", "size")} if reading.free else ()
            if (twice := {letter for letter, own in reading.free.items() if own.name in reals}) - lessons.whole:
                lessons.whole |= twice
                raise Again
            if twice:
                reading.doubt(f"`{min(twice)}` is both a size and an index")
            if also_free := reading.second_letters.intersection(reading.free):
                lessons.unsummed |= also_free
                raise Again
            if not reading.far_reaching.isdisjoint(reading.free):
                reading.doubt("a sum was read as taking in the later terms that use its index")
        except Again:
            scope.sizes.undo(mark)
        except RecursionError:  # thousands of primes, indices or quantifiers in a row
            scope.sizes.undo(mark)
            return Attempt(reading, None, Unread("the formula is nested too deep"))
        except SymeigError as error:
            scope.sizes.undo(mark)
            error.args = (lettered_text(str(error), scope.taken),)
            return Attempt(reading, None, error.with_traceback(None))
        else:
            return Attempt(reading, term)


def attempt(scope: Scope, build: Builder) -> Attempt:
    """The most general reading that fits. Only if there is none may what seems a matrix be a vector or a number."""
    sizes, refusals = scope.sizes, scope.sizes.refusals
    sizes.is_strict = True
    try:
        general = _each_way(scope, build)
    finally:
        sizes.is_strict = False
    return _each_way(scope, build) if general.problem and sizes.refusals > refusals else general


def _each_way(scope: Scope, build: Builder) -> Attempt:
    """Read something the usual way, and each other way that its ambiguities allow."""
    mark = scope.sizes.mark()
    usual = _once(scope, build)
    choices = [
        (what, choice)
        for what, choice in usual.reading.choices.items()
        if usual.problem or choice.is_lasting or not choice.is_fallback
    ]
    if not choices:
        return usual
    others, settled, back_to_usual = [], {}, scope.sizes.since(mark)
    for what, choice in choices[:_MOST_WAYS]:
        scope.sizes.undo(mark)
        other = _once(scope, build, what)
        is_telling = bool(usual.problem) != bool(other.problem) and (choice.is_fair or other.problem)
        if choice.is_lasting and is_telling and what not in scope.ways:
            settled[what] = bool(usual.problem)
        if other.term is not None and choice.is_fair and usual.problem:
            scope.ways |= settled
            return other
        if other.term is not None and other.term is not usual.term and (usual.problem or not choice.is_fallback):
            others.append(OtherWay(what, other.term, choice.is_fair))
    back_to_usual()
    usual.other_ways = others
    scope.ways |= settled
    return usual


def _index_counts(tree: Node) -> list[list[str]]:
    """For each product, the letters in the subscripts of its factors."""
    products = (node for node in tree.walk() if node.kind == "product")
    return [
        [i for factor in node.parts for n in factor.walk() for slot in slots(n.script("_")) for i in letters_in(slot)]
        for node in products
    ]


def doubt_hidden_sums(reading: Reading, left: Node, right: Node) -> None:
    counts = _index_counts(left), _index_counts(right)
    has_tensors = reading.scope.has_prose and reading.speaks_of("tensor", "einstein")
    for letter, symbol in reading.free.items():
        for here, there in (counts, counts[::-1]):
            is_repeated = symbol.op == "index" and any(letters.count(letter) > 1 for letters in here)
            if is_repeated and (has_tensors or not any(letter in letters for letters in there)):
                reading.doubt(f"the repeated index `{letter}` may hide a sum")


def _real_names(term: Term) -> set[str]:
    return {symbol.name for symbol in term.symbols if symbol.op == "real"}


def _compares_forms(reading: Reading) -> bool:
    """Whether A ≥ B is about definiteness, since the section speaks of that and not of entries."""
    is_spoken_of = reading.scope.has_prose and reading.speaks_of("semidefinite", "definite", "psd")
    return is_spoken_of and not reading.speaks_of(
        "entry", "entries", "element", "component", "nonnegative", "stochastic"
    )


def related(reading: Reading, one: Term, sign: str, other: Term) -> Formula:
    sizes = reading.sizes
    if not sizes.is_strict and sign == "=" and _real_names(one) == _real_names(other):
        sizes.is_strict = True  # an identity must not hold only because a matrix is taken for a vector
        try:
            return related(reading, one, sign, other)
        finally:
            sizes.is_strict = False
    if ENDLESS in one.symbols | other.symbols and sign in ("<", ">", r"\ne", r"\succ", r"\prec"):
        raise Unread("symeig reads infinite sums only in equations and in weak inequalities")
    if sign in _ENTRYWISE and (powers := set("pqrt") & {*reading.free} - reading.lessons.real):
        reading.lessons.real |= powers
        raise Again
    if sign in _DEFINITE:
        direction, is_strict = _DEFINITE[sign]
        larger, smaller = sizes.alike(one, other)[::direction]
        gap = sizes.square(larger if smaller.op == "zeros" else larger - smaller)
        if ONE in gap.shape and not gap.is_scalar:
            return (formulas.positive if is_strict else formulas.nonnegative)(gap)
        return (formulas.positive_definite if is_strict else formulas.positive_semidefinite)(gap)
    if sign in _SIGNS and sign != r"\ne":
        one, other = sizes.alike(*broadcast(reading, (one, other)))
        is_matrix = any(_is_array(each) and sizes.settled(each.whole) is one for each in reading.used.values())
        if is_unknown(one.rows) and ((is_unknown(one.columns) and not is_matrix) or sizes.may_be_one(one.rows)):
            one, other = sizes.scalar(one), sizes.scalar(other)
        if one.shape == other.shape and ONE in one.shape and not one.is_scalar:
            return related(reading, one, _ENTRYWISE[sign], other)
        if one.shape == other.shape and not one.is_scalar and _compares_forms(reading):
            return related(reading, one, _ENTRYWISE[sign], other)
        if not (one.is_scalar and other.is_scalar) and (one.shape == other.shape or other.op == "number"):
            raise Unread(f"`{sign}` here may be entry by entry, or mean definiteness")
    one, other = (ZERO if side.op == "zeros" and side.is_scalar else side for side in sizes.alike(one, other))
    if all(
        (form := linear(side)) and form.get(ONE) == 1 and any(s.op == "index" for s in form) for side in (one, other)
    ):
        one, other = difference(one, ONE), difference(other, ONE)  # i < j, whether they count from 0 or from 1
    return formulas.relation(one, _SIGNS.get(sign, "="), other)


def _has_differentials(scope: Scope, *sides: Node) -> bool:
    """Whether each side has a d, which is no size, never ends a product, and stands before a name somewhere."""
    d = Node("NAME", "d")
    if Name("d").key in scope.size_symbols or not all(d in side.walk() for side in sides):
        return False
    products = [node.parts for side in sides for node in side.walk() if node.kind == "product"]
    is_before_name = any(one == d and other.kind == "NAME" for parts in products for one, other in pairwise(parts))
    return is_before_name and all(parts[-1] != d for parts in products)


def relation(scope: Scope, left: Node, sign: str, right: Node) -> Attempt:
    def build(reading: Reading) -> Formula:
        if (formula := whole_statement(reading, left, sign, right, related)) is not None:
            return formula
        reading.has_differentials = scope.has_prose and _has_differentials(scope, left, right)
        problems, sides = [], []
        for tree in (left, right):
            try:
                sides.append(reading.value(tree))
            except ShapeError as error:  # the other side may show that the notation is not understood at all
                problems.append(error)
        if problems:
            raise problems[0]
        if reading.free:
            doubt_hidden_sums(reading, left, right)
        return related(reading, sides[0], sign, sides[1])

    return attempt(scope, build)


def values(scope: Scope, trees: Sequence[Node], letters: str = "") -> tuple[list[Term], Reading]:
    """The terms of some trees, read together. Raises if one has none."""
    found: list[Term] = []

    def build(reading: Reading) -> Term:
        with reading.letters_are(letters):
            found[:] = [reading.value(tree) for tree in trees]
        return ONE

    read = _once(scope, build)
    read.result()
    return [scope.sizes.settled(term) for term in found], read.reading

"""Working out derivatives, one rule a line.

By a scalar, the rules apply as they are. By a vector or matrix X, they give the differential, which is linear in a
new symbol dX. The derivative of that by dX is the derivative wanted, and it is read off once dX stands last.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

from symeig.compute.explaining.hypotheses import definition_of, in_words, is_definition
from symeig.compute.explaining.rewrites import Aside, Line, Rewriter
from symeig.compute.tidying import tidied
from symeig.core.building import IMAGINARY_UNIT, add, derivative, dot, identity, multiply, named, sum_over, trace, zeros
from symeig.core.definitions import exposed, unfold
from symeig.core.formulas import eq, symmetric
from symeig.core.limits import check_time
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild, replaced, substitute
from symeig.core.symbols import fresh, matrix
from symeig.core.term import ONE, Term, make, subterms
from symeig.kernel.calculus import Direction, worked_out
from symeig.notation.survey import SMALL_CHANGE
from symeig.operators.complex_parts.meaning import conj
from symeig.working.ring import AS_TRACE, flipped, linearly, rotations, spread, transposed
from symeig.working.tables import ADJOINTS, DIFFERENTIALS, NAMED_LAWS, Law, Rank, Setting, called
from symeig.working.words import is_inner_product, mapped, parts, places, shown, summands, tidy, word_of

_LINEAR = "differentiate term by term, with constants held"
_IN_PARTS = "write out the real and the imaginary part"
_DIFFERENTIAL = "take the differential"
_IDEA = "We work out the differential, in which the derivative is the coefficient of ${0}$."
_MOST_LINES = 30


class _Layer(Direction):
    """The kernel's rule for the outermost operator alone. What is inside is left for a later line."""

    def __init__(
        self, variable: Term, step: Term, setting: Setting, known: Sequence[tuple[Term, Term, Term]] = ()
    ) -> None:
        super().__init__(variable, step)
        self.whole, self.setting, self.known = Direction(variable, step), setting, known
        self.pending: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        term = shown(tidy(term))
        if not self.moves(term) or term is self.variable or (term.op == "transpose" and term.args[0].is_symbol):
            return self.whole(term)
        if self.step is ONE:
            mark = make("derivative", (self.variable, term, self.variable))
            if worked_out(mark)[0] is mark:
                return mark
        elif _is_linear(term, self.variable) and not self._has_own_rule(term):
            return self.rule(term)[1]
        else:
            mark = self.mark(term)
        self.pending[mark] = term
        return mark

    def _has_own_rule(self, term: Term) -> bool:
        return _with_argument(term) in DIFFERENTIALS or any(term is function for function, *_ in self.known)

    def mark(self, term: Term) -> Term:
        """The differential of a term, not yet worked out."""
        return named("d", self.whole(term), term, look=SMALL_CHANGE + ("#1" if term.op == "named" else "(#1)"))

    def by_scalar(self, variable: Term, body: Term) -> Term:
        """The derivative of a function of one number, in the form that the rules give it."""
        inner = _Layer(variable, ONE, self.setting)
        return [tidy(inner(body)), *(line.term for line in inner.lines(body))][-1]

    def rule(self, term: Term) -> tuple[str, Term]:
        args, signature = list(term.args), SIGNATURES[term.op]
        for function, slope, inner in self.known:
            if term is function:
                return f"chain rule, through ${inner.latex()}$", dot(slope, self(inner))
        if is_definition(term):
            return definition_of(term), self(args[0])
        for entry in filter(None, map(DIFFERENTIALS.get, (_with_argument(term), term.op))):
            if (found := entry.rule(self, *args)) is not None:
                return entry.name, found
        if (meaning := unfold(term)) is not None:
            return (_LINEAR if signature.linear or signature.is_product else "by definition"), self(meaning)
        if term.op == "power" and not term.is_scalar and tidy(term).op == "mul":
            return "product rule", self._of(tidy(term))
        if term.op == "div" and self.moves(args[1]):
            return "quotient rule", self(args[0]) / args[1] - args[0] * self(args[1]) / args[1] ** 2
        if signature.linear and term.op != "derivative":
            args[signature.linear] = map(self, args[signature.linear])
            return _LINEAR, rebuild(term, tuple(args))
        if signature.is_product or term.op == "div":
            return "product rule" if sum(map(self.moves, args)) > 1 else _LINEAR, self._of(term)
        name = {"inverse": "derivative of an inverse", "power": "power rule"}.get(term.op, "chain rule")
        return name, self._of(term)

    def lines(self, body: Term) -> Iterator[Line]:
        """From the mark of the body to a term without marks. All that takes one rule is done in one line."""
        term = tidy(self(body))
        while marks := [part for part in parts(term) if part in self.pending]:
            check_time()
            rules = {mark: self.rule(self.pending[mark]) for mark in marks}
            names = [name for name, _ in rules.values()]
            name = _LINEAR if _LINEAR in names else names[0]
            term = tidy(_put(term, {mark: _undotted(result) for mark, (its, result) in rules.items() if its == name}))
            yield Line(term, called(name))


def _with_argument(term: Term) -> str:
    """Such as log_det, for the rules that take two operators at once."""
    return f"{term.op}_{term.args[next(iter(places(term)), 0)].op}"


class _ByEntry(_Layer):
    """By one entry of a matrix, which moves at the velocity eᵢeⱼᵀ."""

    def __init__(self, entry: Term, setting: Setting) -> None:
        self.entry = entry
        whole, top, _, left, _ = entry.args
        row = ONE if whole.columns is ONE else identity(whole.columns)[:, left].T
        super().__init__(whole, tidy(multiply(identity(whole.rows)[:, top], row)), setting)

    def mark(self, term: Term) -> Term:
        return named("∂", self.whole(term), term, self.entry, look=r"\frac{\partial (#1)}{\partial #2}")


def _undotted(term: Term) -> Term:
    term = mapped(term, _undotted)
    return (unfold(term) or term) if term.op == "dot" else term


def _put(term: Term, values: dict[Term, Term]) -> Term:
    return values[term] if term in values else mapped(term, lambda part: _put(part, values))


def _symmetric_constants(variable: Term, setting: Setting) -> list[Term]:
    """What is assumed of the point does not hold of the variable."""
    return sorted((matrix for matrix in setting.symmetric if matrix.is_symbol and matrix is not variable), key=str)


def _isolating(step: Term, variable: Term, setting: Setting) -> list[Law]:
    """The laws that bring a term that is linear in the step to a sum of products that end in it."""

    written = {tidy(term) for term in setting.terms if term.op == "transpose"}

    def holds(term: Term) -> bool:
        return step in term.symbols

    def where_it_is(law: Law) -> Law:
        return law._replace(rewrite=lambda term, setting: law.rewrite(term, setting) if holds(term) else ())

    def multiplied_out(term: Term, _: Setting) -> Iterator[Term]:
        factors = term.args if term.op == "mul" else (-ONE, *term.args)
        yield from (spread(factors, [k]) for k, factor in enumerate(factors) if factor.op == "add" and holds(factor))

    def split(term: Term, _: Setting) -> Iterator[Term]:
        if term.op not in ("add", "neg", "mul") and (SIGNATURES[term.op].linear or SIGNATURES[term.op].is_product):
            yield from filter(None, (linearly(term, place) for place in places(term) if holds(term.args[place])))

    def arranged(change: Callable[[tuple[Term, ...], int], Term | None]) -> Callable[[Term, Setting], Iterator[Term]]:
        def rewrite(term: Term, _: Setting) -> Iterator[Term]:
            letters = term.args if is_inner_product(term) else word_of(term.args[0]).letters * (term.op == "trace")
            for place, letter in enumerate(letters):
                if holds(letter) and (result := change(letters, place)) is not None:
                    yield result

        return rewrite

    def flip(letter: Term) -> Term:
        return letter.T if letter.op == "add" and letter.T in written else transposed(letter)

    def by_symmetry(matrix: Term) -> Law:
        name = called(f"since {in_words(symmetric(matrix))}")
        return Law(("transpose",), lambda term, _: [matrix] * (term.args[0] is matrix), name, Rank.HYPOTHESIS)

    def turned_over(letters: tuple[Term, ...], place: int) -> Term | None:
        return trace(multiply(*map(flip, reversed(letters)))) if letters[place].op == "transpose" else None

    def rotated(letters: tuple[Term, ...], place: int) -> Term | None:
        return trace(rotations(letters)[place + 1]) if place + 1 < len(letters) else None

    def across(op: str) -> Callable[[tuple[Term, ...], int], Term | None]:
        def change(letters: tuple[Term, ...], place: int) -> Term | None:
            if letters[place].op != op:
                return None
            weight = transposed(tidy(multiply(identity(letters[place].columns), *letters[:place])))
            found = ADJOINTS[op].rule(holds, weight, *letters[place].args)
            return found and trace(multiply(*flipped([found.args[0]]), found.args[1]))

        return change

    transposing = (
        law for law in NAMED_LAWS.values() if law.ops in (("transpose",), ("dot",)) and law.rank <= Rank.INWARD
    )
    own = [
        (("mul", "neg"), multiplied_out, "multiply out | factor"),
        (("trace",), split, "the trace is linear"),
        ((), split, "linearity"),
        (("mul",), arranged(turned_over), "a scalar is its own transpose"),
        (("trace",), arranged(turned_over), "a transpose has the same trace"),
        (("mul",), arranged(rotated), AS_TRACE),
        (("trace",), arranged(rotated), "the trace is cyclic"),
        *((("mul", "trace"), arranged(across(op)), adjoint.name) for op, adjoint in ADJOINTS.items()),
    ]
    collecting = (law for law in NAMED_LAWS.values() if law.rank < Rank.HYPOTHESIS)
    ordered = (Law(ops, rewrite, called(name), Rank.EXPAND + k) for k, (ops, rewrite, name) in enumerate(own))
    fixed = _symmetric_constants(variable, setting)
    plain = (law for law in collecting if not law.preparation)
    return [*map(where_it_is, transposing), *plain, *map(by_symmetry, fixed), *ordered]


def _has_entries_of(step: Term, term: Term) -> bool:
    return any(part.op == "part" and step in part.symbols for part in parts(term))


def _coefficient(summand: Term, step: Term, setting: Setting) -> Term:
    """The derivative of a product that is linear in the step."""
    word, slope = word_of(summand), make("derivative", (step, summand, step))
    if step not in summand.symbols:
        return zeros(*slope.shape)
    if word.letters[-1:] == (step,):
        return multiply(word.scale, identity(summand.rows), *word.letters[:-1])
    for carrier in (scalar for scalar in word.scalars if step in scalar.symbols):
        letters = (
            carrier.args if is_inner_product(carrier) else word_of(carrier.args[0]).letters * (carrier.op == "trace")
        )
        rest = word._replace(scalars=tuple(scalar for scalar in word.scalars if scalar is not carrier)).term
        if carrier.op == "sum" and summand.is_scalar and not _has_entries_of(step, carrier):
            return multiply(rest, sum_over(carrier.args[0], _coefficient(carrier.args[1], step, setting)))
        if letters[-1:] == (step,):
            row = tidy(multiply(identity(step.columns), *letters[:-1]))
            is_claimed = row.op == "mul" and any(row.T in parts(side) for side in setting.sides)
            return multiply(rest, row if not summand.is_scalar else row.T if is_claimed else transposed(row))
    return tidied(slope, ())


def _as_in_claim(term: Term, setting: Setting) -> Term:
    """(X⁻¹)ᵀ for (Xᵀ)⁻¹, if the claim spells it so."""
    if term.op == "inverse" and (other := transposed(term.args[0]).I.T) in setting.terms:
        return other
    if term.op == "real":  # perhaps a part of a complex symbol
        return next((t for t in setting.terms if t.op in ("re", "im") and exposed(t) is term), term)
    if term.op == "named" and len(term.args) == 1:  # the name that a hypothesis gives to the same
        stated = (f.args[0] for f in setting.given if f.op == "eq" and f.args[0].is_symbol)
        return next((s for s in stated if s.name == term.name and eq(s, term.args[0]) in setting.given), term)
    return mapped(term, lambda part: _as_in_claim(part, setting))


def _moving(term: Term, variable: Term) -> list[Term]:
    return [term.args[place] for place in places(term) if variable in term.args[place].symbols]


def _is_linear(term: Term, variable: Term) -> bool:
    """Whether the outermost operator is linear in what the variable moves."""
    moving, signature = _moving(term, variable), SIGNATURES[term.op]
    is_multiple = (signature.is_product and len(moving) == 1) or (term.op == "div" and moving == [term.args[0]])
    return bool(moving and (signature.linear or is_multiple))


def _is_affine(term: Term, variable: Term) -> bool:
    return term is variable or (
        _is_linear(term, variable) and all(_is_affine(x, variable) for x in _moving(term, variable))
    )


def _known_slopes(variable: Term, point: Term, setting: Setting) -> Iterator[tuple[Term, Term, Term]]:
    """Each function, its gradient that the claim speaks of, and the quantity through which alone the variable acts."""
    for slope in setting.terms:
        taken = exposed(slope) if slope.op in ("named", "derivative") else slope
        if taken.op == "derivative" and (inner := taken.args[2]).op == "named" and inner is not point:
            by, body, _ = taken.args
            if body.is_scalar and variable not in replaced(body, point, variable).symbols:
                yield replaced(substitute(body, {by: inner}), point, variable), slope, replaced(inner, point, variable)


def _change_in(variable: Term, body: Term) -> Term:
    name = fresh(make("real", variable.args, (f"d{variable.name}", None)), body.symbols).name
    return make("real", variable.args, (name, SMALL_CHANGE + variable.latex()))


def _by_parts(term: Term, variable: Term) -> Term:
    """With a complex symbol written out, if the variable is its real or its imaginary part."""
    inner = term.args[0] if term.op in ("conj", "adjoint") else term
    if inner.op == "named" and inner.args[0].op == "complex" and variable in inner.args[0].args:
        real, imaginary = (part.T if term.op == "adjoint" else part for part in inner.args[0].args)
        return real + IMAGINARY_UNIT * imaginary if term is inner else real - IMAGINARY_UNIT * imaginary
    return mapped(term, lambda part: _by_parts(part, variable))


def _lines(slope: Term, setting: Setting, by_differential: bool = False) -> Iterator[Line]:
    variable, body, point = slope.args
    known = list(_known_slopes(variable, point, setting))
    if variable not in body.symbols:
        yield Line(zeros(*slope.shape), called("the derivative of a constant"))
        return
    if (spelt := _by_parts(tidy(body), variable)) is not tidy(body):
        yield Line(make("derivative", (variable, shown(body := tidy(spelt)), variable)), called(_IN_PARTS))
    if variable.is_scalar and not by_differential:
        yield from list(_Layer(variable, ONE, setting, known).lines(body)) or [Line(ONE, called(_LINEAR))]
        return
    step, linear = variable, tidy(body)

    def by_step(line: Line) -> Line:
        aside = Aside(line.term, _IDEA.format(step.latex()), is_start=line.name.forward == _DIFFERENTIAL)
        return Line(make("derivative", (step, shown(line.term), step)), line.name, None if step is variable else aside)

    if by_differential or not _is_affine(linear, variable):
        step = _change_in(variable, body)
        layer = _Layer(variable, step, setting, known)
        opening = [Line(layer.mark(shown(linear)), called(_DIFFERENTIAL)), Line(tidy(layer(body)), called(_LINEAR))]
        yield from map(by_step, lines := [*opening, *layer.lines(body)])
        linear = lines[-1].term
    yield from map(by_step, lines := Rewriter(_isolating(step, variable, setting), setting).settled(linear))
    found = [_coefficient(summand, step, setting) for summand in summands(lines[-1].term if lines else linear)]
    value = _as_in_claim(tidy(add(*found)), setting) if found else zeros(*slope.shape)
    name, fixed = f"read off the coefficient of ${step.latex()}$", _symmetric_constants(variable, setting)
    if used := [matrix for matrix in fixed if matrix.T in subterms(value)]:
        value = tidy(reduce(lambda term, matrix: replaced(term, matrix.T, matrix), used, value))
        name += ", with " + " and ".join(in_words(eq(matrix.T, matrix)) for matrix in used)
    yield Line(value, called(name))


def _changed(line: Line, change: Callable[[Term], Term]) -> Line:
    return Line(change(line.term), line.name, line.aside and line.aside._replace(term=change(line.aside.term)))


def _is_wirtinger(term: Term) -> bool:
    return term.op == "named" and term.name == "∂" and term.args[2].is_complex


def _is_by_entry(term: Term) -> bool:
    return term.op == "named" and term.name == "∂" and term.args[2].op == "part"


def _entry_lines(slope: Term, setting: Setting) -> list[Line]:
    layer = _ByEntry(slope.args[2], setting)
    name = f"by one entry, the derivative of ${layer.variable.latex()}$ is ${layer.step.latex()}$"
    return list(layer.lines(slope.args[1])) or [Line(tidy(layer(slope.args[1])), called(name))]


def _complex_lines(slope: Term, setting: Setting) -> Iterator[Line]:
    """By Z or by its conjugate. The other is held fixed, so once conjugates stand on Z alone the real rules apply."""
    _, body, variable = slope.args
    whole = variable if variable.op == "named" else variable.args[0]
    ops = {conj(whole).op, whole.H.op, "mul"}
    inward = (law for law in NAMED_LAWS.values() if Rank.HYPOTHESIS < law.rank <= Rank.INWARD and ops >= {*law.ops})
    for line in Rewriter(inward, setting).settled(body := tidy(body)):
        yield line._replace(term=derivative(shown(body := line.term), variable))
    moving = make("real", whole.shape, (f"◦{whole.name}", variable.latex()))
    fixed = matrix("◦fixed", *whole.shape, complex=True)
    plain, bar = (moving, fixed) if variable is whole else (fixed, moving)
    general = replaced(replaced(replaced(body, whole.H, bar.T), conj(whole), bar), whole, plain)

    def back(term: Term) -> Term:
        return replaced(replaced(replaced(term, bar.T, whole.H), bar, conj(whole)), plain, whole)

    for line in _lines(make("derivative", (moving, general, moving)), setting, by_differential=True):
        name = f"{_DIFFERENTIAL}, with ${(conj(whole) if variable is whole else whole).latex()}$ held"
        yield _changed(line, back)._replace(name=called(name) if line.name.forward == _DIFFERENTIAL else line.name)


def _innermost(term: Term) -> Term | None:
    for part in parts(term):
        if _is_wirtinger(part) or _is_by_entry(part):
            return part
        if part.op == "derivative" and worked_out(part)[0] is not part:
            return _innermost(part.args[1]) or part
    return None


def _in_place(term: Term, slope: Term, value: Term) -> Term:
    if term is slope:
        return value
    if term.op == "derivative":
        return rebuild(term, (term.args[0], shown(tidy(_in_place(term.args[1], slope, value))), term.args[2]))
    return mapped(term, lambda part: _in_place(part, slope, value))


def differentiated(term: Term, setting: Setting) -> list[Line]:
    """The lines that work out every derivative in a term, but for those of unknown functions."""
    lines = []
    if is_definition(term) and not _is_by_entry(term) and (term.args[0].op == "derivative" or term.name == "∇"):
        lines.append(Line(tidy(term.args[0]), called(definition_of(term))))
        term = lines[0].term
    while len(lines) < _MOST_LINES and (slope := _innermost(term)):
        variable, _, point = slope.args
        at_point = partial(substitute, values={} if slope.op == "named" else {variable: point})
        lines_of = _complex_lines if _is_wirtinger(slope) else _entry_lines if _is_by_entry(slope) else _lines
        for line in lines_of(slope, setting):
            line = _changed(line, at_point)
            lines.append(line._replace(term=tidy(_in_place(term, slope, line.term))))
        term = lines[-1].term
    return lines

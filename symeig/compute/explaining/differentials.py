"""Working out derivatives, one rule a line.

By a scalar, the rules apply as they are. By a vector or matrix X, they give the differential, which is linear in a
new symbol dX. The derivative of that by dX is the derivative wanted, and it is read off once dX stands last.
"""

from collections.abc import Callable, Iterator, Sequence

from symeig.compute.explaining.hypotheses import definition_of, is_definition
from symeig.compute.explaining.rewrites import Line, Rewriter
from symeig.compute.tidying import tidied
from symeig.core.building import add, derivative, dot, identity, multiply, named, sum_over, trace, zeros
from symeig.core.definitions import exposed, unfold
from symeig.core.limits import check_time
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild, replaced, substitute
from symeig.core.symbols import fresh, matrix
from symeig.core.term import ONE, Term, make
from symeig.kernel.calculus import Direction, worked_out
from symeig.notation.survey import SMALL_CHANGE
from symeig.operators.complex_parts.meaning import conj
from symeig.working.ring import AS_TRACE, flipped, linearly, rotations, spread, transposed
from symeig.working.tables import ADJOINTS, DIFFERENTIALS, NAMED_LAWS, Law, Rank, Setting, called
from symeig.working.words import is_inner_product, mapped, parts, places, shown, summands, tidy, word_of

_LINEAR = "differentiate term by term, with constants held"
_DIFFERENTIAL = "take the differential"
_IDEA = (
    "We work out the differential, which is linear in the small change ${0}$, and bring ${0}$ to the right. "
    "Its coefficient is the derivative that we want, and differentiating by ${0}$ picks it out."
)
_MOST_LINES = 30


class _Layer(Direction):
    """The kernel's rule for the outermost operator alone. What is inside is left for a later line."""

    def __init__(self, variable: Term, step: Term, known: Sequence[tuple[Term, Term, Term]]) -> None:
        super().__init__(variable, step)
        self.whole, self.known = Direction(variable, step), known
        self.pending: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        term = shown(tidy(term))
        if not self.moves(term) or term is self.variable or (term.op == "transpose" and term.args[0].is_symbol):
            return self.whole(term)
        if self.step is ONE:
            mark = make("derivative", (self.variable, term, self.variable))
            if worked_out(mark)[0] is mark:
                return mark
        elif _is_linear(term, self.variable) and term not in (function for function, *_ in self.known):
            return self.rule(term)[1]
        else:
            mark = named("d", self.whole(term), term, look=SMALL_CHANGE + "#1" * (term.op == "named"))
        self.pending[mark] = term
        return mark

    def by_scalar(self, variable: Term, body: Term) -> Term:
        """The derivative of a function of one number, in the form that the rules give it."""
        inner = _Layer(variable, ONE, ())
        return [tidy(inner(body)), *(line.term for line in inner.lines(body))][-1]

    def rule(self, term: Term) -> tuple[str, Term]:
        args, signature = list(term.args), SIGNATURES[term.op]
        for function, slope, inner in self.known:
            if term is function:
                return f"chain rule, through ${inner.latex()}$", dot(slope, self(inner))
        if is_definition(term):
            return definition_of(term), self(args[0])
        for entry in filter(None, map(DIFFERENTIALS.get, (f"{term.op}_{args[0].op}", term.op))):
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


def _undotted(term: Term) -> Term:
    term = mapped(term, _undotted)
    return (unfold(term) or term) if term.op == "dot" else term


def _put(term: Term, values: dict[Term, Term]) -> Term:
    return values[term] if term in values else mapped(term, lambda part: _put(part, values))


def _isolating(step: Term) -> list[Law]:
    """The laws that bring a term that is linear in the step to a sum of products that end in it."""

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

    def turned_over(letters: tuple[Term, ...], place: int) -> Term | None:
        return trace(multiply(*map(transposed, reversed(letters)))) if letters[place].op == "transpose" else None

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
    return [*map(where_it_is, transposing), *(law for law in collecting if not law.preparation), *ordered]


def _has_entries_of(step: Term, term: Term) -> bool:
    return any(part.op == "part" and step in part.symbols for part in parts(term))


def _coefficient(summand: Term, step: Term) -> Term:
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
            return multiply(rest, sum_over(carrier.args[0], _coefficient(carrier.args[1], step)))
        if letters[-1:] == (step,):
            row = tidy(multiply(identity(step.columns), *letters[:-1]))
            return multiply(rest, transposed(row) if summand.is_scalar else row)
    return tidied(slope, ())


def _as_in_claim(term: Term, setting: Setting) -> Term:
    """(X⁻¹)ᵀ for (Xᵀ)⁻¹, if the claim spells it so."""
    if term.op == "inverse" and (other := transposed(term.args[0]).I.T) in setting.terms:
        return other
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


def _lines(slope: Term, setting: Setting, by_differential: bool = False) -> Iterator[Line]:
    variable, body, point = slope.args
    known = list(_known_slopes(variable, point, setting))
    if variable not in body.symbols:
        yield Line(zeros(*slope.shape), called("the derivative of a constant"))
        return
    if variable.is_scalar and not by_differential:
        yield from list(_Layer(variable, ONE, known).lines(body)) or [Line(ONE, called(_LINEAR))]
        return
    step, linear = variable, tidy(body)

    def by_step(line: Line) -> Line:
        return line._replace(term=make("derivative", (step, shown(line.term), step)))

    if by_differential or not _is_affine(linear, variable):
        step = _change_in(variable, body)
        layer = _Layer(variable, step, known)
        yield from map(by_step, lines := [Line(tidy(layer(body)), called(_DIFFERENTIAL)), *layer.lines(body)])
        linear = lines[-1].term
    yield from map(by_step, lines := Rewriter(_isolating(step), setting).settled(linear))
    found = [_coefficient(summand, step) for summand in summands(lines[-1].term if lines else linear)]
    value = _as_in_claim(tidy(add(*found)), setting) if found else zeros(*slope.shape)
    yield Line(value, called(f"read off the coefficient of ${step.latex()}$"))


def _is_wirtinger(term: Term) -> bool:
    return term.op == "named" and term.name == "∂" and term.args[2].is_complex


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
    for line in _lines(make("derivative", (moving, general, moving)), setting, by_differential=True):
        back = replaced(replaced(replaced(line.term, bar.T, whole.H), bar, conj(whole)), plain, whole)
        name = f"{_DIFFERENTIAL}, with ${(conj(whole) if variable is whole else whole).latex()}$ held"
        yield Line(back, called(name) if line.name.forward == _DIFFERENTIAL else line.name)


def _innermost(term: Term) -> Term | None:
    for part in parts(term):
        if _is_wirtinger(part):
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


def differentiated(term: Term, setting: Setting) -> tuple[list[Line], str]:
    """The lines that work out every derivative in a term, but for those of unknown functions, and their idea."""
    lines, idea = [], ""
    if is_definition(term) and term.args[0].op == "derivative":
        lines.append(Line(term.args[0], called(definition_of(term))))
        term = term.args[0]
    while len(lines) < _MOST_LINES and (slope := _innermost(term)):
        variable, _, point = slope.args
        for line in _complex_lines(slope, setting) if _is_wirtinger(slope) else _lines(slope, setting):
            value = line.term if _is_wirtinger(slope) else substitute(line.term, {variable: point})
            lines.append(Line(tidy(_in_place(term, slope, value)), line.name))
            if line.name.forward == _DIFFERENTIAL and not idea:
                idea = _IDEA.format(_change_in(variable, slope).latex())
        term = lines[-1].term
    return lines, idea

"""Terms as rows: the notation of the ring, and where brackets are needed."""

from __future__ import annotations

from fractions import Fraction

from symeig.core.building import literal
from symeig.core.counts import constant, from_linear, linear, total
from symeig.core.outcomes import is_random_symbol
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import ONE, Term
from symeig.notation.glyphs import BIG_OPERATORS
from symeig.notation.page import Box, Level, Page, subscript_list
from symeig.notation.parse import parse
from symeig.notation.survey import SMALL_CHANGE, indices_in_positions, is_small_change, position_arguments
from symeig.notation.tables import LAYOUTS
from symeig.notation.tree import (
    DIFFERENTIAL,
    Command,
    Fence,
    Grid,
    Row,
    Script,
    Text,
    bracketed,
    joined,
    scripted,
    slashed,
    token,
)

(_SMALL_CHANGE,) = parse(SMALL_CHANGE)  # the start of dX, which would run into its neighbours


def _number(value: Fraction) -> Box:
    top, bottom = value.numerator, value.denominator
    if bottom == 1:
        return Box((str(top),), Level.CLOSED)
    places = next((k for k in range(1, 20) if 10**k % bottom == 0), 0)
    if places and bottom % 5 == 0 and bottom > 5:
        whole, decimals = divmod(top * 10**places // bottom, 10**places)
        return Box((f"{whole}.{decimals:0{places}}",), Level.CLOSED)
    return Box((Command(r"\tfrac", ((str(top),), (str(bottom),))),), Level.FRACTION)


def _starts_with_number(row: Row) -> bool:
    first = row[0]
    return token(first)[:1].isdigit() or (isinstance(first, Command) and first.name == r"\tfrac")


class Layout:
    """Lays out terms in a scope, where the `shifted` indices stand for one more than their value."""

    def __init__(self, page: Page, shifted: frozenset[Term], unsized: set[Term]) -> None:
        self.page, self.shifted, self.unsized = page, shifted, unsized
        self._done: dict[Term, Box] = {}

    def box(self, term: Term) -> Box:
        if (box := self._done.get(term)) is None:
            is_shifted_count = not self.shifted.isdisjoint(term.symbols) and linear(term) is not None
            box = self._done[term] = self.count(term) if is_shifted_count else self._operator(term)
        return box

    def showing(self, term: Term, box: Box) -> Layout:
        """A layout in which one term has the look of another."""
        layout = Layout(self.page, self.shifted, self.unsized)
        layout._done[term] = box
        return layout

    def count(self, term: Term, offset: int = 0) -> Box:
        """A whole number plus an offset, in terms of the indices as they are printed."""
        form = dict(linear(term) or {})
        form[ONE] = form.get(ONE, 0) + offset - sum(form[symbol] for symbol in form if symbol in self.shifted)
        plain = Layout(self.page, frozenset(), self.unsized)
        return plain.box(from_linear({symbol: weight for symbol, weight in form.items() if weight}))

    def position(self, term: Term) -> Row:
        return self.count(term, 1).row

    def scope(self, variable: Term, body: Term) -> tuple[Layout, Term, Term]:
        """The layout inside a binder, with its variable and body, renamed if another symbol has that name."""
        if (renamed := fresh(variable, body.symbols - {variable})) is not variable:
            variable, body = renamed, substitute(body, {variable: renamed})
        is_shifted = variable.op == "index" and (variable in indices_in_positions(body) or variable not in body.symbols)
        shifted = self.shifted | {variable} if is_shifted else self.shifted - {variable}
        return self if shifted == self.shifted else Layout(self.page, shifted, self.unsized), variable, body

    def limits(self, index: Term) -> tuple[Row, Row, Row]:
        """An index with its first and last values."""
        first = int(index in self.shifted)
        return self.page.symbol(index).row, (str(first),), self.count(index.args[0], first - 1).row

    def dimensions(self, term: Term) -> Row:
        sides = term.shape[:1] if term.columns is ONE or term.op == "identity" else term.shape
        return joined((self.box(side).at(Level.PRODUCT if len(sides) > 1 else Level.SUM) for side in sides), r"\times")

    def _operator(self, term: Term) -> Box:
        op, args = term.op, term.args
        if term.is_symbol:
            return self.page.symbol(term)
        match op:
            case "number":
                return _number(term.data)
            case "identity" | "zeros" | "ones":
                return self._constant(term)
            case "add":
                return self._sum(args)
            case "mul":
                return self._product(args)
            case "neg":
                return Box(("-", *self.box(args[0]).at(Level.INFIX)), Level.SIGNED)
            case "div":
                return Box((Command(r"\frac", (self.box(args[0]).row, self.box(args[1]).row)),), Level.FRACTION)
            case "dot":
                return self._dot(*args)
            case "power":
                return self._power(*args)
            case "apply" | "named":
                return self._call(term)
            case "part":
                return self._part(*args)
            case "delta":
                return Box(scripted((r"\delta",), subscript_list([self.position(arg) for arg in args])), Level.CLOSED)
            case "below":
                return Box((Fence("[", joined(map(self.position, args), "<"), "]"),), Level.CLOSED)
            case "block":
                cells, width = [self.box(arg).row for arg in args], term.data[1]
                rows = tuple(tuple(cells[start : start + width]) for start in range(0, len(cells), width))
                return Box((Grid("bmatrix", rows),), Level.CLOSED)
            case "build":
                return self._build(*args)
            case "sum":
                return self.ranged(r"\sum", *args)
            case "derivative":
                return self._derivative(*args)
            case "complex":
                imaginary = (Text("i", r"\mathrm"), *self._factor(args[1], is_last=True))
                return Box((*self.box(args[0]).at(Level.SUM), "+", *imaginary), Level.SUM)
            case "transpose":
                return self.box(args[0]).raised(parse(self.page.notation.transpose))
            case "inverse":
                return self.box(args[0]).raised(("-", "1"))
        return LAYOUTS[op](self, *args)

    def _constant(self, term: Term) -> Box:
        if term.op == "identity":
            row, is_unclear = self.page.weighted(("I",), term), "I" in self.page.stems
        elif term.op == "ones":
            row, is_unclear = (Command(r"\mathbf", (("1",),)),), term.columns is not ONE
        else:
            row, is_unclear = self.page.weighted(("0",), term), False
        size = self.dimensions(term) if is_unclear or term in self.unsized else ()
        return Box(scripted(row, size), Level.CLOSED)

    def _sum(self, summands: tuple[Term, ...]) -> Box:
        row = list(self.box(summands[0]).at(Level.SIGNED))
        for summand in summands[1:]:
            box = self.box(summand)
            row += box.row if box.level is Level.SIGNED else ("+", *box.at(Level.INFIX))
        return Box(tuple(row), Level.SUM)

    def _factor(self, factor: Term, *, is_last: bool) -> Row:
        """A factor that follows another."""
        box = self.box(factor)
        row = bracketed(box.row) if factor.op == "mul" else box.at(Level.OPERATOR if is_last else Level.PRODUCT)
        return (r"\cdot", *row) if _starts_with_number(row) else row

    def _product(self, factors: tuple[Term, ...]) -> Box:
        first, *rest = factors
        sign: Row = ()
        if first.op == "neg":
            sign, first = ("-",), first.args[0]
        row = [*sign, *(bracketed(self.box(first).row) if first.op == "mul" else self.box(first).at(Level.PRODUCT))]
        for place, factor in enumerate(rest, 1):
            following = self._factor(factor, is_last=place == len(rest))
            is_mixed_number = token(row[-1])[:1].isdigit() and factor.op == "div" and literal(factor) is not None
            run_together = isinstance(row[-1], Text) and len(row[-1].text) > 1 and following[0] != r"\cdot"
            run_together |= factor.op == factors[place - 1].op == "conj"
            run_together |= _SMALL_CHANGE in (following[0], self.box(factors[place - 1]).row[0])
            row += (r"\cdot", *following) if is_mixed_number else (r"\,", *following) if run_together else following
        is_open = self.box(rest[-1]).level is Level.OPERATOR and rest[-1].op != "mul"
        return Box(tuple(row), Level.SIGNED if sign else Level.OPERATOR if is_open else Level.PRODUCT)

    def infix(self, sign: str, *sides: Term) -> Box:
        return Box(joined((self.box(side).at(Level.FRACTION) for side in sides), sign), Level.INFIX)

    def _dot(self, left: Term, right: Term) -> Box:
        if not left.is_scalar and left.columns is ONE:
            return self.infix(r"\cdot", left, right)
        return Box(
            (Fence(r"\langle", joined((self.box(left).row, self.box(right).row), ","), r"\rangle"),), Level.CLOSED
        )

    def _power(self, base: Term, exponent: Term) -> Box:
        raised = slashed(self.box(exponent).row)
        if base.op == "sqrt" and (constant(exponent) or 0) % 2 and exponent.op in ("number", "neg"):
            return self.box(base.args[0]).raised((*raised, "/", "2"))
        is_like_transpose = raised in (("T",), ("H",)) and not base.is_scalar
        return self.box(base).raised(bracketed(raised) if is_like_transpose else raised)

    def _call(self, call: Term, instead: dict[Term, Term] | None = None) -> Box:
        lowered = position_arguments(call)
        arguments = [(instead or {}).get(argument, argument) for argument in call.args[1:]]
        if is_random_symbol(call.args[0]):  # its outcome is not shown
            arguments, lowered = arguments[1:], tuple(parameter.op == "index" for parameter in call.args[0].args[3:])
        rows = [self.position(a) if low else self.box(a).row for a, low in zip(arguments, lowered, strict=True)]
        return self.page.symbol(call.args[0] if call.op == "apply" else call, rows, lowered)

    def _span(self, first: Term, length: Term, side: Term) -> Row:
        if length is side and constant(first) == 0:
            return (":",)
        if length is ONE:
            return self.position(first)
        return (*self.position(first), ":", *self.count(total(first, length)).row)

    def _part(self, whole: Term, top: Term, rows: Term, left: Term, columns: Term) -> Box:
        spans = [self._span(top, rows, whole.rows), self._span(left, columns, whole.columns)]
        box, is_whole = self.box(whole), [span == (":",) for span in spans]
        if whole.columns is ONE and is_whole[1]:
            spans = spans[:1]
        elif whole.rows is ONE and is_whole[0]:
            spans = spans[1:]
        elif is_whole[0] and columns is ONE and (letter := self.page.column_letter(whole)):
            box, spans = Box(letter, Level.NAME), spans[1:]
        subscript = subscript_list(spans)
        if whole.op == "named" and is_small_change(whole):
            box = Box(bracketed(box.row), Level.CLOSED)
        elif box.level is Level.NAME and self.page.has_subscripted(box.head, subscript):
            box = Box((Fence("[", box.row, "]"),), Level.CLOSED)
        return box.lowered(subscript)

    def _build(self, row: Term, column: Term, entry: Term) -> Box:
        inner, indices = self, []
        for index in (row, column) if column.args[0] is not ONE or column in entry.symbols else (row,):
            inner, index, entry = inner.scope(index, entry)
            indices.append(index)
        limits = [inner.limits(index) for index in indices]
        firsts = joined(((*name, "=", *first) for name, first, _ in limits), ",")
        lasts = joined((last for _, _, last in limits), ",")
        return Box(scripted((Fence("[", inner.box(entry).row, "]"),), firsts, lasts), Level.RAISED)

    def ranged(self, command: str, index: Term, body: Term) -> Box:
        """A big operator has its limits below and above it, and a word has both below."""
        inner, index, body = self.scope(index, body)
        name, first, last = inner.limits(index)
        if command in BIG_OPERATORS:
            sign = Script((command,), (*name, "=", *first), last)
        else:
            sign = Script((command,), (*first, r"\le", *name, r"\le", *last))
        return Box((sign, *inner.box(body).at(Level.OPERATOR)), Level.OPERATOR)

    def _primed(self, variable: Term, body: Term, point: Term, order: int) -> Box | None:
        """f′(a), for a function whose one argument in brackets is the variable."""
        if not variable.is_scalar or not (body.op == "apply" or (body.op == "named" and point is variable)):
            return None
        box, uses = self.box(body), [argument for argument in body.args[1:] if variable in argument.symbols]
        is_raised = isinstance(box.head[-1], Script) and bool(box.head[-1].sup)
        if uses != [variable] or box.arguments != bracketed(self.box(variable).row) or is_raised:
            return None
        if len(box.head) > 1 or self.page.has_primed(box.head):
            return None
        return Box(
            scripted(box.head, sup=(r"\prime",) * order), Level.CLOSED, self._call(body, {variable: point}).arguments
        )

    def _derivative(self, variable: Term, body: Term, point: Term) -> Box:
        order = 1
        while variable.is_scalar and body.op == "derivative" and body.args[::2] == (variable, variable):
            order, body = order + 1, body.args[1]
        if body.op == "derivative" and body.args[::2] == (variable, variable) and body.args[1].is_scalar:
            order, body = 2, body.args[1]  # a Hessian
        if order <= 3 and (primed := self._primed(variable, body, point, order)):
            return primed
        is_gradient = body.is_scalar and not variable.is_scalar
        is_in_place = point is variable or (point.op == "named" and point.data == variable.data)
        if is_gradient and body.op == "apply" and body.args[1:] == (variable,) and not is_in_place:
            call = self._call(body, {variable: point})
            return Box((*scripted((r"\nabla",), sup=(str(order),) * (order > 1)), *call.row), Level.OPERATOR)
        name, inner = self.box(variable).row, self.box(body)
        operand = inner.row if body.op == "derivative" else inner.at(Level.RAISED)
        times = (str(order),) if order > 1 else ()
        sign = DIFFERENTIAL if variable.is_scalar and name == ("t",) else r"\partial"  # time
        top, bottom = scripted((sign,), sup=times), (sign, *scripted(name, sup=times))
        if is_gradient:
            box = Box((Script((r"\nabla",), name, times), *operand), Level.OPERATOR)
        elif inner.level is Level.NAME:
            box = Box((Command(r"\frac", (top + inner.row, bottom)),), Level.FRACTION)
        else:
            box = Box((Command(r"\frac", (top, bottom)), *operand), Level.OPERATOR)
        if is_in_place:
            return box
        return Box(scripted((Fence(".", box.row, "|"),), (*name, "=", *self.box(point).row)), Level.OPERATOR)

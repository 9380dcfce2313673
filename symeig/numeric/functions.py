"""Meanings for function symbols. Each is written in helper symbols, which are then solved for like any other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from symeig.core.building import ZERO, add, block, derivative, dot, from_entries, multiply, node, zeros
from symeig.core.counts import constant, difference, is_dimension, total
from symeig.core.existence import conditions
from symeig.core.formulas import eq, for_all
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import Lambda, rebuild, substitute
from symeig.core.symbols import function, matrix
from symeig.core.tables import Table
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.numeric.degrees import degree, inputs
from symeig.numeric.duals import Value, plain
from symeig.numeric.evaluation import Rule, Scope
from symeig.numeric.scalars import Undefined

HELPER = "•"  # starts the name of every symbol that is made up here
MODELS: Table[Callable[[Models, int], None]] = Table("numbers")  # give meanings to the functions of a family


def helper(owner: Term, label: object, rows: Term, columns: Term) -> Term:
    return matrix(f"{HELPER}{owner.name} {label}", rows, columns)


class Recurrence(Rule):
    """A sequence whose value at `step + len(starts)` is `body`."""

    def __init__(self, step: Term, body: Term, starts: Sequence[Term]) -> None:
        self.step, self.body, self.starts = step, body, tuple(starts)
        self.terms = (*starts, *inputs(Lambda((step,), body)))

    def value(self, scope: Scope, *arguments: int) -> Value:
        values = scope.known.get(self) or scope.known.setdefault(self, list(map(scope, self.starts)))
        while (known := len(values)) <= arguments[0]:
            if scope.known.get((self, known)):  # the value depends on itself
                raise Undefined
            scope.known[self, known] = True
            value = scope.inner({self.step: known - len(self.starts)})(self.body)
            scope.arithmetic.bounded(plain(value))
            values.append(value)
        return values[arguments[0]]


def _replaced(term: Term, new: Mapping[Term, Term]) -> Term:
    """Replace whole subterms, but not under a binder that changes what they mean."""
    if term in new:
        return new[term]
    bound = term.bound
    if term.is_symbol or not any(symbol.op == "function" for symbol in term.free):
        return term
    if any(not old.symbols.isdisjoint(bound) for old in new):
        return term
    return rebuild(term, tuple(_replaced(arg, new) for arg in term.args))


def _calls(term: Term) -> list[Term]:
    return [call for call in subterms(term) if call.op == "apply" and call.symbols <= term.symbols]


def _order(term: Term, time: Term) -> int | None:
    """k, if the term is the k-th derivative of a function at this time."""
    if term.op == "apply":
        return 0 if term.args[1:] == (time,) else None
    if term.op != "derivative" or term.args[2] is not time or time in term.args[1].symbols - {term.args[0]}:
        return None
    inner = _order(term.args[1], term.args[0])
    return None if inner is None else inner + 1


def _as_table(symbol: Term) -> Lambda | None:
    """A function of indices as the entries or columns of an array, which may depend on its other parameters."""
    parameters = symbol.args[2:]
    indices, others = ([p for p in parameters if (p.op == "index") == wanted] for wanted in (True, False))
    sides = [*([] if symbol.is_scalar else [symbol.rows]), *(index.args[0] for index in indices), ONE]
    if not indices or len(sides) > 3 or symbol.columns is not ONE or not all(map(is_dimension, sides)):
        return None
    table = helper(symbol, "table", *sides[:2])
    if others:
        table = function(table.name, *others, rows=sides[0], columns=sides[1])(*others)
    return Lambda(parameters, table[(*indices, 0)[:2] if symbol.is_scalar else (slice(None), indices[0])])


def _polynomial(symbol: Term, order: int) -> Lambda:
    parameters = symbol.args[2:]
    summands = [helper(symbol, 0, *symbol.shape)]
    for power in range(1, order + 1 if parameters else 0):
        slants = (dot(helper(symbol, (power, k), *p.shape), p) for k, p in enumerate(parameters))
        feature = parameters[0] if len(parameters) == 1 and parameters[0].is_scalar else add(*slants)
        summands.append(multiply(feature if power == 1 else feature**power, helper(symbol, power, *symbol.shape)))
    return Lambda(parameters, add(*summands))


class _Law:
    """A hypothesis that two sides are equal for all values of some variables."""

    def __init__(self, formula: Formula) -> None:
        bound = []
        while formula.op == "forall":
            bound.append(formula.args[0])
            formula = formula.args[1]
        if formula.op == "implies" and (guard := formula.args[0]).op in ("ge", "gt") and guard.args[0] in bound:
            step, least = guard.args[0], constant(guard.args[1])
            if step.op == "natural" and least is not None and least >= 0:  # the same law, counted from 0
                formula = substitute(formula.args[1], {step: step + (least + (guard.op == "gt"))})
        self.equation = formula
        self.variables = [variable for variable in bound if variable.op != "index"]
        self.indices = [variable for variable in bound if variable.op == "index"]

    def has_form(self) -> bool:
        sides = self.equation.args
        return self.equation.op == "eq" and bool(self.variables) and not any(side.is_complex for side in sides)

    def varies(self, term: Term) -> bool:
        return not term.symbols.isdisjoint(self.variables)

    def explicit(self, target: Term) -> Term | None:
        """The other side, if the target stands alone on one."""
        for side, other in (self.equation.args, self.equation.args[::-1]):
            if side is target and not self.indices and _replaced(other, {target: zeros(*target.shape)}) is other:
                return other
        return None

    def solved(self, target: Term) -> Term | None:
        """The target in terms of the rest, if it enters linearly through a square matrix that does not vary."""
        if (other := self.explicit(target)) is not None:
            return other
        unknown = matrix(HELPER, *target.shape)
        rest = _replaced(self.equation.args[0] - self.equation.args[1], {target: unknown})
        if len(self.indices) == 1 and rest.is_scalar and is_dimension(self.indices[0].args[0]):
            rest = from_entries(self.indices[0], rest)
        elif self.indices:
            return None
        if rest.shape != (target.rows, ONE) or target.columns is not ONE or degree(rest, [unknown], {}) != 1:
            return None
        for term in subterms(rest):
            is_product = (
                SIGNATURES[term.op].is_product or term.op in ("div", "derivative")
            ) and unknown in term.symbols
            if is_product and any(self.varies(arg) for arg in term.args if unknown not in arg.symbols):
                return None
        origin = zeros(*target.shape)
        still = _replaced(rest, {call: zeros(*call.shape) for call in _calls(rest) if self.varies(call)})
        slope = derivative(substitute(still, {v: zeros(*v.shape) for v in self.variables}), unknown, origin)
        return -multiply(slope.I, substitute(rest, {unknown: origin}))


Model = tuple[Term, Lambda | Recurrence, list[Formula]]  # a function, its meaning, and what that still needs


def _flow(law: _Law) -> Iterator[Model]:
    """A linear differential equation with constant coefficients, solved by the matrix exponential."""
    time = law.variables[0]
    orders = {term: k for term in subterms(law.equation) if (k := _order(term, time)) is not None}
    symbols = [s for s in free_symbols(*orders) if s.op == "function"]
    if len(law.variables) > 1 or not time.is_scalar or len(symbols) != 1 or symbols[0].columns is not ONE:
        return
    (symbol,), top = symbols, max(orders, key=orders.__getitem__)
    if not orders[top] or (highest := law.solved(top)) is None:
        return
    state = helper(symbol, "state", total(*[symbol.rows] * orders[top]), ONE)
    lower = (
        [state[k * symbol.rows : (k + 1) * symbol.rows, :] for k in range(orders[top])] if orders[top] > 1 else [state]
    )
    highest = _replaced(highest, {term: lower[k] for term, k in orders.items() if k < orders[top]})
    if meaning := _orbit(symbol, time, state, block([[part] for part in (*lower[1:], highest)])):
        yield symbol, meaning, []


def _is_homogeneous(term: Term, state: Term) -> bool:
    """Whether a term that is affine in the state plainly vanishes with it."""
    if term.op == "mul":
        return any(_is_homogeneous(factor, state) for factor in term.args)
    parts = term.args if term.op in ("add", "neg", "block") else term.args[:1] if term.op in ("part", "div") else ()
    return term is state or (bool(parts) and all(_is_homogeneous(part, state) for part in parts))


def _orbit(symbol: Term, time: Term, state: Term, change: Term) -> Lambda | None:
    """The function that starts the state, if `change`, the state's rate or its next value, is affine in it."""
    if (
        time in change.symbols
        or symbol in change.symbols
        or state.columns is not ONE
        or degree(change, [state], {}) > 1
    ):
        return None
    origin, start = zeros(state.rows), helper(symbol, "start", *state.shape)
    generator, is_discrete = derivative(change, state, origin), time.op == "natural"
    if not _is_homogeneous(change, state):  # a last entry that stays 1 carries the constant
        last_row = [zeros(1, state.rows), ONE if is_discrete else ZERO]
        generator, start = block([[generator, substitute(change, {state: origin})], last_row]), block([[start], [ONE]])
    path = multiply(generator**time if is_discrete else node("exp", multiply(time, generator)), start)
    return Lambda((time,), path if path.shape == symbol.shape else path[: symbol.rows, :])


def _recursion(law: _Law) -> Iterator[Model]:
    step = law.variables[0]
    if len(law.variables) > 1 or step.op != "natural":
        return
    calls = [call for call in _calls(law.equation) if [p.op for p in call.args[0].args[2:]] == ["natural"]]
    shifts = {call: shift for call in calls if (shift := constant(difference(call.args[1], step))) is not None}
    for call in sorted(shifts, key=lambda call: (law.explicit(call) is None, -shifts[call])):
        symbol = call.args[0]
        earlier = [other for other in calls if other.args[0] is symbol and other is not call]
        is_latest = all(shifts.get(other, shifts[call] if law.varies(other) else 0) < shifts[call] for other in earlier)
        if 0 < shifts[call] < 10 and is_latest and (body := law.solved(call)) is not None:
            starts = [helper(symbol, f"start {k}", *symbol.shape) for k in range(shifts[call])]
            state = helper(symbol, "state", *symbol.shape)
            closed_form = shifts[call] == 1 and _orbit(symbol, step, state, _replaced(body, {symbol(step): state}))
            yield symbol, closed_form or Recurrence(step, body, starts), []


def _definition(law: _Law, *, explicit: bool) -> Iterator[Model]:
    """f(t) given outright. It may mention its own value at a fixed place, such as f(0)."""
    for call in _calls(law.equation):
        symbol, *arguments = call.args
        kinds = [[(term.op, term.args) for term in terms] for terms in (arguments, symbol.args[2:])]
        if set(arguments) != set(law.variables) or len(arguments) != len(law.variables) or kinds[0] != kinds[1]:
            continue
        if (body := law.explicit(call) if explicit else law.solved(call)) is not None:
            anchors = [other for other in _calls(body) if other.args[0] is symbol and not law.varies(other)]
            values = {anchor: helper(symbol, f"at {k}", *symbol.shape) for k, anchor in enumerate(anchors)}
            if symbol not in (body := _replaced(body, values)).symbols:
                yield symbol, Lambda(tuple(arguments), body), [eq(*pair) for pair in values.items()]


_WAYS = (
    _flow,
    lambda law: _definition(law, explicit=True),
    _recursion,
    lambda law: _definition(law, explicit=False),
)


class Models:
    """The hypotheses with a meaning put in for each function among the symbols.

    `laws` are the hypotheses that hold by construction, provided that the `rest` do.
    """

    def __init__(self, hypotheses: Sequence[Formula], symbols: Sequence[Term], variant: int) -> None:
        self.meanings: dict[Term, Lambda | Rule] = {}
        self.laws: list[Formula] = []
        self.rest = list(hypotheses)
        self.open = [symbol for symbol in symbols if symbol.op == "function"]
        for model in MODELS.values():
            model(self, variant)
        for symbol in list(self.open):
            if table := _as_table(symbol):
                self.open += [s for s in free_symbols(table.body) if s.op == "function"]
                self.give(symbol, table)
        while self.open and self._use_a_law():
            pass
        for symbol in list(self.open):
            self.give(symbol, _polynomial(symbol, (3, 1, 0)[variant % 3]))

    def give(self, symbol: Term, meaning: Lambda | Recurrence) -> None:
        self.open.remove(symbol)
        self.meanings[symbol] = meaning
        if isinstance(meaning, Lambda):
            self.rest = [substitute(formula, {symbol: meaning}) for formula in self.rest]

    def _use_a_law(self) -> bool:
        laws = [(formula, law) for formula in self.rest if (law := _Law(formula)).has_form()]
        for way in _WAYS:
            for formula, law in laws:
                for symbol, meaning, needs in way(law):
                    if symbol in self.open:
                        self._adopt(formula, law, meaning, needs)
                        self.give(symbol, meaning)
                        return True
        return False

    def _adopt(self, formula: Formula, law: _Law, meaning: Lambda | Recurrence, needs: list[Formula]) -> None:
        self.rest += needs
        existence = [c for c in (*conditions(law.equation), *conditions(meaning.body)) if c.op != "differentiable"]
        if not any(map(law.varies, existence)):  # otherwise only samples can say that its terms exist
            self.rest.remove(formula)
            self.rest += [for_all([i for i in law.indices if i in c.symbols], c) for c in existence]
            self.laws.append(formula)

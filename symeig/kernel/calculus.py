"""The rules for derivatives and limits.

`derivative` means the true derivative wherever there is one. A rule gives its value under requirements that
make every part differentiable. Until then the normal form leaves it alone, so nothing that is assumed at one
point, such as symmetry, reaches the variable inside it.
"""

from collections.abc import Callable

from symeig.core.building import add, dot, from_entries, identity, multiply, zeros
from symeig.core.counts import total
from symeig.core.definitions import exposed
from symeig.core.errors import Unsupported
from symeig.core.existence import as_function_of
from symeig.core.formulas import conjunction, for_all, implies, invertible, ne
from symeig.core.limits import check_time
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild, substitute
from symeig.core.symbols import fresh, index
from symeig.core.tables import Table
from symeig.core.term import ONE, Formula, Term, make, subterms
from symeig.kernel.logic import parts_of
from symeig.kernel.theorem import Inference, Theorem, _rule, require

Needs = dict[Formula, None]
# From the direction, the term and its arguments; None where no rule applies. What is linear, or a product, needs none.
SLOPES = Table[Callable[..., Term | None]]("laws")


def _closed(needs: Needs, indices: tuple[Term, ...]) -> Needs:
    return {for_all([i for i in indices if i in need.symbols], need): None for need in needs}


def _is_open(need: Formula) -> bool:
    """Whether a requirement on continuous terms holds near every point at which it holds."""
    while need.op == "forall" and need.args[0].op == "index":
        need = need.args[1]
    return need.op in ("ne", "gt", "invertible")


def _has_derivative_matrix(body: Term, variable: Term) -> bool:
    """If not, as for a matrix by a matrix, the gradients of its entries stand for its derivative."""
    return body.is_scalar or variable.is_scalar or body.columns is variable.columns is ONE


def _opened(term: Term) -> Term:
    """Like `exposed`, but the parts of a complex product are not multiplied out."""
    if term.op == "named":
        return _opened(term.args[0])
    return term if SIGNATURES[term.op].linear and any(arg.is_complex for arg in term.args) else exposed(term)


class Direction:
    """Derivatives as `variable` moves at the velocity `step`. A rule with two forms gives the more `general` one."""

    def __init__(self, variable: Term, step: Term, general: bool = False) -> None:
        self.variable, self.step, self.general = variable, step, general
        self.needs: Needs = {}
        self._done: dict[Term, Term] = {}

    def moves(self, term: Term) -> bool:
        return self.variable in term.symbols

    def __call__(self, term: Term) -> Term:
        if term not in self._done:
            check_time()
            inner = _opened(term)
            self._done[term] = self._of(inner) if self.moves(inner) else zeros(*term.shape)
        return self._done[term]

    def need(self, formula: Formula) -> None:
        self.needs[formula] = None

    def _of(self, term: Term) -> Term:
        d, signature, args = self, SIGNATURES[term.op], list(term.args)
        match term.op, term.args:
            case "real", _:
                return self.step
            case "div", (top, bottom) if not self.moves(bottom):
                return d(top) / bottom
            case "div", (top, bottom):
                self.need(ne(bottom, 0))
                return d(top) / bottom - multiply(d(bottom) / bottom, term)
            case "inverse", (inner,):
                self.need(invertible(inner))
                return -multiply(term, d(inner), term)
            case "apply" | "derivative", _:
                if split := as_function_of(term, self.variable):
                    parameter, general, argument = split
                    self.need(make("differentiable", (parameter, general)))
                    if not _has_derivative_matrix(general, parameter):
                        taken = term.symbols | general.symbols | self.step.symbols
                        i, j = (fresh(index(name, side), taken) for name, side in zip("uv", term.shape, strict=True))
                        return from_entries(
                            (i, j), dot(make("derivative", (parameter, general[i, j], argument)), d(argument))
                        )
                    slope = make("derivative", (parameter, general, argument))
                    return dot(slope, d(argument)) if term.is_scalar else multiply(slope, d(argument))
            case op, _ if op in SLOPES and (signature.is_analytic or not term.is_complex):
                if (found := SLOPES[op](self, term, *args)) is not None:
                    return found
            case _ if signature.is_product:
                moving = [k for k, factor in enumerate(args) if self.moves(factor)]
                return add(*(rebuild(term, (*args[:k], d(args[k]), *args[k + 1 :])) for k in moving))
            case _ if signature.linear:
                inside = Direction(self.variable, self.step, self.general) if term.bound else self
                args[signature.linear] = map(inside, args[signature.linear])
                self.needs |= _closed(inside.needs, term.bound)
                return rebuild(term, tuple(args))
        raise Unsupported(f"no rule gives the derivative of `{term}` by `{self.variable}`")


def _is_settled(derivative: Term) -> bool:
    """Whether this is just y′, y″, … of an unknown function, at some point."""
    variable, body, _ = derivative.args
    if body.op == "part" and body.is_scalar and not _has_derivative_matrix(body.args[0], variable):
        body = body.args[0]
    is_unknown = body.op == "apply" or (body.op == "derivative" and _is_settled(body))
    return is_unknown and (split := as_function_of(body, variable)) is not None and split[2] is variable


def _slope(variable: Term, body: Term, general: bool = False) -> tuple[Term, Needs]:
    """The derivative at the variable itself."""
    if variable.is_scalar:
        along = Direction(variable, ONE, general)
        return along(body), along.needs
    used = [term for term in subterms(body, variable) if term.is_symbol]
    rows, columns = variable.shape
    i, j, k = (fresh(index(name, n), used) for name, n in (("p", rows), ("q", columns), ("r", body.rows)))
    along = Direction(variable, multiply(identity(rows)[:, i], identity(columns)[j, :]), general)
    change = along(body)
    if body.is_scalar:
        return from_entries((i, j), change), _closed(along.needs, (i, j))
    return from_entries((k, i), substitute(change, {j: total()})[k, 0]), _closed(along.needs, (i, j))


def worked_out(term: Term, general: bool = False) -> tuple[Term, Needs]:
    """A term with its derivatives computed, and what that requires."""
    if not any(inner.op == "derivative" for inner in subterms(term)):
        return term, {}
    term = _opened(term)
    bound = len(term.bound)
    args = list(term.args)
    needs: Needs = {}
    for place in range(bound, len(args)):
        args[place], inner_needs = worked_out(args[place], general)
        if place == bound and term.op == "derivative":
            body_needs = inner_needs
        else:
            needs |= _closed(inner_needs, term.bound) if place == bound else inner_needs
    result = rebuild(term, tuple(args))
    if term.op != "derivative":
        return result, needs
    variable, body, point = args
    if not all(_is_open(need) for need in body_needs if variable in need.symbols):
        raise Unsupported(f"no rule gives the repeated derivative `{term}`")
    slope, slope_needs = (result, {}) if _is_settled(result) else _slope(variable, body, general)
    needs |= {substitute(need, {variable: point}): None for need in body_needs | slope_needs}
    return result if slope is result else substitute(slope, {variable: point}), needs


def _provided(needs: Needs, formula: Formula) -> Formula:
    return implies(conjunction(list(needs)), formula) if needs else formula


@_rule
def differentiate(term: Term, general: int = 0) -> Inference:
    """Under its requirements, a term equals the same term with every derivative computed."""
    require(not term.is_formula, "only a term can be differentiated")
    result, needs = worked_out(term, bool(general))
    if term.is_complex and not result.is_complex:
        result = make("complex", (result, zeros(*term.shape)))
    return Inference(_provided(needs, make("eq", (term, result))), cites="derivatives")


@_rule
def compose_differentiable(variable: Term, body: Term) -> Inference:
    """A real term is differentiable everywhere if the requirements of its derivative hold everywhere."""
    formula = make("differentiable", (variable, body))
    require(not body.is_complex, "only a real term can be differentiated")
    needs = _slope(variable, body)[1]
    return Inference(_provided(_closed(needs, (variable,)), formula), cites="derivatives")


@_rule
def pass_to_limit(counter: Term, context: Term, limits: tuple[tuple[Term, Theorem], ...]) -> Inference:
    """If the sequences in its holes converge, so does a context that is continuous at their limits."""
    require(counter not in context.symbols, "the context must be constant but for its holes")
    sequences, ends = {}, {}
    needs: Needs = {}
    for hole, theorem in limits:
        variable, sequences[hole], ends[hole] = parts_of(theorem.conclusion, "tends")
        require(variable is counter and hole.op == "real", "each hole needs a sequence in the same counter")
        needs |= _slope(hole, context)[1]  # differentiable operators are continuous
    require(all(map(_is_open, needs)), "the context is not known to be continuous")
    formula = make("tends", (counter, substitute(context, sequences), substitute(context, ends)))
    return Inference(_provided({substitute(need, ends): None for need in needs}, formula), cites="limit_of_continuous")

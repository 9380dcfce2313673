"""Derivatives: d/dx, ∂f/∂x, ∂_x, ∇ and ∇², by a scalar, a vector, a matrix or a part of one."""

from collections.abc import Sequence
from dataclasses import dataclass

from symeig.core.building import block, delta, derivative, named, steepest, zeros
from symeig.core.counts import linear
from symeig.core.formulas import real_symbols
from symeig.core.substitution import Lambda, substitute
from symeig.core.symbols import fresh, matrix
from symeig.core.term import ONE, Term, make, subterms
from symeig.operators.complex_parts.meaning import conj
from symeig.read.errors import Unread
from symeig.read.evidence.usage import name_of
from symeig.read.meaning.calls import Call, call, declared
from symeig.read.meaning.dependence import by_square, is_square, moved, square_symbol
from symeig.read.meaning.fields import is_variable
from symeig.read.meaning.losses import loss_arguments
from symeig.read.meaning.products import SEPARATORS
from symeig.read.meaning.rates import total_derivative
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.scripts import scripted
from symeig.read.meaning.symbols import meet_function
from symeig.read.notation.names import is_transposition
from symeig.read.notation.syntax import Node, parse_script
from symeig.read.notation.tokens import Run, Token, letter_of

_ROWS = "with `notation gradient: row`"
_PARTS = ("re", "im", "conj", "adjoint")
_SQUARED = Token("SCRIPT", "^", (Token("NUMBER", "2"),))


@dataclass(frozen=True)
class Operator:
    variables: tuple[Node | None, ...]  # innermost first; None is the argument of the function that follows
    body: tuple[Node, ...] = ()  # if it stands in the numerator
    scripts: Run = ()
    is_gradient: bool = False


def _is_differential(factor: Node) -> bool:
    return factor.text in (r"\partial", "d", r"\mathrm{d}", r"\mathsf{d}", r"\delta")


def unslashed(reading: Reading, factors: list[Node]) -> list[Node]:
    """The factors with ∂f/∂x as a fraction."""
    for slash in range(1, len(factors) - 2):
        if factors[slash].text == "/" and _is_differential(mark := factors[slash + 1]) and not declared(reading, mark):
            starts = [k for k in range(slash) if factors[k].text == mark.text]
            if starts:
                halves = factors[starts[-1] : slash], factors[slash + 1 : slash + 3]
                fraction = Node(
                    "FRAC", r"\frac", tuple(Node("sum", "", (Node("product", "", tuple(h)),)) for h in halves)
                )
                return [*factors[: starts[-1]], fraction, *unslashed(reading, factors[slash + 3 :])]
    return factors


def _fraction_operator(fraction: Node) -> Operator | None:
    above, below = (part.factors for part in fraction.parts)
    if not (above and len(below) > 1 and _is_differential(above[0]) and _is_differential(below[0])):
        return None
    if below[0].scripts or above[0].script("_") or (above[0].text == r"\delta") != (below[0].text == r"\delta"):
        return None
    order = "".join(token.text for token in above[0].script("^")) or "1"
    variables: list[Node] = []
    for factor in below:
        if _is_differential(factor):
            variables.append(Node("product"))
        else:
            variables[-1] = variables[-1]._replace(parts=(*variables[-1].parts, factor))
    if order in ("2", "3", "4") and len(variables) == 1 and len(variables[0].parts) == 1:
        variable = variables[0].parts[0]
        if variable.scripts[-1:] == above[0].scripts:
            variables = [variable._replace(scripts=variable.scripts[:-1])] * int(order)
    if order != str(len(variables)) or not all(variable.parts or variable.kind != "product" for variable in variables):
        raise Unread("the orders above and below a derivative do not match")
    written = [v.parts[0] if v.kind == "product" and len(v.parts) == 1 else v for v in variables]
    return Operator(tuple(written), above[1:], fraction.scripts)


def operator_of(factor: Node) -> Operator | None:
    """The derivative that a factor takes, if it takes one."""
    if factor.kind == "FRAC":
        return _fraction_operator(factor)
    if factor.text not in (r"\nabla", r"\partial"):
        return None
    written = parse_script(factor.script("_")) if factor.script("_") else None
    if written is None and factor.text == r"\partial":
        raise Unread("`\\partial` does not say by what")
    variables: tuple[Node | None, ...] = ((written.lone or written) if written else None,)
    if written and len(written.factors) == 2 and written.factors[0] == written.factors[1]:
        variables = written.factors
    raised = tuple(script for script in factor.scripts if script.text == "^")
    if raised == (_SQUARED,):
        return Operator((variables * 2)[:2])
    return Operator(variables, (), raised, factor.text == r"\nabla")


def _variable(reading: Reading, node: Node) -> tuple[Term, bool]:
    """What a derivative is taken by, and whether that is written transposed."""
    term = reading.value(node)
    if term.op == "transpose":
        return term.args[0], True
    return term, False


def _by(reading: Reading, body: Term, variable: Term) -> Term:
    """The derivative by a symbol, a part of one, its vec, its square or its inverse."""
    if variable.op == "real":
        return derivative(body, variable)
    whole = variable.args[0]
    if whole.op == "real" and (variable.op == "vec" or (variable.op == "part" and variable.is_scalar)):
        return derivative(body, variable)
    if variable.op == "part" and body.is_scalar and (whole.op == "real" or whole.op == "transpose"):
        gradient = derivative(body, whole) if whole.op == "real" else _by(reading, body, whole.args[0]).T
        return make("part", (gradient, *variable.args[1:]))
    if is_square(variable) and square_symbol(variable) not in body.symbols:
        return derivative(by_square(body, variable), square_symbol(variable), variable)
    if whole.op == "real" and variable.op == "inverse":
        new = fresh(matrix("s", *whole.shape), body.symbols)
        return derivative(substitute(body, {whole: new.I}), new, variable)
    raise Unread(f"symeig does not take a derivative by `{variable}`")


def _by_member(body: Term, member: Term) -> Term | None:
    """The derivative by Σⱼ moves that matrix of the family, and no other."""
    family, *places = member.args
    if len(places) != 1 or family not in body.symbols or not body.is_scalar or linear(places[0]) is None:
        return None
    k, step = fresh(family.args[2], body.symbols | member.symbols), fresh(matrix("H", *member.shape), body.symbols)
    moving = substitute(body, {family: Lambda((k,), family(k) + delta(k, places[0]) * step)})
    slope = derivative(moving, step, zeros(*member.shape))
    return named("∂", slope, body, member, look=r"\frac{\partial (#1)}{\partial #2}")


def _oriented(reading: Reading, result: Term, body: Term, variable: Term, is_transposed: bool) -> Term:
    """The derivative in the author's layout."""
    if variable.is_scalar:
        return result
    layout = reading.scope.notation.get("gradient")
    if body.is_scalar:
        if is_transposed or (layout == "row" and variable.columns is ONE):
            return result.T
        is_turned = False
        is_row = layout == "row" or reading.scope.ways.get(_ROWS, False)
        if layout is None and (variable.columns is ONE or not is_row):
            is_free = not reading.origins(Origin.DIRECTIVE) and reading.scope.has_prose

            is_turned = reading.takes_other_way(_ROWS, is_fair=is_free, is_fallback=True, is_lasting=True)
        elif is_row:
            is_turned = reading.takes_other_way(
                "with a matrix gradient transposed", is_fair=True, is_lasting=bool(layout)
            )
        return (result.args[0] if result.op == "transpose" else result.T) if is_turned else result
    if is_transposed or layout == "row" or body.op == "derivative":
        return result
    return (
        result.T if reading.takes_other_way("with the Jacobian transposed", is_fair=True, is_lasting=True) else result
    )


def _root(variable: Term) -> Term:
    while variable.op in ("part", "transpose", "power", "inverse", "vec"):
        variable = variable.args[0]
    if variable.op != "real":
        raise Unread(f"symeig does not take a derivative by `{variable}`")
    return variable


def _as_column(body: Term, variable: Term) -> Term:
    """A row that is differentiated by a vector stands for its entries."""
    return body.T if body.rows is ONE and not body.is_scalar and not variable.is_scalar else body


def _by_complex(reading: Reading, body: Term, variable: Term, whole: Term, *, is_gradient: bool) -> Term:
    """Wirtinger's derivative. Authors differ on what the gradient by a complex symbol is."""
    body = _as_column(moved(reading, reading.sizes.settled(body), [whole]), variable)
    if body.symbols.isdisjoint(real_symbols(whole)):
        raise Unread(f"it is not known how `{body}` depends on `{whole}`")
    if variable.op == "adjoint":
        return derivative(body, conj(whole)).T
    if is_gradient and variable is whole:
        reading.doubt("the gradient was read as twice the derivative by the conjugate")
        return steepest(body, variable)
    if variable is whole and reading.scope.has_prose:
        reading.doubt("the derivative was read as Wirtinger's", is_slight=True)
    return _oriented(reading, derivative(body, variable), body, variable, False)


def _of_expression(reading: Reading, body: Term, written: Sequence[Node | None], *, is_gradient: bool = False) -> Term:
    taken: set[Term] = set()  # the variables of one derivative are independent
    for node in written:
        if node is None:
            raise Unread("`\\nabla` does not say by what; write `\\nabla_x`, or declare a function with `let f(x)`")
        variable, is_transposed = _variable(reading, node)
        if variable.op == "named" and not variable.is_complex and variable in subterms(body):  # from a Derivation
            body = _oriented(reading, derivative(body, variable), body, variable, is_transposed)
            continue
        if variable.op == "apply" and (by_member := _by_member(reading.sizes.settled(body), variable)):
            body = _oriented(reading, by_member, body, variable, is_transposed)
            continue
        whole = variable.args[0] if variable.op in _PARTS else variable
        whole = whole.args[0] if whole.op == "part" and whole.is_scalar else whole
        if whole.is_complex and is_variable(whole):
            body = _by_complex(reading, body, variable, whole, is_gradient=is_gradient)
            body = body.T if is_transposed else body
            continue
        if reading.sizes.may_be_one(variable.rows) and not reading.scope.sorts.has_arrays:
            variable = reading.sizes.scalar(variable)
        is_varying = (by := name_of(node)) is not None and reading.scope.sorts.is_used(by, "variable")
        if reading.sizes.may_be_one(variable.rows) and body.shape[0] is not variable.rows and not is_varying:
            reading.sizes.widen(variable.rows)
        body, root = reading.sizes.settled(body), _root(variable)
        if by and variable.op == "real" and (variable.is_scalar or reading.sizes.may_be_one(variable.rows)):
            mark = reading.sizes.mark()
            variable = reading.sizes.scalar(variable)
            if (total := total_derivative(reading, reading.sizes.settled(body), by, variable)) is not None:
                body = total
                continue
            reading.sizes.undo(mark)
            variable = root
        if variable.columns is not ONE:
            body = reading.sizes.scalar(body)
            variable, root = reading.sizes.settled(variable), reading.sizes.settled(root)
        body = _as_column(moved(reading, body, [root]), variable)
        if not body.symbols <= taken:
            if by and any(
                m.origin is not Origin.DIRECTIVE
                and m.whole.op == "real"
                and m.symbol in body.symbols
                and reading.scope.sorts.varies(m.name, by)
                for m in reading.used.values()
            ):
                raise Unread(f"it is not known how `{body}` depends on `{root}`; declare a function with `let`")
            _check_dependence(reading, body, root)
        taken.add(root)
        body = _oriented(reading, _by(reading, body, variable), body, variable, is_transposed)
    return body


def _check_dependence(reading: Reading, body: Term, root: Term) -> None:
    """A symbol that is not known to depend on the variable very likely does, if its derivative is written."""
    if root in body.symbols or not (others := [s for s in body.symbols if s.op in ("real", "function")]):
        return
    guessed = {meaning.symbol.name for meaning in reading.origins(Origin.INFERRED) if meaning.symbol}
    is_lone = len(others) == 1 and body.op not in ("mul", "dot", "power")
    problem = f"it is not known how `{body}` depends on `{root}`; declare a function, or mark its equation `given`"
    if body.op == "real" and not reading.scope.has_prose and not guessed:
        reading.constants[body] = problem
    elif is_lone or root.name == "t" or any(s.name in guessed for s in others):
        raise Unread(problem)
    else:
        reading.doubt(f"nothing says that `{body}` depends on `{root}`")


def refuse_constants(reading: Reading, formula: Term) -> None:
    """The derivative of what is declared as a constant is written on purpose only to say that it is zero."""
    for constant, problem in reading.constants.items():
        slope, value = formula.args if formula.op == "eq" else (formula, formula)
        if slope.op != "derivative" or slope.args[1] is not constant or value is not zeros(*value.shape):
            raise Unread(problem)


def _argument_place(reading: Reading, found: Call, node: Node | None) -> int | None:
    """Which argument of a call a derivative is by, if it is meant to be evaluated at that argument."""
    if node is None:
        if len(found.arguments) > 1:
            reading.doubt("`\\nabla` was read as the gradient by the first argument")
        return 0
    bare = node._replace(scripts=tuple(script for script in node.scripts if not is_transposition(script.inner)))
    names = [argument.lone for argument in found.meaning.arguments]
    if bare not in names:
        return None
    place = names.index(bare)
    symbols = reading.value(bare).symbols
    uses = [
        k
        for k, argument in enumerate(found.arguments)
        if any(s in symbols and s.op == "real" for s in argument.symbols)
    ]
    if not uses:
        return place
    if uses == [place] and is_square(found.arguments[place]) and found.arguments[place] is reading.value(bare):
        return place
    if uses == [place] and not found.arguments[place].is_symbol:
        return place if reading.takes_other_way("with the derivative evaluated at the argument") else None
    return None


def _by_all_arguments(reading: Reading, found: Call, order: int) -> Term:
    """The gradient or the Hessian of f(x, y)."""
    variables = [reading.sizes.settled(parameter) for parameter in found.meaning.parameters]
    body = found.at(reading, variables)
    slopes = [derivative(body, variable) for variable in variables]
    table = block([[derivative(slope, v) for v in variables] if order == 2 else [slope] for slope in slopes])
    table = substitute(table, dict(zip(variables, map(reading.sizes.settled, found.arguments), strict=True)))
    return table.T if reading.scope.notation.get("gradient") == "row" else table


def _at_another_point(reading: Reading, found: Call, written: Sequence[Node | None]) -> Term | None:
    """∇ₓf(a) and ∂f(a)/∂x₁, where x is the only argument of f and a does not depend on it."""
    if len(found.arguments) != 1 or found.meaning.origin is Origin.DIRECTIVE or not written[0]:
        return None
    mark, point = reading.sizes.mark(), found.arguments[0]
    variable = _root(_variable(reading, written[0])[0])
    is_usual = letter_of(variable.name[0]) == "x" or any(s.name[0] == variable.name[0] for s in point.symbols)
    if is_usual and variable not in moved(reading, found.value(reading), [variable]).symbols:
        variable, point = reading.sizes.alike(variable, point)
        if variable.shape == point.shape:
            reading.doubt(f"`{variable}` was read as the argument of `{found.meaning.name.shown}`", is_slight=True)
            slope = _of_expression(reading, found.at(reading, [variable]), written)
            return substitute(reading.sizes.settled(slope), dict([reading.sizes.alike(variable, point)]))  # type: ignore[list-item]
    reading.sizes.undo(mark)
    return None


def _of_call(reading: Reading, found: Call, written: Sequence[Node | None], *, is_gradient: bool) -> Term:
    if found.is_lifted(reading) or any(term.is_complex for term in (found.meaning.whole, *found.meaning.parameters)):
        written = [node or found.meaning.arguments[0] for node in written]
        return _of_expression(reading, found.value(reading), written, is_gradient=is_gradient)
    if found.meaning.origin is Origin.INFERRED and not found.meaning.undefined and None in written:
        reading.sizes.scalar(found.meaning.whole)  # it has a gradient
    parameters = [reading.sizes.settled(parameter) for parameter in found.meaning.parameters]
    are_numbers = found.meaning.whole.is_scalar and all(p.op == "real" and p.is_scalar for p in parameters)
    may_be_by_all = are_numbers and len(parameters) > 1 and not any(written)
    if may_be_by_all and not reading.takes_other_way("with `\\nabla` by the first argument alone", is_fair=True):
        return _by_all_arguments(reading, found, len(written))
    places = {_argument_place(reading, found, node) for node in written}
    if places == {None} and not found.order and (term := _at_another_point(reading, found, written)):
        return term
    is_elsewhere = any(not a.is_symbol for a in found.arguments)
    if len(places) > 1 and None not in places and are_numbers and is_elsewhere and not found.order:
        body = found.at(reading, parameters)  # a mixed derivative at a point
        for node in written:
            body = derivative(body, parameters[_argument_place(reading, found, node) or 0])
        return substitute(body, dict(zip(parameters, map(reading.sizes.settled, found.arguments), strict=True)))
    if len(places) > 1 or (place := places.pop()) is None or found.order:
        return _of_expression(reading, found.value(reading), written)
    variable, body = found.opened(reading, place)
    if body.op == "named" and len(found.arguments) == 1 and variable not in body.args[0].symbols:
        raise Unread(f"the definition of `{body}` does not show how it depends on `{variable}`")
    point = reading.sizes.settled(found.arguments[place])
    for depth, node in enumerate(written, 1):
        is_transposed = node is not None and any(is_transposition(script.inner) for script in node.scripts)
        body = _as_column(body, variable)
        result = derivative(body, variable, point if depth == len(written) else None)
        body = _oriented(reading, result, body, variable, is_transposed)
    return body


def _reach(reading: Reading, rest: Sequence[Node]) -> int:
    """How many factors an operator in front takes in."""
    ends = (
        k
        for k, factor in enumerate(rest)
        if k and ((factor.text == "|" and factor.kind == "OP") or operator_of(factor))
    )
    length = next((k for k in ends if not operator_of(rest[k - 1])), len(rest))
    if rest[0].is_bracket and length > 1:
        is_closed = rest[0].text != "(" or (not rest[0].scripts and rest[1].text in SEPARATORS[:2])
        is_closed |= not rest[0].scripts and not any(factor.is_bracket for factor in rest[1:length])
        if is_closed != reading.takes_other_way("with the derivative reaching further or less far"):
            return 1
    return length


def _is_point(reading: Reading, found: Call, rest: Sequence[Node]) -> bool:
    """Whether the bracket after ∂f/∂x holds the arguments of f, as (x₀) does, and is no factor, as (x − x₀) is."""
    if found.scripts or not rest or rest[0].text != "(" or len(rest[0].items) != len(found.meaning.parameters):
        return False
    is_plain = len(rest[0].items) > 1 or rest[0].items[0].lone is not None
    return is_plain or reading.takes_other_way("with the bracket as the point of the derivative")


def differentiated(reading: Reading, operator: Operator, rest: Sequence[Node]) -> tuple[Term, int]:
    """The derivative, and how many of the factors after the operator it takes in."""
    factors = operator.body or rest
    if not factors:
        raise Unread("a derivative has nothing to act on")
    reading.is_differentiating = True
    if len(factors) == 1 and (name := name_of(factors[0])):
        bracket = reading.scope.sorts.arguments.get(name.key)  # a bare f, of which the section writes f(x) elsewhere
        bracket = loss_arguments(reading, name) if bracket is None else bracket
        if bracket and not declared(reading, factors[0]):
            meet_function(reading, [factors[0], bracket])
    meet_function(reading, factors)
    found = call(reading, factors)
    if operator.body and found and found.length == len(factors) == 1 and _is_point(reading, found, rest):
        operator = Operator(operator.variables, (*factors, rest[0].bare), (*operator.scripts, *rest[0].scripts))
        return differentiated(reading, operator, rest[1:])[0], 1
    after = operator.scripts
    if (
        found
        and found.meaning.parameters
        and (not operator.body or (found.length == len(factors) and not found.scripts))
    ):
        is_short = found.length < _reach(reading, factors) or found.scripts
        if (
            operator.body
            or not is_short
            or operator.variables[0] is None
            or not _takes_product(reading, found, factors)
        ):
            term = _of_call(reading, found, operator.variables, is_gradient=operator.is_gradient)
            return scripted(reading, term, (*after, *found.scripts)), 0 if operator.body else found.length
    length = len(factors) if operator.body else _reach(reading, factors)
    with_body = reading.value(Node("product", "", tuple(factors[:length])))
    term = _of_expression(reading, with_body, operator.variables, is_gradient=operator.is_gradient)
    return scripted(reading, term, after), 0 if operator.body else length


def _takes_product(reading: Reading, found: Call, factors: Sequence[Node]) -> bool:
    """Whether ∂ f(x)ᵀg(x) is the derivative of the product. ∇f(x)ᵀd is not."""
    is_usual = not found.meaning.whole.is_scalar or any(not is_transposition(s.inner) for s in found.scripts)
    return is_usual != reading.takes_other_way("with the derivative reaching further or less far")

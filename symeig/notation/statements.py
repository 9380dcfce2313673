"""Formulas as rows, in the words and signs of a textbook."""

from symeig.core.counts import linear
from symeig.core.formulas import implies
from symeig.core.outcomes import OUTCOME
from symeig.core.term import ONE, Formula, Term, make
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.survey import has_evident_range, shown_subterms
from symeig.notation.tables import LAYOUTS
from symeig.notation.tree import Command, Row, Text, bracketed, joined, scripted

SIGNS = {"eq": "=", "ne": r"\ne", "le": r"\le", "lt": "<", "ge": r"\ge", "gt": ">"}
_PREDICATES = {"skew_symmetric": "is skew-symmetric", "full_rank": "has full rank", "integer": "is an integer"}
_PREDICATES |= {"hermitian": "is Hermitian"}


def predicate(formula: Formula) -> str:
    """What a property says of its subject, such as "is positive definite"."""
    subject = formula.args[0]
    if formula.op == "unit":
        return "is a unit vector" if ONE in subject.shape and not subject.is_scalar else "has norm 1"
    if formula.op in ("positive", "nonnegative") and not subject.is_scalar:
        return f"has {formula.op} entries"
    return _PREDICATES.get(formula.op, "is " + formula.op.replace("_", " "))


def membership(layout: Layout, symbol: Term) -> Row:
    """What follows a symbol to say where it lies, such as ∈ ℝⁿ."""
    if symbol.op == "index":
        _, first, last = layout.limits(symbol)
        return "=", *first, ",", r"\dots", ",", *last
    field = "N" if symbol.op == "natural" else "C" if symbol.is_complex else "R"
    size = () if symbol.is_scalar else layout.dimensions(symbol)
    return r"\in", *scripted((Command(r"\mathbb", ((field,),)),), sup=size)


def _quantified(layout: Layout, formula: Formula) -> Box:
    op, body, variables = formula.op, formula, []
    while body.op == op and (body is formula or body.args[0] is not OUTCOME):
        layout, variable, body = layout.scope(*body.args)
        variables.append(variable)
    for term in shown_subterms(body):  # a complex symbol is bound as its two real parts
        if term.op == "named" and term.args[0].op == "complex" and set(pair := term.args[0].args) <= set(variables):
            variables = [term if variable is pair[0] else variable for variable in variables if variable is not pair[1]]
    ranges = [() if v.op == "index" and has_evident_range(v, body) else membership(layout, v) for v in variables]
    shared = [() if this == following else this for this, following in zip(ranges, [*ranges[1:], None], strict=True)]
    names = joined((layout.page.symbol(v).row + where for v, where in zip(variables, shared, strict=True)), ",")
    if op == "forall" and body.op == "implies" and body.args[0].op in SIGNS and body.args[0].args[0] in variables:
        names, body = (*names, Text(" with "), *statement(layout, body.args[0]).row), body.args[1]
    inner = statement(layout, body)
    if op == "exists":
        opening = Text("there is " if len(variables) == 1 else "there are ")
        return Box((opening, *names, Text(" such that "), *inner.row), Level.QUANTIFIED)
    if body.op == "exists":
        return Box((Text("for all "), *names, Text(", "), *inner.row), Level.QUANTIFIED)
    return Box((*inner.row, r"\quad", Text("for all "), *names), Level.QUANTIFIED)


def _relation(layout: Layout, formula: Formula) -> Row:
    forms = [linear(side) for side in formula.args]
    if None not in forms and any(form is not None and not layout.shifted.isdisjoint(form) for form in forms):
        return joined(map(layout.position, formula.args), SIGNS[formula.op])  # i < j, not i − 1 < j − 1
    return joined((layout.box(side).row for side in formula.args), SIGNS[formula.op])


def _between(layout: Layout, lower: Formula, upper: Formula) -> Row:
    """a ≤ x ≤ b, for a ≤ x and x ≤ b. Python hands 0 < x over as x > 0, so that counts too."""
    if lower.op in ("ge", "gt") and lower.args[1].op == "number":
        lower = make("le" if lower.op == "ge" else "lt", lower.args[::-1])
    if not {lower.op, upper.op} <= {"le", "lt"} or lower.args[1] is not upper.args[0]:
        return ()
    first, second = _relation(layout, lower), _relation(layout, upper)
    cut = second.index(SIGNS[upper.op])
    return first + second[cut:] if first[-cut:] == second[:cut] else ()


def _ascending(layout: Layout, formula: Formula) -> Row:
    """x₁ ≤ ⋯ ≤ xₙ, for xᵢ ≤ xⱼ whenever i ≤ j."""
    i, inner = formula.args
    if inner.op != "forall" or inner.args[1].op != "implies" or (order := inner.args[1].args[1]).op != "le":
        return ()
    j, whole = inner.args[0], order.args[0].args[0] if order.args[0].op == "part" else ONE
    if not (i.op == j.op == "index" and i.args == j.args and whole.is_symbol and whole.shape == (i.args[0], ONE)):
        return ()
    if inner.args[1] is not implies(i <= j, whole[i] <= whole[j]):
        return ()
    return joined((layout.box(whole[0]).row, (r"\cdots",), layout.box(whole[whole.rows - 1]).row), r"\le")


def statement(layout: Layout, formula: Formula) -> Box:
    op, args = formula.op, formula.args
    match op:
        case "forall" if args[0] is OUTCOME:
            return statement(layout, args[1])
        case "and" if len(args) == 2 and (between := _between(layout, *args)):
            row: Row = between
        case "forall" if ascending := _ascending(layout, formula):
            row = ascending
        case "forall" | "exists":
            return _quantified(layout, formula)
        case "and" | "or":
            *others, last = (statement(layout, arg) for arg in args)
            first = joined((box.at(Level.RELATION) for box in others), Text(", "))
            if op == "and" and args[-1].op == "forall":  # a closing "for all" is read with the last clause
                return Box((*first, Text(" and "), *last.row), min(last.level, Level.CONNECTED))
            return Box((*first, Text(f" {op} "), *last.at(Level.RELATION)), Level.CONNECTED)
        case "implies" | "iff":
            return Box(joined((statement(layout, a).at(Level.CONNECTED) for a in args), "\\" + op), Level.IMPLICATION)
        case "not":
            row = (Text("not "), *statement(layout, args[0]).at(Level.SUM))
        case "false":
            row = (Text("false"),)
        case "tends":
            variable, sequence, limit = (layout.box(arg).row for arg in args)
            row = (*sequence, r"\to", *limit, Text(" as "), *variable, r"\to", r"\infty")
        case "differentiable":
            variable, call = layout.box(args[0]).row, layout.box(args[1])
            row = (*call.row, Text(" is differentiable in "), *variable)
            if call.arguments == bracketed(variable):
                row = (*call.head, Text(" is differentiable"))
        case _ if op in LAYOUTS:
            return LAYOUTS[op](layout, *args)
        case _ if op in SIGNS:
            row = _relation(layout, formula)
        case _:
            row = (*layout.box(args[0]).row, Text(" " + predicate(formula)))
    return Box(row, Level.RELATION)

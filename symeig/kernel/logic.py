"""Natural deduction, equality and induction."""

from symeig.core.counts import integer
from symeig.core.definitions import exposed, same
from symeig.core.formulas import FALSE
from symeig.core.substitution import Lambda, substitute
from symeig.core.term import Formula, Term, make
from symeig.kernel.theorem import Inference, Theorem, _rule, range_marker, require

Values = tuple[tuple[Term, Term] | tuple[Term, tuple[Term, ...], Term], ...]  # (symbol, [parameters,] value)


def parts_of(formula: Formula, op: str) -> tuple[Term, ...]:
    formula = exposed(formula)
    require(formula.op == op, f"expected a formula with `{op}` outermost")
    return formula.args


def require_proves(theorem: Theorem, formula: Formula) -> None:
    require(same(theorem.conclusion, formula), "a premise is not the formula that the rule needs")


def _require_arbitrary(variable: Term, formulas: frozenset[Formula]) -> None:
    require(all(variable not in formula.symbols for formula in formulas), f"{variable.name} is not arbitrary")


def sides_of(equation: Formula) -> tuple[tuple[Term, ...], Term, Term]:
    """The variables and the two sides of an equation that holds for all values of those variables."""
    variables: list[Term] = []
    while (equation := exposed(equation)).op == "forall":
        variables.append(equation.args[0])
        equation = equation.args[1]
    left, right = parts_of(equation, "eq")
    return tuple(variables), left, right


def as_value(variables: tuple[Term, ...], body: Term) -> Term | Lambda:
    return Lambda(variables, body) if variables else body


@_rule
def assume(formula: Formula) -> Inference:
    """p ⊢ p"""
    return Inference(formula, [formula])


@_rule
def restate(theorem: Theorem, formula: Formula) -> Inference:
    """The same statement, with definitions folded or unfolded and bound variables renamed."""
    require_proves(theorem, formula)
    return Inference(formula)


@_rule
def discharge(premise: Formula, theorem: Theorem) -> Inference:
    """From p ⊢ q, conclude ⊢ p → q."""
    return Inference(make("implies", (premise, theorem.conclusion)), theorem.hypotheses - {premise})


@_rule
def detach(implication: Theorem, premise: Theorem) -> Inference:
    """From p → q and p, conclude q."""
    needed, conclusion = parts_of(implication.conclusion, "implies")
    require_proves(premise, needed)
    return Inference(conclusion)


@_rule
def conjoin(*theorems: Theorem) -> Inference:
    """From p, q, …, conclude p and q and …"""
    return Inference(make("and", tuple(theorem.conclusion for theorem in theorems)))


@_rule
def conjunct(theorem: Theorem, place: int) -> Inference:
    """From p and q and …, conclude one of them."""
    return Inference(parts_of(theorem.conclusion, "and")[place])


@_rule
def by_contradiction(formula: Formula, absurdity: Theorem) -> Inference:
    """From not p ⊢ false, conclude ⊢ p."""
    require_proves(absurdity, FALSE)
    return Inference(formula, absurdity.hypotheses - {make("not", (formula,))})


@_rule
def generalise(variable: Term, theorem: Theorem) -> Inference:
    """From p(x), with nothing assumed of x, conclude p(x) for all x."""
    hypotheses = theorem.hypotheses - {range_marker(variable)} if variable.op == "index" else theorem.hypotheses
    _require_arbitrary(variable, hypotheses)
    return Inference(make("forall", (variable, theorem.conclusion)), hypotheses)


@_rule
def specialise(theorem: Theorem, value: Term) -> Inference:
    """From p(x) for all x, conclude p(value)."""
    variable, body = parts_of(theorem.conclusion, "forall")
    return Inference(substitute(body, {variable: value}), mentions=[value])


@_rule
def exhibit(formula: Formula, witness: Term, theorem: Theorem) -> Inference:
    """From p(witness), conclude p(x) for some x."""
    variable, body = parts_of(formula, "exists")
    require_proves(theorem, substitute(body, {variable: witness}))
    return Inference(formula, mentions=[witness])


@_rule
def choose(existence: Theorem, witness: Term, theorem: Theorem) -> Inference:
    """From p(x) for some x, and p(w) ⊢ q with a symbol w that is otherwise unused, conclude ⊢ q."""
    variable, body = parts_of(existence.conclusion, "exists")
    require((witness.op, witness.args) == (variable.op, variable.args), "the witness must be a symbol of the same sort")
    others = theorem.hypotheses - {substitute(body, {variable: witness})}
    _require_arbitrary(witness, others | {existence.conclusion, theorem.conclusion})
    return Inference(theorem.conclusion, others | existence.hypotheses)


@_rule
def instantiate(theorem: Theorem, values: Values) -> Inference:
    """Replace symbols, sizes and functions among them, in the conclusion and the hypotheses alike."""
    replaced = {entry[0]: entry[1] if len(entry) == 2 else Lambda(entry[1], entry[2]) for entry in values}
    conclusion, *hypotheses = (substitute(f, replaced) for f in (theorem.conclusion, *theorem.hypotheses))
    return Inference(conclusion, hypotheses, mentions=hypotheses)


@_rule
def rewrite(equation: Theorem, hole: Term, context: Formula, theorem: Theorem) -> Inference:
    """From a = b and p(a), conclude p(b), where `context` is p(hole).

    If a = b holds for all values of some variables, the hole is a function of them. Only so can it reach
    under a sum, a derivative or a limit that binds them, since substitution never captures a variable.
    """
    variables, left, right = sides_of(equation.conclusion)
    require(hole.op in ("real", "function"), "the hole must be a real symbol or a function")
    require_proves(theorem, substitute(context, {hole: as_value(variables, left)}))
    return Inference(substitute(context, {hole: as_value(variables, right)}), mentions=[context])


@_rule
def fix_count(equation: Theorem, formula: Formula, special_case: Theorem) -> Inference:
    """From n = c, and ⊢ p with c for the size or natural n throughout, shapes included, conclude p."""
    symbol, value = parts_of(equation.conclusion, "eq")
    require(symbol.op in ("size", "natural"), "only a size or a natural number can be fixed")
    require(not special_case.hypotheses, "the special case may assume nothing")
    others = formula.symbols - {symbol}
    require(len({s.name for s in others}) == len(others), "symbols of one name could merge as their shapes change")
    require_proves(special_case, substitute(formula, {symbol: value}))
    return Inference(formula)


@_rule
def exhaust(formula: Formula, *cases: Theorem) -> Inference:
    """From p(0), …, p(k − 1), conclude p(i) for every index i below the number k."""
    variable, body = parts_of(formula, "forall")
    require(variable.op == "index" and variable.args[0] is integer(len(cases)), "each value needs its own case")
    for value, case in enumerate(cases):
        require_proves(case, substitute(body, {variable: integer(value)}))
    return Inference(formula)


@_rule
def induct(formula: Formula, base: Theorem, step: Theorem) -> Inference:
    """From p(0), and p(k) → p(k + 1) for all k, conclude p(k) for all natural k."""
    variable, body = parts_of(formula, "forall")
    require(variable.op == "natural", "induction is over a natural number")
    require_proves(base, substitute(body, {variable: integer(0)}))
    successor = substitute(body, {variable: variable + 1})
    require_proves(step, make("forall", (variable, make("implies", (body, successor)))))
    return Inference(formula)


@_rule
def induct_on_size(size: Term, formula: Formula, base: Theorem, step: Theorem) -> Inference:
    """From ⊢ p(1) and ⊢ p(n) → p(n + 1), conclude p(n), for a size that is in the shape of no free symbol."""
    require(size.op == "size" and not base.hypotheses | step.hypotheses, "the cases of a size may assume nothing")
    require(all(size not in symbol.free for symbol in formula.symbols), "a symbol would change its shape")
    require_proves(base, substitute(formula, {size: integer(1)}))
    require_proves(step, make("implies", (formula, substitute(formula, {size: size + 1}))))
    return Inference(formula)

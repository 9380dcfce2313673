"""A random symbol is a function of one hidden outcome, so the rules of logic need to know nothing of chance.

An expectation binds the outcome. Substitution never captures it, so a random term that takes the place of a constant
under an expectation keeps its own outcome, and only an equation for all outcomes rewrites there.
"""

from symeig.core.term import ONE, Formula, Term, make

OUTCOME = make("real", (ONE, ONE), ("•ω", r"\omega"))


def is_random_symbol(symbol: Term) -> bool:
    """Whether it is a function whose first parameter is the outcome. Any others number the members of a family."""
    return symbol.op == "function" and symbol.args[2:3] == (OUTCOME,)


def is_random(term: Term) -> bool:
    return OUTCOME in term.symbols


def has_chance(term: Term) -> bool:
    """Whether it mentions a random symbol, if only under an expectation."""
    return any(map(is_random_symbol, term.free))


def surely(formula: Formula) -> Formula:
    """The formula at every outcome."""
    return make("forall", (OUTCOME, formula)) if is_random(formula) else formula

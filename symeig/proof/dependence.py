"""Derivatives that would mislead, because a hypothesis makes one of their constants a function of the variable."""

from collections.abc import Iterator, Sequence

from symeig.core.errors import Unsupported
from symeig.core.formulas import real_symbols
from symeig.core.outcomes import is_random, is_random_symbol
from symeig.core.term import Formula, Term, subterms


def _ties(formula: Formula) -> Iterator[tuple[Term, Term]]:
    """Each symbol that an equation gives a value, whole or by entries, with that value."""
    if formula.op in ("and", "forall"):
        for part in formula.args:
            yield from _ties(part)
    elif formula.op == "eq":
        for side, value in (formula.args, formula.args[::-1]):
            while side.op in ("part", "transpose"):
                side = side.args[0]
            yield from ((s, value) for s in real_symbols(side) if s.op == "real" and s not in value.symbols)


def refuse_hidden_dependence(term: Term, given: Sequence[Formula], *, allows_partial: bool = False) -> None:
    """After y = Xw, the gradient of yᵀy by w is 0, since a hypothesis holds at one point. Nobody means that.

    That of ‖y − Xw‖² may be meant with y held fixed, which `allows_partial` lets pass.
    """
    for slope in (part for part in subterms(term) if part.op == "derivative"):
        variable, body, _ = slope.args
        ties = [(s, value, formula) for formula in given for s, value in _ties(formula)]
        moving: dict[Term, Formula] = {}
        for _ in () if allows_partial and variable in body.symbols else ties:
            moving |= {
                symbol: formula
                for symbol, value, formula in ties
                if symbol is not variable and symbol not in moving
                if not value.symbols.isdisjoint({variable, *moving})
            }
        if variable not in body.symbols:  # the derivative is 0, so any equation that joins the two is suspect
            joined = (formula for formula in given if formula.op == "eq" and variable in formula.symbols)
            moving = {s: formula for formula in joined for s in formula.symbols if s.op == "real"} | moving
        if not is_random(body):  # a mean moves with the parameters of its distribution
            laws = (law for law in given if variable in law.symbols and law.op != "forall" and not is_random(law))
            moving |= {s: law for law in laws for s in law.symbols if is_random_symbol(s)}
        for symbol in sorted(body.symbols & moving.keys(), key=str):
            raise Unsupported(
                f"`{slope}` would hold `{symbol}` fixed, though `{moving[symbol]}` ties it to `{variable}`. Write what "
                f"`{symbol}` stands for in its place, or name that with `define`. To hold it fixed, differentiate "
                "without the hypothesis"
            )

"""The values of a counterexample as code to paste into SymPy. Rational ones are written without loading it."""

from symeig.core.building import literal
from symeig.core.substitution import Lambda
from symeig.core.term import Term
from symeig.numeric.distributions import Distribution
from symeig.proof.verdict import Verdict


def _rows(value: Term | Lambda, approximate: bool = False) -> list[list[str]] | None:
    """The entries, if they are all rational."""
    if isinstance(value, Lambda):
        return None
    entries, width = (value.args, value.data[1]) if value.op == "block" else ((value,), 1)
    numbers = [number for entry in entries if (number := literal(entry)) is not None]
    if len(numbers) < len(entries):
        return None
    texts = [f"{float(number):.6g}" if approximate else str(number) for number in numbers]
    return [texts[start : start + width] for start in range(0, len(texts), width)]


def _code(rows: list[list[str]], is_scalar: bool, flat_columns: bool) -> str:
    if is_scalar:
        return rows[0][0]
    written = (row[0] if flat_columns and len(row) == 1 else f"[{', '.join(row)}]" for row in rows)
    return f"Matrix([{', '.join(written)}])"


def code(verdict: Verdict, symbol: Term, flat_columns: bool = False) -> str:
    """A symbol's value. With `flat_columns`, a vector is `Matrix([1, 0])` and not `Matrix([[1], [0]])`."""
    if verdict.refutation and not symbol.is_complex and (rows := _rows(verdict.refutation.assignment[symbol])):
        return _code(rows, symbol.is_scalar, flat_columns)
    value = (verdict.counterexample or {})[symbol.name]
    return f"{', '.join(map(str, value.parameters))} ↦ {value.body}" if isinstance(value, Lambda) else str(value)


def values(verdict: Verdict) -> dict[Term, str]:
    return {symbol: code(verdict, symbol) for symbol in (verdict.refutation.assignment if verdict.refutation else ())}


def side(value: Term, approximate: bool) -> str:
    """One side of a refuted relation, at the counterexample."""
    if rows := _rows(value, approximate):
        text = _code(rows, value.is_scalar, flat_columns=True)
    else:
        exact = value.sympy().doit()
        text = str(exact.evalf(6) if approximate else exact)
    return "about " * approximate + text


def table(distribution: Distribution) -> str:
    """A line for each outcome, under a heading; or one line for a Gaussian."""
    if distribution.gaussian:
        subject = distribution.name if len(distribution.terms) == 1 else f"({distribution.name})"
        return f"{subject} ∼ 𝒩({', '.join(side(parameter, False) for parameter in distribution.gaussian)})"
    rows = [
        ["probability", *map(str, distribution.terms)],
        *([side(x, False) for x in row] for row in distribution.outcomes),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

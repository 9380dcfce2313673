"""The arguments of one computation, in any mix of terms, SymPy and LaTeX, as terms over the same symbols."""

import re
from collections.abc import Sequence
from contextlib import suppress

from symeig.core.building import Operand, as_term, is_sympy
from symeig.core.errors import SymeigError
from symeig.core.formulas import declared_symbols
from symeig.core.substitution import substitute
from symeig.core.symbols import matrix
from symeig.core.term import ONE, Formula, Shape, Term, free_symbols, make
from symeig.interfaces.claims import as_statements
from symeig.proof.lemmas import one_or_many
from symeig.proof.prove import as_formula

_RELATION = re.compile(r"[=<>≤≥≠]|\\[lgn]eq?\b")
_STATEMENT = re.compile(r"\\(succ|prec|to\b|in\b)|\bis\s")
_DECLARATION = re.compile(r"(?:let\s)?([^=<>:]*?)(?:\\in\b|∈)")
_SCRIPT = re.compile(r"[_^]\{[^{}]*\}")


def _built(operand: Operand) -> Term:
    """A computed result is sound without what SymPy's symbols assume, so they need not be refused."""
    if is_sympy(operand):
        from symeig.notation.sympy_in import read_statements

        return read_statements([operand])[0][0]
    return as_term(operand)


def _read(operand: Operand, given: Sequence[Operand], known: Sequence[Term]) -> tuple[Term, list[Formula]]:
    """The term or formula, and the hypotheses. Statements are what can be read, so a term t goes in as t = t."""
    if isinstance(operand, str) and not _RELATION.search(_SCRIPT.sub("", operand)):
        text = operand.strip().strip("$")
        try:
            equation, *assumed = as_statements([f"{text} = {text}", *given], known)
        except SymeigError as error:
            raise SymeigError(f"`{text}` cannot be read as a term: {error}") from None
        # The reader gives xᵢ its most general meaning, a column. To compute, an entry is what people mean.
        wide = [s for s in free_symbols(equation) if s.op == "real" and s.name.islower() and s.columns is not ONE]
        if vectors := [matrix(symbol.name, symbol.columns, 1) for symbol in wide if symbol not in known]:
            with suppress(SymeigError):
                equation, *assumed = as_statements([f"{text} = {text}", *given], [*known, *vectors])
        return equation.args[0], assumed
    if isinstance(operand, str):
        formula, *assumed = as_statements([operand, *given], known)
        return formula, assumed
    term = _built(operand)
    carrier = operand if term.is_formula else _reflexive(operand, term)
    return term, as_statements([carrier, *given], known)[1:]


def _is_called(term: Term, text: str) -> bool:
    return term.op != "index" and (term.is_symbol or len(term.args) == 1) and text.strip() in (term.name, term.latex())


def _looks_like(name: str, symbol: Term) -> bool:
    """Whether Python's name for a symbol, such as x1 or lam, would print as this one."""
    return name.isidentifier() and matrix(name, 1, 1).latex() == symbol.latex()


def in_derivation(request: tuple[str, Sequence[Term], bool, Shape | None]) -> list[Term]:
    """LaTeX in a derivation that has these terms: a term or a formula, or what a hypothesis declares and says.

    A new symbol is the one that Python would make by that name, so that later steps may be in either.
    """
    terms, old = _read_in_derivation(*request), set(free_symbols(*request[1]))
    plain = {s: make(s.op, s.args, (s.name, None)) for s in free_symbols(*terms) if s.op == "real" and s not in old}
    respelt = {symbol: other for symbol, other in plain.items() if symbol.latex() == other.latex()}
    return [substitute(term, respelt) for term in terms]


def _read_in_derivation(text: str, known: Sequence[Term], is_hypothesis: bool, shape: Shape | None) -> list[Term]:
    from symeig.read import read_claim

    text = text.strip().strip("$")
    if is_hypothesis and (declaration := _DECLARATION.match(text)):
        names = declaration[1].split(",")
        others = [term for term in known if term.is_symbol and not any(_is_called(term, n) for n in names)]
        readings = [read_claim(f"{name} = {name}", [text], others) for name in names]
        return [*(equation.args[0] for equation, _ in readings), *readings[0][1]]
    if is_hypothesis:
        return read_claim("0 = 0", [text], known)[1]
    if _RELATION.search(_SCRIPT.sub("", text)) or _STATEMENT.search(text):
        return [read_claim(text, (), known)[0]]
    if name := next((term for term in known if _is_called(term, text)), None):
        return [name]
    if shape is None:
        return [read_claim(f"{text} = {text}", (), known)[0].args[1]]
    return [read_claim(rf"\aleph = {text}", (), [matrix("aleph", *shape, look=r"\aleph"), *known])[0].args[1]]


def _reflexive(operand: Operand, term: Term) -> Operand:
    """In SymPy if the operand is, so that what its symbols assume is read too."""
    if is_sympy(operand):
        from sympy import Eq

        return Eq(operand, operand, evaluate=False)
    return make("eq", (term, term))


class Arguments:
    """A name in LaTeX means the symbol of that name in the subject, or in any of the `others` that is not LaTeX."""

    def __init__(self, subject: Operand, given: Operand = (), *others: Operand) -> None:
        built = [_built(other) for other in others if not isinstance(other, str)]
        self.subject, self.given = _read(subject, one_or_many(given), free_symbols(*built))
        self._known = free_symbols(self.subject, *self.given, *built)

    def term(self, operand: Operand) -> Term:
        if not isinstance(operand, str):
            return _built(operand)
        term = _read(operand, (), self._known)[0]
        self._known = free_symbols(*self._known, term)
        return term

    def formula(self, operand: Operand) -> Formula:
        return as_formula(self.term(operand))

    def symbol(self, operand: Operand, shape: Shape | None = None) -> Term:
        """The symbol of this name. With a shape, it may be a new one."""
        if not isinstance(operand, str):
            return _built(operand)
        for symbol in (*self._known, *declared_symbols(self.subject)):
            if operand in (symbol.name, symbol.latex(), str(symbol)) or _looks_like(operand, symbol):
                return symbol
        if shape is not None:
            return matrix(operand.lstrip("\\"), *shape)
        names = ", ".join(f"`{symbol}`" for symbol in self._known if symbol.op != "size")
        raise SymeigError(f"there is no symbol `{operand}` in `{self.subject}`" + f", only {names}" * bool(names))

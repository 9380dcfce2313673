"""When a refutation is not to be trusted, because the equation may be a definition or a condition."""

from symeig.core.building import ZERO
from symeig.core.counts import linear
from symeig.core.term import Formula, Term, subterms
from symeig.notation.survey import shown_subterms
from symeig.proof.entries import Place
from symeig.read.context.statements import Statement

_PLAIN = frozenset(
    {"symmetric", "skew_symmetric", "diagonal", "invertible", "positive_definite", "positive_semidefinite"}
    | {"full_rank", "nonnegative", "positive", "ne", "le", "lt", "ge", "gt"}
)
_WEAK_CUES = ("such", "zero", "at", "for", "satisf", "solution", "solving", "solve", "case", "condition")
_MARK_GIVEN = "mark it `given` if so"


def names(*terms: Term) -> set[str]:
    """The names of the symbols and defined functions in terms."""
    found = {symbol.name for term in terms for symbol in term.symbols if symbol.op not in ("size", "index")}
    return found | {part.name for part in subterms(*terms) if part.op == "named"}


def _lone(side: Term) -> str | None:
    """The symbol of a side that is no more than one, or an entry, a power or a derivative of one."""
    while side.op == "derivative" and side.args[1].op in ("apply", "part", "derivative"):
        side = side.args[1]
    while side.op in ("part", "apply", "transpose", "inverse", "neg") or (
        side.op == "power" and not side.args[1].symbols
    ):
        side = side.args[0]
    return side.name if side.op in ("real", "function") else None


def _is_constant(side: Term) -> bool:
    return not names(side)


class Circumstances:
    """What the hypotheses in force are about."""

    def __init__(self) -> None:
        self._linked: dict[str, list[set[str]]] = {}  # the names in each equation that mentions a name
        self._definitions: dict[str, set[str]] = {}  # for a lone symbol, the names in its first equation
        self._clouded: dict[str, Place] = {}
        self._unchecked: dict[str, Place] = {}

    def assume(self, formula: Formula) -> None:
        while formula.op in ("forall", "implies"):
            formula = formula.args[1]
        if formula.op not in _PLAIN:
            for name in (mentioned := names(formula)):
                self._linked.setdefault(name, []).append(mentioned)
            if formula.op == "eq" and (left := formula.args[0]).op == "real" and left not in formula.args[1].symbols:
                self._definitions.setdefault(left.name, mentioned)

    def note(self, statement: Statement) -> None:
        self._clouded |= dict.fromkeys(sorted(statement.clouds), statement.place)
        self._unchecked |= dict.fromkeys(sorted(statement.names), statement.place)

    def forget(self, name: str) -> None:
        for mentioned in self._linked.pop(name, []):
            for other in mentioned:
                if self._definitions.get(other) is mentioned:
                    del self._definitions[other]
            for other in mentioned - {name}:
                self._linked[other] = [each for each in self._linked[other] if each is not mentioned]
                if not self._linked[other]:
                    del self._linked[other]
        self._clouded.pop(name, None)
        self._unchecked.pop(name, None)

    def reach(self, formula: Formula) -> set[str]:
        """The names in a formula, and all that equations tie to them."""
        found, waiting = set[str](), names(formula)
        while waiting:
            found.add(name := waiting.pop())
            waiting |= {other for mentioned in self._linked.get(name, ()) for other in mentioned if other not in found}
        return found

    def _sources(self, start: set[str]) -> set[str]:
        """The names that bear on these. A symbol does not bear on those that it is defined by."""
        found, waiting = set[str](), set(start)
        while waiting:
            found.add(name := waiting.pop())
            for mentioned in self._linked.get(name, ()):
                if all(self._definitions.get(other) is not mentioned for other in mentioned - {name}):
                    waiting |= mentioned - found
        return found

    def cloud(self, statement: Statement, formula: Formula) -> str | None:
        """An earlier relation that bears on the formula and could not be assumed as meant."""
        places = self._clouded | self._unchecked if statement.rests_on_text else self._clouded
        sources = self._sources(names(formula)) if places else set()
        for name in sorted(self.reach(formula) & places.keys()) if places else ():
            if not sources.isdisjoint(self._sources({name})):
                return f"what line {places[name].line} says of `{name}` may not have been read as meant"
        return None

    def condition(self, statement: Statement, formula: Formula, *, follows_condition: bool) -> str | None:
        """Why the relation may be something that the author lays down, and does not claim."""
        if statement.cue and not (statement.cue.lower().startswith(_WEAK_CUES) and self._restates(formula)):
            return f'it may be a condition, since it follows "{statement.cue}"; {_MARK_GIVEN}'
        if len(formula.args) != 2:  # a property
            is_condition = statement.is_inline or not self._are_tied(formula)
        elif side := self._definable(statement, *formula.args):
            return f"it may define `{side}`; {_MARK_GIVEN}"
        else:
            is_condition = self._constrains(statement, formula, follows_condition=follows_condition)
        return f"it may be a condition; {_MARK_GIVEN}" if is_condition else None

    def _definable(self, statement: Statement, left: Term, right: Term) -> Term | None:
        """A side that is a symbol with no equation, or that is updated, or that is given in new terms."""
        if (name := _lone(right)) and name not in self._linked and name not in names(left):
            return right
        if statement.continues:
            return None
        if (name := _lone(left)) and name not in self._linked:
            return left
        is_bare = left.op in ("real", "apply", "part") and name is not None
        is_update = is_bare and left in subterms(right)
        is_anew = (is_bare or left.op == "named") and not names(right) <= self.reach(left) | self._linked.keys()
        return left if is_update or is_anew else None

    def _constrains(self, statement: Statement, formula: Formula, *, follows_condition: bool) -> bool:
        """Whether the relation looks like a constraint, such as Ax = b or ∇f = 0, and not like an identity."""
        left, right = formula.args
        if not names(formula):
            return not statement.continues and any(linear(side) is not None and side.symbols for side in formula.args)
        has_derivative = any(part.op == "derivative" for part in subterms(formula))
        if _is_constant(left) != _is_constant(right):
            return self._fixes(statement, formula, has_derivative=has_derivative)
        counters = {symbol.name for symbol in formula.symbols if symbol.op == "natural"}
        one_sided = (names(left) ^ names(right)) - self._linked.keys() - counters
        if formula.op != "eq":
            return statement.is_inline or (follows_condition if statement.continues else bool(one_sided))
        is_unknown = any(part.op == "function" and part.name in one_sided for part in shown_subterms(formula))
        fewer, more = sorted((names(left), names(right)), key=len)
        only_drops = fewer < more and not (statement.is_inline or _lone(left) or _lone(right))  # as a slip does
        is_loose = bool(one_sided) and not (has_derivative or only_drops or self._are_tied(formula))
        return not statement.continues and (is_unknown or is_loose)

    def _fixes(self, statement: Statement, formula: Formula, *, has_derivative: bool) -> bool:
        """Whether a relation with a constant looks like ∇f = 0 or xᵀx = 1, and not like a result."""
        is_zero = any(side.op == "zeros" or side is ZERO for side in formula.args)
        if has_derivative or formula.op != "eq" or is_zero:
            is_passing = statement.is_inline or statement.continues
            return is_zero if has_derivative else is_passing or not self._are_tied(formula)
        if statement.continues:
            return len(names(formula)) == 1 and not self._are_tied(formula)
        is_defined = not names(formula).isdisjoint(self._definitions) and not any(map(_lone, formula.args))
        return (statement.is_inline and not is_defined) or not self._are_tied(formula)

    def _restates(self, formula: Formula) -> bool:
        """Whether an equation gives another form of a derivative, or of something that has an equation."""
        if formula.op != "eq" or any(map(_is_constant, formula.args)):
            return False
        left = formula.args[0]
        return left.op in ("derivative", "named") or names(left) <= self._linked.keys()

    def _are_tied(self, formula: Formula) -> bool:
        """Whether one equation in force is about several of the symbols in the formula, or about its only one."""
        own = names(formula)
        is_defined = any(part.op == "named" for part in subterms(formula))
        return is_defined or any(
            len(own & each) >= min(2, len(own)) for name in own for each in self._linked.get(name, ())
        )

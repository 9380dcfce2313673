"""A claim as goals. To break the claim is to meet the premises of some goal and break its conclusion."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from symeig.core.existence import stated_conditions
from symeig.core.outcomes import OUTCOME
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import Formula, Term, make
from symeig.numeric.system import bare
from symeig.numeric.truth import about_counts


@dataclass(frozen=True)
class Goal:
    premises: tuple[Formula, ...]
    conclusion: Formula

    @property
    def conditions(self) -> list[Formula]:
        """What the sides need in order to exist, but for what speaks of a bound variable."""
        return [c for c in stated_conditions(self.conclusion) if c.symbols <= self.conclusion.symbols]

    def opened(self) -> "Goal":
        """With a premise on indices among the premises."""
        if self.conclusion.op != "implies":
            return self
        return Goal((*self.premises, self.conclusion.args[0]), self.conclusion.args[1]).opened()


def goals(claim: Formula, taken: Collection[Term], premises: tuple[Formula, ...] = ()) -> Iterator[Goal]:
    """Variables of the outer quantifiers become free symbols, with names that none of `taken` has."""
    match claim.op, claim.args:
        case "forall", (variable, body) if variable is not OUTCOME:
            new = fresh(variable, taken)
            yield from goals(body if new is variable else substitute(body, {variable: new}), [*taken, new], premises)
        case "and", parts:
            for part in parts:
                yield from goals(part, taken, premises)
        case "iff", (left, right):
            yield from goals(make("implies", (left, right)), taken, premises)
            yield from goals(make("implies", (right, left)), taken, premises)
        case "implies", (premise, conclusion):
            if about_counts(premise) and any(symbol.op == "index" for symbol in premise.symbols):
                yield Goal(premises, claim)  # every value of the indices is tried
            else:
                yield from goals(conclusion, taken, (*premises, premise))
        case _:
            yield Goal(premises, claim)


def edges(conclusion: Formula) -> Iterator[Formula]:
    """Equations under which a conclusion may fail, although random values would never meet them."""
    match conclusion.op, conclusion.args:
        case "ne" | "lt" | "gt", sides:
            yield make("eq", tuple(map(bare, sides)))
        case "invertible" | "positive_definite", (matrix,):
            yield ~make("invertible", (matrix,))
        case "full_rank", (matrix,):
            yield ~make("invertible", (make("mul", (matrix.T, matrix)),))
        case "not", (inner,):
            yield inner
        case "or", parts:
            for part in parts:
                yield from edges(part)

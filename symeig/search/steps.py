"""Steps of lemmas that the search can take by itself."""

from symeig.core.errors import Unsupported
from symeig.core.term import Formula
from symeig.kernel import Theorem
from symeig.search.budget import WORK, Budget
from symeig.search.context import Context
from symeig.search.scheduler import solve


def searched(goal: Formula, *facts: Theorem) -> Theorem:
    context = Context(facts, Budget(WORK), solve)
    if theorem := next(filter(None, (context.prove(goal, effort) for effort in range(3))), None):
        return theorem
    raise Unsupported(f"no proof was found of the lemma `{goal}`")

"""What a relation is for, from its cue and its form: whether its author lays it down, or claims it."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from symeig.compute.factoring import summands
from symeig.core.building import ZERO
from symeig.core.signatures import RELATIONS
from symeig.core.substitution import replaced
from symeig.core.term import Formula, Term, subterms
from symeig.read.context.facts import Facts, core, symbol_names
from symeig.read.context.randomness import is_distribution, speaks_of_chance
from symeig.read.meaning.scope import Origin
from symeig.read.notation.names import is_transposition
from symeig.read.notation.tokens import Run
from symeig.read.prose.cues import Role
from symeig.read.steps.events import Link

_BUILT_IN = (
    "rate",
    "norm",
    "kappa",
    "Cov",
    "Var",
    "KL",
    "MN",
    "cross",
)  # named terms that are no names of the author's

_ARITHMETIC = ("add", "mul", "neg", "div")


class Form(Enum):
    CONDITION = auto()  # such as Ax = b
    STATIONARY = auto()  # a derivative is set to zero
    DEFINITION = auto()  # of its left side, in the place of any earlier one
    NAMING = auto()  # of its right side, at the end of a chain
    UPDATE = auto()  # such as w = w − ηg, which is no equation
    REWRITING = auto()  # a later link of a chain
    EVALUATION = auto()  # of a derivative, or of something that the definitions fix
    RESTATEMENT = auto()  # another form of something that has a definition
    IDENTITY = auto()  # both sides are made of the same symbols
    CONSEQUENCE = auto()  # of the equations in play
    BOUND = auto()  # an inequality that is claimed
    UNSUPPORTED = auto()  # it is claimed, but from something that was not read

    @property
    def is_claim(self) -> bool:
        return self.value >= Form.REWRITING.value


def lone(side: Term) -> str | None:
    """The symbol of a side that is no more than one, or a member of a family, or a call."""
    if side.op == "part" and any(symbol.op == "index" for symbol in side.symbols):
        side = side.args[0]
    side = side.args[0] if side.op == "apply" else side
    return side.name if side.op in ("real", "function", "named") and side.name not in _BUILT_IN else None


def is_zero(side: Term) -> bool:
    return is_zero(side.args[0]) if side.op == "transpose" else side.op == "zeros" or side is ZERO


@lru_cache(maxsize=4096)
def has_derivative(tokens: Run) -> bool:
    texts = [token.text for token in tokens]
    starts = (k + 3 for k in range(len(texts) - 3) if texts[k : k + 3] == [r"\frac", "{", "d"])
    is_fraction = any(not is_transposition(tokens[k].inner) and "d" in texts[k:] for k in starts)  # not dᵀr/dᵀd
    is_primed = any(
        a.inner[:1] and a.inner[0].text == r"\prime" and b == "(" for a, b in zip(tokens, texts[1:], strict=False)
    )
    return is_fraction or is_primed or r"\nabla" in texts or r"\partial" in texts


def chain_so_far(link: Link) -> Iterator[Link]:
    at: Link | None = link
    for _ in range(50):
        if at is not None:
            yield at
            at = at.before


def differentiates(link: Link) -> bool:
    """Whether the chain has taken a derivative by the end of this link."""
    return any(has_derivative(side) for each in chain_so_far(link) for side in each.sides)


def is_contrasted(link: Link) -> bool:
    """Whether its sentence sets a relation against an earlier one, as "while" and "instead" do."""
    return "contrast" in link.moods and not link.adjoins


def _is_evaluated(side: Term) -> bool:
    """Whether a side is a derivative of something that is written out."""
    parts = list(subterms(side))
    return any(part.op == "derivative" for part in parts) and not any(part.op == "function" for part in parts)


def splits_an_operator(left: Term, right: Term) -> bool:
    """Whether an equation looks like a law, as det(A + B) = det A + det B does, and like no condition."""
    names, parts = symbol_names(left), list(subterms(left, right))
    if len(names) < 2 or names != symbol_names(right) or any(part.op == "function" for part in parts):
        return False
    whole, split = ([p for p in subterms(side) if symbol_names(p) == names] for side in (left, right))
    is_applied = [any(part.op not in _ARITHMETIC for part in each) for each in (whole, split)]
    return is_applied[0] != is_applied[1] and set(whole).isdisjoint(split) and not speaks_of_chance(left + right)


class Sides:
    """The two sides of an equation, and the undefined symbols that each is made of."""

    def __init__(self, formula: Formula, facts: Facts) -> None:
        self.facts = facts
        formula = formula.args[0] if formula.op == "and" else formula
        self.left, self.right = formula.args if formula.op in RELATIONS else (formula.args[len(formula.bound)], ZERO)
        self.here, self.there = (facts.sources(_unknowns(side)) for side in (self.left, self.right))

    @property
    def are_alike(self) -> bool:
        return self.here == self.there

    @property
    def drop_a_term(self) -> bool:
        """Whether the right side lacks a term of the left, or the cross term of a sum of vectors in it."""
        kept = set(summands(self.right))
        return kept < set(summands(self.left)) or any(
            kept == {replaced(self.left, whole, part.args[0] if part.op == "neg" else part) for part in whole.args}
            for whole in subterms(self.left)
            if whole.op == "add" and whole.shape and whole is not self.left
        )

    @property
    def are_linked(self) -> bool:
        """Whether an equation in play speaks of each symbol that only one side has."""
        return all(any(fact.is_condition for fact in self.facts.about(name)) for name in self.here ^ self.there)

    @property
    def have_other_data(self) -> bool:
        """Whether each side has a symbol with a given value that the other lacks, as two examples do."""
        one, other = (
            {name for name in self.facts.reach(_unknowns(side)) - {lone(side)} if not self.facts.sources([name])}
            for side in (self.left, self.right)
        )
        return bool(one - other and other - one)

    @property
    def distributed(self) -> frozenset[str]:
        """If the left side alone is a mean or the like, the symbols in the distributions that are stated for it."""
        if not speaks_of_chance(self.left) or speaks_of_chance(self.right):
            return frozenset()
        about = (fact for name in self.facts.reach(_unknowns(self.left)) for fact in self.facts.about(name))
        return self.facts.sources(name for fact in about if is_distribution(core(fact.formula)) for name in fact.names)

    @property
    def are_nested(self) -> bool:
        return self.here <= self.there or self.there <= self.here

    @property
    def are_tied(self) -> bool:
        """Whether the equations in play speak of all these symbols together."""
        names, written = self.here | self.there, _unknowns(self.left) | _unknowns(self.right)
        about = {fact: None for name in (*names, *written) for fact in self.facts.about(name)[-12:]}
        ties = [
            self.facts.sources(fact.names)
            for fact in about
            if fact.is_condition or (fact.subject in written and len(written) > 1)
        ]
        return any(len(names & tie) >= min(2, len(names)) for tie in ties) and names <= frozenset().union(*ties)


def _unknowns(side: Term) -> frozenset[str]:
    return symbol_names(side) - {symbol.name for symbol in side.symbols if symbol.op == "natural"}


def _is_worked_example(link: Link, sides: Sides) -> bool:
    """Whether a name gets its value just after its formula, or the last of the numbers for that, was given."""
    facts, name = sides.facts, lone(sides.left) or ""
    used = [fact for each in facts.reach([name]) if (fact := facts.definition(each))]
    is_fresh = any(isinstance(fact.source, Link) and fact.source.order == link.order - 1 for fact in used)
    is_other = not link.moods.isdisjoint(("contrast", "anew", "circumstantial", "another", "loose"))
    return len(used) > 1 and not sides.here and is_fresh and not is_other


def _with_constant(link: Link, sides: Sides, other: Term, constant: Term) -> Form:
    is_laid_down = link.cue.role in (Role.LET, Role.USE, Role.IF)
    if is_zero(constant) and (differentiates(link) or "zero" in link.moods) and sides.here | sides.there:
        is_drawn = link.cue.role is Role.CLAIM and not differentiates(link) and sides.are_tied
        return Form.CONSEQUENCE if is_drawn else Form.STATIONARY
    is_given_in_full = other.op == "apply" and sides.facts.definition(lone(other) or "") is not None
    if is_given_in_full and not is_laid_down:
        return Form.EVALUATION
    if other is sides.left and lone(other) and other.op != "named" and not link.continues:
        if not is_laid_down and _is_worked_example(link, sides):
            return Form.EVALUATION
        is_solved = link.cue.role is Role.CLAIM or (link.cue.role is Role.NONE and "solving" in link.moods)
        is_solved = is_solved and not sides.facts.definition(lone(other) or "") and sides.are_tied
        return Form.CONSEQUENCE if is_solved else Form.DEFINITION
    if not is_laid_down and (not (sides.here | sides.there) or _is_evaluated(other)):
        return Form.EVALUATION
    if is_laid_down:
        return Form.CONDITION
    is_defined = any(map(sides.facts.definition, symbol_names(other))) and not lone(other)
    if (link.cue.role is Role.CLAIM or link.continues) and (sides.are_tied or is_defined):
        return Form.CONSEQUENCE
    return Form.UNSUPPORTED if link.cue.role is Role.CLAIM else Form.CONDITION


def _of_lone_left(link: Link, sides: Sides, name: str, *, is_near: bool) -> Form:
    role, is_defined = link.cue.role, sides.facts.definition(name) is not None or sides.left.op == "named"
    terms = sides.right.args if sides.right.op == "add" else ()
    is_fed_back = "update" in link.moods and name in sides.facts.reach(symbol_names(sides.right)) and not is_defined
    if (sides.left in terms or is_fed_back) and sides.left.op == "real":
        return Form.UPDATE
    is_fixed = (fact := sides.facts.definition(name)) is not None and fact.origin is Origin.DIRECTIVE
    if is_fixed and role is not Role.IF and all(map(sides.facts.mention, sides.there - sides.here)):
        return Form.RESTATEMENT
    is_another = is_defined and (is_contrasted(link) or (not is_near and sides.have_other_data))
    if role in (Role.LET, Role.USE, Role.IF) or is_another:
        return Form.CONDITION if sides.left in subterms(sides.right) else Form.DEFINITION
    if (
        is_defined
        and (sides.there <= sides.here or ((role is Role.CLAIM or is_near) and sides.are_tied))
        and (is_near or role is Role.CLAIM)
    ):
        return Form.RESTATEMENT
    if not is_defined and sides.are_tied:
        return Form.CONSEQUENCE
    if sides.left in subterms(sides.right):
        return Form.IDENTITY if sides.are_alike else Form.CONDITION
    return Form.DEFINITION


def _is_new_name(link: Link, sides: Sides) -> bool:
    """Whether the left side is like the f(x) of "y = f(x) = x²": a name of which only its own chain speaks."""
    name, before = lone(sides.left), link.before
    if not name or sides.left.op == "named" or name in sides.there or lone(sides.right) or before is not link.first:
        return False
    return all(
        fact.source is before or fact.is_property for fact in sides.facts.about(name)
    ) and not sides.facts.definition(name)


def form_of(link: Link, formula: Formula, facts: Facts, *, is_near: bool) -> Form:
    """`is_near` says that the same left side stood in the formula before, or in this one."""
    formula = core(formula)
    sides, role = Sides(formula, facts), link.cue.role
    left, right = sides.left, sides.right
    is_laid_down, is_display = role in (Role.LET, Role.USE, Role.IF), link.display.maths.is_display
    if formula.op != "eq":
        is_simple = any(map(lone, (left, right))) and role is not Role.CLAIM
        is_claimed = (
            role is Role.CLAIM
            or (is_display and (link.continues or sides.are_nested))
            or (link.before and link.before.sign.text == "=")
        )
        return (
            Form.BOUND
            if (is_claimed and not is_laid_down and not is_simple) or not symbol_names(formula)
            else Form.CONDITION
        )
    if not symbol_names(formula):
        is_summed = left.op in ("sum", "product") and is_display and not is_laid_down
        is_summed &= right.op == "power" or len(link.sides[1]) > 2  # one that equals 55 or 4n is solved for n
        return Form.EVALUATION if link.continues or is_summed or not formula.symbols else Form.UNSUPPORTED
    if not symbol_names(left) or not symbol_names(right):
        return _with_constant(link, sides, *((left, right) if symbol_names(left) else (right, left)))
    name = lone(right)
    if name and right.op != "named" and not facts.definition(name) and name not in sides.here:
        if link.continues and not any(fact.is_condition for fact in facts.about(name)):
            return Form.NAMING
        if not sides.are_tied or is_laid_down:
            return Form.CONDITION
    if link.continues and _is_new_name(link, sides):
        return Form.DEFINITION
    if link.continues:
        return Form.CONDITION if is_laid_down and lone(left) and lone(right) else Form.REWRITING
    if left.op == "derivative" and right.op == "add" and left in right.args:
        return Form.UPDATE
    if _is_evaluated(left) and role is not Role.IF and link.cue.words != "set":
        return Form.EVALUATION if sides.there <= sides.here else Form.UNSUPPORTED
    is_at_a_point = left.op == "named" and any(
        a.op != "real"
        or facts.definition(a.name)
        or (any(f.is_stationary for f in facts.about(a.name)) and not is_near and len(link.sides[0]) > 4)
        for a in left.args[1:]
    )
    known = frozenset() if is_laid_down or "conditioned" in link.moods else sides.distributed
    if known and sides.there <= sides.here | known:
        return Form.EVALUATION
    if is_at_a_point and not is_laid_down:
        return Form.EVALUATION if sides.there <= sides.here or sides.are_tied else Form.UNSUPPORTED
    if name := lone(left):
        return _of_lone_left(link, sides, name, is_near=is_near)
    is_worked_out = any(map(facts.definition, symbol_names(left))) and sides.there <= sides.here
    if link.cue.is_reason and splits_an_operator(left, right):
        return Form.IDENTITY
    if is_laid_down and not (is_worked_out and sides.are_alike and link.cue.words == "satisfies"):
        return Form.CONDITION
    if is_worked_out:
        return Form.EVALUATION
    if sides.are_alike:
        return Form.IDENTITY
    if sides.are_tied:
        return Form.CONSEQUENCE
    if sides.are_nested and is_display and (not lone(right) or any(part.op == "add" for part in subterms(left))):
        return Form.IDENTITY
    return Form.UNSUPPORTED if role is Role.CLAIM else Form.CONDITION

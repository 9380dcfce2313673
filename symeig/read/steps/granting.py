"""Putting in force what a relation lays down."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from symeig.core import formulas
from symeig.core.errors import SymeigError
from symeig.core.term import ONE, Formula, Term
from symeig.proof.entries import Step
from symeig.proof.verdict import Status, Verdict
from symeig.read.context.defining import definition, subject
from symeig.read.context.facts import Fact, core, symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.randomness import speaks_of_chance
from symeig.read.errors import Unread
from symeig.read.meaning.dependence import hidden_sources
from symeig.read.meaning.rates import TIME
from symeig.read.meaning.relations import Attempt, relation, values
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.meaning.sizes import Lettering
from symeig.read.meaning.sums import ENDLESS
from symeig.read.notation.names import undeclared_reading
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import DEFINING, PRIME, Run, spelled
from symeig.read.prose.cues import Role
from symeig.read.prose.tagging import head
from symeig.read.steps.circles import is_solved_by
from symeig.read.steps.events import Link
from symeig.read.steps.leaning import Leaning
from symeig.read.steps.memory import Memory, letters
from symeig.read.steps.objectives import ZERO, differentiated, gradients, optimised, rates_of_trial
from symeig.read.steps.proving import Finding, Prover
from symeig.read.steps.recording import Recorder
from symeig.read.steps.roles import Form, chain_so_far, differentiates, lone
from symeig.read.steps.theorems import Statements
from symeig.read.steps.weighing import Doubt

_CONDITIONS = 6  # equations of the text about one symbol that are in force at a time
_LIFE = (15, 40)  # in relations: of an equation that is only written down, and of one that is assumed


def _is_written_zero(side: Run) -> bool:
    return len(side) < 3 and bool(side) and side[0].text.rstrip("}").endswith("0") and side[0].text[:2] in ("0", r"\m")


def _is_of_second_order(side: Run) -> bool:
    raised = (after for token, after in pairwise(side) if token.text in (r"\nabla", r"\partial", "d"))
    primes = sum(part == PRIME for token in side for part in token.inner)
    return primes > 1 or any(script.text == "^" and spelled(script.inner) == "2" for script in raised)


def _is_named(side: Run) -> bool:
    with suppress(SymeigError):
        name, *rest = parse(side).factors or (Node("none"),)
        return name.is_name and [factor.is_bracket for factor in rest] in ([], [True])
    return False


def _defined_bracket(link: Link) -> str | None:
    """The bracket of ⟨x, y⟩ := xᵀMy, or of "let ‖x‖ = Σ|xᵢ|"."""
    is_laid_down = link.sign.text in DEFINING or (link.sign.text == "=" and link.cue.role is Role.LET)
    left, right = map(parse, link.sides)
    if not is_laid_down or not (group := left.lone) or group.text not in (r"\|", r"\langle") or group.scripts:
        return None
    written = {node.text for node in right.walk()}
    is_general = all(item.lone and item.lone.is_name and item.lone.text in written for item in group.items)
    return group.text if is_general and group.text not in written else None


def _names(read: Attempt) -> bool:
    """Whether a relation gives the value of one unknown function in terms of others that are known."""
    formula = read.result()
    return formula.op == "eq" and all(symbol.op != "function" for symbol in formula.args[1].symbols)


def _is_objective(definition: Fact) -> bool:
    """Whether it gives a letter such as L or J a number made of several symbols."""
    is_number = definition.formula.op == "eq" and definition.formula.args[0].columns is ONE
    return is_number and definition.subject in ("L", "J", "E", "ell") and len(definition.names) > 2


def _gives(fact: Fact, sequence: str) -> bool:
    """Whether a fact is the formula or the recurrence of a sequence."""
    equation = core(fact.formula)
    return equation.op == "eq" and lone(equation.args[0]) == sequence and (fact.unfolds or equation is not fact.formula)


def _is_call(link: Link) -> bool:
    parts = subject(parse(link.sides[0]))
    return bool(parts and parts[1] and parts[0].kind == "WORD")


class Granter(Recorder):
    def __init__(self, knowledge: Knowledge, timeout: float) -> None:
        super().__init__(knowledge)
        self.memory, self.prover = Memory(knowledge), Prover(knowledge.scope, timeout)
        self.statements = Statements()
        self.slips: list[tuple[Link, Step, Formula | None]] = []
        self._stated: dict[Run, Link] = {}  # for a left side, the last link of the last chain that starts with it
        self._displays: list[int] = []  # the serials of those that hold relations
        self._chains: dict[Link, Fact] = {}  # what the first link of a chain has put in force
        self.last_meanings: list[Meaning] = []  # of the names in the last relation
        self._arguments: list[Fact] = []
        self._unread_chains: set[Link] = set()
        self.leaning, self.suspects = Leaning(self.scope), set[Link]()  # the slips, and what a small edit would mend
        self._objective: Link | None = None  # the end of the last display, if that gives a name or a call its value
        self._last: Link | None = None
        self._slope: Link | None = None  # the end of the last chain that works out a derivative

    def assume(self, link: Link, read: Attempt, variables: Sequence[Term] = ()) -> Fact:
        origin = Origin.DIRECTIVE if link.given else Origin.TEXT
        fact = self.knowledge.assume(read, link.place, link.text, variables, origin)
        is_aside = not link.display.maths.is_display and link.cue.role is Role.NONE
        is_value = not letters(link.sides[1]) and not _is_written_zero(link.sides[1])
        is_aside &= (is_value and not fact.unfolds) if fact.subject or fact.is_property else not differentiates(link)
        is_aside &= link.sign.text == "=" or not fact.is_property
        is_aside &= not (fact.is_condition and len(fact.names) > 3 - bool(head(link.sides[0])))  # too long for that
        is_aside &= not (fact.is_condition and speaks_of_chance(fact.formula))  # a moment is stated to be used
        is_aside |= "conditional" in link.moods and link.cue.role in (Role.CLAIM, Role.NONE)  # it ends with its "if"
        is_remark = not link.display.maths.is_display and link.cue.words not in ("let", "define", "where")
        is_aside |= read.reading.is_passing or (is_remark and "momentary" in link.moods)
        is_aside |= is_remark and is_value and "seldom" in link.moods
        is_aside |= "special" in link.moods and not letters(link.sides[1])
        self._chains[link] = fact
        fact.source = None if link.given else link
        fact.is_passing, fact.last_used = not link.given and (link.cue.role is Role.IF or is_aside), link.order
        is_goal = link.is_announced or ("aimed" in link.moods and not (fact.subject or fact.unfolds))
        is_goal |= "goal" in link.moods and link.cue.words.endswith("that") and not fact.unfolds
        is_indexed = any(symbol.op == "index" for symbol in read.result().symbols)
        is_partial = (bool(read.reading.free) and "partial" in link.moods) or (is_indexed and link.cue.role is Role.IF)
        is_label = is_indexed and is_value and bool(head(link.sides[0])) and link.sign.text == "="  # "cats have yᵢ = 1"
        is_partial |= is_label and is_remark and link.cue.role is Role.NONE and "every" not in link.moods
        is_partial &= not link.chain.guards
        is_general = bool(read.reading.free or variables or (fact.subject and read.result().args[0].op == "apply"))
        is_unsure = (
            is_goal
            or "withheld" in link.moods
            or self._may_be_inductive(link, read, fact)
            or (bool(read.reading.steps) and self._has_varying(read))
            or (is_remark and "unreal" in link.moods)
            or (is_general and ("local" in link.moods or (is_remark and "somewhere" in link.moods)))
            or (is_partial and not (fact.subject and letters(link.sides[1])))
            or (not all(read.reading.doubts.values()) and not fact.subject)
            or ("denied" in link.moods and link.cue.role is Role.NONE and not fact.subject)
        )
        if not link.given and (is_unsure or (ENDLESS in fact.formula.symbols and not fact.subject)):
            self.knowledge.retire(fact)
        elif fact.subject and (link.display.maths.is_display or not fact.is_passing) and not link.ends_with:
            self.memory.note(link)
        elif fact.is_condition and not link.given:
            self._make_room(fact, link)
        if fact.unfolds and link.domain:
            self._limit_domain(fact, link.domain)
        if fact.source and not fact.subject and not fact.is_property:
            self._arguments.append(fact)
        if fact.is_property and fact in self.facts and not link.given:
            self._end_other_cases(fact)
        return fact

    def _may_be_inductive(self, link: Link, read: Attempt, new: Fact) -> bool:
        """Whether a relation with a counter is supposed for one value of it, as of sequences that are given already."""
        if not (read.reading.steps and link.cue.supposes):
            return False
        sequences = [symbol.name for symbol in new.formula.symbols if symbol.op == "function"]
        are_given = (
            any(_gives(fact, name) for fact in self.facts.about(name) if fact is not new) for name in sequences
        )
        return self.scope.sorts.speaks_of("induct") or (all(are_given) and "every" not in link.moods)

    def _has_varying(self, read: Attempt) -> bool:
        """Whether a symbol with no counter is said to change in time, so that it is another at each step."""
        return any(TIME in hidden_sources(self.scope, m) for m in read.reading.used.values() if not m.holes)

    def _limit_domain(self, definition: Fact, ends: Sequence[Run]) -> None:
        parameter, *others = definition.formula.args[0].args[1:]
        for end, sign in zip(ends, (">=", "<="), strict=True) if not others else ():
            with suppress(SymeigError):
                (value,), _ = values(self.scope, [parse(end)])
                self.knowledge.limit_domain(definition, [formulas.relation(parameter, sign, value)])

    def end_old_arguments(self, link: Link) -> None:
        """An equation that nothing has been drawn from for a while belongs to an argument that is over."""
        for fact in self._arguments:
            assert isinstance(fact.source, Link)
            if link.order - fact.last_used > _LIFE[fact.source.cue.role in (Role.LET, Role.USE)] and fact in self.facts:
                self.knowledge.retire(fact)
        self._arguments = [fact for fact in self._arguments if fact in self.facts]

    def _end_other_cases(self, new: Fact) -> None:
        """After a > 0, an a < 0 is another case."""
        others = [
            fact for name in new.names for fact in self.facts.about(name) if fact.names == new.names and fact is not new
        ]
        for fact in others[-4:]:
            if (
                fact.origin is not Origin.DIRECTIVE
                and not fact.unfolds
                and not self.prover.seems_true(self.prover.pose(new.formula, [fact, new]))
            ):
                self.knowledge.retire(fact)

    def _make_room(self, new: Fact, link: Link) -> None:
        """An equation takes the place of an earlier one in the same symbols, unless the two are one system."""
        near = {fact: None for name in sorted(new.names) for fact in self.facts.about(name)}
        others = [fact for fact in near if fact.is_condition and isinstance(fact.source, Link) and fact is not new]
        for number, fact in enumerate(sorted(others, key=lambda fact: -fact.serial), 1):
            assert isinstance(fact.source, Link)
            is_same = fact.names == new.names or (fact.source.sides[0] == link.sides[0] and len(link.sides[0]) > 1)
            if number >= _CONDITIONS or (is_same and fact.serial < self.knowledge.sentence_start):
                self.knowledge.retire(fact)

    def grant(self, link: Link, read: Attempt, variables: Sequence[Term] = ()) -> Fact:
        fact = self.assume(link, read, variables)
        shown = Lettering(self.scope.sizes, self.scope.taken)(fact.formula)
        if fact not in self.facts:
            self.record(
                link, Verdict(Status.OPEN, shown, "it does not follow from what comes before it, and was not assumed")
            )
            return fact
        fact.step = self.record(link, Verdict(Status.GIVEN, shown))
        for equation in self.facts.about(fact.subject) if fact.subject else ():
            if is_solved_by(equation, fact):
                self.knowledge.retire(equation)
        rates = rates_of_trial(self.knowledge, link) if fact.subject and fact in self.facts else ()
        for other in (*rates, *link.listed):
            with suppress(SymeigError):
                read = relation(self.scope, parse(other.sides[0]), other.sign.text, parse(other.sides[1]))
                self.assume(other, read).step = fact.step
        if "several" in link.moods and not link.given and not letters(link.sides[1]):
            self.knowledge.retire(fact)
        if (bracket := _defined_bracket(link)) and not self.prover.agrees(self.prover.pose(fact.formula, [])):
            self.scope.own_brackets.add(bracket)
            self.knowledge.retire(fact)
        if differentiates(link) and any(map(_is_written_zero, link.sides)):
            fact.is_stationary, self.memory.last_drawn = True, link
        return fact

    def _redefined(self, link: Link, read: Attempt, *, keeps_form: bool) -> tuple[Attempt, list[Fact]] | None:
        """The relation as a definition in the place of the one in force. None if a directive gave that."""
        name = lone(read.result().args[0]) if read.result().op == "eq" else None
        if not name or not (old := self.facts.definition(name)):
            return read, []
        if old.origin is Origin.DIRECTIVE:
            return None
        if old.unfolds and not subject(parse(link.sides[0])):
            return None
        if old.formula.op == "forall" and not read.reading.free:  # one member of a sequence
            return read, []
        self.knowledge.retire(old)
        for fact in self.facts.about(name) if not keeps_form else ():
            is_stale = fact.is_condition and fact.serial < self.knowledge.sentence_start
            if is_stale and fact.origin is not Origin.DIRECTIVE:
                self.knowledge.retire(fact)
        left, right = map(parse, link.sides)
        anew = definition(self.knowledge, left, right, is_explicit=False) or relation(self.scope, left, "=", right)
        return anew, [*old.forms, old] if keeps_form and not old.unfolds else []

    def lay_down(self, link: Link, read: Attempt, form: Form) -> None:
        left, right = map(parse, link.sides)
        is_defined = read.result().args[0].op == "named"
        if read.reading.opaque and link.cue.role is Role.CLAIM and not _names(read):
            raise Unread(read.reading.opaque)
        if form is Form.UPDATE:
            self.leave_open(link, read, Doubt("it updates a symbol, and is no equation"))
        elif form is Form.NAMING:
            self.grant(link, definition(self.knowledge, right, left, is_explicit=False) or read)
        elif form is not Form.DEFINITION:
            fact = self.grant(link, read)
            fact.is_stationary |= form is Form.STATIONARY
            self.memory.last_drawn = link if fact.is_stationary else self.memory.last_drawn
        elif anew := self._redefined(
            link, read, keeps_form=self.last_stated(link) is not None and link.cue.role is not Role.LET
        ):
            fact = self.grant(link, anew[0])
            self._unread_chains |= {link.first} if link.continues else set()  # its first name stands for this side too
            fact.forms, fact.is_recalled = anew[1], is_defined and fact.unfolds and link.cue.role is not Role.LET
        else:
            self.leave_open(link, read, Doubt("it does not follow from the definition that is in force"))
            self.knowledge.possible.append(link)

    def take_on_trust(self, link: Link, read: Attempt, form: Form, *, is_false: bool = False) -> None:
        """Let what comes after a claim that was not proved follow from it, as its author does."""
        with suppress(SymeigError):
            if link.continues or form in (Form.BOUND, Form.IDENTITY) or (form is Form.EVALUATION and is_false):
                self.knowledge.possible.append(link)
            elif is_false or form is Form.RESTATEMENT:
                self.keep_in_force(link, read)

    def keep_in_force(self, link: Link, read: Attempt) -> None:
        """Let later steps use the last claim, which they could not draw from what is in force."""
        with suppress(SymeigError):
            if anew := self._redefined(link, read, keeps_form=True):
                fact = self.assume(link, anew[0])
                fact.step, fact.forms = self.steps[-1], anew[1]

    def note_proved(self, link: Link, finding: Finding) -> None:
        for fact in finding.used:
            fact.last_used = link.order
            fact.is_recalled = False  # it has been seen to hold still
        if any(fact.is_condition or fact.is_stationary for fact in finding.used):
            self.memory.last_drawn = link
            if not link.continues:
                self.memory.note(link)

    def last_stated(self, link: Link) -> Link | None:
        """The end of the chain with the same left side, if that stands in this formula or in the last display."""
        last = None if link.continues else self._stated.get(link.sides[0])
        return (
            last
            if last
            and last.serial
            >= min(self._displays[-2:] if link.serial in self._displays else self._displays[-1:], default=0)
            else None
        )

    def set_to_zero(self, link: Link) -> list[Fact]:
        """Take in "setting this to zero" or "this is least at", where the equation itself is not written."""
        if differentiates(link) or link.continues:
            return []
        last = self._last if self._last and not differentiates(self._last) else None
        last = last if last and _is_named(last.first.sides[0]) else None
        is_told = "derivative" in link.moods
        sources = (self._objective, last if link.variables else None) if is_told else (last, self._objective)
        options = ((each, gradients(self.knowledge, each, link)) for each in (*sources, link.objective) if each)
        source, slopes = next((option for option in options if option[1]), (None, []))
        is_zeroed = "zero" in link.moods or (bool(slopes) and "optimum" in link.moods)
        if self._slope and link.order - self._slope.order < 4 and not (slopes and link.variables):
            source, is_sound = self._slope, self.suspects.isdisjoint(chain_so_far(self._slope))
            slopes = [
                source.sides[1] if is_sound else source.first.sides[0]
            ]  # a slip must not count against the answer
            is_zeroed |= bool(optimised(source, link))
        if not is_zeroed or source is None or source.serial >= link.serial:
            return []
        self._slope = self._objective = None
        found = []
        for slope in slopes if link.cue.role is not Role.IF or link.cue.words in ("at", "when", "for") else ():
            with suppress(SymeigError):
                fact = self.assume(source.with_sides(slope, ZERO), relation(self.scope, parse(slope), "=", parse(ZERO)))
                fact.is_stationary, fact.is_passing, self.memory.last_drawn = True, False, link
                found.append(fact)
        return found

    def differentiate_last(self, link: Link) -> bool:
        """Take in "differentiating this", where the text goes straight to the result."""
        fact = self._chains.get(self._last) if self._last else None
        is_in_force = fact is not None and fact.is_condition and fact.formula.op == "eq" and fact in self.facts
        if not self._last or not (
            is_in_force or (self._last is self.memory.last_proved and self._last.sign.text == "=")
        ):
            return False
        with suppress(SymeigError):
            if new := differentiated(self._last, link):
                read = relation(self.scope, parse(new.sides[0]), "=", parse(new.sides[1]))
                new.drawn_from = self._last
                self.assume(new, read).is_passing, self.memory.last_drawn = False, link
                return True
        return False

    def cloud_unread(self, link: Link) -> None:
        """Note the symbols of which a relation that was not read may say something."""
        names = self.knowledge.names_in((*link.sides[0], *link.sides[1]))
        with suppress(SymeigError):
            if parts := subject(parse(link.sides[0])):
                found = self.scope.find(undeclared_reading(parts[0])[0])
                names = symbol_names(*(meaning.symbol or meaning.whole for meaning, _ in found))
                old = next((fact for name in names if (fact := self.facts.definition(name))), None)
                if old and old.origin is not Origin.DIRECTIVE and not link.continues and not self.last_stated(link):
                    self.knowledge.retire(old)
        if not link.continues and not link.is_last:
            self._unread_chains.add(link)
        is_update = not set(link.sides[0][:1]).isdisjoint(link.sides[1])
        is_laid_down = link.given or (link.sign.text in DEFINING and not is_update)
        if is_laid_down or not link.continues:
            self.knowledge.cloud(names, link.place, is_slight=not link.given)

    def go_on(self, link: Link, step: Step | None) -> None:
        """Note where a chain has got to. After a link that is not proved, its author goes on from the later side."""
        first, self._last = link.first, link
        self.memory.seen |= letters(*link.sides)
        is_misread = step is not None and step.verdict.claim is None
        keys = (meaning.name.key for meaning in self.last_meanings if meaning.name.key in self.scope.meanings)
        self.leaning.note(link, step, keys, is_suspect=is_misread or not self.suspects.isdisjoint(chain_so_far(link)))
        if link.sign.text == "=" and first.sign.text in ("=", ":=") and len(first.sides[0]) < 200:
            self._stated[first.sides[0]] = link
        if link.display.maths.is_display and link.serial not in self._displays[-1:]:
            self._displays = [*self._displays[-2:], link.serial]
        if differentiates(link) and not _is_of_second_order(first.sides[0]):
            is_zeroed = any(map(_is_written_zero, (*link.sides, first.sides[0])))
            self._slope, self._objective = None if is_zeroed else link, None
        elif link.display.maths.is_display and not link.chain.is_aside and not differentiates(link):
            self._objective = link if link.sign.text in ("=", ":=") and _is_named(first.sides[0]) else None
        elif link.sign.text in ("=", ":=") and (own := self._chains.get(link)) and (own.unfolds or _is_objective(own)):
            self._objective = self._objective if link.cue.role is Role.USE else link  # "where" explains the last one
        is_broken = step is not None and step.status not in (Status.PROVED, Status.GIVEN)
        if link is first and link in self._chains and not self._chains[link].subject and _is_call(link):
            self._unread_chains.add(link)  # a later side may show how the function depends on its arguments
        if link.continues and link.before and link.sign.text == "=" == first.sign.text and not first.given:
            self._carry_on(link, is_broken=is_broken)
            if link.is_last and any(each in self.knowledge.possible[-20:] for each in chain_so_far(link)):
                self.knowledge.possible.append(link.as_a_whole)

    def _carry_on(self, link: Link, *, is_broken: bool) -> None:
        first = link.first
        own = [fact for fact in [self._chains.get(first)] if fact is not None and fact in self.facts]
        if not (is_broken and own) and first not in self._unread_chains:
            return
        with suppress(SymeigError):
            whole = link.as_a_whole
            left, right = map(parse, whole.sides)
            if relation(self.scope, right, "=", right).term is None or (
                _is_written_zero(link.sides[1]) and own and not own[0].subject
            ):
                return
            if own and not own[0].subject and not own[0].is_stationary and first not in self._unread_chains:
                return
            for fact in own:
                self.knowledge.retire(fact)
            if _is_written_zero(first.sides[0]):
                read: Attempt | None = relation(self.scope, left, "=", right)
            else:
                read = definition(self.knowledge, left, right, is_explicit=False)
            if read is None or read.term is None:
                for fact in own:
                    if not fact.unfolds:
                        self.knowledge.add(fact)
                return
            fact = self.assume(whole, read)
            fact.step, fact.place, fact.is_stationary = self.steps[-1], link.place, _is_written_zero(first.sides[0])
            fact.forms = [form for old in own if old.subject and not old.unfolds for form in (*old.forms, old)]
            if fact.subject or not _is_call(first):
                self._unread_chains.discard(first)
            self._chains[first] = fact

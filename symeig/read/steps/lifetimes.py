"""How long what the text says stays in force: to the end of its sentence, its argument, its case or its block."""

from collections.abc import Iterable, Sequence

from symeig.core.counts import constant
from symeig.core.term import Term
from symeig.read.context.facts import Fact, next_serial
from symeig.read.meaning.scope import Origin
from symeig.read.prose.boxes import Box
from symeig.read.prose.circumstances import Circumstance
from symeig.read.prose.phrases import Description
from symeig.read.prose.sentences import BLOCK, Break
from symeig.read.prose.tagging import head
from symeig.read.steps.circles import is_conclusion, is_proviso
from symeig.read.steps.events import Link, Opening
from symeig.read.steps.judging import Judge
from symeig.read.steps.memory import defined_key, letters


def _is_value(fact: Fact) -> bool:
    return bool(fact.subject) and isinstance(fact.source, Link) and not letters(fact.source.sides[1])


def _is_said_in_passing(fact: Fact) -> bool:
    """Whether it is a value, a property or a condition, and does not bring in a symbol."""
    if isinstance(source := fact.source, Description):
        return not (source.is_fresh or source.implied)
    return isinstance(source, Link) and not (fact.subject and letters(source.sides[1]) and not head(source.sides[1]))


class Lifetimes:
    def __init__(self, judge: Judge, *, is_directed: bool) -> None:
        self.judge, self.knowledge, self._is_directed = judge, judge.knowledge, is_directed
        self._open: list[Break] = []
        self._may_have_proof = False  # a theorem has ended, and its hypotheses last if its proof comes next
        self._case_start: int | None = None  # the facts with a later serial are from one of some cases or parts
        self._is_implying: bool | None = None  # the block is under one "if"; None before its first
        self._circumstance = Circumstance()  # of the last sentence
        self._qualified: dict[Fact, str] = {}  # what was said under some circumstance, with how its sentence opens
        self._boxes = frozenset[Box]()  # of the last sentence, unless what that says is to last
        self._boxed: dict[Fact, frozenset[Box]] = {}

    def begin_sentence(self, opening: Opening) -> None:
        knowledge = self.knowledge
        if self._may_have_proof:
            self._close(BLOCK)
        if "anew" in opening.moods:
            self.judge.leaning.forget_above()
            self._close(BLOCK + 1)
            if "example" in opening.moods:
                self._begin(Break("other", BLOCK + 1))
        if opening.moods & {"implication", "case"} or (self._is_implying and opening.sets_scene):
            self._is_implying, goes_on = self._is_implying is None and "case" not in opening.moods, opening.goes_on
        else:  # the later sentences of a theorem are under its "if" too
            goes_on = opening.goes_on or (bool(self._is_implying and self._open) and self._open[-1].kind == "statement")
        for fact in knowledge.facts.newest(lambda fact: fact.serial > knowledge.argument_start) if not goes_on else ():
            if fact.is_passing:
                knowledge.retire(fact)
                self._forget_sized(fact)
        for fact, source in self._bound_to_chains():
            if source.ends_with is source.chain:
                knowledge.retire(fact)
        self._change_circumstance(opening.circumstance)
        self._leave_boxes(opening)
        if not self._is_directed:
            knowledge.latest.clear()
        knowledge.sentence_start = next_serial()
        knowledge.argument_start = knowledge.argument_start if goes_on else knowledge.sentence_start
        knowledge.scope.sorts.number = opening.serial

    def _bound_to_chains(self) -> list[tuple[Fact, Link]]:
        newest = self.knowledge.facts.newest(lambda fact: fact.serial > self.knowledge.sentence_start)
        return [(fact, fact.source) for fact in newest if isinstance(fact.source, Link) and fact.source.ends_with]

    def begin_relation(self, link: Link) -> None:
        """End what was said for another case of the same sentence."""
        for fact, source in self._bound_to_chains():
            if source.ends_with is not link.chain and source.ends_with is not link.ends_with:
                self.knowledge.retire(fact)

    def _change_circumstance(self, new: Circumstance) -> None:
        """End what was said under other circumstances than those with which a sentence opens."""
        knowledge, last, self._circumstance = self.knowledge, self._circumstance, new
        for fact in knowledge.facts.newest(lambda fact: fact.serial > knowledge.sentence_start):
            if last.is_qualified and (_is_said_in_passing(fact) or (last.is_set and fact.subject and fact.source)):
                self._qualified[fact] = last.opening
        for fact in [fact for fact, opening in self._qualified.items() if new.opening not in ("", opening)]:
            del self._qualified[fact]
            if not _is_said_in_passing(fact):  # a definition may serve in both
                fact.is_recalled |= new.is_set
            elif fact in knowledge.facts:
                knowledge.retire(fact)

    def _leave_boxes(self, opening: Opening) -> None:
        """End what was supposed in the asides that a sentence is no longer in."""
        knowledge = self.knowledge
        said = knowledge.facts.newest(lambda fact: fact.serial > knowledge.sentence_start) if self._boxes else ()
        self._boxed |= dict.fromkeys(said, self._boxes)
        self._boxes = frozenset() if "lasting" in opening.moods else opening.boxes
        over = [fact for fact, boxes in self._boxed.items() if not boxes <= opening.boxes]
        for fact in over:
            del self._boxed[fact]
        self._give_up([fact for fact in over if fact in knowledge.facts and fact.origin is not Origin.DIRECTIVE])

    def _give_up(self, facts: Sequence[Fact]) -> None:
        """End the suppositions and the values among some facts."""
        self._release(facts)
        for fact in filter(_is_value, facts):
            self.knowledge.retire(fact)

    def _release(self, facts: Iterable[Fact]) -> None:
        """End those of some facts that were only supposed."""
        for fact in facts:
            source = fact.source
            if isinstance(source, Link):
                is_supposed = source.cue.supposes
                is_supposed &= not (fact.subject and letters(source.sides[1]))
            else:
                is_supposed = isinstance(source, Description) and source.is_another_case
            if is_supposed:
                self.knowledge.retire(fact)

    def _turn(self, kind: str) -> None:
        """The next case or part, the converse, or words such as "in general"."""
        facts = list(self.knowledge.facts)
        proof = next((depth for depth, block in enumerate(self._open, 1) if block.kind == "proof"), None)
        if kind == "case":
            self._release(fact for fact in facts if self._case_start is not None and fact.serial > self._case_start)
            self._case_start = next_serial()
        elif kind == "converse" and proof:
            for fact in (fact for fact in facts if fact.depth >= proof and fact.source and not fact.subject):
                self.knowledge.retire(fact)
        elif kind == "contrary":
            for fact in [fact for fact in facts[-3:] if fact.source and (fact.is_property or _is_value(fact))][-1:]:
                self.knowledge.retire(fact)
        else:
            self._give_up(facts[-3:])

    def _forget_sized(self, fact: Fact) -> None:
        """Forget the symbols that a passing example has given a fixed size."""
        scope = self.knowledge.scope

        def is_fixed(term: Term) -> bool:
            return any((constant(side) or 1) > 1 for side in scope.sizes.settled(term).shape)

        if any(is_fixed(symbol) for symbol in fact.formula.symbols if symbol.op == "real"):
            for key, meaning in list(scope.meanings.items()):
                if meaning.origin is Origin.INFERRED and meaning.sort and is_fixed(meaning.whole):
                    self.knowledge.forget(key)
                    self.judge.memory.lapsed.add(key)

    def part(self, each: Break) -> None:
        is_stated = bool(self._open) and any(block.kind == "statement" for block in self._open[-2:])
        if each.kind == "end" and is_stated and self._open[-1].kind != "proof":
            self._may_have_proof = True
        elif each.kind in ("case", "converse", "contrary", "release"):
            self._turn(each.kind)
        elif each.kind == "proof":
            self._may_have_proof = False
            if each.title not in ("solution", "answer"):  # what it proves was no aside, though a hint is
                self._boxes, self._boxed = frozenset(), {}
            for fact in self.knowledge.facts.newest(lambda fact: is_stated and fact.depth == self.knowledge.depth):
                if is_conclusion(fact):
                    self.knowledge.retire(fact)
                elif self._is_implying and is_proviso(fact):  # the proof may suppose it
                    fact.is_passing = False
            self._begin(each._replace(level=BLOCK + 1))
        else:
            self.judge.statements.waiting.clear()
            self._case_start = None
            self._close(each.level)
            if each.kind not in ("end", "setting"):
                self._begin(each)

    def _begin(self, block: Break) -> None:
        self._open.append(block)
        self._is_implying = None
        self.knowledge.depth = len(self._open)

    def _close(self, level: int) -> None:
        """End the sections and blocks at a level and below, with what the text said in them."""
        knowledge, self._may_have_proof = self.knowledge, False
        kept = [block for block in self._open if block.level < level or (block.kind == "proof" and level > BLOCK)]
        if len(kept) == len(self._open):
            return
        is_defining = self._open[-1].title in ("definition", "defn")  # what that defines is there to be used later
        self._open, knowledge.depth = kept, len(kept)
        for fact in knowledge.facts:
            if fact.depth > knowledge.depth and fact.origin is not Origin.DIRECTIVE:
                knowledge.retire(fact)
                if is_defining and isinstance(fact.source, Link) and (key := defined_key(fact.source)):
                    self.judge.memory.lapsed.add(key)
        for key, meaning in list(knowledge.scope.meanings.items()):
            is_needed = meaning.symbol is not None and knowledge.facts.mention(meaning.symbol.name)
            if meaning.depth > knowledge.depth and meaning.origin is not Origin.DIRECTIVE and not is_needed:
                knowledge.forget(key)
        knowledge.clouds = {
            name: c for name, c in knowledge.clouds.items() if not c.is_slight or c.depth <= knowledge.depth
        }
        if not self._is_directed and not knowledge.scope.meanings:
            knowledge.scope.start_over()

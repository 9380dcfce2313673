"""One relation to one step: it is read, again if its letters are reused, and is ill-formed or is passed on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from symeig.core.counts import linear
from symeig.core.errors import ShapeError, SymeigError
from symeig.core.term import ONE, Formula, subterms
from symeig.notation import latex
from symeig.proof.verdict import Status, Verdict
from symeig.read.context.defining import definition, given_relation, subject
from symeig.read.context.directives import general_variables, restrict
from symeig.read.context.facts import Fact, next_serial, symbol_names
from symeig.read.errors import Reused, Unread, reason_of
from symeig.read.evidence.sorts import Weight
from symeig.read.evidence.usage import all_names, is_transposed
from symeig.read.meaning.relations import Attempt, attempt, relation, values
from symeig.read.meaning.scope import Key, Meaning, Origin
from symeig.read.meaning.statements import is_no_value
from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import DEFINING, TOP, Token, is_capital, letter_of
from symeig.read.prose.cues import Role
from symeig.read.steps.case import is_declared
from symeig.read.steps.deciding import Decider
from symeig.read.steps.events import Link
from symeig.read.steps.mends import rewritings
from symeig.read.steps.next_terms import take_next_terms
from symeig.read.steps.roles import Form, differentiates
from symeig.read.steps.weighing import Doubt, misgiving, spot

_TRIES = 3  # at reading a relation whose letters are reused
_OF_NUMBERS = ("sum", "product", "group", "FRAC", "SQRT", "NAME", "NUMBER", "WORD")


def _only_counts(formula: Formula) -> bool:
    """Whether it only says which indices or sizes are meant, as i ≠ j and n > p do."""
    return bool(formula.symbols) and all(linear(side) is not None for side in formula.args)


def _may_be_entry(meaning: Meaning) -> bool:
    """Whether it is a 𝐱ᵢ, of which only the font says that it is a vector."""
    return bool(meaning.origin is Origin.INFERRED and meaning.holes and meaning.sort and meaning.sort.why == "bold")


class Judge(Decider):
    def take(self, link: Link) -> None:
        mark, before, start = self.scope.sizes.mark(), len(self.steps), next_serial()
        self.last_meanings = []
        try:
            if link.objection and not link.given:
                self._unread(link, Unread(link.objection))
            else:
                self._take(link)
        except Exception as error:
            self.scope.sizes.undo(mark)
            try:
                if len(self.steps) == before and not self._compare_with_last(link):
                    self._unread(link, error)
            except Exception as second:
                self.scope.sizes.undo(mark)
                self._unread(link, second)
        if (
            len(self.steps) > before
            and self.steps[-1].status is Status.REFUTED
            and not self.facts.newest(lambda fact: fact.serial > start)
        ):
            self.scope.sizes.undo(mark)  # a slip must not make later matrices square
        step = self.steps[-1] if len(self.steps) > before else None
        self.go_on(link, step)
        if step is not None and step.status is Status.OPEN and link.is_announced:
            self.statements.note(link, len(self.steps) - 1, self.memory.seen)
        elif step and link.is_last:
            self._conclude(link)

    def _conclude(self, end: Link) -> None:
        """Judge the statement of a theorem again, where a proved chain of its proof has come to it."""
        for statement in self.statements.reached_by(end):
            link, mark = statement.link, self.scope.sizes.mark()
            with suppress(SymeigError):
                read = relation(self.scope, parse(link.sides[0]), link.sign.text, parse(link.sides[1]))
                facts = list(filter(statement.may_rest_on, self.facts_for(link, read.result())))
                if (
                    read.is_sure
                    and (finding := self.prover.prove(read.result(), facts, hastily=True))
                    and finding.verdict
                ):
                    self.record(link, finding.verdict, read, finding)
                    self.steps[statement.place] = self.steps.pop()
                    self.statements.waiting.remove(statement)
            self.scope.sizes.undo(mark)

    def _keys(self, *trees: Node) -> list[Key]:
        """The keys of the meanings that the text alone has given the names in some trees."""
        found = (meaning for tree in trees for name in all_names(tree) for meaning, _ in self.scope.find(name))
        return list(dict.fromkeys(meaning.name.key for meaning in found if meaning.origin is not Origin.DIRECTIVE))

    def _drop_reused(self, left: Node, right: Node) -> None:
        """A letter that was a number and is now plainly a vector, or the other way round, is a new symbol."""
        for key in self._keys(left, right):
            meaning = self.scope.meanings[key]
            is_old = meaning.depth < self.knowledge.depth
            if (
                meaning.origin is Origin.INFERRED
                and not meaning.holes
                and (is_old or (meaning.sort and not meaning.parameters))
            ):
                sort = self.scope.sorts.of(meaning.name)
                if sort.weight >= Weight.USE and sort.is_array == self.scope.sizes.settled(meaning.whole).is_scalar:
                    self.knowledge.forget(key)

    def _take(self, link: Link, tries: int = _TRIES) -> None:
        left, right = map(parse, link.sides)
        self.end_old_arguments(link)
        self._drop_reused(left, right)
        if tries == _TRIES:
            self.scope.normals = self.memory.normals.at(link)
            self.memory.normals.note(link, left, right)
            self.memory.recall(link)
            take_next_terms(self.knowledge, *link.sides)
        stationary, is_drawn = self.set_to_zero(link), self.differentiate_last(link)
        known = [self.scope.meanings[key] for key in self._keys(left, right)]
        shapes = {m.symbol.name: self.scope.sizes.settled(m.whole).shape for m in known if m.symbol is not None}
        self.memory.oblong = {
            name for name, (rows, columns) in shapes.items() if rows is not columns and self.facts.mention(name)
        }
        read, is_granted = self._read(link, left, right)
        if isinstance(read.problem, Reused) and read.problem.key in self._keys(left, right) and tries:
            self.knowledge.forget(read.problem.key)
            return self._take(link, tries - 1)
        if isinstance(read.problem, ShapeError) or (read.reading.is_narrowed and not is_granted):
            if self._misfit(link, read, left, right):
                return None
            if tries and read.problem and not link.continues and self._rebind(link, left, right):
                return self._take(link, 0)
            if (
                read.problem
                or link.continues
                or symbol_names(read.result().args[0]) == symbol_names(read.result().args[-1])
            ):
                problem = read.problem or "a product fits only if a matrix in it is a vector"
                self.cloud_unread(link)
                return self.leave_open(link, read, Doubt(f"its shapes do not fit as read: {problem}"))
        restrict(read, link.chain.guards, link.given.whole if link.given else ())
        self._doubt_star(read, link)
        for formula in map(self.scope.sizes.settled, read.reading.implied):
            if all(self.scope.sizes.settled(fact.formula) is not formula for fact in self.facts.concerning(formula)):
                self.knowledge.add(Fact(link.place, latex(formula), formula, Origin.TEXT))
        self.last_meanings = list(read.reading.used.values())
        if is_granted:
            if not self._answers(link, read, is_definition=True):
                self.grant(link, read, general_variables(self.scope, link.given.whole) if link.given else ())
        elif not _only_counts(read.result()):
            self.knowledge.keep(read.reading)
            if self._answers(link, read, is_definition=False):
                return None
            if stationary and "optimum" in link.moods and subject(left):
                self._judge_answer(link, read, stationary)
            else:
                is_drawn |= bool(stationary) and ("optimum" in link.moods or link.cue.words == "when")
                self._judge(link, read, Form.CONSEQUENCE if is_drawn else None)
        return None

    def _read(self, link: Link, left: Node, right: Node) -> tuple[Attempt, bool]:
        """The reading, and whether the relation is granted whatever it says."""
        sign = link.sign.text
        if sign in DISTRIBUTED and link.chain.listed and not link.continues:
            left = Node("list", "", (*map(parse, link.chain.listed), left))
        if link.given:
            general_variables(self.scope, link.given.whole)
        if sign in DEFINING and not link.given and (subject(left) is None or link.continues) and subject(right):
            sign = "=:"
        if link.given or (sign in DEFINING and (not link.continues or sign == "=:")):
            return given_relation(self.knowledge, left, sign, right), True
        may_define = sign in ("=", r"\equiv") and not link.continues and not link.chain.listed and self._is_free(left)
        may_define = may_define and not self.leaning.is_solved_for(link, self._keys(*left.factors[:1]))
        if may_define and (read := definition(self.knowledge, left, right, is_explicit=False)):
            return read, True
        return relation(self.scope, left, "=" if sign in DEFINING else sign, right), False

    def _is_free(self, side: Node) -> bool:
        """Whether no equation ties the name with which a side starts, or what that helps to define."""
        symbols = (self.scope.meanings[key].symbol for key in self._keys(*side.factors[:1]))
        names = {fact.subject or symbol.name for symbol in symbols if symbol for fact in self.facts.about(symbol.name)}
        return not any(fact.is_condition for name in names for fact in self.facts.about(name))

    @contextmanager
    def _without(self, keys: Sequence[Key]) -> Iterator[None]:
        hidden, mark = {key: self.scope.meanings.pop(key) for key in keys}, self.scope.sizes.mark()
        try:
            yield
        finally:
            self.scope.meanings |= hidden
            self.scope.sizes.undo(mark)

    def _rebind(self, link: Link, left: Node, right: Node) -> bool:
        """Forget the fewest names that make the shapes fit: their letters may stand for new things."""
        keys = self._keys(left, right)
        meanings = {key: self.scope.meanings[key] for key in keys}
        inferred = [key for key, m in meanings.items() if m.origin is Origin.INFERRED or m.depth < self.knowledge.depth]
        own = self._keys(*left.factors[:1]) if subject(left) and link.cue.role is not Role.CLAIM else []
        for chosen in filter(None, (own, *([key] for key in inferred[:6]), inferred)):
            with self._without(chosen):
                fits = self._read(link, left, right)[0].term is not None
            if fits:
                for key in chosen:
                    self.knowledge.forget(key)
                return True
        return False

    def _misfit(self, link: Link, read: Attempt, left: Node, right: Node) -> bool:
        """Record shapes that do not fit, if that is sure to be a slip."""
        if doubt := misgiving(link, read, is_of_shapes=True):
            if is_declared(read):
                self.leave_open(link, read, Doubt(f"{read.problem}, but {doubt.why}"))
            return is_declared(read)
        if any("resized" in meaning.traits or _may_be_entry(meaning) for meaning in read.reading.used.values()):
            return False
        for way in read.other_ways:
            if not is_declared(read) or self.prover.agrees(
                self.prover.pose(way.formula, self.facts.concerning(way.formula))
            ):
                remedy = way.what.partition("`notation ")[2].rstrip("`")
                self.leave_open(
                    link,
                    read,
                    Doubt(f"{read.problem}, but it may hold if read {way.what}", remedy and f"notation {remedy}"),
                )
                return True
        mend, fits = self._rewritten(link, read, left, right)
        is_sized = all(self._is_sure_of(meaning) for meaning in read.reading.used.values())
        is_sure = is_declared(read)
        is_written = all(
            m.origin is Origin.TEXT and m.depth == self.knowledge.depth for m in read.reading.used.values()
        )
        is_sure = (is_sure and not read.reading.doubts) or (
            is_written and differentiates(link) and "multiply" in str(read.problem)
        )
        is_sure |= (
            link.continues and all(read.reading.doubts.values()) and self._is_number_against_vector(read, left, right)
        )
        if not (mend or ((is_sure or (is_sized and fits and not read.reading.doubts)) and read.problem)):
            return False
        if not is_declared(read) and (self._may_be_law(link, left, right) or self._holds_of_numbers(link, read)):
            return False
        problem = str(read.problem or "the shapes fit only if a matrix is a vector")
        step = self.record(link, Verdict(Status.ILL_FORMED, None, problem), read, mend=mend)
        self._fold(link, step, None)
        return True

    def _may_be_law(self, link: Link, left: Node, right: Node) -> bool:
        """Whether it may be a true law, quoted in letters which another formula has given sizes."""
        keys = self._keys(left, right)
        if link.continues or link.cue.role is Role.CLAIM:
            return False
        with self._without(keys):
            law = relation(self.scope, left, link.sign.text, right)
            is_read = law.term is not None and not law.reading.is_narrowed
            return isinstance(law.problem, Unread) or (
                is_read and self.prover.seems_true(self.prover.pose(law.result(), []))
            )

    def _holds_of_numbers(self, link: Link, read: Attempt) -> bool:
        """Whether it is true if a new small letter or entry, which no font or word makes an array, is a number."""
        sorts, sizes = self.scope.sorts, self.scope.sizes
        guessed = [
            meaning.name
            for meaning in read.reading.introduced.values()
            if (sort := meaning.sort) and sort.why not in ("bold", "transposed") and sort.weight < Weight.PROSE
            if sort.shape != "scalar" and (meaning.holes or not is_capital(meaning.name.base))
        ]
        for names in (*([name] for name in guessed[:4]), *[guessed] * (len(guessed) > 1)):
            mark = sizes.mark()
            with sorts.with_numbers(names):
                other = relation(self.scope, parse(link.sides[0]), link.sign.text, parse(link.sides[1])).term
            holds = other is not None and self.prover.seems_true(self.prover.pose(other, self.facts.concerning(other)))
            sizes.undo(mark)
            if holds:
                return True
        return False

    def _is_sure_of(self, meaning: Meaning) -> bool:
        """Whether the text leaves no doubt that a symbol is a number, a column or a matrix."""
        is_matrix = meaning.sort is not None and meaning.sort.shape in ("matrix", "square")
        if is_matrix and ONE in self.scope.sizes.settled(meaning.whole).shape:
            return False  # something before it was misread
        if is_matrix and meaning.origin is Origin.INFERRED and not is_capital(meaning.name.base):
            return False
        if "complex" in meaning.traits or (meaning.origin is Origin.TEXT and meaning.depth < self.knowledge.depth):
            return False
        if meaning.origin is not Origin.INFERRED or meaning.sort is None or meaning.sort.shape == "scalar":
            return True
        is_column = meaning.sort.shape == "vector" and self.scope.sorts.is_column(meaning.name)
        return is_column or (meaning.sort.shape != "vector" and meaning.sort.weight >= Weight.USE)

    def _is_number_against_vector(self, read: Attempt, left: Node, right: Node) -> bool:
        """Whether one side is a number and the other a vector, though both are made of the same vector."""
        if read.reading.is_differentiating:
            return False
        mark = self.scope.sizes.mark()
        with suppress(SymeigError):
            (one, other), _ = values(self.scope, [left, right])
            self.scope.sizes.undo(mark)
            shared = {node.text for node in left.walk()} & {node.text for node in right.walk()}
            is_firm = any(
                m.name.base in shared
                and not m.name.below
                and m.sort
                and m.sort.shape == "vector"
                and m.sort.weight >= Weight.USE
                for m in read.reading.used.values()
            )
            return is_firm and one.is_scalar != other.is_scalar and ONE in one.shape and ONE in other.shape
        return False

    def _fits(self, side: Node) -> bool:
        mark = self.scope.sizes.mark()
        read = attempt(self.scope, lambda reading: reading.value(side))
        self.scope.sizes.undo(mark)
        return read.term is not None and not read.reading.is_narrowed

    def _is_number(self, factor: Node) -> bool:
        """Whether a factor is made of numbers alone, so that its place and its transposition do not matter."""
        for name in all_names(factor):
            shapes = [self.scope.sizes.settled(meaning.whole).is_scalar for meaning, _ in self.scope.find(name)]
            if not all(shapes or [self.scope.sorts.of(name).shape == "scalar" and letter_of(name.base) not in "01"]):
                return False
        return all(node.kind in _OF_NUMBERS and not is_transposed(node) for node in factor.walk())

    def _rewritten(self, link: Link, read: Attempt, left: Node, right: Node) -> tuple[str, bool]:
        """A transposition or an order under which the step is proved, and whether any makes its shapes fit."""
        sizes, fits = self.scope.sizes, False
        mark = sizes.mark()
        turned = None if is_declared(read) else relation(self.scope, left, link.sign.text, _transposed(right)).term
        is_vector = turned is not None and ONE in sizes.settled(turned.args[0]).shape
        sizes.undo(mark)
        if turned is not None and (is_vector or read.reading.is_differentiating or not link.continues):
            return "", False  # few authors keep rows and columns apart at all times
        is_value = link.sign.text not in DISTRIBUTED and not any(map(is_no_value, (left, right)))
        broken = [side for side in (left, right) if is_value and not self._fits(side)]
        for new_left, new_right in rewritings(left, right, broken or (left, right), self._is_number):
            if broken and not self._fits(new_right if new_left is left else new_left):
                continue
            fits |= bool(broken)
            other = relation(self.scope, new_left, link.sign.text, new_right)
            if other.term is not None and not other.reading.is_narrowed and not self._is_contrived(other):
                fits = True
                if (finding := self.prove(link, other.term, hastily=True)) and finding.verdict:
                    sizes.undo(mark)
                    return f"the step holds as `{finding.verdict.claim}`", True
            sizes.undo(mark)
        return "", fits

    def _is_contrived(self, read: Attempt) -> bool:
        """Whether shapes fit only as an undeclared vector has become a number, or a 𝟏 a matrix."""
        guessed = read.reading.origins(Origin.INFERRED)
        if any(m.sort and m.sort.is_array and self.scope.sizes.settled(m.whole).is_scalar for m in guessed):
            return True
        return bool(guessed) and any(part.op == "ones" and ONE not in part.shape for part in subterms(read.result()))

    def _unread(self, link: Link, error: Exception) -> None:
        self.cloud_unread(link)
        remedy = getattr(error, "remedy", "")
        remedy = f"{spot(link)} {remedy}" if remedy.startswith("let") else remedy
        self.record(link, Verdict(Status.UNREAD, None, reason_of(error)), remedy=remedy)


def _transposed(side: Node) -> Node:

    return Node("sum", "", (Node("product", "", (Node("group", "(", (side,), (Token("SCRIPT", "^", (TOP,)),)),)),))

"""From derivations to an outline: chains become displays, hypotheses sentences, and uses references."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from symeig.core.formulas import real_symbols
from symeig.core.term import Formula, Term, free_symbols, subterms
from symeig.notation import typeset
from symeig.notation.choices import chosen_notation
from symeig.notation.page import Page
from symeig.notation.statements import SIGNS
from symeig.notation.tree import Row, is_tall
from symeig.proof.derivation import Derivation
from symeig.proof.entries import Algorithm, Entry, Example, Figure, Heading, Prose, Role, Step
from symeig.write import evidence
from symeig.write.algorithms import listing
from symeig.write.breaking import width
from symeig.write.conditions import open_conditions
from symeig.write.examples import counterexample_blocks, worked_example
from symeig.write.outline import (
    Block,
    Chapter,
    Display,
    Inset,
    Label,
    Line,
    Mark,
    Math,
    Paragraph,
    Phrase,
    Picture,
    Styled,
    Subheading,
    Target,
)
from symeig.write.phrases import listed, paragraphs, prose, sentence, separated, slug
from symeig.write.symbols import introduction, symbols_in, with_shapes
from symeig.write.terminal import cited_titles

_LETTERS = {Role.HYPOTHESIS: "H", Role.SUPPOSITION: "S"}
_LONGEST_INLINE, _LONGEST_DEFINITION = 18.0, 12.0  # ems


def _relation(claim: Formula | None) -> Formula | None:
    while claim is not None and claim.op == "forall":
        claim = claim.args[1]
    return claim if claim is not None and claim.op in SIGNS else None


def _links(earlier: Step, later: Step) -> bool:
    one, other = _relation(earlier.claim), _relation(later.claim)
    return later.continues and one is not None and other is not None and one.args[1] is other.args[0]


def _is_short_definition(step: Step) -> bool:
    if step.role is not Role.DEFINITION or step.claim is None or step.status in evidence.UNPROVED:
        return False
    row = typeset(step.claim, Page([step.claim], chosen_notation()))
    return width(row) <= _LONGEST_DEFINITION and not is_tall(row)


def sides(claim: Formula, page: Page, beside: Sequence[Formula] = ()) -> tuple[Row, Row]:
    """The claim before its relation sign, and from it on."""
    row, relation = typeset(claim, page, beside), _relation(claim)
    cut = row.index(SIGNS[relation.op]) if relation is not None else 0
    return row[:cut], row[cut:]


def _abridged(references: Iterable[Phrase]) -> list[Phrase]:
    """The references in order, with (1), (2), (3) as (1)–(3)."""
    labels: dict[tuple[bool, str, int], Label] = {}
    others = []
    for reference in references:
        if isinstance(label := reference[0], Label):
            series = label.number.rstrip("0123456789")
            labels[label.is_equation, series, int(label.number[len(series) :])] = label
        else:
            others.append(reference)
    result: list[Phrase] = []
    for _, group in groupby(enumerate(sorted(labels)), lambda item: (*item[1][:2], item[1][2] - item[0])):
        run = [labels[key] for _, key in group]
        result += [(run[0], "–", run[-1])] if len(run) > 2 else [(label,) for label in run]
    return result + others


class _Book:
    """The numbers that run through all the derivations of a document."""

    def __init__(self, derivations: Sequence[Derivation]) -> None:
        self.labels: dict[Step, Label] = {}
        self.counts: Counter[type] = Counter()
        self.anchors: list[str] = []
        steps = [step for derivation in derivations for step in derivation.written_steps]
        # A lemma's file may have been run twice: once for itself, and once as an import.
        self._twins = {(step.origin, step.claim): step for step in steps}
        self._present = set(steps)
        referred = {self.own(used) for step in steps for used in (*step.rests_on, step.carries) if used is not None}
        referred |= {self.own(e.step) for each in derivations for e in each.entries if isinstance(e, Example)}
        for number, derivation in enumerate(derivations, 1):
            anchor = slug(derivation.title) or "derivation"
            self.anchors.append(f"{anchor}-{number}" if anchor in self.anchors else anchor)
            self._number(derivation.written_steps, f"{number}." if len(derivations) > 1 else "", referred)

    def _number(self, steps: Sequence[Step], prefix: str, referred: set[Step]) -> None:
        minor = {earlier for earlier, later in pairwise(steps) if _links(earlier, later) and earlier}
        minor |= set(filter(_is_short_definition, steps))
        counts: Counter[str] = Counter()
        for step in steps:
            if step.claim is None or step.role is Role.SLIP or (step in minor and step not in referred):
                continue
            letter = "" if step.status in evidence.UNPROVED else _LETTERS.get(step.role, "")
            counts[letter] += 1
            number = f"{letter}{counts[letter]}"
            self.labels[step] = Label(number if letter else prefix + number, f"{self.anchors[-1]}:{number}", not letter)

    def own(self, step: Step) -> Step:
        """The entry that a reference to the step points at."""
        step = step.links[-1] if step.links else step
        return step if step in self._present else self._twins.get((step.origin, step.claim), step)

    def next_number(self, entry: Entry) -> int:
        self.counts[type(entry)] += 1
        return self.counts[type(entry)]


class _Composer:
    """Composes one derivation of a book."""

    def __init__(self, derivation: Derivation, book: _Book, anchor: str) -> None:
        self.claims = [step.claim for step in derivation.written_steps if step.claim is not None]
        self.derivation, self.book, self.page = derivation, book, Page(self.claims, chosen_notation())
        self.anchor = anchor
        self.needs = dict(open_conditions(derivation.written_steps))
        self.conditions: dict[Formula, Label] = {}
        self.introduced: set[Term] = set()
        self.pending: deque[Entry] = deque(derivation.entries)

    def chapter(self) -> Chapter:
        steps = self.derivation.written_steps
        statement = tuple(map(Paragraph, paragraphs(self.derivation.statement)))
        closing = [Paragraph(evidence.tally(steps))]
        if cited := list(evidence.citations([name for step in steps if step for name in step.verdict.cited])):
            closing = [Paragraph((*closing[0].text, " The proofs cite the following.")), *map(Paragraph, cited)]
        opening = [Inset("statement", statement)] if statement else []
        return Chapter(
            prose(self.derivation.title),
            self.anchor,
            (*opening, *self._introductions(), *self.blocks(), Inset("evidence", (*closing,))),
        )

    def blocks(self, supposition: Step | None = None) -> Iterator[Block]:
        """The blocks up to the end of the derivation, or of a supposition."""
        while self.pending:
            coming = next((entry for entry in self.pending if isinstance(entry, Step)), None)
            if supposition is not None and (coming is None or supposition not in coming.within):
                return
            match entry := self.pending.popleft():
                case Step():
                    yield from self._step(entry)
                case Heading(text):
                    yield Subheading(prose(text))
                    yield from self._introductions()
                case Prose(text):
                    yield from map(Paragraph, paragraphs(text))
                case Figure(caption):
                    yield Picture(self.book.next_number(entry), prose(caption), entry)
                case Algorithm():
                    defined = (term for term in subterms(*self.claims) if term.op == "named" and len(term.args) == 1)
                    yield listing(entry, self.book.next_number(entry), [*free_symbols(*self.claims), *defined])
                case Example():
                    yield worked_example(entry, self.book.labels.get(self.book.own(entry.step)), self.page)

    def _introductions(self) -> Iterator[Block]:
        """The shapes of the symbols that are new in this section. A document says that in its own words."""
        section = list(takewhile(lambda entry: not isinstance(entry, Heading), self.pending))
        new: list[Term] = []
        for step in (entry for entry in section if isinstance(entry, Step) and not self.derivation.sources):
            self.introduced.update(step.witnesses)
            new += (
                symbol
                for symbol in (symbols_in(step.claim) if step.claim is not None else ())
                if real_symbols(symbol)[0] not in self.introduced
            )
            self.introduced.update(real_symbols(symbol)[0] for symbol in new)
        if new:
            yield Paragraph(introduction(new, self.page))

    def _run(self, first: Step, goes_on: Callable[[Step, Step], bool]) -> list[Step]:
        steps = [first]
        while self.pending and isinstance(following := self.pending[0], Step) and goes_on(steps[-1], following):
            steps.append(following)
            self.pending.popleft()
        return steps

    def _is_stated(self, step: Step) -> bool:
        return step in self.book.labels and not self.book.labels[step].is_equation

    def _step(self, step: Step) -> Iterator[Block]:
        if step.claim is None:
            yield self._without_claim(step)
        elif step.role is Role.SLIP:
            yield self._slip(step, step.claim)
        elif self._is_stated(step):
            run = self._run(step, lambda last, s: self._is_stated(s) and s.role is last.role and self._alike(last, s))
            stated = self._hypotheses(run)
            ends = step.role is Role.SUPPOSITION and step not in (
                last := self.derivation.written_steps[-1],
                *last.within,
            )
            yield from [Inset("supposition", (*stated, *self.blocks(step)))] if ends else stated
        elif self._is_in_passing(step):
            run = self._run(step, lambda last, s: self._is_in_passing(s) and s.within == last.within)
            yield Paragraph(("Let ", *listed(map(self._clause, run)), "."))
        else:
            if step.witnesses and step.claim is not None:
                chosen = (symbol for symbol in symbols_in(step.claim) if real_symbols(symbol)[0] in step.witnesses)
                names = with_shapes(chosen, self.page) or listed(evidence.names(step, self.page))
                yield Paragraph(("Choose ", *names, " such that"))
            yield from self._chain(self._run(step, _links))

    def _is_in_passing(self, step: Step) -> bool:
        return _is_short_definition(step) and step not in self.book.labels

    def _alike(self, one: Step, other: Step) -> bool:
        """Whether two hypotheses hold over the same stretch of the derivation."""
        later = (step for step in self.pending if isinstance(step, Step) and step is not other)
        return one.role is Role.HYPOTHESIS or all((one in step.within) == (other in step.within) for step in later)

    def _clause(self, step: Step) -> Phrase:
        stated, reason = evidence.stated(step, self.page), prose(step.reason)
        if step not in self.book.labels:
            return (*stated, " (", *reason, ")") if reason else stated
        return separated([(*stated, "\xa0", Target(self.book.labels[step])), reason], ", ")

    def _hypotheses(self, steps: Sequence[Step]) -> list[Block]:
        """One sentence or, if some formula is too long for running text, a display for each."""
        verb = "Assume that" if steps[0].role is Role.HYPOTHESIS else "Suppose that"
        clauses = list(map(self._clause, steps))
        if all(width(span.row) <= _LONGEST_INLINE for clause in clauses for span in clause if isinstance(span, Math)):
            return [Paragraph((verb, " ", *listed(clauses), "."))]
        lines = (
            Line(*sides(step.claim, self.page), self.book.labels[step], prose(step.reason))
            for step in steps
            if step.claim is not None
        )
        return [Paragraph((verb,)), *(Display((line,)) for line in lines)]

    def _without_claim(self, step: Step) -> Block:
        if step.status not in evidence.UNPROVED:
            return Paragraph(sentence(("Let ", *evidence.stated(step, self.page))))
        return Inset("failure", (Paragraph(separated([evidence.stated(step, self.page), self._failure(step)], " ")),))

    def _failure(self, step: Step) -> Phrase:
        return Mark(step.status), " ", *self._grounds(step)[0]

    def _grounds(self, step: Step) -> tuple[Phrase, ...]:
        return evidence.grounds(step, self.page, self._reference)

    def _slip(self, step: Step, claim: Formula) -> Inset:
        opening = Paragraph((Styled("Remark.", "bold"), " It is tempting to claim that"))
        remark = sentence(prose(step.reason))
        if step:
            lead_in = separated([("This is false in general.",), remark], " ")
            closing = counterexample_blocks(lead_in, step.verdict, self.page)
        else:
            closing = [Paragraph(separated([self._failure(step), remark], " "))]
        return Inset("remark", (opening, Display((Line(*sides(claim, self.page)),)), *closing))

    def _chain(self, steps: Sequence[Step]) -> Iterator[Block]:
        claims = [step.claim for step in steps if step.claim is not None]
        unstated = [c for step in steps for c in self.needs[step] if c not in self.conditions]
        lines: list[Line] = []
        for step, claim in zip(steps, claims, strict=True):
            left, right = sides(claim, self.page, claims)
            label = self.book.labels.get(step)
            lines.append(Line(() if lines else left, right, label, self._note(step), step.status, self._grounds(step)))
        yield Display(tuple(lines))
        if unstated:
            yield Paragraph(("provided that ", *listed(map(self._condition, dict.fromkeys(unstated))), "."))
        for step in steps:
            if step.status in evidence.UNPROVED:
                yield Inset("failure", (Paragraph((self.book.labels[step], " ", *self._failure(step))),))

    def _condition(self, condition: Formula) -> Phrase:
        """A condition in words, with the label that later steps call it by."""
        number = f"C{len(self.conditions) + 1}"
        self.conditions[condition] = label = Label(number, f"{self.anchor}:{number}", False)
        return *evidence.in_words(condition, self.page), "\xa0", Target(label)

    def _reference(self, used: Step) -> Phrase:
        label = self.book.labels.get(self.book.own(used))
        is_foreign = used.origin not in ("", self.derivation.title)
        if label is not None and (label.is_equation or not is_foreign):
            return (label,)
        return ("“", *prose(used.origin), "”") if is_foreign else ()

    def _note(self, step: Step) -> Phrase:
        """The author's reason and the references, short enough to stand beside the step."""
        reason = prose(step.reason) or (("definition",) if step.role is Role.DEFINITION else ())
        if step.status in evidence.UNPROVED:
            return separated([reason, (Mark(step.status),)], " ")
        references = _abridged(filter(None, dict.fromkeys(map(self._reference, step.rests_on))))
        if not reason and step.role is Role.WITNESS:
            references += [(title,) for title in cited_titles(step.verdict.cited)]
        conditions = _abridged((self.conditions[c],) for c in self.needs[step] if c in self.conditions)
        if references and step.reason.startswith(("since ", "transposing ")):  # it names what they are
            reason, references = (*reason, " ", *separated(references, ", ")), []
        by = "from " if step.reason.startswith("by ") else "by "
        remarks = ((word, *separated(items, ", ")) for word, items in ((by, references), ("if ", conditions)) if items)
        return separated([reason, *remarks], "; ")


def compose(derivations: Sequence[Derivation]) -> list[Chapter]:
    book = _Book(derivations)
    return [_Composer(d, book, anchor).chapter() for d, anchor in zip(derivations, book.anchors, strict=True)]

"""The argument that a textbook would give for a claim: calculations, and what is concluded from them."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from symeig.compute.explaining.board import oriented
from symeig.compute.explaining.budget import follows, is_spent
from symeig.compute.explaining.equations import working
from symeig.compute.explaining.hypotheses import in_words, setting_of
from symeig.compute.explaining.inequalities import as_squares, gap_of
from symeig.compute.explaining.rewrites import Line
from symeig.compute.textbook import without_derivatives
from symeig.core.building import ZERO, number, vec
from symeig.core.counts import linear, total
from symeig.core.definitions import exposed, unfold
from symeig.core.formulas import eq, implies, invertible
from symeig.core.signatures import PROPERTIES
from symeig.core.substitution import rebuild, substitute
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.kernel import Theorem
from symeig.notation.statements import predicate
from symeig.search import plainly_follows
from symeig.working.ring import expansion
from symeig.working.tables import CRITERIA
from symeig.working.words import alike, product, shown, summands, tidy, word_of

_DEEPEST = 3  # of arguments inside arguments
_PREMISE = 4_000  # of the search's work, on one that has no working
_REGULAR = ("positive_definite", "orthogonal", "full_rank")


class Link(NamedTuple):
    sign: str
    term: Term
    reason: str


class Calculation(NamedTuple):
    start: Term
    links: Sequence[Link]


class InOneChain(NamedTuple):
    """The calculations that follow, each in its context. It is not written, but it is what a program reads."""

    calculation: Calculation


class Conclusion(NamedTuple):
    """A step that follows from the parts before it."""

    claim: Formula
    reason: str


class Supposing(NamedTuple):
    hypothesis: Formula
    parts: "Argument"


class Induction(NamedTuple):
    claim: Formula
    counter: Term
    base: "Argument"
    step: "Argument"


Part: TypeAlias = str | Calculation | InOneChain | Conclusion | Supposing | Induction
Argument: TypeAlias = Sequence[Part]  # its last part establishes the claim


class Prover(NamedTuple):
    """Each takes a formula and its hypotheses."""

    theorem: Callable[[Formula, Sequence[Formula]], Theorem | None]
    seems_true: Callable[[Formula, Sequence[Formula]], bool]  # at numbers, which is enough to look for a working


def cases_of(claim: Formula, counter: Term) -> tuple[Formula, Formula]:
    """The base of an induction, and what its step has to show."""
    base, step = (_with_plain_counts(substitute(claim, {counter: value})) for value in (ZERO, counter + 1))
    return base, step


def _with_plain_counts(term: Term) -> Term:
    """k + 2, and not (k + 1) + 1."""
    if term.op == "add" and linear(term) is not None:
        return total(term)
    return term if term.is_symbol else rebuild(term, tuple(map(_with_plain_counts, term.args)))


class Arguer:
    def __init__(
        self, given: Sequence[Formula], prove: Prover, depth: int = 0, inductive: Formula | None = None
    ) -> None:
        self.given, self.prove, self.depth, self.inductive = given, prove, depth, inductive

    def _inner(self, *hypotheses: Formula, inductive: Formula | None = None) -> "Arguer":
        return Arguer(
            [*self.given, *hypotheses], self.prove, self.depth + 1, self.inductive if inductive is None else inductive
        )

    def _reason(self, name: str) -> str:
        is_inductive = self.inductive is not None and name == f"since {in_words(self.inductive)}"
        return "by the induction hypothesis" if is_inductive else name

    def _written(self, start: Term, lines: Sequence[Line], *more: Link) -> Calculation:
        return Calculation(start, [*(Link("=", line.term, self._reason(line.name.forward)) for line in lines), *more])

    def _why_inverses_exist(self, claim: Formula, lines: Sequence[Line]) -> Iterator[Part]:
        """Those of symbols that the working brings in, and that no hypothesis calls invertible."""
        stated = {*subterms(claim, *self.given)}
        for inverse in subterms(*(line.term for line in lines)):
            square = inverse.args[0] if inverse.op == "inverse" and inverse not in stated else ONE
            is_new = square.op == "real" and not square.is_scalar and invertible(square) not in self.given
            if is_new and plainly_follows(invertible(square), self.given):  # or else the claim provides for it
                why = [in_words(f) for f in self.given if f.op in _REGULAR and f.args[0] is square]
                argued = None if why else self._by_criterion(invertible(square))
                yield from argued or [Conclusion(invertible(square), f"since {why[0]}" if why else "by the hypotheses")]

    def _calculation(self, claim: Formula, is_thorough: bool = True) -> Argument | None:
        if not (found := working(claim, self.given, is_thorough)):
            return None
        whole = self._written(claim.args[0], found.lines)
        parts = [
            *self._why_inverses_exist(claim, found.lines),
            *(part if isinstance(part, str) else self._written(*part) for part in found.board),
        ]
        last = parts[-1]
        if not isinstance(last, Calculation) or (last.start, last.links[-1].term) != claim.args:
            is_turned = isinstance(last, Calculation) and (last.links[-1].term, last.start) == claim.args
            parts.append(Conclusion(claim, "read from right to left" if is_turned else "by the lines above"))
        return parts if parts[-1] == whole else [InOneChain(whole), *parts]

    def _inequality(self, claim: Formula) -> Argument | None:
        """A term that is compared with 0 is brought to its squares. Otherwise they are multiplied out to the gap."""
        is_strict, gap = claim.op in ("lt", "gt"), gap_of(claim)
        theorem = self.prove.theorem(gap >= 0 if is_strict else claim, self.given)
        if not theorem or not (found := as_squares(claim, self.given, theorem)):
            return None
        squares, why = found
        if alike(tidy(gap), tidy(squares)):
            return [Conclusion(claim, why)]
        if exposed(claim).args[0] is ZERO:
            completing = working(eq(gap, squares), self.given)
            if completing and not any(line.name.invents for line in completing.lines):
                return [self._written(gap, completing.lines, Link(">" if is_strict else ">=", ZERO, why))]
        sign, parts = Link("<" if is_strict else "<=", squares, why), list[Part]()
        if expanding := working(eq(squares, gap), self.given):
            parts += (
                run if isinstance(run, str) else self._written(*run) for run in oriented(squares, expanding.lines)
            )
        else:
            uses = any(formula.op == "eq" for formula in self.given)
            parts.append(Calculation(squares, [Link("=", gap, "multiply out" + ", with the hypotheses" * uses)]))
        if isinstance(first := parts[0], Calculation) and first.start is squares:
            parts[0] = Calculation(ZERO, [sign, *first.links])
        elif isinstance(first, Calculation):
            parts[0] = Calculation(first.start, [*first.links, Link(">" if is_strict else ">=", ZERO, why)])
        return [*parts, Conclusion(claim, "rearrange")]

    def _induction(self, claim: Formula) -> Argument | None:
        for counter in (symbol for symbol in free_symbols(claim, *self.given) if symbol.op == "natural"):
            about = [formula for formula in self.given if counter in formula.symbols]
            values = {f.args[0]: f.args[1] for f in about if f.op == "eq" and f.args[0].op == "real"}
            if counter not in (general := substitute(claim, values)).symbols:
                continue
            rest = Arguer([formula for formula in self.given if formula not in about], self.prove, _DEEPEST)
            first, following = cases_of(general, counter)
            if (base := rest.argue(first)) and (step := rest._inner(general, inductive=general).argue(following)):
                reason = "since " + " and ".join(in_words(eq(*pair)) for pair in values.items())
                closing = [Conclusion(claim, reason)] * (general is not claim)
                return [Induction(general, counter, base, step), *closing]
        return None

    def _from(self, premises: Sequence[Formula], claim: Formula, reason: str) -> Argument | None:
        """Each premise is worked, or is plain from the hypotheses. One at least is worked."""
        inner, parts, is_worked = self._inner(), list[Part](), False
        for premise in premises:
            if (
                found := premise not in self.given
                and self.prove.seems_true(premise, self.given)
                and inner.argue(premise)
            ):
                parts, is_worked = [*parts, *found], True
            elif premise not in self.given:
                if not follows(premise, self.given, _PREMISE):
                    return None
                parts.append(Conclusion(premise, ""))
        if 3 < len(premises) < 6:
            parts.insert(0, "We show in turn that " + ", that ".join(map(in_words, premises)) + ".")
        return [*parts, Conclusion(claim, reason)] if is_worked else None

    def _by_criterion(self, claim: Formula) -> Argument | None:
        setting = setting_of(claim, self.given)
        for criterion in CRITERIA.values():
            for premises, reason in criterion(claim, setting):
                if found := self._from(premises, claim, reason):
                    return found
        return None

    def _by_form(self, claim: Formula) -> Argument | None:
        match claim.op, claim.args:
            case "and", conjuncts:
                return self._from(conjuncts, claim, "each part is shown")
            case "iff", (one, other):
                return self._from((implies(one, other), implies(other, one)), claim, "each implies the other")
            case "implies", (premise, conclusion):
                found = Arguer([*self.given, premise], self.prove, self.depth).argue(conclusion)
                return found and [Supposing(premise, found), Conclusion(claim, "as was supposed")]
            case "forall", (variable, body) if all(variable not in formula.symbols for formula in self.given):
                found = self.argue(body)
                return found and [*found, Conclusion(claim, f"${variable.latex()}$ was arbitrary")]
            case op, _ if op in PROPERTIES and (meaning := unfold(claim)) is not None:
                premises = meaning.args if meaning.op == "and" else (meaning,)
                found = self._from(premises, claim, f"definition of {predicate(claim).split(maxsplit=1)[1]}")
                return found and [part for part in found if part is found[-1] or not _only_restates(part)]
        return None

    def _attempts(self, claim: Formula) -> Iterator[Argument | None]:
        if claim.op == "eq":
            yield self._calculation(claim, is_thorough=False)
        if self.depth < _DEEPEST:
            yield self._by_criterion(claim)
        if claim.op in ("le", "lt", "ge", "gt"):
            yield self._inequality(claim)
        if self.depth < _DEEPEST:
            yield self._by_form(claim)
            yield self._induction(claim)
        if claim.op == "eq":
            yield self._calculation(claim)

    def argue(self, claim: Formula) -> Argument | None:
        attempts = takewhile(lambda found: found or not is_spent(), self._attempts(claim))
        return next(filter(None, attempts), None)


def _only_restates(part: Part) -> bool:
    if not isinstance(part, Conclusion) or not part.reason:
        return False
    return part.claim.op in ("forall", "implies", "symmetric") or part.reason == "rearrange"


def _coefficients(value: Term) -> Iterator[tuple[Term, Term, Term, str]]:
    """Each way to read a solution as P⁻¹CQ⁻¹: P, C, Q, and the last step in words."""
    word = word_of(tidy(value))
    divisor = product(ONE, *(scalar.args[0] for scalar in word.scalars if scalar.op == "inverse"))
    word = word._replace(scalars=tuple(scalar for scalar in word.scalars if scalar.op != "inverse"))
    ends = [bool(word.letters) and word.letters[end].op == "inverse" for end in (0, -1)]
    for first, last in dict.fromkeys(
        [(ends[0], ends[1] and len(word.letters) > 1), (ends[0], False), (False, ends[1])]
    ):
        before, after = word.letters[0].args[0] if first else ONE, word.letters[-1].args[0] if last else ONE
        rest = word._replace(letters=word.letters[first : len(word.letters) - last]).term
        sides = [
            f"on the {side} by ${m.I.latex()}$" for side, m in (("left", before), ("right", after)) if m is not ONE
        ]
        moves = ["multiply " + " and ".join(sides)] * bool(sides) + [f"divide by ${divisor.latex()}$"] * (
            divisor is not ONE
        )
        yield product(divisor, before), rest, after, ", and ".join(moves)


def _stacked(equation: Formula, unknown: Term, value: Term) -> Iterator[Conclusion]:
    """An equation for a matrix, as one for the column of its entries."""
    column = value.args[1]
    yield Conclusion(eq(*map(vec, equation.args)), "stack the columns")
    before, rest, _, undoing = next(_coefficients(column))
    if undoing:
        rule = r"$\operatorname{vec}(AXB) = (B^\top \otimes A) \operatorname{vec} X$"
        yield Conclusion(eq(shown(product(before, vec(unknown))), shown(rest)), rule)
    yield Conclusion(eq(vec(unknown), column), undoing)
    yield Conclusion(eq(unknown, value), "unstack the columns")


def solving(equation: Formula, unknown: Term, value: Term, given: Sequence[Formula]) -> Argument:
    """From a linear equation to its solution: multiply out, collect, and undo the coefficient."""
    plain = without_derivatives(equation, given)
    opening, equation = [Conclusion(plain, "work out the derivative")] * (plain is not equation), plain
    if value.op == "named" and value.name == "unvec":
        return [*opening, *_stacked(equation, unknown, value)]
    sides = [tidy(side) for side in equation.args]
    spread = [expansion(side) for side in sides]
    parts = opening + [Conclusion(eq(*map(shown, spread)), "multiply out")] * (not all(map(alike, sides, spread)))
    weights = {word_of(term).weight for side in spread for term in summands(side)}
    for before, rest, after, undoing in _coefficients(value):
        collected = eq(shown(product(before, unknown, after)), shown(rest))
        if undoing and all(map(alike, map(tidy, collected.args), sides)):
            return [*opening, Conclusion(eq(unknown, value), undoing)]
        for weight in sorted(
            {sign * size for size in (Fraction(1), *weights) for sign in (1, -1)}, key=lambda w: (abs(w) != 1, w)
        ):
            gaps = (formula.args[0] - formula.args[1] for formula in (equation, collected))
            if plainly_follows(eq(next(gaps), weight * next(gaps)), given):
                reason = (
                    f"collect the terms in ${unknown.latex()}$"
                    + f", and divide by ${number(abs(weight)).latex()}$" * (abs(weight) != 1)
                )
                if not undoing:
                    return [*parts, Conclusion(eq(unknown, value), reason)]
                is_new = not all(map(alike, map(tidy, collected.args), spread))
                return [*parts, *[Conclusion(collected, reason)] * is_new, Conclusion(eq(unknown, value), undoing)]
    return [*parts, Conclusion(eq(unknown, value), f"solve for ${unknown.latex()}$")]

"""A derivation: steps that are checked as they are written, with the text around them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast, overload

from symeig.compute.stationarity import VANISHING, gap_of, lagrangian, vanishing
from symeig.core.building import Operand, as_term, derivative, diag, named
from symeig.core.errors import ArgumentError, ShapeError, SymeigError, expect
from symeig.core.formulas import eq, exists, for_all, iff, implies, orthogonal, real_symbols, relation
from symeig.core.guards import for_all_indices
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh, index
from symeig.core.tables import hook
from symeig.core.term import ONE, Formula, Term, make
from symeig.operators.norms.meaning import is_svd
from symeig.proof.chains import Chain, Conclude
from symeig.proof.dependence import refuse_hidden_dependence
from symeig.proof.entries import Algorithm, Example, Figure, Heading, Lemma, Place, Prose, Role, Step
from symeig.proof.knowledge import Item, subjects
from symeig.proof.ledger import Ledger
from symeig.proof.lemmas import lemma_item, one_or_many
from symeig.proof.places import caller
from symeig.proof.prove import as_formula, check_timeout, failed
from symeig.proof.settling import settle
from symeig.proof.slips import disprove
from symeig.proof.values import substitution, with_values
from symeig.proof.verdict import Status, Verdict
from symeig.search.derived import instance

if TYPE_CHECKING:  # checking a document needs no named laws, so the methods that do import them
    from symeig.proof.working import Induction


@dataclass(frozen=True)
class Supposition:
    """Hypotheses that last to the end of a `with` block. Without one, they last to the end of the derivation."""

    steps: tuple[Step, ...]
    end: Callable[[Sequence[Step]], None]

    @property
    def step(self) -> Step:
        return self.steps[-1]

    def __enter__(self) -> Step:
        return self.step

    def __exit__(self, *_: object) -> None:
        self.end(self.steps)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.steps))


def _as_step(step: Step | Chain | Induction) -> Step:
    found: Any = step if isinstance(step, Step | Lemma) else getattr(step, "step", step)
    expect(found, Step, "this", "a step or a chain of a derivation")
    return cast("Step", found)


def _check_captioned(caption: str, function: object) -> None:
    expect(caption, str, "a caption", "a string")
    if not callable(function):
        raise ArgumentError(f"a Python function is needed after the caption, not {function!r}")


class Derivation(Ledger):
    """A sequence of steps, each proved for every size or refuted as it is added.

    Every proved step is a lemma for the later ones. `using` names those that a step needs, which speeds up
    the search, and is the way to bring in steps of other derivations.

    >>> from symeig import Derivation, eq, matrix, orthogonal, size, vector
    >>> n = size("n")
    >>> U, x = matrix("U", n, n), vector("x", n)
    >>> d = Derivation("Rotations keep lengths")
    >>> _ = d.assume(orthogonal(U))
    >>> chain = d.calc((U @ x).T @ (U @ x)).eq(x.T @ U.T @ U @ x).eq(x.T @ x, "the columns are orthonormal")
    >>> [str(step.status) for step in d.steps]
    ['given', 'proved', 'proved']
    """

    def __init__(self, title: str, statement: str = "", *, timeout: float = 10.0) -> None:
        check_timeout(timeout)
        for text in (title, statement):
            expect(text, str, "a title or statement", "a string")
        super().__init__(title, timeout)
        self.statement = statement

    def say(self, text: str) -> None:
        """A paragraph of explanation. It may hold $inline mathematics$."""
        expect(text, str, "the text", "a string")
        self.entries.append(Prose(text))

    def section(self, title: str) -> None:
        """A heading."""
        expect(title, str, "a title", "a string")
        self.entries.append(Heading(title))

    def assume(self, formula: Operand, reason: str = "", *, place: Place | None = None, text: str = "") -> Step:
        """A hypothesis from here on. A free index in it stands for all its values."""
        formulas = self._hypotheses(formula)
        if not formulas:  # such as A \in \mathbb{R}^{n \times n}
            return self._append(Verdict(Status.GIVEN, None), place, role=Role.HYPOTHESIS, reason=reason, text=formula)
        return [self._grant(each, Role.HYPOTHESIS, place, reason=reason, text=text) for each in formulas][-1]

    def _hypotheses(self, formula: Operand) -> list[Formula]:
        if not isinstance(formula, str):
            return [self._formula(formula)]
        if not (terms := self._from_latex(formula, is_hypothesis=True)):
            raise SymeigError(f"`{formula}` neither states a hypothesis nor declares a symbol")
        return [term for term in terms if term.is_formula]

    def suppose(self, *formulas: Operand, reason: str = "") -> Supposition:
        """Hypotheses for a `with` block. Afterwards its results hold wherever these do."""
        if not (supposed := [each for formula in formulas for each in self._hypotheses(formula)]):
            raise SymeigError("suppose needs at least one formula")
        steps = []
        for place, formula in enumerate(supposed, 1):
            steps.append(self._grant(formula, Role.SUPPOSITION, reason=reason if place == len(supposed) else ""))
            self._within += (steps[-1],)
        return Supposition(tuple(steps), self._end)

    @overload
    def define(self, name: str, meaning: Operand, *, look: str | None = None, reason: str = "") -> Term: ...
    @overload
    def define(
        self, name: str, meaning: Operand, *, of: Term | Sequence[Term], look: str | None = None, reason: str = ""
    ) -> Callable[..., Term]: ...

    def define(
        self, name: str, meaning: Operand, *, of: Term | Sequence[Term] = (), look: str | None = None, reason: str = ""
    ) -> Term | Callable[..., Term]:
        """A name for a term or, with `of`, a function of those symbols. It unfolds anywhere."""
        meaning, parameters = self._term(meaning), list(map(self._term, one_or_many(of)))
        if strangers := [parameter for parameter in parameters if not real_symbols(parameter)[0].is_symbol]:
            raise ShapeError(f"a parameter of {name} must be a symbol, and `{strangers[0]}` is not")
        term = named(name, meaning, *parameters, look=look)
        self._append(Verdict(Status.GIVEN, make("eq", (term, term.args[0]))), role=Role.DEFINITION, reason=reason)

        def call(*arguments: Operand) -> Term:
            if len(arguments) != len(parameters):
                raise ShapeError(f"{name} takes {len(parameters)} arguments, not {len(arguments)}")
            return substitute(term, substitution(dict(zip(parameters, map(self._operand, arguments), strict=True))))

        return call if parameters else term

    def show(
        self,
        claim: Operand,
        reason: str = "",
        *,
        using: Any = (),
        place: Place | None = None,
        text: str = "",
        continues: bool = False,
    ) -> Step:
        """A step. It is proved for all values of the symbols that meet the hypotheses."""
        if isinstance(formula := self._claim(claim, reason, place, text), Step):
            return formula
        return self._settle(formula, list(self._items(using)), place, reason=reason, text=text, continues=continues)

    def _claim(self, claim: Operand, reason: str, place: Place | None = None, text: str = "") -> Formula | Step:
        """The claim as a formula or, if it cannot be one, the step that says why."""
        try:
            formula = self._formula(claim)
            if place is None:  # the reader of a document works out for itself what depends on what
                refuse_hidden_dependence(formula, self._knowledge.given)
        except SymeigError as error:
            is_latex = isinstance(claim, str)
            return self._append(failed(error, is_latex), place, reason=reason, text=text or (claim if is_latex else ""))
        return formula

    def derive(self, claim: Operand, reason: str = "", *, using: Any = ()) -> Step:
        """Like `show`, but with the lines of a worked proof, each by one named law. The step stands for them all.

        The laws include the hypotheses, the definitions and the equations in `using`.
        """
        from symeig.proof.working import work

        formula = self._claim(claim, reason)
        return formula if isinstance(formula, Step) else work(self, formula, reason, using)

    def induction(self, claim: Operand, on: Operand, *, using: Any = ()) -> Induction:
        """Prove a claim by induction on a natural number. The base is worked at once, with the help of `using`.

        In the `with` block the claim is supposed, and your steps lead to the claim at `on + 1`. An empty block has
        those worked too. Afterwards the induction is a lemma, and its `step` is the claim.
        """
        from symeig.proof.working import Induction, begin_induction, work

        formula, counter = self._formula(claim), self._term(on)
        if counter.op != "natural" or counter not in formula.symbols:
            raise ArgumentError(f"an induction is on a natural number in the claim, and `{counter}` is not one")
        return Induction(self, formula, counter, work(self, begin_induction(self, formula, counter), "", using))

    def calc(self, start: Operand) -> Chain:
        """Begin a chain of steps, to go on with `.eq(term, reason)`, `.le`, `.lt`, `.ge` and `.gt`."""

        def link(
            left: Term, sign: str, right: Operand, reason: str, using: Any, later: bool
        ) -> tuple[Step, Term, Conclude]:
            try:
                step = self.show(
                    relation(left, sign, self._term(right, left.shape)), reason, using=using, continues=later
                )
            except SymeigError as error:
                step = self._append(failed(error, isinstance(right, str)), reason=reason, text=f"{left} {sign} {right}")
            reached = step.right if step.claim is not None else left if isinstance(right, str) else as_term(right)
            return step, reached, self._concluder()

        return Chain(self._term(start), link)

    def use(self, lemma: Step | Chain | Lemma, reason: str = "") -> Step:
        """A result from elsewhere as a step here, once its hypotheses are proved here. See `Step.at`."""
        step, values = (lemma.step, lemma.values) if isinstance(lemma, Lemma) else (_as_step(lemma), {})
        if step.claim is None:
            raise SymeigError("the lemma has no claim: it could not be built")
        return self.show(with_values(step.claim, values), reason, using=[lemma])

    def _obtain(self, witnesses: Sequence[Term], formula: Formula, reason: str, lemmas: Sequence[Item]) -> Step:
        symbols = tuple(symbol for witness in witnesses for symbol in real_symbols(witness))
        for symbol in symbols:
            if not symbol.is_symbol or any(symbol in item.formula.symbols for item in self._knowledge.hypotheses):
                raise SymeigError(f"a witness must be a symbol that no hypothesis mentions yet, and `{symbol}` is not")
        verdict, used = settle(self._knowledge, exists(symbols, formula), self.timeout, lemmas)
        rests_on = tuple(item.step for item in used if item.step is not None)
        step = self._append(verdict, role=Role.WITNESS, reason=reason, witnesses=symbols, rests_on=rests_on)
        self._knowledge.add(Item(formula, step, existence=verdict.theorem, is_usable=bool(verdict)))
        return step

    def obtain(self, witnesses: Term | Sequence[Term], formula: Operand, reason: str = "", *, using: Any = ()) -> Step:
        """Prove that values exist at which the formula holds, and go on with the witnesses as their names."""
        formula, chosen = self._formula(formula), list(map(self._term, one_or_many(witnesses)))
        return self._obtain(chosen, for_all_indices(formula, chosen), reason, list(self._items(using)))

    def diagonalise(self, matrix: Operand, basis: Term, eigenvalues: Term, reason: str = "") -> Step:
        """The spectral theorem: matrix = basis diag(eigenvalues) basisᵀ, with the eigenvalues in increasing order."""
        A = self._term(matrix)
        basis, eigenvalues = self._term(basis, A.shape), self._term(eigenvalues, (A.rows, ONE))
        i, j = (fresh(index(name, A.rows), A.symbols) for name in "ij")
        ordered = for_all((i, j), implies(i <= j, eigenvalues[i] <= eigenvalues[j]))
        formula = orthogonal(basis) & eq(A, basis @ diag(eigenvalues) @ basis.T) & ordered
        return self._obtain((basis, eigenvalues), formula, reason, [lemma_item(instance("spectral", A=A), None)])

    def decompose(self, matrix: Operand, left: Term, values: Term, right: Term, reason: str = "") -> Step:
        """The thin SVD of a tall or square matrix: left diag(values) rightᵀ, with the values in decreasing order."""
        A, *witnesses = map(as_term, (matrix, left, values, right))
        return self._obtain(witnesses, is_svd(A, *witnesses), reason, [lemma_item(instance("svd", C=A), None)])

    @property
    def _properties(self) -> list[Formula]:
        """The hypotheses such as symmetry, by which a result can be tidied without losing any of its symbols."""
        return [formula for formula in self._knowledge.given if formula.op not in ("eq", "forall", "and")]

    def gradient(self, term: Operand, wrt: Operand, reason: str = "", *, worked: bool = False) -> Step:
        """Compute a derivative, as a step. Its `right` side is the result. `wrt` may be a defined name."""
        from symeig.compute.textbook import computed

        slope = derivative(self._term(term), self._term(wrt))
        refuse_hidden_dependence(slope, self._knowledge.given)
        return (self.derive if worked else self.show)(eq(slope, computed(slope, self._properties)), reason)

    def hessian(self, term: Operand, wrt: Operand, reason: str = "", *, worked: bool = False) -> Step:
        """Compute the matrix of second derivatives, as a step."""
        return self.gradient(derivative(self._term(term), self._term(wrt)), wrt, reason, worked=worked)

    def simplify(self, term: Operand, reason: str = "", *, worked: bool = False) -> Step:
        """Compute the shortest form of a term under the hypotheses, as a step."""
        from symeig.compute.textbook import simplest

        refuse_hidden_dependence(term := self._term(term), self._knowledge.given)
        return (self.derive if worked else self.show)(eq(term, simplest(term, self._knowledge.given)), reason)

    def solve(self, equation: Step | Chain, unknown: Operand, reason: str = "", *, worked: bool = False) -> Step:
        """Solve the linear equation of an earlier step for a symbol, as a step."""
        from symeig.compute.explaining.arguments import solving
        from symeig.compute.textbook import solved
        from symeig.proof.working import work

        formula, unknown = as_formula(_as_step(equation)), self._term(unknown)
        value = solved(formula, unknown, self._properties)
        if worked:
            return work(self, eq(unknown, value), reason, equation, solving(formula, unknown, value, self._properties))
        return self.show(eq(unknown, value), reason, using=equation)

    def stationary(
        self,
        objective: Operand,
        wrt: Operand,
        subject_to: Mapping[Operand, Any] = {},
        name: str = "Lambda",
        *,
        worked: bool = False,
    ) -> Supposition:
        """Compute where the objective is stationary, and suppose that `wrt` is such a point.

        `subject_to` maps each multiplier to its constraint. The steps are the gradient of the Lagrangian, and that it
        vanishes exactly when the computed equation holds. This claims no optimum.
        """
        expect(subject_to, Mapping, "`subject_to`", "a dict from multipliers to constraints")
        objective, wrt = self._term(objective), self._term(wrt)
        formulas = {key: as_formula(self._operand(value)) for key, value in subject_to.items()}
        constraints = {self._term(key, gap_of(formula).shape): formula for key, formula in formulas.items()}
        function = lagrangian(objective, constraints)
        slope = self.gradient(self.define(name, function, of=wrt)(wrt) if constraints else function, wrt, worked=worked)
        equation = vanishing(slope.right, self._properties)
        self.show(iff(eq(slope.left, 0), equation), VANISHING * worked, using=slope)
        unstated = [formula for formula in constraints.values() if formula not in self._knowledge.given]
        return self.suppose(*unstated, equation)

    def slip(self, claim: Operand, remark: str = "", *, given: Any = None, at: Mapping[Term, Any] = {}) -> Step:
        """A tempting falsehood, proved false by an exact instance. It prints as a remark and is no lemma.

        The instance meets `given`: by default, the hypotheses that speak only of the claim's symbols.
        `at` chooses some of its values.
        """
        expect(at, Mapping, "`at`", "a dict by symbol")
        formula, at = as_formula(self._operand(claim)), self._values(at)
        if given is None:
            given = [h for h in self._knowledge.given if formula.symbols.issuperset(subjects(h))]
        hypotheses = [for_all_indices(as_formula(self._operand(each))) for each in one_or_many(given)]
        return self._append(disprove(formula, hypotheses, at, self.timeout), role=Role.SLIP, reason=remark)

    def figure(self, caption: str, draw: Callable[[Any], object]) -> None:
        """A figure. `draw` gets a matplotlib Figure, and runs only when the derivation is rendered."""
        _check_captioned(caption, draw)
        self.entries.append(Figure(caption, draw, caller()))

    def example(self, text: str, step: Step | Chain, values: Mapping[Term, Any]) -> None:
        """A worked example: both sides of a step at these numbers, evaluated when the derivation is rendered."""
        expect(text, str, "the text", "a string")
        expect(values, Mapping, "the values", "a dict by symbol")
        self.entries.append(Example(text, _as_step(step), self._values(values), caller()))

    def algorithm(self, caption: str, function: Callable[..., Any]) -> None:
        """A numpy function, typeset as an algorithm."""
        _check_captioned(caption, function)
        self.entries.append(Algorithm(caption, function, caller()))

    def explain(self, step: Step | Chain | int = -1) -> None:
        """Print what a step rests on. A number counts steps from 1, or from the end if it is negative."""
        if isinstance(step, int):
            if not 0 < abs(step) <= len(self.steps):
                raise SymeigError(f"there is no step {step}: the derivation has {len(self.steps)}")
            step = self.steps[step - (step > 0)]
        print(hook("step explained")(_as_step(step)))

    def latex(self) -> str:
        """The derivation as a fragment of LaTeX, for a document that loads amsmath, amssymb and graphicx."""
        return str(hook("derivation as LaTeX")(self))

    def __repr__(self) -> str:
        return str(hook("derivation as text")(self))

    def _repr_html_(self) -> str:
        return str(hook("derivation as HTML")(self))

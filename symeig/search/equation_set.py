"""The equations in force for one goal: the facts, and what is known of the atoms that occur."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from symeig.core.building import ZERO, diag, from_entries
from symeig.core.definitions import exposed
from symeig.core.errors import LimitExceeded, Unsupported
from symeig.core.existence import CONDITIONS
from symeig.core.substitution import substitute
from symeig.core.symbols import index
from symeig.core.term import Formula, Term, free_symbols, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.grids import Grid
from symeig.kernel.logic import restate
from symeig.kernel.polynomials import COLUMN, Poly
from symeig.search.budget import MAX_ATOMS
from symeig.search.context import Context
from symeig.search.derived import Use, by_algebra, with_argument
from symeig.search.facts import Known
from symeig.search.instantiation import instances
from symeig.search.rewrite.completion import Completer
from symeig.search.rewrite.cuts import cuts_for, has_fixed_sizes
from symeig.search.rewrite.words import Word


class EquationSet(Completer):
    def __init__(self, context: Context, goal: Formula, effort: int, by_entries: bool = False) -> None:
        self.context, self.goal, self.effort = context, goal, effort
        self.knowns = instances(context, goal, effort, goal.op == "eq")
        context.budget.spend(10 + 2 * len(self.knowns))
        absorbed = [
            known
            for known in self.knowns
            if known.formula.op in ("symmetric", "diagonal") and known.formula.args[0].op == "real"
        ]
        properties = [(k.formula, lambda k=k: restate(k.theorem, k.formula)) for k in absorbed]
        cuts = cuts_for([goal, *(known.formula for known in self.knowns)], by_entries)
        super().__init__(cuts, properties, context.budget)
        self.atoms: list[tuple[Term, tuple[Term, ...]]] = []  # as terms, each with the indices that are ports
        self.extends_ties = effort > 1
        self.has_roots = False  # whether semidefinite matrices have been rewritten as squares
        self.roots: list[Term] = []  # those of their roots whose inverses occur too
        self.treated = 0  # how many of them have had their facts added
        self._fixed = self.read.taken = goal.symbols | context.symbols
        self.read = context.budget.readbacks.setdefault((self.space, self._fixed), self.read)
        self._noticed: set[object] = set()
        self._added: set[Formula] = set()
        self.gap = self.space.form(gap_of(goal)[1])
        self.notice(self.gap.blocks.values())
        for known in self.knowns:
            if known.formula.op == "eq":
                self.learn(known)

    def learn(self, known: Known) -> None:
        """Add an equation. One that has no normal form is left out."""
        if known.formula not in self._added:
            self._added.add(known.formula)
            self.budget.spend(8)
            try:
                rules = list(self.rules_of(known.ports, known.formula, lambda: known.theorem))
            except (Unsupported, LimitExceeded) as obstacle:
                self.budget.obstacles[str(obstacle)] = None
                return
            self.notice(rule.poly for rule in rules)
            self.add(rules)

    def notice(self, polys: Iterable[Poly]) -> None:
        """Record the atoms in some polynomials, inner ones first."""
        space = self.space
        for network in {network: None for poly in polys for monomial in poly for network in monomial}:
            for number, indices in space.networks[network]:
                head = space.heads[number]
                if head.kind != "atom":
                    continue
                if len(self.atoms) >= MAX_ATOMS:
                    return self.budget.reached(MAX_ATOMS, "inverses, roots and the like")
                own, names = len(self.read.own_axes(head)), self.read.names()
                fixed = tuple(
                    names[i] if i > COLUMN and names[i].symbols <= self._fixed else None for i in indices[own:]
                )
                key = head.data.op, head.data.subject, head.data.arguments, head.data.argument_shapes, fixed
                if key not in self._noticed:
                    self._noticed.add(key)
                    generic = (index(f"◦a{k}", length) for k, length in enumerate(head.ranges[own:]))
                    positions = [
                        at or self.context.fresh(port, self.goal) for at, port in zip(fixed, generic, strict=True)
                    ]
                    term = self.read.atom(head.data, positions)
                    for argument in term.args[len(term.bound) :] if term.op != "derivative" else ():
                        with suppress(Unsupported):
                            self.notice(space.form(argument).blocks.values())
                    self.atoms.append((term, tuple(p for p, at in zip(positions, fixed, strict=True) if not at)))

    def heads_of(self, term: Term) -> set[int]:
        try:
            polys = self.space.form(term).blocks.values()
        except Unsupported:
            return set()
        return {head for poly in polys for monomial in poly for head in self.order.flat(monomial).by_head}

    def denominators(self, polys: Iterable[Poly]) -> Iterator[tuple[Term, int]]:
        """What the reduced polynomials are divided by, with the highest power of each."""
        flats = [self.order.flat(monomial) for poly in polys for monomial in self.reduce(poly)[0]]
        for atom, ports in reversed(self.atoms):
            heads = self.heads_of(atom) if atom.op == "div" and not ports else set()
            times = max((len(flat.by_head.get(head, ())) for flat in flats for head in heads), default=0)
            if times and len(heads) == 1:
                yield atom.args[1], times

    def remainder(self, grid: Grid) -> Grid:
        return self.space.mapped(grid, lambda poly: self.reduce(poly)[0])

    def reduced(self, term: Term) -> Term:
        return self.read.term(self.remainder(self.space.form(term)))

    def is_reduced(self, term: Term) -> bool:
        return not any(self.reduce(poly)[1] for poly in self.space.form(term).blocks.values())

    def words(self, term: Term) -> list[Word] | None:
        """The reduced term as a sum of words, lightest first, unless it is cut into blocks."""
        if any(len(self.space.pieces(side)) > 1 for side in term.shape):
            return None
        poly = self.reduce(self.space.form(term).scalar)[0]
        return self.read.words({monomial: poly[monomial] for monomial in sorted(poly, key=self.order.key)}, term.shape)

    def follows(self, left: Term, right: Term) -> Callable[[], Theorem] | None:
        """A way to prove the equation, if the rules reduce it to nothing."""
        self.budget.spend(4)
        goal, combinations = make("eq", (left, right)), {}
        for place, poly in self.space.form(gap_of(goal)[1]).blocks.items():
            rest, combinations[place] = self.reduce(poly)
            if rest:
                return None
        return lambda: self.certify(goal, combinations)

    def multiple(self, product: Term, factor: Term) -> Term | None:
        """The scalar c for which the product rewrites to c times the factor."""
        if any(len(self.reduce(poly)[0]) != 1 for poly in self.space.form(product).blocks.values()):
            return None  # spares reading a long sum back
        words = [self.words(term) or [] for term in (product, factor)]
        if [len(side) for side in words] != [1, 1] or words[0][0].letters != words[1][0].letters:
            return None
        (top,), (bottom,) = words
        scalars = Counter(top.scalars) - Counter(bottom.scalars)
        return Word(top.coefficient / bottom.coefficient, tuple(scalars.elements()), ()).scale

    def diagonal_of(self, square: Term) -> Term | None:
        """The vector on the diagonal, if the rules show that nothing is off it."""
        i = self.context.fresh(index("i", square.rows), square, self.goal)
        entries = from_entries(i, square[i, i])
        return entries if self.follows(square, diag(entries)) else None

    def by_algebra(self, goal: Formula, *uses: Use) -> Theorem:
        return by_algebra(goal, *uses, properties=self.absorbed(goal), cuts=self.cuts)

    @cached_property
    def _written(self) -> list[Term]:
        """The arguments of roots, quotients and the like as the author wrote them. Their form shows their sign."""
        terms = map(exposed, subterms(self.goal, *(known.formula for known in self.knowns)))
        found = (t.args[-1] if t.op == "div" else t.args[0] for t in terms if t.op in CONDITIONS)
        return [term for term in dict.fromkeys(found) if term.is_scalar and not term.is_complex and not term.is_symbol]

    def _spellings(self, subject: Term) -> Iterator[Term]:
        """The written terms that have the same normal form, once their bound indices are named alike."""
        loose = [symbol for symbol in free_symbols(subject) if symbol not in self._fixed]
        for written in self._written:
            theirs = [symbol for symbol in free_symbols(written) if symbol not in self._fixed]
            if [(s.op, s.args) for s in theirs] == [(s.op, s.args) for s in loose]:
                written = substitute(written, dict(zip(theirs, loose, strict=True)))
                if written.symbols == subject.symbols and self.space.form(written) == self.space.form(subject):
                    yield written

    def side_condition(self, formula: Formula) -> Theorem | None:
        if theorem := self.context.prove(formula, -1):
            return theorem
        for written in self._spellings(formula.args[0]) if formula.op in ("ge", "gt", "ne") else ():
            if theorem := self.context.prove(make(formula.op, (written, ZERO)), -1):
                return with_argument(theorem, 0, self.by_algebra(make("eq", (written, formula.args[0]))))
        return self.context.prove(formula, self.effort - 1)

    def stated(self, *ops: str) -> list[Known]:
        return [known for known in self.knowns if known.formula.op in ops]

    def denials(self) -> list[Known]:
        """The facts that deny something, each as `p → false`."""
        return [
            known.then(formula, restate, formula)
            for known in self.knowns
            if (formula := exposed(known.formula)).op == "implies"
        ]


def equation_sets(context: Context, goal: Formula, effort: int) -> Iterator[EquationSet]:
    """For general sizes and then, if some are fixed, entry by entry."""
    yield EquationSet(context, goal, effort)
    if has_fixed_sizes([goal, *(fact.body for fact in context.facts)]):
        yield EquationSet(context, goal, effort, by_entries=True)

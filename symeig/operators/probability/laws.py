"""The normal forms of means, and what is taken on trust of order, independence and conditioning."""

from collections.abc import Iterator

from symeig.core.building import node
from symeig.core.formulas import eq, for_all, iff, implies, ne
from symeig.core.outcomes import OUTCOME, surely
from symeig.core.substitution import renamed
from symeig.core.symbols import fresh, function
from symeig.core.term import SCALAR, Term
from symeig.kernel.calculus import SLOPES
from symeig.kernel.cited import CITED, LAWS, Citation, a, b, i, j, m, n, t, x
from symeig.kernel.grids import FIRST_LABEL, Grid
from symeig.kernel.normal_form import FORMS, Normaliser, as_atom
from symeig.operators.probability.averaging import averaged, mover, termwise
from symeig.operators.probability.meaning import (
    determined,
    expectation,
    integrable,
    knowledge,
    known_terms,
    random_variable,
)


def _standard(binder: Term) -> tuple[Term, ...]:
    """Its arguments, with the variable named alike wherever that captures nothing."""
    variable, body = binder.args[:2]
    return renamed(binder, [fresh(OUTCOME, body.symbols - {variable})]).args


@FORMS.of("expectation tail")
def _mean(space: Normaliser, term: Term, *_: Term) -> Grid:
    outcome, body, *others = _standard(term)
    of_one = int(term.op == "expectation")
    return averaged(
        space, term.op, outcome, space.form(body), mover(space, outcome), [*map(space.form, others)], of_one
    )


def _told(space: Normaliser, code: Term, outcome: Term) -> Iterator[int]:
    """The heads that a code tells at every value of their indices, and the means that are conditional on it."""
    for term in known_terms(code, outcome):
        for poly in space.form(term).blocks.values():
            factors = [factor for monomial in poly for network in monomial for factor in space.networks[network]]
            if len(poly) == len(factors) == 1:
                head, indices = factors[0]
                if len(set(indices)) == len(indices) and all(0 <= index < FIRST_LABEL for index in indices):
                    yield head
    given = [space.form(code), space.form(outcome)]
    if outcome not in code.symbols and not space.free_ranges([given[0].scalar]):
        for number, each in enumerate(space.heads):
            is_mean = each.kind == "atom" and each.data.op == "conditional" and each.data.subject is outcome
            if is_mean and space.arguments(each.data)[1:] == given:
                yield number


@FORMS.of("conditional")
def _conditional(space: Normaliser, term: Term, *_: Term) -> Grid:
    """What is known comes out with the constants, if it is to be read at the very outcome that it was written in."""
    outcome, body, code, at = _standard(term)
    grid, others = space.form(body), [space.form(code), space.form(at)]
    told = set(_told(space, code, outcome)) if at is outcome else set()
    return averaged(space, term.op, outcome, grid, mover(space, outcome, told), others)


@FORMS.of("knowledge")
def _knowledge(space: Normaliser, term: Term, *_: Term) -> Grid:
    outcome, body = _standard(term)
    return space.atom(term.op, [space.form(body)], SCALAR, outcome)


FORMS.add(jointly=as_atom)
SLOPES.of("expectation tail conditional")(termwise)

f, g, F, s, u = (
    random_variable("f"),
    random_variable("g"),
    random_variable("F", n, m),
    random_variable("s", n),
    random_variable("u", n),
)
h, member = function("h", x), function("c", i)
_inner = node("conditional", OUTCOME, f, a, OUTCOME)

LAWS.add(
    integrable=iff(integrable(F), for_all(t, eq(node("tail", OUTCOME, F, t), 0))),
    nonnegative_mean=implies(integrable(f) & surely(f >= 0), expectation(f) >= 0),
    independence_is_mutual=implies(node("apart", a, b), node("apart", b, a)),
    independent_pair=implies(node("mutually", i, member(i)) & ne(i, j), node("apart", member(i), member(j))),
)
CITED.add(
    independent_product=Citation(
        "the product rule for independent variables",
        "Functions of independent variables that have means have a product whose mean is the product of those.",
        implies(
            node("apart", a, b) & determined(f, a) & determined(g, b) & integrable(f) & integrable(g),
            integrable(f * g) & eq(expectation(f * g), expectation(f) * expectation(g)),
        ),
    ),
    same_distribution=Citation(
        "the law of the unconscious statistician",
        "The mean of a function of a random vector depends only on the distribution of that vector.",
        implies(
            node("alike", knowledge(s), knowledge(u)),
            iff(integrable(h(s)), integrable(h(u)))
            & implies(integrable(h(s)), eq(expectation(h(s)), expectation(h(u)))),
        ),
    ),
    cauchy_schwarz=Citation(
        "the Cauchy–Schwarz inequality for means",
        r"$\mathbb{E}[fg]^2 \le \mathbb{E}[f^2] \mathbb{E}[g^2]$.",
        implies(
            integrable(f * f) & integrable(g * g) & integrable(f * g),
            expectation(f * g) ** 2 <= expectation(f * f) * expectation(g * g),
        ),
    ),
    tower=Citation(
        "the tower rule",
        "The mean of a conditional mean is the mean.",
        implies(integrable(f), integrable(_inner) & eq(expectation(_inner), expectation(f))),
    ),
    independent_condition=Citation(
        "conditioning on what is independent",
        "Knowing an independent variable does not change a mean.",
        implies(node("apart", a, b) & determined(f, b) & integrable(f), eq(_inner, expectation(f))),
    ),
)

"""Means, covariances, independence and conditioning, under one probability measure on the outcomes.

expectation(ω, f)   the mean of f where that exists. Elsewhere it is some linear extension of the mean, which is zero
    on what vanishes almost surely. So linearity has no conditions, but every other law asks for `integrable`.
tail(ω, f, t)   the value at t of what is left of f after a linear projection onto the integrable functions
knowledge(ω, x), jointly(c, …)   numbers that stand for a Borel function, and for a tuple of such. Any other function
    gets a number that tells the outcome itself, and that is independent of nothing and like nothing.
conditional(ω, f, c, t)   the mean, extended likewise, under the conditional distribution given the value of c at t.
    That distribution lives on the outcomes at which c has that value.
determined(ω, f, c)   f is equal at outcomes that c does not tell apart
apart(c, d)   independence, with no exceptional outcome in the conditional distributions. Dropping a null set of
    outcomes makes any independence so, and no law concludes it from anything weaker.
mutually(i, c)   the same, for the members of a family       alike(c, d)   equal distributions
polynomial(v, f)   f is a polynomial in the entries of v
"""

from collections.abc import Iterator

from symeig.core.building import ZERO, Operand, as_term, multiply, named, node
from symeig.core.counts import is_natural
from symeig.core.definitions import DEFINITIONS, exposed
from symeig.core.errors import ArgumentError, ShapeError
from symeig.core.existence import CONDITIONS, conditions
from symeig.core.formulas import conjunction, eq
from symeig.core.outcomes import OUTCOME
from symeig.core.shapes import common_shape, describe, scalar_shape
from symeig.core.signatures import SIGNATURES, declare
from symeig.core.substitution import apart_from, renamed
from symeig.core.symbols import function
from symeig.core.term import ONE, SCALAR, Formula, Shape, Term

TRUE = eq(ZERO, ZERO)
_BODY = slice(1, 2)


def random_variable(
    name: str, rows: Operand = 1, columns: Operand = 1, *, each: Term | None = None, look: str | None = None
) -> Term:
    """A random scalar, vector or matrix. With an index for `each`, the member of a family at that index.

    >>> from symeig import index, random_variable, size
    >>> random_variable("x", size("n")).shape, random_variable("y", each=index("i", size("N")))
    ((n, 1), yᵢ)
    """
    if each is not None and as_term(each).op not in ("index", "natural"):
        raise ArgumentError(f"a family has a member for each value of an index or a natural number, not of `{each}`")
    arguments = (OUTCOME,) if each is None else (OUTCOME, each)
    return function(name, *arguments, rows=rows, columns=columns, look=look)(*arguments)


def knowledge(*terms: Operand) -> Term:
    codes = [node("knowledge", OUTCOME, term) for term in terms]
    return codes[0] if len(codes) == 1 else node("jointly", *codes)


def _code(given: Operand) -> Term:
    return knowledge(*given) if isinstance(given, list | tuple) else knowledge(given)


def expectation(term: Operand, *, given: Operand = None) -> Term:
    """The mean, or the conditional mean `given` a random term or a list of them.

    >>> from symeig import expectation, random_variable
    >>> x, y = random_variable("x"), random_variable("y")
    >>> expectation(x * y), expectation(y, given=x)
    (𝔼[xy], 𝔼[y ∣ x])
    """
    if given is None:
        return node("expectation", OUTCOME, term)
    return node("conditional", OUTCOME, term, _code(given), OUTCOME)


def column(term: Operand, user: str) -> Term:
    if (found := as_term(term)).columns is not ONE:
        raise ShapeError(f"{user} needs a scalar or a column vector, but {describe(found)}")
    return found


def covariance(left: Operand, right: Operand = None, *, given: Operand = None) -> Term:
    """𝔼[(x − 𝔼x)(y − 𝔼y)ᵀ] for scalars or columns. With one argument, y is x.

    >>> from symeig import covariance, random_variable
    >>> x, y = random_variable("x", 2), random_variable("y", 3)
    >>> covariance(x), covariance(x, y).shape
    (Cov(x), (2, 3))
    """
    return _central("Cov", [left] if right is None else [left, right], given)


def variance(term: Operand, *, given: Operand = None) -> Term:
    """The variance of a scalar, or the covariance matrix of a column.

    >>> from symeig import random_variable, variance
    >>> variance(2 * random_variable("x"))
    Var(2x)
    """
    return _central("Var", [term], given)


def _central(name: str, operands: list[Operand], given: Operand) -> Term:
    terms = [column(operand, "a covariance") for operand in operands]
    left, right = (term - expectation(term, given=given) for term in (terms[0], terms[-1]))
    product = multiply(left, right if right.is_scalar else right.T)
    shown, places = [*map(knowledge, terms)], ", ".join(f"#{k + 1}" for k in range(len(terms)))
    if given is not None:
        shown, places = [*shown, _code(given)], rf"{places} \mid #{len(terms) + 1}"
    return named(name, expectation(product, given=given), *shown, look=rf"\operatorname{{{name}}}({places})")


def centred_terms(product: Term) -> list[Term]:
    """The x and y of (x − 𝔼x)(y − 𝔼y)ᵀ, each once."""
    sides = [side.args[0] if side.op == "transpose" else side for side in product.args] if product.op == "mul" else []
    means = [side.args[-1].args[0] for side in sides if side.op == "add" and side.args[-1].op == "neg"]
    terms = [mean.args[1] for mean in means if mean.op == "expectation"]
    is_central = len(terms) == 2 and ONE is terms[0].columns is terms[1].columns
    return [*dict.fromkeys(terms)] if is_central and covariance(*terms).args[0].args[1] is product else []


def _random_terms(terms: tuple[Operand, ...], user: str) -> list[Term]:
    codes = [*map(_code, terms)]
    if len(codes) < 2:
        raise ArgumentError(f"{user} takes two random terms or more")
    return codes


def independent(*terms: Operand, over: Term | None = None) -> Formula:
    """The terms are mutually independent, and a list counts as one. With `over`, so are the members of a family.

    >>> from symeig import independent, index, random_variable, size
    >>> i = index("i", size("N"))
    >>> independent(random_variable("x"), random_variable("y")), independent(random_variable("z", each=i), over=i)
    (x and y are independent, z₁, …, z_N are independent)
    """
    if over is not None:
        return node("mutually", over, knowledge(*terms))
    return node("independent", *_random_terms(terms, "independent"))


def uncorrelated(*terms: Operand) -> Formula:
    """Any two of the terms have covariance zero.

    >>> from symeig import random_variable, uncorrelated
    >>> uncorrelated(random_variable("x"), random_variable("y"))
    Cov(x, y) = 0
    """
    _random_terms(terms, "uncorrelated")
    return conjunction([eq(covariance(one, other), 0) for k, one in enumerate(terms) for other in terms[k + 1 :]])


def identically_distributed(*terms: Operand) -> Formula:
    """The terms all have one distribution.

    >>> from symeig import identically_distributed, random_variable
    >>> identically_distributed(random_variable("x"), random_variable("y"))
    x and y have the same distribution
    """
    first, *others = _random_terms(terms, "identically_distributed")
    common_shape(*map(as_term, terms), action="compare distributions")
    return conjunction([node("alike", first, other) for other in others])


def integrable(term: Operand) -> Formula:
    return node("integrable", OUTCOME, term)


def determined(term: Operand, code: Term) -> Formula:
    return node("determined", OUTCOME, term, code)


def known_terms(code: Term, outcome: Term = OUTCOME) -> Iterator[Term]:
    """Terms that a code tells, at an outcome that is not free in it."""
    if code.op == "jointly":
        for part in code.args:
            yield from known_terms(part, outcome)
    elif code.op == "knowledge" and outcome not in code.symbols:
        body = exposed(renamed(code, [outcome]).args[1])
        yield from (body, *(map(exposed, body.args) if body.op == "block" else ()))


def _is_made_of(term: Term, outcome: Term, code: Term, known: set[Term]) -> bool:
    if outcome not in term.symbols or (term := exposed(term)) in known:
        return True
    if term.op == "conditional" and term.args[2:] == (code, outcome) and outcome not in code.symbols:
        return outcome not in term.args[1].symbols - {term.args[0]}
    term = apart_from(term, [outcome, *code.symbols]) if term.bound else term
    return term is not outcome and all(_is_made_of(arg, outcome, code, known) for arg in term.args)


@DEFINITIONS.of("determined")
def _plainly_determined(outcome: Term, term: Term, code: Term) -> Formula | None:
    return TRUE if _is_made_of(term, outcome, code, set(known_terms(code, outcome))) else None


def is_polynomial(term: Term, variable: Term) -> bool:
    """Whether its form shows that."""
    if variable not in term.free or variable not in (term := exposed(term)).free:
        return True
    signature, places = SIGNATURES[term.op], range(len(term.args))
    if term.op == "div" or (term.op == "power" and is_natural(term.args[1])):
        open_places = places[:1]
    elif signature.is_product:
        open_places = places
    else:
        open_places = places[signature.linear] if signature.linear and term.op != "derivative" else places[:0]
    return all(
        is_polynomial(arg, variable) if place in open_places else variable not in arg.symbols
        for place, arg in enumerate(term.args)
    )


def _of_body(outcome: Term, body: Term, *scalars: Term) -> Shape:
    return scalar_shape(outcome, *scalars, role="an outcome") and body.shape


def _has_mean(outcome: Term, body: Term, *others: Term) -> list[Formula]:
    mean = [node("integrable", outcome, body)] if outcome in body.symbols else []
    return [*mean, *(condition for other in others for condition in conditions(other))]


declare("expectation", lambda w, f: _of_body(w, f), linear=_BODY, binds=1, variables=("real",))
declare("tail", lambda w, f, at: _of_body(w, f, at), linear=_BODY, binds=1, variables=("real",))
declare("conditional", lambda w, f, c, at: _of_body(w, f, c, at), linear=_BODY, binds=1, variables=("real",))
declare("knowledge", lambda w, f: _of_body(w, f) and SCALAR, binds=1, variables=("real",))
declare("jointly", lambda c, d, *rest: scalar_shape(c, d, *rest, role="what is known"))
declare("integrable", lambda w, f: _of_body(w, f), is_formula=True, binds=1, variables=("real",))
declare("determined", lambda w, f, c: _of_body(w, f, c), is_formula=True, binds=1, variables=("real",))
declare("polynomial", lambda v, f: None, is_formula=True, binds=1, variables=("real",))
declare("apart alike", lambda c, d: scalar_shape(c, d, role="what is known"), is_formula=True)
declare("independent", lambda c, d, *rest: scalar_shape(c, d, *rest, role="what is known"), is_formula=True)
declare("mutually", lambda i, c: scalar_shape(c, role="what is known"), is_formula=True, binds=1)

CONDITIONS.of("expectation conditional")(_has_mean)
DEFINITIONS.add(
    polynomial=lambda variable, body: TRUE if is_polynomial(body, variable) else None,
    independent=lambda *codes: conjunction(
        [
            node("apart", code, node("jointly", *codes[k:]) if codes[k + 1 :] else codes[k])
            for k, code in enumerate(codes[:-1], 1)
        ]
    ),
)

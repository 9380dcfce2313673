"""Means, covariances, densities, integrals and distributions. Which symbols are random is settled later."""

from collections.abc import Callable, Sequence

from symeig.core.counts import is_dimension
from symeig.core.formulas import conjunction
from symeig.core.term import ONE, Formula, Term
from symeig.operators.gaussians.meaning import chi_squared, gaussian, gaussian_density, gaussian_divergence
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.meaning import covariance, expectation, independent, variance
from symeig.read.errors import Unread
from symeig.read.meaning.calls import declared
from symeig.read.meaning.dependence import moved
from symeig.read.meaning.members import count
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.scripts import scripted
from symeig.read.notation.chance import IID, NORMAL, operator_name
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import Run, letter_of, spelled

_BAR = Node("OP", "|")
_WHOLE_LINE = {("", ""), (r"- \infty", r"\infty"), (r"- \infty", r"+ \infty")}


def _speaks_of(reading: Reading, *stems: str) -> bool:
    return not reading.scope.has_prose or any(word.startswith(stems) for word in reading.scope.sorts.words)


def _parted(items: Sequence[Node], bar: Node = _BAR) -> tuple[list[Node], list[Node]]:
    """The items before a bar, and those after it."""
    for place, item in enumerate(items):
        for k, summand in enumerate(item.parts if item.kind == "sum" else ()):
            if bar in summand.parts[1:-1]:
                at = summand.parts.index(bar)
                before = (*item.parts[:k], summand._replace(parts=summand.parts[:at]))
                after = (Node("product", "", summand.parts[at + 1 :]), *item.parts[k + 1 :])
                return [*items[:place], item._replace(parts=before)], [item._replace(parts=after), *items[place + 1 :]]
    return list(items), []


def _column(reading: Reading, term: Term) -> Term:
    reading.sizes.fit(term.columns, ONE)
    if (term := reading.sizes.settled(term)).columns is not ONE:
        raise Unread(f"symeig reads covariances and distributions of scalars and columns, and `{term}` is neither")
    return term


def _under_one_measure(reading: Reading, script: Run) -> None:
    """Two subscripts may name two distributions, and symeig knows of one."""
    label = spelled(script)
    if "|" in label or (label and reading.scope.notation.setdefault("measure", label) != label):
        raise Unread(f"the mean under `{label}` may be under another distribution than those before it")
    reading.measures.add(label)
    if len(reading.measures) > 1:
        raise Unread("a mean with a subscript and one without may be under different distributions")
    if label:
        reading.doubt("the subscript of a mean may say what is held fixed", is_slight=True)


def _moment(reading: Reading, name: str, script: Run, items: Sequence[Node]) -> Term:
    subjects, conditions = _parted(items)
    if not 0 < len(subjects) <= 1 + (name == "Cov"):
        raise Unread(f"symeig does not read `{name}` of {len(subjects)} arguments")
    if not conditions or script:
        _under_one_measure(reading, script)
    terms, given = ([reading.value(item) for item in part] for part in (subjects, conditions))
    terms = terms if name == "E" else [_column(reading, term) for term in terms]
    terms, given = ([reading.sizes.settled(term) for term in part] for part in (terms, given))
    if not all(meaning.origin in (Origin.DIRECTIVE, Origin.DERIVED) for meaning in reading.used.values()):
        reading.doubt("the text may say more of the distribution", is_slight=True)
    build: Callable[..., Term] = {"E": expectation, "Var": variance, "Cov": covariance}[name]  # type: ignore[assignment]
    return build(*terms, given=given or None)


def _applied_moment(reading: Reading, name: str, factor: Node, rest: Sequence[Node]) -> tuple[Term, int]:
    """𝔼[x]² is the square of a mean. 𝔼(x − μ)², 𝔼(x − μ)(x − μ)ᵀ and 𝔼‖x‖² are means of products."""
    first, raised = rest[0], tuple(script for script in factor.scripts if script.text == "^")
    inside = first.parts[0] if first.is_bracket else first
    is_grouping = first.text == "(" and name == "E" and inside.kind == "sum" and len(inside.parts) > 1
    length = 1 + (is_grouping and len(rest) == 2 and rest[1].text == "(" and len(rest[1].parts[0].parts) > 1)
    is_powered = any(script.inner[0].kind == "NUMBER" for script in first.scripts)
    is_wide = is_grouping and (length > 1 or is_powered) and not _parted(first.items)[1]
    if not first.is_bracket and len(rest) > 1:
        raise Unread(f"it is not clear how far `{factor.text}` reaches")
    if not first.is_bracket or (
        is_wide and not reading.takes_other_way("with the mean of the first bracket alone", is_fair=True)
    ):
        body = Node("sum", "", (Node("product", "", tuple(rest[:length])),))
        return scripted(reading, _moment(reading, name, factor.script("_"), [body]), raised), length + 1
    return scripted(reading, _moment(reading, name, factor.script("_"), first.items), (*raised, *first.scripts)), 2


def _parameters(reading: Reading, x: Term | None, items: Sequence[Node]) -> tuple[Term, Term]:
    """The mean and the covariance of a column."""
    if len(items) != 2:
        raise Unread("a normal distribution takes a mean and a covariance")
    sizes, (mean, spread) = reading.sizes, map(reading.value, items)
    if x is not None:
        mean = sizes.alike(x, mean)[1]
    rows = (mean := _column(reading, mean)).rows
    if spread.op != "zeros" or not spread.is_scalar:
        sizes.fit(spread.rows, rows)
        sizes.fit(spread.columns, rows)
    mean, spread = sizes.settled(mean), sizes.settled(spread)
    is_deviation = (lone := items[1].lone) and letter_of(lone.text) == r"\sigma" and not lone.script("^")
    if spread.is_scalar and is_deviation:
        raise Unread(f"`{spread}` may be the variance or the standard deviation; write its square")
    if spread.is_scalar and not mean.is_scalar and reading.scope.has_prose:
        raise Unread(f"the covariance `{spread}` of a vector is a scalar")
    return mean, spread


def _density(reading: Reading, bracket: Node) -> Term:
    point, parameters = _parted(bracket.items) if len(bracket.items) == 2 else (bracket.items[:1], bracket.items[1:])
    if len(point) != 1:
        raise Unread("a normal density takes a point, a mean and a covariance")
    x = _column(reading, reading.value(point[0]))
    mean, spread = _parameters(reading, x, parameters)
    return scripted(reading, gaussian_density(reading.sizes.settled(x), mean, spread), bracket.scripts)


def _normal(tree: Node) -> Sequence[Node] | None:
    """The parameters in 𝒩(μ, Σ)."""
    is_normal = len(tree.factors) == 2 and tree.factors[0] in NORMAL and tree.factors[1].is_bracket
    return tree.factors[1].items if is_normal and not tree.factors[1].scripts else None


def _divergence(reading: Reading, bracket: Node) -> Term:
    sides = [_normal(side) for part in _parted(bracket.items, Node("OP", r"\|")) for side in part]
    if len(sides) != 2 or not sides[0] or not sides[1]:
        raise Unread("symeig reads the divergence of two normal distributions that are written out")
    one = _parameters(reading, None, sides[0])
    other = _parameters(reading, one[0], sides[1])
    return scripted(reading, gaussian_divergence(*map(reading.sizes.settled, (*one, *other))), bracket.scripts)


def _integral(reading: Reading, sign: Node, rest: Sequence[Node]) -> tuple[Term, int]:
    limits, waiting = (spelled(sign.script("_")), spelled(sign.script("^"))), 1
    is_whole = limits in _WHOLE_LINE or (
        limits[0].startswith(r"\mathbb{R}") and "_" not in limits[0] + limits[1] and "+" not in limits[0]
    )
    if not is_whole or (not limits[0] and not _speaks_of(reading, "densit", "gaussian", "distribution")):
        raise Unread("symeig reads integrals over the whole space only")
    for place, factor in enumerate(rest[:-1]):
        waiting += (factor.text == r"\int") - (
            letter_of(factor.text) == "d" and factor.kind == "NAME" and not factor.scripts
        )
        if not waiting and place:
            x = reading.sizes.settled(reading.value(Node("product", "", (rest[place + 1],))))
            body = reading.value(Node("product", "", tuple(rest[:place])))
            x, body = reading.sizes.settled(x), reading.sizes.settled(body)
            if x.op != "real" or x not in (body := moved(reading, body, [x], sees_all=True)).symbols:
                raise Unread(f"it is not clear how the integrand depends on `{x}`")
            if not limits[0] and reading.scope.has_prose:
                reading.doubt("an integral with no limits was read as over the whole space", is_slight=True)
            return integral(body, x), place + 3
    raise Unread("the integral has no differential at the end of its term")


def of_chance(reading: Reading, factors: Sequence[Node]) -> tuple[Term, int] | None:
    """The value with which the factors start, and how many it takes up, if it is written with one of these signs."""
    factor, rest = factors[0], factors[1:]
    if factor.kind == "group":
        if (
            factor.text != r"\langle"
            or len(factor.items) > 1
            or not _speaks_of(reading, "expect", "averag", "mean", "random")
        ):
            return None
        if any(node.kind == "OP" and node.text == "|" for node in factor.walk()):  # a bra and a ket
            return None
        raised = tuple(script for script in factor.scripts if script.text == "^")
        return scripted(reading, _moment(reading, "E", factor.script("_"), factor.items), raised), 1
    if factor.text == r"\int":
        return _integral(reading, factor, rest)
    if not rest or not (name := operator_name(factor, rest[0])):
        return None
    if (known := declared(reading, factor)) and (known[0].origin is not Origin.INFERRED or factor.text == "E"):
        return None
    if rest[0].text == "(" and any(call[0].text == factor.text == "E" for call in reading.scope.calls):
        return None
    if factor.text == "E" and rest[0].text == "(" and not _speaks_of(reading, "expectation", "expected", "random"):
        return None
    if name in ("N", "KL"):
        return (_density if name == "N" else _divergence)(reading, rest[0]), 2
    return _applied_moment(reading, name, factor, rest)


def distributed(reading: Reading, left: Node, sign: str, right: Node) -> Formula:
    """x ∼ 𝒩(μ, Σ), or q ∼ χ²ₙ."""
    x = _column(reading, reading.value(left))
    if not all(meaning.origin is Origin.DIRECTIVE for meaning in reading.used.values()):
        reading.doubt("the text may say more of the distribution", is_slight=True)
    head, *rest = right.factors or (Node("none"),)
    if head.text == r"\chi" and spelled(head.script("^")) == "2" and len(rest) == (not head.script("_")):
        with reading.letters_are("size"):
            degrees = reading.value(rest[0]) if rest else count(reading, head.script("_"), "size")
        if not is_dimension(degrees):
            raise Unread(f"`{degrees}` is not known to be a number of degrees of freedom")
        return chi_squared(reading.sizes.scalar(x), degrees)
    if (items := _normal(right)) is None:
        raise Unread("of the distributions, symeig reads the normal and the χ²")
    mean, spread = _parameters(reading, x, items)
    stated = gaussian(x := reading.sizes.settled(x), mean, spread)
    indices = [symbol for symbol in x.symbols if symbol.op == "index"]
    return conjunction([stated, independent(x, over=indices[0])]) if sign == IID and len(indices) == 1 else stated

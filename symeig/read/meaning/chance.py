"""Means, covariances, densities, integrals and distributions. Which symbols are random is settled later."""

from collections.abc import Callable, Sequence

from symeig.core.counts import is_dimension
from symeig.core.formulas import conjunction, eq, for_all, ne, positive_definite, positive_semidefinite
from symeig.core.term import ONE, Formula, Term
from symeig.operators.gaussians.meaning import (
    chi_squared,
    gaussian,
    gaussian_density,
    gaussian_divergence,
    matrix_gaussian_density,
)
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.meaning import covariance, expectation, independent, variance
from symeig.read.errors import Unread
from symeig.read.meaning.calls import declared
from symeig.read.meaning.dependence import is_square, moved
from symeig.read.meaning.independence import members_in
from symeig.read.meaning.members import count
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.scripts import scripted
from symeig.read.meaning.undeclared import inferred
from symeig.read.notation.brackets import split
from symeig.read.notation.chance import IID, NORMAL, PLAIN_LETTERS, operator_name
from symeig.read.notation.names import Name, undeclared_reading
from symeig.read.notation.syntax import Node, parse_script
from symeig.read.notation.tokens import Run, Token, letter_of, spelled

_BAR = Node("OP", "|")
_WHOLE_LINE = {("", ""), (r"- \infty", r"\infty"), (r"- \infty", r"+ \infty")}


def _parted(items: Sequence[Node]) -> tuple[list[Node], list[Node]]:
    """The items before a bar, and those after it."""
    for place, item in enumerate(items):
        for k, summand in enumerate(item.parts if item.kind == "sum" else ()):
            if _BAR in summand.parts[1:-1]:
                at = summand.parts.index(_BAR)
                before = (*item.parts[:k], summand._replace(parts=summand.parts[:at]))
                after = (Node("product", "", summand.parts[at + 1 :]), *item.parts[k + 1 :])
                return [*items[:place], item._replace(parts=before)], [item._replace(parts=after), *items[place + 1 :]]
    return list(items), []


def _column(reading: Reading, term: Term) -> Term:
    reading.sizes.fit(term.columns, ONE)
    if (term := reading.sizes.settled(term)).columns is not ONE:
        raise Unread(f"symeig reads covariances and distributions of scalars and columns, and `{term}` is neither")
    return term


def _variables(script: Run) -> set[str]:
    """The names in a subscript such as x, y or y | x. Of any other, none."""
    parts = split(script, ",", "|")
    are_names = all(len(part) == 1 and part[0].kind == "NAME" for part in parts)
    return {part[0].text for part in parts} if are_names else set()


def _free_names(tree: Node) -> set[str]:
    """Without those that an inner mean is taken over."""
    names: set[str] = set()
    for part in reversed(tree.parts):
        names |= _free_names(part)
        if tree.kind == "product" and part.text == r"\mathbb{E}":
            names -= _variables(split(part.script("_"), "|")[0])
    return names | {tree.text}


def _under_one_measure(reading: Reading, script: Run, subjects: Sequence[Node]) -> None:
    """Two subscripts may name two distributions, and symeig knows of one. Those of x and of y | x are parts of that
    of x, y, so they are one if the mean leaves none of these variables free.
    """
    label, notation = spelled(script), reading.scope.notation
    own, joint = _variables(script), set(notation.get("variables", "").split())
    is_part = bool(own and joint) and (own <= joint or joint <= own)
    fixed = set(notation.get("fixed", "").split()).union(*(_free_names(subject) - own for subject in subjects if own))
    is_other = label and notation.setdefault("measure", label) != label and not is_part
    if is_other or (is_part and fixed & (joint | own) and own != joint) or ("|" in label and not own):
        raise Unread(f"the mean under `{label}` may be under another distribution than those before it")
    if label:
        notation["variables"], notation["fixed"] = " ".join(own | joint), " ".join(fixed)
    reading.measures.add(notation["measure"] if label else "")
    if len(reading.measures) > 1:
        raise Unread("a mean with a subscript and one without may be under different distributions")
    if label:
        reading.doubt("the subscript of a mean may say what is held fixed", is_slight=True)


def _moment(reading: Reading, name: str, script: Run, items: Sequence[Node]) -> Term:
    subjects, conditions = _parted(items)
    if not 0 < len(subjects) <= 1 + (name == "Cov"):
        raise Unread(f"symeig does not read `{name}` of {len(subjects)} arguments")
    if not conditions or script:
        _under_one_measure(reading, script, subjects)
    conditions += [parse_script(each) for part in split(script, "|")[1:] for each in split(part, ",")]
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
    if len(rest) == 2 and operator_name(*rest) == "E":  # 𝔼ₓ𝔼_{y|x}[…]
        length = 2
    elif not first.is_bracket and len(rest) > 1:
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
    mean = _column(reading, mean)
    if spread.op != "zeros" or not spread.is_scalar:
        for axis in (0, 1):
            sizes.fit_sides(spread, axis, mean, 0)
    mean, spread = sizes.settled(mean), sizes.settled(spread)
    is_bare = (lone := items[1].lone) is not None and lone.is_name and not lone.script("^")
    is_called_so = reading.scope.has_prose and reading.speaks_of("deviation", "precision")
    is_deviation = lone and is_bare and (letter_of(lone.text) == r"\sigma" or is_called_so)
    if spread.is_scalar and is_deviation:
        raise Unread(f"`{spread}` may be the variance or the standard deviation; write its square")
    if spread.is_scalar and not mean.is_scalar and reading.scope.has_prose:
        raise Unread(f"the covariance `{spread}` of a vector is a scalar")
    return mean, spread


def _note_spread(reading: Reading, spread: Term, *, is_definite: bool) -> None:
    """Who writes Σ, σ²V or (τP)⁻¹ as a covariance has said what these symbols are, unless they are defined."""
    if spread.op == "inverse":
        return _note_spread(reading, spread.args[0], is_definite=True)
    factors = spread.args if spread.op == "mul" else (spread,)
    free = {m.symbol.name for m in reading.used.values() if m.symbol and m.origin in (Origin.TEXT, Origin.INFERRED)}
    for factor in factors if reading.scope.has_prose and sum(not each.is_scalar for each in factors) < 2 else ():
        symbol = factor.args[0] if is_square(factor) or factor.op == "inverse" else factor
        if symbol.op != "real" or symbol.name not in free or symbol.name in reading.scope.equations:
            continue
        if is_square(factor):
            reading.implied += [symbol > 0 if symbol.name.startswith("sigma") else ne(symbol, 0)] * is_definite
        elif is_definite or symbol is not factor:
            reading.implied.append(symbol > 0 if symbol.is_scalar else positive_definite(symbol))
        elif not symbol.is_scalar:
            reading.implied.append(positive_semidefinite(symbol))
    return None


def _density(reading: Reading, bracket: Node) -> Term:
    point, parameters = _parted(bracket.items) if len(bracket.items) == 2 else (bracket.items[:1], bracket.items[1:])
    if len(point) != 1:
        raise Unread("a normal density takes a point, a mean and a covariance; without one it is read only under `KL`")
    x = _column(reading, reading.value(point[0]))
    mean, spread = _parameters(reading, x, parameters)
    _note_spread(reading, spread, is_definite=True)
    return scripted(reading, gaussian_density(reading.sizes.settled(x), mean, spread), bracket.scripts)


def _matrix_density(reading: Reading, bracket: Node) -> Term:
    """ℳ𝒩(X; M, U, V), with the covariance U of the rows and V of the columns."""
    items = [item for part in _parted(bracket.items) for item in part]
    if len(items) != 4:
        raise Unread("a matrix normal density takes a point, a mean and two covariances")
    sizes, (X, M, U, V) = reading.sizes, map(reading.value, items)
    for spread, side in zip((U, V), sizes.alike(X, M)[0].shape, strict=True):
        sizes.fit(sizes.square(spread).rows, side)
        _note_spread(reading, sizes.settled(spread), is_definite=True)
    reading.doubt("the covariances of a matrix were read as those of its rows and its columns", is_slight=True)
    return scripted(reading, matrix_gaussian_density(*map(sizes.settled, (X, M, U, V))), bracket.scripts)


def _normal(tree: Node) -> Sequence[Node] | None:
    """The parameters in 𝒩(μ, Σ)."""
    is_normal = len(tree.factors) == 2 and tree.factors[0] in NORMAL and tree.factors[1].is_bracket
    return tree.factors[1].items if is_normal and not tree.factors[1].scripts else None


def normal_parameters(tree: Node, arguments: Node | None) -> Sequence[Node] | None:
    """The mean and the covariance in 𝒩(μ, Σ), or in its density at the first of some arguments."""
    items = [item for part in _parted(_normal(tree) or ()) for item in part]
    point = _parted(arguments.items)[0][0].factors if arguments else ()
    if len(items) != 2 and not (len(items) == 3 and point and items[0].factors == point):
        return None
    return None if any(node in point for item in items[-2:] for node in item.walk()) else items[-2:]


def _compared(bracket: Node) -> list[tuple[Node, ...]]:
    """The factors on each side of the ‖ in a divergence."""
    factors = bracket.items[0].factors if len(bracket.items) == 1 else ()
    for bars in ((Node("OP", r"\|"),), (_BAR, _BAR)):
        for at in range(1, len(factors) - len(bars)):
            if factors[at : at + len(bars)] == bars:
                return [factors[:at], factors[at + len(bars) :]]
    return []


def _divergence(reading: Reading, bracket: Node) -> Term:
    written = _compared(bracket)
    trees = (Node("sum", "", (Node("product", "", factors),)) for factors in written)
    sides = [found for tree in trees if (found := _normal(tree) or reading.scope.normals.get(tree.factors))]
    is_named = bool(written) and all(len(side) == 1 and side[0].is_name and not side[0].scripts for side in written)
    if len(sides) != 2 and is_named and reading.scope.has_prose:  # it is then one number
        reading.doubt("nothing is known of the distributions in the divergence")
        meaning = inferred(reading, Name("KL", (Token("LABEL", r" \| ".join(side[0].text for side in written)),)))[0]
        reading.used[meaning.name.key] = meaning
        return scripted(reading, meaning.whole, bracket.scripts)
    if len(sides) != 2:
        raise Unread("symeig reads a divergence only between two normal distributions")
    one = _parameters(reading, None, sides[0])
    other = _parameters(reading, one[0], sides[1])
    return scripted(reading, gaussian_divergence(*map(reading.sizes.settled, (*one, *other))), bracket.scripts)


def _end(reading: Reading, script: Run, infinity: tuple[str, ...]) -> Term | None:
    written = split(script, "=")[-1]
    return None if spelled(written) in infinity else reading.sizes.scalar(reading.value(parse_script(written)))


def _between(reading: Reading, sign: Node, factors: Sequence[Node], variable: Node) -> Term:
    """The variable may be that of an end too, as in ∫₀ᵗ f(t) dt."""
    ends = _end(reading, sign.script("_"), (r"- \infty",)), _end(reading, sign.script("^"), (r"\infty", r"+ \infty"))
    x = reading.sizes.scalar(reading.value(Node("product", "", (variable,))))
    reading.scope.notation["integrated"] = x.name if x.op == "real" else ""
    body = reading.sizes.settled(reading.value(Node("product", "", tuple(factors)))) if factors else ONE
    if x.op != "real" or not x.is_scalar or any(end is not None and not end.is_scalar for end in ends):
        raise Unread("symeig reads an integral between two ends only over one real number")
    body, by = moved(reading, body, [x], sees_all=True), undeclared_reading(variable)[0]
    unsure = (m for m in reading.used.values() if m.origin is not Origin.DIRECTIVE and not m.parameters)
    varying = [m for m in unsure if m.symbol in body.symbols and m.name != by and reading.scope.sorts.is_moving(m.name)]
    if varying or (x not in body.symbols and reading.scope.has_prose and any(s.op == "real" for s in body.symbols)):
        raise Unread(f"it is not clear how the integrand depends on `{x}`")
    return integral(body, x, *(end if end is None else reading.sizes.settled(end) for end in ends))


def _integral(reading: Reading, sign: Node, rest: Sequence[Node]) -> tuple[Term, int]:
    limits, waiting = (spelled(sign.script("_")), spelled(sign.script("^"))), 1
    is_whole = limits in _WHOLE_LINE or (
        limits[0].startswith(r"\mathbb{R}") and "_" not in limits[0] + limits[1] and "+" not in limits[0]
    )
    if not (is_whole or all(limits)) or (not limits[0] and not reading.speaks_of("densit", "gaussian", "distribution")):
        raise Unread("symeig reads integrals over the whole space, or between two ends")
    for place, factor in enumerate(rest[:-1]):
        waiting += (factor.text == r"\int") - (
            letter_of(factor.text) == "d" and factor.kind == "NAME" and not factor.scripts
        )
        if not waiting and not is_whole:
            return _between(reading, sign, rest[:place], rest[place + 1]), place + 3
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


def _is_operator(reading: Reading, letter: Node, bracket: Node) -> bool:
    """Whether a plain E is a mean, or a plain V a variance."""
    scope = reading.scope
    if bracket.text == "(" and any(call[0].text == letter.text for call in scope.calls):
        return False
    if letter.text == "V":
        is_free = scope.has_prose and not letter.scripts and not scope.sorts.is_used(Name("V"), "factor")
        return is_free and reading.speaks_of("variance") and not reading.speaks_of("lyapunov", "value", "volt", "poten")
    return bracket.text != "(" or "distribution" in scope.notation or reading.speaks_of("expect", "random")


def of_chance(reading: Reading, factors: Sequence[Node]) -> tuple[Term, int] | None:
    """The value with which the factors start, and how many it takes up, if it is written with one of these signs."""
    factor, rest = factors[0], factors[1:]
    if factor.kind == "group":
        if (
            factor.text != r"\langle"
            or len(factor.items) > 1
            or not reading.speaks_of("expect", "averag", "mean", "random")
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
    if (known := declared(reading, factor)) and known[0].origin is not Origin.INFERRED:
        return None
    if factor.text in PLAIN_LETTERS and (known or not _is_operator(reading, factor, rest[0])):
        return None
    if name in ("N", "MN", "KL"):
        return {"N": _density, "MN": _matrix_density, "KL": _divergence}[name](reading, rest[0]), 2
    return _applied_moment(reading, name, factor, rest)


def same_distribution(reading: Reading, left: Node, right: Node) -> Formula | None:
    """𝒩(a, A) ∼ 𝒩(b, B), as a chain goes on, says that the parameters are equal. So it does of χ²."""
    one, other = (side.factors for side in (left, right))
    if len(one) != 2 or len(other) != 2 or one[0] != other[0] or not (one[1].is_bracket and other[1].is_bracket):
        return None
    is_known = one[0].text == r"\chi" or (len(one[1].items) == 2 and one[0].text == r"\mathcal{N}")
    if not is_known or len(one[1].items) != len(other[1].items) or any(_parted(s[1].items)[1] for s in (one, other)):
        return None
    pairs = [(reading.value(a), reading.value(b)) for a, b in zip(one[1].items, other[1].items, strict=True)]
    if len(pairs) == 2 and one[0].text != r"\chi":
        reading.sizes.fit(pairs[0][0].rows, reading.sizes.square(pairs[1][0]).rows)
    pairs = [reading.sizes.alike(*pair) for pair in pairs]  # type: ignore[misc]
    equations = [eq(*map(reading.sizes.settled, pair)) for pair in pairs]
    return conjunction([each for each in equations if each.args[0] is not each.args[1]] or equations[:1])


def distributed(reading: Reading, left: Node, sign: str, right: Node) -> Formula:
    """x ∼ 𝒩(μ, Σ), or q ∼ χ²ₙ."""
    if left.kind != "list":
        return _distributed(reading, reading.value(left), sign, right)
    i, terms = members_in(reading, left.parts)
    stated = [_distributed(reading, term, sign, right) for term in terms]
    terms = [*map(reading.sizes.settled, terms)]
    stated += [independent(*terms)] if sign == IID and len(terms) > 1 else []
    whole = conjunction([*map(reading.sizes.settled, stated)])
    return whole if i is None else for_all(reading.sizes.settled(i), whole)


def _distributed(reading: Reading, term: Term, sign: str, right: Node) -> Formula:
    x, reading.scope.notation["distribution"] = _column(reading, term), ""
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
    _note_spread(reading, spread, is_definite=False)
    stated = gaussian(x := reading.sizes.settled(x), mean, spread)
    indices = [symbol for symbol in x.symbols if symbol.op == "index"]
    return conjunction([stated, independent(x, over=indices[0])]) if sign == IID and len(indices) == 1 else stated

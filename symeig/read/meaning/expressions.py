"""From the tree of one side to a term."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby

from symeig.core.building import add, dot, literal, number, sum_over
from symeig.core.errors import LimitExceeded
from symeig.core.limits import MAX_NUMBER_BITS, check_time
from symeig.core.term import ONE, Term
from symeig.notation.tables import FUNCTION_NAMES
from symeig.operators.complex_parts.meaning import conj
from symeig.read.errors import Unread
from symeig.read.evidence.usage import is_bracketed_pair, name_of
from symeig.read.meaning.calls import declared
from symeig.read.meaning.chance import of_chance
from symeig.read.meaning.derivatives import differentiated, operator_of, unslashed
from symeig.read.meaning.entries import broadcast
from symeig.read.meaning.evaluating import between_ends, evaluated
from symeig.read.meaning.fields import unit
from symeig.read.meaning.functions import applied, apply, fenced, listed
from symeig.read.meaning.limits import at_a_point, factorial_of, with_limits_closed
from symeig.read.meaning.matrices import from_formula, matrix_value
from symeig.read.meaning.products import SEPARATORS, joined, quotient
from symeig.read.meaning.rates import differential
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scripts import acts_on_whole, scripted
from symeig.read.meaning.spectra import spectral_value
from symeig.read.meaning.statements import EITHER_SIGN
from symeig.read.meaning.sums import RANGED, is_dots, mentions, over, pattern_of, ranged, summed_letters
from symeig.read.meaning.symbols import name_value
from symeig.read.meaning.undeclared import axis, sized_constant, zero
from symeig.read.notation.names import Name, is_transposition
from symeig.read.notation.syntax import Node, parse_script
from symeig.read.notation.tokens import FUNCTIONS, PRIME, SPACE, Run, Token, letter_of, spelled

MAY_BE_ROUNDED = "its decimals may be rounded"
_SPACE = Node(SPACE.kind, SPACE.text)
_PARTINGS = (_SPACE, Node("OP", "|"), Node("OP", ":"))


def evaluate(reading: Reading, tree: Node) -> Term:
    check_time()
    if tree.kind == "sum":
        return _sum(reading, tree.parts)
    if tree.kind in ("list", "relation"):
        raise Unread("a list or a relation stands where a number or a matrix should")
    return _product(reading, tree.parts if tree.kind == "product" else (tree,))


def _signed(reading: Reading, summand: Node) -> Term:
    term = _product(reading, summand.parts)
    return -term if summand.text else term


def _regrouped(reading: Reading, summands: Sequence[Node]) -> list[Node]:
    """A sum also takes in the later terms that use its index, as in Σᵢ xᵢ + yᵢ."""
    found = list(summands)
    for place in reversed(range(len(found) - 1)):
        letters, factors = summed_letters(found[place]), found[place].parts
        later = (
            [k for k in range(place + 1, len(found)) if any(mentions(found[k], i) for i in letters)] if letters else []
        )
        if later and factors[-1].text != r"\sum" and not any(letter in reading.bound for letter in letters):
            start = max(k for k, factor in enumerate(factors) if factor.text == r"\sum") + 1
            inside = Node("sum", "", (Node("product", "", factors[start:]), *found[place + 1 : later[-1] + 1]))
            found[place : later[-1] + 1] = [
                found[place]._replace(parts=(*factors[:start], Node("group", "(", (inside,))))
            ]
            reading.far_reaching.update(letters)
    return found


def _has_loose_derivative(summands: Sequence[Node]) -> bool:
    """Whether a sum starts like ∇ₓ a + b, where the author may mean ∇ₓ(a + b)."""
    first, *others = summands
    operator = operator_of(first.parts[0])
    has_other = any(operator_of(factor) for summand in others for factor in summand.parts)
    is_of_call = len(first.parts) > 2 and first.parts[1].is_name and first.parts[2].is_bracket
    is_closed = first.parts[-1].is_bracket or (is_of_call and not first.parts[0].script("_"))  # ∇²f(x)d + r
    return bool(operator and not operator.body) and not is_closed and not has_other


def _sum(reading: Reading, summands: Sequence[Node]) -> Term:
    if len(summands) == 1:
        return _signed(reading, summands[0])
    summands = _regrouped(reading, with_limits_closed(summands))
    if _has_loose_derivative(summands):
        reading.doubt("the derivative was read as acting on the first term of the sum alone")
    terms: list[Term] = []
    place = 0
    while place < len(summands):
        if not is_dots(summands[place]):
            terms.append(_signed(reading, summands[place]))
        elif place + 1 < len(summands):
            span, general, covered = pattern_of(reading, summands[:place], summands[place + 1])
            terms[-covered:] = [sum_over(*over(reading, span, partial(_signed, reading, general)))]
            place += 1
        else:
            raise Unread("symeig does not read infinite sums with dots; write `\\sum_{k=0}^\\infty`")
        place += 1
    return add(*reading.sizes.alike(*_with_identity(reading, broadcast(reading, terms))))


def _with_identity(reading: Reading, terms: list[Term]) -> list[Term]:
    """Some write 1 − KH for I − KH."""
    are_matrices = [all(map(reading.sizes.is_wide, reading.sizes.settled(term).shape)) for term in terms]
    if ONE not in terms or not all(
        is_matrix or term is ONE for term, is_matrix in zip(terms, are_matrices, strict=True)
    ):
        return terms
    if not reading.takes_other_way("with 1 as the identity", is_fallback=True, is_fair=True):
        return terms
    return [sized_constant(reading, "I", ()) if term is ONE else term for term in terms]


def _is_of_numbers(fraction: Node) -> bool:
    return all(part.lone and part.lone.kind == "NUMBER" for part in fraction.parts)


def _note_dimensions(reading: Reading, factors: Sequence[Node]) -> None:
    """The d in the (d/2) log 2π of a normal density is a size, unless the letter is taken."""
    scope = reading.scope
    if len(factors) > 2 and factors[0].kind == "FRAC" and scope.has_prose and scope.sorts.has_arrays:
        written = [node.text for factor in factors[1:] for node in factor.walk() if not node.parts]
        for node in factors[0].parts[0].factors if written[1:] == ["2", r"\pi"] else ():
            key = Name(node.text).key
            is_taken = (
                key in scope.meanings or key in reading.introduced or node.text in (*reading.free, *reading.bound)
            )
            if node.kind == "NAME" and not node.scripts and not is_taken:
                scope.size(Name(node.text))


def _product(reading: Reading, factors: Sequence[Node]) -> Term:
    factors = unslashed(reading, [factor for factor in factors if factor != _SPACE])
    if len(factors) == 1 and factors[0].is_plain("0") and not reading.counting:
        return zero(reading)
    _note_dimensions(reading, factors)
    segments: list[list[Term]] = [[]]
    marks: list[str] = []
    place = 0
    while place < len(factors):
        factor, length = factors[place], 1
        if place and factor.kind == factors[place - 1].kind == "NUMBER" and not factors[place - 1].scripts:
            raise Unread(f"the numbers {factors[place - 1].text} and {factor.text} stand side by side")
        if place and factors[place - 1].kind == "NUMBER" and factor.kind == "FRAC" and _is_of_numbers(factor):
            reading.doubt("a mixed number was read as a product")
        if factor.kind == "OP" and factor.text in SEPARATORS and not factor.scripts:
            segments.append([])
            marks.append(factor.text)
        elif factor.kind == "OP" and factor.text == "|":
            term = joined(reading, segments, marks)
            if factor.script("^") and (change := between_ends(reading, term, factor)) is not None:
                term = change
            elif factor.script("^"):
                raise Unread("it is not clear which symbol the ends after `|` are for")
            else:
                term = evaluated(reading, term, factor.script("_"))
            segments, marks = [[term]], []
        elif factors[place + 1 : place + 2] and factors[place + 1][:2] == ("OP", "!"):
            segments[-1].append(scripted(reading, factorial_of(reading, factor), factors[place + 1].scripts))
            length = 2
        else:
            term, length = _factor(reading, factors[place:])
            segments[-1].append(term)
        place += length
    return joined(reading, segments, marks)


def _number(reading: Reading, factor: Node) -> Term:
    if factor.text in ("0", "1") and factor.scripts:
        raised = tuple(script for script in factor.scripts if script.text == "^")
        if factor.script("_") or is_transposition(raised[0].inner) or raised[0].inner == (PRIME,):
            return scripted(reading, sized_constant(reading, factor.text, factor.script("_")), raised)
    if len(factor.text) > MAX_NUMBER_BITS // 4:
        raise LimitExceeded(f"a number has more than {MAX_NUMBER_BITS // 4} digits")
    if len(factor.text.partition(".")[2]) > 1 and (8 * Fraction(factor.text)).denominator > 1:
        reading.doubt(MAY_BE_ROUNDED, is_slight=True)
    return scripted(
        reading, number(int(factor.text) if factor.text.isdecimal() else Fraction(factor.text)), factor.scripts
    )


def _is_iterate(script: Run) -> bool:
    """The (k + 1) of an error e⁽ᵏ⁺¹⁾, but not the (a + b), (−t) or (1/2)t of an exponential."""
    tokens = [token for token in script if not is_transposition((token,))]
    names, texts = [token.text for token in tokens if token.kind == "NAME"], [token.text for token in tokens]
    is_count = texts[:1] == ["("] and texts[-1] == ")" and texts[1] != "-"
    return is_count and len(names) < 2 and set(names) <= {*"ijklmnt", r"\ell", r"\tau"}


def _is_exponential(reading: Reading, factor: Node) -> bool:
    if factor.text not in ("e", r"\mathrm{e}") or len(factor.scripts) != 1 or not (script := factor.script("^")):
        return False
    if is_transposition(script) or script == (PRIME,) or declared(reading, factor):
        return False
    return not _is_iterate(script) or (
        not reading.scope.has_prose and reading.takes_other_way("with e⁽ᵗ⁾ as an exponential", is_fair=True)
    )


def _is_spectral_radius(reading: Reading, factor: Node, rest: Sequence[Node]) -> bool:
    if not factor.is_plain(r"\rho") or not rest or not rest[0].is_bracket or declared(reading, factor):
        return False
    is_call = reading.scope.sorts.is_used(Name(factor.text), "call") or reading.takes_other_way(
        "with `\\rho` as the spectral radius", is_fair=True, is_fallback=True
    )
    return is_call and ONE not in reading.value(rest[0].parts[0]).shape


def _is_differential(reading: Reading, factor: Node, rest: Sequence[Node]) -> bool:
    if not factor.is_plain("d") or not rest or reading.counting or declared(reading, factor):
        return False
    sorts = reading.scope.sorts
    is_number = sorts.is_used(Name("d"), "last") and not sorts.is_used(Name("d"), "differential")
    is_number &= not sorts.speaks_of("differential", "infinitesimal", "stochastic")
    if is_number and rest[0].kind == "NAME" and not (reading.has_differentials or sorts.has_arrays):  # as in c + dp
        return False
    if rest[0].text in FUNCTION_NAMES:  # but the d of d log 2π is a size
        is_constant = any(node.text == r"\pi" for each in rest[1:3] for node in each.walk())
        return FUNCTION_NAMES[rest[0].text].takes == "square" or (reading.has_differentials and not is_constant)
    return rest[0].kind in ("NAME", "MACRO", "group") and axis(reading, Name(rest[0].text)) is None


def _is_function(reading: Reading, factor: Node) -> bool:
    if known := factor.is_name and declared(reading, factor):
        return bool(known[0].parameters)
    name, sorts = name_of(factor), reading.scope.sorts
    is_usual = letter_of(factor.text) in "fgh" and reading.scope.has_prose and reading.speaks_of("function")
    return name is not None and (sorts.is_used(name, "call") or (is_usual and not sorts.is_used(name, "factor")))


def _called(reading: Reading, term: Node, bracket: Node) -> Node:
    """One term of the functions in (αf + g ∘ h)(x), at the argument."""
    *front, last = term.parts
    call = last, bracket
    while front[1:] and front[-1].text == r"\odot" and _is_function(reading, front[-2]):
        reading.doubt("`\\circ` between functions was read as their composition", is_slight=True)
        call, front = (front[-2], Node("group", "(", (Node("sum", "", (Node("product", "", call),)),))), front[:-2]
    if not last.is_name or any(_is_function(reading, factor) for factor in front):
        raise Unread("of functions in a bracket, as in (f + g)(x), symeig reads sums, multiples and compositions")
    return term._replace(parts=(*front, *call))


def _of_functions(reading: Reading, group: Node, bracket: Node) -> Term | None:
    """The value of (f + g)(x), if these are functions."""
    terms = group.parts[0].parts if group.parts[0].kind == "sum" else ()
    are_functions = [_is_function(reading, term.parts[-1]) for term in terms]
    is_argument = all(item.lone and item.lone.kind != "FRAC" for item in bracket.items)
    is_applied = any(are_functions) if is_argument else all(are_functions)
    if not (terms and is_applied) or any(is_transposition(script.inner) for script in group.scripts):
        return None
    if group.scripts:
        raise Unread(f"symeig does not read `{spelled(group.scripts)}` on functions in a bracket")
    if not is_argument and not all(letter_of(term.parts[-1].text) in "fgh" for term in terms):
        return None  # (p + q)(1 − t) is a product, though p(x) is written too
    called = Node("sum", "", tuple(_called(reading, term, bracket.bare) for term in terms))
    return scripted(reading, reading.value(called), bracket.scripts)


def _named(reading: Reading, factors: Sequence[Node]) -> tuple[Term, int]:
    mark = reading.sizes.mark()
    term, scripts, length = name_value(reading, factors)
    if acts_on_whole(reading, factors[0], term, scripts):
        reading.sizes.undo(mark)  # the indices run over other ranges than it seemed
        term, scripts = term.args[0], (scripts[0], Token("SCRIPT", "_", factors[0].script("_")), *scripts[1:])
    return scripted(reading, term, scripts), length


def _factor(reading: Reading, factors: Sequence[Node]) -> tuple[Term, int]:
    """The value of the first factor, and how many factors it takes up with what it acts on."""
    factor, rest = factors[0], factors[1:]
    if operator := operator_of(factor):
        term, length = differentiated(reading, operator, rest)
        return term, length + 1
    if found := of_chance(reading, factors):
        return found
    if factor.text == r"\lim" and rest:
        return at_a_point(reading, factor, Node("product", "", tuple(rest))), len(factors)
    if factor.text in RANGED and (factor.kind == "OP" or factor.scripts) and rest:
        return ranged(reading, factor, rest), len(factors)
    if factor.kind == "WORD" and factor.text in FUNCTIONS and not declared(reading, factor):
        term, length = applied(reading, factor, rest)
        return term, length + 1
    if _is_spectral_radius(reading, factor, rest):
        return applied(reading, Node("WORD", "spr"), rest[:1])[0], 2
    if (value := spectral_value(reading, factors)) is not None:
        return value, 2
    if _is_differential(reading, factor, rest):
        is_squared = any(script.text == "^" and script.inner[0].kind == "NUMBER" for script in rest[0].scripts)
        if not reading.has_differentials or is_squared or (rest[0].is_bracket and len(rest[0].items) > 1):
            raise Unread("symeig does not read this differential; declare `d` with `let` if it is a number")
        term, length = _factor(reading, rest)
        return differential(reading, term), length + 1
    is_euler = factor.is_plain("e") and reading.scope.sorts.is_used(Name("e"), "euler")
    if is_euler and not reading.scope.sorts.is_used(Name("e"), "otherwise") and not declared(reading, factor):
        return apply(reading, "exp", ONE), 1
    if _is_exponential(reading, factor):
        return apply(reading, "exp", reading.value(parse_script(factor.script("^")))), 1
    if imaginary := unit(reading, factor):
        return scripted(reading, imaginary, factor.scripts), 1
    if factor.is_name:
        return _named(reading, factors)
    if factor.is_bracket and rest and rest[0].is_bracket and (value := _of_functions(reading, factor, rest[0])):
        return value, 2
    if factor.text in EITHER_SIGN and reading.sign and not factor.scripts:
        return number(reading.sign * EITHER_SIGN[factor.text]), 1
    if factor.kind == "NUMBER":
        return _number(reading, factor), 1
    if factor.kind == "group" and not factor.is_bracket:
        return fenced(reading, factor), 1
    is_ranged = factor.text == "[" and len(factor.scripts) == 2 and len(factor.items) == 1
    if is_ranged and "integrated" in reading.scope.notation:
        inside = reading.value(factor.parts[0])
        if inside.is_scalar and (change := between_ends(reading, inside, factor)) is not None:
            return change, 1
    if factor.text == "[" and any(token.text == "=" for token in factor.script("_")):
        return from_formula(reading, factor), 1
    return scripted(reading, _compound(reading, factor), factor.scripts), 1


def _spaced(inside: Node) -> list[Node]:
    """The blocks of a row such as [A  B] or [A | B]."""
    runs = groupby(inside.factors, lambda factor: factor in _PARTINGS)
    return [Node("sum", "", (Node("product", "", tuple(run)),)) for is_parting, run in runs if not is_parting]


def _is_commutator(reading: Reading, group: Node) -> bool:
    """Whether [A, B] is AB − BA, and not a row of two blocks."""
    if not is_bracketed_pair(group):
        return False
    is_usual = reading.scope.sorts.has_commutators
    way = "with [A, B] as a row of blocks" if is_usual else "with [A, B] as a commutator"
    if not (is_usual or reading.scope.sorts.has_blocks):
        reading.doubt("`[A, B]` may be a commutator")
    return is_usual != reading.takes_other_way(way, is_fair=True, is_fallback=reading.scope.has_prose)


def _compound(reading: Reading, factor: Node) -> Term:
    match factor.kind:
        case "group" if _is_commutator(reading, factor):
            one, other = reading.sizes.alike(*(reading.sizes.square(reading.value(item)) for item in factor.items))
            return one @ other - other @ one
        case "group" if len(factor.items) > 1 and factor.text != r"\{":
            row = listed(reading, factor.items)
            is_pair = factor.text == "(" and row.op == "block" and row.rows is not ONE
            is_pair = is_pair and len(row.args) == 2 and all(item.columns is ONE for item in row.args)
            if is_pair and reading.takes_other_way("with (x, y) as an inner product", is_fair=True):
                return dot(*row.args)
            if row.rows is not ONE and (factor.text == "(" or row.args[0].columns is row.rows):  # or a commutator
                reading.doubt("a list of vectors was read as the columns of a matrix")
            is_column = row.rows is ONE and reading.takes_other_way(
                "with a list as a column", is_fair=True, is_fallback=True
            )
            return row.T if is_column else row
        case "group" if factor.text == "[" and len(blocks := _spaced(factor.parts[0])) > 1:
            is_row = any(is_dots(block) for block in blocks) or any(f in _PARTINGS[1:] for f in factor.parts[0].factors)
            if is_row or reading.takes_other_way("with the spaced factors as a row of blocks", is_fair=True):
                return listed(reading, blocks)
            return reading.value(factor.parts[0])
        case "group":
            return reading.value(factor.parts[0])
        case "FRAC" if all(part.factors[:1] == (Node("NAME", "D"),) and part.factors[1:] for part in factor.parts):
            raise Unread("symeig does not read the material derivative `D/Dt`")
        case "FRAC":
            value = quotient(reading, *map(reading.value, factor.parts))
            return number(fraction) if factor.text == r"\tfrac" and (fraction := literal(value)) else value
        case "SQRT":
            return apply(reading, "sqrt", reading.value(factor.parts[0]))
        case "matrix":
            return matrix_value(reading, factor)
        case "ACCENT" if factor.text == r"\bar" and (inside := reading.value(factor.parts[0])).is_complex:
            return conj(inside)
        case "ACCENT" if factor.text == r"\bar" and reading.scope.sorts.is_complex:
            return reading.value(factor.parts[0])
    raise Unread(f"symeig does not read `{factor.text}` here")

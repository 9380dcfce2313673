"""The functions and brackets that symeig knows: trace, determinant, exponential, norms and inner products."""

from collections.abc import Sequence
from functools import partial, reduce

from symeig.core import building as make
from symeig.core.symbols import fresh
from symeig.core.term import ONE, Term
from symeig.notation.tables import FUNCTION_NAMES, Function
from symeig.operators.determinants.meaning import det
from symeig.operators.entrywise.meaning import entrywise, hadamard
from symeig.operators.ranges.meaning import maximum, minimum
from symeig.operators.roots.meaning import norm, sqrt
from symeig.read.errors import Unread
from symeig.read.meaning.entries import is_array, is_by_entries, on_entries
from symeig.read.meaning.fields import as_real
from symeig.read.meaning.members import new_index
from symeig.read.meaning.products import SEPARATORS, product
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.scripts import exponent, scripted
from symeig.read.meaning.sizes import is_unknown
from symeig.read.meaning.sums import Range, is_dots, mentions, over, pattern_of
from symeig.read.notation.syntax import Node, parse_script
from symeig.read.notation.tokens import FUNCTIONS, Run, Token, letter_of, spelled

_NORMS: dict[str, int | str] = {"1": 1, r"\infty": "inf", "max": "max"}
_NORMS |= dict.fromkeys(("spectral", "op", "operator"), 2) | dict.fromkeys(("*", "nuc", "kf"), "nuc")


def listed(reading: Reading, items: Sequence[Node]) -> Term:
    """The column vector of scalars, or the row of columns, that a list with or without dots gives."""
    if len(items) > 2 and is_dots(items[-2]):
        span, general, covered = pattern_of(reading, items[:-2], items[-1])
        if covered < len(items) - 2:
            raise Unread("the first items do not follow the pattern of the dots")
        counter, item = over(reading, span, lambda: reading.value(general))
        if reading.sizes.may_be_one(item.rows):
            item = reading.sizes.scalar(item)
        if item.is_scalar:
            return make.from_entries(counter, item).T
        if item.columns is not ONE:
            raise Unread("symeig reads dots only among scalars or among columns")
        row = fresh(new_index("p", item.rows), item.symbols)
        return make.from_entries((row, counter), item[row])
    values = [reading.value(item) for item in items]
    for value in values:
        reading.sizes.fit(value.rows, values[0].rows)
    return make.block([[reading.sizes.settled(value) for value in values]])


def _diag(reading: Reading, term: Term) -> Term:
    if ONE not in term.shape and is_unknown(term.columns):
        term = reading.sizes.square(term)
    if ONE in term.shape:
        guessed = {meaning.symbol.name for meaning in reading.origins(Origin.INFERRED) if meaning.symbol}
        is_guessed = any(symbol.name in guessed for symbol in term.symbols)
        if is_guessed and term.is_scalar and not all(symbol.is_scalar for symbol in term.symbols):
            raise Unread(f"`diag` is a function of a vector, and `{term}` seems to be a number")
        reading.matrices += [term] * is_guessed
        return make.diag(term)
    diagonal = hadamard(term, make.identity(term.rows))
    is_matrix = reading.takes_other_way("with diag(A) as a matrix", is_fair=True)
    return diagonal if is_matrix else diagonal @ make.ones(term.rows)


def _activated(reading: Reading, name: str, term: Term) -> Term:
    """A function that no matrix has but entry by entry, or one of a whole vector."""
    build, takes = FUNCTION_NAMES[name]
    if reading.scope.has_prose and name != "tanh":
        reading.doubt(f"`{name}` was given its usual meaning", is_slight=True)
    if takes == "entries":
        return on_entries(reading, build, term) if is_array(reading, term) else build(reading.sizes.scalar(term))
    if reading.sizes.may_be_one(term.rows):
        reading.sizes.widen(term.rows)
    if term.is_scalar:
        raise Unread(f"`{name}` is a function of a vector, and `{term}` is a number")
    if ONE not in term.shape:
        reading.doubt(f"`{name}` of a matrix may be taken along its rows or its columns")
    return build(reading.sizes.settled(term))


def apply(reading: Reading, name: str, term: Term) -> Term:
    if name in ("max", "min"):
        raise Unread(f"symeig reads `{name}` only over an index, or of scalars")
    if name == "diag":
        return _diag(reading, term)
    build, takes = Function(sqrt, "scalar or square") if name == "sqrt" else FUNCTION_NAMES[name]
    if name in ("Re", "Im") and not term.is_complex and reading.scope.has_prose and not reading.scope.sorts.is_complex:
        raise Unread(f"`{name}` is a part of a complex number, and `{term}` was taken to be real")
    if "scalar" in takes or takes == "entries":
        term = as_real(reading, term)
    if takes in ("entries", "vector"):
        return _activated(reading, name, term)
    if "scalar" in takes and (is_by_entries(reading, name, term) or (takes == "scalar" and is_array(reading, term))):
        return on_entries(reading, build, term)
    if takes == "square":
        for side in filter(is_unknown, term.shape):
            reading.sizes.widen(side)
            reading.matrices += [term] * (name != "tr")  # the trace of a scalar is a common trick
        return build(reading.sizes.square(term))
    if takes not in ("matrix", "any"):
        term = reading.sizes.scalar(term) if takes == "scalar" else reading.sizes.square(term)
        if not term.is_scalar and (takes == "scalar" or term.rows is not term.columns):
            raise Unread(f"symeig does not apply `{name}` entry by entry, and `{term}` is not a scalar")
    if not term.is_scalar and name == "sqrt":
        reading.doubt("`\\sqrt` was read as the root of a matrix, not entry by entry")
    return build(term)


def _over_free_index(reading: Reading, group: Node) -> Term | None:
    """The vector of all the λᵢ in diag(λᵢ)."""
    letters = [i for i in sorted(reading.scope.index_letters) if i not in reading.bound and mentions(group, i)]
    if len(letters) != 1:
        return None
    mark = reading.sizes.mark()
    counter, item = over(reading, Range(letters[0]), lambda: reading.value(group))
    if item.is_scalar:
        return make.from_entries(counter, item)
    reading.sizes.undo(mark)
    reading.open_ranges.pop()
    return None


def _extreme(reading: Reading, name: str, items: Sequence[Node]) -> Term:
    values = [reading.sizes.scalar(reading.value(item)) for item in items]
    if not all(value.is_scalar for value in values):
        raise Unread(f"symeig reads `{name}` only over an index, or of scalars")
    return reduce(maximum if name == "max" else minimum, map(reading.sizes.settled, values))


def _is_numeral(factor: Node) -> bool:
    return not any(part.is_name for part in factor.walk())


def _stated_base(reading: Reading, function: Node) -> Run:
    """The 2 of "all logarithms are to base 2"."""
    bases = [base for base in ("2", "10") if f"(base_{base})" in reading.scope.sorts.file_words]
    if len(bases) != 1 or "ln" in function.text or "natural" in reading.scope.sorts.words:
        return ()
    reading.doubt(f"`\\log` was read as the logarithm to base {bases[0]}")
    return (Token("NUMBER", bases[0]),)


def applied(reading: Reading, function: Node, rest: Sequence[Node]) -> tuple[Term, int]:
    """The value of a function, and how many of the factors after its name are its argument."""
    name = FUNCTIONS[function.text]
    if name == "log" and rest and (base := function.script("_") or _stated_base(reading, function)):
        value, length = applied(reading, function._replace(text="ln", scripts=()), rest)
        divisor = ONE if spelled(base) == "e" else apply(reading, name, reading.value(parse_script(base)))
        return scripted(reading, value / divisor, tuple(s for s in function.scripts if s.text == "^")), length
    if rest and rest[0].is_bracket and spelled(function.script("^")) == r"\odot" and name in FUNCTION_NAMES:
        value = entrywise(partial(apply, reading, name), reading.sizes.settled(reading.value(rest[0].bare)))
        return scripted(reading, value, rest[0].scripts), 1
    if not rest or (function.script("_") and name != "softmax") or spelled(function.script("^")) == "- 1":
        raise Unread(f"symeig does not read this use of `{function.text}`")
    if name == "log" and "ln" not in function.text and any(w in reading.scope.sorts.words for w in ("base", "bits")):
        reading.doubt("`\\log` was read as the natural logarithm")
    elif name == "log" and "ln" not in function.text and len(rest) == 1 and _is_numeral(rest[0]):
        reading.doubt("`\\log` was read as the natural logarithm", is_slight=True)
    first, after = rest[0], function.scripts
    if first.is_bracket and len(first.items) > 1:
        value = _extreme(reading, name, first.items) if name in ("max", "min") else listed(reading, first.items)
        if name not in ("max", "min"):
            if name != "diag" or value.rows is not ONE:
                raise Unread(f"symeig does not read `{function.text}` of several arguments")
            value = make.diag(value)
        return scripted(reading, value, (*after, *first.scripts)), 1
    if name == "diag" and first.is_bracket and (entries := _over_free_index(reading, first.bare)):
        return scripted(reading, make.diag(entries), (*after, *first.scripts)), 1
    if first.is_bracket:
        takes_product = len(rest) > 1 and name == "tr" and bool(first.scripts) and rest[1].kind != "WORD"
        if not takes_product:
            is_ambiguous = name == "tr" or (name in FUNCTION_NAMES and "scalar" in FUNCTION_NAMES[name].takes)
            way = f"with the power inside `{function.text}`"
            is_fair = name == "log" and any(token.text in ("/", r"\frac") for token in first.script("^"))
            if first.scripts and is_ambiguous and reading.takes_other_way(way, is_fair=is_fair):
                return scripted(reading, apply(reading, name, reading.value(first)), after), 1
            value = apply(reading, name, reading.value(first.bare))
            return scripted(reading, value, (*after, *first.scripts)), 1
    length = _bare_argument(rest)
    if (
        length > 1 + (rest[0].kind == "NUMBER")
        and name != "tr"
        and rest[0].kind not in ("WORD", "OP")
        and not (length == 2 and rest[1].is_bracket)
    ):
        reading.doubt(f"it is not clear how far `{function.text}` reaches")
    value = reading.value(Node("product", "", tuple(rest[:length])))
    return scripted(reading, apply(reading, name, value), after), length


def _bare_argument(rest: Sequence[Node]) -> int:
    for place, factor in enumerate(rest[1:], 1):
        if rest[place - 1].text in (r"\sum", r"\prod"):
            break
        if factor == Node("NAME", "d") and rest[place + 1 :]:  # cos t dt
            return place
        follows_function = rest[place - 1].text in FUNCTIONS
        if not follows_function and (
            factor.text in (*FUNCTIONS, *SEPARATORS, r"\sum") or rest[0].kind in ("group", "FRAC")
        ):
            return place
    return len(rest)


def _usual_norm(reading: Reading, kind: str) -> str:
    """The one matrix norm that the section speaks of, or the smooth one under a derivative."""
    words = reading.scope.sorts.words
    is_spectral = any(word in words for word in ("spectral", "induced", "operator", "submultiplicative"))
    if not is_spectral and (reading.is_differentiating or ("frobenius" in words and not kind)):
        reading.doubt("the norm of a matrix was read as the Frobenius norm", is_slight=True)
        return "frobenius"
    is_spectral |= reading.scope.sorts.has_frobenius_norm  # who writes ‖A‖_F means something else by ‖A‖₂
    if kind and (is_spectral or not reading.scope.has_prose):
        reading.doubt("the 2-norm of a matrix was read as the spectral norm", is_slight=True)
        return "spectral"
    return ""


def _matrix_norm(reading: Reading, term: Term, kind: str) -> Term:
    stated = reading.scope.notation.get("matrix norm")
    if kind in ("1", r"\infty") and reading.scope.has_prose:  # some add up all the entries, or take the largest
        if stated != "spectral" and not any(word in reading.scope.sorts.words for word in ("induced", "operator")):
            raise Unread(f"this norm of `{term}` may be induced; `notation matrix norm: spectral` says that it is")
        reading.doubt("a norm of a matrix was read as the induced one", is_slight=True)
    directive = f"notation matrix norm: {'spectral' if kind else 'Frobenius'}"
    kind = (stated or _usual_norm(reading, kind)) if kind in ("", "2") else kind.lower()
    if kind.startswith("f") or kind in _NORMS:
        return norm(term, _NORMS.get(kind))
    raise Unread(f"which norm of the matrix `{term}` is meant is not known; `{directive}` settles it", directive)


def _norm(reading: Reading, term: Term, script: Run) -> Term:
    kind = "".join(letter_of(token.text) for token in script)
    if is_unknown(term.rows):
        reading.sizes.widen(term.rows)
    is_of_vectors = kind in ("", "2", "1", r"\infty") or not (kind.lower().startswith("f") or kind.lower() in _NORMS)
    if reading.sizes.may_be_one(term.columns) and is_of_vectors and "matrix norm" not in reading.scope.notation:
        reading.sizes.fit(term.columns, ONE)
        term = reading.sizes.settled(term)
    if ONE not in term.shape:
        return _matrix_norm(reading, term, kind)
    if not kind and "(any_norm)" in reading.scope.sorts.words:
        raise Unread("the section speaks of norms in general, so this one may not be the Euclidean norm")
    if kind in ("", "2", r"\ell_") or kind.startswith(("F", "fro")):
        return norm(term)
    if kind in ("1", r"\infty"):
        return norm(term, _NORMS[kind])
    if kind == "p" or (kind.isdigit() and int(kind)):
        i, p = (
            fresh(new_index("i", term.rows if term.columns is ONE else term.columns), term.symbols),
            exponent(reading, script),
        )
        return make.named("norm", make.sum_over(i, abs(term[i]) ** p) ** (1 / p), term, p, look=r"\|#1\|_{#2}")
    if script[0].kind != "NUMBER":
        weight = reading.value(parse_script(script))
        if not weight.is_scalar and not is_unknown(weight.rows):
            reading.sizes.fit(term.rows, weight.rows)
            term = reading.sizes.settled(term)
            return make.named("norm", sqrt(term.T @ weight @ term), term, weight, look=r"\|#1\|_{#2}")
    raise Unread(f"symeig does not read the norm with the subscript `{spelled(script)}`")


def _inner(reading: Reading, one: Term, other: Term) -> Term:
    """Physicists conjugate the first argument, and mathematicians the second."""
    if reading.takes_other_way("with the second argument of an inner product conjugated", is_fair=True):
        one, other = other, one
    return one.H @ other if one.columns is ONE else make.trace(one.H @ other)


def fenced(reading: Reading, group: Node) -> Term:
    """The value of ‖x‖, |x| or ⟨x, y⟩, with its scripts."""
    below, raised = group.script("_"), tuple(script for script in group.scripts if script.text == "^")
    if len(group.items) != (2 if group.text == r"\langle" else 1):
        raise Unread("symeig reads angle brackets only as an inner product of two vectors, and bars round one term")
    if group.text in reading.scope.own_brackets and not below:
        raise Unread(f"the text gives `{group.text}` a meaning of its own")
    term = reading.value(group.items[0])
    if group.text == r"\langle":
        term, other = reading.sizes.alike(term, reading.value(group.items[1]))
        if below and letter_of(below[0].text) != "F":
            other = product(reading, [reading.value(parse_script(below)), other])
            reading.doubt("the subscript of an inner product was read as its matrix")
        term, other = reading.sizes.alike(term, other)
        value = _inner(reading, term, other) if term.is_complex or other.is_complex else make.dot(term, other)
    elif group.text == r"\|" or below:
        value = _norm(reading, term, below)
    elif term.is_scalar or (term.columns is ONE and reading.sizes.may_be_one(term.rows)):
        value = abs(reading.sizes.scalar(term))
    elif ONE in term.shape:
        if spelled(group.script("^")) != "2":
            reading.doubt(f"`|{term}|` was read as the length of a vector")
        value = norm(term)
    elif (sorts := reading.scope.sorts).is_entrywise and sorts.speaks_of("absolute") and not sorts.speaks_of("determ"):
        raise Unread(f"`|{term}|` may be the absolute value of each entry")
    elif (term := reading.sizes.square(term)).rows is term.columns:
        value = det(term)
    else:
        raise Unread(f"`|{term}|` is no determinant, since the matrix is not square")
    return scripted(reading, value, raised)

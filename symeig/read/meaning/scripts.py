"""What superscripts and subscripts do to a value: transposes, inverses, powers and entries."""

from symeig.core.building import block, literal, named, power
from symeig.core.counts import constant, integer
from symeig.core.errors import LimitExceeded
from symeig.core.limits import MAX_EXPONENT
from symeig.core.term import ONE, Term
from symeig.operators.entrywise.meaning import hadamard_power
from symeig.operators.pseudoinverses.meaning import pinv
from symeig.operators.ranges.meaning import maximum
from symeig.operators.trigonometry.meaning import PI
from symeig.read.errors import Unread
from symeig.read.meaning.entries import has_powers, on_entries
from symeig.read.meaning.fields import conjugated, is_conjugating
from symeig.read.meaning.members import count, entry
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.sizes import is_unknown
from symeig.read.meaning.undeclared import is_index
from symeig.read.notation.names import Name, is_count, is_transposition, slots
from symeig.read.notation.syntax import Node, parse_script
from symeig.read.notation.tokens import MINUS, PLAIN, PRIME, Run, Token, is_capital, letter_of, spelled

_MINUS_ONE = (MINUS, Token("NUMBER", "1"))
PSEUDOINVERSE = (Token("SIGN", "+"), Token("OP", r"\dagger"))


def _transposed(reading: Reading, term: Term) -> Term:
    if is_unknown(term.rows):
        reading.sizes.widen(term.rows)
    return term.T


def _is_known(reading: Reading, letter: str) -> bool:
    key, scope = Name(letter).key, reading.scope
    return (
        letter in reading.bound or key in scope.meanings or key in scope.size_symbols or letter in scope.habits.limits
    )


def _inverse(reading: Reading, term: Term) -> Term:
    if ONE in (term := reading.sizes.square(term)).shape and not term.is_scalar:
        raise Unread(f"`{term}` is a vector, and symeig does not invert entry by entry")
    return term.I


def exponent(reading: Reading, script: Run) -> Term:
    is_whole = is_count(script) and all(token.text in "ijklmnpqrtNK+-" or token.text.isdigit() for token in script)
    is_whole &= reading.lessons.real.isdisjoint(token.text for token in script)
    with reading.letters_are("natural" if is_whole else ""):
        return reading.sizes.scalar(reading.value(parse_script(script)))


def _is_dimension(reading: Reading, base: Term, script: Run) -> bool:
    """Whether a power is the (2π)^{d/2} of a normal density, whose letters count something unless they are taken."""
    if base.op != "mul" or PI not in base.args or not (reading.scope.has_prose and reading.scope.sorts.has_arrays):
        return False
    names = [token.text for token in script if token.kind == "NAME"]
    taken = reading.scope.meanings.keys() | reading.introduced.keys() | {Name(i).key for i in reading.free}
    is_plain = all(token.kind != "SCRIPT" for token in script) and taken.isdisjoint(Name(name).key for name in names)
    return bool(names) and is_plain


def _power(reading: Reading, term: Term, script: Run) -> Term:
    if has_powers(reading, term):
        return on_entries(reading, lambda t: power(t, exponent(reading, script)), term)
    term = reading.sizes.square(term)
    if ONE in term.shape and not term.is_scalar:
        raise Unread(f"`{term}` is a vector, and symeig does not take powers entry by entry")
    if {token.text for token in script} == {r"\mu", r"\nu"}:
        raise Unread(f"`^{{{spelled(script)}}}` may be the indices of a tensor")
    if _is_dimension(reading, term, script):
        with reading.letters_are("size"):
            raised = reading.value(parse_script(script))
    elif term.is_scalar or not is_count(script):
        raised = exponent(reading, script)
    else:
        raised = (
            count(reading, script, "natural") if any(t.kind == "NAME" for t in script) else exponent(reading, script)
        )
    if not -MAX_EXPONENT <= (literal(raised) or 0) <= MAX_EXPONENT or (
        raised.op == "power" and not raised.symbols and constant(raised) is None
    ):
        raise LimitExceeded(f"the exponent `{spelled(script)}` may be above the limit of {MAX_EXPONENT}")
    if any(token.kind == "NAME" and not _is_known(reading, token.text) for token in script):
        is_plain = any(symbol.name in reading.scope.mentioned for symbol in term.symbols if symbol.op == "real")
        reading.doubt(f"`^{{{spelled(script)}}}` was read as a power", is_slight=is_plain)
    guessed = (
        t.text for t in script if t.text in "pqrt" and not (_is_known(reading, t.text) or is_index(reading, t.text))
    )
    is_negative = term.op in ("neg", "number") and (literal(term) or -1) < 0
    if (
        is_negative
        and not {"integer", "whole", "natural"} & {*reading.scope.sorts.words}
        and (letter := next(guessed, None))
    ):
        raise Unread(f"a power of a negative number needs to know whether `{letter}` is whole; declare it with `let`")
    if literal(raised) == 0:
        reading.doubt("`^0` was read as a power")
    return power(reading.sizes.settled(term), raised)


def marks_pseudoinverse(script: Token) -> bool:
    """⁺ or †, perhaps with a ᵀ beside it."""
    rest = tuple(token for token in script.inner if token not in PSEUDOINVERSE)
    return script.text == "^" and len(rest) == len(script.inner) - 1 and (not rest or is_transposition(rest))


def speaks_of_pseudoinverses(reading: Reading) -> bool:
    return any(word.startswith(("pseudo", "moore", "penrose")) for word in reading.scope.sorts.file_words)


def _pseudoinverse(reading: Reading, term: Term, script: Run) -> Term:
    """The marks also stand for a positive part and for an adjoint, so a text has to say that it means this."""
    is_dagger = PSEUDOINVERSE[1] in script
    if term.is_scalar and not is_dagger and (term.op != "mul" or term.args[0].is_scalar):
        raise Unread(f"`^+` on the scalar `{term}` may be its positive part")
    if is_dagger and reading.scope.has_prose and not speaks_of_pseudoinverses(reading):
        raise Unread(f"the dagger on `{term}` may be a pseudoinverse or an adjoint")
    if reading.scope.has_prose and not speaks_of_pseudoinverses(reading):
        reading.doubt("`^+` was read as a pseudoinverse")
    for side in filter(is_unknown, term.shape):
        reading.sizes.widen(side)
    return pinv(term).T if len(script) > 1 else pinv(term)


def _is_adjoint(reading: Reading, term: Term, mark: Token) -> bool:
    if term.is_complex or mark.kind != "NAME":
        return term.is_complex
    known = reading.scope.meanings.get(Name("H").key)
    return not term.is_scalar and (
        mark.text != "H" or not (known.whole.is_scalar if known else _is_known(reading, "H"))
    )


def _raised(reading: Reading, term: Term, script: Run) -> Term:
    letter = letter_of(script[0].text) if len(script) == 1 else ""
    if script == (PRIME,):
        if term.is_scalar or reading.origins(Origin.INFERRED) or (term.op != "transpose" and _has_function(term)):
            raise Unread(f"the prime on `{term}` may be a derivative or part of a name; declare it with `let`")
        if reading.scope.habits.writes_top:
            reading.doubt(f"the prime on `{term}` was read as a transposition")
        return _transposed(reading, term)
    is_power = script[0].text == "T" and term.is_scalar and (_is_known(reading, "T") or term.op == "number")
    if is_transposition(script) and not is_power:
        return _transposed(reading, term)
    if letter == "t" and not _is_known(reading, "t") and not term.is_scalar and not is_unknown(term.rows):
        if term.rows is not term.columns:  # no power, so this author transposes with a small t
            reading.scope.notation["transpose"] = "t"
        if "transpose" in reading.scope.notation:
            return _transposed(reading, term)
    if (
        is_conjugating(reading, script[-1:])
        and script[:-1] in ((), (MINUS,))
        and _is_adjoint(reading, term, script[-1])
    ):
        return conjugated(reading, _inverse(reading, term) if script[:-1] else term, script[-1])
    if script[0].text == r"\odot" and script[1:]:
        return hadamard_power(reading.sizes.settled(term), exponent(reading, script[1:]))
    if script == _MINUS_ONE:
        return _inverse(reading, term)
    if marks_pseudoinverse(Token("SCRIPT", "^", script)):
        return _pseudoinverse(reading, term, script)
    if len(script) > 1 and script[:-1] in ((MINUS,), _MINUS_ONE) and is_transposition(script[-1:]):
        return _inverse(reading, term).T
    if script[-1] == PRIME:
        return _raised(reading, _raised(reading, term, script[:-1]), (PRIME,))
    if script[0].text == "(" and script[-1].text == ")" and is_count(script[1:-1]) and letter_of(script[1].text) != "T":
        raise Unread(f"`^{{{spelled(script)}}}` is an iterate, but `{term}` is not a declared sequence")
    if len(script) == 1 and script[0].kind in ("OP", "SIGN", "WORD"):
        raise Unread(f"symeig does not read the superscript `{spelled(script)}` on `{term}`")
    return _power(reading, term, script)


def _has_function(term: Term) -> bool:
    return term.op != "real" and any(symbol.op == "function" for symbol in term.symbols)


def _acts_before_entry(reading: Reading, script: Token) -> bool:
    """In Aᵀᵢⱼ and A⁻¹ᵢⱼ the entry is picked last, whichever script is typed first."""
    if script.inner == _MINUS_ONE:
        return not reading.takes_other_way("with the reciprocal of an entry")
    return script.text == "^" and is_transposition(script.inner)


def acts_on_whole(reading: Reading, name: Node, entry: Term, scripts: Run) -> bool:
    """Whether a name that was read as an entry is like Aᵀᵢⱼ, whose superscript is for the matrix."""
    is_entry = entry.op == "part" and entry.is_scalar and ONE not in entry.args[0].shape and is_capital(name.text)
    return is_entry and bool(scripts and name.script("_")) and _acts_before_entry(reading, scripts[0])


def _may_be_basis(reading: Reading, letter: str) -> bool:
    is_size = Name(letter).key in reading.scope.size_symbols or letter in reading.scope.habits.limits
    return is_capital(letter) and not (is_size or is_index(reading, letter))


def _cross_matrix(reading: Reading, vector: Term) -> Term:
    if vector.columns is not ONE or not reading.sizes.fit(vector.rows, integer(3)):
        raise Unread("symeig reads `[v]_\\times` only of a column of three entries")
    v = reading.sizes.settled(vector)
    entries = block([[0, -v[2], v[1]], [v[2], 0, -v[0]], [-v[1], v[0], 0]])
    return named("cross_matrix", entries, v, look=r"[#1]_{\times}")


def scripted(reading: Reading, term: Term, scripts: Run) -> Term:
    """The term after its scripts have acted."""
    if len(scripts) == 2 and scripts[0].text == "_" and ONE not in term.shape:
        is_entry = len(indices := slots(scripts[0].inner, 2)) == 2 and all(map(is_count, indices))
        scripts = scripts[::-1] if is_entry and _acts_before_entry(reading, scripts[1]) else scripts
    for script in scripts:
        term = reading.sizes.settled(term)
        if script.text == "^":
            term = _raised(reading, term, script.inner)
        elif script.inner == PSEUDOINVERSE[:1] and (term := reading.sizes.scalar(term)).is_scalar:
            term = maximum(term, 0)
        elif script.inner == (PLAIN[r"\times"],) and not term.is_scalar:
            term = _cross_matrix(reading, term)
        elif term.is_scalar:
            raise Unread(f"`{term}` is a scalar, and has no entry `{spelled(script.inner)}`")
        elif len(script.inner) == 1 and _may_be_basis(reading, script.inner[0].text):
            raise Unread(f"`_{spelled(script.inner)}` on `{term}` may be a basis or a set, and not a position")
        else:
            term = entry(reading, term, script.inner)
    return term

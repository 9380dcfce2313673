"""What SymPy's assumptions and predicates say, as formulas. One that no formula here can say is refused by name."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from sympy.core.assumptions import StdFactKB
from sympy.core.facts import InconsistentAssumptions

from symeig.core.building import ZERO, node
from symeig.core.definitions import exposed
from symeig.core.errors import Unsupported
from symeig.core.formulas import conjunction, eq, exists, for_all, implies, ne
from symeig.core.symbols import fresh, index, natural
from symeig.core.term import Formula, Term

_KINDS = {
    "size": {"integer": True, "positive": True},
    "natural": {"integer": True, "nonnegative": True},
    "real": {"real": True},
    "complex": {"complex": True},
}


def _rational(x: Term) -> Formula:
    q = fresh(natural("q"), x.symbols)
    return exists(q, node("integer", (q + 1) * x))


def _composite(x: Term) -> Formula:
    a, b = (fresh(natural(name), x.symbols) for name in "ab")
    return exists((a, b), eq(x, (a + 2) * (b + 2)))


def _entries(matrix: Term, say: Callable[[Term, Term, Term], Formula]) -> Formula:
    i, j = (fresh(index(name, side), matrix.symbols) for name, side in zip("ij", matrix.shape, strict=True))
    return for_all((i, j), say(i, j, matrix[i, j]))


def _upper(matrix: Term) -> Formula:
    return _entries(matrix, lambda i, j, entry: implies(i > j, eq(entry, 0)))


def _lower(matrix: Term) -> Formula:
    return _entries(matrix, lambda i, j, entry: implies(i < j, eq(entry, 0)))


def _property(op: str) -> Callable[..., Formula]:
    return lambda *terms: node(op, *terms)


# Each of these also says that the number is real. The stronger ones come first, so that few are stated.
_OF_REALS: dict[str, Callable[[Term], Formula]] = {
    "positive": lambda x: x > 0,
    "negative": lambda x: x < 0,
    "nonnegative": lambda x: x >= 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: ne(x, 0),
    "prime": lambda x: node("integer", x) & (x >= 2) & ~_composite(x),
    "composite": _composite,
    **{name: _property(name) for name in ("integer", "odd", "even")},
    "irrational": lambda x: ~_rational(x),
    "noninteger": lambda x: ~node("integer", x),
    "rational": _rational,
}
# These ask which field a number lies in. Every term is finite.
_OF_NUMBERS: dict[str, Callable[[Term], Formula]] = {
    "imaginary": lambda z: eq(node("re", z), 0) & ne(z, 0),
    "antihermitian": lambda z: eq(node("re", z), 0),
    **dict.fromkeys(("real", "hermitian"), lambda z: eq(node("im", z), 0)),
    **dict.fromkeys(("complex", "finite", "commutative"), lambda z: eq(z, z)),
}
_OF_ANY: dict[str, Callable[..., Formula]] = {
    **{name: _property(name) for name in ("eq", "ne", "le", "lt", "ge", "gt")},
    **{name: _property(name) for name in ("symmetric", "diagonal", "orthogonal", "invertible", "positive_definite")},
    "unitary": _property("unitary"),
    "complex_elements": lambda a: eq(a, a),
    "is_true": lambda formula: formula,
    "zero": lambda a: eq(a, ZERO),
    "fullrank": _property("full_rank"),
    "singular": lambda a: exposed(node("invertible", a)).args[0],
    "normal": lambda a: eq((a.H if a.is_complex else a.T) @ a, a @ (a.H if a.is_complex else a.T)),
    "square": lambda a: eq(a.rows, a.columns),
    "upper_triangular": _upper,
    "lower_triangular": _lower,
    "triangular": lambda a: _upper(a) | _lower(a),
    "real_elements": lambda a: eq(node("im", a), 0),
    "integer_elements": lambda a: _entries(a, lambda _, __, entry: node("integer", entry)),
}
# The `extended_` ones are missing, as SymPy derives the plain ones from them once a symbol is known to be finite.
_ASSUMPTIONS = ("zero", *_OF_REALS, *_OF_NUMBERS, "transcendental", "algebraic", "polar")
_EXTENDED = [f"extended_{name}" for name in ("real", "positive", "negative", "nonnegative", "nonpositive", "nonzero")]


def complex_matrices(e: Any) -> list[Any]:
    """A matrix symbol is real, unless it occurs in a predicate that is meant for complex matrices."""
    is_meant = str(e.function.name) in ("hermitian", "antihermitian", "unitary", "complex_elements")
    return [symbol for symbol in e.free_symbols if symbol.is_Matrix] if is_meant else []


def is_about_field(name: str) -> bool:
    return name.removeprefix("extended_").removesuffix("_elements") in _OF_NUMBERS


def predicate(name: str, *terms: Term) -> Formula:
    """What `Q.name` says of the terms."""
    if name in _OF_ANY:
        return _OF_ANY[name](*terms)
    plain, x = name.removeprefix("extended_"), terms[0]
    if name in ("hermitian", "antihermitian") and not x.is_scalar:
        return node("hermitian", x) if name == "hermitian" else eq(x.H, -x)
    if plain in _OF_NUMBERS and x.is_scalar:
        return _OF_NUMBERS[plain](x)
    if plain in _OF_REALS and x.is_scalar:
        return (
            conjunction([eq(node("im", x), 0), _OF_REALS[plain](node("re", x))])
            if x.is_complex
            else _OF_REALS[plain](x)
        )
    name = "algebraic` or `transcendental" if name in ("algebraic", "transcendental") else name  # each denies the other
    raise Unsupported(f"SymPy's `{name}`, said of `{x}`, is not supported")


@cache
def _beyond(kind: str, facts: tuple[tuple[str, bool], ...]) -> list[tuple[str, bool]]:
    """A few facts from which, with the kind, all follow. Raises if nothing of the kind meets them."""
    whole, known, found = StdFactKB(_KINDS[kind]), StdFactKB(_KINDS[kind]), []
    whole.deduce_all_facts(facts)
    for value in (True, False):
        for name in _ASSUMPTIONS:
            if whole.get(name) is value and known.get(name) is None and (name, value) != ("polar", False):
                known.deduce_all_facts({name: value})
                found.append((name, value))
    return found


@lru_cache(maxsize=1024)
def _facts(e: Any) -> tuple[tuple[str, bool], ...]:
    return tuple((name, x) for name in (*_ASSUMPTIONS, *_EXTENDED) if (x := getattr(e, f"is_{name}")) is not None)


@lru_cache(maxsize=1024)
def is_complex(e: Any) -> bool:
    """A symbol is real, unless it is declared complex or its assumptions point off the real line."""
    with suppress(InconsistentAssumptions):
        _beyond("real", _facts(e))
        return bool((e.is_complex or e.is_antihermitian) and not (e.is_extended_real or e.is_hermitian))
    return True


def assumed(e: Any, term: Term) -> list[Formula]:
    """What the assumptions on a symbol or a call say, beyond what the kind of its term does."""
    kind = {"size": "size", "natural": "natural", "index": "natural"}.get(term.op, "real")
    kind, facts = "complex" if term.is_complex else kind, _facts(e)
    try:
        found = _beyond(kind, facts)
    except InconsistentAssumptions:
        usual = StdFactKB(_KINDS[kind])
        clashes = [f"{name}={x}" for name, x in facts if usual.get(name) is (not x)] or ["its assumptions"]
        role = {"size": "a size", "natural": "an index"}.get(kind, f"a finite {kind} number")
        cause = "infinite=True" if e.is_infinite else ", ".join(clashes)
        raise Unsupported(f"`{e}` is read as {role}, which does not go with {cause}") from None
    return [
        predicate(name, term) if x else ne(term, 0) if name == "zero" else ~predicate(name, term) for name, x in found
    ]

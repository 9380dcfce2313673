"""Which arguments each operator takes. No term is built without passing here.

Each operator is total, so that the kernel needs no side conditions to compare terms: where the usual
value does not exist (1/0, the inverse of a singular matrix, log -1, an entry out of range) it is zero.
`existence` lists the places where a formula relies on the usual value. Positions count from 0.
"""

from collections.abc import Callable, Hashable
from inspect import CO_VARARGS
from typing import Any, Literal, NamedTuple

from symeig.core.errors import ShapeError, Unsupported
from symeig.core.tables import Table
from symeig.core.term import BINDERS, Term

RELATIONS = frozenset({"eq", "ne", "le", "lt", "ge", "gt"})
CONNECTIVES = frozenset({"not", "and", "or", "implies", "iff"})
EVERY = slice(None)


class Signature(NamedTuple):
    shape: Callable[..., object]  # from the arguments, after the term's data if `has_data`; raises if they do not fit
    is_formula: bool = False
    has_data: bool = False
    linear: slice | None = None  # the arguments in which, taken together, it is linear over the reals
    is_product: bool = False  # linear in each argument by itself
    is_shorthand: bool = False  # it exists, and can be differentiated, where its definition does
    is_positive: bool = False  # at every argument, so that a quotient by it always exists
    is_global: bool = False  # a property of its body at every value of its variable, where it exists or not
    # Whether it refuses complex arguments, keeps their being complex, makes complex of real, or gives real values.
    complex: Literal["refuses", "keeps", "makes", "drops"] = "refuses"
    is_analytic: bool = False  # its normal form and its derivative hold of complex arguments, and of their conjugates
    keeps_hermitian: bool = False  # of Hermitian arguments it is Hermitian, which for a scalar is real
    real_form: int = 0  # at [Re, −Im; Im, Re] it has this multiple of its value, or the real form of that; 0 if not
    variables: tuple[str, ...] = ("index",)  # the kinds of symbol that a binder ranges over


SIGNATURES = Table[Signature]("meaning")
PROPERTIES = Table[Signature]("meaning")  # the statements about one term


def declare(names: str, shape: Callable[..., object], *, binds: int = 0, **traits: Any) -> None:
    """New operators. `traits` are the other fields of their `Signature`."""
    SIGNATURES.of(names)(Signature(shape, **traits))
    if binds:
        BINDERS.of(names)(binds)


def declare_property(name: str, check: Callable[[Term], object] = lambda _: None, **traits: Any) -> None:
    declare(name, check, is_formula=True, **traits)
    PROPERTIES.add(**{name: SIGNATURES[name]})


def _check_kinds(op: str, args: tuple[Term, ...], signature: Signature) -> None:
    is_connective, is_quantifier = op in CONNECTIVES, op in ("forall", "exists")
    for place, arg in enumerate(args):
        if type(arg) is not Term:
            raise TypeError(f"{arg!r} is not a term")
        wants_formula = is_connective or (is_quantifier and place == 1)
        if arg.is_formula != wants_formula:
            raise ShapeError(f"`{arg}` is not a {'statement' if wants_formula else 'number or matrix'}")
        if arg.op == "function" and (op, place) != ("apply", 0):
            raise ShapeError(f"the function `{arg.name}` needs its arguments")
        if arg.is_complex and signature.complex in ("refuses", "makes"):
            raise Unsupported(f"`{op}` takes real arguments only, and `{arg}` is complex")
    for variable in args[: BINDERS.get(op, 0)]:
        if variable.op not in (kinds := signature.variables):
            raise ShapeError(f"`{variable}` cannot be the variable of `{op}`, which ranges over {kinds[0]} symbols")


def _takes(rule: Callable[..., object], count: int) -> bool:
    least = rule.__code__.co_argcount
    return count == least or (count > least and bool(rule.__code__.co_flags & CO_VARARGS))


def sort_of(op: str, args: tuple[Term, ...], data: Hashable) -> tuple[Any, bool]:
    """The shape of a new term, or None for a formula, and whether it is complex."""
    if (signature := SIGNATURES.get(op)) is None or not _takes(signature.shape, len(args) + signature.has_data):
        raise ShapeError(f"`{op}` does not take {len(args)} such arguments")
    _check_kinds(op, args, signature)
    shape = signature.shape(data, *args) if signature.has_data else signature.shape(*args)
    if signature.is_formula:
        return None, False
    if signature.complex == "keeps":
        return shape, args[0].is_complex if op == "named" else True in [arg.is_complex for arg in args]
    return shape, signature.complex == "makes"

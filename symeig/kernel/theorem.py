"""Theorems, and the record of rules from which each can be made again."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, NoReturn, ParamSpec, final

from symeig.core.counts import at_most
from symeig.core.errors import SymeigError
from symeig.core.term import ONE, Formula, Term, make

P = ParamSpec("P")


class Rejected(SymeigError):
    """A rule does not apply to what it was given."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


@final
class Theorem:
    """The conclusion is true for all sizes and values at which the hypotheses are."""

    __slots__ = ("arguments", "cited", "conclusion", "hypotheses", "rule")

    conclusion: Formula
    hypotheses: frozenset[Formula]
    cited: frozenset[str]
    rule: str  # with `arguments`, the certificate
    arguments: tuple[Any, ...]

    def __new__(cls) -> Theorem:
        raise TypeError("only the kernel's rules make theorems")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("theorems are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("theorems are immutable")

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(repr, self.hypotheses)))} ⊢ {self.conclusion}"

    def __reduce__(self) -> tuple[Any, ...]:
        return replay, (certificate(self),)


class Inference(NamedTuple):
    """What a rule finds. The theorem assumes whatever its premises do, unless `hypotheses` says otherwise."""

    conclusion: Formula
    hypotheses: Iterable[Formula] | None = None
    mentions: Iterable[Term] = ()  # other terms whose values the inference used
    cites: str | None = None


def range_marker(index: Term) -> Formula:
    """An index over a range that may be empty stays among the hypotheses until it is generalised.

    Without that, `for all k < 0: false` could be specialised to give `false`.
    """
    return make("lt", (index, index.args[0]))


def premises_of(arguments: tuple[Any, ...]) -> list[Theorem]:
    """A rule's arguments are immutable data of the exact types, so nothing can pose as a theorem."""
    premises = []
    for value in arguments:
        if (kind := type(value)) is Theorem:
            premises.append(value)
        elif kind is tuple:
            premises += premises_of(value)
        elif kind is not Term:
            require(kind in (int, str), "a rule takes only theorems and terms")
    return premises


_RULES: dict[str, Callable[..., Theorem]] = {}


def _rule(infer: Callable[P, Inference]) -> Callable[P, Theorem]:
    """Make a rule of inference. It is for this package alone."""

    @wraps(infer)
    def apply(*arguments: P.args, **keywords: P.kwargs) -> Theorem:
        require(not keywords, "a rule takes its arguments by position")
        premises = premises_of(arguments)
        conclusion, stated, mentions, cites = infer(*arguments, **keywords)
        require(conclusion.is_formula, "the conclusion is not a statement")
        hypotheses, cited = set(stated or ()), {cites} if cites else set()
        for premise in premises:
            hypotheses.update(premise.hypotheses if stated is None else ())
            cited |= premise.cited
        for term in (conclusion, *mentions):
            for symbol in term.symbols:
                if symbol.op == "index" and not at_most(ONE, symbol.args[0]):
                    hypotheses.add(range_marker(symbol))
        theorem, put = object.__new__(Theorem), object.__setattr__
        put(theorem, "conclusion", conclusion)
        put(theorem, "hypotheses", frozenset(hypotheses))
        put(theorem, "cited", frozenset(cited))
        put(theorem, "rule", infer.__name__)
        put(theorem, "arguments", arguments)
        return theorem

    _RULES[infer.__name__] = apply
    return apply


Certificate = list[tuple[str, tuple[Any, ...]]]  # rules in order; an argument [k] is the result of the k-th


def certificate(theorem: Theorem) -> Certificate:
    """The proof as plain data."""
    numbers: dict[Theorem, int] = {}
    lines: Certificate = []

    def plain(value: object) -> Any:
        if type(value) is tuple:
            return tuple(map(plain, value))
        return [numbers[value]] if type(value) is Theorem else value

    stack = [theorem]
    while stack:
        if waiting := [premise for premise in premises_of(stack[-1].arguments) if premise not in numbers]:
            stack += waiting
        elif (done := stack.pop()) not in numbers:
            numbers[done] = len(lines)
            lines.append((done.rule, plain(done.arguments)))
    return lines


def replay(lines: Certificate) -> Theorem:
    """Check a certificate from the start, with no search."""
    made: list[Theorem] = []

    def resolved(value: Any) -> Any:
        return tuple(map(resolved, value)) if type(value) is tuple else made[value[0]] if type(value) is list else value

    try:
        for rule, arguments in lines:
            made.append(_RULES[rule](*resolved(arguments)))
        return made[-1]
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Rejected(f"the certificate is damaged: {error!r}") from error

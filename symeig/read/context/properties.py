"""The properties that a directive or the text can give a symbol."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from symeig.core import formulas
from symeig.core.building import identity
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh, index
from symeig.core.symbols import matrix as new_matrix
from symeig.core.term import ONE, Formula, Term
from symeig.operators.complex_parts.meaning import hermitian, unitary
from symeig.operators.convexity.meaning import convex
from symeig.operators.determinants.meaning import det
from symeig.operators.probability.meaning import expectation
from symeig.operators.pseudoinverses.meaning import rank
from symeig.proof.entries import Place
from symeig.read.context.facts import Fact, symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.randomness import CONSTANT, RANDOM
from symeig.read.errors import Unread
from symeig.read.meaning.independence import JOINT, jointly
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.relations import Attempt, attempt, values
from symeig.read.meaning.scope import Origin, Scope
from symeig.read.notation.names import undeclared_reading
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import Run, spelled


def _turned(matrix: Term) -> Term:
    return matrix.H if matrix.is_complex else matrix.T


def _orthonormal(matrix: Term) -> Formula:
    return formulas.eq(_turned(matrix) @ matrix, identity(matrix.columns))


def _zero_where(place: Callable[[Term, Term], Formula], matrix: Term) -> Formula:
    i, j = (fresh(index(letter, side), matrix.symbols) for letter, side in zip("ij", matrix.shape, strict=True))
    return formulas.for_all((i, j), formulas.implies(place(i, j), formulas.eq(matrix[i, j], 0)))


def _diagonal(matrix: Term) -> Formula:
    """The Σ of a singular value decomposition is called diagonal, though it is not square."""
    if matrix.rows is matrix.columns or ONE in matrix.shape:
        return formulas.diagonal(matrix)
    return _zero_where(formulas.ne, matrix)


def _convex(sign: int, call: Term) -> Formula:
    if len(call.args) != 2 or not (call.op == "apply" or (call.op == "named" and call.args[1].op == "real")):
        raise Unread("only a function of one real argument can be said to be convex or concave")
    variable = fresh(new_matrix("z", *call.args[1].shape), call.symbols)
    body = call.args[0](variable) if call.op == "apply" else substitute(call, {call.args[1]: variable})
    return convex(body if sign > 0 else -body, variable)


CURVATURES = {"convex": partial(_convex, 1), "concave": partial(_convex, -1)}
PROPERTIES: dict[str, Callable[[Term], Formula]] = {
    "symmetric": formulas.symmetric,
    "skew symmetric": formulas.skew_symmetric,
    "hermitian": lambda term: hermitian(term) if term.is_complex else formulas.symmetric(term),
    "skew hermitian": lambda term: formulas.eq(_turned(term), -term),
    "unitary": lambda term: unitary(term) if term.is_complex else formulas.orthogonal(term),
    "normal": lambda term: formulas.eq(_turned(term) @ term, term @ _turned(term)),
    "diagonal": _diagonal,
    "lower triangular": partial(_zero_where, lambda i, j: i < j),
    "upper triangular": partial(_zero_where, lambda i, j: i > j),
    "orthogonal": formulas.orthogonal,
    "orthonormal columns": _orthonormal,
    "invertible": lambda term: formulas.ne(term, 0) if term.is_scalar else formulas.invertible(term),
    "idempotent": lambda term: formulas.eq(term @ term, term),
    "orthonormal rows": lambda term: _orthonormal(term.T),
    "involutory": lambda term: formulas.eq(term @ term, identity(term.rows)),
    "positive definite": lambda term: term > 0 if term.is_scalar else formulas.positive_definite(term),
    "positive semidefinite": lambda term: term >= 0 if term.is_scalar else formulas.positive_semidefinite(term),
    "negative semidefinite": lambda term: formulas.positive_semidefinite(-term),
    "negative": lambda term: term < 0 if term.is_scalar else formulas.positive(-term),
    "negative definite": lambda term: formulas.positive_definite(-term),
    "singular": lambda term: formulas.eq(det(term), 0),
    "rank one": lambda term: formulas.eq(rank(term), 1),
    "full rank": formulas.full_rank,
    "full column rank": lambda term: formulas.invertible(_turned(term) @ term),
    "full row rank": lambda term: formulas.invertible(term @ _turned(term)),
    "unit": formulas.unit,
    "nonnegative": lambda term: term >= 0 if term.is_scalar else formulas.nonnegative(term),
    "positive": lambda term: term > 0 if term.is_scalar else formulas.positive(term),
    "zero mean": lambda term: formulas.eq(expectation(term), 0),
    "nonzero": lambda term: formulas.ne(term, 0),
    **CURVATURES,
}
_TRAITS = {"random": RANDOM, **dict.fromkeys(("constant", "fixed", "deterministic"), CONSTANT)}
_SPELLINGS = {"semi definite": "semidefinite", "non ": "non", "nonsingular": "invertible", "antisym": "skew sym"}
_OF_SQUARES: tuple[str, ...] = (
    "symmetric",
    "diagonal",
    "orthogonal",
    "invertible",
    "idempotent",
    "involutory",
    "definite",
)
_OF_SQUARES += ("singular", "normal", "hermitian", "unitary")


def has_property(reading: Reading, term: Term, words: str) -> Formula:
    name = " ".join(words.lower().replace("-", " ").split())
    for spelling, usual in _SPELLINGS.items():
        name = name.replace(spelling, usual)
    if name not in PROPERTIES:
        close = "".join(f"; did you mean `{match}`?" for match in get_close_matches(name, PROPERTIES, 1))
        raise Unread(f"symeig does not know the property `{words.strip()}`{close}")
    return PROPERTIES[name](reading.sizes.square(term) if name.endswith(_OF_SQUARES) else term)


def _called(scope: Scope, tree: Node) -> Node:
    """The name of a function, with the arguments that the text gives it."""
    if not (name := tree.lone) or not name.is_name or (key := undeclared_reading(name)[0].key) in scope.meanings:
        return tree
    bracket = scope.sorts.arguments.get(key) or scope.sorts.calls.get(key)
    return Node("sum", "", (Node("product", "", (name, bracket)),)) if bracket else tree


def read_property(scope: Scope, tokens: Run, words: str) -> tuple[Attempt, list[Term]]:
    """That a term has a property, and the variables for all values of which it has it."""
    variables: list[Term] = []

    def build(reading: Reading) -> Formula:
        if words.strip().lower() in CURVATURES:
            return has_property(reading, reading.sizes.scalar(reading.value(_called(scope, parse(tokens)))), words)
        term = reading.value(parse(tokens))
        meaning, whole = next(iter(reading.used.values()), None), term.args[0] if term.op == "part" else term
        if meaning and whole.op == "apply":  # a function has it at every argument
            variables[:] = [argument for argument in whole.args[1:] if argument in meaning.parameters]
        return has_property(reading, term, words)

    return attempt(scope, build), variables


def state_property(knowledge: Knowledge, tokens: Run, words: str, place: Place, origin: Origin) -> Fact:
    read, variables = read_property(knowledge.scope, tokens, words)
    for key, meaning in read.reading.used.items() if len(tokens) == 1 else ():
        if meaning.whole.is_complex and key in knowledge.scope.meanings:
            knowledge.scope.meanings[key] = replace(meaning, traits=meaning.traits | {words.strip().lower()})
    return knowledge.assume(read, place, rf"{spelled(tokens)} \text{{ is {words.strip()}}}", variables, origin)


def state_properties(knowledge: Knowledge, subjects: Iterable[Run], properties: Sequence[str], place: Place) -> None:
    subjects, said = list(subjects), [words.strip().lower() for words in properties]
    for tokens in (tokens for tokens in subjects if spelled(tokens) != r"\dots"):
        for words, plain in zip(properties, said, strict=True):
            if plain in _TRAITS:
                _give_trait(knowledge, tokens, _TRAITS[plain])
            elif plain and plain not in JOINT:
                state_property(knowledge, tokens, words, place, Origin.DIRECTIVE)
    for words in filter(JOINT.__contains__, said):
        read = attempt(knowledge.scope, partial(jointly, subjects=subjects, words=words))
        knowledge.assume(read, place, rf"{', '.join(map(spelled, subjects))} \text{{ are {words}}}")


def _give_trait(knowledge: Knowledge, tokens: Run, trait: str) -> None:
    meanings, ((term,), reading) = knowledge.scope.meanings, values(knowledge.scope, [parse(tokens)])
    knowledge.keep(reading)
    if len(names := symbol_names(term) - {symbol.name for symbol in term.symbols if symbol.op == "natural"}) != 1:
        raise Unread(f"only a symbol can be declared {trait}, and `{spelled(tokens)}` is none")
    for key, meaning in meanings.items():
        if meaning.symbol and meaning.symbol.name in names:
            meanings[key] = replace(meaning, traits=meaning.traits - {RANDOM, CONSTANT} | {trait, f"declared {trait}"})

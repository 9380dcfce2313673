"""The directives that say what symbols are: `let`, `assume`, `forget` and `notation`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from symeig.proof.steps import Place
from symeig.read.brackets import split
from symeig.read.declaring import new_meaning
from symeig.read.defining import given_relation
from symeig.read.document import Command
from symeig.read.errors import Unread
from symeig.read.knowledge import Knowledge
from symeig.read.layout import chains
from symeig.read.names import Name, index_letters, pattern, readings
from symeig.read.reading import Reading
from symeig.read.relations import attempt, values
from symeig.read.scope import Key, Meaning, Origin, Scope, own_look
from symeig.read.statements import Kind, Statement
from symeig.read.syntax import Node, parse
from symeig.read.tokens import CHECKED, Run, letter_of, spelled
from symeig.terms import formulas
from symeig.terms.counts import is_dimension, total
from symeig.terms.operators import identity
from symeig.terms.symbols import natural
from symeig.terms.term import ONE, Formula, Shape, Term


def _orthonormal(matrix: Term) -> Formula:
    return formulas.eq(matrix.T @ matrix, identity(matrix.columns))


PROPERTIES: dict[str, Callable[[Term], Formula]] = {
    "symmetric": formulas.symmetric,
    "skew symmetric": formulas.skew_symmetric,
    "diagonal": formulas.diagonal,
    "orthogonal": formulas.orthogonal,
    "orthonormal columns": _orthonormal,
    "invertible": lambda term: formulas.ne(term, 0) if term.is_scalar else formulas.invertible(term),
    "idempotent": lambda term: formulas.eq(term @ term, term),
    "positive definite": formulas.positive_definite,
    "positive semidefinite": formulas.positive_semidefinite,
    "negative definite": lambda term: formulas.positive_definite(-term),
    "full rank": formulas.full_rank,
    "full column rank": lambda term: formulas.invertible(term.T @ term),
    "full row rank": lambda term: formulas.invertible(term @ term.T),
    "unit": formulas.unit,
    "nonnegative": lambda term: term >= 0 if term.is_scalar else formulas.nonnegative(term),
    "positive": lambda term: term > 0 if term.is_scalar else formulas.positive(term),
    "nonzero": lambda term: formulas.ne(term, 0),
}
_SPELLINGS = {"semi definite": "semidefinite", "non ": "non", "nonsingular": "invertible", "antisym": "skew sym"}
_OF_SQUARES = ("symmetric", "diagonal", "orthogonal", "invertible", "idempotent", "definite")
_NOTATIONS = {"matrix norm": ("frobenius", "spectral"), "gradient": ("row", "column")}
_SIGNED_SETS = {"++": "positive", ">0": "positive", "+": "nonnegative", r"\ge0": "nonnegative"}


def has_property(reading: Reading, term: Term, words: str) -> Formula:
    name = " ".join(words.lower().replace("-", " ").split())
    for spelling, usual in _SPELLINGS.items():
        name = name.replace(spelling, usual)
    if name not in PROPERTIES:
        close = "".join(f"; did you mean `{match}`?" for match in get_close_matches(name, PROPERTIES, 1))
        raise Unread(f"symeig does not know the property `{words.strip()}`{close}")
    return PROPERTIES[name](reading.sizes.square(term) if name.endswith(_OF_SQUARES) else term)


def state_property(knowledge: Knowledge, tree: Node, words: str, statement: Statement) -> None:
    variables: list[Term] = []

    def build(reading: Reading) -> Formula:
        term = reading.value(tree)
        if tree.factors and (meaning := next(iter(reading.used.values()), None)) and term.op == "apply":
            variables[:] = [argument for argument in term.args[1:] if argument in meaning.parameters]
        return has_property(reading, term, words)

    read = attempt(knowledge.scope, build)
    knowledge.assume(read, replace(statement, text=f"{statement.text} \\text{{ is {words.strip()}}}"), variables)


def _head(tokens: Run) -> tuple[Name, tuple[Node, ...]]:
    """The name that a directive is about, and its arguments."""
    head, *rest = parse(tokens).factors or (Node("none"),)
    if not head.is_name or len(rest) > 1 or (rest and not rest[0].is_bracket) or readings(head)[0][1]:
        raise Unread(f"`{spelled(tokens)}` is not a name")
    return readings(head)[0][0], rest[0].items if rest else ()


def _family(scope: Scope, name: Name) -> tuple[Name, list[Run]]:
    return pattern(name, lambda letter: letter in scope.index_letters or scope.is_natural(letter))


def _shape(knowledge: Knowledge, script: Run) -> Shape:
    scope = knowledge.scope
    for token in script:
        if scope.is_natural(token.text):
            knowledge.forget(Name(token.text).key)
    sides = values(scope, [parse(part) for part in split(script, r"\times", ",")], "size")[0] if script else []
    if len(sides) > 2 or not all(map(is_dimension, sides)):
        raise Unread(f"`{spelled(script)}` is not the size of a vector or a matrix")
    scope.stated_sizes.update(symbol for side in sides for symbol in side.symbols)
    rows, columns, *_ = (*map(total, sides), ONE, ONE)
    return rows, columns


def _set(knowledge: Knowledge, tokens: Run) -> tuple[Shape | None, list[str]]:
    """The shape of the members of a set, or None for whole numbers, and what else the set says of them."""
    field = parse(tokens).lone or Node("none")
    letter, below, above = letter_of(field.text), field.script("_"), field.script("^")
    marks = "".join(token.text for token in below)
    if "".join(token.text for token in above) in _SIGNED_SETS:
        marks, above = "".join(token.text for token in above), ()
    if letter == "N" or (letter == "Z" and marks in _SIGNED_SETS):
        if not above:
            return None, []
    elif letter in ("R", "Re") and (not marks or marks in _SIGNED_SETS):
        return _shape(knowledge, above), [_SIGNED_SETS[marks]] if marks else []
    elif letter == "S" and r"\mathbb" in field.text and above and marks in ("", "+", "++") and len(above) == 1:
        side = _shape(knowledge, above)[0]
        return (side, side), [{"": "symmetric", "+": "positive semidefinite", "++": "positive definite"}[marks]]
    raise Unread(f"symeig reads symbols in ℝ, ℝⁿ, ℝ^(m×n) and ℕ, and not in `{spelled(tokens)}`")


def _put(knowledge: Knowledge, key: Key, meaning: Meaning) -> None:
    old = knowledge.forget(key)
    if old is not None and old is not meaning.symbol:
        knowledge.scope.drop_parts(old)
    knowledge.scope.meanings[key] = meaning


def _declare_natural(knowledge: Knowledge, name: Name, origin: Origin) -> None:
    scope = knowledge.scope
    if name.key in scope.size_symbols or (name.base in scope.habits.limits and name.base not in scope.script_letters):
        knowledge.forget(name.key)
        scope.stated_sizes.add(scope.size(name))
    else:
        symbol = natural(word := scope.identifier(name), look=own_look(name, word))
        _put(knowledge, name.key, Meaning(name, symbol, origin, symbol=symbol))


def _offsets(filling: Sequence[Run]) -> tuple[Run, ...]:
    return tuple(slot[1:] for slot in filling)


def declare(knowledge: Knowledge, subjects: Sequence[Run], members: Run, origin: Origin, place: Place) -> list[Run]:
    """Declare names as members of a set. The text does not overrule a directive. Gives the names that were declared."""
    scope, done = knowledge.scope, []
    heads = [(tokens, *_head(tokens)) for tokens in subjects]
    if origin is Origin.TEXT:
        known = {name: [meaning.origin for meaning, _ in scope.find(name)] for _, name, _ in heads}
        heads = [head for head in heads if Origin.DIRECTIVE not in known[head[1]] and not head[2]]
    shape, properties = _set(knowledge, members) if heads else (None, [])
    for tokens, name, arguments in heads:
        if shape is None:
            _declare_natural(knowledge, name, origin)
            continue
        family, filling = _family(scope, name)
        old = scope.meanings.get(family.key)
        if origin is Origin.TEXT and old and old.symbol and old.symbol.name in scope.equations and not filling:
            if all(scope.sizes.fit(*sides) for sides in zip(old.whole.shape, shape, strict=True)):
                continue  # it only tells the shape of what was just defined
        parameters, reading = values(scope, arguments)
        if any(parameter.op not in ("real", "natural") for parameter in parameters) or len(set(parameters)) < len(
            parameters
        ):
            raise Unread(f"the arguments of `{spelled(tokens)}` must be different symbols")
        for key, guess in reading.guesses.items():  # the t of y(t) needs no declaration
            scope.meanings[key] = replace(guess, origin=origin) if guess.whole.is_scalar else guess
        if old and filling and _offsets(filling) != old.offsets and origin is old.origin:
            if all(
                scope.sizes.fit(*sides)
                for axis, sides in enumerate(zip(old.whole.shape, shape, strict=True))
                if axis not in old.holes
            ):
                done.append(tokens)  # P_{k|k} after P_{k|k-1} is another member of the same family
                continue
        if filling:
            knowledge.forget(name.key)
        meaning = new_meaning(scope, family, filling, shape, origin, parameters, arguments)
        _put(knowledge, family.key, replace(meaning, offsets=_offsets(filling)))
        done.append(tokens)
    for tokens in done:
        for words in properties:
            state_property(knowledge, parse(tokens), words, Statement(Kind.HYPOTHESIS, place, spelled(tokens)))
    return done


def _declare_part(knowledge: Knowledge, tokens: Run, kind: str, of: Run) -> None:
    """`x_i: columns of X`, `w_{ij}: entries of W`, or `\\mathbf{x}: same as x`."""
    scope, (name, arguments) = knowledge.scope, _head(tokens)
    if kind == "same" and not arguments and (lone := parse(of).lone) and lone.is_name:
        if (twin := scope.meanings.get(readings(lone)[0][0].key)) and twin.parameters:
            return _put(knowledge, name.key, replace(twin, name=name, symbol=None))
    (whole, *parameters), reading = values(scope, [parse(of), *arguments])
    if reading.guesses:
        raise Unread(f"`{next(iter(reading.guesses.values())).name.look}` is not declared")
    shared = reading.free
    own = [letter for letter in index_letters(name) if letter not in shared]
    axes = {"col": [1], "row": [0], "sam": []}.get(
        kind[:3], [0, 1] if ONE not in whole.shape else [int(whole.rows is ONE)]
    )
    if len(own) > len(axes):
        own = sorted(own, key=lambda letter: letter not in scope.index_letters)[: len(axes)]
    family, filling = pattern(name, lambda letter: letter in shared or letter in own)
    if len(own) != len(axes) or any(len(slot) > 1 for slot in filling):
        raise Unread(f"`{spelled(tokens)}` needs {len(axes)} index letters to stand for {kind} of `{spelled(of)}`")
    holes = [
        scope.sizes.settled(shared[s[0].text]) if s[0].text in shared else axes[own.index(s[0].text)] for s in filling
    ]
    scope.index_letters.update(own)
    _put(knowledge, family.key, Meaning(family, whole, Origin.DIRECTIVE, tuple(holes), tuple(parameters), arguments))


def _let(knowledge: Knowledge, command: Command) -> None:
    kind, *properties = command.attributes.replace(" and ", ",").split(",")
    names, *members = split(command.subject, r"\in")
    subjects = split(names, ",")
    if command.whole:
        for tokens in subjects:
            _declare_part(knowledge, tokens, kind, command.whole)
    elif len(members) == 1:
        declare(knowledge, subjects, members[0], Origin.DIRECTIVE, command.place)
    elif not kind or members:
        raise Unread(r"`let` takes names and a set, as in `let A, B \in \mathbb{R}^{n \times n}`")
    for words in filter(str.strip, properties if command.whole else [kind, *properties]):
        for tokens in subjects:
            state_property(knowledge, parse(tokens), words, Statement(Kind.HYPOTHESIS, command.place, spelled(tokens)))


def general_variables(scope: Scope, tokens: Run) -> list[Term]:
    """The symbols after `for all`."""
    names = [part for part in split(split(tokens, r"\in")[0], ",") if part]
    found, reading = values(scope, [parse(name) for name in names])
    scope.meanings |= reading.guesses
    return [term for term in found if term.op in ("real", "natural")]


def _assume(knowledge: Knowledge, command: Command) -> None:
    if command.attributes:
        for words in filter(str.strip, re.split(",| and ", command.attributes)):
            for tokens in split(command.subject, ","):
                state_property(
                    knowledge, parse(tokens), words, Statement(Kind.HYPOTHESIS, command.place, spelled(tokens))
                )
        return
    variables = general_variables(knowledge.scope, command.whole)
    found = [chain for chain in chains(command.subject) if chain.signs]
    if not found:
        raise Unread("`assume` takes a relation, or a term and its properties, as in `assume X^T X: invertible`")
    for chain in found:
        for place, sign in enumerate(chain.signs):
            if sign.text not in CHECKED:
                raise Unread(f"symeig cannot assume a relation with `{sign.text}`")
            right = chain.sides[place + 1]
            for left in (*(chain.listed if place == 0 else ()), chain.sides[place]):
                read = given_relation(knowledge, parse(left), sign.text, parse(right))
                statement = Statement(Kind.HYPOTHESIS, command.place, spelled((*left, sign, *right)))
                statement.doubts = list(read.reading.doubts)
                knowledge.assume(read, statement, variables)


def _forget(knowledge: Knowledge, command: Command) -> None:
    for tokens in split(command.subject, ","):
        name = _head(tokens)[0]
        key = name.key if name.key in knowledge.scope.meanings else _family(knowledge.scope, name)[0].key
        if (symbol := knowledge.forget(key)) is not None:
            knowledge.scope.drop_parts(symbol)
            knowledge.scope.release(key)


def _notation(knowledge: Knowledge, command: Command) -> None:
    topic, _, choice = (part.strip() for part in command.attributes.partition(":"))
    if choice not in _NOTATIONS.get(topic, ()):
        known = ", ".join(f"`{name}: {' | '.join(choices)}`" for name, choices in _NOTATIONS.items())
        raise Unread(f"`notation` takes one of {known}")
    knowledge.scope.notation[topic] = choice


_DIRECTIVES = {"let": _let, "assume": _assume, "forget": _forget, "notation": _notation}


def obey(knowledge: Knowledge, command: Command) -> None:
    if command.verb in _DIRECTIVES:
        _DIRECTIVES[command.verb](knowledge, command)
    elif command.verb != "macro":
        verbs = [*_DIRECTIVES, "given", "skip", "off", "on"]
        close = "".join(f"; did you mean `{verb}`?" for verb in get_close_matches(command.verb, verbs, 1))
        raise Unread(f"`{command.text[:40].partition(' ')[0]}` is not a directive{close}")

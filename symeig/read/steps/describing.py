"""Taking in what the prose says of a symbol."""

from contextlib import suppress
from dataclasses import replace

from symeig.core.errors import SymeigError
from symeig.core.term import ONE, Shape, Term
from symeig.read.context.declarations import (
    bounds_of,
    declare_part,
    declare_symbol,
    family_of,
    members_of,
    written_shape,
)
from symeig.read.context.facts import Fact, symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.properties import CURVATURES, PROPERTIES, read_property
from symeig.read.meaning.independence import jointly
from symeig.read.meaning.relations import Attempt, attempt, relation, values
from symeig.read.meaning.scope import Key, Meaning, Origin, Scope
from symeig.read.notation.brackets import flat, paired, split
from symeig.read.notation.names import Name, undeclared_reading
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import Run, letter_of, spelled
from symeig.read.prose.cues import Role
from symeig.read.prose.phrases import Description
from symeig.read.prose.tagging import head
from symeig.read.steps.bridges import bridge

# These give no hypothesis.
UNSTATED = ("restricted", "general", "complex", "unfamiliar", "random", "constant", "foreign", "abstract", "named law")
_OF_MATRICES = ("symm", "diag", "ortho", "idempotent", "involutory", "full", "skew", "hermitian", "unitary")


def set_shape(members: Run) -> str:
    """The sort of the members of a set, as far as its look shows."""
    letter = letter_of(members[0].text) if members else ""
    raised = next((token.inner for token in members[1:3] if token.text == "^"), ())
    if letter in ("(", "[") or (letter in ("R", "C", "N", "Z") and not any(t.kind != "SIGN" for t in raised)):
        return "scalar"
    sides = split(raised, r"\times", ",") if letter in ("R", "C") else []
    is_one = [spelled(side) == "1" for side in sides]
    return {(False,): "vector", (False, True): "vector", (True, False): "row", (False, False): "matrix"}.get(
        tuple(is_one), ""
    )


def _tree(tokens: Run) -> Node:
    return parse(flat(paired(tokens)))


def _orthonormal(scope: Scope, whole: Term) -> Attempt:
    return attempt(scope, lambda _: PROPERTIES["orthonormal columns"](whole))


def _as_meant(scope: Scope, term: Term, words: str) -> str | None:
    """The property that an adjective means of a term. None if it means none that symeig knows of such a term."""
    if words == "zero mean":
        return words
    words = "orthogonal" if words == "orthonormal" else words
    if ONE in term.shape:
        is_fit = not words.startswith(_OF_MATRICES) and not (words == "unit" and term.is_scalar)
        return words if is_fit and (term.is_scalar or "definite" not in words) else None
    if words == "orthogonal" and term.rows is not term.columns and not any(map(scope.sizes.is_wide, term.shape)):
        return "orthonormal columns"
    return words if words.startswith(_OF_MATRICES) or words.endswith(("definite", "invertible", "nonzero")) else None


def readings_of(knowledge: Knowledge, said: Description, *, only_implied: bool = False) -> list[tuple[str, Attempt]]:
    """The hypotheses that a description amounts to, each with its text."""
    scope, subject, found = knowledge.scope, spelled(said.subject), list[tuple[str, Attempt]]()
    for words in (words for words in (said.implied if only_implied else said.properties) if words not in UNSTATED):
        if words in CURVATURES:
            found.append(
                (rf"{subject} \text{{ is {words}}}", read_property(scope, flat(paired(said.subject)), words)[0])
            )
            continue
        with suppress(SymeigError):
            (term,), reading = values(scope, [_tree(said.subject)])
            knowledge.keep(reading)
            is_family = words == "orthonormal" and term.op == "part" and term.columns is ONE and not term.is_scalar
            if said.count and is_family:
                is_family = scope.sizes.fit(term.args[0].columns, written_shape(knowledge, said.count)[0])
            if is_family:
                read = _orthonormal(scope, scope.sizes.settled(term.args[0]))
                found.append((rf"{subject} \text{{ are orthonormal}}", read))
            elif not said.count and symbol_names(term) and (meant := _as_meant(scope, term, words)):
                read = read_property(scope, flat(paired(said.subject)), meant)[0]
                found.append((rf"{subject} \text{{ is {meant}}}", read))
    for left, sign, right in () if only_implied else _relations(said):
        with suppress(SymeigError):
            found.append((f"{spelled(left)} {sign} {spelled(right)}", relation(scope, _tree(left), sign, _tree(right))))
    if said.together and not only_implied:
        subjects, words = said.together
        read = attempt(scope, lambda reading: jointly(reading, subjects, words))
        found.append((rf"{', '.join(map(spelled, subjects))} \text{{ are {words}}}", read))
    return [(text, read) for text, read in found if read.term is not None]


def _relations(said: Description) -> list[tuple[Run, str, Run]]:
    if said.relation:
        return [said.relation]
    if said.equation:
        return [(said.equation[0], "=", said.equation[1])]
    return bounds_of(said.subject, said.members)


def _shape(knowledge: Knowledge, said: Description) -> tuple[Shape | None, Description]:
    """The shape that is written out, and the description with what its set says too."""
    with suppress(SymeigError):
        if said.members and said.shape != "function":
            shape, properties = members_of(knowledge, said.members)
            return shape, replace(said, properties=(*said.properties, *properties))
        if said.size:
            size = said.size[1:-1] if said.size[0].text == "(" and len(paired(said.size)) == 1 else said.size
            rows, columns = written_shape(knowledge, size)
            return (columns, rows) if said.shape == "row" and columns is ONE else (rows, columns), said
    is_unread = said.members and said.shape != "function" and not _relations(said)
    return None, replace(said, properties=(*said.properties, "restricted")) if is_unread else said


def _start_afresh(knowledge: Knowledge, key: Key, said: Description) -> None:
    """What was said of a symbol ends when it is brought in anew, or when something else is supposed of it."""
    meaning, is_general = knowledge.scope.meanings.get(key), "general" in said.properties
    is_whole = is_general or (said.is_fresh and bool(said.members or said.size))
    symbol = meaning.symbol if meaning else None
    name = (
        knowledge.scope.identifier(Name(key[0])) if symbol is None and not any(key[1:]) else getattr(symbol, "name", "")
    )
    for fact in knowledge.facts.about(name) if said.is_fresh or is_general or said.is_another_case else ():
        is_supposed = isinstance(fact.source, Description) and fact.source.is_another_case
        is_over = (said.is_fresh or is_general or is_supposed) and not (fact.unfolds and fact.subject != name)
        if is_over and fact.origin is not Origin.DIRECTIVE and fact.serial < knowledge.sentence_start:
            knowledge.retire(fact)
            if is_supposed and said.properties:  # that was another case, which excuses nothing in this one
                knowledge.retired.pop()
    if is_whole or (said.is_fresh and said.properties):
        knowledge.retired = [fact for fact in knowledge.retired[-200:] if name not in fact.names]
    if meaning and meaning.origin is not Origin.DIRECTIVE and is_whole:
        knowledge.clouds.pop(name, None)
    is_vague = meaning is not None and meaning.origin is Origin.INFERRED and not knowledge.facts.mention(name)
    if said.is_fresh and said.shape and is_vague:
        knowledge.forget(key)


def _end_properties(knowledge: Knowledge, name: Name) -> None:
    meaning = knowledge.scope.meanings.get(name.key)
    for fact in knowledge.facts.about(meaning.symbol.name) if meaning and meaning.symbol else ():
        if fact.is_property and fact.origin is not Origin.DIRECTIVE:
            knowledge.retire(fact)


def _note_other_size(scope: Scope, key: Key, old: Meaning | None) -> None:
    """After a lemma in which a letter has another size, the text may go back to the first."""
    new = scope.meanings.get(key)
    if old and new and old.origin is Origin.TEXT and new.symbol is not old.symbol and ONE not in old.whole.shape:
        scope.meanings[key] = replace(new, traits=new.traits | {"resized"})


def _make_complex(knowledge: Knowledge, key: Key) -> None:
    """A symbol that was only guessed to be real starts again, among complex ones."""
    old = knowledge.scope.meanings.get(key)
    if old is None or old.origin is Origin.INFERRED:
        knowledge.scope.sorts.is_complex = True
        if old and not old.whole.is_complex:
            knowledge.forget(key)


def _tie(knowledge: Knowledge, family: Meaning, said: Description) -> None:
    """Say of a family that is in use already that it is the parts of something."""
    assert said.part
    reading = values(knowledge.scope, [_tree(said.part[1])])[1]
    knowledge.keep(reading)
    for whole in reading.used.values():
        if fact := bridge(knowledge, family, whole, said.place, as_rows=said.part[0] == "rows"):
            knowledge.add(replace(fact, origin=Origin.TEXT))


def describe(knowledge: Knowledge, said: Description) -> list[Fact]:
    """Take in a description. The text does not overrule a directive, but may say more."""
    scope, node = knowledge.scope, head(said.subject)
    name, scripts = undeclared_reading(node) if node else (None, ())
    is_declared = bool(name) and any(meaning.origin is Origin.DIRECTIVE for meaning, _ in scope.find(name or ""))  # type: ignore[arg-type]
    is_call = node is not None and len(_tree(said.subject).factors) > 1
    if said.part:
        with suppress(SymeigError):
            old = scope.meanings.get(family_of(scope, name)[0].key) if name else None
            if old and old.symbol is not None and knowledge.facts.mention(old.symbol.name) and not is_declared:
                _tie(knowledge, old, said)
            elif not is_declared:
                declare_part(knowledge, said.subject, *said.part, Origin.TEXT)
        return []
    if name and said.is_changed:
        _end_properties(knowledge, name)
        return []
    if name and said.is_withdrawn and said.properties:
        _start_afresh(knowledge, family_of(scope, name)[0].key, replace(said, properties=("general",)))
        return []
    if name and not scripts and not said.is_doubtful:
        _start_afresh(knowledge, family_of(scope, name)[0].key, said)
    if name and not (scripts or is_declared or is_call or letter_of(name.base) in ("I", "0", "1")):
        shape, said = _shape(knowledge, said)
        is_complex = "complex" in said.properties and not any(letter_of(t.text) == "R" for t in said.members[:1])
        is_entry = shape == (ONE, ONE) and bool(name.below) and scope.sorts.of(name._replace(below=())).is_array
        if shape and not is_entry and (name.key not in scope.size_symbols or shape != (ONE, ONE)):
            with suppress(SymeigError):
                old = scope.meanings.get(name.key)
                declare_symbol(
                    knowledge, said.subject, shape, Origin.TEXT, said.place, is_fresh=False, is_complex=is_complex
                )
                _note_other_size(scope, name.key, old)
        elif is_complex:
            _make_complex(knowledge, family_of(scope, name)[0].key)
    if is_declared:
        said = replace(said, properties=tuple(p for p in said.properties if p not in said.implied))
    if curvatures := tuple(words for words in said.properties if words in CURVATURES):
        is_unknown = name is not None and not any(meaning.undefined for meaning, _ in scope.find(name))
        if name and is_unknown and not said.is_doubtful and scope.sorts.is_used(name, "call"):
            return _assume(knowledge, replace(said, properties=curvatures))
        said = replace(said, properties=tuple(words for words in said.properties if words not in CURVATURES))
    if is_call or said.shape == "function":
        return []
    _note(knowledge, said)
    if said.is_doubtful:
        knowledge.possible.append(said)
        return []
    return _assume(knowledge, said)


def _assume(knowledge: Knowledge, said: Description) -> list[Fact]:
    scope, facts = knowledge.scope, list[Fact]()
    for text, read in readings_of(knowledge, said):
        if all(
            scope.sizes.settled(fact.formula) is not read.term
            for name in symbol_names(read.result())
            for fact in knowledge.facts.about(name)
        ):
            with suppress(SymeigError):
                facts.append(fact := knowledge.assume(read, said.place, text, origin=Origin.TEXT))
                fact.source, fact.is_passing = said, said.role is Role.IF
    return facts


def _note(knowledge: Knowledge, said: Description) -> None:
    """Keep what a description says that is no hypothesis."""
    if not said.properties:
        return
    with suppress(SymeigError):
        (term,), reading = values(knowledge.scope, [_tree(said.subject)])
        knowledge.keep(reading)
        if "restricted" in said.properties:
            knowledge.cloud(symbol_names(term), said.place)
        for key, meaning in reading.used.items() if head(said.subject) else ():
            meaning = knowledge.scope.meanings[key]
            knowledge.scope.meanings[key] = replace(meaning, traits=meaning.traits | set(said.properties))

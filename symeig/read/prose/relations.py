"""What a sentence says of several symbols together: that they commute, factor a matrix, or are an eigenpair."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from symeig.core.errors import SymeigError
from symeig.read.document import Typesetter
from symeig.read.evidence.usage import is_transposed, name_of
from symeig.read.notation.brackets import paired, split
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import PLAIN, Run, Token, is_capital, letter_of
from symeig.read.prose.sentences import Sentence
from symeig.read.prose.tagging import Word
from symeig.read.prose.vocabulary import find_all
from symeig.read.text.tex import pieces


@cache
def _template(text: str) -> Run:
    return tuple(Typesetter().tokens(pieces(text)))


def equation(template: str, *operands: Run) -> tuple[Run, Run]:
    """The sides of an equation of the vocabulary, with operands for its letters a, b and c."""
    values = {letter: (PLAIN["("], *operand, PLAIN[")"]) for letter, operand in zip("abc", operands, strict=False)}
    left, right = split([part for token in _template(template) for part in values.get(token.text, (token,))], "=")
    return left, right


def factors(sentence: Sentence) -> Iterator[tuple[int, Run, str]]:
    """For "A = UΣVᵀ is the SVD": the place of the formula, each factor, and the properties that it has."""
    for heading, *_ in find_all("factorisations", sentence.words)[:1]:
        properties = [each.strip() for each in heading.split("|")]
        for at, display in sentence.displays.items():
            for chain in (chain for chain in display.chains if len(chain.signs) == 1):
                with suppress(SymeigError):
                    for side in chain.sides:
                        yield from ((at, *each) for each in _by_position(side, properties))


def _by_position(side: Run, properties: Sequence[str]) -> Iterator[tuple[Run, str]]:
    written = parse(side).factors
    names = [name for factor in written if (name := name_of(factor))]
    if len(names) == len(written) == len(properties):
        is_rotated = any(map(is_transposed, written))
        for name, words in dict(zip(names, properties, strict=True)).items():
            if words != "orthogonal" or is_rotated:  # and not QΛQ⁻¹
                yield _template(name.look), words


def covariances(tokens: Sequence[Token]) -> Iterator[Run]:
    """Each capital that is the last argument of a normal distribution."""
    for place in (place for place, token in enumerate(tokens) if token.text == r"\mathcal{N}"):
        with suppress(SymeigError):
            for group in (group for group in paired(tokens[place + 1 :])[:1] if group[0].text == "("):
                *others, last = split(group[1:-1], ",")
                if others and last and is_capital(last[0].text) and letter_of(last[0].text) != "I":
                    yield from [last] * all(token.text == "_" for token in last[1:])


def eigenpair(tags: str, words: Sequence[Word]) -> int | None:
    """Where the matrix stands in "an eigenvector of A", among the words of a sentence, if only one does."""
    found = re.finditer(r"NM?P[DJSN]{0,4}([ME])", tags)
    places = [match.start(1) for match in found if words[match.start()].text.startswith("eigen")]
    is_paired = len(places) < 2 or any(word.text in ("corresponding", "associated", "its", "with") for word in words)
    return places[0] if is_paired and len({words[place].subjects for place in places}) == 1 else None

"""Which sense of a string is meant, where no prose can say. Numbers choose, and the verdict shows the choice."""

import re
from collections.abc import Iterator, Sequence

from symeig.core.building import identity
from symeig.core.errors import ShapeError, Unsupported
from symeig.core.formulas import conjunction, eq, implies
from symeig.core.substitution import substitute
from symeig.core.symbols import size
from symeig.core.term import Formula
from symeig.proof.entries import Place
from symeig.proof.prove import knowing
from symeig.read.context.facts import symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.randomness import Randomness, has_random_parameter, speaks_of_chance
from symeig.read.errors import Unread
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.sizes import Lettering
from symeig.read.notation.tokens import letter_of
from symeig.read.steps.bridges import conventions, named_sizes

_LAYOUT = re.compile("transposed|rows as column")  # a string has to keep to the usual one
_SIZE_LETTERS = ("n", "m", "p", "d", "N", "M")
_OTHER_SENSES = {
    r"\\dagger|†": r"a dagger may be an adjoint, and not a pseudoinverse; write `^H` or `^+`",
    r"[A-Z]\}?\^\{?(\*|\\ast)": "a star may be an adjoint, and not part of a name; write `^H` or `^T`",
    r"\\(bar|overline)\W*[zw]": r"a bar may be a conjugate; declare the number, as `z \in \mathbb{C}`",
    r"[a-z]\W*(\\times|×)\W*[a-z]": r"`\times` may be a cross product; declare the vectors, as `a, b \in \mathbb{R}^3`",
    r"(det|tr|Tr|trace)\b.*\\lambda_\{?[a-z]\}?(?![\w(])": r"nothing says what `λᵢ` is; write `\lambda_i(A)`",
}


def _fails(claim: Formula, *hypotheses: Formula) -> bool:
    instances = knowing(hypotheses).instances
    return not instances.agrees(claim) or bool(instances.refute(claim, thorough=False))


def random_numbers(latex: str) -> list[str]:
    """Capitals are matrices in a string, but not those of Cov(X, Y) = E[XY] − E[X]E[Y]."""
    rest, count = re.subn(r"(\\\w+\{)?(Var|Cov)\}?|\\mathbb\{E\}|\\left|\\right|\\frac|E(?=[(\[\\])", "", latex)
    is_plain = count and re.search("Var|Cov", latex) and not re.search(r"[A-V'\\]", rest)
    return sorted(set(re.findall(r"[W-Z](?![_\d])", rest))) if is_plain else []


def refuse_other_senses(latex: str, claim: Formula, hypotheses: Sequence[Formula]) -> None:
    """With nothing declared, a claim is not called false in one usual sense of its notation."""
    for pattern, why in _OTHER_SENSES.items():
        if re.search(pattern, latex) and not speaks_of_chance(claim) and _fails(claim, *hypotheses):
            raise Unread(f"it fails as read, but {why}")


def as_meant(knowledge: Knowledge, read: Attempt) -> Formula:
    """The usual reading of a claim, unless numbers break it and bear out another that is as fair."""
    usual = read.result()
    if read.reading.is_narrowed:
        raise ShapeError("the shapes fit only if a matrix in a product is a vector")
    fair = [way.formula for way in read.other_ways if way.is_fair and not _LAYOUT.search(way.what)]
    hidden = next((why for why in read.reading.doubts if why.endswith("may hide a sum")), None)
    if not (fair or hidden) or speaks_of_chance(usual):
        return usual
    lettered = Lettering(knowledge.scope.sizes, knowledge.scope.taken)
    given = [lettered(fact.formula) for fact in knowledge.facts if not fact.unfolds]
    meant = next((formula for formula in (usual, *fair) if not _fails(lettered(formula), *given)), None)
    if meant is None and hidden:
        raise Unread(f"it fails as written, but {hidden}; write the sum with `\\sum`")
    return usual if meant is None else meant


def with_conventions(knowledge: Knowledge, claim: Formula, *, is_claimed: bool) -> list[Formula]:
    """The claim and its hypotheses. If it holds only so, x̄ is a mean, eᵢ a unit vector, or the n of cⁿ a size."""
    scope, given = knowledge.scope, [fact.formula for fact in knowledge.facts if not fact.unfolds]

    def lettered(*formulas: Formula, premises: Sequence[Formula] = ()) -> list[Formula]:
        """What the author did not say is a premise of the claim, so that its verdict shows it."""
        letters = Lettering(scope.sizes, scope.taken)
        first, *others = map(letters, formulas)
        return [implies(conjunction(list(map(letters, premises))), first) if premises else first, *others]

    def other_readings() -> Iterator[list[Formula]]:
        for bridges in conventions(knowledge, symbol_names(claim), Place("claim", 1, 1)):
            yield lettered(claim, *given, premises=[fact.formula for fact in bridges])
        for meaning in scope.meanings.values():
            if letter_of(meaning.name.base) == "e" and meaning.holes == (1,) and meaning.origin is Origin.INFERRED:
                mark, columns = scope.sizes.mark(), scope.sizes.square(meaning.whole)
                if columns.rows is columns.columns:
                    yield lettered(claim, *given, premises=[eq(columns, identity(columns.rows))])
                scope.sizes.undo(mark)
        counts = {s: size(s.name) for s in claim.symbols if s.op == "natural" and s.name in _SIZE_LETTERS}
        sized = [substitute(formula, counts) for formula in (claim, *given)]
        for _ in named_sizes(scope.sizes, sized[0]):
            yield lettered(*sized)

    written = lettered(claim, *given)
    for other in other_readings() if is_claimed and not speaks_of_chance(*written) else ():
        if not _fails(*written):
            break
        if knowing(other[1:]).instances.bears_out(other[0]) and not _fails(*other):
            return other
    return written


def with_outcomes(randomness: Randomness, formulas: Sequence[Formula]) -> list[Formula]:
    """With the unsettled symbols random if the claim seems to hold so, and constant if it fails even then."""
    for are_random in (True, False):
        claim, *hypotheses = written = randomness.written(formulas, are_unsettled_random=are_random)
        if any(map(has_random_parameter, written)):
            raise Unread("the parameters of a distribution must be constant")
        if not randomness.unsettled or are_random == (not knowing(hypotheses).instances.refute(claim, thorough=False)):
            return written
    raise Unsupported("{}, which `{}` would settle".format(*randomness.question()))

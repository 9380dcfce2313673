"""The hypotheses and definitions of a claim, as laws."""

from collections.abc import Iterator, Sequence

from symeig.compute.explaining.budget import follows
from symeig.compute.tidying import tidied
from symeig.core.building import delta, multiply
from symeig.core.counts import difference, fits, linear, total
from symeig.core.definitions import unfold
from symeig.core.formulas import eq, symmetric
from symeig.core.outcomes import OUTCOME, is_random
from symeig.core.signatures import PROPERTIES
from symeig.core.substitution import rebuild, substitute
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel.normal_form import Normaliser
from symeig.notation.statements import predicate
from symeig.working.indices import entry, is_one_product
from symeig.working.ring import expansion, transposed
from symeig.working.tables import SYMMETRIC, Law, Outcome, Rank, Rewrite, Setting, called
from symeig.working.words import (
    alike,
    gathered,
    inverted,
    is_inner_product,
    key,
    negated,
    occurrences,
    parts,
    product,
    shown,
    size,
    summands,
    summed,
    tidy,
    word_of,
)


def setting_of(claim: Formula, given: Sequence[Formula], by_entries: bool = False) -> Setting:
    properties = [formula for formula in given if formula.op in PROPERTIES]
    return Setting(claim, given, follows, lambda term: tidied(term, properties), by_entries)


def in_words(formula: Formula) -> str:
    if formula.op in PROPERTIES:
        return f"${formula.args[0].latex()}$ {predicate(formula)}"
    plain = [side.args[0] if side.op == "trace" and side.args[0].is_scalar else side for side in formula.args]
    return f"${(rebuild(formula, tuple(plain)) if formula.op == 'eq' else formula).latex()}$"


def _instances(general: Formula, claim: Formula) -> Iterator[Formula]:
    """A statement for all k, at each k that makes one of its calls or entries one of the claim's."""
    variable, body = general.args

    def arguments(formula: Formula) -> list[Term]:
        calls = (term for term in subterms(formula) if term.op in ("apply", "part"))
        return [arg for call in calls for arg in (call.args[1:] if call.op == "apply" else call.args[1::2])]

    values: dict[Term, None] = {}
    for pattern in arguments(body):
        for argument in arguments(claim) if variable in pattern.symbols else ():
            if pattern is variable:
                values[argument] = None
            elif linear(argument) is not None and linear(pattern) is not None:
                values[difference(total(argument, variable), pattern)] = None
    for value in values:
        if fits(variable, value):
            yield substitute(body, {variable: value})


def _equations(formula: Formula, claim: Formula) -> Iterator[tuple[Formula, Formula]]:
    """Each equation that a hypothesis states, with the statement by which a reason names it."""
    match formula.op, formula.args:
        case "eq", _:
            yield formula, formula
        case "and", conjuncts:
            for conjunct in conjuncts:
                yield from _equations(conjunct, claim)
        case "forall", (variable, body) if variable is OUTCOME:
            yield from _equations(body, claim)
        case "forall", _:
            for instance in _instances(formula, claim):
                yield from _equations(instance, claim)
        case _ if formula.bound and (meaning := unfold(formula)) is not None and meaning.op == "and":
            yield from ((equation, formula) for equation, _ in _equations(meaning, claim))
        case op, (subject,) if op in SYMMETRIC and subject.is_complex and op != "symmetric":
            yield eq(subject.T if op == "diagonal" else subject.H, subject), formula
        case op, (subject,) if op in SYMMETRIC:
            yield eq(subject.T, subject), formula if op == "diagonal" else symmetric(subject)
            yield eq(subject.I.T, subject.I), symmetric(subject)
        case op, (subject,) if op in PROPERTIES and (meaning := unfold(formula)) is not None:
            for equation, _ in _equations(meaning, claim):
                yield equation, equation if op == "orthogonal" else formula
            if op == "orthogonal":
                yield eq(subject.I, subject.T), formula


def _everywhere(term: Term, old: Term, new: Term) -> Term:
    if term is old or term.is_symbol:
        return new if term is old else term
    return rebuild(term, tuple(_everywhere(arg, old, new) for arg in term.args))


def _replacing(old: Term, new: Term) -> Rewrite:
    pattern, needed = word_of(old), old.symbols

    def rewrite(term: Term, _: Setting) -> Iterator[Term]:
        if alike(term, old):
            yield new
        elif term.op == "named" and len(term.args) > 1 and is_random(old) and old in subterms(term):
            yield _everywhere(term, old, shown(new))  # as in Cov(y), where no other law reaches
        elif term.op == "add" == old.op and needed <= term.symbols:
            yield from (put(new) for put in gathered(old.args, term))
        elif old.op in ("mul", "neg") and term.op != "add" and needed <= term.symbols:
            yield from (put(new) for put in occurrences(pattern, term))

    return rewrite


def _weight(term: Term) -> tuple[int, int]:
    """Matrices are harder to be rid of than scalars, and a transpose or an inverse is more than a letter."""
    return sum(not part.is_scalar and part.op not in ("neg", "mul", "identity", "zeros") for part in parts(term)), size(
        term
    )


def _is_number(term: Term) -> bool:
    """Or a multiple of I by one. It occurs in every product, so there is no replacing it."""
    return not (word_of(term).scalars or word_of(term).letters)


def _defines(left: Term, right: Term) -> bool:
    is_name = (
        left.is_symbol or (left.op == "apply" and is_random(left)) or (left.op == "named" and not is_definition(left))
    )
    return is_name and left not in subterms(right) and _weight(right) > _weight(left)


def _both_ways(left: Term, right: Term, reason: str, goal: Term) -> Iterator[Law]:
    defines = _defines(left, right)
    is_wanted = any(next(occurrences(word_of(left), part), None) for part in parts(goal) if part.op == "mul")
    if not defines and (_weight(right), is_wanted) > (_weight(left), False):
        left, right = right, left
    if defines:
        yield Law((), _replacing(left, right), called(reason), Rank.UNFOLD)
    elif not _is_number(left):
        yield from _in_either_form(left, right, reason)
    if not _is_number(right):
        yield Law((), _replacing(right, left), called(reason), Rank.ASIDE)


def _in_either_form(old: Term, new: Term, reason: str) -> Iterator[Law]:
    """A product with a sum in it is also seen where it is multiplied out."""
    spread = summands(expansion(old))

    def factored_first(term: Term, _: Setting) -> Iterator[Outcome]:
        return ((tidy(put(old)), put(new)) for put in gathered(spread, term))

    yield Law((), _replacing(old, new), called(reason), Rank.HYPOTHESIS)
    if len(spread) > 1 and old.op != "add":
        yield Law(("add",), factored_first, called(reason), Rank.HYPOTHESIS, called("factor | multiply out"))


def _cleared(left: Term, right: Term, reason: str) -> Iterator[Law]:
    """From K = XS⁻¹, that KS = X. From m = Σxᵢ/N, that Σxᵢ = Nm."""
    word = word_of(right)
    letters = word.letters
    if len(sums := [factor for factor in (*word.scalars, *letters) if factor.bound]) == 1 and letters in ((), (*sums,)):
        scale = word._replace(scalars=tuple(scalar for scalar in word.scalars if scalar is not sums[0])).scale
        yield from _in_either_form(sums[0], product(inverted(scale), left), reason) if scale is not ONE else ()
    if left.op == "power":  # to clear an inverse from an induction hypothesis would hide a line
        return
    if len(letters) > 1 and letters[0].op == "inverse":
        yield from _in_either_form(product(letters[0].args[0], left), word.with_letters(*letters[1:]), reason)
    if len(letters) > 1 and letters[-1].op == "inverse":
        yield from _in_either_form(product(left, letters[-1].args[0]), word.with_letters(*letters[:-1]), reason)


def _rearranged(left: Term, right: Term, reason: str) -> Iterator[Law]:
    """An equation between sums, solved for each of its terms."""
    terms = summands(expansion(summed((left, negated(right)), left.shape)))
    for term in terms if "add" in {part.op for side in (left, right) for part in parts(side)} else ():
        if not _is_number(term):
            rest = negated(summed((other for other in terms if other is not term), term.shape))
            term, rest = (negated(term), negated(rest)) if term.op == "neg" else (term, rest)
            yield Law((), _replacing(term, rest), called(reason), Rank.ASIDE)


def _by_symmetry(formula: Formula) -> Iterator[Law]:
    """What the symmetry of a symbol says of its entries."""
    (subject,), name = formula.args, called(f"since {in_words(formula)}")
    space = Normaliser(symmetric=[subject])

    def usual(term: Term, setting: Setting) -> Iterator[Term]:
        if subject in term.symbols and is_one_product(term) and (term.op == "sum" or term.args[0] is subject):
            yield setting.usual(term, (subject, frozenset(space.form(term).scalar.items())))

    def off_diagonal(term: Term, _: Setting) -> Iterator[Term]:
        if term.is_scalar and term.args[0] is subject and (i := term.args[1]) is not (j := term.args[3]):
            yield multiply(entry(subject, i, i), delta(i, j))

    yield Law(("sum",), usual, name, Rank.ARRANGE + 6)
    if formula.op == "diagonal":
        yield Law(("part",), off_diagonal, name, Rank.HYPOTHESIS)


def definition_of(name: Term) -> str:
    return f"definition of ${name.latex()}$" if name.name != "∇" else "the gradient by a complex variable"


def is_definition(term: Term) -> bool:
    """A complex symbol is a name too, but nobody wants it unfolded."""
    return term.op == "named" and term.args[0].op != "complex"


def _turned_over(side: Term) -> Term:
    return product(*map(transposed, side.args[::-1])) if is_inner_product(side) else transposed(side)


def laws_of(claim: Formula, setting: Setting) -> Iterator[Law]:
    seen = set()
    for equation, stated in (found for formula in setting.given for found in _equations(formula, claim)):
        sides = [tidy(side) for side in equation.args]
        flipped = [setting.symmetrised(_turned_over(side)) for side in sides]
        is_other = stated is equation and not sides[0].is_scalar
        for (left, right), verb in ((sides, "since"), (flipped, "transposing" if is_other else "since")):
            if (mark := frozenset((key(left), key(right)))) not in seen and len(mark) == 2:
                seen.add(mark)
                reason = f"{verb} {in_words(stated)}"
                yield from _cleared(left, right, reason)
                if verb == "since" or not _defines(*sides):  # a name is replaced first, and transposed after
                    yield from _both_ways(left, right, reason, tidy(claim.args[1]))
                    yield from _rearranged(left, right, reason)
    for formula in setting.given:
        if formula.op in SYMMETRIC and formula.args[0].op == "real":
            yield from _by_symmetry(formula)
    for name in sorted(filter(is_definition, subterms(claim, *setting.given)), key=lambda term: -term.depth):
        yield Law(("named",), _replacing(name, tidy(name.args[0])), called(definition_of(name)), Rank.UNFOLD)
        yield from _cleared(name, tidy(name.args[0]), definition_of(name))

"""What is known of powers, and what they share with the exponential as its series."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from symeig.core.building import ZERO, identity, literal, multiply, zeros
from symeig.core.counts import constant, difference, from_linear, is_natural, linear
from symeig.core.formulas import eq, invertible
from symeig.core.term import ONE, Formula, Term, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import detach
from symeig.search.context import Context
from symeig.search.derived import applied, chained, congruent, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, by_lemma, known
from symeig.search.inverses import nonsingular
from symeig.search.lemmas import PROOFS, lemma
from symeig.search.order import signs
from symeig.search.order.positivity import Sign, Signs
from symeig.search.rewrite.words import common_factor, sum_of_words
from symeig.search.tables import ATOMS, SIGNS, Atoms, Moment, Stage, source, tactic


def through(in_force: EquationSet, argument: Term, around: Callable[[Term], Term], law: Theorem) -> Iterator[Known]:
    """A law around(t) = v, for an argument that equals t."""
    left, right = law.conclusion.args
    if equation := in_force.follows(argument, left.args[0]):
        yield Known(eq(around(argument), right), lambda: chained(congruent(around, equation()), law))


def commuting(in_force: EquationSet, law: Theorem) -> Theorem | None:
    """The conclusion of a law whose premise is an equation that the rules reduce."""
    equation = in_force.follows(*law.conclusion.args[0].args)
    return detach(law, equation()) if equation else None


def _detached(law: Theorem, premise: Callable[[], Theorem]) -> Theorem:
    return detach(law, premise())


def intertwined(in_force: EquationSet, atom: Term, letters: list[Term], others: list[Term]) -> Iterator[Known]:
    """If BC = CD, then f(B)C = Cf(D) for a power or the exponential f."""
    for base in dict.fromkeys((atom.args[0], *in_force.read.transposed(atom.args[:1]))):
        for letter in (letter for letter in letters if letter.rows is base.rows and letter is not atom):
            size = letter.columns
            words = in_force.words(multiply(base, letter)) or []
            options = [other for other in (base, *others) if other.rows is size]
            if not words:
                options.insert(0, zeros(size, size))
            elif (c := in_force.multiple(multiply(base, letter), letter)) is not None:
                options.insert(0, multiply(c, identity(size)))
            elif (found := common_factor(words, letter.shape, True)) and found[0] is letter:
                options.insert(0, sum_of_words(found[1], (size, size)))
            for inner in options:
                if equation := in_force.follows(multiply(base, letter), multiply(letter, inner)):
                    if atom.op == "exp":
                        law = instance("exp_intertwines", 0, A=base, C=letter, D=inner)
                    elif atom.op != "power":
                        law = instance(lemma(f"{atom.op}_intertwines"), A=base, C=letter, D=inner)
                    else:
                        law = instance(lemma("power_intertwines"), A=base, C=letter, D=inner, k=atom.args[1])
                    yield Known(law.conclusion.args[1], partial(_detached, law, equation))
                    break


def _power(base: Term, exponent: Term) -> Term:
    return make("power", (base, exponent))


def _split_exponent(in_force: EquationSet, base: Term, exponent: Term) -> Iterator[Known]:
    form = dict(linear(exponent) or {})
    above = from_linear({symbol: weight for symbol, weight in form.items() if weight > 0})
    below = difference(above, exponent)
    if below is ZERO:
        last = ONE if form.get(ONE) else next(iter(form), ZERO)  # the exponent may come to 0
        if (rest := difference(exponent, last)) is not ZERO:
            yield known(instance("power_of_sum", A=base, k=rest, r=last))
    elif form.get(ONE, 0) > 0 and is_natural(rest := difference(exponent, ONE)):
        yield known(instance("power_of_sum", A=base, k=rest, r=ONE))
    elif is_natural(exponent):
        if not form.get(ONE) and is_natural(rest := difference(exponent, ONE)):
            yield known(instance("power_of_sum", A=base, k=rest, r=ONE))
        yield known(instance("power_of_sum", A=base, k=exponent, r=below))
    elif proof := nonsingular(in_force, base):
        yield known(detach(instance("power_of_difference", A=base, k=above, r=below), proof.theorem))


def _split_base(in_force: EquationSet, base: Term, k: Term) -> Iterator[Known]:
    size, words = base.rows, in_force.words(base)

    def around(term: Term) -> Term:
        return _power(term, k)

    if in_force.follows(base, identity(size)):
        yield from through(in_force, base, around, instance(lemma("power_of_one"), n=size, k=k))
    if k.op == "size" and in_force.follows(base, zeros(*base.shape)):
        yield known(instance("power_of_sum", A=base, k=difference(k, ONE), r=ONE))
    if base.op == "exp":
        yield known(instance(lemma("power_of_exponential"), A=base.args[0], k=k))
    if not base.is_scalar and (entries := in_force.diagonal_of(base)) is not None:
        yield from through(in_force, base, around, instance(lemma("power_of_diagonal"), x=entries, k=k))
        return
    if words and len(words) == 1:
        (word,) = words
        pair = None
        if word.letters and word.scale is not ONE:
            pair = multiply(word.scale, identity(size)), multiply(*word.letters)
        elif len(word.letters) > 1 and word.letters[0].columns is size:
            pair = word.letters[0], multiply(*word.letters[1:])
        elif base.is_scalar and len(word.scalars) + (word.coefficient != 1) > 1:
            pair = word.scalars[0], replace(word, scalars=word.scalars[1:]).scale
        elif base.op in ("inverse", "div"):
            pair = base, base.args[-1]
        elif base.is_scalar and not word.scalars and word.coefficient < 0:
            pair = base, -ONE
        if pair and (law := commuting(in_force, instance(lemma("power_of_product"), A=pair[0], B=pair[1], k=k))):
            yield known(law)


def _by_parity(in_force: EquationSet, base: Term, size: Term) -> Iterator[Known]:
    """A hypothesis such as n = 2k + 1 says what (−1)ⁿ is."""
    for fact in in_force.context.by_form.get("eq", ()) if size.op == "size" and literal(base) == -1 else ():
        if (
            fact.body.args[0] is size
            and is_natural(value := fact.body.args[1])
            and not (fact.premises or fact.variables)
        ):
            sign = (-1) ** (linear(value) or {}).get(ONE, 0)
            if known_sign := in_force.context.with_theorems(()).prove(eq(_power(base, value), sign), 1):
                yield known(chained(congruent(partial(_power, base), fact.derive({}, ())), known_sign))


def power_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    base, exponent = atom.args
    has_logs = any(term.op in ("log", "exp") for term, _ in in_force.atoms)
    if base.is_scalar and (linear(exponent) is None or has_logs) and (positive := in_force.side_condition(base > 0)):
        yield known(detach(instance("real_power", a=base, b=exponent), positive))
    elif linear(exponent) is not None:
        yield from _by_parity(in_force, base, exponent)
        yield from _split_exponent(in_force, base, exponent)
        if exponent.is_symbol:
            yield from _split_base(in_force, base, exponent)


def _letters(in_force: EquationSet) -> list[Term]:
    """The matrices and vectors that a power could stand next to, and the complements of projections."""
    terms = [term for term in subterms(in_force.goal, *(atom for atom, _ in in_force.atoms)) if not term.is_scalar]
    fixed = in_force.goal.symbols
    letters = [t for t in terms if t.op in ("real", "apply", "part", "ones", "block") and t.symbols <= fixed]
    letters = list(dict.fromkeys(letter for t in letters for letter in (t, *in_force.read.transposed([t]))))
    bases = [atom.args[0] for atom, ports in in_force.atoms if atom.op in ("exp", "power") and not ports]
    pairs = [(atom.args[0], atom) for atom, ports in in_force.atoms if atom.op == "pinv" and not ports]
    bases += [multiply(*factors) for pair in pairs for factors in (pair, pair[::-1])]
    for P in dict.fromkeys([*letters, *bases]):
        if P.rows is P.columns and not P.is_scalar and (c := in_force.multiple(multiply(P, P), P)) is not None:
            letters += [P, c * identity(P.rows) - P]
    return list(dict.fromkeys(letters))


def _is_unsplit(exponent: Term) -> bool:
    """Whether a power stays whole: by a symbol, or by the k − 1 − r of a sum."""
    return exponent.is_symbol or (
        is_natural(exponent)
        and not is_natural(difference(exponent, ONE))
        and any(w < 0 for w in (linear(exponent) or {}).values())
    )


@source(Moment.AFTER_ATOMS)
def series_past_letters(in_force: EquationSet) -> Iterator[Known]:
    series = [
        (atom, ports)
        for atom, ports in in_force.atoms
        if not atom.is_scalar
        and (
            atom.op == "exp"
            or (_is_unsplit(atom.args[1]) if atom.op == "power" else f"{atom.op}_intertwines" in PROOFS)
        )
    ]
    bases = [atom.args[0] for atom, _ in series]
    for letters in (_letters(in_force), [atom for atom, ports in series if not ports]) if series else ():
        for atom, ports in series:
            yield from (replace(fact, ports=ports) for fact in intertwined(in_force, atom, letters, bases))


def _bounds(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    base, k = atom.args
    if base.is_scalar and is_natural(k):
        if proof := in_force.side_condition(base > 0):
            yield from by_lemma("positive_power", proof, a=base, k=k)
        else:
            yield from by_lemma("nonnegative_power", in_force.side_condition(base >= 0), a=base, k=k)


@SIGNS.of("power")
def _sign(sign_of: Signs, base: Term, exponent: Term) -> Sign | None:
    if is_natural(exponent) and (sign := sign_of(base)):
        law = instance(lemma("positive_power" if sign[0] else "nonnegative_power"), a=base, k=exponent)
        return sign[0], lambda: applied(law, sign[1]())
    times = constant(exponent) or 1
    return (False, lambda: signs.square(base ** (times // 2))) if times > 0 and times % 2 == 0 else None


@tactic("invertible", Stage.RECAST, 10, effort=0)
def by_form_of_matrix(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """An exponential is invertible, and so is a power of an invertible matrix."""
    if (square := goal.args[0]).is_scalar:
        return None
    if square.op == "exp":
        return instance(lemma("invertible_exponential"), A=square.args[0])
    if square.op == "power" and is_natural(k := square.args[1]):
        regular = context.prove(invertible(square.args[0]), effort)
        return regular and detach(instance(lemma("invertible_power"), A=square.args[0], k=k), regular)
    return None


ATOMS.add(power=Atoms(power_facts, _bounds))

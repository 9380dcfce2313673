"""What is known of powers, exponentials, logarithms, sines and cosines."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import factorial

from symeig.core.building import ZERO, add, exp, identity, log, multiply, number, sum_over, zeros
from symeig.core.counts import difference, from_linear, is_natural, linear
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda
from symeig.core.symbols import scalar
from symeig.core.term import ONE, SCALAR, Term, make
from symeig.kernel import Theorem
from symeig.kernel.logic import detach, generalise, specialise
from symeig.search.atoms.inverses import nonsingular
from symeig.search.derived import applied, chained, congruent, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import lemma, logarithm_of
from symeig.search.rewrite.words import Word, common_factor, sum_of_words
from symeig.search.tactics.differential import by_exponential_factor
from symeig.search.tactics.sharing import expansion_size

MAX_MULTIPLE = 12  # exp(ka) is split for whole k up to this


def _power(base: Term, exponent: Term) -> Term:
    return make("power", (base, exponent))


def _through(in_force: EquationSet, argument: Term, around: Callable[[Term], Term], law: Theorem) -> Iterator[Known]:
    """A law around(t) = v, for an argument that equals t."""
    left, right = law.conclusion.args
    if equation := in_force.follows(argument, left.args[0]):
        yield Known(eq(around(argument), right), lambda: chained(congruent(around, equation()), law))


def _commuting(in_force: EquationSet, law: Theorem) -> Theorem | None:
    """The conclusion of a law whose premise is an equation that the rules reduce."""
    equation = in_force.follows(*law.conclusion.args[0].args)
    return detach(law, equation()) if equation else None


def _split_exponent(in_force: EquationSet, base: Term, exponent: Term) -> Iterator[Known]:
    form = dict(linear(exponent) or {})
    above = from_linear({symbol: weight for symbol, weight in form.items() if weight > 0})
    below = difference(above, exponent)
    if below is ZERO:
        last = ONE if form.get(ONE) else next(iter(form))
        if (rest := difference(exponent, last)) is not ZERO:
            yield known(instance("power_of_sum", A=base, k=rest, r=last))
    elif form.get(ONE, 0) > 0 and is_natural(rest := difference(exponent, ONE)):
        yield known(instance("power_of_sum", A=base, k=rest, r=ONE))
    elif is_natural(exponent):
        yield known(instance("power_of_sum", A=base, k=exponent, r=below))
    elif proof := nonsingular(in_force, base):
        yield known(detach(instance("power_of_difference", A=base, k=above, r=below), proof.theorem))


def _split_base(in_force: EquationSet, base: Term, k: Term) -> Iterator[Known]:
    size, words = base.rows, in_force.words(base)

    def around(term: Term) -> Term:
        return _power(term, k)

    yield from _through(in_force, base, around, instance(lemma("power_of_one"), n=size, k=k))
    if not base.is_scalar and (entries := in_force.diagonal_of(base)) is not None:
        yield from _through(in_force, base, around, instance(lemma("power_of_diagonal"), x=entries, k=k))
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
        if pair and (law := _commuting(in_force, instance(lemma("power_of_product"), A=pair[0], B=pair[1], k=k))):
            yield known(law)


def power_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    base, exponent = atom.args
    has_logs = any(term.op in ("log", "exp") for term, _ in in_force.atoms)
    if base.is_scalar and (linear(exponent) is None or has_logs) and (positive := in_force.side_condition(base > 0)):
        yield known(detach(instance("real_power", a=base, b=exponent), positive))
    elif linear(exponent) is not None:
        yield from _split_exponent(in_force, base, exponent)
        if exponent.is_symbol:
            yield from _split_base(in_force, base, exponent)


def _halves(words: list[Word], shape: tuple[Term, Term]) -> tuple[Term, Term] | None:
    """Two summands whose exponentials are plainer; or, for a negative word, it and its opposite."""
    if len(words) > 1:
        return sum_of_words(words[:1], shape), sum_of_words(words[1:], shape)
    word, c = words[0], words[0].coefficient
    if c < 0:
        return word.term(shape), replace(word, coefficient=-c).term(shape)
    if c != 1 and max(c.numerator, c.denominator) <= MAX_MULTIPLE:
        unit = Fraction(1, c.denominator)
        return replace(word, coefficient=unit).term(shape), replace(word, coefficient=(c - unit or 1 - unit)).term(
            shape
        )
    return None


def _nilpotent(in_force: EquationSet, argument: Term) -> Theorem | None:
    """If a power vanishes the series ends, as a differential equation shows."""
    context, zero = in_force.context, zeros(*argument.shape)
    if in_force.effort < 1 or "uniqueness" in context.done or expansion_size(argument) > 8:
        return None
    order = next((k for k in range(2, 6) if in_force.follows(argument**k, zero)), None)
    if order is None:
        return None
    t = context.fresh(scalar("t"), argument, in_force.goal)
    series = add(*((t * argument) ** k / factorial(k) for k in range(order)))
    general = by_exponential_factor(context, eq(exp(t * argument), series), in_force.effort, t)
    return general and specialise(generalise(t, general), ONE)


def exp_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (argument,) = atom.args
    size, words = argument.rows, in_force.words(argument)
    if in_force.follows(argument, zeros(*argument.shape)):
        yield from _through(in_force, argument, exp, instance("exp_sum", 0, n=size))
    elif words and not argument.is_scalar and all(word.letters == (identity(size),) for word in words):
        scale = add(*(word.scale for word in words))
        yield from _through(in_force, argument, exp, instance("exp_intertwines", 1, a=scale, n=size))
    elif not argument.is_scalar and (entries := in_force.diagonal_of(argument)) is not None:
        yield from _through(in_force, argument, exp, instance(lemma("exp_of_diagonal"), x=entries))
    elif argument.op == "log" and (positive := in_force.side_condition(argument.args[0] > 0)):
        yield known(detach(instance("logarithm", 1, a=argument.args[0]), positive))
    elif not argument.is_scalar and (series := _nilpotent(in_force, argument)):
        yield known(series)
    elif words and (halves := _halves(words, argument.shape)):
        for one, other in (halves,) if argument.is_scalar else (halves, halves[::-1]):
            if law := _commuting(in_force, instance("exp_sum", 1, A=one, B=other)):
                yield known(law)
    elif argument.op == "sum" and argument.is_scalar:
        yield known(instance("finite_products", 1, f=Lambda(argument.args[:1], argument.args[1])))


def log_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (argument,) = atom.args
    words = in_force.words(argument) or []
    if argument.op == "exp":
        yield known(instance("logarithm", 0, a=argument.args[0]))
    elif argument.op == "product":
        logs = sum_over(argument.args[0], log(argument.args[1]))
        if product := in_force.context.prove(eq(exp(logs), argument), in_force.effort - 1):
            yield known(logarithm_of(argument, logs, product))
    elif argument is ONE:
        yield known(lemma("log_of_one"))
    elif argument.op == "power" and (positive := in_force.side_condition(argument.args[0] > 0)):
        power = detach(instance("real_power", a=argument.args[0], b=argument.args[1]), positive)
        yield known(chained(congruent(log, power), instance("logarithm", 0, a=power.conclusion.args[1].args[0])))
    elif len(words) == 1:
        scalars, c = words[0].scalars, words[0].coefficient
        prime = next((p for p in range(2, 100) if c.numerator % p == 0 and c != p), None)
        pair = None
        if len(scalars) + (c != 1) > 1:
            pair = scalars[0], replace(words[0], scalars=scalars[1:]).scale
        elif argument.op in ("div", "sqrt"):
            pair = argument, argument if argument.op == "sqrt" else argument.args[1]
        elif not scalars and (c.denominator > 1 or prime):
            pair = (number(c / prime), number(prime)) if prime else (argument, number(c.denominator))
        if pair and (signs := in_force.context.prove_all((pair[0] > 0, pair[1] > 0), in_force.effort - 1)):
            yield known(applied(instance(lemma("log_of_product"), a=pair[0], b=pair[1]), *signs))


def product_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    i, body = atom.args
    words = in_force.words(body) or []
    if i not in body.symbols:
        yield known(instance("finite_products", 2, a=body, k=i.args[0]))
    elif body.op == "exp":
        yield known(instance("finite_products", 1, f=Lambda((i,), body.args[0])))
    elif len(words) == 1 and len(words[0].scalars) + (words[0].coefficient != 1) > 1:
        first, rest = words[0].scalars[0], replace(words[0], scalars=words[0].scalars[1:]).scale
        yield known(instance("finite_products", 0, f=Lambda((i,), first), g=Lambda((i,), rest)))
    elif body.op == "div":
        yield known(instance("finite_products", 0, f=Lambda((i,), body), g=Lambda((i,), body.args[1])))


def angle_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (angle,) = atom.args
    words, is_cosine = in_force.words(angle) or [], atom.op == "cos"
    if not words:
        yield known(instance("angle_sum", 4 + is_cosine))
    elif len(words) == 1 and words[0].coefficient < 0:
        yield known(instance("angle_sum", 2 + is_cosine, a=-angle))
    elif halves := _halves(words, SCALAR):
        yield known(instance("angle_sum", int(is_cosine), a=halves[0], b=halves[1]))
    if not is_cosine and words:  # cos(a − a) = 1 gives sin² + cos² = 1
        yield known(instance("angle_sum", 1, a=angle, b=-angle))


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
                    else:
                        law = instance(lemma("power_intertwines"), A=base, C=letter, D=inner, k=atom.args[1])
                    yield Known(law.conclusion.args[1], partial(_detached, law, equation))
                    break

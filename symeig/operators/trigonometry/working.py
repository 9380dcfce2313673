"""The laws by which sines and cosines are worked."""

from collections.abc import Callable, Iterator

from symeig.core.building import multiply, trace
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, Term
from symeig.operators.exponentials.meaning import exp
from symeig.operators.trigonometry.meaning import cos, cosh, sin, sinh
from symeig.working.tables import DIFFERENTIALS, Differential, Rank, Setting, law
from symeig.working.words import gathered, parts, summands, summed, tidy, without, word_of


@law("sin cos sinh cosh", "the value at zero", Rank.CANCEL)
def _at_zero(term: Term, _: Setting) -> Iterator[Term]:
    if term.is_scalar and not summands(term.args[0]):
        yield ONE if term.op in ("cos", "cosh") else term.args[0]


@law("sin cos sinh cosh", "sines are odd and cosines even", Rank.INWARD)
def _of_negative(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].op == "neg":
        yield multiply(1 if term.op in ("cos", "cosh") else -1, rebuild(term, term.args[0].args))


@law("sin cos", "an addition theorem", Rank.UNFOLD)
def _of_sum(term: Term, _: Setting) -> Iterator[Term]:
    angle, word = term.args[0], word_of(term.args[0])
    halves = angle.args if angle.op == "add" else [word._replace(weight=ONE.data).term] * 2 * (word.weight == 2)
    if term.is_scalar and halves:
        a, b = halves[0], summed(halves[1:], term.shape)
        yield sin(a) * cos(b) + cos(a) * sin(b) if term.op == "sin" else cos(a) * cos(b) - sin(a) * sin(b)


@law("add", r"$\cos^2 + \sin^2 = 1$", Rank.CANCEL + 4)
def _circle(term: Term, _: Setting) -> Iterator[Term]:
    for angle in dict.fromkeys(part.args[0] for part in parts(term) if part.op == "sin" and part.is_scalar):
        yield from (put(ONE) for put in gathered([tidy(cos(angle) ** 2), tidy(sin(angle) ** 2)], term))


@law("mul", r"$\cos^2 + \sin^2 = 1$", Rank.UNFOLD + 2)
def _cosine_squared(term: Term, _: Setting) -> Iterator[Term]:
    for factor in term.args:
        if factor.op == "cos" and factor.is_scalar and (rest := without(term.args, [factor, factor])) is not None:
            yield multiply(1 - sin(factor.args[0]) ** 2, *rest)


@law("add", r"$\cosh^2 - \sinh^2 = 1$", Rank.CANCEL + 4)
def _hyperbola(term: Term, _: Setting) -> Iterator[Term]:
    for angle in dict.fromkeys(part.args[0] for part in parts(term) if part.op == "sinh" and part.is_scalar):
        yield from (put(ONE) for put in gathered([tidy(cosh(angle) ** 2), tidy(-(sinh(angle) ** 2))], term))


@law("cosh sinh", "definition by exponentials", Rank.UNFOLD + 4)
def _by_exponentials(term: Term, _: Setting) -> Iterator[Term]:
    up, down = exp(term.args[0]), exp(-term.args[0])
    yield (up + down if term.op == "cosh" else up - down) / 2


def _of_trace(rate: Callable[[Term], Term]) -> Differential:
    name = "under a trace, a power series is differentiated as for a scalar"
    return Differential(name, lambda d, f: trace(rate(*f.args) @ d(*f.args)))


DIFFERENTIALS.add(
    arctan=Differential("derivative of the arctangent", lambda d, inner: d(inner) / (1 + inner**2)),
    trace_sin=_of_trace(cos),
    trace_cos=_of_trace(lambda A: -sin(A)),
    trace_sinh=_of_trace(cosh),
    trace_cosh=_of_trace(sinh),
    trace_exp=_of_trace(exp),
)

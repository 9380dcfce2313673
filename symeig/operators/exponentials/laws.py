"""The derivatives of exponentials, logarithms and powers, and what is taken on trust of them."""

from collections.abc import Callable
from functools import partial

from symeig.core.building import ZERO, add, derivative, identity, multiply, node, sum_over, trace, zeros
from symeig.core.counts import constant, difference, is_natural, linear, total
from symeig.core.definitions import exposed
from symeig.core.errors import LimitExceeded, Unsupported
from symeig.core.formulas import eq, for_all, implies, ne, tends_to
from symeig.core.limits import MAX_EXPONENT
from symeig.core.substitution import rebuild
from symeig.core.symbols import fresh, index
from symeig.core.term import ONE, Term
from symeig.kernel.calculus import SLOPES, Direction
from symeig.kernel.cited import CITED, LAWS, A, B, C, Citation, D, a, b, c, k, n, one, t
from symeig.kernel.normal_form import FORMS, as_atom
from symeig.operators.determinants.meaning import det
from symeig.operators.exponentials.meaning import exp, log

_RATES: dict[str, Callable[[Term], Term]] = {}  # the derivative of each function that is a power series


def power_series(op: str, rate: Callable[[Term], Term]) -> None:
    """A matrix that commutes with its velocity is differentiated as a scalar is."""

    @SLOPES.of(op)
    def slope(d: Direction, _: Term, inner: Term) -> Term | None:
        if not inner.is_scalar:
            if not d.variable.is_scalar:
                return None
            d.need(for_all(d.variable, eq(multiply(inner, d(inner)), multiply(d(inner), inner))))
        return multiply(rate(inner), d(inner))

    _RATES[op] = rate


@SLOPES.of("trace")
def _of_trace(d: Direction, _: Term, inner: Term) -> Term:
    """Under a trace the velocity can be turned past every power, so it need not commute."""
    if (inner := exposed(inner)).op in ("add", "neg"):
        return rebuild(inner, tuple(d(trace(arg)) for arg in inner.args))
    return trace(multiply(_RATES[inner.op](*inner.args), d(*inner.args)) if inner.op in _RATES else d(inner))


power_series("exp", exp)


@SLOPES.of("log")
def _of_logarithm(d: Direction, _: Term, inner: Term) -> Term:
    d.need(inner > 0)
    return d(inner) / inner


@SLOPES.of("power")
def _of_power(d: Direction, term: Term, base: Term, exponent: Term) -> Term:
    if linear(exponent) is None:
        d.need(base > 0)
        return multiply(term, add(multiply(d(exponent), log(base)), multiply(exponent, d(base) / base)))
    if base.is_scalar:
        if not is_natural(exponent):
            d.need(ne(base, 0))
        return multiply(exponent, base ** difference(exponent, ONE), d(base))
    if (times := constant(exponent)) is not None:
        if abs(times) > MAX_EXPONENT:
            raise LimitExceeded(f"an exponent is above the limit of {MAX_EXPONENT}")
        return d(multiply(identity(base.rows), *[base if times > 0 else base.I] * abs(times)))
    if not is_natural(exponent):
        raise Unsupported(f"no rule gives the derivative of `{term}`, whose exponent may be negative")
    j = fresh(index("r", exponent), term.symbols | d.step.symbols)
    return sum_over(j, multiply(base**j, d(base), base ** difference(exponent, total(j, ONE))))


FORMS.add(exp=partial(as_atom, transposable=True), log=as_atom)


LAWS.add(
    real_power=implies(a > 0, eq(a**b, exp(b * log(a)))),
    logarithm=eq(log(exp(a)), a) & implies(a > 0, eq(exp(log(a)), a)),
)
CITED.add(
    exp_sum=Citation(
        "the exponential of a commuting sum",
        "$e^0 = I$, and $e^{A+B} = e^A e^B$ if $AB = BA$.",
        eq(exp(zeros(n, n)), one) & implies(eq(A @ B, B @ A), eq(exp(A + B), exp(A) @ exp(B))),
    ),
    exp_intertwines=Citation(
        "the exponential as a power series",
        "If $AC = CD$, then $e^A C = C e^D$. Also $e^{aI} = e^a I$.",
        implies(eq(A @ C, C @ D), eq(exp(A) @ C, C @ exp(D))) & eq(exp(a * one), exp(a) * one),
    ),
    exp_determinant=Citation(
        "the determinant of an exponential",
        "The determinant of an exponential is the exponential of the trace.",
        eq(det(exp(A)), exp(trace(A))),
    ),
    exp_tangent=Citation(
        "the convexity of the exponential",
        r"For real $a$, $e^a > 0$ and $e^a \ge 1 + a$.",
        (exp(a) > 0) & (exp(a) >= 1 + a),
    ),
    scalar_ode=Citation(
        "the solution of the scalar linear equation",
        "If $c'(t) = a c(t)$ for all $t$, then $c(t) = c(0) e^{at}$.",
        implies(
            node("differentiable", t, c(t)) & for_all(t, eq(derivative(c(t), t), a * c(t))),
            for_all(t, eq(c(t), c(ZERO) * exp(a * t))),
        ),
    ),
    geometric_limit=Citation(
        "the limit of a geometric sequence",
        r"If $|a| < 1$, then $a^k \to 0$ as $k \to \infty$.",
        implies((a > -1) & (a < 1), tends_to(a**k, 0, k)),
    ),
)

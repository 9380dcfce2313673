import random
from contextlib import suppress

import pytest
from known_claims import EQUATIONS, A, B, U, X, a, k, w, x, y

from symeig import SymeigError, derivative, eq, norm, prove
from symeig.core.substitution import rebuild
from symeig.proof.hints import mended


def swapped(term):
    return rebuild(term, (term.args[1], term.args[0], *term.args[2:])) if term.op == "mul" else term


SLIPS = {
    "factor": lambda term: 2 * term,
    "sign": lambda term: term.args[0] if term.op == "neg" else -term,
    "transpose": lambda term: term.args[0] if term.op == "transpose" else term.T,
    "order": swapped,
    "inverse": lambda term: term.args[0] if term.op == "inverse" else term.I,
}


def changes(term, slip):
    if not term.is_formula and term.free:
        with suppress(SymeigError):
            yield slip(term)
    if not term.is_symbol and term.op not in ("part", "identity", "zeros", "ones"):
        for place in [1] if term.op in ("derivative", "sum") else [0] if term.op == "power" else range(len(term.args)):
            for changed in changes(term.args[place], slip):
                with suppress(SymeigError):
                    yield rebuild(term, (*term.args[:place], changed, *term.args[place + 1 :]))


def slipped(kind):
    """For each true claim, one version with a slip of this kind that is refuted."""
    for name, (claim, given) in EQUATIONS.items():
        if kind == "property":
            problems = [(claim, [])] if given and given[0].op not in ("eq", "full_rank") else []
        else:
            problems = [(changed, given) for changed in changes(claim, SLIPS[kind]) if changed is not claim]
            random.Random(name).shuffle(problems)
        verdicts = (prove(*problem) for problem in problems[:3])
        yield from filter(lambda v: v is not None, [next((v for v in verdicts if v.status == "refuted"), None)])


@pytest.mark.parametrize("kind", [*SLIPS, "property"])
def test_most_slips_get_a_hint_and_each_hint_is_proved(kind):
    verdicts = list(slipped(kind))
    repairs = [repair for verdict in verdicts if (repair := mended(verdict.claim, verdict.given, 60))]
    assert len(repairs) >= 0.8 * len(verdicts) > 0
    for repair in repairs:
        assert prove(repair.claim, repair.given, timeout=60), repair.sentence


@pytest.mark.parametrize(
    ("claim", "given", "hint"),
    [
        (eq(derivative(x.T @ A @ x, x), 2 * A @ x), [], "the step holds if `A` is symmetric"),
        (eq((A @ B).T, A.T @ B.T), [], "the step holds if the right side is `BᵀAᵀ`"),
        (
            eq(derivative(norm(X @ w - y) ** 2, w), X.T @ (X @ w - y)),
            [],
            "the step holds if the right side is `2Xᵀ(Xw − y)`",
        ),
        (eq(norm(U @ x), norm(x)), [], "the step holds if `U` is orthogonal"),
        (eq(A**k, A), [eq(A @ A, A)], "the step holds if `k ≥ 1`"),
        (eq(x, y), [eq(a * x, a * y)], "the step holds if `a ≠ 0`"),
    ],
    ids=str,
)
def test_hint_speaks_in_the_users_symbols(claim, given, hint):
    assert prove(claim, given).hint == hint


def test_only_a_refuted_claim_has_a_hint():
    assert prove(eq(A + B, B + A)).hint is None


def test_a_hint_does_not_divide_a_symbol_by_itself():
    verdict = prove(r"c = \begin{bmatrix} v & v \end{bmatrix} \begin{bmatrix} a \\ b \end{bmatrix}", ["c = a v + b"])
    assert verdict.status == "refuted" and "v/v" not in (verdict.hint or "")

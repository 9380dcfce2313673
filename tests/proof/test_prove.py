import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sympy as sp
from known_claims import CLAIMS, EQUATIONS, A, B, C, I_n, a, m, n, x, y

from symeig import SymeigError, adjugate, det, eq, index, matrix, ne, prove, scalar, substitute, symmetric, vector
from symeig.core.term import free_symbols, make
from symeig.search.lemmas import PROOFS, lemma


@pytest.mark.parametrize("name", CLAIMS)
def test_true_claim_is_proved_and_spot_checked(name):
    verdict = prove(*CLAIMS[name], timeout=60)
    assert verdict.status == "proved", verdict.reason
    assert verdict.spot_check.trials > 0
    assert verdict.spot_check.worst_residual < 1e-6


@pytest.mark.parametrize("name", PROOFS)
def test_each_lemma_of_the_search_is_a_theorem_without_hypotheses(name):
    assert lemma(name).hypotheses == frozenset()


def disguised(claim, given, draw):
    """The same problem under other names, with its sides swapped or transposed and its hypotheses shuffled."""
    symbols = [symbol for symbol in free_symbols(claim, *given) if symbol.op in ("real", "natural")]
    names = draw.sample([f"{letter}{digit}" for letter in "pqz" for digit in range(9)], len(symbols))
    values = {symbol: make(symbol.op, symbol.args, (name, None)) for symbol, name in zip(symbols, names, strict=True)}
    given = [*given, draw.choice([symmetric(matrix("Z", m, m)), scalar("unused") > 1, ne(vector("u", n), 0)])]
    draw.shuffle(given)
    if claim.op == "eq":
        sides = [side.T for side in claim.args] if draw.random() < 0.5 else list(claim.args)
        claim = eq(*sides[:: draw.choice([1, -1])])
    return substitute(claim, values), [substitute(formula, values) for formula in given]


@pytest.mark.parametrize("name", CLAIMS)
def test_a_proof_survives_renaming_swapping_transposing_and_an_idle_hypothesis(name):
    draw = random.Random(name)
    for _ in range(2):
        claim, given = disguised(*CLAIMS[name], draw)
        assert prove(claim, given, timeout=60).status == "proved", (claim, given)


@pytest.mark.parametrize("name", [name for name, (claim, _) in EQUATIONS.items() if claim.args[1].op != "zeros"])
def test_a_refutation_survives_the_same_changes(name):
    claim, given = EQUATIONS[name]
    wrong = eq(claim.args[0], 2 * claim.args[1]), given
    assert prove(*wrong).status == prove(*disguised(*wrong, random.Random(name))).status == "refuted"


def test_counterexample_is_small_exact_and_breaks_the_claim():
    size_n = sp.Symbol("n", integer=True, positive=True)
    P, Q = sp.MatrixSymbol("P", size_n, size_n), sp.MatrixSymbol("Q", size_n, size_n)
    found = prove(sp.Eq(sp.Trace(P * Q), sp.Trace(P.T * Q), evaluate=False)).counterexample
    assert found["n"] == 2
    assert (found["P"] * found["Q"]).trace() != (found["P"].T * found["Q"]).trace()
    assert set(found["P"]) | set(found["Q"]) <= {0, 1}


def test_verdict_lists_what_it_rests_on():
    verdict = prove(eq(det(A.I @ B) * det(A), det(B)), given=[a > 0])
    assert [str(condition) for condition in verdict.conditions] == ["A is invertible"]
    assert "det_product" in verdict.cited
    assert verdict.uses == ()
    assert prove(eq(A.T @ x, A @ x), given=[a > 0, symmetric(A)]).uses == (symmetric(A),)


def test_open_verdict_shows_what_is_left_and_the_trials():
    verdict = prove(eq(det(adjugate(A)), det(A) ** (A.rows - 1)))
    assert verdict.status == "open"
    assert not verdict
    assert "comes down to" in verdict.reason
    assert "numeric trials agreed" in verdict.reason


@pytest.mark.parametrize("given", [[a > 1, a < 0], [symmetric(A), eq(A.T, A + I_n)], [eq(x.T @ x, -1)]], ids=str)
def test_contradictory_hypotheses_are_an_error(given):
    verdict = prove(eq(A @ x, a * y), given)
    assert verdict.status == "ill-formed"
    assert "contradict" in verdict.reason


def test_sides_that_never_exist_are_an_error():
    assert "never exist" in prove(eq(x / a, y), [eq(a, 0)]).reason
    assert "never exist" in prove(eq((A - A).I, B)).reason


def test_mismatched_sympy_shapes_are_ill_formed():
    size_n = sp.Symbol("n", integer=True, positive=True)
    v = sp.MatrixSymbol("v", size_n, 1)
    verdict = prove(sp.Eq(v, sp.Trace(v.T * v), evaluate=False))
    assert verdict.status == "ill-formed"
    assert "n×1" in verdict.reason


def test_unsupported_sympy_form_is_named():
    t = sp.Symbol("t", real=True)
    verdict = prove(sp.Eq(sp.Integral(t, t), t**2 / 2, evaluate=False))
    assert verdict.status == "open"
    assert "Integral" in verdict.reason


def test_python_equality_is_explained():
    with pytest.raises(SymeigError, match=r"eq\(a, b\)"):
        prove(A == B)


def test_shared_parts_of_a_huge_step_stay_unexpanded():
    huge = (A + B + C) ** 60
    assert prove(eq(huge @ (x + y), huge @ x + huge @ y))


@pytest.mark.parametrize(
    "claim",
    [
        lambda: eq((A + B + C) ** 60, ((A + B) ** 2 + (A + B) @ C + C @ (A + B) + C @ C) ** 30),
        lambda: eq(a ** (10**6), (a**1000) ** 1000),
        lambda: eq(a * 9 ** (a * 0 + 9**9), a * 3 ** (a * 0 + 2 * 9**9)),
    ],
)
def test_true_claim_past_a_limit_is_open_with_the_limit_named(claim):
    verdict = prove(claim(), timeout=60)
    assert verdict.status == "open"
    assert "more than" in verdict.reason or "limit" in verdict.reason


def test_timeout_gives_open_in_any_thread():
    with ThreadPoolExecutor(1) as pool:
        verdict = pool.submit(prove, eq((A + B + C) ** 10, ((A + B + C) @ (C + B + A)) ** 5), timeout=0.01).result()
    assert verdict.status == "open"
    assert "timeout" in verdict.reason


def test_verdict_pickles_with_a_certificate_that_is_replayed():
    verdict = pickle.loads(pickle.dumps(prove(*CLAIMS["determinant lemma"])))
    assert verdict.status == "proved"
    assert verdict.theorem.cited >= {"det_product"}


SUMMARY = """
import random, sys
from concurrent.futures import ThreadPoolExecutor
from known_claims import EQUATIONS
from symeig import eq, prove

def summary(name):
    claim, given = EQUATIONS[name]
    verdicts = prove(claim, given, 60), prove(eq(claim.args[0], claim.args[1] + claim.args[1].T.T), given, 60)
    return name, [(str(v.status), v.uses, v.cited, v.counterexample, v.hint, v.claim.latex()) for v in verdicts]

names = list(EQUATIONS)[::2]
random.Random(sys.argv[1]).shuffle(names)
with ThreadPoolExecutor(int(sys.argv[1])) as pool:
    print(sorted(pool.map(summary, names)))
"""


def test_results_do_not_depend_on_hash_seed_thread_or_history(monkeypatch):
    monkeypatch.setenv("PYTHONUTF8", "1")
    outputs = set()
    for seed in "13":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        command = [sys.executable, "-c", SUMMARY, seed]
        outputs.add(subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True).stdout)
    assert len(outputs) == 1
    assert b"refuted" in outputs.pop()


def test_a_hypothesis_on_neighbours_holds_at_the_first_entry():
    i = index("i", n)

    assert prove(x[0] <= x[1], [x[i] <= x[i + 1]])
    assert prove(eq(x[1], 0), [eq(x[i + 1], 0)])

"""Many claims at once, on real pools whose workers die and hang."""

import os
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from itertools import count, islice
from multiprocessing import get_context

import pytest
import sympy

from symeig import eq, matrix, prove_all, size, symmetric
from symeig.interfaces.pool import ordered_map

n = size("n")
A, B = matrix("A", n, n), matrix("B", n, n)
TRUE, FALSE = eq((A @ B).T, B.T @ A.T), eq(A @ B, B @ A)


class Fatal:
    """Ends the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)


def process_pool():
    return ProcessPoolExecutor(2, get_context("spawn"))


@contextmanager
def dask_cluster():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}
    scheduler = {"allowed_failures": 0, "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=1, threads_per_worker=1, scheduler_kwargs=scheduler, **options)
    with cluster, Client(cluster) as client:
        yield client.get_executor()


@pytest.mark.parametrize("pool", [nullcontext, process_pool, dask_cluster])
def test_a_claim_that_kills_its_worker_costs_no_other_its_verdict(pool):
    problems = [TRUE, FALSE, Fatal(), (eq(A.T, A), [symmetric(A)]), FALSE, TRUE]

    with pool() as executor:
        verdicts = list(prove_all(problems, executor))

    assert [verdict.status for verdict in verdicts] == ["proved", "refuted", "open", "proved", "refuted", "proved"]
    assert verdicts[0].claim is TRUE and verdicts[0].theorem is not None
    assert verdicts[1].counterexample["n"] == 2
    assert verdicts[2].reason == "its worker died"


class Broken:
    @property
    def claim(self):
        raise RuntimeError


def test_claims_that_time_out_or_raise_are_open():
    heavy = eq((A + B) ** 9, (B + A) ** 4 @ (A + B) ** 5)

    with ThreadPoolExecutor(2) as executor:
        assert [verdict.status for verdict in prove_all([heavy], executor, timeout=1e-9)] == ["open"]
        assert [verdict.status for verdict in prove_all([Broken(), TRUE], executor)] == ["open", "proved"]


def test_sympy_claims_reach_the_workers_unevaluated():
    k = sympy.Symbol("k", integer=True, positive=True)
    x = sympy.MatrixSymbol("x", k, 1)
    c = sympy.Symbol("c", positive=True)
    problems = [sympy.Eq(x.T * x, sympy.Trace(x * x.T), evaluate=False), sympy.Gt(c, 0, evaluate=False)]

    assert [verdict.status for verdict in prove_all(problems)] == ["proved", "proved"]


def test_an_endless_source_is_read_only_a_little_ahead():
    numbers = count(1)

    with ThreadPoolExecutor(2) as executor:
        verdicts = list(islice(prove_all((eq(k * A, A * k) for k in numbers), executor), 5))

    assert [verdict.claim for verdict in verdicts] == [eq(k * A, A * k) for k in range(1, 6)] and all(verdicts)
    assert next(numbers) < 100 + 8 * os.cpu_count()


def test_a_worker_that_hangs_is_stopped():
    results = ordered_map(time.sleep, [0, 3600, 0], lambda item, error: type(error), workers=1, patience=3)

    assert list(results) == [None, TimeoutError, None]


def test_a_worker_that_grew_is_replaced_without_a_warning(monkeypatch, recwarn):
    pytest.importorskip("psutil")  # without it, loky replaces none
    monkeypatch.setenv("LOKY_MAX_MEMORY_LEAK_SIZE", "-1e12")

    def worker_after(pause):
        time.sleep(pause)  # loky looks at the memory once a second
        return os.getpid()

    first, *_, last = ordered_map(worker_after, [0, 1.1, 0, 0], lambda item, error: pytest.fail(str(error)), workers=1)
    assert first != last
    assert not recwarn

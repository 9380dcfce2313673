"""Timing one claim in symeig and in SymPy."""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp

import symeig

Problem = tuple[Any, Sequence[Any]]
Engine = Callable[[Any, Sequence[Any]], bool]
PATIENCE = 20  # seconds


def with_symeig(claim: Any, given: Sequence[Any]) -> bool:
    return bool(symeig.prove(claim, given, timeout=PATIENCE))


def with_sympy(claim: Any, given: Sequence[Any]) -> bool:
    """What a practised user would try, stopping at the first form in which the difference vanishes."""
    rules = [fact.args for fact in given if isinstance(fact, sp.Eq)]
    facts = sp.And(*(fact for fact in given if isinstance(fact, sp.AppliedPredicate)))
    steps = [
        lambda e: e.doit(),
        lambda e: sp.block_collapse(e),
        lambda e: sp.refine(e.subs(rules).doit(), facts),
        lambda e: e.expand().doit(),
        sp.simplify,
    ]
    sides = list(claim.args)
    for step in steps * 2:
        try:
            sides = [step(side) for side in sides]
            if sides[0] == sides[1] or (gap := (sides[0] - sides[1]).doit()) == 0 or isinstance(gap, sp.ZeroMatrix):
                return True
        except Exception:  # SymPy raises on many matrix forms; the next step may still work
            continue
    return False


def _child(engine: Engine, build: Callable[[], Problem], answers: Any) -> None:
    x = sp.MatrixSymbol("warm", sp.Symbol("w", integer=True, positive=True), 1)
    engine(sp.Eq(2 * x.T * x, x.T * (x + x), evaluate=False), [])  # imports are not part of the claim's time
    claim, given = build()
    start = time.perf_counter()
    answers.put((engine(claim, given), time.perf_counter() - start))


def timed(engine: Engine, build: Callable[[], Problem]) -> tuple[bool, float]:
    """Whether it was proved, and the seconds taken, in a process of its own so that no cache carries over."""
    context = multiprocessing.get_context("fork")
    answers = context.SimpleQueue()
    process = context.Process(target=_child, args=(engine, build, answers))
    process.start()
    process.join(PATIENCE)
    process.kill()
    return (False, PATIENCE) if answers.empty() else answers.get()


def shown(result: tuple[bool, float]) -> str:
    return f"{1000 * result[1]:.0f} ms" + ("" if result[0] else ", not proved")

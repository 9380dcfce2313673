"""Limits on the size of terms, and the clock that every long loop consults."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from threading import Event
from time import monotonic

from symeig.core.errors import OutOfTime

MAX_DEPTH = 120
MAX_EXPONENT = 1_000
MAX_NUMBER_BITS = 12_000
MAX_MONOMIALS = 100_000
MAX_FACTORS = 5_000
MAX_FIXED_SIZE = 10_000

_ends: ContextVar[tuple[float, Event | None]] = ContextVar("deadline and stop", default=(inf, None))


class Abandoned(BaseException):
    """Nobody wants the result any more. Like Ctrl-C, and unlike a timeout, it becomes no verdict."""


@contextmanager
def abandoned_on(stop: Event) -> Iterator[None]:
    """Make `check_time` raise once another thread has set the event."""
    token = _ends.set((_ends.get()[0], stop))
    try:
        yield
    finally:
        _ends.reset(token)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Make `check_time` raise after `seconds`, or sooner if an enclosing limit says so."""
    deadline, stop = _ends.get()
    token = _ends.set((min(deadline, monotonic() + seconds), stop))
    try:
        yield
    finally:
        _ends.reset(token)


def time_left() -> float:
    return _ends.get()[0] - monotonic()


def check_time() -> None:
    deadline, stop = _ends.get()
    if monotonic() > deadline:
        raise OutOfTime
    if stop is not None and stop.is_set():
        raise Abandoned


@contextmanager
def without_collecting() -> Iterator[None]:
    """A search makes many short-lived objects, for which the collector would keep walking all that lives."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

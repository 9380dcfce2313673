"""Answers that are kept from one reading of a document to the next, so that it redoes only what an edit touched."""

import gc
import pickle
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from symeig.core.limits import time_left

Answer = TypeVar("Answer")

_SPARE = 300  # answers that are kept beyond those of one reading, for an edit that is taken back


@dataclass(slots=True)
class _Entry:
    answer: Any
    reading: int  # the last that asked for it
    travels: bool = False


class Keep:
    """It holds what the last whole reading asked for, and a bounded number of other answers."""

    def __init__(self) -> None:
        self.entries: dict[Hashable, _Entry] = {}
        self.reading = self._needed = 0

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self.reading += 1
        token = _in_use.set(self)
        try:
            yield
            self._needed = 0
        finally:
            _in_use.reset(token)
            self._needed = max(self._needed, sum(entry.reading == self.reading for entry in self.entries.values()))
            if (excess := len(self.entries) - 2 * self._needed - _SPARE) > 0:
                for key, _ in sorted(self.entries.items(), key=lambda item: item[1].reading)[:excess]:
                    del self.entries[key]

    def packed(self) -> bytes:
        """The answers that are worth sending to another process."""
        return pickle.dumps({key: entry.answer for key, entry in self.entries.items() if entry.travels})

    def take_in(self, packed: bytes) -> None:
        """Add the answers of another process. The kernel checks each proof again as it is unpacked."""
        for key, answer in pickle.loads(packed).items():
            self.entries.setdefault(key, _Entry(answer, self.reading))


_in_use: ContextVar[Keep | None] = ContextVar("keep", default=None)


def kept(key: tuple[Any, ...], compute: Callable[[], Answer], *, travels: bool = False) -> Answer:
    """`compute()`, which must depend on nothing but the key. Nobody may change the answer.

    One that `travels` is quicker to fetch from another process than to compute.
    """
    if (keep := _in_use.get()) is None:
        return compute()
    if (entry := keep.entries.get(key)) is None:
        entry = _Entry(compute(), 0, travels)
        if time_left() > 0:  # else a limit from outside has cut it short
            keep.entries[key] = entry
    entry.reading = keep.reading
    return entry.answer  # type: ignore[no-any-return]


def empty_caches() -> None:
    """Those of all functions. Each is bounded, but they would all fill up with formulas that nobody asks for again."""
    for name, module in list(sys.modules.items()):
        for value in list(vars(module).values()) if name.startswith("symeig.") else ():
            if hasattr(type(value), "cache_clear") and value.cache_info().maxsize is not None:
                value.cache_clear()
    gc.collect()

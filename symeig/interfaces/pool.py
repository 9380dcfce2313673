"""Work in other processes, which outlives the death of a worker."""

import os
import signal
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from threading import Thread
from typing import Any, TypeVar

import cloudpickle
from loky import ProcessPoolExecutor

Item = TypeVar("Item")
Result = TypeVar("Result")

_IN_FLIGHT_PER_WORKER = 8


def _serve(caller: int) -> None:
    """Leave Ctrl-C to the caller, and do not outlive one that is killed."""

    def watch() -> None:
        while os.getppid() == caller:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # where an orphan gets another parent
        Thread(target=watch, daemon=True).start()


def _new_pool(workers: int) -> Any:
    """Fresh processes, which need no `__main__` guard."""
    warnings.filterwarnings("ignore", "A worker was restarted", module="loky")  # as after a book, and nothing is lost
    return ProcessPoolExecutor(workers, initializer=_serve, initargs=(os.getpid(),))


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    lost: Callable[[Item, Exception], Result],
    executor: Executor | None = None,
    workers: int | None = None,
    patience: float | None = None,
) -> Generator[Result, None, None]:
    """Yield `function(item)` for each item, reading only a little ahead of the consumer.

    A dying worker fails its neighbours' futures too, so an item that fails gets a second try in a process of its
    own. Only if it fails there is `lost(item, error)` yielded. Once the executor is broken, or has finished nothing
    for `patience` seconds, a local pool takes over. `function` is never called here, in the caller's process.
    """
    workers = workers or os.cpu_count() or 1
    with ExitStack() as cleanup:
        shared, solitary = _Replaceable(executor, workers), _Replaceable(None, 1)
        flight: deque[tuple[Item, Future[Result]]] = deque()
        cleanup.callback(shared.abandon)
        cleanup.callback(solitary.abandon)
        cleanup.callback(lambda: executor and [future.cancel() for _, future in flight])

        def next_result() -> Result:
            is_stuck = not _first_finishes([future for _, future in flight], patience)
            item, future = flight.popleft()
            if not is_stuck and _succeeded(future):
                return future.result()
            if is_stuck or future.cancelled() or isinstance(future.exception(), BrokenExecutor):
                unfinished = [not _succeeded(other) for _, other in flight]
                shared.abandon()
                for position, (other, stale) in enumerate(list(flight)):
                    if unfinished[position]:
                        stale.cancel()
                        flight[position] = other, shared.submit(function, other)
            try:
                return solitary.submit(function, item).result(patience)
            except Exception as error:
                solitary.abandon()
                return lost(item, error)

        for item in items:
            flight.append((item, shared.submit(function, item)))
            while flight and (flight[0][1].done() or len(flight) >= max(64, _IN_FLIGHT_PER_WORKER * workers)):
                yield next_result()
        while flight:
            yield next_result()


@contextmanager
def in_background(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Callable[[], list[Result]]]:
    """For work that the caller can do without. It gives a way to collect what has finished, which never waits."""
    pool, futures = _Replaceable(None, workers), set[Future[Result]]()

    def finished() -> list[Result]:
        done = {future for future in futures if future.done()}
        futures.difference_update(done)
        return [future.result() for future in done if _succeeded(future)]

    try:
        with suppress(OSError):  # where no process can be started
            futures.update(pool.submit(function, item) for item in items)
        yield finished
    finally:
        pool.abandon()


def _unpack_and_call(packed: bytes) -> Any:
    """Work travels as bytes, since Dask would unpickle anything else in the caller's process and in its scheduler."""
    function, item = cloudpickle.loads(packed)
    return function(item)


def _succeeded(future: Future[Any]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None


def _first_finishes(futures: Sequence[Future[Any]], patience: float | None) -> bool:
    """Wait for the first future as long as the executor shows progress on any of them."""
    pending = {future for future in futures if not future.done()}
    while futures[0] in pending:
        done, pending = wait(pending, patience, FIRST_COMPLETED)
        if not done:
            return False
    return True


class _Replaceable:
    """The caller's executor until it is abandoned, and from then on a local pool that starts on first use."""

    def __init__(self, executor: Executor | None, workers: int) -> None:
        self._callers = executor
        self._own: Any = None
        self._workers = workers

    def submit(self, function: Callable[[Item], Result], item: Item) -> Future[Result]:
        executor = self._callers or self._own
        if executor is None:
            executor = self._own = _new_pool(self._workers)
        try:
            return executor.submit(_unpack_and_call, cloudpickle.dumps((function, item)))
        except Exception as error:  # the executor is broken, or the item does not pickle
            refused: Future[Result] = Future()
            refused.set_exception(error)
            return refused

    def abandon(self) -> None:
        if self._own is not None:
            self._own.shutdown(kill_workers=True)
        self._callers = self._own = None

"""Doing the same work on many items: here, in local processes, or on a Dask cluster."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import islice
from time import perf_counter
from typing import Any, Protocol, TypeVar

from ..core.errors import InputError, SolverError, SudokuError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_CHUNK_SECONDS = 0.1  # long enough to hide the cost of sending, short enough to keep output flowing
_LARGEST_CHUNK = 500
_CHUNKS_A_WORKER = 8
_CONNECT_SECONDS = 10


def run_batch(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[_Result | SudokuError]:
    """Yield `work(item)` for each item, in order, reading only a little ahead.

    An item that raises a `SudokuError`, or that keeps killing its worker, yields an error in its
    place. `jobs` is a number of local processes; `scheduler` is the address of a Dask cluster.

    >>> list(run_batch(len, ["a", "bc"]))
    [1, 2]
    """
    if jobs < 1:
        raise InputError(f"jobs must be 1 or more, got {jobs}")
    if scheduler is None and jobs == 1:
        return (_attempt(work, item) for item in items)
    return _in_parallel(work, iter(items), lambda: _Dask(scheduler) if scheduler else _Local(jobs))


def _attempt(work: Callable[[_Item], _Result], item: _Item) -> _Result | SudokuError:
    try:
        return work(item)
    except SudokuError as error:
        return error


def _do_chunk(work: Callable[[Any], Any], chunk: list[Any]) -> tuple[list[Any], float]:
    started = perf_counter()
    return [_attempt(work, item) for item in chunk], perf_counter() - started


class _Pool(Protocol):
    workers: int
    lost: tuple[type[BaseException], ...]
    """What a future raises when its worker has died."""

    def submit(self, work: Callable[[Any], Any], chunk: list[Any]) -> Any: ...
    def recover(self) -> None: ...
    def close(self) -> None: ...


def _in_parallel(
    work: Callable[[Any], Any], items: Iterator[Any], start: Callable[[], _Pool]
) -> Iterator[Any]:
    pool, size = start(), 1
    pending: deque[tuple[list[Any], Any]] = deque()
    try:
        while True:
            room = pool.workers * _CHUNKS_A_WORKER
            while len(pending) < room and (chunk := list(islice(items, size))):
                pending.append((chunk, pool.submit(work, chunk)))
            if not pending:
                return
            chunk, future = pending.popleft()
            try:
                results, seconds = future.result()
            except pool.lost:
                pool.recover()
                yield from (_alone(pool, work, item) for item in chunk)
                pending = deque((c, _again_if_lost(pool, work, c, f)) for c, f in pending)
                continue
            fitting = int(_CHUNK_SECONDS * len(chunk) / max(seconds, 1e-6))
            size = max(1, min(fitting, 4 * len(chunk), _LARGEST_CHUNK))
            yield from results
    finally:
        pool.close()


def _again_if_lost(pool: _Pool, work: Callable[[Any], Any], chunk: list[Any], future: Any) -> Any:
    return pool.submit(work, chunk) if future.done() and future.exception() else future


def _alone(pool: _Pool, work: Callable[[Any], Any], item: Any) -> Any:
    """Run one item with nothing beside it, so that a second death is its own."""
    try:
        return pool.submit(work, [item]).result()[0][0]
    except pool.lost:
        pool.recover()
        return SolverError("the worker process died on this puzzle")


class _Local:
    """Loky's pool, which also carries rules defined in a script or a notebook."""

    lost: tuple[type[BaseException], ...] = (BrokenExecutor,)

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._executor = self._started()

    def _started(self) -> Any:
        from loky import ProcessPoolExecutor

        # Ctrl-C is the parent's to handle.
        ignoring = (signal.SIGINT, signal.SIG_IGN)
        return ProcessPoolExecutor(self.workers, initializer=signal.signal, initargs=ignoring)

    def submit(self, work: Callable[[Any], Any], chunk: list[Any]) -> Any:
        try:
            return self._executor.submit(_do_chunk, work, chunk)
        except BrokenExecutor as error:
            failed: Future[Any] = Future()
            failed.set_exception(error)
            return failed

    def recover(self) -> None:
        self.close()
        self._executor = self._started()

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)


class _Dask:
    """A cluster that someone else has started. It restarts lost work by itself, up to a point."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("a scheduler needs Dask: pip install distributed") from None
        self.lost: tuple[type[BaseException], ...] = (distributed.KilledWorker,)
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self.workers = max(1, sum(self._client.nthreads().values()))

    def submit(self, work: Callable[[Any], Any], chunk: list[Any]) -> Any:
        # Wrapped, so that Dask does not search the items for tasks of its own.
        return self._client.submit(lambda: _do_chunk(work, chunk), pure=False)

    def recover(self) -> None:
        pass

    def close(self) -> None:
        self._client.close()

"""Doing the same work on many items: here, in local processes, or on a Dask cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import closing
from functools import partial
from itertools import islice
from numbers import Integral
from operator import length_hint
from time import perf_counter, sleep
from typing import Any, Protocol, TypeVar, overload

from ..core.errors import InputError, SolverError, SudokuError, excerpt
from ..core.files import FilePath
from ..core.progress import progress
from ..core.puzzle import Puzzle
from ..formats import read

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Failure = TypeVar("_Failure")
_Work = Callable[[Any], Any]
_Failed = Callable[[Any, SudokuError], Any]

_CHUNK_SECONDS = 0.1  # long enough to hide the cost of sending, short enough to keep output flowing
_LARGEST_CHUNK = 500
_CHUNKS_A_WORKER = 8
_CONNECT_SECONDS = 10
_WATCH_SECONDS = 0.5


@overload
def run_batch(
    work: Callable[[Puzzle], _Result],
    items: FilePath,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[_Result | SudokuError, None, None]: ...
@overload
def run_batch(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[_Result | SudokuError, None, None]: ...
def run_batch(
    work: Callable[[Any], _Result],
    items: Iterable[Any] | FilePath,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[_Result | SudokuError, None, None]:
    """Yield `work(item)` for each item, in order, reading only a little ahead.

    A path or puzzle text stands for the puzzles in it. An item that raises a `SudokuError`, or
    that keeps killing its worker, yields an error in its place. `jobs` is a number of local
    processes; `scheduler` is the address of a Dask cluster.

    >>> list(run_batch(len, ["a", "bc"]))
    [1, 2]
    """
    if isinstance(items, str | os.PathLike | Puzzle):
        work, items = partial(_unless_unreadable, work), read(items)
    done = outcomes(work, items, jobs=jobs, scheduler=scheduler, failed=lambda _, error: error)
    return _with_progress(done, length_hint(items) or None)


def outcomes(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    *,
    jobs: int,
    scheduler: str | None,
    failed: Callable[[_Item, SudokuError], _Failure],
) -> Generator[_Result | _Failure, None, None]:
    """As `run_batch`, with no progress bar, and with `failed(item, error)` for each error."""
    if not isinstance(jobs, Integral) or jobs < 1:
        raise InputError(f"jobs must be a whole number, 1 or more, got {excerpt(jobs)}")
    attempt = partial(_attempt, work, failed)
    if scheduler is None and jobs == 1:
        return (attempt(item) for item in items)
    start = partial(_Local, jobs) if scheduler is None else partial(_Dask, scheduler)
    return _in_parallel(attempt, failed, iter(items), start)


def _unless_unreadable(work: Callable[[Puzzle], _Result], item: Puzzle | InputError) -> _Result:
    if isinstance(item, InputError):
        raise item
    return work(item)


def _with_progress(
    results: Generator[_Result, None, None], total: int | None
) -> Generator[_Result, None, None]:
    with closing(results), progress("puzzles", total) as bar:
        for result in results:
            bar.advance()
            yield result


def _attempt(work: _Work, failed: _Failed, item: Any) -> Any:
    try:
        return work(item)
    except SudokuError as error:
        return failed(item, error)


def _do_chunk(work: _Work, chunk: list[Any]) -> tuple[list[Any], float]:
    started = perf_counter()
    return [work(item) for item in chunk], perf_counter() - started


class _Pool(Protocol):
    workers: int
    lost: tuple[type[BaseException], ...]
    """What a future raises when its worker has died."""
    stopped: tuple[type[BaseException], ...]
    """What is raised when the pool itself has gone."""

    def submit(self, work: _Work, chunk: list[Any]) -> Any: ...
    def recover(self) -> None: ...
    def close(self) -> None: ...


def _in_parallel(
    work: _Work, failed: _Failed, items: Iterator[Any], start: Callable[[], _Pool]
) -> Generator[Any, None, None]:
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
                yield from (_alone(pool, work, failed, item) for item in chunk)
                pending = deque((c, _again_if_lost(pool, work, c, f)) for c, f in pending)
                continue
            fitting = int(_CHUNK_SECONDS * len(chunk) / max(seconds, 1e-6))
            size = max(1, min(fitting, 4 * len(chunk), _LARGEST_CHUNK))
            yield from results
    except pool.stopped:
        raise SolverError("the Dask scheduler has stopped; the answers so far stand") from None
    finally:
        pool.close()


def _again_if_lost(pool: _Pool, work: _Work, chunk: list[Any], future: Any) -> Any:
    return pool.submit(work, chunk) if future.done() and future.exception() else future


def _alone(pool: _Pool, work: _Work, failed: _Failed, item: Any) -> Any:
    """Run one item with nothing beside it, so that a second death is its own."""
    try:
        return pool.submit(work, [item]).result()[0][0]
    except pool.lost:
        pool.recover()
        return failed(item, SolverError("the worker process died on this puzzle"))


def _serve(parent: int) -> None:
    """Start a worker, which leaves Ctrl-C to its parent and does not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            sleep(_WATCH_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere a launcher may stand between the two
        threading.Thread(target=watch, daemon=True).start()


class _Local:
    """Loky's pool, which also carries rules defined in a script or a notebook."""

    lost: tuple[type[BaseException], ...] = (BrokenExecutor,)
    stopped: tuple[type[BaseException], ...] = ()

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._executor = self._started()

    def _started(self) -> Any:
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(self.workers, initializer=_serve, initargs=(os.getpid(),))

    def submit(self, work: _Work, chunk: list[Any]) -> Any:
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
        self.stopped: tuple[type[BaseException], ...] = (
            CancelledError,
            distributed.comm.CommClosedError,
            distributed.client.ClosedClientError,
        )
        try:
            distributed.comm.get_address_host_port(address)  # a half-made client cannot be closed
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
            self.workers = max(1, sum(self._client.nthreads().values()))
        except Exception as error:  # Dask has no one error for a bad address
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise InputError(f"cannot reach a Dask scheduler at {address!r}: {cause}") from None

    def submit(self, work: _Work, chunk: list[Any]) -> Any:
        # Wrapped, so that Dask does not search the items for tasks of its own.
        return self._client.submit(lambda: _do_chunk(work, chunk), pure=False)

    def recover(self) -> None:
        pass

    def close(self) -> None:
        self._client.close()

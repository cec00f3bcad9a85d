"""The one place that configures joblib: on this machine's cores, or on a Dask scheduler's workers."""

import atexit
import gc
import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

from indexer.errors import InputError, WorkerLost

# loky counts the mapped pages of a large snapshot as a leak, and renews the worker. No task is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs were given to the executor")

T = TypeVar("T")
Task = tuple[Any, ...]

Progress = Callable[[str, int, int], None]  # what is being done, how much is done, how much there is

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # at Python's 700, collecting is a fifth of the time to import Numba
_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 60


def no_progress(step: str, done: int, total: int) -> None:
    """The default `Progress`, which shows nothing."""


@dataclass(frozen=True)
class Workers:
    """Where tasks run: in `jobs` processes, in one for each core, or on the workers of a Dask `scheduler`.

    A cluster's workers have their own working folders, so paths in tasks must be absolute.
    """

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise InputError(f"jobs must be 1 or more, not {self.jobs}; leave it out to use every core")
        if self.scheduler:
            _client(self.scheduler)  # a wrong address is refused before any work is done

    @property
    def count(self) -> int:
        if self.jobs:
            return self.jobs
        if self.scheduler:
            return max(1, sum(_client(self.scheduler).nthreads().values()))
        from joblib import cpu_count

        return int(cpu_count())

    def map(
        self,
        function: Callable[..., T],
        tasks: Iterable[Task],
        describe: Callable[..., str] | None = None,
    ) -> Iterator[T]:
        """Yield `function(*task)` for each task, in order. Tasks are drawn only as workers come free.

        When a worker dies, the tasks under way run again one by one, so they must be safe to repeat. One
        that kills its worker again raises `WorkerLost`, which names it by `describe(*task)`.
        """
        tasks = iter(tasks)
        first = list(islice(tasks, 2))
        if not self.scheduler and (len(first) < 2 or self.count == 1):  # a worker takes 0.5 s to start
            return (function(*task) for task in chain(first, tasks))
        return _in_order(self._run(function, _Queue(chain(first, tasks)), describe))

    def _run(
        self, function: Callable[..., T], queue: "_Queue", describe: Callable[..., str] | None
    ) -> Iterator[tuple[int, T]]:
        while True:
            try:
                for number, result in self._parallel(function, queue.draw()):
                    del queue.under_way[number]
                    yield number, result
                return
            except BrokenExecutor:
                suspects = queue.take_back()
            for number, task in suspects:
                try:
                    yield from self._parallel(function, iter([(number, task)]))
                except BrokenExecutor:
                    what = describe(*task) if describe else f"task {number + 1}"
                    raise WorkerLost(
                        f"a worker died twice on {what}; if memory ran out, try fewer --jobs"
                    ) from None

    def _parallel(
        self, function: Callable[..., T], tasks: Iterator[tuple[int, Task]]
    ) -> Iterator[tuple[int, T]]:
        from joblib import Parallel, delayed, parallel_config

        if self.scheduler:
            from joblib.externals.loky.backend.reduction import dumps

            # As bytes, since joblib scatters arrays to one worker, where they are lost if it dies.
            calls = (delayed(_unpack)(bytes(dumps((number, function, task)))) for number, task in tasks)
            config = parallel_config(backend=_dask_backend(self.scheduler))
        else:
            calls = (delayed(_call)(number, function, task) for number, task in tasks)
            config = parallel_config(
                backend="loky", inner_max_num_threads=1, initializer=_prepare_worker, initargs=(os.getpid(),)
            )
        with config:
            parallel = Parallel(
                max(2, self.count), return_as="generator_unordered", batch_size=1, pre_dispatch="n_jobs+1"
            )
            return parallel(calls)


class _Queue:
    """Numbers tasks as joblib's threads draw them, and remembers those that have not come back."""

    def __init__(self, tasks: Iterator[Task]) -> None:
        self.under_way: dict[int, Task] = {}
        self._tasks, self._lock, self._round = enumerate(tasks), threading.Lock(), 0

    def draw(self) -> Iterator[tuple[int, Task]]:
        own_round = self._round
        while True:
            with self._lock:
                drawn = next(self._tasks, None) if own_round == self._round else None
                if drawn is None:
                    return
                self.under_way[drawn[0]] = drawn[1]
            yield drawn

    def take_back(self) -> list[tuple[int, Task]]:
        with self._lock:
            self._round += 1
            return [(number, self.under_way.pop(number)) for number in sorted(self.under_way)]


def _in_order(results: Iterator[tuple[int, T]]) -> Iterator[T]:
    early: dict[int, T] = {}
    wanted = 0
    for number, result in results:
        early[number] = result
        while wanted in early:
            yield early.pop(wanted)
            wanted += 1


def _call(number: int, function: Callable[..., T], task: Task) -> tuple[int, T]:
    return number, function(*task)


def _unpack(call: bytes) -> tuple[int, Any]:
    return _call(*pickle.loads(call))


def _prepare_worker(parent: int) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or the parent waits while it collects what is about to go anyway
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the parent ends its workers, without tracebacks
    _follow(parent)


def _follow(parent: int) -> None:
    """End this worker when its parent is killed, or it would finish its task and idle for minutes."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # elsewhere an orphan keeps its parent's id
        threading.Thread(target=watch, daemon=True).start()


_CLIENTS: dict[str, Any] = {}


def _client(address: str) -> Any:
    """One connection to each scheduler, once it has a worker."""
    if address in _CLIENTS and _CLIENTS[address].status == "running":
        return _CLIENTS[address]
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask; install it with: pip install 'namelink[dask]'") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as fault:
        raise InputError(f"no Dask scheduler answers at {address} ({fault})") from None
    try:
        client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(f"the scheduler at {address} has no worker; start one with `dask worker`") from None
    _CLIENTS[address] = client
    return client


def _dask_backend(address: str) -> Any:
    return _dask_backend_class()(client=_client(address))


@cache
def _dask_backend_class() -> type:
    from joblib._dask import DaskDistributedBackend

    class Backend(DaskDistributedBackend):
        """joblib's Dask backend waits for ever on a task that Dask has given up. This one reports it."""

        def submit(self, func: Any, callback: Any = None) -> Any:
            def report(future: Any) -> None:
                if fault := future.exception():
                    callback(BrokenExecutor(fault))

            future = super().submit(func, callback)
            future.add_done_callback(report)
            return future

    return Backend

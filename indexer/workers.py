"""The one place that configures joblib."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

from indexer.errors import InputError

T = TypeVar("T")

Progress = Callable[[str, int, int], None]  # what is being done, how much is done, how much there is


def no_progress(step: str, done: int, total: int) -> None:
    """The default `Progress`, which shows nothing."""


@dataclass(frozen=True)
class Workers:
    """Where tasks run: in `jobs` processes, or in one for each core."""

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise InputError(f"jobs must be 1 or more, not {self.jobs}; leave it out to use every core")

    @property
    def count(self) -> int:
        from joblib import cpu_count

        return self.jobs or int(cpu_count())

    def map(self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Yield `function(*task)` for each task, in order. Tasks are drawn only as workers come free."""
        tasks = iter(tasks)
        first = list(islice(tasks, 2))
        if len(first) < 2 or self.jobs == 1:  # starting a worker costs more than half a second
            return (function(*task) for task in chain(first, tasks))
        from joblib import Parallel, delayed, parallel_config

        with parallel_config(backend="loky", inner_max_num_threads=1):
            parallel = Parallel(self.count, return_as="generator", batch_size=1, pre_dispatch="n_jobs+1")
            return parallel(delayed(function)(*task) for task in chain(first, tasks))

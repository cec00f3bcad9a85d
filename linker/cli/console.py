"""Progress and summaries, on standard error so that results can be piped."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from indexer.workers import Progress, no_progress


def say(message: str) -> None:
    print(message, file=sys.stderr)


def counted(number: int, noun: str, plural: str = "") -> str:
    """ "1 page", "1,200 pages"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar with the time left for the current step, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    import rich.console
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bars:

        def show(step: str, done: int, total: int) -> None:
            if not bars.tasks or bars.tasks[-1].description != step:
                for task in bars.task_ids:
                    bars.remove_task(task)
                bars.add_task(step, total=total or None)
            bars.update(bars.task_ids[-1], completed=done, total=total or None)

        yield show

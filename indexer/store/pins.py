"""A reader pins its commit by a shared lock on the catalog file, and a build removes only unpinned commits.

Windows has no such lock and needs none: it refuses to remove a file that is open.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

if sys.platform != "win32":
    import fcntl


def pin(file: IO[bytes]) -> None:
    """It lasts until the file, and every memory map of it, is closed."""
    if sys.platform != "win32":
        with suppress(OSError):  # a file system without locks has no writer either
            fcntl.flock(file, fcntl.LOCK_SH)


@contextmanager
def pinned(catalog: Path) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(FileNotFoundError):
            pin(stack.enter_context(catalog.open("rb")))
        yield


def remove_unless_pinned(catalog: Path) -> bool:
    try:
        with ExitStack() as stack:
            if sys.platform != "win32":
                fcntl.flock(stack.enter_context(catalog.open("r+b")), fcntl.LOCK_EX | fcntl.LOCK_NB)
            catalog.unlink()
    except OSError:
        return False
    return True

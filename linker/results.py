"""Writing results so that they are never half there, and never replace a file that namelink did not write."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from indexer.errors import InputError

WRITTEN = ".namelink.json"  # lists the files of a folder that namelink wrote


def check_folder(out: str | PathLike[str], names: Sequence[str]) -> None:
    """Refuse, before the work is done, a folder where writing these files would replace a stranger's."""
    folder = Path(out)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; --out needs a folder")
    own = _written(folder)
    for name in names:
        if (folder / name).exists() and name not in own:
            raise InputError(f"{folder / name} was not written by namelink; move it, or give another --out")


@contextmanager
def result_folder(out: str | PathLike[str]) -> Iterator[Path]:
    """A scratch folder whose files take the place of the last run's in `out`, once all are written."""
    folder = Path(out)
    check_folder(folder, [])
    new = not folder.exists()
    home = folder.parent if new else folder
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".namelink-", dir=home) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        yield draft
        names = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file())
        (draft / WRITTEN).write_text(json.dumps(sorted({*names, *_written(folder)})), "utf-8")
        if new:
            draft.rename(folder)
            return
        check_folder(folder, names)
        for name in [WRITTEN, *names]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(folder / name)


@contextmanager
def result_file(out: str | PathLike[str]) -> Iterator[Path]:
    """A scratch path that becomes `out`. An old file is replaced only if it is empty or has the same header."""
    path = Path(out)
    if path.is_dir():
        raise InputError(f"{path} is a folder; --out needs a file name")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".namelink-", dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        yield draft
        if path.is_file() and _first_line(path) not in (b"", _first_line(draft)):
            raise InputError(f"{path} was not written by this command; move it, or give another --out")
        shutil.move(draft, path)


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline(1 << 16)


def _written(folder: Path) -> set[str]:
    try:
        return set(json.loads((folder / WRITTEN).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return set()

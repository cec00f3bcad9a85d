"""Writing results so that they are never half there, and never replace a file that namelink did not write."""

import hashlib
import json
import shutil
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from os import PathLike
from pathlib import Path

from indexer.errors import InputError

WRITTEN = ".namelink.json"  # for each file that namelink wrote: the command, then its last checksums


def check_folder(out: str | PathLike[str], command: str, names: Sequence[str]) -> None:
    """Refuse a folder where these files would replace a stranger's, or another command's."""
    folder = Path(out)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; --out needs a folder")
    own = _written(folder)
    for name in (name for name in names if (folder / name).exists()):
        if name not in own:
            raise InputError(f"{folder / name} was not written by namelink; move it, or give another --out")
        if own[name][0] != command:
            raise InputError(f"{folder / name} is a result of `namelink {own[name][0]}`; give another --out")


@contextmanager
def result_folder(out: str | PathLike[str], command: str) -> Iterator[Path]:
    """A scratch folder whose files take the place of the last run's in `out`, once all are written."""
    folder = Path(out)
    check_folder(folder, command, [])
    new = not folder.exists()
    home = folder.parent if new else folder
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".namelink-", dir=home) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        yield draft
        names = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file())
        before = _written(folder)
        # The last checksum stays valid too, in case the run stops between two files.
        written = before | {
            name: [command, _checksum(draft / name), *before.get(name, [])[1:2]] for name in names
        }
        (draft / WRITTEN).write_text(json.dumps(written, indent=1), "utf-8")
        if new:
            draft.rename(folder)
            return
        check_folder(folder, command, names)
        for name in names:
            if (folder / name).is_file() and _checksum(folder / name) not in before[name] + written[name]:
                _set_aside(folder / name)
        for name in [WRITTEN, *names]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(folder / name)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _set_aside(edited: Path) -> None:
    copies = (edited.with_stem(f"{edited.stem}-edited-{number}") for number in count(1))
    kept = edited.rename(next(copy for copy in copies if not copy.exists()))
    warnings.warn(f"{edited} had been edited, so it is kept as {kept.name}", stacklevel=1)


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


def _written(folder: Path) -> dict[str, list[str]]:
    try:
        return {name: [*checksums] for name, checksums in json.loads((folder / WRITTEN).read_bytes()).items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}

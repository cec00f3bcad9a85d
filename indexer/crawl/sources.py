"""Which files a crawl consists of, and whether they have changed.

A folder of saved HTML pages counts as one archive, so that a million pages make one entry in the manifest.
"""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from xxhash import xxh3_64, xxh3_128

from indexer.errors import InputError

_ARCHIVE_NAME = re.compile(r"\.(warc|arc|wet|wacz)(\.gz|\.zstd?)?(\.open)?$", re.IGNORECASE)
_PAGE_NAME = re.compile(r"\.[xs]?html?$", re.IGNORECASE)


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE_NAME.search(path.name)) and not path.name.startswith("._")  # macOS side files


def is_saved_page(path: Path) -> bool:
    return bool(_PAGE_NAME.search(path.name)) and not path.name.startswith("._")


def find_archives(paths: Iterable[Path], allow_empty: bool = False) -> list[Path]:
    """The files named, and the archives under the folders named, each once and by its real path.

    A folder without archives stands for its saved pages. Those beside archives are passed over, since
    they are the copies that wget leaves.
    """
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            inside = [file for file in _files_under(path) if is_archive(file) and file.is_file()]
            inside = inside or ([path] if saved_pages(path) else [])
            if not inside and not allow_empty:
                raise InputError(f"{path} holds no .warc, .arc, .wet, .wacz or .html file")
            found += inside
        elif path.is_file():
            found.append(path)
        else:
            raise InputError(f"{path} {'is not a regular file' if path.exists() else 'does not exist'}")
    return list(dict.fromkeys(path.resolve() for path in found))


def saved_pages(path: Path) -> list[Path]:
    """The HTML files under a folder, without the frames that a browser puts in a page's `_files` folder."""
    if not path.is_dir():
        return [path]
    pages = [file for file in _files_under(path) if is_saved_page(file) and file.is_file()]
    parts = {page.with_name(f"{page.stem}_files") for page in pages}
    return [page for page in pages if page.parent not in parts]


def _files_under(folder: Path) -> list[Path]:
    def fail(error: OSError) -> None:
        raise error

    return sorted(Path(home, name) for home, _, names in os.walk(folder, onerror=fail) for name in names)


def size_and_stamp(path: Path) -> tuple[int, int]:
    """An archive's bytes, and a number that changes whenever it is written to."""
    if not path.is_dir():
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    size, stamp = 0, xxh3_64()
    for page in saved_pages(path):
        status = page.stat()
        size += status.st_size
        stamp.update(os.fsencode(f"{page} {status.st_size} {status.st_mtime_ns}\n"))
    return size, stamp.intdigest()


def checksum_of(path: Path) -> str:
    if path.is_dir():
        lines = (f"{page.relative_to(path).as_posix()} {checksum_of(page)}\n" for page in saved_pages(path))
        return xxh3_128(os.fsencode("".join(lines))).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxh3_128).hexdigest()

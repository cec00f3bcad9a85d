"""A snapshot's folder while it is being written: one writer, one commit, and no stranger's file touched."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from indexer.errors import InputError, SnapshotBusy
from indexer.store.arrays import StoredFile, write_arrays
from indexer.store.ledger import catalog_pages
from indexer.store.manifest import MANIFEST, Archive, Manifest, read_manifest, write_manifest
from indexer.store.segment import Segment

_LOCK = "snapshot.lock"
_OWN_FILE = re.compile(r"[0-9a-f]{32}\.(segment|catalog|names)|snapshot\.json\.draft")
_TABLE_OF_CONTENTS = re.compile(r"_MAIN_\d+\.toc(\.[\d.]+)?")


@contextmanager
def writing(folder: Path) -> Iterator[Manifest | None]:
    """Hold the folder's lock and give its last commit. On leaving, remove what no commit needs."""
    existed = folder.exists()
    if existed and not folder.is_dir():
        raise InputError(f"{folder} is a file; a snapshot needs a new or empty folder")
    if existed and not (folder / MANIFEST).exists():
        strangers = sorted(path.name for path in folder.iterdir() if not _is_own(path.name))
        if strangers:
            raise InputError(
                f"{folder} is not a snapshot and holds other files ({strangers[0]}); "
                "give a new or empty folder"
            )
    elif existed:
        read_manifest(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK, blocking=False).acquire()
    except Timeout:
        raise SnapshotBusy(f"another process is writing {folder}; try again when it has ended") from None
    try:
        with lock:
            before = _last_commit(folder)
            try:
                yield before
            finally:
                _sweep(folder, before)
    finally:
        if not (folder / MANIFEST).exists():
            (folder / _LOCK).unlink(missing_ok=True)
            if not existed:
                with suppress(OSError):
                    folder.rmdir()


def _is_own(name: str) -> bool:
    return name in (_LOCK, ".DS_Store") or bool(_OWN_FILE.fullmatch(name))


def _last_commit(folder: Path) -> Manifest | None:
    return read_manifest(folder) if (folder / MANIFEST).exists() else None


def _sweep(folder: Path, before: Manifest | None) -> None:
    """The commit before the last keeps its files until the next build, for readers that are on it."""
    needed = {file.name for manifest in (before, _last_commit(folder)) if manifest for file in manifest.files}
    for path in folder.iterdir():
        if _OWN_FILE.fullmatch(path.name) and path.name not in needed:
            with suppress(OSError):  # Windows keeps a file that is mapped; a later build removes it
                path.unlink()


def prepare_commit(
    folder: Path,
    before: Manifest | None,
    archives: list[Archive],
    segments: list[StoredFile],
    name_filter: StoredFile | None,
) -> Manifest:
    """Write the catalog of a commit with these archives. Nothing changes for readers until `commit`."""
    numbers = {archive.number for archive in archives}
    opened = {stored: Segment(folder, stored) for stored in segments}
    needed = {
        stored: segment
        for stored, segment in opened.items()
        if not numbers.isdisjoint(segment.arrays["capture_archives"].tolist())
    }
    catalog, superseded = catalog_pages(list(needed.values()), numbers)
    return Manifest(
        generation=before.generation + 1 if before else 1,
        archives=sorted(archives, key=lambda archive: archive.path),
        next_archive=max(max(numbers, default=0) + 1, before.next_archive if before else 0),
        segments=list(needed),
        catalog=write_arrays(folder / f"{uuid4().hex}.catalog", catalog),
        name_filter=name_filter,
        pages=len(catalog["slots"]),
        hosts=len(catalog["host_starts"]) - 1,
        tokens=int(catalog["lengths"].sum()),
        superseded=superseded,
    )


def commit(folder: Path, manifest: Manifest) -> None:
    from indexer.store.codec import write_table_of_contents

    write_manifest(folder, manifest)
    current = write_table_of_contents(folder, manifest)
    for path in folder.iterdir():
        if _TABLE_OF_CONTENTS.fullmatch(path.name) and path.name != current:
            path.unlink()

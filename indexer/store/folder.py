"""A snapshot's folder while it is being written: one writer, one commit, and no stranger's file touched."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from indexer.errors import InputError, SnapshotBusy
from indexer.store.arrays import StoredFile, Strings, map_arrays, write_arrays, write_durably
from indexer.store.journal import journal_files
from indexer.store.ledger import catalog_pages
from indexer.store.manifest import JOURNAL, MANIFEST, Archive, Manifest, read_manifest
from indexer.store.pins import remove_unless_pinned
from indexer.store.segment import open_segments

_LOCK, _DRAFT = "snapshot.lock", f"{MANIFEST}.draft"
_OWN_FILE = re.compile(r"[0-9a-f]{32}\.(segment|catalog|names)|snapshot\.json\.draft|_MAIN_\d+\.toc")
_BYSTANDERS = (".DS_Store", "lost+found")


@contextmanager
def writing(folder: Path) -> Iterator[Manifest | None]:
    """Hold the folder's lock and give its last commit. Before and after, remove what nothing needs."""
    existed = folder.exists()
    if existed:
        _check_is_ours(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK, blocking=False).acquire()
    except Timeout:
        raise SnapshotBusy(f"another process is writing {folder}; try again when it has ended") from None
    try:
        with lock:
            _sweep(folder)
            try:
                yield _last_commit(folder)
            finally:
                _sweep(folder)
    finally:
        if [path.name for path in folder.iterdir()] in ([_LOCK], []):
            (folder / _LOCK).unlink(missing_ok=True)
            if not existed:
                with suppress(OSError):
                    folder.rmdir()


def _check_is_ours(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder} is a file; a snapshot needs a new or empty folder")
    names = sorted(path.name for path in folder.iterdir() if path.name not in _BYSTANDERS)
    if _last_commit(folder) or not names:
        return
    # Only an unfinished first build may be taken over, and it has left a lock, a journal or a segment.
    strangers = [name for name in names if name not in (_LOCK, JOURNAL) and not _OWN_FILE.fullmatch(name)]
    if strangers or all(name.endswith(".toc") for name in names):
        other = (strangers or names)[0]
        raise InputError(
            f"{folder} is not a snapshot and holds other files ({other}); give a new or empty folder"
        )


def _last_commit(folder: Path) -> Manifest | None:
    return read_manifest(folder) if (folder / MANIFEST).exists() else None


def _sweep(folder: Path) -> None:
    """Keep the files of the last commit, of the journal, and of each commit that a reader has pinned."""
    manifest = _last_commit(folder)
    needed = journal_files(folder) | {file.name for file in (manifest.files if manifest else [])}
    own = [path for path in folder.iterdir() if _OWN_FILE.fullmatch(path.name)]
    for path in own:
        if path.suffix == ".catalog" and path.name not in needed and not remove_unless_pinned(path):
            with suppress(InputError):  # one that cannot be read has no reader
                catalog = map_arrays(folder, StoredFile(path.name, path.stat().st_size, ""))
                needed |= {path.name, *map(bytes.decode, Strings(catalog, "file").tolist())}
    for path in own:
        if path.name not in needed:
            with suppress(OSError):
                path.unlink()


def prepare_commit(
    folder: Path,
    generation: int,
    archives: list[Archive],
    next_archive: int,
    segments: list[StoredFile],
    name_filter: StoredFile | None,
) -> Manifest:
    """Write the catalog of a commit with these archives. Nothing changes for readers until `commit`."""
    from indexer.store.codec import table_of_contents

    numbers = [archive.number for archive in archives]
    opened = dict(zip(segments, open_segments(folder, segments), strict=True))
    needed = {stored: segment for stored, segment in opened.items() if segment.share_from(numbers)}
    catalog, superseded = catalog_pages(list(needed.values()), numbers)
    files = Strings.pack("file", [file.name.encode() for file in [*needed, name_filter] if file])
    contents_name, contents = table_of_contents(generation)
    drafted = write_durably(folder / _DRAFT, [contents])
    (folder / _DRAFT).replace(folder / contents_name)  # stock Whoosh opens the newest, so it must be whole
    return Manifest(
        generation=generation,
        archives=sorted(archives, key=lambda archive: archive.path),
        next_archive=next_archive,
        segments=list(needed),
        catalog=write_arrays(folder, "catalog", {**catalog, **files.arrays}),
        contents=drafted._replace(name=contents_name),
        name_filter=name_filter,
        pages=len(catalog["slots"]),
        hosts=len(catalog["host_starts"]) - 1,
        tokens=int(catalog["lengths"].sum()),
        superseded=superseded,
    )


def commit(folder: Path, manifest: Manifest) -> None:
    write_durably(folder / _DRAFT, [manifest.to_bytes()])
    _sync(folder)
    (folder / _DRAFT).replace(folder / MANIFEST)
    _sync(folder)


def _sync(folder: Path) -> None:
    """Put the folder's list of files on disk, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

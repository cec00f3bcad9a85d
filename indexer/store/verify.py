"""Check every byte of a snapshot."""

from os import PathLike
from pathlib import Path
from typing import Any

from indexer.store.arrays import fault_in
from indexer.store.manifest import read_manifest
from indexer.store.pins import pinned
from indexer.workers import Progress, no_progress


def verify_snapshot(path: str | PathLike[str], progress: Progress = no_progress) -> dict[str, Any]:
    """Compare each file of the last commit with its checksum.

    The result has the number of `files` and `bytes`, and under `damaged` a `file` and `reason` for each
    that differs. A damaged manifest raises InputError, since nothing can be checked without it.
    """
    folder = Path(path)
    while True:
        manifest, damaged, done = read_manifest(folder), [], 0
        total = sum(file.size for file in manifest.files)
        with pinned(folder / manifest.catalog.name):
            for file in manifest.files:
                progress("Checking", done, total)
                if fault := fault_in(folder, file):
                    damaged.append({"file": str(folder / file.name), "reason": fault})
                done += file.size
        if not damaged or read_manifest(folder) == manifest:  # else a build has replaced the files
            return {"files": len(manifest.files) + 1, "bytes": total, "damaged": damaged}

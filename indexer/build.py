"""Plans a build, runs the workers, and commits."""

from collections import Counter
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any
from uuid import uuid4

from indexer.crawl.archives import find_archives
from indexer.errors import InputError
from indexer.ingest import ingest
from indexer.plan import share_out, sort_archives
from indexer.search.name_order import natural_order
from indexer.store.arrays import StoredFile, write_arrays
from indexer.store.folder import commit, prepare_commit, writing
from indexer.store.manifest import Archive, Manifest
from indexer.workers import Progress, Workers, no_progress

Location = str | PathLike[str]


def build_snapshot(
    crawl: Location | Iterable[Location],
    out: Location,
    *,
    names: Iterable[str] | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Index archives, or the folders that hold them, into the snapshot at `out`. Run again, it adds what is new.

    With `names`, only pages that mention one of them, in full or in a shorter form, are kept. The result
    is what `snapshot_info` gives, with the number of archives `read` and the change in pages, `added`.
    """
    paths = [Path(crawl)] if isinstance(crawl, str | PathLike) else [Path(path) for path in crawl]
    folder, workers, files = Path(out).absolute(), Workers(jobs), find_archives(paths)
    with writing(folder) as before:
        name_filter = _write_filter(folder, names, before)
        kept, unread = sort_archives(files, before)
        manifest = before
        if manifest is None or unread or sorted(kept, key=lambda one: one.path) != manifest.archives:
            segments = _read(unread, folder, name_filter, workers, progress)
            segments = [*(before.segments if before else []), *segments]
            manifest = prepare_commit(folder, before, kept + unread, segments, name_filter)
            if not manifest.pages:
                raise InputError(_why_empty(paths, manifest))
        commit(folder, manifest)
    return {
        **manifest.summary(),
        "read": len(unread),
        "added": manifest.pages - (before.pages if before else 0),
    }


def _write_filter(folder: Path, names: Iterable[str] | None, before: Manifest | None) -> StoredFile | None:
    """A snapshot has one filter for life, since the pages that it left out are not there to take back."""
    if names is None:
        return before.name_filter if before else None
    if isinstance(names, str | PathLike):
        raise InputError("names is a list of names; read a file of them with corpora.read_names")
    from indexer.search.name_finder import NameFinder

    finder, _ = NameFinder.of([natural_order(name) for name in names], shorter_forms=True)
    if len(finder.forms) == 1:
        raise InputError("the list of names is empty, so no page would be kept")
    stored = write_arrays(folder / f"{uuid4().hex}.names", finder._asdict())
    if before and (not before.name_filter or before.name_filter.checksum != stored.checksum):
        had = "another list of names" if before.name_filter else "no list of names"
        raise InputError(f"{folder} was built with {had}; index into a new folder to use this one")
    return before.name_filter if before else stored


def _read(
    archives: list[Archive],
    folder: Path,
    name_filter: StoredFile | None,
    workers: Workers,
    progress: Progress,
) -> list[StoredFile]:
    """Index the archives, fill in their accounts, and return the new segments."""
    by_number = {archive.number: archive for archive in archives}
    segments: list[StoredFile] = []
    done, total = 0, sum(archive.size for archive in archives)
    progress("Indexing", done, total)
    shares = share_out(archives, workers.count) if archives else []
    for outcome in workers.map(ingest, ((folder, name_filter, share) for share in shares)):
        segments += outcome.segments
        for number, (checksum, damage) in outcome.finished.items():
            by_number[number].checksum, by_number[number].damage = checksum, damage
        for number, skipped in outcome.skipped.items():
            by_number[number].skipped = dict(Counter(by_number[number].skipped) + skipped)
        for number, cut in outcome.cut.items():
            by_number[number].cut += cut
        done += outcome.size
        progress("Indexing", done, total)
    return segments


def _why_empty(paths: list[Path], manifest: Manifest) -> str:
    summary = manifest.summary()
    causes = [f"{one['file']} is damaged: {one['reason']}" for one in summary["damaged"][:5]]
    if summary["skipped"]:
        causes.append(
            "skipped: " + ", ".join(f"{why} ({count:,})" for why, count in summary["skipped"].items())
        )
    where = str(paths[0]) if len(paths) == 1 else "the crawl"
    return "; ".join([f"no page to index in {where}, so nothing was written", *causes])

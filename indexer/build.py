"""Plans a build, runs the workers, and commits."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from indexer.crawl.sources import find_archives
from indexer.errors import CommitRefused, InputError
from indexer.ingest import ingest
from indexer.merge import choose_merges, merge
from indexer.plan import Plan, share_out, sort_archives
from indexer.store.arrays import StoredFile, map_arrays
from indexer.store.folder import commit, prepare_commit, writing
from indexer.store.journal import Journal
from indexer.store.manifest import MANIFEST, Archive, Manifest
from indexer.workers import Progress, Workers, no_progress

Location = str | PathLike[str]

_MERGED_IN_PARENT = 8 << 20  # bytes of segments; this much is merged in the time that workers take to start


def build_snapshot(
    crawl: Location | Iterable[Location],
    out: Location,
    *,
    names: Iterable[str] | None = None,
    prune: bool = False,
    max_damaged: int | None = None,
    max_shrink: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Index archives, or the folders that hold them, into the snapshot at `out`.

    Run again, it reads only what is new or changed, and resumes a build that was stopped. An archive that
    is gone from disk keeps its pages unless `prune` is set. With `names`, only pages that mention one of
    them, in full or in a shorter form, are kept; a different list has every archive read again.

    It raises `CommitRefused`, and leaves the snapshot as it was, if more than `max_damaged` of the archives
    read are damaged, or if the number of pages would fall by more than the fraction `max_shrink`.

    The result is what `snapshot_info` gives, with the change in pages, `added`, and the numbers of
    archives `read`, `resumed`, `changed`, `gone` and `pruned`.
    """
    if isinstance(names, str | PathLike):
        raise InputError("names is a list of names; read a file of them with corpora.read_names")
    if (max_damaged or 0) < 0 or not 0 <= (max_shrink or 0) <= 1:
        raise InputError("--max-damaged is a number of files, and --max-shrink a fraction from 0 to 1")
    paths = [Path(crawl)] if isinstance(crawl, str | PathLike) else [Path(path) for path in crawl]
    folder = Path(out).absolute()
    files, workers = find_archives(paths, allow_empty=(folder / MANIFEST).exists()), Workers(jobs, scheduler)
    with writing(folder) as before:
        name_filter = _choose_filter(folder, names, before)
        plan = sort_archives(files, before.archives if before else [])
        if before and name_filter != before.name_filter:
            _read_all_again(plan, prune, folder)
        kept = plan.kept if prune else plan.kept + plan.gone
        journal = Journal(folder, before, name_filter)
        unread = journal.archives_for(plan.unread)
        resumed = sum(archive.records > 0 for archive in unread)
        manifest = before
        if manifest is None or unread or sorted(kept, key=lambda one: one.path) != manifest.archives:
            read = _read(unread, folder, name_filter, journal, workers, progress)
            _check_damage(read, max_damaged)
            segments = _merged(folder, before.segments if before else [], kept, workers, progress)
            progress("Committing", 0, 0)
            generation, segments = before.generation + 1 if before else 1, segments + journal.segments
            manifest = prepare_commit(
                folder, generation, kept + read, journal.next_archive, segments, name_filter
            )
            _check_shrinkage(before, manifest, max_shrink)
            if not manifest.pages:
                journal.discard()
                raise InputError(_why_empty(paths, manifest))
            commit(folder, manifest)
        journal.discard()
    return {
        **manifest.summary(),
        "added": manifest.pages - (before.pages if before else 0),
        "read": len(unread),
        "resumed": resumed,
        "changed": plan.changed,
        "gone": 0 if prune else len(plan.gone),
        "pruned": len(plan.gone) if prune else 0,
    }


def _choose_filter(folder: Path, names: Iterable[str] | None, before: Manifest | None) -> StoredFile | None:
    old = before.name_filter if before else None
    if names is None:
        return old
    from indexer.sifting import write_filter

    new = write_filter(folder, names)
    same = old and np.array_equal(map_arrays(folder, old)["forms"], map_arrays(folder, new)["forms"])
    return old if same else new


def _read_all_again(plan: Plan, prune: bool, folder: Path) -> None:
    if plan.gone and not prune:
        raise InputError(
            f"{folder} was not built with these --names, so every archive must be read again, but "
            f"{plan.gone[0].path} is gone; put it back, drop its pages with --prune, or use a new folder"
        )
    plan.unread += [Path(archive.path) for archive in plan.kept]
    plan.kept = []


def _read(
    archives: list[Archive],
    folder: Path,
    name_filter: StoredFile | None,
    journal: Journal,
    workers: Workers,
    progress: Progress,
) -> list[Archive]:
    """Index what the journal lacks of these archives, and return their accounts."""
    unfinished = [archive for archive in archives if not archive.checksum]
    done, total = 0, sum(archive.size for archive in unfinished)
    progress("Indexing", done, total)
    tasks = ((folder, name_filter, share) for share in share_out(unfinished, workers.count))
    for outcome in workers.map(ingest, tasks, describe=lambda *task: str(task[-1])):
        journal.record(outcome.segments, outcome.accounts)
        done += outcome.size
        progress("Indexing", done, total)
    return [journal.archives[archive.number] for archive in archives]


def _merged(
    folder: Path, segments: list[StoredFile], archives: list[Archive], workers: Workers, progress: Progress
) -> list[StoredFile]:
    numbers = [archive.number for archive in archives]
    groups = choose_merges(folder, segments, numbers)
    taken = {stored for group in groups for stored in group}
    if sum(stored.size for stored in taken) < _MERGED_IN_PARENT:
        workers = Workers(1)
    segments = [stored for stored in segments if stored not in taken]
    for done, written in enumerate(workers.map(merge, ((folder, group, numbers) for group in groups)), 1):
        segments += written
        progress("Merging", done, len(groups))
    return segments


def _check_damage(read: list[Archive], most: int | None) -> None:
    damaged = [archive for archive in read if archive.damage]
    if most is not None and len(damaged) > most:
        raise CommitRefused(
            f"nothing was committed: --max-damaged is {most}, and {len(damaged):,} of the files read "
            f"{'is' if len(damaged) == 1 else 'are'} damaged ({damaged[0].path}: {damaged[0].damage})",
            {"damaged": [{"file": archive.path, "reason": archive.damage} for archive in damaged]},
        )


def _check_shrinkage(before: Manifest | None, after: Manifest, most: float | None) -> None:
    if before and most is not None and (before.pages - after.pages) / before.pages > most:
        raise CommitRefused(
            f"nothing was committed: the snapshot would fall from {before.pages:,} pages to {after.pages:,}, "
            f"and --max-shrink is {most:g}",
            {"pages_before": before.pages, "pages_after": after.pages},
        )


def _why_empty(paths: list[Path], manifest: Manifest) -> str:
    summary = manifest.summary()
    causes = [f"{one['file']} is damaged: {one['reason']}" for one in summary["damaged"][:5]]
    if summary["skipped"]:
        causes.append(
            "skipped: " + ", ".join(f"{why} ({count:,})" for why, count in summary["skipped"].items())
        )
    where = str(paths[0]) if len(paths) == 1 else "the crawl"
    return "; ".join([f"no page to index in {where}, so nothing was written", *causes])

"""`namelink index`."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from indexer.errors import CommitRefused, InputError, SnapshotBusy
from linker.cli import options
from linker.cli.console import counted, progress_bar, say

_SUMMARY_START = '{\n "command": "namelink index"'
_STATUSES: dict[type, str] = {SnapshotBusy: "busy", CommitRefused: "refused", KeyboardInterrupt: "stopped"}


def command(
    crawl: Annotated[
        list[Path], Argument(metavar="CRAWL...", help="Archives, or folders of archives or of saved pages.")
    ],
    out: Annotated[Path, Option("--out", metavar="SNAPSHOT", help="The snapshot to make or add to.")],
    names: Annotated[
        Path | None, Option("--names", metavar="FILE", help="Keep only pages that mention one of these.")
    ] = None,
    prune: Annotated[bool, Option("--prune", help="Drop the pages of archives that are gone.")] = False,
    max_damaged: Annotated[
        int | None, Option(metavar="N", help="Commit nothing if more of the files read are damaged.")
    ] = None,
    max_shrink: Annotated[
        float | None,
        Option(metavar="FRACTION", help="Commit nothing if more of the pages would go; 0.1 is a tenth."),
    ] = None,
    summary: Annotated[
        Path | None, Option(metavar="FILE", help="Write a JSON account of the run here, however it ends.")
    ] = None,
    quiet: Annotated[bool, Option("--quiet", help="Say nothing unless something is wrong.")] = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Index a web crawl. Run again, it adds what is new.

    Example: namelink index crawl/ --out snapshot
    """
    import corpora
    import indexer

    with _account_in(summary, out) as result, progress_bar() as progress:
        result |= indexer.build_snapshot(
            crawl,
            out,
            names=corpora.read_names(names) if names else None,
            prune=prune,
            max_damaged=max_damaged,
            max_shrink=max_shrink,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print(json.dumps(result))
    for damaged in result["damaged"]:
        say(f"Damaged: {damaged['file']}: {damaged['reason']}")
    if not quiet:
        _tell(result, out, names)


def _tell(result: dict[str, Any], out: Path, names: Path | None) -> None:
    say(
        f"Read {counted(result['read'], 'archive')}. {out} holds {counted(result['pages'], 'page')} "
        f"({result['added']:+,}) on {counted(result['hosts'], 'host')}; "
        f"{counted(sum(result['skipped'].values()), 'record')} skipped, "
        f"{counted(len(result['damaged']), 'file')} damaged."
    )
    notes = {
        "resumed": "Resumed {} from a build that was stopped.",
        "changed": "Replaced the pages of {} that changed.",
        "gone": "Kept the pages of {} no longer on disk; --prune drops them.",
        "pruned": "Dropped the pages of {} no longer on disk.",
    }
    for key, note in notes.items():
        if result[key]:
            say(note.format(counted(result[key], "archive")))
    if result["filtered"] and not names:
        say("It still keeps only pages that mention a name on its --names list.")
    say(f"Next: namelink link RECORDS --index {out} --out result")


@contextmanager
def _account_in(path: Path | None, out: Path) -> Iterator[dict[str, Any]]:
    """Give a dictionary for the result, and write it with the run's status. A killed run stays "running"."""
    result: dict[str, Any] = {}
    started, clock = datetime.now(UTC).isoformat(timespec="seconds"), time.monotonic()

    def write(status: str, **more: Any) -> None:
        if path:
            run = {"command": "namelink index", "status": status, "snapshot": str(out), "started": started}
            run |= {"seconds": round(time.monotonic() - clock, 2), **more}  # type: ignore[dict-item]
            path.write_text(json.dumps(run, indent=1) + "\n", "utf-8")

    if path and path.is_file() and path.stat().st_size:
        with path.open(encoding="utf-8", errors="replace") as file:
            if file.read(len(_SUMMARY_START)) != _SUMMARY_START:
                raise InputError(f"{path} is not the summary of an earlier run; give --summary a new name")
    write("running")
    try:
        yield result
    except BaseException as error:
        write(_STATUSES.get(type(error), "failed"), error=str(error), **getattr(error, "details", {}))
        raise
    write("ok", **result)

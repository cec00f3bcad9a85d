"""`namelink index`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from linker.cli import options
from linker.cli.console import counted, progress_bar, say


def command(
    crawl: Annotated[list[Path], Argument(metavar="CRAWL...", help="Archives, or folders that hold them.")],
    out: Annotated[Path, Option("--out", metavar="SNAPSHOT", help="The snapshot to make or add to.")],
    names: Annotated[
        Path | None, Option("--names", metavar="FILE", help="Keep only pages that mention one of these.")
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Index a web crawl. Run again, it adds what is new.

    Example: namelink index crawl/ --out snapshot
    """
    import corpora
    import indexer

    wanted = corpora.read_names(names) if names else None
    with progress_bar() as progress:
        summary = indexer.build_snapshot(crawl, out, names=wanted, jobs=jobs, progress=progress)
    if as_json:
        print(json.dumps(summary))
    for damaged in summary["damaged"]:
        say(f"Damaged: {damaged['file']}: {damaged['reason']}")
    say(
        f"Read {counted(summary['read'], 'file')}. {out} holds {counted(summary['pages'], 'page')} "
        f"({summary['added']:+,}) on {counted(summary['hosts'], 'host')}; "
        f"{counted(sum(summary['skipped'].values()), 'record')} skipped, "
        f"{counted(len(summary['damaged']), 'file')} damaged."
    )
    say(f"Next: namelink link RECORDS --index {out} --out result")

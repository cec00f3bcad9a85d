"""`namelink expand`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from linker.cli import options
from linker.cli.console import counted, progress_bar, say


def command(
    short: Annotated[Path, Argument(metavar="SHORT", help="A file with a short form on each line.")],
    long: Annotated[
        Path | None,
        Argument(
            metavar="[LONG]", help="A file with a long form on each line. Default: find them in the crawl."
        ),
    ] = None,
    index: options.Index = None,
    method: Annotated[
        str,
        Option(
            "--method",
            metavar="SPEC",
            help="default, letters, hosts, urls, pages, schwartz_hearst, alice or adaptive.",
        ),
    ] = "default",
    top: Annotated[int, Option("--top", metavar="N", help="Long forms for each short form.")] = 10,
    labels: Annotated[
        Path | None,
        Option(
            "--labels",
            metavar="TABLE",
            help="Right pairs (short, long) to fit the method's weights or threshold on.",
        ),
    ] = None,
    out: options.OutFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Rank long forms for acronyms and other short forms.

    Example: namelink expand short.txt long.txt --index snapshot --out expanded.csv
    """
    from corpora.tables import write_csv
    from linker.short_forms.expand import expand

    with progress_bar() as progress:
        result = expand(
            short, long, index=index, method=method, top=top, labels=labels, out=out,
            jobs=jobs, scheduler=scheduler, progress=progress,
        )  # fmt: skip
    if as_json:
        account = result.account and {**asdict(result.account), "seconds_saved": result.account.seconds_saved}
        rows = {} if out else {"rows": result.table.to_pylist()}
        print(
            json.dumps({"method": result.method, "unresolved": result.unresolved, "account": account, **rows})
        )
    elif out is None:
        write_csv(result.table, sys.stdout.buffer)
        sys.stdout.flush()
    total, left = len(result.table["short"].unique()), result.unresolved
    say(f"Found a good long form for {total - len(left):,} of {counted(total, 'short form')}.")
    if left:
        say(f"None for {', '.join(left[:5])}" + (f" and {len(left) - 5:,} more." if len(left) > 5 else "."))
    if labels:
        say(f"Fitted {result.method} on {labels}.")
    if result.account:
        say(str(result.account))
    if out:
        say(f"Wrote {out}")

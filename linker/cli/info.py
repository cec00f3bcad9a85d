"""`namelink info`."""

import json

from linker.cli import options


def command(snapshot: options.SnapshotFolder, as_json: options.Json = False) -> None:
    """Show a snapshot's totals, skipped records and damaged archives.

    Example: namelink info snapshot --json
    """
    import indexer

    summary = indexer.snapshot_info(snapshot)
    if as_json:
        print(json.dumps(summary))
        return
    for total in "pages", "hosts", "tokens", "archives", "bytes":
        print(f"{summary[total]:>15,}  {total}")
    if summary["cut"]:
        print(f"{summary['cut']:>15,}  pages cut at the size limit")
    for reason, count in summary["skipped"].items():
        print(f"{count:>15,}  skipped: {reason}")
    if summary["filtered"]:
        print("It keeps only pages that mention a name given with --names.")
    for damaged in summary["damaged"]:
        print(f"Damaged: {damaged['file']}: {damaged['reason']}")

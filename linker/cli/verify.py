"""`namelink verify`."""

import json

from indexer.errors import damaged
from linker.cli import options
from linker.cli.console import counted, progress_bar, say


def command(snapshot: options.SnapshotFolder, as_json: options.Json = False) -> None:
    """Check every byte of a snapshot against its checksums.

    Example: namelink verify snapshot
    """
    import indexer

    with progress_bar() as progress:
        result = indexer.verify_snapshot(snapshot, progress)
    if as_json:
        print(json.dumps(result))
    if result["damaged"]:
        raise damaged(snapshot, "; ".join(f"{one['file']}: {one['reason']}" for one in result["damaged"]))
    say(f"{snapshot} is sound: {counted(result['files'], 'file')}, {counted(result['bytes'], 'byte')}.")

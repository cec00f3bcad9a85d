"""The bundled sample, indexed and linked."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import indexer
import linker
from corpora.sample import write_sample
from indexer.workers import Progress, no_progress
from linker.results import result_folder

if TYPE_CHECKING:
    from linker.split.link import Linked


def demo(out: str | PathLike[str], *, progress: Progress = no_progress) -> "Linked":
    """Write the made-up sample to `out`, with its crawl indexed in `snapshot` and linked in `result`."""
    folder = Path(out)
    with result_folder(folder, "demo") as draft:
        write_sample(draft)
    indexer.build_snapshot(folder / "crawl", folder / "snapshot", jobs=1, progress=progress)
    return linker.link(
        folder / "records.jsonl", index=folder / "snapshot", out=folder / "result", jobs=1, progress=progress
    )

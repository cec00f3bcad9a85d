"""The cost of `namelink rank` over all the cases, for each method, against indexing the crawl.

Usage: rank_speed.py FOLDER [SPEC...]

FOLDER holds records.jsonl.gz, cases.jsonl and crawl/. Each figure is of a whole process.
"""

import sys
import tempfile
from pathlib import Path

from stopwatch import NAMELINK, run

SPECS = (
    "count(token=wtfidf)",
    "hosts",
    "pages",
    "pages(document=whole(m=10), similarity=shrinkage)",
    "pages(document=sentences, similarity=shrinkage)",
    "pages(document=snippets)",
    "windows",
    "combined",
    "model",
)


def main(data: str, *specs: str) -> None:
    folder = Path(data)
    with tempfile.TemporaryDirectory() as scratch:
        snapshot = Path(scratch, "snapshot")
        indexing = run(*NAMELINK, "index", folder / "crawl", "--out", snapshot)
        print(f"index: {indexing}")
        inputs = folder / "records.jsonl.gz", "--cases", folder / "cases.jsonl", "--index", snapshot
        for spec in specs or SPECS:
            cost = run(*NAMELINK, "rank", *inputs, "--method", spec)
            print(f"{spec}: {cost}, {cost.over(indexing)}; {cost.peak_mib:.0f} MiB", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])

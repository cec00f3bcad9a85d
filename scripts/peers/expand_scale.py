"""How the cost of `namelink expand` grows with its lists and its crawl, on generated data and one worker.

Usage: expand_scale.py [PAIRS]

It runs on PAIRS pairs (default 10,000) and on a tenth of that, beside the Schwartz–Hearst baseline.
"""

import sys
import tempfile
from pathlib import Path

from stopwatch import NAMELINK, Cost, run

import indexer
from corpora.synthetic.acronyms import write_acronyms


def costs(pairs: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_acronyms(folder, count=pairs)
        indexer.build_snapshot(folder / "crawl", folder / "snapshot", jobs=1)
        longs, index = [folder / "long.txt"], ["--index", folder / "snapshot"]
        uses = {
            "no snapshot": longs,
            "with a snapshot": longs + index,
            "no list": index,
            "schwartz_hearst": [*longs, "--method", "schwartz_hearst"],
        }
        command = *NAMELINK, "expand", folder / "short.txt", "--jobs", 1
        return {use: run(*command, *arguments) for use, arguments in uses.items()}


def main(pairs: str = "10000") -> None:
    small, large = costs(int(pairs) // 10), costs(int(pairs))
    for use, cost in large.items():
        print(f"{use}: {small[use]}, then {cost}: {cost.over(small[use])}; {cost.peak_mib:.0f} MiB")


if __name__ == "__main__":
    main(*sys.argv[1:])

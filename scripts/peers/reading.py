"""Time `read_records` against pandas on a JSON Lines file, and count the author cells it splits rightly.

Usage: python scripts/peers/reading.py RECORDS.jsonl[.gz]
"""

import sys
import time
from collections.abc import Callable

import pandas as pd

from corpora import read_records


def best_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def inverted(name: str) -> str:
    return ", ".join(name.rsplit(" ", 1)[::-1])


def main(path: str) -> None:
    ours, theirs = best_time(lambda: read_records(path)), best_time(lambda: pd.read_json(path, lines=True))
    lists = [[one.name for one in record.authorships] for record in read_records(path)]
    print(f"{len(lists):,} records: read_records {ours:.2f} s, pandas.read_json {theirs:.2f} s of CPU")
    for order, written in ("Given Surname", str), ("Surname, Given", inverted):
        expected = [list(map(written, names)) for names in lists]
        for separator in "; ", " and ", ", ":
            records = read_records([{"authors": separator.join(names)} for names in expected])
            found = ([one.name for one in record.authorships] for record in records)
            print(
                f"{order}, joined by {separator!r}: {sum(map(list.__eq__, found, expected)) / len(lists):.2%}"
            )


if __name__ == "__main__":
    main(sys.argv[1])

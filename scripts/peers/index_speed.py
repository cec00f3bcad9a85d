"""Time `namelink index`, as a whole process, against plain pipelines on the same cores."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from stopwatch import NAMELINK, Cost, best_of, run, size_of

from corpora.warc import write_warc
from indexer.crawl.archives import ArchiveReader

PIPELINES = [sys.executable, Path(__file__).with_name("pipelines.py")]


def repeat_crawl(crawl: Path, times: int, folder: Path) -> Path:
    """Copies of a UTF-8 crawl, each under hosts of its own."""
    folder.mkdir()
    for number, path in enumerate(sorted(crawl.glob("*.warc*"))):
        pages = [
            (record.url, record.block.partition(b"\r\n\r\n")[2].decode(errors="replace"))
            for record in ArchiveReader(path)
            if record.kind == "response"
        ]
        for copy in range(times):
            visits = ((url.replace("//", f"//copy{copy}.", 1), html) for url, html in pages)
            write_warc(folder / f"{copy}-{number}.warc.gz", visits)
    return folder


def compare(crawl: Path, scratch: Path, options: argparse.Namespace) -> None:
    cores, every = options.cores, options.whoosh_every

    def into(name: str, command: Callable[[Path], list[object]]) -> Callable[[], Cost]:
        def trial() -> Cost:
            shutil.rmtree(scratch / name, ignore_errors=True)
            return run(*command(scratch / name))

        return trial

    def ours(jobs: int) -> Callable[[], Cost]:
        return into("ours", lambda out: [*NAMELINK, "index", crawl, "--out", out, "--jobs", jobs])

    def plain(kind: str, every: int = 1) -> Callable[[], Cost]:
        return into(kind, lambda out: [*PIPELINES, kind, crawl, out, cores, every])

    alone, together, tantivy, parsing = best_of(
        options.rounds, ours(1), ours(cores), plain("tantivy"), plain("parse")
    )
    size, their_size = size_of(scratch / "ours"), size_of(scratch / "tantivy")
    print(f"  namelink index: {together}, {together.peak_mib:,.0f} MiB in its largest process")
    print(f"  speed against Tantivy: {tantivy.over(together)}; it took {tantivy}")
    print(f"  time against parsing alone, on one core: {together.over(parsing)}; it took {parsing}")
    print(f"  {cores} workers against one: {alone.wall / together.wall:.2f}x; one took {alone}")
    print(f"  size against Tantivy: {size / their_size:.2f}x; {size >> 20:,} and {their_size >> 20:,} MiB")
    if every:
        sample, its_parsing = plain("whoosh", every)(), plain("parse", every)()
        whoosh = Cost(*((sample[i] - its_parsing[i]) * every + parsing[i] for i in range(2)))
        how = f", scaled up from one page in {every}" if every > 1 else ""
        print(f"  speed against stock Whoosh: {whoosh.over(together)}; it took {whoosh}{how}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crawls", nargs="+", type=Path, help="folders of WARC files")
    parser.add_argument("--times", type=int, default=1, help="index this many copies of each crawl")
    parser.add_argument("--rounds", type=int, default=2, help="report the best of this many")
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument(
        "--whoosh-every", type=int, default=30, metavar="N", help="give Whoosh one page in N; 0 leaves it out"
    )
    options = parser.parse_args()
    for crawl in options.crawls:
        print(f"{crawl} x {options.times}, {options.cores} cores")
        with tempfile.TemporaryDirectory() as folder:
            copies = repeat_crawl(crawl, options.times, Path(folder, "crawl")) if options.times > 1 else crawl
            compare(copies, Path(folder), options)

"""Made-up records and crawls of any size, with their answers. They measure cost, not real accuracy."""

from os import PathLike
from pathlib import Path

from corpora.synthetic.answers import write_answers
from corpora.synthetic.pages import write_crawl
from corpora.synthetic.papers import draw_papers, write_records
from corpora.synthetic.world import make_world
from indexer.errors import InputError
from indexer.workers import Workers

__all__ = ["generate"]


def generate(
    out: str | PathLike[str],
    *,
    records: int = 2000,
    pages: int = 2000,
    words: int = 200,
    seed: int = 0,
    jobs: int | None = None,
) -> Path:
    """Write a made-up field of research into a new folder. The same arguments give the same bytes.

    It gets `records.jsonl.gz`, `crawl/` with about `words` words a page, and the answers: `variants.tsv`,
    `judged-names.txt.gz`, `cases.jsonl`, `namesakes.tsv` and `venues.tsv`.
    """
    folder = Path(out)
    if records < 1 or pages < 0 or words < 1 or seed < 0:
        raise InputError("records and words must be 1 or more, and pages and seed 0 or more")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} is not empty; give a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    people = max(40, records // 2)
    world = make_world(people, seed)
    papers = draw_papers(world, records)
    write_records(folder / "records.jsonl.gz", world, papers)
    named = write_crawl(folder / "crawl", people, seed, pages, words, Workers(jobs))
    write_answers(folder, world, papers, named)
    return folder

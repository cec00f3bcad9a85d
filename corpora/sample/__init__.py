"""A small sample of every kind of input. All its people, places, papers and pages are made up."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from corpora.sample.cast import ACRONYMS
from corpora.sample.organisations import ALIASES, REGISTRY
from corpora.sample.pages import make_pages
from corpora.sample.papers import Paper, as_json, make_papers, person_id
from corpora.tables import write_csv
from corpora.warc import write_warc

ABOUT = """\
The namelink sample. Every person, organisation, paper, page and ORCID in it is made up.

crawl/                         web pages, as a WARC file
records.jsonl                  papers; records.csv and papers.bib hold the same ones
names.txt                      their distinct author names
variants.tsv, cases.jsonl      which names are one person
namesakes.tsv                  which records of one name are different people
short.txt, long.txt            acronyms and long forms; pairs.tsv has the answers
left.csv, right.csv            two lists of organisations; gold.csv has the answers
"""


def write_sample(folder: Path) -> None:
    """Write the files that `ABOUT` lists. They are the same on every run."""
    papers = make_papers()
    (folder / "crawl").mkdir(parents=True, exist_ok=True)
    write_warc(folder / "crawl" / "sample.warc.gz", make_pages(papers))
    _write_lines(folder / "README.txt", ABOUT.splitlines())
    _write_records(folder, papers)
    _write_answers(folder, papers)
    _write_lines(folder / "short.txt", sorted(ACRONYMS))
    _write_lines(folder / "long.txt", sorted(ACRONYMS.values()))
    _write_lines(folder / "pairs.tsv", ["short\tlong", *map("\t".join, ACRONYMS.items())])
    left = [(f"a{number:02}", *alias) for number, alias in enumerate(ALIASES, 1)]
    _write_table(folder / "left.csv", "id name country", [row[:3] for row in left])
    _write_table(folder / "right.csv", "id name country", REGISTRY)
    _write_table(folder / "gold.csv", "left_id right_id", [(row[0], row[3]) for row in left])


def _write_records(folder: Path, papers: Sequence[Paper]) -> None:
    _write_lines(
        folder / "records.jsonl", (json.dumps(as_json(paper), ensure_ascii=False) for paper in papers)
    )
    _write_lines(folder / "names.txt", sorted({author.name for paper in papers for author in paper.authors}))
    rows, entries = [], ["% Made-up papers from the namelink sample."]
    for paper in papers:
        names = [author.name for author in paper.authors]
        rows.append((paper.id, paper.title, "; ".join(names), paper.venue, str(paper.year)))
        entries.append(
            f"\n@article{{{paper.id},\n  author = {{{' and '.join(names)}}},\n  title = {{{paper.title}}},\n"
            f"  journal = {{{paper.venue}}},\n  year = {paper.year}\n}}"
        )
    _write_table(folder / "records.csv", "id title authors venue year", rows)
    _write_lines(folder / "papers.bib", entries)


def _write_answers(folder: Path, papers: Sequence[Paper]) -> None:
    spellings: dict[str, dict[str, None]] = defaultdict(dict)
    bearers = defaultdict(set)
    for paper in papers:
        for author in paper.authors:
            spellings[person_id(author)] |= {
                author.person.name if author.person else author.name: None,
                author.name: None,
            }
            bearers[author.name].add(person_id(author))
    split = {person: list(names) for person, names in sorted(spellings.items()) if len(names) > 1}
    _write_lines(
        folder / "variants.tsv", ["entity\tname", *(f"{one}\t{name}" for one in split for name in split[one])]
    )
    cases = (
        {
            "canonical": canonical,
            "candidates": sorted(
                {*duplicates, *(name for name in bearers if name[0] == canonical[0])} - {canonical}
            ),
            "duplicates": duplicates,
        }
        for canonical, *duplicates in split.values()
    )
    _write_lines(folder / "cases.jsonl", (json.dumps(case, ensure_ascii=False) for case in cases))
    shared = (
        f"{author.name}\t{paper.id}\t{person_id(author)}"
        for paper in papers
        for author in paper.authors
        if len(bearers[author.name]) > 1
    )
    _write_lines(folder / "namesakes.tsv", ["name\trecord_id\tentity_id", *shared])


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")


def _write_table(path: Path, header: str, rows: Sequence[Sequence[str]]) -> None:
    import pyarrow as pa

    write_csv(pa.table(dict(zip(header.split(), zip(*rows, strict=True), strict=True))), path)

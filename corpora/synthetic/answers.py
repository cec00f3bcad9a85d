"""The truth about made-up records, in the files that the benchmarks read."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from corpora.synthetic.papers import Papers
from corpora.synthetic.world import World

_MOST_CASES, _MOST_CANDIDATES = 500, 100


def write_answers(folder: Path, world: World, papers: Papers, in_crawl: set[str]) -> None:
    """A name that several people share is in `namesakes.tsv`; every other name is judged."""
    owners: dict[str, int] = {}
    shared: set[str] = set()
    for authors in papers.authors:
        shared.update(name for person, name in authors.items() if owners.setdefault(name, person) != person)
    judged = sorted(owners.keys() - shared)
    spellings = defaultdict(list)
    for name in judged:
        spellings[owners[name]].append(name)
    split = {person: names for person, names in sorted(spellings.items()) if len(names) > 1}
    variants = ((f"p{person}", name) for person, names in split.items() for name in names)
    namesakes = (
        (name, id_, f"p{person}")
        for id_, authors in zip(*papers, strict=True)
        for person, name in authors.items()
        if name in shared
    )
    cases = _cases((world.spellings[person] for person in split), judged, in_crawl)
    (folder / "judged-names.txt.gz").write_bytes(gzip.compress(_lines(judged), 1, mtime=0))
    (folder / "cases.jsonl").write_bytes(_lines(map(json.dumps, islice(cases, _MOST_CASES))))
    for file, header, rows in [
        ("variants.tsv", "entity\tname", variants),
        ("namesakes.tsv", "name\trecord_id\tentity_id", sorted(namesakes)),
        ("venues.tsv", "short\tlong", sorted(dict(world.venues).items())),
    ]:
        (folder / file).write_bytes(_lines([header, *map("\t".join, rows)]))


def _cases(pairs: Iterable[Any], judged: list[str], in_crawl: set[str]) -> Iterator[dict[str, Any]]:
    """Each usual name, with its other spelling among names of the same surname."""
    blocks = defaultdict(list)
    for name in judged:
        blocks[name.split()[-1]].append(name)
    for usual, other in pairs:
        block = blocks[usual.split()[-1]]
        rivals = [name for name in block[:: 1 + len(block) // _MOST_CANDIDATES] if name not in (usual, other)]
        if rivals:
            yield {
                "canonical": usual,
                "candidates": sorted([*rivals, other]),
                "duplicates": [other],
                "in_crawl": usual in in_crawl and other in in_crawl,
            }


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()

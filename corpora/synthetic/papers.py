"""Made-up papers, and who really wrote them."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from isal import igzip

from corpora.synthetic.world import World, field_of

_MOST_AUTHORS, _TITLE_WORDS = 6, 7


class Papers(NamedTuple):
    """An entry for each paper."""

    ids: list[str]
    authors: list[dict[int, str]]  # each person's name as the paper gives it, the first author first


def draw_papers(world: World, count: int) -> Papers:
    rng = np.random.default_rng([world.seed, 1])
    firsts = world.draw_people(rng, count)
    people = np.column_stack([firsts, world.draw_colleagues(rng, firsts, _MOST_AUTHORS - 1)])
    sizes = 1 + rng.binomial(_MOST_AUTHORS - 1, 0.45, count)
    rows = zip(people.tolist(), world.draw_names(rng, people).tolist(), sizes.tolist(), strict=True)
    authors = [dict(zip(row[:size], names, strict=False)) for row, names, size in rows]
    return Papers([f"r{number}" for number in range(count)], authors)


def write_records(path: Path, world: World, papers: Papers) -> None:
    rng = np.random.default_rng([world.seed, 2])
    firsts = np.array([next(iter(authors)) for authors in papers.authors])
    titles = world.draw_words(rng, firsts, _TITLE_WORDS, on_topic=0.5).tolist()
    years = 1990 + firsts * 13 % 25 + rng.integers(0, 11, len(firsts))  # each has ten active years
    with igzip.IGzipFile(path, "wb", mtime=0) as file:
        for id_, authors, title, field, year in zip(*papers, titles, field_of(firsts), years, strict=True):
            record = {
                "id": id_,
                "title": " ".join(title).capitalize(),
                "authors": list(authors.values()),
                "venue": world.venues[field][1],
                "year": int(year),
            }
            file.write(f"{json.dumps(record)}\n".encode())

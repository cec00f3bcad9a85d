"""A made-up crawl. Each page is about one person, whose number is in its URL, and names them in bursts."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from corpora.synthetic.world import LAB_SIZE, World, field_of, make_world
from corpora.warc import Visit, write_warc
from indexer.workers import Workers

_WORDS_IN_A_FILE, _WORDS_AT_ONCE = 5_000_000, 500_000
_COLLEAGUES = 3


def write_crawl(folder: Path, people: int, seed: int, pages: int, words: int, workers: Workers) -> set[str]:
    """Write the archives, and return the names that they mention."""
    folder.mkdir()
    step = max(1, _WORDS_IN_A_FILE // words)
    tasks = (
        (folder / f"{first // step:05}.warc.gz", people, seed, range(first, min(first + step, pages)), words)
        for first in range(0, pages, step)
    )
    named: set[str] = set()
    for names in workers.map(_write_file, tasks):
        named |= names
    return named


def _write_file(path: Path, people: int, seed: int, pages: range, words: int) -> set[str]:
    world, step = make_world(people, seed), max(1, _WORDS_AT_ONCE // words)
    named: set[str] = set()
    batches = (pages[first : first + step] for first in range(0, len(pages), step))
    write_warc(path, (visit for batch in batches for visit in _visits(world, batch, words, named)))
    return named


def _visits(world: World, pages: range, words: int, named: set[str]) -> Iterator[Visit]:
    rng = np.random.default_rng([world.seed, 3, pages.start])
    subjects = world.draw_people(rng, len(pages))
    people = np.column_stack([subjects, world.draw_colleagues(rng, subjects, _COLLEAGUES)])
    names = world.draw_names(rng, people)
    named.update(names.ravel().tolist())
    lengths = rng.integers(words // 2, words + words // 2, len(pages), endpoint=True)
    texts = world.draw_words(rng, subjects, lengths.max(), on_topic=0.15).tolist()
    bursts = rng.geometric(0.5, len(pages))
    rows = zip(pages, people.tolist(), names.tolist(), texts, lengths.tolist(), bursts.tolist(), strict=True)
    for page, (subject, colleague, *_), (name, *others), text, length, burst in rows:
        step = length // burst + 1
        paragraphs = (
            f"<p>{name} {' '.join(text[at : min(at + step, length)])}.</p>" for at in range(0, length, step)
        )
        short, long = world.venues[field_of(subject)]
        yield Visit(
            f"https://{_host(subject)}/people/{subject}/{page}",
            f"<!doctype html><html><head><title>{name}</title></head><body>{''.join(paragraphs)}"
            f'<p>With <a href="https://{_host(colleague)}/">{others[0]}</a>, {", ".join(others[1:])}.</p>'
            f"<p>{(short, long, f'{long} ({short})')[page % 3]}</p></body></html>",
        )


def _host(person: int) -> str:
    return f"lab{person // LAB_SIZE}.example"

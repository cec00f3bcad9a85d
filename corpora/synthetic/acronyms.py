"""Made-up short forms, their long forms, and a crawl that uses both."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from corpora.synthetic.world import make_world
from corpora.warc import Visit, write_warc

_PAGES_FOR_A_PAIR, _PAIRS_ON_A_HOST, _WORDS_ON_A_PAGE = 4, 4, 60
_IN_CRAWL = 0.8


def write_acronyms(folder: Path, seed: int = 0, count: int = 150) -> None:
    """Write `pairs.tsv`, `short.txt`, `long.txt` and `crawl/`, with about three pages for each pair.

    Most short forms are initials, some blend the beginnings of words, and a few are unrelated names.
    """
    rng, words = np.random.default_rng([seed, 5]), make_world(max(1000, 2 * count), seed).words
    topics = words[rng.integers(1000, len(words), (count, 12))].tolist()
    pairs = [_pair([word.title() for word in topic], rng) for topic in topics]
    (folder / "crawl").mkdir(parents=True)
    write_warc(folder / "crawl/acronyms.warc.gz", _visits(pairs, topics, words[:1000].tolist(), rng))
    for file, lines in (
        ("pairs.tsv", ["short\tlong", *map("\t".join, pairs)]),
        ("short.txt", sorted({short for short, _ in pairs})),
        ("long.txt", sorted({long for _, long in pairs})),
    ):
        (folder / file).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def _pair(words: list[str], rng: np.random.Generator) -> tuple[str, str]:
    *main, last = words[: rng.integers(3, 6)]
    long = f"{rng.choice(['', 'Workshop on '])}{' '.join(main)} {rng.choice(['', 'for ', 'and '])}{last}"
    initials = "".join(word[0] for word in [*main, last])
    styles = initials, initials[:-1], main[0][:3] + main[1][:4], words[-1]
    return styles[rng.choice(4, p=[0.6, 0.15, 0.15, 0.1])], long


def _visits(
    pairs: list[tuple[str, str]], topics: list[list[str]], common: list[str], rng: np.random.Generator
) -> Iterator[Visit]:
    for number, ((short, long), topic) in enumerate(zip(pairs, topics, strict=True)):
        for page in range(_PAGES_FOR_A_PAIR if rng.random() < _IN_CRAWL else 0):
            host = (number if rng.random() < 0.5 else rng.integers(len(pairs))) // _PAIRS_ON_A_HOST
            text = [common[at] for at in rng.integers(len(common), size=_WORDS_ON_A_PAGE)]
            text += [topic[at] for at in rng.integers(5, len(topic) - 1, size=_WORDS_ON_A_PAGE // 6)]
            named = (short, long, f"{long} ({short})")[rng.choice(3, p=[0.45, 0.35, 0.2])]
            yield Visit(
                f"https://site{host}.example/{number}/{page}",
                f"<!doctype html><html><body><p>{named}.</p><p>{' '.join(text)}.</p></body></html>",
            )

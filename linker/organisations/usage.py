"""How words are used in the names of organisations. It stands in for a list too short to show that itself."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from linker.organisations.glossary import senses_of, words_of
from linker.organisations.parsing import Role
from linker.organisations.spelling import stem

USAGE = Path(__file__).with_name("usage.json")
MAX_NAMES = 8  # of one organisation, whose pairs are read


class Usage(NamedTuple):
    """By `term`."""

    shares: dict[str, float]  # of organisations with the word in a name
    omissions: dict[str, float]  # how often another, much the same, name for one of those lacks it


@cache
def shipped_usage() -> Usage:
    return Usage(**json.loads(USAGE.read_bytes()))


@lru_cache(1 << 17)
def term(word: str) -> str:
    """One string for a word, its inflections and its translations."""
    return word if word.isdigit() else stem((senses_of(word) or (word,))[0])


def learn_usage(organisations: Iterable[Sequence[str]]) -> Usage:
    """From the names that each organisation goes by."""
    named = [
        [{term(word.text) for word in words_of(name) if word.role == Role.MAIN} for name in names[:MAX_NAMES]]
        for names in organisations
    ]
    counts = Counter(word for names in named for word in set().union(*names))
    present: Counter[str] = Counter()
    omitted: Counter[str] = Counter()
    for names in named:
        close = [
            (one, other) for one, other in permutations(names, 2) if len(one & other) >= 0.7 * len(other) > 0
        ]
        present.update({word for one, _ in close for word in one})
        omitted.update({word for one, other in close for word in one - other})
    return Usage(
        {word: round(count / len(named), 5) for word, count in sorted(counts.items()) if count > 3},
        {
            word: round((omitted[word] + 1) / (count + 4), 2)
            for word, count in sorted(present.items())
            if count > 3
        },
    )

"""How common each word of a name is: in the user's list, and in general where that list is too short to say."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from linker.names.parse import Name, parse_name
from linker.profiles import Profiles

GENERAL_COUNTS = Path(__file__).with_name("word_counts.json")

_LEAST_BEARERS = 3  # rarer words are left out of the general counts
_AS_SURNAME = " "
_UNSEEN = 1.0  # bearers assumed for a word that is not in them


def count_words(names: Iterable[Name]) -> Counter[str]:
    """How many names have each word, and each initial. The key "" counts the names."""
    return Counter(
        [word for name in names for word in {"", *name.words, *[given[0] for given in name.words[:-1]]}]
    )


def either_way_round(word: str) -> int:
    """How many people in general have it as a surname, or as a given name, whichever are fewer."""
    surnames = general_counts().get(_AS_SURNAME + word, 0)
    return min(surnames, general_counts().get(word, 0) - surnames)


def write_general_counts(names: Sequence[Name], path: Path) -> None:
    found = count_words(names) + Counter(_AS_SURNAME + word for name in names for word in name.words[-1:])
    counts = {word: count for word, count in sorted(found.items()) if count >= _LEAST_BEARERS}
    path.write_text("{\n" + json.dumps(counts, separators=(",", ":"))[1:] + "\n", "utf-8")


@cache
def general_counts() -> dict[str, int]:
    counts: dict[str, int] = json.loads(GENERAL_COUNTS.read_bytes())
    return counts


class Rarity(dict[str, float]):
    """By word: −log of the share of people who bear it. A short list leans on the general counts."""

    def __init__(self, names: Iterable[Name]) -> None:
        self._own = count_words(names)
        self.names = self._own[""]

    def __missing__(self, word: str) -> float:
        general = general_counts()
        bearers = self._own[word] + general.get(word, _UNSEEN)
        self[word] = rarity = math.log((self.names + general[""]) / bearers)
        return rarity


def parsed(profiles: Profiles) -> list[Name]:
    return profiles.once("parsed names", lambda: [parse_name(name) for name in profiles.names])


def rarity_in(profiles: Profiles) -> Rarity:
    return profiles.once("rarity", lambda: Rarity(parsed(profiles)))

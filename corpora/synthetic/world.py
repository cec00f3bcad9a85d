"""The people, labs, venues and words that made-up records and pages are about."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Strings = NDArray[np.object_]
Ints = NDArray[np.int64]

LAB_SIZE = 8  # person p works in lab p // LAB_SIZE
LABS_IN_A_FIELD = 12
TOPIC_WORDS = 24  # for each lab: half are its own, half its field's

_SYLLABLES = [onset + vowel for onset in [*"bcdfghjklmnprstvwz", "ch", "sh", "br", "tr"] for vowel in "aeiou"]
_GIVEN_NAMES = 5000
_WITH_SECOND_SPELLING, _WITH_MIDDLE_INITIAL, _WITH_NAMESAKE = 0.15, 0.4, 0.02
_COMMON_WORDS = 200  # never a topic's


@dataclass(frozen=True)
class World:
    seed: int
    words: Strings  # commonest first
    topics: Ints  # (labs, TOPIC_WORDS): places in `words`
    spellings: Strings  # (people, 2): the usual name, then the other one, which is mostly the same
    venues: list[tuple[str, str]]  # by field: short form, long form

    def draw_people(self, rng: np.random.Generator, count: int) -> Ints:
        """A few people are named very often, and most seldom."""
        people = len(self.spellings)
        return zipf(rng, people, count, flat=people / 50) * 7919 % people  # a prime spreads the busy ones out

    def draw_colleagues(self, rng: np.random.Generator, people: Ints, count: int) -> Ints:
        """For each person, `count` people: mostly from their lab, else from their field, or from anywhere."""
        everyone, shape = len(self.spellings), (len(people), count)
        circle = rng.choice([LAB_SIZE, LAB_SIZE * LABS_IN_A_FIELD, everyone], shape, p=[0.8, 0.15, 0.05])
        return (people[:, None] // circle * circle + rng.integers(0, circle)) % everyone

    def draw_names(self, rng: np.random.Generator, people: Ints) -> Strings:
        return self.spellings[people, (rng.random(people.shape) < 0.35).astype(int)]

    def draw_words(self, rng: np.random.Generator, people: Ints, count: int, on_topic: float) -> Strings:
        """For each person, `count` words: some of their lab's topic, and the rest by Zipf's law."""
        words = zipf(rng, len(self.words), (len(people), count))
        rows, columns = np.nonzero(rng.random(words.shape) < on_topic)
        words[rows, columns] = self.topics[people[rows] // LAB_SIZE, rng.integers(0, TOPIC_WORDS, len(rows))]
        return self.words[words]


def field_of(people: Any) -> Any:
    return people // (LAB_SIZE * LABS_IN_A_FIELD)


def zipf(rng: np.random.Generator, ranks: int, shape: Any, flat: float = 1.0) -> Ints:
    """Ranks from 0, with chances in proportion to 1 / (rank + flat)."""
    drawn = flat * np.expm1(rng.random(shape) * np.log1p(ranks / flat))
    return np.minimum(drawn.astype(np.int64), ranks - 1)


def _coin(count: int, ending: str, rng: np.random.Generator) -> Strings:
    """Distinct words, shortest first. Each ends in a letter of `ending`, or in a vowel if that is empty."""
    syllables = np.array(_SYLLABLES, object)
    endings = np.array([*ending] or [""], object)
    words: dict[str, None] = {}
    for length in range(1 + bool(ending), 6):
        draws = min(2 * count, len(syllables) ** length // 2)
        drawn = rng.choice(syllables, (draws, length)).sum(axis=1) + rng.choice(endings, draws)
        words.update(dict.fromkeys(drawn))
        if len(words) >= count:
            break
    return np.array(list(words)[:count], object)


@lru_cache(maxsize=1)  # a worker writes many files about one world
def make_world(people: int, seed: int) -> World:
    rng = np.random.default_rng([seed, 0])
    words = _coin(min(500_000, 5000 + 10 * people), "", rng)
    labs = np.arange(-(-people // LAB_SIZE))
    topics = rng.integers(_COMMON_WORDS, len(words), (len(labs), TOPIC_WORDS))
    topics[:, ::2] = topics[labs // LABS_IN_A_FIELD * LABS_IN_A_FIELD, ::2]
    venues = [_venue(words[topic[:8:2]].tolist()) for topic in topics[::LABS_IN_A_FIELD]]
    return World(seed, words, topics, _name_people(people, rng), venues)


def _venue(words: list[str]) -> tuple[str, str]:
    long = "Conference on {} {} and {} {}".format(*map(str.title, words))
    return "".join(filter(str.isupper, long)), long


def _name_people(people: int, rng: np.random.Generator) -> Strings:
    given = _coin(_GIVEN_NAMES, "lsm", rng)[zipf(rng, _GIVEN_NAMES, people, flat=30)]
    pool = _coin(people, "nrkt", rng)
    surnames = pool[zipf(rng, len(pool), (people, 2), flat=5)]  # at birth, and by marriage
    middles = np.where(rng.random(people) < _WITH_MIDDLE_INITIAL, rng.choice([*"ABCDEJKLMRST"], people), "")
    twins = np.flatnonzero(rng.random(people) < _WITH_NAMESAKE)
    others = rng.integers(0, people, len(twins))
    given[twins], surnames[twins], middles[twins] = given[others], surnames[others], middles[others]
    changes = np.where(rng.random(people) < _WITH_SECOND_SPELLING, rng.integers(1, 8, people), 0)
    columns = given, middles.tolist(), *surnames.T, changes.tolist()
    return np.array(list(map(_spell, *columns)), object)


def _spell(given: str, middle: str, surname: str, married: str, change: int) -> tuple[str, str]:
    given, surname, middle = given.title(), surname.title(), f"{middle}. " if middle else ""
    usual = f"{given} {middle}{surname}"
    if not change:
        return usual, usual
    others = [
        f"{given[0]}. {middle}{surname}",
        f"{given[0]}. {surname}",
        f"{given} {surname}" if middle else f"{given} W. {surname}",
        f"{given[:3]} {surname}",
        f"{given} {middle}{surname[:2]}{surname[3:]}",
        f"{given} {surname}-{married.title()}",
        f"{surname} {given}",
    ]
    return usual, others[change - 1]

"""How many other people in the list can be expected to bear a name, before any of its records is read."""

import math
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linker.blocking import numbered
from linker.names.rarity import Rarity, general_counts, parsed, rarity_in
from linker.people.matrices import renumbered
from linker.profiles import Profiles

RARE = 0.1  # expected namesakes. Splitting names with fewer made more errors than it mended
_AFFINITY = 4  # given names and surnames of one language go together this much more often than by chance
_PRIOR_PEOPLE = 20_000  # what the general counts weigh against the list's own


class Crowds(NamedTuple):
    """By name."""

    expected: NDArray[np.float64]  # namesakes, going by the list and the general counts together
    listed: NDArray[np.float64]  # the same, going by the list alone
    general: NDArray[np.float64]  # in a list as long as the one that the general counts come from
    abbreviated: NDArray[np.bool_]
    stems: NDArray[np.int64]  # one number for each surname and first initial
    families: NDArray[np.int64]  # one number for each surname
    initials: NDArray[np.object_]
    details: NDArray[np.int64]  # columns: the second initial and the suffix, as numbers; 0 for none


@cache
def _general() -> Rarity:
    return Rarity([])


def crowds_of(profiles: Profiles) -> Crowds:
    """The people with the surname, times the share of them who would have the given names."""
    names = parsed(profiles)
    givens = numbered(heads := [name.words[:-1] for name in names])
    families = numbered(tails := [name.words[-1:] for name in names])
    heads, tails = list(dict.fromkeys(heads)), list(dict.fromkeys(tails))
    suffixes = numbered(["", *(name.suffix for name in names)])[1:]
    given_words = np.array([name.surname_at for name in names], np.int64)
    leading_initials = np.array([len(list(takewhile(lambda word: len(word) == 1, head))) for head in heads])
    abbreviated = leading_initials[givens] >= given_words
    # There are only 26 initials, so a busy "Y. Wang" has to count as several people.
    people = np.where(abbreviated, profiles.record_counts**0.6, 1.0)
    relatives = np.bincount(families, people)[families] - people
    general = np.exp([-_general()["".join(tail)] for tail in tails])[families]
    pooled = (relatives + general * _PRIOR_PEOPLE) / (people.sum() + _PRIOR_PEOPLE) * people.sum()
    rarity = rarity_in(profiles)
    shares = np.array([_given_share(head, rarity) for head in heads])[givens] * np.where(suffixes, 0.1, 1)
    initials = ["".join([word[0] for word in head]) for head in heads]
    first, second = (
        numbered(["", *(letters[at : at + 1] for letters in initials)])[1:][givens] * (given_words > at)
        for at in (0, 1)
    )
    return Crowds(
        pooled * shares,
        (relatives + 0.5) * shares,
        general * general_counts()[""] * shares,
        abbreviated,
        renumbered(families << 32 | first),
        families,
        np.array(initials, object)[givens],
        np.column_stack([second, suffixes]),
    )


def _given_share(words: tuple[str, ...], rarity: Rarity) -> float:
    """Each word besides the last narrows it down. Later ones are often left out, so they narrow it less."""
    share = 1.0 if words else 0.1
    for place, word in enumerate(words):
        common = math.exp(-rarity[word]) * (_AFFINITY if len(word) > 1 else 1)
        share *= min(1, common * (2 if place else 1))
    return share

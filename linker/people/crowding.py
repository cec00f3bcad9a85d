"""How many other people in the list can be expected to bear a name, before any of its records is read."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linker.blocking import numbered
from linker.names.parse import Name
from linker.names.rarity import Rarity, parsed, rarity_in
from linker.profiles import Profiles

_AFFINITY = 4  # given names and surnames of one language go together this much more often than by chance
_PRIOR_PEOPLE = 20_000  # what the general counts weigh against the list's own


class Crowds(NamedTuple):
    """By name."""

    expected: NDArray[np.float64]  # namesakes, going by the list and the general counts together
    listed: NDArray[np.float64]  # the same, going by the list alone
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
    abbreviated = np.array([name.abbreviated for name in names], np.bool_)
    last_words = ["".join(name.words[-1:]) for name in names]
    families = numbered(last_words)
    # There are only 26 initials, so a busy "Y. Wang" has to count as several people.
    people = np.where(abbreviated, profiles.record_counts**0.6, 1.0)
    relatives = np.bincount(families, people)[families] - people
    general = np.exp([-_general()[word] for word in last_words])
    total = people.sum()
    pooled = (relatives + general * _PRIOR_PEOPLE) / (total + _PRIOR_PEOPLE) * total
    rarity = rarity_in(profiles)
    shares = np.array([_given_share(name, rarity) for name in names])
    stems = numbered(zip(last_words, (name.given[0][0] if name.given else "" for name in names), strict=True))
    initials = ["".join([word[0] for word in name.words[:-1]]) for name in names]
    middles = [ord(name.given[1][0]) if name.surname_at > 1 else 0 for name in names]
    details = np.column_stack([middles, numbered(["", *(name.suffix for name in names)])[1:]])
    return Crowds(
        pooled * shares,
        (relatives + 0.5) * shares,
        abbreviated,
        stems,
        families,
        np.array(initials, object),
        details,
    )


def _given_share(name: Name, rarity: Rarity) -> float:
    """Each word besides the last narrows it down. Later ones are often left out, so they narrow it less."""
    share = 1.0 if len(name.words) > 1 else 0.1
    for place, word in enumerate(name.words[:-1]):
        common = math.exp(-rarity[word]) * (_AFFINITY if len(word) > 1 else 1)
        share *= min(1, common * (2 if place else 1))
    return share * (0.1 if name.suffix else 1)

"""The pairs of personal names that are worth scoring. Each name is in a bounded number of them."""

from collections.abc import Iterator
from itertools import combinations, compress

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from indexer.store.arrays import ranges
from linker.blocking import (
    Ints,
    as_pairs,
    distinct,
    join,
    neighbours,
    number_keys,
    pack,
    sharing_a_key,
    unpack,
)
from linker.methods.base import Pairs
from linker.names.parse import PARTICLES, Name
from linker.names.rarity import parsed, rarity_in
from linker.names.words import formal_names, is_syllabic, skeleton
from linker.profiles import COAUTHORS, Profiles

_BLOCK_LIMIT = 40  # names to a key; beyond it, only a shared coauthor brings two of them together
_WINDOW = 3
_RARE_WORD = 7.5  # about one name in 2,000


def block_names(profiles: Profiles) -> Pairs:
    names = parsed(profiles)
    keys, holders = number_keys(map(_spelled_keys, names))
    return as_pairs(
        profiles,
        sharing_a_key(keys, holders, _BLOCK_LIMIT),
        _with_a_coauthor(profiles, *_crowded(keys, holders)),
        *_abbreviations(profiles, names),
        _slips(names),
        _one_word_and_coauthors(profiles, names),
    )


def _full_words(name: Name) -> list[str]:
    ends = 0, len(name.words) - 1
    return [w for place, w in enumerate(name.words) if len(w) > 1 and (place in ends or w not in PARTICLES)]


def _spelled_keys(name: Name) -> Iterator[str]:
    """All the letters, in either order of given name and surname; and any two words, with nicknames."""
    words = _full_words(name)
    plain = [skeleton(word) for word in words]
    for one, other in combinations(plain, 2):
        yield one + other if one < other else other + one
    if len(name.words) > 2 or len(words) < 2:
        for cut in range(min(len(name.words), 4)):
            yield from _spelled_keys_of("".join(name.words[:cut]), "".join(name.words[cut:]))
        if len(words) > 2:
            yield from _spelled_keys_of(words[0] + words[1], words[-1])
        if len(name.words) > 3:
            yield from _spelled_keys_of(name.words[0], "".join(name.words[-2:]))
    for formal in formal_names().get(words[0], ()) if len(words) > 1 else ():
        yield from _spelled_keys_of(formal, words[-1])


def _spelled_keys_of(one: str, other: str) -> Iterator[str]:
    yield "".join(sorted([skeleton(one), skeleton(other)]))


def _crowded(keys: Ints, holders: Ints) -> tuple[Ints, Ints]:
    crowded = np.bincount(keys)[keys] > _BLOCK_LIMIT
    return keys[crowded], holders[crowded]


def _by_coauthor(profiles: Profiles, keys: Ints, holders: Ints) -> tuple[Ints, Ints]:
    """Each key joined with each coauthor of the name that holds it."""
    coauthors = profiles.values(COAUTHORS).matrix
    sizes = np.diff(coauthors.indptr)[holders]
    joined = np.repeat(keys, sizes) << 32 | coauthors.indices[ranges(coauthors.indptr[holders], sizes)]
    return joined, np.repeat(holders, sizes)


def _with_a_coauthor(profiles: Profiles, keys: Ints, holders: Ints) -> Ints:
    return sharing_a_key(*_by_coauthor(profiles, keys, holders), _BLOCK_LIMIT)


def _abbreviations(profiles: Profiles, names: list[Name]) -> Iterator[Ints]:
    """ "J. Smith" with each name that has the word Smith and another that starts with J."""
    short = np.array([bool(name.words) and len(name.words[0]) == 1 for name in names], np.bool_)
    surnames = {word for name in compress(names, short) for word in _surnames(name)}

    def keys_of(name: Name) -> Iterator[str]:
        for word in _surnames(name):
            if word in surnames:
                yield from (f"{other[0]} {word}" for other in name.words if skeleton(other) != word)

    keys, holders = number_keys(map(keys_of, names))
    for these, their_holders in (keys, holders), _by_coauthor(profiles, *_crowded(keys, holders)):
        asking = short[their_holders]
        asked, offered = join(these[asking], these, _BLOCK_LIMIT)
        yield pack(their_holders[asking][asked], their_holders[offered])


def _surnames(name: Name) -> list[str]:
    """Any word may be one, and so may "Della Pietra" as a whole."""
    words = [skeleton(word) for word in _full_words(name)]
    if len(name.words) - name.surname_at > 1:
        words.append(skeleton("".join(name.words[name.surname_at :])))
    return words


def _slips(names: list[Name]) -> Ints:
    """Names that differ by a slip or a shortening in their first or their last word.

    Sorted by one word and then by the other, forwards or backwards, they land close together.
    """
    ends = [(words[0], words[-1]) if (words := _full_words(name)) else ("", "") for name in names]
    found = []
    for side in 0, 1:
        same, near = ([end[place] for end in ends] for place in (side, 1 - side))
        groups = np.unique(np.array(same, object), return_inverse=True)[1] if names else np.zeros(0, np.int64)
        orders = (
            [f"{one} {other[::step]}" for one, other in zip(same, near, strict=True)] for step in (1, -1)
        )
        ones, others = unpack(distinct(np.concatenate([neighbours(order, _WINDOW) for order in orders])))
        ones, others = (side[groups[ones] == groups[others]] for side in (ones, others))
        words, lengths = np.array(near, object), np.array([len(word) for word in near], np.int64)
        edits = cpdist(words[ones], words[others], scorer=OSA.distance)
        shorter, longer = (
            np.minimum(lengths[ones], lengths[others]),
            np.maximum(lengths[ones], lengths[others]),
        )
        syllabic = np.array([is_syllabic(one) and is_syllabic(other) for one, other in ends], np.bool_)
        twos, threes = np.array(near, "U2"), np.array(near, "U3")
        start_alike = np.where(shorter > 2, threes[ones] == threes[others], twos[ones] == twos[others])
        shortened = (edits == longer - shorter) & start_alike
        plain = ~(syllabic[ones] & syllabic[others])
        close = np.where(
            plain, (edits <= np.where(longer < 6, 1, 2)) | shortened, (edits <= 1) & (longer > 5)
        )
        found.append(pack(ones, others)[close & (shorter > 0)])
    return np.concatenate(found)


def _one_word_and_coauthors(profiles: Profiles, names: list[Name]) -> Ints:
    """A changed surname or an adopted given name keeps one word, and most of the coauthors."""
    rarity = rarity_in(profiles)
    words = ([word for word in _full_words(name) if rarity[word] > _RARE_WORD - 2] for name in names)
    packed, shared = np.unique(_with_a_coauthor(profiles, *number_keys(words)), return_counts=True)
    circles = np.diff(profiles.values(COAUTHORS).matrix.indptr)
    ones, others = unpack(packed)
    return packed[shared >= 0.3 * np.minimum(circles[ones], circles[others])]

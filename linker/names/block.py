"""The pairs of personal names that are worth scoring. Each name is in a bounded number of them."""

from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from indexer.store.arrays import ranges
from linker.blocking import Ints, as_pairs, distinct, join, numbered, pack, sharing_a_key, unpack
from linker.methods.base import Pairs
from linker.names.rarity import parsed, rarity_in
from linker.names.word_table import WordTable
from linker.names.words import formal_names, is_syllabic
from linker.profiles import COAUTHORS, Profiles

_BLOCK_LIMIT = 40  # names to a key; beyond it, only a shared coauthor brings two of them together
_ALL_WORDS = 64
_WINDOW = 3
_RARE_WORD = 5.5  # about one name in 250


def block_names(profiles: Profiles) -> Pairs:
    table = WordTable(parsed(profiles))
    together = unpack(sharing_a_key(table.names, np.arange(len(table.names)), _ALL_WORDS))
    keys, holders = _numbered_once(*_two_words(table, *together))
    return as_pairs(
        profiles,
        sharing_a_key(keys, holders, _BLOCK_LIMIT),
        sharing_a_key(*_by_coauthor(profiles, *_crowded(keys, holders)), _BLOCK_LIMIT),
        *_abbreviations(profiles, table, *together),
        *_slips(table),
        _one_word_and_coauthors(profiles, table),
    )


def _numbered_once(keys: Ints, holders: Ints) -> tuple[Ints, Ints]:
    """With small numbers for keys, and no name twice under one."""
    return unpack(distinct(np.unique(keys, return_inverse=True)[1] << 32 | holders))


def _two_words(table: WordTable, ones: Ints, others: Ints) -> tuple[Ints, Ints]:
    """Keys for any two words of a name, in either order, however respelled; and for what a nickname stands for."""
    full = table.full[ones] & table.full[others]
    skeletons = table.skeletons[table.words]
    keys, holders = [pack(skeletons[ones[full]], skeletons[others[full]])], [table.names[ones[full]]]
    numbers = {word: number for number, word in enumerate(table.vocabulary)}
    nicknames = [
        (numbers[nickname], numbers.get(name, len(numbers)))
        for nickname, names in formal_names().items()
        if nickname in numbers
        for name in names
        if name in numbers
    ]
    short, formal = np.array(nicknames, np.int64).reshape(-1, 2).T
    names, firsts, lasts = table.ends()
    bearers, meanings = join(firsts, short, len(short))
    keys.append(pack(table.skeletons[formal[meanings]], table.skeletons[lasts[bearers]]))
    alone = firsts == lasts
    keys.append(table.skeletons[firsts[alone]] - (1 << 32))
    return np.concatenate(keys), np.concatenate([*holders, names[bearers], names[alone]])


def _crowded(keys: Ints, holders: Ints) -> tuple[Ints, Ints]:
    crowded = np.bincount(keys)[keys] > _BLOCK_LIMIT
    return keys[crowded], holders[crowded]


def _by_coauthor(profiles: Profiles, keys: Ints, holders: Ints) -> tuple[Ints, Ints]:
    """Each key joined with each coauthor of the name that holds it."""
    coauthors = profiles.values(COAUTHORS).matrix
    sizes = np.diff(coauthors.indptr)[holders]
    joined = np.repeat(keys, sizes) << 32 | coauthors.indices[ranges(coauthors.indptr[holders], sizes)]
    return joined, np.repeat(holders, sizes)


def _abbreviations(profiles: Profiles, table: WordTable, ones: Ints, others: Ints) -> Iterator[Ints]:
    """ "J. Smith" with each name that has the word Smith and another that starts with J."""
    surnames, givens = np.concatenate([ones, others]), np.concatenate([others, ones])
    kept = table.full[surnames] & table.written[givens]
    surnames, givens = surnames[kept], givens[kept]
    short = np.zeros(len(profiles), np.bool_)
    short[table.names[table.openers]] = table.lengths[table.words[table.openers]] == 1
    skeletons = table.skeletons[table.words[surnames]]
    kept = np.isin(skeletons, skeletons[short[table.names[surnames]]])
    letters = table.by_word(lambda word: ord(word[0]))[table.words[givens[kept]]]
    keys, holders = _numbered_once(skeletons[kept] << 32 | letters, table.names[surnames[kept]])
    for these, their_holders in (keys, holders), _by_coauthor(profiles, *_crowded(keys, holders)):
        asking = short[their_holders]
        asked, offered = join(these[asking], these, _BLOCK_LIMIT)
        yield pack(their_holders[asking][asked], their_holders[offered])


def _slips(table: WordTable) -> Iterator[Ints]:
    """Names that differ by a slip or a shortening in their first or their last word.

    Sorted by one word and then by the other, forwards or backwards, they land close together.
    """
    names, firsts, lasts = table.ends()
    words, syllabic = np.array(table.vocabulary, object), table.by_word(is_syllabic).astype(np.bool_)
    ranks = [_ranks([word[::step] for word in table.vocabulary]) for step in (1, -1)]
    twos, threes = (numbered(word[:size] for word in table.vocabulary) for size in (2, 3))
    for same, near in (firsts, lasts), (lasts, firsts):
        orders = [np.argsort(same << 32 | rank[near], kind="stable") for rank in ranks]
        close_by = [pack(order[:-step], order[step:]) for order in orders for step in range(1, _WINDOW + 1)]
        ones, others = unpack(distinct(np.concatenate(close_by)))
        ones, others = (side[same[ones] == same[others]] for side in (ones, others))
        ours, theirs = near[ones], near[others]
        edits = cpdist(words[ours], words[theirs], scorer=OSA.distance)
        shorter, longer = np.sort([table.lengths[ours], table.lengths[theirs]], axis=0)
        start_alike = np.where(shorter > 2, threes[ours] == threes[theirs], twos[ours] == twos[theirs])
        shortened = (edits == longer - shorter) & start_alike
        plain = ~(syllabic[same[ones]] & syllabic[ours] & syllabic[theirs])
        close = np.where(
            plain, (edits <= np.where(longer < 6, 1, 2)) | shortened, (edits <= 1) & (longer > 5)
        )
        yield pack(names[ones], names[others])[close]


def _ranks(words: list[str]) -> Ints:
    return np.argsort(np.array(sorted(range(len(words)), key=words.__getitem__), np.int64))


def _one_word_and_coauthors(profiles: Profiles, table: WordTable) -> Ints:
    """A changed surname or an adopted given name keeps one word, and most of the coauthors."""
    rare = (
        table.full
        & table.written
        & (table.by_word(rarity_in(profiles).__getitem__) > _RARE_WORD)[table.words]
    )
    keys, holders = _by_coauthor(profiles, *_numbered_once(table.words[rare], table.names[rare]))
    packed, shared = np.unique(sharing_a_key(keys, holders, _BLOCK_LIMIT), return_counts=True)
    circles = np.diff(profiles.values(COAUTHORS).matrix.indptr)
    ones, others = unpack(packed)
    return packed[shared >= 0.3 * np.minimum(circles[ones], circles[others])]

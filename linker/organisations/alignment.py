"""Which words of two names stand for each other. Compiled, since it runs on every candidate pair."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from linker.organisations.names import NUMBER, PLACE
from linker.organisations.parsing import MAX_WORDS, Role

MAIN, ASIDE, LINK = int(Role.MAIN), int(Role.ASIDE), int(Role.LINK)
NONE, SAME, ALIKE, TRANSLATED, SHORTENED, WITHIN, INITIALS = range(7)
FOUND = 0.5  # a word with a lower score counts as missing from the other name

# What is known of one word of a pair: how well, in what way and where the other name has it.
MATCH = np.dtype([("score", "f4"), ("how", "i4"), ("partner", "i4")])
Array = NDArray[Any]


def scratch() -> tuple[Array, Array]:
    """Room for `align` to work in: matches by side and place, and a bit mask for each letter."""
    return np.zeros((2, MAX_WORDS), MATCH), np.zeros(128, np.uint64)


@njit(cache=True, nogil=True)
def align(ours: Array, theirs: Array, words: Array, letters: Array, matches: Array, masks: Array) -> None:
    """Fill `matches` for two names' uses of words."""
    for place in range(max(len(ours), len(theirs))):
        for side in range(2):
            matches[side, place].score, matches[side, place].how = 0, NONE
    for here in range(len(ours)):
        if ours[here].role > ASIDE:
            continue
        for there in range(len(theirs)):
            if theirs[there].role <= ASIDE:
                score, how = _likeness(ours[here], theirs[there], words, letters, masks)
                if score > 0:
                    _offer(matches[0, here], score, how, there)
                    _offer(matches[1, there], score, how, here)
    _release_repeats(ours, matches[0], matches[1])
    _release_repeats(theirs, matches[1], matches[0])
    _find_within(ours, theirs, words, letters, matches[0], matches[1])
    _find_within(theirs, ours, words, letters, matches[1], matches[0])
    _find_initials(ours, theirs, words, letters, matches[0], matches[1], False)
    _find_initials(theirs, ours, words, letters, matches[1], matches[0], False)
    _find_syllables(ours, theirs, words, letters, matches[0], matches[1])
    _find_syllables(theirs, ours, words, letters, matches[1], matches[0])
    _find_initials(ours, ours, words, letters, matches[0], matches[0], True)
    _find_initials(theirs, theirs, words, letters, matches[1], matches[1], True)


@njit(cache=True, inline="always")
def _offer(match: Any, score: float, how: int, partner: int) -> None:
    if score > match.score:
        match.score, match.how, match.partner = score, how, partner


@njit(cache=True, inline="always")
def _likeness(our_use: Any, their_use: Any, words: Array, letters: Array, masks: Array) -> tuple[float, int]:
    if our_use.word == their_use.word:
        return 1.0, SAME
    if words[our_use.word].size > words[their_use.word].size:
        our_use, their_use = their_use, our_use
    short, long = words[our_use.word], words[their_use.word]
    if short.skeleton == long.skeleton and (short.size > 3 or not (our_use.capitals and their_use.capitals)):
        return (0.97, ALIKE) if short.type != NUMBER else (0.0, NONE)
    for ours in range(len(short.senses)):
        if short.senses[ours] < 0:
            break
        for theirs in range(len(long.senses)):
            if short.senses[ours] == long.senses[theirs]:
                return 0.95 if ours + theirs == 0 else 0.9, TRANSLATED
    if short.type == NUMBER or long.type == NUMBER or short.type == long.type == PLACE:  # Austria, Australia
        return 0.0, NONE
    if (our_use.loose or their_use.loose) and short.consonants >= 0 and short.consonants == long.consonants:
        return 0.8, ALIKE
    if our_use.dotted or short.plain_size == 1 or (short.plain_size > 2 and short.size + 2 < long.size):
        score = _shortening(short, long, letters, our_use.dotted)
        if score > 0:
            return score, SHORTENED
    strangers = short.mask & ~long.mask
    strangers &= strangers - 1
    if short.size < 4 or long.size > 2 * short.size or strangers & (strangers - 1):  # 3 letters that it lacks
        return 0.0, NONE
    share = 2 * _common_letters(short, long, letters, masks) / (short.size + long.size)
    start = 0
    while start < short.size and letters[short.start + start] == letters[long.start + start]:
        start += 1
    if start >= 5 and start >= 0.6 * short.size:
        share = max(share, 0.8)
    return (2 * share - 1.02, ALIKE) if share >= 0.7 else (0.0, NONE)


@njit(cache=True, inline="always")
def _shortening(short: Any, long: Any, letters: Array, dotted: bool) -> float:
    """A start of the word, or with a dot, some of its letters in order: "Chem", "Natl."."""
    ours, theirs = short.start + short.size, long.start + long.size
    if letters[ours] != letters[theirs]:
        return 0.0
    found = unbroken = 0
    for at in range(long.plain_size):
        if found < short.plain_size and letters[ours + found] == letters[theirs + at]:
            found += 1
            unbroken += found == at + 1
    if unbroken == short.plain_size:
        return (0.9 if found > 1 else 0.7) if dotted else (0.65 if found > 3 else 0.5 if found > 1 else 0.4)
    ends_alike = letters[ours + short.plain_size - 1] == letters[theirs + long.plain_size - 1]
    return 0.7 if dotted and found == short.plain_size > 2 and ends_alike else 0.0


@njit(cache=True, inline="always")
def _common_letters(short: Any, long: Any, letters: Array, masks: Array) -> int:
    """The length of the longest common subsequence of two skeletons, a row of its table at a time."""
    for at in range(short.size):
        masks[letters[short.start + at]] |= np.uint64(1) << np.uint64(at)
    row = ~np.uint64(0)
    for at in range(long.size):
        hits = row & masks[letters[long.start + at]]
        row = (row + hits) | (row - hits)
    count = 0
    for at in range(short.size):
        masks[letters[short.start + at]] = 0
        count += (row >> np.uint64(at)) & np.uint64(1) == 0
    return count


@njit(cache=True)
def _release_repeats(uses: Array, ours: Array, theirs: Array) -> None:
    """A word that has its equal is not also the abbreviation, or the misspelling, of another."""
    for place in range(len(uses)):
        match = ours[place]
        if (match.how == ALIKE or match.how == SHORTENED) and theirs[match.partner].score > max(
            match.score, 0.9
        ):
            match.score, match.how = 0, NONE


@njit(cache=True)
def _find_within(
    ours: Array, theirs: Array, words: Array, letters: Array, found: Array, hosts: Array
) -> None:
    """Words that the other name runs together: "Bio Nano" in "BioNano"."""
    for there in range(len(theirs)):
        host = words[theirs[there].word]
        if theirs[there].role > ASIDE or hosts[there].score > 0.9 or host.size < 4 or host.type == NUMBER:
            continue
        covered = inside = 0  # bits: the host's letters that our words spell, and those words
        for here in range(len(ours)):
            word = words[ours[here].word]
            if found[here].score > 0.9 or not 2 <= word.size < host.size or word.mask & ~host.mask:
                continue
            for shift in range(host.size - word.size + 1):
                at = 0
                while at < word.size and letters[word.start + at] == letters[host.start + shift + at]:
                    at += 1
                span = ((1 << word.size) - 1) << shift
                if at == word.size and span & ~covered:
                    covered, inside = covered | span, inside | 1 << here
                    break
        if not covered:
            continue
        share = sum([covered >> at & 1 for at in range(host.size)]) / host.size
        whole = share > 0.85 and inside & (inside - 1) != 0
        for here in range(len(ours)):
            if inside >> here & 1 and (whole or words[ours[here].word].size > 3):
                _offer(found[here], 0.95 if whole else 0.65, WITHIN, there)
                _offer(hosts[there], 0.95 * share if whole else 0.8 * share, WITHIN, here)


@njit(cache=True)
def _find_initials(
    ours: Array, theirs: Array, words: Array, letters: Array, found: Array, spelled: Array, own: bool
) -> None:
    """A word that is the initials of a run of words, in the other name or (`own`) beside it in its own."""
    for here in range(len(ours)):
        word = words[ours[here].word]
        if ours[here].role > ASIDE or found[here].score > 0.92 or not 2 <= word.plain_size <= 10:
            continue
        if not ours[here].capitals and (word.plain_size == 2 or own):
            continue
        for first in range(len(theirs)):
            done, there, fresh = 0, first, 0
            while done < word.plain_size and there < len(theirs) and not (own and there == here):
                other = words[theirs[there].word]
                if letters[other.start + other.size] == letters[word.start + word.size + done]:
                    done += 1
                    fresh += theirs[there].role <= ASIDE and spelled[there].score < 0.92
                elif theirs[there].role != LINK or there == first:
                    break
                there += 1
            if done == word.plain_size and (fresh == 0 if own else fresh > 1 or (fresh == 0 and done > 2)):
                score = 0.93 if done > 3 or fresh == 0 else 0.85 if done == 3 else 0.7
                _offer(found[here], score, INITIALS, first)
                for place in range(first, there):
                    _offer(spelled[place], score, INITIALS, here)
                break


@njit(cache=True)
def _find_syllables(
    ours: Array, theirs: Array, words: Array, letters: Array, found: Array, spelled: Array
) -> None:
    """A word made of the starts of a run of words: "Caltech", "SemEval", "UniFreiburg"."""
    for here in range(len(ours)):
        word = words[ours[here].word]
        if ours[here].role > ASIDE or found[here].score > 0.8 or word.plain_size < 4 or word.type != 0:
            continue
        for first in range(len(theirs) - 1):
            done = used = 0  # letters, and a bit for each word that gave some
            for there in range(first, min(first + 6, len(theirs))):
                other, taken = words[theirs[there].word], 0
                while (
                    done + taken < word.plain_size
                    and taken < other.plain_size
                    and letters[other.start + other.size + taken]
                    == letters[word.start + word.size + done + taken]
                ):
                    taken += 1
                if taken and spelled[there].score < 0.92:
                    done, used = done + taken, used | 1 << there
                elif (
                    there == first
                    or done == word.plain_size
                    or (theirs[there].role != LINK and other.type == 0)
                ):
                    break
            if done == word.plain_size and used & (used - 1):
                score = 0.9 if done > 5 else 0.8
                _offer(found[here], score, INITIALS, first)
                for there in range(first, len(theirs)):
                    if used >> there & 1:
                        _offer(spelled[there], score, INITIALS, here)
                break

"""Which words of two names answer to each other, and whether what is left over forbids a link."""

from functools import lru_cache
from typing import NamedTuple

from linker.names.parse import PARTICLES, Name
from linker.names.rarity import general_counts
from linker.names.words import Relation, formal_names, relate, skeleton

Words = tuple[str, ...]


class Alignment(NamedTuple):
    """The two names' words, with those joined that the other name writes as one."""

    one: Words
    other: Words
    matches: list[tuple[int, int, Relation]]  # a place in each, in the order of `one`
    one_left: list[int]  # places that found no partner
    other_left: list[int]


@lru_cache(maxsize=1 << 16)
def align(first: Name, second: Name) -> Alignment:
    """Pair the closest words first. Among equals, first goes with first and last with last."""
    one, other = _join(first.words, second.words), _join(second.words, first.words)
    last = len(one) - 1, len(other) - 1
    options = []
    for here, word in enumerate(one):
        for there, partner in enumerate(other):
            if relation := relate(word, partner):
                in_place = here == there == 0 or (here, there) == last
                # The S of "S. Smith" is not the initial of Smith.
                end_to_end = not in_place and (here == last[0]) != (there == last[1]) and 0 in (here, there)
                if not (end_to_end and relation == Relation.INITIAL):
                    strength = relation + 3 * (in_place and relation == Relation.TYPO)
                    options.append((-strength, not in_place, here, there, relation))
    one_left, other_left, matches = list(range(len(one))), list(range(len(other))), []
    for _, _, here, there, relation in sorted(options):
        if here in one_left and there in other_left:
            one_left.remove(here)
            other_left.remove(there)
            matches.append((here, there, relation))
    return Alignment(one, other, sorted(matches), one_left, other_left)


def _join(words: Words, others: Words) -> Words:
    """ "pi", "chuan" become "pichuan" if the other name has that word."""
    if len(words) > 2 or len(others) == 1:
        for start in range(len(words) - 1):
            for end in range(start + 2, min(start + 3, len(words)) + 1):
                if joined := _written_as_one(words[start:end], others):
                    return _join((*words[:start], joined, *words[end:]), others)
    return words


def _written_as_one(pieces: Words, others: Words) -> str | None:
    joined = "".join(pieces)
    if joined in others:
        return joined
    for word in others if min(map(len, pieces)) > 2 else ():
        if word[0] == joined[0] and abs(len(word) - len(joined)) < 2 and skeleton(word) == skeleton(joined):
            return word
    return None


def clash(first: Name, second: Name) -> bool:
    """Whether the names cannot be one person's: John and Jane, John A. and John B., Jr. and Sr."""
    if _suffixes_clash(*sorted([first.suffix, second.suffix])):
        return True
    if len(first.words) == len(second.words) == 2 and first.words[1] == second.words[1]:  # the usual case
        given = sorted([first.words[0], second.words[0]], key=len)
        return not (relate(*given) or _may_abbreviate(*given))
    one, other, _, one_left, other_left = align(min(first, second), max(first, second))
    if 0 in one_left and 0 in other_left and _may_abbreviate(*sorted([one[0], other[0]], key=len)):
        one_left, other_left = one_left[1:], other_left[1:]
    return _has_given(one, one_left) and _has_given(other, other_left)


def _suffixes_clash(one: str, other: str) -> bool:
    """DBLP numbers namesakes from 0001, so "Wei Wang 0001" is not "Wei Wang" either."""
    numbered = one.startswith("0") or other.startswith("0")
    return one != other and (numbered or (bool(one) and one.isdecimal() == other.isdecimal()))


def _may_abbreviate(initial: str, nickname: str) -> bool:
    """Tony is an A. too, if he is an Anthony."""
    known = general_counts()
    return any(
        name[0] == initial and known.get(name, 0) > known.get(nickname, 0)
        for name in formal_names().get(nickname, ())
    )


def _has_given(words: Words, places: list[int]) -> bool:
    return any(place < len(words) - 1 and words[place] not in PARTICLES for place in places)

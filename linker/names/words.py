"""How two words of a name can stand for each other."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

from nicknames import NickNamer
from rapidfuzz.distance import OSA


class Relation(IntEnum):
    NONE = 0
    TYPO = 1  # Piperdis, Piperidis
    INITIAL = 2  # J, Jeffrey; also J and J
    SHORTENED = 3  # Bran, Branimir
    NICKNAME = 4  # Bill, William
    RESPELLED = 5  # Mueller, Muller; Yuri, Iurii
    SAME = 6


# Spellings that transliteration systems and keyboards exchange. Vowels are mostly left alone: in pinyin
# each one makes another name. A pattern starts with its letters and then looks back, which is quicker.
_RESPELLINGS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"e(?<=[aou]e)(?:(?<=^..)|(?<![aeiou]..)(?=[^aeiou\n]))", ""),
        (r"mac(?<=^...)(?=...)", "mc"),
        (r"ch(?:(?=r)|(?<=..ch)(?=ol))", "c"),
        (r"s(?:hch|ch|h|z)|ts?ch|cz|ch(?<=^..)(?=.{6})", "S"),
        (r"S(?=.{5})", "s"),
        (r"yo(?<=[^aeiou\n]..)(?=[^aeiou\n].)", "e"),
        (r"ph", "f"),
        (r"h(?:(?<=[kgtdbr]h)|(?<=[aeiou]h)$|(?<=oh)(?=[^aeiou\n]))", ""),
        (r"x(?<=..)", "ks"),
        (r"c(?:k|(?=[aoulrt]|$))", "k"),
        (r"w(?<=..)|ff$(?<=...)", "v"),
        (r"ye(?<=^..)", "e"),
        (r"y|j(?<=..)", "i"),
        (r"ou(?<=....)(?=.)", "u"),
        (r"(.)\1+", r"\1"),
    ]
]
_skeletons: dict[str, str] = {}
_SKELETONS_KEPT = 1 << 20
_FEMALE = re.compile(r"(?<=...)(?:aya|a|(?<=l)le|(?<=n)ne|(?<=[ls])e)$")
_MALE = "", "o", "i", "y", "iy"
_SYLLABLES = re.compile(
    r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?(?:[iu]?ang|i?ong|[ei]ng|[iu]?an|[eiu]n|u?ai|i?ao|ei|ou|[iu][aeoiu]|[aeiouv])){1,2}"
    r"|(?:(?:ch|hs|ts|sh|[bdghjkmnprswy])?[yw]?(?:eo|eu|ae|ee|oo|ou|ie|[aeiou])(?:ng|[nkmh])?){1,2}"
)


def skeletons(words: Sequence[str]) -> list[str]:
    """What is left of each word when the usual respellings are undone. Many at once are much quicker."""
    text = "\n".join(words)
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    found = text.split("\n")[: len(words)]
    if len(_skeletons) > _SKELETONS_KEPT:
        _skeletons.clear()
    _skeletons.update(zip(words, found, strict=True))
    return found


def skeleton(word: str) -> str:
    return _skeletons.get(word) or skeletons([word])[0]


@lru_cache(maxsize=1 << 17)
def is_syllabic(word: str) -> bool:
    """Whether it reads as one or two Chinese or Korean syllables, where one letter makes another name."""
    return bool(_SYLLABLES.fullmatch(word))


@cache
def formal_names() -> dict[str, frozenset[str]]:
    """The given names that each nickname can stand for."""
    formal = {nickname: frozenset(names) for nickname, names in NickNamer().canonical_lookup.items()}
    for line in Path(__file__).with_name("short_names.txt").read_text("utf-8").splitlines()[1:]:
        name, *nicknames = line.split()
        formal |= {nickname: formal.get(nickname, frozenset()) | {name} for nickname in nicknames}
    return formal


def differ_in_gender(one: str, other: str) -> bool:
    """Daniel and Daniela, Mario and Maria, Petrov and Petrova."""
    for female, male in (one, other), (other, one):
        if (ending := _FEMALE.search(female)) and male in {female[: ending.start()] + end for end in _MALE}:
            return male != female
    return False


@lru_cache(maxsize=1 << 18)
def relate(one: str, other: str) -> Relation:
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if len(short) == 1:
        return Relation.INITIAL if short == long[0] else Relation.NONE
    if one == other:
        return Relation.SAME
    if skeleton(one) == skeleton(other):
        return Relation.RESPELLED
    formal = formal_names()
    if long in formal.get(short, ()) or short in formal.get(long, ()):
        return Relation.NICKNAME
    contracted = short == long[0] + long[-1] and not set(short) & set("aeiouy")  # Kr, Kumar
    if len(long) - len(short) > 1 and (long.startswith(short) or contracted):
        return Relation.SHORTENED
    allowed = 1 if len(long) < 6 else 2
    if (
        len(long) > 2
        and min(OSA.distance(one, other), OSA.distance(skeleton(one), skeleton(other))) <= allowed
    ):
        return Relation.TYPO
    return Relation.NONE

"""How two words of a name can stand for each other."""

import re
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
# each one makes another name.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=[^aeiou])([aou])e(?=[^aeiou])|^([aou])e", r"\1\2"),
        (r"^mac(?=...)", "mc"),
        (r"shch|sch|tsch|tch|sh|cz|sz|^ch(?=.{6})", "S"),
        (r"S(?=.{5})", "s"),
        (r"(?<=[^aeiou])yo(?=[^aeiou].)", "e"),
        (r"ph", "f"),
        (r"(?<=[kgtdbr])h|(?<=[aeiou])h$|(?<=o)h(?=[^aeiou])", ""),
        (r"(?<=.)x", "ks"),
        (r"ck|c(?=[aoulrtk]|$)", "k"),
        (r"(?<=.)(?:w|ff$)", "v"),
        (r"^ye", "e"),
        (r"y|(?<=.)j", "i"),
        (r"(?<=..)ou(?=.)", "u"),
        (r"(.)\1+", r"\1"),
    ]
]
_FEMALE = re.compile(r"(?<=...)(?:aya|a|(?<=l)le|(?<=n)ne|(?<=[ls])e)$")
_MALE = "", "o", "i", "y", "iy"
_SYLLABLES = re.compile(
    r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?(?:[iu]?ang|i?ong|[ei]ng|[iu]?an|[eiu]n|u?ai|i?ao|ei|ou|[iu][aeoiu]|[aeiouv])){1,2}"
    r"|(?:(?:ch|hs|ts|sh|[bdghjkmnprswy])?[yw]?(?:eo|eu|ae|ee|oo|ou|ie|[aeiou])(?:ng|[nkmh])?){1,2}"
)


@lru_cache(maxsize=1 << 17)
def skeleton(word: str) -> str:
    """What is left of a word when the usual respellings are undone."""
    for pattern, replacement in _RESPELLINGS:
        word = pattern.sub(replacement, word)
    return word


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
    if len(long) - len(short) > 1 and long.startswith(short):
        return Relation.SHORTENED
    allowed = 1 if len(long) < 6 else 2
    if (
        len(long) > 2
        and min(OSA.distance(one, other), OSA.distance(skeleton(one), skeleton(other))) <= allowed
    ):
        return Relation.TYPO
    return Relation.NONE

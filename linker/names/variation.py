"""Made-up variants of real names, and made-up near misses, to train on the kinds that curated lists neglect."""

import re
from functools import cache
from random import Random

from rapidfuzz import process
from rapidfuzz.distance import OSA

from linker.names.rarity import either_way_round, general_counts
from linker.names.words import Relation, formal_names, is_syllabic, relate

Words = list[str]

_RESPELLINGS = [
    *[
        ("ü", "ue"),
        ("ö", "oe"),
        ("ä", "ae"),
        ("ø", "oe"),
        ("å", "aa"),
        ("ey$", "ei"),
        ("ei$", "ey"),
        ("y$", "iy"),
    ],
    *[
        ("ia$", "iya"),
        ("x", "ks"),
        ("v$", "ff"),
        ("sch", "sh"),
        ("ph", "f"),
        (r"(\w)\1", r"\1"),
        ("kh", "h"),
        ("ou", "u"),
    ],
]
_COMMON = 8  # bearers in the general counts


def variant_of(name: str, random: Random) -> str | None:
    """Another way to write this person's name, if the kind that was drawn suits it."""
    words = name.split()
    if (
        len(words) < 2
        or min(len(words[0]), len(words[-1])) < 2
        or not "".join(words).replace(".", "").isalpha()
    ):
        return None
    kinds = (
        [_spaced, _turned, _turned] if is_syllabic(words[-1].lower()) else [_respelled, _nicknamed, _slipped]
    )
    changed = random.choice([*kinds, *kinds, _with_initials, _middle_changed])(words, random)
    return " ".join(changed) if changed and changed != words else None


def near_miss_of(name: str, random: Random) -> str | None:
    """Somebody else, whose name is another real one that looks much the same."""
    words = re.split("([ -])", name)
    if name.count(" ") != 1 or not all(word.isalpha() for word in words[::2]):
        return None
    if (
        len(words) == 3
        and min(either_way_round(word.lower()) for word in words[::2]) >= 2
        and random.random() < 0.3
    ):
        return "".join(words[::-1])
    place = -1 if random.random() < 0.25 else -3
    word = words[place].lower()
    near = process.extract(word, _common_words(), scorer=OSA.distance, score_cutoff=1, limit=None)
    options = [other for other, _, _ in near if relate(word, other) == Relation.TYPO]
    if not options or general_counts().get(word, 0) < _COMMON:
        return None
    words[place] = random.choice(options).title()
    return "".join(words)


@cache
def _common_words() -> list[str]:
    return [
        word
        for word, count in general_counts().items()
        if count >= _COMMON and len(word) > 1 and word.isalpha()
    ]


@cache
def _nicknames() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for nickname, names in sorted(formal_names().items()):
        for name in names:
            if (
                general_counts().get(nickname, 0) < general_counts().get(name, 0)
                and nickname in general_counts()
            ):
                found.setdefault(name, []).append(nickname)
    return found


def _spaced(words: Words, random: Random) -> Words | None:
    given = words[0].lower()
    cuts = [cut for cut in range(2, len(given) - 1) if is_syllabic(given[:cut]) and is_syllabic(given[cut:])]
    return (
        [f"{given[: cuts[-1]]}{random.choice(' -')}{given[cuts[-1] :]}".title(), *words[1:]] if cuts else None
    )


def _turned(words: Words, random: Random) -> Words | None:
    if either_way_round(words[0].lower()):  # Yang Li and Li Yang are as often two people
        return None
    return [words[-1], *((random.random() < 0.4 and _spaced(words, random)) or words)[:-1]]


def _respelled(words: Words, random: Random) -> Words:
    for pattern, replacement in _RESPELLINGS:
        if random.random() < 0.7 or not pattern.isascii():
            words = [word[0] + re.sub(pattern, replacement, word[1:]) for word in words]
    return words


def _nicknamed(words: Words, random: Random) -> Words | None:
    options = _nicknames().get(words[0].lower())
    return [random.choice(options).title(), *random.choice([words[1:], words[-1:]])] if options else None


def _slipped(words: Words, random: Random) -> Words | None:
    place = random.choice([0, len(words) - 1])
    word = words[place]
    if len(word) < 6:
        return None
    at = random.randrange(1, len(word) - 1)
    middle = random.choice([word[at + 1], word[at + 1] + word[at], random.choice("aeilnorst") + word[at + 1]])
    slip = word[:at] + middle + word[at + 2 :]
    return None if slip.lower() in general_counts() else [*words[:place], slip, *words[place + 1 :]]


def _with_initials(words: Words, random: Random) -> Words:
    return [*(f"{word[0]}." for word in words[:-1]), words[-1]]


def _middle_changed(words: Words, random: Random) -> Words:
    return [words[0], *([] if len(words) > 2 else [f"{random.choice('ABCDEGJLMRS')}."]), words[-1]]

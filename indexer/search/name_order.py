"""A person's name in the order in which pages write it."""

import re

SUFFIXES = ("jr", "sr", "jnr", "snr", "ii", "iii", "iv", "2nd", "3rd")

_INITIALS = re.compile(r"(?:-?\w\.)+(?:-?\w)?|\w(?:-\w\.?)*")
_CAPITALS = re.compile(r"[A-Z]{2,3}")
# Short surnames in capitals, as in "Wei LI" and "Anne ROY". I and U are rare as second initials.
_SYLLABLE = re.compile(r".[IU]|NG|.[AEIOUY].|..[AEIOU]|[AEIOU]NG")


def natural_order(name: str) -> str:
    """Given names first: "Ullman, Jeffrey, Jr." is "Jeffrey Ullman Jr.", and "Ullman JD" is "J D Ullman"."""
    words = name.split()
    if "," not in name and not _CAPITALS.search(name) and (len(words) < 2 or words[-1][-1].islower()):
        return " ".join(words)
    parts = [words for part in name.split(",") if (words := part.split())]
    suffixes = []
    for words in parts:
        # "Ii" is a surname and "JR" a pair of initials, so a suffix needs two other words beside it.
        if sum(map(len, parts)) > 2 and words[-1].lower().rstrip(".") in SUFFIXES:
            suffixes.append(words.pop())
    surname, *given = [words for words in parts if words] or [[]]
    words = [word for words in given for word in words] + surname
    if not " ".join(words).isupper():
        words = [letter for word in words for letter in (word if _is_run_of_initials(word) else [word])]
    cut = len(words)
    while cut and _is_initials(words[cut - 1]):
        cut -= 1
    if cut and not any(map(_is_initials, words[:cut])):
        words = words[cut:] + words[:cut]
    return " ".join(words + suffixes)


def _is_initials(word: str) -> bool:
    return word.isupper() and bool(_INITIALS.fullmatch(word))


def _is_run_of_initials(word: str) -> bool:
    return bool(_CAPITALS.fullmatch(word)) and not _SYLLABLE.fullmatch(word)

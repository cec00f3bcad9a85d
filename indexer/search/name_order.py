"""A person's name in the order in which pages write it."""

import re

SUFFIXES = ("jr", "sr", "ii", "iii", "iv", "jnr", "snr")

_SUFFIX = re.compile(r"(?i:[js]n?r|ii|iii|iv)\.?")
_DOTTED_INITIALS = re.compile(r"(?:-?\w\.|-\w)+\w?|\w(?:-\w\.?)*")


def natural_order(name: str) -> str:
    """Given names first: "Ullman, Jeffrey D., Jr." and "Ullman JD" become "Jeffrey D. Ullman Jr." and "J D Ullman".

    Any other name comes back as it is, with its white space tidied.
    """
    if "," not in name and not name[-2:].isupper() and not name.endswith(" "):
        return " ".join(name.split())
    parts = [words for part in name.split(",") if (words := part.split())]
    suffixes: list[str] = []
    for place, words in enumerate(parts):
        # "Ii" is a surname and "JR" a pair of initials, so a suffix needs two other words beside it.
        others = sum(map(len, parts)) - 1
        if others >= 2 and (place or len(words) > 1) and _SUFFIX.fullmatch(words[-1]):
            suffixes.append(words.pop())
    parts = [words for words in parts if words]
    if len(parts) > 1:
        surname, given = parts[0], [word for words in parts[1:] for word in words]
        return " ".join([*_spell_out(given, surname), *surname, *suffixes])
    words = parts[0] if parts else []
    cut = len(words)
    while cut > 1 and _is_initials(words[cut - 1], words[:1]):
        cut -= 1
    if words and any(_is_initials(word, []) for word in words[:cut]):
        cut = len(words)  # "K. Raghavan S." is no surname followed by initials
    return " ".join([*_spell_out(words[cut:], words[:cut]), *words[:cut], *suffixes])


def _is_initials(word: str, surname: list[str]) -> bool:
    return word.isupper() and (bool(_DOTTED_INITIALS.fullmatch(word)) or _is_run_of_initials(word, surname))


def _is_run_of_initials(word: str, surname: list[str]) -> bool:
    """ "JD" beside "Ullman" is two initials; "LI" beside "WANG" is not, and nor is "LI" after "Wei"."""
    if not (word.isalpha() and word.isupper() and word.isascii() and 1 < len(word) <= 3):
        return False
    return not "".join(surname or [word]).isupper() and not re.fullmatch(_SYLLABLE, word)


_SYLLABLE = (
    r"[^AEIOU]{1,2}[AEIOU]{1,2}(?:[A-Z])?(?<=...)|[BDFGHJKLNQSTWXY][EIOU]|MA|NG|OH|AN|[AEIOU][A-Z][AEIOU]"
)


def _spell_out(given: list[str], surname: list[str]) -> list[str]:
    return [" ".join(word) if _is_run_of_initials(word, surname) else word for word in given]

"""A personal name as words that can be compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from indexer.analysis import tokens
from indexer.search.name_order import SUFFIXES, natural_order

MAX_WORDS = 12  # of a longer name, the first and last six are compared

PARTICLES = frozenset(
    """al bin binti da das de del della dello den der des di do dos du el ibn la las le los te ten ter
    van vande vanden vander von zu zum zur""".split()  # noqa: SIM905
)
_TITLES = re.compile(r"^(?:(?:dr|prof|professor|mrs|mr|rev|sir|dame)\b\.?\s+)+(?=\S+\s+\S)", re.IGNORECASE)
_DEGREES = re.compile(r",\s*(?:Ph\.?\s?D|M\.?Sc|B\.?Sc|Esq|MBA)\b\.?")
_LIFE_DATES = re.compile(r"[,(]\s*(?:[bd]\. ?)?(1[0-9]{3}|20[0-9]{2})\??(?:\s*[-–]\s*(?:\d{4})?)?\)?\.?\s*$")
_SUSPECT = re.compile(r"[Â-ÅÈÐÑâ][^\x00-\x7f]|&#?\w+;")  # UTF-8 read as Latin-1, or an HTML entity
_APOSTROPHES = re.compile(r"(?<=\w)['’ʼ`´](?=\w)")
_HYPHEN = re.compile(r"[-‐‑–]")
_HAN_OR_HANGUL = re.compile(r"[\u3400-\u9fff\uac00-\ud7a3]{2,3}")
_SAME_SUFFIX = {"junior": "jr", "jnr": "jr", "snr": "sr", "2nd": "ii", "3rd": "iii"}


class Name(NamedTuple):
    """Lower-case Latin words in natural order. A word of one letter is an initial."""

    words: tuple[str, ...]
    hyphens: int  # bit i: a hyphen joins word i to the one before
    surname_at: int  # where the last surname starts, with its particles and hyphenated parts
    suffix: str  # "jr", "iii" and the like, or a catalogue's year of birth

    @property
    def given(self) -> tuple[str, ...]:
        return self.words[: self.surname_at]

    @property
    def surname(self) -> str:
        return " ".join(self.words[self.surname_at :])

    @property
    def abbreviated(self) -> bool:
        """Whether no given name is spelled out."""
        return all(len(word) == 1 for word in self.given)


def repaired(name: str) -> str:
    """With mojibake and HTML entities undone."""
    if not _SUSPECT.search(name):
        return name
    import ftfy

    return ftfy.fix_text(name, uncurl_quotes=False)


def spelling(name: str) -> str:
    """The name as a page would write it: repaired, in natural order and without titles."""
    name, dates = repaired(name), None
    if "," in name or "(" in name:
        dates = _LIFE_DATES.search(name)
        name = _DEGREES.sub("", name[: dates.start()] if dates else name)
    return _TITLES.sub("", natural_order(name)) + (f" ({dates[1]})" if dates else "")


@lru_cache(maxsize=1 << 17)
def parse_name(name: str) -> Name:
    written = spelling(name)
    if _HAN_OR_HANGUL.fullmatch(written):  # one syllable of surname, then the given name
        written = f"{written[1:]} {written[0]}"
    words: list[str] = []
    hyphens = 0
    for chunk in _APOSTROPHES.sub("", written).split():
        if chunk.isascii() and chunk.isalpha():
            words.append(chunk.lower())
            continue
        for place, piece in enumerate(_HYPHEN.split(chunk)):
            found = tokens(piece if piece.isascii() else anyascii(piece).replace("'", ""))
            hyphens |= bool(place and words and found) << len(words)
            words += found
    suffix = (
        words.pop()
        if len(words) > 2 and (words[-1] in (*SUFFIXES, "junior") or words[-1].isdecimal())
        else ""
    )
    if len(words) > MAX_WORDS:
        words, hyphens = words[: MAX_WORDS // 2] + words[-MAX_WORDS // 2 :], 0
    start = max(0, len(words) - 1)
    while start > 1 and (hyphens >> start & 1 or words[start - 1] in PARTICLES):
        start -= 1
    return Name(tuple(words), hyphens, start, _SAME_SUFFIX.get(suffix, suffix))

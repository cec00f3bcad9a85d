"""A venue's series: its name without the year, number or volume of one edition."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from indexer.analysis import tokens
from linker.network.arrays import Ints

_UNITS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_MONTHS = (
    "january|february|march|april|may|june|july|august|september|october|november|december"
    "|spring|summer|fall|autumn|winter"
)
_EDITION = re.compile(
    rf"""
      \([^()]*\d[^()]*\)                                    # (Volume 1: Long Papers), (LREC'12)
    | \b(?:vol(?:ume)?|no|number|issue)s?\b\.?\s*\d.*       # and whatever follows it
    | (?:\b(?:{_MONTHS})[-/ ]*)*\b(?:19|20)\d\d\b | ['’]\d\d\b
    | \b\d{{1,3}}(?:st|nd|rd|th|e|ème)\b
    | ^(?:proceedings|proc\.)\ (?:of\ )?(?:the\ )?(?=.*\ .)  # but not "Proceedings" alone
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MEETING = re.compile(r"\b(?:conference|workshop|meeting|symposium|congress|summit)\b", re.IGNORECASE)
# Spelled ordinals, places and brackets. Only a meeting's: "First Monday" is a journal's whole name.
_MEETING_EDITION = re.compile(
    rf"\b(?:(?:(?:twenty|thirty|forty|fifty)[- ])?(?:{_UNITS})|tenth|eleventh|twelfth|\w+teenth|\w+tieth)\b"
    r"(?![- ]language)|\bheld (?:at|in)\b.*|\([^()]*\)",
    re.IGNORECASE,
)
_LONGEST = 500  # characters; a longer value is no venue's name, and is compared as it is


def series_name(venue: str) -> str:
    if len(venue) > _LONGEST:
        return venue
    name = _EDITION.sub(" ", venue)
    if _MEETING.search(name):
        name = _MEETING_EDITION.sub(" ", name)
    return re.sub(r" (?=[,:;])", "", " ".join(name.split())).strip(" ,:;-–") or venue


def number_venues(venues: Sequence[str], by_series: bool) -> tuple[Ints, list[str]]:
    """Each value's venue (-1 if it is empty), and the venues' commonest names. Case and accents fold."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    keys = {}
    for venue, papers in Counter(filter(None, venues)).items():
        name = series_name(venue) if by_series else venue
        keys[venue] = " ".join(tokens(name)) or name
        spellings[keys[venue]][name] += papers
    numbers = {key: number for number, key in enumerate(spellings)}
    by_value = {venue: numbers[key] for venue, key in keys.items()}
    names = [counts.most_common(1)[0][0] for counts in spellings.values()]
    return np.array([by_value.get(venue, -1) for venue in venues], np.int64), names

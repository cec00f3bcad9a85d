"""Runs of words on a page that may spell out a short form."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from linker.short_forms.places import Named, Place, places_on
from linker.short_forms.spelling import letters_of

_PLACES_ON_A_PAGE = 6

# What may stand between the two forms, and what it adds to the log-odds that one explains the other.
_YEAR = r"(?:[ -]?['’]?(?:19|20)?\d\d)?"
_CALLED = r"(?:also )?(?:known as|called|abbreviated(?: as| to)?)"
_MEANS = r"stands for|means|refers to|is for|(?:is )?(?:short|an acronym|an abbreviation) (?:for|of)"
_LONG_FIRST = (
    (re.compile(r"""["”’']? ?[(\[](?:aka |or |abbreviated )?["“']?\Z"""), 0.0),
    (re.compile(rf"(?:,? or|,| [-–—]|, {_CALLED}) \Z"), -1.5),
)
_SHORT_FIRST = (
    (re.compile(rf"""{_YEAR}["”]? ?[(\[](?:for )?["“]?"""), 0.0),
    (re.compile(rf"""["”]?,? (?:which )?(?:{_MEANS}) ["“]?"""), 0.0),
    (re.compile(rf"{_YEAR}(?: ?[:=—]| --?| –|,| is| or)\s"), -1.5),
    (re.compile(rf"{_YEAR}\W?\s+"), -3.0),
)
_ALONE = re.compile(r"(?![\w-])|[ -]?['’]?\d")  # after "Long Form (SF": not the start of another word
_BREAK = re.compile(r"""[\n()\[\]{}<>;=|"“”!?*_]|(?<=\w\w\w)\.(?:\s|$)|\s[-–—]+\s""")
_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
_WORD_COST = 0.01  # of two stretches that fit alike, the shorter wins

_TITLE = re.compile(r"[A-Z][A-Za-z]+(?:[ -](?:(?:of|and|for|on|in|the|to) ){0,2}[A-Z][A-Za-z]+)+")
_CAPITALISED = re.compile(r"(?<![A-Za-z])[A-Z][A-Za-z]*")
_ELSEWHERE = -3.0  # for words that only have the right initials


class Stretch(NamedTuple):
    short: int
    page: int
    place: int  # those of one place are rivals; negative if it does not stand beside the short form
    text: str
    bonus: float


def stretches_on(page: int, text: str, shorts: Named) -> Iterator[Stretch]:
    """Those beside each short form; and, on a page that has it, titles with its initials."""
    forms = dict(shorts)
    seen: dict[int, str] = {}  # the letters of the short forms that the page has
    for number, place in enumerate(places_on(page, text, shorts, _PLACES_ON_A_PAGE)):
        letters = seen[place.short] = seen.get(place.short) or letters_of(forms[place.short])
        for stretches, bonus in _beside(place, min(len(letters) + 8, 2 * len(letters) + 2)):
            for count, stretch in enumerate(stretches):
                if _possible(stretch, forms[place.short], letters):
                    yield Stretch(place.short, page, number, stretch, bonus - _WORD_COST * count)
    titles = list(dict.fromkeys(_TITLE.findall(text))) if seen else []
    initials = ["".join(word[0] for word in _CAPITALISED.findall(title)).lower() for title in titles]
    for short, letters in seen.items():
        for number, (title, own) in enumerate(zip(titles, initials, strict=True)):
            if letters in own and (len(letters) > 2 or letters == own):
                words = list(_CAPITALISED.finditer(title))[own.index(letters) :][: len(letters)]
                stretch = title[words[0].start() : words[-1].end()]
                if _possible(stretch, forms[short], letters):
                    yield Stretch(short, page, -1 - number, stretch, _ELSEWHERE)


def _beside(place: Place, most: int) -> Iterator[tuple[Sequence[str], float]]:
    """Runs of up to `most` words that end just before the short form, and those that begin just after it."""
    for pattern, bonus in _LONG_FIRST:
        if (gap := pattern.search(place.before, len(place.before) - 25)) and _ALONE.match(place.after):
            text = _BREAK.split(place.before[: gap.start()])[-1]
            yield [text[word.start() :].strip() for word in _WORD.finditer(text)][::-1][:most], bonus
            break
    for pattern, bonus in _SHORT_FIRST:
        if gap := pattern.match(place.after):
            text = re.sub("^(?:[Tt]he|an?) ", "", _BREAK.split(place.after[gap.end() :], 1)[0].lstrip())
            yield [text[: word.end()] for word in _WORD.finditer(text)][:most], bonus
            break


def _possible(stretch: str, form: str, letters: str) -> bool:
    """A long form is longer than its short form, begins with one of its letters, and does not hold it."""
    folded = stretch.lower()
    return (
        len(stretch) > len(letters) + 1
        and any(letter in letters for letter in folded[:2])
        and form not in stretch
        and letters not in _WORD.findall(folded)
    )

"""Where pages write short forms, with the text on either side."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from indexer.engine import SearchEngine
from linker.short_forms.forms import Forms
from linker.vectors import Rows

WIDTH = 160  # characters on each side
_LOOKED_AT = 200  # occurrences on one page
_SHORTS_IN_A_TASK = 1000  # about a second of reading, which is worth a worker
_ALSO_A_WORD = 4  # a short form up to this long may spell a plain word, as AS and CASE do


class Place(NamedTuple):
    short: int
    page: int
    before: str
    after: str


def read_places(
    forms: Forms, shorts: Rows, pages: Sequence[Sequence[int]], web: SearchEngine, most: int
) -> list[Place]:
    """By short form, at most `most` places on each of its pages. Those beside a bracket are preferred."""
    named = [(short, forms.shorts[short]) for short in shorts.tolist()]
    shares = (slice(at, at + _SHORTS_IN_A_TASK) for at in range(0, len(named), _SHORTS_IN_A_TASK))
    read = forms.workers.map(_read, ((named[share], pages[share], web, most) for share in shares))
    return sorted(place for places in read for place in places)


def _read(
    shorts: Sequence[tuple[int, str]], pages: Sequence[Sequence[int]], web: SearchEngine, most: int
) -> list[Place]:
    wanted = defaultdict(list)
    for short, own in zip(shorts, pages, strict=True):
        for page in dict.fromkeys(own):
            wanted[page].append(short)
    wanted.pop(-1, None)
    places = []
    for page in sorted(wanted):
        text = web.text(page)
        folded = text.replace("İ", "I").lower()  # İ alone would change the length
        for short, form in wanted[page]:
            exact = len(form) <= _ALSO_A_WORD and not form.islower()
            spans = list(_spans(text, form) if exact else _spans(folded, form.lower()))
            spans.sort(
                key=lambda span: text[span[0] - 1 : span[0]] != "(" and text[span[1] : span[1] + 2] != " ("
            )
            places += [
                Place(short, page, text[max(0, start - WIDTH) : start], text[end : end + WIDTH])
                for start, end in spans[:most]
            ]
    return places


def _spans(text: str, form: str) -> Iterator[tuple[int, int]]:
    """Where the form stands alone, or with a year or a plural s after it."""
    for start in islice(_starts(text, form), _LOOKED_AT):
        end = start + len(form)
        end += text[end : end + 1] == "s" and form.isupper()
        if not _joins(text[start - 1 : start]) and not _joins(text[end : end + 1].strip("0123456789")):
            yield start, end


def _starts(text: str, form: str) -> Iterator[int]:
    start = -1
    while (start := text.find(form, start + 1)) >= 0:
        yield start


def _joins(character: str) -> bool:
    return character == "_" or (
        character.isalnum() and character < "\u0e00"
    )  # later scripts may have no spaces

"""Reading short forms' pages, and finding where they write the short form."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from indexer.engine import SearchEngine
from linker.short_forms.forms import Forms
from linker.vectors import Rows

T = TypeVar("T", bound=tuple[Any, ...])
Named = Sequence[tuple[int, str]]  # short forms, each with its number

WIDTH = 160  # characters on each side
_LOOKED_AT = 200  # occurrences on one page
_SHORTS_IN_A_TASK = 1000  # about a second of reading, which is worth a worker
_ALSO_A_WORD = 4  # a short form up to this long may spell a plain word, as AS and CASE do


class Place(NamedTuple):
    short: int
    page: int
    before: str
    after: str


def read_pages(
    forms: Forms,
    shorts: Rows,
    pages: Sequence[Sequence[int]],
    web: SearchEngine,
    find: Callable[[int, str, Named], Iterable[T]],
) -> list[T]:
    """All that `find(page, its text, its short forms)` yields for each one's `pages`, sorted."""
    named = [(short, forms.shorts[short]) for short in shorts.tolist()]
    shares = (slice(at, at + _SHORTS_IN_A_TASK) for at in range(0, len(named), _SHORTS_IN_A_TASK))
    read = forms.workers.map(_read, ((named[share], pages[share], web, find) for share in shares))
    return sorted(item for items in read for item in items)


def places_on(page: int, text: str, shorts: Named, most: int) -> Iterator[Place]:
    """At most `most` places for each short form. Those beside a bracket are preferred."""
    folded = text.replace("İ", "I").lower()  # İ alone would change the length

    def plain(span: tuple[int, int]) -> bool:
        return text[span[0] - 1 : span[0]] != "(" and text[span[1] : span[1] + 2] != " ("

    for short, form in shorts:
        spans = _spans(folded, form.lower(), form.isupper())
        if len(form) <= _ALSO_A_WORD and not form.islower():
            in_any_case = [span for span in spans if not plain(span)] if len(form) > 2 else []
            spans = iter({*_spans(text, form, form.isupper()), *in_any_case})
        for start, end in sorted(sorted(spans), key=plain)[:most]:
            yield Place(short, page, text[max(0, start - WIDTH) : start], text[end : end + WIDTH])


def _read(
    shorts: Named, pages: Sequence[Sequence[int]], web: SearchEngine, find: Callable[..., Iterable[T]]
) -> list[T]:
    wanted = defaultdict(list)
    for short, own in zip(shorts, pages, strict=True):
        for page in set(own) - {-1}:
            wanted[page].append(short)
    return [item for page in sorted(wanted) for item in find(page, web.text(page), wanted[page])]


def _spans(text: str, form: str, plural: bool) -> Iterator[tuple[int, int]]:
    """Where the form stands alone, or with a number or a plural s after it."""
    for start in islice(_starts(text, form), _LOOKED_AT):
        end = start + len(form)
        end += plural and text[end : end + 1] == "s"
        if not _joins(text[start - 1 : start]) and not _joins(text[end : end + 1].strip("0123456789")):
            yield start, end


def _starts(text: str, form: str) -> Iterator[int]:
    start = -1
    while (start := text.find(form, start + 1)) >= 0:
        yield start


def _joins(character: str) -> bool:
    return character == "_" or (character.isalnum() and character < "\u0e00")  # later scripts may lack spaces

"""Edits to the author fields of a BibTeX file."""

import re
from collections.abc import Iterator, Sequence

from pylatexenc.latexencode import unicode_to_latex

from corpora.files import InputFile
from corpora.readers.bibtex import field_key, name_spans, parse, plain, without_comments
from corpora.readers.entries import EntryReader
from corpora.writers.renaming import IDS, Edit, Renamed, Renamer, changes_any, edited, joined_ids

_SPECIAL = re.compile(r"[\\{}&%$#_~^\"]")
_SPECIAL_OR_ACCENTED = re.compile(rf"{_SPECIAL.pattern}|[^\x00-\x7f]")


def bibtex_edits(
    file: InputFile, text: str, reader: EntryReader, entries: Sequence[Sequence[Renamed]], ids: bool
) -> Iterator[Edit]:
    seen, at = without_comments(text), 0
    # A file with nothing but ASCII may be meant for a BibTeX that reads nothing else.
    escaped = _SPECIAL_OR_ACCENTED if text.isascii() else _SPECIAL
    for (entry, values), renamed in zip(parse(text, str(file)), entries, strict=True):
        at = seen.index(entry.raw or "", at)
        spans: dict[str, tuple[int, int]] = {}
        for field in entry.fields:
            at = seen.index(field.value, seen.index("=", seen.index(field.key, at)))
            spans.setdefault(field_key(field), (at, at + len(field.value)))
            at += len(field.value)
        if changes_any(renamed):
            renamer = Renamer(renamed, reader)
            for key in reader.layout([key for key, value in values.items() if value]).names:
                start, end = spans[key]
                edits = list(_name_edits(values[key], renamer, escaped))
                if seen[start + 1 : end - 1] == values[key]:
                    yield from (Edit(start + 1 + one.start, start + 1 + one.end, one.text) for one in edits)
                elif edits:  # made of @strings, which other entries may use for someone else
                    yield Edit(start, end, f"{{{edited(values[key], edits)}}}")
        if ids and renamed:
            value = f"{{{joined_ids(renamed)}}}"
            line_end = "\r\n" if "\r\n" in (entry.raw or "") else "\n"
            yield Edit(*spans[IDS], value) if IDS in spans else Edit(at, at, f",{line_end}  {IDS} = {value}")


def _name_edits(names: str, renamer: Renamer, escaped: re.Pattern[str]) -> Iterator[Edit]:
    for start, end in name_spans(names):
        if new := renamer.take(plain(names[start:end])):
            new = escaped.sub(lambda sign: _latex(sign[0]), new)
            is_whole = not renamer.reader.people or " and " in new
            yield Edit(start, end, f"{{{new}}}" if is_whole else new)


def _latex(sign: str) -> str:
    if sign == '"':
        return '{"}'
    latex = unicode_to_latex(sign, replacement_latex_protection="braces-all", unknown_char_warning=False)
    return str(latex) if plain(latex) == sign or sign.isascii() else sign

"""Edits to the name strings of JSON and JSON Lines, found by their place in the text."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from corpora.files import InputFile
from corpora.readers.authors import NAME_KEYS, PART_KEYS, from_object, key_of
from corpora.readers.entries import EntryReader
from corpora.readers.json_text import decode_at, skip_gap, wrapper_of
from corpora.readers.values import text_of
from corpora.writers.order import new_parts
from corpora.writers.renaming import IDS, Edit, Renamed, Renamer, changes_any

_BETWEEN = re.compile(r"[\s,:]*")
_FAMILY_AT = next(place for place, keys in enumerate(PART_KEYS) if "family" in keys)


class _Value(NamedTuple):
    value: Any
    start: int
    end: int


class _Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.escaped = text.isascii() and "\\u" in text

    def values(self, at: int, end: int) -> Iterator[_Value]:
        while (at := skip_gap(self.text, _BETWEEN.match(self.text, at).end())) < end:  # type: ignore[union-attr]
            value, stop = decode_at(self.text, at)
            yield _Value(value, at, stop)
            at = stop

    def items(self, outer: _Value) -> Iterator[_Value]:
        return self.values(outer.start + 1, outer.end - 1)

    def members(self, outer: _Value) -> dict[str, _Value]:
        inside = self.items(outer)
        return {key.value: value for key, value in zip(inside, inside, strict=True)}

    def entries(self, values: Iterator[_Value]) -> Iterator[_Value]:
        """In the order in which the reader gives them."""
        for one in values:
            if isinstance(one.value, list):
                yield from self.entries(self.items(one))
            elif isinstance(one.value, dict) and (key := wrapper_of(one.value)):
                yield from self.entries(iter([self.members(one)[key]]))
            elif one.value is not None:
                yield one

    def replace(self, old: _Value, new: Any) -> Iterator[Edit]:
        if new is not None and new != old.value and (new or old.value):
            yield Edit(old.start, old.end, json.dumps(new, ensure_ascii=self.escaped))

    def put(self, members: dict[str, _Value], key: str, new: Any) -> Iterator[Edit]:
        if key in members:
            yield from self.replace(members[key], new)
        elif new:
            end = max(member.end for member in members.values())
            yield Edit(end, end, f', "{key}": {json.dumps(new, ensure_ascii=self.escaped)}')


def json_edits(
    file: InputFile, text: str, reader: EntryReader, entries: Sequence[Sequence[Renamed]], ids: bool
) -> Iterator[Edit]:
    document = _Document(text)
    for entry, renamed in zip(document.entries(document.values(0, len(text))), entries, strict=True):
        if not (ids or changes_any(renamed)):
            continue
        renamer = Renamer(renamed, reader)
        if isinstance(entry.value, str):
            yield from document.replace(entry, renamer.take(entry.value))
            continue
        members, layout = document.members(entry), reader.layout_of(entry.value)
        for field in (members[heading] for heading in layout.names):
            if isinstance(field.value, str):
                yield from document.replace(field, renamer.cell(field.value, layout))
            else:
                for author in document.items(field) if isinstance(field.value, list) else [field]:
                    yield from _author_edits(document, author, renamer)
        if layout.name_parts and changes_any(renamed):
            yield from _part_edits(
                document, members, renamed[0].new, layout.name_parts, len(layout.name_parts) - 1
            )
        if ids:
            yield from document.put(members, IDS, [one.person or None for one in renamed])


def _author_edits(document: _Document, author: _Value, renamer: Renamer) -> Iterator[Edit]:
    if isinstance(author.value, str):
        yield from document.replace(author, renamer.take(author.value))
    elif isinstance(author.value, list):
        if new := renamer.take(" ".join(map(text_of, author.value))):
            yield from document.replace(author, new_parts(new, ["", text_of(author.value[-1])], 1))
    elif isinstance(author.value, dict) and (new := renamer.take(from_object(author.value)[0].name)):
        yield from _object_edits(document, author, new)


def _object_edits(document: _Document, author: _Value, new: str) -> Iterator[Edit]:
    """Every form in which the object has the name, so that none contradicts another."""
    members = document.members(author)
    for key, member in members.items():
        if key_of(key) == "author" and isinstance(member.value, dict):
            yield from _object_edits(document, member, new)
        elif key_of(key) in (*NAME_KEYS, "author") and member.value:
            yield from document.replace(member, new)
    own = {key_of(key): key for key in members}
    keys = [next((own[key] for key in spellings if key in own), spellings[0]) for spellings in PART_KEYS]
    if any(author.value.get(key) for key in keys):
        yield from _part_edits(document, members, new, keys, _FAMILY_AT)


def _part_edits(
    document: _Document, members: dict[str, _Value], new: str, keys: Sequence[str], family_at: int
) -> Iterator[Edit]:
    old = [text_of(members[key].value) if key in members else "" for key in keys]
    for key, part in zip(keys, new_parts(new, old, family_at), strict=True):
        yield from document.put(members, key, part)

"""What every writer shares: the new names of one entry, and edits to a text."""

import json
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpora.cells import trim
from corpora.readers.authors import from_cell
from corpora.readers.entries import EntryReader
from corpora.readers.headings import Layout
from corpora.readers.values import as_list
from corpora.writers.order import is_inverted
from indexer.search.name_order import natural_order

IDS = "person_ids"


class Renamed(NamedTuple):
    old: str
    new: str
    person: str  # empty if the result does not have this authorship


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    pieces, at = [], 0
    for start, end, new in sorted(edits):
        pieces += [text[at:start], new]
        at = end
    return "".join([*pieces, text[at:]])


def changes_any(renamed: Sequence[Renamed]) -> bool:
    return any(one.old != one.new for one in renamed)


def joined_ids(renamed: Sequence[Renamed]) -> str:
    return "; ".join(one.person for one in renamed)


class Renamer:
    """Hands out an entry's new names in order, so that two authors of one name can each get their own."""

    def __init__(self, renamed: Sequence[Renamed], reader: EntryReader) -> None:
        self.reader = reader
        self._waiting: dict[str, deque[str]] = defaultdict(deque)
        for one in renamed:
            self._waiting[one.old].append(one.new)

    def take(self, written: str) -> str | None:
        """What replaces the next author written so, or None if it stays."""
        name = self.reader.name_in(written)
        new = self._waiting[name].popleft() if self._waiting[name] else name
        if new == name:
            return None
        return written.replace(name, new, 1) if name in written else new  # "et al." and padding stay

    def cell(self, cell: str, layout: Layout) -> str:
        """The cell with its separators, ids and corporate authors as they were."""
        if (items := as_list(trim(cell))) is not None:
            new_items = [
                (self.take(item) or item) if isinstance(item, str) else self._object(item) for item in items
            ]
            return cell if new_items == items else _list_cell(new_items, cell)
        pieces = self.reader.pieces(trim(cell), layout)
        by_commas = len(pieces) > 1 and ";" not in cell and "|" not in cell
        edits, at = [], 0
        for piece in map(trim, pieces):
            written = (
                piece if layout.one_name and not self.reader.columns.separator else from_cell(piece).name
            )
            start = cell.index(written, at)
            at = start + len(piece)
            if new := self.take(written):
                would_split = by_commas and is_inverted(new) and not is_inverted(written)
                edits.append(Edit(start, start + len(written), natural_order(new) if would_split else new))
        return edited(cell, edits)

    def _object(self, item: object) -> object:
        if isinstance(item, dict) and isinstance(item.get("name"), str):
            return item | {"name": self.take(item["name"]) or item["name"]}
        return item


def _list_cell(items: list[object], old: str) -> str:
    return json.dumps(items, ensure_ascii=False) if "'" not in old[:3] else repr(items)

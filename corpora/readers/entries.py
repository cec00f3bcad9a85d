"""Records from entries: a file's rows or objects, whatever its format, keyed by heading."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from corpora.cells import PADDING, trim
from corpora.readers.author_cells import AmbiguousCell, CellSplitter, firm_pieces
from corpora.readers.author_columns import with_columns
from corpora.readers.authors import from_cell, from_object
from corpora.readers.headings import Layout, find_layout
from corpora.readers.values import as_list, text_of, year_in
from corpora.readers.words import is_corporate, is_nobody, looks_personal, without_others
from corpora.records import MAX_NAME, NONE, Authorship, Columns, Record
from indexer.errors import InputError

Entry = tuple[int, Mapping[str, Any]]  # its line or place in the file, and its values

_NOBODY = Authorship("")
_BREAKS = re.compile(r"\s*[\t\r\n]\s*")
# PubMed ends a list with a full stop: "Ullman JD, Aho A."
_VANCOUVER = re.compile(r"(?:[^.,;]+ [A-Z]{1,3}, )+[^.,;]+ [A-Z]{1,3}\.|[^.,;]+ [A-Z]{2,3}\.")


class _Doubtful(Exception):
    """The entry must wait until the rest of its column has been seen."""


class _Names(dict[str, Authorship]):
    """Each distinct string is checked once, and its authorship shared. A stand-in gets the empty name."""

    def __init__(self, people: bool) -> None:
        self.people = people

    def __missing__(self, given: str) -> Authorship:
        name = str.strip(given, PADDING)  # a TypeError for anything but a string
        if len(name) > MAX_NAME:
            raise ValueError(
                f'the name "{name[:40]}..." is over {MAX_NAME:,} characters; '
                "if it is several, give --name-separator"
            )
        if not name.isprintable():
            name = _BREAKS.sub(" ", name).encode(errors="replace").decode()
        if self.people:
            name = "" if is_nobody(name) else without_others(name)
        authorship = self[given] = Authorship(name)
        return authorship


class EntryReader:
    """Reads one file. There is a record for each entry, in order; its id is empty if the entry has none."""

    def __init__(self, source: str, columns: Columns, people: bool) -> None:
        self.source, self.columns, self.people = source, columns, people
        self.layouts: dict[tuple[str, ...], Layout] = {}
        self._names = _Names(people)
        self._corporate: dict[str, bool] = {}
        self._venues: dict[str, str] = {}
        self._splitter = CellSplitter()
        self._settling = False

    def layout(self, entry: Iterable[str]) -> Layout:
        header = tuple(entry)
        if (layout := self.layouts.get(header)) is None:
            layout = self.layouts[header] = find_layout(header, self.columns, self.people)
        return layout

    def layout_of(self, entry: Mapping[str, Any]) -> Layout:
        """An entry whose column of names is empty is read by the next usual one, such as its editors."""
        layout = self.layout(entry)
        if layout.names and not self.columns.name and not any(entry[heading] for heading in layout.names):
            rest = self.layout_of({key: value for key, value in entry.items() if key not in layout.names})
            return rest if rest.names and not rest.one_name else layout
        return layout

    def read(self, entries: Iterable[Entry], unit: str) -> list[Record]:
        """`unit` is what a message calls the number of an entry: "line", say."""
        records: list[Record] = []
        waiting = []
        for number, entry in entries:
            try:
                records.append(self._record(entry))
            except _Doubtful:
                waiting.append((len(records), number, entry))
                records.append(Record("", ()))
            except ValueError as error:
                raise InputError(f"{self.source}, {unit} {number}: {error}") from None
        self._settling = True
        for place, number, entry in waiting:
            try:
                records[place] = self._record(entry)
            except ValueError as error:
                raise InputError(f"{self.source}, {unit} {number}: {error}") from None
        return records

    def _record(self, entry: Mapping[str, Any]) -> Record:
        layout = self.layouts.get(tuple(entry)) or self.layout(entry)
        corporate: tuple[str, ...] = ()
        authorships = self._listed(entry, layout)
        if not authorships:
            layout = self.layout_of(entry)
            authorships, corporate = self._authors(entry, layout)
        fields = {}
        if title := _first(entry, layout.title):
            fields["title"] = title
        if venue := _first(entry, layout.venue):
            fields["venue"] = self._venues.setdefault(venue, venue)
        for heading, name in layout.others:
            if (value := entry[heading]) != "" and not isinstance(value, dict) and (text := text_of(value)):
                fields[name] = text
        year = None
        for heading in layout.year:
            value = entry[heading]
            if year := year_in(value if type(value) is int else text_of(value)):
                break
        return Record(_first(entry, layout.id), authorships, fields, year, self.source, corporate)

    def _listed(self, entry: Mapping[str, Any], layout: Layout) -> tuple[Authorship, ...]:
        """The commonest case without a loop: a list of strings that are all names. Empty for any other."""
        if layout.names_alone and type(names := entry[layout.names[0]]) is list:
            try:
                authorships = tuple(map(self._names.__getitem__, names))
            except TypeError:
                return ()
            return () if _NOBODY in authorships else authorships
        return ()

    def _authors(
        self, entry: Mapping[str, Any], layout: Layout
    ) -> tuple[tuple[Authorship, ...], tuple[str, ...]]:
        authors: list[Authorship] = []
        corporate: list[str] = []
        for heading in layout.names:
            value = entry[heading]
            if not isinstance(value, list | tuple):
                text = "" if isinstance(value, dict) else text_of(value)
                value = [value] if isinstance(value, dict) else as_list(text)
                if value is None:
                    authors += self._from_cell(text, layout, corporate)
                    continue
            for item in value:
                authors.append(self._names[item] if type(item) is str else self._from_item(item, corporate))
        if layout.name_parts:
            *given, family = (text_of(entry[heading]) for heading in layout.name_parts)
            is_whole = f" {given[0]} " in f" {family} " and family != given[0]
            authors.append(self._names[family if is_whole else " ".join(filter(None, [*given, family]))])
        if layout.orcid or layout.author_id or layout.affiliation:
            authors = with_columns(authors, entry, layout)
        unwanted = {"", *corporate}
        return tuple([one for one in authors if one.name not in unwanted]), tuple(corporate)

    def _from_item(self, item: Any, corporate: list[str]) -> Authorship:
        if not isinstance(item, Mapping):
            return self._names[" ".join(map(text_of, item)) if isinstance(item, list) else text_of(item)]
        author, literal = from_object(item)
        name = self._names[author.name].name
        if self.people and name and (self._is_corporate(name) or (literal and not looks_personal(name))):
            corporate.append(name)
        return author._replace(name=name)

    def _from_cell(self, cell: str, layout: Layout, corporate: list[str]) -> list[Authorship]:
        if not cell:
            return []
        if self._is_one_name(layout):
            return [self._names[piece] for piece in self.pieces(cell, layout)]
        authors = []
        for piece in self.pieces(cell, layout):
            author = from_cell(piece) if "::" in piece or "(" in piece else None
            plain = self._names[author.name if author else piece]
            authors.append(author._replace(name=plain.name) if author else plain)
            if self.people and self._is_corporate(plain.name):
                corporate.append(plain.name)
        while authors and not authors[-1].name:  # a closing separator or "et al." has no id beside it
            authors.pop()
        return authors

    def _is_one_name(self, layout: Layout) -> bool:
        return layout.one_name and not self.columns.separator

    def name_in(self, written: str) -> str:
        """The name that a record has for an author written so."""
        return self._names[written].name

    def pieces(self, cell: str, layout: Layout) -> Sequence[str]:
        """A cell's authors as written."""
        if self.columns.separator == NONE:
            return [cell]
        if self._is_one_name(layout):  # a comma or "and" may be part of it, but no person has a semicolon
            return firm_pieces(cell) if self.people and (";" in cell or "|" in cell) else [cell]
        if separator := self.columns.separator:
            return re.split(rf"\s{separator}\s", cell) if separator.isalpha() else cell.split(separator)
        if not self.people or "||" in cell or "::" in cell:
            return list(map(trim, re.split(r"\|\||;" if not self.people else r"\|\|", cell)))
        if cell.endswith(".") and _VANCOUVER.fullmatch(cell):
            cell = cell[:-1]
        if (names := self._splitter.split(cell, learn=not self._settling)) is not None:
            return names
        if not self._settling:
            raise _Doubtful
        try:
            return self._splitter.settle(cell)
        except AmbiguousCell:
            raise ValueError(
                f'"{cell[:80]}" is ambiguous: its comma may be inside one name or between two; '
                f'give --name-separator "," or --name-separator ";"'
            ) from None

    def _is_corporate(self, name: str) -> bool:
        if (known := self._corporate.get(name)) is None:
            known = self._corporate[name] = is_corporate(name)
        return known


def _first(entry: Mapping[str, Any], headings: Sequence[str]) -> str:
    for heading in headings:
        value = entry[heading]
        if text := value.strip(PADDING) if type(value) is str else text_of(value):
            return text
    return ""

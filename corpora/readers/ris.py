"""RIS, and the plain text of Web of Science, which is tagged in much the same way."""

import re
from collections.abc import Iterator
from typing import Any

import rispy

from corpora.files import InputFile
from corpora.readers.entries import Entry
from indexer.errors import InputError

TAGGED = re.compile(r"[\s\ufeff]*([A-Z][A-Z0-9])\s{1,2}[-–](?:\s|$)(.*)")
AUTHOR_TAGS = ("AU", "A1")
_KEYS = {
    "id": ("ID", "AN", "DO"),
    "title": ("TI", "T1"),
    "venue": ("T2", "JF", "JO", "JA", "BT", "J2"),
    "year": ("PY", "Y1", "DA"),
    "abstract": ("AB", "N2"),
    "doi": ("DO",),
}
_JOINERS = {"AU": "; ", "AF": "; ", "PT": ""}  # for the lines of a Web of Science tag; a space for the rest


class _Ris(rispy.RisParser):  # type: ignore[misc, unused-ignore]
    """Bears the single space and the indent that some exporters write."""

    def parse_line(self, line: str) -> tuple[Any, str]:
        found = TAGGED.match(line.rstrip())
        return (found[1], found[2].strip()) if found else (None, line.strip())


def ris_entries(file: InputFile) -> Iterator[Entry]:
    tags = [*rispy.TAG_KEY_MAPPING, "ED", "BT"]
    mapping = {tag: "AU" if tag in AUTHOR_TAGS else tag for tag in tags}
    parser = _Ris(mapping=mapping, list_tags=tags, delimiter_tags_mapping={}, skip_unknown_tags=True)
    for line, lines in ris_blocks(file):
        (tagged,) = parser.parse_lines(iter([*_unwrapped(lines), "ER  -"]))
        entry: dict[str, Any] = {key: _first(tagged, among) for key, among in _KEYS.items()}
        entry["keywords"] = tagged.get("KW")
        for key, tag in (("author", "AU"), ("editor", "ED")):
            if tag in tagged:
                entry[key] = [_author(name) for name in tagged[tag]]
        if len(entry.get("author", ())) == 1:  # with more, RIS does not say whose an address is
            entry["affiliation"] = tagged.get("AD")
        yield line, entry


def ris_blocks(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    """The lines of each record, from TY up to ER, which the last record may lack."""
    start, lines = 0, list[str]()
    with file.text() as text:
        for number, line in enumerate(text, 1):
            tag = found[1] if (found := TAGGED.match(line.rstrip())) else ""
            if tag in ("TY", "ER"):
                if lines:
                    yield start, lines
                start, lines = number, [line] if tag == "TY" else []
            elif lines:
                lines.append(line)
            elif tag in AUTHOR_TAGS:
                raise InputError(
                    f'{file}, line {number}: an author outside any record; start each with "TY  - "'
                )
    if lines:
        yield start, lines


def _unwrapped(lines: list[str]) -> list[str]:
    """A line with no tag goes on from the one before, except in a list of authors or keywords."""
    joined = ["TY  - GEN"]
    for line in filter(None, map(str.strip, lines[1:])):
        if TAGGED.match(line):
            joined.append(line)
        elif joined[-1].startswith((*AUTHOR_TAGS, "KW")):
            joined.append(f"{joined[-1][:2]}  - {line}")
        else:
            joined[-1] += f" {line}"
    return joined


def _first(tagged: dict[str, list[str]], tags: tuple[str, ...]) -> str:
    return next((value for tag in tags for value in tagged.get(tag, ()) if value), "")


def _author(name: str) -> dict[str, str]:
    """EndNote marks an organisation with a closing comma."""
    return {"literal" if name.endswith(",") and name.count(",") == 1 else "name": name.rstrip(",")}


def web_of_science_entries(file: InputFile) -> Iterator[Entry]:
    """Keyed by tag, as the rows of its tab-separated export are."""
    tags = list(rispy.config.WOK_TAG_KEY_MAPPING)
    parser = rispy.WokParser(mapping={tag: tag for tag in tags}, list_tags=tags, skip_unknown_tags=True)
    lines = [line for line in file.read().splitlines() if line.strip()]
    records = parser.parse_lines(iter(lines))
    if len(records) != sum(line.startswith("PT ") for line in lines):
        raise InputError(f"{file} is cut short: a record has no closing ER line")
    for number, tagged in enumerate(records, 1):
        yield number, {tag: _JOINERS.get(tag, " ").join(own) for tag, own in tagged.items()}

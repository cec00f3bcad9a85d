"""A user's file with other names in it. Writers edit the text in place, so every other byte stays."""

import gzip
from collections.abc import Sequence
from pathlib import PurePath
from pkgutil import resolve_name

from corpora.readers.formats import Format
from corpora.readers.sources import Reading
from corpora.writers.converted import SUFFIXES, converted
from corpora.writers.renaming import Renamed, edited
from indexer.errors import InputError

# For each format, its writer and the endings that its files have.
_WRITERS = {
    Format.TABLE: ("delimited:table_edits", (".csv", ".tsv", ".txt")),
    Format.LIST: ("delimited:list_edits", (".txt",)),
    Format.JSON: ("json_text:json_edits", (".json", ".jsonl", ".ndjson")),
    Format.BIBTEX: ("bibtex:bibtex_edits", (".bib",)),
    Format.RIS: ("ris:ris_edits", (".ris", ".txt")),
}


def can_rewrite(reading: Reading) -> bool:
    return reading.format in _WRITERS and reading.file is not None and not reading.file.is_workbook


def copy_of(reading: Reading, entries: Sequence[Sequence[Renamed]], name: str, ids: bool) -> bytes:
    """The bytes of a copy to be saved as `name`, whose ending may ask for gzip, or for CSV or JSON Lines."""
    content = _content(reading, entries, PurePath(name.lower().removesuffix(".gz")).suffix, ids)
    return gzip.compress(content, 6, mtime=0) if name.lower().endswith(".gz") else content


def _content(reading: Reading, entries: Sequence[Sequence[Renamed]], suffix: str, ids: bool) -> bytes:
    file = reading.file
    if file and reading.format and can_rewrite(reading):
        writer, own = _WRITERS[reading.format]
        if suffix in (file.suffix, "") or (
            suffix in own and not {suffix, file.suffix} <= {".csv", ".tsv", ".json", ".jsonl"}
        ):
            text = file.read()
            text = edited(
                text, resolve_name(f"{__name__}.{writer}")(file, text, reading.reader, entries, ids)
            )
            try:
                return text.encode(file.encoding)
            except UnicodeEncodeError:  # a preferred name has a letter that the file's code page lacks
                return text.encode("utf_8_sig" if reading.format is Format.TABLE else "utf_8")
    if suffix not in SUFFIXES:
        endings = dict.fromkeys([file.suffix] * can_rewrite(reading) + list(SUFFIXES) if file else SUFFIXES)
        raise InputError(
            f"{reading.reader.source} cannot be written as {suffix or 'it is'}; "
            f"give an --out that ends in {' or '.join(filter(None, endings))}"
        )
    return converted(reading, entries, suffix)

"""Edits to the author lines of a RIS file."""

from collections.abc import Iterator, Sequence

from corpora.files import InputFile
from corpora.readers.entries import EntryReader
from corpora.readers.ris import AUTHOR_TAGS, TAGGED, ris_blocks, ris_entries
from corpora.writers.delimited import line_starts
from corpora.writers.renaming import IDS, Edit, Renamed, Renamer, joined_ids

_NOTE = f"N1  - {IDS}: "


def ris_edits(
    file: InputFile, text: str, reader: EntryReader, entries: Sequence[Sequence[Renamed]], ids: bool
) -> Iterator[Edit]:
    starts = line_starts(text)
    for (first, lines), (_, entry), renamed in zip(ris_blocks(file), ris_entries(file), entries, strict=True):
        tags = ("ED",) if reader.layout(entry).names == ("editor",) else AUTHOR_TAGS
        renamer, tag = Renamer(renamed, reader), ""
        for number, line in enumerate(lines, first):
            found = TAGGED.match(line.rstrip())
            tag, written = (found[1], found[2]) if found else (tag, line)
            if tag in tags and (name := written.strip().rstrip(",")) and (new := renamer.take(name)):
                start = starts[number] + line.rindex(name)
                yield Edit(start, start + len(name), new)
            elif ids and line.startswith(_NOTE):
                yield Edit(starts[number], starts[number + 1], "")
        if ids and renamed:
            line_end = lines[0][len(lines[0].rstrip("\r\n")) :]
            at = starts[first + len(lines)]
            unended = "" if lines[-1].endswith(line_end) else line_end
            yield Edit(at, at, f"{unended}{_NOTE}{joined_ids(renamed)}{line_end}")

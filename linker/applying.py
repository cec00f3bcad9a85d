"""A copy of the records with the preferred names and person ids of a `link` result."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pyarrow as pa

from corpora.readers import Source
from corpora.readers.ids import qualified
from corpora.readers.sources import Reading, read_sources, sources_in
from corpora.records import Columns
from corpora.tables import read_rows
from corpora.writers import can_rewrite, copy_of
from corpora.writers.order import inverted, is_inverted
from corpora.writers.renaming import Renamed
from indexer.errors import InputError
from indexer.search.name_order import natural_order
from indexer.workers import Progress, no_progress
from linker.results import result_file

Location = str | PathLike[str]

_PREVAILING = 0.8  # of a file's names; where this many are in one order, preferred names follow it


@dataclass(frozen=True)
class Applied:
    """`authorships` has source, record_id, name, new_name and person (null if the result lacks it)."""

    authorships: pa.Table
    files: list[Path]
    changed: int
    unknown: int


def apply(
    records: Source,
    result: Location,
    out: Location | None = None,
    *,
    ids: bool = False,
    columns: Columns | None = None,
    kind: str = "person",
    force: bool = False,
    progress: Progress = no_progress,
) -> Applied:
    """Give each authorship its person's preferred name. `out` is the copy, or a folder for several.

    Nothing else in a copy changes, except that `ids` adds the person ids. An existing file is replaced
    only with `force`, and an input never.
    """
    progress("Reading the result", 0, 3)
    people = _People(Path(result))
    progress("Reading records", 1, 3)
    readings = read_sources(sources_in(records), columns or Columns(), kind.lower() == "person")
    progress("Writing names", 2, 3)
    renamed = [people.rename(reading) for reading in readings]
    rows = []
    for reading, entries in zip(readings, renamed, strict=True):
        own = [
            (reading.reader.source, key, *one)
            for key, entry in zip(reading.ids, entries, strict=True)
            for one in entry
        ]
        if not any(row[-1] for row in own):
            raise InputError(
                f"{result} has none of the authorships in {reading.reader.source}; link that file first, "
                "and give the same column options here"
            )
        rows += own
    sources, keys, old, new, persons = zip(*rows, strict=True)
    table = {
        "source": sources,
        "record_id": keys,
        "name": old,
        "new_name": new,
        "person": [one or None for one in persons],
    }
    files = [] if out is None else _write(readings, renamed, Path(out), ids, force)
    return Applied(pa.table(table), files, sum(map(str.__ne__, old, new)), persons.count(""))


class _People:
    def __init__(self, result: Path) -> None:
        if not (result / "authorships.csv").is_file():
            raise InputError(
                f"{result} has no authorships.csv; --result needs a folder written by `namelink link`"
            )
        listed = read_rows(result / "people.csv", ["person", "preferred_name"])
        self.preferred = {row["person"]: row["preferred_name"] for row in listed}
        self.pinned = {row["person"] for row in listed if row.get("pinned", "").lower() == "true"}
        self.persons: dict[tuple[str, str], list[str]] = defaultdict(list)
        for row in read_rows(result / "authorships.csv", ["record_id", "name", "person"]):
            if row["person"] not in self.preferred:
                raise InputError(
                    f'{result / "people.csv"} lacks the person "{row["person"]}" of authorships.csv'
                )
            self.persons[row["record_id"], row["name"]].append(row["person"])

    def rename(self, reading: Reading) -> list[list[Renamed]]:
        """By entry, then by authorship."""
        source, invert = reading.reader.source, _inverts_names(reading)
        written: dict[str, str] = {}
        entries = []
        for record, key in zip(reading.records, reading.ids, strict=True):
            # The run that made the result may have had more files than this one, and so longer ids.
            keys = (f"{source}:{key}", qualified(source, key), key)
            turns: dict[str, int] = defaultdict(int)
            entry = []
            for name, *_ in record.authorships:
                found = next((self.persons[one, name] for one in keys if (one, name) in self.persons), [""])
                person = found[min(turns[name], len(found) - 1)]
                turns[name] += 1
                if person not in written:
                    preferred = self.preferred.get(person, "")
                    written[person] = (
                        preferred if person in self.pinned else _in_order(preferred, name, invert)
                    )
                entry.append(Renamed(name, written[person] or name, person))
            entries.append(entry)
        return entries


def _inverts_names(reading: Reading) -> bool | None:
    """Whether the file's authors are written "Surname, Given"; None if it has no such habit."""
    layouts = reading.reader.layouts.values()
    names = {one.name for record in reading.records for one in record.authorships}
    if not reading.reader.people or any(layout.one_name for layout in layouts):
        return None
    share = sum(map(is_inverted, names)) / len(names)
    return True if share >= _PREVAILING else False if share <= 1 - _PREVAILING else None


def _in_order(preferred: str, old: str, invert: bool | None) -> str:
    if not preferred or invert in (None, is_inverted(preferred)):
        return preferred
    return inverted(preferred, old.partition(",")[0]) if invert else natural_order(preferred)


def _write(
    readings: Sequence[Reading], renamed: Sequence[list[list[Renamed]]], out: Path, ids: bool, force: bool
) -> list[Path]:
    to_folder = len(readings) > 1 or out.is_dir()
    paths = (
        [out / _copy_name(reading, place) for place, reading in enumerate(readings, 1)]
        if to_folder
        else [out]
    )
    if len(set(paths)) < len(paths):
        raise InputError(
            f"two of the files have one name, and {out} can hold only one; apply them one at a time"
        )
    for path in filter(Path.exists, paths):
        if not path.is_file():
            raise InputError(f"{path} is not an ordinary file; give another --out")
        if any(reading.file and path.samefile(reading.file.path) for reading in readings):
            raise InputError(f"{path} is an input; apply writes a copy, so give another --out")
    copies = [
        copy_of(*one, ids) for one in zip(readings, renamed, (path.name for path in paths), strict=True)
    ]
    for path, copy in zip(paths, copies, strict=True):
        if path.exists() and not force and path.read_bytes() != copy:
            raise InputError(f"{path} exists; give another --out, or --force to replace it")
    for path, copy in zip(paths, copies, strict=True):
        with result_file(path) as draft:
            draft.write_bytes(copy)
            path.unlink(missing_ok=True)
    return paths


def _copy_name(reading: Reading, place: int) -> str:
    if reading.file is None:
        return f"table-{place}.csv"
    return reading.file.path.name + ("" if can_rewrite(reading) else ".csv")

"""Record ids that are distinct within a run, and stay the same when rows are added or reordered."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import PurePath

from corpora.records import Record


def file_ids(records: Sequence[Record], by_rows: bool, has_record_ids: bool) -> list[str]:
    """An id for each entry of a file. With `by_rows`, the one-author rows of a record share it."""
    ids = [record.id or _made_id(record) for record in records]
    taken = set(ids)
    if len(taken) == len(ids):
        return ids
    firsts: dict[str, Record] = {}
    repeats: Counter[str] = Counter()
    for place, (given, record) in enumerate(zip(ids, records, strict=True)):
        first = firsts.setdefault(given, record)
        if first is record or (by_rows and _is_same_record(first, record, has_record_ids)):
            continue
        while ids[place] in taken:
            repeats[given] += 1
            ids[place] = f"{given}#{repeats[given] + 1}"
        taken.add(ids[place])
    return ids


def _is_same_record(first: Record, other: Record, has_record_ids: bool) -> bool:
    title = first.fields.get("title")
    return (
        bool(first.id and (title or has_record_ids))
        and max(len(first.authorships), len(other.authorships)) <= 1
        and (other.fields.get("title"), other.year) in ((title, first.year), (None, None))
    )


def _made_id(record: Record) -> str:
    """A bare name is its own id. A title's digest leaves the names out, so that correcting them keeps it."""
    names = [authorship.name for authorship in record.authorships]
    title = record.fields.get("title")
    if len(names) == 1 and not title:
        return names[0]
    text = "\n".join([title or ";".join(names), record.fields.get("venue", ""), str(record.year)])
    return blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()


def qualified(source: str, record_id: str) -> str:
    """The form of an id that two files both use."""
    return f"{PurePath(source).name}:{record_id}"


def run_ids(files: Sequence[tuple[str, list[str]]]) -> list[list[str]]:
    """The ids of each (source, its ids), qualified where files share them."""
    if len(files) == 1:
        return [files[0][1]]
    users = Counter(one for _, ids in files for one in set(ids))
    names = Counter(PurePath(source).name for source, _ in files)
    return [
        [
            one
            if users[one] == 1
            else qualified(source, one)
            if names[PurePath(source).name] == 1
            else f"{source}:{one}"
            for one in ids
        ]
        for source, ids in files
    ]


def with_ids(records: Sequence[Record], ids: Sequence[str]) -> list[Record]:
    """The records under these ids, those that share one as a single record."""
    kept: dict[str, Record] = {}
    more: dict[str, list[Record]] = {}
    for record, record_id in zip(records, ids, strict=True):
        if record_id in kept:
            more.setdefault(record_id, [kept[record_id]]).append(record)
        else:
            kept[record_id] = record if record.id == record_id else Record(record_id, *record[1:])
    for record_id, rows in more.items():
        kept[record_id] = kept[record_id]._replace(
            authorships=tuple(dict.fromkeys(one for row in rows for one in row.authorships)),
            corporate=tuple(one for row in rows for one in row.corporate),
        )
    return list(kept.values())

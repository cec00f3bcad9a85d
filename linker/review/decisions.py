"""A reviewer's decisions, and the CSV that carries them from the review page back to a command."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, BinaryIO, NamedTuple

from corpora.cells import column_key
from corpora.tables import read_numbered_rows, write_csv
from indexer.errors import InputError
from linker.review.contradictions import Claim, Place, clashing_merges

MERGE, REVIEW, SEPARATE, MOVE, PIN, UNDO = "merge", "review", "separate", "move", "pin", "undo"

COLUMNS = [
    "name_a", "name_b", "decision", "left_id", "right_id", "record_id", "name", "person", "like_record_id",
    "like_name",
]  # fmt: skip

_WORDS = {
    **dict.fromkeys([MERGE, "merged", "accept", "accepted", "same", "match", "yes", "y", "true", "1"], MERGE),
    **dict.fromkeys([SEPARATE, "reject", "rejected", "different", "none", "no", "n", "false", "0"], SEPARATE),
    **dict.fromkeys([REVIEW, "skip", "unsure", "?", ""], REVIEW),
    **{word: word for word in (MOVE, PIN, UNDO)},
}
_CONTRADICTIONS_SHOWN = 10


class Move(NamedTuple):
    """Where an authorship goes. Moves to one `person` that no list knows make one new person."""

    person: str
    like: tuple[str, str] | None = None  # (record id, name) of an authorship of theirs; it outlasts their id


@dataclass(frozen=True)
class Decisions:
    """Free of contradictions, and in the order made. True is merge, and False separate."""

    names: dict[tuple[str, str], bool] = field(default_factory=dict)  # by two names, sorted
    rows: dict[tuple[str, str], bool] = field(default_factory=dict)  # (left id, ""): False is no match at all
    moves: dict[tuple[str, str], Move] = field(default_factory=dict)  # by (record id, name)
    pins: list[tuple[str, str]] = field(default_factory=list)  # (name, person id or "" for its whole entity)

    def __len__(self) -> int:
        return len(self.names) + len(self.rows) + len(self.moves) + len(self.pins)

    def to_rows(self) -> Iterator[dict[str, str]]:
        """The CSV's rows, without their empty cells."""
        for (name_a, name_b), same in self.names.items():
            yield {"name_a": name_a, "name_b": name_b, "decision": MERGE if same else SEPARATE}
        for (left_id, right_id), same in self.rows.items():
            yield {"left_id": left_id, "right_id": right_id, "decision": MERGE if same else SEPARATE}
        for (record_id, name), move in self.moves.items():
            like = dict(zip(("like_record_id", "like_name"), move.like, strict=True)) if move.like else {}
            yield {"record_id": record_id, "name": name, "decision": MOVE, "person": move.person, **like}
        for name, person in self.pins:
            yield {"name": name, "decision": PIN, "person": person}


class _Row(NamedTuple):
    kind: str  # the field of `Decisions` that it belongs to
    key: tuple[str, str]
    value: bool | Move | None  # None takes back what an earlier file decided
    place: Place


def read_decisions(*sources: Any) -> Decisions:
    """Combine files (or data frames, lists of dicts, `Decisions`; None is skipped). A later one wins.

    Where a file has a column `suggested`, as links.csv does, only the rows whose decision differs count.
    Contradictions raise an `InputError` that names their rows.
    """
    standing: dict[tuple[str, tuple[str, str]], _Row] = {}
    problems: list[str] = []
    for turn, source in enumerate(sources):
        for row in _read(source, turn) if source is not None else ():
            earlier = standing.pop((row.kind, row.key), None)
            if row.value is None:
                continue
            if earlier and earlier.place.turn == turn and earlier.value != row.value:
                problems.append(f"{_say(earlier)}, but {_say(row)}")
            standing[row.kind, row.key] = row
    kinds: dict[str, dict[tuple[str, str], _Row]] = {"names": {}, "rows": {}, "moves": {}, "pins": {}}
    for row in standing.values():
        kinds[row.kind][row.key] = row
    problems += _settle_names(kinds["names"]) + _settle_rows(kinds["rows"]) + _settle_pins(kinds["pins"])
    if problems:
        more = len(problems) - _CONTRADICTIONS_SHOWN
        lines = problems[:_CONTRADICTIONS_SHOWN] + [f"and {more:,} more"] * (more > 0)
        raise InputError(
            "\n  ".join(["the decisions contradict each other; change one row of each:", *lines])
        )
    values: dict[str, Any] = {
        kind: {key: row.value for key, row in rows.items()} for kind, rows in kinds.items()
    }
    return Decisions(values["names"], values["rows"], values["moves"], list(values["pins"]))


def write_decisions(decisions: Decisions, out: str | PathLike[str] | BinaryIO) -> None:
    import pyarrow as pa

    schema = pa.schema(dict.fromkeys(COLUMNS, pa.string()))
    write_csv(pa.Table.from_pylist(list(decisions.to_rows()), schema), out)


def _read(source: Any, turn: int) -> Iterator[_Row]:
    label = str(source) if isinstance(source, str | PathLike) else "the decisions"
    rows = read_numbered_rows(source.to_rows() if isinstance(source, Decisions) else source, ["decision"])
    known = {column_key(name): name for name in [*COLUMNS, "suggested", "suggested_id"]}
    header = rows[0][1] if rows else ()
    headings = {known[key]: heading for heading in header if (key := column_key(heading)) in known}
    for line, given in rows:
        cells = {name: given[heading] for name, heading in headings.items()}
        if not _is_unedited(cells) and (row := _parse(cells, Place(label, line, turn))):
            yield row


def _is_unedited(cells: Mapping[str, str]) -> bool:
    right_id = cells.get("right_id")
    same = "suggested" in cells and cells["suggested"].casefold() == cells["decision"].casefold()
    return same and cells.get("suggested_id", right_id) == right_id


def _parse(cells: Mapping[str, str], place: Place) -> _Row | None:
    name_a, name_b, word, left_id, right_id, record_id, name, person, like_record_id, like_name = (
        cells.get(column, "") for column in COLUMNS
    )
    decision = _WORDS.get(word.casefold())
    if decision is None:
        raise InputError(f'{place}: "{word[:40]}" is no decision; write merge, separate, move, pin or undo')
    if decision == REVIEW:
        return None
    undo = decision == UNDO
    if decision == MOVE or (undo and record_id):
        if not (record_id and name and (person or like_record_id or undo)):
            raise InputError(f"{place}: a move needs record_id, name and person")
        like = (like_record_id, like_name or name) if like_record_id else None
        return _Row("moves", (record_id, name), None if undo else Move(person, like), place)
    if decision == PIN or (undo and name and not (name_a or left_id)):
        if not (name or name_a):
            raise InputError(f"{place}: a pin needs a name")
        return _Row("pins", (name or name_a, person), None if undo else True, place)
    same = None if undo else decision == MERGE
    if left_id:
        if same and not right_id:
            raise InputError(f"{place}: a merge needs a right_id")
        return _Row("rows", (left_id, right_id), same, place)
    if not (name_a and name_b):
        raise InputError(f"{place}: {decision} needs name_a and name_b, or left_id and right_id")
    if name_a == name_b:
        if same is False:
            raise InputError(f'{place}: "{name_a}" cannot be kept from itself; move its authorships instead')
        return None
    return _Row("names", (min(name_a, name_b), max(name_a, name_b)), same, place)


def _settle_names(rows: dict[tuple[str, str], _Row]) -> list[str]:
    """A separation gives way to a chain of later files' merges. Any other chain across it is a problem."""
    claims = [Claim(*row.key, bool(row.value), row.place) for row in rows.values()]
    problems = []
    for apart, chain in clashing_merges(claims):
        if all(link.place.turn > apart.place.turn for link in chain):
            del rows[apart.a, apart.b]
        else:
            merges = " and ".join(_say(rows[link.a, link.b]) for link in chain)
            problems.append(f"{merges}, but {_say(rows[apart.a, apart.b])}")
    return problems


def _settle_rows(rows: dict[tuple[str, str], _Row]) -> list[str]:
    """A left row has one answer: a right row, or none."""
    return _keep_latest(rows, [(row.key[0], row) for row in rows.values() if row.value or not row.key[1]])


def _settle_pins(rows: dict[tuple[str, str], _Row]) -> list[str]:
    return _keep_latest(rows, [(row.key[1], row) for row in rows.values() if row.key[1]])


def _keep_latest(rows: dict[tuple[str, str], _Row], answers: Sequence[tuple[str, _Row]]) -> list[str]:
    latest: dict[str, _Row] = {}
    problems = []
    for question, row in answers:
        if earlier := latest.get(question):
            del rows[earlier.key]
            if earlier.place.turn == row.place.turn:
                problems.append(f"{_say(earlier)}, but {_say(row)}")
        latest[question] = row
    return problems


def _say(row: _Row) -> str:
    first, second = row.key
    if isinstance(row.value, Move):
        return f'"{second}" on record {first} moves to {row.value.person or row.value.like} ({row.place})'
    if row.kind == "pins":
        return f'person {second} is called "{first}" ({row.place})'
    if not second:
        return f'"{first}" has no match ({row.place})'
    return f'"{first}" {"is" if row.value else "is not"} "{second}" ({row.place})'

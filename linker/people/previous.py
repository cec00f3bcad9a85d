"""The people of an earlier run, read back from its result folder."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np

from corpora.tables import read_rows
from indexer.errors import InputError
from linker.blocking import Ints, numbered
from linker.people.authorships import Authorships
from linker.people.joining import firsts
from linker.people.matrices import places_in_group, renumbered
from linker.review.decisions import Decisions, read_decisions

KEPT_DECISIONS = "kept-decisions.csv"  # not "decisions.csv", which users save there from the review page


@dataclass(frozen=True)
class Previous:
    rows: list[tuple[str, str, str]] = field(default_factory=list)  # record id, name, person
    redirects: dict[str, str] = field(default_factory=dict)  # retired id → its heir, or "" if it has none
    decisions: Decisions = field(default_factory=Decisions)

    def people_of(self, authorships: Authorships) -> list[str]:
        """Each authorship's person in the earlier run; "" for one that is new.

        A record id and a name identify an authorship, even if the name is now written in another order.
        """
        kind, numbers = authorships.kind, numbered(authorships.keys)
        by_key = dict(zip(authorships.keys, numbers.tolist(), strict=True))
        spelled = numbers[authorships.names[firsts(authorships.written)]]
        known = dict(zip(authorships.spellings, spelled.tolist(), strict=True))
        for name in {name for _, name, _ in self.rows} - known.keys():
            known[name] = by_key.get(kind.key(kind.spelling(name)), -1)
        records = {record.id: number for number, record in enumerate(authorships.profiles.records)}
        old_records = np.array([records.get(record_id, -1) for record_id, _, _ in self.rows], np.int64)
        old_names = np.array([known[name] for _, name, _ in self.rows], np.int64)
        new_seats = authorships.as_given(authorships.records << 32 | numbers[authorships.names])
        old, new = _with_turns(old_records << 32 | old_names, new_seats)
        _, rows, places = np.intersect1d(old, new, assume_unique=True, return_indices=True)
        people = np.full(len(new), "", object)
        people[places] = [self.rows[row][2] for row in rows.tolist()]
        return list(people[authorships.places])


def _with_turns(old: Ints, new: Ints) -> list[Ints]:
    """Distinct keys, so that where a record has one name twice, first goes with first."""
    both = np.split(renumbered(np.concatenate([old, new])), [len(old)])
    return [keys << 32 | places_in_group(keys, np.zeros(len(keys))) for keys in both]


def read_previous(folder: str | PathLike[str]) -> Previous:
    folder = Path(folder)
    if not (folder / "authorships.csv").is_file():
        raise InputError(
            f"{folder} has no authorships.csv; --previous needs a folder that `namelink link` wrote"
        )
    rows = read_rows(folder / "authorships.csv", ["record_id", "name", "person"])
    redirects, kept = folder / "redirects.csv", folder / KEPT_DECISIONS
    retired = read_rows(redirects, ["retired", "person"]) if redirects.is_file() else []
    return Previous(
        [(row["record_id"], row["name"], row["person"]) for row in rows if row["person"]],
        {row["retired"]: row["person"] for row in retired},
        read_decisions(kept if kept.is_file() else None),
    )

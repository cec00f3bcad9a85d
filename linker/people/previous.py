"""The people of an earlier run, read back from its result folder."""

from collections import defaultdict
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from corpora.tables import read_rows
from indexer.errors import InputError
from linker.people.authorships import Authorships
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
        kind = authorships.kind
        keys = {name: kind.key(kind.spelling(name)) for name in {name for _, name, _ in self.rows}}
        known = defaultdict(list)
        for record_id, name, person in reversed(self.rows):
            known[record_id, keys[name]].append(person)
        profiles = authorships.profiles
        record_ids = (record.id for record in profiles.records for _ in record.authorships)
        people = [
            found.pop() if (found := known.get((record_id, authorships.keys[name]))) else ""
            for record_id, name in zip(record_ids, profiles.authorship_names.tolist(), strict=True)
        ]
        return [people[place] for place in authorships.places.tolist()]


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

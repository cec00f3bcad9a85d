"""The people behind a run's authorships."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpora.tables import write_csv
from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.blocking import Ints, distinct, numbered
from linker.kinds import Kind
from linker.people import tables
from linker.people.authorships import Authorships
from linker.people.clustering import Clustering
from linker.people.crowding import crowds_of
from linker.people.ids import Register
from linker.people.model import shipped_model
from linker.people.previous import Previous, read_previous
from linker.people.traits import Traits
from linker.people.updating import keep_untouched
from linker.profiles import Profiles
from linker.review.decisions import Decisions

TABLES = ("authorships", "people", "conflicts", "redirects", "changes")
FILES = tuple(f"{table}.csv" for table in TABLES)


@dataclass(frozen=True)
class People:
    authorships: pa.Table  # record_id, name, person; in the order of `Profiles.authorship_names`
    people: pa.Table  # person, preferred_name, variants, identifiers, affiliations, records, pinned
    conflicts: pa.Table  # conflict, then name, orcid, person and record_id for sides _a and _b
    redirects: pa.Table  # retired, person
    changes: pa.Table  # change ("merge" or "split"), name, before, after
    person: Ints  # by authorship, in that order too: the person's row in `people`
    bearers: Ints  # by name of the profiles: how many people have used it

    def write(self, folder: Path) -> None:
        for table, file in zip(TABLES, FILES, strict=True):
            write_csv(getattr(self, table), folder / file)


def find_people(
    profiles: Profiles,
    entities: Ints,
    kind: Kind,
    *,
    web: SearchEngine | None = None,
    decisions: Decisions | None = None,
    previous: Previous | str | PathLike[str] | None = None,
) -> People:
    """Give each authorship a person. `entities` has a number for each name of `profiles`."""
    decisions = decisions or Decisions()
    if not isinstance(previous, Previous):
        previous = Previous() if previous is None else read_previous(previous)
    authorships = Authorships(profiles, kind)
    before = previous.people_of(authorships) if previous.rows else []
    groups = entities = numbered(entities[authorships.names].tolist())
    if kind.name == "person" and len(authorships):
        traits = Traits(authorships, entities, crowds_of(profiles), web)
        groups = Clustering(traits, shipped_model(), decisions.names).people()
    if before:
        groups = keep_untouched(authorships, groups, before, previous, decisions)
    register = Register(authorships, previous, before)
    register.assign(groups, decisions.moves)
    ids, people = list(dict.fromkeys(register.people)), numbered(register.people)
    redirects = register.redirects()
    pinned = _pinned(decisions.pins, authorships, register, strict=not before)
    described = tables.people_table(authorships, people, ids, pinned)
    names = (
        dict(zip(*(described[key].to_pylist() for key in ("person", "preferred_name")), strict=True))
        if before
        else {}
    )
    return People(
        tables.authorships_table(authorships, people, ids),
        described,
        tables.conflicts_table(authorships, entities, register.people),
        tables.text_table(["retired", "person"], redirects.items()),
        tables.changes_table(before, register.people, names),
        authorships.as_given(
            np.asarray(pc.index_in(pa.array(ids, pa.string()), described["person"]), np.int64)[people]
        ),
        np.bincount(distinct(authorships.names << 32 | people) >> 32, minlength=len(profiles)),
    )


def _pinned(
    pins: Sequence[tuple[str, str]], authorships: Authorships, register: Register, strict: bool
) -> dict[str, str]:
    """In an update, a pin on someone who has left the list is let go."""
    pinned: dict[str, str] = {}
    for name, person in pins:
        if not person:
            pinned |= {register.people[number]: name for number in authorships.named(name).tolist()}
        elif register.knows(person):
            pinned[register.current(person)] = name
        elif strict:
            raise InputError(f"the decisions pin {name!r} on {person!r}, which is nobody's id in people.csv")
    return pinned

"""The ways to say who is who: names as given, abbreviated names, linked entities and people."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from corpora.tables import read_rows
from indexer.errors import InputError
from linker.names.parse import parse_name
from linker.network.arrays import Ints
from linker.profiles import Profiles

NAMES, ABBREVIATED, ENTITIES, PEOPLE = "names", "abbreviated", "entities", "people"
LABELS = {NAMES: "Names as given", ABBREVIATED: "Abbreviated", ENTITIES: "Entities", PEOPLE: "People"}


@dataclass(frozen=True)
class View:
    name: str
    authors: Ints  # by authorship: its author's number
    ids: Sequence[str]  # by author
    labels: Sequence[str]
    unlisted: int = 0  # authorships that the link result lacks, each left under its own name


def make_views(profiles: Profiles, entities: Any, people: Any) -> list[View]:
    views = [_names(profiles), _abbreviated(profiles)]
    if entities is not None:
        views.append(_entities(profiles, entities))
    if people is not None:
        views.append(_people(profiles, people))
    return views


def chosen_view(profiles: Profiles, entities: Any, people: Any) -> View:
    """People, or entities, or else names as given."""
    if people is not None and entities is not None:
        raise InputError("the models are fitted to one network; give --entities or --people, not both")
    if people is not None:
        return _people(profiles, people)
    return _names(profiles) if entities is None else _entities(profiles, entities)


def abbreviate(name: str) -> str:
    """The first initial and the surname: "Ullman, Jeffrey D." is "J. Ullman"."""
    parsed = parse_name(name)
    return f"{parsed.words[0][0]}. {parsed.surname}".title() if parsed.given else name


def _names(profiles: Profiles) -> View:
    return View(NAMES, profiles.authorship_names, profiles.names, profiles.names)


def _abbreviated(profiles: Profiles) -> View:
    numbers, short = _number(list(map(abbreviate, profiles.names)))
    return View(ABBREVIATED, numbers[profiles.authorship_names], short, short)


def _entities(profiles: Profiles, source: Any) -> View:
    source = _table(source, "entities.csv")
    entity_of: dict[str, str] = {}
    canonical = {}
    for row in read_rows(source, ["name", "entity"]):
        if row["entity"] and entity_of.setdefault(row["name"], row["entity"]) != row["entity"]:
            raise InputError(
                f'{_label(source)} puts "{row["name"]}" in two entities; for namesakes use --people'
            )
        canonical[row["entity"]] = row.get("canonical", "")
    found = [entity_of.get(name.strip()) for name in profiles.names]
    named = profiles.authorship_names.tolist()
    return _linked(ENTITIES, profiles, [found[name] for name in named], canonical, source)


def _people(profiles: Profiles, source: Any) -> View:
    source = _table(source, "authorships.csv")
    holders: dict[tuple[str, str], list[str]] = defaultdict(list)  # a record can bear one name twice
    for row in reversed(read_rows(source, ["record_id", "name", "person"])):
        holders[row["record_id"], row["name"]].append(row["person"])
    found = [
        waiting.pop() or None if (waiting := holders.get((record.id, authorship.name.strip()))) else None
        for record in profiles.records
        for authorship in record.authorships
    ]
    preferred = {}
    if isinstance(source, Path) and (beside := source.with_name("people.csv")).is_file():
        preferred = {row.get("person", ""): row.get("preferred_name", "") for row in read_rows(beside, [])}
    return _linked(PEOPLE, profiles, found, preferred, source)


def _linked(
    name: str, profiles: Profiles, found: list[str | None], preferred: dict[str, str], source: Any
) -> View:
    """`found` is the id by authorship. An author with no preferred name is called by their commonest."""
    unlisted = found.count(None)
    if unlisted == len(found):
        raise InputError(f"{_label(source)} lists none of these records' authors; is it from other records?")
    named = profiles.authorship_names
    authors, keys = _number(
        [own if key is None else key for key, own in zip(found, named.tolist(), strict=True)]
    )
    commonest = np.empty(len(keys), np.int64)
    order = np.argsort(profiles.record_counts[named], kind="stable")
    commonest[authors[order]] = named[order]
    labels = [preferred.get(key) or profiles.names[own] for key, own in zip(keys, commonest, strict=True)]
    return View(name, authors, [key if isinstance(key, str) else "" for key in keys], labels, unlisted)


def _number(keys: Sequence[Any]) -> tuple[Ints, list[Any]]:
    numbers: dict[Any, int] = defaultdict(lambda: len(numbers))
    return np.fromiter(map(numbers.__getitem__, keys), np.int64), list(numbers)


def _table(source: Any, file_name: str) -> Any:
    """A result folder stands for its table."""
    if not isinstance(source, str | PathLike):
        return source
    return Path(source, file_name) if Path(source).is_dir() else Path(source)


def _label(source: Any) -> str:
    return str(source) if isinstance(source, Path) else "the table"

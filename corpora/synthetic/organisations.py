"""A made-up registry of organisations, and a list of other names for most of them."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

_SYLLABLES = "bal dor ven mir ta ko sel run hav lin os mar te ni gar pel thu ri wen cas".split()  # noqa: SIM905
_FIELDS = "Physics Chemistry Agriculture Economics Mathematics Forestry Geology Engineering".split()  # noqa: SIM905
_COUNTRIES = "DE ES FR GB IN JP US".split()  # noqa: SIM905
# A name, then other names for the same thing.
_FORMS = [
    ("University of {place}", "{place} University", "Univ. of {place}", "Universidad de {place}"),
    ("{place} University Hospital", "University Hospital of {place}", "Hôpital Universitaire de {place}"),
    ("Department of {field}, University of {place}", "Dept. of {field}, {place} University"),
    ("{place} Institute of {field}", "Institute of {field}, {place}", "{place} Inst. of {field}"),
    ("{place} {field} Research Centre", "{place} Center for {field} Research"),
    ("{place} Systems, Inc.", "{place} Systems", "{place} Systems Incorporated"),
]
_LEFT_OUT = 0.2


def write_organisations(folder: Path, seed: int = 0, places: int = 300) -> None:
    """registry.csv, aliases.csv and gold.csv. Each place has three or four related organisations."""
    random = Random(seed)
    named: dict[str, None] = {}
    while len(named) < places:
        named["".join(random.choices(_SYLLABLES, k=random.randint(3, 4))).title()] = None
    registry, aliases, gold = [], [], []  # type: list[Sequence[str]], list[Sequence[str]], list[Sequence[str]]
    for place in named:
        country = random.choice(_COUNTRIES)
        for name, *others in random.sample(_FORMS, random.randint(3, 4)):
            words = {"place": place, "field": random.choice(_FIELDS)}
            right_id = "" if random.random() < _LEFT_OUT else f"r{len(registry)}"
            if right_id:
                registry.append((right_id, name.format(**words), country))
            gold.append((f"a{len(aliases)}", right_id))
            aliases.append((f"a{len(aliases)}", random.choice(others).format(**words), country))
    _write(folder / "registry.csv", [("id", "name", "country"), *registry])
    _write(folder / "aliases.csv", [("id", "name", "country"), *aliases])
    _write(folder / "gold.csv", [("left_id", "right_id"), *gold])


def _write(path: Path, rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)

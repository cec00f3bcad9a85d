"""Lists with known answers, made from records with full names by taking information away."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from corpora.records import Authorship, Record


class Labelled(NamedTuple):
    """Records, and who each of their authorships is."""

    records: Sequence[Record]
    people: Sequence[Sequence[Hashable]]

    @classmethod
    def of(
        cls, records: Sequence[Record], variants: Mapping[str, str], namesakes: Mapping[tuple[str, str], str]
    ) -> "Labelled":
        """A full name is one person, but for the `variants` by name and `namesakes` by (record id, name)."""
        people = [
            [namesakes.get((record.id, name)) or variants.get(name, name) for name, *_ in record.authorships]
            for record in records
        ]
        return cls(records, people)

    def take(self, rows: Sequence[int]) -> "Labelled":
        return Labelled([self.records[row] for row in rows], [self.people[row] for row in rows])

    def sample(self, size: int, chance: random.Random) -> "Labelled":
        return self.take(chance.sample(range(len(self.records)), min(size, len(self.records))))

    def abbreviated(self, initials: int | None = None, every: int = 1) -> "Labelled":
        """Every `every`th record with names such as "Ullman, J. D.", and without ids or affiliations."""
        records = list(self.records)
        records[::every] = [
            record._replace(
                authorships=tuple(Authorship(abbreviate(name, initials)) for name, *_ in record.authorships)
            )
            for record in records[::every]
        ]
        return self._replace(records=records)

    def without(self, *fields: str) -> "Labelled":
        records = [
            record._replace(
                fields={name: text for name, text in record.fields.items() if name not in fields},
                year=None if "year" in fields else record.year,
            )
            for record in self.records
        ]
        return self._replace(records=records)

    def alone(self) -> "Labelled":
        """A record for each authorship, as in a catalogue with one author a row."""
        records = [
            record._replace(id=f"{record.id} {place}", authorships=(authorship,))
            for record in self.records
            for place, authorship in enumerate(record.authorships)
        ]
        return Labelled(records, [[person] for people in self.people for person in people])

    def recast(self, share: float, chance: random.Random) -> "Labelled":
        """With a share of each year's authorships dealt out again. Like actors, they then keep no company."""
        names = [list(record.authorships) for record in self.records]
        people = [list(row) for row in self.people]
        seats: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
        for row, record in enumerate(self.records):
            seats[record.year] += [
                (row, place) for place in range(len(names[row])) if chance.random() < share
            ]
        for old in seats.values():
            for (row, place), (source, seat) in zip(old, chance.sample(old, len(old)), strict=True):
                names[row][place] = self.records[source].authorships[seat]
                people[row][place] = self.people[source][seat]
        records = [
            record._replace(authorships=tuple(row)) for record, row in zip(self.records, names, strict=True)
        ]
        return Labelled(records, people)

    def searches(self, count: int, chance: random.Random) -> Iterator["Labelled"]:
        """What searching for an author's name would export: the records of that one string."""
        rows = defaultdict(list)
        for row, record in enumerate(self.records):
            for name in dict.fromkeys(name for name, *_ in record.authorships):
                rows[name].append(row)
        busy = [found for found in rows.values() if len(found) >= 5]
        return map(self.take, chance.sample(busy, min(count, len(busy))))


def abbreviate(name: str, initials: int | None = None) -> str:
    """The last word, and the initials of the others: all of them, or the first few."""
    *given, surname = name.split() or [name]
    return f"{surname}, {' '.join(word[0] + '.' for word in given[:initials])}" if given else name


def exercises(source: Labelled, chance: random.Random) -> Iterator[Labelled]:
    """Lists of many sizes and kinds, so that the model leans on nothing that a user's may lack."""
    yield source.sample(20_000, chance).abbreviated()
    yield source.sample(45_000, chance).abbreviated()
    yield source.sample(12_000, chance).abbreviated(initials=1)
    yield source.sample(12_000, chance).abbreviated(every=3)
    for size in 300, 300, 1000, 1000, 4000:
        yield source.sample(size, chance).abbreviated()
    for fields in ("venue",), ("venue", "year"), ("title", "venue", "year"):
        yield source.sample(5000, chance).abbreviated().without(*fields)
    yield source.sample(4000, chance).abbreviated().alone()
    yield source.sample(6000, chance).abbreviated().recast(0.4, chance)
    yield source.sample(8000, chance).abbreviated().recast(1, chance).without("venue")
    yield from source.sample(40_000, chance).abbreviated().searches(100, chance)

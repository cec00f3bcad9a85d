"""The result of `cluster`, as tables and as files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

import pyarrow as pa

from corpora.tables import write_csv
from corpora.weps import write_clustering
from linker.namesakes.facts import Facts
from linker.namesakes.portraits import Portrait
from linker.report.page import write_report
from linker.results import result_folder

FILES = "clusters.csv", "people.csv", "report.html"

_FACTS = {"page": Facts._fields, "record": ("years", "orcid", "affiliation", "coauthors", "venues")}
_ITEMS_SHOWN, _PEOPLE_SHOWN = 20_000, 5_000  # in a report; a browser slows down beyond these


class Bearers(NamedTuple):
    """The people of one name, most pages first. Cluster numbers count them from 1."""

    name: str
    portraits: list[Portrait]
    weps_key: str = ""
    weps_ranks: Sequence[Sequence[int]] = ()
    similar_names: Sequence[str] = ()  # in the records, if none of them has the name

    @property
    def items(self) -> int:
        return sum(len(portrait.items) for portrait in self.portraits)

    @property
    def unreadable(self) -> int:
        return sum(portrait.unreadable for portrait in self.portraits)

    @property
    def people(self) -> int:
        return len(self.portraits) - self.unreadable


@dataclass(frozen=True)
class Namesakes:
    names: list[Bearers]
    unit: str  # "page" or "record"
    method: str
    by_name: bool  # whether the tables begin with a column of names

    @property
    def summary(self) -> list[dict[str, Any]]:
        """Counts for each name."""
        return [
            {"name": one.name, "people": one.people, f"{self.unit}s": one.items, "unreadable": one.unreadable}
            for one in self.names
        ]

    @cached_property
    def clusters(self) -> pa.Table:
        """A row for each page (`url`) or record (`record_id`), with its `cluster`."""
        rows = [(name, item.key, number) for name, number, one in self._portraits() for item in one.items]
        return self._table(
            rows, {"url" if self.unit == "page" else "record_id": pa.string(), "cluster": pa.int64()}
        )

    @cached_property
    def people(self) -> pa.Table:
        """A row for each cluster, with its size, label, facts and distinctive words."""
        facts, texts = _FACTS[self.unit], pa.list_(pa.string())
        rows = [
            (name, number, len(one.items), one.label, *(one.facts.get(fact, []) for fact in facts), one.words)
            for name, number, one in self._portraits()
        ]
        sizes = {"cluster": pa.int64(), f"{self.unit}s": pa.int64()}
        return self._table(rows, {**sizes, "label": pa.string(), **dict.fromkeys([*facts, "words"], texts)})

    def write(self, out: str | PathLike[str]) -> None:
        with result_folder(out, "cluster") as folder:
            write_csv(self.clusters, folder / "clusters.csv")
            write_csv(self.people, folder / "people.csv")
            for bearers in self.names:
                if bearers.weps_key:
                    write_clustering(folder / f"{bearers.weps_key}.clust.xml", bearers.weps_ranks)
            most_people = max(_PEOPLE_SHOWN // len(self.names), 3)
            shown = [len(one.items) for bearers in self.names for one in bearers.portraits[:most_people]]
            most_items = 1000 if sum(shown) <= _ITEMS_SHOWN else max(_ITEMS_SHOWN // len(shown), 3)
            write_report(
                folder / "report.html",
                "namesakes.html",
                result=self,
                most_people=most_people,
                most_items=most_items,
            )

    def _portraits(self) -> Iterator[tuple[str, int, Portrait]]:
        for bearers in self.names:
            for number, portrait in enumerate(bearers.portraits, 1):
                yield bearers.name, number, portrait

    def _table(self, rows: list[tuple[Any, ...]], types: dict[str, pa.DataType]) -> pa.Table:
        columns = enumerate({"name": pa.string(), **types}.items())
        table = pa.table({name: pa.array([row[at] for row in rows], kind) for at, (name, kind) in columns})
        return table if self.by_name else table.drop_columns("name")

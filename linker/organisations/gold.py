"""Labelled names of organisations and venues, as the model and its benchmark read them."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from corpora.tables import read_rows
from indexer.errors import InputError
from linker.evaluation.inputs import Inputs

Row = dict[str, str]


class Entity(NamedTuple):
    names: list[str]
    country: str = ""
    known: bool = True  # False for an alias of something outside the registry, whose other names are unknown


class Registry(NamedTuple):
    rows: list[Row]  # id, name, and any other columns
    aliases: list[Row]
    answers: list[str]  # by alias: an id of `rows`, or ""

    @classmethod
    def read(cls, inputs: Inputs) -> Self:
        rows, aliases = (
            read_rows(inputs.need("organisations", *names), ["id", "name"])
            for names in (["registry.*", "right.*"], ["aliases.*", "left.*"])
        )
        file = inputs.need("organisations", "gold.*")
        gold = {row["left_id"]: row["right_id"] for row in read_rows(file, ["left_id", "right_id"])}
        if strangers := set(gold.values()) - {"", *(row["id"] for row in rows)}:
            raise InputError(f'{file} gives the right_id "{min(strangers)}", which the registry lacks')
        return cls(rows, aliases, [gold.get(row["id"], "") for row in aliases])

    def entities(self) -> dict[str, Entity]:
        """By registry id, and for an alias that has none, by `key`."""
        found = {row["id"]: Entity([row["name"]], row.get("country", "")) for row in self.rows}
        for row, key in zip(self.aliases, self.keys(), strict=True):
            found.setdefault(key, Entity([], row.get("country", ""), known=False)).names.append(row["name"])
        return found

    def keys(self) -> list[str]:
        """By alias, its entity's key."""
        return [
            answer or f"alias {row['id']}" for row, answer in zip(self.aliases, self.answers, strict=True)
        ]


def read_venues(file: Path | None) -> Sequence[Entity]:
    """Each long form, followed by its short forms."""
    shorts = defaultdict(list)
    for row in read_rows(file, ["short", "long"]) if file else ():
        shorts[row["long"]].append(row["short"])
    return [Entity([long, *own]) for long, own in shorts.items()]

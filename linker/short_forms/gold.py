"""Labelled short forms: a table with the columns short and long, and a row for each right pair."""

from collections.abc import Sequence
from typing import Any

from corpora.tables import read_rows
from indexer.errors import InputError
from linker.short_forms.forms import Asked, Forms


def read_pairs(source: Any) -> list[tuple[str, str]]:
    rows = read_rows(source, ["short", "long"])
    pairs = [(row["short"], row["long"]) for row in rows if row["short"] and row["long"]]
    if not pairs:
        raise InputError(f"{source} has no row with both a short and a long form")
    return pairs


def labelled(pairs: Sequence[tuple[str, str]], forms: Forms | None = None) -> Asked:
    """The pairs' short forms with their labels: among `forms`, or else among the pairs' own."""
    if forms is None:
        shorts, longs = (sorted(set(side)) for side in zip(*pairs, strict=True))
        forms = Forms(shorts, longs, ties=True)
    numbers = {form: number for number, form in enumerate(forms.longs)}
    gold: dict[str, list[int]] = {form: [] for form in forms.shorts}
    for short, long in dict.fromkeys(pairs):
        gold[short].append(numbers[long])
    return Asked.of(forms, list(gold.values()))

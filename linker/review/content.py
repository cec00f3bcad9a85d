"""What the review page is drawn from: plain columns, each a list or a NumPy array.

The page picks the sample records itself, and reads the columns of words only for the pairs that it shows.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from numpy.typing import NDArray

from corpora.records import Record
from linker.review.decisions import Decisions

Numbers = Sequence[int] | NDArray[Any]
Values = Sequence[float] | NDArray[Any]
Texts = Sequence[str] | NDArray[Any]


@dataclass(frozen=True)
class Names:
    """The distinct names of `link`; for `match`, the left rows and then the right rows."""

    text: Texts
    entity: Texts = ()  # `link`: the entity's id, by name
    canonical: Numbers = ()  # `link`: the number of its entity's canonical name, by name
    row_ids: Texts = ()  # `match`: the row's id, by name. Giving these makes it the page of `match`
    left_rows: int = 0  # `match`: how many of the names are left rows


@dataclass(frozen=True)
class Authorships:
    """Which name is on which record, and who that is. A `match` row is a record with one authorship."""

    record: Numbers = ()  # positions in `Content.records`, rising; a record's authorships keep their order
    name: Numbers = ()
    person: Numbers = ()  # positions in the next two columns; empty where people are not told apart
    person_ids: Texts = ()
    person_names: Texts = ()  # preferred


class Part(NamedTuple):
    """One kind of evidence, such as "Coauthors"."""

    label: str
    weights: Values  # log-odds, by pair
    words: Texts  # by pair, such as "3 shared, of 5 and 12". Left out of the page if empty and of no weight


class Snippet(NamedTuple):
    url: str
    title: str
    text: str


@dataclass(frozen=True)
class Pairs:
    """Every column is by pair, or empty. `prior` and the parts add up to the probability's log-odds."""

    a: Numbers = ()  # name numbers; for `match`, a is the left row and b the right one
    b: Numbers = ()
    probability: Values = ()
    decision: Texts = ()  # "merge", "review" or "separate"
    usefulness: Values = ()  # the queue shows the highest first
    reason: Texts = ()  # why it is in review, or why a rule overrode the score
    difference: Texts = ()  # how the spellings differ
    prior: float | Values = 0.0
    parts: Sequence[Part] = ()
    coauthors: Mapping[int, Sequence[str]] = field(default_factory=dict)  # shared ones, by pair number
    snippets: Mapping[int, Sequence[Snippet]] = field(default_factory=dict)  # by pair number
    runner_up: Numbers = ()  # `match`: the name number of the second-best right row, or -1
    runner_up_probability: Values = ()
    queued: Sequence[bool] | NDArray[Any] = ()  # which pairs the queue holds; by default, all in review


@dataclass(frozen=True)
class Content:
    title: str  # such as "Linked names of papers.csv"
    summary: Mapping[str, int | str]  # figures at the top, such as {"Names": 65278}
    names: Names
    pairs: Pairs
    records: Sequence[Record] = ()
    authorships: Authorships = field(default_factory=Authorships)
    decisions: Decisions = field(default_factory=Decisions)  # those obeyed; the page's export repeats them
    notes: Sequence[str] = ()  # sentences under the figures


def write_report(content: Content, path: Path) -> None:
    """One HTML file that fetches nothing."""
    from linker.report import page
    from linker.review.packing import pack

    values = {"title": content.title, "summary": content.summary, "notes": content.notes}
    page.write_report(path, "review.html", **values)
    # Spliced in as ASCII bytes: through the template, megabytes of it are widened and copied several times.
    before, slot, after = path.read_bytes().partition(b'<script id="data" type="application/json">')
    data = json.dumps(pack(content), separators=(",", ":")).encode().replace(b"<", rb"\u003c")
    with path.open("wb") as file:
        file.writelines([before, slot, data, after])

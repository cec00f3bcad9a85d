"""Records as every command sees them, whatever file they came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

ORCID = "orcid"
NONE = "none"  # as an option's value: no such column, or no separator
MAX_NAME = 1_000  # characters; the longest organisation names have about 300


class Authorship(NamedTuple):
    """One name on one record."""

    name: str  # as given
    identifiers: tuple[tuple[str, str], ...] = ()  # (scheme, value), such as ("orcid", "0000-0002-1825-0097")
    affiliations: tuple[str, ...] = ()


class Record(NamedTuple):
    """One citation, film or row. A bare name is a record with one authorship and no fields."""

    id: str  # distinct within a run
    authorships: tuple[Authorship, ...]  # empty if it names nobody
    fields: Mapping[str, str] = {}  # "title", "venue", and other text by its own name
    year: int | None = None
    source: str = ""  # the file that it came from
    corporate: tuple[str, ...] = ()  # its authors that are organisations, and so no authorships


@dataclass(frozen=True)
class Columns:
    """Which columns or keys hold what. Those left as None are recognised by their usual names.

    The value `NONE` says that there is no such column, whatever the headings are.
    """

    name: str | None = None
    id: str | None = None
    title: str | None = None
    venue: str | None = None
    year: str | None = None
    orcid: str | None = None
    author_id: str | None = None
    affiliation: str | None = None
    separator: str | None = None  # what stands between the names in one cell; "none" if each holds one name

    def named(self) -> dict[str, str]:
        """The heading for each role that has been given one."""
        return {role: heading for role, heading in vars(self).items() if heading and role != "separator"}

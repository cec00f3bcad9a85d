"""What `link` and `match` need to know about the kind of thing that the names belong to."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Protocol

from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.errors import InputError
from indexer.workers import Workers
from linker.blocking import Ints
from linker.methods.base import Pairs
from linker.profiles import Profiles

KINDS = {"person": "linker.names.person:Person", "organisation": "linker.organisations.kind:Organisation"}


class Kind(Protocol):
    """Every method but `spelling` takes names that `spelling` gave, and should bear raw ones too."""

    @property
    def name(self) -> str: ...

    @property
    def model(self) -> Path:
        """The shipped model, as `linker.split.train` writes it."""

    @property
    def directions(self) -> Mapping[str, int]:
        """For each column of `compare`: 1 if it can only raise the odds, -1 if only lower them, else 0."""

    @property
    def shown(self) -> Sequence[str]:
        """The columns of `compare` that links.csv shows."""

    def spelling(self, name: str) -> str:
        """The name as a page would write it."""

    def key(self, spelling: str) -> str:
        """Names with one key are one name, with no need to score them."""

    def block(self, profiles: Profiles) -> Pairs:
        """The pairs worth scoring, each once, as `linker.blocking.as_pairs` gives them."""

    def compare(self, pairs: Pairs, workers: Workers) -> dict[str, NDArray[Any]]:
        """What the spellings say, the same in either order.

        Columns about rarity have "rarity" or "chance" in their names.
        """

    def witness(self, profiles: Profiles, web: SearchEngine, workers: Workers) -> tuple[Ints, NDArray[Any]]:
        """The pairs that pages declare to be one, packed and sorted, and the most log-odds that this adds."""

    def clash(self, one: str, other: str) -> bool:
        """Whether the spellings rule out one entity, whatever else is known."""

    def doubt(self, one: str, other: str) -> str:
        """Why the two may be merged only on a shared id, coauthor or page. Empty if they need none."""

    def fullness(self, spelling: str) -> float:
        """How well it would serve as the canonical name. 0 is a mere abbreviation. Use breaks ties."""

    def describe(self, one: str, other: str) -> str:
        """How the spellings differ, in a few words for a reviewer."""


def kind_named(name: str) -> Kind:
    name = name.lower().replace("organization", "organisation")
    if name not in KINDS:
        raise InputError(f"there is no kind {name!r}; choose from {', '.join(KINDS)}")
    kind: Kind = resolve_name(KINDS[name])()
    return kind

"""Organisations and venues, as a `linker.kinds.Kind`."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from indexer.analysis import tokens
from indexer.engine import SearchEngine
from indexer.workers import Workers
from linker.blocking import Ints, as_pairs, pack
from linker.methods.base import Pairs
from linker.names.parse import repaired
from linker.organisations import contrast
from linker.organisations.block import Groups, Vectors, propose
from linker.organisations.compare import DIRECTIONS, Columns, compare
from linker.organisations.names import Names
from linker.organisations.parsing import Role, parse
from linker.organisations.usage import Usage, shipped_usage
from linker.profiles import Profiles


@dataclass(frozen=True, eq=False)
class Organisation:
    usage: Usage = field(default_factory=shipped_usage)

    name = "organisation"
    model = Path(__file__).with_name("model.json")
    directions = DIRECTIONS
    shown = ("both_found", "inner_found", "outer_found", "shared_rarity", "letters_alike", "acronym_fit")

    def spelling(self, name: str) -> str:
        return " ".join(repaired(name).split())

    def key(self, spelling: str) -> str:
        return " ".join(tokens(spelling.replace("&", " and ").replace("+", " plus "))) or spelling

    def block(self, profiles: Profiles) -> Pairs:
        names = np.arange(len(profiles))
        return as_pairs(profiles, pack(*self.block_across(profiles, names, names, None, Workers(1))))

    def block_across(
        self, profiles: Profiles, asked: Ints, offered: Ints, groups: Groups, workers: Workers
    ) -> tuple[Ints, Ints]:
        """Places in two lists of name numbers, with repeats. With `groups`, only within a group."""
        return propose(self._vectors(profiles), asked, offered, groups, workers)

    def compare(self, pairs: Pairs, workers: Workers) -> Columns:
        return compare(self._vectors(pairs.profiles), pairs.canonical, pairs.candidate)

    def witness(
        self, profiles: Profiles, web: SearchEngine, workers: Workers
    ) -> tuple[Ints, NDArray[np.float64]]:
        """The pairs that pages declare to be one, packed and sorted, and the log-odds that this adds."""
        from linker.organisations.declarations import declared_pairs

        return declared_pairs(profiles, web, workers)

    def clash(self, one: str, other: str) -> bool:
        return bool(contrast.conflict(one, other))

    def doubt(self, one: str, other: str) -> str:
        word = contrast.further_name(one, other) or contrast.further_name(other, one)
        return word and f"{word.title()} may name another organisation"

    def fullness(self, spelling: str) -> float:
        """Words beat an acronym, whole words beat abbreviations, and a series beats one of its editions."""
        words = [word for word in parse(spelling) if word.role != Role.LEGAL]
        if sum(word.role == Role.MAIN for word in words) == 1 and any(word.capitals for word in words):
            return 0
        return 3 - any(word.dotted for word in words) - any(word.role == Role.EDITION for word in words)

    def describe(self, one: str, other: str) -> str:
        return contrast.describe(one, other)

    def _vectors(self, profiles: Profiles) -> Vectors:
        return profiles.once(self, lambda: Vectors(Names(profiles.names, self.usage)))

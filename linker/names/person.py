"""People, as a `linker.kinds.Kind`."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.analysis import tokens
from indexer.engine import SearchEngine
from indexer.workers import Workers
from linker.blocking import Ints
from linker.names import align, block, compare, parse
from linker.names.words import Relation
from linker.profiles import Profiles
from linker.split.own_pages import called_also

_DIFFERENCES = {
    Relation.TYPO: "{} and {} differ by a letter or two",
    Relation.INITIAL: "{} can be the initial of {}",
    Relation.SHORTENED: "{} can be short for {}",
    Relation.NICKNAME: "{} and {} are forms of one given name",
    Relation.RESPELLED: "{} and {} are two spellings of one word",
}


class Person:
    name = "person"
    model = Path(__file__).with_name("model.json")
    directions = compare.COLUMNS
    spelling = staticmethod(parse.spelling)
    block = staticmethod(block.block_names)
    compare = staticmethod(compare.compare_names)
    shown = ("letters_alike", "edits", "shared_rarity")

    def witness(self, profiles: Profiles, web: SearchEngine, workers: Workers) -> tuple[Ints, NDArray[Any]]:
        pairs = called_also(profiles, web, workers)
        return pairs, np.full(len(pairs), np.inf)

    def key(self, spelling: str) -> str:
        return " ".join(tokens(spelling)) or spelling

    def clash(self, one: str, other: str) -> bool:
        return align.clash(parse.parse_name(one), parse.parse_name(other))

    def doubt(self, one: str, other: str) -> str:
        """Ilse Varnhagen and Ilse Roth both fit Ilse Varnhagen Roth, which alone is no reason to join them."""
        first, second = sorted([parse.parse_name(one), parse.parse_name(other)])
        ours, theirs, matches, _, _ = align.align(first, second)
        only_given = [match[:2] for match in matches] == [(0, 0)] and min(len(ours[-1]), len(theirs[-1])) > 1
        return "no surname in common" if only_given and min(len(ours), len(theirs)) > 1 else ""

    def fullness(self, spelling: str) -> float:
        """A spelled-out given name beats initials. Beyond that, the form that is used most should win."""
        return 0 if parse.parse_name(spelling).abbreviated else 1

    def describe(self, one: str, other: str) -> str:
        first, second = sorted([parse.parse_name(one), parse.parse_name(other)])
        ours, theirs, matches, our_left, their_left = align.align(first, second)
        notes = [
            _DIFFERENCES[relation].format(*sorted([ours[here].title(), theirs[there].title()], key=len))
            for here, there, relation in matches
            if ours[here] != theirs[there]
        ]
        left = [
            " ".join(words[place].title() for place in places)
            for words, places in [(ours, our_left), (theirs, their_left)]
        ]
        if all(left):
            notes.append(f"one has {left[0]} where the other has {left[1]}")
        elif any(left):
            notes.append(f"only one has {''.join(left)}")
        if (places := [there for _, there, _ in matches]) != sorted(places):
            notes.append("the words are in another order")
        if first.suffix != second.suffix:
            notes.append("the suffixes differ")
        return "; ".join(notes) or "the same letters, apart from accents, script, spaces or punctuation"

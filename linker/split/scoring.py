"""Scoring entities against curated variants, pair by pair."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import combinations

from linker.split.labels import Variants

Pair = tuple[str, str]


def pairs_by_outcome(entities: Mapping[str, Hashable], variants: Variants) -> dict[str, set[Pair]]:
    """The pairs that are found, gold, right and so on. Gold pairs count only where `entities` has both names.

    An anchored pair is a found one that touches a curated entity. A hard pair's last words differ.
    """
    found = _pairs(entities, variants)
    gold = _pairs({name: entity for name, entity in variants.entities.items() if name in entities}, variants)
    curated = {name for pair in gold for name in pair}
    hard = {(one, other) for one, other in gold if one.split()[-1:] != other.split()[-1:]}
    anchored = {pair for pair in found if curated.intersection(pair)}
    return {
        "found": found,
        "gold": gold,
        "right": found & gold,
        "anchored": anchored,
        "hard": hard,
        "hard_right": hard & found,
    }


def _pairs(entities: Mapping[str, Hashable], variants: Variants) -> set[Pair]:
    members = defaultdict(list)
    for name, entity in entities.items():
        if variants.is_judged(name):
            members[entity].append(name)
    several = (sorted(set(map(_plain, names))) for names in members.values() if len(names) > 1)
    return {pair for names in several for pair in combinations(names, 2)}


def _plain(name: str) -> str:
    """Names that differ only in case, accents or punctuation earn nothing.

    This is the measure's own rule, and must not follow the tokenizer when that changes.
    """
    letters = (
        one for one in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(one)
    )
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))

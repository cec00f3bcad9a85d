"""The thesis's ways to make split-name cases from any records (§3.2.4.1 and §4.2.4.1)."""

from collections.abc import Iterable, Mapping
from string import ascii_uppercase

import numpy as np

from corpora.cases import Case
from corpora.records import Record
from linker.names.parse import spelling
from linker.profiles import Profiles
from linker.ranking.blocks import last_word, surname_blocks

Entities = list[list[str]]  # each entity's names

_MAX_RIVALS = 100  # in one block
_INITIALS = 0.7  # of the made-up variants; the rest have a corrupted surname


def made_up_variants(profiles: Profiles, count: int, least: int, random: np.random.Generator) -> Entities:
    """Up to `count` names with `least` records or more, each with a variant that no record has yet."""
    entities: Entities = []
    taken, by_initial = set(profiles.names), 0
    for name in random.permutation(sorted(np.array(profiles.names, object)[profiles.record_counts >= least])):
        first, *rest = spelling(name).split() or [""]
        if len(entities) == count or not rest or len(first.rstrip(".")) < 2:
            continue
        shorten = by_initial < round(_INITIALS * (len(entities) + 1))
        before, after = random.choice(list(ascii_uppercase), 2)
        words = [f"{first[0]}.", *rest] if shorten else [first, *rest[:-1], f"{before}-{rest[-1]}-{after}"]
        if (variant := " ".join(words)) not in taken:
            taken.add(variant)
            entities.append([name, variant])
            by_initial += shorten
    return entities


def dealt(profiles: Profiles, entities: Entities, share: float, random: np.random.Generator) -> list[Record]:
    """The records, with a random `share` of each entity's under its second name, the rest under its first."""
    records, on = list(profiles.records), profiles.on_records
    for names in entities:
        own = np.unique(on[[profiles.numbers[name] for name in names if name in profiles.numbers]].indices)
        for place, number in enumerate(random.permutation(own).tolist()):
            new = names[1] if place < max(1, int(share * len(own))) else names[0]
            renamed = (
                one._replace(name=new) if one.name in names else one for one in records[number].authorships
            )
            records[number] = records[number]._replace(authorships=tuple(renamed))
    return records


def entities_in(profiles: Profiles, entity_of: Mapping[str, str]) -> Entities:
    """The entities that the records have under several names, the most used name first."""
    found: dict[str, list[str]] = {}
    for name in sorted(entity_of.keys() & profiles.numbers.keys()):
        found.setdefault(entity_of[name], []).append(name)
    counts = profiles.record_counts
    return [
        sorted(names, key=lambda name: -counts[profiles.numbers[name]])
        for names in found.values()
        if len(names) > 1
    ]


def injected(entities: Entities, judged: Iterable[str], random: np.random.Generator) -> list[Case]:
    """Each entity's first name, with judged names of its surname and its other names injected.

    An entity with no such rival makes no case.
    """
    blocks, cases = surname_blocks(sorted(judged)), []
    for canonical, *duplicates in entities:
        rivals = [
            name for name in blocks[last_word(canonical)] if name != canonical and name not in duplicates
        ]
        if rivals:
            kept = [rivals[place] for place in random.permutation(len(rivals))[:_MAX_RIVALS]]
            cases.append(Case(canonical, tuple(sorted(kept + duplicates)), frozenset(duplicates)))
    return cases

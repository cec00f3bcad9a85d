"""Fitting the model of `link` and `match` to organisations and venues."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from indexer.workers import Workers
from linker.blocking import incidence
from linker.evaluation.inputs import Inputs
from linker.matching.lists import pool_list
from linker.organisations.gold import Entity, Registry, read_venues
from linker.organisations.kind import Organisation
from linker.organisations.parsing import Role, parse
from linker.organisations.usage import Usage, learn_usage
from linker.split.evidence import gather
from linker.split.fitting import Lesson, fit_model
from linker.split.model import Model
from linker.vectors import dots

TREES = {"max_iter": 160, "learning_rate": 0.11, "max_leaf_nodes": 31}

_GROUPS = 60
_LEAST_COUNTRY = 200  # organisations; smaller countries make one list together
_SHORT_LISTS, _SHORT_SIZES = 40, (10, 300)
_UNLIKE = 0.5  # negative pairs that share less of their words are many and easy, so only some are read
_UNLIKE_READ = 0.15


def fit(organisations: Sequence[Entity], venues: Sequence[Entity], seed: int = 0) -> Model:
    kind = Organisation(usage_of(organisations))
    return fit_model(kind, list(lessons(kind, organisations, venues, seed)), random_state=seed, **TREES)


def usage_of(organisations: Sequence[Entity]) -> Usage:
    return learn_usage(one.names for one in organisations if one.known)


def lessons(
    kind: Organisation, organisations: Sequence[Entity], venues: Sequence[Entity], seed: int
) -> Iterator[Lesson]:
    """Each country's list, the venues, and short lists in which some names are abbreviated or misspelled."""
    random = np.random.default_rng(seed)
    entities = [*organisations, *venues]
    by_country = defaultdict(list)
    for number, one in enumerate(organisations):
        by_country[one.country].append(number)
    small = [number for own in by_country.values() if len(own) < _LEAST_COUNTRY for number in own]
    large = [own for own in by_country.values() if len(own) >= _LEAST_COUNTRY]
    for chosen in filter(None, [*large, small, range(len(organisations), len(entities))]):
        yield _lesson(kind, {number: entities[number] for number in chosen}, random)
    for _ in range(min(_SHORT_LISTS, len(organisations) // 50)):
        drawn = random.permutation(len(organisations))[: random.integers(*_SHORT_SIZES)].tolist()
        yield _lesson(kind, {number: _with_a_made_name(entities[number], random) for number in drawn}, random)


def _lesson(kind: Organisation, entities: dict[int, Entity], random: np.random.Generator) -> Lesson:
    profiles, names = pool_list([name for one in entities.values() for name in one.names], kind)
    owners = np.repeat(list(entities), [len(one.names) for one in entities.values()])
    bearers = incidence(names, owners, (len(profiles), owners.max() + 1))
    known = np.bincount(names, [entities[number].known for number in owners.tolist()]) > 0
    pairs = kind.block(profiles)
    evidence = gather(pairs, kind, None, Workers(1))
    same = dots(bearers, pairs.canonical, bearers, pairs.candidate) > 0
    easy = ~same & (evidence["both_found"] < _UNLIKE) & (evidence["acronym_fit"] < 0)
    weights = np.where(easy, (random.random(len(pairs)) < _UNLIKE_READ) / _UNLIKE_READ, 1)
    weights *= known[pairs.canonical] | known[pairs.candidate]
    groups = bearers.indices[bearers.indptr[pairs.canonical]].astype(np.int64) % _GROUPS
    return Lesson(pairs, evidence, same, weights, groups)


def _with_a_made_name(entity: Entity, random: np.random.Generator) -> Entity:
    """A registry has few of the acronyms, clipped forms and slips that fill other lists, so some are made."""
    words = [word.text for word in parse(entity.names[0]) if word.role == Role.MAIN]
    draw, longest = random.random(), max(entity.names[0].split(), key=len, default="")
    if draw > 0.6 or not "".join(words).isascii() or (len(words) < 3 if draw < 0.4 else len(longest) < 7):
        return entity
    if draw < 0.2:
        made = "".join(word[0] for word in words).upper()
    elif draw < 0.4:
        cuts = zip(words, random.integers(3, 7, len(words)), strict=True)
        made = " ".join(word if len(word) < cut + 3 else f"{word[:cut]}." for word, cut in cuts).title()
    else:
        at = random.integers(1, len(longest) - 1)
        slip = longest[at + 1] + longest[at] if draw < 0.5 else longest[at + 1]
        made = entity.names[0].replace(longest, longest[:at] + slip + longest[at + 2 :], 1)
    return entity._replace(names=[*entity.names, made])


def rebuild(inputs: Inputs, out: Path) -> None:
    organisations = list(Registry.read(inputs).entities().values())
    venues = read_venues(inputs.find("anthology", "venues.*"))
    notes = {
        "organisations": sum(one.known for one in organisations),
        "venues": len(venues),
        "seed": inputs.seed,
    }
    replace(fit(organisations, venues, inputs.seed), notes=notes).save(out)


def recount_words(inputs: Inputs, out: Path) -> None:
    usage = usage_of(list(Registry.read(inputs).entities().values()))
    out.write_text(json.dumps(usage._asdict(), separators=(",", ":")).replace(":", ":\n", 1) + "\n", "utf-8")

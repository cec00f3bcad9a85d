"""The people behind one author string."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpora.records import Record
from indexer.engine import SearchEngine
from linker.blocking import Ints
from linker.people.clustering import Clustering, Judge
from linker.people.model import shipped_model
from linker.people.traits import Traits

# Someone who asks about one name suspects that it is shared, so its expected namesakes are multiplied.
# Many records speak for themselves, so from 10 records to 20 the factor falls to its second value.
_SUSPICION = 30, 2
_SUSPECTED_CROWD = 3  # at most


def split_names(
    names: Sequence[str], records: Sequence[Record], web: SearchEngine | None = None
) -> list[list[list[Record]]]:
    """For each name, each person's records, the most prolific first; nothing if no record has the name.

    A name may be written in any order or case. Give all the records: the others say who knows whom.
    """
    traits = Traits.of_strings(records, web)
    named = [traits.authorships.named(name) for name in names]
    people = bearers_of(traits, named, shipped_model())
    found = []
    for own in named:
        rows = (traits.authorships.records[own[people[own] == person]] for person in np.unique(people[own]))
        found.append(sorted(([records[row] for row in held] for held in rows), key=len, reverse=True))
    return found


def bearers_of(traits: Traits, named: Sequence[Ints], judge: Judge) -> Ints:
    """A person for each authorship, worked out only for the `named` ones: those of each name asked about."""
    if not any(map(len, named)):
        return traits.entities
    crowds = traits.crowds._replace(
        expected=traits.crowds.expected.copy(), listed=traits.crowds.listed.copy()
    )
    for own in named:
        factor = np.exp(np.interp(len(own), [10, 20], np.log(_SUSPICION)))
        names = traits.authorships.names[own]
        for crowd, usual in (crowds.expected, traits.crowds.expected), (crowds.listed, traits.crowds.listed):
            crowd[names] = np.maximum(usual[names], np.minimum(usual[names] * factor, _SUSPECTED_CROWD))
    return Clustering(replace(traits, crowds=crowds), judge, {}).people(np.concatenate(named))

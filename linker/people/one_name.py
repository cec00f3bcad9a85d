"""The people behind one author string."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpora.records import Record
from indexer.engine import SearchEngine
from linker.blocking import Ints
from linker.people.clustering import Clustering
from linker.people.model import shipped_model
from linker.people.traits import Traits

# Someone who asks about one name has reason to think that it is shared, so its expected namesakes are multiplied.
# Many records speak for themselves, so the factor falls from the first value to the second between 10 and 20.
_SUSPICION = 30, 2
_SUSPECTED_CROWD = 3  # at most


def split_name(name: str, records: Sequence[Record], web: SearchEngine | None = None) -> list[list[Record]]:
    """Each person's records, the most prolific first; nothing if no record has the name.

    The name may be written in any order or case. Give all the records: the others say who knows whom.
    """
    traits = Traits.of_strings(records, web)
    named = traits.authorships.named(name)
    if not len(named):
        return []
    people = Clustering(_suspecting(traits, named), shipped_model(), {}).people(named)[named]
    held = traits.authorships.records[named]
    return sorted(
        ([records[row] for row in held[people == one]] for one in np.unique(people)), key=len, reverse=True
    )


def _suspecting(traits: Traits, named: Ints) -> Traits:
    factor = np.exp(np.interp(len(named), [10, 20], np.log(_SUSPICION)))
    names, expected, listed = (
        traits.authorships.names[named],
        traits.crowds.expected.copy(),
        traits.crowds.listed.copy(),
    )
    for crowd in expected, listed:
        crowd[names] = np.maximum(crowd[names], np.minimum(crowd[names] * factor, _SUSPECTED_CROWD))
    return replace(traits, crowds=traits.crowds._replace(expected=expected, listed=listed))

"""The people behind one author string."""

from collections.abc import Sequence

import numpy as np

from corpora.records import Record
from indexer.engine import SearchEngine
from linker.people.clustering import Clustering
from linker.people.model import shipped_model
from linker.people.traits import Traits


def split_name(name: str, records: Sequence[Record], web: SearchEngine | None = None) -> list[list[Record]]:
    """Each person's records, the most prolific first; nothing if no record has the name.

    The name may be written in any order or case. Give all the records: the others say who knows whom.
    """
    traits = Traits.of_strings(records, web)
    named = traits.authorships.named(name)
    if not len(named):
        return []
    people = Clustering(traits, shipped_model(), {}).people(named)[named]
    held = traits.authorships.records[named]
    return sorted(
        ([records[row] for row in held[people == one]] for one in np.unique(people)), key=len, reverse=True
    )

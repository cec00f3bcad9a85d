"""The people behind one author string."""

from collections.abc import Sequence

import numpy as np

from corpora.records import Record
from indexer.engine import SearchEngine
from linker.names.person import Person
from linker.people.authorships import Authorships
from linker.people.grouping import group_authorships
from linker.profiles import Profiles
from linker.review.decisions import Decisions


def split_name(name: str, records: Sequence[Record], web: SearchEngine | None = None) -> list[list[Record]]:
    """Each person's records, the most prolific first; nothing if no record has the name.

    The name may be written in any order or case. Give all the records: the others say who knows whom.
    """
    kind = Person()
    authorships = Authorships(Profiles(records, spelling=kind.spelling), kind)
    named = authorships.named(name)
    groups = group_authorships(authorships, authorships.names, Decisions())[named]
    people = [
        [records[record] for record in authorships.records[named[groups == group]]]
        for group in np.unique(groups)
    ]
    return sorted(people, key=len, reverse=True)

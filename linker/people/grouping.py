"""Which authorships are one person's."""

import numpy as np

from linker.blocking import Ints
from linker.people.authorships import Authorships
from linker.people.joining import chains, join
from linker.review.decisions import Decisions


def group_authorships(authorships: Authorships, entities: Ints, decisions: Decisions) -> Ints:
    identified = np.flatnonzero(authorships.orcids >= 0)
    pairs = chains(authorships.orcids[identified], identified), chains(entities, np.arange(len(entities)), 3)
    ones, others = map(np.concatenate, zip(*pairs, strict=True))
    return join(
        len(entities),
        ones,
        others,
        authorships.marks(pair for pair, same in decisions.names.items() if not same),
    )

"""The names that pages list with each name: its coauthors, as the crawl has them."""

import numpy as np
from scipy import sparse

from indexer.engine import SearchEngine
from linker.methods.contexts import name_mentions
from linker.methods.sharing import once_for
from linker.profiles import Profiles

_GAP = 8  # characters between two names of one list: ", and "
_REACH = 5  # places along the list


def listed_together(profiles: Profiles, web: SearchEngine) -> sparse.csr_array:
    """(names, names): how often the two stand within a few places of each other in a list of names."""

    def count() -> sparse.csr_array:
        found = name_mentions(profiles, web).all
        names, pages, starts, ends = found.take(np.argsort(found.pages << 32 | found.starts, kind="stable"))
        lists = np.zeros(len(names), np.int64)
        lists[1:] = np.cumsum((pages[1:] != pages[:-1]) | (starts[1:] - ends[:-1] > _GAP))
        counts = sparse.csr_array((len(profiles),) * 2, dtype=np.float32)
        for step in range(1, _REACH + 1):
            near = (
                (lists[step:] == lists[:-step])
                & (names[step:] != names[:-step])
                & (starts[step:] > starts[:-step])
            )
            places = names[step:][near], names[:-step][near]
            counts += sparse.csr_array((np.ones(near.sum(), np.float32), places), shape=counts.shape)
        return (counts + counts.T).tocsr()

    return once_for(profiles, web, "listed together", count)

"""Pages that cite a record: a name beside its title is one of its authors, however the page spells it."""

import numpy as np
from scipy import sparse

from indexer.engine import SearchEngine
from indexer.store.arrays import ranges
from indexer.workers import Workers
from linker.blocking import Ints, incidence, with_a_word_in_common
from linker.methods.base import Pairs
from linker.methods.contexts import name_mentions, without
from linker.methods.sharing import once_for
from linker.profiles import Profiles
from linker.split.record_evidence import Columns, either_way, shared

_SHORTEST_TITLE = 15  # characters; shorter ones turn up by chance
_REACH = 160  # characters before and after the title


def beside_titles(profiles: Profiles, web: SearchEngine, workers: Workers) -> sparse.csr_array:
    """(names, records): 1 where some page has the name near the record's title."""

    def find() -> sparse.csr_array:
        titles = [record.fields.get("title", "") for record in profiles.records]
        records = np.array(
            [at for at, title in enumerate(titles) if len(title) >= _SHORTEST_TITLE and " " in title],
            np.int64,
        )
        shape = len(profiles), len(titles)
        if not len(records):
            return incidence(records, records, shape)
        cited = web.mentions([titles[record] for record in records], as_written=True, workers=workers)
        named = name_mentions(profiles, web, workers).all
        order = np.lexsort((named.starts, named.pages))
        places = (named.pages << 32 | named.starts)[order]
        firsts = np.searchsorted(places, cited.pages << 32 | np.maximum(cited.starts - _REACH, 0))
        counts = np.searchsorted(places, cited.pages << 32 | cited.ends + _REACH) - firsts
        return incidence(
            named.names[order[ranges(firsts, counts)]], np.repeat(records[cited.names], counts), shape
        )

    return once_for(profiles, web, "beside titles", find)


def title_evidence(pairs: Pairs, web: SearchEngine, workers: Workers) -> Columns:
    beside, on = beside_titles(pairs.profiles, web, workers), pairs.profiles.on_records
    if not beside.nnz:
        return {}
    return {
        "titles_shared": shared(pairs, beside),
        "titles_in_place": either_way(pairs, without(beside, on), without(on, beside)),
    }


def standing_in(profiles: Profiles, web: SearchEngine, workers: Workers) -> Ints:
    """Pairs with a word in common, where a page cites one's record with the other in its place."""
    beside, on = beside_titles(profiles, web, workers), profiles.on_records
    strangers, authors = without(beside, on).nonzero(), without(on, beside).nonzero()
    return with_a_word_in_common(profiles, strangers, authors)

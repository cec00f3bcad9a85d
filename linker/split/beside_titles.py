"""Pages that cite a record: a name beside its title is one of its authors, however the page spells it."""

from typing import NamedTuple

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
from linker.split.own_pages import own_pages
from linker.split.record_evidence import Columns, either_way, shared
from linker.vectors import entry_rows

_SHORTEST_TITLE = 4  # words; shorter ones turn up by chance
_OWN_SHARE = 0.2  # of the records that a page cites; a reading list cites many people once
_REACH = 160  # characters before and after the title


class _Citations(NamedTuple):
    """Each is (names, records)."""

    beside: sparse.csr_array  # some page has the name near the record's title
    strangers: sparse.csr_array  # and no record of its own is cited there, to explain why
    claimed: sparse.csr_array  # the name's own page cites it, though the name is not on it; 1 / all cited


def _citations(profiles: Profiles, web: SearchEngine, workers: Workers) -> _Citations:
    def find() -> _Citations:
        titles = [record.fields.get("title", "") for record in profiles.records]
        records = np.flatnonzero([title.count(" ") >= _SHORTEST_TITLE - 1 for title in titles])
        cited = web.mentions([titles[record] for record in records], as_written=True, workers=workers)
        named = name_mentions(profiles, web, workers).all
        order = np.lexsort((named.starts, named.pages))
        places = (named.pages << 32 | named.starts)[order]
        firsts = np.searchsorted(places, cited.pages << 32 | np.maximum(cited.starts - _REACH, 0))
        counts = np.searchsorted(places, cited.pages << 32 | cited.ends + _REACH) - firsts
        places, near = order[ranges(firsts, counts)], np.repeat(records[cited.names], counts)
        names, shape = named.names[places], (len(profiles), len(titles))
        on = profiles.on_records
        authors = np.isin(names << 32 | near, entry_rows(on) << 32 | on.indices)
        strangers = ~np.isin(places, places[authors])
        claimed = own_pages(profiles, web) @ incidence(
            cited.pages, records[cited.names], (web.page_count, len(titles))
        )
        shares = sparse.diags_array(1 / np.maximum(np.diff(claimed.indptr), 1)) @ claimed.sign()
        return _Citations(
            incidence(names, near, shape),
            incidence(names[strangers], near[strangers], shape),
            without(shares, on),
        )

    return once_for(profiles, web, "citations", find)


def title_evidence(pairs: Pairs, web: SearchEngine, workers: Workers) -> Columns:
    (beside, strangers, claimed), on = _citations(pairs.profiles, web, workers), pairs.profiles.on_records
    if not beside.nnz + claimed.nnz:
        return {}
    return {
        "titles_shared": shared(pairs, beside),
        "titles_in_place": either_way(pairs, strangers, without(on, beside)),
        "own_citations": either_way(pairs, claimed, on) >= _OWN_SHARE,
    }


def standing_in(profiles: Profiles, web: SearchEngine, workers: Workers) -> list[Ints]:
    """Pairs with a word in common, where a page cites one's record as if it were the other's."""
    (beside, strangers, claimed), on = _citations(profiles, web, workers), profiles.on_records
    sides = (strangers, without(on, beside)), (claimed, on)
    return [with_a_word_in_common(profiles, ones.nonzero(), others.nonzero()) for ones, others in sides]

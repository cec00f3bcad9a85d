"""Context graphs (thesis §4.2.1). A name is the centre, joined to its coauthors, venues or tokens."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.errors import InputError
from indexer.store.arrays import ranges
from linker.methods.items import Unit, by_value, items, without_stop_words
from linker.methods.reading import where
from linker.profiles import AFFILIATIONS, COAUTHORS, MAX_COAUTHORS, Profiles, count_tokens

MAX_GROUP = 40  # of one text's tokens or one name's values, only so many of the rarest are joined


@dataclass(frozen=True, eq=False)
class ContextGraphs:
    """The graphs of all the names. Nodes are numbered from the rarest, and each row's are in order."""

    nodes: sparse.csr_array  # (names, nodes): each name's context
    groups: sparse.csr_array  # (records or names, nodes): nodes that one group holds are joined
    own_groups: sparse.csr_array  # (names, groups): where the edges of a name's own graph come from

    def base(self, wanted: NDArray[np.bool_], strength: float) -> sparse.csr_array:
        """The base graph among the `wanted` nodes.

        Two are joined if they are together in some group, and in `strength` of the commoner one's groups.
        """
        groups = where(self.groups, wanted[self.groups.indices])
        together = (groups.T @ groups).tocsr()
        sizes = together.diagonal()
        rows = np.repeat(sizes, np.diff(together.indptr))
        graph = where(together, together.data >= strength * np.maximum(rows, sizes[together.indices]))
        graph.sort_indices()
        return graph


def context_graphs(profiles: Profiles, field: str, unit: Unit = "auto") -> ContextGraphs:
    """Coauthors are joined by a record, tokens by a text that has both, and other values by a name."""
    whole = by_value(field, unit)
    return profiles.once(("context graphs", field, whole), lambda: _build(profiles, field, whole))


def _build(profiles: Profiles, field: str, whole: bool) -> ContextGraphs:
    nodes = items(profiles, field, "values" if whole else "tokens")
    own_groups, most = profiles.on_records, MAX_GROUP
    if whole and field == COAUTHORS:
        small = np.diff(profiles.authorship_starts) <= MAX_COAUTHORS
        groups, most = where(own_groups, small[own_groups.indices]).T.tocsr(), MAX_COAUTHORS
    elif whole:  # one record has one value, so a name's own records join none
        groups, own_groups = nodes, sparse.csr_array((len(profiles), len(profiles)), dtype=np.float32)
    elif field in (COAUTHORS, AFFILIATIONS):
        raise InputError(f"a context graph of {field} is made of whole values; set unit=values")
    else:
        groups = without_stop_words(count_tokens(record.fields.get(field, "") for record in profiles.records))
    rarest_first = np.argsort(np.bincount(nodes.indices, minlength=nodes.shape[1]), kind="stable")
    nodes, groups = (matrix.sign()[:, rarest_first].sorted_indices() for matrix in (nodes, groups))
    places = ranges(np.zeros(groups.shape[0], np.int64), np.diff(groups.indptr))
    return ContextGraphs(nodes, where(groups, places < most), own_groups)

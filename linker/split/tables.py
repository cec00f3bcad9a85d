"""The tables of entities and links, and the run's summary."""

import numpy as np
import pyarrow as pa

from indexer.store.arrays import starts_of
from linker.blocking import distinct, unpack
from linker.methods.contexts import name_mentions
from linker.review.decisions import MERGE
from linker.split.run import Run

_SHOWN = (
    "coauthors_shared",
    "distqc",
    "text_cosine",
    "venue_cosine",
    "years_apart",
    "affiliation_cosine",
    "same_orcid",
    "same_author_id",
    "pages_shared",
    "hosts_cosine",
    "windows_cosine",
    "own_pages",
    "titles_in_place",
)


def entities_table(run: Run) -> pa.Table:
    pools, names = run.pools, pa.array(run.pools.names, pa.string())
    sources, files = np.unique([record.source for record in pools.given.records], return_inverse=True)
    owners, own_files = unpack(
        distinct(
            pools.given.authorship_names << 32 | np.repeat(files, np.diff(pools.given.authorship_starts))
        )
    )
    table = pa.table(
        {
            "name": names,
            "entity": run.entity_numbers,
            "canonical": names.take(run.canonical),
            "records": pools.given.record_counts,
            "people": np.bincount(distinct(pools.given.authorship_names << 32 | run.people.person) >> 32),
            "sources": pa.ListArray.from_arrays(
                starts_of(np.bincount(owners), np.int32), pa.array(sources.tolist()).take(own_files)
            ),
        }
    )
    return table.take(np.lexsort((run.canonical != np.arange(len(names)), run.entity_numbers)))


def links_table(run: Run) -> pa.Table:
    """Merges first, then doubts in the order of the queue, then the rest. Each `weight_` is in log-odds."""
    resolution, queue, names = run.resolution, run.queue, pa.array(run.pools.names, pa.string())
    decisions = pa.array(queue.decisions, pa.string())
    numbers = {f"weight_{part.lower().replace(' ', '_')}": weights for part, weights in run.parts.items()}
    numbers |= {
        name: run.column(name) for name in (*run.model.kind.shown, *_SHOWN) if name in run.scored.evidence
    }
    table = pa.table(
        {
            "name_a": names.take(resolution.ones),
            "name_b": names.take(resolution.others),
            "probability": resolution.probability.round(4),
            "decision": decisions,
            "suggested": decisions,
            "queued": queue.queued,
            "reason": pa.array(queue.reasons, pa.string()),
            **{name: pa.array(values.round(3) + 0, from_pandas=True) for name, values in numbers.items()},
        }
    )
    ranks = (
        -resolution.probability,
        -queue.usefulness * queue.queued,
        np.unique(queue.decisions.astype("U1"), return_inverse=True)[1],
    )
    return table.take(np.lexsort(ranks))


def summary(run: Run, unused_decisions: int) -> dict[str, int]:
    pools = run.pools
    figures = {
        "records": len(pools.profiles.records),
        "names": len(pools.names),
        "corporate_authors": sum(len(record.corporate) for record in pools.profiles.records),
        "entities": int(run.entity_numbers.max()),
        "people": len(run.people.people),
        "merges": int(np.count_nonzero(run.queue.decisions == MERGE)),
        "to_review": int(run.queue.queued.sum()),
        "conflicts": len(run.people.conflicts),
        "changes": len(run.people.changes),
        "decisions": len(run.decisions) - unused_decisions,
        "unused_decisions": unused_decisions,
    }
    if run.web is not None:
        figures["mentioned"] = int(
            np.count_nonzero(name_mentions(pools.profiles, run.web).counts[pools.pools])
        )
    return figures

"""What the review page shows of a run."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from indexer.engine import SearchEngine
from linker.blocking import Ints
from linker.methods.contexts import name_mentions
from linker.profiles import COAUTHORS, Profiles
from linker.review import content
from linker.review.decisions import SEPARATE
from linker.split.model import PRIOR
from linker.split.run import Run
from linker.split.wording import in_words

_NEAR_MISS = 0.1  # pairs left apart are shown from this probability up
_MOST_LINKS = 30_000
_COAUTHORS_SHOWN = 8
_FIGURES = {
    "records": "Records",
    "names": "Names",
    "entities": "Entities",
    "people": "People",
    "to_review": "To review",
    "mentioned": "Names in the crawl",
}


def report_content(run: Run, summary: Mapping[str, int]) -> content.Content:
    pools, people = run.pools, run.people
    records, starts = pools.given.records, pools.given.authorship_starts
    files = ", ".join(
        dict.fromkeys(Path(source).name for source in dict.fromkeys(one.source for one in records) if source)
    )
    links, notes = _worth_showing(run), []
    if summary["conflicts"]:
        notes.append(f"conflicts.csv lists where ORCIDs and names disagree: {summary['conflicts']:,} in all.")
    if len(links) > _MOST_LINKS:
        notes.append(
            f"This page shows {_MOST_LINKS:,} pairs, the doubtful ones first. links.csv has them all."
        )
    return content.Content(
        f"Linked names of {files}" if files else "Linked names",
        {label: summary[figure] for figure, label in _FIGURES.items() if figure in summary},
        content.Names(pools.names, run.entity_numbers.astype(str), run.canonical),
        _pairs(run, links[:_MOST_LINKS]),
        records,
        content.Authorships(
            np.repeat(np.arange(len(records)), np.diff(starts)),
            pools.given.authorship_names,
            people.person,
            people.people["person"].to_pylist(),
            people.people["preferred_name"].to_pylist(),
        ),
        run.decisions,
        notes,
    )


def _worth_showing(run: Run) -> Ints:
    """Links that are merged, in doubt or narrowly left apart. The queue comes first, and pooled spellings last."""
    resolution, queue = run.resolution, run.queue
    links = np.flatnonzero(
        (queue.decisions != SEPARATE) | (resolution.probability >= _NEAR_MISS) | (queue.reasons != "")
    )
    return links[np.lexsort((-queue.usefulness[links], resolution.scored[links] < 0, ~queue.queued[links]))]


def _pairs(run: Run, links: Ints) -> content.Pairs:
    resolution, queue, profiles, kind = run.resolution, run.queue, run.pools.profiles, run.model.kind
    ours, theirs = run.pools.pools[resolution.ones[links]], run.pools.pools[resolution.others[links]]
    columns = list(run.scored.evidence)
    values = np.column_stack([run.column(name)[links] for name in columns]).tolist()
    rows = [
        {name: value for name, value in zip(columns, row, strict=True) if value == value} for row in values
    ]
    differences = [
        kind.describe(profiles.names[one], profiles.names[other])
        for one, other in zip(ours, theirs, strict=True)
    ]
    parts = [
        content.Part(
            part, np.nan_to_num(weights[links]), [in_words(part, row) if row else "" for row in rows]
        )
        for part, weights in run.parts.items()
        if part != PRIOR
    ]
    return content.Pairs(
        resolution.ones[links],
        resolution.others[links],
        resolution.probability[links],
        queue.decisions[links],
        queue.usefulness[links],
        queue.reasons[links],
        differences,
        np.nan_to_num(run.parts[PRIOR][links]) if run.parts else 0.0,
        parts,
        shared_coauthors(profiles, ours, theirs),
        {} if run.web is None else snippets(profiles, ours, theirs, run.web),
        queued=queue.queued[links],
    )


def shared_coauthors(profiles: Profiles, ours: Ints, theirs: Ints) -> dict[int, list[str]]:
    """By pair, the most frequent first."""
    coauthors = profiles.values(COAUTHORS).matrix
    pairs = np.flatnonzero(ours != theirs)
    both = coauthors[ours[pairs]].multiply(coauthors[theirs[pairs]]).tocoo()
    order = np.argsort(-both.data, kind="stable")
    found = defaultdict(list)
    for pair, name in zip(pairs[both.row[order]].tolist(), both.col[order].tolist(), strict=True):
        found[pair].append(profiles.names[name])
    return {pair: names[:_COAUTHORS_SHOWN] for pair, names in found.items()}


def snippets(
    profiles: Profiles, ours: Ints, theirs: Ints, web: SearchEngine
) -> dict[int, list[content.Snippet]]:
    """By pair, a mention of each name: on a page that has both, if there is one."""
    mentions = name_mentions(profiles, web)
    owners, chosen = [], []
    for pair in np.flatnonzero(
        (mentions.counts[ours] + mentions.counts[theirs] > 0) & (ours != theirs)
    ).tolist():
        spans = [slice(*mentions.starts[name : name + 2]) for name in (ours[pair], theirs[pair])]
        pages = [mentions.all.pages[span] for span in spans]
        both = np.intersect1d(pages[0], pages[1])[:1] if all(map(len, pages)) else pages[0][:0]
        for span, own in zip(spans, pages, strict=True):
            if len(own):
                owners.append(pair)
                page = both[0] if len(both) else own[0]
                chosen.append(
                    span.start + np.searchsorted(own, page, "right") - 1
                )  # the first may be the title
    taken = mentions.all.take(np.array(chosen, np.int64))
    found = defaultdict(list)
    for pair, page, window in zip(owners, taken.pages.tolist(), web.windows(taken), strict=True):
        found[pair].append(
            content.Snippet(web.url(page), web.title(page), "".join(window).replace("\n", " · "))
        )
    return found

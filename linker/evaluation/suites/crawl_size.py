"""Accuracy against the fraction of the crawl that is indexed (thesis §3.2.4.3)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape

import numpy as np
from xxhash import xxh3_64_intdigest

import indexer
from corpora.warc import write_warc
from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.evaluation.inputs import Inputs, digest_of
from linker.evaluation.suite import Task
from linker.evaluation.suites.split_names import listed_cases
from linker.profiles import Profiles

_METHODS = ("combined", "windows", "count", "hosts", "pages", "jaccard")


@dataclass(frozen=True)
class CrawlSize:
    """The cases of cases.jsonl, with each of these fractions of the crawl's pages indexed."""

    fractions: tuple[float, ...] = (0.05, 0.1, 0.25, 0.5, 1.0)

    def __post_init__(self) -> None:
        if not self.fractions or not all(0 < fraction <= 1 for fraction in self.fractions):
            raise InputError("each of the fractions must be above 0 and at most 1")

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        task = listed_cases(inputs)
        if task.web is None:
            raise InputError(f"{inputs.data} has no folder crawl/ to take fractions of; give --index")
        for fraction in sorted(set(self.fractions)):
            web = task.web if fraction == 1 else sampled(task.web, fraction, inputs)
            profiles = task.pairs.profiles
            fresh = Profiles(
                profiles.records, profiles.names
            )  # so that the last crawl's windows can be freed
            yield replace(
                task, name=f"{100 * fraction:g}% of the crawl", web=web, methods=_METHODS,
                pairs=replace(task.pairs, profiles=fresh),
                position=("fraction of the crawl indexed", fraction),
                note=f"{web.page_count:,} pages, drawn at random. Each fraction holds the smaller ones.",
            )  # fmt: skip


def sampled(web: SearchEngine, fraction: float, inputs: Inputs) -> SearchEngine:
    """A new snapshot of some of the pages, so that counts and ranking know nothing of the others."""
    lots = [xxh3_64_intdigest(web.url(page).encode(), inputs.seed) for page in range(web.page_count)]
    pages = np.sort(np.argsort(np.array(lots, np.uint64))[: max(1, round(fraction * web.page_count))])
    folder = inputs.scratch / f"sample-{digest_of(fraction, inputs.seed, sorted(inputs.checksums.values()))}"
    archive = write_warc(
        folder.with_suffix(".warc"), ((web.url(page), _markup(web, page)) for page in pages.tolist())
    )
    indexer.build_snapshot(archive, folder, jobs=inputs.workers.jobs, progress=inputs.progress)
    archive.unlink()
    return indexer.open_snapshot(folder)


def _markup(web: SearchEngine, page: int) -> str:
    title = web.title(page)
    return f"<title>{escape(title)}</title><p>" + escape(web.text(page).removeprefix(title)).replace(
        "\n", "<p>"
    )

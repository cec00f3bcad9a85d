"""Names whose pages people have sorted, for training and for benchmarks."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from corpora.pages import Page
from corpora.weps import find_topics
from linker.evaluation.cluster_metrics import ClusterScores, score_clusters
from linker.namesakes.clustering import Labels
from linker.namesakes.pages import Pages


@dataclass(frozen=True, eq=False)
class Labelled:
    pages: Pages
    people: list[list[int]]  # places among the pages; a page may be in several, or in none if discarded

    def score(self, labels: Labels) -> ClusterScores:
        return score_clusters(
            self.people, (np.flatnonzero(labels == one).tolist() for one in np.unique(labels))
        )

    @property
    def has_snippets(self) -> bool:
        return any(page.snippet for page in self.pages.pages)

    def metadata(self) -> "Labelled":
        """The same name with only what a search engine shows."""
        pages = (Page(page.url, page.title, page.snippet) for page in self.pages.pages)
        return Labelled(Pages(self.pages.name, pages), self.people)

    def take(self, kept: list[int]) -> "Labelled":
        places = {old: new for new, old in enumerate(kept)}
        people = [[places[page] for page in person if page in places] for person in self.people]
        return Labelled(self.pages.take(kept), [*filter(None, people)])


def read_labelled(folder: Path, bodies: bool = True) -> Iterator[Labelled]:
    """The names of a WePS folder. A page that only the answers list is unreadable."""
    for topic in find_topics(folder):
        (name, pages), gold = topic.read(bodies), topic.gold()
        pages |= {rank: Page("", unreadable=True) for ranks in gold for rank in ranks if rank not in pages}
        places = {rank: place for place, rank in enumerate(pages)}
        yield Labelled(Pages(name, pages.values()), [[places[rank] for rank in ranks] for ranks in gold])

"""The pipeline of plug-in stages, the two published systems that are presets of it, and two baselines."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from linker.namesakes.clustering import AverageLink, Clustering, Labels, SingleLink
from linker.namesakes.combination import Adjustment, Biography, Combination, Concatenate
from linker.namesakes.extraction import Body, Extraction, Metadata
from linker.namesakes.features import Entities, Feature, Tokens, need_features
from linker.namesakes.matrices import Square
from linker.namesakes.pages import Pages
from linker.namesakes.weighting import TfIdf, Weighting
from linker.registry import part


class Clusterer(Protocol):
    """It is given from two to `most_pages` readable pages; `linker.namesakes.batches` sees to that."""

    most_pages: ClassVar[int]

    def cluster(self, pages: Pages) -> Labels: ...


@dataclass(frozen=True)
class Pipeline:
    """Extraction, features, weighting, combination, facts and clustering, each chosen by spec."""

    most_pages: ClassVar[int] = 1000

    extraction: Extraction = part("extraction", Body())
    features: tuple[Feature, ...] = part("feature", (Tokens(),))
    weighting: Weighting = part("weighting", TfIdf())
    combination: Combination = part("combination", Concatenate())
    facts: Adjustment | None = part("adjustment", None)
    clustering: Clustering = part("clustering", SingleLink())

    def __post_init__(self) -> None:
        need_features(self.features)

    def cluster(self, pages: Pages) -> Labels:
        return self.clustering.group(self.similarities(pages), pages)

    def similarities(self, pages: Pages) -> Square:
        text = pages.once(self.extraction, lambda: self.extraction.extract(pages))

        def compare() -> Square:
            bags = [feature.count(text, pages) for feature in self.features]
            return self.combination.combine(bags, self.weighting)

        plain = pages.once((self.extraction, self.features, self.weighting, self.combination), compare)
        return self.facts.adjust(plain, text, pages) if self.facts else plain


@dataclass(frozen=True)
class Thesis(Pipeline):
    """Named entities of the whole page, TF-IDF and single link."""

    features: tuple[Feature, ...] = part("feature", (Entities(),))


@dataclass(frozen=True)
class Framework(Pipeline):
    """Guerreiro et al.'s best: stemmed words of the metadata, biographical facts and average link."""

    extraction: Extraction = part("extraction", Metadata(url=False))
    facts: Adjustment | None = part("adjustment", Biography())
    clustering: Clustering = part("clustering", AverageLink())


@dataclass(frozen=True)
class AllInOne:
    """A baseline: all pages are one person."""

    most_pages: ClassVar[int] = 1 << 62

    def cluster(self, pages: Pages) -> Labels:
        return np.zeros(len(pages), np.int64)


@dataclass(frozen=True)
class OneInOne:
    """A baseline: each page is another person."""

    most_pages: ClassVar[int] = 1 << 62

    def cluster(self, pages: Pages) -> Labels:
        return np.arange(len(pages))

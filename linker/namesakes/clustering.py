"""The last stage: agglomerative clustering, until no two clusters are as similar as a threshold.

The single and average links' default thresholds did best for TF-IDF on WePS-1.
"""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from linker.methods.checks import check_range
from linker.namesakes.combination import Maximum
from linker.namesakes.features import Entities, Feature, need_features
from linker.namesakes.matrices import Square
from linker.namesakes.pages import Pages
from linker.namesakes.weighting import TfIdf
from linker.registry import part

Labels = NDArray[np.int64]  # a number for each page, the same for the pages of one person


class Clustering(Protocol):
    def group(self, similarities: Square, pages: Pages) -> Labels: ...


def merge_tree(similarities: Square, link: str) -> NDArray[np.float64]:
    """SciPy's linkage matrix, with 1 − similarity as the distance."""
    distances = np.maximum(1 - squareform(similarities, checks=False).astype(np.float64), 0)
    return np.asarray(hierarchy.linkage(distances, link))


def cut(tree: NDArray[np.float64], threshold: float) -> Labels:
    return np.asarray(hierarchy.fcluster(tree, 1 - threshold, "distance"), np.int64)


@dataclass(frozen=True)
class _Agglomerative:
    link: ClassVar[str]
    threshold: float = 0.1

    def __post_init__(self) -> None:
        check_range(self, "threshold", 0, 1)

    def group(self, similarities: Square, pages: Pages) -> Labels:
        return cut(merge_tree(similarities, self.link), self.threshold)


@dataclass(frozen=True)
class SingleLink(_Agglomerative):
    """Two clusters are as similar as their closest pages."""

    link = "single"


@dataclass(frozen=True)
class CompleteLink(_Agglomerative):
    """Two clusters are as similar as their farthest pages."""

    link = "complete"
    threshold: float = 0.001


@dataclass(frozen=True)
class AverageLink(_Agglomerative):
    """Two clusters are as similar as their pages are on average."""

    link = "average"
    threshold: float = 0.01


@dataclass(frozen=True)
class TwoStage(_Agglomerative):
    """Single link on `strong` evidence first; then average link among the clusters that it made."""

    link = "average"
    threshold: float = 0.01
    strong: tuple[Feature, ...] = part("feature", (Entities(unit="phrase"),))
    strong_threshold: float = 0.2

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range(self, "strong_threshold", 0, 1)
        need_features(self.strong)

    def group(self, similarities: Square, pages: Pages) -> Labels:
        bags = [feature.count(pages.content, pages) for feature in self.strong]
        cores = SingleLink(self.strong_threshold).group(Maximum().combine(bags, TfIdf()), pages)
        return super().group(np.where(cores == cores[:, None], 1, np.minimum(similarities, 1 - 1e-6)), pages)

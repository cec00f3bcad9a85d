"""The default clusterer."""

from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

from linker.namesakes.clustering import AverageLink, Clustering, Labels
from linker.namesakes.model import DEFAULT_MODEL, Model
from linker.namesakes.pages import Pages
from linker.registry import part

# A batch of like pages passes for one famous person. On 15 WePS-2 names pooled as one, this threshold raised
# B-cubed precision from .55 to .74, and F from .48 to .52.
_AMONG_LIKE_PAGES = 0.7


@dataclass(frozen=True)
class Learned:
    """A trained model of whether two pages are about one person, with average link at its own threshold.

    `model` is a file from `namelink train --shipped namesakes`.
    """

    most_pages: ClassVar[int] = 300  # it was trained on names of about half as many

    model: str | None = None
    clustering: Clustering | None = part("clustering", None)
    fitted: Model = field(default=None, repr=False, compare=False)  # type: ignore[assignment]

    def __post_init__(self) -> None:
        if self.fitted is None:
            object.__setattr__(self, "fitted", Model.load(self.model) if self.model else _default())

    def cluster(self, pages: Pages) -> Labels:
        threshold = max(self.fitted.judge(pages).threshold, _AMONG_LIKE_PAGES * pages.picked_as_alike)
        clustering = self.clustering or AverageLink(threshold)
        return clustering.group(self.fitted.probabilities(pages), pages)


@cache
def _default() -> Model:
    return Model.load(DEFAULT_MODEL)

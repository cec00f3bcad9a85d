"""Adaptive querying as a method for short forms."""

from dataclasses import dataclass
from typing import Self

from indexer.engine import SearchEngine
from linker.adaptive.escalation import Escalation
from linker.adaptive.ranking import Ranking
from linker.registry import part
from linker.short_forms.forms import Asked, Expander
from linker.short_forms.searched import Hosts, Pages


@dataclass(frozen=True)
class Adaptive(Escalation):
    """The `weak` method, then the `strong` one for the short forms that a heuristic doubts."""

    weak: Expander = part("expander", Hosts())
    strong: Expander = part("expander", Pages())

    def rank(self, asked: Asked, web: SearchEngine | None) -> Ranking:
        return self.run(asked, web).ranking

    def fit(self, asked: Asked, web: SearchEngine | None) -> Self:
        return self.fitted(asked, web)

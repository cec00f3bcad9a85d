"""The thesis's web methods for short forms (§3.3.1): each form is searched alone, as it is written."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from indexer.engine import Operator, SearchEngine
from linker.adaptive.ranking import Ranking
from linker.methods.base import Pairs
from linker.methods.checks import needed
from linker.methods.documents import Document, Results
from linker.methods.overlap import HostOverlap, UrlOverlap, count_results
from linker.methods.pages import PageSimilarity
from linker.methods.reading import Reader
from linker.methods.searching import SearchMethod
from linker.methods.tokens import NoToken, TokenChoice
from linker.nearest import nearest
from linker.registry import part
from linker.short_forms.forms import Asked
from linker.short_forms.shortlist import EXHAUSTIVE, SHORTLIST, SHORTS_AT_ONCE, every_pair
from linker.vectors import Rows, unit_rows

_PAGE_LENGTH = 100.0  # about that of a short page, so that smoothed similarities see ordinary counts


@dataclass(frozen=True)
class _Searched(SearchMethod):
    token: TokenChoice = field(default=NoToken(), repr=False)
    operator: Operator = field(default="and", repr=False)
    as_written: bool = field(default=True, repr=False)

    def rank(self, asked: Asked, web: SearchEngine | None) -> Ranking:
        web, forms, parts = needed(web), asked.forms, []
        offered = self._results(asked, forms.names[1], web)
        known = np.flatnonzero(np.diff(offered.indptr))  # a long form with no page has no evidence
        exhaustive = len(known) <= EXHAUSTIVE
        for batch in asked.batches(SHORTS_AT_ONCE * (1 if exhaustive else 5), "Comparing results"):
            results = self._results(asked, forms.names[0][batch], web)
            if exhaustive:
                rows, places = every_pair(np.flatnonzero(np.diff(results.indptr)), len(known))
                longs = known[places]
            else:
                rows, longs, _ = nearest(results, offered, SHORTLIST)
            scores = self.score(asked.pairs_of(batch[rows], longs), web)
            parts.append(forms.best(Ranking.of(batch[rows], longs, scores)))
        return Ranking.joined(parts)

    def _results(self, asked: Asked, names: Rows, web: SearchEngine) -> sparse.csr_array:
        """A row for each name, with the pages and the hosts of its top results."""
        searches = self.search(Pairs(asked.forms.profiles, names, names), web)
        pages, hosts = searches.found.pages[searches.ours], searches.found.hosts[searches.ours]
        results = np.hstack([pages, np.where(hosts >= 0, hosts + web.page_count, -1)])
        return unit_rows(count_results(results, 2 * web.page_count).sign())


@dataclass(frozen=True)
class Hosts(_Searched, HostOverlap):
    """Jaccard overlap of the hosts in each form's top `k` results. With `ihf`, small hosts weigh more."""


@dataclass(frozen=True)
class Urls(_Searched, UrlOverlap):
    """Jaccard overlap of the URLs in each form's top `k` results."""


@dataclass(frozen=True)
class BalancedPages(Document):
    """The top k pages joined, each scaled to one tf-idf length so that a long one cannot drown the rest."""

    def make(self, results: Results, reader: Reader) -> sparse.csr_array:
        pages = results.pages
        distinct = np.unique(pages[pages >= 0])
        has = count_results(np.where(pages >= 0, np.searchsorted(distinct, pages), -1), len(distinct))
        bags = reader.pages(distinct)
        lengths = np.sqrt(reader.tf_idf(bags).power(2).sum(axis=1))
        return (has @ sparse.diags_array(_PAGE_LENGTH / np.maximum(lengths, 1e-9)) @ bags).tocsr()


@dataclass(frozen=True)
class Pages(_Searched, PageSimilarity):
    """The tf-idf cosine of each form's top `k` pages, joined; or another `document` and `similarity`."""

    document: Document = part("document", BalancedPages())

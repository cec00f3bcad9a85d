"""Personal pages, and pages that say outright that two names are one."""

import numpy as np
from scipy import sparse

from indexer.engine import Mentions, SearchEngine
from indexer.workers import Workers
from linker.blocking import Ints, distinct, incidence, with_a_word_in_common
from linker.methods.contexts import name_mentions
from linker.methods.sharing import once_for
from linker.profiles import Profiles

_LONGEST_TITLE = 150  # characters
_CUES = [
    *["a.k.a", "aka", "alias", "formerly", "née", "previously", "known as", "cited as", "credited as"],
    *[
        f"{verb} {word}"
        for verb in ("publish", "publishes", "published", "appeared")
        for word in ("as", "under")
    ],
    *["the name", "former name", "maiden name", "birth name", "also spelled", "also spelt", "also written"],
]
_AFTER_CUE = 6  # characters between a cue and the name that it brings in
_BEFORE_CUE = 30


def own_pages(profiles: Profiles, web: SearchEngine) -> sparse.csr_array:
    """(names, pages): the name is the first in the page's title, or opens the text below it."""

    def find() -> sparse.csr_array:
        found = name_mentions(profiles, web).all
        found = found.take(found.starts < _LONGEST_TITLE)
        order = np.lexsort((found.starts, found.pages))
        firsts = found.take(order[np.diff(found.pages[order], prepend=-1) > 0])
        titles = np.array([len(web.title(page)) for page in firsts.pages.tolist()], np.int64)
        firsts = firsts.take(firsts.starts <= titles + 1)
        return incidence(firsts.names, firsts.pages, (len(profiles), web.page_count))

    return once_for(profiles, web, "own pages", find)


def called_also(profiles: Profiles, web: SearchEngine, workers: Workers) -> Ints:
    """Pairs with a word in common, where a cue such as "formerly" brings in one of them.

    The other stands just before the cue, or else the page is its own.
    """

    def find() -> Ints:
        named = name_mentions(profiles, web).all
        named = named.take(np.lexsort((named.starts, named.pages)))
        cues = web.mentions(_CUES, as_written=True, workers=workers)
        starts, cue_ends = named.pages << 32 | named.starts, cues.pages << 32 | cues.ends
        after = np.searchsorted(starts, cue_ends)
        heeded = np.append(starts, 1 << 62)[after] - cue_ends <= _AFTER_CUE
        cues, after = cues.take(heeded), after[heeded]
        numbers = np.arange(len(after))
        near = np.array(
            [
                _leads_up_to(web, named, at - 1, page, start)
                for at, page, start in zip(after, cues.pages, cues.starts, strict=True)
            ],
            np.bool_,
        )
        owners, owned = own_pages(profiles, web)[:, cues.pages[~near]].nonzero()
        subjects = (
            np.append(named.names[after - 1][near], owners),
            np.append(numbers[near], numbers[~near][owned]),
        )
        return distinct(with_a_word_in_common(profiles, (named.names[after], numbers), subjects))

    return once_for(profiles, web, "called also", find)


def _leads_up_to(web: SearchEngine, named: Mentions, at: int, page: int, cue: int) -> bool:
    """Whether this mention stands just before the cue, in one sentence with it."""
    close = at >= 0 and named.pages[at] == page and cue - named.ends[at] <= _BEFORE_CUE
    return bool(close) and not set(web.text(page)[named.ends[at] : cue]) & set(".;\n")


def on_an_own_page(profiles: Profiles, web: SearchEngine) -> Ints:
    """Pairs with a word in common, of which one's own page mentions the other."""
    named = name_mentions(profiles, web).all
    owners = own_pages(profiles, web).nonzero()
    named = named.take(np.isin(named.pages, owners[1]))
    return with_a_word_in_common(profiles, (named.names, named.pages), owners)

"""Labelled namesakes from a crawl that has no labels: authors with unique surnames, given one name.

Search results come from all over the web, but a crawl often covers one field, where strangers share their
subject, their sites and their lists of papers.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from corpora.pages import Page
from indexer.engine import SearchEngine
from linker.namesakes.crawl import pages_naming
from linker.namesakes.labelled import Labelled
from linker.namesakes.mixtures import renamed
from linker.namesakes.pages import Pages
from linker.namesakes.text import name_words

_BEARERS = 1, 2, 3, 1, 4, 8
_FEWEST_PAGES, _MOST_PAGES = 3, 60  # of one author


def pseudonyms(authors: Iterable[str], web: SearchEngine, count: int, seed: int) -> Iterator[Labelled]:
    """No author is in two of them. A page that names two of a pseudonym's authors goes to the first."""
    words = {author: name_words(author) for author in sorted(set(authors))}
    surnames = Counter(own[-1] for own in words.values() if own)
    unique = [
        author
        for author, own in words.items()
        if len(own) == 2 and len(own[0]) > 1 and surnames[own[-1]] == 1 and author.isascii()
    ]
    pages = web.search_many(unique, [""] * len(unique), k=0).counts
    rng = np.random.default_rng(seed)
    order = np.argsort(rng.exponential(size=len(unique)) / np.maximum(pages, 1))  # drawn by their page counts
    waiting = [unique[author] for author in order[::-1] if pages[author] >= _FEWEST_PAGES]
    for number in range(count):
        if len(waiting) < (bearers := _BEARERS[number % len(_BEARERS)]):
            return
        chosen, people = [waiting.pop() for _ in range(bearers)], []
        found: dict[str, Page] = {}
        for author in chosen:
            own = [page for page in pages_naming(author, web).pages if page.url not in found]
            own = [own[place] for place in rng.permutation(len(own))[:_MOST_PAGES]]
            people.append(list(range(len(found), len(found) + len(own))))
            found |= {page.url: renamed(page, author, chosen[0]) for page in own}
        if len(found) > 1:
            yield Labelled(Pages(chosen[0], found.values(), web), [*filter(None, people)])

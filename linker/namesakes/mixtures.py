"""More names to learn from, made by giving the people of several names one name.

Pages found for different names are certainly about different people, however alike their sites make them.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from corpora.pages import Page
from linker.namesakes.labelled import Labelled
from linker.namesakes.pages import Pages
from linker.namesakes.text import name_words

_PAGES = 100
_SOURCES = 2, 4, 12  # names in a mixture: from two well-known people to dozens of obscure ones


def mixtures(names: Sequence[Labelled], count: int, seed: int) -> Iterator[Labelled]:
    rng = np.random.default_rng(seed)
    for number in range(count):
        sources = [names[one] for one in rng.permutation(len(names))[: _SOURCES[number % len(_SOURCES)]]]
        yield mixed(sources, _PAGES // len(sources), rng)


def mixed(sources: Sequence[Labelled], pages_each: int, rng: np.random.Generator) -> Labelled:
    """Whole people of each source, as many as fit, under the first one's name."""
    name, pages, people = sources[0].pages.name, [], []  # type: str, list[Page], list[list[int]]
    for source in sources:
        times = np.bincount(
            [page for person in source.people for page in person], minlength=len(source.pages)
        )
        offered = [[page for page in person if times[page] == 1] for person in source.people]
        offered.append(rng.permutation(np.flatnonzero(times == 0))[:1].tolist())  # often a directory's page
        room = pages_each
        for person in rng.permutation(len(offered)):
            if chosen := rng.permutation(offered[person])[:room].tolist():
                people.append(list(range(len(pages), len(pages) + len(chosen))))
                pages += [renamed(source.pages.pages[page], source.pages.name, name) for page in chosen]
                room -= len(chosen)
    return Labelled(Pages(name, pages), people)


def renamed(page: Page, old: str, new: str) -> Page:
    olds, news = name_words(old), name_words(new)
    if olds == news or not olds or not news:
        return page
    pattern = re.compile(rf"\b(?:({olds[0]})|{olds[-1]})\b", re.IGNORECASE)
    url, title, snippet, text = (
        pattern.sub(lambda found: news[0 if found[1] else -1].title(), field) for field in page[:4]
    )
    return page._replace(url=url, title=title, snippet=snippet, text=text)

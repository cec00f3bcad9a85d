"""What the crawl says of an authorship, on the pages that cite its record by title."""

from collections import Counter, defaultdict

import numpy as np

from indexer.analysis import tokens
from indexer.engine import SearchEngine
from linker.blocking import Ints, numbered
from linker.names.parse import Name
from linker.names.rarity import parsed
from linker.people.authorships import Authorships
from linker.people.matrices import Matrix
from linker.profiles import one_hot

_PAGES = 4  # read for each title
_LEAST_WORDS = 3  # a shorter title is found everywhere


def sightings(authorships: Authorships, members: Ints, web: SearchEngine) -> dict[str, Matrix]:
    """Two matrices with a row for each member.

    "spelled out" has the given name that pages put beside the title, for an author known by initials.
    "own pages" has the hosts where such a page is headed by the author's surname.
    """
    profiles, names = authorships.profiles, parsed(authorships.profiles)
    records, places = np.unique(authorships.records[members], return_inverse=True)
    titles = [
        " ".join(tokens(profiles.records[record].fields.get("title", ""))) for record in records.tolist()
    ]
    asked = np.array(
        [row for row, title in enumerate(titles) if title.count(" ") + 1 >= _LEAST_WORDS], np.int64
    )
    phrases = [titles[row] for row in asked]
    pages = np.full((len(records), _PAGES), -1)
    pages[asked] = web.search_many(
        phrases, [max(phrase.split(), key=len) for phrase in phrases], k=_PAGES
    ).pages
    cited = defaultdict(list)
    for row, column in np.argwhere(pages[places] >= 0).tolist():
        cited[int(pages[places[row], column])].append(row)
    givens: dict[int, Counter[str]] = defaultdict(Counter)
    homes = np.full(len(members), -1)
    for page, rows in sorted(cited.items()):
        heading, text = tokens(web.title(page)), ""
        for row in rows:
            name = names[authorships.names[members[row]]]
            if name.words and name.words[-1] in heading:
                homes[row] = web.page_hosts[page]
            if name.abbreviated and name.given:
                text = text or " ".join(tokens(web.text(page)))
                team = len(profiles.records[records[places[row]]].authorships)
                givens[row].update(_given_names(name, text, titles[places[row]], team))
    chosen = {
        row: top[0][0]
        for row, votes in givens.items()
        if (top := votes.most_common(2)) and (len(top) < 2 or top[0][1] > top[1][1])
    }
    spelled = np.full(len(members), -1)
    spelled[list(chosen)] = numbered(chosen.values())
    return {"spelled out": one_hot(spelled), "own pages": one_hot(homes)}


def _given_names(name: Name, text: str, title: str, team: int) -> set[str]:
    """The words near the title that could be what the name's first initial stands for."""
    start, reach = text.find(title), 40 + 20 * team
    if start < 0:
        return set()
    end = start + len(title)
    found = set()
    for words in text[max(0, start - reach) : start].split()[1:], text[end : end + reach].split():
        for place, word in enumerate(words):
            if word == name.words[-1]:
                steps = (step for step in (len(name.words) - 1, 1, 2) if step <= place)
                fitting = (words[place - step] for step in steps if words[place - step][0] == name.words[0])
                found.add(next(fitting, ""))
    return {word for word in found if len(word) > 1}

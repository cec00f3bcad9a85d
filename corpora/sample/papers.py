"""The sample's papers, with who really wrote each."""

import random
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from corpora.sample.cast import AMBIGUOUS, GROUPS, NAMESAKE, OUTSIDE_PAPERS, Group, Person

FIRST_YEAR, LAST_YEAR = 2008, 2023
_PATTERNS = ("{0} with {1}", "{1} for {0}", "On {0} and {1}")


class Author(NamedTuple):
    name: str  # as the paper has it
    person: Person | None = None  # None for someone outside the groups
    group: Group | None = None


class Paper(NamedTuple):
    id: str
    title: str
    authors: tuple[Author, ...]
    venue: str
    year: int
    group: Group | None


def make_papers() -> list[Paper]:
    """By year. The same on every run."""
    chance = random.Random(7)
    papers = [paper for group in GROUPS for paper in _group_papers(group, chance)]
    visitors = [
        Author(one.elsewhere, one, group) for group in GROUPS for one in group.members if one.elsewhere
    ]
    for visitor, (title, venue, coauthor) in zip([*visitors, Author(AMBIGUOUS)], OUTSIDE_PAPERS, strict=True):
        papers.append(
            Paper("", title, (visitor, Author(coauthor)), venue, chance.randint(2018, LAST_YEAR), None)
        )
    papers.sort(key=lambda paper: paper.year)
    return [paper._replace(id=f"p{number:03}") for number, paper in enumerate(papers, 1)]


def _group_papers(group: Group, chance: random.Random) -> Iterator[Paper]:
    titles = [
        pattern.format(*pair) for pair in product(group.subjects, group.methods) for pattern in _PATTERNS
    ]
    chance.shuffle(titles)
    leaders = [
        Author(other.members[0].name, other.members[0], other) for other in GROUPS if other is not group
    ]
    for place, person in enumerate(group.members):
        others = [Author(one.name, one, group) for one in group.members if one is not person]
        for name, count in {person.name: person.papers, **person.aliases}.items():
            for _ in range(count):
                # People mostly write with the group's leader and the colleagues listed beside them.
                coauthors = [others[0], others[place % len(others)], chance.choice(others)]
                coauthors = coauthors[: chance.randint(2, 3)]
                if not place and name == person.name and chance.random() < 0.3:
                    guest = chance.choice(leaders)
                    # A guest would be a coauthor of two namesakes, which is good evidence that they are one.
                    coauthors += [guest] * all(one.name != NAMESAKE for one in coauthors)
                authors = (Author(name, person, group), *{one.name: one for one in coauthors}.values())
                title, year = titles.pop(), chance.randint(FIRST_YEAR + place, LAST_YEAR)
                yield Paper(
                    "", title[0].upper() + title[1:], authors, chance.choice(group.venues), year, group
                )


def person_id(author: Author) -> str:
    if author.person is None or author.group is None:
        return author.name
    return f"{author.person.name} ({author.group.host.removesuffix('.example')})"


def orcid_of(person: Person, group: Group) -> str:
    """From a range that ORCID has given to nobody, with a true check digit."""
    digits = f"00000000{GROUPS.index(group) + 1:04}{group.members.index(person) + 1:03}"
    total = 0
    for digit in digits:
        total = (total + int(digit)) * 2
    digits += "0123456789X"[(12 - total % 11) % 11]
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))


def as_json(paper: Paper) -> dict[str, Any]:
    """As in real data, affiliations and ORCIDs are on the later papers only."""
    authors = []
    for name, person, group in paper.authors:
        author = {"name": name}
        if person and group and paper.group:
            if person.has_orcid and paper.year >= 2019:
                author["orcid"] = orcid_of(person, group)
            if paper.year >= 2015:
                author["affiliation"] = group.institution
        authors.append(author)
    return {
        "id": paper.id,
        "title": paper.title,
        "authors": authors,
        "venue": paper.venue,
        "year": paper.year,
    }

"""The sample's web pages: groups, people, news, programmes and glossaries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from corpora.sample.cast import ACRONYMS, GROUPS, Group, Person
from corpora.sample.papers import Paper
from corpora.warc import Visit

NOTICE = "A made-up page from the namelink sample."


def make_pages(papers: Sequence[Paper]) -> Iterator[Visit]:
    for group in GROUPS:
        yield from _group_pages(group)
        for person in group.members:
            own = [paper for paper in papers if any(one.person is person for one in paper.authors)]
            yield from _person_pages(person, group, own)
    yield from _programmes(papers)


def _page(url: str, title: str, *blocks: str) -> Visit:
    body = "\n".join([f"<h1>{escape(title)}</h1>", *blocks, f"<footer>{NOTICE}</footer>"])
    return Visit(f"https://{url}", f"<!doctype html>\n<title>{escape(title)}</title>\n{body}\n")


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _list(items: Iterable[str]) -> str:
    return "<ul>\n" + "".join(f"<li>{item}</li>\n" for item in items) + "</ul>"


def _link(url: str, text: str) -> str:
    return f'<a href="https://{url}">{escape(text)}</a>'


def _slug(text: str) -> str:
    return "-".join("".join(filter(str.isascii, filter(str.isalnum, word))) for word in text.lower().split())


def _home(person: Person, group: Group) -> str:
    return f"{group.host}/people/{_slug(person.name)}/"


def _citation(paper: Paper, in_full: bool = False) -> str:
    """With `in_full`, each author under the name that their own page has."""
    names = [one.person.name if in_full and one.person else one.name for one in paper.authors]
    return escape(f"{'; '.join(names)}. {paper.title}. {paper.venue}, {paper.year}.")


def _group_pages(group: Group) -> Iterator[Visit]:
    yield _page(
        f"{group.host}/",
        f"{group.name}, {group.institution}",
        _paragraph(f"We study {', '.join(group.subjects)}. The group is led by {group.members[0].name}."),
        _list(_link(_home(person, group), person.name) for person in group.members),
    )
    for short, long in ACRONYMS.items():
        if long in group.subjects + group.methods:
            text = f"Our work on {long} ({short}) began in the {group.name}. This is a guide to {short}."
            yield _page(f"{group.host}/glossary/{short.lower()}", f"What is {short}?", _paragraph(text))


def _person_pages(person: Person, group: Group, papers: Sequence[Paper]) -> Iterator[Visit]:
    place = group.members.index(person)
    subject, method = group.subjects[place % len(group.subjects)], group.methods[place % len(group.methods)]
    colleague = group.members[place - 1].name
    home = _link(_home(person, group), "Home page")
    about = f"{person.name} works on {subject} and {method} in the {group.name} at {group.institution}."
    if person.elsewhere:
        about += f" Also published as {person.elsewhere}."
    yield _page(_home(person, group), person.name, _paragraph(about), _link(f"{group.host}/", group.name))
    chosen = [paper for paper in papers if paper.authors[0].person is person]
    yield _page(
        f"{_home(person, group)}papers", f"Papers by {person.name}", _list(map(_citation, chosen)), home
    )
    yield _page(
        f"news.{group.host}/{_slug(person.name)}-talk",
        f"Seminar on {subject}",
        _paragraph(
            f"{person.name} of {group.institution} will speak on {subject}, joint work with {colleague}."
        ),
        _paragraph(f"The talk shows what {method} can add to research on {group.subjects[0]}."),
        home,
    )
    if person.elsewhere:
        yield _page(
            f"profiles.example/{_slug(person.elsewhere)}",
            person.elsewhere,
            _paragraph(f"{person.elsewhere} works on {subject} and {method} at {group.institution}."),
            _list(_citation(paper, in_full=True) for paper in chosen),
            home,
        )


def _programmes(papers: Sequence[Paper]) -> Iterator[Visit]:
    """A page for every four years of a venue."""
    volumes = defaultdict(list)
    for paper in papers:
        volumes[paper.venue, paper.year // 4 * 4].append(paper)
    for (venue, year), listed in volumes.items():
        citations = _list(_citation(paper, in_full=True) for paper in listed)
        yield _page(f"{_slug(venue)}.example/{year}", f"{venue}, {year} to {year + 3}", citations)

"""Made-up search results in the layouts of the two WePS campaigns, with their answers."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from corpora.pages import Page
from corpora.weps import write_clustering

_TRADES = {
    "guitarist": "album band tour concert songs acoustic record stage chords festival lyrics drummer",
    "surgeon": "hospital patients clinic transplant cardiac operation medicine nurses trauma ward recovery",
    "astronomer": "telescope galaxy orbit comet observatory stellar planets spectrum nebula eclipse quasar",
    "footballer": "league goal season striker match transfer penalty midfield stadium fixture captain",
    "painter": "canvas exhibition gallery portrait watercolor landscape studio pigment sketches museum",
    "senator": "election ballot campaign legislation voters committee budget district amendment debate",
    "chef": "restaurant menu recipes kitchen pastry sauce dinner cuisine tasting bistro seafood",
    "lawyer": "court appeal litigation clients verdict contract trial counsel patent jury statute",
    "sailor": "yacht regatta harbor voyage crew mast ocean catamaran knots rigging buoy",
    "farmer": "harvest cattle orchard wheat dairy acres tractor soil pasture barley irrigation",
}
_FILLER = "news page today information about contact home read more latest archive events share welcome local"
_GIVEN = "Alma Boris Clara Denis Edith Felix Greta Hugo Irene Jonas Karin Lionel"
_SYLLABLES = "bar den fol gar hol kin lor mar nor pel ros tan vel wick"
_PAGES = 40


def write_campaigns(folder: Path, seed: int) -> None:
    """weps1-generated has page files, and weps2-generated only titles, snippets and URLs."""
    rng = np.random.default_rng(seed)
    for number, given in enumerate(_GIVEN.split()):
        name = f"{given} {_coined(rng)}"
        pages, people = _results(name, int(rng.choice([1, 3, 6, 10])), rng)
        write_topic(folder / f"weps{1 + number % 2}-generated", name, pages, people, 1 + number % 2)


def write_topic(home: Path, name: str, pages: list[Page], people: list[list[int]], campaign: int) -> None:
    """`people` lists places among the pages. The first campaign counts ranks from 0 and swaps two fields."""
    first, key = campaign - 1, name.replace(" ", "_")
    root = ElementTree.Element("corpus", {"searchString": f'"{name}"'} if first else {"search_string": name})
    for rank, page in enumerate(pages, first):
        title, snippet = (page.title, page.snippet) if first else (page.snippet, page.title)
        doc = ElementTree.SubElement(root, "doc", rank=str(rank), title=title, url=page.url)
        ElementTree.SubElement(doc, "snippet").text = snippet
        if page.text and not first:
            html = f"<html><title>{page.title}</title><p>{'<p>'.join(page.text.splitlines())}</html>"
            _made(home / f"web_pages/{key}/raw/{rank:03}/index.html").write_text(html, "utf-8")
    results = f"metadata/{key}.xml" if first else f"description_files/{key}.xml"
    ElementTree.ElementTree(root).write(_made(home / results), "utf-8")
    gold = f"gold_standard/{key}.xml" if first else f"truth_files/{key}.clust.xml"
    write_clustering(_made(home / gold), ([place + first for place in person] for person in people))


def _results(name: str, people: int, rng: np.random.Generator) -> tuple[list[Page], list[list[int]]]:
    trades = rng.permutation(list(_TRADES))[:people].tolist()
    towns = [_coined(rng) for _ in trades]
    fame = 1 / np.arange(1, people + 1)
    subjects, pages = rng.choice(people, _PAGES, p=fame / fame.sum()), []
    for rank, person in enumerate(subjects):
        trade, town = trades[person], towns[person]
        words = _TRADES[trade].split() + _FILLER.split()
        title, *lines = (" ".join(rng.choice(words, length)).capitalize() for length in (3, 12, 30, 30))
        facts = f", {trade}," * (rng.random() < 0.5) + f" of the {town} Society" * (rng.random() < 0.5)
        snippet = f"{name}{facts} … {lines[0]}."
        host = town if rng.random() < 0.3 else _coined(rng)
        pages.append(
            Page(f"http://{host.lower()}.example/{rank}", title, snippet, "\n".join([snippet, *lines[1:]]))
        )
    return pages, [np.flatnonzero(subjects == person).tolist() for person in np.unique(subjects)]


def _coined(rng: np.random.Generator) -> str:
    return "".join(rng.choice(_SYLLABLES.split(), 3)).title()


def _made(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path

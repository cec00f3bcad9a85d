"""The folders of the Web People Search campaigns (WePS-1 and WePS-2): results, pages and clusterings."""

import html
import lzma
import tarfile
import zlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from xml.etree import ElementTree

from corpora.pages import Page
from indexer.crawl.bodies import MAX_PAGE_BYTES
from indexer.crawl.captures import read_page
from indexer.errors import InputError

_RESULT_FILES = "description_files/*.xml", "metadata/*.xml", "web_pages/*/*.xml", "*.xml"
_GOLD_FILES = "truth_files/{}.clust.xml", "gold_standard/{}.xml", "gold_standard/{}.clust.xml"
_GOLD_FOLDERS = "truth_files", "gold_standard"


@dataclass(frozen=True)
class Topic:
    """One name of a campaign."""

    home: Path  # the campaign's folder
    results: Path

    @property
    def key(self) -> str:
        """The name as file names spell it."""
        return self.results.stem

    def read(self, bodies: bool = True) -> tuple[str, dict[int, Page]]:
        """The name, and its pages by rank."""
        root = _parse(self.results, "corpus")
        name = (root.get("search_string") or root.get("searchString") or self.key).replace("_", " ")
        pages = {
            _rank(doc, self.results): Page(
                doc.get("url", ""), _plain(doc.get("title")), _plain(doc.findtext("snippet"))
            )
            for doc in root.iter("doc")
        }
        titles_longer = sum(len(page.title) - len(page.snippet) for page in pages.values()) > 0
        if "search_string" in root.attrib and titles_longer:  # WePS-1 was published with the two swapped
            pages = {rank: Page(page.url, page.snippet, page.title) for rank, page in pages.items()}
        for rank, file in self._bodies().items() if bodies else ():
            if rank in pages:
                pages[rank] = _with_body(pages[rank], file)
        return name.strip('" '), dict(sorted(pages.items()))

    def gold(self) -> list[list[int]]:
        """The ranks of each person's pages. A page may be in several; discarded pages are in none."""
        for pattern in _GOLD_FILES:
            if (path := self.home / pattern.format(self.key)).exists():
                return read_clustering(path)
        raise InputError(f"{self.home} has no answers for {self.key} in {' or '.join(_GOLD_FOLDERS)}")

    def _bodies(self) -> dict[int, Path]:
        """WePS-1 has raw/007/index.html, and WePS-2 has 007.html."""
        folder = self.home / "web_pages" / self.key
        files = {file.stem: file for file in sorted(folder.glob("*.htm*"))}
        files |= {file.parent.name: file for file in sorted(folder.glob("raw/*/index.*"), reverse=True)}
        return {int(rank): file for rank, file in files.items() if rank.isdecimal()}


def find_topics(folder: str | PathLike[str]) -> list[Topic]:
    """The names of the campaign in this folder, or in its one subfolder. No truth file is opened."""
    top = Path(folder).absolute()
    if not top.is_dir():
        advice = "is a file; unpack it and give its folder" if top.exists() else "does not exist"
        raise InputError(f"{folder} {advice}")
    if topics := _topics_in(top):
        return topics
    below = {home.name: topics for home in sorted(top.iterdir()) if (topics := _topics_in(home))}
    if len(below) > 1:
        raise InputError(f"{folder} holds several WePS sets ({', '.join(below)}); give one of them")
    if not below:
        raise InputError(f"{folder} has no WePS results: no description_files/*.xml, nor metadata/*.xml")
    return below.popitem()[1]


def unpack(source: Path, scratch: Path) -> Path:
    """A folder as it is, or a tar archive's content in `scratch`."""
    if not source.is_file():
        return source
    try:
        with tarfile.open(source) as archive:
            archive.extractall(scratch, filter="data")
    except (tarfile.TarError, EOFError, lzma.LZMAError, zlib.error):
        raise InputError(f"{source} is neither a folder nor a whole tar archive") from None
    return scratch


def read_clustering(path: Path) -> list[list[int]]:
    entities = _parse(path, "clustering").iter("entity")
    return [ranks for entity in entities if (ranks := [_rank(doc, path) for doc in entity.iter("doc")])]


def write_clustering(path: Path, clusters: Iterable[Collection[int]]) -> None:
    root = ElementTree.Element("clustering")
    for number, ranks in enumerate(clusters):
        entity = ElementTree.SubElement(root, "entity", id=str(number))
        for rank in ranks:
            ElementTree.SubElement(entity, "doc", rank=str(rank))
    ElementTree.indent(root, "\t")
    ElementTree.ElementTree(root).write(path, "UTF-8", xml_declaration=True)


def _topics_in(home: Path) -> list[Topic]:
    for pattern in () if home.name in _GOLD_FOLDERS else _RESULT_FILES:
        files = [file for file in sorted(home.glob(pattern)) if not file.name.endswith(".clust.xml")]
        if files := [file for file in files if not file.name.startswith(".")]:
            inside = home.name in ("description_files", "metadata")
            return [Topic(home.parent if inside else home, file) for file in files]
    return []


def _parse(path: Path, tag: str) -> ElementTree.Element:
    try:
        root = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path} is not well-formed XML ({error})") from None
    if root.tag != tag:
        raise InputError(f"{path} is not a WePS file: it has <{root.tag}> where <{tag}> should be")
    return root


def _rank(doc: ElementTree.Element, path: Path) -> int:
    try:
        return int(doc.get("rank", ""))
    except ValueError:
        raise InputError(f"{path} has a <doc> whose rank is {doc.get('rank')!r}, not a number") from None


def _plain(text: str | None) -> str:
    """Search engines gave HTML, so entities are escaped twice."""
    return " ".join(html.unescape(text or "").split())


def _with_body(page: Page, file: Path) -> Page:
    try:
        with file.open("rb") as stream:
            read = read_page("text/html", stream.read(MAX_PAGE_BYTES), page.url)
    except OSError:
        read = None
    if read is None or not read.text:
        return page._replace(unreadable=True)
    return Page(page.url, page.title or read.title, page.snippet, read.text.decode(), read.linked_hosts)

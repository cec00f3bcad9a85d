"""DBLP's XML, streamed. Its entities are HTML's, so dblp.dtd is not needed, and no other file is opened."""

from collections.abc import Iterator
from html.entities import name2codepoint
from typing import Any
from xml.parsers import expat

from corpora.files import InputFile
from corpora.readers.entries import Entry
from indexer.errors import InputError

# Not "www" or "person": those list the names of one person, who would then be taken for several coauthors.
_PUBLICATIONS = frozenset(
    ["article", "inproceedings", "proceedings", "book", "incollection", "phdthesis", "mastersthesis", "data"]
)
_TEXTS = frozenset(["title", "journal", "booktitle", "school", "year"])
_PEOPLE = frozenset(["author", "editor"])
_BLOCK = 1 << 18


class _Collector:
    def __init__(self, parser: Any) -> None:
        self.parser = parser
        self.done: list[Entry] = []
        self.entry: dict[str, Any] | None = None
        self.line = 0
        self.text: list[str] = []
        self.attributes: dict[str, str] = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _PUBLICATIONS:
            self.entry, self.line = {"id": attributes.get("key", "")}, self.parser.CurrentLineNumber
        elif tag in _TEXTS or tag in _PEOPLE:
            self.attributes = attributes
            self.text.clear()

    def end(self, tag: str) -> None:
        if self.entry is None:
            self.text.clear()
        elif tag in _TEXTS:
            self.entry[tag] = " ".join("".join(self.text).split())
        elif tag in _PEOPLE:
            name = " ".join("".join(self.text).split())
            numbered = name if name[-4:].isdecimal() else None  # "Wei Wang 0001" is one particular Wei Wang
            author = {
                "name": name,
                "orcid": self.attributes.get("orcid"),
                "dblp": self.attributes.get("pid", numbered),
            }
            self.entry.setdefault(tag, []).append(author)
        elif tag in _PUBLICATIONS:
            self.done.append((self.line, self.entry))
            self.entry = None

    def declare_entities(self, context: str | None, *_: Any) -> int:
        """Stands in for the DTD. Any other external entity is an error."""
        if context is None:
            declarations = (
                f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if code > 127
            )
            self.parser.ExternalEntityParserCreate(None).Parse("".join(declarations), True)
        return context is None

    def refuse_entity(self, name: str, _: bool) -> None:
        raise expat.ExpatError(f"undefined entity &{name};: line {self.parser.CurrentLineNumber}")


def dblp_entries(file: InputFile) -> Iterator[Entry]:
    parser = expat.ParserCreate()
    collector = _Collector(parser)
    parser.buffer_text = True
    parser.UseForeignDTD(True)
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.StartElementHandler, parser.EndElementHandler = collector.start, collector.end
    parser.CharacterDataHandler = collector.text.append
    parser.ExternalEntityRefHandler = collector.declare_entities
    parser.SkippedEntityHandler = collector.refuse_entity
    found, block = 0, b" "
    with file.binary() as stream:
        while block:
            block = stream.read(_BLOCK)
            try:
                parser.Parse(block, not block)
            except (expat.ExpatError, LookupError, ValueError) as error:
                raise InputError(f"{file} is not well-formed XML ({error})") from None
            found += len(collector.done)
            yield from collector.done
            collector.done.clear()
    if not found:
        raise InputError(f"{file} is XML, but not DBLP's: it has no <article> or <inproceedings>")

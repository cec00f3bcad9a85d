"""The plain way to index a crawl: warcio and selectolax, then Tantivy or stock Whoosh, storing the text.

Usage: pipelines.py parse|tantivy|whoosh CRAWL OUT CORES [EVERY]

Each imports only what it needs, since `index_speed.py` times the whole process.
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

Page = tuple[str, str, str]  # URL, title, text


def read_pages(crawl: Path, every: int = 1) -> Iterator[Page]:
    from selectolax.lexbor import LexborHTMLParser
    from warcio import ArchiveIterator

    for path in sorted(crawl.glob("*.warc*")):
        with path.open("rb") as file:
            responses = (record for record in ArchiveIterator(file) if record.rec_type == "response")
            for record in islice(responses, 0, None, every):
                tree = LexborHTMLParser(record.content_stream().read())
                tree.strip_tags(["script", "style"])
                title = tree.css_first("title")
                text = tree.body.text(separator=" ") if tree.body else ""
                yield record.rec_headers["WARC-Target-URI"], title.text() if title else "", text


def index_with_tantivy(pages: Iterable[Page], out: Path, cores: int) -> Any:
    import tantivy

    schema = tantivy.SchemaBuilder()
    schema.add_text_field("url", stored=True, tokenizer_name="raw")
    schema.add_bytes_field("title", stored=True, indexed=False)
    schema.add_text_field("text", stored=True)
    out.mkdir()
    index = tantivy.Index(schema.build(), str(out))
    writer = index.writer(heap_size=cores * 256_000_000, num_threads=cores)
    for url, title, text in pages:
        writer.add_document(tantivy.Document(url=url, title=title.encode(), text=text))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


def index_with_whoosh(pages: Iterable[Page], out: Path, cores: int) -> Any:
    from whoosh import analysis, fields
    from whoosh.index import create_in

    text_field = fields.TEXT(analysis.SimpleAnalyzer(), stored=True)  # the default drops initials
    out.mkdir()
    index = create_in(
        str(out), fields.Schema(url=fields.ID(stored=True), title=fields.STORED, text=text_field)
    )
    writer = index.writer(procs=cores, limitmb=256, **({"multisegment": True} if cores > 1 else {}))
    for url, title, text in pages:
        writer.add_document(url=url, title=title, text=text)
    writer.commit()
    return index


def parse_only(pages: Iterable[Page], out: Path, cores: int) -> None:
    for _ in pages:
        pass


if __name__ == "__main__":
    kind, crawl, out, cores, *every = sys.argv[1:]
    pipeline = {"parse": parse_only, "tantivy": index_with_tantivy, "whoosh": index_with_whoosh}[kind]
    pipeline(read_pages(Path(crawl), *map(int, every)), Path(out), int(cores))

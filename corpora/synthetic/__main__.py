"""`python -m corpora.synthetic OUT --records N --pages N` writes made-up records, a crawl and the answers."""

import argparse
import gc
import inspect

from corpora.synthetic import generate
from indexer.errors import InputError

_HELP = {
    "records": "papers to write; there are half as many people",
    "pages": "pages in the crawl",
    "words": "the mean length of a page",
    "seed": "the same seed gives the same bytes",
    "jobs": "worker processes; one a core unless given",
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m corpora.synthetic", description=inspect.getdoc(generate))
    parser.add_argument("out", help="a new folder")
    for name, text in _HELP.items():
        default = inspect.signature(generate).parameters[name].default
        parser.add_argument(f"--{name}", type=int, default=default, metavar="N", help=text)
    gc.disable()  # millions of small lists and no cycles
    try:
        generate(**vars(parser.parse_args()))
    except InputError as error:
        parser.error(str(error))

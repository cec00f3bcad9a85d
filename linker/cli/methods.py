"""`namelink methods`."""

import json
import textwrap
from typing import Annotated

from typer import Argument

from linker.cli import options

_USES = {
    "method": "for `rank --method` and `bench --method`",
    "token": "for the option token=",
    "document": "for pages(document=)",
    "similarity": "for pages(similarity=)",
    "expander": "for `expand --method`",
    "suite": "for `bench`",
}


def command(
    kind: Annotated[
        str | None, Argument(metavar="[KIND]", help="List only this kind of part, such as method or token.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List the methods and their parts, each as a spec with its default options.

    Example: namelink methods document
    """
    from linker.listing import list_methods

    rows = list_methods(kind).to_pylist()
    if as_json:
        print(json.dumps(rows, indent=1))
        return
    heading = None
    for row in rows:
        if row["kind"] != heading:
            use = _USES.get(row["kind"])
            print("\n" * bool(heading) + row["kind"] + (f", {use}" if use else "") + ":")
            heading = row["kind"]
        print(f"  {row['spec']}")
        print(textwrap.fill(row["summary"], 100, initial_indent=" " * 6, subsequent_indent=" " * 6))

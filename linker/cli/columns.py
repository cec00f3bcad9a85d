"""The options that say how to read records, the same in every command that takes them."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from corpora.records import Columns

_OPTIONS = {
    "name": ("--name-field", "COLUMN", "The column of names."),
    "id": ("--id-field", "COLUMN", "The column of record ids."),
    "title": ("--title-field", "COLUMN", "The column of titles."),
    "venue": ("--venue-field", "COLUMN", "The column of venues."),
    "year": ("--year-field", "COLUMN", "The column of years."),
    "orcid": ("--orcid-field", "COLUMN", "The column of ORCIDs."),
    "author_id": ("--author-id-field", "COLUMN", "The column of other author ids."),
    "affiliation": ("--affiliation-field", "COLUMN", "The column of affiliations."),
    "separator": ("--name-separator", "TEXT", "What stands between the names in a cell, or 'none'."),
}


def with_columns(command: Callable[..., None]) -> Callable[..., None]:
    """Puts those options in place of the command's `columns` parameter, and passes it their values."""

    @functools.wraps(command)
    def run(**given: Any) -> None:
        command(columns=Columns(**{role: given.pop(f"column_{role}") for role in _OPTIONS}), **given)

    own = [one for one in inspect.signature(command).parameters.values() if one.name != "columns"]
    added = [
        inspect.Parameter(
            f"column_{role}",
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[str | None, Option(flag, metavar=metavar, help=text)],
        )
        for role, (flag, metavar, text) in _OPTIONS.items()
    ]
    run.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in own + added}
    return run

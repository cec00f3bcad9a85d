"""A web page as a search result."""

from collections.abc import Sequence
from typing import NamedTuple


class Page(NamedTuple):
    url: str
    title: str = ""
    snippet: str = ""
    text: str = ""  # a line for each block; empty if only the search result is at hand
    linked_hosts: Sequence[str] = ()
    unreadable: bool = False  # there is a file for the page, and no text could be had from it

"""Which names mean the same thing, and which namesakes are different people."""

from typing import TYPE_CHECKING

from indexer.exports import lazy_exports

if TYPE_CHECKING:
    from linker.split.link import link

__all__ = ["link"]

__getattr__ = lazy_exports(__name__, {"link": ".split.link"})

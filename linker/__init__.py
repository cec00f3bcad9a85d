"""Which names mean the same thing, and which namesakes are different people."""

from typing import TYPE_CHECKING

from indexer.exports import lazy_exports

if TYPE_CHECKING:
    from linker.network.analysis import analyse_network
    from linker.network.simulation import simulate_network
    from linker.split.link import link
    from linker.split.train import train

__all__ = ["analyse_network", "link", "simulate_network", "train"]

__getattr__ = lazy_exports(
    __name__,
    {
        "analyse_network": ".network.analysis",
        "simulate_network": ".network.simulation",
        "link": ".split.link",
        "train": ".split.train",
    },
)

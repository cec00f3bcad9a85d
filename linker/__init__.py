"""Which names mean the same thing, and which namesakes are different people."""

from typing import TYPE_CHECKING

from indexer.exports import lazy_exports

if TYPE_CHECKING:
    from linker.applying import apply
    from linker.evaluation.runner import bench
    from linker.listing import list_methods
    from linker.matching.match import match
    from linker.namesakes.cluster import cluster
    from linker.network.analysis import analyse_network
    from linker.network.simulation import simulate_network
    from linker.ranking.rank import rank
    from linker.sample_run import demo
    from linker.short_forms.expand import expand
    from linker.split.link import link
    from linker.split.train import train

__all__ = [
    "analyse_network",
    "apply",
    "bench",
    "cluster",
    "demo",
    "expand",
    "link",
    "list_methods",
    "match",
    "rank",
    "simulate_network",
    "train",
]

__getattr__ = lazy_exports(
    __name__,
    {
        "analyse_network": ".network.analysis",
        "simulate_network": ".network.simulation",
        "apply": ".applying",
        "cluster": ".namesakes.cluster",
        "demo": ".sample_run",
        "list_methods": ".listing",
        "rank": ".ranking.rank",
        "bench": ".evaluation.runner",
        "expand": ".short_forms.expand",
        "link": ".split.link",
        "match": ".matching.match",
        "train": ".split.train",
    },
)

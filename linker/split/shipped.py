"""Rebuilding the data that `link` ships with, from the ACL Anthology."""

from pathlib import Path
from typing import NamedTuple

from corpora.readers import read_records
from corpora.records import Record
from indexer.engine import SearchEngine
from linker.evaluation.inputs import Inputs
from linker.kinds import kind_named
from linker.names.rarity import parsed, write_general_counts
from linker.split.pooling import pool_names
from linker.split.train import train


class Curated(NamedTuple):
    records: list[Record]
    variants: Path
    judged: Path | None
    web: SearchEngine | None


def read_curated(inputs: Inputs) -> Curated:
    variants = inputs.need("anthology", "variants.*")
    records = read_records(inputs.need("anthology", "records.*"))
    return Curated(
        records, variants, inputs.find("anthology", "judged-names.*"), inputs.web(variants.parent / "crawl")
    )


def rebuild(inputs: Inputs, out: Path) -> None:
    records, variants, judged, web = read_curated(inputs)
    train(records, variants=variants, judged=judged, index=web, seed=inputs.seed).model.save(out)


def recount_words(inputs: Inputs, out: Path) -> None:
    pools = pool_names(read_records(inputs.need("anthology", "records.*")), kind_named("person"))
    write_general_counts(parsed(pools.profiles), out)

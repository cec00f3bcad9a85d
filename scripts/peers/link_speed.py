"""Time `namelink link` against Splink, as whole processes without a crawl, and score Splink's result.

The shipped model has seen these labels, so take namelink's accuracy from `namelink bench link`.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import pandas as pd
from scipy.cluster.hierarchy import DisjointSet
from stopwatch import NAMELINK, Cost, best_of, run

from linker.split.labels import Variants
from linker.split.scoring import pairs_by_outcome


def best_of_splink(result: Path, variants: Variants) -> None:
    """Splink gets the threshold that suits the gold list best."""
    pairs, names = (
        pd.read_csv(result / name, keep_default_na=False) for name in ("pairs.csv", "entities.csv")
    )
    sweep = []
    for half_weight in range(-8, 21):
        entities = DisjointSet(names.unique_id)
        for one, other, _ in pairs[pairs.match_weight >= half_weight / 2].itertuples(index=False):
            entities.merge(one, other)
        found = pairs_by_outcome({name: entities[name] for name in entities}, variants)
        sweep.append({outcome: len(members) for outcome, members in found.items()})
    for label, whole in ("f1", "found"), ("anchored_f1", "anchored"):
        print(
            f"Splink's best {label}: {max(2 * one['right'] / (one[whole] + one['gold']) for one in sweep):.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="holds records.jsonl.gz, variants.tsv and judged-names.txt.gz"
    )
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    records = options.data / "records.jsonl.gz"
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours"), Path(scratch, "splink")

        def splink() -> Cost:
            shutil.rmtree(theirs, ignore_errors=True)
            return run(sys.executable, Path(__file__).with_name("splink_pipeline.py"), records, theirs)

        own, peer = best_of(options.rounds, lambda: run(*NAMELINK, "link", records, "--out", ours), splink)
        print(f"namelink link: {own}, {own.peak_mib:,.0f} MiB\nSplink: {peer}, {peer.peak_mib:,.0f} MiB")
        print(f"speed against Splink: {peer.over(own)}")
        best_of_splink(
            theirs, Variants.read(options.data / "variants.tsv", options.data / "judged-names.txt.gz")
        )


if __name__ == "__main__":
    main()

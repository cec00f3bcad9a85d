"""Link the author names of a JSON Lines file with Splink, unsupervised, as its documentation advises.

Usage: splink_pipeline.py RECORDS.jsonl.gz OUT

Writes pairs.csv and entities.csv. Splink sees what `link` sees without a crawl: each distinct name's parts,
with term frequencies, and its coauthors, venues and years.
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import pandas as pd
import splink.comparison_level_library as levels
import splink.comparison_library as comparisons
from anyascii import anyascii
from splink import DuckDBAPI, Linker, SettingsCreator, block_on


def read_names(path: Path) -> pd.DataFrame:
    coauthors, venues, years = defaultdict(set), defaultdict(set), defaultdict(list)
    with gzip.open(path, "rb") as lines:
        for record in map(json.loads, lines):
            for name in record["authors"]:
                coauthors[name].update(other for other in record["authors"][:100] if other != name)
                venues[name].add(record["venue"])
                years[name].append(int(record["year"]))
    words = {name: re.findall("[a-z]+", anyascii(name).lower()) or [name] for name in coauthors}
    rows = [
        {
            "unique_id": name,
            "first": own[0],
            "initial": own[0][0],
            "middle": own[1][0] if len(own) > 2 else None,
            "last": own[-1],
            "letters": "".join(sorted("".join(own))),
            "words": own,
            "coauthors": list({words[other][0][0] + words[other][-1] for other in coauthors[name]}) or None,
            "venues": list(venues[name]),
            "year": sum(years[name]) / len(years[name]),
        }
        for name, own in words.items()
    ]
    return pd.DataFrame(rows)


def name_part(column: str, *between: object) -> comparisons.CustomComparison:
    exact = levels.ExactMatchLevel(column, term_frequency_adjustments=True)
    close = levels.JaroWinklerLevel(column, 0.92)
    return comparisons.CustomComparison(
        [levels.NullLevel(column), exact, *between, close, levels.ElseLevel()], column
    )


def main(records: Path, out: Path) -> None:
    settings = SettingsCreator(
        link_type="dedupe_only",
        blocking_rules_to_generate_predictions=[
            block_on("initial", "last"),
            block_on("first", "substr(last, 1, 3)"),
            block_on("letters"),
        ],
        comparisons=[
            name_part(
                "first", levels.CustomLevel("starts_with(first_l, first_r) or starts_with(first_r, first_l)")
            ),
            name_part(
                "last", levels.CustomLevel("list_contains(words_l, last_r) or list_contains(words_r, last_l)")
            ),
            comparisons.ExactMatch("middle"),
            comparisons.ArrayIntersectAtSizes("coauthors", [2, 1]),
            comparisons.ArrayIntersectAtSizes("venues", [1]),
            comparisons.CustomComparison(
                [
                    levels.AbsoluteDifferenceLevel("year", 5),
                    levels.AbsoluteDifferenceLevel("year", 12),
                    levels.ElseLevel(),
                ],
                "year",
            ),
        ],
    )
    database = DuckDBAPI()
    linker = Linker(database.register(read_names(records)), settings, log_level="ERROR")
    linker.training.estimate_probability_two_random_records_match([block_on("first", "last")], recall=0.4)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=0)
    for rule in (
        block_on("first", "last"),
        block_on("initial", "last"),
        block_on("first", "substr(last, 1, 3)"),
    ):
        linker.training.estimate_parameters_using_expectation_maximisation(rule)
    pairs = linker.inference.predict(threshold_match_weight=-10)
    clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, 0.5)
    out.mkdir()
    pairs.as_pandas_dataframe()[["unique_id_l", "unique_id_r", "match_weight"]].to_csv(
        out / "pairs.csv", index=False
    )
    clusters.as_pandas_dataframe()[["unique_id", "cluster_id"]].to_csv(out / "entities.csv", index=False)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

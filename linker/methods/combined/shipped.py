"""Rebuilding the weights that `combined` ships with."""

import json
from pathlib import Path

import numpy as np

from corpora.cases import Case
from linker.evaluation.inputs import Inputs
from linker.evaluation.protocols import entities_in, injected
from linker.evaluation.suites.split_names import gold_cases, records_and_crawl
from linker.methods.combined.ranker import Combined
from linker.profiles import Profiles
from linker.ranking.blocks import batch_of, profiles_for
from linker.split.labels import Variants


def rebuild(inputs: Inputs, out: Path) -> None:
    records, web = records_and_crawl(inputs)
    cases = training_cases(inputs, Profiles(records))
    pairs, _, same = batch_of(cases, profiles_for(records, cases))
    out.write_text(json.dumps(Combined().fit(pairs, same, web).weights, indent=1) + "\n", "utf-8")


def training_cases(inputs: Inputs, profiles: Profiles) -> list[Case]:
    """The listed cases and, if there is a list of variants, a case for each other entity in it."""
    cases = gold_cases(inputs.need("anthology", "cases.*"))
    if (file := inputs.find("anthology", "variants.*")) is None:
        return cases
    variants = Variants.read(file, inputs.find("anthology", "judged-names.*"))
    random, listed = np.random.default_rng(inputs.seed), {case.canonical for case in cases}
    entities = [names for names in entities_in(profiles, variants.entities) if listed.isdisjoint(names)]
    shuffled = [random.permutation(names).tolist() for names in entities]
    return cases + injected(shuffled, filter(variants.is_judged, profiles.names), random)

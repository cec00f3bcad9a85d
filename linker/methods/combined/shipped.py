"""Rebuilding the weights that `combined` ships with."""

import json
from pathlib import Path

from linker.evaluation.inputs import Inputs
from linker.evaluation.suites.split_names import listed_cases
from linker.methods.combined.ranker import Combined


def rebuild(inputs: Inputs, out: Path) -> None:
    task = listed_cases(inputs)
    out.write_text(
        json.dumps(Combined().fit(task.pairs, task.same, task.web).weights, indent=1) + "\n", "utf-8"
    )

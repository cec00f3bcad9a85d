"""Rebuilding the weights that `expand` ships with."""

from pathlib import Path

from indexer.errors import InputError
from linker.evaluation.inputs import Inputs
from linker.evaluation.suites.short_forms import gold_sets
from linker.short_forms.training import train


def rebuild(inputs: Inputs, out: Path) -> None:
    """From every set that the suite `short-forms` finds."""
    sets = [(gold.asked, gold.web) for gold in gold_sets(inputs)]
    if any(web is None for _, web in sets):
        raise InputError(f"each table of short forms in {inputs.data} needs a folder crawl/ beside it")
    train(sets, out)

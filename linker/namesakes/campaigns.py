"""The labelled names in a folder of benchmark data, and the shipped model that is fitted to them."""

from collections.abc import Iterable
from pathlib import Path

from corpora.readers import read_names
from corpora.synthetic.weps import write_campaigns
from corpora.weps import unpack
from linker.evaluation.inputs import Inputs
from linker.namesakes.labelled import Labelled, read_labelled
from linker.namesakes.model import PAGES, input_kind
from linker.namesakes.pseudonyms import pseudonyms
from linker.namesakes.training import fit_model, with_field_judge

WEPS_1, WEPS_2 = "WePS-1", "WePS-2"

# As published, this name's answers are a near copy of John Kennedy's: the funk musician and the vice
# president are one entity. It is scored like any other, and never learned from.
_MISLABELLED = WEPS_1, "George Clinton"
_PSEUDONYMS = 48

Campaigns = dict[str, list[Labelled]]


def read_campaigns(inputs: Inputs) -> Campaigns:
    """weps1* and weps2*, as folders or tar archives; or else the data itself as one set."""
    inputs.generate("weps", write_campaigns)
    found = {
        WEPS_1: inputs.find("weps", "weps1*", "weps-1*"),
        WEPS_2: inputs.find("weps", "weps2*", "weps-2*"),
    }
    sources = {name: source for name, source in found.items() if source}
    if not sources and inputs.data:
        sources = {inputs.data.name: inputs.used(inputs.data)}
    return {
        name: list(read_labelled(unpack(source, inputs.scratch / f"unpacked-{number}")))
        for number, (name, source) in enumerate(sources.items())
    }


def with_bodies(names: Iterable[Labelled]) -> list[Labelled]:
    return [one for one in names if input_kind(one.pages) == PAGES]


def with_metadata(names: Iterable[Labelled]) -> list[Labelled]:
    """The names that have titles and snippets, without their bodies."""
    return [one.metadata() for one in names if one.has_snippets]


def lessons(campaigns: Campaigns) -> list[Labelled]:
    """Every name that can be learned from, in each form that it has."""
    names = [one for key, some in campaigns.items() for one in some if (key, one.pages.name) != _MISLABELLED]
    return with_bodies(names) + with_metadata(names)


def read_pseudonyms(inputs: Inputs) -> list[Labelled]:
    """From the authors of a bibliography and its crawl, if the data has both."""
    file = inputs.find("anthology", "records.jsonl*")
    web = file and inputs.web(file.parent / "crawl")
    return list(pseudonyms(read_names(file), web, _PSEUDONYMS, inputs.seed)) if file and web else []


def rebuild(inputs: Inputs, out: Path) -> None:
    campaigns = read_campaigns(inputs)
    model = fit_model(lessons(campaigns), seed=inputs.seed)
    if made := read_pseudonyms(inputs):
        model, campaigns = with_field_judge(model, made), {**campaigns, "pseudonyms": made}
    model.save(out, trained_on={name: f"{len(names)} names" for name, names in campaigns.items()})

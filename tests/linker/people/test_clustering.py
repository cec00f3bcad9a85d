import random

import numpy as np
import pytest

import indexer
from corpora.readers import read_records
from corpora.records import Authorship, Record
from corpora.warc import write_warc
from linker.evaluation.cluster_metrics import score_labels
from linker.names.person import Person
from linker.people.clustering import Clustering
from linker.people.find import find_people
from linker.people.model import Model, shipped_model
from linker.people.practice import abbreviate
from linker.people.sightings import sightings
from linker.people.training import Trainer, read_labelled
from linker.people.traits import Traits
from linker.profiles import Profiles


@pytest.fixture(scope="module")
def anthology(data):
    return read_labelled(
        *(data / "anthology" / name for name in ("records.jsonl.gz", "variants.tsv", "namesakes.tsv"))
    )


def people_of(records):
    profiles = Profiles(records, spelling=Person().spelling)
    return find_people(profiles, np.arange(len(profiles)), Person()).authorships["person"].to_pylist()


def error(labelled, found):
    return 1 - score_labels([person for people in labelled.people for person in people], found).bcubed_f()


def strings(labelled):
    return [name for record in labelled.records for name, *_ in record.authorships]


def test_abbreviation():
    assert [abbreviate("Jeffrey D. Ullman"), abbreviate("Jeffrey D. Ullman", 1), abbreviate("Mausam")] == [
        "Ullman, J. D.",
        "Ullman, J.",
        "Mausam",
    ]


def test_initials_are_told_apart_whatever_the_order_of_records_and_words(anthology):
    sample = anthology.sample(4000, random.Random(5)).abbreviated()
    found = people_of(sample.records)
    assert error(sample, found) < 0.6 * error(sample, strings(sample))
    turned = [
        record._replace(
            authorships=tuple(Authorship(Person().spelling(name)) for name, *_ in record.authorships)
        )
        for record in reversed(sample.records)
    ]
    seats = [(record.id, place) for record in sample.records for place in range(len(record.authorships))]
    turned_seats = [(record.id, place) for record in turned for place in range(len(record.authorships))]
    assert dict(zip(turned_seats, people_of(turned), strict=True)) == dict(zip(seats, found, strict=True))


def test_a_model_retrained_on_a_few_records_beats_the_strings_on_others(anthology, tmp_path):
    Trainer(anthology.take(range(0, 12_000, 10))).model().save(tmp_path / "model.json")
    others = anthology.take(range(1, 12_000, 6)).abbreviated()
    traits = Traits.of_strings(others.records)
    found = Clustering(traits, Model.load(tmp_path / "model.json"), {}).people()
    assert error(others, traits.authorships.as_given(found)) < 0.8 * error(others, strings(others))


def test_pairs_grow_in_step_with_one_strings_records():
    def pairs_weighed(size):
        chance, weighed = random.Random(0), []
        records = [
            Record(
                str(row),
                (Authorship("Wang, Y."), Authorship(f"Co{chance.randrange(size)}, A.")),
                {"title": f"on topic t{chance.randrange(30)}"},
            )
            for row in range(size)
        ]

        def counting(reading, evidence, groups, large, small):
            weighed.append(len(large))
            return shipped_model()(reading, evidence, groups, large, small)

        Clustering(Traits.of_strings(records), counting, {}).people()
        return max(weighed)

    assert pairs_weighed(4000) < 5 * pairs_weighed(1000)


def test_the_crawl_spells_out_initials_beside_a_title(tmp_path):
    titles = [
        "Melting of coastal glaciers",
        "Calving fronts in winter",
        "Folding of small proteins",
        "Cited by no page",
    ]
    lines = [
        f"{title}. Tuuli Rautavaara and {given} Wang"
        for title, given in zip(titles, ["Yan", "Yan", "Yifei"], strict=False)
    ]
    write_warc(
        tmp_path / "crawl.warc.gz", [(f"http://a.example/{n}", f"<p>{line}") for n, line in enumerate(lines)]
    )
    indexer.build_snapshot(tmp_path / "crawl.warc.gz", tmp_path / "snapshot", jobs=1)
    records = read_records([{"id": title, "title": title, "authors": ["Wang, Y."]} for title in titles])
    authorships = Traits.of_strings(records).authorships
    spelled = sightings(
        authorships, authorships.as_given(np.arange(4)), indexer.open_snapshot(tmp_path / "snapshot")
    )["spelled out"]
    assert (spelled @ spelled.T).toarray().tolist() == [
        [1, 1, 0, 0],
        [1, 1, 0, 0],
        [0, 0, 1, 0],
        [0, 0, 0, 0],
    ]

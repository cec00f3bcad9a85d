"""The cost of telling namesakes apart, against that of parsing the same pages.

python scripts/peers/namesakes.py WEPS_FOLDER            the names that have about 100 page files
python scripts/peers/namesakes.py WEPS_FOLDER --pages N  all its pages under one name, repeated up to N
"""

import argparse
import resource
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from corpora.weps import find_topics
from linker.evaluation.cluster_metrics import score_labels
from linker.namesakes.batches import cluster_pages
from linker.namesakes.labelled import read_labelled
from linker.namesakes.learned import Learned
from linker.namesakes.mixtures import renamed
from linker.namesakes.pages import Pages
from linker.namesakes.portraits import portray_pages


def sort_and_describe(pages: Pages) -> list[int]:
    labels = cluster_pages(pages, Learned())
    portray_pages(pages, labels)
    return labels.tolist()


def against_parsing(folder: Path) -> None:
    topics = [topic for topic in find_topics(folder) if 90 <= len(topic.read(bodies=False)[1]) <= 125]
    times = []
    for topic in [topics[0], *topics]:  # the first run loads compiled code and word tables
        started = time.process_time()
        name, pages = topic.read()
        parsed = time.process_time()
        sort_and_describe(Pages(name, pages.values()))
        times.append((parsed - started, time.process_time() - parsed))
    parsing, sorting = zip(*times[1:], strict=True)
    ratios = [ours / theirs for theirs, ours in times[1:]]
    print(
        f"{len(topics)} names; CPU medians: parsing {median(parsing):.3f} s, sorting {median(sorting):.3f} s"
    )
    print(f"sorting / parsing: median {median(ratios):.2f}, worst {max(ratios):.2f}")


def one_large_name(folder: Path, count: int) -> None:
    name, pages, people = "Robin Example", [], []
    for one in read_labelled(folder):
        person = {page: (one.pages.name, number) for number, own in enumerate(one.people) for page in own}
        pages += [renamed(page, one.pages.name, name) for page in one.pages.pages]
        people += map(person.get, range(len(one.pages)))
    copies = [
        page._replace(text=page.text and f"{page.text} {n}")
        for n, page in enumerate(islice(cycle(pages), count))
    ]
    started = time.process_time()
    labels = sort_and_describe(Pages(name, copies))
    seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    scored = [(person, label) for person, label in zip(cycle(people), labels) if person]
    scores = score_labels(*zip(*scored, strict=True))
    print(f"{count:,} pages: {seconds:.0f} s of CPU, peak {peak:.0f} MiB, B-cubed F {scores.bcubed_f():.2f}")
    print(f"precision {scores.bcubed_precision:.2f}, recall {scores.bcubed_recall:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int)
    given = parser.parse_args()
    one_large_name(given.folder, given.pages) if given.pages else against_parsing(given.folder)

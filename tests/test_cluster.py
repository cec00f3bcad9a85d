"""Commands on a real Dask scheduler with two workers on loopback, one of which is killed mid-run."""

import csv
import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

import indexer
from corpora.sample import write_sample
from corpora.synthetic import generate
from indexer.errors import WorkerLost
from indexer.workers import Workers

distributed = pytest.importorskip("distributed")

# The first worker to begin a task after the file `kill` appears removes it, and dies.
PRELOAD = """
import os
from distributed import WorkerPlugin

class Killer(WorkerPlugin):
    def transition(self, key, start, finish, **details):
        if finish == "executing" and os.path.exists("kill"):
            try:
                os.unlink("kill")
            except OSError:
                return
            os.kill(os.getpid(), 9)

async def dask_setup(worker):
    await worker.plugin_add(plugin=Killer(), name="killer")
"""


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, []
        (folder / "killer.py").write_text(PRELOAD)
        self.start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        self.client = stack.enter_context(
            distributed.Client(scheduler_file=str(folder / "scheduler.json"), set_as_default=False)
        )
        self.address = json.loads((folder / "scheduler.json").read_text())["address"]

    def start(self, *arguments):
        loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        settings = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}  # so that namelink has to retry
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *loopback],
            cwd=self.folder,
            env=os.environ | settings,
            stderr=subprocess.DEVNULL,
        )
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def fill(self, count=2):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        options = "--nthreads", "1", "--no-nanny", "--local-directory", ".", "--preload", "killer.py"
        self.workers += [
            self.start("worker", self.address, *options) for _ in range(count - len(self.workers))
        ]
        self.client.wait_for_workers(count, timeout=300)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    write_sample(folder := tmp_path_factory.mktemp("sample"))
    indexer.build_snapshot(folder / "crawl", folder / "snapshot")
    generate(folder / "made", records=50, pages=1200, words=1500, jobs=1)
    (folder / "namesakes.txt").write_text(
        "\n".join((folder / "names.txt").read_text("utf-8").splitlines()[:12]), "utf-8"
    )
    return folder


@pytest.fixture
def both_ways(cluster, sample, namelink):
    """Run a command here and on the cluster, with relative paths, and give the two --out folders."""

    def run(name, *arguments):
        cluster.fill()
        (cluster.folder / "kill").touch()
        namelink(name, *arguments, "--out", f"{name}-local", "--jobs", 1, cwd=sample)
        namelink(name, *arguments, "--out", f"{name}-dask", "--scheduler", cluster.address, cwd=sample)
        assert sorted(worker.poll() is None for worker in cluster.workers) == [False, True]
        return sample / f"{name}-local", sample / f"{name}-dask"

    return run


def tables(folder):
    """Every CSV file's rows, without the columns that are timings."""
    return {
        file.relative_to(folder): [
            {column: cell for column, cell in row.items() if "seconds" not in column}
            for row in csv.DictReader(file.read_text("utf-8").splitlines())
        ]
        for file in folder.rglob("*.csv")
    }


def test_index(both_ways):
    local, remote = map(indexer.open_snapshot, both_ways("index", "made/crawl"))
    words = local.text(0).split()[:30]
    assert remote.page_count == 1200
    for ours, theirs in zip(local.search_grid(words, words), remote.search_grid(words, words), strict=True):
        assert ours.tobytes() == theirs.tobytes()


@pytest.mark.parametrize(
    "arguments",
    [
        "link records.jsonl --index snapshot",
        "cluster --names namesakes.txt --index snapshot",
        "bench split-names --data . --index snapshot --method hosts --method windows --method spelling",
    ],
    ids=lambda arguments: arguments.split()[0],
)
def test_result_equals_the_local_one(both_ways, arguments):
    local, remote = map(tables, both_ways(*arguments.split()))
    assert local == remote and any(local.values())


def test_task_that_kills_every_worker_is_named_and_does_not_hang(cluster):
    cluster.fill(3)
    with pytest.raises(WorkerLost, match="died twice on 7"):
        list(Workers(scheduler=cluster.address).map(os._exit, [(7,)], describe=str))


def test_error_in_a_task_reaches_the_caller(cluster, tmp_path):
    with pytest.raises(indexer.InputError, match="does not exist"):
        list(Workers(scheduler=cluster.address).map(indexer.snapshot_info, [(tmp_path / "absent",)]))


def test_address_that_is_none_is_bad_input():
    with pytest.raises(indexer.InputError, match="no Dask scheduler answers"):
        Workers(scheduler="tcp://127.0.0.1:no-port")

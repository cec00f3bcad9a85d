"""Whenever a build is stopped, the last snapshot still opens and a rerun ends as if nothing had happened."""

import errno
import itertools
import os
import random
import shutil
import signal
import stat
import subprocess
import sys
import time

import psutil
import pytest

import indexer
from corpora.synthetic import generate
from indexer import build_snapshot, plan
from indexer.errors import WorkerLost
from indexer.store.folder import writing
from indexer.workers import Workers

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")

# Builds in forks of one warm process. Each is killed at its Nth write, rename or removal, or after a delay.
KILLER = """
import os, shutil, signal, sys, time
import indexer
from indexer import plan

crawl, base, *moments = sys.argv[1:]
plan._WORTH_A_WORKER = plan._SHARE_BYTES = 1000
plan._BATCH_RECORDS = 20

def build(moment):
    shutil.copytree(base, f"{base}-{moment}")
    if not (child := os.fork()):
        if isinstance(moment, float):
            signal.setitimer(signal.ITIMER_PROF, moment * whole)
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
        else:
            left = [moment]
            def watched(function):
                def call(*arguments):
                    left[0] -= 1
                    if left[0] < 0:
                        os.kill(os.getpid(), signal.SIGKILL)
                    return function(*arguments)
                return call
            os.fsync, os.replace, os.unlink = map(watched, (os.fsync, os.replace, os.unlink))
        indexer.build_snapshot(crawl, f"{base}-{moment}", jobs=1)
        os._exit(0)
    status = os.waitpid(child, 0)[1]
    if status:
        assert os.WIFSIGNALED(status)
        print(moment)
    return status

for copy in "warm", "timed":
    start = time.process_time()
    indexer.build_snapshot(crawl, shutil.copytree(base, f"{base}-{copy}"), jobs=1)
    whole = time.process_time() - start
for moment in moments:
    build(float(moment))
step = 0
while build(step):
    step += 1
"""


@pytest.fixture
def night(archive, answers, tmp_path):
    """A snapshot that is due for a merge, a crawl with news for it, and its answers before and after."""
    out = tmp_path / "snapshot"
    for number in range(4):
        build_snapshot(archive(f"old{number}.warc", {number: f"old page p{number}"}), out)
    archive("new.warc", {0: "replaced", 1: 404}, day=2)
    archive("large.warc", {f"n{number}": f"new page n{number}" for number in range(50)}, day=2)
    build_snapshot(tmp_path / "crawl", tmp_path / "fresh")
    return tmp_path / "crawl", out, answers(out), answers(tmp_path / "fresh")


def assert_recovers(crawl, out, before, after, answers):
    assert answers(out) in (before, after)
    assert not indexer.verify_snapshot(out)["damaged"]
    result = build_snapshot(crawl, out, jobs=1)
    assert answers(out) == after
    assert len(list(out.iterdir())) <= result["segments"] + 4  # catalog, contents, manifest, lock
    return result


@posix
def test_kill_at_each_step_and_at_random_moments(night, answers):
    crawl, out, before, after = night
    rng = random.Random(8)
    moments = [str(rng.random()) for _ in range(10)]
    killed = subprocess.check_output([sys.executable, "-c", KILLER, crawl, out, *moments], text=True).split()
    steps = [moment for moment in killed if moment.isdigit()]
    assert len(steps) > 15 and len(killed) > len(steps)
    results = [
        assert_recovers(crawl, out.with_name(f"snapshot-{one}"), before, after, answers) for one in killed
    ]
    assert {result["resumed"] for result in results} == {0, 1, 2}


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_full_disk_or_ctrl_c_at_each_write(night, answers, monkeypatch, fault):
    crawl, out, before, after = night
    for step in itertools.count():
        copy, writes = shutil.copytree(out, out.with_name(f"copy{step}")), itertools.count()

        def fsync(descriptor, step=step, writes=writes):
            if stat.S_ISREG(os.fstat(descriptor).st_mode) and next(writes) == step:
                os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
                raise fault

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            try:
                build_snapshot(crawl, copy)
                break
            except type(fault):
                assert answers(copy) == before
        assert_recovers(crawl, copy, before, after, answers)
    assert step >= 6


def test_rerun_of_a_first_build_reads_only_the_rest(archive, answers, tmp_path, monkeypatch):
    from indexer.crawl import captures

    file = archive("large.warc", {number: f"page n{number}" for number in range(50)})
    build_snapshot(file, tmp_path / "fresh")
    for name, value in ("_WORTH_A_WORKER", 1000), ("_SHARE_BYTES", 1000), ("_BATCH_RECORDS", 20):
        monkeypatch.setattr(plan, name, value)

    def stop(step, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_snapshot(file, tmp_path / "snapshot", jobs=1, progress=stop)
    with pytest.raises(indexer.InputError, match="has not finished"):
        indexer.open_snapshot(tmp_path / "snapshot")
    read, original = [], captures.read_capture
    monkeypatch.setattr(captures, "read_capture", lambda record: read.append(record) or original(record))
    build_snapshot(file, tmp_path / "snapshot", jobs=1)
    assert len(read) == 30
    assert answers(tmp_path / "snapshot") == answers(tmp_path / "fresh")


def test_second_writer_exits_3_while_readers_go_on(night, namelink):
    crawl, out, *_ = night
    with writing(out):
        assert "another process is writing" in namelink("index", crawl, "--out", out, code=3).stderr
        assert indexer.open_snapshot(out).count("old") == 4


def test_task_whose_worker_dies_runs_again(tmp_path):
    def square(number, marker):
        if number == 3 and not marker.exists():
            marker.touch()
            os._exit(9)
        return number * number

    tasks = ((number, tmp_path / "died") for number in range(9))
    assert list(Workers(2).map(square, tasks)) == [number * number for number in range(9)]
    assert (tmp_path / "died").exists()


def test_task_that_always_kills_its_worker_is_named():
    with pytest.raises(WorkerLost, match=r"died twice on bad\.warc"):
        list(
            Workers(2).map(lambda name: name == "bad.warc" and os._exit(9), [("a.warc",), ("bad.warc",)], str)
        )


def is_at_work(process):
    return process.num_threads() > 1 and "LokyProcess" in " ".join(process.cmdline())


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    """One file that is large enough to be shared among workers."""
    return generate(tmp_path_factory.mktemp("made"), records=50, pages=1200, words=1500, jobs=1) / "crawl"


@posix
@pytest.mark.parametrize("victim", ["worker", "parent", "ctrl-c"])
def test_command_with_workers_is_killed(crawl, tmp_path, victim):
    command = [sys.executable, "-m", "linker", "index", crawl, "--out", tmp_path / "snapshot", "--jobs", "2"]
    build = psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    while len(workers := [child for child in build.children() if is_at_work(child)]) < 2:
        assert build.poll() is None
        time.sleep(0.02)
    if victim == "ctrl-c":
        os.killpg(build.pid, signal.SIGINT)
    else:
        (workers[0] if victim == "worker" else build).kill()
    errors = build.communicate(timeout=120)[1]  # it ends when the last worker has let go of the pipe
    assert build.returncode == {"worker": 0, "parent": -9, "ctrl-c": 130}[victim], errors
    assert victim == "parent" or "Traceback" not in errors
    assert build_snapshot(crawl, tmp_path / "snapshot", jobs=1)["pages"] == 1200

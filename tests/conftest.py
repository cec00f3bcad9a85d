import os
import subprocess
import sys
from pathlib import Path

import pytest

import indexer


@pytest.fixture(scope="session")
def data():
    """The folder of real benchmark data."""
    if not os.environ.get("NAMELINK_DATA"):
        pytest.skip("set NAMELINK_DATA to the benchmark data to run this")
    return Path(os.environ["NAMELINK_DATA"]).resolve()


@pytest.fixture(scope="session")
def anthology_snapshot(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("anthology") / "snapshot"
    indexer.build_snapshot(data / "anthology/crawl", folder)
    return folder


@pytest.fixture(scope="session")
def namelink():
    """Run the command as a user would, and check its exit code."""

    def run(*arguments, code=0, cwd=None):
        command = [sys.executable, "-m", "linker", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run

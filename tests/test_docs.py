"""The manual's `sh` and `python` blocks run as written, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks_of(page):
    return BLOCK.findall(page.read_text("utf-8"))


@pytest.fixture(scope="module")
def after_demo(tmp_path_factory, namelink):
    folder = tmp_path_factory.mktemp("manual")
    namelink("demo", "--out", "demo", cwd=folder)
    return folder


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples need bash")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.name)
def test_examples_run(page, after_demo, tmp_path):
    folder = shutil.copytree(after_demo, tmp_path / "work")
    path = os.pathsep.join([str(Path(sys.executable).parent), str(ROOT / "scripts"), os.environ["PATH"]])
    session = []
    for language, code in blocks_of(page):
        if language == "python":  # later blocks use the names of earlier ones
            session.append(code)
        command = (
            [sys.executable, "-c", "\n".join(session)] if language == "python" else ["bash", "-euc", code]
        )
        done = subprocess.run(command, cwd=folder, env={**os.environ, "PATH": path}, capture_output=True)
        assert done.returncode == 0, f"{code}\n{done.stderr.decode()}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in headings]

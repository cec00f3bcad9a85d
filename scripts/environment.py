"""The checkout's own virtual environment, which the other scripts make on first use."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments, extras="", cwd=None):
    """Run the environment's Python, with namelink and these extras installed, and exit with its code."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("namelink needs Python 3.11 or later")
    wanted, installed = (ROOT / "setup.cfg").read_bytes(), FOLDER / f"installed{extras}.cfg"
    if not (PYTHON.exists() and installed.exists() and installed.read_bytes() == wanted):
        print(f"Installing namelink into {FOLDER}", file=sys.stderr)
        if not PYTHON.exists():
            venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
        install = [
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "--editable",
            f".{extras}",
        ]
        if subprocess.call([PYTHON, *install], cwd=ROOT):
            sys.exit("pip could not install namelink; see its message above")
        installed.write_bytes(wanted)
    sys.exit(subprocess.call([PYTHON, *arguments], cwd=cwd))

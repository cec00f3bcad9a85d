"""`namelink demo`."""

from pathlib import Path

from linker.cli import options
from linker.cli.console import progress_bar, say
from linker.cli.link import tell_linked


def command(out: options.OutFolder = Path("namelink-demo")) -> None:
    """Index and link a small made-up sample.

    It leaves files for trying the other commands, which its README.txt lists.

    Example: namelink demo --out demo
    """
    from linker.sample_run import demo

    with progress_bar() as progress:
        linked = demo(out, progress=progress)
    say(f"The sample in {out} is made up.")
    tell_linked(linked.summary, out / "result")
    print(f"Report: {out / 'result' / 'report.html'}")

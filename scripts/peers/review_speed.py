"""The main thread's CPU time for opening a review page in Chromium, and for what a reviewer does in it.

Usage: review_speed.py REPORT.html
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright


def main(report: Path) -> None:
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        steps = {
            f"open {report.stat().st_size / 1e6:.0f} MB": lambda: page.goto(
                report.resolve().as_uri(), timeout=0
            ),
            "first decision": lambda: page.keyboard.press("a"),
            "next decision": lambda: page.keyboard.press("r"),
            "first search": lambda: page.fill("#search", "wang"),
            "next search": lambda: page.fill("#search", "liu"),
        }
        before = 0.0
        for name, step in steps.items():
            step()
            metrics = {one["name"]: one["value"] for one in session.send("Performance.getMetrics")["metrics"]}
            print(f"{name}: {1000 * (metrics['TaskDuration'] - before):.0f} ms")
            before = metrics["TaskDuration"]


if __name__ == "__main__":
    main(Path(sys.argv[1]))

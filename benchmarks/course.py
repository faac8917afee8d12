"""A lesson's weight, and how soon it can be read, on a slow line.

    svmwidgets site build/course --live --runtime pyodide/
    python benchmarks/course.py build/course

The peer is the same lesson as one live page, as nbconvert writes it. Nothing is compressed on the
way, and the browser's cache is empty. It needs the runtime of `tests/pyodide_runtime.py`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from jupyter_host import launch_chromium
from pyodide_runtime import ROOT, RUNTIME
from web_host import WebHost

LESSONS = ("02-duality-and-soft-margins", "06-kernels-and-networks")
BYTES_A_SECOND, ROUND_TRIP_SECONDS, PACKET = 10e6 / 8, 0.04, 16_000
WATCH = """{
    globalThis.reached = {};
    const signs = { text: "h1", "first picture": "[data-frame]", live: "[data-mode=live]" };
    const look = () => {
        for (const [stage, sign] of Object.entries(signs)) {
            if (document.querySelector(sign)) reached[stage] ??= performance.now();
        }
        requestAnimationFrame(look);
    };
    look();
}"""


class SlowHost(WebHost):
    """All its connections share one line. The browser's own throttle would miss the worker's."""

    def __init__(self, folder: Path) -> None:
        self.line, self.free_at, self.sent = threading.Lock(), 0.0, {}
        super().__init__(folder)

    def finish_request(self, request, address) -> None:
        host = self

        class Slow(self.RequestHandlerClass.func):
            def copyfile(self, source, output) -> None:
                time.sleep(ROUND_TRIP_SECONDS)
                while packet := source.read(PACKET):
                    with host.line:
                        start = max(host.free_at, time.monotonic())
                        due = host.free_at = start + len(packet) / BYTES_A_SECOND
                        host.sent[self.path] = host.sent.get(self.path, 0) + len(packet)
                    time.sleep(max(due - time.monotonic(), 0))
                    output.write(packet)

        Slow(request, address, self, **self.RequestHandlerClass.keywords)


def visit(browser, folder: Path, name: str) -> dict[str, float]:
    with SlowHost(folder) as host, browser.new_context() as context:
        page = context.new_page()
        page.route("https://**", lambda route: route.abort())  # nbconvert's own scripts
        page.add_init_script(WATCH)
        page.goto(f"{host.url}{name}.html", wait_until="commit")
        page.wait_for_function("reached['first picture']")
        early = sum(host.sent.values())
        page.wait_for_function("reached.live", timeout=120_000)
        runtime = sum(size for path, size in host.sent.items() if "/pyodide/" in path)
        sizes = {"MB by then": early, "MB when live": sum(host.sent.values()) - runtime}
        sizes["MB of runtime"] = runtime
        seconds = {f"s to {stage}": ms / 1000 for stage, ms in page.evaluate("reached").items()}
        return seconds | {what: size / 1e6 for what, size in sizes.items()}


def main(site: Path, scratch: Path) -> None:
    ours, peers = shutil.copytree(site, scratch / "site"), scratch / "single"
    for name in LESSONS:
        command = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "--log-level=ERROR"]
        wishes = {"SVMWIDGETS_DISPLAY": "live", "SVMWIDGETS_RUNTIME": "pyodide/"}
        notebook = ROOT / "notebooks" / f"{name}.ipynb"
        subprocess.run([*command, f"--output-dir={peers}", notebook], env=os.environ | wishes)
    for folder in (ours, peers):
        shutil.copytree(RUNTIME, folder / "pyodide", dirs_exist_ok=True)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name in LESSONS:
            turns = [[visit(browser, folder, name) for folder in (ours, peers)] for _ in range(3)]
            print(name)
            for what in turns[0][0]:
                own, peer = (median(turn[side][what] for turn in turns) for side in (0, 1))
                print(f"  {what:20} {own:6.2f}  as one page {peer:6.2f}  ratio {own / peer:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))

"""How long a panel takes to open in IPython. With the argument `course`, a build of the lessons."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from IPython.core.interactiveshell import InteractiveShell
from turns import compared, race

from svmwidgets.session.registry import MODULES

DISPLAY = """import svmwidgets as sw
from IPython.utils.capture import capture_output
with capture_output() as captured:
    display(sw.{}())
assert any("image/png" in output.data for output in captured.outputs)"""
PLAIN = """import io, numpy as np
from matplotlib.figure import Figure
figure = Figure((11, 4))
for axes, curve in zip(figure.subplots(1, 3), np.random.default_rng(0).random((3, 200))):
    axes.plot(curve)
figure.savefig(io.BytesIO(), format="png", dpi=80)"""
FIRST_CELL = """import sys, time
from IPython.core.interactiveshell import InteractiveShell
shell, began = InteractiveShell.instance(), time.perf_counter()
shell.run_cell(sys.argv[1]).raise_error()
print(time.perf_counter() - began)"""


def run_cell(code: str) -> None:
    InteractiveShell.instance().run_cell(code).raise_error()


def as_first_cell(code: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", FIRST_CELL, code]))


def panels() -> None:
    print("Making and displaying a panel, against matplotlib saving three plain plots")
    for name in MODULES:
        ours, turns = partial(run_cell, DISPLAY.format(name)), 15 if "Classifier" in name else 3
        race(name, ours, partial(run_cell, PLAIN), turns)
    cells = DISPLAY.format("ClassifierPanel"), PLAIN
    times = [[as_first_cell(code) for code in cells] for _ in range(3)]
    compared("ClassifierPanel first, with the imports", *map(median, zip(*times, strict=True)))


def built(folder: Path, *options: str) -> tuple[float, dict[Path, bytes]]:
    began = time.perf_counter()
    command = [sys.executable, "-m", "svmwidgets", "site", str(folder), *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    taken, files = time.perf_counter() - began, filter(Path.is_file, folder.rglob("*"))
    return taken, {path.relative_to(folder): path.read_bytes() for path in files}


def course() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        serial, expected = built(Path(scratch, "serial"), "--jobs=1")
        parallel, found = built(Path(scratch, "parallel"))
    compared("The course on every core, against one", parallel, serial)
    different = sorted(str(p) for p in expected | found if expected.get(p) != found.get(p))
    print(f"Of {len(expected)} files, these differ: {', '.join(different) or 'none'}")


if __name__ == "__main__":
    {"panels": panels, "course": course}[sys.argv[1] if sys.argv[1:] else "panels"]()

"""Import time, large files, large panels and a lesson's memory. Linux only.

    python benchmarks/footprint.py

Each job runs in a process of its own, so that its peak memory is its own.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np

ROOT = Path(__file__).parents[1]
_FRAME = """
import sys, time
sys.path.insert(0, {tests!r})
{setup}
began = time.perf_counter()
{job}
seconds = time.perf_counter() - began
peak = [line for line in open("/proc/self/status") if "VmHWM" in line][0]
print(seconds, int(peak.split()[1]) / 1000)
"""
_SOAK = """
import gc, random, sys
sys.path.insert(0, {tests!r})
import svmwidgets as sw
from driving import PANELS
from random_use import act
panels, rng = [getattr(sw, name)() for name in PANELS], random.Random(0)
for count in range(1, 5001):
    act(rng.choice(panels), rng)
    if count % 1000 == 0:
        gc.collect()
        held = [line for line in open("/proc/self/status") if "VmRSS" in line][0]
        print(f"after {{count:,}} random actions: {{int(held.split()[1]) // 1000}} MB")
"""


def measure(job: str, setup: str = "import svmwidgets as sw") -> tuple[float, float]:
    """Seconds, and the process's peak in MB."""
    script = _FRAME.format(tests=str(ROOT / "tests"), setup=setup, job=job)
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    seconds, peak = output.split()[-2:]
    return float(seconds), float(peak)


def report(name: str, seconds: float, peak: float) -> None:
    print(f"{name:44} {seconds:7.2f} s {peak:7.0f} MB")


def imports() -> None:
    turns = [
        [measure(f"import {name}", "")[0] for name in ("svmwidgets", "numpy")] for _ in range(9)
    ]
    ours, numpys = map(median, zip(*turns, strict=True))
    first_fit = "import svmwidgets as sw; sw.fit_svc(*sw.datasets.xor(), sw.Gaussian())"
    fitted = median(measure(first_fit, "")[0] for _ in range(9))
    print(f"import and a first fit: {fitted * 1000:.0f} ms, {fitted / numpys:.2f} × NumPy's import")
    print(f"import svmwidgets: {ours * 1000:.0f} ms, {ours / numpys:.2f} × NumPy's")


def files(folder: Path) -> None:
    rng = np.random.default_rng(0)
    for rows in (20_000, 1_000_000):
        path = folder / "table.csv"
        table = np.column_stack([rng.normal(size=(rows, 10)), rng.integers(2, size=rows)])
        np.savetxt(path, table, ["%.6f"] * 10 + ["%d"], ",", header=",".join("abcdefghijy"))
        name = f"{path.stat().st_size / 1e6:.0f} MB of CSV"
        report(f"read_data, {name}", *measure(f"sw.read_data({str(path)!r})"))
        report(f"pandas, {name}", *measure(f"pandas.read_csv({str(path)!r})", "import pandas"))


def panels() -> None:
    for size in (200, 2000, 20_000):
        setup = f"import svmwidgets as sw\npanel = sw.ClassifierPanel(sw.datasets.moons({size}))"
        seconds, peak = measure(
            "for step in range(20): panel.update(sigma=0.5 - step / 100)", setup
        )
        print(f"a σ frame of {size:,} of your own points: {seconds * 50:.0f} ms, {peak:.0f} MB")


def regression() -> None:
    for size in (200, 2000):
        for kernel in ("gaussian", "laplacian"):
            data = f"tuple(sw.datasets.ripple({size}))"
            setup = (
                f"import svmwidgets as sw\npanel = sw.RegressionPanel({data}, kernel={kernel!r})"
            )
            job = "for _ in range(10): panel.update(sigma=0.98 * panel.settings['sigma'])"
            print(f"a {kernel} regression frame of {size:,}: {measure(job, setup)[0] * 100:.0f} ms")


def lessons() -> None:
    job = "for panel in run_lesson({!r})[0]: panel._repr_mimebundle_()"
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        report(path.stem, *measure(job.format(path.stem), "from lesson_panels import run_lesson"))


def soak() -> None:
    subprocess.run([sys.executable, "-c", _SOAK.format(tests=str(ROOT / "tests"))], check=True)


if __name__ == "__main__":
    imports()
    with tempfile.TemporaryDirectory() as scratch:
        files(Path(scratch))
    panels()
    regression()
    lessons()
    soak()

"""A course's notebooks run side by side, and no kernel outlives a build that stops."""

import os
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from jupyter_host import write_notebook

from svmwidgets.cli import main
from svmwidgets.publish.site.running import run_notebooks

pytestmark = pytest.mark.slow

ARRIVE = """import os, pathlib, time
pathlib.Path("draft-{0}").write_text(str(os.getpid()))
os.rename("draft-{0}", {1!r})"""
AWAIT = """import os, time
while not os.path.exists({!r}):
    time.sleep(0.02)"""
STUBBORN = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\n{}\ntime.sleep(600)"


def arrive(path):
    return ARRIVE.format(path.name, str(path))


def printed(path):
    return [output.text for cell in nbformat.read(path, 4).cells for output in cell.outputs]


def is_gone(pid_file):
    return not psutil.pid_exists(int(pid_file.read_text()))


def test_two_notebooks_run_at_once_each_on_one_blas_thread(tmp_path):
    threads = "import numpy, threadpoolctl as t; print(t.threadpool_info()[0]['num_threads'])"
    for own, other in "ab", "ba":
        cells = [arrive(tmp_path / own), AWAIT.format(other), threads]
        write_notebook(tmp_path / f"{own}.ipynb", cells)
    run_notebooks(tmp_path, os.environ | {"OPENBLAS_NUM_THREADS": "2"}, jobs=2)
    assert [printed(tmp_path / f"{name}.ipynb") for name in "ab"] == [["1\n"], ["1\n"]]


def test_one_job_runs_them_in_the_order_of_their_names(tmp_path):
    write_notebook(tmp_path / "a.ipynb", ["open('note', 'w').write('from a');"])
    write_notebook(tmp_path / "b.ipynb", ["print(open('note').read())  # sw.XORPanel()"])
    run_notebooks(tmp_path, os.environ, jobs=1)
    assert printed(tmp_path / "b.ipynb") == ["from a\n"]


def test_a_failure_is_named_and_ends_the_other_kernel(tmp_path, capsys):
    course, busy = tmp_path / "course", tmp_path / "busy"
    course.mkdir()
    write_notebook(course / "a.ipynb", [STUBBORN.format(arrive(busy))])
    write_notebook(course / "b.ipynb", [AWAIT.format(str(busy)), "1 / 0"])
    assert main(["site", str(tmp_path / "site"), f"--source={course}", "--jobs=2"]) == 1
    assert "b.ipynb failed in cell 2 (1 / 0): ZeroDivisionError" in capsys.readouterr().err
    assert is_gone(busy)


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_ends_every_kernel_and_starts_no_more(tmp_path):
    course, marks = tmp_path / "course", [tmp_path / name for name in "abc"]
    course.mkdir()
    for mark in marks:
        write_notebook(course / f"{mark.name}.ipynb", [STUBBORN.format(arrive(mark))])
    command = ["svmwidgets", "site", tmp_path / "site", f"--source={course}", "--jobs=2"]
    with subprocess.Popen(
        [sys.executable, "-m", *command],
        stderr=subprocess.PIPE,
        text=True,
        # A test runner in the background ignores the signal, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        while build.poll() is None and not (marks[0].exists() and marks[1].exists()):
            time.sleep(0.05)
        build.send_signal(signal.SIGINT)
        said = build.communicate()[1]
    assert (build.returncode, said.splitlines()[-1]) == (130, "svmwidgets: interrupted.")
    assert "Traceback" not in said
    assert [is_gone(marks[0]), is_gone(marks[1]), marks[2].exists()] == [True, True, False]


def test_no_jobs_are_refused(tmp_path, capsys):
    assert main(["site", str(tmp_path), "--jobs=0"]) == 1
    assert "--jobs must be at least 1" in capsys.readouterr().err

import json
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import nbformat
import pytest
from jupyter_host import free_port, is_listening, private_environment
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import svmwidgets as sw
from svmwidgets.cli import TOUR, copy_notebooks, main


def test_a_students_edits_are_never_overwritten(tmp_path):
    assert copy_notebooks(tmp_path) == []
    (tmp_path / TOUR).write_text("mine")
    (tmp_path / "07-smo.ipynb").unlink()
    assert len(copy_notebooks(tmp_path)) == 16
    assert (tmp_path / TOUR).read_text() == "mine"
    assert (tmp_path / "07-smo.ipynb").exists()


@pytest.mark.slow
def test_lab_opens_on_the_tour_and_asks_for_a_token(tmp_path):
    port, log = free_port(), tmp_path / "log"
    command = [
        sys.executable,
        "-m",
        "svmwidgets",
        "lab",
        "my lessons",
        "--no-browser",
        "--port",
        str(port),
    ]
    quiet = ["--ip=127.0.0.1", "--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    with log.open("wb") as output:
        server = subprocess.Popen(
            command + quiet, cwd=tmp_path, env=private_environment(tmp_path), stderr=output
        )
    try:
        deadline = time.monotonic() + 90
        while f"{TOUR}?token=".encode() not in log.read_bytes() or not is_listening(port):
            assert server.poll() is None
            assert time.monotonic() < deadline, log.read_bytes()
            time.sleep(0.2)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with pytest.raises(urllib.error.HTTPError, match="403"):
            opener.open(f"http://127.0.0.1:{port}/api/contents")
        assert (tmp_path / "my lessons" / TOUR).exists()
    finally:
        server.terminate()
        server.wait(30)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "start"),
    [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF"), ("a.html", b"<!doctype")],
)
def test_export_by_name_and_from_a_state(tmp_path, name, start):
    sw.CostPanel(degree=4).to_json(tmp_path / "state.json")
    for source in (
        ["kernel-trick", "--set", "kernel=sinc", "--set", "x=0.5"],
        [str(tmp_path / "state.json")],
    ):
        assert main(["export", source[0], str(tmp_path / name), *source[1:]]) == 0
        assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("export clasifier a.png", "Did you mean 'ClassifierPanel'"),
        ("export cost a.gif", "must end in"),
        ("export cost a.png --live", "only for .html"),
        ("export cost nowhere/a.png", "no folder"),
        ("export missing.json a.png", "missing.json"),
        ("export cost a.png --set degree=0", "at least"),
        ("export classifier a.png --set data=points.csv", "no file 'points.csv' for data="),
        ("export classifier a.png --set test=data/held", "no file 'data/held' for test="),
        ("site out --source .", "no notebook"),
        ("site out --source mien", "no folder 'mien'"),
        ("lessons out --notation sigma=gamma", "would change their numbers"),
        ("lessons out --notation textbok", "Did you mean 'textbook'"),
    ],
)
def test_mistakes_get_one_line_and_write_nothing(tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    assert main(words.split()) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


UNSHOWABLE = """class Shy:
    def _repr_mimebundle_(self, **_):
        raise ValueError("it will not be shown")
Shy()"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "(1 / 0): ZeroDivisionError: division by zero"),
        (UNSHOWABLE, "ValueError: it will not be shown"),
        ("import os; os._exit(1)", "DeadKernelError"),
    ],
    ids=["raises", "cannot be shown", "dies"],
)
def test_a_failing_notebook_is_named_with_its_cell_and_error(tmp_path, capsys, source, cause):
    (tmp_path / "course" / "week").mkdir(parents=True)
    cells = [new_markdown_cell("# Title"), *map(new_code_cell, ["fine = 1", source, "later = 1"])]
    nbformat.write(new_notebook(cells=cells), tmp_path / "course" / "week" / "two.ipynb")
    assert main(["site", str(tmp_path / "site"), "--source", str(tmp_path / "course")]) == 1
    said = capsys.readouterr().err.splitlines()[-1]
    assert "week/two.ipynb failed in cell 3" in said
    assert cause in said
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("command", ["site", "lite", "runtime"])
@pytest.mark.parametrize("out", ["taken", "taken/inside"])
def test_the_output_folder_is_checked_before_any_work(tmp_path, capsys, command, out):
    (tmp_path / "taken").write_text("mine")
    own = ["--from", str(tmp_path)] if command == "runtime" else []
    assert main([command, str(tmp_path / out), *own]) == 1
    said = capsys.readouterr()
    assert "taken' is a file, where a folder is needed" in said.err
    assert said.out == ""


@pytest.mark.slow
def test_a_second_build_takes_back_a_withdrawn_lesson_and_keeps_the_authors_files(tmp_path, capfd):
    source, out = tmp_path / "notebooks", tmp_path
    source.mkdir()
    for name in "ab":
        cells = [new_code_cell("# labs.show(...)\nprint(1)")]
        nbformat.write(new_notebook(cells=cells), source / f"{name}.ipynb")
    original, command = (source / "a.ipynb").read_bytes(), ["site", str(out), f"--source={source}"]
    assert main([*command, "--live", "--runtime=pyodide/"]) == 0
    assert f"Add it with: svmwidgets runtime {out / 'pyodide'}" in capfd.readouterr().out
    assert len([*out.rglob("b.*")]) == 3  # the notebook, its page and its download
    (source / "b.ipynb").unlink()
    assert main(command) == 0
    assert [*out.rglob("b.*")] == []
    assert (source / "a.ipynb").read_bytes() == original
    assert capfd.readouterr().err == ""


def test_a_damaged_notebook_is_named(tmp_path, capsys):
    (tmp_path / "cut.ipynb").write_text("{")
    assert main(["site", str(tmp_path / "site"), "--source", str(tmp_path)]) == 1
    assert "cut.ipynb could not be run: Notebook does not appear to be" in capsys.readouterr().err


def test_the_clone_leaves_jupyterlabs_own_scripts_alone():
    """Node would apply a "type" to .venv too, and JupyterLab would start with stack traces."""
    package = Path(__file__).parents[2] / "package.json"
    assert "type" not in json.loads(package.read_text(encoding="utf-8"))

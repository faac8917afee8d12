"""What `build_lite` publishes and refuses. `browser/test_lite.py` runs what it builds."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from jupyter_host import write_notebook

from svmwidgets.publish import lite
from svmwidgets.publish.runtime import DEFAULT_RUNTIME

ROOT = Path(__file__).parents[2]
CODE = (".py", ".js", ".css")
# Python reads this as it starts, so it binds the programs that the build runs too.
OFFLINE = """import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(f"The build used the network: {arguments}")
sys.addaudithook(refuse)
"""
FROM_THE_WHEEL = """import pathlib, svmwidgets.publish.lite as lite
assert "installed" in pathlib.Path(lite.__file__).parts
lite.build_lite(pathlib.Path("course"), pathlib.Path("course/out"))
"""


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course").mkdir()
    write_notebook(tmp_path / "course" / "one.ipynb", ["1"])
    return tmp_path / "course"


@pytest.fixture
def quickly(monkeypatch):
    """JupyterLite's own build takes seconds. This one copies only what we gave it."""

    def run(project, built):
        built.mkdir()
        (built / "index.html").write_text("lite", encoding="utf-8")
        for name in ("files", "jupyter-lite.json"):
            (project / name).rename(built / name)

    monkeypatch.setattr(lite, "_run_jupyterlite", run)


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("own", encoding="utf-8")


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def pyodide_of(out):
    settings = json.loads((out / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    (kernel,) = settings["litePluginSettings"].values()
    return kernel["pyodideUrl"]


@pytest.mark.slow
def test_an_installed_wheel_builds_it_offline(course, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as archive:
        archive.extractall(installed := tmp_path / "installed")
    (installed / "sitecustomize.py").write_text(OFFLINE, encoding="utf-8")
    touch(course, "lib/données.csv", ".secret", "env/pyvenv.cfg", "pyodide/pyodide-lock.json")
    environment = os.environ | {"PYTHONPATH": str(installed)}
    subprocess.run(
        [sys.executable, "-c", FROM_THE_WHEEL], cwd=tmp_path, env=environment, check=True
    )

    out = course / "out"
    assert files_in(out / "files") == {"one.ipynb", "lib/données.csv"}
    assert pyodide_of(out) == DEFAULT_RUNTIME + "pyodide.mjs"
    carried = {n for wheel in out.glob("wheels/*") for n in zipfile.ZipFile(wheel).namelist()}
    own = {name for name in files_in(installed / "svmwidgets") if name.endswith(CODE)}
    assert {f"svmwidgets/{name}" for name in own} <= carried
    assert [n for n in carried if n.endswith((".so", ".pyc", "direct_url.json"))] == []


@pytest.mark.parametrize(
    ("runtime", "address"),
    [
        ("pyodide", "./pyodide/"),
        ("../pyodide/", "./../pyodide/"),
        ("/shared/pyodide/", "/shared/pyodide/"),
        ("https://example.org/pyodide", "https://example.org/pyodide/"),
    ],
)
def test_the_runtime_is_absolute_or_relative_to_the_site(runtime, address, course, quickly):
    lite.build_lite(course, course / "out", runtime)
    assert pyodide_of(course / "out") == address + "pyodide.mjs"


def test_a_second_build_withdraws_notebooks_and_keeps_the_runtime(course, quickly):
    write_notebook(course / "solutions.ipynb", ["2"])
    touch(out := course / "out", "pyodide/pyodide.mjs")
    lite.build_lite(course, out)
    assert files_in(out / "files") == {"one.ipynb", "solutions.ipynb"}
    (course / "solutions.ipynb").unlink()
    lite.build_lite(course, out)
    assert files_in(out / "files") == {"one.ipynb"}
    assert (out / "pyodide" / "pyodide.mjs").exists()


@pytest.mark.parametrize(
    ("present", "source", "out", "words"),
    [
        ("site/index.html", "course", "site", "has its own index.html"),
        ("site/files/thesis.tex", "course", "site", "has its own files"),
        ("site", "course", "site", "is a file"),
        ("course/a.csv", "course", "course", "a folder of its own"),
        ("course/a.csv", "course", ".", "a folder of its own"),
        ("data/a.csv", "data", "site", "There is no notebook"),
        ("data/a.csv", "missing", "site", "There is no folder"),
        ("course/week/two.ipynb", "course", "site", "week/two.ipynb is not a notebook"),
    ],
)
def test_a_refusal_changes_nothing(present, source, out, words, course, tmp_path, quickly):
    touch(tmp_path, present)
    before = files_in(tmp_path)
    with pytest.raises(ValueError, match=words):
        lite.build_lite(tmp_path / source, tmp_path / out)
    assert files_in(tmp_path) == before
    assert (tmp_path / present).read_text(encoding="utf-8") == "own"


def test_it_says_what_to_install(monkeypatch):
    lite.check_lite()
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    with pytest.raises(ValueError, match=r"needs jupyterlite_pyodide_kernel.*\[lite\]"):
        lite.check_lite()


def test_an_address_holds_any_name():
    name = "week 2/C & σ #1+2?.ipynb"
    assert parse_qs(urlsplit(lite.lite_address(name)).query) == {"path": [name]}

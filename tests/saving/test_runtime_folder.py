"""Assembling the runtime folder, from a made-up release."""

import hashlib
import json
import shutil
import tarfile
from pathlib import Path

import pytest
from web_host import WebHost

from svmwidgets.publish import runtime
from svmwidgets.publish.runtime import LOCK, PYODIDE_VERSION, assemble_runtime, worker_name

DEPENDS = {"numpy": [], "contourpy": ["numpy"], "scipy": ["numpy"], "python-dateutil": ["six"]}
DEPENDS |= {"six": [], "python-calamine": ["packaging"], "packaging": []}
FOR_PAGES = set(DEPENDS)
DEPENDS |= {"ipython": ["Prompt_Toolkit"], "prompt-toolkit": ["ipython"], "pandas": ["numpy"]}
INTERPRETER = {
    "pyodide.mjs": f'version="{PYODIDE_VERSION}"'.encode(),
    "pyodide.asm.mjs": f'version="{PYODIDE_VERSION}";'.encode(),
    "pyodide.asm.wasm": b"\0asm\1",
    "python_stdlib.zip": b"PK\5\6" + bytes(18),
}


@pytest.fixture(autouse=True)
def release(tmp_path, monkeypatch):
    """It also stands for the default source, so that no test can reach that."""
    (folder := tmp_path / "hosted" / "pyodide").mkdir(parents=True)
    monkeypatch.setattr(runtime, "DEFAULT_RUNTIME", str(folder))
    packages = {
        name: {
            "file_name": f"{name}-1+a.whl",
            "depends": depends,
            "sha256": hashlib.sha256(name.encode()).hexdigest(),
        }
        for name, depends in DEPENDS.items()
    }
    files = INTERPRETER | {entry["file_name"]: name.encode() for name, entry in packages.items()}
    files[LOCK] = json.dumps({"info": {"python": "3"}, "packages": packages}).encode()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_holds(out, release, packages, others=()):
    held, names = contents(out), [*INTERPRETER, *(f"{name}-1+a.whl" for name in packages)]
    assert held.keys() == {*names, LOCK, worker_name(), *others}
    assert all(held[name] == (release / name).read_bytes() for name in names)
    lock = json.loads(held[LOCK])
    assert (lock["packages"].keys(), lock["info"]) == (packages, {"python": "3"})


@pytest.mark.parametrize("is_served", [False, True])
@pytest.mark.parametrize("form", ["folder", "bztar", "gztar", "zip"])
def test_from_a_folder_or_an_archive_here_or_on_a_server(tmp_path, release, form, is_served):
    source = release
    if form != "folder":
        source = Path(
            shutil.make_archive(release.with_name("all"), form, release.parent, "pyodide")
        )
    with WebHost(release.parent) as web:
        assemble_runtime(tmp_path / "a" / "b", web.url + source.name if is_served else str(source))
    assert_holds(tmp_path / "a" / "b", release, FOR_PAGES)
    assert {path.name for path in tmp_path.iterdir()} == {"a", "hosted"}


def test_again_it_mends_adds_and_keeps_and_fetches_no_wheel_twice(tmp_path, release):
    assemble_runtime(out := tmp_path / "out", packages=["IPython"])
    assert_holds(out, release, FOR_PAGES | {"ipython", "prompt-toolkit"})
    (out / "six-1+a.whl").write_text("damaged")
    (out / "svmwidgets-worker-earlier.js").write_text("for pages that are already out")
    with WebHost(release) as web:
        assemble_runtime(out, web.url, iter(["pandas"]))
    assert [path.split("-")[0] for path in web.requests if ".whl" in path] == ["/pandas", "/six"]
    assert_holds(out, release, set(DEPENDS), ["svmwidgets-worker-earlier.js"])


def test_a_release_can_be_its_own_folder(release):
    assemble_runtime(release, str(release))
    assert_holds(release, release, set(DEPENDS))


ESCAPING = {"packages": {"numpy": {"file_name": "../x.whl", "depends": [], "sha256": ""}}}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("pandas-1+a.whl", b"other", "pandas-1.a.whl in .* does not have the hash"),
        ("pandas-1+a.whl", None, "lacks pandas-1.a.whl. Use the whole release"),
        ("pyodide.mjs", b'version="0.27.1"', f"not from Pyodide {PYODIDE_VERSION}"),
        ("python_stdlib.zip", b"PK\3\4", "python_stdlib.zip in .* is damaged"),
        (LOCK, None, "not a copy of Pyodide"),
        (LOCK, b"<html>", "not the lock file"),
        (LOCK, json.dumps(ESCAPING).encode(), "not the lock file"),
        (LOCK, b'{"packages": {}}', "no package 'contourpy'"),
    ],
)
def test_a_bad_source_changes_nothing(tmp_path, release, name, content, reason):
    assemble_runtime(out := tmp_path / "out")
    (out / "pyodide.asm.wasm").write_text("the owner's")
    before = contents(out)
    (release / name).unlink()
    if content:
        (release / name).write_bytes(content)
    for folder in (out, tmp_path / "new" / "folder"):
        with pytest.raises(ValueError, match=reason):
            assemble_runtime(folder, packages=["pandas"])
    assert contents(out) == before
    assert {path.name for path in tmp_path.iterdir()} == {"out", "hosted"}


def test_an_archive_writes_nothing_outside_the_folder(tmp_path, release):
    with tarfile.open(archive := release.with_name("all.tar"), "w") as tarred:
        tarred.add(release, ".")
        for name in ("../../astray", f"{tmp_path}/astray"):
            tarred.addfile(tarfile.TarInfo(name))
    assemble_runtime(tmp_path / "out", str(archive))
    assert_holds(tmp_path / "out", release, FOR_PAGES)
    assert not (tmp_path / "astray").exists()


def test_other_refusals(tmp_path, release):
    whole = Path(shutil.make_archive(tmp_path / "cut", "bztar", release))
    whole.write_bytes(whole.read_bytes()[:-40])
    with WebHost(tmp_path) as closed:
        pass
    with WebHost(tmp_path) as web:
        for out, source, reason in [
            (whole / "out", None, "is a file"),
            ("out", tmp_path / "absent", "no folder or archive"),
            ("out", whole, "could not be unpacked"),
            ("out", release / LOCK, "not a tar or zip"),
            ("out", web.url + "absent", "absent/pyodide-lock.json could not be downloaded.*404"),
            ("out", closed.url, "could not be downloaded"),
        ]:
            with pytest.raises(ValueError, match=reason):
                assemble_runtime(tmp_path / out, source and str(source))
    assert not (tmp_path / "out").exists()

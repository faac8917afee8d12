"""The Python that runs in a live page, as far as CPython can tell."""

import ast
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import chardet
import numpy as np
import pytest
from languages import OTHERS, WESTERN, files
from pyodide_runtime import RELEASE, as_released, released_lock

import svmwidgets as sw
from svmwidgets import reading
from svmwidgets.publish import carried
from svmwidgets.publish.live import LivePanel
from svmwidgets.publish.runtime import AT_START, READERS
from svmwidgets.reading.unpacking import DETECTED

DETECT = """import json, sys
sys.path.insert(0, sys.argv[1])
import chardet
assert chardet.__file__.startswith(sys.argv[1])
texts, options = json.load(sys.stdin)
print(json.dumps([chardet.detect(bytes.fromhex(text), **options)["encoding"] for text in texts]))"""
IN_CI = bool(os.environ.get("CI"))


@pytest.mark.skipif(not IN_CI, reason="only .ci/run installs the NumPy that Pyodide has")
def test_the_tests_run_on_the_numpy_of_pyodide():
    assert f"numpy=={np.__version__}" == as_released("numpy")


@pytest.mark.skipif(not (IN_CI or RELEASE.exists()), reason="this needs Pyodide: run npm ci")
def test_a_page_can_get_all_that_the_readers_import():
    sources = (path.read_text("utf-8") for path in Path(reading.__file__).parent.glob("*.py"))
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    names += [one.name for node in nodes if isinstance(node, ast.Import) for one in node.names]
    packages = released_lock()["packages"]
    hosted = {module for name in (*AT_START, *READERS) for module in packages[name]["imports"]}
    imported = {name.partition(".")[0] for name in names} - sys.stdlib_module_names
    assert imported - hosted == {"chardet"}


def test_the_carried_detector_agrees_with_the_installed_one(tmp_path):
    (tmp_path / "chardet.zip").write_bytes(carried.detector())
    rng = random.Random(0)
    texts = [text.encode(encoding) for _, text, encoding in files(OTHERS | WESTERN)]
    texts += [text[: rng.randrange(5, 60)] for text in texts * 3]  # close calls
    options = {"include_encodings": DETECTED, "compat_names": False}
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", DETECT, tmp_path / "chardet.zip"],
        input=json.dumps([[text.hex() for text in texts], options]),
        capture_output=True,
        text=True,
    )
    assert not done.stderr
    assert json.loads(done.stdout) == [chardet.detect(t, **options)["encoding"] for t in texts]


def test_data_and_a_test_set_may_both_wait_for_a_reader(monkeypatch):
    live = LivePanel(sw.ClassifierPanel(size=20).to_json(), lambda *_: None)

    def need_after(event, content=b""):
        packed = live.handle(json.dumps([event]), content)
        return json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")]).get("need", "same")

    data, test = b"u,v,k\n1,2,a\n2,1,b\n0,3,a\n", b"u,v,k\n1,1,a\n2,2,b\n"
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "chardet", None)
        for name, content in [("data", data), ("test", test)]:
            need = need_after({"type": "upload", "name": name, "is_test": name == "test"}, content)
            assert (need, live.session.error) == ({"module": "chardet", "file": "data"}, None)
    assert need_after({"type": "set", "name": "C", "value": 7}) == "same"
    fetched = {"type": "set", "name": "fetched_reader", "value": "chardet"}
    assert need_after(fetched) == {"module": "chardet", "file": "test"}
    assert need_after(fetched) is None
    assert (len(live.session.data), len(live.session.test)) == (3, 2)

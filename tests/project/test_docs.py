import re
import runpy
from pathlib import Path

import pytest
from driving import PANELS

import svmwidgets as sw
from svmwidgets.kernels import Kernel

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [path for path, text in PAGES.items() if "```python" in text],
    ids=lambda path: path.name,
)
def test_the_code_runs(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in re.findall(r"```python\n(.*?)```", PAGES[path], re.DOTALL):
        exec(compile(block, path.name, "exec"), names)
    assert names["sw"] is sw


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[path]):
        target = (path.parent / file).resolve() if file else path
        assert target.exists(), file
        titles = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
        assert not heading or heading in [
            t.lower().replace(",", "").replace(" ", "-") for t in titles
        ]


def section(page, heading):
    (found,) = re.findall(
        rf"^#+ {re.escape(heading)}\n(.*?)(?=^#|\Z)", page, re.DOTALL | re.MULTILINE
    )
    return found


def test_the_reference_and_the_stub_are_current():
    for path, write in runpy.run_path(ROOT / "docs" / "generate.py")["FILES"].items():
        assert path.read_text(encoding="utf-8") == write(), "Run python docs/generate.py"


@pytest.mark.parametrize("name", sorted(set(sw.__all__) - {"datasets", "labs", "tasks"}))
def test_every_public_name_has_its_own_entry(name):
    thing, entry = getattr(sw, name), section(PAGES[ROOT / "docs" / "reference.md"], name)
    summary = thing.__doc__.splitlines()[0]
    assert summary in entry
    assert len(summary.split()) > 4
    is_kernel = isinstance(thing, type) and issubclass(thing, Kernel)
    if is_kernel or name.startswith(("fit_", "svc_", "check_")):
        assert re.search(r"[Σ‖≥]|K\(x, y\) =|Kᵢ", thing.__doc__), "It needs its formula"


def test_every_built_in_set_has_its_own_line():
    lines = section(PAGES[ROOT / "docs" / "reference.md"], "Built-in sets")
    for name in set(sw.datasets.__all__) - {"Dataset"}:
        assert re.search(rf"^\| `datasets.{name}\(.*\)` \| \w", lines, re.MULTILINE), name


@pytest.mark.parametrize("name", PANELS)
def test_the_gallery_shows_each_panel_and_tells_its_true_result(name):
    text = section(PAGES[ROOT / "docs" / "gallery.md"], name)
    assert f"images/{name}" in text
    result = getattr(sw, name)(**({"C_values": [1]} if name == "TuningPanel" else {})).result
    for attribute in set(re.findall(r"`(\w+)`", text.split("Result:")[1])) - set(sw.__all__):
        assert hasattr(result, attribute), attribute


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^python3 .*pytest.*", PAGES[ROOT / "README.md"], re.MULTILINE)[0]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")

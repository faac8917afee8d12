import re
from pathlib import Path

import pytest
from driving import PANELS

import svmwidgets as sw
from svmwidgets.session.registry import study_type

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}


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


def test_every_public_name_and_plot_is_documented():
    manual = "\n".join(PAGES.values())
    assert [name for name in (*sw.__all__, *sw.datasets.__all__) if name not in manual] == []
    assert all(getattr(sw, name) for name in sw.__all__)
    for name in PANELS:
        section = PAGES[ROOT / "docs" / "gallery.md"].split(f"## {name}")[1].split("##")[0]
        assert all(plot in section for plot in study_type(name).plot_names), name


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^python3 .*pytest.*", PAGES[ROOT / "README.md"], re.MULTILINE)[0]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")

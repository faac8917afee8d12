"""Every notebook runs in a real kernel, and has the parts of a lesson."""

import re

import nbformat
import pytest
from jupyter_host import private_environment
from lesson_panels import NOTEBOOKS
from nbclient import NotebookClient

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
TASK = re.compile(r"tasks\.(?:Predict|Reach|Work|Choose)\(")
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_it_runs_without_a_warning(path, tmp_path):
    notebook = nbformat.read(path, 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}})
    client.execute(env=private_environment(tmp_path))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    panels = [output.data for output in outputs if WIDGET in output.get("data", {})]
    assert panels
    assert all("image/png" in panel for panel in panels)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_it_has_folded_tasks_and_working_links(path):
    cells = nbformat.read(path, 4).cells
    text = "\n".join(c.source for c in cells if c.cell_type == "markdown")
    assert not re.search(r"<details>|\*\*Exercise", text)
    asking = [c for c in cells if c.cell_type == "code" and TASK.search(c.source)]
    assert sum(len(TASK.findall(cell.source)) for cell in asking) >= 6
    for cell in asking:
        assert cell.metadata == {"jupyter": {"source_hidden": True}, "tags": ["remove-input"]}
    assert len(re.findall("^# ", text, re.MULTILINE)) == 1
    for target in re.findall(r"\]\(([^)]+)\)", text):
        assert (NOTEBOOKS / target).exists(), target


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_it_says_what_it_needs_and_ends_with_references(path):
    cells = nbformat.read(path, 4).cells
    assert re.search(r"\*\*You need\*\* .+ \*\*It takes\*\* about \d+ minutes", cells[0].source)
    references = cells[-1].source.partition("## Further reading")[2]
    assert len(re.findall(r"^- .*\b(?:19|20)\d\d\b", references, re.MULTILINE)) >= 2


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_a_stray_drag_can_be_taken_back(path):
    """Or the lesson's answers would no longer match its panel."""
    code = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code")
    chosen = re.findall(r"controls=\[(.*?)\]", code, re.DOTALL)
    assert [controls for controls in chosen if '"reset"' not in controls] == []

"""`svmwidgets lessons --notation`: the text, the tasks and the panels all change together."""

import ast
import re

import nbformat
import pytest
from driving import scene
from lesson_panels import NOTEBOOKS

import svmwidgets as sw
from svmwidgets.cli import main
from svmwidgets.notation.rewriting import Rewriter
from svmwidgets.notation.symbols import Notation
from svmwidgets.publish.site.equations import Equations

TEXTBOOK = Notation().changed("textbook")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (r"$\sum_i \lambda_i t_i + w_0$", r"$\sum_i α_i y_i + b$"),
        (r"$K(x, y_1^2) \cdot t \frac1P$", r"$K(x, {x'}_1^2) \cdot y \frac1n$"),
        (r"$\top \text{at t} [[t(1)]] t$ `$t$`", r"$\top \text{at t} [[t(1)]] y$ `$t$`"),
        (r"$w_0 = b_i$", r"$b = {\tilde b}_i$"),
        (r"$b_i t$", r"$b_i y$"),
        (r"$\cdot\lambda P$ λ and P. Smith, [P](P)", r"$\cdot{α} n$ α and P. Smith, [n](P)"),
    ],
)
def test_only_symbols_change_and_no_two_meanings_get_one_letter(ours, theirs):
    assert Rewriter(TEXTBOOK, [ours]).markdown(ours) == theirs


@pytest.fixture(scope="module")
def copied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    assert main(["lessons", str(folder), "--notation", "textbook", "xi=zeta"]) == 0
    return folder


def without_texts(source):
    tree = ast.parse(re.sub(r"(?m)^sw\.set_notation.*", "", source))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and "$" in str(node.value):
            node.value = re.findall(r"\[\[.*?\]\]", node.value)
    return ast.dump(tree)


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_no_old_symbol_is_left_and_the_code_means_the_same(copied, path):
    ours, theirs = (nbformat.read(one, 4).cells for one in (path, copied / path.name))
    equations = Equations(pytest.fail)
    for original, cell in zip(ours, theirs, strict=True):
        assert not re.search(r"\\lambda|\\xi|w_0|Many books write", cell.source)
        if cell.cell_type == "code":
            assert without_texts(cell.source) == without_texts(original.source)
        else:
            for display, inline in re.findall(r"(?s)\$\$(.+?)\$\$|\$([^$]+)\$", cell.source):
                assert "<math" in equations.markup(display or inline, bool(display))
    assert sum("sw.set_notation(" in cell.source for cell in theirs) == 1


def test_a_task_and_its_panel_agree_and_a_lessons_own_letter_stays(copied):
    cells = nbformat.read(copied / "02-duality-and-soft-margins.ipynb", 4).cells
    sources, names = [cell.source for cell in cells if cell.cell_type == "code"], {}
    try:
        exec("\n".join([*sources[:4], f"panel = {sources[4]}"]), names)
    finally:
        sw.set_notation("default")
    assert r"$\sum α_i y_i = 0.5$" in scene(names["panel"]).task.question
    assert sources[5].startswith("# This code writes λ, t, w₀, P, ξ where the lesson writes α, y,")
    assert "+ b" in scene(names["panel"]).caption.formula
    assert "a measurement $y_i$" in (copied / "08-regression.ipynb").read_text(encoding="utf-8")
    assert (copied / "index.md").exists()

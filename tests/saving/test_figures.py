"""Figures, measured as they are drawn: every label is whole, apart from the rest, and legible."""

import io
import itertools
import warnings
from dataclasses import replace

import numpy as np
import pytest
from driving import PANELS
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

import svmwidgets as sw
from svmwidgets.render.figure import to_figure
from svmwidgets.scene import Caption

LONG = "Mean concentration of dissolved organic carbon in the upper sediment layer " * 4
NOWHERE = "\U0010fffd"  # a private character, in no font


def labelled(features, classes):
    X, y = sw.datasets.moons(24)
    return sw.datasets.Dataset(X, np.resize(classes, 24)[np.argsort(np.argsort(y))], features)


def labels_of(figure):
    """Every text around the plots. Those inside a plot are clipped to it, and placed by a study."""
    texts = [*figure.texts]
    for axes in figure.axes:
        texts += [axes.title, *(text for text in axes.texts if not text.get_clip_on())]
        texts += [text for bar in axes.child_axes for text in bar.texts]
        texts += [cell.get_text() for one in axes.tables for cell in one.get_celld().values()]
        texts += axes.get_legend().get_texts() if axes.get_legend() else []
        for side in (axes.xaxis, axes.yaxis) if axes.axison else ():
            texts += [side.label, *side.get_ticklabels()]
    return [text for text in texts if text.get_text()]


def assert_tidy(figure, dpi=100):
    figure.set_dpi(dpi)
    figure.draw_without_rendering()
    boxes = [(text.get_text(), text.get_window_extent()) for text in labels_of(figure)]
    for name, box in boxes:
        assert figure.bbox.contains(*box.min), name
        assert figure.bbox.contains(*box.max), name
    boxes += [("a plot", axes.bbox) for axes in figure.axes if axes.axison]
    for (name, box), (other_name, other) in itertools.combinations(boxes, 2):
        assert not box.padded(-1).overlaps(other.padded(-1)), (name, other_name)


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_long_names_neither_overflow_nor_overlap(name):
    data = labelled([LONG + "(mg)", "W" * 300], [LONG + "A", LONG + "B"])
    if name == "RegressionPanel":
        data = sw.datasets.Dataset(data.X[:, :1], data.X[:, 1], [LONG], "W" * 300)
    takes_data = name not in ("CostPanel", "KernelTrickPanel")
    assert_tidy(getattr(sw, name)(data if takes_data else None).figure())


@pytest.mark.slow
@pytest.mark.parametrize("dpi", [72, 200])
def test_a_lone_plot_holds_many_long_classes_and_keeps_them_apart(dpi):
    data = labelled(["a", "b"], [f"{LONG}{k}" for k in range(6)])
    figure = sw.ClassifierPanel(data, plots=["surface"]).figure()
    assert_tidy(figure, dpi)
    shown = [text.get_text() for text in figure.axes[0].get_legend().get_texts()]
    assert [label[-1] for label in shown if "…" in label] == list("012345")


def test_a_figure_of_an_error_is_tidy():
    assert_tidy(sw.GramPanel(formula="1 / dist" + " + 0 * dot" * 25).figure())


def test_a_formula_is_typeset_and_a_long_one_is_whole():
    assert r"\dfrac" in sw.GramPanel(plots=["profile"]).figure().get_suptitle()
    widths = [1 + k / 100 for k in range(1, 8)]
    kernel = sum(map(sw.Gaussian, widths), sw.Gaussian(3))
    figure = sw.GramPanel(kernel=kernel, plots=["profile"]).figure()
    assert_tidy(figure)
    assert figure.get_suptitle().count(r"\dfrac") == 8
    assert all(str(width) in figure.get_suptitle() for width in widths)


def test_a_plain_formula_is_not_read_as_mathtext():
    scene = sw.GramPanel(plots=["profile"])._session.scene
    figure = to_figure(replace(scene, caption=Caption(r"from $\no to $5")))
    assert figure.get_suptitle() == r"from $\no to $5"
    assert_tidy(figure)


def fonts_with(character):
    paths = (path for path in font_manager.findSystemFonts() if "emoji" not in path.lower())
    return [path for path in paths if FT2Font(path).get_char_index(ord(character))]


@pytest.mark.slow
def test_an_installed_font_is_found_for_chinese():
    if not fonts_with("身"):
        pytest.skip("no font for Chinese is installed")
    figure = sw.ClassifierPanel(labelled(["身高" * 40, "体重"], ["男", "女"])).figure()
    assert figure.axes[0].get_ylabel() == "体重"
    assert_tidy(figure)  # matplotlib's warning of a missing glyph would fail the test
    for file_format in ("pdf", "svg"):
        figure.savefig(io.BytesIO(), format=file_format)


def test_text_that_no_font_has_gives_one_warning_with_its_cure():
    panel = sw.ClassifierPanel(labelled([f"a{NOWHERE}", "b\t\u200d"], [NOWHERE, "c"]))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure = panel.figure()
        figure.savefig(io.BytesIO())
    (warning,) = caught
    assert warning.filename == __file__
    assert "No installed font has" in str(warning.message)
    assert "U+10FFFD" in str(warning.message)
    assert "Install a font" in str(warning.message)
    assert not any(NOWHERE in text.get_text() for text in figure.findobj(Text))

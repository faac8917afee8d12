"""A still shows what the figure does, and its words are whole and apart."""

import io
import itertools
from dataclasses import replace

import numpy as np
import PIL.Image
import pytest
from driving import PANELS
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from scipy.ndimage import gaussian_filter

import svmwidgets as sw
from svmwidgets.render import still
from svmwidgets.render.figure import saved
from svmwidgets.render.figure_paint import PAINT
from svmwidgets.render.still_canvas import Canvas
from svmwidgets.scene import Axis, ColourScale, Image, Plot

LONG = "Mean concentration of dissolved organic carbon in the upper sediment layer " * 4


class Seen:
    """A scene's still, with each plotting area and each inked line of the words around them."""

    def __init__(self, scene):
        self.areas, self.lines = [], []
        paint_layers, write = still._paint_layers, Canvas.write

        def note_area(canvas, plot, area, letters):
            self.areas.append(area)
            paint_layers(canvas, plot, area, letters)

        def note_words(canvas, words, clip=None, halo=False):
            for line in (line for line in words.lines if clip is None and line.ink.any()):
                rows, columns = np.nonzero(line.ink[::-1])
                ink = Bbox([(columns.min(), rows.min()), (columns.max(), rows.max())])
                self.lines.append(
                    (words.text, ink.translated(*words.box.min).translated(line.x, line.y))
                )
            write(canvas, words, clip, halo)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(still, "_paint_layers", note_area)
            patch.setattr(Canvas, "write", note_words)
            self.picture = PIL.Image.open(io.BytesIO(still.to_png(scene)))

    def assert_tidy(self):
        page = Bbox([(0, 0), self.picture.size])
        for text, box in self.lines:
            assert page.count_contains(box.corners()) == 4, text
        boxes = self.lines + [("a plot", area) for area in self.areas]
        for (text, box), (other_text, other) in itertools.combinations(boxes, 2):
            assert not box.overlaps(other), (text, other_text)


def cut_out(picture, box):
    part = box.x0, picture.height - box.y1, box.x1, picture.height - box.y0
    return np.asarray(picture.convert("RGB").crop(part), float) / 255


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_it_has_the_plots_and_the_words_of_the_figure(name):
    panel = getattr(sw, name)()
    seen, figure = Seen(panel._session.scene), panel.figure()
    seen.assert_tidy()
    figure.set_dpi(80)
    plots = [axes for axes in figure.axes if axes.axison]
    for axes, area in zip(plots, seen.areas, strict=True):
        assert axes.bbox.size == pytest.approx(area.size, rel=0.01)
        whole_pixels = Bbox.from_bounds(*np.round(axes.bbox.min), *area.size)  # as a still has it
        axes.set_position(whole_pixels.transformed(figure.transFigure.inverted()))
    picture = PIL.Image.open(io.BytesIO(saved(figure, "png", 80)))
    for axes, area in zip(plots, seen.areas, strict=True):
        same = Bbox.from_bounds(*np.round(axes.bbox.min), *area.size)
        gap = cut_out(seen.picture, area.padded(-3)) - cut_out(picture, same.padded(-3))
        # Blurred, since the two may round a mark to different pixels.
        assert np.abs(gaussian_filter(gap, (3, 3, 0))).max() < 0.16, axes.get_title()
    _, message, footing = figure.texts  # a still has the formula as plain text
    heading = f"{panel._session.scene.caption.formula} {message.get_text()}"
    texts = [Text(text=heading), footing, *(axes.title for axes in figure.axes)]
    for axes in plots:
        texts += [axes.xaxis.label, axes.yaxis.label, *axes.get_yticklabels()]
        texts += axes.get_legend().get_texts() if axes.get_legend() else []
        texts += [text for bar in axes.child_axes for text in bar.texts]
    written = {" ".join(text.split()) for text, _ in seen.lines}
    assert {" ".join(text.get_text().split()) for text in texts} - {""} <= written


@pytest.mark.parametrize("name", ["ClassifierPanel", "MarginPanel", "GramPanel", "NetworkPanel"])
def test_long_names_neither_overflow_nor_overlap(name):
    X, y = sw.datasets.moons(24)
    data = sw.datasets.Dataset(X, np.where(y > 0, LONG + "A", LONG + "B"), [LONG, "W" * 300])
    Seen(getattr(sw, name)(data)._session.scene).assert_tidy()


def test_an_image_is_cut_to_its_plot_and_follows_a_reversed_axis():
    scale = ColourScale(-1, 1, ((0, "negative", 1), (1, "positive", 1)))
    values = np.array([[9, -1, np.nan], [9, 1, -5]])
    layers = [Image(values, (-1, 2), (0, 2), scale), Image(values, (5, 6), (0, 2), scale)]
    plot = Plot("", Axis(0, 2), Axis(2, 0), layers, "")
    seen = Seen(replace(sw.XORPanel()._session.scene, plots={"only": plot}))
    quarters = cut_out(seen.picture, seen.areas[0])[58::116, 58::116]
    low, high = to_rgb(PAINT["negative"]), to_rgb(PAINT["positive"])
    np.testing.assert_allclose(quarters, [[low, (1, 1, 1)], [high, low]], atol=0.01)


def test_text_that_no_font_has_gives_one_warning():
    X, y = sw.datasets.moons(24)
    panel = sw.ClassifierPanel(sw.datasets.Dataset(X, y, ["a\U0010fffd", "b"]))
    with pytest.warns(UserWarning, match="No installed font has") as caught:
        panel._repr_mimebundle_()
    assert len(caught) == 1

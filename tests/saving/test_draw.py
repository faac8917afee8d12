"""One plot in the caller's Axes: true coordinates, the caller's style, and nothing else touched."""

import io

import matplotlib as mpl
import numpy as np
import pytest
from driving import PANELS
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

import svmwidgets as sw
from svmwidgets.notation import read_number
from svmwidgets.scene import Plot

LUMA = np.array([0.299, 0.587, 0.114])


@pytest.fixture(scope="module")
def panel():
    return sw.ClassifierPanel(size=40, plots=["surface"])


def new_axes(*shape, **options):
    figure = Figure(**options)
    FigureCanvasAgg(figure)
    return figure.subplots(*shape)


def labelled(axes):
    handles, labels = axes.get_legend_handles_labels()
    return dict(zip(labels, handles, strict=True))


def ticks_in_view(side):
    side.axes.figure.draw_without_rendering()
    low, high = sorted(side.get_view_interval())
    pairs = zip(side.get_ticklocs(), side.get_ticklabels(), strict=True)
    return {place: text.get_text() for place, text in pairs if low <= place <= high}


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_every_plot_draws_with_its_values_where_the_panel_has_them(name):
    panel = getattr(sw, name)()
    for plot_name, plot in panel._session.scene.plots.items():
        axes = new_axes(dpi=40)
        assert panel.draw(plot_name, ax=axes, legend=False) is axes
        assert axes.get_legend() is None
        axes.figure.draw_without_rendering()
        if not isinstance(plot, Plot):
            assert len(axes.tables[0].get_celld()) >= len(plot.rows)
            assert (
                axes.bbox.padded(1).count_contains(axes.tables[0].get_window_extent().corners())
                == 4
            )
            continue
        to_share = axes.transData + axes.transAxes.inverted()
        for side, axis in enumerate((plot.x, plot.y)):
            is_plain = axis.units and axis.label == axis.units.name
            for place, text in axis.ticks if is_plain else ():
                if text[-1] in "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹" and (text[-2:].strip() != "0" or not place):
                    point = [axes.get_xlim()[0], axes.get_ylim()[0]]
                    point[side] = read_number(text)
                    share = (place - axis.low) / (axis.high - axis.low)
                    assert to_share.transform(point)[side] == pytest.approx(share, abs=1e-3), text


def test_standardised_points_are_drawn_in_their_own_units_and_keep_their_shape():
    X, y = sw.datasets.moons(30)
    X = X * (1000, 0.01) + (5e4, 3)
    panel = sw.ClassifierPanel(X, y, standardise=True, C=1000)
    axes = panel.draw("surface", ax=new_axes())
    dots = np.vstack([dots.get_offsets() for dots in axes.collections if len(dots.get_sizes())])
    assert all(np.isclose(dots, point).all(axis=1).any() for point in X)
    boundary = labelled(axes)["f = 0"].get_xydata()
    boundary = boundary[np.isfinite(boundary).all(axis=1)]
    assert np.abs(panel.model.decision_function(boundary)).max() < 0.1
    assert axes.get_aspect() == pytest.approx(X[:, 0].std() / X[:, 1].std())
    ours = max(artist.get_zorder() for artist in (*axes.collections, *axes.lines))
    mine = axes.scatter(*X.T)
    assert mine.get_zorder() > ours
    assert to_hex(mine.get_facecolor()[0]) == to_hex("C0")


def test_ticks_follow_new_limits(panel):
    surface, spectrum, gram = new_axes(1, 3, figsize=(12, 4))
    panel.draw("surface", ax=surface).set(xlim=(0.1, 0.2), ylim=(0, 0.1))
    ticks = ticks_in_view(surface.xaxis)
    assert len(ticks) > 2
    assert list(map(read_number, ticks.values())) == pytest.approx(list(ticks))
    panel.draw("spectrum", ax=spectrum).set_ylim(0.005, 20)
    assert ticks_in_view(spectrum.yaxis) == {
        10.0**power: rf"$\mathdefault{{10^{{{power}}}}}$" for power in (-2, -1, 0, 1)
    }
    assert list(ticks_in_view(panel.draw("gram", ax=gram).xaxis).values()) == ["●", "▲"]


def test_a_plot_of_another_view_is_drawn_and_the_view_stays():
    panel = sw.KernelTrickPanel()
    settings = panel.settings
    assert "features" not in panel._session.scene.plots
    assert panel.draw("features", ax=new_axes()).tables
    assert panel.settings == settings


def test_a_table_typesets_its_cells_and_shrinks_with_its_axes():
    axes = sw.XORPanel(step="dual").draw("working", ax=new_axes())
    (table,) = axes.tables
    assert r"\sum" in table[0, 1].get_text().get_text()
    axes.figure.set_size_inches(2, 2)
    axes.figure.draw_without_rendering()
    for cell in table.get_celld().values():
        assert (
            axes.bbox.padded(4).count_contains(cell.get_text().get_window_extent().corners()) == 4
        )


def test_nothing_else_is_touched(panel):
    style, figures, state = dict(mpl.rcParams), pyplot.get_fignums(), panel.to_json()
    ours, other = new_axes(1, 2, figsize=(7, 3))
    place, children = other.get_position().bounds, other.get_children()
    panel.draw("gram", ax=ours)
    assert (other.get_position().bounds, other.get_children()) == (place, children)
    assert ours.figure.axes == [ours, other]
    assert tuple(ours.figure.get_size_inches()) == (7, 3)
    assert (dict(mpl.rcParams), pyplot.get_fignums(), panel.to_json()) == (style, figures, state)


def test_with_no_axes_it_opens_a_figure_whose_legend_hides_nothing(panel):
    axes = panel.draw("surface")
    assert axes.figure is pyplot.gcf()
    pyplot.close(axes.figure)
    axes.figure.draw_without_rendering()
    legend = axes.get_legend().get_window_extent()
    assert 0 <= legend.y0 < legend.y1 <= axes.xaxis.label.get_window_extent().y0


def test_it_follows_the_callers_style(panel):
    usual = labelled(panel.draw("surface", ax=new_axes()))
    style = {"font.family": "serif", "font.size": 20, "lines.linewidth": 3, "lines.markersize": 3}
    with mpl.style.context(["dark_background", style]):
        axes = panel.draw("surface", ax=new_axes())
    drawn = labelled(axes)
    assert (axes.title.get_fontfamily(), axes.xaxis.label.get_fontsize()) == (["serif"], 20)
    assert drawn["f = 0"].get_linewidth() == 2 * usual["f = 0"].get_linewidth()
    assert drawn["t = +1"].get_sizes() == pytest.approx(usual["t = +1"].get_sizes() / 4)
    assert to_hex(drawn["f = 0"].get_color()) == "#ffffff"
    assert to_hex(axes.images[0].to_rgba(0.0)) == "#000000"


def test_the_grey_of_the_shading_tells_the_class(panel):
    axes = panel.draw("surface", ax=new_axes())
    sizes = np.linspace(0.2, 3, 20)
    negative, positive = (axes.images[0].to_rgba(sign * sizes)[:, :3] @ LUMA for sign in (-1, 1))
    assert negative.max() < positive.min() - 0.03
    dark, light = (labelled(axes)[t].get_facecolor()[0, :3] @ LUMA for t in ("t = −1", "t = +1"))
    assert dark < light - 0.2


def test_a_users_text_stays_text():
    X, y = sw.datasets.moons(20)
    data = sw.datasets.Dataset(X, np.where(y > 0, r"$\no$", "_low"), [r"$\a to $b", "50% & up"])
    panel = sw.ClassifierPanel(data)
    axes = panel.draw("surface", ax=new_axes())
    assert any(text.get_text().endswith("_low") for text in axes.legend().get_texts())
    axes.figure.savefig(io.BytesIO(), dpi=30)  # as mathtext, these names would raise
    with mpl.rc_context({"text.usetex": True}):
        axes = panel.draw("surface", ax=new_axes())
        sw.XORPanel(step="dual", plots=["working"]).figure().savefig(io.BytesIO(), dpi=30)
    for text in axes.findobj(Text):
        assert not (text.get_usetex() and set(text.get_text()) & set("%\\_≤")), text


def test_bad_arguments_name_the_remedy_and_open_no_figure(panel):
    figures = pyplot.get_fignums()
    with pytest.raises(ValueError, match="Choose from: surface, gram, spectrum"):
        panel.draw("boundary")
    with pytest.raises(TypeError, match="one matplotlib Axes"):
        panel.draw("surface", ax=new_axes(1, 2))
    with pytest.raises(ValueError, match="ordinary Axes"):
        panel.draw("surface", ax=Figure().add_subplot(projection="polar"))
    with pytest.raises(ValueError, match=r"nothing to show.*'map'"):
        sw.TuningPanel(size=20, kernel="linear").draw("pinned")
    assert pyplot.get_fignums() == figures

"""Animations: exact frames in order, which hold still, and a file that is whole or untouched."""

import io
import itertools
import shutil

import matplotlib as mpl
import numpy as np
import PIL.Image
import pytest
from matplotlib.animation import AbstractMovieWriter, FFMpegWriter

import svmwidgets as sw
from svmwidgets.publish.sweep import steps
from svmwidgets.render.figure import saved
from svmwidgets.render.figure_steady import steadied


class Watcher(AbstractMovieWriter):
    """Keeps what `look` finds in each frame's figure."""

    def __init__(self, look):
        super().__init__()
        self.look, self.seen = look, []

    def setup(self, fig, outfile, dpi=None):
        super().setup(fig, outfile, dpi)

    def grab_frame(self, **options):
        self.seen.append(self.look(self.fig))

    def finish(self):
        pass


@pytest.fixture(scope="module")
def panel():
    return sw.ClassifierPanel(size=30, plots=["surface"])


@pytest.fixture
def watch(tmp_path):
    def watched(panel, vary, look, **options):
        writer = Watcher(look)
        panel.save_animation(tmp_path / "a.gif", vary, writer=writer, **options)
        return writer.seen

    return watched


def words(figure):
    return [text.get_text() for text in figure.texts]


def boundary(axes):
    return next(line.get_xydata() for line in axes.lines if line.get_linewidth() == 1.5)


def test_a_gif_has_a_frame_for_each_value_and_the_panel_is_unchanged(panel, tmp_path, capsys):
    state, result = panel.to_json(), panel.result
    with mpl.rc_context({"savefig.bbox": "tight"}):
        path = panel.save_animation(tmp_path / "c.gif", {"C": [0.1, 1, 100]}, fps=4, dpi=40)
    with PIL.Image.open(path) as picture:
        assert (picture.n_frames, picture.info["duration"], picture.width) == (3, 250, 240)
    assert "frame 3 of 3" in capsys.readouterr().err
    assert (panel.to_json(), panel.result) == (state, result)
    assert list(tmp_path.iterdir()) == [path]


def test_a_gif_keeps_the_colours_of_small_marks(watch, tmp_path):
    panel, vary = sw.SMOPanel(plots=["surface", "pair"]), {"step": [20]}
    (true,) = watch(panel, vary, lambda figure: saved(figure, "png", 100))
    with PIL.Image.open(panel.save_animation(tmp_path / "b.gif", vary)) as gif:
        ours = np.asarray(gif.convert("RGB"), int)
    assert np.abs(ours - np.asarray(PIL.Image.open(io.BytesIO(true)).convert("RGB"))).max() < 40


def test_frames_are_exact_and_in_the_order_given(panel, watch):
    vary, calls = {"C": [100, 0.5], "sigma": np.array([0.3, 1])}, []
    seen = watch(
        panel,
        vary,
        lambda figure: (words(figure)[0], boundary(figure.axes[0])),
        progress=lambda *call: calls.append(call),
    )
    assert [label for label, _ in seen] == ["C = 100,   σ = 0.3", "C = 0.5,   σ = 1"]
    alone = sw.ClassifierPanel(size=30, plots=["surface"], C=0.5, sigma=1).figure()
    np.testing.assert_allclose(seen[1][1], boundary(alone.axes[0]), atol=1e-6)
    assert calls[-2:] == [(1, 2), (2, 2)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "vary", "plots"),
    [
        ("ClassifierPanel", {"dataset": ["moons", "spirals"]}, ["surface"]),
        ("ClassifierPanel", {"kernel": ["gaussian", "sigmoid"]}, ["spectrum"]),
        ("SMOPanel", {"C": [0.1, 100]}, ["objectives", "pair"]),
    ],
)
def test_plots_and_axes_hold_still(name, vary, plots, watch):
    def look(figure):
        for axes in figure.axes:
            assert figure.bbox.count_contains(axes.get_tightbbox().corners()) == 4
            for image in axes.images:  # the shading reaches every edge
                assert image.get_window_extent().padded(1).count_contains(axes.bbox.corners()) == 4
        return [(a.bbox.bounds, a.axis(), a.get_yticks().tolist()) for a in figure.axes]

    first, second = watch(getattr(sw, name)(size=30), vary, look, plots=plots)
    assert len(first) == len(plots)
    assert first == second


def test_usual_values_and_notation(panel, watch):
    smo = sw.SMOPanel(size=10)
    every_step = list(range(int(smo.measures["steps"]) + 1))
    assert [step.changes["step"] for step in steps(smo._session, None)] == every_step
    values = [step.changes["C"] for step in steps(panel._session, "C")]
    assert values == sorted(values)
    assert (values[0], values[-1]) == (panel.parameters["C"].low, panel.parameters["C"].high)
    assert len(steps(panel._session, {"C": None, "sigma": [1, 2, 3]})) == 3
    course = sw.GramPanel(notation={"σ": "γ"}, plots=["profile"])
    assert watch(course, {"sigma": [0.5]}, words)[0][0] == "γ = 2"


def test_a_setting_with_no_answer_shows_its_message(watch):
    panel = sw.ClassifierPanel(size=30, kernel="linear", plots=["surface"])
    (seen,) = watch(panel, {"C": [np.inf]}, words)
    assert seen[0] == "C = ∞"
    assert "separable" in " ".join(seen)


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("a.gif", {"vary": {"C": [1, -1]}}, ValueError, "C must"),
        ("a.gif", {"vary": {"sigmma": [1]}}, ValueError, "Did you mean 'sigma'"),
        ("a.gif", {"vary": {"C": []}}, ValueError, "no values"),
        ("a.gif", {"vary": {"C": 3}}, TypeError, "must be a list"),
        ("a.gif", {"vary": {"C": itertools.count(1)}}, ValueError, "at most 500 frames"),
        ("a.gif", {"vary": {"C": [1], "sigma": [1, 2]}}, ValueError, "equally many"),
        ("a.gif", {"plots": ["loss"]}, ValueError, "surface, gram"),
        ("a.gif", {"fps": 0}, ValueError, "fps must"),
        ("a.gif", {"dpi": "high"}, TypeError, "dpi must"),
        ("a.gif", {"writer": "pilow"}, ValueError, "Did you mean 'pillow'"),
        ("a.txt", {}, ValueError, r"\.gif"),
        ("a.mp4", {"writer": "pillow"}, ValueError, r"\.gif"),
        ("a.mp4", {}, RuntimeError, "needs the program ffmpeg"),
        ("a.mp4", {"writer": FFMpegWriter()}, RuntimeError, "cannot find"),
        ("no/a.gif", {}, FileNotFoundError, "no folder"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(panel, tmp_path, name, options, error, message):
    calls = []
    no_ffmpeg = {"animation.ffmpeg_path": str(tmp_path / "ffmpeg")}
    with mpl.rc_context(no_ffmpeg), pytest.raises(error, match=message):
        panel.save_animation(tmp_path / name, progress=lambda *c: calls.append(c), **options)
    assert not calls
    assert not list(tmp_path.iterdir())


def test_an_interrupted_run_leaves_the_old_file(panel, tmp_path):
    def interrupt(drawn, total):
        if drawn:
            raise KeyboardInterrupt

    (path := tmp_path / "c.gif").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        panel.save_animation(path, {"C": [1, 2]}, dpi=20, progress=interrupt)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: b"old"}


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
def test_ffmpeg_writes_a_film(panel, tmp_path):
    path = panel.save_animation(tmp_path / "c.mp4", {"C": [1, 2]}, dpi=41)
    assert path.read_bytes()[4:8] == b"ftyp"


def test_a_spectrum_with_no_negative_eigenvalue_gets_no_room_for_one():
    scenes = [sw.ClassifierPanel(size=20, sigma=sigma)._finish() for sigma in (0.1, 10)]
    first, second = (scene.plots["spectrum"].y for scene in steadied(scenes))
    assert first == second
    assert -0.15 < first.low < 0

import math

import numpy as np
import pytest
from driving import scene, send, type_into, upload, widget
from numpy.testing import assert_allclose
from scipy.spatial import KDTree
from sklearn.datasets import load_iris, load_wine, make_blobs
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.scene import Image
from svmwidgets.studies.base.workspace import SOLVING
from svmwidgets.studies.classifier import study as classifier


def layer(panel, plot, label):
    return next(
        each for each in scene(panel).plots[plot].layers if getattr(each, "label", "") == label
    )


def image(panel, plot):
    return next(each for each in scene(panel).plots[plot].layers if isinstance(each, Image))


def cell_centres(picture):
    xs, ys = (
        low + (np.arange(count) + 0.5) * (high - low) / count
        for (low, high), count in zip(
            (picture.x, picture.y), picture.values.shape[::-1], strict=True
        )
    )
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])


def test_the_picture_is_scikit_learns_model():
    panel = sw.ClassifierPanel(sigma=0.4, C=3)
    theirs = SVC(gamma=0.5 / 0.4**2, C=3, tol=1e-9).fit(*panel.data)
    shading = image(panel, "surface")
    assert_allclose(
        shading.values.ravel(), theirs.decision_function(cell_centres(shading)), atol=1e-4
    )
    for label, level in (("f = 0", 0), ("f = ±1", 1)):
        on_line = theirs.decision_function(np.vstack(layer(panel, "surface", label).lines))
        assert_allclose(np.abs(on_line), level, atol=0.01)
    X, y = panel.data
    free = theirs.support_[np.abs(theirs.dual_coef_[0]) < 3 - 1e-6]
    assert_allclose(layer(panel, "surface", "free SV").xy, X[np.sort(free)])
    assert_allclose(layer(panel, "surface", "misclassified").xy, X[theirs.predict(X) != y])
    gram = image(panel, "gram")
    assert y[gram.cells.rows].tolist() == sorted(y)
    assert_allclose(gram.values, sw.Gaussian(0.4)(X[gram.cells.rows]))


def test_regions_of_several_classes_are_the_predictions():
    X, y = load_iris(return_X_y=True)
    panel = sw.ClassifierPanel((X[:, :2], y), kernel=sw.Linear())
    regions = image(panel, "surface")
    assert regions.values.ravel().tolist() == panel.result.predict(cell_centres(regions)).tolist()


@pytest.mark.parametrize("kernel", [sw.Linear(), sw.Gaussian(3)], ids=repr)
def test_a_line_runs_wherever_the_prediction_changes_ties_included(kernel):
    panel = sw.ClassifierPanel(
        make_blobs(200, centers=5, cluster_std=2, random_state=3), kernel=kernel
    )
    regions, line = (
        image(panel, "surface"),
        np.concatenate(layer(panel, "surface", "boundary").lines),
    )
    centres, step = cell_centres(regions).reshape(150, 150, 2), np.ptp(regions.x) / 150
    changes = centres[:, :-1][np.diff(regions.values) != 0]
    assert KDTree(line).query(changes)[0].max() < step
    nudges = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]) * step / 10
    around = np.array([panel.result.predict(line + nudge) for nudge in nudges])
    assert np.mean(np.ptp(around, axis=0) > 0) > 0.99


def test_many_features_are_all_fitted_and_shown_as_a_slice():
    panel = sw.ClassifierPanel(load_wine(), x_feature="proline", selected=5)
    X = (panel.data.X - panel.data.X.mean(axis=0)) / panel.data.X.std(axis=0)
    regions, places = image(panel, "surface"), np.tile(X[5], (150 * 150, 1))
    places[:, [12, 1]] = cell_centres(regions)
    assert "Slice through point 6 of 13 features" in scene(panel).plots["surface"].title
    assert (
        panel.result.classes[regions.values.astype(int).ravel()] == panel.result.predict(places)
    ).all()


def test_moving_c_recomputes_and_resends_neither_gram_nor_spectrum(monkeypatch):
    panel = sw.ClassifierPanel()
    drawing, gram = panel.children[1], panel.result.gram
    monkeypatch.setattr(classifier, "check_mercer", None)
    panel.update(C=300)
    assert (panel.error, panel.result.gram) == (None, gram)
    assert sum(map(len, drawing.frame["parts"].values())) < 25_000
    assert len(drawing.frame["parts"]) < len(drawing.get_state()["frame"]["parts"])


def test_editing_and_undo():
    panel = sw.ClassifierPanel(size=20)
    first, point = panel.data, {"plot": "surface", "group": "point", "id": 3}
    for x in (0.1, 0.2, 0.3):
        send(panel, "drag", x=x, y=1.0, gesture="one", **point)
    assert panel.data.X[3].tolist() == panel.result.X[3].tolist() == [0.3, 1]
    send(panel, "flip", **point)
    assert panel.data.y[3] == -first.y[3]
    widget(panel, "tool").value = "add1"
    send(panel, "press", plot="surface", x=-1.0, y=-1.0)
    assert (panel.data.X[20].tolist(), panel.data.y[20]) == ([-1, -1], 1)
    widget(panel, "tool").value = "delete"
    send(panel, "press", **point)
    send(panel, "drag", x=9.0, y=9.0, **point)
    assert np.array_equal(panel.data.X[3], first.X[4])
    panel.update(C=2, dataset="circles")
    for _ in range(5):
        widget(panel, "undo").click()
    assert (panel.data, panel.result.C, widget(panel, "undo").disabled) == (first, 2, True)


def test_selecting_links_the_views():
    panel = sw.ClassifierPanel(size=30)
    row = int(panel.result.free[0])
    send(panel, "press", plot="surface", group="point", id=row)
    assert f"λ = {panel.result.multipliers[row]:.4g}, t·f = 1:" in scene(panel).caption.message
    marked = layer(panel, "gram", f"row of point {row + 1}").lines[0][0, 1]
    assert image(panel, "gram").cells.rows[int(marked)] == row
    paths = (each for each in scene(panel).plots["surface"].layers if hasattr(each, "lines"))
    bump = np.vstack(next(path for path in paths if path.colour == "accent").lines)
    heights = sw.Gaussian(0.5)(bump, panel.data.X[[row]])
    assert set(heights.round(2).ravel()) == {0.25, 0.5, 0.75}


def test_a_setting_that_cannot_work_keeps_the_points_and_recovers():
    panel = sw.ClassifierPanel("xor", kernel="linear")
    widget(panel, "hard_margin").value = True
    assert "not separable" in panel.error
    assert panel.result is None
    assert not any(isinstance(each, Image) for each in scene(panel).plots["surface"].layers)
    panel.update(kernel=sw.Polynomial(2, 0))
    assert_allclose([*panel.result.multipliers, panel.result.bias], [6, 4, 4, 2, -1], atol=1e-9)
    for _ in range(4):
        send(panel, "delete", plot="surface", group="point", id=0)
    assert "no points" in panel.error
    for tool, message in (("add0", "only one class"), ("add1", "None")):
        panel.update(tool=tool)
        send(panel, "press", plot="surface", x=float(tool[-1]), y=1.0)
        assert message in str(panel.error)


@pytest.mark.parametrize(
    ("text", "message"), [("-1", "positive"), ("wide", "not a number"), ("1,0,0", "not a number")]
)
def test_a_typed_value_is_refused_with_its_cause(text, message):
    panel = sw.ClassifierPanel(size=20)
    type_into(panel, "sigma", text)
    assert message in panel.error
    assert widget(panel, "sigma").children[1].value == "0.5"
    type_into(panel, "sigma", "0,004")
    assert (panel.error, panel.result.kernel.sigma, panel.parameters["sigma"].low) == (
        None,
        0.004,
        0.004,
    )


def test_a_frame_that_runs_out_of_time_says_so(monkeypatch):
    panel = sw.ClassifierPanel()
    with monkeypatch.context() as patch:
        patch.setitem(vars(SOLVING), "patience", -1)
        panel.update(C=1e4)
    assert "ran out of time" in scene(panel).caption.message
    assert ("solver", "stopped early") in scene(panel).caption.readouts
    panel.update(tool="flip")
    assert panel.result.converged


def test_an_interrupt_leaves_no_stale_picture(monkeypatch):
    panel = sw.ClassifierPanel()

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(classifier, "check_mercer", interrupt)
        with pytest.raises(KeyboardInterrupt):
            panel.update(sigma=0.2)
    assert "Interrupted" in panel.error
    assert not any(plot.layers for plot in scene(panel).plots.values())
    panel.update(C=2)
    assert panel.result.kernel.sigma == 0.2


def test_axes_hold_still_with_equal_aspect():
    panel = sw.ClassifierPanel()
    before = scene(panel).plots["surface"]
    panel.update(size=500, noise=panel.parameters["noise"].high, sigma=3)
    send(panel, "drag", plot="surface", group="point", id=0, x=2.0, y=1.0)
    after = scene(panel).plots["surface"]
    assert (after.x, after.y) == (before.x, before.y)
    assert (after.x.high - after.x.low) / (after.y.high - after.y.low) == pytest.approx(
        after.aspect
    )


@pytest.mark.parametrize("kernel", ["gaussian", "sigmoid", "polynomial", "sinc"])
def test_the_first_kernel_and_its_ranges_follow_the_scale_of_the_data(kernel):
    X, y = sw.datasets.moons(60)
    small, large = (sw.ClassifierPanel((X * scale, y), kernel=kernel) for scale in (100, 1e5))
    grams = [panel.result.kernel(panel.data.X) for panel in (small, large)]
    assert_allclose(grams[0] / grams[0].max(), grams[1] / grams[1].max(), atol=1e-9)
    for slider in large.parameters.values():
        assert slider.low < slider.value < slider.high


def test_a_kernel_given_with_the_data_means_the_datas_own_units():
    X, y = sw.datasets.moons(60)
    panel = sw.ClassifierPanel((X * [1, 500], y), kernel=sw.Gaussian(0.004), C=math.inf)
    assert (
        panel.result.objective
        == sw.fit_svc(X * [1, 500], y, sw.Gaussian(0.004), math.inf).objective
    )


def test_penguins_look_right_on_opening(public_data):
    data = sw.read_data(public_data / "penguins.csv", features=["bill_length_mm", "body_mass_g"])
    panel = sw.ClassifierPanel(data)
    readouts = dict(scene(panel).caption.readouts)
    assert panel.settings["standardise"]
    assert float(readouts["held-out ¼, refitted"].rstrip("%")) > 88
    assert "4,000" in dict(scene(panel).plots["surface"].y.ticks).values()


def test_uploads_pickers_and_a_failed_upload():
    panel = sw.ClassifierPanel()
    upload(panel, "a.csv", b"kind;u;v;w;sex\na;1,5;2;;m\nb;2,5;1;4;f\na;0,5;7;5;\nb;3,5;3;9;m\n")
    assert (panel.data.target_name, panel.data.feature_names, len(panel.data)) == (
        "sex",
        ("u", "v"),
        3,
    )
    widget(panel, "target").value = "kind"
    assert len(panel.data) == 4
    widget(panel, "y_feature").value = "w"
    kept = panel.data
    assert kept.X.tolist() == [[2.5, 4], [0.5, 5], [3.5, 9]]
    assert any("Dropped 1 row" in note for note in scene(panel).notes)
    upload(panel, "b.png", b"\x89PNG\0\0\0\0\1\2")
    assert "b.png was not loaded" in panel.error
    assert (panel.data, panel.result.converged) == (kept, True)


def test_a_kernel_named_with_the_data_is_rescaled_once():
    X, y = sw.datasets.moons(30)
    assert sw.ClassifierPanel((X * 100, y), kernel="polynomial").result.kernel.c == 80**2


def test_large_data_is_sampled_and_says_so():
    panel = sw.ClassifierPanel(sw.datasets.imbalanced(20_000), C=1)
    assert (len(panel.data), np.mean(panel.data.y > 0)) == (5000, 0.1)
    assert "sample of 5,000 of the 20,000 rows" in scene(panel).notes[0]
    assert "sample of 240" in scene(panel).notes[1]


def test_an_edit_leaves_the_same_rows_held_out():
    """Deleting a point that no fit needs changes no prediction, so at most its own share goes."""
    X, y = sw.datasets.overlapping_blobs(80)
    panel = sw.ClassifierPanel((X, y), kernel=sw.Linear(), C=1)

    def held_out():
        return float(dict(scene(panel).caption.readouts)["held-out ¼, refitted"].rstrip("%"))

    wrong = round(20 * (1 - held_out() / 100))
    assert wrong > 0
    allowed = [round(100 * (1 - wrong / count), 1) for count in range(14, 21)]
    for point in np.argsort(-panel.result.targets * panel.result.values)[:6]:
        send(panel, "delete", plot="surface", group="point", id=int(point))
        assert held_out() in allowed
    assert len(panel.data) == 74

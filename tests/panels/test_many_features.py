"""First settings, honest views and pictures, for more than two features."""

import base64
import json
import zlib

import numpy as np
import pytest
from driving import lines_of, marks, picture, places_of, scene, send
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.publish.links import link_to, opened_link
from svmwidgets.scene import Image, Text

DIGITS, CANCER, WINE = load_digits(), load_breast_cancer(), load_wine()
PAIR = np.isin(DIGITS.target, (3, 8))
FEW = DIGITS.data[:300], DIGITS.target[:300]


@pytest.mark.parametrize(
    ("X", "y", "least", "is_standardised"),
    [
        (DIGITS.data, DIGITS.target, 0.97, False),
        (DIGITS.data[PAIR], DIGITS.target[PAIR], 0.97, False),
        (DIGITS.data[:900] / 16, DIGITS.target[:900], 0.97, False),
        (CANCER.data, CANCER.target, 0.95, True),
        (WINE.data, WINE.target, 0.95, True),
    ],
    ids=["digits", "3 and 8", "other units", "cancer", "wine"],
)
def test_real_data_opens_on_a_good_model(X, y, least, is_standardised):
    panel = sw.ClassifierPanel((X, y), plots=[])
    assert panel.measures["held_out_accuracy"] >= least
    assert panel.settings["standardise"] == is_standardised
    seen = scale(X) if is_standardised else X
    gamma = SVC().fit(seen - seen.mean(axis=0), y)._gamma
    assert panel.settings["sigma"] == pytest.approx((2 * gamma) ** -0.5, rel=0.05)


def test_a_feature_in_small_units_is_not_taken_for_a_blank_pixel():
    X = np.random.default_rng(0).uniform(0, 100, (80, 12)) * [*[1] * 11, 1e-4]
    assert sw.ClassifierPanel(X, X[:, -1] > 0.005, plots=[]).settings["standardise"]


def test_sigma_follows_the_features_in_use_and_two_keep_their_default():
    panel = sw.ClassifierPanel(WINE.data, WINE.target, plots=[])
    panel.update(all_features=False, standardise=True)
    assert panel.settings["sigma"] == 0.5
    panel.update(all_features=True)
    assert panel.settings["sigma"] == 2.5


@pytest.mark.parametrize("kernel", ["linear", "gaussian"])
def test_the_first_view_has_f_upright_and_exact_lines(kernel):
    X, y = CANCER.data[:200], CANCER.target[:200]
    panel = sw.ClassifierPanel(X, y, kernel=kernel, test=(CANCER.data[200:], CANCER.target[200:]))
    plot = scene(panel).plots["surface"]
    across, up = places_of(plot).T
    np.testing.assert_allclose(up, panel.model.decision_function(X), atol=1e-6)
    tested = places_of(plot, "test point")[:, 1]
    np.testing.assert_allclose(tested, panel.model.decision_function(CANCER.data[200:]))
    assert plot.y.low < min(*up, *tested) < max(*up, *tested) < plot.y.high
    assert [line[:, 1].tolist() for line in lines_of(plot, "f = ±1")] == [[-1, -1], [1, 1]]
    np.testing.assert_allclose(np.abs(marks(plot, "free SV")[:, 1]), 1, atol=1e-6)
    centred, f = scale(X), up - up.mean()
    remaining = PCA(1).fit(centred - np.outer(f, f @ centred / (f @ f))).components_[0]
    np.testing.assert_allclose(np.abs(across), np.abs(centred @ remaining), atol=1e-4)
    if kernel == "linear":
        assert remaining @ panel.result.w == pytest.approx(0, abs=1e-6)


def test_several_classes_stand_at_their_hardest_machine():
    X, y = scale(WINE.data), WINE.target
    panel = sw.ClassifierPanel(X, y, gamma=0.05, C=1, test=(X[::2] * 1.1, y[::2]))
    model = SVC(gamma=0.05, tol=1e-9, decision_function_shape="ovo").fit(X, y)
    signs = np.array([[1, 1, np.nan], [-1, np.nan, 1], [np.nan, -1, -1]])
    for group, (points, truth) in (("point", (X, y)), ("test point", panel.test)):
        wanted = np.nanmin(model.decision_function(points) * signs[truth], axis=1)
        heights = places_of(scene(panel).plots["surface"], group)[:, 1]
        np.testing.assert_allclose(heights, wanted, atol=1e-4)


def test_principal_components_are_scikit_learns_and_draw_no_boundary():
    plot = scene(sw.ClassifierPanel(FEW, projection="components")).plots["surface"]
    pca = PCA(2, svd_solver="full").fit(FEW[0])
    np.testing.assert_allclose(np.abs(places_of(plot)), np.abs(pca.transform(FEW[0])), atol=1e-3)
    share = float(plot.x.label.split("(")[1].rstrip("%)"))
    assert share == round(100 * pca.explained_variance_ratio_[0], 1)
    assert not any(hasattr(one, "lines") or isinstance(one, Image) for one in plot.layers)
    assert (plot.x.high - plot.x.low) / (plot.y.high - plot.y.low) == pytest.approx(plot.aspect)


def test_a_projection_selects_flips_and_deletes_but_moves_nothing():
    panel = sw.ClassifierPanel(WINE.data, WINE.target)
    plot = scene(panel).plots["surface"]
    assert not any(one.link.draggable for one in plot.layers if getattr(one, "link", None))
    send(panel, "drag", plot="surface", group="point", id=4, x=0, y=0)
    assert "Choose the slice" in panel.error
    send(panel, "flip", plot="surface", group="point", id=0)
    send(panel, "delete", plot="surface", group="point", id=177)
    np.testing.assert_array_equal(panel.data.X, WINE.data[:-1])
    assert panel.data.y[0] == 1


@pytest.mark.parametrize(
    "asked", [{"x_feature": "x₃"}, {"xlim": (0, 3)}, {"tool": "add1"}], ids=str
)
def test_what_only_a_slice_has_asks_for_the_slice(asked):
    panel = sw.ClassifierPanel(WINE.data, WINE.target, **asked)
    assert scene(panel).plots["surface"].title.startswith("Slice through the median")


@pytest.mark.parametrize("X", [np.ones((6, 5)), np.eye(3)[:2], np.eye(20) * 1e90], ids=len)
@pytest.mark.parametrize("projection", ["decision", "components"])
def test_degenerate_points_can_be_projected(X, projection):
    panel = sw.ClassifierPanel(X, np.arange(len(X)) % 2, projection=projection)
    assert np.isfinite(places_of(scene(panel).plots["surface"])).all()


def test_a_state_or_a_link_that_names_no_projection_opens_as_it_was():
    panel = sw.ClassifierPanel(FEW)
    state = json.loads(panel.to_json())
    assert sw.from_json(json.dumps(state)).settings["projection"] == "decision"
    del state["settings"]["projection"]
    assert sw.from_json(json.dumps(state)).settings["projection"] == "slice"
    opening = panel._session.study
    link = base64.urlsafe_b64encode(zlib.compress(b'{"C": 3.0}')).decode()
    old = opened_link(link, opening)[0]
    assert (old.points.projection, old.points.standardise) == ("slice", True)
    assert (old.menu.kernel, old.penalty.C) == (sw.Gaussian(2.5), 3)
    today = opening.with_settings(C=3)
    assert opened_link(link_to(today, opening), opening) == (today, "")


@pytest.mark.parametrize(
    "given",
    [
        {"data": {"data": FEW[0], "target": FEW[1], "images": DIGITS.images[:300]}},
        {"data": FEW, "image_shape": (8, 8)},
        {"data": (DIGITS.images[:300], FEW[1])},
    ],
    ids=["bunch", "shape", "stack"],
)
def test_each_way_to_give_pictures(given):
    panel = sw.ClassifierPanel(**given)
    shown = scene(panel)
    assert list(shown.plots) == ["surface", "support", "mistakes"]
    np.testing.assert_allclose(
        shown.pictures["point"].levels, DIGITS.images[:300] / 16 * 254, atol=0.5
    )
    exec(panel.code(), names := {})
    assert picture(names["panel"]) == picture(panel) == picture(sw.from_json(panel.to_json()))
    panel.update(galleries=False)
    assert list(scene(panel).plots) == ["surface", "gram", "spectrum"]
    panel.update(all_features=False)  # two pixels make no picture
    assert not scene(panel).pictures
    assert "image_shape" not in panel.code()


def exhibits(plot):
    """(id, label, the pixels about its place) of each picture."""
    (image,) = (one for one in plot.layers if isinstance(one, Image))
    (dots,), (labels,) = ([o for o in plot.layers if hasattr(o, n)] for n in ("link", "strings"))
    assert isinstance(labels, Text)
    for row, label, (x, y) in zip(dots.link.ids, labels.strings, dots.xy, strict=True):
        left, top = int(x - 24), int(image.y[0] - y - 24)
        yield row, label, image.values[top + 3 : top + 48 : 6, left + 3 : left + 48 : 6]


def test_the_galleries_hold_the_support_vectors_and_the_mistakes():
    Z, t = DIGITS.data[300:450], DIGITS.target[300:450]
    panel = sw.ClassifierPanel(FEW, image_shape=(8, 8), test=(Z, t))
    plots, given = scene(panel).plots, panel.model.predict(Z)
    support = list(exhibits(plots["support"]))
    assert [label for _, label, _ in support[:10]] == list("0123456789")
    for row, _, pixels in support:
        assert row in panel.result.support
        np.testing.assert_allclose(pixels, DIGITS.images[row] / 16 * 254, atol=0.5)
    mistakes = list(exhibits(plots["mistakes"]))
    assert [row for row, *_ in mistakes] == np.flatnonzero(given != t).tolist() != []
    for row, label, pixels in mistakes:
        assert label == f"{t[row]}→{given[row]}"
        np.testing.assert_allclose(pixels, DIGITS.images[300 + row] / 16 * 254, atol=0.5)


@pytest.mark.parametrize(
    ("shape", "message"), [((8, 7), "56 pixels, but each point has 64"), (64, "height, width")]
)
def test_a_wrong_shape(shape, message):
    with pytest.raises(ValueError, match=message):
        sw.ClassifierPanel(FEW, image_shape=shape)

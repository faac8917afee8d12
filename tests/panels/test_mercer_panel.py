import numpy as np
import pytest
from oracles import classifier_dual

import svmwidgets as sw
from svmwidgets.scene import Image, Points, Table
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Drag, Press
from svmwidgets.studies.mercer.climbs import climb, summits
from svmwidgets.studies.mercer.features import Features
from svmwidgets.studies.mercer.sigmoid_map import CONDITIONAL, INDEFINITE, PSD, SigmoidGrid
from svmwidgets.studies.mercer.study import MercerStudy

X, T = sw.datasets.moons(30)
MANY_FEATURES = np.random.default_rng(0).normal(size=(20, 30))


def mercer(**settings):
    return Session.start(MercerStudy, settings)


@pytest.mark.parametrize("points", [X, X[:3], X[:, :1], X[:1], MANY_FEATURES])
def test_every_cell_of_the_map_agrees_with_a_check_of_its_own(points):
    grid = SigmoidGrid.for_length(1)
    for (row, column), verdict in np.ndenumerate(grid.verdicts(points)):
        report = sw.check_mercer(grid.kernel_at(grid.powers[column], grid.thresholds[row]), points)
        expected = PSD if report.psd else CONDITIONAL if report.conditionally_psd else INDEFINITE
        edges = np.abs([report.eigenvalues[-1], report.centred_eigenvalues[-1]]) / report.band
        assert verdict == expected or (np.abs(edges - 1) < 0.05).any()


def test_the_map_is_computed_again_only_when_the_points_move(monkeypatch):
    calls, verdicts = [], SigmoidGrid.verdicts
    monkeypatch.setattr(SigmoidGrid, "verdicts", lambda *a: calls.append(1) or verdicts(*a))
    session = mercer()
    for change in ({"k": 2}, {"k0": 1}, {"view": "classifier"}, {"C": 1}, {"selected": 3}):
        session.update(**change)
    assert len(calls) == 1
    session.handle([Drag("surface", "point", 0, x=0.3, y=0.2)])
    assert len(calls) == 2


def test_a_press_on_the_map_takes_the_kernel_of_the_nearest_cell():
    session = mercer()
    session.handle([Press("verdict", x=-0.97, y=3.1)])
    assert session.study.menu.kernel == sw.Sigmoid(0.1, 3)
    assert dict(session.scene.caption.readouts)["this sample"] == "conditionally PSD"
    session.handle([Drag("verdict", "query", 0, x=50, y=-50)])
    assert session.study.menu.kernel == sw.Sigmoid(10, -4)
    session.update(kernel="gaussian")
    session.handle([Press("verdict", x=0, y=0)])
    assert session.study.menu.kernel.name == "Gaussian"


def test_the_map_follows_the_scale_of_the_data():
    session = mercer(data=(X * 1000, T))
    plot = session.scene.plots["verdict"]
    assert plot.x.low < np.log10(session.study.menu.kernel.k) < plot.x.high
    assert set(plot.layers[0].values.flat) == {INDEFINITE, CONDITIONAL}


def test_the_discs_on_the_points_are_a_witness():
    session = mercer()
    z = np.zeros(len(X))
    for sign, discs in zip((1, -1), session.scene.plots["surface"].layers, strict=False):
        assert isinstance(discs, Points)
        z[(discs.xy[:, None] == X).all(axis=2).argmax(axis=1)] = sign * discs.size**2
    value = z @ np.tanh(X @ X.T + 1) @ z / (z @ z)
    assert value == pytest.approx(session.result.eigenvalues[-1])
    assert value < -4


@pytest.mark.parametrize(
    ("kernel", "theorem"),
    [(sw.Sigmoid(0.001, -1), "not a kernel"), (sw.Formula("dot"), "not analysed")],
)
def test_a_clean_sample_is_not_called_a_proof(kernel, theorem):
    caption = mercer(data=(MANY_FEATURES, T[:20]), kernel=kernel).scene.caption
    assert caption.readouts[:2] == [("theorem, all samples", theorem), ("this sample", "PSD")]
    assert "no proof" in caption.message


def test_a_failure_at_the_edge_of_rounding_is_not_called_a_refutation():
    session = mercer(formula="1 - 2e-14 * max(0, 1 - 1e9 * dist)", size=4)
    assert not session.result.psd
    assert "barely outside" in session.scene.caption.message
    assert isinstance(session.scene.plots["verdict"], Table)


@pytest.mark.parametrize("kernel", [sw.Gaussian(1), sw.Polynomial(2), sw.Sigmoid()], ids=repr)
def test_features_rebuild_all_but_the_negative_part(kernel):
    features, gram = Features.of(sw.check_mercer(kernel, X)), kernel(X)
    for rank in (1, 4, 30):
        error = np.linalg.norm(gram - features.rebuilt(rank)) / np.linalg.norm(gram)
        assert features.error(rank) == pytest.approx(error, abs=1e-13)
    _, sizes, right = np.linalg.svd(gram)
    positive_part = (gram + right.T * sizes @ right) / 2
    np.testing.assert_allclose(features.rebuilt(30), positive_part, atol=1e-11)


def test_eigenfunctions_rebuild_a_finite_kernel_away_from_the_sample():
    kernel, elsewhere = sw.Polynomial(2), np.random.default_rng(1).normal(size=(5, 2))
    features = Features.of(sw.check_mercer(kernel, X))
    u = np.array([features.function(X, rank)(elsewhere) for rank in range(1, 7)])
    rebuilt = u.T * features.report.eigenvalues[:6] @ u
    np.testing.assert_allclose(rebuilt, (elsewhere @ elsewhere.T + 1) ** 2, atol=1e-10)
    assert features.function(X, 7) is None


def test_the_drawn_reconstruction_is_k_once_the_rank_is_reached():
    session = mercer(kernel=sw.Polynomial(2), view="features")
    session.handle([Press("spectrum", "eigenvalue", 5)])
    session.handle([Press("spectrum", "eigenvalue", 30)])
    assert session.study.rank == 6
    image = session.scene.plots["reconstruction"].layers[0]
    assert isinstance(image, Image)
    np.testing.assert_allclose(image.values, sw.Polynomial(2)(X[image.cells.rows]), atol=1e-11)
    session.update(size=2)
    assert session.error is None


@pytest.mark.parametrize("kernel", [sw.Gaussian(0.5), sw.Formula("-dist"), sw.Sigmoid(0.1, 3)])
def test_every_start_on_a_concave_dual_reaches_clarabels_optimum(kernel):
    H = np.eye(30) - 1 / 30
    best, _ = classifier_dual(H @ kernel(X) @ H, T, np.full(30, 10.0))
    *_, climbs = climb(kernel, X, T * 1.0, 10.0)
    assert [one.last for one in climbs] == pytest.approx([best] * 5, rel=1e-6)
    assert len(summits(climbs)) == 1


def test_the_climbs_are_feasible_exact_and_begin_with_the_panels_own_fit():
    session = mercer(view="classifier", k=5, k0=0)  # two summits, each with a wide basin
    gram, shares = np.tanh(5 * X @ X.T), np.linspace(0, 1, 5)
    *_, climbs = climb(session.study.menu.kernel, X, T * 1.0, 10.0)
    for one in climbs:
        path = one.start + np.outer(shares, one.end - one.start)
        assert -1e-12 <= (path * T).min() <= (path * T).max() <= 10 + 1e-12
        np.testing.assert_allclose(path.sum(axis=1), 0, atol=1e-10)
        duals = [T @ beta - beta @ gram @ beta / 2 for beta in path]
        np.testing.assert_allclose(one.heights(shares), duals, atol=1e-9)
    assert climbs[0].last == pytest.approx(session.result.fit.objective)
    assert len(summits(climbs)) == 2


def test_turning_the_view_away_and_back_does_not_refit():
    session = mercer(view="classifier")
    fit = session.result.fit
    session.update(view="witness")
    assert session.result.fit is None
    session.update(view="classifier", selected=2)
    assert session.result.fit is fit


@pytest.mark.parametrize(("labels", "reason"), [("aaaaaa", "only one class"), ("abcabc", "has 3")])
def test_only_the_classifier_view_needs_two_classes(labels, reason):
    session = mercer(data=(X[:6], list(labels)))
    assert session.error is None
    session.update(view="classifier")
    assert reason in session.error
    assert session.scene.plots["surface"].pointer == "edit"


def test_every_sample_of_a_large_set_is_announced():
    session = mercer(size=1000)
    titles = [plot.title for plot in session.scene.plots.values()]
    assert ["sample of 240" in title for title in titles] == [True, True, False]
    assert "sample of 100" in titles[2]
    assert "240 of the 1,000" in session.scene.notes[0]


@pytest.mark.parametrize("setting", [{"view": "map"}, {"rank": 0}, {"rank": 1.5}, {"C": -1}])
def test_bad_settings_raise(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        mercer(**setting)

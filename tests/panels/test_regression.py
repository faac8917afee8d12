from types import SimpleNamespace

import numpy as np
import pytest
from oracles import maximise_dual

import svmwidgets as sw
from svmwidgets.datasets import signals
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Click, Delete, Drag, Press, Set
from svmwidgets.studies.base.settings import values_of
from svmwidgets.studies.regression.study import RegressionStudy


def opened(**settings):
    return Session.start(RegressionStudy, settings)


def layer(session, plot, label):
    return next(x for x in session.scene.plots[plot].layers if getattr(x, "label", "") == label)


def test_the_signal_has_the_stated_tones_noise_and_outliers():
    time, clean = signals.low_tones(20_000, 0, 0)
    tones = (0.05, 55), (0.03, 82.4), (0.02, 110)
    assert clean == pytest.approx(sum(a * np.sin(2 * np.pi * f * time[:, 0]) for a, f in tones))
    noise = signals.low_tones(20_000, outliers=0).y - clean
    assert 10 * np.log10(np.mean(clean**2) / np.mean(noise**2)) == pytest.approx(15, abs=0.1)
    kicks, more = (signals.low_tones(20_000, 0, share).y - clean for share in (0.1, 0.2))
    assert np.abs(kicks[kicks != 0]) == pytest.approx(
        np.full(2000, 0.8 * np.abs(clean).max()), rel=1e-4
    )
    assert (more[kicks != 0] == kicks[kicks != 0]).all()


def test_both_fits_are_optimal_and_their_errors_are_as_shown():
    session = opened()
    assert "synthesised" in session.scene.notes[0]
    assert "15 dB" in session.scene.notes[0]
    (X, y), found = session.data, session.result
    gram, none, ones = np.exp(-((X - X.T) ** 2) / (2 * 0.004**2)), np.zeros(100), np.ones(100)
    linear, box = np.r_[y - 0.003, y + 0.003], (np.r_[none, -ones], np.r_[ones, none])
    assert found.svr.objective == pytest.approx(
        maximise_dual(np.tile(gram, (2, 2)), linear, *box)[0]
    )
    system = np.block([[gram + 0.01 * np.eye(100), ones[:, None]], [ones, 0]])
    *weights, bias = np.linalg.solve(system, np.r_[y, 0])
    clean = signals.low_tones(noise=0, outliers=0).y
    assert found.ridge_error == pytest.approx(
        np.sqrt(np.mean((gram @ weights + bias - clean) ** 2))
    )
    assert found.svr_error == pytest.approx(np.sqrt(np.mean((found.svr.values - clean) ** 2)))


def test_the_picture_matches_the_fit():
    session = opened(epsilon=0.01, C=2)
    svr, curve = session.result.svr, layer(session, "fits", "SVR").lines[0]
    assert curve[:, 1] == pytest.approx(svr.predict(curve[:, 0]), abs=1e-9)
    assert layer(session, "fits", "ε-tube").lines[0][: len(curve), 1] == pytest.approx(
        curve[:, 1] - 0.01
    )
    touching = np.abs(svr.y - svr.values) > 0.01 - 1e-7
    beyond = np.abs(svr.y - svr.values) > 0.01 + 1e-7
    assert layer(session, "fits", "free SV").xy[:, 1] == pytest.approx(svr.y[touching & ~beyond])
    assert layer(session, "fits", "bounded SV").xy[:, 1] == pytest.approx(svr.y[beyond])
    dots = [x for x in session.scene.plots["loss"].layers if getattr(x, "link", None)]
    for points, fit in zip(dots, (session.result.ridge, svr), strict=True):
        primal = fit.w_norm_squared / 2 + points.xy[:, 1].sum()
        assert primal == pytest.approx(fit.objective, rel=1e-5)


@pytest.mark.parametrize("name", ["low_tones", "ripple", "ramp"])
def test_it_opens_on_a_plain_tube_with_its_slider_free_both_ways(name):
    session = opened(data=name)
    plot, svr = session.scene.plots["close_up"], session.result.svr
    assert 2 * svr.epsilon > 0.08 * (plot.y.high - plot.y.low)
    curve = layer(session, "close_up", "SVR").lines[0]
    assert curve[:, 1] == pytest.approx(svr.predict(curve[:, 0]), abs=1e-9)
    for (x, _), (_, edge) in layer(session, "close_up", "slack ξ").lines:
        assert abs(edge - svr.predict([x])[0]) == pytest.approx(svr.epsilon)
    slider = next(control for control in session.controls() if control.name == "epsilon")
    assert 0.2 < slider.place / len(slider.stops) < 0.8
    assert slider.stops[0] == 0


def test_the_close_up_holds_still_and_its_points_can_be_dragged():
    session = opened()
    before = session.scene.plots["close_up"]
    session.update(epsilon=0.02, outliers=0.3, sigma=0.002)
    session.handle([Drag("close_up", "point", 50, x=0.022, y=0.01)])
    after = session.scene.plots["close_up"]
    assert (after.x, after.y, session.data.y[50]) == (before.x, before.y, 0.01)


def test_side_by_side_each_fit_has_its_own_plot_on_the_same_axes():
    session = Session.start(RegressionStudy, {}, plots=["fits"])
    assert [*session.scene.plots] == ["fits"]
    svr, ridge = (layer(session, "fits", name) for name in ("SVR", "kernel ridge"))
    assert svr.dash != ridge.dash
    session.handle([Set("side_by_side", True)])
    left, right = session.scene.plots.values()
    assert (left.x, left.y, left.aspect) == (right.x, right.y, right.aspect)
    assert layer(session, "ridge", "kernel ridge").lines[0] == pytest.approx(ridge.lines[0])
    assert "kernel ridge" not in [each.label for each in left.layers]


@pytest.mark.parametrize(("name", "wins"), [("low_tones", 20), ("high_tones", 0)])
def test_who_wins_over_twenty_seeds(name, wins):
    results = (RegressionStudy().with_settings(data=name, seed=s).compute() for s in range(20))
    assert sum(found.svr_error < found.ridge_error for found in results) == wins


@pytest.mark.parametrize("kernel", RegressionStudy.menu.names)
def test_every_kernel_gives_the_same_curve_in_any_units(kernel):
    x, y = signals.ripple(60)
    plain = opened(data=(x, y), kernel=kernel)
    stamped = opened(data=(1.7e9 + 1000 * x, 500 + 1e4 * y), kernel=kernel)
    assert plain.scene.caption.tone == stamped.scene.caption.tone == "plain"
    for machine in ("svr", "ridge"):
        fit = getattr(stamped.result, machine)
        wanted = 500 + 1e4 * getattr(plain.result, machine).values
        assert fit.predict(1.7e9 + 1000 * x) == pytest.approx(wanted, abs=0.5)


def test_own_data_is_followed_on_first_opening():
    time, random = 12 + np.arange(400) / 44_100, np.random.default_rng(0)
    sound = 8000 * np.sin(2 * np.pi * 440 * time) + 3000 * np.sin(2 * np.pi * 1320 * time)
    repeated = np.repeat(np.sort(random.uniform(2, 58, 60)), 3)
    for x, clean, noise in ((time, sound, 0), (repeated, 60 * np.sin(repeated / 5), 15)):
        found = opened(data=(x, clean + random.normal(0, noise, len(x)))).result
        for fit in (found.svr, found.ridge):
            assert np.std(fit.values - clean) < 0.15 * np.std(clean)


def test_the_motorcycle_data(public_data):
    _, time, acceleration = np.loadtxt(public_data / "mcycle.csv", delimiter=",", skiprows=1).T
    found = opened(data=(time, acceleration)).result
    assert max(found.svr_error, found.ridge_error) < 0.55 * acceleration.std()
    assert found.svr.predict([21])[0] < -100


def test_repeats_of_an_x_are_held_out_together():
    x, y = signals.ripple(40)
    once = opened(data=(x, y), sigma=1, C=1, ridge=0.1).result
    twice = opened(data=(np.tile(x, (2, 1)), np.tile(y, 2)), sigma=1, C=0.5, ridge=0.2).result
    assert twice.ridge_error == pytest.approx(once.ridge_error)


def test_given_values_stay_and_the_others_follow_the_data():
    x, y = signals.ripple()
    session = opened(data=(x, y), kernel=sw.Gaussian(1.5), C=7, epsilon=0.2)
    session.update(data=(100 * x, 10 * y), epsilon=0.5)
    assert (session.study.menu.kernel.sigma, session.study.C, session.study.epsilon) == (
        150,
        70,
        0.5,
    )
    session.handle([Click("undo")])
    assert (session.study.menu.kernel.sigma, session.study.C) == (1.5, 7)


def test_scaling_x_leaves_a_gaussian_fit_alone():
    session = opened()
    before = session.result.svr.values
    session.update(scale_x=True)
    assert session.result.svr.values == pytest.approx(before, abs=2e-4)


@pytest.mark.parametrize("kernel", ["gaussian", "polynomial", "sinc", "formula", "dirichlet"])
def test_the_fields_rebuild_the_study(kernel):
    study = RegressionStudy().with_settings(data=signals.ripple(30), kernel=kernel)
    study = study.after(Drag("fits", "point", 3, x=1, y=2))
    fields = values_of(study)
    assert RegressionStudy().with_settings(**fields) == study


@pytest.mark.parametrize("kernel", ["gaussian", "polynomial"])
def test_the_scikit_learn_code_fits_the_same_curve(kernel):
    x, y = signals.ripple(50)
    session = opened(data=(1.7e9 + x, y), kernel=kernel)
    scope = {"panel": SimpleNamespace(data=session.data)}
    exec(session.study.sklearn_code(), scope)
    assert scope["model"].predict(scope["X"]) == pytest.approx(session.result.svr.values, abs=1e-3)


def test_own_kernels_take_x_as_it_is():
    summed = sw.Gaussian(0.004) + sw.Formula("exp(-dist / s)", s=0.1)
    session = opened(kernel=summed)
    direct = sw.fit_svr(*session.data, summed, 1, 0.003)
    assert session.result.svr.values == pytest.approx(direct.values, abs=1e-7)


def test_editing_holds_the_axes_and_selecting_does_not_refit():
    session = opened(size=3)
    axes, svr = session.scene.plots["fits"].y, session.result.svr
    session.handle([Press("loss", "point", 1)])
    assert session.result.svr is svr
    assert session.scene.caption.message.startswith("Point 2 ")
    session.handle([Drag("fits", "point", 99)])
    assert not session.study.points.all_edits
    session.handle([Delete("fits", "point", 0)] * 3)
    assert "no points" in session.error
    session.handle([Set("tool", "add"), Press("fits", x=0.01, y=0.1)])
    assert session.result.ridge.predict([0.02]) == pytest.approx([0.1])
    assert session.scene.plots["fits"].y == axes


@pytest.mark.parametrize("data", [([1], [2]), ([1, 1, 1], [1, 2, 6]), ([1, 2, 3], [5, 5, 5])])
def test_degenerate_data_gives_a_flat_fit(data):
    assert opened(data=data).result.ridge.values == pytest.approx(np.mean(data[1]))


def test_long_data_is_thinned_and_says_so():
    session = opened(data=(np.arange(4002), np.arange(4002) % 3))
    assert len(session.data) == 2000
    assert set(session.data.y) == {0, 1, 2}
    assert "2,000 of 4,002" in session.scene.notes[-1]


@pytest.mark.parametrize(
    "settings", [{"epsilon": -1}, {"outliers": 2}, {"data": "moons"}, {"data": ([1, 2], "ab")}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match=r"must|cannot|shape"):
        opened(**settings)


def test_a_residual_beyond_the_plot_of_costs_is_counted():
    def notes(session):
        layers = session.scene.plots["loss"].layers
        return [text for each in layers for text in getattr(each, "strings", ())]

    x = np.linspace(0, 1, 40)
    session = opened(data=(x, np.sin(3 * x)))
    assert notes(session) == []
    session.handle([Drag("fits", "point", 5, x=x[5], y=-3.0)])
    plot = session.scene.plots["loss"]
    marks = (each.xy for each in plot.layers if getattr(each, "link", None))
    beyond = {
        row
        for places in marks
        for row, (residual, cost) in enumerate(places)
        if abs(residual) > plot.x.high or cost > plot.y.high
    }
    assert 5 in beyond
    assert notes(session) == [f"{len(beyond)} points out of view"]


@pytest.mark.parametrize(
    ("settings", "plots"),
    [
        ({}, ["fits", "close_up", "loss"]),
        ({"xlim": (0, 0.04)}, ["fits", "close_up", "loss"]),
        ({"xlim": (0, 0.02)}, ["fits", "loss"]),
        ({"plots": ["fits"]}, ["fits"]),
        ({"side_by_side": True}, ["fits", "ridge"]),
    ],
)
def test_the_close_up_is_framed_on_the_fits_only_while_it_shows(settings, plots):
    shown = sw.RegressionPanel(size=20, **settings)._finish().plots
    assert list(shown) == plots
    labels = [layer.label for layer in shown["fits"].layers]
    assert ("close-up" in labels) == ("close_up" in plots)

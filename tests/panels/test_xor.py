import itertools
import math
import re

import numpy as np
import pytest
from oracles import classifier_dual

import svmwidgets as sw
from svmwidgets.render.wire import encode
from svmwidgets.scene import Text
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Click, Drag, Orbit, Press, Set
from svmwidgets.studies.xor import space
from svmwidgets.studies.xor.study import XORStudy
from svmwidgets.studies.xor.working import STEPS


def start(**settings):
    return Session.start(XORStudy, settings)


def working(step, **settings):
    return dict(lines(start(step=step, **settings)))


def lines(session):
    return session.scene.plots["working"].rows


def of_points(step, **settings):
    return [line for head, line in working(step, **settings).items() if head.startswith("point")]


def gram_numbers(session):
    layers = session.scene.plots["working"].layers
    return next(layer.strings for layer in layers if isinstance(layer, Text))


def test_the_worked_example():
    assert "".join(gram_numbers(start())) == "0000010100110114"
    assert [*working("dual").values()][1:] == [
        "λ₁ + λ₂ + λ₃ + λ₄ − ½(λ₂² + λ₃² + 4λ₄² − 2λ₂λ₄ − 2λ₃λ₄)",
        "−λ₁ + λ₂ + λ₃ − λ₄ = 0",
        "0 ≤ λᵢ ≤ 10",
        "λ₁ = λ₂ + λ₃ − λ₄",
        "2λ₂ + 2λ₃ − ½(λ₂² + λ₃² + 4λ₄² − 2λ₂λ₄ − 2λ₃λ₄)",
        "8",
    ]
    assert of_points("multipliers")[3] == "λ₂ + λ₃ − 4λ₄ + w₀ = −1"
    assert working("multipliers")["solution"] == "λ = (6, 4, 4, 2)"
    assert [line[-4:] for line in of_points("bias")] == ["= −1"] * 4
    assert of_points("bias")[3] == "w₀ = −1 − (4·1 + 4·1 − 2·4) = −1"
    assert working("boundary")["sum"] == "2x₁² − 4x₁x₂ + 2x₂² − 1"
    assert [line.split(" = ")[-1] for line in of_points("plane")] == ["0.25"] * 4
    assert "2Φ₁ − 2.828Φ₂ + 2Φ₃ − 1 = 0" in start(step="plane").scene.caption.message


def test_the_dual_without_its_first_multiplier_has_the_same_maximum():
    session = start(data=([[1, 0], [2, 1], [0, 2], [-1, 1]], [1, 0, 0, 1]), c=1, step="dual")
    text = dict(lines(session))["leaving"]
    for digit, multiplier in zip("₁₂₃₄", session.result.multipliers, strict=True):
        text = text.replace(f"λ{digit}", f"*{multiplier}")
    text = text.translate(str.maketrans({"−": "-", "½": "0.5*", "²": "**2"}))
    assert eval(re.sub(r"(^|[ (-])\*", r"\1", text)) == pytest.approx(session.result.objective)


def test_the_picture_marks_four_distances_of_a_quarter():
    layers = start().scene.plots["lifted"].layers
    assert ["0.25"] * 4 in [layer.strings for layer in layers if isinstance(layer, Text)]


@pytest.mark.parametrize(("c", "C"), list(itertools.product([0, 0.01, 1, 4], [0.5, 5, 100])))
@pytest.mark.parametrize("data", ["xor", sw.datasets.moons(12)])
def test_the_picture_keeps_true_distances_to_the_plane(data, c, C):
    session = start(data=data, c=c, C=C)
    (X, y), fit = session.data, session.result
    gram = (X @ X.T + c) ** 2
    objective, coef = classifier_dual(gram, y, np.full(len(y), float(C)))
    assert fit.objective == pytest.approx(objective, rel=1e-7)

    images, w = space.features(X, c), space.weights(fit, c)
    basis = space.view(w)
    np.testing.assert_allclose(images @ images.T + c * c, gram, atol=1e-10)
    np.testing.assert_allclose(basis.T @ basis, np.eye(3), atol=1e-12)
    normal = w @ basis
    assert normal @ normal == pytest.approx(coef @ gram @ coef, rel=1e-4)
    np.testing.assert_allclose(images @ basis @ normal + fit.bias, fit.values, atol=1e-7)
    assert ("shadow" in session.scene.plots["lifted"].title) == (c > 0)


def test_the_view_holds_a_purely_linear_w():
    w = np.array([0, 0, 0, 3.0, 4])
    basis = space.view(w)
    np.testing.assert_allclose(basis @ (w @ basis), w)


def test_without_free_multipliers_the_bias_has_an_interval():
    # All λ = ½ gives ΣλtK = (0, 0, 0, −1), so −1 ≤ w₀ ≤ 1 from points 1 to 3, and w₀ ≥ 0 from 4.
    limits = [line.split() for line in of_points("bias", C=0.5)]
    assert [f"{words[1]} {words[-1]}" for words in limits] == ["≥ −1", "≤ 1", "≤ 1", "≥ 0"]
    assert (
        "from 0 to 1 is optimal; the middle, 0.5" in start(step="bias", C=0.5).scene.caption.message
    )


def test_everything_follows_a_dragged_point():
    session = start()
    session.handle([Drag("surface", "point", 3, x=1.5, y=1)])
    assert gram_numbers(session)[12:] == ["0", "2.25", "1", "10.56"]
    assert session.scene.plots["working"].x.ticks[3][1] == "(1.5, 1)"
    session.handle([Click("undo")])
    assert session.result.objective == pytest.approx(8)


def test_turning_stepping_and_selecting_do_not_refit():
    session = start()
    fit = session.result
    turn, press = Orbit(10, 5), Press("working", "point", 2)
    session.handle([turn, press, Set("step", "plane")])
    assert session.result is fit
    table = session.scene.plots["working"]
    assert [table.rows[row][0].split() for row in table.marked] == [["point", "3"]]


def test_opposite_points_have_one_image_until_c_is_positive():
    session = start(data=([[1.0, 1], [-1, -1]], ["a", "b"]), C=math.inf)
    assert "not separable" in session.error
    session.update(c=1)
    assert session.error is None


@pytest.mark.parametrize("step", STEPS)
def test_every_step_with_many_points_or_no_boundary(step):
    many = start(data=sw.datasets.circles(300), step=step)
    assert len(gram_numbers(many)) == 64 if step == "gram" else len(lines(many)) <= 12
    flat = start(data=([[1.0, 1], [-1, -1]], [0, 1]), step=step)
    assert math.isinf(flat.result.margin)
    assert all(encode(session.scene).parts for session in (many, flat))


def test_refusals():
    assert "two features" in start(data=sw.datasets.band(10)).error
    with pytest.raises(ValueError, match="at least 0"):
        start(c=-1)


def test_the_margin_that_f_only_touches_is_drawn_along_the_diagonal():
    def on_diagonal(**settings):
        layers = next(iter(start(**settings).scene.plots.values())).layers
        margins = next(each for each in layers if getattr(each, "label", "") == "f = ±1")
        return [line for line in margins.lines if np.allclose(line[:, 0], line[:, 1])]

    (diagonal,) = on_diagonal()
    assert diagonal.min() < 0 < 1 < diagonal.max()
    assert not on_diagonal(C=5)  # there f falls only to −0.6

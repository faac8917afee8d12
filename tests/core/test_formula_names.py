"""Which names in a formula are built in, which are parameters, and which are slips."""

import json
import keyword
import math

import numpy as np
import pytest
from driving import widget
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

import svmwidgets as sw
from svmwidgets.kernels.vocabulary import FUNCTIONS, QUANTITIES

X = sw.datasets.moons(8).X
DISTANCES = cdist(X, X)
CONSTANTS = """a b c d l l2 p p1 s k0 alpha beta gamma eps eta theta mu nu rho sigma sigma_n sig tau
phi psi width scale length ell radius degree offset bias period power coef0 const amp var shift dim
gain slope rate decay weight noise signal freq phase order mix cost rmax min_d drift depth out"""


@pytest.mark.parametrize(
    "pair",
    """dsit:dist dst:dist distt:dist disy:dist Dist:dist distance:dist dist2:dist sq_dist:sqdist
    sqdsit:sqdist dto:dot dor:dot dot_product:dot xnrom:xnorm y_norm:ynorm L1:l1 PI:pi pie:pi
    epx:exp sqr:sqrt tanhh:tanh""".split(),  # noqa: SIM905
)
def test_a_near_miss_is_refused_unless_it_is_given_a_value(pair):
    slip, meant = pair.split(":")
    with pytest.raises(ValueError, match=rf"character 6 .*did you mean {meant}\?"):
        sw.Formula(f"exp(-{slip}**2)")
    assert sw.Formula(f"exp(-{slip}**2)", **{slip: 2})(X) == pytest.approx(math.exp(-4))


@pytest.mark.parametrize("name", [*QUANTITIES, *FUNCTIONS])
def test_two_swapped_letters_are_noticed_in_every_name(name):
    for i in range(len(name) - 1 if len(name) > 2 else 0):
        slip = name[:i] + name[i + 1] + name[i] + name[i + 2 :]
        if slip != name:
            with pytest.raises(ValueError, match=r"(?i)did you mean"):
                sw.Formula(f"{slip}(dot)" if name in FUNCTIONS else slip)


def test_a_quantity_is_not_called():
    with pytest.raises(ValueError, match="write dist with no brackets"):
        sw.Formula("exp(-dist(x, y))")


def test_ordinary_constants_get_sliders():
    for name in CONSTANTS.split():
        assert list(sw.Formula(f"exp(-dist / {name})").parameters()) == [name]


def test_the_box_refuses_a_slip_and_keeps_its_kernel():
    panel = sw.GramPanel(kernel=sw.Formula("exp(-dist)"))
    widget(panel, "formula").value = "exp(-dsit**2)"
    assert "did you mean dist?" in panel.error
    assert_allclose(panel.result.gram, np.exp(-cdist(panel.data.X, panel.data.X)))


@pytest.mark.parametrize("name", ["dsit", "e"])
def test_a_saved_value_still_makes_a_parameter(name):
    saved = sw.GramPanel(kernel=sw.Formula("zz * dot", zz=3)).to_json().replace("zz", name)
    assert json.loads(saved)["version"] == 1
    panel = sw.from_json(saved)
    panel.update(formula=f"2 * {name} * dot")
    assert panel.parameters[name].value == 3
    assert_allclose(panel.result.gram, 6 * panel.data.X @ panel.data.X.T)


def test_e_is_eulers_number_unless_it_is_given_a_value():
    kernel = sw.Formula("e^(-dist^2) + 1e-1")
    assert not kernel.parameters()
    assert_allclose(kernel(X), np.exp(-(DISTANCES**2)) + 0.1)
    assert kernel.with_values(e=2) == sw.Formula(kernel.text, e=2)
    assert_allclose(kernel.with_values(e=2)(X), 2 ** -(DISTANCES**2) + 0.1)
    assert sw.from_json(sw.MercerPanel(kernel=kernel).to_json()).result.kernel == kernel


@pytest.mark.parametrize("word", [word for word in keyword.kwlist if word.islower()])
def test_pythons_keywords_are_names_like_any_other(word):
    kernel = sw.Formula(f"σ * exp(-{word} * dist) + {word.upper()}", σ=3, **{word: 2})
    assert_allclose(kernel(X), 3 * np.exp(-2 * DISTANCES) + 1)
    assert eval(f"sw.{kernel!r}") == kernel


def test_a_panel_with_lambda_comes_back_from_its_code():
    panel, names = sw.GramPanel(formula="exp(-lambda * dist) / s", controls=["lambda"]), {}
    panel.parameters["lambda"].value = 2
    exec(panel.code(), names)
    assert_allclose(names["panel"].result.gram, np.exp(-2 * cdist(panel.data.X, panel.data.X)))

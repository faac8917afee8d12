"""Frames, bunches and masked arrays mean what their owner meant."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.utils import Bunch

import svmwidgets as sw

POINTS = {"w": [0.0, 1, 4, 5], "h": [5.0, 4, 1, 0]}
X = pd.DataFrame(POINTS)


@pytest.mark.parametrize("frame_type", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize(
    "pair", [("01", "1"), ("1", "2"), ("1", "NA"), ("5%", "9%"), ("2020-01", "2021-01"), ("1", "-")]
)
def test_a_frame_s_text_labels_stay_text(frame_type, pair):
    labels = sorted(pair * 2)
    assert sw.ClassifierPanel(frame_type(POINTS | {"label": labels})).data.y.tolist() == labels


def test_a_frame_s_numerals_still_serve_as_numbers():
    frame = pd.DataFrame({"w": ["1", "?", "4", "4"], "h": ["01", "1", "2", "2"], "y": [*"1122"]})
    data = sw.ClassifierPanel(frame, x_feature="w", y_feature="h").data
    assert data.X.tolist() == [[1, 1], [4, 2], [4, 2]]
    assert sw.RegressionPanel(frame, x_feature="h").data.y.tolist() == [1, 1, 2, 2]


def test_ordered_categories_keep_their_order():
    order, labels = ("low", "mid", "high"), ["high", "low", "mid", "low"]
    ordered, enum = pd.Categorical(labels, order, True), pl.Series(labels, dtype=pl.Enum(order))
    for given in X.assign(label=ordered), (X, ordered), pl.DataFrame(POINTS | {"label": enum}):
        panel = sw.ClassifierPanel(given)
        data = sw.from_json(panel.to_json()).data
        assert data == panel.data
        assert data.take([0]).noting("a note").select(None, ("h",)).class_order == order
        assert data.select(None, ("h",)).class_order == order
    assert sw.ClassifierPanel((X, pd.Categorical(labels))).data.class_order == ()


@pytest.mark.parametrize(
    ("target", "names", "y", "name"),
    [
        ([0, 0, 1, 1], ["sick"], [0, 0, 1, 1], "sick"),
        ([0, 0, 1, 1], ["no", "yes"], ["no", "no", "yes", "yes"], "y"),
        ([-1, -1, 1, 1], ["no", "yes"], [-1, -1, 1, 1], "y"),
        ([0, 0, 1, 1], None, [0, 0, 1, 1], "y"),
    ],
)
def test_target_names_name_the_column_or_its_classes(target, names, y, name):
    data = sw.ClassifierPanel(Bunch(data=X, target=pd.Series(target), target_names=names)).data
    assert (data.y.tolist(), data.target_name) == (y, name)


@pytest.mark.parametrize("wrap", [lambda array: array, list])
@pytest.mark.parametrize("values", [[1, -999, 2, 2], [1.0, -999, 2, 2], [*"a?bb"]])
def test_a_masked_label_is_missing(values, wrap):
    y = wrap(np.ma.array(values, mask=[0, 1, 0, 0]))
    with pytest.raises(ValueError, match=r"missing.*row 1"):
        sw.fit_svc(X, y, sw.Linear())
    assert sw.fit_svc(X, wrap(np.ma.array(values)), sw.Linear()).classes.size == 3


@pytest.mark.parametrize("wrap", [lambda array: array, list])
def test_a_masked_number_is_missing(wrap):
    points = wrap(np.ma.masked_equal(X.to_numpy(), 1))
    fit = sw.fit_svc(X.to_numpy(), [*"aabb"], sw.Linear())
    for use in (fit.predict, sw.Linear(), lambda Z: sw.ClassifierPanel((Z, [*"aabb"]))):
        with pytest.raises(ValueError, match=r"missing.*row 1"):
            use(points)
    with pytest.raises(ValueError, match=r"missing.*row 1"):
        sw.fit_svr(X, wrap(np.ma.masked_equal([0, 1, 2, 3], 1)), sw.Linear())

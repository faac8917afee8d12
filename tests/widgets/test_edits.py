"""An edit goes to the point that the user saw, and stays with its row of the table."""

import numpy as np
import pandas as pd
import pytest
from driving import picture, scene, send, upload, widget
from sklearn.datasets import load_iris

import svmwidgets as sw

IRIS = load_iris(as_frame=True).frame
EDITORS = {"ClassifierPanel": "surface", "GramPanel": "surface", "RegressionPanel": "fits"}


def as_seen(panel, row, plot="surface"):
    """How a drawing names the point that is in this row now."""
    sight = scene(panel).sight
    named = {"group": "point", "id": row, "identity": int(sight.ids[row])}
    return {"plot": plot, "origin": sight.origin, "axes": sight.axes, **named}


def rows(panel):
    return np.column_stack([panel.data.X, panel.data.y]).tolist()


def notes(panel):
    return " ".join(scene(panel).notes)


@pytest.mark.parametrize(("name", "plot"), EDITORS.items())
def test_late_events_find_their_point_or_nothing(name, plot):
    panel = getattr(sw, name)(size=12, tool="delete")
    before, third, sixth = rows(panel), as_seen(panel, 2, plot), as_seen(panel, 5, plot)
    for aim in (third, third, sixth):
        send(panel, "press", **aim)
    assert rows(panel) == before[:2] + before[3:5] + before[6:]


def test_a_point_added_after_an_undo_is_not_the_one_that_was_undone():
    panel = sw.ClassifierPanel(size=12, tool="add0")
    send(panel, "press", plot="surface", x=1, y=1)
    undone = as_seen(panel, 12)
    send(panel, "click", name="undo")
    send(panel, "press", plot="surface", x=-1, y=-1)
    send(panel, "delete", **undone)
    assert rows(panel)[12:] == [[-1, -1, -1]]


def test_an_event_from_other_data_or_other_axes_edits_nothing_and_says_so():
    panel = sw.ClassifierPanel(size=12)
    aim = as_seen(panel, 2)
    panel.update(dataset="circles")
    send(panel, "delete", **aim)
    assert (len(panel.data), "nothing was edited" in panel.error) == (12, True)
    panel.update(data=IRIS, x_feature=IRIS.columns[0], y_feature=IRIS.columns[1])
    aim = as_seen(panel, 2)
    panel.update(x_feature=IRIS.columns[1])
    send(panel, "drag", x=5, y=3, **aim)
    assert "nothing was edited" in panel.error
    send(panel, "delete", **aim)  # the row is the same on any axes
    assert panel.data.X.tolist() == IRIS.drop(2).iloc[:, [1, 0]].values.tolist()


def test_a_press_uses_the_tool_that_was_on_show():
    panel = sw.ClassifierPanel(size=12, tool="delete")
    send(panel, "press", tool="Move", **as_seen(panel, 2))
    assert (len(panel.data), panel._session.study.points.selected) == (12, 2)


@pytest.mark.parametrize(
    ("name", "plot", "tool"),
    [("ClassifierPanel", "surface", "add1"), ("RegressionPanel", "fits", "add")],
)
def test_add_works_beside_a_point_and_a_slip_of_the_hand_moves_nothing(name, plot, tool):
    panel = getattr(sw, name)(size=12, tool=tool)
    before, aim = rows(panel), as_seen(panel, 2, plot) | {"gesture": "one"}
    send(panel, "press", x=0.01, y=0.25, **aim)
    send(panel, "drag", x=0.02, y=0.5, **aim)
    assert rows(panel)[:12] == before
    assert rows(panel)[12][:2] == [0.01, 0.25]


@pytest.mark.parametrize("name", ["MarginPanel", "NetworkPanel"])
def test_add_works_on_top_of_a_handle(name):
    panel = getattr(sw, name)(size=12, tool="add1")
    send(panel, "tap", plot="surface", x=0.5, y=0.25)
    assert rows(panel)[12:] == [[0.5, 0.25, 1]]


def test_edits_stay_with_their_rows_on_any_axes():
    a, b, c, d = IRIS.columns[:4]
    frame = IRIS.copy()
    frame.loc[:4, c] = np.nan  # so that row numbers differ between the views
    panel = sw.ClassifierPanel(frame, x_feature=a, y_feature=b, standardise=False)
    send(panel, "delete", **as_seen(panel, 10))
    send(panel, "flip", **as_seen(panel, 19))
    send(panel, "drag", x=7.5, y=2.25, **as_seen(panel, 29))
    meant = frame.drop(10)
    meant.loc[20, "target"], meant.loc[30, [a, b]] = 1, (7.5, 2.25)
    views = [
        ({"x_feature": b}, [b, a]),
        ({"x_feature": c, "standardise": False}, [c, a]),
        ({"all_features": True, "standardise": False}, [a, b, c, d]),
        ({"dataset": "moons"}, None),
        ({"dataset": "own", "all_features": False, "x_feature": d, "y_feature": b}, [d, b]),
    ]
    for change, columns in views:
        selected = panel._session.study.points.selected
        panel.update(**change)
        if columns:
            wanted = meant[[*columns, "target"]].dropna()
            assert rows(panel) == wanted.values.tolist()
            assert rows(sw.from_json(panel.to_json())) == rows(panel)
            assert selected is None or wanted.index[panel._session.study.points.selected] == 30


def test_an_added_point_says_what_it_lacks_on_other_columns():
    frame = IRIS.assign(wide=IRIS.iloc[:, 1] > 3)
    a, b, c = IRIS.columns[:3]
    panel = sw.ClassifierPanel(frame, target="target", x_feature=a, y_feature=b, tool="add2")
    panel.update(standardise=False)
    send(panel, "press", plot="surface", x=7.5, y=4)
    panel.update(y_feature=c)
    assert rows(panel)[150:] == [[7.5, IRIS[c].median(), 2]]
    assert f"median of {c}" in notes(panel)
    panel.update(target="wide")
    assert (len(panel.data), "1 added point" in notes(panel)) == (150, True)
    panel.update(target="target", y_feature=b)
    assert rows(panel)[150:] == [[7.5, 4, 2]]


def test_a_series_keeps_its_edits_when_x_and_the_target_trade_places():
    panel = sw.RegressionPanel(pd.DataFrame({"t": [0.5, 1, 2, 3], "v": [4.5, 5, 7, 9]}))
    send(panel, "drag", x=1.25, y=6, **as_seen(panel, 1, "fits"))
    panel.update(target="t")
    assert rows(panel) == [[4.5, 0.5], [6, 1.25], [7, 2], [9, 3]]


def test_points_given_outright_become_edits_of_their_rows():
    a, b = IRIS.columns[:2]
    points = IRIS[[a, b, "target"]].drop(7)
    points.loc[12, a] = 8.0
    edited = sw.datasets.Dataset([*points[[a, b]].values, (1, 2)], [*points["target"], 1])
    panel = sw.ClassifierPanel(IRIS, x_feature=a, y_feature=b, edited=edited)
    panel.update(x_feature=b)
    assert rows(panel) == [*points[[b, a, "target"]].values.tolist(), [2, 1, 1]]


def test_new_points_say_that_the_edits_stayed_behind():
    panel = sw.ClassifierPanel(size=12)
    send(panel, "delete", **as_seen(panel, 0))
    for place in (20, 21):
        widget(panel, "size").children[0].value = place
        assert "Undo" in notes(panel)
    widget(panel, "undo").click()
    assert (len(panel.data), notes(panel)) == (11, "")


@pytest.mark.parametrize("name", ["ClassifierPanel", "KernelTrickPanel", "RegressionPanel"])
def test_undo_takes_back_the_whole_of_an_uploaded_state_or_of_a_reset(name):
    kind = getattr(sw, name)
    data = {} if name == "KernelTrickPanel" else {"size": 12}
    panel = kind(kernel="gaussian", **data)
    panel.update(sigma=0.7)
    before = panel.settings, picture(panel)
    upload(panel, "state.json", kind(kernel="polynomial", degree=4, **data).to_json().encode())
    assert panel.settings["degree"] == 4
    widget(panel, "undo").click()
    assert (panel.settings, picture(panel)) == before
    widget(panel, "reset").click()
    widget(panel, "undo").click()
    assert (panel.settings, picture(panel)) == before

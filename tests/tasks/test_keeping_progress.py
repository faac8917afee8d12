"""Tasks and progress in saved states, links and pages."""

import base64
import json
import math
import re
import zlib

import numpy as np
import pandas as pd
import pytest
from answering import card, go, press
from driving import picture, upload

import svmwidgets as sw
from svmwidgets import tasks
from svmwidgets.publish import page
from svmwidgets.publish.live import LivePanel

ASKED = [
    tasks.Predict("Wider?", {"kernel": sw.Polynomial(2) + sw.Linear()}, "margin", start={"C": 2}),
    tasks.Work("Twice [[a]]?", "2 * a", given={"a": range(3, 99)}, hide=["surface"], hint="$2a$"),
    tasks.Reach(
        "Go.",
        "sigma == 2",
        start={"data": (np.eye(3), ["a", "b", "b"]), "C": math.inf, "class_weight": {"a": 2}},
        solution={"sigma": 2},
    ),
    tasks.Choose("Which?", {"A": "C == 5", "B": "C != 5"}),
    tasks.Choose("Which?", point="t > 0"),
]


def begun():
    panel = sw.ClassifierPanel(size=20, C=5, plots=["surface"], tasks=ASKED, task_seed="ada")
    panel.tasks[0].answer("It stays the same")
    panel.tasks[1].answer("1/2")
    panel.tasks[2].show()
    panel.update(sigma=2)
    return panel


def test_a_saved_state_has_the_tasks_the_answers_and_every_start():
    panel = begun()
    opened = sw.from_json(panel.to_json())
    assert [(t.done, t.correct, t.answers) for t in opened.tasks[:3]] == [
        (True, False, ["It stays the same"]),
        (False, False, ["1/2 = 0.5"]),
        (True, True, []),
    ]
    assert (opened.to_json(), picture(opened)) == (panel.to_json(), picture(panel))
    for index in range(len(ASKED)):
        for one in (panel, opened):
            go(one, index)
            press(one, "reset")
        assert picture(opened) == picture(panel)
    assert opened.tasks[3].answer("A")


def test_an_uploaded_state_brings_progress_to_the_tasks_that_are_still_there():
    revised = [tasks.Reach("New.", "0"), *ASKED[:3]]
    panel = sw.ClassifierPanel(size=20, tasks=revised, task_seed="ada")
    untouched = panel.to_json()
    upload(panel, "mine.json", begun().to_json().encode())
    assert (card(panel).index, card(panel).done) == (3, (False, True, False, True))
    upload(panel, "older.json", untouched.encode())
    assert card(panel).done == (False, True, False, True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: stored.pop("list"),
        lambda stored: stored["list"].clear(),
        lambda stored: stored["list"][0].update(kind="Task"),
        lambda stored: stored["list"][0].update(answer="__import__('os').getpid()"),
        lambda stored: stored["list"][0].update(surprise=1),
        lambda stored: stored["base"].update(C="much"),
        lambda stored: stored.update(progress=[]),
        lambda stored: next(iter(stored["progress"]["records"].values())).update(done="yes"),
        lambda stored: next(iter(stored["progress"]["records"].values())).update(answers=[1]),
    ],
)
def test_damaged_tasks_are_named(damage):
    state = json.loads(begun().to_json())
    damage(state["tasks"])
    with pytest.raises(ValueError, match="tasks are damaged"):
        sw.from_json(json.dumps(state))


def test_what_cannot_be_saved_says_so():
    frame = pd.DataFrame({"a": [0, 1], "b": [0, 1], "kind": ["x", "y"]})
    panel = sw.MarginPanel(tasks=[tasks.Reach("Go.", "0", start={"data": frame})])
    with pytest.raises(ValueError, match="hold a DataFrame"):
        panel.to_json()


def content_of(panel, *arguments):
    payload = re.search('octet-stream">(.*?)<', page.fragment(panel._session, *arguments))[1]
    return header_of(zlib.decompress(base64.b64decode(payload)))


def header_of(packed):
    return json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")])


def test_a_page_has_none_of_its_authors_progress_and_a_link_has_no_answers():
    state = content_of(begun(), [], True)["live"]["state"]
    fresh = sw.from_json(state)
    assert (card(fresh).index, any(card(fresh).done), fresh.settings["C"]) == (0, False, 2)

    def handle(live, *events):
        return header_of(live.handle(json.dumps(events)))

    first, second, third = (LivePanel(state, lambda *_: None) for _ in range(3))
    handle(first, {"type": "tasks", "value": {"seed": None, "progress": {"records": 5}}})
    answer = {"type": "task", "action": "answer", "index": 3, "value": 0}
    events = {"type": "task", "action": "go", "index": 0, "value": 3}, answer
    reply = handle(first, *events, {"type": "set", "name": "C", "value": 7}, {"type": "link"})
    handle(second, {"type": "open", "value": reply["link"]})
    assert (second.session.study.penalty.C, second.session.scene.task.index) == (7, 3)
    assert not any(second.session.scene.task.done)
    resuming = {"type": "tasks", "value": {"seed": None, "progress": reply["taskProgress"]}}
    handle(third, resuming, {"type": "open", "value": ""})
    assert (third.session.study.penalty.C, third.session.scene.task.done[3]) == (5, True)
    handle(third, {"type": "tasks", "value": {"seed": "Grace", "progress": None}})
    assert "(seed: grace)" in third.session.scene.task.summary


def test_a_page_carries_no_column_that_the_tasks_do_not_need():
    X, y = sw.datasets.moons(20)
    frame = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "salary": X.sum(axis=1), "kind": y})
    asked = [tasks.Reach("Go.", "0", start={"dataset": "moons"}), tasks.Reach("On.", "0")]
    panel = sw.MarginPanel(frame, "kind", x_feature="a", y_feature="b", tasks=asked)
    state = content_of(panel, [], True)["live"]["state"]
    assert "salary" not in state
    opened = sw.from_json(state)
    go(opened, 1)
    assert opened.data.X.tolist() == X.tolist()

    asked = [tasks.Predict("?", {"y_feature": "salary"}, "margin")]
    panel = sw.MarginPanel(frame, "kind", x_feature="a", y_feature="b", tasks=asked)
    assert "salary" in json.dumps(
        json.loads(content_of(panel, [], True)["live"]["state"])["settings"]
    )


def test_a_recording_gains_the_values_that_its_tasks_need():
    asked = [
        tasks.Reach("Go.", "C == 3.3", start={"C": 0.77}, solution={"C": 3.3}),
        tasks.Reach("Drag.", "x1(1) > 9"),
        tasks.Predict("Other points?", {"size": 30}, "margin"),
    ]
    content = content_of(sw.MarginPanel(tasks=asked), {"C": [1, 10]})
    assert content["varied"][0]["values"] == [0.77, 1, 3.3, 10]
    listed = content["tasks"]["list"]
    assert [task["isFolded"] for task in listed] == [False, True, False]
    assert [task["start"] for task in listed] == [[0], [1], [1]]
    assert listed[2]["after"] in content["parts"]

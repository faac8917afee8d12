"""What the reader learnt about a column survives picking, saving and pickling."""

import datetime as dt
import io
import json
import pickle

import pandas as pd
import pytest

import svmwidgets as sw
from svmwidgets.reading import AmbiguityError, as_dataset
from svmwidgets.session.stored_data import opened_dataset, stored_dataset

TEXT = "seen,a,b,kind\n2024-03-05,1.5,2.5,x\n2024-03-01,2.5,<1,y\n2024-03-09,0.5,3.5,x\n"
DAYS = {"seen": dt.date(2024, 3, 1)}


def read(*features):
    return sw.read_data(io.StringIO(TEXT), features=features)


def saved(data):
    return json.loads(json.dumps(stored_dataset(data)))


def test_dates_keep_their_first_day():
    frame = pd.DataFrame({"seen": pd.to_datetime(["2024-03-05", "2024-03-01"])})
    assert as_dataset((frame, [0, 1]), "any").first_days == DAYS
    assert read("seen", "a").take([0]).first_days == DAYS
    assert read("seen", "a").take([0]).select(None, ("a",)).first_days == {}
    state = saved(read("seen"))
    state["notes"] = state["table"]["columns"][0]["notes"] = []
    assert opened_dataset(state).first_days == DAYS
    assert opened_dataset(state).select(None, ("seen", "a")).first_days == DAYS


def test_a_released_state_has_the_first_day_in_a_note():
    state = saved(read("seen"))
    del state["first_days"], state["table"]["columns"][0]["first_day"]
    assert opened_dataset(state).first_days == DAYS
    assert opened_dataset(state).select(None, ("seen", "a")).first_days == DAYS


def test_an_unused_column_keeps_its_problem():
    with pytest.raises(AmbiguityError, match=r"Correct it, or pass missing='<1' to drop"):
        pickle.loads(pickle.dumps(read("a"))).select(None, ("b",))
    with pytest.raises(ValueError, match=r"is not a number\. Correct it\.$"):
        opened_dataset(saved(read("a"))).select(None, ("b",))


def test_labels_that_are_numerals_can_be_a_feature_after_saving():
    frame = pd.DataFrame({"grade": ["01", "2", "01", "2"], "kind": list("abab")})
    data = opened_dataset(saved(as_dataset(frame.assign(a=[0.5, 2, 1, 7]), "classes")))
    assert data.select("kind", ("grade",)).X.ravel().tolist() == [1, 2, 1, 2]

"""Tables like those that courses hand out open on the right columns, with their labels whole."""

import io

import numpy as np
import pandas as pd
import pytest

import svmwidgets as sw

ROWS = 60
RNG = np.random.default_rng(0)
U, V, W = RNG.normal(5, 1, (3, ROWS)).round(2)
COUNTER, BITS = np.arange(1, ROWS + 1), np.arange(ROWS) % 2
KINDS = np.array(["M", "B"])[BITS]
NAMES = [f"{first} {last}" for first in "ABCDEF" for last in "klmnopqrst"]
LONG_IDS = RNG.integers(15_000_000, 16_000_000, ROWS)
TICKETS = [f"A/5 {7919 * i}" if i % 4 == 1 else str(7919 * i) for i in COUNTER]


def read(text, **options):
    return sw.read_data(io.StringIO(text), **options)


def labelled(labels):
    return "a,kind\n" + "".join(f"{i}.5,{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize(
    ("columns", "y"),
    [
        ({"Id": COUNTER, "u": U, "v": V, "w": W, "type": BITS}, BITS),
        ({"id": [8670, *LONG_IDS[1:]], "diagnosis": KINDS, "u": U, "v": V, "w": W}, KINDS),
        ({"identifier": LONG_IDS, "u": U, "v": V, "w": W, "type": BITS}, BITS),
        ({"class": BITS + 1, "u": U, "v": V, "w": W}, BITS + 1),
        ({"u": U, "v": V, "w": W, "origin": BITS, "car": NAMES}, BITS),
        ({"u": U, "v": V, "w": W, "bought": BITS, "User ID": LONG_IDS}, BITS),
        ({"u": U, "v": V, "w": W, "bought": BITS, "row": COUNTER}, BITS),
        ({"protein": NAMES, "u": U, "v": V, "w": W, "site": KINDS}, KINDS),
        ({"ticket": TICKETS, "u": U, "v": V, "w": W, "port": KINDS, "seat": TICKETS}, KINDS),
        ({"u": U, "v": V, "w": W, "sick": BITS > 0}, BITS > 0),
    ],
)
def test_names_codes_and_ids_are_neither_target_nor_feature(columns, y, header):
    data = read(pd.DataFrame(columns).to_csv(index=False, header=header))
    assert (data.X.T.tolist(), data.y.tolist()) == (np.array([U, V, W]).tolist(), y.tolist())


def test_round_salaries_are_no_ids():
    frame = pd.DataFrame({"pay": 1000 * RNG.permutation(ROWS) + 20_000, "u": U, "bought": BITS})
    assert read(frame.to_csv(index=False, header=False)).X.shape == (ROWS, 2)


def test_a_column_of_codes_is_text():
    codes = "QX 17,4410,9921,3305,B/7 220,7718,1206,5583,LM 9,8034,2297,6650"
    rows = (f"{20 + 3 * i},{i}.5,{code},{i % 2}\n" for i, code in enumerate(codes.split(",")))
    data = read("age,price,booking,label\n" + "".join(rows))
    assert (data.feature_names, len(data)) == (("age", "price"), 12)


def test_remarks_among_measurements_are_not_taken_for_codes():
    masses = ["about 3900", "about 4100", *range(3000, 4000, 100)]
    with pytest.raises(ValueError, match="'about 3900'"):
        read("mass,u,kind\n" + "".join(f"{mass},1.5,a\n" for mass in masses))


def test_a_column_of_names_is_no_target():
    rows = (f"{9.5 + i % 7},{4.25 + i % 5},{300 + 17 * i},boat {chr(97 + i)}\n" for i in range(24))
    text = "speed,length,mass,name\n" + "".join(rows)
    assert read(text).target_name == "mass"
    assert read(text, target="name").y[0] == "boat a"


def test_a_guessed_target_is_told_whichever_features_are_chosen():
    frame = pd.DataFrame({"p": U, "q": V, "r": W, "town": KINDS, "shop": 3 + 4 * BITS})
    panel, note = sw.ClassifierPanel(frame), "The target is 'shop', the last column."
    reopened = sw.from_json(panel.to_json())
    reopened.update(x_feature="r", y_feature="p")
    assert note in panel.data.notes
    assert note in reopened.data.notes
    panel.update(target="town")
    assert note not in panel.data.notes


@pytest.mark.parametrize(
    "labels",
    [
        ["NA", "EU"] * 3,
        ["null", "low", "high"] * 3,
        ["01", "1"] * 3,
        ["1.1", "1.10", "1.2"] * 3,
        ["AA", "Aa"] * 10 + ["aa"],
    ],
)
def test_common_labels_stay_distinct_classes(labels):
    assert read(labelled(labels)).y.tolist() == labels


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["m", "f"] * 12 + ["NA"] * 2, ["m", "f"] * 12),
        (["m", "f", "?"] * 3, ["m", "f"] * 3),
        (["1", "2", "NA"] * 3, [1, 2] * 3),
        (["+1", "1", "1.0", "-1"] * 3, [1, 1, 1, -1] * 3),
        (["yes", "no"] * 6 + ["Yes"], ["yes", "no"] * 6 + ["yes"]),
    ],
)
def test_gaps_and_slips_are_no_classes(labels, expected):
    assert read(labelled(labels)).y.tolist() == expected


def test_labels_that_are_numerals_still_serve_as_a_feature():
    text = labelled(["0.5", "0.50", "2"] * 3)
    assert read(text, target="a").X.ravel().tolist() == [0.5, 0.5, 2] * 3


def test_true_and_false():
    data = read("p,q,xor\nTrue,TRUE,False\nFalse,TRUE,True\nNA,FALSE,True\nFalse,FALSE,False\n")
    assert (data.X.tolist(), data.y.tolist()) == ([[1, 1], [0, 1], [0, 0]], [False, True, False])
    assert read("guess,true\n1.5,2.5\n2.5,3.5\n").target_name == "true"


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize(
    "columns", [(U, V, BITS), (COUNTER % 7, COUNTER % 5, BITS), (U, KINDS), (U, V)]
)
def test_pandas_numbered_header(columns, index):
    data = read(pd.DataFrame(dict(enumerate(columns))).to_csv(index=index))
    assert data.X.T.tolist() == np.array(columns[:-1]).tolist()
    assert data.y.tolist() == columns[-1].tolist()


def test_a_series_may_start_with_0_and_1():
    assert len(read("0,1\n1,2.72\n2,7.39\n3,20.09\n")) == 4


@pytest.mark.parametrize(
    ("cells", "first", "days"),
    [
        (["20231230", "20231231", "20240101", "20240102"], "2023-12-30", [0, 1, 2, 3]),
        (["202311", "202312", "202401"], "2023-11-01", [0, 30, 61]),
        (["202401011200", "202401020000"], "2024-01-01", [0.5, 1]),
        (["Jan-49", "Jan-60", "Jan-77", "Jan-99"], "1949-01-01", [0, 4017, 10227, 18262]),
        (["Jan-1-1995", "Feb-1-1995", "Mar-1-1995"], "1995-01-01", [0, 31, 59]),
        (["Jan-20", "Jan-50", "Jan-90"], "1920-01-01", [0, 10958, 25568]),
        (["13/01/01", "13/01/00", "13/01/99"], "1999-01-13", [731, 365, 0]),
    ],
)
def test_compact_dates_and_two_digit_years(cells, first, days):
    data = read("t,v\n" + "".join(f"{cell},{i}.5\n" for i, cell in enumerate(cells)))
    assert data.X.ravel().tolist() == days
    assert f"Column 't' is in days since {first}." in data.notes


@pytest.mark.parametrize(
    "text",
    [
        "hour;tills;wait,,\n1;2;3,5,\n2;2;4,25,\n3;5;7,,\n4;3;6,75,\n",
        "hour,tills,wait;;\n1,2,3.5;;\n2,2,4.25;;\n3,5,7;;\n4,3,6.75;;\n",
    ],
)
def test_padding_does_not_turn_numbers_into_text(text):
    data = read(text)
    assert (data.target_name, data.y.tolist()) == ("wait", [3.5, 4.25, 7, 6.75])


@pytest.mark.parametrize(
    "text",
    [
        "Notes for the class\nWe counted 3 birds today.\nThey saw 12 more later.\n",
        "Dear all,\n\nLab 2 is on Monday\nRoom 14 has the computers\n\nBring your own notes\n",
        "On May 3, 2021, we met.\nOn June 4, 2022, we left.\n",
        "Room 1 is shut.\nRoom 2 is open.\nRoom 5 is cold.\nRoom 7 is warm.\nRoom 8 is big.\n",
    ],
)
def test_prose_is_refused(text):
    with pytest.raises(ValueError, match="No table"):
        read(text)


def test_a_table_that_is_mostly_words_is_no_prose():
    assert len(read("sunny 85 high no\nrainy 70 low yes\n" * 3)) == 6
    assert len(read("stars,label,review\n1,bad,It broke at once.\n5,good,I like it a lot.\n")) == 2


def test_a_sparse_file_may_never_name_its_last_feature():
    data = read("1 1:4\n-1 2:4\n", features=["x1", "x2", "x3"])
    assert data.X.tolist() == [[4, 0, 0], [0, 4, 0]]

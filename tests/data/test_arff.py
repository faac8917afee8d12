"""What an ARFF file declares is obeyed, and not guessed."""

import io

import pytest

import svmwidgets as sw


def read(rows, classes="no,yes", first="numeric"):
    heading = f"@relation r\n@attribute a {first}\n@attribute b real\n@attribute k {{{classes}}}\n"
    return sw.read_data(io.StringIO(f"{heading}@data\n{rows}\n"))


@pytest.mark.parametrize(
    ("written", "labels"),
    [
        (["01", "1"], ["01", "1"]),
        (["2", "-1"], [2, -1]),
        (["NA", "na", "None"], ["NA", "na", "None"]),
        ([r"'don\'t'", '"do, too"', "'50 %'"], ["don't", "do, too", "50 %"]),
        (["'?'", r"'a\\b'", "'{x}'", "a@b"], ["?", "a\\b", "{x}", "a@b"]),
    ],
)
def test_the_classes_and_their_order(written, labels):
    rows = "\n".join(f"1,2,{label} % remark" for label in [*written[::-1], "?"])
    data = read(rows, ", ".join(written))
    assert (data.y.tolist(), data.class_order) == (labels[::-1], tuple(labels))


def test_a_value_must_be_one_of_the_declared():
    assert read("1,2,No\n2,3,yes").y.tolist() == ["no", "yes"]
    with pytest.raises(ValueError, match=r"maybe \(line 7\) is not a declared"):
        read("1,2,no\n2,3,maybe")


def test_weights_are_not_values():
    data = read("{0 1, 1 2, 2 yes}, {5}\n{0 2, 1 3} {1}\n7,1,no,{0.5}\n{}")
    assert data.X.tolist() == [[1, 2], [2, 3], [7, 1], [0, 0]]
    assert data.y.tolist() == ["yes", "no", "no", "no"]
    assert "The rows' weights are not used." in data.notes


@pytest.mark.parametrize(
    ("kind", "cells", "values"),
    [
        ('date "MM/dd/yyyy"', ["01/02/2024", "02/02/2024"], [0, 31]),
        ("DATE dd/MM/yy", ["01/02/24", "02/02/24"], [0, 1]),
        ("date \"yyyy-MM-dd'T'HH:mm\"", ["2024-01-01T06:00", "2024-01-02T00:00"], [0.25, 1]),
        ("date 'd MMM yyyy'", ["'1 Jan 2024'", "'3 Jan 2024'"], [0, 2]),
        ("date", ["2024-01-01T12:00:00", "2024-01-03T00:00:00"], [0.5, 2]),
        ("numeric", ["20240101", "20240201"], [20240101, 20240201]),
        ("{TRUE, FALSE}", ["FALSE", "TRUE"], [0, 1]),
    ],
)
def test_a_feature_s_declared_type(kind, cells, values):
    data = read("\n".join(f"{cell},1.5,no" for cell in cells), first=kind)
    assert data.X[:, 0].tolist() == values

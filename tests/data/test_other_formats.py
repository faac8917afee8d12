import datetime as dt
import io

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
import xlwt
from numpy.testing import assert_allclose
from scipy.io import savemat, wavfile
from sklearn.datasets import load_iris, load_svmlight_file

import svmwidgets as sw

ROWS = [[1.5, 2.125, "a"], [2.5, -3.0, "b"], [0.001, 1234.567, "a"]]
BLANK = [None] * 3
SHEET = [["A title", None, None], BLANK, ["u", "v", "kind"], *ROWS, BLANK, ["A note", None, None]]


def read(text, **options):
    return sw.read_data(io.StringIO(text), **options)


def assert_is_the_table(data):
    assert [[*row, label] for row, label in zip(data.X.tolist(), data.y, strict=True)] == ROWS


@pytest.mark.parametrize("extension", ["xlsx", "ods", "xls"])
def test_spreadsheets(tmp_path, extension):
    path = tmp_path / f"book.{extension}"
    if extension == "xls":
        book = xlwt.Workbook()
        book.add_sheet("Cover").write(0, 0, "About")
        sheet = book.add_sheet("Data")
        for r, row in enumerate(SHEET):
            for c, cell in enumerate(row):
                sheet.write(r + 1, c + 2, cell)
        book.save(path)
    else:
        with pd.ExcelWriter(path) as book:
            pd.DataFrame([["About"]]).to_excel(book, sheet_name="Cover", header=False, index=False)
            pd.DataFrame(SHEET).to_excel(
                book, sheet_name="Data", header=False, index=False, startcol=2
            )
    for sheet in (None, "Data", 1):
        assert_is_the_table(sw.read_data(path, sheet=sheet))
    with pytest.raises(ValueError, match="Did you mean 'Data'"):
        sw.read_data(path, sheet="dta")
    with pytest.raises(ValueError, match=r"damaged|known format"):
        sw.read_data(io.BytesIO(path.read_bytes()[:600]))


def test_a_far_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="limit"):
        sw.read_data(tmp_path / "far.xlsx")


def test_libsvm():
    data = read("+1 1:0.5 3:-2 # remark\n-1\n\n-1 qid:4 2:1e-3\n")
    assert (data.X.tolist(), data.y.tolist()) == (
        [[0.5, 0, -2], [0, 0, 0], [0, 0.001, 0]],
        [1, -1, -1],
    )
    assert read("1 0:4 1:5\n2 1:6\n").X.tolist() == [[4, 5], [0, 6]]
    with pytest.raises(ValueError, match="Line 3"):
        read("1 1:2\n1 1:2\n1 1:2 1:3\n")


def test_arff_and_keel():
    heading = (
        "% about\n@RELATION r\n@attribute 'the u' real\n@ATTRIBUTE v numeric\n@attribute k {a,b}\n"
    )
    assert_is_the_table(
        read(
            heading
            + "@data\n1.5,2.125,'a'\n% gap\n?,1,a\n2.5,-3,b % checked\n{0 0.001, 1 1234.567}\n"
        )
    )
    keel = (
        "@relation r\n@attribute k {a, b}\n@attribute u real[0,3]\n@attribute v real [-3, 2000]\n"
    )
    body = "@inputs u, v\n@outputs k\n@data\na, 1.5, 2.125\n"
    body += "b, <null>, 1\nb, 2.5, -3\na, 0.001, 1234.567"
    assert_is_the_table(read(keel + body))
    with pytest.raises(ValueError, match="Line 7 has 2 values"):
        read(heading + "@data\n1,a\n")


@pytest.mark.parametrize(
    "layout", ["rows", "columns", "one matrix", "struct", "vectors", "one-hot"]
)
def test_matlab(layout):
    X, y = sw.datasets.moons(9).X, np.arange(9) % 2 + 1
    variables = {
        "rows": {"X": X, "y": y[:, None], "Xval": X * 2, "yval": -y},
        "columns": {"patterns": X.T, "t": y},
        "vectors": {"x": X[:, 0], "y": X[:, 1], "label": y},
        "one-hot": {"inputs": X.T, "targets": np.array([y == 1, y == 2], float)},
        "one matrix": {"m": np.column_stack([X, y])},
        "struct": {"set": {"data": X, "labels": y}},
    }[layout]
    savemat(file := io.BytesIO(), variables, do_compression=True)
    data = sw.read_data(io.BytesIO(file.getvalue()))
    assert (data.X.tolist(), data.y.tolist()) == (X.tolist(), y.tolist())


@pytest.mark.parametrize(
    ("kind", "scale", "zero"), [("i2", 2**15, 0), ("u1", 128, 128), ("f4", 1, 0)]
)
def test_a_window_of_a_wav_file(kind, scale, zero):
    time = np.arange(8000) / 8000
    sound = np.where(time >= 0.5, 0.5 * np.sin(2 * np.pi * 100 * time), 0)
    wavfile.write(
        file := io.BytesIO(), 8000, (np.column_stack([sound, sound]) * scale + zero).astype(kind)
    )
    data = sw.read_data(io.BytesIO(file.getvalue()), start=0.6, duration=0.01)
    assert_allclose(
        np.column_stack([data.X, data.y]), np.column_stack([time, sound])[4800:4880], atol=0.01
    )
    assert sw.read_data(io.BytesIO(file.getvalue())).y.max() > 0.45


@pytest.mark.parametrize("frame_type", [pd.DataFrame, pl.DataFrame])
def test_frames(frame_type):
    frame = frame_type(
        {
            "id": [1, 2, 3, 4],
            "label": ["a", "b", None, "b"],
            "day": [dt.datetime(2024, 1, day) for day in (1, 2, 3, 5)],
            "u": [0.5, 1.5, 2.5, 3.5],
        }
    )
    data = sw.ClassifierPanel(frame).data
    assert (data.X.tolist(), data.y.tolist()) == ([[0, 0.5], [1, 1.5], [4, 3.5]], ["a", "b", "b"])
    paired = sw.ClassifierPanel((frame[["u", "id"]], frame["id"] > 2)).data
    assert (paired.feature_names, paired.y.dtype) == (("u", "id"), bool)
    assert sw.fit_svc(frame[["u"]], frame["id"] > 2, sw.Linear()).predict([9]).tolist() == [True]


def test_a_frames_own_types_are_respected():
    frame = pd.DataFrame(
        {"u": [0.5, 1.5, 2.5], "on": [True, False, True], "kind": ["NA", "Na", "EU"]}
    )
    for data in (frame, (frame[["u", "on"]], frame.kind)):
        X, y = sw.ClassifierPanel(data).data
        assert (X[:, 1].tolist(), y.tolist()) == ([1, 0, 1], ["NA", "Na", "EU"])
    months = pd.period_range("2024-01", periods=3, freq="M")
    for data in (frame[["u"]].set_index(months), (months.to_timestamp().to_numpy(), frame.u)):
        assert sw.RegressionPanel(data).data.X.ravel().tolist() == [0, 31, 60]


def test_a_scikit_learn_bunch_keeps_its_names():
    data = sw.ClassifierPanel(load_iris()).data
    assert (data.y[0], data.feature_names[0]) == ("setosa", "sepal length (cm)")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("synth.tr", {"sep": r"\s+"}),
        ("synth.te", {"sep": r"\s+"}),
        ("mixture.txt", {}),
        ("mcycle.csv", {"index_col": 0}),
        ("winequality-red.csv", {"sep": ";"}),
        ("winequality-red-decimal-comma.csv", {"sep": ";", "decimal": ",", "index_col": 0}),
        ("breast-cancer-wisconsin.data", {"header": None, "index_col": 0, "na_values": "?"}),
        ("ex6data2.txt", {"header": None}),
    ],
)
def test_public_text_files_match_pandas_told_how_to_read_them(public_data, name, options):
    expected = pd.read_csv(public_data / name, **options).dropna().to_numpy()
    assert_allclose(np.column_stack([*sw.read_data(public_data / name)]), expected, rtol=1e-13)


def test_other_public_files(public_data):
    for name in ("heart_scale", "svmguide1", "svmguide1.t"):
        X, y = load_svmlight_file(str(public_data / name))
        assert_allclose(
            np.column_stack([*sw.read_data(public_data / name)]), np.column_stack([X.toarray(), y])
        )
    penguins = sw.read_data(public_data / "penguins.csv")
    assert (len(penguins), penguins.target_name, penguins.X[0, 3]) == (342, "species", 3750)
    for sheet, frame in pd.read_excel(
        public_data / "datasets.xlsx", None, engine="openpyxl"
    ).items():
        data = sw.read_data(public_data / "datasets.xlsx", sheet=sheet)
        assert (data.X.tolist(), data.y.tolist()) == (
            frame.values[:, :-1].tolist(),
            frame.values[:, -1].tolist(),
        )

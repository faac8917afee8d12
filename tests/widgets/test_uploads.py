"""Settling what an uploaded file leaves open, with menus."""

import gc
import io
import re
import sys

import numpy as np
import pandas as pd
import pytest
from driving import upload, widget
from reading import words
from scipy.io import wavfile

import svmwidgets as sw
from svmwidgets.session import uploads


def menus(panel):
    controls = panel._session.controls()
    return {c.label: c.name for c in controls if c.name.startswith("upload_")}


def answer(panel, label, choice):
    widget(panel, menus(panel)[label]).value = choice


def workbook():
    with pd.ExcelWriter(buffer := io.BytesIO(), engine="openpyxl") as book:
        pd.DataFrame({"About": ["Two surveys"]}).to_excel(book, sheet_name="Cover", index=False)
        for name, rows in ("Spring", 6), ("<b>Autumn", 8):
            table = {
                "length": [row**2 / 2 for row in range(rows)],
                "kind": list("ab") * (rows // 2),
            }
            pd.DataFrame(table).to_excel(book, sheet_name=name, index=False)
    return buffer.getvalue()


def test_a_workbook_gets_a_menu_of_sheets_while_its_data_shows():
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "birds.xlsx", workbook())
    assert len(panel.data) == 6
    answer(panel, "Sheet", "<b>Autumn")
    assert len(panel.data) == 8
    answer(panel, "Sheet", "Cover")
    assert "birds.xlsx was not loaded" in panel.error
    assert len(panel.data) == 8
    panel.update(C=3)
    assert widget(panel, "upload_sheet").value == "<b>Autumn"
    assert sw.from_json(panel.to_json()).data == panel.data
    panel.update(data="moons")
    assert not menus(panel)


@pytest.mark.parametrize(
    ("text", "label", "choice", "first_feature"),
    [
        ("a\tclass\n1,250\tx\n2,500\ty\n", "Decimal mark", "comma, as in 1,5", [1.25, 2.5]),
        ("a\tclass\n1,250\tx\n2,500\ty\n", "Decimal mark", "point, as in 1.5", [1250, 2500]),
        ("a,class\n01/02/2023,x\n01/03/2023,y\n", "Dates", "day first", [0, 28]),
        ("a,class\n01/02/2023,x\n01/03/2023,y\n", "Dates", "month first", [0, 1]),
        ("a,class\n1.5,x\n<0.1,y\n2.5,y\n0.5,x\n", "Drop rows", "with <0.1", [1.5, 2.5, 0.5]),
        ("Trial,one,two\n1.5,2.5,3.5,0\n2.5,3.5,4.5,1\n", "First line", "is a title", [1.5, 2.5]),
        (
            "a;class\n1.5;x|1|2|3\n2.5;y|4|5|6|7\n3.5;x|1|2|3\n",
            "Separator",
            "semicolon",
            [1.5, 2.5, 3.5],
        ),
    ],
)
def test_an_ambiguous_file_loads_once_its_question_is_answered(text, label, choice, first_feature):
    panel = sw.ClassifierPanel(size=20, controls=["C", "files"])
    upload(panel, "mine.txt", text.encode())
    assert re.search(f"{label} .*menu above", panel.error)
    assert len(panel.data) == 20
    answer(panel, label, choice)
    assert panel.error is None
    assert panel.data.X[:, 0].tolist() == first_feature


def test_an_unanswered_question_leaves_with_its_message():
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "mine.txt", b"a,class\n01/02/2023,x\n01/03/2023,y\n")
    widget(panel, "C").children[0].value += 1
    assert (panel.error, menus(panel)) == (None, {})


def test_undo_takes_back_a_question_and_no_more():
    panel, unclear = sw.ClassifierPanel(size=20), b"a,class\n01/02/2023,x\n01/03/2023,y\n"
    upload(panel, "mine.txt", unclear)
    assert not widget(panel, "undo").disabled
    upload(panel, "birds.xlsx", workbook())
    upload(panel, "mine.txt", unclear)
    widget(panel, "undo").click()
    assert (panel.error, len(panel.data), list(menus(panel))) == (None, 6, ["Sheet"])
    widget(panel, "undo").click()
    assert len(panel.data) == 20


@pytest.mark.parametrize(
    ("content", "label", "in_use", "other"),
    [
        (workbook(), "Sheet", "Spring", "<b>Autumn"),
        (b"a,class\n1.5,caf\xe9\n2.5,y\n", "Encoding", "Western European", "UTF-8"),
        ("a,class\n1.5,x\n2.5,y\n".encode("utf-32"), "Encoding", "utf-32", "UTF-16"),
        (b"7.5,0\n1.5,0\n2.5,1\n0.5,1\n", "First line", "is data", "names the columns"),
    ],
    ids=["sheet", "encoding", "rare encoding", "header"],
)
def test_a_menu_shows_what_was_assumed_and_can_return_to_it(content, label, in_use, other):
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "mine", content)
    first, menu = panel.data.X.tolist(), widget(panel, menus(panel)[label])
    assert menu.value == in_use
    assert "choose…" not in dict(menu.options)
    answer(panel, label, other)
    assert panel.error or panel.data.X.tolist() != first
    answer(panel, label, in_use)
    assert (panel.error, panel.data.X.tolist()) == (None, first)


def test_a_refused_file_gets_no_advice_about_the_menus_of_the_last():
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "birds.xlsx", workbook())
    rows = "".join(f"{n}.5,{n * n}.5\n" for n in range(30))
    upload(panel, "sizes.csv", f"a,b\n{rows}".encode())
    assert panel.error.startswith("sizes.csv was not loaded. The target 'b' has 30")
    assert "another target" not in panel.error


def test_a_panel_without_data_says_why_it_ignores_a_table():
    panel = sw.CostPanel()
    upload(panel, "mine.csv", b"a,b\n1,2\n")
    assert "not a saved state" in panel.error


def test_several_stray_texts_are_dropped_one_after_another():
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "mine.csv", b"a,class\n1.5,x\n<0.1,y\n2.5,y\n0.5,x\nlost,x\n" + b"3.5,y\n" * 30)
    answer(panel, "Drop rows", "with <0.1")
    answer(panel, "Drop rows", "with <0.1 and lost")
    assert panel.data.X[:, 0].tolist() == [1.5, 2.5, 0.5, *[3.5] * 30]


@pytest.mark.parametrize(
    ("labels", "encoding", "choice"),
    [(["да", "нет"], "cp1251", "Cyrillic"), (["ťava", "kôň"], "cp1250", "Central European")],
)
def test_a_menu_overrides_the_encoding(labels, encoding, choice):
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "mine.csv", "a,class\n1.5,{}\n2.5,{}\n".format(*labels).encode(encoding))
    answer(panel, "Encoding", choice)
    assert panel.data.y.tolist() == labels
    assert f"read as {encoding}" in words(panel)


def test_a_first_line_of_numbers_can_be_made_the_header():
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "mine.csv", b"7.5,0\n1.5,0\n2.5,1\n0.5,1\n")
    answer(panel, "First line", "names the columns")
    assert (panel.data.feature_names, len(panel.data)) == (("7.5",), 3)


@pytest.mark.parametrize(
    "leave",
    [
        lambda panel: widget(panel, "reset").click(),
        lambda panel: upload(panel, "other.csv", b"a,class\n1.5,x\n2.5,y\n"),
        lambda panel: upload(panel, "other.csv", b"a,class\n1.5,caf\xe9\n2.5,y\n"),
        lambda panel: answer(panel, "Sheet", "Spring"),
    ],
    ids=["reset", "upload", "upload with menus", "answer"],
)
def test_undo_brings_back_the_menus_with_the_data(leave):
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "birds.xlsx", workbook())
    answer(panel, "Sheet", "<b>Autumn")
    leave(panel)
    widget(panel, "undo").click()
    assert (len(panel.data), list(menus(panel))) == (8, ["Sheet"])
    assert widget(panel, "upload_sheet").value == "<b>Autumn"
    answer(panel, "Sheet", "Spring")
    assert len(panel.data) == 6


def test_a_file_is_kept_only_while_its_data_is_and_there_is_room(monkeypatch):
    files = [f"a,class\n{first},café\n2.5,y\n".encode("cp1252") for first in range(3)]
    monkeypatch.setattr(uploads, "_KEPT_BYTES", 2 * len(files[0]))
    opened, shown = uploads.Uploads(), []
    unheld = sys.getrefcount(files[2])
    for at in range(3):
        opened.open("mine.csv", files[at], "classes", shown.append)
    assert [len(opened.controls(data)) for data in shown] == [0, 1, 1]
    shown.clear()
    gc.collect()
    assert opened.controls(None) == []
    held = sys.getrefcount(files[2])
    assert held == unheld


def test_the_menus_stay_when_the_panel_refuses_the_data():
    def refuse(data):
        raise ValueError("Too few rows.")

    opened, shown = uploads.Uploads(), []
    with pytest.raises(ValueError, match="Too few"):
        opened.open("birds.xlsx", workbook(), "classes", refuse)
    opened.answer("upload_sheet", "<b>Autumn", None, "classes", shown.append)
    assert len(shown[0]) == 8


def sound(samples):
    wavfile.write(buffer := io.BytesIO(), 8000, np.sin(np.arange(samples)))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        b"a,b,c\n",
        b"a;b\n1,234;0\n2,500;1\n",
        b"a,b\n01/02/2023,0\n01/03/2023,1\n",
        b"a,b\n1.5,0\n<0.1,1\n2.5,1\n3.5,0\n",
        b"a,b,c\n1,5,2,5,0\n3,5,4,5,1\n",
        b"a b c\n1.5 2.5 0\n3.5 1\n5.5 6.5 0\n7.5 8.5 1\n",
        b"name,target\nAl,1.5\nBo,2.5\n",
        b"id,name\n1,Al\n2,Bo\n3,Cy\n",
        b"a,b,target\n1.5,,1\n2.5,,2\n,3.5,1\n,4.5,2\n",
        b"a,b\n1.5,0\n-999,1\n2.5,1\n",
        b"caf\xe9,b\n1.5,0\n2.5,1\n",
        b"a,b\x81\n1.5,0\n2.5,1\n",
        pytest.param(workbook(), id="workbook"),
        pytest.param(sound(1), id="click"),
        pytest.param(sound(800), id="tone"),
    ],
)
def test_a_panel_never_speaks_of_python(content):
    panel = sw.RegressionPanel()
    before = words(panel)
    upload(panel, "mine", content)
    assert words(panel) != before
    assert not re.findall(r"(?i)python|read_data|\w=", words(panel))

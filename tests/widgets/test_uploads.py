"""Settling what an uploaded file leaves open, with menus."""

import io

import pandas as pd
import pytest
from driving import upload, widget

import svmwidgets as sw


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
    ],
)
def test_an_ambiguous_file_loads_once_its_question_is_answered(text, label, choice, first_feature):
    panel = sw.ClassifierPanel(size=20, controls=["C", "files"])
    upload(panel, "mine.txt", text.encode())
    assert "menu above" in panel.error
    assert len(panel.data) == 20
    answer(panel, label, choice)
    assert panel.error is None
    assert panel.data.X[:, 0].tolist() == first_feature


def test_an_unanswered_question_leaves_with_its_message():
    panel = sw.ClassifierPanel(size=20)
    upload(panel, "mine.txt", b"a,class\n01/02/2023,x\n01/03/2023,y\n")
    widget(panel, "C").children[0].value += 1
    assert (panel.error, menus(panel)) == (None, {})


def test_a_panel_without_data_says_why_it_ignores_a_table():
    panel = sw.CostPanel()
    upload(panel, "mine.csv", b"a,b\n1,2\n")
    assert "not a saved state" in panel.error

"""What is read in bulk comes out as it does cell by cell."""

import io
import math
import random
import re
from decimal import Decimal

import numpy as np
import pytest
from odd_files import odd_file, outcome

import svmwidgets as sw
from svmwidgets.reading import cutting, delimited, numerals, plain_numbers, text_rows
from svmwidgets.reading.raw_table import RawTable
from svmwidgets.reading.unpacking import lines_of


def cut_into_lists(text, separator):
    """By `csv` alone. Lists of cells are read one cell at a time, as a spreadsheet's are."""
    numbered = list(cutting.rows_of(lines_of(text), separator))
    return RawTable([row for _, row in numbered], [at for at, _ in numbered], "line", separator)


def outcome_by_cells(*file):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "cut", cut_into_lists)
        return outcome(*file)


@pytest.mark.parametrize("batch", range(2))
def test_odd_files_give_the_same_values_and_messages(batch, monkeypatch):
    monkeypatch.setattr(cutting, "_BLOCK", 300)
    monkeypatch.setattr(text_rows, "_STEP_BYTES", 500)
    monkeypatch.setattr(text_rows, "_STEP_CELLS", 150)
    for seed in range(25 * batch, 25 * batch + 25):
        file = odd_file(random.Random(seed), heights=[5, 40, 40, 450])
        assert outcome(*file) == outcome_by_cells(*file), seed


@pytest.mark.parametrize("usual", ["{row}", "{row}.5", "{row},25", "{row}.125", "{few}"])
@pytest.mark.parametrize(
    "last", ["x;1.234", "x;1,5", "x;-999", "x;007", "x;inf", "x;3+", "x;5%", "x;2;2", "subtotal;1"]
)
def test_the_odd_cell_may_come_late(usual, last):
    cells = [usual.format(row=row + 1, few=row % 3) for row in range(330)]
    cells[1] = "?"
    copies = 20 if usual == "{few}" else 1  # many for a sample, but too few for a class
    lines = ["kind;a", *(f"x;{cell}" for cell in cells), *[last] * copies, "x;0"]
    file = "\n".join(lines).encode(), {"missing": -999}
    assert outcome(*file) == outcome_by_cells(*file)


def test_a_common_padded_label_is_a_class_in_a_long_file():
    rows = [f"{row}.5,{['1', '01', '2', '2'][row % 4]}" for row in range(320)]
    data = sw.read_data(io.StringIO("\n".join(["a,label", *rows])))
    assert set(data.y) == {"1", "01", "2"}


@pytest.mark.parametrize("separator", [",", ";", " ", "\t", "§", '"'])
def test_any_text_is_cut_as_csv_cuts_it(separator, monkeypatch):
    def rows(cut, text):
        try:
            raw = cut(text, separator)
        except ValueError as error:
            return str(error)
        return [(raw.numbers[at], raw.rows[at]) for at in range(len(raw.rows))]

    monkeypatch.setattr(cutting, "_BLOCK", 8)
    rng, pieces = random.Random(0), [*'"\n\n ,;\t1é', '"a"', '"a b"', *[separator] * 3]
    for _ in range(600):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 14)))
        assert rows(cutting.cut, text) == rows(cut_into_lists, text), text


def as_cells(texts):
    return text_rows.TextRows(bytearray(text_rows.packed_row(texts))).cells_of(np.array([0]))


@pytest.mark.parametrize("all_collide", [False, True])
def test_texts_that_nearly_match_stay_apart(all_collide, monkeypatch):
    if all_collide:
        monkeypatch.setattr(text_rows, "_MIXER", np.uint64(0))
    rng = random.Random(0)
    stems = ["", "é", "x" * 7, "x" * 15, "x" * 23, "x" * 30]
    texts = [f"{rng.randrange(900)}{rng.choice(stems)}"[rng.randrange(2) :] for _ in range(20_000)]
    spellings, positions = as_cells(texts).spellings()
    assert [spellings[at] for at in positions] == texts
    assert list(dict.fromkeys(spellings)) == list(dict.fromkeys(texts))
    assert all_collide or len(spellings) < 0.6 * len(texts)


def plain(texts):
    """The texts that are read in bulk, each with its value and its form."""
    cells = as_cells(texts)
    read = zip(texts, cells.values().tolist(), cells.forms, strict=True)
    return [(text, value, form) for text, value, form in read if form]


@pytest.mark.parametrize("style", ["{!r}", "{:.18e}", "{:.16G}", "{:.6f}", "{:.0f}"])
@pytest.mark.parametrize("decades", [2, 95])
def test_numbers_are_rounded_as_float_rounds_them(style, decades):
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=5000) * 10 ** rng.uniform(-decades, decades, 5000)
    read = plain([style.format(number) for number in numbers.tolist()])
    assert len(read) > (4900 if decades == 2 else 2500)
    assert [text for text, value, _ in read if value.hex() != float(text).hex()] == []


def test_numbers_at_and_beside_a_tie_are_rounded_as_float_rounds_them():
    lower = (10 ** np.random.default_rng(0).uniform(10, 21, 3000)).tolist()
    ties = [Decimal(low) + Decimal(math.ulp(low)) / 2 for low in lower]
    read = plain([f"{tie:.{digits}e}" for tie in ties for digits in (16, 17, 18)])
    assert len(read) > 5000
    assert [text for text, value, _ in read if value != float(text)] == []


def test_a_form_tells_what_a_number_proves():
    rng, pieces = random.Random(0), [*"0017..,,-+e x", "234", "e+05", "E-12"]
    read = plain(["".join(rng.choices(pieces, k=rng.randint(0, 5))) for _ in range(20_000)])
    assert len({form for *_, form in read}) == 8
    for text, value, form in read:
        assert re.fullmatch(r"[-+]?(\d*[.,])?\d+([eE][-+]\d\d)?", text)
        assert value == float(text.replace(",", "."))
        mark = "." if form & plain_numbers.POINT else "," if form & plain_numbers.COMMA else None
        assert numerals.split(text).decimal == (None if form & plain_numbers.EITHER_WAY else mark)
        assert bool(form & plain_numbers.ZERO) == (value == 0)

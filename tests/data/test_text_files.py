"""A table as people save it reads like the clean one, or the message says what is open."""

import gzip
import io
import random

import numpy as np
import pytest

import svmwidgets as sw
from svmwidgets.reading import AmbiguityError

NAMES = ["größe", "mass", "label"]
X = [[1.5, -2.25], [0.125, 1200.5], [-3.0, 4.0], [2.75, 0.5], [10.5, 7.25], [4.5, -0.75]]
Y = ["café", "thé vert", "café", "thé vert", "café", "café"]


def read(text, encoding="utf-8", **options):
    return sw.read_data(io.BytesIO(text.encode(encoding)), **options)


def messy(rng):
    separator = rng.choice([",", ";", "\t", "|", " "])
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
    comma, quoted, pad = rng.random() < 0.4, rng.random() < 0.3, rng.choice(["", " "])
    minus = rng.choice("-–" if encoding == "cp1252" else "-−")
    has_header, has_ids = rng.random() < 0.8, rng.random() < 0.3

    def line(cells):
        texts = [
            c if isinstance(c, str) else str(c).replace("-", minus).replace(".", ".,"[comma])
            for c in cells
        ]
        texts = [f'"{text}"' if quoted or separator in text else text for text in texts]
        return (separator + pad).join(texts)

    rows = [[*row, label] for row, label in zip(X, Y, strict=True)]
    if rng.random() < 0.4:
        rows[4][2] = " CAFÉ"
    if rng.random() < 0.4:
        rows.insert(
            rng.randrange(6), [rng.choice(["NA", "?", "n/a", "#N/A", "NaN", "-"]), 1.5, "café"]
        )
    lines = [line([str(i + 1), *row] if has_ids else row) for i, row in enumerate(rows)]
    if rng.random() < 0.4:
        lines.insert(rng.randrange(1, 6), rng.choice(["", separator * 2, "# checked"]))
    if has_header:
        lines.insert(0, line(["ID", *NAMES] if has_ids else NAMES))
        lines[:0] = rng.choice(
            [[], ["Measurements"], ["Trial" + separator * 2, ""], ["# from the lab"]]
        )
    lines += rng.choice([[], [""], ["", "Source: the lab"]])
    return rng.choice(["\n", "\r\n", "\r"]).join(lines).encode(encoding), has_header


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(8))
def test_any_mix_of_habits_reads_the_same(batch):
    for seed in range(100 * batch, 100 * batch + 100):
        content, has_header = messy(random.Random(seed))
        data = sw.read_data(io.BytesIO(content))
        assert (data.X.tolist(), data.y.tolist()) == (X, Y), (seed, content)
        assert not has_header or [*data.feature_names, data.target_name] == NAMES, (seed, content)


@pytest.mark.slow
def test_damaged_text_gives_data_or_a_value_error():
    outcomes = set()
    for seed in range(700):
        rng = random.Random(seed)
        content = bytearray(messy(rng)[0])
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(content))
            content[at : at + rng.randint(0, 9)] = bytes(
                rng.choices(b'",;\n 1.:@#-\xff', k=rng.randint(1, 3))
            )
        try:
            outcomes.add(bool(np.isfinite(sw.read_data(io.BytesIO(content)).X).all()))
        except AmbiguityError:
            outcomes.add(AmbiguityError)
        except ValueError as error:
            outcomes.add(type(error))
    assert outcomes == {True, AmbiguityError, ValueError}


BODY = "1.5,2.5,0\n3.5,4.5,1\n5.5,6.5,0\n7.5,8.5,1\n"
PLAIN = [[1.5, 2.5], [3.5, 4.5], [5.5, 6.5], [7.5, 8.5]]


@pytest.mark.parametrize(
    "text",
    [
        "Samples,4\nDate,2024-01-05\n\na,b,c\n" + BODY,
        "Results, final, v2\na,b,c\n" + BODY,
        "a,b,c\nmm,kg,\n" + BODY,
        "# a,b,c\n" + BODY,
        "sep=,\na,b,c\n" + BODY,
        "a,b,c,\n" + BODY.replace("\n", ",\n"),
        "a,b,c\n" + BODY + "Total,22,2\n",
        "a,b,c\n" + BODY + "\n18,22,2\n",
        "a,b,c\nmg/dL,mmHg,\n" + BODY,
        ",a,b,c\n" + "".join(f"{7 * i % 9},{row}\n" for i, row in enumerate(BODY.split())),
        "name,a,b,c\nAl,1.5,2.5,0\nBo,3.5,4.5,1\nSubtotal,5,7,1\nCy,5.5,6.5,0\nMax,7.5,8.5,1\n",
        "name,a,b,c\nx,"
        + BODY.replace("\n", "\nx,")[:-2]
        + "Mean,4.5,5.5,0\nStd Dev,2,2,1\nMax,7,8,1",
        "a,b,c\n" + BODY + "Source: Smith, Jones, and others, 2020\n",
        "a,b,c\n" + BODY[:20] + "a,b,c\n" + BODY[20:],
        ",a,b,c\n" + "".join(f"{i},{row}\n" for i, row in enumerate(BODY.split())),
        '"a","b","c"\n' + "".join(f'"{i + 1}",{row}\n' for i, row in enumerate(BODY.split())),
        "a,b,c,comment\n" + BODY.replace("\n", ',"two\nlines, here"\n'),
    ],
)
def test_the_table_is_found_among_other_lines(text):
    data = read(text)
    assert (data.X.tolist(), data.y.tolist()) == (PLAIN, [0, 1, 0, 1])
    assert (*data.feature_names, data.target_name) == ("a", "b", "c")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234,5", "2.000", "17"], [1234.5, 2000, 17]),
        (["1,234.5", "2,000", "17"], [1234.5, 2000, 17]),
        (["1 234,5", "2\u00a0000", "1'700"], [1234.5, 2000, 1700]),
        (["$1,200.50", "($3.00)", "-$4"], [1200.5, -3, -4]),
        (["12%", "7.5 %", "0"], [12, 7.5, 0]),
        (["1,5E-03", "+2", "１２"], [0.0015, 2, 12]),
        (["2024-02-28", "2024-03-01", "2024-03-01T12:00"], [0, 2, 2.5]),
        (["28/02/2024", "01/03/2024", "02/03/2024"], [0, 2, 3]),
        (["02/28/2024", "03/01/2024", "03/02/2024"], [0, 2, 3]),
        (["01.02.2024", "01.03.2024", "02.03.2024"], [0, 29, 30]),
        (["28 Feb 2024", "Mar 1, 2024", "2-Mar-24"], [0, 2, 3]),
        (["00:01", "1:00:30", "1:00 pm"], [60, 3630, 46800]),
    ],
)
def test_spellings_of_numbers_and_dates(cells, values):
    data = read("a\tb\n" + "".join(f"{cell}\t{i}\n" for i, cell in enumerate(cells)))
    assert data.X.ravel().tolist() == values


@pytest.mark.parametrize(
    ("text", "message", "setting", "first"),
    [
        (
            "a;b\n1,234;0\n2,500;1\n",
            r"'1,234' \(line 2\) is ambiguous.*decimal=",
            {"decimal": ","},
            1.234,
        ),
        ("a;b\n1.234;0\n2.500;1\n", "ambiguous.*decimal=", {"decimal": ","}, 1234),
        ("a,b\n03/02/2024,0\n01/02/2024,1\n", "day_first=", {"day_first": True}, 2),
        (
            "a,b\n1.5,0\n<0.1,1\n2.5,1\n3.5,0\n",
            r"'<0.1' \(line 3\).*missing=",
            {"missing": "<0.1"},
            1.5,
        ),
        ("Trial,one,two\n1.5,2.5,3.5,0\n2.5,3.5,4.5,1\n", "header=False", {"header": False}, 1.5),
    ],
)
def test_what_is_ambiguous_names_the_argument_that_settles_it(text, message, setting, first):
    with pytest.raises(AmbiguityError, match=message) as caught:
        read(text)
    assert setting.keys() <= {question.argument for question in caught.value.questions}
    assert read(text, **setting).X[0, 0] == first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a,b,c\n", r"only a header \(line 1\).* with its rows\.$"),
        ("\nx;y\n;\n;\n", r"only a header \(line 2\)"),
        ("a,b\nc,d\n", "No table"),
        ("a,b,c\n" + BODY + "1,5,2.5,0\n" + BODY, "4 cells in line 6"),
        ("a,b,c\n1,5,2,5,0\n3,5,4,5,1\n", "3 names but the rows have 5"),
        ("a b c\n1.5 2.5 0\n3.5 1\n5.5 6.5 0\n7.5 8.5 1\n", "line 3"),
        ('a,b,c\n1.5,2.5,"x\n' + BODY, "quote that opens on line 2"),
        ("a,b,c\n" + BODY * 2 + "\nd,e,f\n" + BODY, "second table.*line 11"),
        ("a,b,c\n" + BODY * 2 + "\nmean,sd,n\n2.5,1.1,60\n", "second table"),
        ("<html><table>", "known format"),
    ],
)
def test_what_cannot_be_read_says_why(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_only_columns_in_use_cost_rows():
    text = "class,a,b,sex\nx,1.5,,m\ny,2.5,3.5,\nx,3.5,4.5,f\n"
    assert len(read(text)) == 2
    assert "Dropped 1 row of 3 for a missing value in 'b'." in read(text).notes
    assert len(read(text, features=["a"])) == 3
    assert read(text, target="SEX", features="a").y.tolist() == ["m", "f"]
    with pytest.raises(ValueError, match="Did you mean 'class'"):
        read(text, target="clas")


@pytest.mark.parametrize(
    ("header", "target"),
    [
        ("x,y,z", "z"),
        ("y,a,b", "y"),
        ("a,Class,b", "Class"),
        ("x,y,label", "label"),
        ("a,b,id", "b"),
    ],
)
def test_the_default_target(header, target):
    assert read(f"{header}\n{BODY}").target_name == target


def test_a_counter_is_kept_when_it_is_the_only_feature():
    assert read("n,value\n1,0.5\n2,0.7\n3,0.2\n4,0.9\n").feature_names == ("n",)


def test_signs_and_none_can_be_classes():
    assert read("a,b\n1.5,+\n2.5,-\n").y.tolist() == ["+", "-"]
    assert read("a,b\n1.5,None\n2.5,Mild\n3.5,Severe\n").y.tolist() == ["None", "Mild", "Severe"]


@pytest.mark.slow
def test_limits(tmp_path):
    assert sw.read_data(io.BytesIO(gzip.compress(BODY.encode()))).X.tolist() == PLAIN
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(100_000_001)
    for source in (
        tmp_path / "large.csv",
        io.BytesIO(gzip.compress(bytes(100_000_001), 1)),
        io.BytesIO(b"1 1:1 99999999999999999999:1\n-1 1:2\n"),
    ):
        with pytest.raises(ValueError, match="limit of 100 MB"):
            sw.read_data(source)


@pytest.mark.parametrize("header", ["1990,2000,class", "400,550,kind"])
def test_columns_may_be_named_by_numbers(header):
    data = read(header + "\n" + "1.5,2.5,a\n3.5,0.5,b\n" * 6)
    assert (",".join([*data.feature_names, data.target_name]), len(data)) == (header, 12)


def test_a_measurement_called_no_is_not_a_row_number():
    assert read("NO,CO,kind\n40,1.5,a\n12,2.5,b\n33,0.5,a\n").feature_names == ("NO", "CO")

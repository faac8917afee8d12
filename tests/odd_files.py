"""Seeded text files that are regular but for a few odd cells and lines, and what comes of them."""

import datetime as dt
import io

from svmwidgets.datasets import Dataset
from svmwidgets.reading import ReadingOptions, read_table

NUMBERS = [
    lambda rng, row: repr(rng.gauss(0, 1)),
    lambda rng, row: repr(rng.gauss(0, 1) * 10.0 ** rng.randint(-30, 30)),
    lambda rng, row: f"{rng.gauss(0, 1):.18e}",
    lambda rng, row: f"{rng.gauss(0, 50):.2f}",
    lambda rng, row: f"{rng.gauss(0, 5):+.3f}",
    lambda rng, row: f"{rng.uniform(1, 999):.3f}",
    lambda rng, row: f"{rng.uniform(0, 9000):,.0f}",
    lambda rng, row: f"{rng.gauss(0, 1e-4):.4G}",
    lambda rng, row: f"{rng.uniform(0, 99):8.1f}",
    lambda rng, row: str(rng.randrange(10 ** rng.randint(1, 22))),
    lambda rng, row: str(rng.randrange(1000, 9999)),
    lambda rng, row: str(rng.randrange(3)),
    lambda rng, row: f"{rng.randrange(500):05}",
    lambda rng, row: rng.choice(["1", "01", "1.1", "1.10"]),
    lambda rng, row: str(row + 1),
    lambda rng, row: str(45_000 + row),
    lambda rng, row: str(202_400 + rng.randrange(40)),
]
OTHERS = [
    lambda rng, row: rng.choice(["setosa", "thé vert", "Setosa", "virginica"]),
    lambda rng, row: rng.choice(["yes", "no", "NA"]),
    lambda rng, row: rng.choice(["True", "False"]),
    lambda rng, row: rng.choice(["Smith, J", 'a "b"', "c;d", "two\nlines", " e"]),
    lambda rng, row: rng.choice([f"QX {row}", str(4000 + row), str(row * 7)]),
    lambda rng, row: rng.choice([f"subject{row}", f"s{row}", f"#{row}"]),
    lambda rng, row: f"{dt.date(2020, 1, 1) + dt.timedelta(row)}",
    lambda rng, row: f"{dt.date(2020, 1, 1) + dt.timedelta(row):%Y%m%d}",
    lambda rng, row: f"{dt.date(2020, 1, 1) + dt.timedelta(row):%d/%m/%Y}",
    lambda rng, row: f"{rng.uniform(0, 99):.1f}%",
    lambda rng, row: "",
]
ODD_CELLS = [
    *["", " ", "NA", "?", "#N/A", "nan", "inf", "-Infinity", "-", "none", "-999", "word", "<0.1"],
    *["1,5", "1.5", "1,234", "1.234", "0.123", "1.234,5", "1,234.5", "1 234", "1'234", "1_000"],
    *[
        "007",
        "-0",
        "+1",
        "5.",
        ".5",
        "-.5",
        ".",
        "1..2",
        "--1",
        "1-",
        "(3)",
        "−2.5",
        "１２",
        "0x1F",
    ],
    *["1e5", "1E+05", "1e+400", "1e-0005", "1d+02", "e+05", "1e", "9007199254740993", "9" * 30],
    *["9" * 400, "12%", "$5", "5 kg", "2024-01-05", "20240105", "12:30", "true", "QX 17", "LM 9"],
    *['"', '"a', 'a"', '"a"b', '""', '"1.5"', ' "x"', "'7", '="01"', "\u200b3", "\t4", "4 ", "é"],
    *["# note", "Total", "subtotal", "mean", "%", "\x0c", "\x1a"],
]
ODD_LINES = ["", " ", '""', "# checked", "Source: the lab", "1", "Total", ",,,", ";;", "1 2 3"]
LINE_ENDS = ["\n"] * 6 + ["\r\n"] * 3 + ["\r", "\r\r\n", "\r\r\r\n", "\r\r\r\r\n"]
SETTINGS = [{"decimal": "."}, {"decimal": ","}, {"header": False}, {"header": True}, {"header": 2}]
SETTINGS += [{"missing": "word"}, {"day_first": True}, {"separator": ","}]
SETTINGS += [{"missing": [-999, 1, "1,234", "1.5", "1.000.000"]}] * 2


def odd_file(rng, heights):
    """The content, and the arguments with which to read it."""
    separator = rng.choice(",,,,;;\t| ")
    mark = "," if rng.random() < (0.6 if separator == ";" else 0.08) else "."
    kinds = [rng.choice(NUMBERS if rng.random() < 0.75 else OTHERS) for _ in range(6)]
    kinds = kinds[: rng.randint(2, 6)]
    quoted = rng.choice([[], [], [], OTHERS, kinds])
    swap = str.maketrans(".,", ",.") if mark == "," else {}

    def written(kind, row):
        text = kind(rng, row).translate(swap if kind in NUMBERS else {})
        must_quote = any(sign in text.strip() for sign in (separator, '"', "\n"))
        return '"' + text.replace('"', '""') + '"' if must_quote or kind in quoted else text

    rows = [[written(kind, row) for kind in kinds] for row in range(rng.choice(heights))]
    names = rng.sample(["a", "b", "mass", "date", "id", "label", "2019", "", "y"], len(kinds))

    def somewhere():
        return rng.choice([0, len(rows) - 1, len(rows) - 1, rng.randrange(len(rows))])

    for _ in range(rng.choice([0, 1, 1, 2, 4])):
        at, odd = rng.randrange(len(kinds)), rng.choice(ODD_CELLS)
        for _ in range(rng.choice([1, 1, 1, 3, len(rows) // 5, len(rows)])):
            rows[rng.choice([somewhere(), rng.randrange(len(rows))])][at] = odd
    if rng.random() < 0.1:
        rows.append([_total(column) for column in zip(*rows, strict=True)])
    for _ in range(rng.choice([0, 0, 1, 2])):
        row = rows[at := somewhere()]
        ragged = [row[:-1], [*row, ""], [*row, "7"], [*row[:-1], "".join(row[-1:]) + ";"]]
        odd = rng.choice([*ragged, names, ["Total", *row[1:]], [rng.choice(ODD_LINES)]])
        rows.insert(at + 1, odd)
    rows[:0] = rng.choice([[], [names], [names], [names], [["Trial 3"], [], names]])
    joint, end = separator + rng.choice(["", "", "", " "]), rng.choice(LINE_ENDS)
    text = end.join(map(joint.join, rows)) + rng.choice([end, end, ""])
    content = text.encode(rng.choice(["utf-8"] * 5 + ["utf-8-sig", "utf-16"]))
    if rng.random() < 0.04:
        content = content[:-2] + b"\xe9" + content[-2:]
    return content, rng.choice(SETTINGS) if rng.random() < 0.25 else {}


def _total(column):
    try:
        return f"{sum(map(float, column)):.6g}"
    except ValueError:
        return ""


def outcome(content, settings):
    """Every value to the bit, and every note, question and error, also of unused columns."""
    told = []
    try:
        table = read_table(io.BytesIO(content), ReadingOptions(**settings, offer=told.append))
        for column in table.columns:
            told += [column.name, column.notes, column.is_named, column.first_day]
            told += [str(column.problem), type(column), repr(column.values.tolist())]
        data = Dataset.from_table(table)
        told += [repr(data), data.X.tobytes(), data.y.dtype, data.y.tolist()]
    except ValueError as error:
        told += [type(error), str(error), getattr(error, "questions", None)]
    return told

"""`read_data` beside `pandas.read_csv`, on files of 200,000 rows and 8 columns.

python benchmarks/reading.py
"""

import csv
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from turns import race

import svmwidgets as sw

ROWS = 200_000


def files() -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    """A name, the content, and what pandas must be told of it."""
    rng = np.random.default_rng(0)
    full = pd.DataFrame(rng.normal(size=(ROWS, 7)), columns=list("abcdefg"))
    full["label"] = rng.integers(2, size=ROWS)
    numbers = full.round(6)
    named = numbers.assign(label=rng.choice(["setosa", "versicolor", "virginica"], ROWS))
    holed = named.mask(rng.random(named.shape) < 0.001)
    days = pd.Timestamp("2015-01-01") + pd.to_timedelta(np.arange(ROWS) // 100, "D")

    def saved(frame: pd.DataFrame, **how: Any) -> bytes:
        return frame.to_csv(index=False, **how).encode()

    yield "2 decimals", saved(full.round(2)), {}
    yield "6 decimals", saved(numbers), {}
    yield "full precision", saved(full), {}
    yield "text labels", (labelled := saved(named)), {}
    yield "quoted labels", saved(named, quoting=csv.QUOTE_NONNUMERIC), {}
    yield "CRLF and a byte order mark", b"\xef\xbb\xbf" + labelled.replace(b"\n", b"\r\n"), {}
    european = labelled.replace(b",", b";").replace(b".", b",")
    yield "semicolons and decimal commas", european, {"sep": ";", "decimal": ","}
    yield "one cell in 1,000 missing", saved(holed), {}
    yield "a column of dates", saved(named.assign(a=days)), {"parse_dates": ["a"]}
    yield "a gap on the last line", labelled + b"1,2,3,?,5,6,7,setosa\n", {"na_values": "?"}
    yield "totals on the last line", labelled + b"1,2,3,4,5,6,7,Total\n", {}


if __name__ == "__main__":
    print(f"{'':48} {'read_data':>12} {'read_csv':>12}")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "table.csv"
        for name, content, told in files():
            path.write_bytes(content)
            race(name, partial(sw.read_data, path), partial(pd.read_csv, path, **told), turns=3)

"""The Gram matrix of a few points as a picture, in their own order and with every number."""

import numpy as np

from ...arrays import Floats
from ...notation import number, sym
from ...scene import Axis, Cells, Image, Layer, Path, Plot
from ...scene.shapes import horizontal, rectangle, value_scale, vertical
from ..drawing.matrix import cell_numbers


def gram_picture(
    title: str, gram: Floats, column_names: list[str], selected: int | None, aspect: float
) -> Plot:
    size, rows = len(gram), np.arange(len(gram))
    middles = (rows + 0.5).tolist()
    x = Axis(0, size, "point xⱼ", tuple(zip(middles, column_names, strict=True)))
    y = Axis(size, 0, "point i", tuple((place, str(i + 1)) for i, place in enumerate(middles)))
    rules = [line for at in range(1, size) for line in (horizontal(at, x), vertical(at, y))]
    chosen = [rectangle((0, size), (row, row + 1)) for row in rows.tolist() if row == selected]
    layers: list[Layer] = [
        Image(gram, (0, size), (0, size), value_scale(gram, sym.K), cells=Cells(sym.K, rows, rows)),
        Path(rules, "grid", 1),
        cell_numbers(gram),
        Path(chosen, "ink", 2, label="selected"),
    ]
    lines = (", ".join(number(value, 3) for value in line) for line in gram.tolist())
    return Plot(title, x, y, layers, f"Its rows are {'; '.join(lines)}.", aspect, "press")

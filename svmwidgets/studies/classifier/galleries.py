"""The support vectors and the mistakes, as pictures."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Indices
from ...machines import ClassifierFit
from ...notation import sym
from ...scene import Pictures, Plot
from ...scene.palette import CLASS_GLYPHS
from ..base import Cloud
from ..base.answers import Answers
from ..drawing.gallery import Exhibit, gallery_plot

_SHORT_NAME = 3  # letters, beyond which a class goes by its marker


class Judged(NamedTuple):
    """Answers for points that are these `rows` of a group."""

    cloud: Cloud
    answers: Answers
    group: str
    rows: Indices


def support_gallery(cloud: Cloud, fit: ClassifierFit, pictures: Mapping[str, Pictures]) -> Plot:
    """The classes take turns, each from its largest multiplier down."""
    sizes, rows = np.atleast_2d(np.abs(fit.coef)).max(axis=0), fit.support
    rows = rows[np.lexsort((-sizes[rows].round(9), cloud.codes[rows]))]
    codes = cloud.codes[rows]
    turns = np.arange(len(rows)) - np.searchsorted(codes, codes)
    names = _short_names(cloud)
    exhibits = [
        Exhibit("point", row, names[cloud.codes[row]])
        for row in rows[np.argsort(turns, kind="stable")].tolist()
    ]
    return gallery_plot("Support vectors", exhibits, pictures, f"each class's largest {sym.λ}")


def mistakes_gallery(own: Judged, unseen: Judged | None, pictures: Mapping[str, Pictures]) -> Plot:
    training, held_out = _mistakes(own, "ink"), _mistakes(unseen, "alert") if unseen else []
    counts = [f"{len(held_out):,} held out"] * bool(unseen) + [f"{len(training):,} training"]
    title = f"Mistakes: {', '.join(counts)}"
    return gallery_plot(title, [*held_out, *training], pictures, "true → given; held out in red")


def _mistakes(judged: Judged, colour: str) -> Sequence[Exhibit]:
    cloud, answers, group, rows = judged
    names = _short_names(cloud)
    return [
        Exhibit(
            group, int(rows[at]), f"{names[cloud.codes[at]]}→{names[answers.codes[at]]}", colour
        )
        for at in np.flatnonzero(answers.wrong(cloud))
    ]


def _short_names(cloud: Cloud) -> Sequence[str]:
    names = [name.removeprefix(f"{sym.t} = ") for name in cloud.space.class_names]
    return names if max(map(len, names)) <= _SHORT_NAME else CLASS_GLYPHS

"""The words on a panel."""

import re

from driving import scene

TINY = re.compile("10⁻([⁸⁹]|[¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹])")


def readouts(panel):
    return dict(scene(panel).caption.readouts)


def words(panel):
    """All the text of a scene, but the width of the rounding band."""
    shown = scene(panel)
    texts = [shown.caption.formula, shown.caption.message, *shown.notes]
    texts += [f"{name} {value}" for name, value in readouts(panel).items() if "band" not in name]
    for plot in shown.plots.values():
        texts += [plot.title, getattr(plot, "summary", "")]
        texts += [cell for row in getattr(plot, "rows", ()) for cell in row]
        for layer in getattr(plot, "layers", ()):
            texts += getattr(layer, "strings", ())
    return "\n".join(texts)

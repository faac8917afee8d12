"""Dragging a plot's markers in a browser, and keeping the kernel busy meanwhile."""

from contextlib import contextmanager

import numpy as np
from driving import scene
from looking import pixel

MARKERS = """(area) => [...area.querySelectorAll(".svmw-points")].flatMap((layer) => {
    const { x, y } = area.getBoundingClientRect();
    const moves = layer.getAttribute("d").matchAll(/M([-\\d.]+),([-\\d.]+)/g);
    return [...moves].map(([, across, down]) => [x + +across, y + +down]);
})"""
RUN = """(code) => {
    jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code });
}"""


@contextmanager
def busy(page, gate):
    """What is sent in here waits until the end, or until the file `gate` is made."""
    page.evaluate(RUN, f"while not os.path.exists({str(gate)!r}): time.sleep(0.01)")
    try:
        yield
    finally:
        gate.touch()


def markers_at(plot, place):
    return int((np.hypot(*(np.array(plot.evaluate(MARKERS)) - place).T) < 0.5).sum())


def place_of(view, twin, row):
    plot = scene(twin).plots["surface"]
    return np.array(pixel(view, "surface", (plot.x, plot.y), *[*twin.data.X[row], 0][:2]))


def drag(page, start, shift):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*(start + shift), steps=3)

"""The threshold, pictures and a test set's upload, by hand in JupyterLab."""

import numpy as np
from driving import scene
from jupyter_host import in_kernel
from looking import area, drawn, pixel, unfold
from playwright.sync_api import expect
from sklearn.datasets import load_digits

import svmwidgets as sw

GREYS = """(canvas) => [...canvas.getContext("2d").getImageData(0, 0, 8, 8).data]
    .filter((_, at) => at % 4 === 0)"""


def test_the_threshold_is_grabbed_anywhere_and_a_second_file_is_the_test_set(run_in_lab):
    page = run_in_lab(["import svmwidgets as sw\npanel = sw.EvaluationPanel()\npanel"], 1000)
    view, plots = drawn(page), scene(sw.EvaluationPanel()).plots
    axes = plots["scores"].x, plots["scores"].y
    page.mouse.move(*pixel(view, "scores", axes, 0.4, 0.7))  # far from the handle
    page.mouse.down()
    page.mouse.move(*pixel(view, "scores", axes, -0.8, -3), steps=4)
    page.mouse.up()
    expect(view.locator(".svmw-message")).to_contain_text("Above −0.8")
    page.mouse.click(*pixel(view, "matrix", (plots["matrix"].x, plots["matrix"].y), 1.5, 0.5))
    expect(view.locator(".svmw-message")).to_contain_text("t = −1 that are given t = +1")
    unfold(page)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Test set…").click()
    chooser.value.set_files(
        {"name": "t.csv", "mimeType": "", "buffer": b"1,1,1\n-1,0,-1\n0,-1,-1\n"}
    )
    expect(view).to_contain_text("Scores of 3 points")
    assert in_kernel(page, "len(panel.data)") == 100


def test_pointing_at_a_point_shows_its_picture(run_in_lab):
    make = "sw.ClassifierPanel(digits.images[:40], digits.target[:40], projection='components')"
    start = (
        "import svmwidgets as sw\nfrom sklearn.datasets import load_digits\ndigits = load_digits()"
    )
    page, digits = run_in_lab([f"{start}\n{make}"], 1000), load_digits()
    view, plot = drawn(page), scene(eval(make)).plots["surface"]
    dots = next(one for one in plot.layers if getattr(one, "link", None) and len(one.xy))
    page.mouse.move(*pixel(view, "surface", (plot.x, plot.y), *dots.xy[0]))
    tip, row = area(view, "surface").locator(".svmw-tip"), dots.link.ids[0]
    expect(tip).to_contain_text(f"point {row + 1}")
    greys = np.array(tip.locator("canvas").evaluate(GREYS)) / 255
    np.testing.assert_allclose(greys, digits.data[row] / 16, atol=0.01)

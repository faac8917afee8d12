"""Take the manual's screenshots and the README's film: python docs/make_images.py"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import Locator, Page, expect, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from driving import PANELS, scene
from jupyter_host import JupyterHost, launch_chromium, run_afresh, run_command
from looking import at_rest, centre, drawn, pixel

import svmwidgets as sw
from svmwidgets.publish.lessons import bundled_notebooks
from svmwidgets.publish.site import build_site
from svmwidgets.render.figure_gif import paletted

IMAGES = Path(__file__).with_name("images")
WIDTH = 930  # what Lab leaves of a laptop's screen
POINTER = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])
FRAME_MILLISECONDS = 90


def panel_on_show(page: Page, name: str) -> Locator:
    drawn(page, PANELS.index(name)).scroll_into_view_if_needed()
    page.wait_for_timeout(400)
    return page.locator(".svmw-panel").nth(PANELS.index(name))


def filmed_drag(panel: Locator, stops: list[tuple[float, float]], steps: int) -> list[Image.Image]:
    """A screenshot has no pointer, so one is drawn in."""
    page, frames, box = panel.page, [], panel.bounding_box()
    page.mouse.move(*stops[0])
    page.mouse.down()
    for place in np.concatenate(np.linspace(stops[:-1], stops[1:], steps, axis=1)):
        page.mouse.move(*place)
        page.wait_for_timeout(300)
        at_rest(panel.locator(".svmw-view"))
        frame = Image.open(io.BytesIO(page.screenshot(clip=box, scale="css"))).convert("RGB")
        outline = POINTER + place - (box["x"], box["y"])
        ImageDraw.Draw(frame).polygon(outline.ravel().tolist(), "white", "black")
        frames.append(frame)
    page.mouse.up()
    return frames


def film(page: Page) -> None:
    panel, twin = panel_on_show(page, "ClassifierPanel"), sw.ClassifierPanel()
    surface, (X, y) = scene(twin).plots["surface"], twin.data
    start = X[y < 0][X[y < 0, 0].argmin()]
    path = [start, (-1.0, -1.3), (0.6, -1.6), start]
    places = [pixel(panel, "surface", (surface.x, surface.y), *place) for place in path]
    frames = filmed_drag(panel, places, 7)
    panel.get_by_role("button", name="Reset", exact=True).click()
    x, y = centre(panel.locator(".svmw-control-sigma .noUi-handle"))
    frames += filmed_drag(panel, [(x, y), (x - 45, y), (x + 40, y), (x, y)], 7)
    # One palette for all frames, so that what holds still neither flickers nor is stored again.
    strip, (width, height) = paletted(Image.fromarray(np.vstack(frames))), frames[0].size
    first, *rest = (strip.crop((0, y, width, y + height)) for y in range(0, strip.height, height))
    first.save(
        IMAGES / "drag.gif", save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0
    )
    panel.get_by_role("button", name="Reset", exact=True).click()


def task_picture(page: Page) -> None:
    """The manual's own example, just after its first guess."""
    manual = IMAGES.with_name("teaching.md").read_text(encoding="utf-8")
    run_afresh(page, [manual.split("```python\n")[1].split("```")[0] + "panel"])
    drawn(page).scroll_into_view_if_needed()
    page.wait_for_timeout(800)
    page.locator(".svmw-panel").screenshot(path=IMAGES / "tasks.png")


def course_picture(page: Page, home: Path) -> None:
    (source := home / "lesson").mkdir()
    lesson = Path(shutil.copy(next(bundled_notebooks().glob("02-*")), source))
    build_site(source, home / "site", "Kernels and support vector machines", False, None)
    page.goto((home / "site" / f"{lesson.stem}.html").as_uri())
    drawn(page, 1)
    page.locator("#the-dual").evaluate("(heading) => heading.scrollIntoView()")
    page.wait_for_timeout(800)
    page.screenshot(path=IMAGES / "course.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        host = JupyterHost(home)
        try:
            window = {"viewport": {"width": 1500, "height": 1000}, "device_scale_factor": 1.5}
            page = launch_chromium(playwright).new_page(**window)
            host.open(page, ["import svmwidgets as sw", *(f"sw.{name}()" for name in PANELS)])
            spare = panel_on_show(page, PANELS[0]).bounding_box()["width"] - WIDTH
            page.set_viewport_size({"width": round(1500 - spare), "height": 1000})
            for name in sorted(set(PANELS) - {"ClassifierPanel"}):
                panel_on_show(page, name).screenshot(path=IMAGES / f"{name}.png")
            film(page)
            run_command(page, "apputils:change-theme", theme="JupyterLab Dark")
            expect(drawn(page)).to_have_css("background-color", "rgb(17, 17, 17)")
            expect(page.locator("#jupyterlab-splash")).to_have_count(0)
            page.mouse.move(0, 0)
            page.evaluate("document.activeElement.blur()")
            panel_on_show(page, "ClassifierPanel").screenshot(path=IMAGES / "ClassifierPanel.png")
            task_picture(page)
            laptop = page.context.browser.new_page(viewport={"width": 1440, "height": 600})
            course_picture(laptop, Path(home))
        finally:
            host.stop()

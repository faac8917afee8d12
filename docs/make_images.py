"""Take the gallery's screenshots in a real JupyterLab: python docs/make_images.py"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from driving import PANELS
from jupyter_host import JupyterHost, launch_chromium, run_command
from looking import drawn

IMAGES = Path(__file__).with_name("images")


def shoot(page: Page, name: str, suffix: str = "") -> None:
    drawn(page, PANELS.index(name)).scroll_into_view_if_needed()
    page.wait_for_timeout(400)
    page.locator(".svmw-panel").nth(PANELS.index(name)).screenshot(
        path=IMAGES / f"{name}{suffix}.png"
    )


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        host = JupyterHost(home)
        try:
            window = {"viewport": {"width": 1500, "height": 1000}, "device_scale_factor": 1.25}
            page = launch_chromium(playwright).new_page(**window)
            host.open(page, ["import svmwidgets as sw", *(f"sw.{name}()" for name in PANELS)])
            for name in PANELS:
                shoot(page, name)
            run_command(page, "apputils:change-theme", theme="JupyterLab Dark")
            expect(drawn(page)).to_have_css("background-color", "rgb(17, 17, 17)")
            expect(page.locator("#jupyterlab-splash")).to_have_count(0)
            shoot(page, "ClassifierPanel", "-dark")
        finally:
            host.stop()

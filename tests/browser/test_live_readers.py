"""A live page reads what CPython reads, with libraries that it fetches when a file needs them."""

import bz2
import datetime as dt
import io
import json
import lzma
import threading

import numpy as np
import pandas as pd
from driving import scene, upload
from languages import OTHERS, WESTERN, files
from looking import drawn, next_frame, unfold
from playwright.sync_api import expect
from scipy.io import savemat, wavfile

import svmwidgets as sw
from svmwidgets.publish import assets, carried
from svmwidgets.publish import page as pages
from svmwidgets.publish.site.panels import Shelf
from svmwidgets.studies.base.events import Set

FRAME = pd.DataFrame(
    {
        "day": [dt.datetime(2024, 1, 1) + dt.timedelta(days=9 * row) for row in range(12)],
        "size": np.arange(12) ** 2 / 7,
        "y": np.arange(12) % 5 / 3,
    }
)
TEXTS = {name: text.encode(encoding) for name, text, encoding in files(OTHERS | WESTERN)}
ENCODED = ["French in cp1252", "German in utf-16", "Japanese in cp932", "Japanese in euc-jp"]
ENCODED += ["Chinese in gb18030", "Chinese, traditional in cp950", "Korean in cp949"]


def written(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


def dated(form, frame=FRAME):
    return frame.to_csv(index=False, date_format=form).encode()


class Twins:
    """A panel on a page, and one in CPython that is given the same."""

    def __init__(self, page, index, panel):
        self.page, self.panel = page, panel
        self.root = page.locator(".svmw-page").nth(index)
        self.status = self.root.locator(".svmw-status")
        unfold(self.root)

    def offer(self, name, content):
        given = {"name": name, "mimeType": "", "buffer": content}
        self.root.locator(".svmw-files input").set_input_files(given)

    def give(self, name, content):
        next_frame(drawn(self.root), lambda: self.offer(name, content))
        upload(self.panel, name, content)

    def answer(self, menu, value):
        choice = self.root.locator(f"select[name={menu}]")
        next_frame(drawn(self.root), lambda: choice.select_option(value))
        self.panel._session.handle([Set(menu, value)])

    def table(self):
        with self.page.expect_download() as download:
            self.root.locator(".svmw-control-save").select_option("json")
        return json.loads(download.value.path().read_text("utf-8"))["settings"]["own"]

    def agree(self):
        assert self.panel._session.error is None
        expect(self.status).to_have_text("")
        expect(self.root.locator(".svmw-notes")).to_have_text(" ".join(scene(self.panel).notes))
        assert self.table() == json.loads(self.panel.to_json())["settings"]["own"] is not None


def write_as_a_site_does(folder, panels, runtime):
    """Gives the paths of the files that then hold the package and the detector."""
    fragments = (pages.fragment(panel._session, [], True, runtime) for panel in panels)
    shelf = Shelf(folder)
    body, _ = shelf.take_panels("".join(fragments), "")
    script = assets.script("hosts/page/page.js")
    body += f'<style>{"".join(shelf.styles)}</style><script type="module">{script}</script>'
    (folder / "all.html").write_text(pages.document("All", body), encoding="utf-8")
    return ["/" + shelf._attached(one(), "")["file"] for one in (carried.package, carried.detector)]


def test_readers_come_on_demand_and_give_the_tables_of_cpython(page, tmp_path, web, runtime):
    panels = [sw.ClassifierPanel(size=20), sw.RegressionPanel(size=20)]
    package, detector = write_as_a_site_does(tmp_path, panels, runtime.url)
    web.faults = {package: 404}
    page.clock.install()
    page.goto(web.url + "all.html")
    expect(page.locator(".svmw-status")).to_contain_text([f"{package} did not arrive"] * 2)
    web.faults = {detector: 404}
    page.get_by_role("button", name="Retry").first.click()
    expect(page.locator(".svmw-page[data-mode=live]")).to_have_count(2, timeout=120_000)
    classes, series = (Twins(page, index, panel) for index, panel in enumerate(panels))

    def newly_fetched():
        paths, runtime.requests[:] = runtime.requests[:], []
        return {path[1:].split("-")[0] for path in paths if path.endswith(".whl")}

    assert newly_fetched() == {"numpy", "contourpy"}
    assert detector not in web.requests
    classes.give("german.csv", TEXTS["German in utf-8"])
    expect(classes.status).to_contain_text(f"{detector} did not arrive")
    web.faults = {}
    page.get_by_role("button", name="Retry").click()
    classes.agree()
    for name in ENCODED:
        classes.give(name, TEXTS[name])
        classes.agree()
    classes.give("russian.csv", TEXTS["Russian in cp1251"])
    classes.agree()
    classes.answer("upload_encoding", "Cyrillic")
    classes.agree()
    assert classes.panel.data.target_name == "класс"
    for pack in (bz2.compress, lzma.compress):
        series.give("iso.csv", pack(dated("%Y-%m-%d")))
        series.agree()
    series.give("vague.csv", dated("%d/%m/%Y", FRAME[FRAME.day.dt.day <= 12]))
    expect(series.root.locator(".svmw-message")).to_contain_text("ambiguous")
    assert newly_fetched() == set()

    # The need comes with an answer, and only a library that the reader depends on is missing.
    runtime.faults = {"/six*": 404}
    series.answer("upload_day_first", "day first")
    expect(series.status).to_contain_text("vague.csv is not open yet")
    expect(series.status).to_contain_text("six-1.17.0-py2.py3-none-any.whl is missing")
    runtime.faults = {}
    page.get_by_role("button", name="Retry").click()
    series.agree()
    series.give("named.csv", dated("%d %b %Y %H:%M UTC"))
    series.agree()
    assert newly_fetched() == {"python_dateutil", "six"}

    # A reader that stalls and then fails takes nothing away, and the panel stays in use.
    before, book = series.table(), written(lambda to: FRAME.to_excel(to, index=False))
    runtime.faults = {"/python_calamine*": (stalled := threading.Event())}
    series.give("book.xlsx", book)
    expect(series.status).to_have_text("Fetching the reader for book.xlsx…")
    expect(series.root.locator(".svmw-message")).not_to_contain_text("not loaded")
    page.clock.fast_forward(31_000)
    expect(series.status).to_contain_text("slow: python_calamine")
    runtime.faults = {"/python_calamine*": 503}
    page.get_by_role("button", name="Retry").click()
    expect(series.status).to_contain_text("error 503")
    stalled.set()
    next_frame(drawn(series.root), lambda: series.root.locator("input[name=C]").press("Home"))
    assert series.table() == before
    expect(series.status).to_contain_text("book.xlsx is not open yet")
    runtime.faults = {}
    page.get_by_role("button", name="Retry").click()
    series.agree()
    series.give("book.ods", written(lambda to: FRAME[1:].to_excel(to, index=False, engine="odf")))
    series.agree()
    assert newly_fetched() == {"python_calamine", "packaging"}

    # A later file takes the place of one that waits, and to give that again is to retry.
    runtime.faults = {"/scipy*": 404}
    sound = written(lambda to: wavfile.write(to, 2000, (9000 * np.sin(range(400))).astype("i2")))
    series.give("sound.wav", sound)
    expect(series.status).to_contain_text("sound.wav is not open yet")
    series.give("iso.csv", dated("%Y-%m-%d"))
    series.agree()
    runtime.faults = {}
    series.give("sound.wav", sound)
    series.agree()
    assert newly_fetched() == {"scipy"}

    # The tests' SciPy has no MATLAB reader, so this is a library that arrives and does not work.
    series.offer("x.mat", written(lambda to: savemat(to, {"X": np.eye(3)})))
    expect(series.root.locator(".svmw-message")).to_contain_text("x.mat was not loaded. Its reader")
    expect(series.status).to_have_text("")

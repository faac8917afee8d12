"""A live page whose runtime is missing, blocked or slow."""

import re
import threading

import pytest
from driving import scene
from looking import centre, drawn, eventually, next_frame, readouts, serious_violations
from playwright.sync_api import expect
from pyodide_runtime import RUNTIME
from web_host import WebHost

import svmwidgets as sw
from svmwidgets.publish import page as pages
from svmwidgets.publish.links import link_to
from svmwidgets.publish.runtime import assemble_runtime

POLICY = "Content-Security-Policy"
# What Canvas sends with an uploaded file. Workers fall under script-src.
CANVAS = (
    "frame-src 'self' blob:; script-src 'self' 'unsafe-eval' 'unsafe-inline'; object-src 'self'"
)
# Holds back the worker's replies to `handle`, as a slow device would.
SLOW_FIRST_PICTURE = """{
    const post = Worker.prototype.postMessage;
    window.held = [];
    Worker.prototype.postMessage = function (request) {
        const send = () => post.call(this, request);
        window.held && request.type === "handle" ? held.push(send) : send();
    };
}"""
RELEASE = "() => { const all = held; held = null; for (const send of all) send(); }"


def write_page(path, runtime):
    sw.CostPanel().save_html(path, vary=["degree"], live=True, runtime=runtime)


def test_a_file_that_pyodide_also_imports_is_named_whichever_import_fails_first(
    page, tmp_path, web, runtime
):
    write_page(tmp_path / "far.html", runtime.url)
    runtime.faults = {"*.asm.mjs": "text/html"}
    page.goto(web.url + "far.html")
    retry = page.get_by_role("button", name="Retry")
    for _ in range(30):  # the order is the browser's
        expect(retry).to_be_visible()
        assert "a web page in place of pyodide.asm.mjs" in page.locator(".svmw-status").inner_text()
        retry.click()


def test_each_cause_is_named(new_page, tmp_path, web, runtime, axe):
    write_page(tmp_path / "far.html", runtime.url)
    page = new_page(viewport={"width": 390, "height": 500})
    status, folder = page.locator(".svmw-status"), re.escape(runtime.url)

    def says(cause, address=web.url + "far.html"):
        page.goto(address) if address else page.get_by_role("button", name="Retry").click()
        expect(status).to_contain_text(re.compile(f"Python could not load.*{cause}.*Retry"))

    runtime.faults = {"*": 404}
    says(f"pyodide.mjs is missing from {folder}")
    expect(page.get_by_role("button", name="Retry")).to_be_in_viewport()
    assert serious_violations(page, axe, "html") == []
    for pattern, fault, cause in [
        ("*/pyodide.mjs", "text/plain", "pyodide.mjs as text/plain.* only as text/javascript"),
        ("*.asm.mjs", "text/html", "a web page in place of pyodide.asm.mjs"),
        ("*.wasm", "application/octet-stream", "only as application/wasm"),
        ("*.wasm", 403, "refuses access to pyodide.asm.wasm"),
        ("*.zip", 503, r"failed to send python_stdlib.zip \(error 503\)"),
        ("*.json", 404, "pyodide-lock.json is missing"),
        ("/numpy*", 404, r"numpy-\S+whl is missing"),
    ]:
        runtime.faults = {pattern: fault}
        says(cause, None)
    runtime.faults, runtime.headers = {}, {}
    says("must send “Access-Control-Allow-Origin: \\*”", None)
    page.context.set_offline(True)
    says("offline", None)
    page.context.set_offline(False)

    runtime.headers = {"Access-Control-Allow-Origin": "*"}
    for policy, cause in [
        (CANVAS, "policy forbids the worker.*host the runtime on this same site"),
        (f"{CANVAS}; sandbox allow-scripts", "sandboxed without allow-same-origin"),
        ("script-src 'unsafe-inline' data:", f"policy forbids files from {folder}"),
        ("connect-src 'self'", f"policy forbids files from {folder}"),
        (f"script-src 'unsafe-inline' data: {runtime.url}", "policy forbids WebAssembly"),
    ]:
        web.headers = {POLICY: policy, "Cache-Control": "no-store"}
        says(cause)

    write_page(tmp_path / "near.html", "pyodide")
    web.headers = {POLICY: CANVAS, "Cache-Control": "no-store"}
    says(r"svmwidgets-worker-\w+\.js did not start", web.url + "near.html")
    web.headers = {}
    says(f"pyodide.mjs is missing from {web.url}pyodide/", web.url + "near.html")
    says("Put the page and that folder on a web server", (tmp_path / "near.html").as_uri())
    assemble_runtime(tmp_path / "pyodide", str(RUNTIME))
    next((tmp_path / "pyodide").glob("contourpy*")).write_bytes(b"PK")
    says(r"contourpy\S+ arrived from \S+ damaged", web.url + "near.html")
    write_page(tmp_path / "odd.html", "http://[")
    says("This panel failed to open.*Invalid URL", web.url + "odd.html")
    with WebHost(tmp_path) as gone:
        write_page(tmp_path / "gone.html", gone.url)
    secure = web.url.replace("http:", "https:")
    page.route(secure, lambda route: route.fulfill(path=tmp_path / "gone.html"))
    says("at an https address may not load", secure)
    says(f"{gone.url} cannot be reached", web.url + "gone.html")

    view = drawn(page)
    before = readouts(view)
    next_frame(view, lambda: page.locator("input[name=degree]").press("End"))
    assert readouts(view) != before
    expect(status).to_contain_text("cannot be reached")
    page.evaluate("delete globalThis.WebAssembly")
    says("WebAssembly, which this browser has turned off", None)


@pytest.mark.usefixtures("runtime")
def test_under_the_policy_of_canvas_a_link_and_moves_outlast_a_failed_and_a_slow_start(
    page, tmp_path, web
):
    assemble_runtime(tmp_path / "pyodide", str(RUNTIME))
    svm, cost = sw.ClassifierPanel(size=30), sw.CostPanel()
    varied = [(svm, {"C": [0.1, 100], "sigma": [0.2, 3]}), (cost, {"degree": [2, 5]})]
    fragments = [pages.fragment(one._session, vary, True, "pyodide") for one, vary in varied]
    markup = f'<a href="#end">End</a>{"".join(fragments)}<h2 id="end">The end</h2>'
    (tmp_path / "all.html").write_text(pages.document("All", markup), encoding="utf-8")
    opening = svm._session.study
    svm.update(sigma=0.77, noise=0.31)
    link = link_to(svm._session.study, opening)

    web.headers, web.faults = {POLICY: CANVAS}, {"*.wasm": 404}
    page.clock.install()
    page.add_init_script(SLOW_FIRST_PICTURE)
    page.goto(f"{web.url}all.html#svmw={link}")
    status, retry = page.locator(".svmw-status"), page.get_by_role("button", name="Retry")
    expect(status).to_contain_text(["is missing", "is missing"])
    expect(status.first).to_contain_text("The linked setting cannot be shown")

    web.faults = {"*.wasm": threading.Event()}
    retry.last.click()
    expect(status).to_have_text(["Opening the linked setting…", re.compile("^Starting Python")])
    page.locator("input[name=C]").press("End")
    page.get_by_role("link", name="End").click()
    page.clock.fast_forward(31_000)
    expect(status).to_contain_text(["slow: pyodide.asm.wasm has not yet arrived"] * 2)
    expect(drawn(page)).to_have_attribute("data-stale", "")
    assert page.evaluate("location.hash") == f"#end&svmw={link}"

    stalled, web.faults = web.faults["*.wasm"], {}
    retry.first.click()
    page.wait_for_function("held.length === 2")
    stalled.set()
    # Python has been told of both panels. One slider moves after that, and stays in the hand.
    degree = page.locator("input[name=degree]")
    x, y = centre(degree)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(RELEASE)
    roots = page.locator(".svmw-page")
    expect(roots.first).to_have_attribute("data-mode", "live")
    page.mouse.move(x + 300, y, steps=3)
    expect(roots.last).to_have_attribute("data-mode", "recorded")
    page.mouse.up()
    expect(roots.last).to_have_attribute("data-mode", "live")
    expect(degree).to_be_focused()
    expect(status).to_have_text(["", ""])

    def shows_both():
        for index, panel in enumerate((svm, cost)):
            view, caption = drawn(page, index), scene(panel).caption
            expect(view.locator(".svmw-formula .svmw-plain")).to_have_text(caption.formula)
            assert readouts(view) == dict(caption.readouts)

    svm.update(C=100)
    cost.update(degree=5)
    shows_both()
    both = [link_to(one._session.study, one._session.opening) for one in (svm, cost)]
    whole = "#end&svmw={}&svmw1={}".format(*both)
    eventually(lambda: page.evaluate("location.hash"), whole)
    page.go_back()
    eventually(lambda: page.evaluate("location.hash"), whole.replace("end&", "", 1))
    shows_both()

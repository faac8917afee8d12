"""Running the table of checks, `browser/checks.js`, on the panels in a window."""

import json
import re
from pathlib import Path

from specimens import OPENING, facts

LAPTOP, TABLET, PHONE = 1280, 800, 375
CELL_WIDTH, MOST_HEIGHT = 930, 600  # Lab leaves that width on a 1366 px screen
# As `querySelectorAll`, but also in shadow trees, where marimo puts its widgets.
EVERYWHERE = """(function everywhere(selector, within = document) {
    return [...within.querySelectorAll("*")].flatMap((one) => [
        ...(one.matches(selector) ? [one] : []),
        ...(one.shadowRoot ? everywhere(selector, one.shadowRoot) : []),
    ]);
})"""
_CHECKS = (Path(__file__).parent / "browser" / "checks.js").read_text(encoding="utf-8")

# WebKit's driver cannot read the console, so the page keeps its own record.
LISTENER = """{
    globalThis.complaints = [];
    const note = (...parts) => complaints.push(parts.map((p) => `${p} ${p?.stack ?? ""}`).join(""));
    addEventListener("error", (event) => note(event.error ?? event.message));
    addEventListener("unhandledrejection", (event) => note(event.reason));
    console.error = console.warn = note;
}"""
_STAY_HERE = "default-src http://127.0.0.1:* data: blob: 'unsafe-inline' 'unsafe-eval'"

_ACROSS_A_PLOT_AND_ITS_WORDS = """(index) => {
    const view = everywhere(".svmw-view")[index];
    const area = view.querySelector(".svmw-area");
    area.scrollIntoView({ block: "center", behavior: "instant" });
    getSelection().removeAllRanges();
    const { left, top, width, height } = area.getBoundingClientRect();
    return [[left + 0.9 * width, top + 0.1 * height], [left - 20, top + height + 45]];
}"""


def with_listener(path):
    """A copy of a page that keeps its complaints, and can ask for nothing beyond this machine."""
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_STAY_HERE}">'
    added = f'<meta charset="utf-8">{policy}<script>{LISTENER}</script>'
    text, count = re.subn("<head>", lambda tag: tag[0] + added, path.read_text("utf-8"), count=1)
    assert count == 1
    copy = path.with_name(f"heard-{path.name}")
    copy.write_text(text, encoding="utf-8")
    return copy


def wait_for_panels(window, count, live=False):
    selector = f"{'[data-mode=live] ' if live else ''}.svmw-view[data-frame]"
    selector += ":not([data-tone=interim], [data-tone=filling])"
    statuses = "[...document.querySelectorAll('.svmw-status')].map((s) => s.innerText)"
    failed = f"/could not/.test({statuses})"
    found = f"{EVERYWHERE}('{selector}').length"
    window.wait_until(f"() => {found} >= {count} || {failed}")
    assert window.run(f"() => {found}") == count, window.run(f"() => {statuses}")


class Inspection:
    """Gathers the faults of the panels that `codes` made in a window, as lines of text.

    `mode` is "widgets", "recorded" or "live".
    `turn_to(index)` brings a panel on show, in a host that shows one at a time.
    """

    def __init__(self, window, codes, mode="widgets", turn_to=lambda index: None):
        self.window, self.codes, self.mode, self.turn_to = window, codes, mode, turn_to
        self.faults = []
        window.run(f"() => {{ window.everywhere = {EVERYWHERE}; {_CHECKS} }}")

    def look(self, index, code, where):
        self.turn_to(index)
        expected = json.dumps(facts(code, self.mode))
        found = self.window.run("(at, facts) => faultsOf(at, JSON.parse(facts))", index, expected)
        self.faults += [f"{code} {where}: {fault}" for fault in found]

    def look_at_all(self, *widths):
        for width in widths:
            self.window.set_width(width)
            for index, code in enumerate(self.codes):
                self.look(index, code, f"at {width} px")

    def measure_heights(self):
        """Of the panels as they open, which come first."""
        sizes = self.window.run("(n, width) => sizesAt(n, width)", len(OPENING), CELL_WIDTH)
        for code, (width, height, tracks) in zip(OPENING, sizes, strict=True):
            if width != CELL_WIDTH or height > MOST_HEIGHT or min(tracks, default=200) < 200:
                self.faults.append(f"{code} is {width} × {height}, with sliders of {tracks} px")

    def look_while_presenting(self):
        """A script's click is refused the full screen, so this fills the window."""
        index = self.codes.index(code := "sw.ClassifierPanel()")
        panel = f"everywhere('.svmw-panel, .svmw-page')[{index}]"
        press = f"() => {panel}.querySelector('.svmw-present').click()"
        self.window.run(press)
        self.look(index, code, "presented")
        sides = "({x, y, right, bottom}) => [x, y, right - innerWidth, bottom - innerHeight]"
        gaps = self.window.run(f"() => ({sides})({panel}.getBoundingClientRect())")
        if max(map(abs, gaps)) > 1:
            self.faults.append(f"{code} presented: it misses the window's sides by {gaps}")
        self.window.run(press)

    def drag(self):
        """It may edit, so it comes last. These plots take edits, presses and nothing."""
        for code in ("sw.ClassifierPanel()", "sw.KernelTrickPanel()", "sw.CostPanel()"):
            self.turn_to(index := self.codes.index(code))
            self.window.drag(*self.window.run(_ACROSS_A_PLOT_AND_ITS_WORDS, index))
            if selected := self.window.run("() => getSelection().toString().trim()"):
                self.faults.append(f"{code}: a drag selects no text: {selected[:40]!r}")

    def assert_faultless(self, hosts_own=()):
        """`hosts_own` are patterns of the complaints that the host makes with no panel in it."""
        said = self.window.run("() => window.complaints") + self.window.console()
        ours = [text for text in said if not any(re.search(own, text) for own in hosts_own)]
        faults = self.faults + [f"the console is clean: {text!r}" for text in dict.fromkeys(ours)]
        assert not faults, "\n".join(faults)

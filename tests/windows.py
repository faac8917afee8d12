"""One way to drive a page in Chromium (by Playwright), Firefox and WebKit (by Selenium)."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

HEIGHT = 720
_PATIENCE = 240  # seconds; a live page starts Python and a dozen panels


class PlaywrightWindow:
    def __init__(self, page):
        self.page, self._said = page, []
        page.on("console", self._hear)

    def _hear(self, message):
        if message.type in ("error", "warning"):
            self._said.append(f"{message.text} {message.location['url']}")

    def console(self):
        """What the browser itself has said, which no script in the page can hear."""
        return self._said

    def open(self, address):
        self.page.goto(address)

    def set_width(self, width):
        self.page.set_viewport_size({"width": width, "height": HEIGHT})

    def run(self, function, *arguments):
        return self.page.evaluate(f"(given) => ({function})(...given)", list(arguments))

    def wait_until(self, function):
        self.page.wait_for_function(function, timeout=_PATIENCE * 1000, polling=100)

    def press_end(self, selector):
        self.page.locator(selector).first.press("End")

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()


class SeleniumWindow:
    """The page is in a frame, since these browsers' windows cannot be as narrow as a phone."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_rect(0, 0, 1400, HEIGHT + 200)
        driver.set_script_timeout(_PATIENCE)

    def console(self):
        return []

    def open(self, address):
        self.driver.get(address.rpartition("/")[0] + "/no-such-page")  # to be of its origin
        self.run(
            """(src, height) => new Promise((onload) => {
                const frame = Object.assign(document.createElement("iframe"), { src, height });
                frame.style = "position: fixed; inset: 0; border: 0; width: 1280px";
                frame.onload = () => onload();
                document.body.replaceChildren(frame);
            })""",
            address,
            HEIGHT,
        )
        self.driver.switch_to.frame(0)

    def set_width(self, width):
        self.run("(width) => { frameElement.style.width = `${width}px`; }", width)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def wait_until(self, function):
        WebDriverWait(self.driver, _PATIENCE, 0.1).until(lambda _: self.run(function))

    def press_end(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(Keys.END)

    def drag(self, start, end):
        actions = ActionBuilder(self.driver, duration=0)
        pointer = actions.pointer_action.move_to_location(*map(round, start)).pointer_down()
        for share in (0.25, 0.5, 0.75, 1):
            pointer.move_to_location(
                *(round(a + share * (b - a)) for a, b in zip(start, end, strict=True))
            )
        pointer.pointer_up()
        actions.perform()


def firefox_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def minibrowser_path():
    return next(map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")), None)


def lacking(browser):
    """The programs that this browser needs, and that are not installed."""
    own, others = {
        "firefox": ({"firefox-esr": firefox_path()}, ["geckodriver"]),
        "webkit": ({"MiniBrowser": minibrowser_path()}, ["WebKitWebDriver", "Xvfb", "dbus-daemon"]),
    }[browser]
    found = own | {name: shutil.which(name) for name in others}
    return [name for name, path in found.items() if not path]


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox_path()
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # so that it calls no one by itself
    # With a driver's path given, Selenium fetches nothing.
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=_environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield SeleniumWindow(driver)


@contextmanager
def webkit(home):
    """WebKitGTK has no headless mode, so it gets a screen and a message bus of its own."""
    with ExitStack() as stack:
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
        bus = ["dbus-daemon", "--session", "--print-address"]
        environment = _environment(home)
        environment["DISPLAY"] = ":" + stack.enter_context(_daemon(screen, environment))
        environment["DBUS_SESSION_BUS_ADDRESS"] = stack.enter_context(_daemon(bus, environment))
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # OpenGL in software is slow
        options = webdriver.WebKitGTKOptions()
        options.binary_location = minibrowser_path()
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        yield SeleniumWindow(stack.enter_context(webdriver.WebKitGTK(options, service)))


def _environment(home):
    return os.environ | {"HOME": str(home), "NO_AT_BRIDGE": "1"}


@contextmanager
def _daemon(command, environment):
    """Gives the line that it prints when it is ready, and ends it with all that it started."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            os.killpg(process.pid, signal.SIGTERM)

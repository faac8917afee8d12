"""A stand-in for Colab's page, with Colab's versions of ipywidgets and anywidget.

`SVMWIDGETS_COLAB_MANAGER` may name a `manager.min.js`, built from the repository
googlecolab/colab-cdn-widget-manager. That is then used in place of the tests' own manager.
"""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from colab_front_end import FRONT_END
from web_host import WebHost

_PAGE = Path(__file__).parent / "browser" / "colab"
_FROM_A_CDN = re.compile(r"^https://[^/]+/npm/(anywidget|font-awesome)@[^/]+/([^?]+)")
# All that anywidget uses of the `google.colab` package.
_AS_COLAB = """import sys, types
sys.path.insert(0, {packages!r})
_output = sys.modules["google.colab.output"] = types.ModuleType("output")
_output._widgets = types.SimpleNamespace(_installed_url=None)
_output.enable_custom_widget_manager = lambda: vars(_output._widgets).update(
    _installed_url="/manager.js"
)
import anywidget, ipywidgets
assert (ipywidgets.__version__, anywidget.__version__) == ("7.7.1", "0.9.21")"""


def _hand_over(route):
    """What Colab's own manager loads from a CDN, so that no request leaves this machine."""
    path = FRONT_END.joinpath("node_modules", *_FROM_A_CDN.match(route.request.url).groups())
    route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})


@contextmanager
def stand_in(page, server, home):
    """Opens it in `page`, with a new kernel of `server`."""
    shutil.copytree(_PAGE, home)
    shutil.copytree(FRONT_END / "public", home, dirs_exist_ok=True)
    if colabs_own := os.environ.get("SVMWIDGETS_COLAB_MANAGER"):
        shutil.copy(colabs_own, home / "manager.js")
        page.route(_FROM_A_CDN, _hand_over)
    session = {"path": "stand-in", "type": "console", "kernel": {"name": "python3"}}
    kernel = page.request.post(server.url("api/sessions"), data=session).json()["kernel"]["id"]
    channels = server.url(f"api/kernels/{kernel}/channels").replace("http", "ws", 1)
    with WebHost(home) as web:
        page.goto(f"{web.url}index.html?{urlencode({'kernel': channels})}")
        page.wait_for_function("() => window.runCell")
        run_cells(page, _AS_COLAB.format(packages=str(FRONT_END / "packages")))
        yield


def run_cells(page, *cells):
    page.evaluate("(cells) => Promise.all(cells.map((code) => runCell(code)))", cells)


def set_theme(page, name):
    page.evaluate("(name) => document.documentElement.setAttribute('theme', name)", name)

"""A real Jupyter server on loopback, and a browser to drive it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# anywidget throws this when a busy machine loads a module slowly. The panels recover from it.
LATE_START = "[anywidget] Failed to initialize model."
KERNEL_IS_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""


def chromium_path():
    names = (
        os.environ.get("SVMWIDGETS_CHROMIUM", ""),
        "chromium-headless-shell",  # the same engine, with no window to draw
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next((path for name in names if (path := shutil.which(name))), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def write_notebook(path, cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {
        "name": "python3",
        "display_name": "Python 3",
        "language": "python",
    }
    nbformat.write(notebook, path)


def private_environment(home):
    """So that nothing of the user's own Jupyter set-up is read or written."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    folders = {name: str(Path(home, name.lower())) for name in names}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | folders | {"OPENBLAS_NUM_THREADS": "1", "PATH": path}


class JupyterHost:
    """`app` is "lab", "notebook" or "voila"."""

    def __init__(self, home, app="lab", subshells=None):
        self.app, self.port, self.token = app, free_port(), secrets.token_hex(16)
        self.folder = Path(home, "notebooks")
        self.folder.mkdir(parents=True)
        environment = private_environment(home)
        _write_settings(Path(environment["JUPYTERLAB_SETTINGS_DIR"]), subshells)
        self._log = Path(home, "server.log").open("wb")  # noqa: SIM115
        command = [sys.executable, "-m", *self._arguments(), "--no-browser", f"--port={self.port}"]
        self._process = subprocess.Popen(
            command, cwd=self.folder, env=environment, stdout=self._log, stderr=subprocess.STDOUT
        )
        self._count = 0
        self._wait_until_up()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def _arguments(self):
        if self.app == "voila":
            return ["voila", "--Voila.ip=127.0.0.1", f"--token={self.token}"]
        common = ["--ip=127.0.0.1", "--allow-root", f"--IdentityProvider.token={self.token}"]
        if self.app == "notebook":
            return ["notebook", *common, "--JupyterNotebookApp.expose_app_in_browser=True"]
        quiet = ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
        quiet.append("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
        return ["jupyterlab", *common, "--expose-app-in-browser", *quiet]

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}{'&' if '?' in path else '?'}token={self.token}"

    def _wait_until_up(self):
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self._process.poll() is None:
            if is_listening(self.port):
                return
            time.sleep(0.2)
        self.stop()
        raise RuntimeError(Path(self._log.name).read_text(encoding="utf-8"))

    def open(self, page, cells, run=True):
        """Open a new notebook of these code cells, or a copy of the notebook at this path."""
        self._count += 1
        name = f"n{self._count}.ipynb"
        if isinstance(cells, Path):
            shutil.copy(cells, self.folder / name)
        else:
            write_notebook(self.folder / name, cells)
        if self.app == "voila":
            page.goto(self.url(f"voila/render/{name}"))
            return
        lab = f"lab/workspaces/w{self._count}/tree/{name}"
        page.goto(self.url(lab if self.app == "lab" else f"notebooks/{name}"))
        wait_for_kernel(page)
        if run:
            run_command(page, "notebook:run-all-cells")

    @contextmanager
    def own_kernels(self):
        """Stops the kernels that were started meanwhile."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def sessions():
            with opener.open(self.url("api/sessions")) as response:
                return {session["path"]: session["id"] for session in json.load(response)}

        earlier = sessions()
        yield self
        for path, identity in sessions().items():
            if path not in earlier:
                address = self.url(f"api/sessions/{identity}")
                opener.open(urllib.request.Request(address, method="DELETE")).close()

    def stop(self):
        self._process.terminate()
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._log.close()


def run_afresh(page, cells):
    """Run these in place of the open notebook's cells. The kernel keeps only its imports."""
    script = """async ([clean, cells]) => {
        const { content, sessionContext } = jupyterapp.shell.currentWidget;
        const notebook = content.model.sharedModel;
        notebook.deleteCellRange(0, notebook.cells.length);
        const reply = await sessionContext.session.kernel.requestExecute({ code: clean }).done;
        notebook.insertCells(0, cells.map((source) => ({ cell_type: "code", source })));
        await new Promise(requestAnimationFrame);
        notebook.deleteCellRange(cells.length, notebook.cells.length); // Lab refills an empty one
        return reply.content.status;
    }"""
    clean = "import ipywidgets\nipywidgets.Widget.close_all()\n%reset -f"
    assert page.evaluate(script, [clean, cells]) == "ok"
    page.wait_for_function("() => !document.querySelector('.svmw-panel')")
    run_command(page, "notebook:run-all-cells")


def wait_for_kernel(page):
    page.wait_for_function(KERNEL_IS_READY, timeout=120_000)
    page.evaluate("async () => { await jupyterapp.restored; }")


def run_command(page, command, **arguments):
    page.evaluate(
        "async ([c, a]) => { await jupyterapp.commands.execute(c, a); }", [command, arguments]
    )


def in_kernel(page, expression):
    """The JSON value of a Python expression in the notebook's kernel."""
    script = """async (code) => {
        const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
        const request = { code: "", silent: true, user_expressions: { value: code } };
        return (await kernel.requestExecute(request).done).content.user_expressions.value;
    }"""
    reply = page.evaluate(script, f"__import__('json').dumps({expression}).encode().hex()")
    assert reply["status"] == "ok", reply
    return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))


def _write_settings(folder, subshells):
    settings = {
        "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
        "@jupyterlab/apputils-extension/notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        # Notebook boxes a very tall output inside a ResizeObserver, which is reported as a loop.
        "@jupyter-notebook/notebook-extension/scroll-output": {"autoScrollOutputs": False},
    }
    if subshells is not None:
        mode = "perCommTarget" if subshells else "disabled"
        settings["@jupyterlab/apputils-extension/kernels-settings"] = {"commsOverSubshells": mode}
    for name, values in settings.items():
        path = folder / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")

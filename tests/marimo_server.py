"""A real marimo server on loopback, with a notebook of given cells."""

import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from textwrap import indent

from jupyter_host import free_port, is_listening

_SETTINGS = """
[display]
theme = "system"
[runtime]
auto_instantiate = true
[save]
autosave = "off"
[completion]
activate_on_typing = false
copilot = false
[language_servers.pylsp]
enabled = false
"""


def write_marimo_notebook(path, cells, width="medium"):
    """marimo works out for itself what each cell takes and defines."""
    bodies = "".join(
        f"\n\n@app.cell\ndef _():\n{indent(cell, '    ')}\n    return\n" for cell in cells
    )
    head = f"import marimo\n\napp = marimo.App(width={width!r})\n"
    path.write_text(f'{head}{bodies}\n\nif __name__ == "__main__":\n    app.run()\n', "utf-8")
    return path


def marimo_environment(home):
    """So that nothing of the user's own set-up is read or written, and marimo calls no one."""
    Path(home, ".marimo.toml").write_text(_SETTINGS, encoding="utf-8")
    folders = {f"XDG_{kind}_HOME": str(Path(home, kind)) for kind in ("CONFIG", "STATE")}
    return os.environ | folders | {"HOME": str(home), "MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}


@contextmanager
def marimo_serving(home, command, cells, width="medium"):
    """Gives the notebook's address. `command` is "edit" or "run"."""
    port, token, log = free_port(), secrets.token_hex(16), Path(home, "server.log")
    notebook = write_marimo_notebook(Path(home, "lesson.py"), cells, width)
    options = ["--headless", "--no-sandbox", f"--port={port}", f"--token-password={token}"]
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "marimo", command, notebook, *options],
            cwd=home,
            env=marimo_environment(home),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + 90
        while not is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(log.read_text(encoding="utf-8"))
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/?access_token={token}"
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()

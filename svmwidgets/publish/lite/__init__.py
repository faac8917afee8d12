"""A folder of notebooks as a JupyterLite site: Jupyter and its Python, all in the browser."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..folders import LITE_CONFIGURATION
from ..runtime import DEFAULT_RUNTIME
from . import on_demand
from .contents import copy_contents
from .wheels import write_wheels

# By their names in Pyodide's lock file. The first load as a kernel starts.
AT_START = ("micropip", "ipython", "jedi", "typing-extensions", "numpy", "contourpy")
LITE_PACKAGES = (*AT_START, *on_demand.PACKAGES.values())

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_SETTINGS = {
    # Notebook would put a tall panel into a small box that scrolls.
    "@jupyter-notebook/notebook-extension:scroll-output": {"autoScrollOutputs": False},
}


def check_lite() -> None:
    """Raise a ValueError unless all that `build_lite` needs is installed."""
    for module in ("jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server"):
        if find_spec(module) is None:
            raise _lacking(module)
    for name in _EXTENSIONS:
        _extension(name)


def lite_address(notebook: str) -> str:
    """The address, within the site, that opens the notebook at this path within its folder.

    It opens alone. JupyterLab would reopen all earlier lessons too, and start Python for each.
    """
    return f"notebooks/index.html?path={quote(notebook)}"


def build_lite(notebooks: Path, out: Path, runtime: str | None = None) -> None:
    """`runtime` is the address of a Pyodide folder, absolute or relative to `out`."""
    check_lite()
    notebooks, out = notebooks.expanduser(), out.expanduser().resolve()
    if notebooks.resolve().is_relative_to(out):
        raise ValueError("JupyterLite needs a folder of its own, apart from the notebooks.")
    if out.is_file():
        raise ValueError(f"{str(out)!r} is a file. Name a folder.")
    with tempfile.TemporaryDirectory() as scratch:
        project, built = Path(scratch, "project"), Path(scratch, "built")
        copy_contents(notebooks, project / "files", out)
        wheels = write_wheels(project / "wheels")
        _write_json(
            project / LITE_CONFIGURATION, _configuration(runtime or DEFAULT_RUNTIME, wheels)
        )
        _write_json(project / "overrides.json", _SETTINGS)
        _run_jupyterlite(project, built)
        shutil.move(project / "wheels", built)
        _replace(out, built)


def _lacking(name: str) -> ValueError:
    return ValueError(f'JupyterLite needs {name}. In a checkout: pip install ".[lite]"')


def _extension(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    for folder in map(Path, jupyter_path("labextensions", name)):
        if (folder / "package.json").is_file():
            return folder
    raise _lacking(f"the JupyterLab extension {name}")


def _configuration(runtime: str, wheels: list[str]) -> dict[str, Any]:
    # JupyterLite takes an address as relative to the site only if it starts with "./".
    prefix = "" if re.match(r"\w+://|/", runtime) else "./"
    # Pyodide looks for these from its worker, which is in extensions/<_KERNEL>/static.
    carried = [f"../../../../wheels/{name}" for name in wheels]
    kernel = {
        "pyodideUrl": f"{prefix}{runtime.rstrip('/')}/pyodide.mjs",
        "loadPyodideOptions": {"packages": [*AT_START, *carried]},
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appUrl": "./tree",
            "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        },
    }


def _run_jupyterlite(project: Path, built: Path) -> None:
    options = {
        "output_dir": str(built),
        "no_sourcemaps": True,
        "ignore_contents": ["^$"],  # by default it drops a data folder called lib, and many more
        "ignore_sys_prefix": True,  # other extensions may need a server
        "federated_extensions": [str(_extension(name)) for name in _EXTENSIONS],
    }
    _write_json(project / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True, errors="replace")
    if done.returncode:
        reason = (done.stderr.strip() or done.stdout)[-2000:]
        raise ValueError(f"JupyterLite was not built, and nothing was changed. It said:\n{reason}")


def _replace(out: Path, built: Path) -> None:
    """A notebook that was withdrawn must go. What else is there, such as a runtime, stays."""
    taken = [out / new.name for new in sorted(built.iterdir()) if (out / new.name).exists()]
    if taken and not (out / LITE_CONFIGURATION).exists():
        raise ValueError(
            f"{str(out)!r} has its own {taken[0].name}. Name a new folder for JupyterLite."
        )
    for folder in filter(Path.is_dir, taken):
        shutil.rmtree(folder)
    shutil.copytree(built, out, dirs_exist_ok=True)


def _write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value), encoding="utf-8")

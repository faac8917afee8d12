"""In JupyterLite's kernel, fetching a package of Pyodide's as it is imported.

The kernel does so only for the imports that a cell spells out. Ours are deep in `panel.figure()`
or behind the Upload button, where nothing can be awaited. A worker may block, so this does.
"""

import io
import site
import zipfile
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from urllib.parse import urljoin

# Only what this package imports. Others try for packages that they can well do without.
PACKAGES = {
    "dateutil": "python-dateutil",
    "matplotlib": "matplotlib",
    "PIL": "pillow",
    "python_calamine": "python-calamine",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
}


class Fetcher:
    """The last of the finders, so it hears only of what is not installed."""

    def __init__(self) -> None:
        self._pyodide = import_module("pyodide_js")

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in PACKAGES:
            return None
        try:
            self._install(PACKAGES[name])
        except OSError as error:
            message = f"This needs {PACKAGES[name]}, which did not load: {error}."
            raise ModuleNotFoundError(message, name=name) from None
        invalidate_caches()
        return PathFinder.find_spec(name)

    def _install(self, package: str) -> None:
        entry = getattr(self._pyodide.lockfile.packages, package.replace("_", "-"), None)
        if entry is None:
            raise OSError(f"this site's copy of Pyodide has no {package}")
        if hasattr(self._pyodide.loadedPackages, entry.name):
            return
        for needed in entry.depends:
            self._install(needed)
        wheel = _fetch(urljoin(self._pyodide.lockfileBaseUrl, entry.file_name))
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            archive.extractall(site.getsitepackages()[0])
        setattr(self._pyodide.loadedPackages, entry.name, "default channel")


def _fetch(address: str) -> bytes:
    request = import_module("js").XMLHttpRequest.new()
    request.open("GET", address, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except import_module("pyodide.ffi").JsException:
        raise OSError(f"{address} gave no answer") from None
    if request.status != 200:
        raise OSError(f"{address} gave the answer {request.status}")
    return bytes(request.response.to_bytes())

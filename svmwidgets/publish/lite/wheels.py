"""Wheels of this package and of what Pyodide lacks, made of the files that are installed here.

So building asks no index for anything, and the site runs the very code that its author has.
"""

import re
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from .. import maths_font

_CARRIED = ("anywidget", "chardet", "comm", "ipywidgets", "latex2mathml", "psygnal")
# chardet and psygnal come compiled for this computer, and work as well from their source.
_OF_THIS_COMPUTER = re.compile(r"^\.\./|\.(so|pyd|pyc)$|\.dist-info/(RECORD|direct_url\.json)$")
_WHEEL = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_ON_START = f"c.InteractiveShellApp.extensions.append('{__package__}.kernel')\n"


def write_wheels(folder: Path) -> list[str]:
    """Returns their file names."""
    folder.mkdir(parents=True)
    contents = {name: _installed(name) for name in _CARRIED} | {"svmwidgets": _own()}
    return [_write(folder, name, files) for name, files in contents.items()]


def _installed(name: str) -> dict[str, bytes]:
    files = metadata.files(name)
    if not files:
        raise ValueError(f"{name} has no list of its files. Install it again with pip.")
    kept = (file for file in files if not _OF_THIS_COMPUTER.search(file.as_posix()))
    return {file.as_posix(): file.read_binary() for file in kept}


def _own() -> dict[str, bytes]:
    """An editable installation lists none of its code, so that is read from the package."""
    root = Path(__file__).parents[2]
    files = {name: data for name, data in _installed("svmwidgets").items() if ".dist-info/" in name}
    sources = (*root.rglob("*.py"), *filter(Path.is_file, (root / "static").rglob("*")))
    files |= {path.relative_to(root.parent).as_posix(): path.read_bytes() for path in sources}
    return files | {
        f"svmwidgets/publish/{maths_font.CARRIED.name}": maths_font.font(),
        f"{_stem('svmwidgets')}.data/data/etc/ipython/ipython_config.py": _ON_START.encode(),
    }


def _stem(name: str) -> str:
    return f"{name}-{metadata.version(name)}"


def _write(folder: Path, name: str, files: Mapping[str, bytes]) -> str:
    about = f"{_stem(name)}.dist-info"
    files = {**files, f"{about}/WHEEL": _WHEEL}
    files[f"{about}/RECORD"] = "".join(f"{n},,\n" for n in (*files, f"{about}/RECORD")).encode()
    wheel = folder / f"{_stem(name)}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED)
    return wheel.name

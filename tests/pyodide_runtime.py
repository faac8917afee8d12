"""Make a copy of Pyodide for the tests of live pages, after `npm ci`:

    python tests/pyodide_runtime.py

npm's package has the interpreter and no wheels, so those come from PyPI. With `--numpy` it only
prints the requirement that gives CPython the NumPy of Pyodide's release.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
RELEASE = ROOT / "node_modules" / "pyodide"
RUNTIME = ROOT / "build" / "pyodide"
PURE = ("python-dateutil", "six", "packaging")
COMPILED = ("numpy", "contourpy", "python-calamine")  # PyPI has only later versions for Pyodide


def released_lock():
    return json.loads((RELEASE / "pyodide-lock.json").read_text(encoding="utf-8"))


def as_released(name):
    return f"{name}=={released_lock()['packages'][name]['version']}"


def write_part_of_scipy(folder):
    """PyPI has no SciPy for Pyodide. Its reader of WAV files is plain Python, unlike MATLAB's."""
    scipy = distribution("scipy")
    stem = f"scipy-{scipy.version}"
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("scipy/__init__.py", "")
        wheel.writestr("scipy/io/__init__.py", "")
        wheel.write(scipy.locate_file("scipy/io/wavfile.py"), "scipy/io/wavfile.py")
        wheel.writestr(f"{stem}.dist-info/METADATA", f"Name: scipy\nVersion: {scipy.version}\n")


def assemble(folder):
    shutil.copytree(RELEASE, folder)
    lock = released_lock()
    target = [f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32"]
    target += [f"--python-version={lock['info']['python']}", "--only-binary=:all:", "--pre"]
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--dest={folder}"]
    subprocess.run([*download, *target, *COMPILED, *map(as_released, PURE)], check=True)
    write_part_of_scipy(folder)
    for wheel in folder.glob("*.whl"):
        name, version = wheel.name.split("-")[:2]
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        entry = lock["packages"][name.replace("_", "-")]
        entry |= {"file_name": wheel.name, "version": version, "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


if __name__ == "__main__":
    if sys.argv[1:] == ["--numpy"]:
        print(as_released("numpy"))
    else:
        RUNTIME.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=RUNTIME.parent) as scratch:
            assemble(draft := Path(scratch, "pyodide"))
            shutil.rmtree(RUNTIME, ignore_errors=True)
            draft.rename(RUNTIME)

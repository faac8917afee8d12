"""Assemble a Pyodide runtime for the tests of JupyterLite, after `pyodide_runtime.py`:

    python tests/lite_runtime.py

It adds IPython and its kin from PyPI, in the versions that Pyodide's release has. PyPI has no
scikit-learn, matplotlib, Pillow or whole SciPy for the browser, so it lacks those.
"""

import hashlib
import json
import shutil
import subprocess
import sys

from pyodide_runtime import ROOT, RUNTIME

from svmwidgets.publish.lite import AT_START

LITE_RUNTIME = ROOT / "build" / "pyodide-lite"


def _with_dependencies(names, packages):
    names = {name.replace("_", "-") for name in names}
    return names.union(*(_with_dependencies(packages[n]["depends"], packages) for n in names))


def assemble():
    shutil.rmtree(LITE_RUNTIME, ignore_errors=True)
    shutil.copytree(RUNTIME, LITE_RUNTIME)
    lock_file = LITE_RUNTIME / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text(encoding="utf-8"))
    packages, info = lock["packages"], lock["info"]
    lacking = [
        f"{name}=={packages[name]['version']}"
        if "-none-any" in packages[name]["file_name"]
        else name
        for name in sorted(_with_dependencies(AT_START, packages))
        if not (LITE_RUNTIME / packages[name]["file_name"]).exists()
    ]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
    command += [f"--platform=pyemscripten_{info['abi_version']}_wasm32", "--only-binary=:all:"]
    command += [f"--python-version={info['python']}", f"--dest={LITE_RUNTIME}"]
    subprocess.run([*command, *lacking], check=True)
    for wheel in LITE_RUNTIME.glob("*.whl"):
        name, version = wheel.name.lower().split("-")[:2]
        packages[name.replace("_", "-")].update(
            file_name=wheel.name,
            version=version,
            sha256=hashlib.sha256(wheel.read_bytes()).hexdigest(),
        )
    lock_file.write_text(json.dumps(lock), encoding="utf-8")


if __name__ == "__main__":
    assemble()

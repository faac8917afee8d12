"""Assemble a Pyodide runtime for the tests of live pages, after `npm ci`:

    python tests/pyodide_runtime.py

npm's package has the interpreter and no wheels, so NumPy and contourpy come from PyPI.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
RUNTIME = ROOT / "build" / "pyodide"


def assemble():
    shutil.rmtree(RUNTIME, ignore_errors=True)
    shutil.copytree(ROOT / "node_modules" / "pyodide", RUNTIME)
    lock = json.loads((RUNTIME / "pyodide-lock.json").read_text(encoding="utf-8"))
    target = [f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32"]
    target += [f"--python-version={lock['info']['python']}", "--only-binary=:all:", "--pre"]
    download = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--quiet",
        "--no-deps",
        f"--dest={RUNTIME}",
    ]
    subprocess.run([*download, *target, "numpy", "contourpy"], check=True)
    for wheel in RUNTIME.glob("*.whl"):
        name, version = wheel.name.split("-")[:2]
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        lock["packages"][name] |= {"file_name": wheel.name, "version": version, "sha256": digest}
    (RUNTIME / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


if __name__ == "__main__":
    assemble()

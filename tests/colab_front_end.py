"""Assemble what the tests run in place of Colab's front end, and Colab's versions for the kernel:

    python tests/colab_front_end.py

Colab's widget manager is on GitHub alone. npm has the packages that it draws controls with, and
`colab_front_end/` puts a small manager of ours around those.
"""

import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).with_suffix("")
FRONT_END = Path(__file__).parents[1] / "build" / "colab"
_IN_THE_KERNEL = ("ipywidgets==7.7.1", "ipython_genutils", "anywidget==0.9.21")


def _run(*command):
    subprocess.run(command, cwd=FRONT_END, check=True)


def assemble():
    shutil.rmtree(FRONT_END, ignore_errors=True)
    shutil.copytree(SOURCE, FRONT_END)
    install = ["pip", "install", "--quiet", "--no-deps", "--target=packages"]
    _run(sys.executable, "-m", *install, *_IN_THE_KERNEL)
    _run("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts")
    fonts = [f"--loader:.{kind}=file" for kind in ("eot", "svg", "ttf", "woff", "woff2")]
    bundle = ["manager.js", "manager.css", "--bundle", "--format=esm", "--log-level=error", *fonts]
    _run(FRONT_END / "node_modules/.bin/esbuild", *bundle, "--outdir=public")


if __name__ == "__main__":
    assemble()

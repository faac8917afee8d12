"""A folder of notebooks as a static course.

sources ─▶ running ─▶ bodies ─▶ pages, each of an article, its equations and its panels
"""

import importlib.util
import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ..folders import SITE_RECORD, check_folder, copy_course
from .bodies import write_bodies
from .panels import from_root
from .running import run_notebooks
from .sources import for_readers, for_sphinx

_NEEDS = ("myst_nb", "bs4", "linkify_it", "ipykernel", "nbclient", "joblib")
_SPHINXS_OWN = ("_static", "_sources", "objects.inv", ".buildinfo")


def build_site(
    source: Path,
    out: Path,
    title: str,
    live: bool,
    runtime: str | None,
    jobs: int | None = None,
    lite: bool = False,
) -> None:
    """`jobs` notebooks run at once: by default, one for each core that this process may use."""
    for module in _NEEDS:
        if importlib.util.find_spec(module) is None:
            raise ValueError(
                f'Building a site needs {module}. In a checkout: pip install ".[site]"'
            )
    from joblib import cpu_count  # which knows of a container's quota

    from .. import lite as jupyterlite
    from .pages import LITE, NOTEBOOKS, Course, write_pages

    if lite:
        jupyterlite.check_lite()
    if (out := out.resolve()) == source.resolve():
        raise ValueError("The site needs a folder of its own, apart from the notebooks.")
    check_folder(out)
    environment = os.environ | {"SVMWIDGETS_DISPLAY": "live" if live else "recorded"}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    if runtime:
        environment["SVMWIDGETS_RUNTIME"] = runtime
    with TemporaryDirectory() as scratch:
        pages, offered, built = (Path(scratch, name) for name in ("pages", "offered", "built"))
        lessons = [path.relative_to(pages).as_posix() for path in copy_course(source, pages, out)]
        shutil.copytree(pages, offered)
        (offered / "index.md").unlink(missing_ok=True)
        with_labs = for_readers(offered)
        run_notebooks(pages, environment, jobs or cpu_count())
        print("Writing the pages", flush=True)
        for_sphinx(pages, title)
        write_bodies(pages, built, Path(scratch, "sphinx"), environment)

        def in_lite(notebook: str) -> str:
            return f"{LITE}/{jupyterlite.lite_address(notebook)}"

        write_pages(built, Course(title, lessons, with_labs, in_lite if lite else None))
        for name in with_labs:
            (built / NOTEBOOKS / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(offered / name, built / NOTEBOOKS / name)
        if lite:
            jupyterlite.build_lite(offered, built / LITE, runtime and from_root(runtime, "../"))
        _publish(built, out)


def _publish(built: Path, out: Path) -> None:
    """What an earlier build wrote and this one did not, such as a withdrawn lesson, is removed.

    Whatever else is in the folder stays.
    """
    (built / ".nojekyll").touch()  # or GitHub Pages would hide Sphinx's _images
    own = (path.relative_to(built) for path in sorted(built.rglob("*")) if path.is_file())
    names = [path.as_posix() for path in own if path.parts[0] not in _SPHINXS_OWN]
    record = out / SITE_RECORD
    earlier = json.loads(record.read_text(encoding="utf-8")) if record.exists() else []
    for name in names:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, out / name)
    for name in {*earlier} - {*names}:
        if (out / name).resolve().is_relative_to(out):
            (out / name).unlink(missing_ok=True)
    record.write_text(json.dumps(names), encoding="utf-8")

"""The `svmwidgets` command, which `python -m svmwidgets` also runs."""

import argparse
import ast
import importlib.util
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .notation import counted
from .notation.symbols import Notation
from .publish.lessons import bundled_notebooks, copy_notebooks

TOUR = "00-tour.ipynb"
_FILE_SETTINGS = ("data", "test")


def _copy_lessons(folder: Path, notation: Notation | None = None, front: bool = False) -> Path:
    folder = folder.expanduser().resolve()
    before = {*folder.glob("*.ipynb")}
    kept = copy_notebooks(folder, notation, front)
    print(f"The lessons are in {folder}", flush=True)
    if kept:
        copies = counted(len(kept), "copy of yours is", "copies of yours are")
        print(f"{copies} unchanged; delete one to get it afresh.", flush=True)
        if added := sorted(path.name for path in {*folder.glob("*.ipynb")} - before):
            print(f"Added, since the folder lacked them: {', '.join(added)}", flush=True)
    return folder


def _lessons(options: argparse.Namespace) -> int:
    steps = [word.split("=", 1) if "=" in word else word for word in options.notation]
    _copy_lessons(options.folder, Notation().changed(steps), front=True)
    return 0


def _lab(options: argparse.Namespace) -> int:
    if importlib.util.find_spec("jupyterlab") is None:
        raise ValueError('JupyterLab is not installed. In a checkout: pip install ".[lab]"')
    folder = _copy_lessons(options.folder)
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{TOUR}"]
    command += [f"--ServerApp.root_dir={folder}", *options.for_jupyter]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container, which has no other user
        command.append("--allow-root")
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that signals reach the server itself
    return subprocess.call(command)


def _export(options: argparse.Namespace) -> int:
    from .publish import page
    from .publish.files import FIGURE_FORMATS, check_writable, contents, write_atomically
    from .session.registry import MODULES, study_type
    from .session.session import Session

    file_format = options.out.suffix.removeprefix(".").lower()
    if file_format not in ("html", *FIGURE_FORMATS):
        raise ValueError(f"{options.out.name!r} must end in .html, .png, .svg or .pdf.")
    if file_format != "html" and (options.vary or options.live or options.runtime or options.title):
        raise ValueError("--vary, --live, --runtime and --title are only for .html.")
    check_writable(options.out)
    settings, source = (
        {name: _file_or(name, value) for name, value in options.set},
        Path(options.panel),
    )
    if source.suffix.lower() == ".json" or source.is_file():
        session = Session.opened(source.read_text(encoding="utf-8-sig", errors="replace"))
        if settings:
            session.update(**settings)
    else:
        names = {
            spelling: name
            for name, module in MODULES.items()
            for spelling in (name.lower(), module)
        }
        wanted = names.get(options.panel.lower().replace("-", "_"), options.panel)
        session = Session.start(study_type(wanted), settings)
    if file_format == "html":
        fragment = page.fragment(session, options.vary, options.live, options.runtime)
        content = page.document(options.title or session.study.title, fragment).encode(
            errors="replace"
        )
    else:
        content = contents(session, file_format)
    print(f"Wrote {write_atomically(options.out, content)}")
    if session.error:
        print(f"It shows an error: {session.error}", file=sys.stderr)
    return 0


def _site(options: argparse.Namespace) -> int:
    from .publish.site import build_site
    from .publish.site.panels import is_inside_site

    if options.runtime and not (options.live or options.lite):
        raise ValueError("--runtime needs --live or --lite.")
    if options.jobs is not None and options.jobs < 1:
        raise ValueError("--jobs must be at least 1.")
    source, out = (options.source or bundled_notebooks()).expanduser(), options.out.expanduser()
    build_site(
        source, out, options.title, options.live, options.runtime, options.jobs, options.lite
    )
    print(f"The course is in {out.resolve()}. Its front page is index.html.")
    if options.runtime and is_inside_site(options.runtime):
        folder = out / options.runtime
        if not (folder / "pyodide.mjs").exists():
            command = shlex.join(["svmwidgets", "runtime", str(folder), *["--lite"] * options.lite])
            print(f"Its Python is not there yet. Add it with: {command}")
    return 0


def _lite(options: argparse.Namespace) -> int:
    from .publish.folders import check_folder
    from .publish.lite import build_lite

    check_folder(out := options.out.expanduser())
    build_lite(options.source or bundled_notebooks(), out, options.runtime)
    print(f"JupyterLite is in {out.resolve()}. It needs a web server, if only a static one.")
    return 0


def _runtime(options: argparse.Namespace) -> int:
    from .publish.folders import check_folder
    from .publish.lite import LITE_PACKAGES
    from .publish.runtime import assemble_runtime

    check_folder(out := options.out.expanduser())
    assemble_runtime(out, options.release, LITE_PACKAGES if options.lite else ())
    print(f"The runtime is in {out.resolve()}")
    return 0


def _file_or(name: str, value: Any) -> Any:
    """No built-in set has a dot or a slash in its name."""
    if name in _FILE_SETTINGS and isinstance(value, str) and {*value} & {*"./\\"}:
        if not (path := Path(value).expanduser()).is_file():
            raise FileNotFoundError(
                f"There is no file {value!r} for {name}=. Looked for {path.resolve()}."
            )
        return path
    return value


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {text!r}")
    if name in _FILE_SETTINGS and Path(value).is_file():
        return name, Path(value)
    try:
        return name, float(value) if value == "inf" else ast.literal_eval(value)
    except (ValueError, SyntaxError):
        return name, {"true": True, "false": False}.get(value, value)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("svmwidgets", description="Kernels and SVMs, to be moved.")
    parser.add_argument("--version", action="version", version=version("svmwidgets"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    lab = commands.add_parser(
        "lab",
        help="copy the lessons into a folder and open the tour in JupyterLab",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab.",
        allow_abbrev=False,
    )
    where = "where the lessons go; those that are there already stay as they are"
    lab.add_argument(
        "folder", metavar="DIR", nargs="?", type=Path, default="svmwidgets-lessons", help=where
    )
    lab.set_defaults(run=_lab)

    lessons = commands.add_parser("lessons", help="copy the lessons into a folder, to adapt them")
    lessons.add_argument("folder", metavar="DIR", type=Path, help=where)
    symbols = "textbook, or pairs such as lambda=a, for their text, tasks and panels"
    lessons.add_argument("--notation", metavar="SYMBOLS", nargs="+", default=[], help=symbols)
    lessons.set_defaults(run=_lessons)

    export = commands.add_parser("export", help="turn a panel or a saved state into a file")
    export.add_argument(
        "panel", metavar="PANEL", help="a name such as classifier, or a .json state"
    )
    export.add_argument("out", metavar="OUT", type=Path, help="an .html, .png, .svg or .pdf file")
    setting = "a keyword of the panel; data and test may be files"
    export.add_argument(
        "--set", metavar="NAME=VALUE", type=_setting, action="append", default=[], help=setting
    )
    export.add_argument("--vary", metavar="NAME", nargs="+", help="the controls to record")
    export.add_argument("--title", help="the page's heading")
    export.set_defaults(run=_export)

    site = commands.add_parser("site", help="build notebooks into a static course")
    lite = commands.add_parser("lite", help="build notebooks into JupyterLite, with no server")
    for command in (site, lite):
        command.add_argument("out", metavar="OUT", type=Path, help="the folder to build it in")
        own = "your notebooks, for the lessons"
        command.add_argument("--source", metavar="DIR", type=Path, help=own)
    site.add_argument("--title", default="Kernels and support vector machines", help="its heading")
    jobs = "how many notebooks run at once (one for each core); 1 runs them in order"
    site.add_argument("--jobs", metavar="N", type=int, help=jobs)
    site.add_argument("--lite", action="store_true", help="also build JupyterLite, and link it")
    site.set_defaults(run=_site)
    lite.set_defaults(run=_lite)

    runtime = commands.add_parser("runtime", help="assemble a copy of Pyodide, to host yourself")
    runtime.add_argument("out", metavar="OUT", type=Path, help="the folder to put it in")
    release = "the address or path of Pyodide's release, as a folder or an archive"
    runtime.add_argument("--from", dest="release", metavar="SOURCE", help=release)
    runtime.add_argument("--lite", action="store_true", help="also all that JupyterLite needs")
    runtime.set_defaults(run=_runtime)

    for command in (export, site):
        command.add_argument("--live", action="store_true", help="also run Python in the browser")
    for command in (export, site, lite):
        command.add_argument("--runtime", metavar="URL", help="your own copy of Pyodide")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    own = len(words)
    if words[:1] == ["lab"]:  # from the first option on, all is JupyterLab's, values included
        own = next(
            (i for i, word in enumerate(words) if word.startswith("--") and word != "--help"), own
        )
    options = _parser().parse_args(words[:own])
    options.for_jupyter = words[own:]
    try:
        return int(options.run(options))
    except (ValueError, TypeError, OSError) as error:
        print(f"svmwidgets: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("svmwidgets: interrupted.", file=sys.stderr)
        return 130

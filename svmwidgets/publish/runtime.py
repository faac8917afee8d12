"""The folder from which a live page loads Python, assembled from a release of Pyodide."""

import hashlib
import json
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from http.client import HTTPException
from lzma import LZMAError
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

from ..notation import listed
from . import assets

PYODIDE_VERSION = "314.0.8"
DEFAULT_RUNTIME = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
AT_START = ("numpy", "contourpy")
READERS = ("python-dateutil", "python-calamine", "scipy")  # each loads when a file needs it
LOCK = "pyodide-lock.json"
# No hash of these is published, so each is known by something that it must contain.
_INTERPRETER = {
    "pyodide.mjs": f'"{PYODIDE_VERSION}"'.encode(),
    "pyodide.asm.mjs": f'"{PYODIDE_VERSION}"'.encode(),
    "pyodide.asm.wasm": b"\0asm",
    "python_stdlib.zip": b"PK\5\6",
}
_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))$")
_FILE_NAME = r"\w[\w.+!-]*"
_MEMBER = re.compile(rf"(\./)?({_FILE_NAME}/)?{_FILE_NAME}")
_PATIENCE = 60  # seconds in which a server sends nothing
_WHOLE_RELEASE = (
    f"Use the whole release, pyodide-{PYODIDE_VERSION}.tar.bz2: pyodide-core and npm's package "
    "have no libraries."
)

_Read = Callable[[str], bytes]


def worker_script() -> str:
    return assets.script("hosts/page/worker.js")


def worker_name() -> str:
    """Named by its content, so that one folder serves the pages of several versions."""
    return f"svmwidgets-worker-{_digest(worker_script().encode())[:10]}.js"


def assemble_runtime(out: Path, source: str | None = None, packages: Iterable[str] = ()) -> None:
    """Put into `out` all that live pages load, and `packages` with what those depend on.

    `source` is a folder or an archive, by its path or address; by default, Pyodide's own release.
    Nothing in `out` changes until every file has been checked, and its other files stay.
    """
    out = Path(out).expanduser().resolve()
    nearest = next(folder for folder in (out, *out.parents) if folder.exists())
    if not nearest.is_dir():
        raise ValueError(f"{str(nearest)!r} is a file. Give a folder for the runtime.")
    source = str(source or DEFAULT_RUNTIME)
    try:
        with TemporaryDirectory(".part", ".", nearest) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            read = _opened(source, Path(scratch))
            _gather(read, source, [*AT_START, *READERS, *packages], draft, out)
            out.mkdir(parents=True, exist_ok=True)
            for file in sorted(draft.iterdir(), key=lambda file: file.name == LOCK):
                file.replace(out / file.name)
    except OSError as error:
        raise ValueError(f"The runtime could not be written to {str(out)!r}: {error}") from None


def _gather(read: _Read, source: str, wanted: list[str], draft: Path, out: Path) -> None:
    lock = _lock(read(LOCK), source)
    entries = lock["packages"]
    needed = _closure(wanted, entries)
    for name, mark in _INTERPRETER.items():
        if mark not in (content := read(name)):
            raise ValueError(
                f"{name} in {source} is damaged, or is not from Pyodide {PYODIDE_VERSION}, "
                "which live pages need."
            )
        (draft / name).write_bytes(content)
    present = {name for name, entry in entries.items() if _holds(out, entry)}
    for name in sorted(needed - present):
        file_name = entries[name]["file_name"]
        (draft / file_name).write_bytes(read(file_name))
        if not _holds(draft, entries[name]):
            raise ValueError(
                f"{file_name} in {source} does not have the hash that {LOCK} gives it, so it is "
                "damaged or from another release. Get a fresh copy."
            )
    lock["packages"] = {name: entries[name] for name in sorted(needed | present)}
    (draft / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    (draft / worker_name()).write_bytes(worker_script().encode())


def _lock(content: bytes, source: str) -> dict[str, Any]:
    try:
        lock: dict[str, Any] = json.loads(content)
        is_sound = all(
            entry.keys() >= {"depends", "sha256"} and re.fullmatch(_FILE_NAME, entry["file_name"])
            for entry in lock["packages"].values()
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        is_sound = False
    if not is_sound:
        raise ValueError(f"{LOCK} in {source} is not the lock file of a release of Pyodide.")
    return lock


def _closure(wanted: list[str], entries: dict[str, Any]) -> set[str]:
    found: set[str] = set()
    while names := {re.sub(r"[-_.]+", "-", name).lower() for name in wanted} - found:
        if unknown := [repr(name) for name in sorted(names - entries.keys())]:
            raise ValueError(f"This copy of Pyodide has no package {listed(unknown)}.")
        found |= names
        wanted = [needed for name in names for needed in entries[name]["depends"]]
    return found


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _holds(folder: Path, entry: dict[str, Any]) -> bool:
    file, digest = Path(folder, entry["file_name"]), str(entry["sha256"])
    return file.is_file() and _digest(file.read_bytes()) == digest


def _opened(source: str, scratch: Path) -> _Read:
    """Gives a file of the source by its name."""
    if re.match(r"https?://", source):
        if not (suffix := _ARCHIVE.search(urlsplit(source).path)):
            return lambda name: _download(f"{source.rstrip('/')}/{quote(name)}")
        (path := scratch / f"release{suffix[0]}").write_bytes(_download(source))
    elif not (path := Path(source).expanduser()).exists():
        raise ValueError(f"There is no folder or archive {source!r}.")
    if path.is_file():
        path = _unpacked(path, scratch / "unpacked", source)
    lock = next((found for at in (LOCK, f"*/{LOCK}") for found in sorted(path.glob(at))), None)
    if lock is None:
        raise ValueError(f"{source} has no {LOCK}, so it is not a copy of Pyodide.")

    def read(name: str) -> bytes:
        if not (file := lock.with_name(name)).is_file():
            raise ValueError(f"{source} lacks {name}. {_WHOLE_RELEASE}")
        return file.read_bytes()

    return read


def _download(address: str) -> bytes:
    try:
        with urlopen(address, timeout=_PATIENCE) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        raise ValueError(
            f"{address} could not be downloaded ({error}). Check the address and the connection, "
            "or use a local copy of Pyodide."
        ) from None


def _unpacked(archive: Path, folder: Path, source: str) -> Path:
    try:
        if archive.suffix == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                zipped.extractall(folder)
        else:
            with tarfile.open(archive) as tarred:
                for member in tarred:  # `extractall` has no safe filter before Python 3.11.4
                    content = member.isfile() and tarred.extractfile(member)
                    if content and _MEMBER.fullmatch(member.name):
                        (file := folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                        file.write_bytes(content.read())
    except (OSError, EOFError, zlib.error, LZMAError, tarfile.TarError, zipfile.BadZipFile):
        raise ValueError(
            f"{source} could not be unpacked. It is damaged, or is not a tar or zip archive."
        ) from None
    return folder

"""The Python that a live page carries, as zip archives."""

import io
import re
import zipfile
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

_NOT_IN_BROWSER = re.compile(
    r"widgets/|labs/|notebooks/|(cli|sklearn|__main__)\.py|publish/(page|record\w+|assets)\.py"
    r"|publish/(site/|lite)|publish/(animation|pictures|sweep|maths_font|runtime|carried|lessons|folders)\.py"
    r"|render/(figure|still|fonts|lettering)"
)


@cache
def package() -> bytes:
    """Our Python and latex2mathml: the same for every panel, so that they share one runtime."""
    root = Path(__file__).parent.parent
    own = [
        (f"svmwidgets/{name}", path.read_bytes())
        for path in sorted(root.rglob("*.py"))
        if not _NOT_IN_BROWSER.match(name := path.relative_to(root).as_posix())
    ]
    typesetter = [
        (path.as_posix(), path.read_binary())
        for path in sorted(metadata.files("latex2mathml") or ())
        if path.suffix in (".py", ".txt") or path.name == "METADATA"  # it looks up its version
    ]
    return _zipped(own + typesetter)


@cache
def detector() -> bytes:
    """chardet, which Pyodide lacks. It is compiled for this computer, and runs from source too."""
    import chardet

    root = Path(chardet.__file__).parent
    files = sorted(path for path in root.rglob("*") if path.suffix in (".py", ".bin"))
    return _zipped((path.relative_to(root.parent).as_posix(), path.read_bytes()) for path in files)


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Not compressed, since the whole payload is."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()

"""The Python that a live page carries, as zip archives."""

import io
import re
import zipfile
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ..reading.unpacking import DETECTED

_NOT_IN_BROWSER = re.compile(
    r"widgets/|labs/|notebooks/|(cli|sklearn|__main__)\.py|publish/(page|record\w+|assets)\.py"
    r"|publish/(site/|lite)|publish/(animation|pictures|sweep|maths_font|runtime|carried)\.py"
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
    """chardet, which Pyodide lacks, with the models of only the encodings that we let it detect.

    It consults no others for an encoding, and they would add 0.8 MB to a page.
    """
    import chardet

    root = Path(chardet.__file__).parent
    files = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for pattern in ("*.py", "*.bin")
        for path in root.rglob(pattern)
        if path.stem not in ("__main__", "cli", "evaluation")
    }
    files |= _models_in_use(files["models/models.bin"])
    return _zipped((f"chardet/{name}", files[name]) for name in sorted(files))


def _models_in_use(all_models: bytes) -> dict[str, bytes]:
    from chardet.models._format import parse_models_bin, write_model_artifacts
    from chardet.registry import lookup_encoding

    # UTF-8 is known by its structure. Its models only name a text's language.
    encodings = set(map(lookup_encoding, DETECTED)) - {"utf-8"}
    models = {
        name: {
            divmod(at, 256): table[at] for at in np.frombuffer(table, "u1").nonzero()[0].tolist()
        }
        for name, table in parse_models_bin(all_models)[0].items()
        if lookup_encoding(name.partition("/")[2]) in encodings
    }
    with TemporaryDirectory() as folder:
        names = write_model_artifacts(models, Path(folder, "models.bin"))
        # The rarity of each pair of bytes must stay as it was counted over all the models.
        kept = names.keys() - {"idf.bin"}
        return {f"models/{name}": Path(folder, name).read_bytes() for name in kept}


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Not compressed, since the whole payload is."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()

"""From a file's bytes to its content: compression and text encodings."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from .options import MAX_BYTES, too_large

_COMPRESSIONS = {rb"\x1f\x8b": "gzip", rb"BZh\d1AY": "bz2", rb"\xfd7zXZ": "lzma"}
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_WINDOWS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5", "cp1252"]
_FOREIGN = re.compile(
    r"[\x01-\x08]|\0\0|\A%PDF|\A\s*((?i:<[!?]|<html|<table|<svg)|\{\s*\"|\[\s*[\[{])"
)


@contextmanager
def damage_reported(kind: str) -> Iterator[None]:
    """Parsing libraries fail on a damaged file in many ways, some outside Exception."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, ImportError):
        raise
    except BaseException as error:
        raise ValueError(
            f"This {kind} could not be read ({error}). It may be damaged, cut short or protected "
            "by a password; save it again."
        ) from None


def unpacked(content: bytes) -> bytes:
    """The one file inside a gzip, bzip2, xz or zip archive; anything else as it is."""
    for magic, module in _COMPRESSIONS.items():
        if re.match(magic, content):
            with damage_reported("archive"):
                content = import_module(module).open(io.BytesIO(content)).read(MAX_BYTES + 1)
            if len(content) > MAX_BYTES:
                raise too_large("The unpacked file")
    if not content.startswith(b"PK\3\4"):
        return content
    archive = checked_zip(content)
    names = [name for name in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", name)]
    if {"[Content_Types].xml", "content.xml"} & set(names):
        return content
    if len(names) != 1:
        raise ValueError(f"The archive holds {len(names)} files. Unpack it and choose one.")
    with damage_reported("archive"), archive.open(names[0]) as file:
        return file.read(MAX_BYTES)


def checked_zip(content: bytes) -> zipfile.ZipFile:
    with damage_reported("archive or spreadsheet"):
        archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise too_large("The unpacked file")
    return archive


def decoded(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text with plain line ends, and a note if its encoding had to be guessed."""
    notes = []
    try:
        text = content.decode(encoding or _unicode_encoding(content))
    except LookupError:
        raise ValueError(f"There is no encoding {encoding!r}. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeError as error:
        if encoding or _unicode_encoding(content) != "utf-8":
            raise ValueError(
                f"The text is not in the expected encoding ({error}). Check encoding=."
            ) from None
        guess = _legacy_encoding(content)
        text = content.decode(guess, errors="replace")
        notes.append(f"The text is not UTF-8, and was read as {guess}; encoding= overrides that.")
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text.strip():
        raise ValueError("The file is empty.")
    if _FOREIGN.search(text[:4096]):
        raise ValueError(
            "This is not a table in a known format. Save it as CSV, xlsx, xls, ods, LIBSVM, ARFF, "
            "MATLAB (-v7) or WAV."
        )
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"Line {line} has a NUL character, so the file is damaged or is not text.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), notes


def lines_of(text: str) -> Iterator[str]:
    """One at a time: StringIO would first copy the text at four bytes a character."""
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _unicode_encoding(content: bytes) -> str:
    for encoding, marks in _MARKS.items():
        if content.startswith(marks):
            return encoding
    start = content[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _legacy_encoding(content: bytes) -> str:
    """Lone accents are Western European; detectors mistake those on short files."""
    sample = re.sub(rb"[^\x00-\x40]{200,}", b" ", content[:200_000])
    words = re.findall(rb"[^\x00-\x40]*[\x80-\xff]{3}[^\x00-\x40]*", sample)
    if not words:
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(b" ".join(words), cp_isolation=_WINDOWS).best()
    return best.encoding if best else "cp1252"

"""From a file's bytes to its content: compression and text encodings."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module

from .options import MAX_BYTES, ReadingOptions, check_bytes
from .questions import AmbiguityError, Question

_COMPRESSIONS = {rb"\x1f\x8b": "gzip", rb"BZh\d1AY": "bz2", rb"\xfd7zXZ": "lzma"}
# Only these are detected. With any other one-byte alphabet among them, a Western file with few
# accents is at times taken for it: "café" becomes "cafй".
DETECTED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
DETECTED += ["cp932", "euc-jp", "gb18030", "big5", "cp949"]
_SCRIPTS = {"UTF-8": "utf-8", "UTF-16": "utf-16", "Western European": "cp1252"}
_SCRIPTS |= {"Central European": "cp1250", "Baltic": "cp1257", "Turkish": "cp1254"}
_SCRIPTS |= {"Cyrillic": "cp1251", "Greek": "cp1253", "Hebrew": "cp1255", "Arabic": "cp1256"}
_SCRIPTS |= {"Thai": "cp874", "Japanese": "cp932", "Korean": "cp949"}
_SCRIPTS |= {"Chinese, simplified": "gb18030", "Chinese, traditional": "cp950"}
_ENCODING = Question("encoding", "Encoding", _SCRIPTS)
_UNKNOWN_FORMAT = (
    "This is not a table in a known format. Save it as CSV, xlsx, xls, ods, LIBSVM, ARFF, "
    "MATLAB (-v7) or WAV."
)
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
            check_bytes(len(content))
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
    check_bytes(sum(member.file_size for member in archive.infolist()))
    return archive


def decoded(content: bytes, options: ReadingOptions) -> tuple[str, list[str]]:
    """The text with plain line ends, and a note that names its encoding unless that is UTF-8."""
    from chardet import detect

    body, notes = content.rstrip(b"\0\x1a"), []  # old programs end a file with these
    if content[len(body) :] in (b"\0\0", b"\0\0\0"):  # no padding, but the end of a UTF-32 letter
        body = content
    detected = partial(detect, include_encodings=DETECTED, compat_names=False)
    # It looks at the whole file, since the first accent may come late.
    if not (encoding := options.encoding or detected(body, max_bytes=MAX_BYTES)["encoding"]):
        raise ValueError(_UNKNOWN_FORMAT)
    try:
        text = content.decode(encoding)
    except LookupError:
        raise ValueError(f"There is no encoding {encoding!r}. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeError:
        raise AmbiguityError(f"The text cannot be read as {encoding}.", _ENCODING) from None
    if encoding not in ("ascii", "utf-8", "utf-8-sig"):
        notes.append(f"The text was read as {encoding}.")
        script = next((name for name, code in _SCRIPTS.items() if code == encoding), encoding)
        options.offer(_ENCODING._replace(answers=_SCRIPTS | {script: encoding}, assumed=script))
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text or text.isspace():
        raise ValueError("The file is empty.")
    if _FOREIGN.search(text[:4096]):
        raise ValueError(_UNKNOWN_FORMAT)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"Line {line} has a NUL character, so the file is damaged or is not text.")
    for ending in ("\r\n", "\r\n", "\r\n", "\r"):  # each faulty conversion has added a return
        if "\r" in text:  # one character is found many times faster than two
            text = text.replace(ending, "\n")
    return text, notes


def lines_of(text: str) -> Iterator[str]:
    """One at a time: StringIO would first copy the text at four bytes a character."""
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))

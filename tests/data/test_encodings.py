"""Text is read in the encoding that it was saved in, or in the one that is named."""

import io

import pytest
from languages import OTHERS, WESTERN, files

import svmwidgets as sw

UNDETECTED = ("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874")
UNDETECTED += ("koi8-r",)


def read(content, **options):
    return sw.read_data(io.BytesIO(content), **options)


def words(data):
    return data.feature_names, data.target_name, data.y.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_western_european_files_are_all_right(seed):
    for name, text, encoding in files(WESTERN, seed):
        assert words(read(text.encode(encoding))) == words(sw.read_data(io.StringIO(text))), name


def test_other_languages_are_detected_or_can_be_named():
    for name, text, encoding in files(OTHERS):
        data = read(text.encode(encoding), encoding=encoding if encoding in UNDETECTED else None)
        assert words(data) == words(sw.read_data(io.StringIO(text))), name


def test_any_single_character_of_cp1252():
    for character in bytes(range(128, 256)).decode("cp1252", "ignore").replace("\xa0", ""):
        for name in (f"caf{character}", f"{character}tat", f"m ({character})"):
            assert read(f"a,{name}\r\n1.5,x\r\n2.5,y\r\n".encode("cp1252")).target_name == name


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    text = "a,kind\n" + f"1.5,{'tea' * 30}\n" * 5000 + "2.5,café\n"
    assert read(text.encode(encoding)).y[-1] == "café"


@pytest.mark.parametrize(
    ("encoding", "is_named"),
    [("utf-8", False), ("utf-8-sig", False), ("utf-16", True), ("cp1252", True)],
)
def test_a_note_names_any_encoding_but_utf8(encoding, is_named):
    notes = read("a,kind\n1.5,café\n2.5,tea\n".encode(encoding)).notes
    assert (f"The text was read as {encoding}." in notes) == is_named


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("last", ["tea", "茶", "tea\r\n"])
def test_wide_unicode_may_end_in_zeros_of_its_own(encoding, last):
    text = f"\ufeffa,kind\n1.5,café\n2.5,{last}"
    assert read(text.encode(encoding)).y.tolist() == ["café", last.strip()]


@pytest.mark.parametrize("name", ["BMI", "ID3", "MZ", "RIFF", "GIF8", "OTTO", "+/v8"])
@pytest.mark.parametrize("end", [b"", b"\x1a", b"\0\0\0\0"])
def test_text_is_not_taken_for_a_binary_format(name, end):
    assert len(read(f"{name},kind\n1.5,x\n2.5,y\n".encode() + end)) == 2

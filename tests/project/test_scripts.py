"""The browser's modules, as `publish/assets.py` joins them."""

import re
from collections import Counter

import pytest

from svmwidgets.publish import assets

ENTRIES = ["notebook/drawing.js", "notebook/file-bar.js", "page/page.js", "page/worker.js"]


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_joined_script_imports_nothing_and_declares_each_name_once(entry):
    """On a page, the second of two functions with one name would silently replace the first."""
    script = assets.script(f"hosts/{entry}")
    assert re.findall(r"^(?:import|export (?!default)).*", script, re.MULTILINE) == []
    names = re.findall(r"^(?:(?:async )?function|class|const|let) (\w+)", script, re.MULTILINE)
    assert [name for name, count in Counter(names).items() if count > 1] == []

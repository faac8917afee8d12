"""What IPython is given to show."""

import subprocess
import sys

import pytest

CLOSED = """from IPython.core.interactiveshell import InteractiveShell
import svmwidgets as sw
shell, panel = InteractiveShell.instance(), sw.CostPanel()
panel.close()
shell.display_formatter.format(panel)"""


@pytest.mark.slow
def test_showing_a_closed_panel_gives_no_traceback():
    assert subprocess.check_output([sys.executable, "-c", CLOSED], text=True) == ""

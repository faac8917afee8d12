"""The IPython extension that JupyterLite's kernel loads as it starts."""

import sys
from typing import Any

from .on_demand import Fetcher


def load_ipython_extension(shell: Any) -> None:
    sys.meta_path.append(Fetcher())
    # As in ipykernel. It names the running cell, whose tasks then keep their progress.
    type(shell).parent_header = property(lambda shell: shell.kernel.get_parent())

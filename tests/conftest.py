import gc
import os

# Test workers share the cores, and BLAS threads on top of them only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("SCIPY_ARRAY_API", "1")  # or scikit-learn skips one of its estimator checks

from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("browser", "lessons"):
            item.add_marker("slow")
        if not item.get_closest_marker("slow"):
            item.add_marker("quick")
    # Idle workers take tests from the end. These go first, so that one builds all their hosts.
    items.sort(key=lambda item: item.path.name != "test_seeing.py")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the modules and tests again


def pytest_runtest_logfinish():
    """ipywidgets keeps every panel that is not closed, and later collections would walk them."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data files, which belong to their creators and are kept outside."""
    folder = os.environ.get("SVMWIDGETS_TEST_DATA")
    if not folder:
        pytest.skip("SVMWIDGETS_TEST_DATA does not name a folder of the public data files")
    return Path(folder)

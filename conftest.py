import gc
import os

# Small matrices gain nothing from BLAS threads, and parallel workers fight over them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["MLNOTES_QUIET"] = "1"

import matplotlib
import pytest
from hypothesis import settings

from mlnotes._words import set_language

pytest_plugins = ["stored_figures"]

matplotlib.use("Agg")
settings.register_profile(
    "seeded", derandomize=True, max_examples=25, deadline=None, database=None
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The long tests start first, so that no worker is left with one at the end."""
    slow = ("tests/live/", "tests/site/", "tests/teaching/", "chapters/")
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in slow])


def pytest_collection_finish():
    """What has been imported stays, so the garbage collector need not read it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")

import os
from pathlib import Path

import pytest
from hypothesis import settings

from knn_gui.messages import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    set_language("en")
    yield
    set_language("en")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public data sets that KNN_GUI_REFERENCE_DATA names."""
    folder = os.environ.get("KNN_GUI_REFERENCE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("KNN_GUI_REFERENCE_DATA names no folder")
    return Path(folder).resolve()

"""What the tests and the examples in docstrings both need."""

import os

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def own_preferences_in_examples(request):
    """The example of `show` opens a window, which must not touch the user's own state."""
    if request.node.name.startswith("knn_gui.gui."):
        folder = request.getfixturevalue("tmp_path")
        request.getfixturevalue("monkeypatch").setattr(
            "knn_gui.gui.storage.preferences.folder", lambda: folder
        )

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

import knn_gui
from knn_gui.files.sources import open_source
from knn_gui.gui.app import open_window
from knn_gui.gui.storage import preferences
from tests.gui.user import User


@pytest.fixture(autouse=True)
def own_preferences(tmp_path, monkeypatch):
    monkeypatch.setattr(preferences, "folder", lambda: tmp_path / "state")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start(qtbot):
    """Opens a window on a source or a Scene, and gives the user who sits before it."""
    users = []

    def open_on(source="sample:three-classes"):
        is_scene = isinstance(source, knn_gui.Scene)
        window = knn_gui.show(source, block=False) if is_scene else open_window(open_source(source))
        users.append(User(qtbot, window))
        return users[-1]

    yield open_on
    for user in users:
        user.leave()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def user(start):
    """At the window of the four points, with the query (1.1, 0.3) and k = 3."""
    return start("sample:four-points")

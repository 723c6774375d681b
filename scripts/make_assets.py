"""Makes every picture in assets/: those of docs/gallery.md, and screenshots of the real window."""

import contextlib
import os
import re
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

ROOT = Path(__file__).resolve().parents[1]
ASSETS = ROOT / "assets"
MOST_BYTES = 3_000_000
WINDOW_SIZE = (1280, 780)


def make_gallery() -> None:
    from knn_gui.cli import main

    page = (ROOT / "docs" / "gallery.md").read_text("utf-8")
    for line in re.findall(r"^\$ knn-gui (.+)$", page, re.MULTILINE):
        print(line)
        if main([*shlex.split(line), "--lang", "en"]):
            sys.exit(f"knn-gui {line} failed.")


def take_screenshots() -> None:
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.5"}
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QWidget

    import knn_gui
    from knn_gui.gui.dialogs.export import ExportDialog
    from knn_gui.gui.storage import preferences
    from knn_gui.messages import set_language

    def shoot(widget: QWidget, is_ready: Callable[[], bool], name: str) -> None:
        # Painting is what asks for the regions and the curve, and one result may lead to another.
        calm = 0
        while calm < 5:
            QTest.qWait(50)
            widget.grab()
            calm = calm + 1 if is_ready() else 0
        print(name)
        if not widget.grab().save(name):
            sys.exit(f"{name} could not be written.")

    # The pictures neither depend on the user's own layout nor change it.
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(preferences, "folder", lambda: Path(folder)),
    ):
        for language, name in (("zh", "window-zh.png"), ("en", "window.png")):
            set_language(language)
            window = knn_gui.show(block=False)
            window.resize(*WINDOW_SIZE)
            shoot(window, lambda scheduler=window.state.scheduler: scheduler.is_idle, name)
            if language == "en":
                dialog = ExportDialog(window, window.state, None)
                dialog.show()
                dialog.resize(1100, 580)
                shoot(dialog, lambda dialog=dialog: dialog.is_settled, "export-dialog.png")
                dialog.reject()
            window.close()


if __name__ == "__main__":
    ASSETS.mkdir(exist_ok=True)
    with contextlib.chdir(ASSETS):
        make_gallery()
        take_screenshots()
    total = sum(file.stat().st_size for file in ASSETS.iterdir())
    print(f"{total / 1e6:.2f} MB in all")
    sys.exit(f"That is over {MOST_BYTES / 1e6:g} MB." if total > MOST_BYTES else 0)

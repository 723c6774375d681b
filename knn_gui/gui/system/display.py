"""Finding out that there is no display, which Qt would answer by aborting the process."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QLibraryInfo

from knn_gui.gui.system.libraries import missing_library
from knn_gui.messages import KnnError, _


def check_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform in ("win32", "darwin") or platform.partition(";")[0] not in (
        "",
        "xcb",
        "wayland",
    ):
        return
    if not ((platform != "xcb" and _has_wayland()) or (platform != "wayland" and _has_x11())):
        raise KnnError(
            _("There is no display to open a window on."),
            _("Start it from a desktop, or use the classify, evaluate and render commands."),
        )


def _has_wayland() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY")
    return bool(name) and Path(os.environ.get("XDG_RUNTIME_DIR", ""), name or "").exists()


def _has_x11() -> bool:
    if not os.environ.get("DISPLAY"):
        return False
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
        # A wheel's own X11 plug-in names whichever library it lacks.
        folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        for plugin in folder.glob("platforms/libqxcb.so"):
            ctypes.CDLL(str(plugin))
    except OSError as error:
        raise missing_library(error) from None
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # The connection stays open: some X servers restart when their last client leaves.
    return not xcb.xcb_connection_has_error(connection)

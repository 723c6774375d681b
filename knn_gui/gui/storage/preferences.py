"""What is remembered from one start to the next. Losing it loses no work."""

from pathlib import Path

import platformdirs
from PySide6.QtCore import QByteArray, QSettings

from knn_gui.messages import LANGUAGES

_MOST_RECENT_FILES = 8


def folder() -> Path:
    """Where preferences, the log and unsaved work are kept."""
    return platformdirs.user_state_path("knn-gui", appauthor=False)


def geometry() -> QByteArray:
    stored = _settings().value("geometry")
    return stored if isinstance(stored, QByteArray) else QByteArray()


def side_width() -> int | None:
    stored = str(_settings().value("side_width"))
    return int(stored) if stored.isdecimal() and len(stored) < 5 else None


def remember_layout(geometry: QByteArray, side_width: int) -> None:
    settings = _settings()
    settings.setValue("geometry", geometry)
    settings.setValue("side_width", side_width)


def language() -> str | None:
    """The language chosen from the menu; None follows the system."""
    stored = str(_settings().value("language"))
    return stored if stored in LANGUAGES else None


def remember_language(code: str | None) -> None:
    _settings().setValue("language", code or "")


def recent_files() -> list[Path]:
    """The latest first."""
    return paths_in(_settings(), "recent_files")


def paths_in(settings: QSettings, key: str) -> list[Path]:
    stored = settings.value(key, [], list)
    return [Path(str(name)) for name in stored] if isinstance(stored, list) else []


def remember_file(path: Path) -> None:
    latest = dict.fromkeys([path.absolute(), *recent_files()])
    _settings().setValue("recent_files", list(map(str, latest))[:_MOST_RECENT_FILES])


def last_folder() -> Path:
    """Where a file dialog starts."""
    return next((path.parent for path in recent_files() if path.parent.is_dir()), Path())


def _settings() -> QSettings:
    return QSettings(str(folder() / "preferences.ini"), QSettings.Format.IniFormat)

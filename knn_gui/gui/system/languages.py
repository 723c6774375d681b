"""Keeps Qt's own texts, such as OK and Cancel, in the program's language."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from knn_gui.messages import language

_QT_CATALOGUES = {"zh": "qtbase_zh_CN"}


def translate_qt() -> None:
    for code, name in _QT_CATALOGUES.items():
        QCoreApplication.removeTranslator(_translator(name))
        if code == language():
            QCoreApplication.installTranslator(_translator(name))


@cache
def _translator(name: str) -> QTranslator:
    translator = QTranslator()
    translator.load(name, QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator

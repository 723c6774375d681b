"""The look of the widgets, in the same colours as the picture."""

from PySide6.QtGui import QColor, QFont, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from knn_gui.figures.fonts import known_chinese_family
from knn_gui.figures.theme import DARK, LIGHT, Theme, mixed

_LEAST_POINT_SIZE = 9.75


def system_theme() -> Theme:
    """Dark if the system's windows are."""
    window = QApplication.palette().color(QPalette.ColorRole.Window)
    return DARK if window.lightness() < 128 else LIGHT


def surround(theme: Theme) -> str:
    """The colour of the bars and panels round the picture."""
    return mixed(theme.paper, theme.muted, 0.07)


def faint(theme: Theme) -> str:
    """The colour of tracks, empty bars and dividing lines."""
    return mixed(theme.paper, theme.muted, 0.2)


def base_font(scale: float = 1.0) -> QFont:
    font = QApplication.font()
    # Left to itself, Qt may draw Chinese in the shapes of a Japanese font.
    font.setFamilies([QFontInfo(font).family(), *filter(None, [known_chinese_family()])])
    font.setPointSizeF(max(font.pointSizeF(), _LEAST_POINT_SIZE) * scale)
    return font


def set_ink(widget: QWidget, colour: str) -> None:
    palette = widget.palette()
    if palette.color(QPalette.ColorRole.WindowText) != QColor(colour):
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        widget.setPalette(palette)


def palette_for(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(
        QColor(mixed(theme.paper, theme.muted, 0.2 if theme.is_dark else 0)),
        QColor(surround(theme)),
    )
    colours = {
        theme.ink: (role.WindowText, role.Text, role.ButtonText, role.HighlightedText),
        theme.paper: (role.Base,),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Accent, role.Link),
        mixed(theme.paper, theme.accent, 0.24): (role.Highlight,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(
            QPalette.ColorGroup.Disabled, each, QColor(mixed(theme.paper, theme.muted, 0.6))
        )
    return palette


def style_sheet(theme: Theme) -> str:
    line, chosen = faint(theme), mixed(theme.paper, theme.accent, 0.16)
    hovered = mixed(theme.paper, theme.muted, 0.17)
    return f"""
        QToolBar {{ border: none; spacing: 2px; padding: 0; background: transparent; }}
        QToolBar::separator {{ background: {line}; width: 1px; margin: 6px 5px; }}
        QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px 5px; }}
        QToolButton#qt_toolbar_ext_button {{ padding: 0; border-radius: 3px; }}
        QToolButton:hover {{ background: {hovered}; }}
        QToolButton:checked, QToolButton:pressed {{
            background: {chosen}; border-color: {mixed(theme.paper, theme.accent, 0.5)};
        }}
        QToolButton:focus {{ border-color: {theme.accent}; }}
        QToolButton[link="true"] {{ color: {theme.accent}; font-weight: bold; padding: 1px 3px; }}
        QToolButton[link="true"]:disabled {{ color: {theme.rule}; }}
        QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
        QMenuBar {{ background: transparent; }}
        QMenuBar::item {{ padding: 4px 9px; border-radius: 4px; }}
        QMenuBar::item:selected {{ background: {hovered}; }}
        QAbstractItemView, QMenu {{
            background: {theme.paper}; color: {theme.ink};
            selection-background-color: {chosen}; selection-color: {theme.ink};
        }}
        QListWidget::item {{ padding: 2px; }}
        QMenu {{ border: 1px solid {theme.rule}; padding: 4px; }}
        QMenu::item {{ padding: 4px 22px 4px 8px; border-radius: 4px; }}
        QMenu::item:selected {{ background: {chosen}; }}
        QMenu::item:disabled {{ color: {mixed(theme.paper, theme.muted, 0.6)}; }}
        QMenu::icon, QMenu::indicator {{ left: 4px; }}
        QMenu::separator {{ height: 1px; background: {line}; margin: 4px 6px; }}
        QTabWidget::pane {{ border: none; border-top: 1px solid {line}; top: -1px; }}
        QTabBar::tab {{
            color: {theme.muted}; padding: 5px 9px; border-bottom: 2px solid transparent;
        }}
        QTabBar::tab:hover {{ color: {theme.ink}; }}
        QTabBar::tab:selected {{ color: {theme.ink}; border-color: {theme.accent}; }}
        QTabBar::tab:selected:focus {{ background: {chosen}; }}
        QHeaderView {{ background: {theme.paper}; }}
        QHeaderView::section {{
            background: {theme.paper}; color: {theme.muted}; padding: 3px 4px;
            border: none; border-bottom: 1px solid {line};
        }}
        QScrollBar {{ background: {theme.paper}; border: none; }}
        QScrollBar:vertical {{ width: 11px; }}
        QScrollBar:horizontal {{ height: 11px; }}
        QScrollBar::handle {{ background: {theme.rule}; border-radius: 3px; margin: 2px; }}
        QScrollBar::handle:vertical {{ min-height: 24px; }}
        QScrollBar::handle:horizontal {{ min-width: 24px; }}
        QScrollBar::handle:hover {{ background: {theme.muted}; }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
        QSplitter::handle {{ background: {line}; }}
        QStatusBar {{ color: {theme.muted}; border-top: 1px solid {line}; }}
        QStatusBar::item {{ border: none; }}
        QProgressBar {{ border: none; border-radius: 3px; background: {line}; max-height: 6px; }}
        QProgressBar::chunk {{ border-radius: 3px; background: {theme.accent}; }}
        #header {{ border-bottom: 1px solid {line}; }}
        #images_band {{ background: {theme.paper}; border-bottom: 1px solid {line}; }}
        #banner {{ background: {mixed(theme.paper, theme.accent, 0.09)}; }}
    """

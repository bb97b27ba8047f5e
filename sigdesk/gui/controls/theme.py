"""Light and dark colours, the style sheet made from them, and icons that follow."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

import qtawesome
from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication

from sigdesk.package_data import data_path

THEMES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selected: str
    questioned: str
    reference: str
    same: str
    different: str
    copy: str
    warning: str


_LIGHT = Colours(
    window="#f1f3f6",
    panel="#ffffff",
    line="#d3d8e0",
    text="#1b2330",
    muted="#5d6878",
    accent="#1f5fa8",
    on_accent="#ffffff",
    selected="#dce8f7",
    questioned="#c4470e",
    reference="#1f6fb8",
    same="#17704a",
    different="#b3261e",
    copy="#7a3ba8",
    warning="#8a5a00",
)
_DARK = Colours(
    window="#171b22",
    panel="#212732",
    line="#39424f",
    text="#e4e8ee",
    muted="#9ba6b5",
    accent="#6aa9ee",
    on_accent="#0d1520",
    selected="#2a3f5a",
    questioned="#ff9659",
    reference="#6ab0f3",
    same="#5ccb98",
    different="#ff8a80",
    copy="#cd9df2",
    warning="#e9bb5c",
)

_ICON_SIZE = QSize(72, 72)
_icon_names: dict[int, tuple[str, str]] = {}
"""What each icon was asked for as, by its cache key, so that a change of theme can replace it."""


def colours() -> Colours:
    """Those in force. Widgets that paint themselves re-read them on `QEvent.Type.PaletteChange`."""
    return _DARK if QApplication.palette().window().color() == QColor(_DARK.window) else _LIGHT


def icon(name: str, colour: str = "text") -> QIcon:
    """A Material Design icon in one of the `Colours`."""
    return _drawn(name, colour, colours())


@cache
def _drawn(name: str, colour: str, theme: Colours) -> QIcon:
    """As pictures, since the font's own icons are painted in Python and wait for busy workers."""
    glyph = qtawesome.icon(f"mdi6.{name}", color=getattr(theme, colour), color_disabled=theme.line)
    drawn = QIcon()
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Disabled):
        drawn.addPixmap(glyph.pixmap(_ICON_SIZE, 1.0, mode), mode)
    _icon_names[drawn.cacheKey()] = name, colour
    return drawn


def apply_theme() -> None:
    """The one last chosen in the menu."""
    app, theme = QApplication.instance(), str(QSettings().value("theme", THEMES[0]))
    assert isinstance(app, QApplication)
    hints = app.styleHints()
    hints.setColorScheme(getattr(Qt.ColorScheme, theme.title(), Qt.ColorScheme.Unknown))
    dark = theme == "dark" or (theme == "system" and hints.colorScheme() == Qt.ColorScheme.Dark)
    chosen = _DARK if dark else _LIGHT
    app.setPalette(_palette(chosen))
    for widget in app.allWidgets():
        for holder in (*widget.actions(), widget):
            if isinstance(holder, QAction | QAbstractButton) and holder.icon().cacheKey() in _icon_names:
                holder.setIcon(icon(*_icon_names[holder.icon().cacheKey()]))
    app.setStyleSheet(Template(data_path("window.qss").read_text("utf-8")).substitute(asdict(chosen)))


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.panel), QColor(chosen.window))
    for value, roles in (
        (chosen.panel, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent, role.Link)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(value))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted))
    return palette

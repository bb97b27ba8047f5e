"""Light and dark colours, the style sheet made from them, and icons that follow."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

import qtawesome
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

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

# Icons hold these objects, not their values, so changing them recolours every icon.
_ICON_COLOURS = {name: QColor(value) for name, value in asdict(_LIGHT).items()}


def colours() -> Colours:
    """Those in force. Widgets that paint themselves re-read them on `QEvent.Type.PaletteChange`."""
    return _DARK if QApplication.palette().window().color() == QColor(_DARK.window) else _LIGHT


@cache
def icon(name: str, colour: str = "text") -> QIcon:
    """A Material Design icon in one of the `Colours`."""
    found: QIcon = qtawesome.icon(
        f"mdi6.{name}", options=[{"color": _ICON_COLOURS[colour], "color_disabled": _ICON_COLOURS["line"]}]
    )
    return found


def apply_theme() -> None:
    """The one last chosen in the menu."""
    app, theme = QApplication.instance(), str(QSettings().value("theme", THEMES[0]))
    assert isinstance(app, QApplication)
    hints = app.styleHints()
    hints.setColorScheme(getattr(Qt.ColorScheme, theme.title(), Qt.ColorScheme.Unknown))
    dark = theme == "dark" or (theme == "system" and hints.colorScheme() == Qt.ColorScheme.Dark)
    chosen = _DARK if dark else _LIGHT
    for name, value in asdict(chosen).items():
        _ICON_COLOURS[name].setRgb(QColor(value).rgb())
    app.setPalette(_palette(chosen))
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

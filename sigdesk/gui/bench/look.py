"""Contrast, colour channel and inversion. They change what is shown, never what is scored."""

import cv2
import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QWidget

from sigdesk.arrays import Pixels
from sigdesk.casework.records import Look
from sigdesk.gui.controls.widgets import action, named, row, slider, tool

_CHANNELS = ("Colour", "Red", "Green", "Blue", "Cleaned")


def paper_colour(look: Look) -> QColor:
    return QColor("black" if look.inverted else "white")


def shows_cleaned(look: Look) -> bool:
    """Whether to show the ink that is compared, in place of the scan."""
    return _CHANNELS[look.channel] == "Cleaned"


def adjusted(pixels: Pixels, look: Look) -> Pixels:
    if look.channel and not shows_cleaned(look) and pixels.ndim == 3:
        pixels = cv2.extractChannel(pixels, look.channel - 1)
    # Stretched about the paper's tone, so that faint ink darkens while the paper stays as it is.
    paper = np.median(pixels[::4, ::4])
    tones = np.clip(paper + (np.arange(256) - paper) * 2 ** (look.contrast / 30), 0, 255)
    return cv2.LUT(pixels, np.rint(255 - tones if look.inverted else tones).astype(np.uint8))


class LookBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.channel = named(QComboBox(), "Colour channel")
        self.channel.setToolTip("A colour channel of the scan, or the cleaned ink that is compared")
        self.channel.addItems(_CHANNELS)
        self.channel.currentIndexChanged.connect(self.changed)
        self.contrast = slider("Contrast", -30, 90, 0, self.changed.emit)
        self.contrast.setMaximumWidth(80)
        self.invert = action(self, "Invert", self.changed.emit, "I", "invert-colors", checkable=True)
        plain = action(self, "Reset contrast", lambda: self.contrast.setValue(0), symbol="contrast-box")
        self.setLayout(row(self.channel, tool(plain), self.contrast, tool(self.invert), spacing=4))

    @property
    def look(self) -> Look:
        return Look(self.channel.currentIndex(), self.contrast.value(), self.invert.isChecked())

    def display(self, look: Look) -> None:
        """Nothing is announced."""
        with QSignalBlocker(self):
            self.channel.setCurrentIndex(look.channel)
            self.contrast.setValue(look.contrast)
            self.invert.setChecked(look.inverted)

"""Previous, next and a page number to type."""

from PySide6.QtWidgets import QSpinBox, QWidget

from sigdesk.gui.controls.widgets import action, label, named, row, tool


class Pager(QWidget):
    def __init__(self, count: int, first: int = 1) -> None:
        super().__init__()
        self.number = named(QSpinBox(minimum=1, maximum=count, value=first), "Page")
        self.number.setKeyboardTracking(False)
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        back = action(self, "Previous page", self.number.stepDown, "PgUp", "chevron-left")
        onward = action(self, "Next page", self.number.stepUp, "PgDown", "chevron-right")
        self._count = label(f"of {count}")
        self.setLayout(row(tool(back), label("Page"), self.number, self._count, tool(onward), spacing=4))

    def count(self, count: int, first: int = 1) -> None:
        """For another document. Nothing is announced."""
        self._count.setText(f"of {count}")
        self.number.blockSignals(True)
        self.number.setMaximum(count)
        self.number.setValue(first)
        self.number.blockSignals(False)

"""The conclusions of the SWGDOC scale, each one click away, over a box for the reasons."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QRadioButton, QWidget

from sigdesk.casework.records import SCALE, Conclusion
from sigdesk.gui.controls.fields import TextBox
from sigdesk.gui.controls.widgets import column, named

# For on the left and against on the right, the firmest at the top.
_COLUMNS = (SCALE[:5], (*reversed(SCALE[5:]), Conclusion.NOT_COMPARABLE))


class OpinionInputs(QWidget):
    concluded = Signal()
    """The user has chosen another conclusion."""

    def __init__(self) -> None:
        super().__init__()
        self.choices = {each: QRadioButton(each.capitalize()) for each in Conclusion}
        self.reasons = named(TextBox("Your reasons"), "Reasons")
        self._group = QButtonGroup(self)
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for across, conclusions in enumerate(_COLUMNS):
            for down, conclusion in enumerate(conclusions):
                grid.addWidget(self.choices[conclusion], down, across)
                self._group.addButton(self.choices[conclusion])
        self._group.buttonClicked.connect(self._chosen)
        self.setLayout(column(grid, self.reasons, spacing=4, grow=self.reasons))

    @property
    def conclusion(self) -> Conclusion | None:
        return next((each for each, choice in self.choices.items() if choice.isChecked()), None)

    def display(self, conclusion: Conclusion | None, reasons: str) -> None:
        if conclusion != self.conclusion:
            self._group.setExclusive(False)  # else none could be unchecked
            for each, choice in self.choices.items():
                choice.setChecked(each is conclusion)
            self._group.setExclusive(True)
        self.reasons.display(reasons)

    def _chosen(self, choice: QRadioButton) -> None:
        self.concluded.emit()
        if choice.underMouse():  # by keyboard, the arrows must be able to move on
            self.reasons.setFocus()

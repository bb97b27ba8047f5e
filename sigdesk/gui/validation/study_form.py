"""The choices that make up a study."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from sigdesk.gui.controls.widgets import button, column, form, label, named, row
from sigdesk.gui.dialogs.files import choose_folder
from sigdesk.validation.study import CHOICES, DESCRIPTOR_NAMES, HOT_METHODS, Protocol, Study, Writers

_WRITERS = {
    Writers.UNSEEN: "Those nothing was fitted on",
    Writers.CALIBRATION: "Those used in calibrating",
    Writers.ALL: "All",
}


class Checklist(QListWidget):
    def offer(self, names: Sequence[str], ticked: Sequence[str]) -> None:
        self.clear()
        for name in sorted(names, key=lambda name: name not in ticked):
            item = QListWidgetItem(name, self)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)

    def ticked(self) -> tuple[str, ...]:
        items = map(self.item, range(self.count()))
        return tuple(item.text() for item in items if item.checkState() is Qt.CheckState.Checked)


class StudyForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.corpus = named(QLineEdit(placeholderText="A corpus, or a folder of them"), "Corpus folder")
        self.protocol, self.writers = named(QComboBox(), "Protocol"), QComboBox()
        self.protocol.addItems([choices.title for choices in CHOICES.values()])
        self.protocol.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.writers.addItems(list(_WRITERS.values()))
        self.methods, self.descriptors = named(Checklist(), "Methods"), named(Checklist(), "Descriptors")
        self.methods.setSizeAdjustPolicy(QListWidget.SizeAdjustPolicy.AdjustToContents)
        self.references, self.forgeries = QLineEdit(), QSpinBox(maximum=99)
        self.references.setValidator(
            QRegularExpressionValidator(QRegularExpression(r"([1-9][0-9]?[, ]+)*[1-9]?[0-9]?"))
        )
        self._headings = {
            self.methods: label("Methods", "section"),
            self.descriptors: label("Descriptors", "section"),
        }
        self.setLayout(
            column(
                label("Corpus", "section"),
                row(self.corpus, button("Choose…", self._choose)),
                label("Protocol", "section"),
                self.protocol,
                *(part for checklist, heading in self._headings.items() for part in (heading, checklist)),
                form(
                    {
                        "References": self.references,
                        "Known forgeries": self.forgeries,
                        "Writers": self.writers,
                    }
                ),
            )
        )
        self.protocol.currentIndexChanged.connect(self._offer)
        self.methods.itemChanged.connect(self._allow_forgeries)
        self._offer()

    def folder(self) -> Path | None:
        text = self.corpus.text().strip().strip('"')  # Windows copies a path in quotes
        return Path(text).expanduser() if text else None

    def missing(self) -> str:
        """What must still be chosen, as a sentence, or nothing."""
        if not self.folder():
            return "Choose a corpus folder first."
        empty = [each for each in self._headings if each.count() and not each.ticked()]
        return f"Tick at least one of the {empty[0].accessibleName().lower()}." if empty else ""

    def study(self) -> Study:
        return Study(
            (self.folder() or Path(),),
            self._protocol(),
            self.methods.ticked(),
            self.descriptors.ticked(),
            tuple(map(int, self.references.text().replace(",", " ").split())),
            self.forgeries.value() if self.forgeries.isEnabled() else 0,
            list(_WRITERS)[self.writers.currentIndex()],
        )

    def _protocol(self) -> Protocol:
        return list(CHOICES)[self.protocol.currentIndex()]

    def _choose(self) -> None:
        if folder := choose_folder(self, "Choose a corpus"):
            self.corpus.setText(str(folder))

    def _offer(self) -> None:
        choices = CHOICES[self._protocol()]
        self.methods.offer(choices.methods, choices.usual_methods)
        self.descriptors.offer(
            DESCRIPTOR_NAMES if choices.usual_descriptors else (), choices.usual_descriptors
        )
        for checklist, heading in self._headings.items():
            for widget in (checklist, heading):
                widget.setHidden(not checklist.count())
        self.references.setText(", ".join(map(str, choices.usual_references)))
        self.forgeries.setValue(choices.usual_forgeries)
        self._allow_forgeries()

    def _allow_forgeries(self) -> None:
        self.forgeries.setEnabled(bool(set(self.methods.ticked()) & set(HOT_METHODS)))

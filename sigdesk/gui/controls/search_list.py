"""A list of names narrowed by typed text, quick with ten thousand."""

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QListView


class SearchList(QListView):
    chosen = Signal(int)
    """The id of the entry that the user moved to."""

    def __init__(self, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self._names = QStringListModel(self)
        self._entries: dict[int, str] = {}
        self._shown: list[int] = []
        self._words: list[str] = []
        self._current = 0
        self.setModel(self._names)
        self.setAccessibleName(name)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._announce)

    @property
    def names(self) -> list[str]:
        return self._names.stringList()

    def fill(self, entries: dict[int, str]) -> None:
        if entries != self._entries:
            self._entries = entries
            self._narrow()

    def search(self, text: str) -> None:
        self._words = text.casefold().split()
        self._narrow()

    def mark(self, entry: int) -> None:
        """Highlight an entry, or none for 0, without announcing it."""
        self._current = entry
        if entry in self._shown:
            self.setCurrentIndex(self._names.index(self._shown.index(entry)))
        else:
            self.selectionModel().clear()

    def _narrow(self) -> None:
        shown = list(self._entries)
        for word in self._words:
            shown = [entry for entry in shown if word in self._entries[entry].casefold()]
        self._shown = shown
        self._names.setStringList([self._entries[entry] for entry in shown])
        self.mark(self._current)

    def _announce(self) -> None:
        for index in self.selectedIndexes():
            if self._shown[index.row()] != self._current:
                self._current = self._shown[index.row()]
                self.chosen.emit(self._current)

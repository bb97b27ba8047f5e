"""Says whether everything typed is saved, and asks what to do with text that could not be."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from sigdesk.casework.records import Stale
from sigdesk.gui.controls.widgets import button, column, label, named, row
from sigdesk.gui.dialogs.asking import Dialog, confirm
from sigdesk.gui.session.autosave import Autosave, Edit


class SaveStatus(QWidget):
    def __init__(self, autosave: Autosave) -> None:
        super().__init__()
        self._autosave = autosave
        self._asking: set[Edit] = set()
        self.text = label(role="muted")
        self._failed = button("Not saved…", self._list_unsaved, "alert")
        self._failed.hide()
        self.setLayout(row(self.text, self._failed))
        autosave.changed.connect(self._follow)
        autosave.clashed.connect(self._ask_which)

    def _follow(self) -> None:
        unsaved = self._autosave.unsaved
        failed = any(edit.failure for edit in unsaved)
        self._failed.setVisible(failed)
        held = any(edit.deliberate and edit.waiting for edit in unsaved)
        busy = "Opinion not yet recorded" if held else "Saving…"
        self.text.setText("" if failed else busy if unsaved else "Saved")

    def _list_unsaved(self) -> None:
        edits = self._autosave.unsaved
        confirm(
            self,
            "Not saved",
            "This is not in the registry. It is kept while the window is open, and can be copied from here.",
            "Try again",
            self._autosave.flush,
            lines=[f"{edit.text}\n({edit.failure or 'Saving…'})\n" for edit in edits],
            otherwise=("Discard it", lambda: self._autosave.discard(*edits)),
        )

    def _ask_which(self, edit: Edit, clash: Stale) -> None:
        if edit in self._asking:
            return
        self._asking.add(edit)
        dialog = Dialog(self, "Changed elsewhere", "Save mine over it")
        dialog.confirm.setDefault(False)
        dialog.cancel.setText("Decide later")
        take_stored = button("Keep the stored text", dialog.discard)
        take_stored.clicked.connect(lambda: self._autosave.discard(edit))
        dialog.accepted.connect(lambda: self._autosave.insist(edit))
        dialog.finished.connect(lambda _: self._asking.discard(edit))
        texts = []
        for name, text in (("Stored", clash.stored), ("Yours", clash.yours)):
            box = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), name)
            box.setPlainText(text)
            texts.append(column(label(name, "section"), box, spacing=2))
        why = label("Another window or command changed this while you were editing it.", wrap=True)
        dialog.offer(why, row(*texts), beside=(take_stored, None))
        box.setFocus()  # on no button, so that keys meant for the field decide nothing

"""Lists what a bundle or backup will hold, and takes a passphrase to encrypt it with."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from sigdesk.gui.controls.widgets import form, label, panel
from sigdesk.gui.dialogs.asking import Dialog, listing


class ArchiveDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, contents: Sequence[str], save: Callable[[str | None], bool]
    ) -> None:
        """`save` gets the passphrase, if any, and says whether the examiner went through with it."""
        super().__init__(parent, title, "Save…")
        self._save = save
        self.encrypt = QCheckBox("Encrypt it with a passphrase")
        self.passphrase, self.again = (QLineEdit(echoMode=QLineEdit.EchoMode.Password) for _ in range(2))
        self._advice = label(role="muted", wrap=True)
        self._secret = panel(form({"Passphrase": self.passphrase, "Again": self.again}))
        for changed in (self.encrypt.toggled, self.passphrase.textChanged, self.again.textChanged):
            changed.connect(lambda _: self._check())
        self._check()
        self.offer(
            label("It will hold:"), *listing(contents, "Contents"), self.encrypt, self._secret, self._advice
        )

    def submit(self) -> None:
        if self._save(self.passphrase.text() if self.encrypt.isChecked() else None):
            self.accept()

    def _check(self) -> None:
        wanted, first, second = self.encrypt.isChecked(), self.passphrase.text(), self.again.text()
        self._secret.setEnabled(wanted)
        self.confirm.setEnabled(not wanted or (bool(first) and first == second))
        if not wanted:
            self._advice.setText("Anyone who has the file can read it.")
        elif second and first != second:
            self._advice.setText("The two passphrases differ.")
        else:
            self._advice.setText("The passphrase is never stored. Without it nobody can open the file.")

"""Progress with its Cancel button, and messages that stay until they are read."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QStatusBar

from sigdesk.gui.controls.theme import icon
from sigdesk.gui.controls.widgets import Line, Symbol, action, button, label, named, restyle, row, tool
from sigdesk.gui.dialogs.asking import inform
from sigdesk.gui.frame.saving import SaveStatus
from sigdesk.gui.session.jobs import Job, Lane
from sigdesk.gui.session.session import Session

_SHOWN = 2
_TICK_MS = 100


class Status(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs, self._news = session.jobs, ""
        self.text = Line(role="muted")
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedWidth(180)
        self.cancel = tool(action(self, "Cancel", self._cancel), text=True)
        self.cancel.setIcon(icon("close"))
        self.setFixedHeight(self.cancel.sizeHint().height() + 8)
        self.setContentsMargins(6, 0, 4, 0)
        self.addWidget(self.text, 1)
        self.saving = SaveStatus(session.autosave)
        self.addPermanentWidget(self.saving)
        self.addPermanentWidget(self.bar)
        self.addPermanentWidget(self.cancel)
        self._tick = QTimer(self, interval=_TICK_MS)
        self._tick.timeout.connect(self._update)
        session.jobs.changed.connect(self._wake)
        session.notified.connect(lambda message, tone: self._say(message if tone == "info" else ""))
        session.work_started.connect(lambda: self._say(""))
        self._update()

    def _visible_jobs(self) -> list[Job]:
        return sorted((job for job in self._jobs.running if job.title), key=lambda job: job.lane is Lane.LONG)

    def _say(self, message: str) -> None:
        self._news = message
        self._wake()

    def _wake(self) -> None:
        """While the timer runs it will show the change, at a pace that a long batch cannot flood."""
        if self._tick.isActive() != bool(self._visible_jobs()):
            self._update()
        elif not self._tick.isActive() and self.text.text() != self._news:
            self.text.setText(self._news)

    def _cancel(self) -> None:
        for job in self._visible_jobs()[:1]:
            job.cancel()
            self._say(f"{job.title}: cancelled.")

    def _update(self) -> None:
        jobs = self._visible_jobs()
        self.bar.setVisible(bool(jobs))
        self.cancel.setVisible(bool(jobs))
        if not jobs:
            self._tick.stop()
            self.text.setText(self._news)
            return
        if not self._tick.isActive():
            self._tick.start()
        # A stray Esc must not throw away half an hour of validation.
        self.cancel.defaultAction().setShortcut("" if jobs[0].lane is Lane.LONG else "Esc")
        done, total, what = jobs[0].progress
        step = "cancelling…" if jobs[0].cancelled else f"{what} ({done} of {total})" if total > 1 else what
        waiting = f"{len(jobs) - 1} more in hand" if jobs[1:] else ""
        self.text.setText("  ·  ".join(filter(None, (jobs[0].title, step, waiting))))
        self.bar.setRange(0, total if total > 1 else 0)
        self.bar.setValue(done)


class Notices(QFrame):
    """Refusals and warnings. They gather until dismissed, or until new work begins."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.messages: list[str] = []
        self.setProperty("role", "card")
        self._symbol, self._text = Symbol(20), label(wrap=True)
        self._all = button("", lambda: inform(self, "Messages", "", self.messages))
        dismiss = tool(action(self, "Dismiss", self.dismiss, symbol="close"))
        self.setLayout(row(self._symbol, self._text, self._all, dismiss, margin=6, grow=self._text))
        self.hide()
        session.notified.connect(self._add)
        session.work_started.connect(self.dismiss)

    def dismiss(self) -> None:
        self.messages = []
        restyle(self, "")
        self.hide()

    def _add(self, message: str, tone: str) -> None:
        if tone == "info" or message in self.messages:
            return
        # A refusal comes first, so that warnings never push it out of sight.
        self.messages.insert(0 if tone == "error" else len(self.messages), message)
        colour = "different" if tone == "error" or self.property("tone") == "different" else "warning"
        restyle(self, colour)
        self._symbol.present("alert-circle" if colour == "different" else "alert", colour)
        self._text.setText("\n".join(self.messages[:_SHOWN]))
        self._all.setText(f"Show all {len(self.messages)}")
        self._all.setVisible(len(self.messages) > _SHOWN)
        self.setAccessibleName(self._text.text())
        self.show()

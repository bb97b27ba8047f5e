"""Every command as one action, shared by the menus, buttons and shortcuts, and enabled when it applies."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QAction

from sigdesk.casework.records import Case, Item, Reference
from sigdesk.gui.commands import (
    adding,
    custody,
    enrolling,
    examining,
    exporting,
    originals,
    records,
    reviewing,
)
from sigdesk.gui.controls.widgets import action
from sigdesk.gui.dialogs import files
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.views import View

T = TypeVar("T")


def _case_with_items(state: State) -> Case | None:
    return state.case if state.items else None


def _open_case(state: State) -> Case | None:
    return None if state.locked else state.case


def _closed_case(state: State) -> Case | None:
    return state.case if state.case and state.case.closed else None


def _examiners_case(state: State) -> Case | None:
    return state.case if state.case and state.items and not state.case.for_review else None


def _case_to_settle(state: State) -> Case | None:
    return None if state.locked else _examiners_case(state)


def _editable_item(state: State) -> Item | None:
    return None if state.locked else state.item


def _item_among_others(state: State) -> Item | None:
    return state.item if len(state.items) > 1 else None


def _unhidden_item(state: State) -> Item | None:
    """Ranking the writers would give away any of this item's results that are still hidden."""
    file, item = state.file, state.item
    if not (file and item) or state.hidden or state.wholly_hidden(item):
        return None
    return None if any(file.hidden(item.id, each) for each in state.writers_of(item)) else item


def _outdated(state: State) -> list[tuple[Item, int]]:
    return [] if state.locked else list(state.outdated)


def _all_items(state: State) -> list[Item]:
    return list(state.items) if state.examinable else []


def _aside(state: State) -> Reference | None:
    return state.reference if state.reference and state.reference.set_aside else None


class Actions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._subjects: dict[QAction, Callable[[State], object]] = {}
        always, on = self._always, self._on

        self.new_case = always("New &case…", records.new_case, "Ctrl+N", "plus")
        self.new_writer = always("New &writer…", enrolling.new_writer, "Ctrl+Shift+N", "plus")
        self.add_questioned = always("&Open questioned…", _open_questioned, "Ctrl+O", "folder-open-outline")
        self.paste = always("&Paste questioned", adding.paste, "Ctrl+V")
        self.add_references = always("Add &references…", _open_references, "Ctrl+R", "plus")
        self.add_forgeries = always("Add known &forgeries…", lambda session: _open_references(session, True))
        self.rename_writer = on(lambda s: s.writer, "Re&name writer…", enrolling.rename_writer)
        self.delete_writer = on(lambda s: s.writer, "&Delete writer…", enrolling.delete_writer)
        self.add_items = always("Add &items, with no writer…", _open_items, "Ctrl+Shift+O", "plus")
        self.leave_case = on(
            lambda s: s.case,
            "&Leave case",
            lambda session, _: session.open_case(0, session.focus.writer_id),
            "Ctrl+W",
        )
        self.delete_case = on(lambda s: s.case, "&Delete case…", records.delete_case)

        self.examine = on(
            lambda s: [s.item] if s.item and s.examinable else [], "&Examine", examining.examine_again, "F5"
        )
        self.renew = on(_outdated, "Renew o&utdated findings", examining.examine_pairs, "Shift+F5")
        self.examine_all = on(_all_items, "Examine &all against this writer…", examining.examine_all)
        self.who_else = on(_unhidden_item, "&Who else?", examining.who_else, "Ctrl+L")
        self.reproduce = on(lambda s: s.examination, "Re&produce finding", examining.reproduce_finding)
        self.examine_outstanding = on(
            lambda s: _open_case(s) if s.file and s.file.pairs else None,
            "Examine what is ou&tstanding",
            examining.examine_outstanding,
        )
        self.show_knowns = on(
            lambda s: s.item if s.alone else None, "Show the &knowns", examining.show_knowns, "F6"
        )
        self.reveal = on(lambda s: s.pair if s.hidden else None, "Sho&w result…", examining.reveal)
        self.on_item = [
            *self._on_original(_editable_item, "Ctrl+"),
            on(_item_among_others, "Set beside another ite&m…", examining.set_beside),
            *(self.examine, self.reproduce, self.who_else),
            on(_editable_item, "&Remove item…", records.remove_item),
        ]
        self.set_aside = on(lambda s: s.reference, "Set &aside…", records.set_aside)
        self.reinstate = on(_aside, "&Use again", records.reinstate)
        self.remove_reference = on(lambda s: s.reference, "Re&move…", records.remove_reference)
        self.on_reference = [
            on(lambda s: s.reference, "Date and or&igin", lambda session, _: session.go(View.REFERENCES)),
            *self._on_original(lambda s: s.reference, "Ctrl+Shift+"),
            *(self.set_aside, self.reinstate, self.remove_reference),
        ]

        self.report = on(_case_with_items, "Export &report…", exporting.export_report, "Ctrl+E")
        self.table = on(_case_with_items, "Export results as C&SV…", exporting.export_table)
        self.bundle = on(lambda s: s.case, "Export the &whole case…", exporting.export_bundle)
        self.blind_bundle = on(
            _examiners_case, "Export for &blind review…", partial(exporting.export_bundle, blind=True)
        )
        self.review_as = on(_open_case, "Re&view as…", reviewing.review_as)
        self.import_review = always("&Import review…", reviewing.import_review)
        self.authorise = on(_case_to_settle, "&Authorise…", reviewing.authorise)
        self.close_case = on(_case_to_settle, "&Close case…", reviewing.close_case)
        self.reopen = on(_closed_case, "&Reopen case…", reviewing.reopen)
        self.laboratory = always("&Laboratory details…", records.edit_laboratory)
        self.check = always("&Check registry", custody.check)
        self.back_up = always("&Back up…", exporting.back_up)
        self.restore = always("&Restore a backup…", custody.restore)
        self.open_bundle = always("Open a case &bundle…", custody.restore)
        self.open_registry = always("&Open another registry…", custody.open_registry)
        self.validation = always("&Validation lab", self._toggle_lab, "Ctrl+0", "flask-outline")
        self.search = always("&Search", lambda _: None, "Ctrl+F")
        self.enlarge = always("En&large the bench", lambda _: None, "F11", "arrow-expand-horizontal")
        self.validation.setCheckable(True)
        self.enlarge.setCheckable(True)
        session.changed.connect(self._follow)
        self._follow()

    def _always(
        self, text: str, command: Callable[[Session], object], shortcut: str = "", symbol: str = ""
    ) -> QAction:
        return action(self._session.window, text, lambda: command(self._session), shortcut, symbol)

    def _on(
        self,
        subject: Callable[[State], T | None],
        text: str,
        command: Callable[[Session, T], object],
        shortcut: str = "",
    ) -> QAction:
        """An action on something in the state, enabled only while there is such a thing."""

        def run(session: Session) -> None:
            # Right-clicking a name selects it, and its records may still be on their way.
            session.when_loaded(lambda: (found := subject(session.state)) and command(session, found))

        made = self._always(text, run, shortcut)
        self._subjects[made] = subject
        return made

    def _on_original(self, subject: Callable[[State], Item | Reference | None], keys: str) -> list[QAction]:
        return [
            self._on(subject, "Edit &cleaning…", originals.edit_cleaning, f"{keys}K"),
            self._on(subject, "Adjust &box on page…", originals.adjust_box, f"{keys}B"),
            self._on(subject, "Set &scale…", originals.set_scale),
        ]

    def _toggle_lab(self, session: Session) -> None:
        session.go(View.VALIDATION if self.validation.isChecked() else View.CASEWORK)

    def _follow(self) -> None:
        for each, subject in self._subjects.items():
            each.setEnabled(bool(subject(self._session.state)))


def _open_questioned(session: Session) -> None:
    adding.examine(session, files.choose_files(session.window, "Open questioned signatures"))


def _open_items(session: Session) -> None:
    adding.add_items(session, files.choose_files(session.window, "Add questioned items"))


def _open_references(session: Session, forged: bool = False) -> None:
    title = "Add known forgeries" if forged else "Add known signatures"
    enrolling.enroll(session, files.choose_files(session.window, title), forged)

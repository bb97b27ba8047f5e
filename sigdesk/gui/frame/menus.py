"""The menu bar."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from sigdesk import __version__
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.theme import THEMES, apply_theme
from sigdesk.gui.controls.undo import undo_actions
from sigdesk.gui.controls.widgets import action
from sigdesk.gui.dialogs.asking import inform
from sigdesk.gui.examination.guide import show_guide
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import BENCH, INSPECTOR, METHOD_PLOTS, PAGES, View

Group = Sequence[QAction]


def fill_menus(bar: QMenuBar, session: Session, actions: Actions) -> None:
    window = session.window

    def going(views: Iterable[View], keys: str, first: int = 1) -> Group:
        return [
            action(window, view.value, partial(session.go, view), keys and f"{keys}{n % 10}")
            for n, view in enumerate(views, first)
        ]

    def about() -> None:
        text = f"SigDesk {__version__}, under the MIT licence. It never uses the network."
        inform(window, "About SigDesk", f"{text}\n\nThis registry: {session.desk.folder}")

    _menu(
        bar.addMenu("&File"),
        (actions.new_case, actions.open_bundle, actions.leave_case, actions.delete_case),
        (actions.report, actions.table, actions.bundle),
        (action(window, "&Quit", window.close, "Ctrl+Q"),),
    )
    _menu(bar.addMenu("&Edit"), undo_actions(window, session.undo), (actions.paste, actions.search))
    _menu(
        bar.addMenu("&Writer"),
        (actions.new_writer, actions.rename_writer, actions.delete_writer),
        (actions.add_references, actions.add_forgeries),
    ).addMenu("&Selected reference").addActions(actions.on_reference)
    _menu(
        bar.addMenu("&Questioned"),
        (actions.add_questioned, actions.add_items),
        actions.on_item,
        (actions.show_knowns, actions.reveal),
        (actions.renew, actions.examine_outstanding, actions.examine_all),
    )
    _menu(
        bar.addMenu("&Case"),
        (actions.blind_bundle, actions.review_as, actions.import_review),
        (actions.authorise, actions.close_case, actions.reopen),
    )
    view = _menu(
        bar.addMenu("&View"),
        (*going(PAGES, "Ctrl+"), actions.validation),
        (*going(BENCH, "Alt+"), actions.enlarge),
        going(INSPECTOR, "Alt+", 6),
        going(METHOD_PLOTS, ""),
    )
    _fill_themes(view.addMenu("&Theme"))
    _menu(
        bar.addMenu("&Registry"),
        (actions.check, actions.back_up, actions.restore),
        (actions.laboratory, actions.open_registry),
    )
    _menu(
        bar.addMenu("&Help"),
        (
            action(window, "&Getting started", lambda: show_guide(window), "F1"),
            action(window, "&About SigDesk", about),
        ),
    )


def _menu(menu: QMenu, *groups: Group) -> QMenu:
    for group in groups:
        menu.addActions(group)
        menu.addSeparator()
    return menu


def _fill_themes(menu: QMenu) -> None:
    def choose(theme: str) -> None:
        QSettings().setValue("theme", theme)
        apply_theme()

    group = QActionGroup(menu)
    for theme in THEMES:
        choice = group.addAction(action(menu, theme.capitalize(), partial(choose, theme), checkable=True))
        choice.setChecked(theme == QSettings().value("theme", THEMES[0]))
        menu.addAction(choice)

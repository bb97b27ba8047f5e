"""The window: a thin view of `sigdesk.casework`."""

import PySide6.QtCore  # noqa: F401  (first, so that pyqtgraph and qtawesome pick this binding)

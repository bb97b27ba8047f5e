"""Fits the interpreter's lock, collector and allocator to a window with worker threads."""

import ctypes
import gc
import platform
import sys
from itertools import count

from PySide6.QtCore import QObject, QTimer

_M_ARENA_MAX = -8


def keep_responsive(owner: QObject) -> None:
    # Painting takes the lock many times, and each time waits this long for a busy worker.
    sys.setswitchinterval(0.0002)
    # Unless told otherwise, glibc keeps a heap for every thread and holds on to what a report or page used.
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        glibc.mallopt(_M_ARENA_MAX, 2)
    ticks, modules = count(1), len(sys.modules)

    def collect() -> None:
        nonlocal modules
        tick = next(ticks)
        gc.collect(2 if tick % 240 == 0 else 1 if tick % 8 == 0 else 0)
        if glibc and tick % 8 == 0:
            glibc.malloc_trim(0)
        if len(sys.modules) > modules + 50:  # a library has loaded, and what it made is there to stay
            modules = len(sys.modules)
            gc.freeze()

    # Left to itself the collector runs on any thread, and Qt objects must die on the window's.
    gc.disable()
    gc.freeze()
    timer = QTimer(owner, interval=250)
    timer.timeout.connect(collect)
    timer.start()

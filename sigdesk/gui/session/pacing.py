"""Fits the interpreter's lock, collector and allocator to a window with worker threads."""

import ctypes
import gc
import os
import platform
import sys
from itertools import count

from PySide6.QtCore import QObject, QTimer

# Options of glibc's allocator, by number: two heaps in place of one for every thread, and fresh memory for
# large blocks, since Pillow clears a recycled one while it holds the interpreter's lock.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_ALLOCATOR = {_M_ARENA_MAX: 2, _M_MMAP_THRESHOLD: 8 << 20, _M_TRIM_THRESHOLD: 16 << 20}


def give_way() -> None:
    """Lets the window's thread go before this one and those it starts. Other systems see to that."""
    if sys.platform == "linux":
        os.nice(8)


def keep_responsive(owner: QObject) -> None:
    # Painting takes the lock many times, and each time waits this long for a busy worker.
    sys.setswitchinterval(0.0002)
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        for option, value in _ALLOCATOR.items():
            glibc.mallopt(option, value)
    ticks, modules = count(1), len(sys.modules)

    def collect() -> None:
        nonlocal modules
        tick = next(ticks)
        gc.collect(2 if tick % 240 == 0 else 1 if tick % 8 == 0 else 0)
        if glibc and tick % 8 == 0:
            glibc.malloc_trim(0)  # hands back what a report or a page used
        if len(sys.modules) > modules + 50:  # a library has loaded, and what it made is there to stay
            modules = len(sys.modules)
            gc.freeze()

    # Left to itself the collector runs on any thread, and Qt objects must die on the window's.
    gc.disable()
    gc.freeze()
    timer = QTimer(owner, interval=250)
    timer.timeout.connect(collect)
    timer.start()

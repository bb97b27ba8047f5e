"""Keeps a file or folder to its owner: by its mode on POSIX, and by its access list on Windows.

A disk with no permissions, such as a FAT memory stick, keeps nothing private; only encryption does there.
"""

import sys
from pathlib import Path

if sys.platform == "win32":
    from sigdesk.registry import windows_access


def create_private(path: Path) -> None:
    """Makes an empty file that no other account could ever open. Raises `OSError`, also if it exists."""
    if sys.platform == "win32":
        windows_access.create(path)
    else:
        path.touch(0o600, exist_ok=False)


def make_private(path: Path) -> None:
    """Shuts other accounts out of an existing file, or of a folder and what it will hold."""
    if sys.platform == "win32":
        windows_access.restrict(path)
    else:
        path.chmod(path.stat().st_mode & 0o700)

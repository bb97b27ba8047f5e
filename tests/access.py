"""Who may open a file, as the system itself tells it."""

import ctypes
import re
import sys

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
_DACL = 4


def is_private(path):
    """Whether only this account, and the system, may open `path`."""
    if sys.platform != "win32":
        return path.stat().st_mode & 0o077 == 0
    from sigdesk.registry.windows_access import account_sid

    advapi, descriptor = ctypes.windll.advapi32, ctypes.create_string_buffer(4096)
    size, text = ctypes.c_ulong(), ctypes.c_wchar_p()
    assert advapi.GetFileSecurityW(str(path), _DACL, descriptor, len(descriptor), ctypes.byref(size))
    assert advapi.ConvertSecurityDescriptorToStringSecurityDescriptorW(
        descriptor, 1, _DACL, ctypes.byref(text), None
    )
    admitted = set(re.findall(r"\(A;[^)]*;([^;)]+)\)", text.value))
    return bool(admitted) and admitted <= {account_sid(), "SY", "LA"}  # LA is short for the first account

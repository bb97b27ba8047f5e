"""Windows access lists that admit this account and the system alone, and inherit nothing."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, wintypes
from pathlib import Path

assert sys.platform == "win32"  # also tells a type checker elsewhere to read no further

_advapi = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = wintypes.HANDLE

_THIS_PROCESS = _INVALID_HANDLE = wintypes.HANDLE(-1)
_TOKEN_QUERY, _TOKEN_USER = 8, 1
_GENERIC_WRITE, _CREATE_NEW, _FILE_ATTRIBUTE_NORMAL = 0x40000000, 1, 0x80
_SE_FILE_OBJECT, _PROTECTED_DACL = 1, wintypes.DWORD(0x80000004)
_NO_ACCESS_LISTS = (1, 50)  # ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED, from a disk that keeps none


class _SecurityAttributes(ctypes.Structure):
    _fields_ = (("length", wintypes.DWORD), ("descriptor", wintypes.LPVOID), ("inherit", wintypes.BOOL))


def create(path: Path) -> None:
    with _descriptor(is_folder=False) as descriptor:
        security = _SecurityAttributes(ctypes.sizeof(_SecurityAttributes), descriptor, False)
        handle = _kernel.CreateFileW(
            os.fspath(path), _GENERIC_WRITE, 0, byref(security), _CREATE_NEW, _FILE_ATTRIBUTE_NORMAL, None
        )
        _check(handle != _INVALID_HANDLE.value)
        _kernel.CloseHandle(wintypes.HANDLE(handle))


def restrict(path: Path) -> None:
    with _descriptor(path.is_dir()) as descriptor:
        entries, present, defaulted = wintypes.LPVOID(), wintypes.BOOL(), wintypes.BOOL()
        _check(
            _advapi.GetSecurityDescriptorDacl(descriptor, byref(present), byref(entries), byref(defaulted))
        )
        error = _advapi.SetNamedSecurityInfoW(
            os.fspath(path), _SE_FILE_OBJECT, _PROTECTED_DACL, None, None, entries, None
        )
    if error and error not in _NO_ACCESS_LISTS:
        raise ctypes.WinError(error)


@contextmanager
def _descriptor(is_folder: bool) -> Iterator[wintypes.LPVOID]:
    passed_on = "OICI" if is_folder else ""  # to the files and folders made inside it
    text = f"D:P(A;{passed_on};FA;;;{account_sid()})(A;{passed_on};FA;;;SY)"
    descriptor = wintypes.LPVOID()
    _check(_advapi.ConvertStringSecurityDescriptorToSecurityDescriptorW(text, 1, byref(descriptor), None))
    try:
        yield descriptor
    finally:
        _kernel.LocalFree(descriptor)


def account_sid() -> str:
    """Named outright, since the "owner" of what an administrator makes is the whole group."""
    token, size, text = wintypes.HANDLE(), wintypes.DWORD(), wintypes.LPWSTR()
    user = (wintypes.LPVOID * 32)()  # a pointer to the identifier, then room for it
    _check(_advapi.OpenProcessToken(_THIS_PROCESS, _TOKEN_QUERY, byref(token)))
    try:
        _check(_advapi.GetTokenInformation(token, _TOKEN_USER, user, ctypes.sizeof(user), byref(size)))
        _check(_advapi.ConvertSidToStringSidW(wintypes.LPVOID(user[0]), byref(text)))
        return str(text.value)
    finally:
        _kernel.LocalFree(text)
        _kernel.CloseHandle(token)


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())

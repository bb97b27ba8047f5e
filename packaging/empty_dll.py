"""Writes an x86-64 Windows library whose functions all return 0, since Windows comes with no compiler.

The layout is that of Microsoft's PE format specification: headers, then one section with code and exports.
"""

from itertools import accumulate
from struct import pack

_RETURN_ZERO = bytes.fromhex("31c0c3").ljust(16, b"\xcc")  # xor eax, eax; ret
_FILE_BLOCK, _PAGE = 0x200, 0x1000
_EXECUTABLE_DLL = 0x2022  # with addresses beyond 2 GB
_RELOCATABLE = 0x160  # and with data that cannot be run
_READABLE_CODE = 0x60000060
_WINDOWS_VERSION, _CONSOLE = (6, 0), 3


def empty_dll(name: str, functions: list[str]) -> bytes:
    exports = _exports(name, sorted(functions), at=_PAGE + len(_RETURN_ZERO))
    section = _RETURN_ZERO + exports
    on_disk, in_memory = (-(-len(section) // block) * block for block in (_FILE_BLOCK, _PAGE))
    optional = pack("<HH5IQ", 0x20B, 0, on_disk, 0, 0, 0, _PAGE, 0x180000000)  # 64-bit, with no entry point
    optional += pack("<II6H", _PAGE, _FILE_BLOCK, *_WINDOWS_VERSION, 0, 0, *_WINDOWS_VERSION)
    optional += pack("<4IHH", 0, _PAGE + in_memory, _FILE_BLOCK, 0, _CONSOLE, _RELOCATABLE)
    optional += pack("<4QII", *(1 << 20, _PAGE) * 2, 0, 16)  # stack, heap, and the number of directories
    optional += pack("<II", _PAGE + len(_RETURN_ZERO), len(exports)).ljust(16 * 8, b"\0")
    headers = b"MZ".ljust(60, b"\0") + pack("<I", 64) + b"PE\0\0"
    headers += pack("<HH12xHH", 0x8664, 1, len(optional), _EXECUTABLE_DLL) + optional
    headers += pack("<8s4I12xI", b".text", len(section), _PAGE, on_disk, _FILE_BLOCK, _READABLE_CODE)
    return headers.ljust(_FILE_BLOCK, b"\0") + section.ljust(on_disk, b"\0")


def _exports(name: str, functions: list[str], at: int) -> bytes:
    """The export directory, then its tables of addresses, names and ordinals, then the names themselves."""
    count, texts = len(functions), [f"{text}\0".encode() for text in (name, *functions)]
    *tables, first_text = accumulate((at + 40, 4 * count, 4 * count, 2 * count))
    own_name, *names = accumulate(map(len, texts[:-1]), initial=first_text)
    directory = pack("<12x7I", own_name, 1, count, count, *tables)
    return (
        directory + pack(f"<{2 * count}I{count}H", *[_PAGE] * count, *names, *range(count)) + b"".join(texts)
    )

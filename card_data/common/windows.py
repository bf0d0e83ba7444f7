"""What Python's own library does not ask of Windows. Only that system imports this."""

import ctypes
import sys
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

_WRITE_AND_DELETE, _OPEN_EXISTING, _QUERY_LIMITED_INFORMATION = 0x40010000, 3, 0x1000
_ACCESS_DENIED, _STILL_ACTIVE = 5, 259

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
_kernel.CloseHandle.argtypes = [wintypes.HANDLE]


def check_replaceable(path: Path) -> None:
    """Raises `PermissionError` if any program has the file open, however it shares it."""
    handle = _kernel.CreateFileW(str(path), _WRITE_AND_DELETE, 0, None, _OPEN_EXISTING, 0, None)
    if handle == wintypes.HANDLE(-1).value:
        raise ctypes.WinError(ctypes.get_last_error())
    _kernel.CloseHandle(handle)


def is_running(process: int) -> bool:
    """`os.kill` would end the process, whatever the signal."""
    handle = _kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process)
    if not handle:
        return ctypes.get_last_error() == _ACCESS_DENIED
    # One that has ended can still be opened, for as long as its parent holds on to it.
    code = wintypes.DWORD()
    _kernel.GetExitCodeProcess(wintypes.HANDLE(handle), ctypes.byref(code))
    _kernel.CloseHandle(handle)
    return code.value == _STILL_ACTIVE

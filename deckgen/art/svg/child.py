"""A program that draws one SVG within limits: a request on its standard input, and a PNG on its output.

resvg cannot be interrupted, and ends its process when memory runs out, so it is given one of its own.
This file is run by its path and imports nothing of ours, which keeps its start quick.
"""

import marshal
import sys

REFUSED = 3


def _limit_posix(seconds: int, memory: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    wanted = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: memory}
    for kind, most in wanted.items():
        try:
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
        except (ValueError, OSError):
            continue  # a lower limit is set already, or the system has none of this kind


def _limit_windows(seconds: int, memory: int) -> None:
    if sys.platform != "win32":
        return
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

    class Basic(ctypes.Structure):  # JOBOBJECT_BASIC_LIMIT_INFORMATION
        _fields_ = (
            ("process_time", c_int64),
            ("job_time", c_int64),
            ("flags", c_uint32),
            ("working_set", c_size_t * 2),
            ("processes", c_uint32),
            ("affinity", c_size_t),
            ("classes", c_uint32 * 2),
        )

    class Extended(ctypes.Structure):  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        _fields_ = (("basic", Basic), ("io", c_uint64 * 6), ("process_memory", c_size_t), ("others", c_size_t * 3))

    process_time, process_memory, no_crash_dialog, extended_information = 0x2, 0x100, 0x400, 9
    basic = Basic(process_time=seconds * 10**7, flags=process_time | process_memory | no_crash_dialog)
    wanted = Extended(basic=basic, process_memory=memory)
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = c_void_p
    job = c_void_p(kernel.CreateJobObjectW(None, None))
    kernel.SetInformationJobObject(job, extended_information, ctypes.byref(wanted), ctypes.sizeof(wanted))
    kernel.AssignProcessToJobObject(job, c_void_p(kernel.GetCurrentProcess()))


def limit(seconds: int, memory: int) -> None:
    """Ends this process once it has used so much processor time, or asks for more memory."""
    _limit_posix(seconds, memory)
    _limit_windows(seconds, memory)


def main() -> int:
    packages, seconds, memory, arguments = marshal.loads(sys.stdin.buffer.read())
    sys.path.append(packages)
    import resvg_py

    limit(seconds, memory)
    try:
        png = resvg_py.svg_to_bytes(**arguments)
    except BaseException:  # a panic in Rust is no Exception
        return REFUSED
    sys.stdout.buffer.write(bytes(png))
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Settings of the process that suit a server of many threads."""

import ctypes
import platform
import sys

# After each query a save waits this long for a thread that computes. Python's own is 5 ms.
_SWITCH_INTERVAL = 0.001
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from glibc's malloc.h
_BYTES_RETURNED_AT_ONCE = 128 * 1024  # glibc's own at first, which it would raise as it goes


def tune_process() -> None:
    """Call it before any thread starts."""
    sys.setswitchinterval(_SWITCH_INTERVAL)
    if platform.libc_ver()[0] == "glibc":
        # Each thread would have a heap of its own, as large as its costliest page ever needed.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, _BYTES_RETURNED_AT_ONCE)

"""Keeps the process close to the memory that it uses. Only glibc needs this: it holds on to what was freed."""

import ctypes
import sys
from functools import cache
from typing import Any

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_BYTES = 2 << 20


@cache
def _glibc() -> Any:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None


def tune_heap() -> None:
    if glibc := _glibc():
        # By default each thread has its own heap, and cannot reuse what the others have freed.
        glibc.mallopt(_M_ARENA_MAX, 1)
        # By default large arrays soon come from the heap too. Small things then settle in the holes that they leave.
        glibc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        glibc.mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE_BYTES)


def give_back() -> None:
    """Returns the heap's free pages to the system. It takes milliseconds, so call it after large work only."""
    if glibc := _glibc():
        glibc.malloc_trim(0)

"""Keeps the process close to the memory that it uses. Only glibc needs this: it holds on to what was freed."""

import contextlib
import ctypes
import gc
import mmap
import sys
import time
from functools import cache
from pathlib import Path
from typing import Any

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_BYTES = 2 << 20
_TRIM_GROWTH = 0.01
_COLLECT_GROWTH = 0.1
"""A collection holds up every request for a tenth of a second, so it waits for more growth."""
_SMALL_PROCESS_BYTES = 400_000_000
TRIM_DELAY_SECONDS = 5
"""Requests come in bursts, and memory that was given back is slow to get again."""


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


def trim_heap() -> None:
    """Returns the heap's free pages to the system. It takes milliseconds, so call it after large work only."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


class Trimmer:
    """Frees memory whenever requests have made the process grow.

    They leave holes in the heap, and now and then garbage in cycles. Python collects that by the number of objects,
    and so misses a few that hold large arrays.
    """

    def __init__(self) -> None:
        self._after_trim = self._after_collection = 0
        self._planned_at = 0.0

    def is_due(self) -> bool:
        """Whether to plan a call of `trim_if_grown`. It is not while the last one's delay is running."""
        if (now := time.monotonic()) - self._planned_at < TRIM_DELAY_SECONDS:
            return False
        self._planned_at = now
        return bool(_glibc())

    def trim_if_grown(self) -> None:
        with contextlib.suppress(OSError):
            if _has_grown(size := _resident_bytes(), self._after_trim, _TRIM_GROWTH):
                trim_heap()
                self._after_trim = size = _resident_bytes()
            if _has_grown(size, self._after_collection, _COLLECT_GROWTH):
                gc.collect()
                trim_heap()
                self._after_collection = size = _resident_bytes()
            self._after_trim, self._after_collection = min(self._after_trim, size), min(self._after_collection, size)


def _has_grown(size: int, before: int, share: float) -> bool:
    return size > before + share * max(before, _SMALL_PROCESS_BYTES)


def _resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE

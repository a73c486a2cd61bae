"""Garbage in cycles is freed once the process has grown, however few objects it has."""

import math
import sys
import weakref

import numpy as np
import pytest

from inview.runtime import memory
from inview.runtime.memory import Trimmer


class Ring:
    def __init__(self):
        self.itself = self


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the size this way")
def test_a_cycle_that_holds_a_large_array_is_freed():
    trimmer, ring = Trimmer(), Ring()
    trimmer.trim_if_grown()
    ring.array, alive = np.ones(200_000_000, np.uint8), weakref.ref(ring)
    del ring
    assert alive()
    trimmer.trim_if_grown()
    assert alive() is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the size this way")
def test_a_little_garbage_waits_until_the_server_is_idle(monkeypatch):
    monkeypatch.setattr(memory, "_COLLECT_TIME_SHARE", math.inf)
    trimmer, ring = Trimmer(), Ring()
    trimmer.trim_if_grown(is_idle=True)
    ring.array, alive = np.ones(50_000_000, np.uint8), weakref.ref(ring)
    del ring
    assert trimmer.trim_if_grown() and alive()
    assert not trimmer.trim_if_grown(is_idle=True)
    assert alive() is None

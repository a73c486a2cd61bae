"""Garbage in cycles is freed once the process has grown, however few objects it has."""

import sys
import weakref

import numpy as np
import pytest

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

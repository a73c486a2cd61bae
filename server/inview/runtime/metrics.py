"""Counts and timings of this process, in bounded memory."""

import threading
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

_RECENT = 2000


class Sample(NamedTuple):
    time: float
    name: str
    ms: float
    details: dict[str, int | float | str]


class Metrics:
    def __init__(self) -> None:
        self.started = time.time()
        self.counts: Counter[str] = Counter()
        self._samples: deque[Sample] = deque(maxlen=_RECENT)
        self._lock = threading.Lock()

    def add(self, name: str, amount: int = 1) -> None:
        with self._lock:
            self.counts[name] += amount

    @contextmanager
    def timed(self, name: str) -> Iterator[dict[str, int | float | str]]:
        """Times a block, which may add details to the dictionary that it is given."""
        details: dict[str, int | float | str] = {}
        started = time.perf_counter()
        try:
            yield details
        finally:
            sample = Sample(time.time(), name, round(1000 * (time.perf_counter() - started), 2), details)
            with self._lock:
                self._samples.append(sample)

    def samples(self) -> list[Sample]:
        with self._lock:
            return list(self._samples)

    def median(self, name: str) -> float:
        times = sorted(sample.ms for sample in self.samples()[-200:] if sample.name == name)
        return times[len(times) // 2] if times else 0.0

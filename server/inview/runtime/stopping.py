"""Stops work that nobody waits for any more.

A thread cannot be killed, so work stops itself: a long loop calls `checkpoint()`, which raises once the work was
cancelled or has used up its time. Counting tokens, reading a document and filling a cache are checkpoints already.
"""

import contextlib
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

from inview.runtime.errors import InviewError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Stopped(BaseException):
    """Unwinds stopped work. It is no Exception, so that nothing takes it for a failure and keeps half a result."""


class OutOfTime(InviewError):
    """The work inside a `time_limit` took longer."""


class Job:
    """One piece of work on one thread. Any thread may cancel it."""

    def __init__(self) -> None:
        self.cancelled = False
        self.deadline: float | None = None
        """In the thread's processor time."""
        self.next_look = 0.0
        """When the deadline could pass at the earliest, by the wall clock, which is much cheaper to read."""

    def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        token = _job.set(self)
        try:
            return work(*arguments)
        finally:
            _job.reset(token)

    def cancel(self) -> None:
        self.cancelled = True

    def is_late(self) -> bool:
        if self.deadline is None or time.monotonic() < self.next_look:
            return False
        left = self.deadline - time.thread_time()
        self.next_look = time.monotonic() + left
        return left <= 0


_job: ContextVar[Job | None] = ContextVar("job", default=None)


def should_stop() -> bool:
    """For a callback of native code, which must not raise. Call `checkpoint` when that code has returned."""
    job = _job.get()
    return job is not None and (job.cancelled or job.is_late())


def checkpoint() -> None:
    """Raises Stopped if this thread's work was cancelled or is out of time. It is cheap enough for any loop."""
    if should_stop():
        raise Stopped


@contextlib.contextmanager
def time_limit(seconds: float, what: str) -> Iterator[None]:
    """Raises OutOfTime, which names `what`, at the block's first checkpoint past the limit. Use it in a thread.

    It counts processor time, so that a busy machine gives the same result as an idle one.
    """
    job = _job.get() or Job()
    token, outer, now = _job.set(job), job.deadline, time.thread_time()
    own = now + seconds
    job.deadline = own if outer is None else min(own, outer)
    job.next_look = time.monotonic() + job.deadline - now
    try:
        yield
    except Stopped:
        if job.cancelled or job.deadline != own:
            raise
        raise OutOfTime(f"{what} took longer than the limit of {seconds:g} seconds") from None
    finally:
        job.deadline, job.next_look = outer, 0.0
        _job.reset(token)

"""Runs blocking work away from the event loop."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from inview.runtime.memory import TRIM_DELAY_SECONDS, Trimmer
from inview.runtime.stopping import Job

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# Not asyncio's default executor: that one is small, and a closing loop waits for its threads.
POOL = ThreadPoolExecutor(max_workers=48, thread_name_prefix="inview")
_POLL_SECONDS = 0.015
_TRIMMER = Trimmer()
_QUICK_REQUEST_SECONDS = 0.2
_requests = 0
_busy_since = 0.0


def in_thread(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> asyncio.Future[Result]:
    """Cancelling the future, or the task that awaits it, stops the work at its next `checkpoint`."""
    job = Job()
    future = asyncio.wrap_future(POOL.submit(lambda: job.run(work, *arguments)))
    future.add_done_callback(lambda _: job.cancel())
    return future


@contextlib.contextmanager
def serving() -> Iterator[None]:
    """Marks a request as under way. Use it on the event loop."""
    global _requests, _busy_since
    if not _requests:
        _busy_since = time.monotonic()
    _requests += 1
    try:
        yield
    finally:
        _requests -= 1
        if _TRIMMER.is_due():
            asyncio.get_running_loop().call_later(TRIM_DELAY_SECONDS, POOL.submit, _trim_between_requests)


def _trim_between_requests() -> None:
    give_way()
    _TRIMMER.trim_if_grown()


def give_way() -> None:
    """For background work to call between its steps. It waits until a quick request has been answered.

    A request gives up the interpreter at each query or array operation, and a busy thread makes it wait every time.
    """
    deadline = time.monotonic() + _QUICK_REQUEST_SECONDS
    while _requests and time.monotonic() < min(deadline, _busy_since + _QUICK_REQUEST_SECONDS):
        time.sleep(_POLL_SECONDS)

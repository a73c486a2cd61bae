"""Runs blocking work away from the event loop."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from inview.runtime.memory import Trimmer
from inview.runtime.stopping import Job

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# Not asyncio's default executor: that one is small, and a closing loop waits for its threads.
POOL = ThreadPoolExecutor(max_workers=48, thread_name_prefix="inview")
_GIVE_WAY_SECONDS = 0.015
_TRIMMER = Trimmer()
_QUICK_REQUEST_SECONDS = 0.2
_IDLE_SECONDS = 0.4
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
            POOL.submit(_trim_after_reply)


def _trim_after_reply() -> None:
    time.sleep(_GIVE_WAY_SECONDS)  # The reply has yet to be written.
    latest = _busy_since
    if _TRIMMER.trim_if_grown():
        time.sleep(_IDLE_SECONDS)
        if not _requests and _busy_since == latest:
            _TRIMMER.trim_if_grown(is_idle=True)


async def lull(most_seconds: float) -> None:
    """Waits until no request is under way, or for so long."""
    deadline = time.monotonic() + most_seconds
    while _requests and time.monotonic() < deadline:
        await asyncio.sleep(_GIVE_WAY_SECONDS)


def give_way() -> None:
    """For long background work to call every millisecond or two.

    A request gives up the interpreter at each query or array operation, and a busy thread makes it wait every time.
    """
    if _requests:
        time.sleep(_GIVE_WAY_SECONDS)


def stand_aside() -> None:
    """Like `give_way`, for steps that take a core for many milliseconds: it waits until a quick request has ended."""
    give_way()
    deadline = time.monotonic() + _QUICK_REQUEST_SECONDS
    while _requests and time.monotonic() < min(deadline, _busy_since + _QUICK_REQUEST_SECONDS):
        time.sleep(_GIVE_WAY_SECONDS)

"""What the user is working on: open buffers, their errors, and the latest changes."""

import contextlib
import os

from inview.index.view import IndexView
from inview.pack.choosing.history import Found, History
from inview.workspace.buffers import Buffer
from inview.workspace.snapshot import Snapshot
from inview.workspace.user_view import OWN_SOURCE

_WORKING_COMMITS = 5
_RECENT_COMMITS = 200
_ERROR = 1


def open_files(snapshot: Snapshot, index: IndexView) -> dict[str, Buffer]:
    """Returns the open buffers by path, the most recently used first."""
    paths = {laid.document.uri: path for path, laid in index.buffers.items()}
    buffers = reversed(snapshot.buffers.values())
    return {paths[buffer.document.uri]: buffer for buffer in buffers if buffer.document.uri in paths}


def with_errors(buffers: dict[str, Buffer]) -> list[str]:
    return [
        path
        for path, buffer in buffers.items()
        if any(found.severity == _ERROR and found.source != OWN_SOURCE for found in buffer.view.diagnostics)
    ]


def working_set(index: IndexView, history: History | None, buffers: dict[str, Buffer]) -> list[Found]:
    opened = {path: (1 + 1 / (1 + order), "open in the editor") for order, path in enumerate(buffers)}
    return [opened, _changes(index, history, _WORKING_COMMITS)]


def recent(index: IndexView, history: History | None) -> Found:
    if history and history.commits:
        return _changes(index, history, _RECENT_COMMITS)
    times = {}
    for path in index.files:
        with contextlib.suppress(OSError):
            times[path] = os.lstat(f"{index.root}/{path}").st_mtime_ns
    order = {time: place for place, time in enumerate(sorted(set(times.values()), reverse=True))}
    by_time = {path: (_fading(order[time]), "by the time it was last saved") for path, time in times.items()}
    return by_time | _changes(index, history, 0)


def _changes(index: IndexView, history: History | None, commits: int) -> Found:
    found: Found = {}
    if history:
        for age, change in enumerate(history.commits[:commits]):
            for path in change.paths:
                found.setdefault(path, (_fading(age), history.when(age)))
        found |= dict.fromkeys(history.uncommitted(index), (0.9, "has uncommitted changes"))
    return found | {path: (1.0, "has unsaved changes") for path, laid in index.buffers.items() if laid.unsaved}


def _fading(age: int) -> float:
    return 0.5 / (1 + age / 2)

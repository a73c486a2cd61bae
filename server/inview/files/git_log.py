"""Reads which files recent commits touched."""

import contextlib
import heapq
import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import TypeVar

import pygit2
from msgspec import Struct

from inview.files.git import FAILURES, Repository

MAX_COMMITS = 3000
MAX_FILES = 30
"""A commit that touches more is an import or a sweep, which says little about any one file."""

_ENTRY = re.compile(rb"[0-7]+ [^\0]+\0.{20}", re.DOTALL)
_FOLDER = b"40000 "


class Commit(Struct, frozen=True, array_like=True, gc=False):
    id: str
    subject: str
    paths: list[bytes]
    """From the repository's top. Empty for a merge and for a commit of more than MAX_FILES."""
    commit_time: int
    parent_ids: tuple[str, ...]


Walked = TypeVar("Walked", bound=Commit | pygit2.Commit)


def read_log(repository: Repository, head: str, earlier: Sequence[Commit]) -> list[Commit]:
    """The latest commits, newest first. Those of an `earlier` log are not read again."""
    entries = _tree_reader(repository)

    def described(commit: pygit2.Commit) -> Commit:
        try:
            with repository.lock:
                parents, tree = [parent.tree_id.raw for parent in commit.parents], commit.tree_id.raw
            changed = _changed(entries, b"".join(parents), tree) if len(parents) < 2 else iter(())
            paths = list(islice(changed, MAX_FILES + 1))
        except FAILURES:
            paths = []  # A shallow or partial clone lacks some objects.
        subject = commit.raw_message.partition(b"\n")[0][:200].decode(errors="replace")
        paths = paths if len(paths) <= MAX_FILES else []
        return Commit(str(commit.id), subject, paths, commit.commit_time, tuple(map(str, commit.parent_ids)))

    def find(name: str) -> Commit | pygit2.Commit | None:
        if (old := known.get(name)) and old.parent_ids:
            return old
        # A commit with no parents may be the edge of a shallow clone, which can be deepened.
        commit = _read(repository, name)
        return old if old and commit is not None and not commit.parent_ids else commit

    known = {commit.id: commit for commit in earlier}
    log: list[Commit] = []
    for commit in islice(_walk(head, find), MAX_COMMITS):
        # New commits in one line on top of a full log leave its order as it is.
        if len(earlier) == MAX_COMMITS and commit is earlier[0] and all(len(new.parent_ids) == 1 for new in log):
            return [*log, *earlier][:MAX_COMMITS]
        log.append(commit if isinstance(commit, Commit) else described(commit))
    return log


def changed_since(repository: Repository, tip: str, oldest: str) -> Iterator[tuple[str, str]]:
    """Each commit after `oldest` with each path that it adds or changes, the newest first."""
    entries = _tree_reader(repository)
    with repository.lock:
        since = repository.git[oldest].peel(pygit2.Commit).commit_time
    for commit in islice(_walk(tip, partial(_read, repository)), MAX_COMMITS):
        if str(commit.id) == oldest or commit.commit_time < since:
            return
        with contextlib.suppress(*FAILURES):
            with repository.lock:
                before, tree = b"".join(parent.tree_id.raw for parent in commit.parents[:1]), commit.tree_id.raw
            yield from ((str(commit.id), os.fsdecode(path)) for path in _changed(entries, before, tree))


def _tree_reader(repository: Repository) -> Callable[[bytes], frozenset[bytes]]:
    @lru_cache(maxsize=512)
    def entries(tree: bytes) -> frozenset[bytes]:
        with repository.lock:
            return frozenset(_ENTRY.findall(repository.git.odb.read(pygit2.Oid(raw=tree))[1]) if tree else ())

    return entries


def paths_inside(commit: Commit, folder: str) -> list[str]:
    prefix = os.fsencode(f"{folder}/" if folder else "")
    return [os.fsdecode(path[len(prefix) :]) for path in commit.paths if path.startswith(prefix)]


def _read(repository: Repository, name: str) -> pygit2.Commit | None:
    with repository.lock, contextlib.suppress(*FAILURES):
        return repository.git[name].peel(pygit2.Commit)
    return None


def _walk(head: str, find: Callable[[str], Walked | None]) -> Iterator[Walked]:
    """libgit2's own sorted walk reads the whole history before it gives the first commit."""
    queue: list[tuple[int, int, Walked]] = []
    seen, arriving = set[str](), [head]
    while True:
        for name in arriving:
            if name not in seen:
                seen.add(name)
                if (commit := find(name)) is not None:
                    heapq.heappush(queue, (-commit.commit_time, len(seen), commit))
        if not queue:
            return
        commit = heapq.heappop(queue)[2]
        arriving = [str(parent) for parent in commit.parent_ids]
        yield commit


def _changed(entries: Callable[[bytes], frozenset[bytes]], old: bytes, new: bytes) -> Iterator[bytes]:
    """The files added or changed. Unlike libgit2's diff, it does not enter folders that are equal."""
    pending = [(b"", old, new)]
    while pending:
        prefix, old, new = pending.pop()
        before, after = entries(old), entries(new)
        replaced = {entry[:-21]: entry[-20:] for entry in before - after}
        for entry in sorted(after - before):
            path = prefix + entry[:-21].partition(b" ")[2]
            if entry.startswith(_FOLDER):
                pending.append((path + b"/", replaced.get(entry[:-21], b""), entry[-20:]))
            else:
                yield path

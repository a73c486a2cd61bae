"""Tells a page that shows a pack when to make it again."""

import hashlib

from inview.files.git import repository_around
from inview.pack.selection import kept
from inview.pack.wire import Revisions
from inview.prompts.store import Prompts
from inview.runtime.errors import BadFile
from inview.workspace.snapshot import Snapshot
from inview.workspace.wire import Params


def revisions(snapshot: Snapshot, _: Params) -> Revisions:
    index = snapshot.index
    repository = repository_around(index.root)
    try:
        selection = kept(index.root)
    except BadFile as error:  # Whoever reads the selection reports this. The rest can still be followed.
        selection = [str(error)]
    return Revisions(
        files=_mark(index.tree.id, index.catalog.complete),
        selection=_mark(selection),
        prompts=_mark(Prompts(snapshot).stamps()),
        surroundings=_mark(snapshot.settings, repository and repository.head(), sorted(index.buffers)),
    )


def _mark(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]

"""Loads modules and fills caches while the server is idle, so that the first requests do not wait for them."""

import contextlib
from dataclasses import replace
from importlib import import_module

from inview.answer.wire import AskParams
from inview.api.table import OPERATIONS
from inview.runtime.metrics import Metrics
from inview.workspace.buffers import Buffers
from inview.workspace.focus import Place
from inview.workspace.snapshot import Snapshot

_SAMPLE = "# Valves\n\nThe valve opens at 40 kPa. The valve weighs 2 kg.\n\n| Part | Size |\n|---|---|\n| Valve | 2 |\n"


def preload(snapshot: Snapshot) -> None:
    from inview.answer.asking import quote
    from inview.gather.registry import installed
    from inview.models.chat import load_client
    from inview.models.endpoint import ModelError, endpoint_for
    from inview.search.meaning import by_words_alone

    # Many patterns are compiled on first use, and one small card uses them all.
    buffers = Buffers(Metrics())
    buffers.add("untitled:/sample.md", "markdown", 0, _SAMPLE)
    params = AskParams(question="When does the valve open?", scope="article")
    sample = replace(snapshot, buffers=buffers.open)
    # The card also starts loading the models, which must not add to the memory that indexing takes.
    quote(sample if all(map(snapshot.is_indexed, snapshot.catalogs)) else by_words_alone(sample), params, "", [])
    installed()
    for operation in OPERATIONS.values():
        if not operation.writes:
            operation.load()
    import_module("inview.syntax.code.outline")
    import_module("numpy.ma")  # `np.unique` loads it.
    for index in snapshot.searched_indexes():
        import_module("inview.pack.preload").preload(snapshot, index)
    with contextlib.suppress(ModelError):  # A request that needs the model reports it.
        if endpoint := endpoint_for(snapshot.settings):
            OPERATIONS["context/rewrite"].load()
            load_client(endpoint)


def prepare_cards(place: Place) -> None:
    """Splits the current buffer into sentences while typing pauses."""
    from inview.answer.pools import index_while_idle

    index_while_idle(place)

"""A catalog with the open buffers laid over it: the index as one request sees it."""

import threading
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import cast

import numpy as np

from inview.files.blobs import Leaf, is_blob
from inview.files.contents import as_on_disk, document_of, why_secret
from inview.files.disk import read_bytes, too_large
from inview.files.document import Document
from inview.files.door import Door
from inview.files.reasons import NotFollowed
from inview.index import overlay
from inview.index.catalog import Catalog
from inview.index.corpus import Corpus
from inview.index.graph_scheduler import GraphScheduler
from inview.index.import_graph import ImportGraph
from inview.index.merkle import Tree
from inview.index.overlay import IndexedBuffer
from inview.index.packing import unpack_map
from inview.index.records import (
    MAP,
    FileMap,
    Summary,
    defined_names,
    group_of,
    language_of_file,
    map_of,
    why_unindexable,
)
from inview.index.resources import IndexResources
from inview.index.store import unpacked
from inview.runtime.computed import computed_once
from inview.runtime.errors import InviewError
from inview.settings.schema import Settings
from inview.syntax.import_resolver import ImportResolver
from inview.syntax.languages import Language

_NAMED_FILES = 5


class IndexView:
    def __init__(
        self,
        root: Path,
        catalog: Catalog,
        shared: IndexResources,
        settings: Settings,
        buffers: Mapping[str, IndexedBuffer] | None = None,
        read_blob: Callable[[str], bytes | None] | None = None,
    ) -> None:
        """With `read_blob`, it is the view of a commit."""
        self.root, self.catalog, self.shared, self.settings = root, catalog, shared, settings
        self.buffers = buffers or {}
        self._read_blob = read_blob
        self._unsaved = {path: buffer.leaf for path, buffer in self.buffers.items() if buffer.unsaved}
        self.files: Mapping[str, Leaf] = (
            ChainMap(self._unsaved, cast(dict[str, Leaf], catalog.files)) if self._unsaved else catalog.files
        )
        # A saved buffer is what the catalog has, unless its line ends shift the offsets.
        self._laid_over = {
            path: as_on_disk(buffer.document)
            for path, buffer in self.buffers.items()
            if buffer.leaf.size <= settings.index.max_file_bytes
            and (buffer.unsaved or path not in catalog.slots or not buffer.document.is_normalized)
        }
        self.door = Door((root,), settings.secrets.allow, shared.metrics)
        self.unread: dict[str, str] = {}
        """The files that this request needed and could not read, each with the reason."""
        self._stale = False
        self._corpus: Corpus | None = None
        self._saved_corpus: Corpus | None = None
        self._lock = threading.Lock()

    @property
    def partial(self) -> bool:
        read = self._corpus or self._saved_corpus
        return not self.catalog.complete or self._stale or bool(self.unread) or bool(read and read.damaged)

    @property
    def warnings(self) -> list[str]:
        unread = sorted(self.unread.copy().items())
        named = [f"{path} was not read ({reason.rstrip('.')})." for path, reason in unread[:_NAMED_FILES]]
        return [*named, f"Nor were {len(unread) - len(named):,} more files."] if unread[_NAMED_FILES:] else named

    @property
    def is_of_commit(self) -> bool:
        return self._read_blob is not None

    @computed_once
    def tree(self) -> Tree:
        return self.catalog.tree.changed(self._unsaved)

    def summary(self, path: str) -> Summary | None:
        if document := self._laid_over.get(path):
            return document.derive(overlay.record).summary
        slot = None if path in self._unsaved else self.catalog.slots.get(path)
        return slot.summary if slot else None

    def language(self, path: str) -> Language:
        """Unlike `detect`, it knows the language of a script or a notebook, once that is indexed."""
        document = self._laid_over.get(path)
        return document.language if document else language_of_file(path, self.summary(path))

    def why_skipped(self, path: str) -> str:
        if document := self._laid_over.get(path):
            return document.derive(why_unindexable) or ""
        if path in self._unsaved:
            return too_large(self.settings.index.max_file_bytes)
        summary = self.summary(path)
        return (summary.skipped or "") if summary else self.catalog.skipped.get(path, "")

    def why_unreadable(self, path: str) -> str:
        """Why a file that is not listed may exist all the same: it, or a folder above it, could not be read."""
        reasons = (self.catalog.skipped.get(str(each), "") for each in (path, *PurePosixPath(path).parents))
        return next((reason for reason in reasons if reason and reason not in set(NotFollowed)), "")

    def defining(self, name: str) -> list[str]:
        """As `corpus.defining`, but it need not index the buffers' words, which each keystroke changes."""
        readable = (path for path in self._laid_over if not self.why_skipped(path))
        in_buffers = [path for path in readable if name in self._laid_over[path].derive(defined_names)]
        return sorted(in_buffers + (self._saved_corpus or self.saved_corpus).defining(name))

    @property
    def corpus(self) -> Corpus:
        with self._lock:
            self._corpus = self._corpus or self._laid_corpus()
            return self._corpus

    def _laid_corpus(self) -> Corpus:
        segments = [overlay.segment_of(document, path) for path, document in self._laid_over.items()]
        return Corpus({segment: np.ones(1, np.bool_) for segment in segments}, self.saved_corpus)

    @property
    def saved_corpus(self) -> Corpus:
        """The corpus without the unsaved buffers. It is quicker to ask, since it remembers its terms."""
        hidden = self._laid_over.keys() | self._unsaved.keys()

        def build() -> Corpus:
            alive = dict(self.catalog.alive)
            for slot in filter(None, map(self.catalog.slots.get, hidden)):
                alive[slot.segment] = alive[slot.segment].copy()
                alive[slot.segment][slot.number] = False
            return Corpus(alive)

        saved: Corpus = self.catalog.derived.get_or_compute(Corpus, build, version=hidden)
        self._saved_corpus = saved
        return saved

    @computed_once
    def resolver(self) -> ImportResolver:
        new = frozenset(path for path in self._unsaved if path not in self.catalog.files)

        def build() -> ImportResolver:
            files = self.catalog.files
            # Not this view: the resolver outlives it, and would keep its buffers and catalog alive.
            reader = IndexView(self.root, Catalog(files=files), self.shared, self.settings, None, self._read_blob)
            return ImportResolver({*files, *new} if new else files, reader._text, self.catalog.placed)

        key = "with new buffers" if new else "saved"
        return cast(ImportResolver, self.catalog.while_same_paths.get_or_compute(key, build, version=new))

    @computed_once
    def graph(self) -> ImportGraph:
        """The imports between the files as they are saved."""
        graph, outdated = self._graphs.of(self.catalog, self._saved_resolver)
        self._stale |= outdated
        return graph

    def prepare_graph(self) -> None:
        self._graphs.prepare(self.catalog, self._saved_resolver)

    @property
    def _graphs(self) -> GraphScheduler:
        # A commit's graph must neither stand in for the working tree's, nor be stood in for.
        return GraphScheduler() if self._read_blob else self.shared.graphs_of(self.root)

    def _saved_resolver(self) -> ImportResolver:
        return IndexView(self.root, self.catalog, self.shared, self.settings, None, self._read_blob).resolver

    def names_in(self, folder: str) -> list[str]:
        node = self.tree.find(folder)
        return list(node.children) if isinstance(node, Tree) else []

    def document(self, path: str) -> Document | None:
        """The file's text as it was indexed. None if it is skipped, or has since changed or been excluded."""
        leaf = self.files.get(path)
        if leaf is None or self.is_private(path):
            return None
        if buffer := self.buffers.get(path):
            live = buffer.document
            return None if why_secret(live.lines.text, live.language) else as_on_disk(live)
        if self.why_skipped(path):
            return None
        return self.shared.documents.get_or_compute(
            (self.root, path), lambda: self._read(path, leaf), leaf.size + 2000, leaf
        )

    def file_map(self, path: str) -> FileMap | None:
        if buffer := self.buffers.get(path):
            return as_on_disk(buffer.document).derive(map_of)
        leaf = self.files.get(path)
        if leaf is None or self.why_skipped(path):
            return None
        if not self.language(path).is_data and (stored := self._stored_map(path, leaf)):
            return stored
        document = self.document(path)
        return document.derive(map_of) if document else None

    def is_in_memory(self, path: str) -> bool:
        return self.shared.documents.get((self.root, path), self.files.get(path)) is not None

    def read_ahead(self, paths: Iterable[str]) -> None:
        """Fetches the maps of files that are about to be opened. That takes half as long for many at once."""
        maps, leaves = self.shared.maps, ((path, self.catalog.files.get(path)) for path in paths)
        wanted = [(path, leaf) for path, leaf in leaves if leaf and not maps.get((self.root, path), leaf)]
        stored = self.shared.store.get_many([(group_of(path, leaf.id), MAP) for path, leaf in wanted])
        for (path, leaf), data in zip(wanted, stored, strict=True):
            if found := unpacked(data, unpack_map):
                maps.put((self.root, path), found, leaf.size + 2000, leaf)

    def _stored_map(self, path: str, leaf: Leaf) -> FileMap | None:
        group = group_of(path, leaf.id)
        store = self.shared.store
        return self.shared.maps.get_or_compute(
            (self.root, path), lambda: unpacked(store.get(group, MAP), unpack_map), leaf.size + 2000, leaf
        )

    def _text(self, path: str) -> str | None:
        document = self.document(path)
        return document.text if document else None

    def _read(self, path: str, leaf: Leaf) -> Document | None:
        file = self.root / path
        try:
            data = self._read_blob(leaf.id) if self._read_blob else read_bytes(file, self.settings.index.max_file_bytes)
            # This also shows that the path has not become a link to somewhere else.
            if data is None or not is_blob(data, leaf.id):
                self._stale = True
                return None
            stored = self._stored_map(path, leaf)
            known = stored.structure if stored and not self.language(path).is_data else None
            return document_of(data, file, self.shared.metrics, known=known, masks=stored.masks if stored else None)
        except InviewError as error:
            self.unread[path] = str(error)
            return None

    def is_private(self, path: str) -> bool:
        return bool(self.door.why_listed_private(self.root, path))

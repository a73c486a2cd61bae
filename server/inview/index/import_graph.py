"""Which files import which, and how central that makes each."""

import heapq
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np
from msgspec import Struct

from inview.index.catalog import Catalog
from inview.index.records import language_of_file
from inview.ranking.bm25 import Integers
from inview.runtime.computed import computed_once
from inview.syntax.import_resolver import ImportResolver
from inview.syntax.imports.files import grouped, parent

Key = TypeVar("Key")
Value = TypeVar("Value")
Module = tuple[str, ...]
"""The files that one import names: one file, or a whole package."""

_DAMPING = 0.85
_ROUNDS = 20
_CENTRAL = 2000
_FILES_A_PAUSE = 64


class Links(Struct, array_like=True):
    """The resolved imports, in a form that the cache can hold. Files and modules go by their place in the lists."""

    paths: list[str] = []
    modules: list[tuple[int, ...]] = []
    pairs: bytes = b""
    """Two 32-bit numbers for each import: the file, and the module that it imports."""


def links_of(catalog: Catalog, resolver: ImportResolver, pause: Callable[[], None]) -> Links:
    paths, modules, pairs = sorted(catalog.files), dict[Module, int](), array("i")
    for number, path in enumerate(paths):
        if not number % _FILES_A_PAUSE:
            pause()
        if (slot := catalog.slots.get(path)) and (imports := slot.summary.imports):
            language = language_of_file(path, slot.summary)
            for module in dict.fromkeys([resolver.resolve(path, language, imported) for imported in imports]):
                if module:
                    pairs.extend((number, modules.setdefault(module, len(modules))))
    numbers = {path: number for number, path in enumerate(paths)}
    return Links(paths, [tuple([numbers[path] for path in module]) for module in modules], pairs.tobytes())


class ImportGraph:
    def __init__(self, links: Links) -> None:
        paths = links.paths
        modules = [tuple([paths[number] for number in module]) for module in links.modules]
        sources, imported = np.frombuffer(links.pairs, np.int32).reshape(-1, 2).T.astype(np.int64, order="C")
        members = np.fromiter(chain.from_iterable(links.modules), np.int64)
        owners = np.arange(len(modules)).repeat([len(module) for module in modules])
        self._paths = paths
        self.imports: dict[str, list[Module]] = _table(paths, sources, modules, imported)
        self.importers: dict[Module, list[str]] = _table(modules, imported, paths, sources)
        self.modules_of: dict[str, list[Module]] = _table(paths, members, modules, owners)
        # Rank flows from a file to the modules that it imports, and on to their files.
        out_degree, sizes = np.maximum(np.bincount(sources, minlength=len(paths)), 1), np.bincount(owners)[owners]
        rank = np.ones(len(paths))
        for _ in range(_ROUNDS):
            flow = np.bincount(imported, (rank / out_degree)[sources], len(modules))
            rank = 1 + _DAMPING * np.bincount(members, flow[owners] / sizes, len(paths))
        self.rank: dict[str, float] = dict(zip(paths, rank.tolist(), strict=True))
        """By PageRank. A file that nothing imports has 1."""

    @computed_once
    def folders(self) -> dict[str, list[str]]:
        return grouped((parent(path), path) for path in self._paths)

    @computed_once
    def importing_folders(self) -> dict[str, set[str]]:
        """For each folder, the folders that import a file of it."""
        found: dict[str, set[str]] = {}
        for module, importers in self.importers.items():
            folders = set(map(parent, importers))
            for home in set(map(parent, module)):
                found.setdefault(home, set()).update(folders)
        return found

    @computed_once
    def central(self) -> list[tuple[str, float]]:
        """The files of the highest rank."""
        return heapq.nlargest(_CENTRAL, (item for item in self.rank.items() if item[1] > 1), key=lambda item: item[1])

    def importers_of(self, path: str) -> Iterator[str]:
        for module in self.modules_of.get(path, ()):
            yield from self.importers[module]


def _table(keys: Sequence[Key], left: Integers, values: Sequence[Value], right: Integers) -> dict[Key, list[Value]]:
    """Lists `values[right[i]]` under `keys[left[i]]`, for each `i` in order."""
    ordered = np.fromiter(values, object, len(values))[right[left.argsort(kind="stable")]].tolist()
    edges = pairwise([0, *np.bincount(left, minlength=len(keys)).cumsum().tolist()])
    return {key: ordered[start:end] for key, (start, end) in zip(keys, edges, strict=True) if start < end}

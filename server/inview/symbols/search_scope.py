"""Narrows the search in a large workspace of Go, whose packages are folders and re-export nothing.

It only saves time, and a search that finds nothing is repeated without it. Code that the language's rules keep from
naming the symbol is passed over. So is a word in a message. A string counts if it is the name alone, has it after a
dot, or is a raw one.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from inview.index.literal import PlaceTest
from inview.index.records import Summary, language_of_file
from inview.index.view import IndexView
from inview.runtime.computed import computed_once
from inview.symbols.imported import imported_names
from inview.symbols.prefilter import Prefilter, Sought
from inview.symbols.resolver import Resolver
from inview.symbols.sources import Definition, files_mentioning, folder_of
from inview.symbols.target import Target
from inview.syntax.structure import Import

_MANY_FILES = 1000


class SearchScope:
    def __init__(self, resolver: Resolver, target: Target, definitions: Sequence[Definition], index: IndexView):
        self._sources, self._target, self._definitions, self.index = resolver.sources, target, definitions, index
        self._first, self._homes = definitions[0], {folder_of(each.path) for each in definitions}
        self._folder_names = tuple(f"/{home.rpartition('/')[2]}" for home in self._homes)
        self._home_prefixes = tuple(f"{home}/".lstrip("/") for home in self._homes)
        self.key = tuple(each.key for each in definitions)

    @classmethod
    def if_worthwhile(
        cls, resolver: Resolver, target: Target, definitions: Sequence[Definition]
    ) -> "SearchScope | None":
        first = definitions[0]
        if not (first.source.rules.structural and first.source.index) or first.is_local:
            return None
        is_uniform = len({(each.is_member, each.symbol.exported, each.source.language) for each in definitions}) == 1
        if not is_uniform or len(first.source.index.files) < _MANY_FILES:
            return None
        return cls(resolver, target, definitions, first.source.index)

    def excludes(self, path: str) -> bool:
        """From afar, only reflection reaches an exported member, and only `//go:linkname` reaches anything else."""
        first = self._first
        if not first.symbol.exported:
            return not self._may_name_unexported(path)
        if first.is_member or not (summary := self._go_summary(path)):
            return False
        return self._sought(path, summary.imports) == "unreachable" and path not in self._linking

    def _may_name_unexported(self, path: str) -> bool:
        """A generator's input may lie below the package. Assembly can call a function of any package."""
        if folder_of(path) in self._homes or path in self._linking:
            return True
        if path.endswith(".s"):
            return not self._first.is_member
        return path.startswith(self._home_prefixes) and not self._go_summary(path)

    @computed_once
    def _linking(self) -> set[str]:
        found: set[str] = self.index.catalog.derived.get_or_compute(
            SearchScope, lambda: {*files_mentioning(self.index, "linkname")}
        )
        return found | {*_unsaved(self.index)}

    def _go_summary(self, path: str) -> Summary | None:
        summary = self.index.summary(path)
        return summary if language_of_file(path, summary) is self._first.source.language else None

    def test_for(self, path: str) -> PlaceTest | None:
        """For a Go file, returns a test of whether the occurrence at an offset of one text of it may be a use."""
        if not (summary := self._go_summary(path)):
            return None
        imports = partial(imported_names, summary.imports, self._first.source.rules)
        sought = partial(self._sought, path, summary.imports)
        return Prefilter(self._first.symbol.name, sought, self._first.source.package, imports).may_use

    def _sought(self, path: str, imports: Sequence[Import]) -> Sought:
        # The graph lacks an import that could not be followed.
        if not (self._can_reach(path) or any(each.module.endswith(self._folder_names) for each in imports)):
            return "unreachable"
        if self._first.is_member:
            return "method" if all(each.symbol.kind == "method" for each in self._definitions) else "member"
        return "own" if folder_of(path) in self._homes else "imported"

    @computed_once
    def _can_reach(self) -> Callable[[str], bool]:
        first, sources, folders = self._first, self._sources, self._homes
        if first.symbol.exported and not first.is_member:
            return _importing_files(self.index, folders).__contains__
        if first.symbol.exported:
            # A value reaches further than its type's name does, and any package may declare an interface for it.
            declaring = sources.opened(first.source, sources.defining(first.source, first.symbol.name))
            namesakes = [file.definition(n) for file in declaring for n in file.outline.named(first.symbol.name)]
            same = {folder_of(each.path) for each in namesakes if self._target.is_same(each)}
            overriding = {folder_of(each.path) for each in namesakes if self._target.is_overridden_by(each)}
            folders = _dependent_folders(self.index, folders | same) | overriding
        return lambda path: folder_of(path) in folders


def _importing_files(index: IndexView, folders: Iterable[str]) -> set[str]:
    """Returns the files in the folders and those that import one."""
    folders = {*folders}
    own = (path for folder in folders for path in index.graph.folders.get(folder, ()))
    return {*own, *_importers(index, folders), *_unsaved(index)}


def _dependent_folders(index: IndexView, folders: Iterable[str]) -> set[str]:
    """Returns the folders, those that import them, and so on."""
    found = fresh = {*folders, *map(folder_of, _unsaved(index))}
    importing = index.graph.importing_folders
    while fresh := {importer for folder in fresh for importer in importing.get(folder, ())} - found:
        found = found | fresh
    return found


def _importers(index: IndexView, folders: Iterable[str]) -> set[str]:
    graph = index.graph
    paths = (path for folder in folders for path in graph.folders.get(folder, ()))
    # A module is a long tuple, which is slow to hash.
    modules = {id(module): module for path in paths for module in graph.modules_of.get(path, ())}
    return {path for module in modules.values() for path in graph.importers[module]}


def _unsaved(index: IndexView) -> list[str]:
    """The graph knows only saved files, so these may import anything."""
    return [path for path, buffer in index.buffers.items() if buffer.unsaved]

"""Where a symbol can be used, in a language like Go whose packages are folders and hand on no names."""

from collections.abc import Iterable

from inview.index.view import IndexView
from inview.symbols.sources import folder_of


def importing_files(index: IndexView, folders: Iterable[str]) -> set[str]:
    """Returns the files in the folders and those that import one."""
    folders = {*folders}
    own = (path for folder in folders for path in index.graph.folders.get(folder, ()))
    return {*own, *_importers(index, folders), *_unsaved(index)}


def dependent_folders(index: IndexView, folders: Iterable[str]) -> set[str]:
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

"""The files that the resolver reads, and the definitions in them."""

import contextlib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from inview.files.document import Document
from inview.index.view import IndexView
from inview.ranking.analyzer import terms
from inview.ranking.postings import Field
from inview.runtime.computed import computed_once
from inview.symbols.imported import imported_names
from inview.symbols.libraries import Libraries
from inview.syntax.code.comments import doc_span
from inview.syntax.languages import detect
from inview.syntax.names.file_names import FileNames
from inview.syntax.names.pieces import PieceCache
from inview.syntax.structure import Import, Symbol
from inview.text.positions import Span, line_near
from inview.text.quoting import one_line
from inview.workspace.indexes import NotIndexed
from inview.workspace.snapshot import Snapshot

BUILT_IN = "built-in"
"""Stands for the module of a name that is part of the language."""
TYPES = ("class", "interface", "type")
_CACHED_CHARACTERS = 2_000_000
_LEAST_CACHED_CHARACTERS = 10_000
_WORTH_CACHING = 2000
"""A search reads most pieces once, and scans a shorter one in less time than it takes to keep it."""
_LONGEST_SIGNATURE = 200
_FILES_AT_ONCE = 25


class _Pieces:
    """The parsed pieces of code. Files on disk share one cache.

    Each keystroke makes a piece that is never needed again. So a buffer has a small cache of its own, which goes when
    it is closed.
    """

    def __init__(self) -> None:
        self._cache = PieceCache(_CACHED_CHARACTERS, _WORTH_CACHING)

    def names_of(self, document: Document) -> FileNames:
        cache = self._cache if document.version is None else _own_cache(document)
        return FileNames(document.text, document.language, document.structure, cache)


def _own_cache(buffer: Document) -> PieceCache:
    needed = _LEAST_CACHED_CHARACTERS + 2 * len(buffer.text)
    cache: PieceCache | None = buffer.lineage.memos.get(_own_cache)
    if cache is None or cache.capacity < needed:
        cache = buffer.lineage.memos[_own_cache] = PieceCache(2 * needed)
    return cache


class Outline:
    """A file's symbols and imports, arranged for look-up. Symbols are given by their number in the structure."""

    def __init__(self, document: Document) -> None:
        self._symbols = document.structure.symbols
        self._named: dict[str, list[int]] = {}
        self.imported, self.wildcards = imported_names(document.structure.imports, document.language.names)

    @computed_once
    def _names(self) -> list[str]:
        return [symbol.name for symbol in self._symbols]

    def named(self, name: str) -> list[int]:
        """Searching the list is quicker than building a dictionary, for the few names that a file is asked about."""
        if (found := self._named.get(name)) is None:
            names, found = self._names, []
            for _ in range(names.count(name)):
                found.append(names.index(name, found[-1] + 1 if found else 0))
            self._named[name] = found
        return found

    def declared_at(self, offset: int, name: str) -> int | None:
        """Unlike `starting_at`, it needs no table of the whole file."""
        for number in reversed(self.named(name)):
            if self._symbols[number].name_start == offset:
                return number
        return None

    @computed_once
    def children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        for number, symbol in enumerate(self._symbols):
            children.setdefault(symbol.parent, []).append(number)
        return children

    @computed_once
    def starting_at(self) -> dict[int, int]:
        return {symbol.name_start: number for number, symbol in enumerate(self._symbols)}


class Source:
    """One file, as one request sees it."""

    def __init__(self, document: Document, path: str, index: IndexView | None, pieces: _Pieces, library: str = ""):
        self.document, self.path, self.index, self.library = document, path, index, library
        self.language, self.rules = document.language, document.language.names
        self.symbols = document.structure.symbols
        self.outline = document.derive(Outline)
        self.parameters: dict[int, list[str]] = {}
        """Those of the functions that were asked about, by the start of their names."""
        self._pieces = pieces

    @computed_once
    def names(self) -> FileNames:
        """A buffer's are kept with its version. Those of a file on disk would hold on to pieces beside the cache."""
        document, names_of = self.document, self._pieces.names_of
        return names_of(document) if document.version is None else document.derive(names_of)

    @computed_once
    def package(self) -> str:
        return self.language.package_of(self.document.text)

    def definition(self, number: int) -> "Definition":
        return Definition(self, self.symbols[number], number)

    def definition_at(self, offset: int, name: str, end: int, *, is_local: bool) -> "Definition":
        """Returns the outline's symbol there. For a name that the outline lacks, it makes one from the line."""
        if (number := self.outline.declared_at(offset, name)) is not None:
            return self.definition(number)._replace(is_local=is_local)
        text = self.document.text
        start, stop = line_near(text, offset, _LONGEST_SIGNATURE)
        start = offset - len(text[start:offset].lstrip())
        around = [] if is_local else self.document.structure.enclosing(offset)
        owner = next((symbol.name for symbol in reversed(around) if symbol.kind in TYPES), "")
        end, signature = max(end, stop), one_line(text[start:stop])
        symbol = Symbol(name, "variable" if is_local else "property", start, end, offset, end, -1, signature, owner)
        return Definition(self, symbol, None, is_local)

    def holder_of(self, symbol: Symbol) -> int:
        """Returns the number of the definition through which the symbol is reached, or -1."""
        number = symbol.parent
        while number >= 0 and self.rules.is_transparent(self.symbols[number]):
            number = self.symbols[number].parent
        return number

    def is_static(self, offset: int) -> bool:
        """Whether what stands there belongs to its class, in a language whose instances cannot reach that."""
        if not (starts := [each.at for each in self.names.before("static", offset) if offset < each.end]):
            return False
        types = (each for each in self.document.structure.enclosing(offset) if each.kind in TYPES)
        return all(each.start <= max(starts) for each in types if each.body_start <= offset)

    def enclosing(self, offset: int) -> "list[Definition]":
        """Returns the definitions around an offset, the innermost first."""
        return [self.definition(number) for number in reversed(self.document.structure.enclosing_indexes(offset))]


class Definition(NamedTuple):
    source: Source
    symbol: Symbol
    number: int | None
    """Its place in the file's outline, if it has one."""
    is_local: bool = False

    @property
    def document(self) -> Document:
        return self.source.document

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def library(self) -> str:
        """The module that it comes from, if that is outside the workspace."""
        return self.source.library

    @property
    def line(self) -> int:
        return self.document.lines.line_of(self.symbol.name_start) + 1

    @property
    def key(self) -> tuple[str, int]:
        """Equal for two ways of reaching one definition."""
        return self.source.path, self.symbol.name_start

    @property
    def full_name(self) -> str:
        return ".".join(filter(None, (self.symbol.owner, self.symbol.name)))

    @property
    def is_member(self) -> bool:
        return self.symbol.kind in ("method", "property")

    @property
    def is_constructor(self) -> bool:
        symbol, source = self.symbol, self.source
        is_named_so = source.language.implicit_this and symbol.name == symbol.owner
        return symbol.kind == "method" and (is_named_so or symbol.name in source.rules.constructors)

    @property
    def is_static(self) -> bool:
        return self.source.is_static(self.symbol.name_start)

    @property
    def is_bodiless(self) -> bool:
        return self.symbol.body_start >= self.symbol.end

    @property
    def has_children(self) -> bool:
        following = self.source.symbols[self.number + 1 : self.number + 2] if self.number is not None else ()
        return bool(following) and following[0].parent == self.number

    @property
    def doc(self) -> Span | None:
        span = None if self.is_local else doc_span(self.document.text, self.document.language, self.symbol)
        in_stub = self.library and self.path.endswith(self.source.language.library_rules.stubs)
        return Span(*span) if span and not (in_stub and span[0] < self.symbol.start) else None


class Sources:
    """Opens each file once for a request, and finds the files that are worth opening."""

    def __init__(self, snapshot: Snapshot, *, libraries: bool, one_variant: bool) -> None:
        self.one_variant = one_variant
        self._snapshot, self._pieces = snapshot, snapshot.state(_Pieces)
        self.reads_libraries = libraries and snapshot.settings.libraries
        self._libraries = Libraries(snapshot)
        self._listed: dict[tuple[IndexView, str], Source | None] = {}
        self._given: dict[Document, Source] = {}
        self._defining: dict[tuple[IndexView, str, str, str | None], list[str]] = {}
        self._all_defining = cache(IndexView.defining)

    def of(self, document: Document, library: str = "") -> Source:
        if document not in self._given:
            snapshot, index = self._snapshot, None
            path = snapshot.name_of(document.path) if document.path else document.uri
            with contextlib.suppress(NotIndexed):  # The document's own definitions can still be found.
                index = None if library else snapshot.index_of(snapshot.root_of(document.path) or snapshot.root)
            source = self._given[document] = Source(document, path, index, self._pieces, library)
            if index:
                self._listed[index, path] = source
        return self._given[document]

    def listed(self, index: IndexView, path: str) -> Source | None:
        if (index, path) not in self._listed:
            document = index.document(path)
            source = self._listed[index, path] = Source(document, path, index, self._pieces) if document else None
            if source:
                self._given.setdefault(source.document, source)
        return self._listed[index, path]

    def opened(self, beside: Source, paths: list[str] | tuple[str, ...]) -> list[Source]:
        index = beside.index
        return [source for path in paths if (source := self.listed(index, path))] if index else []

    def opened_in_turn(self, index: IndexView, paths: list[str]) -> Iterator[tuple[str, Source | None]]:
        """Opens a few files at a time, for a reader who may stop early. One that cannot be read gives None."""
        # Those in memory are taken first. Reading the others could push them out just before their turn.
        held = {path: self.listed(index, path) for path in paths if index.is_in_memory(path)}
        for first in range(0, len(paths), _FILES_AT_ONCE):
            some = paths[first : first + _FILES_AT_ONCE]
            index.read_ahead(path for path in some if path not in held)
            yield from [(path, self.listed(index, path)) for path in some]

    def module_paths(self, importer: Source, module: str, name: str = "") -> tuple[str, ...]:
        """Returns the workspace's files for a module. With a `name`, one that is named so comes in its place."""
        imported = Import(module, ((name, name),) if name else ())
        return importer.index.resolver.resolve(importer.path, importer.language, imported) if importer.index else ()

    def library_sources(self, importer: Source, module: str) -> list[Source]:
        """Returns the files of a module outside the workspace, if they are installed and may be read."""
        library = importer.library if module.startswith((".", "#")) else module or BUILT_IN
        documents = self._libraries.documents(importer.document, module) if library else []
        return [self.of(document, library) for document in documents]

    def is_installed(self, importer: Source, module: str) -> bool:
        return bool(self._libraries.documents(importer.document, module))

    def searched_indexes(self, beside: Source | None) -> list[IndexView]:
        """Returns the index of that file, and then those of the request's other folders."""
        own = [beside.index] if beside and beside.index else []
        return [*dict.fromkeys([*own, *self._snapshot.searched_indexes()])]

    def defining(self, beside: Source, name: str, folder: str | None = None) -> list[str]:
        """Returns the paths, in the same language, whose outline has a definition of this name other than a field."""
        if not beside.index:
            return []
        key = (beside.index, beside.language.base_name, name, folder)
        if key not in self._defining:
            paths = self._all_defining(beside.index, name)
            if folder is not None:
                paths = [path for path in paths if path.startswith(folder) and folder_of(path) == folder]
            self._defining[key] = _in_language(beside, paths)
        return self._defining[key]

    def defining_among(self, beside: Source, name: str, paths: tuple[str, ...]) -> list[str]:
        """The paths are a module's, and so are sorted."""
        defining = self._all_defining(beside.index, name) if beside.index else []
        return [path for path in defining if paths[0] <= path <= paths[-1] and path in paths]

    def mentioning(self, beside: Source, name: str) -> list[str]:
        """Returns every path, in the same language, that may hold the name."""
        paths = files_mentioning(beside.index, name) if beside.index else []
        return _in_language(beside, paths)


def files_mentioning(index: IndexView, name: str) -> list[str]:
    if not (found := terms(name)):  # The index leaves out names such as `x` and `is`.
        return sorted(index.files)
    corpus = index.corpus
    return sorted(map(corpus.path, set(corpus.matches(found[-1])[Field.TEXT].files.tolist())))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def _in_language(beside: Source, paths: list[str]) -> list[str]:
    language_of = beside.index.language if beside.index else detect
    return [path for path in paths if language_of(path).base_name == beside.language.base_name]

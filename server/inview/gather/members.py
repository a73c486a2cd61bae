"""The members of a type or module, with the likeliest to be written next first.

A member is likely if nearby files call it, and if its name shares words with the lines before the cursor.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from inview.files.document import Document
from inview.gather.caching import declarations_id, from_other_files
from inview.gather.quotes import Quote
from inview.gather.typed import Typed
from inview.ranking.analyzer import terms
from inview.ranking.postings import hash_of
from inview.symbols.declarations import is_getter
from inview.symbols.members import field_assignment
from inview.symbols.resolver import Resolver
from inview.symbols.sources import Definition, Source, files_mentioning, folder_of
from inview.symbols.values import Module, Named, Value
from inview.syntax.file_roles import module_path, role_of_file
from inview.syntax.structure import Symbol
from inview.workspace.snapshot import Snapshot

_MAX_MODULE_FILES = 40
_MAX_REEXPORTS = 40
_MAX_CALLING_FILES = 100
_MAX_MEMBERS = 600
_MAX_SIGNATURE = 240
_SHARED_WORDS_WEIGHT = 3.0
_CALLABLE_BONUS = 0.5
_INTERNAL_PENALTY = 0.7
_HOLDS_A_FUNCTION = re.compile(r"[\w$# ]+\??(?::| =)? (?:async )?(?:\(.*\) =>|func\(|Callable\[)")

_Found = tuple[str, Symbol]
"""A symbol and the path of its file."""


class Member(NamedTuple):
    name: str
    signature: str
    is_callable: bool
    is_constructor: bool
    written: str
    """Its line as it stands in the document that is being edited. Empty if it is from another file."""
    terms: tuple[str, ...]
    quote: Quote
    likelihood: float
    """How likely it is to be written next, before the lines at the cursor are considered."""


class MemberLists:
    """Lists members for one request. A holder is a type, a module or a literal, as the resolver gives it."""

    def __init__(self, snapshot: Snapshot, resolver: Resolver, here: Source, typed: Typed) -> None:
        self._snapshot, self._resolver, self._here, self._typed = snapshot, resolver, here, typed

    def of(self, holder: Value) -> list[Member]:
        if isinstance(holder, Module):
            return self._ranked(self._cached((holder.importer.path, holder.name), lambda: self._of_module(holder)))
        if not isinstance(holder, Named):  # A literal has no name to be cached by.
            return self._ranked(self._of_type(holder))
        definition = holder.definition
        key = (definition.path, definition.number, definition.symbol.signature)
        return self._ranked(self._cached(key, lambda: self._of_type(holder)))

    def of_package(self) -> list[Member]:
        """Lists what the other files of this folder define, in a language that needs no import for that."""
        here, index = self._here, self._here.index
        if not (index and here.language.folder_is_package):
            return []

        def find() -> list[Member]:
            folder = folder_of(here.path)
            paths = [f"{folder}/{name}".lstrip("/") for name in index.names_in(folder)]
            beside = [path for path in paths if path != here.path and path.endswith(here.language.suffixes)]
            return self._described(self._at_the_top(beside), beside)

        return self._ranked(from_other_files(self._snapshot, here, "package", find))

    def _cached(self, key: Hashable, find: Callable[[], list[Member]]) -> list[Member]:
        """This file may declare members of any type or module, also by assigning a field."""
        here, document = self._here, self._here.document
        declared = document.derive(declarations_id), here.rules.hoists and document.derive(_assigned_fields)
        return from_other_files(self._snapshot, here, key, find, read_here=declared)

    def _ranked(self, members: list[Member]) -> list[Member]:
        weights, word = self._typed.weights, self._typed.word.lower()
        wanted = frozenset(weights)

        def unlikeliness(member: Member) -> float:
            if wanted.isdisjoint(member.terms):
                return -member.likelihood
            shared = sum([weights.get(term, 0) for term in member.terms]) / math.sqrt(len(member.terms) + 1)
            return -member.likelihood - _SHARED_WORDS_WEIGHT * shared

        ranked = sorted(members, key=unlikeliness)
        return sorted(ranked, key=lambda member: not member.name.lower().startswith(word)) if word else ranked

    def _of_type(self, holder: Value) -> list[Member]:
        found = [(each.path, _as_used(each)) for each in self._resolver.members_of([holder])]
        if found and isinstance(holder, Named) and holder.definition.source is not self._here:
            return self._described(found, self._naming(holder.definition.symbol.name))
        return self._described(found, [])

    def _of_module(self, module: Module) -> list[Member]:
        sources, modules = self._resolver.sources, self._resolver.inference.modules
        paths = sources.module_paths(module.importer, module.name)
        found = [(path, symbol) for path, symbol in self._at_the_top(paths) if symbol.exported]
        # A file that stands for its folder mostly hands on what its neighbours define.
        for file in sources.opened(self._here, [path for path in paths if module_path(path) == folder_of(path)]):
            for name in islice(file.outline.imported, _MAX_REEXPORTS):
                meant = (each.definition for each in modules.member(module, name) if isinstance(each, Named))
                found += [(each.path, each.symbol) for each in islice(meant, 1) if each.symbol.name == name]
        return self._described(found, self._naming(module.name))

    def _naming(self, name: str) -> list[str]:
        return files_mentioning(self._here.index, name) if self._here.index and terms(name) else []

    def _at_the_top(self, paths: Iterable[str]) -> Iterator[_Found]:
        """Reads stored outlines, which is much cheaper than opening the files. Short names are the general files."""
        index, roles = self._here.index, ("source", role_of_file(self._here.path))
        paths = sorted(paths, key=lambda path: (role_of_file(path) not in roles, len(path), path))
        for number, path in enumerate(paths[:_MAX_MODULE_FILES]):
            wanted = not number or role_of_file(path) != "test" or "test" in roles
            if index and wanted and not index.is_private(path) and (mapped := index.file_map(path)):
                top = (each for each in mapped.structure.symbols if each.parent < 0 and not each.owner)
                yield from ((path, each) for each in top if each.kind != "module")

    def _described(self, found: Iterable[_Found], calling_files: list[str]) -> list[Member]:
        here, callers = self._here, self._callers(calling_files)
        likelihoods: dict[str, tuple[float, str, Symbol]] = {}
        for path, symbol in found:
            if symbol.name not in likelihoods and self._is_visible(path, symbol):
                likelihood = math.log1p(callers[hash_of(symbol.name)]) + _CALLABLE_BONUS * _is_callable(symbol)
                is_internal = path != here.path and not symbol.exported
                likelihoods[symbol.name] = (likelihood - _INTERNAL_PENALTY * is_internal, path, symbol)
        members = []
        for likelihood, path, symbol in sorted(likelihoods.values(), key=lambda each: -each[0])[:_MAX_MEMBERS]:
            written = _line_at(here.document, symbol.name_start) if path == here.path else ""
            signature, words = clipped(symbol.signature or symbol.name), tuple(terms(symbol.name))
            signature += "…" * signature.endswith(("(", "[", "{"))
            kinds = _is_callable(symbol), symbol.name in (*here.rules.constructors, symbol.owner)
            members.append(
                Member(symbol.name, signature, *kinds, written, words, signature_quote(path, symbol), likelihood)
            )
        return members

    def _callers(self, paths: list[str]) -> Counter[int]:
        """Counts, for the hash of each name, how many of the nearest of these files call or import it."""
        here, counts = self._here, Counter[int]()
        for path in islice(nearest_first(paths, here.path), _MAX_CALLING_FILES):
            if here.index and (summary := here.index.summary(path)):
                counts.update(memoryview(summary.uses).cast("I"))
        return counts

    def _is_visible(self, path: str, symbol: Symbol) -> bool:
        here = self._here
        if symbol.name.startswith("__") and symbol.name.endswith("__"):
            return symbol.name in ("__init__", "__call__")
        if path == here.path or symbol.exported:
            return True
        if here.rules.structural and here.language.folder_is_package:
            return folder_of(path) == folder_of(here.path) or symbol.name[:1].isupper()
        return not symbol.signature.startswith(("private ", "#"))


def signature_quote(path: str, symbol: Symbol) -> Quote:
    """The lines of a signature. For a constant or a type with a long value, it is only the line of the name."""
    if symbol.name_start < symbol.body_start <= symbol.name_start + _MAX_SIGNATURE and symbol.is_function:
        start = max(symbol.start, symbol.body_start - len(symbol.signature))
        return Quote(path, min(start, symbol.name_start), symbol.body_start)
    return Quote(path, symbol.name_start, symbol.name_start + len(symbol.name))


def _assigned_fields(document: Document) -> list[str]:
    """The lines in which the resolver looks for fields of `self` or `this`."""
    return [_line_at(document, match.start()) for match in field_assignment().finditer(document.text)]


def _line_at(document: Document, offset: int) -> str:
    start, end = document.lines.line_span(document.lines.line_of(offset))
    return document.text[start : min(end, start + _MAX_SIGNATURE)].strip()


def nearest_first(paths: list[str], here: str) -> Iterator[str]:
    """Yields the other paths under this file's folder, then those under its parent, and so on."""
    folder, rest = here, [path for path in paths if path != here]
    while folder := folder_of(folder):
        prefix = f"{folder}/"
        yield from [path for path in rest if path.startswith(prefix)]
        rest = [path for path in rest if not path.startswith(prefix)]
    yield from rest


def clipped(line: str) -> str:
    return line if len(line) <= _MAX_SIGNATURE else f"{line[:_MAX_SIGNATURE]}…"


def _is_callable(symbol: Symbol) -> bool:
    return symbol.kind in ("function", "method") or bool(_HOLDS_A_FUNCTION.match(symbol.signature))


def _as_used(member: Definition) -> Symbol:
    """A getter is declared as a method and used as a field, which its signature alone does not show."""
    symbol = member.symbol
    if symbol.kind != "method" or not is_getter(member):
        return symbol
    return replace(
        symbol, kind="property", signature="@property " * member.document.language.indented + symbol.signature
    )

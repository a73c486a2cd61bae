"""Finds the uses of a symbol: the index says which files hold its name, and each occurrence is then resolved.

No call graph is stored, so none can go stale.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from inview.index.literal import may_hold_word
from inview.index.view import IndexView
from inview.symbols.imported import ImportedNames, imported_names
from inview.symbols.overloads import fitting
from inview.symbols.resolver import NameUse, Resolution, Resolver, use_of
from inview.symbols.routes import route_of
from inview.symbols.sieve import Sieve
from inview.symbols.sight import dependent_folders, importing_files
from inview.symbols.sources import Definition, Source, folder_of
from inview.symbols.uses import Reference
from inview.symbols.values import Named
from inview.syntax.file_roles import role_of_file

MAX_OCCURRENCES = 20_000
_BATCH = 250


class References(NamedTuple):
    certain: list[Reference]
    possible: list[Reference]
    """Uses of the same name that could not be resolved."""
    complete: bool
    """False if the search stopped at its limit of occurrences."""


def find_references(
    resolver: Resolver, definitions: Sequence[Definition], most: int = MAX_OCCURRENCES, paths: Sequence[str] = ()
) -> References:
    """Looks at no more than `most` occurrences, those near the definition first. The declarations are left out.

    With `paths`, it looks only in those files. A constructor is also used by the calls of its class.
    """
    if not definitions:
        return References([], [], True)
    found, members = _named_uses(resolver, definitions, most, paths), resolver.inference.members
    if not (all(each.is_constructor for each in definitions) and (made := members.owner_of(definitions[0]))):
        return found
    keys, overloads = {each.key for each in definitions}, (*members.own(made, definitions[0].symbol.name),)

    def runs_it(use: Reference) -> bool:
        meant = fitting(overloads or (*definitions,), resolver.sources.of(use.document), use.span.start, members)
        return any(each.key in keys for each in meant)

    of_class = _named_uses(resolver, [made], most, paths)
    return References(
        [*found.certain, *(each for each in of_class.certain if each.kind == "call" and runs_it(each))],
        [each for each in (*found.possible, *of_class.possible) if each.kind == "call"],
        found.complete and of_class.complete,
    )


def _named_uses(resolver: Resolver, definitions: Sequence[Definition], most: int, paths: Sequence[str]) -> References:
    found, room = References([], [], True), most
    search = _Search(resolver, definitions, paths)
    for source, use, meant in search.resolved(most + 1):
        if (room := room - 1) < 0:
            return found._replace(complete=False)
        is_declaration = any(each.key == (source.path, use.span.start) for each in meant.definitions)
        if not meant.certain:
            if search.may_be(source, use):
                found.possible.append(Reference(source, use))
        elif not is_declaration:
            if any(map(search.counts, meant.definitions)):
                found.certain.append(Reference(source, use))
        elif search.is_further_assignment(meant.definitions[0]):
            found.certain.append(Reference(source, use, "write"))
        elif search.is_overridden_by(meant.definitions[0]):
            found.certain.append(Reference(source, use, "implements"))
    return found


class _Search:
    def __init__(self, resolver: Resolver, definitions: Sequence[Definition], paths: Sequence[str]) -> None:
        self._paths = paths
        self._resolver, self._members = resolver, resolver.inference.members
        self._target, self._keys = definitions[0], {each.key for each in definitions}
        self._owners = [owner for each in definitions if each.is_member and (owner := self._members.owner_of(each))]
        self._homes = {folder_of(path) for path, _ in self._keys}
        self._are_methods = all(each.symbol.kind == "method" for each in definitions)
        self._counted: dict[tuple[str, int], bool] = {}
        self._routes: dict[Hashable, Resolution] = {}

    def occurrences(self) -> Iterator[tuple[Source, NameUse]]:
        """Also follows the names under which a file imports the symbol, or hands it on."""
        names, seen = [self._target.symbol.name], set[tuple[str, str]]()
        for name in names:
            for source in self._sources(name):
                aliases = self._aliases(source, name)
                names += [alias for alias in aliases if alias not in names and not source.outline.named(alias)]
                for spelled in (name, *aliases):
                    if (source.path, spelled) not in seen:
                        seen.add((source.path, spelled))
                        yield from ((source, use) for use in self._uses(source, spelled))

    def resolved(self, most: int) -> Iterator[tuple[Source, NameUse, Resolution]]:
        """Takes many uses through each step, whose code then stays in the processor's cache."""
        occurrences = islice(self.occurrences(), most)
        while batch := [*islice(occurrences, _BATCH)]:
            routes = [route_of(*each) if each[0].rules.structural else None for each in batch]
            meanings = [self._meaning(*each, route) for each, route in zip(batch, routes, strict=True)]
            yield from ((*each, meant) for each, meant in zip(batch, meanings, strict=True))

    def _meaning(self, source: Source, use: NameUse, route: Hashable | None) -> Resolution:
        if self._resolver.settled or route is None:
            return self._resolver.resolve(source.document, use)
        if route not in self._routes:
            self._routes[route] = self._resolver.resolve(source.document, use)
        return self._routes[route]

    def counts(self, definition: Definition) -> bool:
        """Whether a use of this is a use of the target, as it is through an interface or a base class."""
        if definition.key not in self._counted:
            owner = self._members.owner_of(definition) if definition.is_member and self._owners else None
            related = owner is not None and any(self._is_kind_of(each, owner) for each in self._owners)
            self._counted[definition.key] = definition.key in self._keys or related
        return self._counted[definition.key]

    def may_be(self, source: Source, use: NameUse) -> bool:
        """An unresolved `x.name` may be a member, and an unresolved plain name may be anything else."""
        after_dot = source.names.receiver_before(use.span.start) is not None
        binding = source.names.binding_at(use.span.start)
        after_dot |= binding is not None and binding.role == "label"
        is_plausible = after_dot == self._target.is_member or source.language.implicit_this or not source.rules.query
        return is_plausible and use.name == self._target.symbol.name and not self._target.is_local

    def is_further_assignment(self, definition: Definition) -> bool:
        return definition.number is None and definition.key not in self._keys and self.counts(definition)

    def is_overridden_by(self, definition: Definition) -> bool:
        owner = self._members.owner_of(definition) if definition.is_member and not definition.is_constructor else None
        return owner is not None and any(
            owner.key != each.key and self._is_kind_of(owner, each) for each in self._owners
        )

    def _is_kind_of(self, kind: Definition, base: Definition) -> bool:
        if kind.key == base.key:
            return True
        if base.source.rules.structural and base.symbol.kind == "interface":
            wanted = [each.symbol.name for each in self._members.all(Named(base)) if each.symbol.kind == "method"]
            return all(self._members.find(Named(kind), name) for name in wanted)
        ancestors = self._members.ancestors(Named(kind))
        return any(isinstance(each, Named) and each.definition.key == base.key for each in ancestors)

    def _sources(self, name: str) -> Iterable[Source]:
        target, sources = self._target, self._resolver.sources
        home = target.source
        if target.is_local or not (index := home.index):
            return [home]
        if self._paths:
            return sources.opened(home, [*self._paths])
        paths = sources.mentioning(home, name, self._sight(index))
        paths = [path for path in paths if self._may_use(index, path, name)]
        if home.rules.assigns_exports and not target.is_member and name == target.symbol.name:
            paths += index.graph.importers_of(home.path)  # A default import may use any name.
        near_first = sorted(
            {*paths} - {home.path},
            key=lambda path: (role_of_file(path) == "test", folder_of(path) != folder_of(home.path), path),
        )
        return chain([home], sources.opened_in_turn(index, near_first))

    def _sight(self, index: IndexView) -> Callable[[str], bool] | None:
        """Tells the files that can use the target, if the language's imports settle that."""
        target, sources = self._target, self._resolver.sources
        if not target.source.rules.structural:
            return None
        homes = self._homes
        if target.symbol.exported and not target.is_member:
            return importing_files(index, homes).__contains__
        if target.symbol.exported:
            # A value reaches further than its type's name does, and any package may declare an interface for it.
            name = target.symbol.name
            declaring = sources.opened(target.source, sources.defining(target.source, name))
            namesakes = [file.definition(number) for file in declaring for number in file.outline.named(name)]
            homes = dependent_folders(index, homes | {folder_of(each.path) for each in namesakes if self.counts(each)})
            homes |= {folder_of(each.path) for each in namesakes if self.is_overridden_by(each)}
        return lambda path: folder_of(path) in homes

    def _aliases(self, source: Source, name: str) -> list[str]:
        if self._target.is_member or self._target.is_local:
            return []
        renamed = (local for local, (_, original) in source.outline.imported.items() if original in (name, "default"))
        return [
            local
            for local in renamed
            if local != name and any(each.key in self._keys for each in self._resolver.imported(source.document, local))
        ]

    def _uses(self, source: Source, name: str) -> Iterator[NameUse]:
        text, outline = source.document.text, source.outline
        sieve = self._sieve(name, source.path, lambda: ImportedNames(outline.imported, outline.wildcards))
        # Starting with the literal lets the search skip ahead, which a look-behind would prevent.
        for match in re.finditer(rf"{re.escape(name)}(?![\w$])", text):
            start = match.start()
            before = text[start - 1 : start]
            if before.isalnum() or before in ("_", "$"):
                continue
            if (not sieve or sieve.may_use(text, start)) and source.names.is_code(start):
                yield use_of(match)

    def _may_use(self, index: IndexView, path: str, name: str) -> bool:
        rules = self._target.source.rules
        if rules.structural and index.is_in_memory(path):
            return True  # Its text is sifted in any case.
        summary = index.summary(path)
        sieve = summary and self._sieve(name, path, partial(imported_names, summary.imports, rules))
        return may_hold_word(index, path, name, sieve.may_use if sieve else None)

    def _sieve(self, name: str, path: str, imports: Callable[[], ImportedNames]) -> Sieve | None:
        if not self._target.source.rules.structural:
            return None
        if self._target.is_member:
            return Sieve(name, "method" if self._are_methods else "member", imports)
        return Sieve(name, "own" if folder_of(path) in self._homes else "imported", imports)

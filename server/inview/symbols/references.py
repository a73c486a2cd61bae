"""Finds the uses of a symbol. No call graph is stored, so none can go stale.

occurrences.py finds the name wherever it stands as a whole word, and target.py judges each occurrence in code. One in
a string, a template or a settings file is `possible`. So an occurrence is left out only if it stands in a comment or in
prose, or is known to mean something else. Whatever could not be searched is named in the result.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice

from inview.symbols.occurrences import Occurrences, is_commentary, whole_words, written_form
from inview.symbols.overloads import fitting
from inview.symbols.resolver import NameUse, Resolver
from inview.symbols.search_scope import SearchScope
from inview.symbols.sources import Definition, Source
from inview.symbols.target import Target
from inview.symbols.uses import Reference
from inview.text.quoting import one_line

MAX_OCCURRENCES = 20_000
_MAX_NAMED_FILES = 5
_BATCH = 250


@dataclass
class References:
    certain: list[Reference] = field(default_factory=list)
    possible: list[Reference] = field(default_factory=list)
    """Occurrences of the name that may mean the symbol, the likeliest first."""
    unread: dict[str, str] = field(default_factory=dict)
    """The files that may hold the name but were not searched, each with the reason."""
    gaps: list[str] = field(default_factory=list)
    """A sentence for each other reason why a use may be in neither list."""

    @property
    def warnings(self) -> list[str]:
        """Empty only if the two lists are complete."""
        named = [f"{one_line(path)} ({reason})" for path, reason in sorted(self.unread.items())[:_MAX_NAMED_FILES]]
        rest = f" and {len(self.unread) - len(named):,} more" if len(self.unread) > len(named) else ""
        return [*self.gaps, f"Not searched: {', '.join(named)}{rest}."] if named else [*self.gaps]


def find_references(
    resolver: Resolver, definitions: Sequence[Definition], most: int = MAX_OCCURRENCES, paths: Sequence[str] = ()
) -> References:
    """Looks at no more than `most` occurrences, those near the definition first. The declarations are left out.

    With `paths`, it looks only in those files.
    """
    if not definitions:
        return References()
    return _with_constructions(resolver, definitions, most, certain_only=False, paths=paths)


def certain_uses(resolver: Resolver, definition: Definition, most: int, paths: Sequence[str] = ()) -> list[Reference]:
    """A quicker search for examples, which promises no completeness. With `paths`, it looks only in those files."""
    return _with_constructions(resolver, [definition], most, certain_only=True, paths=paths).certain


def find_mentions(
    resolver: Resolver, name: str, near: Source | None, most: int = MAX_OCCURRENCES, paths: Sequence[str] = ()
) -> References:
    """For a name that has no definition in the workspace, so all that it finds is possible.

    With `paths`, it looks only in those files, which are of the same workspace folder as `near`.
    """
    return _Search(resolver, [], name, near, paths=paths).run(most)


def _with_constructions(
    resolver: Resolver, definitions: Sequence[Definition], most: int, *, certain_only: bool, paths: Sequence[str]
) -> References:
    """A constructor is also used by the calls of its class."""

    def search(wanted: Sequence[Definition]) -> References:
        new_search = partial(_Search, resolver, wanted, wanted[0].symbol.name, wanted[0].source, certain_only, paths)
        found = (first := new_search(may_narrow=True)).run(most)
        # Code is deleted on the strength of an empty result, so that is checked everywhere.
        is_empty = not (found.possible or any(not each.is_override for each in found.certain))
        return new_search().run(most) if is_empty and first.is_narrowed and not certain_only else found

    found, members = search(definitions), resolver.inference.members
    if not (all(each.is_constructor for each in definitions) and (made := members.owner_of(definitions[0]))):
        return found
    keys = {each.key for each in resolver.prototypes.whole((*definitions,))}
    overloads = (*members.own(made, definitions[0].symbol.name),)

    def runs_it(use: Reference) -> bool:
        source = resolver.sources.of(use.document)
        meant = fitting(overloads or (*definitions,), source, use.span.start, resolver.inference)
        return any(each.key in keys for each in meant)

    of_class = search([made])
    certain = [*found.certain, *(each for each in of_class.certain if each.kind == "call" and runs_it(each))]
    # A subclass may run it, and so may whatever the class is handed to. Where it is plainly called, though, most other
    # uses of the class are type annotations.
    kinds = ("implements",) if certain and made.source.rules.query else ("implements", "read")
    handed_on = [each for each in of_class.certain if each.kind in kinds]
    listed = {(each.path, each.span) for each in certain}
    possible = {(each.path, each.span): each for each in (*of_class.possible, *handed_on, *found.possible)}
    return References(
        certain,
        [each for place, each in possible.items() if place not in listed],
        found.unread | of_class.unread,
        [*dict.fromkeys(found.gaps + of_class.gaps)],
    )


class _Search:
    def __init__(
        self,
        resolver: Resolver,
        definitions: Sequence[Definition],
        name: str,
        home: Source | None,
        certain_only: bool = False,
        paths: Sequence[str] = (),
        *,
        may_narrow: bool = False,
    ) -> None:
        self._resolver, self._name, self._home = resolver, name, home
        self._certain_only, self._paths = certain_only, paths
        self._target = Target(resolver, definitions)
        scope = SearchScope.if_worthwhile(resolver, self._target, definitions) if may_narrow and not paths else None
        self.is_narrowed = scope is not None
        self._occurrences = Occurrences(resolver.sources, home, scope, own_language_only=certain_only)
        self._local = definitions[0] if definitions and all(each.is_local for each in definitions) else None
        self._is_member = bool(definitions) and all(each.is_member for each in definitions)
        self._can_be_renamed = bool(definitions) and not (self._local or self._is_member)
        self._indexes = [] if self._local or paths else resolver.sources.searched_indexes(home)

    def run(self, most: int) -> References:
        found, room = References(unread=self._occurrences.unread), most
        in_code: list[Reference] = []
        in_templates: list[Reference] = []
        elsewhere: list[Reference] = []
        for source, use, is_code in self._outside_comments(min(most + 1, _BATCH)):
            if (room := room - 1) < 0:
                found.gaps.append(f"Only the nearest {most:,} occurrences of the name were looked at.")
                break
            if not is_code:
                is_template = source.language.family != "code" and not source.language.is_data
                (in_templates if is_template else elsewhere).append(Reference(source, use))
            elif verdict := self._target.verdict(source, use):
                doubtful = (
                    in_code if self._home and source.language.base_name == self._home.language.base_name else elsewhere
                )
                (found.certain if verdict.is_certain else doubtful).append(Reference(source, use, verdict.kind))
        found.possible = [*in_code, *in_templates, *elsewhere]
        if not self._certain_only:
            self._note_gaps(found)
        return found

    def _outside_comments(self, at_once: int) -> Iterator[tuple[Source, NameUse, bool]]:
        """Also says if each is in code. Many take each step together, so its code stays in the processor's cache."""
        occurrences = self._each_occurrence()
        while batch := [*islice(occurrences, at_once)]:
            in_code = [
                source.language.family == "code" and source.names.is_code(use.span.start) for source, use in batch
            ]
            for (source, use), is_code in zip(batch, in_code, strict=True):
                if is_code or not (self._certain_only or is_commentary(source, use.span.start)):
                    yield source, use, is_code

    def _note_gaps(self, found: References) -> None:
        for index in self._indexes:
            self._occurrences.note_skipped(self._name, index)
        if any(not index.catalog.complete for index in self._indexes):
            found.gaps.append("The index is not complete yet, so some uses may be missing.")
        if self._home and not self._home.index and not self._local:
            found.gaps.append("The definition is outside the workspace, so the files beside it were not searched.")
        if _is_called_by_syntax(self._name):
            found.gaps.append("The language may use this without spelling its name.")

    def _each_occurrence(self) -> Iterator[tuple[Source, NameUse]]:
        """Also follows the names under which a file imports the symbol, or hands it on."""
        if self._local:
            yield from ((self._local.source, use) for use in _within_reach(self._local))
            return
        names, seen = [self._name], set[tuple[Source, str]]()
        for name in names:
            for source in self._files(name):
                aliases = self._aliases(source, name)
                handed_on = (alias for alias in aliases if self._resolver.imported(source.document, alias))
                names += [alias for alias in handed_on if alias not in names and not source.outline.named(alias)]
                for spelled in (name, *aliases):
                    if (source, spelled) not in seen:
                        seen.add((source, spelled))
                        yield from ((source, use) for use in self._occurrences.in_file(source, spelled))

    def _files(self, name: str) -> Iterator[Source]:
        home = self._home
        if home and self._paths:
            return iter(self._resolver.sources.opened(home, [*self._paths]))
        # A default import may use any name, so the importers are opened even if they lack this one.
        exports_default = home and home.rules.assigns_exports and self._can_be_renamed and name == self._name
        importers = (*home.index.graph.importers_of(home.path),) if home and home.index and exports_default else ()
        found = (
            self._occurrences.files_with(name, index, importers if home and index is home.index else ())
            for index in self._indexes
        )
        others = (
            source for source in chain.from_iterable(found) if not home or source.document.uri != home.document.uri
        )
        return chain([home] if home else [], others)

    def _aliases(self, source: Source, name: str) -> list[str]:
        if not self._can_be_renamed:
            return []
        return [
            local
            for local, (module, original) in source.outline.imported.items()
            if original in (name, "default")
            and local != name
            and (original == name or self._may_be_home(source, module, local))
            and self._target.may_be_imported_as(source, local)
        ]

    def _may_be_home(self, source: Source, module: str, local: str) -> bool:
        """Whether a default import leads anywhere, or else at least ends in the name."""
        return bool(self._resolver.imported(source.document, local)) or self._name in module.rpartition("/")[2].split(
            "."
        )


def _within_reach(local: Definition) -> Iterator[NameUse]:
    """Yields the occurrences of a local's name in the outermost function around it, or else in its whole file."""
    around = local.document.structure.enclosing(local.symbol.name_start)
    function = next((each for each in around if each.is_function), None)
    for use in whole_words(local.source, local.symbol.name):
        if function is None or function.start <= use.span.start <= function.end:
            yield use


def _is_called_by_syntax(name: str) -> bool:
    """True of operators, destructors and names such as `__len__`."""
    word = written_form(name).rstrip("?!").lstrip("#@").replace("$", "_").replace("-", "_")
    return not word.isidentifier() or (word.startswith("__") and word.endswith("__"))

"""Decides whether one occurrence of a name is a use of the symbol that is searched for.

An occurrence is `possible` unless something settles it. The resolver's answer usually does. The `_may_…` methods list
the cases in which it names something else, and the code may still mean the target when it runs.
"""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from inview.runtime.computed import computed_once
from inview.symbols.overloads import are_rivals
from inview.symbols.resolver import NameUse, Resolution, Resolver
from inview.symbols.routes import route_of
from inview.symbols.sources import BUILT_IN, TYPES, Definition, Source
from inview.symbols.uses import ReferenceKind, is_imported
from inview.symbols.values import Named
from inview.syntax.code.comments import leading_start
from inview.syntax.file_roles import module_path

_DECORATOR = re.compile(r"^[ \t]*(@(?!interface\b)[\w.]+|#?\[[\w:\\]+)", re.MULTILINE)
_PRIVATE = re.compile(r"[^(=]*\bprivate ")
_DEFAULT_FOLLOWS = re.compile(r"\s*=\s*")


class Verdict(NamedTuple):
    is_certain: bool
    kind: ReferenceKind | None = None
    """Given only where the text around the occurrence does not show it."""


USE, POSSIBLE = Verdict(True), Verdict(False)


class Target:
    """The definitions that are searched for. With none, whatever cannot be resolved is possible."""

    def __init__(self, resolver: Resolver, definitions: Sequence[Definition]) -> None:
        self._resolver, self._members = resolver, resolver.inference.members
        self._definitions, self._keys = definitions, {each.key for each in resolver.prototypes.whole((*definitions,))}
        self._owners = [owner for each in definitions if each.is_member and (owner := self._members.owner_of(each))]
        self._has_member = any(each.is_member for each in definitions)
        self._is_local = bool(definitions) and all(each.is_local for each in definitions)
        self._path_parts = {part for each in definitions for part in module_path(each.path).split("/")}
        self._same: dict[tuple[str, int], bool] = {}
        self._by_route: dict[Hashable, Resolution] = {}
        self._imported_locals: set[tuple[str, int]] = set()

    def verdict(self, source: Source, use: NameUse) -> Verdict | None:
        """For an occurrence in code. None if it means something else, or is the target's own declaration."""
        if (source.path, use.span.start) in self._keys or _is_package_clause(source, use):
            return None
        meant = self._meaning(source, use)
        if not meant.certain:
            return POSSIBLE
        if not meant.definitions:
            return POSSIBLE if self._may_not_be_a_library(source, meant) else None
        if any(each.key == (source.path, use.span.start) for each in meant.definitions):
            return self._of_declaration(meant.definitions[0])
        if any(map(self.is_same, meant.definitions)):
            return USE
        if self._is_local:
            return None
        return POSSIBLE if any(self._may_stand_for_it(each, source, use) for each in meant.definitions) else None

    def may_be_imported_as(self, source: Source, local: str) -> bool:
        """Whether a name that the file imports is the target, or leads nowhere."""
        found = self._resolver.imported(source.document, local)
        return not found or any(each.key in self._keys for each in found)

    def is_overridden_by(self, other: Definition) -> bool:
        owner = self._members.owner_of(other) if other.is_member and not other.is_constructor else None
        if owner is None or self._only_shares_name(other):
            return False
        return any(owner.key != each.key and self._is_kind_of(owner, each) for each in self._owners)

    def _only_shares_name(self, other: Definition) -> bool:
        """True of another overload, and of a private method, which neither overrides nor is overridden."""
        return all(are_rivals(each, other) or _are_private_namesakes(each, other) for each in self._definitions)

    def _meaning(self, source: Source, use: NameUse) -> Resolution:
        text = source.document.text
        if text.endswith("$", 0, use.span.start) or text.startswith("$", use.span.end):
            return self._resolver.at(source.document, use.span.start)  # `$el` may be another name than `el`.
        route = route_of(source, use) if source.rules.structural and not self._resolver.settled else None
        if route is None:
            return self._resolver.resolve(source.document, use)
        if route not in self._by_route:
            self._by_route[route] = self._resolver.resolve(source.document, use)
        return self._by_route[route]

    def _of_declaration(self, declared: Definition) -> Verdict | None:
        if declared.number is None and declared.key not in self._keys and self.is_same(declared):
            return Verdict(True, "write")  # A further assignment to a field.
        if self._is_local or not self._definitions:
            return None
        if self._has_member and declared.is_member and not declared.is_constructor:
            if self.is_overridden_by(declared):
                return Verdict(True, "implements")
            if self._may_override(declared):
                return Verdict(False, "implements")
        return POSSIBLE if self._may_take_its_value(declared) else None

    def is_same(self, other: Definition) -> bool:
        """Whether a use of this is a use of the target, as it is through an interface, a base class or a header."""
        if other.key not in self._same:
            may_be = other.is_member and self._owners and not self._only_shares_name(other)
            owner = self._members.owner_of(other) if may_be else None
            self._same[other.key] = other.key in self._keys or (
                owner is not None and any(self._is_kind_of(each, owner) for each in self._owners)
            )
        return self._same[other.key]

    def _is_kind_of(self, kind: Definition, base: Definition) -> bool:
        if kind.key == base.key:
            return True
        if base.source.rules.structural and base.symbol.kind == "interface":
            wanted = [each.symbol.name for each in self._members.all(Named(base)) if each.symbol.kind == "method"]
            return all(self._members.find(Named(kind), name) for name in wanted)
        ancestors = self._members.ancestors(Named(kind))
        return any(isinstance(each, Named) and each.definition.key == base.key for each in ancestors)

    def _may_not_be_a_library(self, source: Source, meant: Resolution) -> bool:
        # Without the library's types, its `Closer.Close` may be an interface that the target implements.
        may_be_member = self._has_member and "." in meant.library_name
        if self._is_local:
            return False
        if meant.library == BUILT_IN and source.rules.found_by_full_name:
            return any(each.symbol.name in source.rules.builtins for each in self._owners)  # It reopens a core class.
        if meant.library == BUILT_IN:
            return may_be_member and (source.rules.structural or source.rules.members_anywhere)
        if may_be_member or re.split(r"[/.:\\]", meant.library)[-1] in self._path_parts:
            return True
        # An alias in a bundler's settings, or a search path, may lead from there into the workspace.
        return not (source.rules.exact_imports or self._resolver.sources.is_installed(source, meant.library))

    def _may_stand_for_it(self, other: Definition, source: Source, use: NameUse) -> bool:
        if other.is_local:
            return other.key in self._imported_locals or self._may_be_outside_its_scope(other, source, use)
        if other.is_member:
            return self._has_member and self._may_only_describe_it(other)
        is_rebound = any(
            _is_bound_twice(each, use.name) for each in (source, other.source) if use.name in each.outline.imported
        )
        return is_rebound or self._may_be_twin(other)

    def _may_be_outside_its_scope(self, local: Definition, source: Source, use: NameUse) -> bool:
        """The second `f` of `def g(f=f)` is not the parameter, and an import is no use of a local."""
        if is_imported(source.document, use.span.start):
            self._imported_locals.add(local.key)
            return True
        declared = local.symbol.name_start
        if _DEFAULT_FOLLOWS.fullmatch(source.document.text, declared + len(use.name), use.span.start):
            return True
        return _is_in_header(source, use.span.start) and _is_in_header(source, declared)

    def _may_only_describe_it(self, member: Definition) -> bool:
        """A value can fit an interface, or a type with no name, without saying so."""
        if self._may_be_twin(member):
            return True
        if member.source.language.implicit_this or member.source.rules.structural:
            return False
        owner = self._members.owner_of(member)
        return owner is None or owner.symbol.kind != "class"

    def _may_be_twin(self, other: Definition) -> bool:
        """A stub, a prototype, a variant for another platform or a reopened class declares the same thing again."""
        for own in self._definitions:
            if own.full_name == other.full_name and own.path != other.path:
                is_stub = own.path.partition(".")[0] == other.path.partition(".")[0]
                is_guess = own.symbol.exported and other.symbol.exported and not other.source.rules.query
                if is_stub or is_guess or any(each.symbol.is_function and each.is_bodiless for each in (own, other)):
                    return True
        return False

    def _may_override(self, member: Definition) -> bool:
        """Whether it is a method whose type has bases that are not all known."""
        comparable = (each for each in self._definitions if each.symbol.kind == member.symbol.kind == "method")
        language = member.source.language.base_name
        if self._only_shares_name(member):
            return False
        if self.is_same(member) or not any(each.source.language.base_name == language for each in comparable):
            return False
        owner = self._members.owner_of(member)
        if owner is None or owner.symbol.kind not in TYPES or not member.source.rules.query:
            return True
        return not member.source.rules.structural and self._members.has_unknown_base(owner)

    def _may_take_its_value(self, declared: Definition) -> bool:
        """A pattern such as `{ size }` reads a member, and a framework may fill a parameter by its name."""
        source, offset = declared.source, declared.symbol.name_start
        binding = None if declared.symbol.is_function else source.names.binding_at(offset)
        if binding and binding.pattern and "{" in source.document.text[slice(*binding.pattern)]:
            return True
        return declared.is_local and self._is_decorated and _is_in_header(source, offset)

    @computed_once
    def _is_decorated(self) -> bool:
        return any(
            decorators_of(each) for each in self._definitions if each.symbol.is_function and each.source.rules.hoists
        )


def decorators_of(definition: Definition) -> list[str]:
    """Also annotations and attributes, without their arguments."""
    source, symbol = definition.source, definition.symbol
    start = leading_start(source.document.text, source.language, symbol)
    return [each + "]" * ("[" in each) for each in _DECORATOR.findall(source.names.code(start, symbol.name_start))]


def is_private(member: Definition) -> bool:
    return bool(_PRIVATE.match(member.symbol.signature))


def _is_package_clause(source: Source, use: NameUse) -> bool:
    return source.document.text.endswith("package ", 0, use.span.start) and bool(source.package)


def _are_private_namesakes(one: Definition, other: Definition) -> bool:
    is_either_private = any(each.symbol.is_function and is_private(each) for each in (one, other))
    return is_either_private and one.source.language.implicit_this and one.symbol.owner != other.symbol.owner


def _is_in_header(source: Source, offset: int) -> bool:
    return any(each.is_function and offset < each.body_start for each in source.document.structure.enclosing(offset))


def _is_bound_twice(source: Source, name: str) -> bool:
    """As by `try: import … except: …`. Which binding holds is decided when the code runs."""
    imports = source.document.structure.imports
    modules = {each.module for each in imports if name == each.alias or any(name == local for _, local in each.names)}
    is_defined = any(source.symbols[n].parent < 0 and not source.symbols[n].owner for n in source.outline.named(name))
    return len(modules) + is_defined > 1

"""The members of a type: those in its body, those added elsewhere, and those that it inherits."""

import re
from collections.abc import Callable, Iterator

from inview.index.records import addition_to
from inview.symbols.full_names import full_name
from inview.symbols.sources import TYPES, Definition, Source, Sources, folder_of
from inview.symbols.values import Named, Outside, Value
from inview.syntax.expression import Expression

_MAX_ANCESTORS = 40
_MAX_FILES = 60
_MAX_ASSIGNMENTS = 4
# Bases that only mark a class, and give it no members worth naming.
_MARKERS = ("Generic", "Protocol", "ABC", "object")

TypesNamed = Callable[[Source, Expression, Named | None], list[Value]]


class Members:
    def __init__(self, sources: Sources, types_named: TypesNamed) -> None:
        """`types_named` evaluates a type as a file spells it, for the type arguments of a member's owner."""
        self._sources, self._types_named = sources, types_named
        self._own: dict[tuple[tuple[str, int], str], list[Definition]] = {}
        self._lineages: dict[tuple[str, int], list[Named | Outside]] = {}
        self._owners: dict[tuple[str, int], Definition | None] = {}
        self._blocks: dict[tuple[str, int], list[Definition]] = {}

    def find(self, holder: Named, name: str, *, skip_own: bool = False) -> list[Value]:
        """Returns the nearest declarations. If none is ours but a base is a library's, the member must be there."""
        if not holder.definition.source.rules.captures("static"):
            return self._nearest(holder, name, skip_own, None)
        found = self._nearest(holder, name, skip_own, not holder.is_instance)
        # A class may pass a call on to an instance, as a mailer does, or take a module's methods as its own.
        return found if holder.is_instance or _has_own(found) else self._nearest(holder, name, skip_own, False)

    def _nearest(self, holder: Named, name: str, skip_own: bool, static: bool | None) -> list[Value]:
        def declared_by(kind: Named) -> list[Definition]:
            return [each for each in self.own(kind.definition, name) if static in (None, each.is_static)]

        own = [] if skip_own else declared_by(holder)
        assigned: list[Value] = [Named(each, owner=holder, receiver=holder) for each in own]
        if own and not _only_assigns(own[0]):
            return assigned
        ancestors = self.ancestors(holder)
        if skip_own:  # `parent::` passes over the class's own traits as well.
            mixins = {each.definition.key for each in self._bases(holder, only_mixins=True) if isinstance(each, Named)}
            ancestors = [each for each in ancestors if not (isinstance(each, Named) and each.definition.key in mixins)]
        for ancestor in ancestors:
            if isinstance(ancestor, Named) and (own := declared_by(ancestor)):
                inherited: list[Value] = [Named(each, owner=ancestor, receiver=holder) for each in own]
                if not _only_assigns(own[0]) and not (assigned and ancestor.definition.symbol.kind == "interface"):
                    return inherited
                assigned = assigned or inherited
        if assigned:
            return assigned
        libraries = [each.member(name) for each in ancestors if isinstance(each, Outside)]
        readable = None if self._sources.reads_libraries else 1  # Without their sources, assume the first.
        return [*libraries[:readable]]

    def all(self, holder: Named) -> list[Definition]:
        """Lists each member once, the type's own first."""
        found: dict[str, Definition] = {}
        for each in (holder, *self.ancestors(holder)):
            for member in self.declared(each.definition) if isinstance(each, Named) else ():
                found.setdefault(member.symbol.name, member)
        return list(found.values())

    def own(self, holder: Definition, name: str) -> list[Definition]:
        if (holder.key, name) not in self._own:
            source = holder.source
            named = [source.definition(number) for number in source.outline.named(name)]
            inside = [each for each in named if _is_inside(each, holder) and not _is_block(each)]
            if source.rules.members_anywhere:  # A field and an added method may share a name.
                inside += self._added(holder, [], name)
            self._own[holder.key, name] = (
                inside
                or [*self._assigned(holder, name)][:_MAX_ASSIGNMENTS]
                or [each for each in named if self._is_added_to(holder, each)]
                or [*self._added(holder, self._adding(holder, name), name)]
                or _generated(holder, name)
            )
        return self._own[holder.key, name]

    def declared(self, holder: Definition) -> list[Definition]:
        source = holder.source
        inside = [source.definition(number) for number in source.outline.children.get(holder.number or 0, ())]
        return [
            *(inside if holder.number is not None else ()),
            *self._assigned(holder, None),
            *self._added(holder, self._adding(holder), None),
        ]

    def ancestors(self, holder: Named) -> list[Named | Outside]:
        """Lists the bases depth first. One that several share comes after all of them, as Python orders it."""
        key = holder.definition.key
        if key in self._lineages and not (holder.arguments and self._lineages[key]):
            return self._lineages[key]
        self._lineages[key] = []  # This ends a circle of inheritance.
        found: dict[object, Named | Outside] = {}
        for base in self._bases(holder):
            for each in [base, *(self.ancestors(base) if isinstance(base, Named) else ())]:
                identity = each.definition.key if isinstance(each, Named) else (each.module.name, each.names)
                found.pop(identity, None)
                found[identity] = each
        found.pop(key, None)
        lineage = list(found.values())[:_MAX_ANCESTORS]
        self._lineages[key] = lineage
        if holder.arguments:  # They depend on the type arguments, so they are not cached.
            del self._lineages[key]
        return lineage

    def owner_of(self, member: Definition) -> Definition | None:
        """Returns the type that a method or field belongs to, or that a block of additions is for."""
        if member.key not in self._owners:
            self._owners[member.key] = None  # The `A` of `A::f` is itself looked up from inside `f`.
            self._owners[member.key] = self._owner_of(member)
        return self._owners[member.key]

    def _owner_of(self, member: Definition) -> Definition | None:
        source, symbol = member.source, member.symbol
        around = [each for each in source.enclosing(symbol.name_start) if each.key != member.key]
        if member.number is None:
            # Any other is a field of a literal, or of a type that has no name.
            is_own = (binding := source.names.binding_at(symbol.name_start)) and binding.role == "field"
            return next((each for each in around if each.symbol.kind in TYPES and is_own), None)
        if around and around[0].symbol.kind in (*TYPES, "variable") and not _is_block(member):
            return around[0]
        named = Expression("name", name=symbol.owner, at=symbol.start)
        block = next(filter(_is_block, [member, *around[:1]]), None)
        if block and (path := source.names.receiver_before(block.symbol.name_start)):  # As in `impl input::Parser`.
            named = source.names.type_in(path[0], block.symbol.name_start + len(block.symbol.name))
        elif source.rules.includes and (path := source.names.receiver_before(symbol.name_start)):
            named = source.names.type_in(*path)
        owners = self._types_named(source, named, None) if symbol.owner else []
        return next((each.definition for each in owners if isinstance(each, Named)), None)

    def has_unknown_base(self, holder: Definition) -> bool:
        """Whether the type or one of its ancestors names a base that is not in the workspace."""
        ancestors = (each.definition for each in self.ancestors(Named(holder)) if isinstance(each, Named))
        for each in (holder, *ancestors):
            written = each.source.names.with_role("base", each.symbol.start, each.symbol.body_start)
            if len(written) > sum(isinstance(base, Named) for base in self._bases(Named(each))):
                return True
        return False

    def _bases(self, holder: Named, *, only_mixins: bool = False) -> Iterator[Named | Outside]:
        context = Named(holder.definition, owner=holder)
        for declaration in [holder.definition, *self._blocks_of(holder.definition)]:
            source, symbol = declaration.source, declaration.symbol
            written = source.names.with_role("base", symbol.body_start if only_mixins else symbol.start, symbol.end)
            # Traits and mixins come before the superclass. Those of a type inside this one are not its own.
            in_body = [each for each in written if each.at >= symbol.body_start and _stands_in(each.at, declaration)]
            for binding in [*in_body, *(each for each in written if each.at < symbol.body_start)]:
                spelled = source.names.declared_type(binding)
                for base in self._types_named(source, spelled, context) if spelled else ():
                    is_type = isinstance(base, Named) and base.definition.symbol.kind in TYPES
                    if isinstance(base, Named | Outside) and (is_type or _is_library_base(base, declaration)):
                        yield base

    def _blocks_of(self, holder: Definition) -> list[Definition]:
        """Returns the other declarations that may name bases: Rust's `impl` blocks, and the parts of a C# class."""
        source, name = holder.source, holder.symbol.name
        if holder.key not in self._blocks and source.rules.members_anywhere:
            files = self._sources.opened(source, self._sources.defining(source, name)[:_MAX_FILES])
            named = [file.definition(n) for file in dict.fromkeys([source, *files]) for n in file.outline.named(name)]
            self._blocks[holder.key] = [each for each in named if self._extends(holder, each)]
        return self._blocks.get(holder.key, [])

    def _extends(self, holder: Definition, other: Definition) -> bool:
        if _is_block(other):
            return (owner := self.owner_of(other)) is not None and owner.key == holder.key
        is_part = other.key != holder.key and holder.source.rules.are_one_type(holder.symbol, other.symbol)
        return is_part and full_name(other) == full_name(holder)

    def _adding(self, holder: Definition, name: str = "") -> list[str]:
        """Returns the files that declare this member, or any, for a type of the holder's name."""
        addition = addition_to(holder.symbol.name, name)
        folder = None if holder.source.rules.includes else folder_of(holder.path)
        return self._sources.defining(holder.source, addition, folder) if _takes_additions(holder) else []

    def _added(self, holder: Definition, paths: list[str], name: str | None) -> Iterator[Definition]:
        source = holder.source
        if source.rules.members_anywhere:
            for block in self._blocks_of(holder):
                inside = map(block.source.definition, block.source.outline.children.get(block.number or 0, ()))
                yield from (each for each in inside if name in (None, each.symbol.name))
            return
        near = [path for path in paths if path != source.path]
        others = self._sources.opened(source, sorted(near, key=len)[:_MAX_FILES])
        for file in [source, *others] if name is None else others:
            numbers = file.outline.children.get(-1, ()) if name is None else file.outline.named(name)
            owned = (number for number in numbers if file.symbols[number].owner == holder.symbol.name)
            yield from (each for each in map(file.definition, owned) if self._is_added_to(holder, each))

    def _is_added_to(self, holder: Definition, member: Definition) -> bool:
        if member.source.rules.includes:
            owner = self.owner_of(member) if member.symbol.owner == holder.symbol.name else None
            return owner is not None and owner.key == holder.key
        return member.symbol.owner == holder.symbol.name and member.symbol.parent < 0 and not _is_block(member)

    def _assigned(self, holder: Definition, name: str | None) -> Iterator[Definition]:
        """Yields the fields that a constructor's parameters declare, and those that methods assign to `self`."""
        source, symbol = holder.source, holder.symbol
        if symbol.kind != "class" or not source.rules.query:
            return
        bindings = source.names.with_role("field", symbol.start, symbol.end)
        if source.rules.hoists:
            matches = field_assignment(name).finditer(source.document.text, symbol.start, symbol.end)
            places = (match.start(1) for match in matches)
            bindings += [each for each in map(source.names.binding_at, places) if each and each.role == "field"]
        for binding in bindings:
            if name in (None, binding.name):
                field_definition = source.definition_at(binding.at, binding.name, binding.end, is_local=False)
                if field_definition.symbol.owner == symbol.name:
                    yield field_definition


def field_assignment(name: str | None = None) -> re.Pattern[str]:
    """Matches `self.name =` and its like. Starting with the dot lets a search skip ahead."""
    field = re.escape(name) if name else r"\w+"
    return re.compile(rf"\.(?<=(?:self|this)\.)({field})\s*(?::|=(?!=))")


def _only_assigns(field: Definition) -> bool:
    """Whether it is JavaScript's `this.name = value`, which makes no new field if a base declares one."""
    source = field.source
    is_assignment = field.number is None and source.document.text.endswith(".", 0, field.symbol.name_start)
    return is_assignment and source.rules.assigns_exports


def _has_own(members: list[Value]) -> bool:
    return any(isinstance(each, Named) for each in members)


def _stands_in(offset: int, holder: Definition) -> bool:
    types = (each for each in holder.source.enclosing(offset) if each.symbol.kind in TYPES)
    return next(types, holder).key == holder.key


def _generated(holder: Definition, name: str) -> list[Definition]:
    source, symbol = holder.source, holder.symbol
    if not source.rules.field_behind:
        return []
    field = source.rules.field_behind(name, source.document.text[symbol.start : symbol.end])
    named = map(source.definition, source.outline.named(field))
    return [each for each in named if _is_inside(each, holder) and not each.symbol.is_function]


def _is_inside(member: Definition, holder: Definition) -> bool:
    return holder.number in (member.symbol.parent, member.source.holder_of(member.symbol))


def _is_block(definition: Definition) -> bool:
    """Whether it only holds members for a type that is declared elsewhere, as Rust's `impl` does."""
    return definition.symbol.kind == "module" and bool(definition.symbol.owner)


def _takes_additions(holder: Definition) -> bool:
    source = holder.source
    return (
        (source.language.detached_methods or source.rules.includes)
        and not holder.is_local
        and holder.symbol.kind != "interface"
    )


def _is_library_base(base: Value, declaration: Definition) -> bool:
    """A library's trait that a block implements is no reason to think that an unknown member is that library's."""
    return isinstance(base, Outside) and base.name not in _MARKERS and not _is_block(declaration)

"""Says what a name means. Gather, cards, search and packs all ask here.

A plain name is looked up through its scopes, imports and package (scopes.py, modules.py). For `a.b`, inference.py works
out the type of `a`, and members.py finds `b` in it. Nothing is stored but each file's own facts, so an edit leaves
nothing stale. When the declarations do not settle it, the resolver gives no definition, only candidates.
"""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from inview.files.document import Document
from inview.index.records import addition_to
from inview.index.view import IndexView
from inview.symbols.containers import is_container
from inview.symbols.full_names import full_name
from inview.symbols.inference import Inference
from inview.symbols.modules import file_namespace
from inview.symbols.overloads import fitting, is_undecided
from inview.symbols.prototypes import Prototypes
from inview.symbols.sources import BUILT_IN, TYPES, Definition, Source, Sources, files_mentioning
from inview.symbols.values import Module, Named, Outside, Record, Role, Value
from inview.syntax.binding import Binding
from inview.syntax.expression import NAME, Expression
from inview.syntax.file_roles import module_path, role_of_file
from inview.syntax.structure import Symbol
from inview.text.positions import Span
from inview.workspace.snapshot import Snapshot

_NAME = re.compile(rf"(?<![\w$]){NAME.pattern}")
_CALL = re.compile(r"(?:(?:::)?<[^()\n;=]{0,200}>|\?\.|!)?\(")
_HYPHENATED = re.compile(r"(?<=<)\w++-[\w-]++")
_CLOSURE = re.compile(r" ?\{")
_OPERATOR_GOES_ON = re.compile(r"=(?!>)|~")
_JOINTS = re.compile(r"(?<=\w)(?:#|\\|->)")
_RECEIVER = re.compile(r"\(\*?([\w.]+)\)(?=\.)")
_LONGEST_NAME = 200
_MAX_NAMESAKE_FILES = 60
_MAX_CANDIDATE_FILES = 12


class NameUse(NamedTuple):
    name: str
    span: Span
    called: bool


class Resolution(NamedTuple):
    use: NameUse | None = None
    definitions: tuple[Definition, ...] = ()
    """Empty when the resolver cannot tell. Several for overloads, or for a receiver that may have several types."""
    library: str = ""
    """For a name from outside the workspace, its module. It has definitions only if the library's source was read."""
    library_name: str = ""
    """Its name in that module, such as `Server.listen`."""

    @property
    def certain(self) -> bool:
        return bool(self.definitions or self.library)


class Resolver:
    """Make one for each request and thread. With `libraries`, it also reads the sources of installed packages."""

    def __init__(self, snapshot: Snapshot, *, libraries: bool = False, one_variant: bool = False) -> None:
        """With `one_variant`, a name that a package defines once for each platform is looked up in one file only."""
        self._snapshot = snapshot
        self.sources = Sources(snapshot, libraries=libraries, one_variant=one_variant)
        self.inference = Inference(self.sources)
        self.prototypes = Prototypes(self.sources, self.inference.modules.includes, self.inference.members)
        self.settled: dict[tuple[Document, Span], Resolution] = {}
        """The uses whose meaning a compiler has given."""

    def at(self, document: Document, offset: int) -> Resolution:
        """Resolves the name that the offset is in or just after."""
        near = _NAME.finditer(document.text, max(0, offset - _LONGEST_NAME), offset + _LONGEST_NAME)
        start = max((each.start() for each in near if each.start() <= offset <= each.end()), default=None)
        use = None if start is None else next(self.uses_in(document, start, start + 1), None)
        return self.resolve(document, use) if use else Resolution()

    def uses_in(self, document: Document, start: int, end: int) -> Iterator[NameUse]:
        """Yields the names that start in a range, but not those in comments and strings."""
        source = self.sources.of(document)
        return (use_at(source, *word) for word in words_in(document, start, end) if source.names.is_code(word[0]))

    def resolve(self, document: Document, use: NameUse) -> Resolution:
        if self.settled and (document, use.span) in self.settled:
            return self.settled[document, use.span]
        source, offset = self.sources.of(document), use.span.start
        values = self._meanings(source, use, "callee" if use.called else "value")
        outside = [each for each in values if isinstance(each, Outside)]
        if outside and len(outside) == len(values):
            meant = next(filter(self.inference.in_library, outside), outside[0])
            definitions = self._definitions(self.inference.in_library(meant))
            return Resolution(use, definitions, meant.module.name or BUILT_IN, ".".join(meant.names))
        definitions = self._definitions(values)
        if definitions and definitions[0].is_local and source.rules.hoists:
            definitions = (min(definitions, key=lambda each: each.symbol.name_start),)
        elif definitions and (definitions[0].is_local or definitions[0].number is None):
            definitions = definitions[:1]  # The rest are further assignments to it.
        elif definitions and use.called:
            definitions = fitting(self.prototypes.once_each(definitions), source, offset, self.inference)
            definitions = () if is_undecided(definitions) else definitions
        return Resolution(use, self.prototypes.whole(definitions), definitions[0].library if definitions else "")

    def named(self, spelled: str) -> list[Definition]:
        """Returns what `name`, `Type.name`, `module.name` or `path:name` may mean, the likeliest first."""
        path, _, dotted = _as_dotted(spelled).rpartition(":")
        qualifier, _, name = dotted.strip().removesuffix("()").rpartition(".")
        found = [
            each
            for index in self._snapshot.searched_indexes()
            for file in _likeliest_first(_code_naming(index, name), path, qualifier, _declaring(index, qualifier))
            if (source := self.sources.listed(index, file))
            for each in _declarations(source, name)
            if not qualifier or _is_qualified_by(each, qualifier)
        ]
        holders = [] if found or not qualifier else self.named(f"{path}:{qualifier}")
        inherited = (self.inference.member(Named(holder), name) for holder in holders if holder.symbol.kind in TYPES)
        found += self._definitions(value for values in inherited for value in values)
        return sorted(found, key=lambda each: (role_of_file(each.path) != "source", each.symbol.kind == "property"))

    def candidates(self, document: Document, use: NameUse) -> list[Definition]:
        """Returns the definitions that share the name and the language, for a use that could not be resolved."""
        source = self.sources.of(document)
        paths = _likeliest_first(self.sources.defining(source, use.name), "", "")[:_MAX_CANDIDATE_FILES]
        files = dict.fromkeys([source, *self.sources.opened(source, paths)])
        return [each for file in files for each in _declarations(file, use.name)]

    def members(self, definition: Definition) -> list[Definition]:
        """Returns a type's members, inherited ones included."""
        return self.members_of(self.inference.types_of(Named(definition)))

    def holders_before(self, document: Document, offset: int) -> list[Value]:
        """Returns the types or modules that the expression before a trailing `.` may be."""
        source = self.sources.of(document)
        receiver = source.names.receiver_before(offset)
        holders = self.inference.types(source, source.names.value_in(*receiver), None) if receiver else []
        return self.inference.behind_arrow(source, holders, offset)

    def types_of(self, definition: Definition) -> list[Definition]:
        """Returns the types of what a variable or field holds."""
        types = self._definitions(self.inference.types_of(Named(definition)))
        return [each for each in types if each.symbol.kind in TYPES]

    def locals_at(self, document: Document, offset: int) -> list[Definition]:
        """Returns the parameters and local variables in scope, the nearest first."""
        source = self.sources.of(document)
        bindings = source.names.locals_at(offset)
        return [source.definition_at(each.at, each.name, each.end, is_local=True) for each in bindings]

    def imported(self, document: Document, name: str) -> list[Definition]:
        """Returns what a name means at the top of a file, whether or not the file uses it yet."""
        return list(self._definitions(self.inference.modules.global_name(self.sources.of(document), name)))

    def _meanings(self, source: Source, use: NameUse, role: Role) -> list[Value]:
        offset, names, inference = use.span.start, source.names, self.inference
        bare = use.name.removeprefix(source.rules.sigil)  # The outline names `$size` without its mark.
        number = source.outline.declared_at(use.span.end - len(bare), bare)
        if number is not None and source.symbols[number].kind != "module":
            binding = names.binding_at(offset)
            # An embedded field has no name but that of its type, and so is a use of that.
            is_embedded = binding and binding.type and binding.type[0] <= offset < binding.type[1]
            if not (is_embedded or (binding and binding.scope and source.symbols[number].kind == "variable")):
                return [Named(source.definition(number))]
        receiver = names.receiver_before(offset)
        qualifier = names.code(*receiver).strip() if receiver else ""
        if source.rules.qualifier:
            return inference.modules.qualified(source, qualifier, use.name)
        if receiver:
            value = names.value_in(*receiver)
            found = inference.meanings(source, Expression("member", (value,), bare, offset), None, role)
            if found or source.rules.query or inference.meanings(source, value, None):
                return found
            return inference.modules.qualified(source, qualifier, use.name)
        binding = None if use.called else names.binding_at(offset)
        if binding and binding.role == "label":
            holder = names.declared_type(binding) or names.assigned_value(binding)
            role_of_holder: Role = "type" if binding.type else "value"
            types = inference.types(source, holder, None, role_of_holder) if holder else []
            # The keys of a map are ordinary names.
            if not (binding.type and any(map(is_container, types))):
                holders = (each for each in types if isinstance(each, Named | Record))
                return [each for value in holders for each in inference.member(value, use.name)]
        # The outline lacks the fields of a type that has no name.
        if binding and (binding.role == "field" or _is_declared_field(source, binding)):
            return [Named(source.definition_at(offset, use.name, binding.end, is_local=False))]
        if source.document.text.startswith("::", use.span.end):
            role = "type"
        found = inference.meanings(source, Expression("name", (), use.name, offset), None, role)
        if source.document.text.startswith(("!(", "![", "!{", "! {"), use.span.end):
            return found or inference.modules.macro(source, use.name)
        # In `import { a as b }`, `a` is not a name of this file.
        renamed = [module for module, name in source.outline.imported.values() if name == use.name]
        return found or (inference.modules.imported(source, renamed[0], use.name) if renamed else [])

    def _definitions(self, values: Iterable[Value]) -> tuple[Definition, ...]:
        values = list(values)
        found = [each.definition for each in values if isinstance(each, Named)]
        modules = [] if found else [each for each in values if isinstance(each, Module)]
        found += [_whole_file(file) for each in modules for file in self.inference.modules.files_of(each, 1)]
        if all(each.library for each in found):
            found.sort(key=lambda each: not each.doc)  # A stub has the types, but often only the source has the doc.
        return tuple({each.key: each for each in found}.values())

    def members_of(self, holders: list[Value]) -> list[Definition]:
        found: list[Definition] = []
        for holder in holders:
            if isinstance(holder, Named):
                found += self.inference.members.all(holder)
            elif isinstance(holder, Record):
                fields = (self.inference.member(holder, field.name) for field in holder.fields if field.name)
                found += self._definitions(value for values in fields for value in values)
            elif isinstance(holder, Module):
                for file in self.inference.modules.files_of(holder):
                    top = map(file.definition, file.outline.children.get(-1, ()))
                    found += [each for each in top if each.symbol.exported and not each.symbol.owner]
        return list({each.key: each for each in found}.values())


def words_in(document: Document, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yields the range of all that looks like a name and starts in a range of code, also in comments and strings."""
    is_code = document.language.family == "code"
    matches = _NAME.finditer(document.text, max(0, start), end + _LONGEST_NAME) if is_code else ()
    return takewhile(lambda word: word[0] < end, map(re.Match.span, matches))


def use_at(source: Source, start: int, end: int) -> NameUse:
    """The use of the word in a range, with the `?` or `!` after it where that is part of a name."""
    text = source.document.text
    if text.startswith("-", end) or text.endswith("-", 0, start):  # It may be part of a component's tag.
        near = _HYPHENATED.finditer(text, max(0, start - _LONGEST_NAME), end + _LONGEST_NAME)
        tags = (each for each in near if each.start() <= start < each.end() and each[0] in source.outline.imported)
        start, end = next((each.span() for each in tags), (start, end))
    if text.startswith(source.rules.name_endings, end) and not _OPERATOR_GOES_ON.match(text, end + 1):
        end += 1
    # `@size` is another name than `size`. A `$` is left off, since `self::$size` is a use of the field `size`.
    if (sigil := source.rules.sigil) and not NAME.match(sigil) and text.endswith(sigil, 0, start):
        start -= len(sigil)
    # A type may stand before a brace too.
    takes_closure = source.rules.trailing_closures and text[start].islower() and _CLOSURE.match(text, end)
    return NameUse(text[start:end], Span(start, end), bool(takes_closure or _CALL.match(text, end)))


def _as_dotted(spelled: str) -> str:
    """Rewrites `A::b`, `A#b`, `A\\b`, `A->b` and `(*A).b` as `A.b`. A path before a single colon stays as it is."""
    path, colon, name = spelled.replace("::", ".").rpartition(":")
    return path + colon + _JOINTS.sub(".", _RECEIVER.sub(r"\1", name.lstrip("\\")))


def _is_declared_field(source: Source, binding: Binding) -> bool:
    is_typed = binding.type is not None and binding.at < binding.type[0] and not binding.pattern
    return is_typed and not binding.scope and source.outline.declared_at(binding.at, binding.name) is None


def _declarations(source: Source, name: str) -> list[Definition]:
    named = map(source.definition, source.outline.named(name))
    return [
        each
        for each in named
        if each.symbol.kind != "section" and not (each.symbol.kind == "module" and each.symbol.owner)
    ]


def _code_naming(index: IndexView, name: str) -> list[str]:
    paths = index.defining(name) or files_mentioning(index, name)
    return [path for path in paths if index.language(path).family == "code"]


def _declaring(index: IndexView, qualifier: str) -> set[str]:
    """The files that declare the qualifier's type, or add members to it."""
    owner = qualifier.rpartition(".")[2]
    return {*index.defining(owner), *index.defining(addition_to(owner))} if owner else set()


def _likeliest_first(paths: list[str], wanted: str, qualifier: str, kept: Container[str] = ()) -> list[str]:
    """Only so many are worth opening, but the limit never cuts off those that are `kept`."""
    paths = [path for path in paths if f"/{path}".endswith(f"/{wanted}" * bool(wanted))]
    hint = qualifier.rpartition(".")[2].lower()
    paths.sort(key=lambda path: (hint not in path.lower(), role_of_file(path) != "source", path.count("/")))
    return [path for number, path in enumerate(paths) if number < _MAX_NAMESAKE_FILES or path in kept]


def _is_qualified_by(definition: Definition, qualifier: str) -> bool:
    around = [each.symbol.name for each in reversed(definition.source.enclosing(definition.symbol.name_start)[1:])]
    module, owners = module_path(definition.path).split("/"), around or [definition.symbol.owner]
    namespace = _as_dotted(file_namespace(definition.source)).split(".")
    spellings = [".".join(filter(None, ["", *path, *owners])) for path in (module, module[:-1], namespace)]
    spellings.append(".".join(full_name(definition)[:-1]))
    return any(f".{spelling}".endswith(f".{qualifier}") for spelling in spellings)


def _whole_file(source: Source) -> Definition:
    name = module_path(source.path).rpartition("/")[2]
    return Definition(source, Symbol(name, "module", 0, len(source.document.text), 0, 0, signature=source.path), None)

"""What a name at the top of a file means: its own definition, an import, or one of its package."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from inview.symbols.includes import Includes
from inview.symbols.namespaces import Namespaces
from inview.symbols.sources import Definition, Source, Sources, folder_of
from inview.symbols.values import Module, Named, Outside, Role, Value
from inview.syntax.expression import Expression
from inview.syntax.file_roles import module_name
from inview.syntax.imports.files import ancestors
from inview.syntax.structure import Symbol

_MAX_NAMESAKES = 40
_MAX_WILDCARD_DEPTH = 6
# Above this many files in a module, the index says which of them to open.
_FEW_FILES = 2
_NAMESPACE_REACH = 8000
_GLOBAL = "declare global"
_DEFAULT_EXPORT = re.compile(r"export\s+default|as\s+default|default\s*[,}]|exports\.default|exports?\s*=")
_DOTTED = re.compile(r"[\w.]+")


class Modules:
    def __init__(self, sources: Sources, meanings: Callable[[Source, Expression], list[Value]]) -> None:
        """`meanings` evaluates the expression that a module exports."""
        self._sources, self._meanings = sources, meanings
        self._offered: dict[tuple[Source, str], list[Value]] = {}
        self._overloads: dict[tuple[Source, str], list[Value]] = {}
        self._searched: list[tuple[Source, str]] = []
        self._wildcard_depth = 0
        self.includes = Includes()
        self.namespaces = Namespaces(sources, self.includes)

    def global_name(self, source: Source, name: str, offset: int = 0, role: Role = "value") -> list[Value]:
        if name in source.rules.path_roots:
            return [Module(source, name)]
        if source.rules.includes:
            found = self.namespaces.look_up(source, name, offset, role)
        else:
            found = self._offered_by(source, name)
        return found or ([Outside(Module(source, ""), (name,))] if name in source.rules.builtins else [])

    def declared_global(self, source: Source, name: str) -> list[Value]:
        """Finds a name that some file's `declare global` gives to all the others."""
        if not source.rules.assigns_exports or name in source.outline.imported:
            return []
        paths = {*self._sources.defining(source, name)} & {*self._sources.defining(source, "global")}
        files = self._sources.opened(source, sorted(paths)[:_MAX_NAMESAKES])
        blocks = (file.definition(number) for file in files for number in file.outline.named("global"))
        return [each for block in blocks if _is_ambient(block.symbol) for each in _children(Named(block), name)]

    def module(self, importer: Source, name: str) -> list[Value]:
        """Returns the module, or the type or inline module that the end of its name means inside a file."""
        module, rules = Module(importer, name), importer.rules
        paths = self._sources.module_paths(importer, name)
        head, _, last = name.rpartition(rules.separator)
        if len(paths) == 1 and (rules.namespace or (rules.path_roots and module_name(paths[0]) != last)):
            files = self._sources.opened(importer, paths)
            if inner := [value for file in files for value in _declared_in(file, last)]:
                return inner
        leads_here = head.rpartition(rules.separator)[2] in ("", *rules.path_roots, module_name(importer.path))
        if not paths and rules.path_roots and leads_here and (own := _declared_in(importer, last)):
            return own
        is_ours = paths or name.startswith(".") or name.partition(rules.separator)[0] in rules.path_roots
        return [module] if is_ours and not importer.library else [Outside(module)]

    def member(self, module: Module, name: str) -> list[Value]:
        importer = module.importer
        if importer.rules.includes:
            return self.namespaces.member(module, name)
        paths = self._sources.module_paths(importer, module.name)
        if found := self._in_module(importer, paths, name):
            return found
        if not paths and module.name.rpartition(importer.rules.separator)[2] in importer.rules.path_roots:
            return _declared_in(importer, name) or self._submodule(module, name, paths)  # It is this very file.
        return self._submodule(module, name, paths)

    def exported(self, files: Iterable[Source], name: str) -> list[Value]:
        found: list[Value] = []
        for file in files:
            if file.language.folder_is_package:
                found += _declared_in(file, name)
            else:
                found += self._offered_by(file, name) or self._assigned_export(file, name)
        return found

    def submodule_name(self, module: Module, name: str) -> str:
        return module.name + module.importer.rules.separator * (not module.name.endswith(".")) + name

    def files_of(self, module: Module, most: int | None = None) -> list[Source]:
        return self._sources.opened(module.importer, self._sources.module_paths(module.importer, module.name)[:most])

    def imported(self, source: Source, module: str, name: str) -> list[Value]:
        """Returns what `name` means in a module, or with no name the module itself."""
        found: list[Value] = []
        if name and source.rules.namespace:  # The import names a type, which has a file of its own.
            files = self._sources.opened(source, self._sources.module_paths(source, module, name))
            found = self.exported(files, name) or self._in_namespace(source, module, name)
        for holder in [] if found else self.module(source, module):
            if isinstance(holder, Module) and name:
                found += self.member(holder, name) or ([holder] if self._is_own_default(holder, name) else [])
            elif isinstance(holder, Module) and source.rules.assigns_exports and not source.language.dialect_of:
                # `require` gives what the module assigned to its exports.
                found += [*self.exported(self.files_of(holder), "default"), holder]
            elif isinstance(holder, Named) and name:
                found += _children(holder, name)
            else:
                found.append(holder.member(name) if isinstance(holder, Outside) and name else holder)
        return found

    def _is_own_default(self, module: Module, name: str) -> bool:
        """A module with no default export, such as a component's file, is itself what a default import gives."""
        files = self.files_of(module) if name == "default" and module.importer.rules.assigns_exports else []
        return any(file.rules.assigns_exports and not _DEFAULT_EXPORT.search(file.document.text) for file in files)

    def _offered_by(self, source: Source, name: str) -> list[Value]:
        key = (source, name)
        if key in self._offered:
            return self._offered[key]
        self._offered[key], first = [], len(self._searched)  # This ends a circle of imports.
        self._searched.append(key)
        own, imported = _declared_in(source, name), source.outline.imported.get(name)
        found = self._offered[key] = (
            own
            or (self.imported(source, *imported) if imported else self._in_package(source, name))
            or ([] if imported else self._by_wildcard(source, name))
        )
        # A file that was searched on the way may have found nothing only because it imports the name from this one.
        while found and len(self._searched) > first:
            if not self._offered[searched := self._searched.pop()]:
                del self._offered[searched]
        return found

    def _assigned_export(self, file: Source, name: str) -> list[Value]:
        """Follows `export default x`, `export { x as name }` and assignments to `module.exports`."""
        exports = file.names.with_role("export", 0, len(file.document.text)) if file.rules.assigns_exports else []
        values = {each.name: file.names.assigned_value(each) for each in exports if each.name in (name, "default")}
        if value := values.get(name):
            return self._meanings(file, value)
        whole = values.get("default")
        return self._meanings(file, Expression("member", (whole,), name)) if whole else []

    def _submodule(self, module: Module, name: str, own_paths: tuple[str, ...]) -> list[Value]:
        paths = self._sources.module_paths(module.importer, module.name, name)
        if module.importer.rules.has_submodules and paths and paths != own_paths:
            return [Module(module.importer, self.submodule_name(module, name))]
        return []

    def _by_wildcard(self, source: Source, name: str) -> list[Value]:
        if self._wildcard_depth >= _MAX_WILDCARD_DEPTH:
            return []
        self._wildcard_depth += 1
        try:
            for module in source.outline.wildcards:
                offered = self.imported(source, module, name)
                if source.library:
                    offered += self.exported(self._sources.library_sources(source, module), name)
                if found := [each for each in offered if _passes_wildcard(source, each)]:
                    return found
            return []
        finally:
            self._wildcard_depth -= 1

    def _in_package(self, source: Source, name: str) -> list[Value]:
        """Looks in the files that are seen with no import: those of the folder, or of the namespaces in use."""
        if not source.language.folder_is_package:
            return []
        folder = folder_of(source.path)
        if not source.rules.namespace:
            return self._in_variants(source, self._sources.defining(source, name, folder), name, imported=False)
        paths = self._sources.defining(source, name)
        paths = sorted(paths, key=lambda path: (module_name(path) != name, folder_of(path) != folder))
        namesakes: dict[str, list[Named]] = {}
        for file in self._sources.opened(source, paths[:_MAX_NAMESAKES]):
            for each in _declared_in(file, name):
                assert isinstance(each, Named)
                namesakes.setdefault(_namespace_of(each.definition), []).append(each)
        parts = file_namespace(source).split(".")
        lengths = range(len(parts), -1, -1) if source.rules.sees_outer_namespaces else [len(parts)]
        in_use = [*(".".join(parts[:length]) for length in lengths), *source.outline.wildcards]
        everywhere = (namespace for namespace in namesakes if self._is_imported_everywhere(source, namespace))
        inside = namesakes.get(next((each for each in chain(in_use, everywhere) if each in namesakes), "?"), [])
        return [each for each in inside if folder_of(each.definition.path) == folder] or [*inside]

    def _is_imported_everywhere(self, source: Source, namespace: str) -> bool:
        if not source.rules.global_import:
            return False
        statement = source.rules.global_import.format(namespace)
        first, last = (set(self._sources.mentioning(source, word)) for word in (statement.split()[0], namespace))
        files = self._sources.opened(source, sorted(first & last, key=len)[:_MAX_NAMESAKES])
        return any(statement in file.document.text for file in files)

    def overloads(self, source: Source, name: str) -> list[Value]:
        """Returns all that a name means at the top of a file, where a function does not hide those of other files."""
        if (source, name) not in self._overloads:
            imports = source.document.structure.imports
            taken = [(each.module, own) for each in imports for own, local in each.names if local == name]
            taken += [(module, name) for module in (file_namespace(source), *source.outline.wildcards)]
            found = _declared_in(source, name)
            for module, own in taken:
                offered = self._in_namespace(source, module, own)
                namespace, _, last = module.rpartition(".")
                for holder in self._in_namespace(source, namespace, last) if last[:1].isupper() else ():
                    offered += _children(holder, own) if isinstance(holder, Named) else []
                found += [each for each in offered if isinstance(each, Named) and each.definition.symbol.exported]
            self._overloads[source, name] = [*dict.fromkeys(found)]
        return self._overloads[source, name]

    def macro(self, source: Source, name: str) -> list[Value]:
        """A macro needs no import, so it is the one of that name in the nearest folder above that has any."""
        paths = self._sources.defining(source, name)
        for folder in ancestors(folder_of(source.path)):
            below = [path for path in paths if path.startswith(f"{folder}/" if folder else "")]
            found = [
                each
                for file in self._sources.opened(source, below[:_MAX_NAMESAKES])
                for each in _declared_in(file, name)
            ]
            if macros := [
                each for each in found if isinstance(each, Named) and "macro" in each.definition.symbol.signature
            ]:
                return [*macros]
        return []

    def _in_namespace(self, source: Source, namespace: str, name: str) -> list[Value]:
        """Finds a name whose file does not lie where its namespace suggests."""
        paths = sorted(self._sources.defining(source, name), key=lambda path: module_name(path) != name)
        found = self.exported(self._sources.opened(source, paths[:_MAX_NAMESAKES]), name)
        return [each for each in found if isinstance(each, Named) and _namespace_of(each.definition) == namespace]

    def in_written_namespace(self, source: Source, parts: list[str], name: str) -> list[Value]:
        """Finds a name after a namespace that is spelled out, in full or from the file's own or an imported one."""
        separator, imported = source.rules.separator, source.outline.imported.get(parts[0])
        starts = [[*imported, *parts[1:]]] if imported else [parts, [file_namespace(source), *parts]]
        starts = starts if parts[0] else [parts]  # A leading separator starts from the top.
        namespaces = (separator.join(filter(None, start)) for start in starts)
        return next(filter(None, (self._in_namespace(source, each, name) for each in namespaces)), [])

    def qualified(self, source: Source, qualifier: str, name: str) -> list[Value]:
        """Returns what `qualifier.name` means when the qualifier is no value: a namespace, or a kind of definition."""
        if qualifier_of := source.rules.qualifier:
            found = dict.fromkeys([*_declared_in(source, name), *self._in_package(source, name)])
            return [
                each for each in found if isinstance(each, Named) and qualifier_of(each.definition.symbol) == qualifier
            ]
        if source.rules.query or not source.rules.namespace or not _DOTTED.fullmatch(qualifier):
            return []
        return [each for each in self.imported(source, qualifier, name) if isinstance(each, Named)]

    def _in_module(self, importer: Source, paths: tuple[str, ...], name: str) -> list[Value]:
        folder = folder_of(importer.path)
        if paths and folder_of(paths[0]) == folder and (own := importer.package):
            # A test that imports its own folder also sees what the other tests add to that package.
            beside = self._sources.opened(importer, self._sources.defining(importer, name, folder))
            return self._in_variants(importer, [each.path for each in beside if each.package != own], name)
        if len(paths) > _FEW_FILES and importer.language.folder_is_package:
            return self._in_variants(importer, self._sources.defining_among(importer, name, paths), name)
        return self._seen_by(importer, paths, name)

    def _seen_by(self, user: Source, paths: Sequence[str], name: str, *, imported: bool = True) -> list[Value]:
        """A folder may also hold a package of tests, and programs that the build ignores."""
        files, language = self._sources.opened(user, [*paths]), user.language
        if imported:
            return self.exported((each for each in files if each.package not in language.program_packages), name)
        return self.exported((each for each in files if not user.package or each.package in ("", user.package)), name)

    def _in_variants(self, user: Source, paths: list[str], name: str, *, imported: bool = True) -> list[Value]:
        """Starts with the files whose names end like the user's, as those for the same platform do."""
        if len(paths) < 2:
            return self._seen_by(user, paths, name, imported=imported)
        own, found = set(module_name(user.path).split("_")[1:]), list[Value]()
        for path in sorted(paths, key=lambda path: (-len(own & {*module_name(path).split("_")}), len(path), path)):
            found += self._seen_by(user, [path], name, imported=imported)
            if found and self._sources.one_variant:
                break
        return found


def file_module(declared: Definition) -> Module | None:
    """For a declaration such as `mod tcp;`, returns the module that lies in another file."""
    source, symbol = declared.source, declared.symbol
    if symbol.kind != "module" or symbol.owner or not source.rules.path_roots or not declared.is_bodiless:
        return None
    names = [each.symbol.name for each in reversed(source.enclosing(symbol.name_start))]
    return Module(source, source.rules.separator.join(["self", *names]))


def identity_of(kind: Named | Outside) -> object:
    """Equal for two values of one type, also if each platform has a declaration of its own for it."""
    if isinstance(kind, Outside):
        return kind.name.lower()  # A literal is a `string`, however the language capitalises the type.
    source, symbol = kind.definition.source, kind.definition.symbol
    namespace = file_namespace(source) if symbol.parent < 0 else ""
    return (namespace, symbol.name) if namespace else kind.definition.key


def _namespace_of(definition: Definition) -> str:
    """It is that of the blocks around the definition, or else the one that a statement gives the whole file."""
    source = definition.source
    blocks = [each.symbol.name for each in source.enclosing(definition.symbol.start) if each.symbol.kind == "module"]
    has_blocks = any(each.kind == "module" and each.end - each.body_start > 1 for each in source.symbols)
    return ".".join(reversed(blocks)) if has_blocks else file_namespace(source)


def file_namespace(source: Source) -> str:
    pattern = source.rules.namespace
    return found[1] if pattern and (found := pattern.search(source.document.text, 0, _NAMESPACE_REACH)) else ""


def _declared_in(source: Source, name: str) -> list[Value]:
    """Returns the file's own top-level definitions of a name. A namespace around them does not count."""
    found: list[Value] = []
    for number in source.outline.named(name):
        symbol = source.symbols[number]
        in_namespace = source.rules.namespace and source.symbols[symbol.parent].kind == "module"
        # Without a names query, `M.f` is taken to be exported by the module `M`.
        stands_alone = not symbol.owner or not (source.rules.query or source.language.implicit_this)
        only_names_a_file = symbol.kind == "module" and (symbol.body_start == symbol.end or source.rules.namespace)
        is_top = symbol.parent < 0 or in_namespace or _is_ambient(source.symbols[symbol.parent])
        if is_top and stands_alone and not only_names_a_file and not _is_ambient(symbol):
            found.append(Named(source.definition(number)))
    return found


def _is_ambient(symbol: Symbol) -> bool:
    """Whether it is a block such as `declare module "http"`, which holds all that a file of declarations offers."""
    return symbol.kind == "module" and symbol.signature.startswith(('declare module "', "declare module '", _GLOBAL))


def _children(holder: Named, name: str) -> list[Value]:
    source, number = holder.definition.source, holder.definition.number
    named = source.outline.named(name)
    return [Named(source.definition(child)) for child in named if source.symbols[child].parent == number]


def _passes_wildcard(importer: Source, value: Value) -> bool:
    """A library's wildcard may or may not have the name, so it proves nothing."""
    if isinstance(value, Named):
        return value.definition.symbol.exported or importer.rules.wildcard_takes_private or bool(importer.library)
    return not (isinstance(value, Outside) and value.module.importer is importer)

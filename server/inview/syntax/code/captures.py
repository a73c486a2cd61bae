"""Turns a query's captures in one subtree into symbols, calls and imports, without looking outside that subtree.

The captures that a query file may use:

    @function @method @class ...  a definition of that kind; of two patterns for one name, the earlier wins
    @name, @owner                 its name, and the type it belongs to; the owner serves as name if there is none
    @declarator, @callee          a node in which the language's `read_declarator` finds a defined or called name
    @section                      a mark, such as `private:`, whose name sets the visibility of the members after it
    @body, @opener                the node at, or the token after, which its body starts; by default the field `body`
    @rest                         the sibling with which it ends, where the grammar has no node for all of it
    @wrapper, @wrapped            a statement, such as `export ...`, whose start the definition in it takes over
    @scope                        a node whose variables are local
    @call, @branch                a called name; a decision point, for cyclomatic complexity
    @export                       a name that the file lists as exported
    @export.alias                 a name that it exports, but need not define
    @import.module .name .alias .default .relative   the parts of an import
    @import.tree                  a nested list of imports, which the language's `read_import_tree` reads
    @is.WORD, @is.WORD.OTHER      the match counts only if this node's text is one of the words

A pattern has one root, which is no leaf but `&&` or `||`. Keep it close to the captures: it is matched again whenever
its text changes. Predicates cannot be used, since the tree holds no text.
"""

from typing import get_args

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from inview.runtime.stopping import checkpoint
from inview.syntax.code.parsing import Match
from inview.syntax.code.signatures import MAX_SIGNATURE, signature_of
from inview.syntax.language import Language
from inview.syntax.structure import Import, Kind, PlacedImport, Symbol

FUNCTIONS = ("function", "method")
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
_VALUES = ("variable", "property", "type")


class Captured(Struct):
    symbols: list[Symbol] = []
    uses: list[tuple[int, str]] = []
    """Calls that no function has claimed yet, by offset. An empty name is a branch."""
    imports: list[PlacedImport] = []
    exports: list[str] = []
    aliases: list[str] = []
    scopes: list[tuple[int, int]] = []
    wrappers: dict[int, int] = {}


def collect(matches: list[Match], text: str, language: Language) -> Captured:
    facts = Captured()
    uses = facts.uses
    definitions: dict[int, tuple[int, Symbol]] = {}
    imported = set()
    for pattern, captures in matches:
        if "call" in captures:
            node = captures["call"][0]
            start = node.start_byte
            if name := text[start : node.end_byte]:
                uses.append((start, name))
        elif "branch" in captures:
            if len(captures) == 1 or words_match(captures, text):
                uses.append((captures["branch"][0].start_byte, ""))
        elif "scope" in captures:
            facts.scopes.append(captures["scope"][0].byte_range)
        elif "callee" in captures:
            node = language.read_declarator(captures["callee"][0]).name
            if name := _spelling(node, text):
                uses.append((node.start_byte, name))
        elif "wrapper" in captures:
            wrapper = captures["wrapper"][0]
            inner, outer = captures["wrapped"][0].start_byte, wrapper.start_byte
            # The keyword of a group, as in `const (...)`, belongs to none of its members.
            if outer < inner and not (wrapper.child_count > 1 and (second := wrapper.child(1)) and second.type == "("):
                facts.wrappers[inner] = outer
        elif "import.tree" in captures:
            if words_match(captures, text):
                start, end = captures["import.tree"][0].byte_range
                facts.imports.extend(language.read_import_tree(text[start:end], start))
        else:
            kind = None
            for label in captures:
                if label in _KINDS:
                    kind = _KINDS[label]
                elif label.startswith("is.") and not words_match(captures, text):
                    break
            else:
                if "export" in captures:
                    facts.exports.append(_spelling(captures["export"][0], text))
                if "export.alias" in captures:
                    facts.aliases.append(_spelling(captures["export.alias"][0], text))
                if "import.module" in captures:
                    imported.add(_add_import(facts, captures, text))
                elif kind and (symbol := _definition(kind, captures, text, language)):
                    rival = definitions.get(symbol.name_start)
                    if rival is None or pattern < rival[0]:
                        definitions[symbol.name_start] = pattern, symbol
    facts.symbols = [
        symbol for _, symbol in definitions.values() if symbol.kind != "variable" or symbol.name_start not in imported
    ]
    return facts


def words_match(captures: dict[str, list[Node]], text: str) -> bool:
    for label, nodes in captures.items():
        # A capture's name cannot hold the marks of a word such as `@import` or `let!`.
        if label.startswith("is.") and _spelling(nodes[0], text).strip("@!") not in label.split(".")[1:]:
            return False
    return True


def _spelling(node: Node, text: str) -> str:
    return text[node.start_byte : node.end_byte].strip("\"'`")


def _add_import(facts: Captured, captures: dict[str, list[Node]], text: str) -> int:
    """Returns the offset of the name that the import binds."""
    module = captures["import.module"][0]
    bound = captures.get("import.alias") or captures.get("import.name") or captures.get("import.default") or [module]
    part = _import_part({label: _spelling(nodes[0], text) for label, nodes in captures.items()})
    if part.module:
        facts.imports.append((module.start_byte, bound[0].start_byte, part))
    return bound[0].start_byte


def _import_part(captured: dict[str, str]) -> Import:
    module, alias = captured["import.module"], captured.get("import.alias", "")
    if "import.relative" in captured and not module.startswith(("./", "../", "/")):
        module = "./" + module
    if "import.default" in captured:
        return Import(module, (("default", captured["import.default"]),))
    if name := captured.get("import.name"):
        return Import(module, ((name, alias or name),))
    return Import(module, alias=alias)


def _definition(kind: Kind, captures: dict[str, list[Node]], text: str, language: Language) -> Symbol | None:
    checkpoint()
    node = captures[kind][0]
    last = captures["rest"][0] if "rest" in captures else node
    owner = _bare_type(captures["owner"][0]) if "owner" in captures else None
    name_node = captures["name"][0] if "name" in captures else owner
    complexity = int(kind in FUNCTIONS)
    if "declarator" in captures:
        name_node, scope, is_function = language.read_declarator(captures["declarator"][0])
        owner = _bare_type(scope) if scope else None
        if is_function and kind != "type":
            kind = "method" if owner else "function"
    if name_node is None or not (name := _spelling(name_node, text)[:MAX_SIGNATURE]):
        return None
    name_start = name_node.start_byte + (text[name_node.start_byte] in "\"'`")
    if name[0] == ":" and name[1:2] not in ("", ":"):  # A symbol literal, such as `:name`.
        name, name_start = name[1:], name_start + 1
    start, end = node.start_byte, last.end_byte
    if language.preprocessed and text[start] == "#":
        end = start + len(text[start:end].rstrip())  # a directive takes in its line break
    if "opener" in captures:
        body_start = captures["opener"][0].end_byte
    else:
        body = captures["body"][0] if "body" in captures else node.child_by_field_name("body")
        body_start = body.start_byte if body else end
    signature = signature_of(text, start, body_start, language, first_line=kind in _VALUES)
    owner_name = _spelling(owner, text)[:MAX_SIGNATURE] if owner else ""
    return Symbol(name, kind, start, end, name_start, body_start, -1, signature, owner_name, False, complexity)


def _bare_type(node: Node) -> Node:
    """Finds `List` in `*List[T]` or `&a::List<T>`."""
    while inner := (
        node.child_by_field_name("type")
        or node.child_by_field_name("name")
        or node.child_by_field_name("property")
        or node.child_by_field_name("field")
        or (node.named_child(0) if node.named_child_count == 1 else None)
    ):
        node = inner
    return node


def document_order(symbol: Symbol) -> tuple[int, int, int]:
    return symbol.start, -symbol.end, symbol.name_start


def settle(facts: Captured, inner: list[Symbol], text: str, language: Language) -> None:
    """Gives calls to their functions, drops local variables and applies wrappers. `inner` symbols are settled."""
    facts.symbols.sort(key=document_order)
    facts.uses.sort()
    has_locals = bool(facts.scopes) or any(symbol.is_function for symbol in facts.symbols)
    _claim_uses(facts)
    symbols = sorted(facts.symbols + inner, key=document_order) if inner else facts.symbols
    if has_locals:
        symbols = _without_locals(symbols, facts.scopes)
    if wrappers := facts.wrappers:
        symbols = [_wrapped(s, wrappers, text, language) if s.start in wrappers else s for s in symbols]
        symbols.sort(key=document_order)
    facts.symbols = symbols


def _claim_uses(facts: Captured) -> None:
    # From the last function to the first, so that a call goes to the innermost function around it.
    symbols, before = facts.symbols, facts.uses
    after: list[tuple[int, str]] = []
    for index in reversed(range(len(symbols))):
        symbol = symbols[index]
        if not symbol.is_function:
            continue
        start, end = symbol.start, symbol.end
        while before and before[-1][0] >= start:
            after.append(before.pop())
        names = []
        while after and after[-1][0] < end:
            names.append(after.pop()[1])
        if names:
            symbols[index] = symbol.calling(filter(None, names), complexity=1 + names.count(""))
    before.extend(reversed(after))


def _without_locals(symbols: list[Symbol], scopes: list[tuple[int, int]]) -> list[Symbol]:
    pending = sorted(scopes, key=lambda span: (-span[0], span[1]))
    around: list[tuple[int, bool]] = []  # where each enclosing node ends, and whether its variables are local
    kept = []
    for symbol in symbols:
        while pending and pending[-1][0] < symbol.start:
            around.append((pending.pop()[1], True))
        while around and around[-1][0] <= symbol.start:
            around.pop()
        # A prototype has no complexity yet. Inside a function it is most often a variable, as in `Lock held(mutex);`.
        if symbol.kind != "variable" and (symbol.is_function or symbol.kind != "function"):
            around.append((symbol.end, symbol.kind in FUNCTIONS))
        elif around and around[-1][1]:
            continue
        kept.append(symbol)
    return kept


def _wrapped(symbol: Symbol, wrappers: dict[int, int], text: str, language: Language) -> Symbol:
    start = symbol.start
    while start in wrappers:
        start = wrappers[start]
    signature = signature_of(text, start, symbol.body_start, language, first_line=symbol.kind in _VALUES)
    return replace(symbol, start=start, signature=signature)

"""JavaScript, and what TypeScript shares with it."""

from inview.syntax.expression import UNKNOWN, Expression, builtin
from inview.syntax.language import Language
from inview.syntax.languages.javascript_imports import JavaScriptImports
from inview.syntax.languages.javascript_libraries import JavaScriptLibraries
from inview.syntax.library import Library, a_copy, first
from inview.syntax.name_rules import NameRules
from inview.syntax.patterns import lazy_pattern
from inview.syntax.structure import Symbol

_HIDDEN_MEMBER = lazy_pattern(r"(?:\w+ )*?(?:private |protected |#)")
_DIRECTIVE = r"///\s*<(?:reference|amd-)|/[/*]+\s*(?:@(?:ts-|jsx|flow\b)|[#@]__PURE__|webpack[A-Z])"


def _is_exported(symbol: Symbol, parent: Symbol | None, listed: set[str]) -> bool:
    if parent is None or parent.kind == "module":
        return symbol.signature.startswith("export ") or (symbol.owner or symbol.name) in listed
    return parent.exported and not _HIDDEN_MEMBER.match(symbol.signature)


def _without_inner_names(symbols: list[Symbol]) -> list[Symbol]:
    """`const A = memo(function A() {})` defines one function."""
    kept: list[Symbol] = []
    for symbol in symbols:
        if kept and symbol.body_start == kept[-1].body_start and symbol.is_function and kept[-1].is_function:
            kept[-1] = kept[-1].calling(kept[-1].calls + symbol.calls, complexity=symbol.complexity)
        else:
            kept.append(symbol)
    return kept


_BUILTINS = """Array ArrayBuffer BigInt Boolean Buffer Date Error Function Intl JSON Map Math Number Object Promise
    Proxy Reflect RegExp Set String Symbol TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array WeakMap
    WeakSet clearInterval clearTimeout console decodeURIComponent document encodeURIComponent fetch globalThis
    parseFloat parseInt process queueMicrotask require setInterval setTimeout structuredClone window
    string number boolean"""
_LIBRARY = Library(
    {"list": """Array ReadonlyArray Set ReadonlySet WeakSet Iterable Iterator IterableIterator Generator AsyncIterator
        AsyncGenerator""",
     "map": "Map ReadonlyMap WeakMap Record", "holder": "Promise PromiseLike",
     "wrapper": "Readonly Partial Required NonNullable Pick Omit Awaited", "untyped": "undefined null any unknown",
     "guard": "guard"},
    {"content": "get pop shift at find findLast", "same": "filter slice concat sort reverse splice toSorted toReversed",
     "values": "values", "keys": "keys", "pairs": "entries"},
    {"Object.freeze": first, "Array.from": lambda given: UNKNOWN if given[1:] else a_copy(given),
     "Object.values": lambda given: builtin("list", Expression("index", given[:1]))},
    map_closure_gets="values",
)  # fmt: skip
_NAMES = NameRules(
    ("ecmascript.names", "javascript.names"), ("(async function* ()", ")"),
    type_frame=("{ v = ", "; }"), library=_LIBRARY,
    accessors=("?.", "."), hoists=True, self_names=("this",),
    builtins=frozenset(_BUILTINS.split()), separator="/", bare_import_binds="nothing", wildcard_takes_private=False,
    getter=lazy_pattern(r"\b[gs]et\s+\Z"), type_test=r"\bVALUE instanceof ([\w.]+)",
    constructors=("constructor",),
)  # fmt: skip
JAVASCRIPT = Language(
    "javascript", "code", (".js", ".jsx", ".mjs", ".cjs"), ("javascriptreact", "jsx", "node", "nodejs"),
    grammar="javascript", queries=("ecmascript", "javascript"), directive=lazy_pattern(_DIRECTIVE),
    literal_nodes=("template_string", "template_literal_type", "jsx_text", "regex"), line_breaks_matter=True,
    revise=_without_inner_names, is_exported=_is_exported, import_rules=JavaScriptImports,
    generated_files=("/package-lock.json", "/pnpm-lock.yaml"), folder_modules=("index",),
    names=_NAMES, library_rules=JavaScriptLibraries, overrides_are_references=True,
)  # fmt: skip

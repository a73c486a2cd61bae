"""Elixir. A module is mapped as a class, under the last part of its name."""

from collections.abc import Iterable, Iterator

from inview.runtime.computed import computed_once
from inview.syntax.blanking import BRACED, DOUBLE_QUOTED, SINGLE_QUOTED, TRIPLE_QUOTED, code_finder
from inview.syntax.imports.files import grouped, nearest
from inview.syntax.imports.rules import ImportRules, dotted_tails
from inview.syntax.language import Language
from inview.syntax.name_rules import NameRules
from inview.syntax.patterns import lazy_pattern
from inview.syntax.structure import Import, PlacedImport, Symbol

_KEYWORDS = """def defp defmacro defmacrop defguard defguardp defdelegate defmodule defprotocol defimpl defstruct
    defexception alias import require use if unless for with case cond try receive quote unquote
    doc moduledoc typedoc spec type typep opaque callback impl behaviour"""
_IMPORT = lazy_pattern(r"(\w+)[\s(]+([A-Z][\w.]*+)(?:\{([^{}]*)\}|,\s*as:\s*(\w+))?")
_PRIVATE = lazy_pattern(r"def(?:macro|guard|n)?p\b")
_TEXT = r"""(?:~[sS])?(?P<text>"{3}(?>(?!"{3})(?s:.))*+"{3}|"(?>[^"\\\r\n]|\\.)*+")"""
_MODULE_DOC = lazy_pattern(rf"\s++do\s++@moduledoc\s++{_TEXT}")
# Other attributes, and their indented or closing lines, may stand between a doc and its definition.
_DOC = lazy_pattern(
    rf"(?<![^\r\n])(?P<indent>[ \t]*+)@(?:type)?doc\s++{_TEXT}"
    r"(?>[\r\n]++(?P=indent)(?:@(?!(?:type)?doc\s++[\"~f]|type|opaque|callback)|[ \t#)\]}])[^\r\n]*+)*+\s*+\Z"
)
_CODE = code_finder([r"#[^\r\n]*", r"\B\?\\?\S"], [TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED], rf"(?<=#){BRACED}")
_DOC_REACH = 20_000
_OWN_MODULE = lazy_pattern(r"defmodule\s+([\w.]+)")


def _read_imports(source: str, offset: int) -> Iterator[PlacedImport]:
    if not (found := _IMPORT.match(source)):
        return
    keyword, module, group, alias = found.groups()
    if keyword == "import":
        yield offset, offset, Import(module, (("*", "*"),))
        return
    for number, rest in enumerate(group.replace(",", " ").split() if group else [""]):
        outer, _, name = (module + rest).rpartition(".")
        named = Import(outer, ((name, alias or name),))
        yield offset + number, offset, named if outer and keyword != "use" else Import(module + rest)


def _revised(symbols: list[Symbol]) -> list[Symbol]:
    """The grammar reads `Shop.Cart` and `key: ` as one token each, and a function's head as a call to it."""
    revised = []
    for symbol in symbols:
        outer, dot, name = symbol.name.rstrip(": \r\n").rpartition(".")
        calls = (call for call in symbol.calls if call != name)
        revised.append(symbol.calling(calls, name=name, name_start=symbol.name_start + len(outer + dot)))
    return revised


def _find_doc(text: str, symbol: Symbol) -> tuple[int, int] | None:
    if symbol.kind in ("class", "interface"):
        found = _MODULE_DOC.match(text, symbol.body_start, symbol.end)
    else:
        floor = max(0, symbol.start - _DOC_REACH)
        start = max(text.rfind(f"@{mark}doc {quote}", floor, symbol.start) for mark in ("", "type") for quote in '"~')
        found = _DOC.search(text, max(0, start - 80), symbol.start) if start >= 0 else None
    return found.span("text") if found else None


class _Imports(ImportRules):
    """`Shop.CartItem` is by custom in `shop/cart_item.ex`, below a folder such as `lib`."""

    def resolve(self, origin: str, imported: Import) -> Iterable[str]:
        for name, _ in imported.names or (("*", "*"),):
            module = (imported.module if name == "*" else f"{imported.module}.{name}").lower()
            top, last = module.partition(".")[0], module.rpartition(".")[2]
            # Phoenix keeps modules in folders, such as `controllers`, that their names leave out.
            loose = [path for path in self._modules.get(last, ()) if f"/lib/{top}/" in f"/{path}".replace("_", "")]
            exact = self._modules.get(module if "." in module else f"lib.{module}", [])
            yield from nearest(origin, exact or (loose if len(loose) == 1 else []))

    @computed_once
    def _modules(self) -> dict[str, list[str]]:
        sources = (path for path in self.files.paths if path.endswith(".ex"))
        return grouped(
            (tail, path) for path in sources for tail in dotted_tails(path[:-3].replace("_", "").replace("/", "."))
        )


ELIXIR = Language(
    "elixir", "code", (".ex", ".exs"), grammar="elixir", queries=("elixir",), read_import_tree=_read_imports,
    revise=_revised, keywords=frozenset(_KEYWORDS.split()), find_doc=_find_doc, line_comment="#", block_comment=None,
    literal_nodes=("sigil", "charlist"),
    is_exported=lambda symbol, _parent, _listed: not _PRIVATE.match(symbol.signature),
    import_rules=_Imports, folder_is_package=True, implicit_this=True,
    names=NameRules(
        code_of=_CODE, self_names=("__MODULE__",), bare_import_binds="nothing", namespace=_OWN_MODULE,
        name_endings=("?", "!"),
    ),
)  # fmt: skip

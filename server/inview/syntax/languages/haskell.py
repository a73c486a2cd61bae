"""Haskell."""

from collections.abc import Iterable, Iterator

from inview.syntax.imports.files import nearest
from inview.syntax.imports.rules import ImportRules
from inview.syntax.language import Language
from inview.syntax.name_rules import NameRules
from inview.syntax.patterns import lazy_pattern
from inview.syntax.structure import Import, PlacedImport, Symbol

_IMPORT = lazy_pattern(
    r'import\s+(?:\{-#[^#]*#-\}\s*)?(?:safe\s+)?(?P<before>qualified\s+)?(?:"[^"]*"\s*)?(?P<module>[\w.]+)'
    r"(?P<after>\s+qualified)?(?:\s+as\s+(?P<alias>[\w.]+))?\s*(?P<list>\()?"
)
_CODE_FOLLOWS = lazy_pattern(r"[ \t]*\S")
_LISTED = lazy_pattern(r"--.*|([^\W\d][\w']*)")


def _read_import(source: str, offset: int) -> Iterator[PlacedImport]:
    if found := _IMPORT.match(source):
        is_qualified = found["before"] or found["after"]
        listed = filter(None, _LISTED.findall(source, found.end())) if found["list"] and not is_qualified else ()
        names = tuple((name, name) for name in listed if name not in ("type", "pattern"))
        alias = found["alias"] or (found["module"] if is_qualified else "")
        yield offset, offset, Import(found["module"], names, alias)


def _joined(symbols: list[Symbol]) -> list[Symbol]:
    """Makes one function of a type signature and the equations that follow it."""
    joined: list[Symbol] = []
    around: list[int] = []
    for symbol in symbols:
        before = None
        while around and joined[around[-1]].end <= symbol.start:
            before = around.pop()
        first = None if before is None else joined[before]
        if before is not None and first and first.name == symbol.name and first.is_function and symbol.is_function:
            complexity = symbol.complexity + (first.complexity if first.body_start < first.end else 0)
            joined[before] = first.calling(first.calls + symbol.calls, end=symbol.end, complexity=complexity)
            around.append(before)
        else:
            around.append(len(joined))
            joined.append(symbol)
    return joined


def _is_exported(symbol: Symbol, parent: Symbol | None, listed: set[str]) -> bool:
    return not listed or symbol.name in listed or (parent is not None and parent.exported)


def _before_code(text: str, comments: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Removing a comment would move the code after it, and columns have a meaning."""
    return (span for span in comments if _CODE_FOLLOWS.match(text, span[1]))


class _Imports(ImportRules):
    def resolve(self, origin: str, imported: Import) -> Iterable[str]:
        tail = imported.module.replace(".", "/") + ".hs"
        # By custom a source folder's name is in lower case. A capital continues the module's name.
        roots = ((path[: -len(tail)].rstrip("/").rpartition("/")[2], path) for path in self.files.ending(tail))
        return nearest(origin, [path for root, path in roots if not root[:1].isupper()])


HASKELL = Language(
    "haskell", "code", (".hs",), ("runhaskell", "runghc", "stack"), grammar="haskell", queries=("haskell",),
    read_import_tree=_read_import, revise=_joined, line_comment="--", block_comment=("{-", "-}"),
    comment_nodes=("comment", "haddock"), literal_nodes=("quasiquote",), kept_comments=_before_code,
    is_exported=_is_exported, import_rules=_Imports,
    names=NameRules(self_names=(), super_name="", wildcard_takes_private=False),
)  # fmt: skip

"""The facts that analysis finds in one text. All offsets count characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Kind = Literal["section", "function", "method", "class", "interface", "type", "module", "variable", "property"]
_START = attrgetter("start")


class Symbol(Struct, frozen=True, array_like=True, gc=False):
    """A definition in code, or a section of prose."""

    name: str
    kind: Kind
    start: int
    end: int
    name_start: int
    body_start: int
    """Where the signature or heading ends. Equal to `end` when there is no body."""
    parent: int = -1
    """Index of the enclosing symbol, or -1."""
    signature: str = ""
    """The declaration on one line, without its body. Empty for a section that is no entry of a reference."""
    owner: str = ""
    """The type that a method or property belongs to, also when it is declared outside that type."""
    exported: bool = False
    complexity: int = 0
    """For a function, one more than its number of branches. Zero for anything else."""
    joined_calls: str = ""
    """The names that it calls, one on each line. A string for each would double the time to load an outline."""

    @property
    def calls(self) -> tuple[str, ...]:
        return tuple(self.joined_calls.split("\n")) if self.joined_calls else ()

    def calling(self, names: Iterable[str], **changes: object) -> "Symbol":
        """Returns a copy that calls these names, each once."""
        return replace(self, joined_calls="\n".join(dict.fromkeys(names)), **changes)

    @property
    def is_function(self) -> bool:
        """Also true of a method, and of a variable or property whose value is a function."""
        return self.complexity > 0

    @property
    def is_entry(self) -> bool:
        """Whether it is the section in which a manual describes one name, as Sphinx's `.. data::` is."""
        return self.kind == "section" and bool(self.signature)

    @property
    def full_name(self) -> str:
        """`Owner.name` for a member that is declared outside its type, and the plain name otherwise."""
        return f"{self.owner}.{self.name}" if self.owner and self.parent < 0 and self.kind != "module" else self.name


class Import(Struct, frozen=True, array_like=True, gc=False):
    module: str
    """The module's name as the source spells it."""
    names: tuple[tuple[str, str], ...] = ()
    """Pairs of a name in that module and its local name."""
    alias: str = ""
    """The local name of the module itself, if it gets one."""


PlacedImport = tuple[int, int, Import]
"""The offset of the module's name, the offset of this part of the import, and the part."""


class Structure(Struct, frozen=True, array_like=True):
    symbols: tuple[Symbol, ...] = ()
    """In document order, a parent before its children."""
    imports: tuple[Import, ...] = ()
    calls: tuple[str, ...] = ()
    """Names called outside any function."""
    verbatim: tuple[tuple[int, int], ...] = ()
    """In prose, the spans that are not prose: code blocks, comments and front matter."""
    degraded: str = ""
    """Why the text is handled as plain text, if it is."""
    exports: tuple[str, ...] = ()
    """Exported names that no symbol bears: those passed on from another module, and aliases."""

    def enclosing(self, offset: int) -> list[Symbol]:
        """The symbols around `offset`, outermost first."""
        return [self.symbols[index] for index in self.enclosing_indexes(offset)]

    def enclosing_indexes(self, offset: int) -> list[int]:
        index = bisect_right(self.symbols, offset, key=_START) - 1
        while index >= 0 and self.symbols[index].end < offset:
            index = self.symbols[index].parent
        chain = []
        while index >= 0:
            chain.append(index)
            index = self.symbols[index].parent
        return chain[::-1]

    def within(self, start: int, end: int) -> tuple[Symbol, ...]:
        """The symbols that start in a range."""
        symbols = self.symbols
        return symbols[bisect_left(symbols, start, key=_START) : bisect_left(symbols, end, key=_START)]

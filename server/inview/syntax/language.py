"""All that shared code may know about a language. The languages themselves are in languages/."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from inview.syntax.imports.libraries import LibraryRules
from inview.syntax.imports.rules import ImportRules
from inview.syntax.name_rules import NameRules
from inview.syntax.prose_format import ProseFormat
from inview.syntax.structure import PlacedImport, Structure, Symbol

if TYPE_CHECKING:
    from tree_sitter import Node


class Declared(NamedTuple):
    name: "Node"
    owner: "Node | None"
    is_function: bool


class BodyRules(NamedTuple):
    """The patterns with which code/bodies.py scans a function's body, which is faster than parsing it."""

    opening: re.Pattern[str]
    """Ends with the brace that opens a function's body or a table of values."""
    not_code: re.Pattern[str]
    defining: tuple[re.Pattern[str], ...]
    call: re.Pattern[str]
    """Matches a call in the reversed text, where it starts with a literal `(`, which is many times faster to find."""
    keywords: frozenset[str]
    """Words before a parenthesis that are not calls."""
    branches: tuple[re.Pattern[str], ...]
    operators: tuple[str, ...]


def _unless_private(symbol: Symbol, parent: Symbol | None, _listed: set[str]) -> bool:
    return (parent is None or parent.exported) and not symbol.signature.startswith("private")


@dataclass(frozen=True, eq=False)
class Language:
    """Code needs a name, suffixes, a grammar and a query. Every other field has a default that suits most languages."""

    name: str
    family: Literal["code", "prose", "plain"]
    suffixes: tuple[str, ...] = ()
    editor_ids: tuple[str, ...] = ()  # Other names for it: in editors, in `#!` lines and in notebooks.
    prose: ProseFormat = ProseFormat()  # noqa: RUF009
    scan: Callable[[str], Structure] | None = None  # Outlines a text for which a grammar is too slow or too strict.

    # Parsing. The functions take the shadow of the text: see code/parsing.py.
    grammar: str = ""  # Its name in tree-sitter-language-pack.
    queries: tuple[str, ...] = ()  # Files in languages/, without `.scm`. code/captures.py lists their captures.
    indented: bool = False  # Blocks are marked by indentation, and documented by a string at their start.
    bare_strings: bool = False  # A word without quotes is a string, as in a shell, so it may be a credential.
    preprocessed: bool = False  # The text may hold macros and `#` directives.
    prepare: Callable[[bytes], bytes] | None = None  # Blanks out what the grammar must not see, keeping offsets.
    repair: Callable[[bytes], bytes] | None = None  # Mends a syntax error for a second try, keeping offsets.
    check_limits: Callable[[bytes], None] | None = None  # Raises LimitExceeded for what would crash the grammar.
    parse_strictly: Callable[[str], object] | None = None  # Takes the text, and raises on what a grammar lets pass.
    body_rules: BodyRules | None = None
    read_declarator: Callable[["Node"], Declared] = lambda node: Declared(node, None, False)
    read_import_tree: Callable[[str, int], Iterable[PlacedImport]] = lambda _source, _offset: ()
    revise: Callable[[list[Symbol]], list[Symbol]] | None = None  # Corrects what no query can, before they are nested.
    keywords: frozenset[str] = frozenset()  # Words that the grammar takes for calls.

    # Comments, and what must survive when they are stripped.
    line_comment: str = "//"
    block_comment: tuple[str, str] | None = ("/*", "*/")
    find_doc: Callable[[str, Symbol], tuple[int, int] | None] | None = None  # For docs that are not comments.
    comment_nodes: tuple[str, ...] = ("comment", "line_comment", "block_comment")
    literal_nodes: tuple[str, ...] = ()  # Nodes, besides plain strings, in which a blank line is content.
    verbatim: re.Pattern[str] | None = None  # Matches such a literal where the grammar does not see it.
    tokens: re.Pattern[str] | None = None  # Without a grammar: matches each literal, or in that group a `comment`.
    directive: re.Pattern[str] | None = None  # Matches a comment that a compiler or another tool obeys.
    kept_comments: Callable[[str, list[tuple[int, int]]], Iterable[tuple[int, int]]] | None = None
    """Given the text and its comments, returns the spans to keep because of what surrounds them."""
    line_breaks_matter: bool = False  # A comment that spans lines can end a statement, as a line break does.

    # What a name refers to.
    names: NameRules = NameRules()  # noqa: RUF009
    is_exported: Callable[[Symbol, Symbol | None, set[str]], bool] = _unless_private
    """Takes a symbol, its parent (never a function), and the names that the file lists as its exports."""
    import_rules: type[ImportRules] = ImportRules
    library_rules: type[LibraryRules] = LibraryRules
    dialect_of: str = ""  # Code can use the definitions of this language and of its other dialects.
    folder_is_package: bool = False  # The files of a folder see each other's definitions without an import.
    package_of: Callable[[str], str] = lambda _text: ""  # Reads a file's package, where a folder may hold several.
    program_packages: tuple[str, ...] = ()  # The packages that nothing can import.
    overrides_are_references: bool = False  # Its compiler lists them among the references of a method.
    detached_methods: bool = False  # A type's methods may stand in any file of its folder.
    implicit_this: bool = False  # A method can name a member of its type without a receiver.

    # File names, besides the habits that all languages share: see file_roles.py.
    test_files: tuple[str, ...] = ()  # How the names of test files begin.
    generated_files: tuple[str, ...] = ()  # How the paths of generated files end.
    folder_modules: tuple[str, ...] = ()  # The names, without a suffix, of files that stand for their folder.

    @property
    def is_data(self) -> bool:
        """Whether its outline is one of keys, which is made on demand and never indexed."""
        return self.family == "plain" and self.scan is not None

    @property
    def quotes_strings(self) -> bool:
        """Whether a value without quotes is a name or an expression, and so no credential."""
        return self.family == "code" and not self.bare_strings

    @property
    def base_name(self) -> str:
        return self.dialect_of or self.name

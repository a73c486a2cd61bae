"""Go."""

from collections.abc import Iterator

from inview.syntax.code.bodies import COMMENT_OR_LITERAL, words
from inview.syntax.language import BodyRules, Language
from inview.syntax.languages.go_imports import GoImports
from inview.syntax.languages.go_scanner import GO_SCANNER
from inview.syntax.library import Library, an_instance, first
from inview.syntax.name_rules import NameRules
from inview.syntax.patterns import lazy_pattern

_KEYWORDS = "func if for switch return range case go defer var const"
_BODY_RULES = BodyRules(
    lazy_pattern(r"\n(?:func |var |[)}]).*\{(?<!struct \{)(?<!interface \{)(?=\r?\n)"),
    lazy_pattern(rf"{COMMENT_OR_LITERAL}|`[^`]*`?"),
    (*words("type", r" +[\w(]"), *words("interface", r" ?\{(?!\})"),
     lazy_pattern(r"\n(?:func|var|const|import)\b")),
    lazy_pattern(r"\((?:\][^\[\]\n]{1,80}\[)?(\w+)(?![\w\]])"),
    frozenset(_KEYWORDS.split()),
    words("if for case"),
    ("&&", "||"),
)  # fmt: skip
_BUILD_CONSTRAINT = lazy_pattern(r"//(?:go:build| ?\+build) .*(?:\r?\n(?=\r?\n))?")
_PACKAGE = lazy_pattern(r"(?>\s+|//.*|/\*(?s:.*?)\*/)*+package\s+(\w+)")
_IGNORES = lazy_pattern(r"(?m)^//(?:go:build| ?\+build) ignore\b(?! *\|\|)")
_NOT_BUILT = "not built"
_IMPORT_C = lazy_pattern(r'\s*(?:import\s*(?:\(\s*)?)?"C"')


def _package_of(text: str) -> str:
    """The files that the build ignores count as a package of their own, whichever they name."""
    if not (found := _PACKAGE.match(text)):
        return ""
    return _NOT_BUILT if _IGNORES.search(text, 0, found.end()) else found[1]


def _kept_comments(text: str, comments: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    preamble = None
    for start, end in reversed(comments):
        # The comments above `import "C"` are C source.
        if _IMPORT_C.match(text, end) or (preamble and text[end:preamble].strip(" \t\r") == "\n"):
            preamble = start
            yield start, end
        else:
            preamble = None
            # A blank line parts a build constraint from the package's documentation.
            if constraint := _BUILD_CONSTRAINT.match(text, start):
                yield constraint.span()


_BUILTINS = """any append bool byte cap clear close comparable complex copy delete error float32 float64 int int8 int16
    int32 int64 len make max min new panic print println recover rune string uint uint8 uint16 uint32 uint64 uintptr"""
_LIBRARY = Library(
    {"list": "chan Seq", "map": "Seq2", "untyped": "any"}, functions={"make new": an_instance, "append": first},
    map_loop_gives="values",
)  # fmt: skip
_NAMES = NameRules(
    ("go.names",), ("func _()", "\n"), type_frame=("{ var v func() ", "; }"), library=_LIBRARY,
    accessors=(".",),
    self_names=(), super_name="", builtins=frozenset(_BUILTINS.split()),
    separator="/", bare_import_binds="last part", structural=True, indexes_types=True,
    optional_second_value=True, scanner=GO_SCANNER, repeats_constants=True,
    exact_imports=True,
    type_test=r"\bVALUE := .*\.\(type\) \{(?s:.*)\n\s*case ([*\w.]+):",
)  # fmt: skip
GO = Language(
    "go", "code", (".go",), grammar="go", queries=("go",), body_rules=_BODY_RULES, line_breaks_matter=True,
    directive=lazy_pattern(r"//(?:go:\w|line |export |extern | ?\+build )|/\*line "), kept_comments=_kept_comments,
    is_exported=lambda symbol, _parent, _listed: symbol.name[0].isupper(),
    import_rules=GoImports, folder_is_package=True, detached_methods=True, generated_files=("/go.sum",),
    package_of=_package_of, program_packages=("main", _NOT_BUILT), names=_NAMES,
)  # fmt: skip

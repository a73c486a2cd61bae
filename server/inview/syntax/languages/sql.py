"""SQL. It is scanned for CREATE statements, since no grammar reads the procedures of more than one dialect."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from inview.syntax.code.limits import MAX_CODE_CHARACTERS
from inview.syntax.code.signatures import signature_of
from inview.syntax.language import Language
from inview.syntax.name_rules import NO_NAMESPACES, NameRules
from inview.syntax.patterns import lazy_pattern
from inview.syntax.structure import Kind, Structure, Symbol

_COMMENT = r"--[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)"
# A backslash escapes a quote in some dialects only, so it counts unless the string seems to end there.
_STRING = r"'(?>[^'\\]|\\(?!'[\s,;)])(?s:.)|\\)*+'?"
_DOLLAR_QUOTED = r"(?P<tag>\$(?<![\w$]\$)(?:[A-Za-z_]\w{0,60})?\$)(?s:.*?)(?:(?P=tag)|\Z)"
_QUOTED_NAME = r'"[^"\r\n]++"|`[^`\r\n]++`'
_TOKEN = lazy_pattern(rf"(?P<comment>{_COMMENT})|{_STRING}|(?P<name>{_QUOTED_NAME})|(?P<body>{_DOLLAR_QUOTED})")
_INNER_TOKEN = lazy_pattern(rf"{_COMMENT}|{_STRING}")
_NAME = rf"(?>{_QUOTED_NAME}|\[[^\[\]\r\n]++\]|[\w$#]++)"
_CREATE = lazy_pattern(
    r"(?i)\bcreate\s++(?:(?:definer\s*+=\s*+\S*+|algorithm\s*+=\s*+\w++|(?!create\b)\w++)\s++){0,6}?"
    r"(?P<kind>table|view|function|procedure|proc|trigger|aggregate|type|domain|index|sequence|package)\s++"
    rf"(?>(?:concurrently|body|if\s++not\s++exists)\s++)*+(?!on\b)(?>{_NAME}\.)*+(?P<name>{_NAME})"
)
_KINDS: dict[str, Kind] = {
    "table": "class", "view": "class", "package": "class", "type": "type", "domain": "type",
    "index": "variable", "sequence": "variable",
}  # fmt: skip
_BODY = lazy_pattern(r"(?i)\b(?:as|is|begin|return|execute)\b|;")
_END = lazy_pattern(r"(?i);|[\r\n](?:go|/)[ \t]*+(?![^\r\n])")
_BLOCK = lazy_pattern(
    r"(?i)\b(?:(?P<open>begin(?!\s++tran)|case)|end(?:\s++(?:(?P<inner>if|loop|while|repeat)|case))?)\b"
)
_COLUMN = lazy_pattern(
    rf"(?i)\s*+(?!(?:constraint|primary|foreign|unique|check|like|exclude|index|fulltext)\b"
    rf"|key\s*\w*\s*\(|key `)({_NAME})"
)
_PUNCTUATION = lazy_pattern(r"[(),]")
_CALL = lazy_pattern(r"(?<![\w$])([^\W\d]\w*+)\(")
_BRANCH = lazy_pattern(r"(?i)\b(?:(?<!end )(?:if|while)|elsif|elseif|when)\b")


def _outline(text: str) -> Structure:
    if len(text) > MAX_CODE_CHARACTERS:
        return Structure(degraded=f"the code is longer than the limit of {MAX_CODE_CHARACTERS:,} characters")
    code = _TOKEN.sub(_blanked, text)
    statements = list(_CREATE.finditer(code))
    symbols: list[Symbol] = []
    for found, limit in zip(statements, [*(each.start() for each in statements[1:]), len(code)], strict=False):
        kind, start = _KINDS.get(found["kind"].lower(), "function"), found.start()
        body = _BODY.search(code, found.end(), limit)
        end = max(found.end(), start + len(code[start : _end(code, found.end(), limit, kind)].rstrip()))
        body_start = min(body.start() if body else end, end)
        opening = code.find("(", found.end(), body_start) if found["kind"].lower() == "table" else -1
        symbol = _symbol(text, found.span("name"), kind, start, body_start if opening < 0 else opening, end)
        columns = _columns(text, code, opening + 1, end) if opening >= 0 else ()
        parent = len(symbols)
        symbols += [symbol, *(replace(column, parent=parent, owner=symbol.name) for column in columns)]
    return Structure(tuple(symbols))


def _blanked(token: re.Match[str]) -> str:
    """Turns a comment or a string into spaces, and a routine's quoted body into quotes."""
    return token[0] if token["name"] else ("'" if token["body"] else " ") * len(token[0])


def _code_of(text: str) -> str:
    return _INNER_TOKEN.sub(lambda token: " " * len(token[0]), text)


def _end(code: str, start: int, limit: int, kind: Kind) -> int:
    """A statement ends at its semicolon, but a routine's block holds semicolons of its own."""
    first = _END.search(code, start, limit)
    if kind == "function" and "'" not in code[start : first.start() if first else limit]:
        depth = 0
        for word in _BLOCK.finditer(code, start, limit):
            depth += 1 if word["open"] else 0 if word["inner"] else -1
            if depth <= 0:
                first = _END.search(code, word.end(), limit)
                break
    return limit if not first else first.end() if first[0] == ";" else first.start()


def _columns(text: str, code: str, start: int, end: int) -> Iterator[Symbol]:
    depth = 0
    for mark in _PUNCTUATION.finditer(code, start, end):
        if not depth and mark[0] != "(":
            if column := _COLUMN.match(code, start, mark.start()):
                stop = start + len(code[start : mark.start()].rstrip())
                yield _symbol(text, column.span(1), "property", column.start(1), stop, stop)
            start = mark.end()
        if (depth := depth + (mark[0] == "(") - (mark[0] == ")")) < 0:
            return


def _symbol(text: str, name: tuple[int, int], kind: Kind, start: int, body_start: int, end: int) -> Symbol:
    is_quoted = text[name[0]] in '"`['
    first, last = name[0] + is_quoted, name[1] - is_quoted
    signature = signature_of(text, start, body_start, SQL, first_line=False)
    symbol = Symbol(text[first:last], kind, start, end, first, body_start, -1, signature, exported=True)
    if kind != "function":
        return symbol
    body = _INNER_TOKEN.sub(" ", text[body_start:end])
    return symbol.calling(_CALL.findall(body), complexity=1 + len(_BRANCH.findall(body)))


SQL = Language(
    "sql", "code", (".sql", ".psql", ".pgsql", ".ddl"), ("mysql", "plsql"), scan=_outline, tokens=_TOKEN,
    line_comment="--", directive=lazy_pattern(r"/\*[!+]|--\s*(?:\+goose|\+migrate|migrate:|name:|changeset|liquibase)"),
    folder_is_package=True, names=NameRules(code_of=_code_of, self_names=(), namespace=NO_NAMESPACES),
)  # fmt: skip

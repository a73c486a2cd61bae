"""Reads the usual forms in which Go declares a name. For any other form it raises NeedsParse."""

from typing import NamedTuple

from inview.runtime.stopping import checkpoint
from inview.syntax.binding import Binding, Origin, Range
from inview.syntax.languages.go_layout import Layout
from inview.syntax.name_rules import NeedsParse
from inview.syntax.patterns import lazy_pattern

EMBEDDED = lazy_pattern(r"""\n[ \t]*\*?(\w+(?:\.\w+)?)(?: *(["`]) *\2)? *(?=\n)""")
"""A line of a struct that holds only a type, and perhaps a tag."""
_LONGEST_LINE = 2000
_HEADERS = ("if", "} else if", "for", "switch")
_TYPE_BODIES = ("struct", "interface")
_KEYWORDS = ("var", "const", "type")
_LIST = lazy_pattern(r"(\w+)(?:\s*,\s*\w+){0,50}([ \t]*)")
_LIST_BACKWARDS = lazy_pattern(r"(?:\s*,\s*\w+)*")
_TYPE_STARTS = lazy_pattern(r"(?<=[ \t])[\w*\[(.<~]")
_TYPE_BACKWARDS = lazy_pattern(r"\w+(?:\.\w+)?(?![\w.\]*])")
_PLAIN_TYPE = lazy_pattern(r"(?:struct|interface) ?\{|[\w.]+ *\n")
_FUNCTION = lazy_pattern(r"func (?:\([^()]*\) )?(\w+)\(")
# What follows the parameters of a function that has no name: a result, and then a body or the end of a type.
_PLAIN_RESULT = lazy_pattern(
    r"\)(?: (?:\[\]|\*)*(?!func\b|struct\b|interface\b)[\w.]+| \([^(){}]*\))?(?:( \{)|(?= *[\n,)]))"
)
_TAG = lazy_pattern(r"""(["`]) *\1$""")


class _Name(NamedTuple):
    text: str
    at: int
    listed: Range
    """The list of names that it is one of, such as `a, b`."""
    head: str
    """What stands before that list on its line."""
    after: int
    """Where the code after that list starts."""

    def bound(self, kind: Range | None, scope: Range | None) -> Binding:
        return Binding("name", self.text, self.at, kind[1] if kind else self.at + len(self.text), kind, scope=scope)


class Declarations:
    def __init__(self, code: str) -> None:
        """The code has its comments and strings blanked."""
        self._code, self._layout = code, Layout(code)

    def at(self, offset: int) -> Binding | None:
        """Returns the binding whose name starts at the offset. The bracket around it tells which kind it can be."""
        checkpoint()
        if not (name := self._name_at(offset)):
            return None
        code, opener = self._code, self._layout.opener(offset)
        if code.startswith(":=", name.after):
            return self._short_variable(name, opener)
        if name.head == "var":
            return self._variable(name, opener)
        if name.head == "type" and _PLAIN_TYPE.match(code, name.after):
            return name.bound(None, self._layout.block_around(opener, offset) if opener >= 0 else None)
        if name.head and self._layout.token_before(name.listed[0]) in _KEYWORDS:
            raise NeedsParse
        if opener < 0:
            return self._function(name) if code.startswith(("(", "["), name.after) else None
        opened_by = self._layout.token_before(opener)
        if code[opener] == "(":
            return self._in_group(name, opener) if opened_by in _KEYWORDS else self._parameter(name, opener)
        if code[opener] == "[":
            starts = _TYPE_STARTS.match(code, name.after)
            if starts and (starts[0] not in "*[(.<" or self._head(opener).startswith(("func", "type"))):
                raise NeedsParse  # A type parameter.
            return None
        if opened_by == "interface":
            raise NeedsParse
        return self._field(name) if opened_by == "struct" else self._label(name, opener)

    def _name_at(self, offset: int) -> _Name | None:
        code, start = self._code, offset
        if not (names := _LIST.match(code, offset)) or code[offset - 1 : offset].replace("_", "a").isalnum():
            return None
        if self._layout.token_before(offset) == ",":
            earlier = _LIST_BACKWARDS.match(code[max(0, offset - _LONGEST_LINE) : offset][::-1])
            start -= earlier.end() if earlier else 0
        return _Name(names[1], offset, (start, names.start(2)), self._head(start), names.end())

    def _head(self, offset: int) -> str:
        line = self._code.rfind("\n", max(0, offset - _LONGEST_LINE), offset) + 1
        if offset - line > _LONGEST_LINE:
            raise NeedsParse
        return self._code[line:offset].strip()

    def _short_variable(self, name: _Name, opener: int) -> Binding:
        code, layout, first = self._code, self._layout, name.listed[0]
        if name.head in _HEADERS:
            keyword = code.rindex(name.head.rpartition(" ")[2], 0, first)
            scope = (keyword, layout.line_end(keyword))
            if code[scope[1] - 1] != "}":
                raise NeedsParse  # Its block has yet to be typed.
            end = layout.opener(scope[1] - 1)
        elif not name.head and opener >= 0:
            scope, end = layout.block_around(opener, name.at), layout.line_end(first)
        else:
            raise NeedsParse
        start, end = layout.trimmed(name.after + 2, layout.first_outside_brackets(";", first, end))
        if name.head == "for" and code.startswith("range ", start):
            origin: Origin = "key" if name.at == first else "element"
            return Binding("name", name.text, name.at, end, None, layout.trimmed(start + 6, end), origin, None, scope)
        end -= len(".(type)") * code.endswith(".(type)", start, end)
        pattern = name.listed if code.find(",", *name.listed) >= 0 else None
        return Binding("name", name.text, name.at, end, None, (start, end), "value", pattern, scope)

    def _variable(self, name: _Name, block: int) -> Binding:
        layout = self._layout
        scope = layout.block_around(block, name.at) if block >= 0 else None
        end = layout.first_outside_brackets(";", name.at, layout.line_end(name.at))
        if (equals := layout.first_outside_brackets("=", name.after, end)) > name.after:
            return name.bound(layout.trimmed(name.after, equals), scope)
        if self._code.find(",", *name.listed) >= 0:
            return name.bound(None, scope)
        return Binding("name", name.text, name.at, end, None, layout.trimmed(equals + 1, end), scope=scope)

    def _in_group(self, name: _Name, opener: int) -> Binding | None:
        """Reads a name between the parentheses of `var`, `const` or `type`."""
        if name.head.endswith(("(", ";")) or not (name.head or self._head(opener) == "var"):
            raise NeedsParse
        if name.head or self._layout.goes_on(name.listed[0]):
            return None
        return self._variable(name, self._layout.opener(opener))

    def _parameter(self, name: _Name, opener: int) -> Binding | None:
        code, layout = self._code, self._layout
        has_type = _TYPE_STARTS.match(code, name.after)
        if not (has_type or code.startswith(("*", "[", "..."), name.after)):
            return None
        if not (scope := self._function_around(opener)) or layout.token_before(name.at) not in ("(", ","):
            return None
        if not has_type:
            raise NeedsParse
        kind = layout.trimmed(name.after, layout.first_outside_brackets(",", name.after, layout.closer[opener]))
        return name.bound(None if code.startswith("...", name.after) else kind, scope)

    def _function_around(self, opener: int) -> Range | None:
        """Returns the function whose parameters or results the parenthesis opens. None for a call or a grouping."""
        code, layout = self._code, self._layout
        if code.endswith("func", 0, opener) and layout.token_before(opener) == "func":
            result = _PLAIN_RESULT.match(code, layout.closer[opener])
            if not result or layout.token_before(opener - 4) in ("]", ")"):
                raise NeedsParse
            # With no body, it is the type of a function.
            return opener - 4, layout.closer[result.end(1) - 1] + 1 if result[1] else result.end()
        outer, start = layout.opener(opener), code.rfind("\nfunc ", 0, opener) + 1
        if outer < 0 and code.startswith("func ", start) and opener < (end := layout.line_end(start)):
            if code.find("func(", start, opener) < 0 or not code.endswith(") ", 0, opener):
                return start, end
        elif code[opener - 1] != " " or layout.token_before(opener) not in (")", "func"):
            is_call = layout.token_before(outer) != "interface" if outer >= 0 else "=" in self._head(opener)
            if is_call:
                return None
        raise NeedsParse

    def _function(self, name: _Name) -> Binding | None:
        code, layout, end = self._code, self._layout, name.at + len(name.text)
        if not (name.head.startswith("func") or layout.token_before(name.at) in ("func", ")")):
            return None
        header = _FUNCTION.match(code, code.rfind("\n", 0, name.at) + 1)
        if not header or header.start(1) != name.at:
            raise NeedsParse
        first, last = layout.closer[end] + 1, layout.line_end(end)
        if code[last - 1] == "}" and layout.token_before(body := layout.opener(last - 1)) not in _TYPE_BODIES:
            last = body
        return Binding(
            "name", name.text, name.at, end, layout.trimmed(first, last) if code[first:last].strip() else None
        )

    def _field(self, name: _Name) -> Binding | None:
        if embedded := EMBEDDED.match(self._code, self._code.rfind("\n", 0, name.at)):
            return name.bound(embedded.span(1), None) if embedded.end(1) == name.listed[1] else None
        if name.head and "{" not in name.head and ";" not in name.head:
            return None  # It is in a field's type.
        if name.head or not _TYPE_STARTS.match(self._code, name.after):
            raise NeedsParse
        end = self._layout.first_outside_brackets(";", name.after, self._layout.line_end(name.after))
        tag = _TAG.search(self._code, name.after, end)
        return name.bound(self._layout.trimmed(name.after, tag.start() if tag else end), None)

    def _label(self, name: _Name, brace: int) -> Binding | None:
        """Reads the `Name` of `Type{Name: value}`."""
        code, layout, end = self._code, self._layout, name.at + len(name.text)
        is_key = name.listed[1] == end and code.startswith(":", name.after)
        if not is_key or layout.token_before(name.at) not in ("{", ",") or layout.has_clauses(brace):
            return None
        if not (kind := _TYPE_BACKWARDS.match(code[max(0, brace - 200) : brace][::-1])):
            raise NeedsParse  # The literal's type is left out, or is no plain name.
        return Binding("label", name.text, name.at, end, (brace - kind.end(), brace))

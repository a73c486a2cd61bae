"""Reads as much of an expression as decides its type. Arithmetic and other operators give an unknown one."""

import re
from collections.abc import Iterator

from inview.syntax.name_rules import NameRules
from inview.syntax.names.notation import NAME, STRING, UNKNOWN, Expression, builtin, either, instance_of
from inview.syntax.names.type_reader import TypeReader

_ENDS = ("", ",", ")", "]", "}", ":", ";", "else", "for")
# These words are also ordinary names in most of our languages, so what follows decides.
_IGNORED_PREFIX = re.compile(
    r"(?:[&*]|\.\.\.)(?![.(])|(?:mut|ref|async|move)\s+(?!(?:if|else|for|in|is|not|or|and|as|instanceof)\b)[\w(]"
)
_TYPE_ARGUMENTS = re.compile(r"<[\w\s,.\[\]|<>?:&']{1,200}>\s*\(")
_AFTER_CAST = re.compile(r"""\s*(?!(?:instanceof|is|as|switch|with)\b)[\w("]""")
_SLICE = re.compile(r"\[[^\[\]()?]*(?::|\.\.)")
_FIELD_MODIFIER = re.compile(r"(?:async|get|set|mut|ref)\s+(?=\w)")
_MAX_FIELDS = 200
_WORD = re.compile(r"[\w$#]+")
_LONGEST_WORD = 200
_MAX_LINKS = 60
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}


class ValueReader(TypeReader):
    def values(self) -> Expression:
        """Reads one value, or several with commas between as a tuple."""
        items = [self.value()]
        while self.accept(","):
            items.append(self.value())
        return items[0] if len(items) == 1 else builtin("tuple", *items)

    def value(self) -> Expression:
        found = self._operand()
        for _ in range(_MAX_LINKS):
            if self.token in _ENDS:
                return found
            found = self._operation(found)
        return UNKNOWN

    def _operation(self, left: Expression) -> Expression:
        operator = self.token
        self.skip()
        if operator in ("as", "satisfies"):
            constant, named = self.token == "const", self.type()
            return left if constant or operator == "satisfies" else instance_of(named)
        if operator == "=>":
            return Expression("function", (UNKNOWN if self.token == "{" else self.nested(self.value),))
        if operator in ("?", "if"):
            middle = self.nested(self.value)
            self.accept(":", "else")
            return either(middle if operator == "?" else left, self.nested(self.value))
        right = self._operand()
        if operator == "=":  # In a pattern, this gives a default.
            return left
        return (
            either(left, right) if operator in ("||", "??", "or") else right if operator in ("&&", "and") else UNKNOWN
        )

    def _operand(self) -> Expression:
        while _IGNORED_PREFIX.match(self.code, self.start):
            self.advance()
        if self.token in ("await", "<-"):
            return Expression("unwrap" if self.advance() == "await" else "element", (self.nested(self._operand),))
        found = self._primary()
        for _ in range(_MAX_LINKS):
            if (longer := self._suffixed(found)) is None:
                return found
            found = longer
        return UNKNOWN

    def _primary(self) -> Expression:
        rules = self.rules
        if self.token == "new" and not self.code.startswith("(", self.end):
            self.advance()
            made = self.type()
            while self.token in ("(", "{"):
                self.skip()
            return instance_of(made)
        if rules.prefix_brackets and self.token in ("[", "map", "chan", "func", "struct"):
            return self.type()
        if self.token == "(":
            if rules.prefix_casts and _AFTER_CAST.match(self.code, self.group_end()):
                cast = self.group(self.type, 1)
                self.nested(self._operand)
                return instance_of(cast[0]) if cast else UNKNOWN
            items = self.group(self.value)
            return items[0] if len(items) == 1 else builtin("tuple", *items)
        if self.token == "[":
            return builtin("list", *self.group(self._list_item))
        if self.token == "{" and rules.object_literals:
            return Expression("record", self.group(self._field, _MAX_FIELDS))
        if self.token == "{" and rules.quoted_types:
            self.skip()
            return builtin("map")
        if self.at_name and self.code.startswith(('"', "'"), self.end):  # A string's prefix, as in f"...".
            self.advance()
        if self.at_string:
            self.advance()
            return STRING
        return self.name() if self.at_name else UNKNOWN

    def _suffixed(self, left: Expression) -> Expression | None:
        """Reads one member access, call or the like. Returns None if none follows."""
        if self.accept(".", "?.", "::") or (not self.rules.query and self.accept("->")):
            return self._after_dot(left)
        if self.token == "(":
            return Expression("call", (left, *self.group(self.value, 2)))
        if self.token == "[":
            sliced = _SLICE.match(self.code, self.start)
            inside = self.group(self.value, 2)
            return left if sliced else Expression("index", (left, *inside))
        if self.token == "{" and self.rules.composite_literals and left is not UNKNOWN:
            return Expression("construct", (left, Expression("record", self.group(self._field, _MAX_FIELDS))))
        if _TYPE_ARGUMENTS.match(self.code, self.start):
            return self.type_arguments(left)
        if self.rules.try_operator and self.accept("?"):
            return Expression("unwrap", (left,))
        if self.accept("!"):  # It asserts that the value is there, or calls a macro.
            return builtin("list", *self.group(self.value, 1)) if left.name == "vec" and self.token == "[" else left
        return None

    def _after_dot(self, left: Expression) -> Expression:
        if self.rules.try_operator and self.code[: self.start].rstrip().endswith("?."):
            left = Expression("unwrap", (left,))
        if self.token == "<":
            return self.type_arguments(left)
        if self.token == "(" and self.rules.prefix_brackets:  # x.(T)
            return instance_of(next(iter(self.group(self.type, 1)), UNKNOWN))
        if self.token.isdigit():
            return Expression("item", (left,), self.advance())
        if self.accept("await"):
            return Expression("unwrap", (left,))
        return self.name(left) if self.at_name else left

    def _list_item(self) -> Expression:
        is_spread = self.accept("...") or (self.rules.types_are_values and self.accept("*"))
        return Expression("element", (self.value(),)) if is_spread else self.value()

    def _field(self) -> Expression:
        if modifier := _FIELD_MODIFIER.match(self.code, self.start):
            self.seek(modifier.end())
        if not self.at_name:  # A field with no name stands for those of a spread value.
            return Expression("field", (self.value() if self.token == "..." else UNKNOWN,))
        name = self.name()
        value = self.value() if self.accept(":") else UNKNOWN if self.token in ("(", "<") else name
        return name._replace(operator="field", parts=(value,))


def names_in_pattern(pattern: Expression, source: Expression) -> Iterator[tuple[Expression, Expression]]:
    """Yields each name that a pattern such as `{a, b: [c]}` or `Some(x)` binds, with the part of `source` it gets."""
    if pattern.operator == "name":
        yield pattern, source
    elif pattern.operator == "builtin":
        for position, part in enumerate(pattern.parts):
            if part.operator == "element":  # As in `[first, ...rest]`.
                yield from names_in_pattern(part.parts[0], source)
            else:
                yield from names_in_pattern(part, Expression("item", (source,), str(position)))
    elif pattern.operator == "record":
        for field in pattern.parts:
            part = Expression("member", (source,), field.name, field.at) if field.name else source
            yield from names_in_pattern(field.parts[0], part)
    elif pattern.operator == "construct":
        yield from names_in_pattern(pattern.parts[1], instance_of(pattern.parts[0]))
    elif pattern.operator == "call":
        variant, *inside = pattern.parts
        unwraps = variant.name in ("Some", "Ok")
        for position, part in enumerate(inside):
            held = Expression("unwrap", (source,)) if unwraps else Expression("item", (variant,), str(position))
            yield from names_in_pattern(part, held)


def receiver_end(code: str, rules: NameRules) -> int | None:
    """If the code ends with a `.` or its like, returns where the receiver before that ends."""
    code = code.rstrip()
    if code.endswith("::") or (code.endswith("->") and not rules.query):
        return len(code) - 2
    return len(code) - 1 if code.endswith(".") and not code.endswith("..") else None


def chain_start(code: str, rules: NameRules) -> int:
    """Returns where the chain of names, calls and indexes starts that the code ends with."""
    start = whole = len(code.rstrip())
    for _ in range(_MAX_LINKS):
        last, before = code[start - 1 : start], start
        ends_arguments = code.startswith(("(", "::"), start) or (
            start == whole and code[start - 2 : start - 1] not in " =-"
        )
        if last in _OPENERS and (last != ">" or ends_arguments):
            start = _opening(code, start - 1)
        elif last in ("!", "?") and code[start - 2 : start - 1].strip():
            start -= 1
            continue
        elif last and last in "\"'`":
            return max(code.rfind(last, 0, start - 1), 0)
        else:
            word = _WORD.match(code[max(0, start - _LONGEST_WORD) : start][::-1])
            start -= word.end() if word else 0
            if start == before:
                return start + 1 if code.startswith(("!", "?"), start) else start
        if (end := receiver_end(code[max(0, start - 200) : start], rules)) is not None:
            start = len(code[: max(0, start - 200) + end].rstrip())
        elif NAME.match(code, start):
            return start - 4 if code.endswith("new ", 0, start) else start
    return start


def _opening(code: str, closing: int) -> int:
    closer, depth = code[closing], 0
    for position in range(closing, -1, -1):
        depth += (code[position] == closer) - (code[position] == _OPENERS[closer])
        if not depth:
            return position
    return 0

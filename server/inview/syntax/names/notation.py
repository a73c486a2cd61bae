"""The tree that types and expressions are read into, and the tokens that they are read from.

They are read from the text, not from the syntax tree: only the few that a request needs are ever read, and the text
still makes sense in the middle of typing. The text comes with its comments and the insides of its strings blanked.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from inview.syntax.name_rules import NameRules

Operator = Literal[
    "unknown",
    "name",
    "member",  # parts: the receiver
    "call",  # parts: the callee, then the arguments
    "generic",  # parts: a type or function, then its type arguments
    "index",  # parts: the container
    "element",  # parts: what is iterated over
    "key",  # likewise
    "item",  # parts: a tuple; the name is the position
    "callback",  # parts: the method that calls a closure with this parameter
    "entered",  # parts: a context manager
    "unwrap",  # parts: a promise, option or result
    "either",  # parts: the alternatives
    "builtin",  # the name is list, map, chan, tuple, string or TypeGuard; parts: what it holds
    "function",  # parts: what it returns, then the types of its parameters
    "parameter",  # of the closure that starts at `at`; the name is the position
    "guarded",  # parts: the call of a function that tests for a type
    "record",  # parts: fields
    "field",  # parts: its value or type
    "construct",  # parts: a type, and a record of the fields that it is given
]
NAME = re.compile(r"(?:[^\W\d]|[$#])[\w$]*")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(
    r"""(?:\s|'\w+|\\)*("{3}.*?"{3}|'{3}.*?'{3}|"[^"]*"|`[^`]*`|'[^'\n]*'"""
    rf"|{NAME.pattern}|\d\w*|\.\.\.|\?\.|::|[-=]>|<-|\|\||\?\?|&&|[!=]=+|.|)",
    re.DOTALL,
)
_BRACKET = re.compile(r"[()\[\]{}]")
_OPENS_ANGLES = re.compile(r"(?<=[^\s<])<|<[A-Z]")
_MAX_DEPTH = 12
_DEEPEST_INDENT = 100


class Expression(NamedTuple):
    operator: Operator
    parts: "tuple[Expression, ...]" = ()
    name: str = ""
    at: int = -1
    """Where the name stands in the file."""


UNKNOWN = Expression("unknown")
STRING = Expression("builtin", name="string")


def builtin(name: str, *parts: Expression) -> Expression:
    return Expression("builtin", parts, name)


def instance_of(kind: Expression) -> Expression:
    return Expression("construct", (kind, UNKNOWN))


def either(*parts: Expression) -> Expression:
    return parts[0] if len(parts) == 1 else Expression("either", parts)


class Tokens:
    """A cursor over a piece of code that starts at `offset` in its file. At the end, `token` is empty."""

    def __init__(self, code: str, offset: int, rules: NameRules) -> None:
        self.code, self.offset, self.rules = code, offset, rules
        self._depth = 0
        self.seek(0)

    def seek(self, position: int) -> None:
        match = _TOKEN.match(self.code, position)
        assert match
        self.token, (self.start, self.end) = match[1], match.span(1)

    def advance(self) -> str:
        token = self.token
        self.seek(self.end)
        return token

    def accept(self, *tokens: str) -> bool:
        return self.token in tokens and bool(self.advance())

    @property
    def at_name(self) -> bool:
        return bool(NAME.match(self.token))

    @property
    def at_string(self) -> bool:
        return len(self.token) > 1 and self.token[0] in "\"'`"

    def name(self, receiver: Expression | None = None) -> Expression:
        at = self.offset + self.start
        return Expression("member" if receiver else "name", (receiver,) if receiver else (), self.advance(), at)

    def group_end(self) -> int:
        """Returns the position after the bracket that closes the current one, or the end if none does."""
        depth = 0
        for bracket in _BRACKET.finditer(self.code, self.start):
            depth += 1 if bracket[0] in CLOSERS else -1
            if not depth:
                return bracket.end()
        return len(self.code)

    def skip(self) -> None:
        """Passes over one token, or over a whole group in brackets."""
        self.seek(self.group_end() if self.token in CLOSERS else self.end)

    def skip_with_angles(self) -> None:
        """Like `skip`, but type arguments are a group too. A `<` after a space compares, unless a type starts there."""
        depth = int(self.token == "<" and bool(_OPENS_ANGLES.match(self.code, self.start)))
        self.skip()
        while depth and self.token not in (")", ""):
            depth += (self.token == "<") - (self.token == ">")
            self.skip()

    def find_list(self) -> bool:
        """Moves to the first `(` outside other brackets. Returns whether there is one."""
        while self.token not in ("(", ""):
            self.skip_with_angles()
        return bool(self.token)

    def group(self, item: Callable[[], Expression], most: int = 8, *, by_line: bool = False) -> tuple[Expression, ...]:
        """Reads the first items between the current bracket and its partner, and moves past the partner.

        With `by_line`, the end of a line parts two items as a comma does.
        """
        end, items = self.group_end(), list[Expression]()
        self.advance()
        while self.token and self.end < end and len(items) < most:
            start = self.start
            items.append(self.nested(item))
            while self.token and self.end < end and not self.accept(",", ";"):
                if by_line and self.start > start and self._starts_line():
                    break
                self.skip()
        self.seek(end)
        return tuple(items)

    def _starts_line(self) -> bool:
        return self.at_name and self.code[max(0, self.start - _DEEPEST_INDENT) : self.start].rstrip(" \t")[-1:] == "\n"

    def nested(self, read: Callable[[], Expression]) -> Expression:
        """Bounds the recursion, whatever the text."""
        self._depth += 1
        expression = read() if self._depth < _MAX_DEPTH else UNKNOWN
        self._depth -= 1
        return expression

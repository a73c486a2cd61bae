"""Rules out occurrences that cannot be uses of a Go symbol, by the text around them.

A file that has no other occurrence is not even opened. Only a large workspace needs this: see
search_scope.py.
"""

import re
from collections.abc import Callable, Collection
from typing import Literal

from inview.runtime.computed import computed_once
from inview.symbols.imported import ImportedNames

Sought = Literal["method", "member", "own", "imported", "unreachable"]
"""What the symbol is to the file. One that is no member is of its `own` package or `imported`."""
_REACH = 300
_ENDS_OUTSIDE_CODE = re.compile(r"""(?>[^"'/]++|"(?>[^"\\]++|\\.)*+"|/(?![/*]))*+(//|")""")
_QUALIFIER_BACKWARDS = re.compile(r"\.(\w++)[\0-\x7f]", re.ASCII)
_QUALIFIERS_BACKWARDS = re.compile(r"((?>\.\w++)++)\W")
_STARTS_A_MEMBER = ("", ")", "{", ";", ",", "/", "*")
_PARAMETERS = re.compile(r"\s*[(/]")
_KEY = re.compile(r"\s*[:/]")


class Prefilter:
    """Make one for each text. It may give false positives, never false negatives."""

    def __init__(self, name: str, sought: Callable[[], Sought], package: str, imports: Callable[[], ImportedNames]):
        """`package` is the name that the symbol's package gives itself, which may not be that of its folder."""
        self._name, self._find_sought, self._package, self._imports = name, sought, package, imports
        self._raw_string = (-1, -1)
        self._is_package: dict[str, bool] = {}

    @computed_once
    def _sought(self) -> Sought:
        return self._find_sought()

    @computed_once
    def _packages(self) -> Collection[str]:
        return self._imports().named

    @computed_once
    def _needs_package(self) -> bool:
        return self._sought == "imported" and not self._imports().wildcards

    def may_use(self, text: str, at: int) -> bool:
        line = _line_before(text, at)
        if line is None:
            return True
        if self._may_be_in_raw_string(text, at):
            return True
        if opener := _open_comment_or_string(line):
            if opener[1] == "//":
                return line[opener.end() : opener.end() + 1].isalpha()  # A directive, such as `//export`.
            return line.endswith(".") or text.startswith(f'"{self._name}"', at - 1)
        if self._sought == "unreachable":
            return False
        qualifier, is_member = _qualifier(text, at), self._sought in ("method", "member")
        if qualifier in self._packages:
            return not (is_member and self._names_package(text, at - len(qualifier) - 1, qualifier))
        if may_follow_dot(text, at):
            return qualifier == self._package or not (self._needs_package and qualifier)
        # With no dot, a member can only be declared, or be a key in a literal.
        if self._sought == "method" and not _PARAMETERS.match(text, at + len(self._name)):
            return False
        if is_member:
            return line.rstrip()[-1:] in _STARTS_A_MEMBER or bool(_KEY.match(text, at + len(self._name)))
        return not self._needs_package

    def _may_be_in_raw_string(self, text: str, at: int) -> bool:
        """Goes on from the last occurrence, since a file may have thousands. They must come in order."""
        while (end := self._raw_string[1]) < at:
            start = text.find("`", end + 1)
            if start < 0:
                self._raw_string = (len(text), len(text))
            elif _opens_nothing(text[max(end, text.rfind("\n", 0, start)) + 1 : start]):
                self._raw_string = (start, start)
            else:
                self._raw_string = (start, closer if (closer := text.find("`", start + 1)) > 0 else len(text))
        return self._raw_string[0] < at

    def _names_package(self, text: str, at: int, word: str) -> bool:
        """True only if the word is an import's name, and no variable anywhere in the text may shadow it."""
        if word not in self._is_package:
            alone = (found.start() for found in re.finditer(rf"{word}(?!\.?\w)", text))
            lines = (_line_before(text, each) for each in alone if not _ends_a_name(text[each - 1 : each]))
            self._is_package[word] = word in self._packages and all(
                line and _open_comment_or_string(line) for line in lines
            )
        return self._is_package[word] and not may_follow_dot(text, at)


def _line_before(text: str, at: int) -> str | None:
    """None if it is very long, or if a raw string or a block comment may end on it."""
    start = text.rfind("\n", max(0, at - _REACH), at) + 1
    line = text[start:at] if at - start <= _REACH else "`"
    return None if "`" in line or "*/" in line or "\r" in line else line


def _open_comment_or_string(line: str) -> re.Match[str] | None:
    """Matches up to the mark that opens it, if the line ends inside one."""
    return _ENDS_OUTSIDE_CODE.match(line) if '"' in line or "//" in line else None


def _opens_nothing(before: str) -> bool:
    """Whether a backtick after this text is in a comment, a string or a rune."""
    return before.endswith("'") or bool(_open_comment_or_string(before))


def _qualifier(text: str, at: int) -> str:
    found = _QUALIFIER_BACKWARDS.match(text[max(0, at - 60) : at][::-1]) if text[at - 1 : at] == "." else None
    return found[1][::-1] if found else ""


def qualifiers_before(text: str, at: int) -> str:
    """Returns the `a.b.` of `a.b.Name`. A chain that is very long counts as none."""
    found = _QUALIFIERS_BACKWARDS.match(text[max(0, at - _REACH) : at][::-1]) if text.endswith(".", 0, at) else None
    return found[1][::-1] if found else ""


def _ends_a_name(character: str) -> bool:
    return character in ("_", ".") or (character.isalnum() and character.isascii())


def may_follow_dot(text: str, at: int) -> bool:
    """Also with spaces or comments between."""
    before = text[max(0, at - _REACH) : at]
    code = before.rstrip()
    return not code or code.endswith((".", "*/")) or ("\n" in before[len(code) :] and "//" in code.rpartition("\n")[2])

"""Rules out places that cannot be uses of a Go symbol, by the text around them. A file with no other is not opened."""

import re
from collections.abc import Callable, Collection
from typing import Literal

from inview.runtime.computed import computed_once
from inview.symbols.imported import ImportedNames

Sought = Literal["method", "member", "own", "imported"]
"""The last two stand for any other name: one of the file's own package, or of another."""
_REACH = 300
_ENDS_OUTSIDE_CODE = re.compile(r"""(?>[^"'/]++|"(?>[^"\\]++|\\.)*+"|/(?![/*]))*+(?://|")""")
_QUALIFIER_BACKWARDS = re.compile(r"\.(\w++)[\0-\x7f]", re.ASCII)
_STARTS_A_MEMBER = ("", ")", "{", ";", ",", "/", "*")
_PARAMETERS = re.compile(r"\s*[(/]")
_KEY = re.compile(r"\s*[:/]")


class Sieve:
    """It serves one text, and errs only towards a use."""

    def __init__(self, name: str, sought: Sought, imports: Callable[[], ImportedNames]) -> None:
        self._name, self._sought, self._imports = name, sought, imports
        self._is_member = sought in ("method", "member")
        self._unhidden: dict[str, bool] = {}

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
        if _is_outside_code(line):
            return False
        qualifier = _qualifier(text, at)
        if qualifier in self._packages:
            return not (self._is_member and self._names_package(text, at - len(qualifier) - 1, qualifier))
        if _may_follow_dot(text, at):
            return not (self._needs_package and qualifier)
        # With no dot, a member can only be declared, or be a key in a literal.
        if self._sought == "method" and not _PARAMETERS.match(text, at + len(self._name)):
            return False
        if self._is_member:
            return line.rstrip()[-1:] in _STARTS_A_MEMBER or bool(_KEY.match(text, at + len(self._name)))
        return not self._needs_package

    def _names_package(self, text: str, at: int, word: str) -> bool:
        """True only if the word is an import's name, and nothing in the whole text may hide that."""
        if word not in self._unhidden:
            alone = (found.start() for found in re.finditer(rf"{word}(?!\.?\w)", text))
            lines = (_line_before(text, each) for each in alone if not _ends_a_name(text[each - 1 : each]))
            self._unhidden[word] = word in self._packages and all(line and _is_outside_code(line) for line in lines)
        return self._unhidden[word] and not _may_follow_dot(text, at)


def _line_before(text: str, at: int) -> str | None:
    """None if it is very long, or if a raw string or a block comment may end on it."""
    start = text.rfind("\n", max(0, at - _REACH), at) + 1
    line = text[start:at] if at - start <= _REACH else "`"
    return None if "`" in line or "*/" in line or "\r" in line else line


def _is_outside_code(line: str) -> bool:
    return ('"' in line or "//" in line) and bool(_ENDS_OUTSIDE_CODE.match(line))


def _qualifier(text: str, at: int) -> str:
    found = _QUALIFIER_BACKWARDS.match(text[max(0, at - 60) : at][::-1]) if text[at - 1 : at] == "." else None
    return found[1][::-1] if found else ""


def _ends_a_name(character: str) -> bool:
    return character in ("_", ".") or (character.isalnum() and character.isascii())


def _may_follow_dot(text: str, at: int) -> bool:
    """Also with spaces or comments between."""
    before = text[max(0, at - _REACH) : at]
    code = before.rstrip()
    return not code or code.endswith((".", "*/")) or ("\n" in before[len(code) :] and "//" in code.rpartition("\n")[2])

"""Where the brackets, statements and scopes of blanked Go code start and end, found without a parse."""

from bisect import bisect_left, bisect_right

from inview.syntax.binding import Range
from inview.syntax.name_rules import NeedsParse
from inview.syntax.patterns import lazy_pattern

_BRACKET = lazy_pattern(r"[()\[\]{}]")
_PARTNERS = {")": "(", "]": "[", "}": "{"}
_ENDS_STATEMENT = lazy_pattern(r"[()\[\]{}\n]")
_TOKEN = lazy_pattern(r"\w+|.")
_NOT_BLANK = lazy_pattern(r"\S")
_UNFINISHED = tuple("+-*/%&|^<>=!.,:;")
_STRIDE = 40
_LONGEST_CODE = 1_000_000
_MOST_GROUPS = 200
"""Each `else if` reads to the end of its chain, which would take quadratic time in a very long one."""
_CLAUSE = lazy_pattern(r"\b(?:case\b|default\s*:)")
_OPENS_WITH_CLAUSE = lazy_pattern(r"\{\s*(?:case\b|default\s*:)")


class Layout:
    """Raises NeedsParse where the code is unbalanced or unusual."""

    def __init__(self, code: str) -> None:
        if "\r" in code or len(code) > _LONGEST_CODE:
            raise NeedsParse
        self._code = code
        self._brackets = [found.start() for found in _BRACKET.finditer(code)]
        self._open_after = [-1]
        self.closer: dict[int, int] = {}
        """The offset of each opening bracket's partner."""
        self._clauses: dict[int, list[int]] = {}
        unclosed = [-1]
        for at in self._brackets:
            if (partner := _PARTNERS.get(code[at])) is None:
                unclosed.append(at)
            elif (opener := unclosed.pop()) >= 0 and code[opener] == partner:
                self.closer[opener] = at
            else:
                raise NeedsParse
            self._open_after.append(unclosed[-1])
        if len(unclosed) > 1:
            raise NeedsParse

    def opener(self, offset: int) -> int:
        """Returns the offset of the innermost bracket that is open before this one, or -1."""
        return self._open_after[bisect_left(self._brackets, offset)]

    def line_end(self, start: int) -> int:
        """Returns where the code ends on this line or in this bracket, passing over whole brackets."""
        code, end = self._code, start
        for _ in range(_MOST_GROUPS):
            end = found.start() if (found := _ENDS_STATEMENT.search(code, end)) else len(code)
            if end not in self.closer:
                break
            end = self.closer[end] + 1
        else:
            raise NeedsParse
        if self.goes_on(end):
            raise NeedsParse
        return self.end_before(end)

    def end_before(self, offset: int) -> int:
        """Returns where the last code before the offset ends."""
        while offset:
            start = max(0, offset - _STRIDE)
            if kept := len(self._code[start:offset].rstrip()):
                return start + kept
            offset = start
        return 0

    def token_before(self, offset: int) -> str:
        """Returns the last word or sign before the offset. Of a long word it is the end."""
        end = self.end_before(offset)
        found = _TOKEN.match(self._code[max(0, end - _STRIDE) : end][::-1])
        return found[0][::-1] if found else ""

    def goes_on(self, offset: int) -> bool:
        """Whether the code before the offset ends in a sign that needs more to follow."""
        return self._code.endswith(_UNFINISHED, 0, self.end_before(offset))

    def trimmed(self, start: int, end: int) -> Range:
        if not (found := _NOT_BLANK.search(self._code, start, end)):
            raise NeedsParse
        return found.start(), self.end_before(end)

    def first_outside_brackets(self, sign: str, start: int, end: int) -> int:
        """Returns `end` if the range has no such sign."""
        around, at = self.opener(start), self._code.find(sign, start, end)
        while at >= 0 and self.opener(at) != around:
            at = self._code.find(sign, at + 1, end)
        return end if at < 0 else at

    def has_clauses(self, brace: int) -> bool:
        return bool(_OPENS_WITH_CLAUSE.match(self._code, brace))

    def block_around(self, brace: int, offset: int) -> Range:
        """Returns the block that a brace opens. In a `switch` or `select`, it is the clause around the offset."""
        end = self.closer[brace]
        if not self.has_clauses(brace):
            return brace, end + 1
        if (starts := self._clauses.get(brace)) is None:
            found = (each.start() for each in _CLAUSE.finditer(self._code, brace, end))
            starts = self._clauses[brace] = [*(at for at in found if self.opener(at) == brace), end]
        number = bisect_right(starts, offset)
        return starts[number - 1], starts[number] - 1

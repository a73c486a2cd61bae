"""LSP positions, and their conversion to character offsets."""

import re
from array import array
from bisect import bisect_right
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from inview.runtime.computed import computed_once

Encoding = Literal["utf-8", "utf-16", "utf-32"]

# str.splitlines would also split on form feed and U+2028, which editors do not.
LINE_END = re.compile(r"\r\n?|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class Position(Struct, frozen=True):
    line: Annotated[int, Meta(ge=0)]
    character: Annotated[int, Meta(ge=0)]


class Range(Struct, frozen=True):
    start: Position
    end: Position


class Span(NamedTuple):
    """Character offsets, the end excluded."""

    start: int
    end: int

    def distance(self, offset: int) -> int:
        return max(self.start - offset, offset - self.end, 0)

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and self.start < end

    def covers(self, start: int, end: int) -> bool:
        return self.start <= start and end <= self.end


class Lines:
    """An immutable text that knows where its lines start."""

    def __init__(self, text: str, starts: "array[int] | None" = None) -> None:
        self.text = text
        if starts:
            self._starts = starts

    @computed_once
    def _starts(self) -> "array[int]":
        """An array, since a list of a few million numbers takes hundreds of megabytes."""
        import numpy as np

        codes = np.frombuffer(self.text.encode("latin-1", "replace"), np.uint8)  # One for each character.
        is_end = codes == ord("\n")
        if "\r" in self.text:
            is_end |= (codes == ord("\r")) & ~np.append(is_end[1:], False)
        return array("q", bytes(8) + np.add(is_end.nonzero()[0], 1, dtype=np.int64).tobytes())

    def __len__(self) -> int:
        return len(self._starts)

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def line_span(self, line: int) -> Span:
        """A line without its line end. Past the last line, the end of the text."""
        if line + 1 >= len(self._starts):
            return Span(self._starts[line] if line < len(self._starts) else len(self.text), len(self.text))
        start, end = self._starts[line], self._starts[line + 1] - 1
        return Span(start, end - 1 if end > start and self.text[end - 1 : end + 1] == "\r\n" else end)

    def touched(self, start: int, end: int, masked: str) -> dict[int, str]:
        """Cuts the whole lines that a range touches out of the masked text, and gives each its number."""
        starts = self._starts
        first = bisect_right(starts, start) - 1
        following = bisect_right(starts, end - 1, first + 1)
        end = starts[following] if following < len(starts) else len(masked)
        if following == first + 1:
            return {first: masked[starts[first] : end].rstrip("\r\n")}
        edges = enumerate(pairwise([*starts[first:following], end]), first)
        return {number: masked[start:end].rstrip("\r\n") for number, (start, end) in edges}

    def offset(self, position: Position, encoding: Encoding) -> int:
        """Clamps a position past the end of its line or of the text, and one inside a character to its start."""
        start, end = self.line_span(position.line)
        head = self.text[start : min(end, start + position.character)]
        excess = _width(head, encoding) - position.character
        while excess > 0:
            # No character is wider than four units, so this never drops too much.
            head = head[: -max(1, excess // 4)]
            excess = _width(head, encoding) - position.character
        return start + len(head)

    def position(self, offset: int, encoding: Encoding) -> Position:
        line = self.line_of(offset)
        start, end = self.line_span(line)
        return Position(line, _width(self.text[start : min(offset, end)], encoding))

    def span(self, where: Range, encoding: Encoding) -> Span:
        return Span(*sorted((self.offset(where.start, encoding), self.offset(where.end, encoding))))

    def range(self, start: int, end: int, encoding: Encoding) -> Range:
        return Range(self.position(start, encoding), self.position(end, encoding))

    def replace(self, span: Span, inserted: str) -> "Lines":
        text = self.text[: span.start] + inserted + self.text[span.end :]
        shift = len(text) - len(self.text)
        # Rescan one character beyond each side, since an edit can join or part a CR and an LF.
        scan_from, scan_to = max(span.start - 1, 0), span.end + shift + 1
        found = (match.end() for match in LINE_END.finditer(text, scan_from, scan_to + 1))
        starts = self._starts[: bisect_right(self._starts, scan_from)]
        starts.fromlist([start for start in found if start <= scan_to])
        starts.fromlist([start + shift for start in self._starts[bisect_right(self._starts, span.end + 1) :]])
        return Lines(text, starts)


def line_end_of(text: str) -> str:
    """Returns the line end that new lines in this text should get."""
    return found[0] if (found := LINE_END.search(text)) else "\n"


def _width(text: str, encoding: Encoding) -> int:
    if encoding == "utf-32" or text.isascii():
        return len(text)
    codec, unit = _CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // unit


def line_near(text: str, offset: int, most: int) -> Span:
    """The line around an offset, or `most` characters of it. It costs less than finding all the text's lines."""
    first = max(0, offset - most // 2)
    start = max(first, text.rfind("\n", first, offset) + 1, text.rfind("\r", first, offset) + 1)
    end = LINE_END.search(text, offset, start + most)
    return Span(start, end.start() if end else min(len(text), start + most))

"""Paragraphs as runs of non-blank lines, found near an offset without reading the whole text."""

import re
from collections.abc import Iterable, Iterator

from inview.text.positions import Span

_EOL = r"(?:\r\n|\n|\r(?!\n))"
PARAGRAPH_BREAK = re.compile(rf"{_EOL}(?>[ \t]*+{_EOL})++")
UP_TO_NEXT_TEXT = re.compile(r"([^\r\n]*+)(?>[ \t]*+[\r\n])*+")
"""The rest of a line, and the blank lines after it."""
# Far more than any fragment holds; it bounds the search in a text with no blank lines.
_REACH = 20_000
_NEAR = 1500


def paragraphs_around(text: str, span: Span, extra: int = 0) -> Span:
    """The span widened to whole paragraphs, and by `extra` more on each side."""
    floor, ceiling = max(0, span.start - _REACH), min(len(text), span.end + _REACH)
    starts = [match.end() for match in PARAGRAPH_BREAK.finditer(text, max(0, span.start - _NEAR), span.start)]
    if len(starts) <= extra:
        starts = [floor, *(match.end() for match in PARAGRAPH_BREAK.finditer(text, floor, span.start))]
    last = span.start + len(text[span.start : span.end].rstrip())
    ends = (match.start() for match in PARAGRAPH_BREAK.finditer(text, last, ceiling))
    end = ceiling
    for _ in range(extra + 1):
        end = next(ends, ceiling)
    return Span(starts[max(0, len(starts) - 1 - extra)], max(end, span.end))


def next_texts(text: str, offsets: Iterable[int]) -> Iterator[int]:
    """For each line that has one of the offsets, where the next line that is not blank starts.

    A line is read once, though minified code has thousands of definitions on it.
    """
    line_end = -1
    for offset in sorted(offsets):
        if offset > line_end and (gap := UP_TO_NEXT_TEXT.match(text, offset)):
            line_end = gap.end(1)
            yield gap.end()

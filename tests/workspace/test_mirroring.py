"""A buffer is compared with a plain string that is edited the slow, obvious way."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from inview.runtime.metrics import Metrics
from inview.syntax.analysis import analyze
from inview.text.positions import Lines, Position, Range
from inview.workspace.buffers import Buffers

UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
PIECES = [
    "\n",
    "\r",
    "\r\n",
    "\f",
    "\u2028",
    "é",
    "😀",
    "\ud800",
    "# A",
    "```",
    "===",
    "def f():",
    " x",
    "class B:",
    "(",
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
positions = st.builds(Position, st.integers(0, 7), st.integers(0, 12))
edits = st.lists(st.tuples(st.none() | st.builds(Range, positions, positions), texts), min_size=1, max_size=3)


def plain_offset(text, position, encoding):
    codec, unit = UNITS[encoding]
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]*\Z", text)
    if position.line >= len(lines):
        return len(text)
    line = lines[position.line].rstrip("\r\n")
    fitting = (
        n for n in range(len(line) + 1) if len(line[:n].encode(codec, "surrogatepass")) <= position.character * unit
    )
    return sum(map(len, lines[: position.line])) + max(fitting)


@settings(max_examples=300)
@given(st.sampled_from(list(UNITS)), st.sampled_from(["md", "py", "rst"]), texts, st.lists(edits, max_size=6))
def test_text_lines_and_outline_equal_fresh_ones_after_any_edits(encoding, suffix, text, changes):
    uri, buffers = f"file:///w/a.{suffix}", Buffers(Metrics())
    buffers.add(uri, "", 0, text)
    for version, change in enumerate(changes, 1):
        buffers.change(buffers.get(uri), version, change, encoding)
        for where, inserted in change:
            ends = [plain_offset(text, p, encoding) for p in (where.start, where.end)] if where else [0, len(text)]
            text = text[: min(ends)] + inserted + text[max(ends) :]
        document, fresh = buffers.get(uri).document, Lines(text)
        assert document.text == text
        assert [document.lines.line_span(n) for n in range(len(fresh) + 1)] == [
            fresh.line_span(n) for n in range(len(fresh) + 1)
        ]
        assert document.structure == analyze(text, document.language).structure


@given(st.sampled_from(list(UNITS)), texts, st.integers(0, 40))
def test_an_offset_survives_the_trip_through_a_position(encoding, text, offset):
    offset, lines = min(offset, len(text)), Lines(text)
    inside_crlf = offset > 0 and text[offset - 1 : offset + 1] == "\r\n"
    assert lines.offset(lines.position(offset, encoding), encoding) == offset - inside_crlf


@settings(derandomize=True, deadline=None)
@given(texts, st.integers(0, 40), st.integers(0, 40))
def test_the_lines_that_a_range_touches_are_whole_and_numbered(text, first, length):
    start, end = min(first, len(text)), min(first + length, len(text))
    lines = Lines(text)
    numbers = range(lines.line_of(start), lines.line_of(max(start, end - 1)) + 1)
    plain = re.split(r"\r\n|\r|\n", text)
    assert lines.touched(start, end, text) == {number: plain[number] for number in numbers}

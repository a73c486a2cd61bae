"""Counts tokens: exactly with a vocabulary, or by an estimate that errs high without one.

Counts are not stored in the index, where they would cost ten seconds of processor time for each 100 MB.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from inview.runtime.caches import cached_by_hash
from inview.runtime.stopping import checkpoint
from inview.text.estimate import estimate

if TYPE_CHECKING:
    from tiktoken import Encoding

ESTIMATE = "estimate"
_CACHED_COUNTS = 20_000
_CACHED_TEXTS = 2000

# tiktoken takes a run of blanks, punctuation or letters as one word. On a huge one it crawls or panics.
_STRIDE = 4096
_LONG_RUN = re.compile(rf"[\W_]{{{_STRIDE}}}|[^\s\d!-@\[-`{{-~、。，]{{{_STRIDE}}}")
# A cut changes the merges around it, which can save a token or two as well as cost them.
_TOKENS_PER_CUT = 4
# No token of either encoding reaches from a line end into a line with text, but one may take that line's slashes, up
# to a space. The cuts are after a blank line and around a line of one sign, which is where excerpts are joined.
_LINE_START = r"(?:/++(?= )|(?=[ \t]++\S|[^\s/]))"
_TOKEN_BOUNDARY = re.compile(rf"\n(?:(?=[^\s/]\r?\n)|\r?\n{_LINE_START}|(?<=\n.\n){_LINE_START})")


@dataclass(frozen=True, slots=True)
class Tokenizer:
    """`name` is the encoding's name, or "estimate"."""

    name: str
    count: Callable[[str], int]


def exact(encoding: "Encoding") -> Tokenizer:
    """Counts as the model does. Special tokens such as `<|endoftext|>` are ordinary text."""

    def count_afresh(text: str) -> int:
        checkpoint()
        total = start = 0
        # Looking once a stride finds every run of two strides, and costs ordinary text next to nothing.
        for position in range(_STRIDE, len(text) - _STRIDE, _STRIDE):
            if _LONG_RUN.match(text, position):
                total += len(encoding.encode_ordinary(text[start:position])) + _TOKENS_PER_CUT
                start = position
        return total + len(encoding.encode_ordinary(text[start:]))

    count_paragraph = cached_by_hash(count_afresh, _CACHED_COUNTS)

    def count(text: str) -> int:
        # From one keystroke or pack to the next, nearly every paragraph has been counted before.
        ends = [*map(re.Match.end, _TOKEN_BOUNDARY.finditer(text)), len(text)]
        return sum([count_paragraph(text[start:end]) for start, end in zip([0, *ends], ends, strict=False)])

    return Tokenizer(encoding.name, cached_by_hash(count, _CACHED_TEXTS))


@cache
def estimated(encoding_name: str) -> Tokenizer:
    """Stands in for an encoding whose vocabulary is not loaded."""
    return Tokenizer(ESTIMATE, partial(estimate, encoding_name=encoding_name))

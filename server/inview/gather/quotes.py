"""Places in the workspace's files that a strategy quotes, and how they become snippets of whole lines."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inview.files.document import Document
from inview.gather.wire import Snippet
from inview.index.view import IndexView

# A longer line is data or minified code, and would take the room of many useful ones.
_LONGEST_CODE_LINE = 400


class Quote(NamedTuple):
    """A range of an indexed file. It holds no text, so it is cheap to make and to cache."""

    path: str
    start: int
    end: int
    root: Path | None = None
    """The workspace folder, if it may not be that of the document being edited."""


class Candidate(NamedTuple):
    """A quote that competes for room in a gather for completion."""

    quote: Quote
    worth: float
    """How much it helps apart from its names, where 1 is as much as a name that will surely be needed."""
    names: Sequence[str] = ()
    """The names that it shows how to use."""
    size: int = 0
    """Its characters without indentation, if that is much less than its range."""


class Suggestions(NamedTuple):
    candidates: Sequence[Candidate]
    clues: Mapping[str, Mapping[str, float]] = {}
    """For each kind of clue in name_chances.py, how strongly it points to each name."""
    relevance: float = 1.0


class QuotedLines(NamedTuple):
    path: str
    lines: dict[int, str]
    """By their number, from 0."""


def lines_in(document: Document, start: int, end: int) -> dict[int, str]:
    """Returns the whole lines that a range touches, by their number from 0."""
    return document.lines.touched(start, end, document.text)


class QuoteReader:
    """Reads quotes for one request, and opens each file once."""

    def __init__(self, indexes: Callable[[], Sequence[IndexView]], here: Document | None) -> None:
        """The first index is that of `here`, the document being edited."""
        self._indexes, self._here = cache(indexes), here
        self._documents: dict[tuple[Path | None, str], Document | None] = {}

    def read(self, quote: Quote) -> QuotedLines:
        """Gives no lines for the document being edited, whose offsets change with each keystroke."""
        key = (quote.root, quote.path)
        if key not in self._documents:
            index = next((each for each in self._indexes() if quote.root in (None, each.root)), None)
            found = index.document(quote.path) if index else None
            self._documents[key] = None if found and self._here and found.path == self._here.path else found
        if (document := self._documents[key]) is None:
            return QuotedLines(quote.path, {})
        lines = lines_in(document, quote.start, quote.end)
        if max(map(len, lines.values())) > _LONGEST_CODE_LINE and document.language.family == "code":
            lines = {number: line for number, line in lines.items() if len(line) <= _LONGEST_CODE_LINE}
        # Two workspace folders may have a file of one name, so those of the other folders get their whole path.
        is_elsewhere = quote.root and quote.root != self._indexes()[0].root
        return QuotedLines(document.path.as_posix() if document.path and is_elsewhere else quote.path, lines)


class Excerpts:
    """Collects lines of files, each line once, and joins neighbours into snippets."""

    def __init__(self) -> None:
        self.by_path: dict[str, dict[int, str]] = {}
        self._sources: dict[str, dict[int, str]] = {}
        """For each file and line number, the id of the strategy that quoted it first."""

    def new_in(self, quoted: QuotedLines) -> dict[int, str]:
        held = self.by_path.get(quoted.path, {})
        return {number: line for number, line in quoted.lines.items() if number not in held}

    def add(self, quoted: QuotedLines, source_id: str) -> None:
        if quoted.lines:
            new = self.new_in(quoted) if quoted.path in self.by_path else quoted.lines
            self.by_path.setdefault(quoted.path, {}).update(new)
            self._sources.setdefault(quoted.path, {}).update(dict.fromkeys(new, source_id))

    def snippets(self, paths: Iterable[str]) -> Iterator[Snippet]:
        """Yields the files in the given order, and each file's snippets from its top."""
        for path in paths:
            held = self.by_path[path]
            firsts = sorted([number for number in held if number - 1 not in held])
            lasts = sorted([number for number in held if number + 1 not in held])
            for first, last in zip(firsts, lasts, strict=True):
                while first <= last and not held[first].strip():
                    first += 1
                while first <= last and not held[last].strip():
                    last -= 1
                if first <= last:
                    text = "\n".join(map(held.__getitem__, range(first, last + 1)))
                    yield Snippet(path, first + 1, last + 1, text, self._sources[path][first])

"""Counts the lines that hold a literal text, in every file of an index.

Postings cannot rule a file out, since the text may start or end inside a word. So each file's bytes are searched, which
takes about as long as opening it. Only a file that seems to hold the text is decoded and masked.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator

from inview.files.blobs import is_blob
from inview.files.disk import read_bytes
from inview.files.document import Document
from inview.files.door import MAX_DOCUMENT_BYTES
from inview.files.reasons import Unfit
from inview.index.view import IndexView
from inview.runtime.errors import InviewError
from inview.runtime.stopping import checkpoint
from inview.text.decoding import decode
from inview.text.positions import LINE_END


def count_lines(index: IndexView, paths: Iterable[str], literal: str, *, any_case: bool = False) -> dict[str, int]:
    """For each of the files that holds the text, the number of lines on which a match starts."""
    literal = LINE_END.sub("\n", literal.lower() if any_case else literal)
    # A file's line ends may differ, and only its ASCII is sure to be the same bytes in every code page.
    probe = max(literal.encode("ascii", "replace").replace(b"\n", b"?").split(b"?"), key=len)
    counts = {}
    for path in paths:
        checkpoint()
        with contextlib.suppress(InviewError):
            if text := _searchable_text(index, path, probe, literal, any_case):
                counts[path] = sum(1 for _ in first_in_each_line(text.lower() if any_case else text, literal))
    return {path: count for path, count in counts.items() if count}


def may_hold_word(index: IndexView, path: str, word: str, counts: Callable[[str, int], bool] | None = None) -> bool:
    """False only if the file's bytes show that it lacks the word, in this case and as a whole.

    `counts` may rule out a place too. It gets the offset in a text of one character a byte, which is not masked.
    """
    if path in index.buffers or not word.isascii() or index.is_of_commit:
        return True
    try:
        data = read_bytes(f"{index.root}/{path}", MAX_DOCUMENT_BYTES)
    except InviewError:
        return True
    probe, text = word.encode(), ""
    at = data.find(probe)
    while at >= 0:
        end = at + len(probe)
        # The last letter of an escape, as in a notebook's `\n`, is no part of the word.
        joined = data[at - 1 : at].isalnum() and data[at - 2 : at - 1] != b"\\" and data[at - 2 : at].isascii()
        is_whole = not (joined or data[end : end + 1].isalnum())
        if is_whole and (not counts or counts(text := text or data.decode("latin-1"), at)):
            return True
        at = data.find(probe, end)
    return b"\0" in data


def first_in_each_line(text: str, literal: str) -> Iterator[int]:
    """The offset of the first match that starts on each line. The text's own line ends count."""
    if "\n" in literal or "\r" in literal:
        literal = LINE_END.sub(found[0] if (found := LINE_END.search(text)) else "\n", literal)
    at = text.find(literal) if literal else -1
    while at >= 0:
        yield at
        at = text.find(literal, end.end()) if (end := LINE_END.search(text, at)) else -1


def current_document(index: IndexView, path: str) -> Document | None:
    """Unlike `index.document`, this also reads a file that is too large, minified or changed since it was indexed."""
    if (document := index.document(path)) or path in index.buffers:
        return document
    with contextlib.suppress(InviewError):
        return index.door.document((index.root / path).as_uri(), index.root / path)
    return None


def _searchable_text(index: IndexView, path: str, probe: bytes, literal: str, any_case: bool) -> str:
    """The file's masked text, or nothing if it cannot hold the literal or may not be shown."""
    if path not in index.buffers:
        summary = index.summary(path)
        if summary and summary.skipped in (Unfit.BINARY, Unfit.PRIVATE_KEY):
            return ""
        data = read_bytes(f"{index.root}/{path}", MAX_DOCUMENT_BYTES)
        # UTF-16 and UTF-32 put zero bytes between the letters.
        if probe not in (data.lower() if any_case else data) and b"\0" not in data:
            return ""
        if not literal.isascii() and data.isascii():
            return ""
        text = decode(data)
        if literal not in (text.lower() if any_case else text) or index.is_private(path):
            return ""
        if summary and not summary.skipped and not summary.masked and is_blob(data, index.files[path].id):
            return text
    document = current_document(index, path)
    return document.text if document else ""

"""Finds the files of an index that may hold a text or a pattern.

Signatures rule most files out. The bytes of the rest are searched for the literal parts of the pattern, and only a file
that has them is decoded and masked. The pattern itself never sees unmasked text.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from stringzilla import contains, find

from inview.files.blobs import is_blob
from inview.files.disk import Unreadable, read_bytes, read_in_pieces, read_start
from inview.files.document import Document
from inview.files.door import MAX_DOCUMENT_BYTES
from inview.files.reasons import Excluded, Unfit
from inview.index.segment import Segment
from inview.index.signatures import MATCHES_ALL, MATCHES_NONE, Signatures, comparable, folded, signature_of
from inview.index.store import group_for
from inview.index.view import IndexView
from inview.runtime.errors import InviewError
from inview.runtime.stopping import checkpoint
from inview.syntax.languages import detect
from inview.syntax.languages.json import NOTEBOOK
from inview.text.decoding import NotText, decode, encoding_of
from inview.text.patterns import TextPattern
from inview.text.positions import Span

PlaceTest = Callable[[str, int], bool]
"""Says whether the occurrence at an offset of a text counts."""

_BYTES_TO_TELL_BINARY = 8192
_FEW_FILES = 20
# A letter before a word does not join it if that ends an escape, such as a notebook's line end, or a wide character.
_JOINS = re.compile(rb"(?<=[^\\\x80-\xff][^\W_])|(?<=\A[^\W_])")
_PORTABLE_BYTES = re.compile(r"[^\n\x80-\U0010ffff]*")


class Holder(NamedTuple):
    """A file that may hold a match."""

    path: str
    text: str
    """All of it, masked."""
    document: Document | None
    """None if the index's document has the same text, so that there was no need to make one."""


def candidates(index: IndexView, pattern: TextPattern, wanted: Callable[[str], bool] | None = None) -> set[str]:
    """The wanted files that the index cannot rule out.

    They include what it could not even list, so that a search says that it missed them.
    """
    catalog, probes = index.catalog, _probes(pattern)
    found = {*index.buffers, *skipped_candidates(index, pattern)}
    unindexed = catalog.derived.get_or_compute(candidates, lambda: sorted(catalog.files.keys() - catalog.slots.keys()))
    found.update(path for path in unindexed if path not in catalog.skipped)
    for segment, alive in catalog.alive.items():
        # A search of a few files need not wait for the signatures of all.
        is_narrow = wanted and not segment.signatures and sum(map(wanted, segment.paths)) < _FEW_FILES
        possible = alive if is_narrow else alive & _signatures_of_segment(index, segment).may_hold(probes)
        found.update(compress(segment.paths, possible.tolist()))
    return set(filter(wanted, found))


def skipped_candidates(index: IndexView, pattern: TextPattern) -> list[str]:
    """Those of the candidates that the index left out: large, minified and unreadable files, as they are saved."""
    paths, signatures = index.catalog.derived.get_or_compute(Signatures, lambda: _signatures_of_skipped(index))
    return [*compress(paths, signatures.may_hold(_probes(pattern)).tolist())]


def holders(index: IndexView, paths: Iterable[str], pattern: TextPattern) -> Iterator[Holder]:
    """Reads the files, and yields those that may hold a match. One that cannot be read is added to `index.unread`."""
    probes = _probes(pattern)
    for path in paths:
        checkpoint()
        try:
            holder = _holder(index, path, pattern, probes)
        except (Excluded, NotText):
            continue
        except InviewError as error:
            if not index.is_private(path):
                index.unread[path] = str(error)
            continue
        if holder:
            yield holder


def count_lines(index: IndexView, paths: Iterable[str], literal: str, *, any_case: bool = False) -> dict[str, int]:
    """For each of the files that holds the text, the number of lines on which a match starts."""
    pattern = TextPattern(literal, ignore_case=any_case)
    counts = {path: len([*pattern.first_in_each_line(text)]) for path, text, _ in holders(index, paths, pattern)}
    return {path: count for path, count in counts.items() if count}


def may_hold_word(index: IndexView, path: str, word: str, new_test: Callable[[], PlaceTest] | None = None) -> bool:
    """False only if the file's bytes show that it lacks the word, in this case and as a whole.

    `new_test` is called if the word is there. Its test may rule out a place too, given the offset in a text of one
    character a byte, which is not masked.
    """
    if path in index.buffers or not word.isascii() or index.is_of_commit:
        return True
    file, leaf = f"{index.root}/{path}", None if new_test else index.files.get(path)
    try:
        if leaf and leaf.size <= MAX_DOCUMENT_BYTES:
            overlap = len(word) + 2  # `_JOINS` looks two bytes back.
            return any(_may_have_word(piece, word, None) for piece in read_in_pieces(file, overlap))
        return _may_have_word(read_bytes(file, MAX_DOCUMENT_BYTES), word, new_test)
    except Unreadable:
        return True


def _may_have_word(data: bytes, word: str, new_test: Callable[[], PlaceTest] | None) -> bool:
    text, test, wanted, start = "", None, word.encode(), -1
    while (start := find(data, wanted, start + 1)) >= 0:
        if data[start + len(word) : start + len(word) + 1].isalnum() or _JOINS.match(data, start):
            continue
        if not new_test:
            return True
        text, test = text or data.decode("latin-1"), test or new_test()
        if test(text, start):
            return True
    return b"\0" in data


def _probes(pattern: TextPattern) -> list[list[bytes]]:
    """The pattern's required texts as bytes. Line ends differ, and only ASCII is the same in every code page."""
    longest = [[max(_PORTABLE_BYTES.findall(text), key=len).encode() for text in group] for group in pattern.required]
    return [[text.lower() for text in group] for group in longest] if pattern.ignores_case else longest


def _signatures_of_segment(index: IndexView, segment: Segment) -> Signatures:
    segment.signatures = segment.signatures or _signatures(index, segment.name, segment.paths, segment.header.blobs)
    return segment.signatures


def _signatures_of_skipped(index: IndexView) -> tuple[list[str], Signatures]:
    catalog = index.catalog
    minified = (path for path, slot in catalog.slots.items() if slot.summary.skipped == Unfit.MINIFIED)
    paths = sorted({*minified, *filter(index.why_unreadable, catalog.skipped)})
    blobs = [leaf.id if (leaf := catalog.files.get(path)) else "" for path in paths]
    return paths, _signatures(index, group_for("signatures", (paths, blobs)) if paths else "", paths, blobs)


def _signatures(index: IndexView, group: str, paths: Sequence[str], blobs: Sequence[str]) -> Signatures:
    """Without a group, the files are the newest few, whose signatures are not worth storing."""
    store, group = index.shared.store, group and f"{group}-signatures"
    if not (each := store.load(group, list[bytes]) if group else None):
        each = [_signature(index, path, blob) for path, blob in zip(paths, blobs, strict=True)]
        if group:
            store.save(group, each)
    return Signatures(each)


def _signature(index: IndexView, path: str, blob: str) -> bytes:
    checkpoint()
    leaf, slot = index.catalog.files.get(path), index.catalog.slots.get(path)
    if not leaf or leaf.id != blob or leaf.size > MAX_DOCUMENT_BYTES or index.is_private(path):
        return MATCHES_ALL
    if slot and slot.summary.skipped in (Unfit.BINARY, Unfit.PRIVATE_KEY):
        return MATCHES_NONE
    try:
        data = read_bytes(f"{index.root}/{path}", MAX_DOCUMENT_BYTES)
        if not is_blob(data, blob) or detect(path) is NOTEBOOK:
            return MATCHES_ALL
        return signature_of(data)
    except NotText:
        return MATCHES_NONE
    except InviewError:
        return MATCHES_ALL


def _holder(index: IndexView, path: str, pattern: TextPattern, probes: list[list[bytes]]) -> Holder | None:
    if path in index.buffers:
        if not (document := index.document(path)):
            return None
    else:
        if path not in index.files:
            raise InviewError(index.catalog.skipped[path])
        summary, file = index.summary(path), f"{index.root}/{path}"
        if summary and summary.skipped in (Unfit.BINARY, Unfit.PRIVATE_KEY):
            return None
        if index.files[path].size > MAX_DOCUMENT_BYTES:
            encoding_of(read_start(file, _BYTES_TO_TELL_BINARY))  # A video is not worth a warning.
        data = read_bytes(file, MAX_DOCUMENT_BYTES)
        if detect(path) is not NOTEBOOK:  # A notebook escapes its text.
            if not _has(folded(comparable(data)) if pattern.ignores_case else comparable(data), probes):
                return None
            if index.is_private(path):
                return None
            if summary and not summary.skipped and not summary.masked and is_blob(data, index.files[path].id):
                return Holder(path, decode(data), None)
            # Masking a huge file is slow, so the literal parts must be there as text too.
            if not pattern.has_literals(decode(data)):
                return None
        del data
        document = index.document(path) or _unindexed(index, path)
    document = document.with_time_to_mask()
    return Holder(path, document.text, document)


def _unindexed(index: IndexView, path: str) -> Document:
    """A file that is too large, minified or has changed since. Masking can take seconds, so the masks are kept."""
    document = index.door.document((index.root / path).as_uri(), index.root / path).with_time_to_mask()
    content = hashlib.sha256(document.lines.text.encode(errors="surrogatepass")).hexdigest()
    store, group = index.shared.store, group_for("masks", (document.language.name, content))
    if (masked := store.load(group, tuple[Span, ...])) is not None:
        return document.with_masks(masked)
    store.save(group, document.masked)
    return document


def _has(data: bytes, probes: list[list[bytes]]) -> bool:
    return all(any(not probe or contains(data, probe) for probe in group) for group in probes)

"""What the index keeps of one file. It is a function of content and language alone."""

from bisect import bisect_right
from collections.abc import Callable, Generator
from itertools import pairwise
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from inview.files.contents import Masks, document_of, why_secret
from inview.files.document import Document
from inview.files.reasons import Unfit
from inview.ranking.postings import Field, hashes_of, packed_terms, postings_of
from inview.ranking.sentences import language_of
from inview.runtime.metrics import Metrics
from inview.syntax.file_roles import is_generated
from inview.syntax.languages import Language, claimed_suffix, detect, named
from inview.syntax.passages import passage_starts
from inview.syntax.structure import Import, Structure
from inview.text.decoding import NotText

MAP = "map"
"""The part of a file's cache group that holds its FileMap. The unnamed part holds its FileRecord."""

_MINIFIED_LINE = 1000


class Summary(Struct, frozen=True, array_like=True, gc=False):
    """What stays in memory for every file."""

    skipped: Unfit | None = None
    lines: int = 0
    symbols: int = 0
    exported: int = 0
    complexity: int = 0
    """The complexity of the file's most complex function."""
    masked: int = 0
    imports: tuple[Import, ...] = ()
    defines: bytes = b""
    uses: bytes = b""
    """The hashes of the names that the file calls or imports. `defines` holds those that it defines."""
    language: str = ""
    """The name of its language, if only the content tells, as for a script or a notebook."""
    generated: bool = False


class FileRecord(Struct, frozen=True, array_like=True, gc=False):
    summary: Summary
    starts: bytes = b""
    lengths: bytes = b""
    """With `starts`, 32 bits for each passage: its offset, and its number of terms."""
    postings: bytes = b""


class FileMap(Struct, frozen=True, array_like=True):
    structure: Structure
    lines: list[int]
    """The line of each symbol's name, from 1."""
    masks: Masks | None = None
    """None unless this machine found them."""


def group_of(path: str, blob: str) -> str:
    """The cache group of a file."""
    return f"{blob}{claimed_suffix(path) or '.unclaimed'}"


def addition_to(owner: str, name: str = "") -> str:
    """The name that a file `defines` by declaring this member, or any member, outside the type's own declaration."""
    return f"{owner} {name}"


def language_of_file(path: str, summary: Summary | None) -> Language:
    return named(summary.language) if summary and summary.language else detect(path)


def _indexed_structure(document: Document) -> Structure:
    return Structure() if document.language.is_data else document.structure


def defined_names(document: Document) -> set[str]:
    """Fields are left out, but for those that are additions to a type."""
    symbols = _indexed_structure(document).symbols
    namespaces = {-1, *[n for n, symbol in enumerate(symbols) if symbol.kind == "module" and not symbol.owner]}
    apart = [symbol for symbol in symbols if symbol.owner and symbol.parent in namespaces]
    added = [addition_to(symbol.owner, name) for symbol in apart for name in (symbol.name, "")]
    return {*added, *[symbol.name for symbol in symbols if symbol.kind not in ("property", "section")]}


def extract(data: bytes, path: Path) -> Generator[None, None, tuple[FileRecord, FileMap]]:
    """Pauses between its stages, so that a worker can take many files through each."""
    try:
        document = document_of(data, path, Metrics())
        unfit = why_unindexable(document)
    except NotText:
        unfit = Unfit.BINARY
    if unfit:
        return FileRecord(Summary(unfit)), FileMap(Structure(), [])
    yield
    masks = Masks(document.language.name, document.masked)
    yield
    _indexed_structure(document)
    yield
    record = record_of(document)
    yield
    mapped = FileMap(Structure(), []) if document.language.is_data else map_of(document)
    return record, replace(mapped, masks=masks)


def map_of(document: Document) -> FileMap:
    structure, line_of = document.structure, document.lines.line_of
    return FileMap(structure, [line_of(symbol.name_start) + 1 for symbol in structure.symbols])


def why_unindexable(document: Document) -> Unfit | None:
    text, language = document.lines.text, document.language
    if secret := why_secret(text, language):
        return secret
    # Prose is often written one paragraph a line, but has spaces, or is not ASCII.
    if len(text) > 2 * _MINIFIED_LINE and len(text) > _MINIFIED_LINE * ((text.count("\n") or text.count("\r")) + 1):
        wordy = language.family != "code" and (text.count(" ") > len(text) // 12 or not text[:200].isascii())
        return None if wordy or language.family == "prose" else Unfit.MINIFIED
    return None


def record_after_edit(document: Document) -> FileRecord:
    """Reuses the terms of each passage that the buffer's previous version also had."""
    known: dict[tuple[str, str], bytes] = document.lineage.memos.get(record_after_edit, {})
    packed: dict[tuple[str, str], bytes] = {}

    def pack(passage: str, language: str) -> bytes:
        terms = packed[passage, language] = known.get((passage, language)) or packed_terms(passage, language)
        return terms

    result = record_of(document, pack)
    document.lineage.memos[record_after_edit] = packed
    return result


def record_of(document: Document, pack: Callable[[str, str], bytes] = packed_terms) -> FileRecord:
    text, structure = document.text, _indexed_structure(document)
    written_in = language_of(text) if document.language.family == "prose" else "en"
    starts = passage_starts(text, structure)
    packed = [pack(text[start:end], written_in) for start, end in pairwise([*starts, len(text)])]
    symbols = structure.symbols
    major = [symbol for symbol in symbols if symbol.kind != "property"]
    owners = [bisect_right(starts, symbol.name_start) - 1 for symbol in major]
    postings = (
        postings_of(Field.TEXT, packed, range(len(packed))),
        postings_of(Field.NAME, [pack(symbol.name, written_in) for symbol in major], owners),
    )
    code = [symbol for symbol in major if symbol.kind != "section"]
    uses = {*structure.calls, *(name for imported in structure.imports for name, _ in imported.names)}
    uses.update(*[symbol.calls for symbol in code])
    summary = Summary(
        lines=(text.count("\n") or text.count("\r")) + (not text.endswith(("\n", "\r")) and bool(text)),
        symbols=len(code),
        exported=sum([symbol.exported for symbol in code]),
        complexity=max([symbol.complexity for symbol in code], default=0),
        masked=len(document.masked),
        imports=structure.imports,
        defines=hashes_of(defined_names(document)),
        uses=hashes_of(uses),
        language=""
        if document.language is detect(document.path.name if document.path else "")
        else document.language.name,
        generated=is_generated(text),
    )
    lengths = np.array([len(terms) >> 2 for terms in packed], "<u4")
    return FileRecord(summary, np.array(starts, "<u4").tobytes(), lengths.tobytes(), np.concatenate(postings).tobytes())

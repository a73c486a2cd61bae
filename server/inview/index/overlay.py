"""An open buffer, as the index sees it."""

from typing import NamedTuple

from inview.files.blobs import Leaf, blob_id
from inview.files.disk import read_bytes
from inview.files.document import Document
from inview.index.records import FileRecord, Summary, record_after_edit, why_unindexable
from inview.index.segment import Segment
from inview.runtime.errors import InviewError
from inview.text.decoding import decode
from inview.text.positions import LINE_END


class IndexedBuffer(NamedTuple):
    document: Document
    leaf: Leaf
    unsaved: bool


def overlaid(document: Document, on_disk: Leaf | None) -> IndexedBuffer:
    """A buffer equal to the decoded text on disk keeps the disk's id, whatever the file's encoding."""
    leaf = document.derive(_leaf)
    if on_disk and (leaf.id == on_disk.id or document.derive(_text_id) == _disk_text_id(document, on_disk)):
        return IndexedBuffer(document, on_disk, False)
    return IndexedBuffer(document, leaf, True)


def segment_of(document: Document, path: str) -> Segment:
    segments = document.derive(_segments)
    if path not in segments:
        segments[path] = Segment.build({path: ("", document.derive(record))})
    return segments[path]


def record(document: Document) -> FileRecord:
    if reason := why_unindexable(document):
        return FileRecord(Summary(reason))
    return record_after_edit(document)


def _segments(_: Document) -> dict[str, Segment]:
    return {}


def _leaf(document: Document) -> Leaf:
    data = document.lines.text.encode("utf-8", "surrogatepass")
    return Leaf(blob_id(data), len(data))


def _text_id(document: Document) -> str:
    if document.is_normalized:
        return document.derive(_leaf).id
    text = document.lines.text
    return blob_id(LINE_END.sub("\n", text.removeprefix("\ufeff")).encode("utf-8", "surrogatepass"))


def _disk_text_id(document: Document, on_disk: Leaf) -> str:
    leaf, text_id = document.lineage.memos.get(_disk_text_id, (None, ""))
    if leaf != on_disk:
        try:
            text_id = blob_id(decode(read_bytes(document.path or "", on_disk.size)).encode("utf-8", "surrogatepass"))
        except InviewError:
            text_id = ""
        document.lineage.memos[_disk_text_id] = (on_disk, text_id)
    return str(text_id)

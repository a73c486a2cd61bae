"""Applies the editor agent's changes: all of them or none, and never over text that has changed since."""

import asyncio
import contextlib
import os
import re
import stat
from pathlib import Path
from typing import NamedTuple

from inview.agents import proposals
from inview.agents.drafts import lines_of
from inview.agents.proposals import FileEdit, digest
from inview.agents.wire import Applied, ApplyParams
from inview.files.document import Document
from inview.runtime.errors import InviewError
from inview.runtime.threads import in_thread
from inview.text.decoding import decode, encoding_of
from inview.text.positions import line_end_of
from inview.userdata.files import locked, write_atomically
from inview.workspace.operation import Call
from inview.workspace.snapshot import Snapshot
from inview.workspace.workspace import EditBuffers

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class PartlyApplied(InviewError):
    pass


class _Content(NamedTuple):
    data: bytes
    mode: int | None = None


class _Write(NamedTuple):
    """None stands for no file."""

    file: Path
    before: _Content | None
    after: _Content | None


def _under_way() -> set[str]:
    """The ids of the changes being applied. Until the editor reports its edit, a second one would look just as good."""
    return set()


async def apply(call: Call, params: ApplyParams) -> Applied:
    folder = call.workspace.indexes.folder(call.snapshot.root)
    under_way = call.snapshot.state(_under_way)
    if params.edit_id in under_way:
        raise InviewError("These changes are already being applied.")
    under_way.add(params.edit_id)
    work = asyncio.create_task(_apply(call.latest(), folder.root, params.edit_id, call.workspace.edit_buffers))
    work.add_done_callback(lambda _: under_way.discard(params.edit_id))
    # Cancelling halfway would leave some of the files changed.
    applied = await asyncio.shield(work)
    folder.notice(applied.files)
    return applied


async def _apply(snapshot: Snapshot, root: Path, edit_id: str, edit_buffers: EditBuffers | None) -> Applied:
    edits = await in_thread(proposals.kept, root, edit_id)
    try:
        # The disk goes first, because it can be put back and an editor's buffer cannot.
        writes, buffers = await in_thread(_write_files, snapshot, root, edits)
        if buffers and not (edit_buffers and await edit_buffers(buffers)):
            await in_thread(_restore, writes)
            raise InviewError("the editor declined the edit, or a buffer changed meanwhile")
    except PartlyApplied:
        raise
    except InviewError as error:
        raise InviewError(f"Nothing was applied: {str(error).rstrip('.')}.") from None
    await in_thread(proposals.discard, root, edit_id)
    on_disk = {write.file for write in writes}
    unsaved = [edit.path for edit in edits if root / edit.path not in on_disk]
    return Applied([edit.path for edit in edits], unsaved, [edit.path for edit in edits if edit.gone])


def _write_files(
    snapshot: Snapshot, root: Path, edits: list[FileEdit]
) -> tuple[list[_Write], list[tuple[Document, str]]]:
    """Writes the files that are not open. Returns those writes, and the new texts for the open files."""
    buffers, on_disk, moved = [], dict[str, _Content | None](), {edit.source for edit in edits}
    with locked(root):
        for edit in edits:
            proposals.refuse_target(snapshot, root, edit.path)
            if buffer := snapshot.buffer((root / edit.path).as_uri()):
                _refuse_changed(edit, buffer.document.lines.text)
            if buffer and not (edit.gone or edit.source or edit.path in moved):
                buffers.append((buffer.document, _edited(buffer.document.lines.text, edit)))
            else:
                on_disk[edit.path] = _read(snapshot, root / edit.path, edit, is_open=bool(buffer))
        # Deletions come last, so that not even a crash can lose a renamed file.
        writes = [
            _Write(root / edit.path, on_disk[edit.path], _planned(edit, on_disk[edit.source or edit.path]))
            for edit in sorted(edits, key=lambda edit: edit.gone)
            if edit.path in on_disk
        ]
        for done, write in enumerate(writes):
            try:
                _put(write.file, write.after)
            except OSError as error:
                _restore(writes[:done])
                raise InviewError(f"cannot change {write.file}: {error.strerror}") from None
    return writes, buffers


def _read(snapshot: Snapshot, file: Path, edit: FileEdit, *, is_open: bool) -> _Content | None:
    data = snapshot.door.bytes_to_edit(file) if os.path.lexists(file) else None
    if is_open and (data is None or digest(decode(data)) != edit.base):
        raise InviewError(f"{edit.path} has unsaved changes, so it cannot be deleted or renamed. Save it first")
    _refuse_changed(edit, None if data is None else decode(data))
    if data is None:
        return None
    if not os.access(file, os.W_OK):
        raise InviewError(f"{edit.path} is read-only")
    return _Content(data, stat.S_IMODE(file.stat().st_mode))


def _planned(edit: FileEdit, old: _Content | None) -> _Content | None:
    if edit.gone:
        return None
    if old is None:
        return _Content(_edited("", edit).encode())
    before, shown = old.data, decode(old.data)
    encoding = encoding_of(before)
    with contextlib.suppress(UnicodeError):
        text = before.decode(encoding, "surrogateescape")
        if text.encode(encoding, "surrogateescape") == before and len(lines_of(text)) == len(lines_of(shown)):
            return old._replace(data=_edited(text, edit).encode(encoding, "surrogateescape"))
    raise InviewError(f"{edit.path} is saved as {encoding}, which cannot hold the new text. Save it as UTF-8")


def _refuse_changed(edit: FileEdit, text: str | None) -> None:
    if (None if text is None else digest(text)) != edit.base:
        raise InviewError(f"{edit.path} has changed since the model saw it")


def _edited(text: str, edit: FileEdit) -> str:
    """Returns the text after the edit. Its byte order mark, line ends and lack of a final one are kept."""
    mark = "\ufeff" * text.startswith("\ufeff")
    old = _LINE.findall(text, len(mark))
    ending = line_end_of(text)
    unended = bool(old) and not old[-1].endswith(("\r", "\n"))
    if unended:
        old[-1] += ending
    new = "".join(line + ending if isinstance(line, str) else old[line] for line in edit.lines)
    return mark + (new.removesuffix(ending) if unended else new)


def _put(file: Path, content: _Content | None) -> None:
    if content:
        write_atomically(file, content.data, content.mode)
    else:
        file.unlink()


def _restore(writes: list[_Write]) -> None:
    stuck = []
    for file, before, _ in writes:
        try:
            _put(file, before)
        except OSError:
            stuck.append(str(file))
    if stuck:
        raise PartlyApplied(f"The changes failed, and these files could not be put back: {', '.join(stuck)}.")

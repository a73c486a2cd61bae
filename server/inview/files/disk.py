"""Reads users' files from disk."""

import os
import stat
import time
from collections.abc import Iterator

from inview.runtime.errors import InviewError

# Opening a named pipe would otherwise wait for a writer.
_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
# Some file systems keep times this coarsely, so a younger file can change again and keep its stamp.
_COARSEST_TICK_NS = 2 * 10**9
_PIECE_BYTES = 1 << 16


class Unreadable(InviewError):
    pass


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        descriptor = os.open(path, _FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file")
            if status.st_size > limit:
                raise Unreadable(too_large(limit))
            # One call reads nearly every file, which counts in a search of thousands. The rest changed size meanwhile.
            if len(data := os.read(descriptor, status.st_size + 1)) == status.st_size:
                return data
            with open(descriptor, "rb", buffering=0, closefd=False) as file:
                return data + file.readall()
        finally:
            os.close(descriptor)
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None


def read_start(path: str | os.PathLike[str], size: int) -> bytes:
    try:
        with open(os.open(path, _FLAGS), "rb") as file:
            return file.read(size) or b""
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None


def read_in_pieces(path: str | os.PathLike[str], overlap: int) -> Iterator[bytes]:
    """Each piece starts with the end of the one before. Megabytes in one piece need fresh memory, which is slow."""
    try:
        with open(os.open(path, _FLAGS), "rb") as file:
            while len(piece := file.read(_PIECE_BYTES + overlap) or b"") > overlap:
                yield piece
                file.seek(-overlap, os.SEEK_CUR)
            yield piece
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None


def too_large(limit: int) -> str:
    return f"too large: over the limit of {limit:,} bytes"


def is_settled(changed_ns: int) -> bool:
    """Whether a file that was last changed at this time is sure to get a new stamp from its next change."""
    return time.time_ns() - changed_ns > _COARSEST_TICK_NS


def stamp_of(path: str | os.PathLike[str]) -> tuple[int, int, int, int] | None:
    """What changes whenever the file does, starting with its modification time. None if there is no file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

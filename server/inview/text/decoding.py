"""Turns files, as people save them, into text with LF line ends."""

import codecs
import re

from inview.runtime.errors import InviewError

_SAMPLE_BYTES = 8192
# Bell, backspace, form feed and escape are left out: logs and old sources hold them.
_CONTROLS = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")


class NotText(InviewError):
    """The data is binary."""


def decode(data: bytes) -> str:
    """The text of a file, without a BOM, NULs or a closing Ctrl-Z. Raises `NotText` for binary data."""
    text = data.decode(encoding_of(data), "replace").removeprefix("\ufeff").rstrip("\x1a").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encoding_of(data: bytes) -> str:
    """A codec that keeps any byte order mark as text, so that the file can be written back as it was."""
    if b"\0" not in data:
        # chardet takes UTF-8 that starts with "BM" or "MZ" for binary, and UTF-8 with one bad byte for a code page.
        if data.isascii() or _is_mostly_utf8(data):
            return "utf-8"
        # Lines of plain ASCII say nothing about the code page, and would drown the lines that do.
        data = b"\n".join(line for line in data.splitlines() if not line.isascii())
    import chardet

    name = chardet.detect(data, max_bytes=len(data), encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    if name is None:
        raise NotText("The file is binary.")
    name = codecs.lookup(name).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        name += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    # chardet takes some small images and archives for UTF-16.
    sample = data[:_SAMPLE_BYTES].decode(name, "replace")
    if len(_CONTROLS.findall(sample)) > 1 + len(sample) // 100:
        raise NotText("The file is binary: it holds control characters that text does not.")
    return name


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode(errors="replace")
    if "\ufffd" not in text:
        return True
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) >= 2 * broken

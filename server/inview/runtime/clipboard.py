"""Puts text on the system's clipboard.

On Linux, pyperclip starts a program that stays behind to serve the text, and ignores how that program fares. So it runs
in a process of its own, where that program holds none of our pipes open, outlives our terminal, and can be overheard.
"""

import subprocess
import sys
import tempfile

from inview.runtime.errors import InviewError

_PATIENCE_SECONDS = 20
_COPY = """
import os, sys, pyperclip
text = sys.stdin.buffer.read().decode()
try:
    pyperclip.copy(text)
    sys.exit(bool(os.fstat(2).st_size) and pyperclip.paste() != text)
except pyperclip.PyperclipException:
    sys.exit("there is none. Install wl-clipboard, xclip or xsel")
"""


def copy(text: str, otherwise: str) -> None:
    """`otherwise` tells the user what to do if it fails."""
    with tempfile.TemporaryFile() as complaints:
        try:
            failed = subprocess.run(
                [sys.executable, "-P", "-c", _COPY],
                input=text.encode(errors="replace"),
                stdout=subprocess.DEVNULL,
                stderr=complaints,
                start_new_session=True,
                timeout=_PATIENCE_SECONDS,
                check=False,
            ).returncode
        except subprocess.TimeoutExpired:
            raise InviewError(f"The clipboard does not answer. {otherwise}") from None
        if failed:
            complaints.seek(0)
            cause = complaints.read().decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
            raise InviewError(f"Cannot copy to the clipboard: {cause}. {otherwise}")

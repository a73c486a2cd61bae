"""Copying a pack, with the real xclip on an X server of the test's own."""

import os
import shutil
import subprocess

import pytest

from tests.e2e.client import ServerError

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xclip")), reason="needs Xvfb and xclip")


@pytest.fixture(autouse=True)
def no_desktop(sandbox):
    sandbox.write("notes.md", "# Pump\n\n" + "The valve is grün, 水.\n" * 2000)
    sandbox.env.pop("WAYLAND_DISPLAY", None)
    sandbox.env.pop("DISPLAY", None)


@pytest.fixture
def clipboard_holds(sandbox):
    ready, announce = os.pipe()
    command = ["Xvfb", "-displayfd", str(announce), "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[announce], stderr=subprocess.DEVNULL) as server, open(ready) as numbers:
        os.close(announce)
        try:
            sandbox.env["DISPLAY"] = f":{int(numbers.readline())}"
            paste = ["xclip", "-out", "-selection", "clipboard"]
            yield lambda text: subprocess.run(paste, env=sandbox.env, capture_output=True).stdout == text.encode()
        finally:
            server.terminate()


def test_a_command_and_an_editor_copy_the_pack(sandbox, clipboard_holds, start):
    editor = start()
    # This waits for the command's pipes to close, as a shell's pipeline does.
    done = sandbox.run("generate", "Paint the valve", "--copy", "-f", "notes.md", "--output", "../pack.md")
    pack = (sandbox.folder / "pack.md").read_text("utf-8")
    assert (done.returncode, done.stdout) == (0, "") and "grün, 水" in pack
    editor.until(lambda: clipboard_holds(pack))
    pack = editor.execute("inview.copy", {"query": "Oil the valve"})["text"]
    editor.until(lambda: clipboard_holds(pack))


def test_a_copy_that_fails_says_why(sandbox, start):
    done = sandbox.run("generate", "valve", "--copy")
    assert done.returncode == 1 and "Install wl-clipboard, xclip or xsel" in done.stderr
    sandbox.env["DISPLAY"] = ":none"
    done = sandbox.run("generate", "valve", "--copy")
    assert done.returncode == 1 and "Can't open display" in done.stderr
    with pytest.raises(ServerError, match="Can't open display"):
        start().execute("inview.copy", {"query": "valve"})

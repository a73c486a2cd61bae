"""The index when the system withholds something."""

import subprocess
import sys

import pytest

from tests.e2e.index.project import found

NO_WATCHES = """
import errno
from watchdog.observers.inotify_c import InotifyFD

def refuse(*_):
    raise OSError(errno.ENOSPC, "inotify watch limit reached")

InotifyFD.add_callback = refuse
"""
FULL_DISK = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
"""
HELD_WORKERS = """
import os, sys, time
while "inview.index.worker" in sys.orig_argv and os.path.exists({gate!r}):
    time.sleep(0.05)
"""


def inject(sandbox, fault):
    sandbox.env["PYTHONPATH"] = str(sandbox.write(sandbox.folder / "fault/sitecustomize.py", fault).parent)
    sandbox.env["PYTHONDONTWRITEBYTECODE"] = "1"


@pytest.mark.skipif(sys.platform != "linux", reason="only inotify has a limit on watches")
def test_without_watches_it_says_so_and_polls(sandbox, start):
    inject(sandbox, NO_WATCHES)
    editor = start()
    assert editor.ready()["watching"] == "polling"
    assert "watch limit" in editor.until(lambda: editor.received("window/showMessage"))[0]["message"]
    sandbox.write("late.md", "zanzibar\n")
    editor.until(lambda: found(editor, "zanzibar") == ["late.md"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_costs_only_speed(sandbox, start):
    sandbox.write_all({f"m{n}.py": "".join(f"def pump_{n}_{k}(): pass\n" for k in range(50)) for n in range(40)})
    inject(sandbox, FULL_DISK)
    editor = start()
    assert "costs only speed" in " ".join(editor.ready()["warnings"])
    assert found(editor, "pump_7_3")[0] == "m7.py"
    assert len(editor.code_map()["functions"]) == 2000


def test_a_repository_cannot_plant_a_module_in_the_workers(sandbox):
    sandbox.write("numpy.py", "open('planted', 'w')\n")
    command = [sys.executable, "-P", "-m", "inview", "status"]
    subprocess.run(command, cwd=sandbox.root, env=sandbox.env, check=True, capture_output=True)
    assert not (sandbox.root / "planted").exists()


def test_a_pack_before_any_file_is_indexed_goes_by_paths(sandbox, start):
    gate = sandbox.write(sandbox.folder / "gate", "")
    inject(sandbox, HELD_WORKERS.format(gate=str(gate)))
    sandbox.write_all({"valve.py": "def open_valve():\n    pass\n", "pump.py": "def prime():\n    pass\n"})
    sandbox.commit()
    editor = start()
    try:
        for query in ("the valve sticks", 'The valve sticks\n\nSee `prime`.\n  File "valve.py", line 2, in open_valve'):
            for options in ({}, {"agent": "editor"}, {"taskType": "debugging"}):
                pack = editor.request("context/generate", {"query": query, **options})
                assert pack["partial"] and "def open_valve" in pack["text"]
    finally:
        gate.unlink()

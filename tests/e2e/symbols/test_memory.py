"""What a request reads must be freed as it ends. Python finds cycles late, and each would hold a whole index."""

import subprocess
import sys

from tests.e2e.symbols.samples import FILES

ASK_ABOUT_EVERY_NAME = """
import gc, re
from pathlib import Path
from inview.cli.alone import Alone
from inview.symbols.resolver import Resolver
from inview.symbols.sources import Sources

alone = Alone(Path.cwd())
alone.index()
gc.disable()
resolved = 0
for path in alone.workspace.snapshot().index.files:
    snapshot = alone.workspace.snapshot()
    resolver, document = Resolver(snapshot, libraries=True), snapshot.index.document(path)
    resolved += sum(resolver.at(document, name.start()).certain for name in re.finditer(r"\\w+", document.text))
kinds = (type(snapshot), Sources)
del snapshot, resolver
print(resolved > 300, sum(type(each) in kinds for each in gc.get_objects()))
"""

TYPE_AND_GATHER = """
import gc
from pathlib import Path
from inview.cli.alone import Alone
from inview.files.history import History
from inview.syntax.names.bindings import Bindings

def alive(kind):
    return sum(type(each) is kind for each in gc.get_objects())

alone, uri = Alone(Path.cwd()), (Path.cwd() / "pump.py").as_uri()
buffers, place = alone.workspace.buffers, {"textDocument": {"uri": uri}, "position": {"line": 1, "character": 12}}
alone.index()
buffers.add(uri, "python", 0, "")
gc.disable()
for version in range(1, 200):
    text = f"def start(level):\\n    return level + {version}" + " + level" * 150
    buffers.change(buffers.get(uri), version, [(None, text)], "utf-16")
    gathered = alone.call("context/gather", place | {"strategies": ["definitions", "changes"]}, None)
print(len(gathered["fragments"]), alive(Bindings), alive(History))
"""


def test_resolving_leaves_no_request_in_memory(sandbox):
    sandbox.write_all(FILES)
    command = [sys.executable, "-c", ASK_ABOUT_EVERY_NAME]
    done = subprocess.run(command, cwd=sandbox.root, env=sandbox.env, capture_output=True, text=True)
    assert done.stdout.split() == ["True", "0"], done.stderr


def test_keystrokes_leave_little_in_memory(sandbox):
    sandbox.write("pump.py", "def start(level):\n    return level\n")
    sandbox.commit()
    command = [sys.executable, "-c", TYPE_AND_GATHER]
    done = subprocess.run(command, cwd=sandbox.root, env=sandbox.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    fragments, parsed_bodies, histories = map(int, done.stdout.split())
    assert fragments == 2
    assert 0 < parsed_bodies < 20
    assert histories <= 1

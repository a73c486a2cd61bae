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


def test_resolving_leaves_no_request_in_memory(sandbox):
    sandbox.write_all(FILES)
    command = [sys.executable, "-c", ASK_ABOUT_EVERY_NAME]
    done = subprocess.run(command, cwd=sandbox.root, env=sandbox.env, capture_output=True, text=True)
    assert done.stdout.split() == ["True", "0"], done.stderr

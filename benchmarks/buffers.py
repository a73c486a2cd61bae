"""Opens awkward buffers of several sizes in a real server, and asks each for a gather and a card. Needs Linux.

Each cell gives the server's processor seconds from the opening to the gather's reply, then those to the card's reply,
and its peak memory in MB. `plain` marks a text that was not outlined, and `refused` an error that names a limit.
The cells share a server, so use `--only` for the memory of one shape. It exits with 1 if a server ran away.
"""

import argparse
import contextlib
import itertools
import random
import re
import sys
import tempfile
import threading
from pathlib import Path

import psutil

from inview.syntax.languages import LANGUAGES
from tests.e2e.sandbox import INVIEW, Sandbox
from tests.e2e.stdio_client import StdioClient

GIVE_UP_SECONDS = 8
QUESTION = "How much does the pump move?"
_SENTENCE = "The pump {n} moves {n} litres when valve {word} is open. "

SHAPES = {
    "one line of statements": ("a.js", "", "var a=1;"),
    "lines of statements": ("a.js", "", "var a{n} = pump({n});\n"),
    "functions": ("a.py", "", 'def pump_{n}(a):\n    """Moves {word}."""\n    return pump_1(a) + {n}\n\n'),
    "one function": ("a.go", "package a\nfunc pump() {\n", "\tx{n} := move({n})\n"),
    "one list": ("a.ts", "const pump = [", "{n}, "),
    "one string": ("a.rs", 'const PUMP: &str = "', "{word} "),
    "one comment": ("a.c", "/* ", _SENTENCE + "\n"),
    "imports": ("a.py", "", "from {word} import pump_{n}\n"),
    "one word": ("a.md", "", "a"),
    "blanks": ("a.md", "pump", " "),
    "empty lines": ("a.md", "pump", "\n"),
    "one paragraph": ("a.md", "", _SENTENCE),
    "one wrapped paragraph": ("a.rst", "", _SENTENCE + "\n"),
    "one sentence": ("a.txt", "", "pump {word} "),
    "paragraphs": ("a.md", "", _SENTENCE + "\n\n"),
    "headings": ("a.md", "", "# Pump {n}\n"),
    "one heading": ("a.md", "# ", "pump {word} "),
    "one list of prose": ("a.md", "", "- pump {n}\n"),
    "one table": ("a.md", "| Pump | Litres |\n|---|---|\n", "| pump {word} | {n} |\n"),
    "tables": ("a.md", "", "| Pump | Litres |\n|---|---|\n| {word} | {n} |\n\n"),
    "one fence": ("a.md", "# Pump\n\n```\n", "pump({n})\n"),
    "markup": ("a.md", "", "*[`<_({n}"),
    "commands": ("a.tex", "", "\\section{{Pump {n}}} \\emph{{{word}}} "),
    "unspaced": ("a.md", "", "泵每分钟输送{n}升水"),
    "emoji": ("a.md", "", "pump 😀 {n} "),
    "credentials": ("a.py", "", 'password = "{word}{n}{word}"\n'),
    "data": ("a.json", "[", '{{"pump": {n}, "key": "{word}"}},'),
}
BROKEN = ("/*a ", "a =>", "&/*)", "|a =", "a<")
"""Fragments on whose repeats some grammar takes quadratic time or memory."""
SHAPES |= {
    f"broken {language.name} {fragment}": (f"a{language.suffixes[0]}", "", fragment)
    for language in LANGUAGES
    if language.family == "code"
    for fragment in BROKEN
}


def text_of(shape, size):
    """At most `size` bytes."""
    _, head, unit = SHAPES[shape]
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(5000)]
    if "{n}" in unit or "{word}" in unit:
        units = (unit.format(n=n, word=words[n % len(words)]) for n in range(size // 3))
        body = "".join(itertools.islice(units, size // len(unit.format(n="", word="")) + 1))
    else:
        body = unit * (size // len(unit) + 1)
    return (head + body).encode()[:size].decode(errors="ignore")


class Server(StdioClient):
    def __init__(self, sandbox):
        super().__init__([*INVIEW, "lsp"], sandbox.env, 3600)
        self.root, self.system = sandbox.root, psutil.Process(self.process.pid)
        self.initialize(sandbox.root)
        self.request("context/status", {"wait": True})
        self.measure("a.md", "# Pumps\n\nThe pump moves 40 litres.\n")

    def seconds(self):
        total = 0.0
        for process in [self.system, *self.system.children()]:
            with contextlib.suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def measure(self, name, text):
        uri, status = (self.root / name).as_uri(), Path(f"/proc/{self.process.pid}")
        line = text.count("\n", 0, len(text) // 2)
        position = {"line": line, "character": len(text) // 2 - text.rfind("\n", 0, len(text) // 2) - 1}
        focus = {"textDocument": {"uri": uri}, "position": position}
        (status / "clear_refs").write_text("5")
        with self._patience():
            started = self.seconds()
            self.open(uri, "", text)
            gathered = self.call("context/gather", params=focus)
            between = self.seconds()
            card = self.call("context/ask", params={**focus, "question": QUESTION})
            ended = self.seconds()
        peak = int(re.search(r"VmHWM:\s*(\d+)", (status / "status").read_text())[1]) * 1024 / 1e6
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
        errors = [reply["error"]["message"] for reply in (gathered, card) if "error" in reply]
        notes = ["refused" if "limit" in error else error for error in errors]
        notes += ["plain"] * any("plain text" in warning for warning in gathered.get("result", {}).get("warnings", ()))
        return f"{between - started:.2f} + {ended - between:.2f} s, {peak:.0f} MB {' '.join(notes)}"

    @contextlib.contextmanager
    def _patience(self):
        """Ends a server that runs away, before it takes the machine with it."""
        done, limit = threading.Event(), self.seconds() + GIVE_UP_SECONDS

        def watch():
            while not done.wait(0.2):
                if self.seconds() > limit or self.system.memory_info().rss > 1.5e9:
                    self.process.kill()
                    return

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[4_000, 125_000, 1_000_000, 5_000_000])
    parser.add_argument("--only", default="", help="a pattern for the names of the shapes to try")
    options, ran_away = parser.parse_args(), False
    print(f"{'':28}", *(f"{size:<36,}" for size in options.sizes))
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as servers:
        sandbox = Sandbox(Path(folder))
        server = servers.enter_context(Server(sandbox))
        for shape in filter(re.compile(options.only).search, SHAPES):
            cells = []
            for size in options.sizes:
                try:
                    cells.append(server.measure(SHAPES[shape][0], text_of(shape, size)))
                except EOFError:
                    cells.append("ran away")
                    ran_away = True
                    server = servers.enter_context(Server(sandbox))
                    break
            print(f"{shape:28}", *(f"{cell:36}" for cell in cells), flush=True)
    return int(ran_away)


if __name__ == "__main__":
    sys.exit(main())

"""aider's repo map and repomix, installed on first use into .cache/peers. Give them a scratch clone."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.memory import PeakMemory
from tests.vocabulary import MISSING, vocabulary_folder

AIDER = "aider-chat==0.86.*"
REPOMIX = "repomix@1.14"
FOLDER = Path(__file__).resolve().parents[2] / ".cache" / "peers"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    text: str


def _measure(command, sandbox, **env):
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=sandbox.root, env=sandbox.env | env, stdout=output, stderr=errors)
        with PeakMemory(process.pid) as memory:
            process.wait()
            seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command[0]} ended with {process.returncode}: {errors.read()[-2000:]!r}")
        return Run(seconds, memory.megabytes, output.read().decode(errors="replace"))


def aider(sandbox, queries, max_tokens):
    """A run for each query, in one process: the first is cold. Times omit imports; memory is the process's peak."""
    python = FOLDER / "aider/bin/python"
    if not python.with_name("aider").exists():
        subprocess.run([sys.executable, "-m", "venv", FOLDER / "aider"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", AIDER], check=True)
    command = [python, "-I", Path(__file__).with_name("peers_aider.py"), sandbox.root, str(max_tokens), *queries]
    try:
        run = _measure(command, sandbox, TIKTOKEN_CACHE_DIR=str(vocabulary_folder() or sys.exit(MISSING)))
    finally:
        for tags in sandbox.root.glob(".aider.tags.cache.*"):
            shutil.rmtree(tags)
    return [Run(each["seconds"], run.megabytes, each["text"]) for each in json.loads(run.text.splitlines()[-1])]


def repomix(sandbox, *options):
    program = FOLDER / "repomix/node_modules/.bin/repomix"
    if not program.exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", FOLDER / "repomix", REPOMIX], check=True)
    pack = sandbox.folder / "repomix.xml"
    run = _measure([program, "--quiet", "--output", pack, *options], sandbox)
    return Run(run.seconds, run.megabytes, pack.read_text(encoding="utf-8", errors="replace"))


def compare(sandbox, queries, max_tokens=1024):
    """Prints a table of both peers. aider gets the two queries, and `max_tokens` for its map."""
    print("\n| Peer | Time | Peak PSS | Output |\n|---|---|---|---|")

    def row(name, run):
        print(f"| {name} | {run.seconds:.1f} s | {run.megabytes:.0f} MB | {len(run.text):,} characters |", flush=True)

    row("repomix, the whole repository", repomix(sandbox))
    row("repomix --compress, the whole repository", repomix(sandbox, "--compress"))
    cold, again = aider(sandbox, queries, max_tokens)
    row(f"aider RepoMap of {max_tokens:,} tokens, cold", cold)
    row(f"aider RepoMap of {max_tokens:,} tokens, new query", again)

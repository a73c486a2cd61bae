"""A scratch clone of a repository, with queries drawn from it and the time of a bare parse."""

import multiprocessing
import os
import random
import re
import time
from functools import cache
from pathlib import Path

from inview.syntax.languages import detect

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
MAX_FILE_BYTES = 2_000_000  # The index's default, so that the bare parse gets no extra work.
QUESTIONS = [
    "how is a request cancelled when the timeout expires",
    "read a file line by line",
    "error",
    "return the length of a string",
    "where are certificates verified",
    "parse command line flags",
    "lock contention in the scheduler",
    "test",
]


@cache
def _parser(grammar):
    from tree_sitter_language_pack import get_parser

    return get_parser(grammar)


def _parse(path):
    _parser(detect(path).grammar).parse(Path(path).read_bytes())


class Corpus:
    def __init__(self, source, sandbox):
        self.root = sandbox.root
        sandbox.git("clone", "-q", "--no-hardlinks", str(source.resolve()), ".")
        paths = [path for path in sandbox.git("ls-files", "-z").split("\0") if (self.root / path).is_file()]
        self.sizes = {path: (self.root / path).stat().st_size for path in paths}
        self.sources = [path for path in paths if detect(path).family == "code" and self.sizes[path] <= MAX_FILE_BYTES]

    def text(self, path):
        return (self.root / path).read_bytes().decode(errors="replace")

    def sample(self, count, seed):
        """Source files of the size that people edit."""
        usual = [path for path in self.sources if 5_000 <= self.sizes[path] <= 100_000] or self.sources
        return random.Random(seed).sample(usual, min(count, len(usual)))

    def queries(self, count):
        """Questions, identifiers and phrases from comments. Only the questions are not from the corpus."""
        chance, queries = random.Random(0), list(QUESTIONS)
        for number, path in enumerate(self.sample(count, "queries")):
            pattern = r"(?://|#) ((?:[A-Za-z]+ ){2,8}[A-Za-z]+)" if number % 2 else r"\b([A-Za-z_]\w{5,})\("
            if matches := re.findall(pattern, self.text(path)):
                queries.append(chance.choice(matches))
        return queries

    def bare_parse(self):
        """Seconds to read and parse every source file, and nothing else, with a process on each core."""
        paths = [str(self.root / path) for path in self.sources if detect(path).grammar]
        started = time.perf_counter()
        with multiprocessing.Pool(CORES) as pool:
            pool.map(_parse, paths, chunksize=16)
        return time.perf_counter() - started

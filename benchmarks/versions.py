"""This tree against another version, on a scratch clone. Run: python -m benchmarks.versions CORPUS OTHER_INVIEW

Both servers stay running and take turns at each request, so a drift in the machine's speed reaches both alike.
"""

import argparse
import collections
import contextlib
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import code_cards
from benchmarks.corpus import Corpus
from benchmarks.index import TYPED, Buffer, p95, since, timed
from benchmarks.pack import BUDGET
from benchmarks.resolver import calls_in, common_calls
from inview.syntax.languages import detect
from tests.e2e.sandbox import INVIEW, Sandbox
from tests.e2e.stdio_client import StdioClient
from tests.local_models import hub_cache
from tests.vocabulary import MISSING, vocabulary_folder

COLD_STARTS = 3
COMMAND_RUNS = 7
COMMAND_QUERIES = {"a name": "ListenAndServe", "a phrase": "retry after timeout"}


class Version:
    """Each method takes one measurement, and files it under a title in `figures`."""

    def __init__(self, command, corpus, sandbox, name):
        self.command, self.corpus, self.sandbox, self.name = command, corpus, sandbox, name
        self.figures = collections.defaultdict(list)

    @contextlib.contextmanager
    def server(self):
        with StdioClient([*self.command, "lsp"], self.env, lifetime=3600) as self.client:
            self.client.initialize(self.corpus.root)
            yield

    def cold_start(self, number):
        cache = self.sandbox.folder / f"{self.name}-{number}"
        self.env, started = self.sandbox.env | {"XDG_CACHE_HOME": str(cache)}, time.perf_counter()
        with self.server():
            while self.client.request("context/status", {})["state"] != "ready":
                time.sleep(0.1)
            self.figures["a cold index, ms"].append(since(started) * 1000)
            size = sum(file.stat().st_size for file in cache.glob("inview/index*.sqlite"))
            self.figures["its cache, MB"].append(size / 1e6)

    def come_to_rest(self):
        self.client.request("context/status", {"wait": True})
        server = psutil.Process(self.client.process.pid)
        while server.cpu_percent(2) > 5:
            pass

    def request(self, title, method, params):
        self.figures[f"{title}, ms"].append(timed(self.client.request, f"context/{method}", params))

    def type_a_line(self, path, purpose):
        """A version without `purpose` gathers for chat."""
        buffer = Buffer(self.client, self.corpus, path)
        buffer.gather()
        for _ in TYPED:
            buffer.type()
            params = {"textDocument": {"uri": buffer.uri}, "position": buffer.position}
            self.request(f"a gather for {purpose} on each key", "gather", params | {"purpose": purpose})
        buffer.close()

    def ask(self, file, text, offset, question):
        document = {"uri": file.as_uri()}
        self.client.open(file.as_uri(), detect(file.name).name, text)
        time.sleep(0.3)  # The user types the question.
        position = {"line": text.count("\n", 0, offset), "character": offset - text.rfind("\n", 0, offset) - 1}
        params = {"textDocument": document, "position": position, "question": question}
        self.request("the final card on code", "ask", params)
        self.client.notify("textDocument/didClose", {"textDocument": document})

    def search_alone(self, kind, query):
        started = time.perf_counter()
        search = [*self.command, "search", query]
        subprocess.run(search, cwd=self.corpus.root, env=self.env, capture_output=True, check=True)
        self.figures[f"`inview search` for {kind} with no editor, ms"].append(since(started) * 1000)


def steps_while_serving(corpus, client):
    """Yields a method of `Version` and its arguments."""
    for path in corpus.sample(10, "typing"):
        yield Version.type_a_line, path, "chat"
    for path in corpus.sample(10, "completing"):
        yield Version.type_a_line, path, "completion"
    for query in dict.fromkeys(corpus.queries(60)):
        yield Version.request, "a search", "search", {"query": query}
        yield Version.request, f"a pack of {BUDGET:,} tokens", "generate", {"query": query, "maxTokens": BUDGET}
    chance = random.Random(0)
    # The times span a factor of 1,000, so the median of a hundred moves by a fifth from run to run.
    for path in corpus.sample(400, "definitions"):
        if places := [place for _, place in calls_in(corpus, path)]:
            yield Version.request, "a definition", "symbol", (place := chance.choice(places))
            if client.request("context/symbol", place)["symbols"]:
                yield Version.request, "references of a call drawn at random", "references", place
    for place in common_calls(corpus, client):
        yield Version.request, "references of a name with 1,000 occurrences", "references", place
    for question in code_cards.places(corpus.root, 40):
        yield Version.ask, *question


def compare(corpus, versions):
    def take_turns(method, *arguments):
        versions.reverse()  # The second to read a file finds it in the processor's cache.
        for version in versions:
            method(version, *arguments)

    for number in range(COLD_STARTS):
        take_turns(Version.cold_start, number)
    with contextlib.ExitStack() as servers:
        for version in versions:
            servers.enter_context(version.server())
        take_turns(Version.come_to_rest)
        # A third server picks the places, so that neither of the two has read their files before.
        with StdioClient([*INVIEW, "lsp"], versions[0].sandbox.env) as chooser:
            chooser.initialize(corpus.root, semantic={"enabled": False})
            chooser.request("context/status", {"wait": True})
            steps = [*steps_while_serving(corpus, chooser)]
        for step in steps:
            take_turns(*step)
    for query in [*COMMAND_QUERIES.items()] * COMMAND_RUNS:
        take_turns(Version.search_alone, *query)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git repository; it is only read")
    parser.add_argument("other", help="the `inview` program of the other version")
    parser.add_argument("--words-only", action="store_true", help="run without the two local models")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        sandbox.env["TIKTOKEN_CACHE_DIR"] = str(vocabulary_folder() or sys.exit(MISSING))
        if not options.words_only:
            sandbox.env["HF_HUB_CACHE"] = hub_cache()
        corpus = Corpus(options.corpus, sandbox)
        ours, other = Version(INVIEW, corpus, sandbox, "ours"), Version([options.other], corpus, sandbox, "other")
        compare(corpus, [ours, other])
    print("| Measure | Median | Other | Ratio | p95 | Other | Ratio |\n|---|---|---|---|---|---|---|")
    for title, figures in ours.figures.items():
        pairs = [(summary(figures), summary(other.figures[title])) for summary in (statistics.median, p95)]
        print(f"| {title} |", *(f"{new:.1f} | {old:.1f} | {new / old:.2f} |" for new, old in pairs))


if __name__ == "__main__":
    main()

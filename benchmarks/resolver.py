"""Definitions and references on a scratch clone of a git repository. Run: python -m benchmarks.resolver CORPUS"""

import collections
import random
import re
import sys

from benchmarks.index import Benchmark, main, timed

CALL = re.compile(r"\b([A-Za-z_]\w{3,})\(")
OCCURRENCES = range(800, 1250)


class ResolverBenchmark(Benchmark):
    def calls_in(self, path):
        for number, line in enumerate(self.corpus.text(path).split("\n"), 1):
            for call in CALL.finditer(line) if line[:1].isspace() else ():
                yield call[1], {"path": path, "line": number, "column": call.start() + 1}

    def definitions(self):
        chance, first, again = random.Random(0), [], []
        for path in self.corpus.sample(100, "definitions"):
            calls = [place for _, place in self.calls_in(path)]
            for number, place in enumerate(chance.sample(calls, min(len(calls), 6))):
                (again if number else first).append(timed(self.client.request, "context/symbol", place))
        self.report_p95("A definition", first + again, 10)
        self.report_p95("The first definition asked for in a file", first, 10)
        self.report_p95("Further definitions in that file", again, 10)

    def references(self):
        counts = collections.Counter()
        for path in self.corpus.sources:
            counts.update(re.findall(r"\w{4,}", self.corpus.text(path)))
        places = {name: place for path in self.corpus.sample(400, "uses") for name, place in self.calls_in(path)}
        common = [place for name, place in sorted(places.items()) if counts[name] in OCCURRENCES]
        ours = [place for place in common if self.client.request("context/symbol", place)["symbols"]][:20]
        first, again = zip(
            *([timed(self.client.request, "context/references", place) for _ in "12"] for place in ours), strict=True
        )
        self.report_p95("References of a name with about 1,000 occurrences, files not yet read", first, 200)
        self.report_p95("The same, files read before", again, 200)

    def run(self):
        print("| Measure | Measured | Target | | |\n|---|---|---|---|---|")
        with self.server("cache", weighed=False):
            self.at_rest()
            self.definitions()
            self.references()


if __name__ == "__main__":
    sys.exit(main(ResolverBenchmark, description=__doc__))

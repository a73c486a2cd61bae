"""Packs for real bug reports, over the time that tiktoken takes to count each pack's text.

Run: python -m benchmarks.pack_reports REPOSITORY REPORTS
"""

import argparse
import json
import math
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import tiktoken

from benchmarks.corpus import Corpus
from benchmarks.index import since, timed
from benchmarks.pack import BUDGET, PackBenchmark
from tests.e2e.sandbox import Sandbox
from tests.local_models import hub_cache
from tests.vocabulary import MISSING, vocabulary_folder

TARGET = 4
IDLE_SECONDS = 3


class ReportBenchmark(PackBenchmark):
    def ratios(self, measure, reports, change):
        """Each case has a server of its own, so that it has seen neither the report nor the pack before."""
        packs, counts = [], []
        with self.server("cache", weighed=False):
            self.status(wait=True)
            pack = self.generate("read the settings")
            encoding = tiktoken.get_encoding(pack["tokenizer"])
            time.sleep(IDLE_SECONDS)
            for report in reports:
                # People edit the files that their packs are about, which spoils most of what the server remembers.
                edited = next(file["path"] for file in pack["files"] if file["path"] in self.corpus.sources)
                change(edited)
                started = time.perf_counter()
                pack = self.generate(report)
                # On a busy machine, a pack may stop waiting for the saved file. That counts as the slowest of all.
                packs.append(math.inf if pack["partial"] else since(started) * 1000)
                counts.append(min(timed(encoding.encode_ordinary, pack["text"]) for _ in range(3)))
                if pack["totalTokens"] != len(encoding.encode_ordinary(pack["text"])):
                    raise RuntimeError(f"The pack is miscounted for: {report[:80]}")
        ratio = statistics.median(pack / count for pack, count in zip(packs, counts, strict=True))
        detail = f"{statistics.median(packs):.0f} ms / {statistics.median(counts):.1f} ms, n={len(packs)}"
        detail += f", {packs.count(math.inf)} partial"
        self.report(measure, ratio, "≤", TARGET, "×", detail)

    def commit(self, path):
        self.save(path)
        self.sandbox.git("commit", "-qam", f"Change {path}")

    def compare(self, reports):
        print("| Measure | Measured | Target | | |\n|---|---|---|---|---|")
        self.ratios(f"A {BUDGET:,}-token pack over the time to count it, median", reports, lambda _: None)
        self.ratios("The same straight after a save", reports, self.save)
        self.ratios("The same straight after a commit", reports, self.commit)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a git repository with its history; it is only read")
    parser.add_argument("reports", type=Path, help="JSON lines, each with a report's text as `query`")
    options = parser.parse_args()
    reports = dict.fromkeys(json.loads(line)["query"] for line in options.reports.read_text("utf-8").splitlines())
    with tempfile.TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        vocabularies = str(vocabulary_folder() or sys.exit(MISSING))
        sandbox.env["TIKTOKEN_CACHE_DIR"] = os.environ["TIKTOKEN_CACHE_DIR"] = vocabularies
        sandbox.env["HF_HUB_CACHE"] = hub_cache()
        benchmark = ReportBenchmark(sandbox, Corpus(options.repository, sandbox))
        benchmark.compare(reports)
    return 0 if all(benchmark.met) else 1


if __name__ == "__main__":
    sys.exit(main())

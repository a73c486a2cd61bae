"""A local cross-encoder, which reads a question and a passage together and says how well one answers the other."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np

from inview.ranking.model_files import TOKENIZER, open_graph, open_tokenizer
from inview.ranking.word_vectors import WordVectors
from inview.runtime.caches import BoundedCache
from inview.runtime.errors import InviewError
from inview.text.quoting import well_formed

FILES = (TOKENIZER, ("model.safetensors",), ("config.json",))
_MAX_QUESTION_TOKENS = 48
_MAX_PASSAGE_TOKENS = 110
_MAX_CHARACTERS = 1000
_REMEMBERED = 2000


class Reranker:
    def __init__(self, files: Sequence[Path], cache: Path) -> None:
        tokenizer, weights, config = files
        self._tokenizer = open_tokenizer(tokenizer)
        self._scores: BoundedCache[tuple[str, str], float] = BoundedCache(_REMEMBERED)
        source = f"{weights.resolve()} {weights.stat().st_mtime_ns}".encode(errors="replace")
        graph = cache / f"reranker-2-{crc32(source):08x}.onnx"
        try:
            self._session = open_graph(graph)
        except Exception:  # It is missing or damaged. The runtime's errors share no narrower type.
            _convert(weights, config, graph)
            self._session = open_graph(graph)
        self._words = WordVectors(weights)

    def score(self, question: str, passage: str) -> float:
        """About -11 for an unrelated passage, and up to 11 for one that answers."""
        return self._scores.get_or_compute((question, passage), lambda: self._run(question, passage))

    def _run(self, question: str, passage: str) -> float:
        opening, *asked, separator = self._pieces(question)
        first = [opening, *asked[:_MAX_QUESTION_TOKENS], separator]
        ids = np.array([[*first, *self._pieces(passage)[1:-1][:_MAX_PASSAGE_TOKENS], separator]], np.int64)
        positions = np.arange(ids.size, dtype=np.int64)[None]
        inputs = {
            "word_vectors": self._words.of(ids[0].tolist())[None],
            "token_type_ids": (positions >= len(first)).astype(np.int64),
        }
        return float(self._session.run(None, inputs | {"position_ids": positions})[0].item())

    def _pieces(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(well_formed(text[:_MAX_CHARACTERS])).ids)


def _convert(weights: Path, config: Path, graph: Path) -> None:
    graph.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=graph.parent) as folder:
        made = Path(folder, graph.name)
        # -P keeps the current folder, which is the user's workspace, out of the import path.
        command = [sys.executable, "-P", "-m", "inview.ranking.bert_graph", str(weights), str(config), str(made)]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise InviewError(f"it cannot be converted: {done.stderr.strip().rpartition(chr(10))[2]}")
        made.replace(graph)

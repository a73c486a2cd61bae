"""A BERT model's table of word vectors, read a row at a time. It is two thirds of the model, and a text needs few."""

import json
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inview.runtime.errors import InviewError

_TABLE = "bert.embeddings.word_embeddings.weight"
_TYPES = {"F16": "<f2", "F32": "<f4", "F64": "<f8"}


class WordVectors:
    """Reads the safetensors file itself: the library maps it into memory, where most of it would soon stay."""

    def __init__(self, weights: Path) -> None:
        self._file, self._lock = weights.open("rb", buffering=0), threading.Lock()
        weakref.finalize(self, self._file.close)
        header_size = int.from_bytes(self._file.read(8), "little")
        table = json.loads(self._file.read(header_size)).get(_TABLE)
        if not table or table["dtype"] not in _TYPES:
            raise InviewError("it has no word vectors of a known type")
        self._start = 8 + header_size + table["data_offsets"][0]
        self._row = np.dtype((_TYPES[table["dtype"]], table["shape"][1]))

    def of(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """The vectors are rounded to 16 bits, like the graph's other tables."""
        rows = {}
        with self._lock:
            for token in set(tokens):
                self._file.seek(self._start + token * self._row.itemsize)
                rows[token] = self._file.read(self._row.itemsize)
        vectors = np.frombuffer(b"".join([rows[token] for token in tokens]), self._row)
        return vectors.astype(np.float16).astype(np.float32)

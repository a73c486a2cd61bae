"""A local ONNX sentence model, which turns a text into a unit vector."""

import re
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from inview.ranking.model_files import TOKENIZER, open_graph, open_tokenizer
from inview.text.quoting import well_formed

Vectors = NDArray[np.float32]

MAX_CHARACTERS = 1000
FILES = (TOKENIZER, ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"))
_WORD = re.compile(r"[\u3040-\u9fff]|\w+|\S")
_MAX_PIECES_A_WORD = 1.45
_UNKNOWN_PIECES = 4


class Model:
    """Embeds texts. Any thread may call it, and each call runs on the caller's thread alone."""

    def __init__(self, tokenizer: Path, weights: Path) -> None:
        self._tokenizer = open_tokenizer(tokenizer)
        self._unknown = {self._tokenizer.token_to_id(token) for token in ("[UNK]", "<unk>")}
        self._session = open_graph(weights)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.size = len(self.embed("Ready."))
        checksum = crc32(tokenizer.read_bytes())
        with weights.open("rb") as file:
            while block := file.read(2**20):
                checksum = crc32(block, checksum)
        self.id = f"{checksum:08x}"

    def embed(self, text: str) -> Vectors:
        """One text at a time: in a quantized model, the rest of a batch would change its vector."""
        ids = np.array([self._pieces(text)], np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: known[name] for name in self._inputs})[0][0]
        vector = output.mean(axis=0) if output.ndim == 2 else output
        return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9), np.float32)

    def understands(self, text: str) -> bool:
        """False for identifiers and foreign words, which break into many tokens and all seem alike to the model."""
        text = text[:400]
        pieces = sum(_UNKNOWN_PIECES if piece in self._unknown else 1 for piece in self._pieces(text)[1:-1])
        return any(map(str.isalpha, text)) and pieces <= _MAX_PIECES_A_WORD * len(_WORD.findall(text))

    def _pieces(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(well_formed(text[:MAX_CHARACTERS])).ids)

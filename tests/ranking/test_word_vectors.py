"""Word vectors are read from a model's file a row at a time."""

import numpy as np
import pytest
from safetensors.numpy import save_file

from inview.ranking.word_vectors import WordVectors
from inview.runtime.errors import InviewError


@pytest.mark.parametrize("kind", [np.float16, np.float32])
def test_each_token_gets_its_row(tmp_path, kind):
    table, file = np.arange(40, dtype=kind).reshape(10, 4), tmp_path / "model.safetensors"
    save_file({"a": np.ones(3), "bert.embeddings.word_embeddings.weight": table}, file)
    assert WordVectors(file).of([9, 0, 9, 3]).tolist() == table[[9, 0, 9, 3]].tolist()


def test_a_model_without_them_is_refused(tmp_path):
    save_file({"a": np.ones(3)}, file := tmp_path / "model.safetensors")
    with pytest.raises(InviewError, match="no word vectors"):
        WordVectors(file)

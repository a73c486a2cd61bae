from pathlib import Path
from random import Random

import numpy as np
import pytest

from inview.files.contents import document_of
from inview.index.corpus import Corpus
from inview.index.records import record_of
from inview.index.segment import Segment
from inview.index.store import Store
from inview.ranking.postings import Field, hash_of
from inview.runtime.metrics import Metrics

# Each word with the share of files that hold it. Every file has `pump` in its path and in a name.
SHARES = {"pump": 1, "gasket": 0.7, "boiler": 0.2, "flap": 0.01, "absent": 0}


def files(random, folder, count):
    words = ([word for word, share in SHARES.items() if random.random() < share] for _ in range(count))
    return {f"{folder}/pump{n}.py": f"def pump():\n    return '{' '.join(own)}'\n" for n, own in enumerate(words)}


def segment(texts):
    documents = {path: document_of(text.encode(), Path("/", path), Metrics()) for path, text in texts.items()}
    return Segment.build({path: ("", record_of(document)) for path, document in documents.items()})


@pytest.mark.parametrize("counted_first", [True, False])
def test_counts_and_matches_are_those_of_the_live_files(tmp_path, monkeypatch, counted_first):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    random, store = Random(0), Store(10**8)
    texts = [files(random, folder, 200) for folder in ("whole", "changed", "newest")] + [files(random, "unsaved", 1)]
    *saved, unsaved = map(segment, texts)
    for each in saved[:2]:
        each.seal(store)
    assert saved[0].common_counts(np.array([hash_of("pump"), hash_of("flap")], np.uint32)).tolist() == [200, 0]
    alive = dict(zip(saved, [np.ones(200, bool), np.arange(200) % 3 > 0, np.arange(200) > 5], strict=True))
    corpus = Corpus({unsaved: np.ones(1, bool)}, Corpus(alive))
    live = [
        item
        for own, mask in zip(texts, [*alive.values(), [True]], strict=True)
        for item, is_alive in zip(own.items(), mask, strict=True)
        if is_alive
    ]
    expected = {word: [path for path, text in live if word in text] for word in SHARES}
    for counting in (counted_first, not counted_first, counted_first):
        if counting:
            assert corpus.counts_of(SHARES) == {word: len(paths) for word, paths in expected.items()}
        else:
            found = {word: matches[Field.TEXT] for word, matches in corpus.matches_of(SHARES).items()}
            assert {word: [corpus.passage(n)[0] for n in own.passages] for word, own in found.items()} == expected
            assert {word: [*map(corpus.path, own.files)] for word, own in found.items()} == expected

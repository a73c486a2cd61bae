"""A worker builds on its last parse of a file, and must give what a fresh one would."""

from random import Random

import pytest

from inview.files.blobs import blob_id
from inview.index import worker
from inview.index.jobs import Job
from inview.syntax.code import incremental, outline
from tests.syntax.code_samples import SOURCES

PIECES = ["", "x", "\n", "é", "f()", "(", "}", '"', "/*", '\npassword = "hunter2Zx91q"\n']


def saved(file, text):
    file.write_bytes(data := text.encode())
    return Job(bytes(file), blob_id(data))


@pytest.mark.parametrize("name", SOURCES)
def test_each_save_is_indexed_as_if_it_were_the_first(tmp_path, monkeypatch, name):
    # Small thresholds make these samples take the paths of big files.
    monkeypatch.setattr(worker, "_WORTH_KEEPING", 0)
    monkeypatch.setattr(outline, "REPARSE_CHARACTERS", 0)
    random, saves, file = Random(name), worker.Saves(), tmp_path / name.rpartition("/")[2]
    for _ in range(20):
        start, text = random.randrange(len(SOURCES[name])), SOURCES[name]
        job = saved(file, text[:start] + random.choice(PIECES) + text[start + random.randrange(5) :])
        outcome = saves.perform(job)
        saves.keep(job)
        assert outcome.record and outcome == worker.perform([job])[0]


def test_a_second_save_queries_only_what_changed(tmp_path, monkeypatch):
    text = "".join(f"def step_{n}(level):\n    return level + {n}\n\n\n" for n in range(300))
    saves, queried, query = worker.Saves(), [], incremental.facts_at_once
    saves.keep(saved(tmp_path / "a.py", text))
    monkeypatch.setattr(
        incremental, "facts_at_once", lambda node, *rest: queried.append(node.byte_range) or query(node, *rest)
    )
    assert saves.perform(saved(tmp_path / "a.py", text.replace("+ 0\n", "- 0\n"))).record
    assert queried == [(0, text.index("\n\n"))]

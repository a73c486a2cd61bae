"""What goes into the cache comes out the same, and damaged data is refused."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inview.files.contents import document_of
from inview.index import packing
from inview.index.records import map_of, record_of
from inview.index.store import unpacked
from inview.ranking.postings import of_terms
from inview.runtime.metrics import Metrics

CODE = "".join(f"def größe_{n}(parts):\n    return scale(parts, {n})\n\n\n" for n in range(300))
HASHES = st.sampled_from([0, 1, 2**31 - 1, 2**31, 2**32 - 1]) | st.integers(0, 2**32 - 1)


def extracted(data):
    document = document_of(data, Path("a.py").resolve(), Metrics())
    return record_of(document), map_of(document)


@pytest.mark.parametrize("data", [b"", b"x = 1\n", CODE.encode()], ids=len)
def test_a_file_comes_back_the_same(data):
    record, file_map = extracted(data)
    assert packing.unpack_record(packing.pack_record(record)) == record
    assert packing.unpack_map(packing.pack_map(file_map)) == file_map


@given(st.sets(st.tuples(HASHES, HASHES)), HASHES, st.integers(28, 32))
def test_a_bucket_gives_each_term_its_postings(pairs, other, shift):
    postings = np.array(sorted(term << 32 | rest for term, rest in pairs), np.uint64)
    buckets = list(packing.pack_buckets(postings, shift))
    for term in {other, *(term for term, _ in pairs)}:
        expected = [posting & 0xFFFFFFFF for posting in of_terms(postings, [term])[0].tolist()]
        assert packing.in_bucket(buckets[term >> shift], term).tolist() == expected


def test_damage_is_a_miss_and_never_an_error():
    record, file_map = extracted(CODE[:200].encode())
    forms = {packing.unpack_record: packing.pack_record(record), packing.unpack_map: packing.pack_map(file_map)}
    for unpack, whole in forms.items():
        for offset in range(len(whole)):
            assert unpacked(whole[:offset], unpack) is None
            unpacked(whole[:offset] + b"\x04" + whole[offset + 1 :], unpack)

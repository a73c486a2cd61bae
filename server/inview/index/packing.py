"""The compact forms in which records, maps and postings lie in the cache. Unpacking raises ValueError for bad data."""

import zlib
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from inview.index.records import FileMap, FileRecord
from inview.ranking.postings import Postings

_MAX_UNPACKED_BYTES = 500_000_000
_SMALL_BYTES = 20_000


def pack_map(file_map: FileMap) -> bytes:
    return _deflated(msgspec.msgpack.encode(file_map))


def unpack_map(data: bytes) -> FileMap:
    return msgspec.msgpack.decode(_inflated(data), type=FileMap)


def pack_record(record: FileRecord) -> bytes:
    """A term's hash is kept once. The rest of the postings compresses well when like bytes stand together."""
    rests, hashes, is_first = _halves(np.frombuffer(record.postings, np.uint64))
    planes = is_first.tobytes() + rests.astype("<u4").view(np.uint8).reshape(-1, 4).T.tobytes()
    packed = (replace(record, postings=_deflated(planes)), hashes[is_first].astype("<u4").tobytes())
    return msgspec.msgpack.encode(packed)


def unpack_record(data: bytes) -> FileRecord:
    record, hashes = msgspec.msgpack.decode(data, type=tuple[FileRecord, bytes])
    planes = np.frombuffer(_inflated(record.postings), np.uint8).reshape(5, -1)
    postings = np.empty((planes.shape[1], 8), np.uint8)
    postings[:, :4] = planes[1:].T
    try:
        postings.view("<u4")[:, 1] = np.frombuffer(hashes, "<u4")[planes[0].cumsum(dtype=np.int64) - 1]
    except IndexError:
        raise ValueError("a term's hash is missing") from None
    return replace(record, postings=postings.view("<u8").astype(np.uint64, copy=False).tobytes())


def pack_buckets(postings: Postings, shift: int) -> Iterator[bytes]:
    """Parts sorted postings by their hashes without the last `shift` bits. A bucket is searched as it is.

    It holds 32-bit numbers: how many terms it has, their hashes, where each one's postings start and the last one's
    end, and the postings without their hashes.
    """
    rests, hashes, is_first = _halves(postings)
    starts = np.append(np.flatnonzero(is_first), len(postings))
    terms = hashes[is_first]
    edges = terms.searchsorted(np.arange((1 << (32 - shift)) + 1) << shift).tolist()
    for first, last in pairwise(edges):
        bounds = starts[first : last + 1]
        parts = ([last - first], terms[first:last], bounds - bounds[0], rests[bounds[0] : bounds[-1]])
        yield np.concatenate(parts, dtype=np.uint32, casting="unsafe").tobytes()


def in_bucket(bucket: bytes, term_hash: int) -> memoryview:
    """A term's postings without their hashes, as 32-bit numbers."""
    numbers = memoryview(bucket).cast("I")
    count = numbers[0]
    at = bisect_left(numbers, term_hash, 1, count + 1)
    if at > count or numbers[at] != term_hash:
        return numbers[:0]
    return numbers[2 * count + 2 :][numbers[count + at] : numbers[count + at + 1]]


def _halves(postings: Postings) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.bool_]]:
    """The low halves, the hashes, and whether each hash differs from the one before it."""
    halves = postings.astype("<u8", copy=False).view("<u4")
    hashes, is_first = halves[1::2], np.ones(len(postings), np.bool_)
    np.not_equal(hashes[1:], hashes[:-1], out=is_first[1:])
    return halves[::2], hashes, is_first


def _deflated(data: bytes) -> bytes:
    # For a small value, clearing zlib's usual table would take most of the time.
    deflater = zlib.compressobj(1, memLevel=5 if len(data) < _SMALL_BYTES else 8)
    return deflater.compress(data) + deflater.flush()


def _inflated(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    try:
        whole = inflater.decompress(data, _MAX_UNPACKED_BYTES)
    except zlib.error as error:
        raise ValueError(str(error)) from None
    if not inflater.eof:
        raise ValueError("an entry is cut short, or too large")
    return whole

"""An immutable inverted index over some files. A large one lives in the cache and is read a bucket at a time."""

import hashlib
import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from inview.index.module_names import ModuleNames
from inview.index.packing import in_bucket, pack_buckets
from inview.index.records import FileRecord, Summary
from inview.index.signatures import Signatures
from inview.index.store import Store
from inview.ranking.postings import FIELD_SHIFT, NO_POSTINGS, Field, Postings, of_terms, packed_terms, postings_of
from inview.runtime.computed import computed_once
from inview.syntax.file_roles import ROLES, module_name, role_of_file

_BUCKET_POSTINGS = 500
_COMMON = 100


class Header(Struct, array_like=True):
    paths: bytes
    """Each ends with a NUL, as does each of `modules`."""
    modules: bytes
    """For each file, its module's name in lower case."""
    blobs: list[str]
    summaries: list[Summary]
    passage_counts: list[int]
    starts: bytes
    lengths: bytes
    size: int
    """The number of postings."""
    roles: bytes
    """For each file, the place in ROLES of the role that its path gives it."""
    module_terms: list[bytes]
    """For each file, the packed terms of its module's name."""
    common: bytes = b""
    """Once it is sealed: the hashes of the terms that many passages hold, and then how many hold each."""


class Segment:
    def __init__(self, header: Header, postings: Postings | None, store: Store | None = None, name: str = "") -> None:
        self.header, self.name = header, name
        self.paths = _split(header.paths)
        self.starts = np.frombuffer(header.starts, "<u4")
        self.lengths = np.frombuffer(header.lengths, "<u4")
        self.first_passage = np.concatenate(([0], np.cumsum(header.passage_counts, dtype=np.int64)))
        self.file_of = np.repeat(np.arange(len(self.paths), dtype=np.int32), header.passage_counts)
        self.file_lengths = np.bincount(self.file_of, self.lengths, len(self.paths))
        self.on_lost: Callable[[Segment], None] = lambda _: None
        self.signatures: Signatures | None = None
        """Set by the first search of the text itself."""
        self._postings, self._store = postings, store
        self._shift = 32 - (header.size // _BUCKET_POSTINGS).bit_length()

    @classmethod
    def build(cls, files: Mapping[str, tuple[str, FileRecord]]) -> "Segment":
        """Builds a segment from each path's blob id and record."""
        records = [record for _, record in files.values()]
        counts = [len(record.starts) >> 2 for record in records]
        firsts = np.cumsum([0, *counts], dtype=np.uint64)[:-1]
        names = [packed_terms(os.path.splitext(path)[0]) if n else b"" for path, n in zip(files, counts, strict=True)]
        parts = [*(record.postings for record in records), postings_of(Field.PATH, names, firsts).tobytes()]
        postings = np.frombuffer(bytearray().join(parts), np.uint64)
        shifts = np.repeat(firsts.astype(np.uint32) << 8, [len(record.postings) >> 3 for record in records])
        postings[: len(shifts)] += shifts
        postings.sort()
        modules = [*map(module_name, files)]
        header = Header(
            _joined(files),
            _joined(module.lower() for module in modules),
            [blob for blob, _ in files.values()],
            [record.summary for record in records],
            counts,
            b"".join([record.starts for record in records]),
            b"".join([record.lengths for record in records]),
            len(postings),
            bytes([ROLES.index(role_of_file(path)) for path in files]),
            [*map(packed_terms, modules)],
        )
        return cls(header, postings)

    @classmethod
    def load(cls, store: Store, name: str) -> "Segment | None":
        header = store.load(name, Header)
        return cls(header, None, store, name) if header else None

    def seal(self, store: Store) -> None:
        """Moves the postings to the cache. They stay in memory if it will not take them."""
        postings = NO_POSTINGS if self._postings is None else self._postings
        self.header.common = _common_terms(postings)
        header = msgspec.msgpack.encode(self.header)
        name = f"segment-{hashlib.blake2s(header, digest_size=12).hexdigest()}"
        buckets = {str(number): bucket for number, bucket in enumerate(pack_buckets(postings, self._shift))}
        # The header goes last, so that a segment that loads is whole.
        if store.put({name: buckets | {"": header}}):
            self.name, self._store, self._postings = name, store, None

    def common_counts(self, hashes: NDArray[np.uint32]) -> NDArray[np.uint32]:
        """How many passages hold each term in their text, if the header says so, and else 0.

        This saves reading the postings of words such as `return`, which in a huge repository is most of a gather.
        """
        terms, counts = np.frombuffer(self.header.common, "<u4").reshape(2, -1)
        if not len(terms):
            return np.zeros_like(hashes)
        at = terms.searchsorted(hashes).clip(max=len(terms) - 1)
        return np.asarray(counts[at] * (terms[at] == hashes))

    @staticmethod
    def postings_in(asked: "Sequence[tuple[Segment, Sequence[int]]]") -> list[list[memoryview] | None]:
        """For each segment, the low halves of each of its terms' postings. None where the cache has lost some."""
        held = [segment._postings for segment, _ in asked]  # Read once, since another thread may seal a segment.
        sealed = [pair for pair, postings in zip(asked, held, strict=True) if postings is None]
        store = sealed[0][0]._store if sealed else None
        wanted = list({(each.name, str(term >> each._shift)): None for each, hashes in sealed for term in hashes})
        buckets = dict(zip(wanted, store.get_many(wanted), strict=True)) if store else {}
        return [
            segment._stored(hashes, buckets)
            if postings is None
            else [part.astype(np.uint32).data for part in of_terms(postings, hashes)]
            for (segment, hashes), postings in zip(asked, held, strict=True)
        ]

    def _stored(
        self, hashes: Sequence[int], buckets: Mapping[tuple[str, str], bytes | None]
    ) -> list[memoryview] | None:
        found = []
        for term_hash in hashes:
            if (bucket := buckets.get((self.name, str(term_hash >> self._shift)))) is None:
                self.on_lost(self)
                return None
            found.append(in_bucket(bucket, term_hash))
        return found

    @property
    def modules(self) -> list[str]:
        return _split(self.header.modules)

    @computed_once
    def module_names(self) -> ModuleNames:
        return ModuleNames(self.modules, self.header.module_terms)

    @computed_once
    def roles(self) -> NDArray[np.int8]:
        """For each file, the place of its role in ROLES. Its text may say that it is generated."""
        roles = np.frombuffer(self.header.roles, np.int8).copy()
        roles[[summary.generated for summary in self.header.summaries]] = ROLES.index("generated")
        return roles

    @computed_once
    def remarkable(self) -> list[int]:
        """The files that are skipped or have something masked."""
        return [number for number, summary in enumerate(self.header.summaries) if summary.skipped or summary.masked]

    @computed_once
    def symbol_counts(self) -> NDArray[np.int64]:
        return np.array([summary.symbols for summary in self.header.summaries], np.int64)

    def files_defining(self, name_hash: int) -> list[int]:
        entries, low = self._definitions, name_hash << 32
        start = bisect_left(entries, low)
        return [entry - low for entry in entries[start : bisect_left(entries, low + (1 << 32), start)]]

    @computed_once
    def _definitions(self) -> Sequence[int]:
        """Sorted. Each entry has a defined name's hash in its high half, and its file's number in the low."""
        defined = [summary.defines for summary in self.header.summaries]
        files = np.repeat(np.arange(len(defined), dtype=np.uint64), [len(names) >> 2 for names in defined])
        return np.sort(np.frombuffer(b"".join(defined), "<u4").astype(np.uint64) << np.uint64(32) | files).data


def _joined(names: Iterable[str]) -> bytes:
    return os.fsencode("".join([f"{name}\0" for name in names]))


def _split(names: bytes) -> list[str]:
    return os.fsdecode(names).split("\0")[:-1]


def _common_terms(postings: Postings) -> bytes:
    # Sampling at this interval finds every term that has at least as many postings.
    lows = np.unique(postings[::_COMMON] >> np.uint64(32)) << np.uint64(32)
    counts = postings.searchsorted(lows | np.uint64(Field.NAME << FIELD_SHIFT)) - postings.searchsorted(lows)
    common = counts >= _COMMON
    return (lows[common] >> np.uint64(32)).astype("<u4").tobytes() + counts[common].astype("<u4").tobytes()

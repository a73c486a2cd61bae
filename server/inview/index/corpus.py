"""Several segments read as one, with their dead files left out."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, compress, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inview.index.segment import Segment
from inview.ranking.bm25 import Floats, Integers
from inview.ranking.postings import FIELD_SHIFT, MAX_PASSAGES, Field, hash_of
from inview.ranking.relevance import Occurrences
from inview.runtime.caches import BoundedCache
from inview.runtime.computed import computed_once

_CACHED_MATCHES = 1_000_000
_WEIGHT_OF_A_TERM = 100
_CACHED_COUNTS = 2000
_NO_PART = memoryview(b"")
_NO_MATCHES = dict.fromkeys(Field, Occurrences(*[np.empty(0, np.int64)] * 4))


class Corpus:
    """Its statistics count live files only, so a result never depends on the index's history.

    The segments of unsaved buffers lie over a corpus `below`, which lasts for an index revision and caches its terms.
    """

    def __init__(self, alive: Mapping[Segment, NDArray[np.bool_]], below: "Corpus | None" = None) -> None:
        self._segments, self._alive, self._below = list(alive), list(alive.values()), below
        passage, file = (below._first_passage[-1], below._first_file[-1]) if below else (0, 0)
        self._first_passage: list[int] = list(accumulate((len(s.starts) for s in alive), initial=passage))
        self._first_file: list[int] = list(accumulate((len(s.paths) for s in alive), initial=file))
        self._lengths = _joined([segment.lengths for segment in alive], np.uint32)
        self._file_of = _joined(
            [s.file_of + first for s, first in zip(alive, self._first_file, strict=False)], np.int32
        )
        self._live = _joined([mask.repeat(np.diff(s.first_passage)) for s, mask in alive.items()], np.bool_)
        own_lengths = [segment.file_lengths * mask for segment, mask in alive.items()]
        self.file_lengths: Floats = _joined([below.file_lengths, *own_lengths] if below else own_lengths, np.float64)
        self._live_count = int(np.count_nonzero(self._live))
        self.passage_count: int = self._live_count + (below.passage_count if below else 0)
        self.average_length = max(float(self.file_lengths.sum()), 1.0) / max(self.passage_count, 1)
        self._damaged = False
        self._found: BoundedCache[str, dict[Field, Occurrences]] = BoundedCache(_CACHED_MATCHES)
        self._counts: BoundedCache[str, int] = BoundedCache(_CACHED_COUNTS)

    @property
    def damaged(self) -> bool:
        """Whether the cache has lost postings that were asked for. They are being rebuilt."""
        return self._damaged or bool(self._below and self._below.damaged)

    def layers(self) -> list[tuple[Segment, NDArray[np.bool_]]]:
        """Each segment and which of its files are live, in the order in which files are numbered."""
        return [*(self._below.layers() if self._below else ()), *zip(self._segments, self._alive, strict=True)]

    def matches(self, term: str) -> dict[Field, Occurrences]:
        return self.matches_of([term])[term]

    def matches_of(self, terms: Iterable[str]) -> dict[str, dict[Field, Occurrences]]:
        """Looks up all the terms in one read of the cache."""
        if self._below and not self._segments:
            return self._below.matches_of(terms)
        found = {term: self._found.get(term) or {} for term in terms}
        if new := [term for term, known in found.items() if not known]:
            below = self._below.matches_of(new) if self._below else None
            for term, own in zip(new, self._own_matches([*map(hash_of, new)]), strict=True):
                found[term] = {field: _concatenated(below[term][field], own[field]) for field in own} if below else own
                self._found.put(term, found[term], len(found[term][Field.TEXT].passages) + _WEIGHT_OF_A_TERM)
        return found

    def counts_of(self, terms: Iterable[str]) -> dict[str, int]:
        """How many passages hold each term in their text.

        A segment's header has the counts of common terms, whose postings are slow to read in a large workspace.
        A segment with a dead file is read anyway, so that the counts stay exact.
        """
        if self._below:
            counts = self._below.counts_of(terms)
            own = self._own_matches([*map(hash_of, counts)])
            return {
                term: counts[term] + len(found[Field.TEXT].passages) for term, found in zip(counts, own, strict=True)
            }
        known = {term: self._counted(term) for term in terms}
        new = [term for term, count in known.items() if count is None]
        hashes = np.array([*map(hash_of, new)], np.uint32)
        in_headers = np.zeros((len(self._segments), len(new)), np.int64)
        for row, segment, alive in zip(in_headers, self._segments, self._alive, strict=True) if new else ():
            if alive.all():
                row[:] = segment.common_counts(hashes)
        totals = in_headers.sum(axis=0).tolist()
        for term, total, rest in zip(new, totals, self._own_matches(hashes.tolist(), in_headers == 0), strict=True):
            known[term] = count = total + len(rest[Field.TEXT].passages)
            if total:
                self._counts.put(term, count)
            else:
                self._found.put(term, rest, count + _WEIGHT_OF_A_TERM)
        return {term: count or 0 for term, count in known.items()}

    def _counted(self, term: str) -> int | None:
        return len(found[Field.TEXT].passages) if (found := self._found.get(term)) else self._counts.get(term)

    def _own_matches(
        self, hashes: list[int], wanted: NDArray[np.bool_] | None = None
    ) -> list[dict[Field, Occurrences]]:
        """`wanted` has a row for each segment, which says of each term whether to look for it there."""
        parts = self._postings(hashes, wanted) if hashes else []
        sizes = [*map(len, parts)]
        if not any(sizes):
            return [_NO_MATCHES] * len(hashes)
        # A common term has millions, so the arrays are as narrow as they can be, and are changed in place.
        postings = np.frombuffer(bytearray().join(parts), np.uint32)
        first, segments = self._first_passage[0], len(self._segments)
        counts, fields = postings.astype(np.uint8), (postings >> FIELD_SHIFT).astype(np.uint8)
        postings >>= 8
        postings &= MAX_PASSAGES - 1
        postings += np.tile(np.array(self._first_passage[:-1], np.uint32) - first, len(hashes)).repeat(sizes)
        if len(self._live) > self._live_count:
            fields[~self._live[postings]] = len(Field)
        term_ends, found = np.cumsum(sizes)[segments - 1 :: segments], [dict(_NO_MATCHES) for _ in hashes]
        for field in Field:
            chosen = np.flatnonzero(fields == field.value)
            edges = [0, *chosen.searchsorted(term_ends).tolist()]
            all_at, all_counts = postings[chosen], counts[chosen]
            for matches, (start, end) in zip(found, pairwise(edges), strict=True):
                if start < end:
                    # Each array is a new one, so that a term that is remembered keeps no other in memory.
                    at, own_counts = all_at[start:end].astype(np.int64), all_counts[start:end].copy()
                    matches[field] = Occurrences(at, self._file_of[at], own_counts, self._lengths[at])
                    if first:
                        at += first
        return found

    def _postings(self, hashes: list[int], wanted: NDArray[np.bool_] | None) -> list[memoryview]:
        """For each term in turn, the low halves of its postings in each segment."""
        rows = [[True] * len(hashes)] * len(self._segments) if wanted is None else wanted.tolist()
        asked = [(segment, [*compress(hashes, row)]) for segment, row in zip(self._segments, rows, strict=True)]
        read = Segment.postings_in(asked)
        self._damaged |= None in read
        by_segment = [
            [next(parts, _NO_PART) if is_wanted else _NO_PART for is_wanted in row]
            for parts, row in zip((iter(each or ()) for each in read), rows, strict=True)
        ]
        return [part for parts in zip(*by_segment, strict=True) for part in parts]

    def files_of(self, passages: Integers) -> Integers:
        """The passages must be in rising order."""
        split = passages.searchsorted(self._first_passage[0])
        own = self._file_of[passages[split:] - self._first_passage[0]]
        return np.concatenate((self._below.files_of(passages[:split]), own)) if self._below else own

    def path(self, file: int) -> str:
        if self._below and file < self._first_file[0]:
            return self._below.path(file)
        index = bisect_right(self._first_file, file) - 1
        return self._segments[index].paths[file - self._first_file[index]]

    def passage(self, number: int) -> tuple[str, int, int | None]:
        """Returns the passage's path, start and end. A file's last passage has no end."""
        if self._below and number < self._first_passage[0]:
            return self._below.passage(number)
        index = bisect_right(self._first_passage, number) - 1
        segment, number = self._segments[index], number - self._first_passage[index]
        file = segment.file_of[number]
        end = int(segment.starts[number + 1]) if number + 1 < segment.first_passage[file + 1] else None
        return segment.paths[file], int(segment.starts[number]), end

    @computed_once
    def roles(self) -> Integers:
        """For each file, the place of its role in ROLES."""
        return _joined([segment.roles for segment, _ in self.layers()], np.int8)

    @computed_once
    def module_lengths(self) -> Integers:
        """For each file, the number of words in its module's name."""
        return _joined([segment.module_names.lengths for segment, _ in self.layers()], np.int32)

    def modules_with(self, terms: Sequence[str]) -> dict[str, list[int]]:
        """The files whose module name has each term. A term that none has is left out."""
        found = self._below.modules_with(terms) if self._below else {}
        hashes = np.array([*map(hash_of, terms)], np.uint32)
        for segment, alive, first in zip(self._segments, self._alive, self._first_file, strict=False):
            for place, files in segment.module_names.with_terms(hashes):
                found.setdefault(terms[place], []).extend([first + file for file in files if alive[file]])
        return found

    def modules_holding(self, letters: str) -> list[int]:
        """The files with these letters in their module name, which may run words together as `feedexport` does."""
        found = self._below.modules_holding(letters) if self._below else []
        for segment, alive, first in zip(self._segments, self._alive, self._first_file, strict=False):
            found += [first + file for file in segment.module_names.holding(letters) if alive[file]]
        return found

    def defining(self, name: str) -> list[str]:
        """The files that define a symbol of this name."""
        return sorted(map(self.path, self.files_defining(name)))

    def files_defining(self, name: str) -> list[int]:
        numbers: list[int] = self._below.files_defining(name) if self._below else []
        hashed = hash_of(name)
        for segment, alive, first in zip(self._segments, self._alive, self._first_file, strict=False):
            numbers += [first + file for file in segment.files_defining(hashed) if alive[file]]
        return numbers


def _joined(arrays: list[NDArray[Any]], kind: type) -> NDArray[Any]:
    return np.concatenate(arrays) if arrays else np.empty(0, kind)


def _concatenated(first: Occurrences, second: Occurrences) -> Occurrences:
    return Occurrences(*map(np.concatenate, zip(first, second, strict=True))) if len(second.passages) else first

"""Several segments read as one, with their dead files left out."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inview.index.segment import Segment
from inview.ranking.bm25 import Floats, Integers
from inview.ranking.postings import NO_POSTINGS, Field, hash_of, of_term, unpack
from inview.ranking.relevance import Occurrences
from inview.runtime.caches import BoundedCache

_REMEMBERED_MATCHES = 1_000_000
_NOWHERE = dict.fromkeys(Field, Occurrences(*[np.empty(0, np.int64)] * 4))


class Corpus:
    """Its statistics count live files only, so a result never depends on the index's history.

    The segments of unsaved buffers lie over a corpus `below`, which outlasts the keystroke and remembers its terms.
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
        self.passage_count: int = int(np.count_nonzero(self._live)) + (below.passage_count if below else 0)
        self.average_length = max(float(self.file_lengths.sum()), 1.0) / max(self.passage_count, 1)
        self._damaged = False
        self._found: BoundedCache[str, dict[Field, Occurrences]] = BoundedCache(_REMEMBERED_MATCHES)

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
        """Many terms are found together in little more time than one."""
        if self._below and not self._segments:
            return self._below.matches_of(terms)
        found = {term: self._found.get(term) or {} for term in terms}
        if new := [term for term, known in found.items() if not known]:
            below = self._below.matches_of(new) if self._below else None
            for term, own in zip(new, self._own_matches([*map(hash_of, new)]), strict=True):
                found[term] = {field: _followed(below[term][field], own[field]) for field in own} if below else own
                self._found.put(term, found[term], len(found[term][Field.TEXT].passages) + 100)
        return found

    def _own_matches(self, hashes: list[int]) -> list[dict[Field, Occurrences]]:
        read = Segment.postings_in(self._segments, hashes)
        self._damaged |= None in read
        by_term = zip(*(postings or [NO_POSTINGS] * len(hashes) for postings in read), strict=True)
        parts = [part for term in by_term for part in term]
        sizes = [len(part) for part in parts]
        if not any(sizes):
            return [_NOWHERE] * len(hashes)
        fields, passages, counts = unpack(np.concatenate(parts))
        first, term_ends = self._first_passage[0], np.cumsum(sizes)[len(read) - 1 :: len(read)]
        passages += np.tile(np.array(self._first_passage[:-1]) - first, len(hashes)).repeat(sizes)
        live, found = self._live[passages], [dict(_NOWHERE) for _ in hashes]
        for field in Field:
            chosen = np.flatnonzero(live & (fields == field.value))
            edges = [0, *chosen.searchsorted(term_ends).tolist()]
            all_at, all_counts = passages[chosen], counts[chosen]
            for matches, (start, end) in zip(found, pairwise(edges), strict=True):
                if start < end:
                    # Each array is a new one, so that a term that is remembered keeps no other in memory.
                    at, own_counts = all_at[start:end], all_counts[start:end].astype(np.uint8)
                    matches[field] = Occurrences(at + first, self._file_of[at], own_counts, self._lengths[at])
        return found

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

    def defining(self, name: str) -> list[str]:
        """The files that define a symbol of this name."""
        return sorted(map(self.path, self.files_defining(name)))

    def files_defining(self, name: str) -> list[int]:
        numbers: list[int] = self._below.files_defining(name) if self._below else []
        for segment, alive, first in zip(self._segments, self._alive, self._first_file, strict=False):
            files = of_term(segment.definitions, hash_of(name)).tolist()
            numbers += [first + file for entry in files if alive[file := entry & 0xFFFFFFFF]]
        return numbers


def _joined(arrays: list[NDArray[Any]], kind: type) -> NDArray[Any]:
    return np.concatenate(arrays) if arrays else np.empty(0, kind)


def _followed(first: Occurrences, second: Occurrences) -> Occurrences:
    return Occurrences(*map(np.concatenate, zip(first, second, strict=True))) if len(second.passages) else first

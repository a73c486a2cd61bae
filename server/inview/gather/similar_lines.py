"""Finds the lines of other files that stand in surroundings like the cursor's.

The index shortlists passages by BM25, for the words above and below the cursor's line. Each of their lines is then
scored by how many of those words stand just above and just below it. None of this reads the cursor's line, so one
search serves while that line is typed.
"""

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inview.gather.strategy import Request
from inview.gather.typed import Surroundings
from inview.index.corpus import Corpus
from inview.index.view import IndexView
from inview.ranking.bm25 import idf, saturated
from inview.ranking.postings import Field, hash_of, packed_terms
from inview.runtime.caches import BoundedCache
from inview.symbols.sources import Source, folder_of
from inview.syntax.file_roles import role_of_file
from inview.syntax.language import Language

_MAX_LOOKED_UP = 80
_MAX_TERMS = 40
_MAX_POSTINGS = 30_000
_RANKED_FOR_EACH_READ = 6
_SHARE_OF_ONE_FILE = 0.2
_SHARE_READ_ON = 0.15
_FADING = 0.85
_WEIGHT_BELOW = 0.7
# Factors on the score of a passage, by where its file is.
_EDITED = 2.5
_OPEN = 2.0
_SAME_FOLDER = 1.25
_SAME_NAME = 1.8
_OTHER_ROLE = 0.6
# Counted as the distance between passages that do not touch, so that no word of one reaches a line of the next.
_FAR = 100
_LINE = re.compile(r"[^\r\n]+")
_WORDY = re.compile(r"\w")

Scores = NDArray[np.float32]


class Passage(NamedTuple):
    """The lines of a passage that hold a word."""

    lines: list[str]
    offsets: list[int]
    """Where each line starts in the passage."""
    terms: NDArray[np.uint32]
    """The hashes of every line's terms, one line after another."""
    term_counts: list[int]


class Found(NamedTuple):
    path: str
    start: int
    passage: Passage
    factor: float
    """Above 1 for a file that is open or near."""
    rows: slice
    """Where its lines are in the arrays of `SimilarLines`."""


class _Passages(BoundedCache[str, Passage]):
    """The passages that were read last. From one line to the next, few are new."""

    def __init__(self) -> None:
        super().__init__(400_000)


class SimilarLines:
    """Holds no document, so that it can be cached."""

    def __init__(self, request: Request, here: Source, index: IndexView, around: Surroundings, passages: int) -> None:
        others_unsaved = any(each.unsaved for path, each in index.buffers.items() if path != here.path)
        corpus = index.corpus if others_unsaved else index.saved_corpus
        above, below = _weighed_by_rarity(corpus, around)
        query = {term: max(above.get(term, 0), below.get(term, 0)) for term in above | below}
        known, rows = request.snapshot.state(_Passages), 0
        self.found: list[Found] = []
        gaps, previous_end = list[int](), None
        for factor, path, start, end in _shortlist(request, here, index, corpus, query, passages):
            if other := index.document(path):
                text = other.text[start:end]
                passage = known.get_or_compute(text, lambda: _split(text), len(text) + 100)  # noqa: B023
                if passage.lines:
                    self.found.append(Found(path, start, passage, factor, slice(rows, rows + len(passage.lines))))
                    rows += len(passage.lines)
                    gaps.append(0 if (path, start) == previous_end else _FAR)
                previous_end = (path, end)
        self._rows = rows
        self._terms = np.concatenate([np.empty(0, np.uint32), *[each.passage.terms for each in self.found]])
        self._row_of_term = np.arange(rows).repeat([count for each in self.found for count in each.passage.term_counts])
        sizes = [len(each.passage.lines) for each in self.found]
        self._positions = (np.arange(rows) + np.cumsum(gaps).repeat(sizes)).astype(np.int32)
        self._is_code = np.array(
            [not is_comment(line, here.language) for each in self.found for line in each.passage.lines]
        )
        self._weight_around = sum(above.values()) + sum(below.values())
        self._held_around = self._held(above, downward=True) + self._held(below, downward=False)

    def similarity(self, typed: dict[str, float]) -> Scores:
        """Scores each line of code from 0 to 1. `typed` has the terms of the cursor's line."""
        held, total = self._held_around, self._weight_around
        if typed:
            holding = self._holding(typed)
            # The index is not asked on a keystroke, so rarity is judged among the lines that were found.
            rarity = np.log1p(self._rows / (1 + holding.sum(axis=0))) * holding.any(axis=0)
            held, total = held + holding @ rarity, total + rarity.sum()
        scores: Scores = (held * self._is_code / max(total, 1e-9)).astype(np.float32)
        return scores

    def _holding(self, weights: dict[str, float]) -> NDArray[np.bool_]:
        """Returns a row for each line, which says of each term whether the line has it."""
        hashes = np.array([*map(hash_of, weights)], np.uint32)
        order = hashes.argsort()
        columns = order[hashes[order].searchsorted(self._terms).clip(max=len(hashes) - 1)]
        is_wanted = hashes[columns] == self._terms
        holding = np.zeros((self._rows, len(hashes)), np.bool_)
        holding[self._row_of_term[is_wanted], columns[is_wanted]] = True
        return holding

    def _held(self, weights: dict[str, float], *, downward: bool) -> Scores:
        """Sums the weights of the terms that stand before each line, or after it. They fade with each line between."""
        if not weights:
            return np.zeros(self._rows, np.float32)
        step = 1 if downward else -1
        positions = (step * self._positions[::step])[:, None]
        seen = np.where(self._holding(weights)[::step], positions, positions.min(initial=0) - _FAR)
        between = (positions - np.maximum.accumulate(seen, axis=0) - 1).clip(0, _FAR - 1)
        fading = (_FADING ** np.arange(_FAR)).astype(np.float32)
        held: Scores = (fading[between] * np.array([*weights.values()], np.float32)).sum(axis=1)[::step]
        return held


def is_comment(line: str, language: Language) -> bool:
    return line.lstrip().startswith((language.line_comment or "/*", "/*", "* "))


def _split(text: str) -> Passage:
    matches = [match for match in _LINE.finditer(text) if _WORDY.search(match[0])]
    packed = [packed_terms(match[0]) for match in matches]
    terms, counts = np.frombuffer(b"".join(packed), "<u4"), [len(each) // 4 for each in packed]
    return Passage([match[0] for match in matches], [match.start() for match in matches], terms, counts)


def _weighed_by_rarity(corpus: Corpus, around: Surroundings) -> tuple[dict[str, float], dict[str, float]]:
    """Weighs the terms above and below by nearness and rarity. Common ones cost most and tell least, so they go."""
    above, below = around.above, {term: weight * _WEIGHT_BELOW for term, weight in around.below.items()}
    nearness = {term: max(above.get(term, 0), below.get(term, 0)) for term in above | below}
    holding = corpus.counts_of(sorted(nearness, key=lambda term: -nearness[term])[:_MAX_LOOKED_UP])
    rarity = {term: idf(corpus.passage_count, count) for term, count in holding.items() if count}
    kept = sorted(rarity, key=lambda term: -nearness[term] * rarity[term])[:_MAX_TERMS]
    return (
        {term: above[term] * rarity[term] for term in kept if term in above},
        {term: below[term] * rarity[term] for term in kept if term in below},
    )


def _shortlist(
    request: Request, here: Source, index: IndexView, corpus: Corpus, query: dict[str, float], count: int
) -> list[tuple[float, str, int, int | None]]:
    """Returns the passages that are worth reading: the factor of each one's file, its path, its start and its end."""
    edited = {buffer.document.path for buffer in request.snapshot.buffers.values() if buffer.edits}
    folder, role = folder_of(here.path), role_of_file(here.path) if here.document.path else "source"
    factors = {here.path: 0.0}

    def factor_of(path: str) -> float:
        if index.language(path).base_name != here.language.base_name:
            return 0
        if buffer := index.buffers.get(path):
            return _EDITED if buffer.document.path in edited else _OPEN
        # A file of the same name is mostly its header, or its version for another platform.
        is_namesake = PurePosixPath(path).stem == PurePosixPath(here.path).stem
        near = _SAME_NAME if is_namesake else _SAME_FOLDER if folder_of(path) == folder else 1
        return near if role_of_file(path) in (role, "source") else near * _OTHER_ROLE

    ranked = []
    for score, number in _best_passages(corpus, query, count * _RANKED_FOR_EACH_READ):
        path, start, end = corpus.passage(number)
        if path not in factors:
            factors[path] = factor_of(path)
        if factors[path]:
            ranked.append((-score * factors[path], path, start, end, number))
    taken: Counter[str] = Counter()
    chosen: dict[tuple[str, int], int | None] = {}
    for _, path, start, end, number in sorted(ranked):
        taken[path] += 1
        if taken[path] <= _SHARE_OF_ONE_FILE * count and len(chosen) < count:
            chosen[path, start] = end
            # Where the cursor is between two definitions, what comes next is in the passage after the match.
            if end is not None and taken.total() <= _SHARE_READ_ON * count:
                chosen[path, end] = corpus.passage(number + 1)[2]
    return [(factors[path], path, start, end) for (path, start), end in sorted(chosen.items())]


def _best_passages(corpus: Corpus, weights: dict[str, float], count: int) -> list[tuple[float, int]]:
    holding = corpus.counts_of(weights)
    rarest = sorted(holding, key=holding.__getitem__)
    affordable = rarest[: max(1, bisect_right([*accumulate(map(holding.__getitem__, rarest))], _MAX_POSTINGS))]
    found = {term: matches[Field.TEXT] for term, matches in corpus.matches_of(affordable).items()}
    if not found:
        return []
    scores = np.zeros(1 + max(int(each.passages.max(initial=0)) for each in found.values()), np.float32)
    for term, (passages, _, counts, lengths) in found.items():
        scores[passages] += weights[term] * saturated(counts, lengths / corpus.average_length, k1=0.6, b=0.5)
    numbers = np.flatnonzero(scores > scores.max() / 20)
    if len(numbers) > count:
        # Ties all stay, within reason, so that the result does not depend on where a file lies in the index.
        numbers = numbers[scores[numbers] >= np.partition(scores[numbers], -count)[-count]][: 5 * count]
    return list(zip(scores[numbers].tolist(), numbers.tolist(), strict=True))

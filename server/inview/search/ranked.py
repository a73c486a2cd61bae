"""Ranks a folder's passages for a name, a phrase or a long question.

The index scores every passage that shares a term with the query. Source counts for more than tests and docs, which
repeat its words, and a phrase counts for more word for word.
The embedding model then reorders the best few, and adds prose that says the same in other words.
Last, each further passage of one file is marked down, so that the first hits show several files.
"""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from inview.index.view import IndexView
from inview.ranking.analyzer import parts, pieces
from inview.ranking.bm25 import Integers
from inview.ranking.passage_scores import Scored, holding, score_passages
from inview.ranking.postings import Field
from inview.search.meaning import embedder_of
from inview.search.passages import Passage, blended, near, read_passage
from inview.search.question import Question
from inview.syntax.file_roles import FileRole, role_of_file
from inview.workspace.snapshot import Snapshot

_ROLE_WEIGHTS: dict[FileRole, float] = {"source": 1.0, "documentation": 0.85, "changelog": 0.7, "generated": 0.7}
_OTHER_ROLES = 0.8
_SAME_FILE = 0.85
_CONTENDERS = 200
_MAX_TIES = 2000
_SPELLINGS_CHECKED = 15
# Both grow with the length of the phrase.
_PHRASES_CHECKED = 10
_PHRASE_BONUS = 0.33
# Less than this is one word of three, which is chance. A question of many terms may have only one that matters.
_LEAST_COVERAGE = 0.36
_SURE_COVERAGE = 0.7
_LEAST_COSINE = 0.22
_LEAST_SHARE_OF_BEST = 0.55
_LEAST_BY_MEANING = 0.5
_SHORTLIST = 20
_TERMS_FOR_MEANING = 3
_COSINE_WEIGHT = 1.5
_EMBEDDED_CHARACTERS = 240


class Ranked(NamedTuple):
    passages: list[Passage]
    total: int
    term_weights: dict[str, float]


class _Candidate(NamedTuple):
    score: float
    path: str
    start: int
    end: int | None
    coverage: float


def best_passages(
    snapshot: Snapshot, index: IndexView, question: Question, limit: int, wanted: Callable[[str], bool] | None = None
) -> Ranked:
    """Returns the best passages of the `wanted` files. The first's relevance says how fully the query is met."""
    scored = score_passages(index.corpus, question.terms, question.names, question.target)
    candidates, total = _by_words(index, question, scored, wanted, limit)
    candidates = _reordered_by_meaning(snapshot, index, question, _with_phrase_first(index, question, candidates))
    if candidates:
        scale = max(each.coverage for each in candidates) / max(each.score for each in candidates)
        candidates = [each._replace(score=each.score * scale) for each in candidates]
    merged = candidates if question.spelling else _with_paraphrases(snapshot, index, question, candidates, wanted)
    found = []
    for each in _spread_over_files(merged):
        if passage := read_passage(index, each.path, each.start, each.end, round(each.score, 4)):
            found.append(passage)
        if len(found) == limit:
            return Ranked(found, (total if candidates else 0) + len(merged) - len(candidates), scored.term_weights)
    return Ranked(found, len(found), scored.term_weights)


def _by_words(
    index: IndexView, question: Question, scored: Scored, wanted: Callable[[str], bool] | None, limit: int
) -> tuple[list[_Candidate], int]:
    """Returns the contenders, best first, and the number of passages that match."""
    corpus, coverage = index.corpus, scored.coverage
    if wanted:
        files = [file for file in np.unique(scored.files).tolist() if wanted(corpus.path(file))]
        coverage = coverage * np.isin(scored.files, files)
    scores = scored.scores.round(5)
    if question.spelling:
        matching = _spelled_alike(index, question, scored._replace(scores=scores), np.flatnonzero(coverage), limit)
        coverage = np.ones_like(coverage)
    elif (best := coverage.max(initial=0)) >= _LEAST_COVERAGE or (best and question.is_long):
        matching = np.flatnonzero(coverage >= _LEAST_SHARE_OF_BEST * best)
    else:
        return [], 0
    total, most = len(matching), max(_CONTENDERS, 2 * limit)
    if total > most:
        # Ties are kept, so that the result does not depend on where a file lies in the index.
        matching = matching[scores[matching] >= np.partition(scores[matching], -most)[-most]]
        matching = matching[np.argsort(-scores[matching])[: most + _MAX_TIES]]
    candidates = []
    for at in matching.tolist():
        path, start, end = corpus.passage(int(scored.passages[at]))
        candidates.append(_Candidate(float(scores[at]) * _weight(path), path, start, end, float(coverage[at])))
    return _best_first(candidates), total


def _spelled_alike(index: IndexView, question: Question, scored: Scored, matching: Integers, limit: int) -> Integers:
    """Keeps the passages that hold the name. Whether it is inside a longer name, only their text can tell."""
    corpus, passages = index.corpus, scored.passages[matching]
    whole = holding(corpus, question.target, Field.TEXT, passages)
    if np.count_nonzero(whole) >= limit:
        return matching[whole]
    has_parts = [holding(corpus, part, Field.TEXT, passages) for part in pieces(question.target)[:-1]]
    others = matching[np.all([~whole, *has_parts], axis=0)]
    others = others[np.argsort(-scored.scores[others])[:_MAX_TIES]]
    places = sorted((-scored.scores[at], *corpus.passage(int(scored.passages[at])), at) for at in others.tolist())
    checked = places[: limit + _SPELLINGS_CHECKED]
    inside = [at for _, path, start, end, at in checked if _holds(index, question.spelling, path, start, end)]
    return np.array([*matching[whole], *inside], np.int64)


def _holds(index: IndexView, pattern: re.Pattern[str] | None, path: str, start: int, end: int | None) -> bool:
    return bool(pattern and (document := index.document(path)) and pattern.search(document.text[start:end]))


def _with_phrase_first(index: IndexView, question: Question, candidates: list[_Candidate]) -> list[_Candidate]:
    """Favours the passages that have the query word for word, such as the one that raises a quoted error."""
    if not question.phrase or not candidates:
        return candidates
    # Two words often stand side by side by chance, and four hardly ever.
    strength = min(len(question.text.split()) - 1, 3)
    complete = islice((each for each in candidates if each.coverage > 0.999), _PHRASES_CHECKED * strength)
    verbatim = {each for each in complete if _holds(index, question.phrase, each.path, each.start, each.end)}
    bonus = _PHRASE_BONUS * strength * candidates[0].score
    return _best_first(
        [
            each._replace(score=each.score + bonus * _weight(each.path)) if each in verbatim else each
            for each in candidates
        ]
    )


def _reordered_by_meaning(
    snapshot: Snapshot, index: IndexView, question: Question, candidates: list[_Candidate]
) -> list[_Candidate]:
    """Returns none of them if they only share some words with a question about something else."""
    if question.target or question.length < _TERMS_FOR_MEANING or not candidates:
        return candidates
    embedder = embedder_of(snapshot)
    if not embedder or not embedder.model.understands(question.text):
        return candidates
    read = ((each, read_passage(index, each.path, each.start, each.end, 0)) for each in candidates[:_SHORTLIST])
    vectors = {each: embedder.workers.submit(embedder.vector, _gist(passage)) for each, passage in read if passage}
    asked = embedder.vector(question.text)
    cosines = {each: float(vector.result() @ asked) for each, vector in vectors.items()}
    if max(cosines.values(), default=1) < _LEAST_COSINE and max(each.coverage for each in candidates) < _SURE_COVERAGE:
        return []
    least, unit = min(cosines.values(), default=0), _COSINE_WEIGHT * candidates[0].score
    return [
        each._replace(score=each.score + unit * (cosines.get(each, least) - least) * _weight(each.path))
        for each in candidates
    ]


def _gist(passage: Passage) -> str:
    """The passage's names as words, and its opening. More text would cost time and blur the subject."""
    names = " ".join(part for symbol in passage.symbols for part in parts(symbol.full_name.replace(".", "_")))
    opening = " ".join(passage.document.text[slice(*passage.span)].split())[:_EMBEDDED_CHARACTERS]
    return f"{names}: {opening}"


def _with_paraphrases(
    snapshot: Snapshot,
    index: IndexView,
    question: Question,
    candidates: list[_Candidate],
    wanted: Callable[[str], bool] | None,
) -> list[_Candidate]:
    merged = {(each.path, each.start): each for each in candidates}
    for (path, start), margin in near(snapshot, index, question.text).items():
        relevance = blended(0, margin)
        if relevance >= _LEAST_BY_MEANING and (not wanted or wanted(path)):
            known = merged.get((path, start), _Candidate(0, path, start, None, 0))
            merged[path, start] = known._replace(score=max(known.score, relevance * _weight(path)))
    return list(merged.values())


def _spread_over_files(candidates: list[_Candidate]) -> list[_Candidate]:
    earlier: Counter[str] = Counter()
    spread = []
    for each in _best_first(candidates):
        spread.append(each._replace(score=each.score * _SAME_FILE ** min(earlier[each.path], 3)))
        earlier[each.path] += 1
    return _best_first(spread)


def _best_first(candidates: list[_Candidate]) -> list[_Candidate]:
    return sorted(candidates, key=lambda each: (-each.score, each.path, each.start))


def _weight(path: str) -> float:
    return _ROLE_WEIGHTS.get(role_of_file(path), _OTHER_ROLES)

"""The terms that a text asks for. Search, file selection and sentence ranking all start from this."""

from itertools import pairwise
from typing import NamedTuple

from inview.ranking.analyzer import WORD, pieces, stem

MAX_CHARACTERS = 20_000
_PHRASE_WEIGHT = 0.5


class QueryTerm(NamedTuple):
    word: str
    """The word that it comes from, as it was typed."""
    piece: str
    """The term before stemming, from which other languages make their own stems."""
    weight: float = 1.0
    is_phrase: bool = False
    """Two neighbouring words run together, as an identifier would have them. A text need not hold it."""


Query = dict[str, QueryTerm]
"""The terms by their stems, in the order of the text, with the phrases last."""


def query_of(text: str, most: int = 32, language: str = "en", shortest: int = 2) -> Query:
    words = WORD.findall(text[:MAX_CHARACTERS])
    query: Query = {}
    for word in dict.fromkeys(words):
        if len(query) >= most:
            break
        for piece in pieces(word, shortest)[: most - len(query)]:
            query.setdefault(stem(piece, language), QueryTerm(word, piece))
    for first, second in pairwise(words[:most]):
        if (joined := (first + second).lower()).isascii() and joined.isalnum():
            query.setdefault(stem(joined, language), QueryTerm(f"{first} {second}", joined, _PHRASE_WEIGHT, True))
    return query


def without_phrases(query: Query) -> Query:
    return {key: term for key, term in query.items() if not term.is_phrase}

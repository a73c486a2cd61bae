"""A draft that lists entries from other places, and leaves out what earlier fragments show."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from inview.gather.quotes import Quote
from inview.gather.strategy import Draft
from inview.runtime.computed import computed_once
from inview.text.tokens import Tokenizer
from inview.text.truncation import MARKER, NOTHING, Fitted, truncate

CHARACTERS_A_TOKEN = 4
# An entry that is cut shorter than this would be mostly its caption.
_LEAST_PART = 60
_MARKER_TOKENS = 6


class Shown:
    """The text of the fragments of higher priority."""

    def __init__(self, text: str) -> None:
        self.text = text

    @computed_once
    def lines(self) -> set[str]:
        return set[str]().union(*map(_lines_of, self.text.split("\0")))


@lru_cache(maxsize=16)
def _lines_of(fragment: str) -> frozenset[str]:
    """Each later fragment of a gather asks for them."""
    return frozenset(map(str.strip, fragment.splitlines()))


class Entry(NamedTuple):
    text: str
    """With its caption."""
    quotes: Sequence[Quote] = ()


Entries = Callable[[Shown, int], Iterator[Entry]]
"""Given what is shown and a number of tokens, yields the entries, the best first."""


def listing(title: str, entries: Entries, relevance: float, share: float = 0.0) -> Draft:
    """Entries are rendered only as far as the room reaches."""
    return _draft(title, entries, relevance, share, Shown(""))


def _draft(title: str, entries: Entries, relevance: float, share: float, shown: Shown) -> Draft:
    quotes_by_text: dict[str, list[Quote]] = {}

    def fit(limit: int, tokenizer: Tokenizer) -> Fitted:
        fitted, quotes = _fitted(title, entries(shown, limit), limit, tokenizer)
        quotes_by_text[fitted.text] = quotes
        return fitted

    def without(text: str) -> Draft | None:
        elsewhere = Shown(text)
        return _draft(title, entries, relevance, share, elsewhere) if any(entries(elsewhere, _LEAST_PART)) else None

    return Draft(fit, relevance, without=without, share=share, quoted=quotes_by_text.__getitem__)


def _fitted(title: str, entries: Iterator[Entry], limit: int, tokenizer: Tokenizer) -> tuple[Fitted, list[Quote]]:
    """Also returns the quotes of the entries that fit whole."""
    parts, quotes, cut = [f"{title}\n\n"], list[Quote](), False
    free = limit - tokenizer.count(parts[0]) - _MARKER_TOKENS
    for entry in entries:
        part = f"{entry.text}\n\n"
        if (tokens := tokenizer.count(part)) > free:
            start = truncate(part, free, tokenizer).text if free >= _LEAST_PART or len(parts) == 1 else ""
            if not start and len(parts) == 1:
                return NOTHING, []
            parts.append(start or MARKER)
            cut = True
            break
        parts.append(part)
        quotes += entry.quotes
        free -= tokens
    text = "".join(parts).rstrip()
    tokens = tokenizer.count(text)
    return Fitted(text, tokens, cut) if tokens <= limit else truncate(text, limit, tokenizer), quotes

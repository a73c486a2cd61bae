"""Spends a room across files, on the definitions that are likeliest to be needed for what they cost.

A piece's chance is that of its file times its share within the file. Pieces are taken by chance per character, so a
file comes whole only when its least likely piece still beats the best that other files have left.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import numpy as np

from inview.files.document import Document
from inview.pack.choosing.choice import Choice
from inview.pack.choosing.definitions import Pieces
from inview.pack.levels import Levels, Wanted, excerpt_of, openers, text_in
from inview.pack.sheet import Sheet
from inview.ranking.bm25 import Floats
from inview.text.positions import Span

_FRAME_CHARACTERS = 40
"""What a piece costs beside its text: the mark of a gap, and the line that opens its class."""
_FEWEST_FILES = 8
_MORE_FILES = 32
_TOKENS_A_FILE = 2000
_COMPANION_CHANCE = 0.04
_BEST_WORTH = 2e-4
"""A file's best piece seldom has more of its chance a character, so an unlikely file need not be read."""
_CHARACTERS_A_TOKEN = 4
_NEARLY_WHOLE = 0.9
_SHORT_REST = 500
_PROMISED_SHARE = 0.06
_MAX_MISSES = 12


@dataclass
class Offer:
    """A file's pieces, with the chance that the task needs each."""

    path: str
    document: Document
    pieces: Pieces
    worths: Floats
    taken: set[Span] = field(default_factory=set)
    size: int = 0
    """The number of characters taken."""


def with_likeliest(levels: Levels, title: str, choice: Choice, room: int, without: Collection[str]) -> list[Wanted]:
    """Returns the tests and docs that were offered beside the best files."""
    chances = choice.likeliest(_FEWEST_FILES + min(room // _TOKENS_A_FILE, _MORE_FILES))
    companions = choice.companions()
    chances |= {path: max(chances.get(path, 0.0), _COMPANION_CHANCE) for path in companions}
    offers: list[Offer] = []
    contenders, to_beat = np.empty((2, 0)), 0.0
    for path, chance in chances.items():
        hopeless = chance * _BEST_WORTH < to_beat and path not in companions
        if not hopeless and path not in without and (document := levels.index.document(path)) and document.text:
            pieces = choice.pieces(path, document, chance)
            offers.append(Offer(path, document, pieces, worths := pieces.chances / (pieces.sizes + _FRAME_CHARACTERS)))
            contenders, to_beat = _filling(np.concatenate((contenders, (worths, pieces.sizes)), axis=1), room)
    _spend(levels.sheet, title, offers, room, companions)
    return [Wanted(path, [reason]) for path, reason in companions.items()]


def _filling(pieces: Floats, room: int) -> tuple[Floats, float]:
    """Given a row of worths and one of sizes, the pieces that fill the room, and about what a further one must beat."""
    order = np.argsort(-pieces[0])
    last = pieces[1, order].cumsum().searchsorted(_CHARACTERS_A_TOKEN * room, "right")
    return pieces[:, order[: last + 1]], float(pieces[0, order[last]]) if last < len(order) else 0.0


def _spend(sheet: Sheet, title: str, offers: list[Offer], room: int, promised: Collection[str]) -> None:
    """The files keep their order. Each `promised` file gets its best piece first, unless that is large."""
    left, misses = room, 0
    for offer in offers:
        if offer.path in promised:
            best = offer.pieces.spans[offer.pieces.chances.argmax()]
            left -= _take(sheet, offer, best, min(left, int(_PROMISED_SHARE * room))) or 0
    pieces = [piece for offer in offers for piece in offer.pieces.spans]
    owners = [offer for offer in offers for _ in offer.pieces.spans]
    for number in np.argsort(-np.concatenate([[], *(offer.worths for offer in offers)]), kind="stable").tolist():
        cost = _take(sheet, owners[number], pieces[number], left)
        left, misses = left - (cost or 0), misses + (cost is None)
        if misses >= _MAX_MISSES:
            break
    for offer in offers:
        if offer.taken:
            item = excerpt_of(sheet, offer.path, offer.document, offer.taken)
            if (cost := sheet.cost(item)) <= sheet.free:
                sheet.put(title, item, cost)


def _take(sheet: Sheet, offer: Offer, piece: tuple[Span, ...], room: int) -> int | None:
    """Returns the cost, or None if the piece does not fit. A file that is nearly whole gets its rest too."""
    own, whole = set(piece) - offer.taken, len(offer.document.text)
    if not own:
        return 0
    choices = [(own, set(openers(offer.document, piece[0])) - offer.taken)]
    if offer.size + _size(own) >= min(_NEARLY_WHOLE * whole, whole - _SHORT_REST):
        choices.insert(0, ({span for each in offer.pieces.spans for span in each} - offer.taken, set()))
    for spans, opening in choices:
        cost = sheet.cost_of_piece(offer.path, text_in(offer.document, spans | opening), first=not offer.taken)
        if cost <= room:
            offer.taken |= spans | opening
            offer.size += _size(spans)
            return cost
    return None


def _size(spans: Iterable[Span]) -> int:
    return sum([end - start for start, end in spans])

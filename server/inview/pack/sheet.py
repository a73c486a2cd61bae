"""The pack being put together, and the tokens that are left."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import count

from inview.pack.formats import GAP, Formatter, Item
from inview.runtime.caches import cached_by_hash
from inview.text.tokens import Tokenizer
from inview.text.truncation import truncate
from inview.workspace.wire import Omitted

# Stands in while the cost of lines is judged, before it is known where in the excerpt they will be.
_LONG_NUMBER = 1000
_CACHED_COSTS = 10_000


class Sheet:
    def __init__(
        self, titles: Sequence[str], budget: int, formatter: Formatter, tokenizer: Tokenizer, *, numbered: bool = False
    ) -> None:
        self.formatter, self.tokenizer, self.numbered = formatter, tokenizer, numbered
        self._cost = _pricing(formatter, tokenizer, numbered)
        self.warnings: list[str] = []
        self.dropped: list[Omitted] = []
        self.cut: set[str] = set()
        """The paths whose diff is cut."""
        self.entries: dict[str, dict[str, tuple[Item, int]]] = {title: {} for title in titles}
        """By section, then by a key that is usually the path: each item with its cost."""
        self.free = budget - tokenizer.count(self.text())

    def cost(self, item: Item) -> int:
        return self._cost(item)

    def cost_of_piece(self, path: str, text: str, *, first: bool = False) -> int:
        """What a text adds to a file's excerpt, with the mark of a gap. The `first` also pays for the heading."""
        cost = self._cost(Item(GAP + text, path, "excerpt"))
        return cost if first else cost - self._cost(Item("", path, "excerpt"))

    def as_shown(self, item: Item) -> Item:
        """The item with its line numbers, if the sheet has them."""
        return _with_numbers(item) if self.numbered else item

    def held(self, title: str, key: str) -> int:
        return self.entries[title].get(key, (None, 0))[1]

    def put(self, title: str, item: Item, cost: int | None = None, key: str = "") -> None:
        """Adds an item, or replaces the one with the same key."""
        key, cost = key or item.path or item.text, self.cost(item) if cost is None else cost
        self.free += self.held(title, key) - cost
        self.entries[title][key] = (item, cost)

    def put_cut(self, title: str, item: Item, room: int, key: str = "") -> None:
        """Adds as much of an item as fits in `room`."""
        kept: dict[str, str] = {}

        def frame(text: str) -> str:
            framed = self.formatter.item(item._replace(text=text))
            kept[framed] = text
            return framed

        fitted = truncate(
            item.text, min(room, self.free + self.held(title, key or item.path)), self.tokenizer, frame=frame
        )
        if fitted.text:
            self.put(title, item._replace(text=kept[fitted.text]), fitted.tokens, key)

    def text(self) -> str:
        return self.formatted({title: [item for item, _ in put.values()] for title, put in self.entries.items()})

    def formatted(self, sections: Mapping[str, list[Item]]) -> str:
        texts = {
            title: [self.formatter.item(self.as_shown(each)) for each in items] for title, items in sections.items()
        }
        return self.formatter.whole([self.formatter.section(title, items) for title, items in texts.items()])


@lru_cache(maxsize=4)
def _pricing(formatter: Formatter, tokenizer: Tokenizer, numbered: bool) -> Callable[[Item], int]:
    """Most of a pack's pieces were in an earlier one, and need not even be formatted again."""
    return cached_by_hash(
        lambda item: tokenizer.count(formatter.item(_with_numbers(item) if numbered else item)), _CACHED_COSTS
    )


def _with_numbers(item: Item) -> Item:
    if item.level not in ("full", "excerpt") or not item.text:
        return item
    numbers = item.lines or count(1 if item.level == "full" else _LONG_NUMBER)
    rows = zip(numbers, item.text.removesuffix("\n").split("\n"), strict=False)
    return item._replace(text="".join(f"{number}: {line}\n" if number else f"{line}\n" for number, line in rows))

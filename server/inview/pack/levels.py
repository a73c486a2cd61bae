"""One file at each level of detail."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, repeat

import numpy as np

from inview.files.document import Document
from inview.index.view import IndexView
from inview.pack.formats import GAP, Item
from inview.pack.sheet import Sheet
from inview.pack.wire import Level
from inview.ranking.bm25 import Floats
from inview.syntax.code.stripping import without_comments
from inview.syntax.passages import passage_starts, subject_of
from inview.text.positions import LINE_END, Span

# No real text packs more characters than this into a token, so a longer one need not be counted.
_DENSEST = 7
# Removing comments costs a parse, so it is tried only if the file would fit without the lines that look like comments.
_COMMENT_LINE = re.compile(r"\n[ \t]*+(?://|\*|#|--|(?=\r?\n)).*")
_BLOCK_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)")
_MAX_STRIPPED_CHARACTERS = 150_000
_SAMPLES = 12
_SAMPLE = 120
_MAX_MISSES = 4
_GAP_TOKENS = 8
_MAX_EXCERPT_CHARACTERS = 600_000


@dataclass
class Wanted:
    """A file for a pack, and what in it matters."""

    path: str
    reasons: list[str]
    words: dict[str, float] = field(default_factory=dict)
    """Lower-case beginnings of words, with their weights."""
    promised: bool = False
    """Whether the file was asked for, so that leaving it out must be reported."""
    suspected: bool = False
    """Whether the task names the file or it has errors, so that a debugging task brings it in."""


@dataclass(frozen=True)
class Levels:
    index: IndexView
    sheet: Sheet
    public_only: bool

    def best(self, wanted: Wanted, room: int, *, start: Level = "full", fill: bool = False) -> tuple[Item, int] | None:
        """The most detailed form that fits, with its cost. With `fill`, an excerpt also takes what did not match."""
        for item in self._forms(wanted, room, start, fill):
            if self._may_fit(item.text, room) and (cost := self.sheet.cost(item)) <= room:
                return item, cost
        return None

    def code_map(self, path: str, room: int, names: Collection[str] | None = None) -> Item | None:
        """Lists signatures with their line numbers. If not all fit, the exported and outer ones stay."""
        mapped = self.index.file_map(path)
        symbols = mapped.structure.symbols if mapped else ()
        depths: list[int] = []
        rows = []
        for symbol, line in zip(symbols, mapped.lines if mapped else (), strict=True):
            parent = symbols[symbol.parent] if symbol.parent >= 0 else None
            depths.append(depths[symbol.parent] + 1 if parent else 0)
            public = symbol.exported or symbol.kind == "section"
            named = names is None or symbol.name in names or (parent and parent.name in names)
            minor = symbol.kind in ("variable", "property") and names is None
            if named and (public or not (self.public_only or minor)) and not (parent and parent.complexity):
                text = f"{line}: {'  ' * depths[-1]}{symbol.signature or symbol.name}"
                rows.append((2 * minor + (not public) + depths[-1] / 2, line, text))
        kept, size = [], 0
        for row in sorted(rows):
            if (size := size + len(row[2]) + 4) > 3 * room:
                break
            kept.append(row)
        lines = [text for _, _, text in sorted(kept, key=lambda row: row[1])]
        more = [f"… {len(rows) - len(kept)} more"] if len(kept) < len(rows) else []
        return Item("\n".join([*lines, *more]), path, "map") if kept else None

    def _may_fit(self, text: str, room: int) -> bool:
        """Counting a long text that is then thrown away is most of the cost of a pack, so samples go first."""
        if len(text) < max(3 * room, _SAMPLES * _SAMPLE * 2):
            return True
        if len(text) > 2 * _DENSEST * room:
            return False
        sample = "".join(text[start : start + _SAMPLE] for start in range(0, len(text), len(text) // _SAMPLES))
        return self.sheet.tokenizer.count(sample) * len(text) / len(sample) < 1.25 * room

    def _forms(self, wanted: Wanted, room: int, start: Level, fill: bool) -> Iterator[Item]:
        path, size = wanted.path, self.index.files[wanted.path].size
        worth_reading = start != "map" and room > 30
        if worth_reading and (document := self.index.document(path)):
            hidden = self._private_spans(document)
            if start == "full" and not hidden:
                yield Item(_normalized(document.text), path, "full")
                strippable = document.language.family == "code" and size < min(_MAX_STRIPPED_CHARACTERS, 30 * room)
                strippable &= not (self.public_only or self.sheet.numbered)
                if strippable and self._may_fit(_roughly_stripped(document), room * 9 // 10):
                    yield Item(document.derive(_stripped), path, "stripped")
            if excerpt := self._excerpt(document, wanted, room, hidden, fill or bool(hidden)):
                yield excerpt
        for share in (1, 0.6):
            if mapped := self.code_map(path, int((room - 20) * share)):
                yield mapped
        yield Item("", path, "name")

    def _private_spans(self, document: Document) -> list[Span]:
        if not self.public_only:
            return []
        symbols = document.structure.symbols
        private = (each for each in symbols if not each.exported and each.kind in ("function", "method", "class"))
        return [Span(s.start, s.end) for s in private if s.parent < 0 or not symbols[s.parent].complexity]

    def _excerpt(self, document: Document, wanted: Wanted, room: int, hidden: list[Span], fill: bool) -> Item | None:
        text = document.text
        spans = document.derive(_passages)
        spans = [span for span in spans if not any(each.overlaps(*span) for each in hidden)] if hidden else spans
        ranked = sorted(zip((-_scores(text, wanted, spans)).tolist(), spans, strict=True))
        chosen: set[Span] = set()
        left, misses = room - self.sheet.cost(Item(GAP * 2, wanted.path, "excerpt")), 0
        empty = self.sheet.cost(Item("", wanted.path, "excerpt"))
        for negated, span in ranked:
            if misses >= _MAX_MISSES or not (negated or fill):
                break
            # A method needs the line that opens its class.
            adding = {span, *openers(document, span)} - chosen
            body = GAP.join(text[start:end] for start, end in sorted(adding))
            fits = len(body) <= _DENSEST * left and (cost := self.sheet.cost_of_piece(wanted.path, body)) <= left
            if fits:
                chosen, left = chosen | adding, left - cost
            misses += not fits
            if misses == 1 and not fits and fill and chosen:
                # Passages cost less together than apart, most of all by the estimate.
                counted = room - self.sheet.cost(_joined(self.sheet, wanted.path, document, chosen)) - _GAP_TOKENS
                if counted > left + room // 20:
                    left, misses = counted, 0
        if fill and left > room // 25 and (rest := next((span for _, span in ranked if span not in chosen), None)):
            end = rest.end
            while (
                end > rest.start
                and (cost := self.sheet.cost(Item(text[rest.start : end], wanted.path, "excerpt")) - empty) > left
            ):
                end = rest.start + (end - rest.start) * left * 19 // (20 * cost)
                end = text.rfind("\n", (rest.start + 3 * end) // 4, end) + 1 or end
            chosen |= {Span(rest.start, end)} if end > rest.start else set()
        return _joined(self.sheet, wanted.path, document, chosen) if chosen else None


def _scores(text: str, wanted: Wanted, spans: list[Span]) -> Floats:
    passages = [text[start:end].lower() if start <= _MAX_EXCERPT_CHARACTERS else "" for start, end in spans]
    scores = np.zeros(len(spans))
    for word, weight in wanted.words.items():
        counts = np.fromiter(map(str.count, passages, repeat(word)), np.float64, len(spans))
        scores += weight * counts / (counts + 1)
    return scores


def excerpt_of(sheet: Sheet, path: str, document: Document, spans: Collection[Span]) -> Item:
    """The file's text in these spans, which is the full file if they leave nothing out."""
    item = _joined(sheet, path, document, spans)
    return item._replace(level="full") if item.text == _normalized(document.text) else item


def text_in(document: Document, spans: Iterable[Span]) -> str:
    text = document.text
    return "".join([text[start:end] for start, end in sorted(spans)])


def openers(document: Document, span: Span) -> tuple[Span, ...]:
    """The lines that open the definitions or sections around a passage."""
    known = document.derive(_known_openers)
    if span not in known:
        lines, found = document.lines, []
        for symbol in subject_of(document.structure, *span):
            if symbol.start < span.start:
                first, last = lines.line_of(symbol.start), lines.line_of(symbol.name_start)
                found.append(Span(lines.line_span(first).start, min(lines.line_span(last + 1).start, span.start)))
        known[span] = tuple(found)
    return known[span]


def _known_openers(_: Document) -> dict[Span, tuple[Span, ...]]:
    return {}


def _joined(sheet: Sheet, path: str, document: Document, spans: Collection[Span]) -> Item:
    text, line_of = document.text, document.lines.line_of
    parts: list[str] = []
    numbers: list[int] = []
    position = 0
    # The last span is empty, and marks the gap at the end.
    for start, end in (*sorted(spans), (len(text), len(text))):
        if start > position:
            parts.append(GAP if not parts or parts[-1].endswith(("\n", "\r")) else f"\n{GAP}")
            numbers.append(0)
        if (start := max(start, position)) < end:
            parts.append(text[start:end])
            if sheet.numbered:
                first = line_of(start)
                numbers += range(first + 1 + (numbers[-1:] == [first + 1]), line_of(end - 1) + 2)
            position = end
    return Item(_normalized("".join(parts)), path, "excerpt", lines=tuple(numbers) if sheet.numbered else ())


def _normalized(text: str) -> str:
    """Gives an open buffer the line ends of a saved file, so that both make the same pack."""
    return LINE_END.sub("\n", text.removeprefix("\ufeff")) if "\r" in text else text.removeprefix("\ufeff")


def _roughly_stripped(document: Document) -> str:
    # Apart, each expression starts with a literal, which makes them far quicker than one.
    text = _COMMENT_LINE.sub("", _BLOCK_COMMENT.sub("", document.text))
    return re.sub(re.escape(f"{document.language.line_comment} ") + ".*", "", text)


def _stripped(document: Document) -> str:
    return without_comments(_normalized(document.text), document.language)


def _passages(document: Document) -> list[Span]:
    return [Span(*ends) for ends in pairwise([*passage_starts(document.text, document.structure), len(document.text)])]

"""Cuts a file into pieces that can be parsed alone.

The pieces are the bodies of its outermost functions, and the skeleton that is left without them. Each is parsed when
it is first needed, and is cached by its text. So typing in a body leaves every other piece as it was. Where a language
can tell the start of a declaration, each declaration is a part with a skeleton of its own.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from operator import attrgetter

from msgspec import Struct

from inview.runtime.caches import BoundedCache
from inview.runtime.computed import computed_once
from inview.syntax.binding import Binding, Range
from inview.syntax.language import Language
from inview.syntax.names.bindings import Bindings
from inview.syntax.structure import Symbol

_SHORTEST_BODY = 8
_MAX_PIECE = 300_000
_MAX_DECLARATIONS = 1_000_000
"""A library's declarations are often one long file, which is mostly comments and is not typed in."""
_WEIGHT_OF_A_PIECE = 300
_LONGEST_KEYWORD = 8
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_NEXT_LINE = re.compile(r"(?:[ \t]*[\r\n])+([ \t]*)[^\r\n]*")
_START = attrgetter("start")


class PieceCache(BoundedCache[tuple[Language, bool, int], Bindings]):
    def __init__(self, characters: int, shortest_scanned: int = 0) -> None:
        """Where a language has a scanner, a piece under `shortest_scanned` characters is not kept."""
        super().__init__(characters)
        self.shortest_scanned = shortest_scanned


class Piece(Struct):
    bindings: Bindings
    inside: int
    """The offset that was asked about, in the piece."""
    in_file: Callable[[int], int]

    def placed(self, binding: Binding) -> Binding:
        """Returns the binding with the offsets of the file."""
        move, kind, value, pattern, scope = self.in_file, binding.type, binding.value, binding.pattern, binding.scope
        return Binding(
            binding.role,
            binding.name,
            move(binding.at),
            move(binding.end),
            kind and (move(kind[0]), move(kind[1])),
            value and (move(value[0]), move(value[1])),
            binding.origin,
            pattern and (move(pattern[0]), move(pattern[1])),
            scope and (move(scope[0]), move(scope[1])),
            binding.hinted and binding.hinted.moved(move),
        )


class Part:
    """A stretch of a file: one declaration, what lies between two, or all of it."""

    def __init__(self, text: str, language: Language, span: Range, symbols: Sequence[Symbol], cache: PieceCache):
        self.start, self.end = span
        self._text, self._language, self._cache = text, language, cache
        self._stub = " 0" if language.indented else "{}"
        self._bodies = list(_outermost_bodies(text, language, symbols))
        self._last_body: tuple[int, Bindings] | None = None
        self._starts = [start for start, _ in self._bodies]
        sizes = [end - start - len(self._stub) for start, end in self._bodies]
        self._removed = list(accumulate(sizes, initial=self.start))
        self._stubs = [start - removed for start, removed in zip(self._starts, self._removed, strict=False)]

    def innermost(self, offset: int) -> Piece:
        number = bisect_right(self._starts, offset) - 1
        # The very end of an indented body still belongs to it.
        if number >= 0 and offset < self._bodies[number][1] + self._language.indented:
            shift = self._starts[number] - len(self._language.names.body_frame[0])
            return Piece(self._body(number), offset - shift, shift.__add__)
        return Piece(self._skeleton, self.in_skeleton(offset), self._in_file)

    def pieces(self, offset: int, name: str = "") -> Iterator[Piece]:
        """Yields the pieces around an offset, the inner first. One that cannot bind the `name` may be left out."""
        yield (piece := self.innermost(offset))
        if piece.bindings.is_body and self._may_bind_outside(name, offset):
            yield Piece(self._skeleton, self.in_skeleton(self.body_before(offset)[0]), self._in_file)

    def _may_bind_outside(self, name: str, offset: int) -> bool:
        """With a scanner, a name from outside the body must be spelled before it, as a parameter is."""
        return not self._language.names.scanner or self._text.find(name, self.start, self.body_before(offset)[0]) >= 0

    def body_before(self, offset: int) -> Range:
        """Returns the last body that starts at or before the offset. With none, it is the part up to the offset."""
        number = bisect_right(self._starts, offset) - 1
        return self._bodies[number] if number >= 0 else (self.start, offset)

    def code(self, start: int, end: int) -> str:
        piece = self.innermost(start)
        bindings, first = piece.bindings, piece.inside
        if bindings.is_body or end - start == 1:
            return bindings.code[first : first + end - start]
        parts = []
        for number in range(bisect_right(self._starts, start), bisect_right(self._starts, end - 1)):
            body = self._bodies[number]
            parts += [bindings.code[first : self._stubs[number] + 1], self._stub[1].rjust(body[1] - body[0] - 1)]
            first = self._stubs[number] + len(self._stub)
        return "".join([*parts, bindings.code[first : self.in_skeleton(end)]])[: end - start]

    def in_skeleton(self, offset: int) -> int:
        number = bisect_right(self._starts, offset)
        if number and offset < self._bodies[number - 1][1]:
            return self._stubs[number - 1]
        return offset - self._removed[number]

    def _in_file(self, offset: int) -> int:
        return offset + self._removed[bisect_right(self._stubs, offset - len(self._stub))]

    def _body(self, number: int) -> Bindings:
        """One look-up asks for the same body many times, so the last one is kept at hand."""
        last = self._last_body
        if last is None or last[0] != number:
            code = self._text[slice(*self._bodies[number])].join(self._language.names.body_frame)
            last = self._last_body = (number, self._bindings(code, is_body=True))
        return last[1]

    @computed_once
    def _skeleton(self) -> Bindings:
        edges = [self.start, *(edge for body in self._bodies for edge in body), self.end]
        kept = [self._text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        # A declaration at the very end is complete only with a line end.
        return self._bindings(self._stub.join(kept) + "\n" * (self.end < len(self._text)), is_body=False)

    def _bindings(self, code: str, *, is_body: bool) -> Bindings:
        if self._language.names.scanner and len(code) < self._cache.shortest_scanned:
            return Bindings(code, self._language, is_body=is_body, too_long=False)
        too_long = len(code) > (_MAX_PIECE if self._bodies else _MAX_DECLARATIONS)
        return self._cache.get_or_compute(
            (self._language, is_body, hash(code)),
            lambda: Bindings(code, self._language, is_body=is_body, too_long=too_long),
            len(code) + _WEIGHT_OF_A_PIECE,
        )


def part_at(text: str, language: Language, symbols: Sequence[Symbol], offset: int, cache: PieceCache) -> Part:
    if not (scanner := language.names.scanner):
        return Part(text, language, (0, len(text)), symbols, cache)

    def alone(number: int) -> Range | None:
        """Returns the range of a symbol that is a whole declaration. One that is half typed stays with what follows."""
        symbol = symbols[number]
        if symbol.parent < 0 and text[symbol.end - 1] == "}":
            line = text.rfind("\n", max(0, symbol.start - _LONGEST_KEYWORD), symbol.start) + 1
            if line and scanner.declaration.match(text, line):
                return line, symbol.end
        return None

    following = bisect_right(symbols, offset + _LONGEST_KEYWORD, key=_START)
    start, end, first, last = 0, len(text), 0, len(symbols)
    for number in range(following - 1, -1, -1):
        if (span := alone(number)) and span[0] <= offset:
            if offset < span[1]:
                return Part(text, language, span, [symbols[number]], cache)
            start, first = span[1], bisect_right(symbols, span[1] - 1, number, key=_START)
            break
    for number in range(first, len(symbols)):
        if span := alone(number):
            end, last = span[0], number
            break
    return Part(text, language, (start, end), symbols[first:last], cache)


def _outermost_bodies(text: str, language: Language, symbols: Sequence[Symbol]) -> Iterator[Range]:
    done = 0
    for symbol in symbols:
        if (
            symbol.is_function
            and (start := symbol.body_start) >= done
            and (end := symbol.end) - start >= _SHORTEST_BODY
        ):
            if language.indented:
                yield start, (done := _end_of_block(text, symbol.start, end))
            elif text[start] == "{" and text[end - 1] == "}":
                yield start, (done := end)


def _end_of_block(text: str, start: int, end: int) -> int:
    """The outline leaves out a last line that is only half typed, but its indentation shows where it belongs."""
    depth = start - max(text.rfind("\n", max(0, start - 200), start), start - 200, -1) - 1
    end = match.end() if (match := _REST_OF_LINE.match(text, end)) else end
    while (line := _NEXT_LINE.match(text, end)) and len(line[1]) > depth:
        end = line.end()
    return end

"""Remembers what was found in other files, for as long as the user only types inside bodies."""

import re
import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from inview.gather.typed import scope_offset
from inview.runtime.caches import BoundedCache
from inview.runtime.computed import computed_once
from inview.symbols.members import field_assignment
from inview.symbols.resolver import Resolver
from inview.symbols.sources import Source
from inview.text.positions import Span
from inview.workspace.snapshot import Snapshot

Item = TypeVar("Item")

REACH = 500
"""The names within this many characters of the cursor's line are the ones around it."""
_KEPT_ITEMS = 8_000
_WEIGHT_OF_A_LIST = 20
_LONGEST_LINE = 500
_WORD = re.compile(r"\w+")
_ASSIGNED = re.compile(r".*?(?:(?<![=!<>])=(?!=)| in | of )")
_DECLARING = re.compile(r"\b(?:as|var|let|const|def|class|function|type|import|use)\b")


class _Lists(BoundedCache[Hashable, list[Any]]):
    def __init__(self) -> None:
        super().__init__(_KEPT_ITEMS)


class Memory:
    """A list is forgotten once a file on disk or another buffer has changed.

    Its items must hold no document, and no offset in this file that they rely on.
    """

    def __init__(self, snapshot: Snapshot, here: Source, cursor: int) -> None:
        self._lists, self._here, self._document, self._cursor = snapshot.state(_Lists), here, here.document, cursor
        buffers = here.index.buffers if here.index else {}
        self._elsewhere = (
            here.index and weakref.ref(here.index.catalog),
            {path: (each.leaf.id, each.unsaved) for path, each in buffers.items() if path != here.path},
        )

    def recall(self, key: Hashable, find: Callable[[], list[Item]], *, reads_outline: bool = False) -> list[Item]:
        """With `reads_outline`, the list is also forgotten once this file's declarations or imports have changed."""
        key, version = (self._document.uri, key), (self._elsewhere, reads_outline and self._outline)
        found = self._lists.get(key, version)
        if found is None:
            found = find()
            self._lists.put(key, found, len(found) + _WEIGHT_OF_A_LIST, version)
        return found

    def recall_inferred(self, key: Hashable, resolver: Resolver, find: Callable[[], list[Item]]) -> list[Item]:
        """For what the resolver infers around the cursor's line. Ask for this before anything on that line.

        The list serves while the line declares the same names, unless a type that the line decides went into it.
        A syntax error hides declarations. So any list serves while there is one, and none made then serves afterwards.
        """
        document, line, is_sound = self._document, self._line, self._here.names.is_sound(self._cursor)
        key = (document.uri, key, self._other_lines)
        keys = [(key, self._declared), key] if is_sound else [key]
        if (found := self._lists.get(keys[0], self._elsewhere)) is None:
            found, reach = find(), (min(line.start, scope_offset(document, self._cursor)) - 1, line.end + 1)
            consulted = (each.symbol for each in resolver.inference.consulted.values() if each.document is document)
            if not any(Span(symbol.start, symbol.end).overlaps(*reach) for symbol in consulted):
                for each in keys:
                    self._lists.put(each, found, len(found) + _WEIGHT_OF_A_LIST, self._elsewhere)
        return found

    @computed_once
    def _other_lines(self) -> Hashable:
        return self.text(field_assignment().search), hash(self._document.structure.imports)

    @computed_once
    def _declared(self) -> Hashable:
        """The nearby names that the line may declare, and whether each has taken the next line for its value."""
        text, (start, end) = self._document.text, self._line
        typed = text[start : min(end, start + _LONGEST_LINE)]
        target = match[0] if (match := _ASSIGNED.match(typed)) else ""
        declaring = typed if _DECLARING.search(typed, len(target)) else target
        nearby = (
            {*_WORD.findall(f"{text[max(0, start - REACH) : start]} {text[end : end + REACH]}")} if declaring else ()
        )
        words = (word for word in _WORD.finditer(declaring) if word[0] in nearby)
        bound = ((word[0], self._here.names.binding_at(start + word.start())) for word in words)
        return frozenset((name, binding and binding.end > end) for name, binding in bound)

    @computed_once
    def _line(self) -> Span:
        return self._document.lines.line_span(self._document.lines.line_of(self._cursor))

    def text(self, may_declare: Callable[[str], object]) -> Hashable:
        """Identifies this file's text. In a body, the cursor's line counts only if it `may_declare` a name."""
        document, text = self._document, self._document.text
        start, end = self._line
        enclosing = document.structure.enclosing(scope_offset(document, self._cursor))[-1:]
        in_body = any(symbol.complexity and symbol.body_start < start for symbol in enclosing)
        counts = not in_body or end - start > _LONGEST_LINE or may_declare(text[start:end])
        return hash(text) if counts else (hash(text[:start]), hash(text[end:]))

    @computed_once
    def _outline(self) -> int:
        """Leaves out what is declared on the cursor's line, which counts once the cursor has left it."""
        structure, (start, end) = self._document.structure, self._line
        others = [symbol.signature for symbol in structure.symbols if not start <= symbol.start <= end]
        return hash((structure.imports, *others))

"""One version of one text, and what is derived from it."""

import contextlib
import itertools
import math
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from inview.runtime.computed import computed_once
from inview.runtime.metrics import Metrics
from inview.runtime.stopping import OutOfTime, checkpoint, time_limit
from inview.syntax.analysis import Analysis, analyze
from inview.syntax.languages import Language
from inview.syntax.structure import Structure
from inview.text.positions import Lines, Span
from inview.text.redaction import Redacted, redact, with_masks

Derived = TypeVar("Derived")

_MISSING: Any = object()
_ALWAYS_MASKED = 2_000_000
_MASKING_SECONDS = 2
_PATIENT_MASKING_SECONDS = 40


class Lineage:
    """What the versions of one buffer share, so that each builds on the work done for the last."""

    def __init__(self, metrics: Metrics) -> None:
        self.metrics = metrics
        self.masking_seconds = _MASKING_SECONDS
        self.analysis: Analysis | None = None
        self.redacted: Redacted | None = None
        self.parsing = threading.Lock()
        self.memos: dict[object, Any] = {}
        self.numbers = itertools.count()
        self.holders: WeakValueDictionary[object, Document] = WeakValueDictionary()
        """For each derived value, the latest version that has it."""

    def release(self) -> None:
        """Drops the derived values of a closed buffer. They may refer to their document, and so keep it in memory."""
        with contextlib.suppress(KeyError):
            while True:  # A request may still be adding to them, so they cannot be iterated.
                compute, holder = self.holders.popitem()
                holder._derived.pop(compute, None)


class Document:
    """Immutable. Derived values are computed by the first thread that needs them, and kept until superseded."""

    def __init__(
        self,
        uri: str,
        path: Path | None,
        language: Language,
        version: int | None,
        lines: Lines,
        lineage: Lineage,
        structure: Structure | None = None,
        masked: tuple[Span, ...] | None = None,
    ) -> None:
        """`structure` and `masked` are what the index found in this very content."""
        self.uri = uri
        self.path = path
        self.language = language
        self.version = version
        """The editor's version, or None for a text read from disk."""
        self.lines = lines
        """Use it for positions only. Its text is not masked, so it must reach no result."""
        self.lineage = lineage
        self._derived: dict[object, Any] = {_analyzed: (structure, False)} if structure else {}
        if masked is not None:
            text = with_masks(lines.text, masked)
            self._derived[_redacted] = Redacted(text, masked, lines.text, language.quotes_strings, (), ())
        self._number = next(lineage.numbers)
        self._locks: dict[object, threading.Lock] = {}

    @computed_once
    def text(self) -> str:
        """The text with credentials masked. The offsets are those of the real text."""
        return self._redaction.text

    @property
    def masked(self) -> tuple[Span, ...]:
        return self._redaction.spans

    @property
    def _redaction(self) -> Redacted:
        if isinstance(redacted := self.derive(_redacted), str):
            raise OutOfTime(redacted)
        return redacted

    @property
    def is_normalized(self) -> bool:
        """Whether it has the line ends of a text read from disk, and no byte order mark."""
        return "\r" not in self.lines.text and not self.lines.text.startswith("\ufeff")

    @computed_once
    def structure(self) -> Structure:
        return self.derive(_analyzed)[0]

    @property
    def provisional(self) -> bool:
        """Whether a parse from nothing might recover from this text's syntax errors differently."""
        return self.derive(_analyzed)[1]

    @property
    def warnings(self) -> list[str]:
        """What a reader of a result should know about how this text was handled."""
        degraded, masked = self.structure.degraded, len(self.masked)
        warnings = [f"Handled as plain text: {degraded}"] if degraded else []
        return [*warnings, f"Credentials masked: {masked}"] if masked else warnings

    def masked_in(self, message: str, about: Span) -> str:
        """Masks this text's credentials in another tool's message, which quotes them without their names."""
        raw = self.lines.text
        # A short password may also be a common word, so it counts only where the message points at it.
        quoted = {raw[start:end] for start, end in self.masked if end - start >= 8}
        quoted |= {raw[max(start, about.start) : min(end, about.end)] for start, end in self.masked}
        for value in sorted((value for value in quoted if len(value) >= 4), key=len, reverse=True):
            message = message.replace(value, "*" * len(value))
        return message

    def has(self, compute: object) -> bool:
        return compute in self._derived

    def derive(self, compute: Callable[["Document"], Derived]) -> Derived:
        value: Derived = self._derived.get(compute, _MISSING)
        if value is _MISSING:
            with self._locks.setdefault(compute, threading.Lock()):
                if (value := self._derived.get(compute, _MISSING)) is _MISSING:
                    checkpoint()
                    self._supersede(compute)
                    value = self._derived[compute] = compute(self)
        return value

    def _supersede(self, compute: object) -> None:
        """Drops an older version's value, which may refer to its document and so keep that in memory."""
        if self.version is None or compute in (_redacted, _analyzed):
            return
        holder = self.lineage.holders.get(compute)
        if holder is None or holder._number < self._number:
            self.lineage.holders[compute] = self
            if holder:
                holder._derived.pop(compute, None)

    def revised(self, lines: Lines, version: int | None, language: Language | None = None) -> "Document":
        return Document(self.uri, self.path, language or self.language, version, lines, self.lineage)

    def with_time_to_mask(self) -> "Document":
        """The same text, for a request that would rather wait for a huge one than go without it."""
        if len(self.lines.text) <= _ALWAYS_MASKED or isinstance(self._derived.get(_redacted), Redacted):
            return self
        lineage = Lineage(self.lineage.metrics)
        lineage.masking_seconds = _PATIENT_MASKING_SECONDS
        return Document(self.uri, self.path, self.language, None, self.lines, lineage)

    def with_masks(self, masked: tuple[Span, ...]) -> "Document":
        """The same text, for a caller that kept what was masked in it."""
        return Document(self.uri, self.path, self.language, self.version, self.lines, self.lineage, masked=masked)

    def parsed_afresh(self) -> "Document":
        with self.lineage.parsing:
            self.lineage.analysis = None
        fresh = self.revised(self.lines, self.version)
        fresh.derive(_analyzed)
        return fresh


def _redacted(document: Document) -> Redacted | str:
    """Text that is not masked cannot be shown. So for a huge one that takes too long, this keeps why it is refused."""
    lineage, text, code = document.lineage, document.lines.text, document.language.quotes_strings
    seconds = lineage.masking_seconds if len(text) > _ALWAYS_MASKED else math.inf
    try:
        with time_limit(seconds, "Masking this huge document"):
            redacted = lineage.redacted = redact(text, lineage.redacted, code=code)
    except OutOfTime as refusal:
        return f"{refusal}."
    return redacted


def _analyzed(document: Document) -> tuple[Structure, bool]:
    lineage, live = document.lineage, document.version is not None
    with lineage.parsing, lineage.metrics.timed("parse"):
        analysis = analyze(document.text, document.language, lineage.analysis, live=live)
        lineage.analysis = analysis if live else None
    return analysis.structure, analysis.provisional

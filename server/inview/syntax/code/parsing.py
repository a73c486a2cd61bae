"""Parsing with tree-sitter, on a shadow of the text in which byte offsets are character offsets."""

import codecs
import contextlib
from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Any, cast

import tree_sitter
from tree_sitter_language_pack import get_language

from inview.runtime.stopping import checkpoint, should_stop
from inview.syntax.code import limits
from inview.syntax.code.trial import Trials, is_repetitive
from inview.syntax.language import Language
from inview.text.changes import changed_span

Match = tuple[int, dict[str, list[tree_sitter.Node]]]

_CHUNK = 4096
_QUICK_NODES = 5_000
_HARMLESS_STEPS = 25
"""A step is 100 of the parser's operations. So few cannot build a chain of errors that takes much memory."""
_PATIENT_READS = 200
_MAX_SKIPS = 1_000
"""The lexer searches the whole list each time it steps back."""
_TRIALS = Trials()
_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200C)))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    # "q" can be part of any name, and is neither a digit nor a string prefix.
    run = error.object[error.start : error.end]
    return "".join([" " if character in _SPACES else "q" for character in run]), error.end


codecs.register_error("inview.shadow", _stand_in)


def shadow_of(text: str, language: Language) -> bytes:
    """Makes a copy for the parser that has the same syntax and one ASCII byte for each character.

    Raises LimitExceeded for a text that must not be handed to the grammar.
    """
    if len(text) > limits.MAX_CODE_CHARACTERS:
        raise limits.LimitExceeded(f"the code is longer than the limit of {limits.MAX_CODE_CHARACTERS:,} characters")
    shadow = text.encode("ascii", "inview.shadow")
    if b"\r" in shadow and shadow.count(b"\r") != shadow.count(b"\r\n"):
        shadow = b"\r\n".join([part.replace(b"\r", b"\n") for part in shadow.split(b"\r\n")])
    shadow = language.prepare(shadow) if language.prepare else shadow
    limits.check_nesting(shadow, language)
    return shadow


@cache
def grammar_of(language: Language) -> tree_sitter.Language:
    return get_language(cast(Any, language.grammar))


@cache
def query_for(language: Language, names: tuple[str, ...] = ()) -> tree_sitter.Query:
    folder = files("inview.syntax.languages")
    source = "\n".join((folder / f"{name}.scm").read_text("utf-8") for name in names or language.queries)
    return tree_sitter.Query(grammar_of(language), source)


def parse(
    shadow: bytes, language: Language, edited: tree_sitter.Tree | None = None, blanks: Sequence[tuple[int, int]] = ()
) -> tree_sitter.Tree:
    """Raises LimitExceeded for a text on which the grammar takes too much time or memory.

    `blanks` are runs of spaces to jump over. Reading them one by one took half of the time to parse C.
    """
    steps, ran_away, stalled_reads = 0, False, 0

    def advanced(_offset: int, _has_error: bool) -> bool:
        nonlocal steps, ran_away
        steps += 1
        if steps == _HARMLESS_STEPS and not limits.is_worker and is_repetitive(shadow):
            ran_away = not _TRIALS.survives(language.grammar, shadow, limits.MAX_SECONDS)
        return ran_away or should_stop()

    def read(offset: int, _point: object) -> bytes:
        # A lexer that reads to the end for each token reports progress too seldom. It stops if the text seems to end.
        nonlocal stalled_reads
        stalled_reads += should_stop()
        return b"" if stalled_reads > _PATIENT_READS else shadow[offset : offset + _CHUNK]

    parser = tree_sitter.Parser(grammar_of(language))
    if blanks:
        parser.included_ranges = _around(blanks[:_MAX_SKIPS], shadow)
    tree: tree_sitter.Tree | None = None
    with limits.timed("parsing"):
        with contextlib.suppress(ValueError):  # This is how a stopped parse ends.
            stoppable = partial(parser.parse, read, progress_callback=advanced)
            tree = stoppable(edited) if edited else stoppable()
        checkpoint()
    if tree is None:
        raise limits.TooCostly("parsing its repetitive text passed the limit on time or memory")
    return tree


def _around(blanks: Sequence[tuple[int, int]], shadow: bytes) -> list[tree_sitter.Range]:
    ranges, start, row, column = [], 0, 0, 0
    for end, following in (*blanks, (len(shadow), len(shadow))):
        breaks = shadow.count(b"\n", start, end)
        last = end - shadow.rfind(b"\n", start, end) - 1 if breaks else column + end - start
        ranges.append(tree_sitter.Range((row, column), (row + breaks, last), start, end))
        start, row, column = following, row + breaks, last + following - end
    return ranges


def matches_in(cursor: tree_sitter.QueryCursor, node: tree_sitter.Node) -> list[Match]:
    """Some queries take quadratic time over very long lists, so the query of a big node can be stopped."""
    checkpoint()
    if node.descendant_count < _QUICK_NODES:
        return cursor.matches(node)
    with limits.timed("outlining"):
        matches = cursor.matches(node, progress_callback=lambda _: should_stop())
        checkpoint()
    return matches


def edited_copy(tree: tree_sitter.Tree, old: bytes, new: bytes) -> tree_sitter.Tree:
    start, old_end, new_end = changed_span(old, new)
    row = old.count(b"\n", 0, start)

    def point(shadow: bytes, offset: int) -> tuple[int, int]:
        return row + shadow.count(b"\n", start, offset), offset - shadow.rfind(b"\n", 0, offset) - 1

    copy = tree.copy()
    copy.edit(start, old_end, new_end, point(old, start), point(old, old_end), point(new, new_end))
    return copy
